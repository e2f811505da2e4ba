#include "drops.h"

#include "build.h"
#include "player.h"

#define DROP_RADIUS 0.3f

WU_DEFINE_DATA(Loot, WU_FIELDS(Loot, gems, gems_dropped, last_heart, last_magnet));

static const char *const treat_ids[] = {"gem", "heart", "magnet", "chest"};

enum { LYING, FLYING };

static void attract_within(WuContext *cx, float gem_range) {
    WuFound found = wu_find(cx, .center = player_position(cx), .radius = gem_range, .layers = DROPS);
    while (wu_next_found(&found)) {
        if (wu_get(cx, Drop, found.entity)->treat != GEM && found.distance > tuning(cx)->pick_up_range)
            continue;
        claim(cx, found.entity);
        wu_goto(wu_as(cx, found.entity), FLYING);
    }
}

void attract_drops(WuContext *cx) {
    attract_within(cx, tuning(cx)->gem_range + power_of(cx, CARD_MAGNET).radius);
}

static bool is_big(WuContext *cx, int worth) { return (float)worth >= tuning(cx)->big_gem; }

static void collect(WuContext *cx, const Drop *item) {
    static const char *const sounds[] = {"sounds/gem", "sounds/heal", "sounds/magnet", "sounds/pick_up"};
    switch (item->treat) {
    case GEM: gain_experience(cx, item->worth); break;
    case HEART: heal_player(cx, tuning(cx)->heart_heals); break;
    case MAGNET: attract_within(cx, INFINITY); break;
    case CHEST: open_chest(cx); break;
    }
    wu_play_sound(cx, is_big(cx, item->worth) ? "sounds/big_gem" : sounds[item->treat]);
    wu_burst(cx, "effects/sparkle", .position = wu_position(cx, cx->self));
    wu_hide(cx, cx->self);
}

static void lying_enter(WuContext *cx) {
    wu_body(cx, cx->self, .radius = DROP_RADIUS, .layers = DROPS, .ghost = true);
}
static void flying_enter(WuContext *cx) { wu_remove_body(cx, cx->self); }

static void flying_update(WuContext *cx) {
    Drop *item = wu_self(cx, Drop);
    WuVec3 here = wu_position(cx, cx->self), way = wu_subtract(player_position(cx), here);
    item->speed += tuning(cx)->drop_pull * cx->dt;
    float step = item->speed * cx->dt;
    if (wu_length(way) <= step + tuning(cx)->player_radius) collect(cx, item);
    else wu_set_position(cx, cx->self, wu_along(here, wu_normalize(way), step));
}

static const WuState states[] = {
    [LYING] = {"lying", .enter = lying_enter},
    [FLYING] = {"flying", .enter = flying_enter, .update = flying_update},
};

WU_DEFINE_KIND(Drop, .group = "drop", WU_STATES(states),
               WU_FIELDS(Drop, WU_ENUM(treat, treat_ids), WU_RANGE(worth, 0, LARGEST_WORTH), speed));

WuEntity drop(WuContext *cx, Treat treat, int worth, WuVec3 position) {
    static const char *const assets[] = {"drops/gem", "drops/heart", "drops/magnet", "drops/chest"};
    const char *asset = is_big(cx, worth) ? "drops/big_gem" : assets[treat];
    return wu_show(in_round(cx), Drop, {.treat = treat, .worth = worth}, .asset = asset,
                   .position = wu_flat(position));
}

static void drop_gem(WuContext *cx, Loot *loot, int worth, WuVec3 position) {
    WuEntity *slot = &loot->gems[loot->gems_dropped++ % MAX_GEMS];
    const Drop *oldest = wu_get(cx, Drop, *slot);
    if (oldest && wu_hide(cx, *slot)) worth += oldest->worth;
    *slot = drop(cx, GEM, worth, position);
}

/* By the clock and not by chance, since the last minute fells a hundred times as many as the first. */
static bool is_time_for(WuContext *cx, uint32_t *last, float interval) {
    uint32_t now = wu_shared(cx, Round)->ticks;
    if (now - *last < wu_ticks(interval)) return false;
    *last = now;
    return true;
}

void drop_loot(WuContext *cx, WuVec3 position, int experience, bool boss) {
    Loot *loot = wu_shared(cx, Loot);
    if (experience > 0) drop_gem(cx, loot, experience, position);
    if (boss) drop(cx, CHEST, 0, position);
    else if (is_time_for(cx, &loot->last_heart, tuning(cx)->heart_interval)) drop(cx, HEART, 0, position);
    else if (is_time_for(cx, &loot->last_magnet, tuning(cx)->magnet_interval)) drop(cx, MAGNET, 0, position);
}
