/* Bugs march along the path to the cake. */
#include "picnic.h"

#include <string.h>

WU_DEFINE_EVENT(Hit, WU_FIELDS(Hit, damage));

WU_DECLARE_KIND(Puff, WU_NO_DATA);
static void vanish(WuContext *cx) { wu_hide(cx, cx->self); }
static void puff_show(WuContext *cx) { wu_after(cx, rules(cx)->puff_seconds, vanish); }
WU_DEFINE_KIND(Puff, .show = puff_show);

void puff(WuContext *cx, const char *sprite, WuVec3 place, float scale) {
    wu_show(cx, Puff, {0}, .asset = sprite, .position = place, .scale = scale);
}

bool along_path(WuContext *cx, float distance, WuVec3 *point) {
    *point = wu_vec3(wu_row_at(cx, Waypoint, 0)->x, 0, wu_row_at(cx, Waypoint, 0)->z);
    for (uint32_t i = 1; i < wu_row_count(cx, Waypoint); i++) {
        WuVec3 next = {wu_row_at(cx, Waypoint, i)->x, 0, wu_row_at(cx, Waypoint, i)->z};
        float length = wu_distance(*point, next);
        if (distance < length) {
            *point = wu_mix(*point, next, distance / length);
            return true;
        }
        distance -= length;
        *point = next;
    }
    return false;
}

void send_bug(WuContext *cx, const WaveRow *group) {
    float hp = wu_row(cx, BugRow, group->bug)->hp * group->toughness;
    float lane = wu_random_between(wu_dice(cx), -1, 1) * rules(cx)->lane_width;
    Bug bug = {.hp = hp, .full_hp = hp, .lane = lane};
    memcpy(bug.id, group->bug, sizeof bug.id);
    WuVec3 start;
    along_path(cx, 0, &start);
    wu_show_from(cx, Bug, &bug, .asset = bug.id, .position = start);
}

static const BugRow *row_of(WuContext *cx) { return wu_row(cx, BugRow, wu_self(cx, Bug)->id); }

static void chill(WuContext *cx) { wu_tint(cx, (WuColor){0.3f, 0.7f, 1, 0.65f}); }
WU_DEFINE_STATUS(chilled, .begin = chill);

static void on_hit(WuContext *cx, const Hit *hit) {
    Bug *bug = wu_self(cx, Bug);
    WuVec3 here = wu_position(cx, cx->self);
    bug->hp -= hit->damage;
    wu_flash(cx);
    if (bug->hp > 0) return;
    wu_shared(cx, Round)->coins += row_of(cx)->coins;
    wu_float_text(cx, .text = "+{number}", .number = row_of(cx)->coins, .position = here,
                  .color = wu_rgb(0xffe066));
    wu_play_sound(cx, "pop");
    puff(cx, "pop", here, row_of(cx)->radius);
    wu_hide(cx, cx->self);
}

static void bug_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = row_of(cx)->radius, .ghost = true);
    wu_listen(cx, Hit, on_hit);
}

static void march(WuContext *cx) {
    Bug *bug = wu_self(cx, Bug);
    Round *round = wu_shared(cx, Round);
    bug->walked += row_of(cx)->speed * cx->dt * (wu_has(cx, cx->self, &chilled) ? rules(cx)->chilled_speed : 1);
    WuVec3 here, ahead;
    bool on_the_way = along_path(cx, bug->walked, &here);
    along_path(cx, bug->walked + row_of(cx)->radius, &ahead);
    WuVec3 heading = wu_normalize(wu_subtract(ahead, here));
    wu_set_position(cx, cx->self, wu_along(here, wu_cross(heading, wu_vec3(0, 1, 0)), bug->lane));
    wu_set_yaw(cx, cx->self, wu_yaw_of(heading));
    if (on_the_way) return;
    round->slices = round->slices > row_of(cx)->bite ? round->slices - row_of(cx)->bite : 0;
    wu_float_text(cx, .number = -row_of(cx)->bite, .position = here, .color = wu_rgb(0xff6b7a));
    wu_play_sound(cx, "munch");
    puff(cx, "crumbs", here, 1);
    wu_hide(cx, cx->self);
}

WU_DEFINE_KIND(Bug, .show = bug_show, .update = march, WU_FIELDS(Bug, id, hp, full_hp, walked, lane));
