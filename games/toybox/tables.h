/* The rows of assets/tables/. docs/toybox.md says what each column means. */
#ifndef TOYBOX_TABLES_H
#define TOYBOX_TABLES_H

#include <windup/table.h>

#include "names.h"

typedef enum Formation { SCATTER, RING, WALL, FORMATION_COUNT } Formation;

WU_DECLARE_ROW(TuningRules, {
    char id[ID_SIZE];
    float value;
});

WU_DECLARE_ROW(ModeRules, {
    char id[ID_SIZE];
    float floor, floor_angle;
    float camera_up, camera_back;
    float haste, aim_help, safety, knock_back;
    int sheep_points;
    float sheep_growth, sheep_x, sheep_z;
    int dawn, toy_slots;
    float sink_after, gone_after;
});

WU_DECLARE_ROW(PartyRules, {
    char id[ID_SIZE];
    float toy_health;
    float stray_across, stray_along, camera_margin;
    float wake_range, wake_seconds, wake_health, wake_safety;
    float lobby_gap, lobby_wait;
});

WU_DECLARE_ROW(EnemyRules, {
    char id[ID_SIZE];
    float hp, damage, attack_interval, reach, radius, speed;
    int score;
    float spawn_interval;
    int cap;
    float spawn_x, spawn_z;
    char voice[ID_SIZE];
});

WU_DECLARE_ROW(BossRules, {
    char id[ID_SIZE];
    float hp, damage, attack_interval, reach, radius, speed;
    int score;
    char voice[ID_SIZE];
    float charge_interval, charge_warning, charge_seconds, charge_speed;
});

WU_DECLARE_ROW(WeaponRules, {
    char id[ID_SIZE];
    float cooldown, damage, range, radius, angle, speed, seconds;
    int hits;
    float delay;
    WuColor color;
});

WU_DECLARE_ROW(CardRules, {
    char id[ID_SIZE];
    Family family;
    int levels, weight;
    Card needs;
    int needs_level;
    float amount, amount_step, count, count_step, radius, radius_step, seconds, seconds_step;
});

WU_DECLARE_ROW(ShotRules, {
    char id[ID_SIZE];
    float speed, radius, range;
    int pierce;
    float spread, height, fuse;
});

WU_DECLARE_ROW(WaveRules, {
    char id[ID_SIZE];
    char enemy[ID_SIZE];
    Formation formation;
    float from, until, every;
    int count, cap;
    float health, speed, damage;
    int experience;
    char announce[2 * ID_SIZE];
});

WU_DECLARE_ROW(HordeRules, {
    char id[ID_SIZE];
    int share;
    float health, speed;
    int experience;
});

WU_DECLARE_ROW(LevelRules, {
    char id[ID_SIZE];
    int experience;
});

#endif
