/* Towers, their shots, and where they may be built. */
#include "picnic.h"

#include <string.h>

static void strike(WuContext *cx, const TowerRow *row, WuEntity bug) {
    wu_send(cx, bug, Hit, {row->damage});
    if (row->chill_seconds > 0) wu_apply(cx, bug, &chilled, row->chill_seconds);
}

/* A shot whose target has gone flies on to where that was last seen. */
static void fly(WuContext *cx) {
    Shot *shot = wu_self(cx, Shot);
    const TowerRow *row = wu_row(cx, TowerRow, shot->tower);
    if (wu_shown(cx, shot->target)) shot->aim = wu_position(cx, shot->target);
    WuVec3 here = wu_position(cx, cx->self), way = wu_subtract(shot->aim, here);
    wu_set_position(cx, cx->self, wu_along(here, wu_normalize(way), row->shot_speed * cx->dt));
    wu_face(cx, cx->self, shot->aim);
    if (wu_length(way) > row->shot_speed * cx->dt) return;

    wu_hide(cx, cx->self);
    if (row->splash_radius == 0) {
        strike(cx, row, shot->target);
        return;
    }
    puff(cx, row->splash, shot->aim, row->splash_radius);
    for (WuFound found = wu_find(cx, .center = shot->aim, .radius = row->splash_radius); wu_next_found(&found);)
        strike(cx, row, found.entity);
}
WU_DEFINE_KIND(Shot, .update = fly, WU_FIELDS(Shot, tower, target, aim));

static WuEntity leader_within(WuContext *cx, float range) {
    WuEntity leader = {0};
    for (WuFound found = wu_find(cx, .center = wu_position(cx, cx->self), .radius = range);
         wu_next_found(&found);) {
        const Bug *best = wu_get(cx, Bug, leader);
        if (!best || wu_get(cx, Bug, found.entity)->walked > best->walked) leader = found.entity;
    }
    return leader;
}

static void guard(WuContext *cx) {
    Tower *tower = wu_self(cx, Tower);
    const TowerRow *row = wu_row(cx, TowerRow, tower->id);
    Shot shot = {.target = leader_within(cx, row->range)};
    if (wu_is_null(shot.target)) return;
    shot.aim = wu_position(cx, shot.target);
    wu_face(cx, cx->self, shot.aim);
    if (wu_now(cx) < tower->reloaded_at) return;
    tower->reloaded_at = wu_now(cx) + wu_ticks(row->reload_seconds);
    wu_play_sound(cx, "shot");
    memcpy(shot.tower, tower->id, sizeof shot.tower);
    wu_show_from(cx, Shot, &shot, .asset = row->shot, .position = wu_position(cx, cx->self),
                 .yaw = wu_yaw(cx, cx->self));
}
WU_DEFINE_KIND(Tower, .update = guard, WU_FIELDS(Tower, id, reloaded_at));

/* The top and bottom rows lie under the HUD, and the cake's blanket covers the tiles round the path's end. */
static bool is_lawn(WuContext *cx, WuVec3 tile) {
    if (tile.x < 0 || tile.x > COLUMNS || tile.z < 1 || tile.z > ROWS - 1) return false;
    WuVec3 point;
    for (int quarters = 0; along_path(cx, (float)quarters / 4, &point); quarters++) {
        if (wu_distance(point, tile) < 0.75f) return false;
    }
    return wu_distance(point, tile) > 1.5f;
}

Plan plan_at_pointer(WuContext *cx) {
    WuVec2 pointer = wu_pointer(cx);
    Plan plan = {.place = {floorf(pointer.x * COLUMNS) + 0.5f, 0, floorf(pointer.y * ROWS) + 0.5f}};
    if (wu_pointer_over_ui(cx) || !is_lawn(cx, plan.place)) return plan;
    plan.tower = wu_row_at(cx, TowerRow, wu_shared(cx, Round)->choice);
    for (WuWalk walk = wu_walk(cx, Tower); wu_next(&walk);) {
        if (wu_distance(wu_position(cx, walk.entity), plan.place) > 0.5f) continue;
        plan.replaces = walk.entity;
        plan.tower =
            wu_find_row(cx, TowerRow, wu_row(cx, TowerRow, wu_get(cx, Tower, walk.entity)->id)->upgrade);
    }
    return plan;
}

void build(WuContext *cx, Plan plan) {
    Round *round = wu_shared(cx, Round);
    if (!plan.tower || round->coins < plan.tower->price) return;
    round->coins -= plan.tower->price;
    Tower tower = {0};
    memcpy(tower.id, plan.tower->id, sizeof tower.id);
    wu_show_from(cx, Tower, &tower, .asset = tower.id, .position = plan.place,
                 .yaw = wu_yaw(cx, plan.replaces));
    wu_hide(cx, plan.replaces);
    wu_play_sound(cx, "build");
    puff(cx, "pop", plan.place, 0.5f);
}
