#include "events.h"

#define PLAYER WU_RANGE(player, 0, MAX_CHILDREN)

WU_DEFINE_EVENT(StartRequested, WU_FIELDS(StartRequested, WU_ENUM(mode, mode_ids), together));
WU_DEFINE_SIGNAL(ContinueRequested);
WU_DEFINE_SIGNAL(QuitRequested);
WU_DEFINE_SIGNAL(ResumeRequested);
WU_DEFINE_SIGNAL(RestartRequested);
WU_DEFINE_SIGNAL(TitleRequested);
WU_DEFINE_SIGNAL(SaveAndQuitRequested);
WU_DEFINE_EVENT(CardChosen, WU_FIELDS(CardChosen, slot, PLAYER));

WU_DEFINE_DATA(Power, WU_FIELDS(Power, amount, count, radius, seconds));
WU_DEFINE_DATA(OfferedCard, WU_FIELDS(OfferedCard, WU_ENUM(card, card_ids), WU_ENUM(family, family_ids),
                                      WU_RANGE(level, 0, UINT8_MAX + 1), max_level, WU_STRUCT(power, Power)));

#define DEFINE_RETAINED(T, ...) WU_DEFINE_EVENT(T, .retained = true, WU_FIELDS(T, __VA_ARGS__))

DEFINE_RETAINED(TitleReached, can_continue, saved_clock, best_score, best_seconds, best_kills);
DEFINE_RETAINED(RoundOpened, WU_ENUM(mode, mode_ids), first, together);
DEFINE_RETAINED(LobbyChanged, joined, ready, WU_ENUM(who, character_ids));
DEFINE_RETAINED(ChildChanged, PLAYER, child, WU_ENUM(who, character_ids), asleep, waking);
DEFINE_RETAINED(RoundStarted, WU_ENUM(mode, mode_ids), WU_ENUM(who, character_ids), can_save, together);
DEFINE_RETAINED(ScoreChanged, score, gained, kills);
DEFINE_RETAINED(HealthChanged, hp, max_hp, change, PLAYER);
DEFINE_RETAINED(WeaponChanged, WU_ENUM(weapon, weapon_ids), PLAYER);
DEFINE_RETAINED(CooldownStarted, seconds, ready_at, PLAYER);
DEFINE_RETAINED(SheepChanged, points, needed, ready);
DEFINE_RETAINED(ClockChanged, seconds, dawn);
DEFINE_RETAINED(ExperienceChanged, level, experience, needed);
DEFINE_RETAINED(BossChanged, id, hp, max_hp);
DEFINE_RETAINED(BuildChanged, WU_RANGE(count, 0, CARD_COUNT), WU_ENUM(cards, card_ids), levels, max_levels,
                PLAYER);
DEFINE_RETAINED(CardsOffered, WU_RANGE(count, 0, OFFER_SIZE), WU_STRUCT(cards, OfferedCard), waiting,
                from_chest, PLAYER);
DEFINE_RETAINED(RoundEnded, WU_ENUM(mode, mode_ids), WU_ENUM(outcome, outcome_ids), score, kills, level,
                seconds, best, new_best, damage);

WU_DEFINE_EVENT(DamageShown, WU_FIELDS(DamageShown, position, amount, WU_ENUM(source, source_ids)));
WU_DEFINE_EVENT(Announced, WU_FIELDS(Announced, key));
