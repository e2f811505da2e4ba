/* --horde: whoever falls is replaced somewhere on the floor. */
#include "spawning.h"

#include "enemy.h"
#include "player.h"

/* The i-th of `count` places that cover the floor evenly, strip by strip. Toys shown in this order lie near
 * their neighbours in memory too. */
static WuVec3 spot_on_floor(WuContext *cx, int i, int count) {
    float floor = wu_shared(cx, Round)->floor, strips = ceilf(sqrtf((float)count));
    float along = ((float)i + wu_random_between(wu_dice(cx), 0, 1)) / (float)count * strips;
    float across = (floorf(along) + wu_random_between(wu_dice(cx), 0, 1)) / strips;
    WuVec3 spot = {(along - floorf(along) - 0.5f) * floor, 0, (across - 0.5f) * floor};
    WuVec3 away = wu_subtract(spot, player_position(cx));
    float clearing = tuning(cx)->horde_clearing;
    return wu_length(away) < clearing ? wu_along(spot, wu_normalize(away), clearing) : spot;
}

static const HordeRules *draw_by_share(WuContext *cx) {
    uint32_t count = wu_row_count(cx, HordeRules), total = 0;
    for (uint32_t i = 0; i < count; i++) total += (uint32_t)wu_row_at(cx, HordeRules, i)->share;
    int draw = (int)wu_random_below(wu_dice(cx), total);
    for (uint32_t i = 0; i < count; i++) {
        draw -= wu_row_at(cx, HordeRules, i)->share;
        if (draw < 0) return wu_row_at(cx, HordeRules, i);
    }
    return NULL;
}

void fill_horde(WuContext *cx) {
    const Round *round = wu_shared(cx, Round);
    for (int i = 0, missing = round->horde - round->enemies; i < missing; i++) {
        const HordeRules *row = draw_by_share(cx);
        if (!row) return;
        Spawn spawn = {.breed = find_breed(wu_shared(cx, Rules), row->id),
                       .strength = {row->health, row->speed, 1, row->experience},
                       .position = spot_on_floor(cx, i, missing)};
        spawn.head_start = wu_random_between(wu_dice(cx), 0, 1);
        if (spawn.breed >= 0) spawn_enemy(cx, &spawn);
    }
}
