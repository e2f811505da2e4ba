/* Snails, bees and bats. Pip bounces off one that he comes down on, and any other touch stings him. */
#include "platformer.h"

#define SNAIL_SPEED 1.25f

static void on_touched(WuContext *cx, const WuZoneEntered *touched) {
    const Hero *hero = wu_get(cx, Hero, touched->entity);
    if (!hero) return;
    WuVec3 here = wu_position(cx, cx->self);
    /* By where his feet were a tick ago, so that a fast fall counts too. */
    if (wu_position(cx, touched->entity).y - hero->rise * cx->dt < here.y + 0.3f) {
        wu_send(cx, touched->entity, Stung, {0});
        return;
    }
    wu_send(cx, touched->entity, Bounced,
            {wu_held(cx, "jump") ? tuning(cx)->jump_speed : tuning(cx)->stomp_speed});
    wu_burst(cx, "effects/poof", .position = here);
    wu_play_sound(cx, "sounds/stomp");
    wu_shake(cx, 0.1f, 0.15f);
    wu_hide(cx, cx->self);
}

/* Its ghost of a body is for the bot to find. */
static void become_critter(WuContext *cx) {
    wu_body(cx, cx->self, .radius = 0.35f, .ghost = true, .layers = CRITTERS);
    wu_zone(cx, .follows = cx->self, .size = {0.7f, 0.65f, 1}, .layers = HEROES);
    wu_listen(cx, WuZoneEntered, on_touched);
}

static void snail_show(WuContext *cx) {
    Snail *snail = wu_self(cx, Snail);
    if (snail->way == 0) snail->way = -1;
    become_critter(cx);
}

/* It turns at a wall, a slope or a ledge. */
static void snail_update(WuContext *cx) {
    Snail *snail = wu_self(cx, Snail);
    WuVec3 ahead = wu_add(wu_position(cx, cx->self), wu_vec3(snail->way * 0.5f, 0.5f, 0));
    WuTile below = wu_tile_at(cx, "Ground", wu_add(ahead, wu_vec3(0, -1, 0)));
    if (wu_tile_at(cx, "Ground", ahead).id || !below.solid || wu_ground_at(cx, ahead).normal.x != 0)
        snail->way = -snail->way;
    wu_set_velocity(cx, cx->self, wu_vec3(snail->way * SNAIL_SPEED, 0, 0));
    wu_flip_sprite(cx, snail->way < 0, false);
}

WU_DEFINE_KIND(Snail, .show = snail_show, .update = snail_update, WU_FIELDS(Snail, way));

static void flier_show(WuContext *cx) {
    const Flier *flier = wu_self(cx, Flier);
    wu_tween_position(cx, cx->self, flier->to, flier->seconds, .ease = WU_EASE_IN_OUT_SINE, .yoyo = true,
                      .repeats = WU_FOREVER);
    become_critter(cx);
}

static void flier_update(WuContext *cx) {
    Flier *flier = wu_self(cx, Flier);
    float x = wu_position(cx, cx->self).x;
    wu_flip_sprite(cx, x <= flier->last_x, false);
    flier->last_x = x;
}

WU_DEFINE_KIND(Flier, .show = flier_show, .update = flier_update, WU_FIELDS(Flier, to, seconds, last_x));
