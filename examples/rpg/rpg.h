/* What the files of this example share. */
#ifndef RPG_H
#define RPG_H

#include <windup/host.h>

/* Layers, for queries and zones. */
enum { HEROES = 1, MONSTERS = 2, VILLAGERS = 4, LOCKS = 8, URNS = 16, ARROWS = 32 };

#define VILLAGE "scenes/village"
#define BARROW "scenes/barrow"

/* tables.c: a struct for each file in assets/tables. */
WU_DECLARE_ROW(HeroRow, {
    char id[24];
    int hp;
    float radius, height, walk_speed, run_speed, talk_reach, aim_reach;
    float stamina, stamina_drain, stamina_return, exhausted_seconds;
    float idle_fade, walk_fade, run_fade, action_fade;
    float run_noise; /* How many metres away a running step is heard. */
    int bun_hp;
});
WU_DECLARE_ROW(Swing, {
    char clip[WU_PREFAB_NAME_SIZE];
    int damage;
    float reach, push, shake;
    char sound[WU_ADDRESS_SIZE];
});
WU_DECLARE_ROW(MonsterRow, {
    char id[24];
    float radius;
    int hp, damage;
    float wander_speed, chase_speed, wander_radius, wander_seconds, sight, leash, reach, respawn_seconds, fade;
});
WU_DECLARE_ROW(VillagerRow, {
    char id[24], name[48];
    float radius;
    bool heals;
});
typedef enum Quest { QUEST_OPEN, QUEST_ROAD_CLEAR, QUEST_BELL_FOUND, QUEST_BELL_HOME } Quest;
WU_DECLARE_ROW(Line, {
    char villager[24];
    Quest quest;
    char text[200];
});
WU_DECLARE_ROW(RatRow, {
    char id[24];
    char title[48]; /* One that has a title has its health on screen while it hunts. */
    float radius, height;
    int hp, damage;
    int poise;    /* A blow of this much makes it reel. */
    int surprise; /* Multiplies a blow that it didn't see coming. */
    float walk_speed, run_speed;
    float sight, angle; /* Metres, and degrees to each side. */
    float roused_sight;
    float hearing;     /* Multiplies how far a noise carries. */
    float shout;       /* How far its own alarm carries. */
    float patience;    /* Seconds for which it hunts a hero that it can't see. */
    float leash;       /* It goes no further from its round to look into a noise. */
    float reach;       /* It attacks from here. An archer backs away from here. */
    float swipe, push; /* The radius of its blow, and the knock-back. */
    float arrow_speed; /* 0 unless it is an archer. */
    float fade;
});
WU_DECLARE_ROW(Level, {
    char id[WU_ADDRESS_SIZE]; /* Its scene. */
    char title[48], music[WU_ADDRESS_SIZE], step[WU_ADDRESS_SIZE], hint[100];
    bool indoors;
    float camera_distance, camera_height, camera_pitch;
});
WU_DECLARE_ROW(Game, {
    char id[24];
    int quest_kills;
    float arrival_seconds, fade_seconds, banner_seconds, mouse_turn, stick_turn;
});
const HeroRow *hero_row(WuContext *cx);
const Game *game(WuContext *cx);

/* hero.c */
enum { IDLE, TALK, WALK, RUN, ATTACK, DIE };
WU_DECLARE_KIND(Hero, {
    int hp;
    float stamina;
    uint32_t swing;
    bool swing_again;
});
WU_DECLARE_EVENT(Hit, { int damage; });
WU_DECLARE_EVENT(TalkBegan, { WuEntity villager; });
WU_DECLARE_SIGNAL(TalkEnded);
WU_DECLARE_SIGNAL(HeroDied);
WU_DECLARE_SIGNAL(Revive);
extern const WuStatus exhausted;
/* The nearest thing on those layers that F would reach. */
WuEntity in_reach_of(WuContext *cx, WuEntity hero, uint32_t layers);
bool hero_lives(WuContext *cx);
void heal_hero(WuContext *cx, int hp);

