/* What being hit does to an enemy. */
#include "enemy.h"

#include "player.h"
#include "survival/build.h"
#include "survival/drops.h"

#define BOSS_FLINCH_SECONDS 0.6f

Enemy *living_enemy(WuContext *cx, WuEntity entity) {
    Enemy *enemy = wu_get(cx, Enemy, entity);
    return enemy && enemy->hp > 0 ? enemy : NULL;
}

bool can_be_stopped(WuContext *cx, WuEntity entity) {
    const Enemy *enemy = living_enemy(cx, entity);
    return enemy && !breed_of(cx, enemy)->is_boss;
}

static void fell(WuContext *cx, const Enemy *enemy, WuVec3 position) {
    const Breed *breed = breed_of(cx, enemy);
    wu_force(cx, DYING);
    wu_flash(cx);
    wu_burst(cx, "effects/poof", .position = position, .scale = 2 * breed->stats.radius);
    wu_play_sound_at(cx, position, breed->death_sound);
    if (breed->is_boss) {
        wu_burst(cx, "effects/boom", .position = position, .scale = 3 * breed->stats.radius);
        shake(cx, 2 * tuning(cx)->hit_shake);
    }
    wu_shared(cx, Round)->enemies--;
    score_kill(cx, breed->stats.score);
    if (in_survival(cx)) drop_loot(cx, position, enemy->experience, breed->is_boss);
}

static void flinch(WuContext *cx, const Breed *breed, WuVec3 position) {
    wu_flash(cx);
    wu_play_layer(cx, "hurt", NULL, 0.03f);
    wu_play_sound_at(cx, position, breed->hurt_sound);
}

/* A boss is hit so often that it would otherwise never be anything but white. */
static WU_DEFINE_STATUS(smarting, .stacks = 1);

static bool shows_the_hit(WuContext *cx, const Breed *breed) {
    if (!breed->is_boss) return true;
    return !wu_has(cx, cx->self, &smarting) &&
           !wu_is_null(wu_apply(cx, cx->self, &smarting, BOSS_FLINCH_SECONDS));
}

void hurt_enemy(WuContext *cx, WuEntity entity, Source source, float damage) {
    Enemy *enemy = living_enemy(cx, entity);
    const Round *round = wu_shared(cx, Round);
    if (!enemy || damage <= 0 || round->over || round->outcome == OUTCOME_WON) return;
    const Breed *breed = breed_of(cx, enemy);
    WuVec3 position = wu_position(cx, entity);
    WuContext *victim = wu_as(cx, entity);
    damage *= 1 + bonus_of(cx, CARD_CAPE);
    record_damage(cx, source, damage, wu_min(damage, enemy->hp),
                  wu_add(position, wu_vec3(0, 3 * breed->stats.radius, 0)));
    enemy->hp -= damage;
    if (enemy->hp <= 0) fell(victim, enemy, position);
    else if (shows_the_hit(victim, breed)) flinch(victim, breed, position);
    if (breed->is_boss) publish_boss(cx);
}

void strike_enemy(WuContext *cx, WuEntity entity, Source source, float damage, WuVec3 from) {
    if (damage <= 0) return;
    hurt_enemy(cx, entity, source, damage);
    if (!living_enemy(cx, entity)) return;
    WuVec3 position = wu_position(cx, entity);
    wu_burst(cx, "effects/puff", .position = position);
    if (mode_rules(cx)->knock_back > 0 && can_be_stopped(cx, entity))
        wu_push(cx, entity,
                wu_times(wu_normalize(wu_flat(wu_subtract(position, from))), mode_rules(cx)->knock_back));
}

void strike_around(WuContext *cx, WuVec3 center, float radius, Source source, float damage) {
    WuFound found = wu_find(cx, .center = center, .radius = radius, .layers = ENEMIES, .touching = true);
    while (wu_next_found(&found)) strike_enemy(cx, found.entity, source, damage, center);
}

WuEntity random_enemy(WuContext *cx, float radius) {
    WuFound found = wu_find(cx, .center = player_position(cx), .radius = radius, .layers = ENEMIES);
    for (uint32_t skip = wu_random_below(wu_dice(cx), found.count); wu_next_found(&found); skip--)
        if (skip == 0) return found.entity;
    return (WuEntity){0};
}
