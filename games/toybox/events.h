/* All that passes between the rules and the forms. Forms listen to the news and fire the requests; they never
 * read or change a round, so the game plays the same with none of them.
 *
 * A retained event reaches a form that opens later too, marked as a replay. In Together, an event with a
 * `player` is about that player's child; otherwise its `player` is 0. */
#ifndef TOYBOX_EVENTS_H
#define TOYBOX_EVENTS_H

#include <windup/event.h>

#include "names.h"

/* Requests */

WU_DECLARE_EVENT(StartRequested, {
    Mode mode;
    bool together;
});
WU_DECLARE_SIGNAL(ContinueRequested);
WU_DECLARE_SIGNAL(QuitRequested);
WU_DECLARE_SIGNAL(ResumeRequested);
WU_DECLARE_SIGNAL(RestartRequested);
WU_DECLARE_SIGNAL(TitleRequested);
WU_DECLARE_SIGNAL(SaveAndQuitRequested);
WU_DECLARE_EVENT(CardChosen, {
    int slot; /* An index into CardsOffered.cards. */
    int player;
});

/* Retained news */

WU_DECLARE_EVENT(TitleReached, {
    bool can_continue;
    char saved_clock[8]; /* How far that night had come, such as "5:07"; empty if the save doesn't say. */
    int best_score;      /* Classic; 0 for none. */
    int best_seconds;    /* Survival: the longest night, and the most toys felled. */
    int best_kills;
});

/* From the selection on. */
WU_DECLARE_EVENT(RoundOpened, {
    Mode mode;
    bool first; /* The first of this run, which shows the controls. */
    bool together;
});

/* Together: the places in the lobby, from player 1's. */
WU_DECLARE_EVENT(LobbyChanged, {
    bool joined[MAX_CHILDREN], ready[MAX_CHILDREN];
    Character who[MAX_CHILDREN];
});

/* Together: for each child as play begins, and as it falls asleep and is woken. */
WU_DECLARE_EVENT(ChildChanged, {
    int player;
    WuEntity child;
    Character who;
    bool asleep;
    float waking; /* From 0 to 1. */
});

/* A character is chosen, and the clock runs. */
WU_DECLARE_EVENT(RoundStarted, {
    Mode mode;
    Character who;
    bool can_save;
    bool together;
});

WU_DECLARE_EVENT(ScoreChanged, {
    int score;
    int gained;
    int kills;
});

WU_DECLARE_EVENT(HealthChanged, {
    int hp;
    int max_hp;
    int change; /* Below 0 for a hit. */
    int player;
});

WU_DECLARE_EVENT(WeaponChanged, {
    Weapon weapon;
    int player;
});

/* The gauge shows wu_seconds_until(cx, ready_at) / seconds. Frost never fires this. */
WU_DECLARE_EVENT(CooldownStarted, {
    float seconds;
    uint32_t ready_at;
    int player;
});

/* The icon shows while `ready`. */
WU_DECLARE_EVENT(SheepChanged, {
    int points;
    int needed;
    bool ready;
});

/* Survival: once a second. */
WU_DECLARE_EVENT(ClockChanged, {
    int seconds;
    int dawn;
});

WU_DECLARE_EVENT(ExperienceChanged, {
    int level;
    int experience; /* Towards the next level. */
    int needed;
});

/* At 0 hp there is no boss. */
WU_DECLARE_EVENT(BossChanged, {
    char id[ID_SIZE];
    int hp;
    int max_hp;
});

/* The cards taken so far, oldest first. */
WU_DECLARE_EVENT(BuildChanged, {
    int count;
    uint8_t cards[CARD_COUNT]; /* Card */
    uint8_t levels[CARD_COUNT];
    uint8_t max_levels[CARD_COUNT];
    int player;
});

/* What a card does at one level. Its text names these as {amount}, {count}, {radius} and {seconds}. */
WU_DECLARE_DATA(Power, {
    float amount;
    int count;
    float radius;
    float seconds;
});

WU_DECLARE_DATA(OfferedCard, {
    Card card;
    Family family;
    int level; /* That taking it would reach: 1 for a new card. */
    int max_level;
    Power power;
});

/* The cards form opens afresh for each offer. */
WU_DECLARE_EVENT(CardsOffered, {
    int count; /* 1 to OFFER_SIZE */
    OfferedCard cards[OFFER_SIZE];
    int waiting; /* Offers that follow this one. */
    bool from_chest;
    int player;
});

/* Comes with "Game Over!", or with dawn. */
WU_DECLARE_EVENT(RoundEnded, {
    Mode mode;
    Outcome outcome;
    int score;
    int kills;
    int level;
    int seconds;
    int best; /* This round included: a score in Classic, seconds in Survival. */
    bool new_best;
    int64_t damage[SOURCE_COUNT];
});

/* Passing news */

/* A number to float over the floor. A crowded tick shows only a few. */
WU_DECLARE_EVENT(DamageShown, {
    WuVec3 position;
    int amount;
    Source source;
});

/* A banner for a few seconds, by the key of its text, such as "announce.boss". */
WU_DECLARE_EVENT(Announced, { char key[2 * ID_SIZE]; });

#endif
