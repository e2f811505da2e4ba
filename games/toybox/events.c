#include "events.h"

WU_DEFINE_EVENT(StartRequested, WU_FIELDS(StartRequested, mode));
WU_DEFINE_SIGNAL(ContinueRequested);
WU_DEFINE_SIGNAL(QuitRequested);
WU_DEFINE_SIGNAL(ResumeRequested);
WU_DEFINE_SIGNAL(RestartRequested);
WU_DEFINE_SIGNAL(TitleRequested);
WU_DEFINE_SIGNAL(SaveAndQuitRequested);
WU_DEFINE_EVENT(CardChosen, WU_FIELDS(CardChosen, slot));

#define DEFINE_RETAINED(T, ...) WU_DEFINE_EVENT(T, .retained = true, WU_FIELDS(T, __VA_ARGS__))

DEFINE_RETAINED(TitleReached, can_continue, best_score, best_seconds, best_kills);
DEFINE_RETAINED(RoundOpened, mode, first);
DEFINE_RETAINED(RoundStarted, who, can_save);
DEFINE_RETAINED(ScoreChanged, score, gained, kills);
DEFINE_RETAINED(HealthChanged, hp, max_hp, change);
DEFINE_RETAINED(WeaponChanged, weapon);
DEFINE_RETAINED(CooldownStarted, seconds, ready_at);
DEFINE_RETAINED(SheepChanged, points, needed, ready);
DEFINE_RETAINED(ClockChanged, seconds, dawn);
DEFINE_RETAINED(ExperienceChanged, level, experience, needed);
DEFINE_RETAINED(BossChanged, id, hp, max_hp);
DEFINE_RETAINED(BuildChanged, count, cards, levels, max_levels);
DEFINE_RETAINED(CardsOffered, count, cards[0].card, cards[0].level, cards[1].card, cards[1].level,
                cards[2].card, cards[2].level, waiting, from_chest);
DEFINE_RETAINED(RoundEnded, mode, outcome, score, kills, level, seconds, best, new_best, damage);

WU_DEFINE_EVENT(DamageShown, WU_FIELDS(DamageShown, position, amount, source));
WU_DEFINE_EVENT(Announced, WU_FIELDS(Announced, key));
