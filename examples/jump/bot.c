/* --autoplay: collects the stars in the table's order, and stops once it has them all. */
#include "jump.h"

static WuEntity next_star(WuContext *cx) {
    WuEntity next = {0};
    for (WuWalk walk = wu_walk(cx, Star); wu_next(&walk);) {
        const Star *best = wu_get(cx, Star, next);
        if (!best || wu_get(cx, Star, walk.entity)->place < best->place) next = walk.entity;
    }
    return next;
}

/* How far a jump carries before it comes down through `rise`. */
static float jump_length(const Character *character, float gravity, float rise) {
    float up = character->jump_speed;
    return character->speed * (up + sqrtf(wu_max(up * up - 2 * gravity * rise, 0))) / gravity;
}

bool play_by_itself(WuContext *cx, WuBot *bot) {
    const Garden *garden = wu_shared(cx, Garden);
    WuEntity own = garden->heroes[wu_player(cx) == 2];
    const Hero *hero = wu_get(cx, Hero, own);
    WuEntity star = next_star(cx);
    if (!hero || wu_is_null(star)) return !hero || garden->stars < wu_row_count(cx, StarPlace);

    WuVec3 goal = wu_position(cx, star), way = wu_subtract(goal, wu_position(cx, own));
    WuVec3 heading = wu_normalize(wu_flat(way));
    wu_bot_steer(bot, "move", (WuVec2){heading.x, -heading.z});

    bool near =
        wu_length(wu_flat(way)) < jump_length(&hero->tuning, wu_row(cx, Level, "garden")->gravity, way.y);
    bool low_roof =
        wu_ray(cx, .from = goal, .direction = {0, 1, 0}, .length = hero->tuning.height, .solids_only = true)
            .solid;
    wu_bot_hold(bot, "jump", near && way.y > hero->tuning.height / 2 && wu_grounded(cx, own));
    wu_bot_hold(bot, "swap", near && low_roof && wu_grounded(cx, own));
    return true;
}