/* monster.c */
WU_DECLARE_KIND(Monster, {
    uint32_t row;
    int hp;
    WuVec3 home;
});
WU_DECLARE_SIGNAL(MonsterDied);
void show_damage(WuContext *cx, int damage, float height);

/* rat.c */
enum { UNAWARE, PATROL, SLEEP, SEARCH, HUNT, STARTLE, CHASE, LUNGE, SHOOT, REEL, PERISH };
#define MOST_STOPS 4
WU_DECLARE_KIND(Rat, {
    uint32_t row;
    int hp;
    WuVec3 route[MOST_STOPS];
    uint32_t stops, next_stop;
    WuVec3 suspect; /* Where it last saw or heard something. */
    uint32_t seen;  /* When. */
});
WU_DECLARE_EVENT(Noise, {
    WuVec3 position;
    float radius;
});
/* From where `cx->self` is. */
void make_noise(WuContext *cx, float radius);

/* arrow.c */
WU_DECLARE_KIND(Arrow, {
    WuEntity archer;
    uint32_t layers; /* Whom it hurts. */
    int damage;
    float speed, push;
});
void shoot_arrow(WuContext *cx, const RatRow *archer, WuVec3 from, WuEntity target);

/* quest.c */
WU_DECLARE_KIND(Key, WU_NO_DATA);
WU_DECLARE_KIND(Door, { WuVec3 size; });
WU_DECLARE_KIND(Chest, WU_NO_DATA);
WU_DECLARE_KIND(Belfry, WU_NO_DATA);
WU_DECLARE_SIGNAL(Tried); /* Sent to a door or a chest, for F. */
WU_DECLARE_SIGNAL(BellReturned);
extern const WuStatus carrying_key, carrying_bell;
typedef enum Errand {
    CLEAR_ROAD,
    ENTER_BARROW,
    FIND_KEY,
    UNLOCK_DOOR,
    OPEN_CHEST,
    LEAVE_BARROW,
    RETURN_BELL,
    REST
} Errand;
/* What the hero should do next. */
Errand errand(WuContext *cx);

/* things.c */
WU_DECLARE_KIND(Urn, { bool holds_bun; });
WU_DECLARE_KIND(Bun, WU_NO_DATA);
WU_DECLARE_KIND(Spikes, {
    WuVec3 size;
    int damage;
    float delay;
});

/* places.c */
WU_DECLARE_KIND(Exit, { char scene[WU_ADDRESS_SIZE], to[48]; });
WU_DECLARE_KIND(Cutaway, { float above, seconds, share; });

/* villager.c */
WU_DECLARE_KIND(Villager, { uint32_t row; });
WU_DECLARE_SIGNAL(NextLine);

/* valley.c */
WU_DECLARE_DATA(Valley, {
    WuEntity hero;
    WuScope scene;
    int kills;
    uint32_t line; /* The row that is being spoken. */
    bool bell_home;
});
WU_DECLARE_SIGNAL(Resume);
WU_DECLARE_MACHINE(valley_procedures);
WuEntity the_hero(WuContext *cx);
/* The row of the scene that the hero is in. */
const Level *level(WuContext *cx);
Quest quest(WuContext *cx);

/* old_saves.c */
extern const WuSaveSchema saves;
void welcome_old_save(WuContext *cx);

/* forms.c */
WU_DECLARE_FORM(Hud, WU_NO_DATA);
WU_DECLARE_FORM(Dialogue, WU_NO_DATA);
WU_DECLARE_FORM(Menu, WU_NO_DATA);
WU_DECLARE_FORM(ReviveOffer, WU_NO_DATA);
void announce(WuContext *cx, const char *text);

/* bot.c */
bool play_by_itself(WuContext *cx, WuBot *bot);

/* main.c */
extern const WuApp app;

#endif
