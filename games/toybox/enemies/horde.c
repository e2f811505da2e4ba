/* --horde: whoever falls is replaced somewhere on the floor. */
#include "spawning.h"

#include "enemy.h"
#include "player.h"

#define TRIES 8

static WuVec3 spot_on_floor(WuContext *cx) {
    float half = wu_shared(cx, Round)->floor / 2;
    WuVec3 spot = {0};
    for (int attempt = 0; attempt < TRIES; attempt++) {
        spot.x = wu_random_between(wu_dice(cx), -half, half);
        spot.z = wu_random_between(wu_dice(cx), -half, half);
        if (wu_distance(spot, player_position(cx)) > tuning(cx)->horde_clearing) break;
    }
    return spot;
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
    for (int missing = round->horde - round->enemies; missing > 0; missing--) {
        const HordeRules *row = draw_by_share(cx);
        if (!row) return;
        Spawn spawn = {.breed = find_breed(wu_shared(cx, Rules), row->id),
                       .strength = {row->health, row->speed, 1, row->experience},
                       .position = spot_on_floor(cx)};
        spawn.head_start = wu_random_between(wu_dice(cx), 0, 1);
        if (spawn.breed >= 0) spawn_enemy(cx, &spawn);
    }
}
