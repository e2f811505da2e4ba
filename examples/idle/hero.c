/* Each state is one task. None of them tests whether it should still be running, or tidies up: leaving the
 * state stops the task, and the movement order that it gave. */
#include "idle.h"

WU_DEFINE_EVENT(Slash, WU_FIELDS(Slash, damage));

static WuEntity nearest_in_sight(WuContext *cx) {
    return wu_nearest(cx, .center = wu_position(cx, cx->self), .radius = hero_row(cx)->sight,
                      .direction = wu_forward(cx, cx->self), .angle = WU_DEGREES(hero_row(cx)->sight_angle),
                      .layers = MONSTERS);
}

static void move(WuContext *cx) {
    Hero *hero = wu_self(cx, Hero);
    WU_BEGIN(cx);
    wu_play_clip(cx, "walk", hero_row(cx)->fade);
    wu_steer(cx, wu_vec3(0, 0, hero_row(cx)->speed));
    do {
        WU_YIELD(cx);
        hero->target = nearest_in_sight(cx);
    } while (wu_is_null(hero->target));
    WU_END(cx);
}

/* What comes before WU_BEGIN runs in every tick, so the target is always the nearest in sight. */
static void chase(WuContext *cx) {
    Hero *hero = wu_self(cx, Hero);
    WuEntity nearest = nearest_in_sight(cx);
    if (!wu_is_null(nearest)) hero->target = nearest;
    WU_BEGIN(cx);
    wu_play_clip(cx, "charge", hero_row(cx)->fade);
    for (;;) {
        wu_seek(cx, .entity = hero->target, .speed = hero_row(cx)->speed);
        WU_YIELD(cx);
    }
    WU_END(cx);
}

static void attack(WuContext *cx) {
    const HeroRow *row = hero_row(cx);
    WuEntity target = wu_self(cx, Hero)->target;
    WU_BEGIN(cx);
    for (;;) {
        wu_face(cx, cx->self, wu_position(cx, target));
        wu_play_clip(cx, "slash", row->fade);
        WU_WAIT(cx, row->wind_up_seconds);
        wu_play_sound(cx, "sounds/swing");
        wu_send(cx, target, Slash, {damage(cx)});
        wu_burst(cx, "effects/slash", .position = wu_position(cx, cx->self), .yaw = wu_yaw(cx, cx->self));
        WU_WAIT(cx, row->slash_seconds - row->wind_up_seconds);
    }
    WU_END(cx);
}

/* Infinite once the target has gone, so a dead monster is a lost one. */
static float gap(WuContext *cx) { return wu_distance_between(cx, cx->self, wu_self(cx, Hero)->target); }
static bool dead_or_lost(WuContext *cx) { return gap(cx) > hero_row(cx)->lose_distance; }
static bool in_reach(WuContext *cx) { return gap(cx) <= hero_row(cx)->reach; }
static bool out_of_reach(WuContext *cx) { return !in_reach(cx); }

static const WuState states[] = {
    [MOVING] = {"moving", .task = move},
    [CHASING] = {"chasing", .task = chase},
    [ATTACKING] = {"attacking", .task = attack},
};
static const WuTransition transitions[] = {
    {"moving", "chasing", .finished = true},         {"chasing", "moving", WU_WHEN(dead_or_lost)},
    {"chasing", "attacking", WU_WHEN(in_reach)},     {"attacking", "moving", WU_WHEN(dead_or_lost)},
    {"attacking", "chasing", WU_WHEN(out_of_reach)},
};

static void hero_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = hero_row(cx)->radius, .layers = HEROES);
}

WU_DEFINE_KIND(Hero, .show = hero_show, WU_STATES(states), WU_TRANSITIONS(transitions),
               WU_FIELDS(Hero, target));
