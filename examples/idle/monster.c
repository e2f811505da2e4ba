/* Angry vegetables. They stand in the road and glare, and the timid ones bolt when they are cut. */
#include "idle.h"

WU_DEFINE_EVENT(Slain, WU_FIELDS(Slain, gold));

enum { GLARING, BOLTING };

static const MonsterRow *row_of(WuContext *cx) { return wu_row_at(cx, MonsterRow, wu_self(cx, Monster)->row); }

static void glare(WuContext *cx) {
    wu_play_clip(cx, "idle", hero_row(cx)->fade);
    wu_face(cx, cx->self, wu_position(cx, wu_shared(cx, Journey)->hero));
}

static void bolt(WuContext *cx) {
    WU_BEGIN(cx);
    wu_play_clip(cx, "run", 0);
    wu_steer(cx, wu_vec3(0, 0, row_of(cx)->flee_speed));
    WU_WAIT(cx, row_of(cx)->flee_seconds);
    wu_goto(cx, GLARING);
    WU_END(cx);
}

static void on_slash(WuContext *cx, const Slash *slash) {
    Monster *monster = wu_self(cx, Monster);
    WuVec3 here = wu_position(cx, cx->self), above = wu_add(here, wu_vec3(0, 3 * row_of(cx)->radius, 0));
    monster->hp -= slash->damage;
    wu_play_sound(cx, "sounds/hit");
    if (monster->hp <= 0) {
        wu_play_sound(cx, "sounds/coin");
        wu_float_text(cx, .text = "+{number} gold", .number = monster->gold, .position = above,
                      .color = wu_rgb(0xffd23e));
        wu_burst(cx, "effects/coins", .position = here);
        wu_fire(cx, Slain, {monster->gold});
        wu_hide(cx, cx->self);
        return;
    }
    wu_float_text(cx, .number = slash->damage, .position = above);
    wu_flash(cx);
    wu_play_layer(cx, "hurt", NULL, 0);
    if (row_of(cx)->flee_speed > 0) wu_goto(cx, BOLTING);
}

static void monster_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = row_of(cx)->radius, .layers = MONSTERS, .firm = true);
    wu_burst(cx, "effects/sprout", .position = wu_position(cx, cx->self));
    wu_listen(cx, Slash, on_slash);
}

static void go_once_passed(WuContext *cx) {
    float behind = wu_position(cx, wu_shared(cx, Journey)->hero).z - wu_position(cx, cx->self).z;
    if (behind > road(cx)->spawn_ahead) wu_hide(cx, cx->self);
}

static const WuState states[] = {
    [GLARING] = {"glaring", .update = glare},
    [BOLTING] = {"bolting", .task = bolt},
};
WU_DEFINE_KIND(Monster, .show = monster_show, .update = go_once_passed, WU_STATES(states),
               WU_FIELDS(Monster, row, hp, gold));
