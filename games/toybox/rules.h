/* The game's numbers, gathered from its tables. */
#ifndef TOYBOX_RULES_H
#define TOYBOX_RULES_H

#include <windup/windup.h>

#include "tables.h"

#define MAX_BREEDS 32

/* Each is a row of tables/tuning. */
WU_DECLARE_DATA(Tuning, {
    float player_hp, player_speed, player_radius, player_height;
    float choice_x, choice_leaves_after, game_over_after, dawn_results_after;
    float camera_ease, hit_shake, numbers_a_second;
    float muzzle_height, pad_reach, lob_height, pulse, shatter_delay, weakest_slime;
    float stop_short, sink_speed;
    float sheep_speed, sheep_radius, sheep_seconds;
    float spawn_margin, leash, stampede_seconds, stampede_width, stampede_haste;
    float horde_density, horde_least_floor, horde_clearing;
    float pick_up_range, gem_range, drop_pull, big_gem, heart_heals, heart_interval, magnet_interval;
    float chest_cards, held_card_weight, twilight;
});

/* A kind of enemy, from either table, with the addresses that its id leads to. */
typedef struct Breed {
    EnemyRules stats;
    bool is_boss;
    BossRules boss;
    char asset[2 * ID_SIZE], hurt_sound[2 * ID_SIZE], death_sound[2 * ID_SIZE];
} Breed;

/* No save holds them: a loaded game reads the tables as they are now. */
WU_DECLARE_DATA(Rules, {
    Tuning tuning;
    Breed breeds[MAX_BREEDS];
    int breed_count;
});

/* Asks for every table, for as long as the scope lasts. */
void use_tables(WuContext *cx);
/* Fills in the shared Rules once the tables have arrived. False, with the Rules unchanged and the cause
 * reported, if one is missing or they disagree. */
bool read_rules(WuContext *cx);
/* -1 if there is none. */
int find_breed(const Rules *rules, const char *id);

static inline const Tuning *tuning(WuContext *cx) { return &wu_shared(cx, Rules)->tuning; }
static inline const PartyRules *party_rules(WuContext *cx) { return wu_row(cx, PartyRules, "survival"); }
static inline const WeaponRules *weapon_rules(WuContext *cx, Weapon weapon) {
    return wu_row_at(cx, WeaponRules, weapon);
}
static inline const CardRules *card_rules(WuContext *cx, Card card) { return wu_row_at(cx, CardRules, card); }

#endif
