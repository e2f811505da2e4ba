#include "rules.h"

#include <stdio.h>
#include <string.h>

WU_DEFINE_DATA(Tuning, WU_FIELDS(Tuning, player_hp, player_speed, player_radius, player_height, choice_x,
                                 choice_leaves_after, game_over_after, dawn_results_after, camera_ease,
                                 hit_shake, numbers_a_second, muzzle_height, pad_reach, lob_height, pulse,
                                 shatter_delay, weakest_slime, stop_short, sink_speed, sheep_speed,
                                 sheep_radius, sheep_seconds, spawn_margin, leash, stampede_seconds,
                                 stampede_width, stampede_haste, horde_density, horde_least_floor,
                                 horde_clearing, pick_up_range, gem_range, drop_pull, big_gem, heart_heals,
                                 heart_interval, magnet_interval, chest_cards, held_card_weight, twilight));

static void read_again(WuContext *cx, Rules *rules) {
    (void)rules;
    read_rules(cx);
}

WU_DEFINE_DATA(Rules, WU_FIELDS(Rules, WU_TRANSIENT(tuning), WU_TRANSIENT(breeds), WU_TRANSIENT(breed_count)),
               WU_REBUILD(Rules, read_again));

void use_tables(WuContext *cx) {
    wu_use_table(cx, TuningRules, "tables/tuning");
    wu_use_table(cx, ModeRules, "tables/modes");
    wu_use_table(cx, PartyRules, "tables/together");
    wu_use_table(cx, EnemyRules, "tables/enemies");
    wu_use_table(cx, BossRules, "tables/bosses");
    wu_use_table(cx, WeaponRules, "tables/weapons");
    wu_use_table(cx, CardRules, "tables/cards");
    wu_use_table(cx, ShotRules, "tables/shots");
    wu_use_table(cx, WaveRules, "tables/waves");
    wu_use_table(cx, HordeRules, "tables/horde");
    wu_use_table(cx, LevelRules, "tables/levels");
    wu_use_table(cx, WuSoundRow, "tables/sounds");
}

int find_breed(const Rules *rules, const char *id) {
    for (int breed = 0; breed < rules->breed_count; breed++)
        if (strcmp(rules->breeds[breed].stats.id, id) == 0) return breed;
    return -1;
}

static bool read_tuning(WuContext *cx, Tuning *values) {
    const WuType *type = WU_TYPE(Tuning);
    for (const WuField *field = type->fields; field < type->fields + type->field_count; field++) {
        const TuningRules *row = wu_find_row(cx, TuningRules, field->name);
        if (!row)
            return wu_report(cx, WU_ERROR_ASSET, "tables/tuning.csv: there is no row \"%s\"", field->name);
        wu_field_set(field, values, 0, &(WuValue){.real = row->value});
    }
    return true;
}

static Breed *add_breed(Rules *rules, EnemyRules stats, const char *voice) {
    Breed *breed = &rules->breeds[rules->breed_count++];
    breed->stats = stats;
    snprintf(breed->asset, sizeof breed->asset, "enemies/%s", stats.id);
    snprintf(breed->hurt_sound, sizeof breed->hurt_sound, "sounds/%s_hurt", voice[0] ? voice : stats.id);
    snprintf(breed->death_sound, sizeof breed->death_sound, "sounds/%s_death", voice[0] ? voice : stats.id);
    return breed;
}

static void add_boss(Rules *rules, const BossRules *boss) {
    EnemyRules stats = {.hp = boss->hp,
                        .damage = boss->damage,
                        .attack_interval = boss->attack_interval,
                        .reach = boss->reach,
                        .radius = boss->radius,
                        .speed = boss->speed,
                        .score = boss->score};
    memcpy(stats.id, boss->id, sizeof stats.id);
    Breed *breed = add_breed(rules, stats, boss->voice);
    breed->is_boss = true;
    breed->boss = *boss;
}

static bool read_breeds(WuContext *cx, Rules *rules) {
    uint32_t toys = wu_row_count(cx, EnemyRules), bosses = wu_row_count(cx, BossRules);
    if (toys == 0 || toys + bosses > MAX_BREEDS)
        return wu_report(cx, WU_ERROR_ASSET,
                         "tables/enemies.csv: needs one row at least, and with bosses.csv %d at most",
                         MAX_BREEDS);
    for (uint32_t i = 0; i < toys; i++)
        add_breed(rules, *wu_row_at(cx, EnemyRules, i), wu_row_at(cx, EnemyRules, i)->voice);
    for (uint32_t i = 0; i < bosses; i++) add_boss(rules, wu_row_at(cx, BossRules, i));
    return true;
}

static bool check_breed(WuContext *cx, const Rules *rules, const char *table, const char *row,
                        const char *breed) {
    return find_breed(rules, breed) >= 0 ||
           wu_report(cx, WU_ERROR_ASSET,
                     "tables/%s.csv: row \"%s\": \"%s\" is in neither enemies.csv nor bosses.csv", table, row,
                     breed);
}

static bool check_spawns(WuContext *cx, const Rules *rules) {
    for (uint32_t i = 0; i < wu_row_count(cx, WaveRules); i++) {
        const WaveRules *wave = wu_row_at(cx, WaveRules, i);
        if (!check_breed(cx, rules, "waves", wave->id, wave->enemy)) return false;
    }
    for (uint32_t i = 0; i < wu_row_count(cx, HordeRules); i++) {
        const char *breed = wu_row_at(cx, HordeRules, i)->id;
        if (!check_breed(cx, rules, "horde", breed, breed)) return false;
    }
    return true;
}

/* A table that failed to load has said why already. */
static bool tables_loaded(WuContext *cx) {
    for (WuAsset asset = {1}; asset.index <= wu_asset_count(cx->world); asset.index++)
        if (wu_asset_type(cx->world, asset) == WU_ASSET_TABLE &&
            wu_asset_status(cx->world, asset) == WU_ASSET_FAILED)
            return false;
    return true;
}

bool read_rules(WuContext *cx) {
    Rules rules = {0};
    if (!tables_loaded(cx) || !read_tuning(cx, &rules.tuning) || !read_breeds(cx, &rules) ||
        !check_spawns(cx, &rules))
        return false;
    *wu_shared(cx, Rules) = rules;
    return true;
}
