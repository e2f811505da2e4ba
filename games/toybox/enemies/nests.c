/* Classic: each breed comes from its own corner, on its own timer. */
#include "spawning.h"

#include "enemy.h"

/* The breeds start with the rows of enemies.csv, in their order. */
WU_DECLARE_KIND(Nest, { int breed; });

/* Corpses count. */
static int count_breed(WuContext *cx, int breed) {
    int count = 0;
    for (WuWalk walk = wu_walk(cx, Enemy); wu_next(&walk);)
        count += wu_get(cx, Enemy, walk.entity)->breed == breed;
    return count;
}

static const EnemyRules *stats_of_nest(WuContext *cx) {
    return wu_row_at(cx, EnemyRules, (uint32_t)wu_self(cx, Nest)->breed);
}

static void hatch(WuContext *cx) {
    const EnemyRules *stats = stats_of_nest(cx);
    int breed = wu_self(cx, Nest)->breed;
    wu_timer_restart(cx, wu_this_timer(cx), stats->spawn_interval);
    if (count_breed(cx, breed) >= stats->cap) return;
    WuVec3 position = {stats->spawn_x, 0, stats->spawn_z};
    spawn_enemy(cx, &(Spawn){.breed = breed, .strength = {1, 1, 1, 0}, .position = position});
    wu_burst(cx, "effects/poof", .position = position);
}

static void nest_show(WuContext *cx) { wu_after(cx, stats_of_nest(cx)->spawn_interval, hatch); }

WU_DEFINE_KIND(Nest, .group = "nest", .show = nest_show, WU_FIELDS(Nest, WU_ROW(breed, EnemyRules)));

void build_nests(WuContext *cx) {
    const Rules *rules = wu_shared(cx, Rules);
    for (int breed = 0; breed < rules->breed_count; breed++)
        if (!rules->breeds[breed].is_boss) wu_show(cx, Nest, {.breed = breed}, .owner = wu_scope(cx));
}
