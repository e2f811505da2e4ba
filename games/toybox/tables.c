#include "tables.h"

#include <windup/body.h>

static const char *const formation_ids[FORMATION_COUNT] = {"scatter", "ring", "wall"};
static const char *const party_ids[] = {"survival"};
static const char *const shot_ids[] = {"tops", "marbles", "planes", "jack", "train"};

/* Generous, and small enough that nothing made from them overflows. */
#define AMOUNT WU_BETWEEN(0, 100000)
#define POSITIVE WU_BETWEEN(0.01, 1000000)
#define PLACE WU_BETWEEN(-1000, 1000)
#define HEADS WU_BETWEEN(0, 10000)
#define RADIUS WU_BETWEEN(0.05, WU_MAX_RADIUS)

WU_DEFINE_ROW(TuningRules, WU_FIELDS(TuningRules, id, value), WU_COLUMNS({"value", AMOUNT}));

WU_DEFINE_ROW(ModeRules, WU_IDS(mode_ids),
              WU_FIELDS(ModeRules, id, floor, floor_angle, camera_up, camera_back, haste, aim_help, safety,
                        knock_back, sheep_points, sheep_growth, sheep_x, sheep_z, dawn, toy_slots, sink_after,
                        gone_after),
              WU_COLUMNS({"floor", WU_BETWEEN(10, 2000)}, {"camera_up, haste, sheep_growth", POSITIVE},
                         {"floor_angle, sheep_x, sheep_z", PLACE},
                         {"camera_back, aim_help, safety, knock_back, sheep_points", AMOUNT},
                         {"dawn, toy_slots, sink_after, gone_after", AMOUNT}));

WU_DEFINE_ROW(PartyRules, WU_IDS(party_ids),
              WU_FIELDS(PartyRules, id, toy_health, stray_across, stray_along, camera_margin, wake_range,
                        wake_seconds, wake_health, wake_safety, lobby_gap, lobby_wait),
              WU_COLUMNS({"toy_health, wake_safety, lobby_gap, lobby_wait", AMOUNT},
                         {"stray_across, stray_along, camera_margin, wake_range, wake_seconds",
                          WU_BETWEEN(0.01, 1000)},
                         {"wake_health", WU_BETWEEN(0.01, 1)}));

WU_DEFINE_ROW(EnemyRules,
              WU_FIELDS(EnemyRules, id, hp, damage, attack_interval, reach, radius, speed, score,
                        spawn_interval, cap, spawn_x, spawn_z, voice),
              WU_COLUMNS({"hp, attack_interval, spawn_interval", POSITIVE},
                         {"damage, reach, speed, score", AMOUNT}, {"radius", RADIUS}, {"cap", HEADS},
                         {"spawn_x, spawn_z", PLACE}, {"voice", .fallback = ""}));

WU_DEFINE_ROW(BossRules,
              WU_FIELDS(BossRules, id, hp, damage, attack_interval, reach, radius, speed, score, voice,
                        charge_interval, charge_warning, charge_seconds, charge_speed),
              WU_COLUMNS({"hp, attack_interval, charge_interval, charge_warning, charge_seconds", POSITIVE},
                         {"damage, reach, speed, score, charge_speed", AMOUNT}, {"radius", RADIUS},
                         {"voice", .fallback = ""}));

WU_DEFINE_ROW(WeaponRules, WU_IDS(weapon_ids),
              WU_FIELDS(WeaponRules, id, cooldown, damage, range, radius, angle, speed, seconds, hits, delay,
                        color),
              WU_COLUMNS({"cooldown, damage, radius, speed, seconds, delay", AMOUNT}, {"range", POSITIVE},
                         {"hits", HEADS}, {"angle", WU_BETWEEN(0, 180)}));

WU_DEFINE_ROW(CardRules, WU_IDS(card_ids),
              WU_FIELDS(CardRules, id, family, levels, weight, needs, needs_level, amount, amount_step, count,
                        count_step, radius, radius_step, seconds, seconds_step),
              WU_COLUMNS({"family", WU_ONE_OF(family_ids)}, {"needs", WU_ONE_OF(card_ids), .fallback = "snack"},
                         {"levels, needs_level, count, count_step", WU_BETWEEN(0, 20)}, {"weight", HEADS},
                         {"amount, amount_step, radius, radius_step, seconds", AMOUNT},
                         {"seconds_step", PLACE}));

WU_DEFINE_ROW(ShotRules, WU_IDS(shot_ids),
              WU_FIELDS(ShotRules, id, speed, radius, range, pierce, spread, height, fuse),
              WU_COLUMNS({"speed, radius, range, pierce, spread, height, fuse", AMOUNT}));

static WuRowFault check_wave(const WaveRules *wave) {
    return wave->until > wave->from ? (WuRowFault){0} : (WuRowFault){"until", "must be later than \"from\""};
}

WU_DEFINE_ROW(WaveRules, WU_CHECK(WaveRules, check_wave),
              WU_FIELDS(WaveRules, id, enemy, formation, from, until, every, count, cap, health, speed, damage,
                        experience, announce),
              WU_COLUMNS({"formation", WU_ONE_OF(formation_ids)}, {"from, until, cap, speed, damage", AMOUNT},
                         {"every, health", POSITIVE}, {"count, experience", HEADS}));

WU_DEFINE_ROW(HordeRules, WU_FIELDS(HordeRules, id, share, health, speed, experience),
              WU_COLUMNS({"share, experience", HEADS}, {"health", POSITIVE}, {"speed", AMOUNT}));

WU_DEFINE_ROW(LevelRules, WU_FIELDS(LevelRules, id, experience),
              WU_COLUMNS({"experience", WU_BETWEEN(1, 1000000)}));
