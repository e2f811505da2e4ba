/* What Pip takes, rides, lights and knocks on. */
#include "platformer.h"

#include <string.h>

/* Puts `cx->self` behind Pip, and tells it when he comes into a box that stands on it. */
static void sense(WuContext *cx, float width, float height) {
    wu_set_sprite_layer(cx, -1);
    wu_zone(cx, .position = wu_position(cx, cx->self), .size = {width, height, 1}, .layers = HEROES);
}

void take_coin(WuContext *cx, WuVec3 place) {
    wu_shared(cx, Journey)->coins++;
    wu_burst(cx, "effects/sparkle", .position = wu_add(place, wu_vec3(0, 0.5f, 0)));
    wu_play_sound(cx, "sounds/coin");
}

static void on_coin_touched(WuContext *cx, const WuZoneEntered *touched) {
    (void)touched;
    take_coin(cx, wu_position(cx, cx->self));
    wu_hide(cx, cx->self);
}

static void coin_show(WuContext *cx) {
    sense(cx, 0.8f, 0.9f);
    wu_listen(cx, WuZoneEntered, on_coin_touched);
}
WU_DEFINE_KIND(Coin, .show = coin_show, WU_NO_FIELDS);

void bump_tile(WuContext *cx, WuVec3 point) {
    WuTile tile = wu_tile_at(cx, "Ground", point);
    WuVec3 top = wu_add(tile.center, wu_vec3(0, 0.5f, 0));
    if (strcmp(tile.name, "prize") == 0) {
        wu_set_tile(cx, tile, wu_tile_named(cx, wu_shared(cx, Journey)->level, "empty"));
        wu_burst(cx, "effects/prize", .position = top);
        take_coin(cx, top);
    } else if (strcmp(tile.name, "crate") == 0) {
        wu_set_tile(cx, tile, 0);
        wu_burst(cx, "effects/splinters", .position = tile.center);
        wu_play_sound(cx, "sounds/stomp", .semitones = -5);
    }
}

static void raft_show(WuContext *cx) {
    const Raft *raft = wu_self(cx, Raft);
    wu_solid(cx, .follows = cx->self, .size = {3, 0.5f, 1}, .one_way = true);
    wu_tween_position(cx, cx->self, raft->to, raft->seconds, .ease = WU_EASE_IN_OUT_SINE, .yoyo = true,
                      .repeats = WU_FOREVER);
}
WU_DEFINE_KIND(Raft, .show = raft_show, WU_FIELDS(Raft, to, seconds));

static void on_spring_touched(WuContext *cx, const WuZoneEntered *touched) {
    wu_send(cx, touched->entity, Bounced, {tuning(cx)->spring_speed});
    wu_play_layer(cx, "boing", NULL, 0);
    wu_play_sound(cx, "sounds/spring");
}

static void spring_show(WuContext *cx) {
    sense(cx, 0.8f, 0.6f);
    wu_listen(cx, WuZoneEntered, on_spring_touched);
}
WU_DEFINE_KIND(Spring, .show = spring_show, WU_NO_FIELDS);

/* A lantern is lit by passing anywhere over it. Pip then comes back to it, and the game is saved. */
static void dark_enter(WuContext *cx) { sense(cx, 1, 10); }

static void lit_enter(WuContext *cx) {
    const WuZoneEntered *touched = wu_payload(cx, WuZoneEntered);
    Hero *hero = touched ? wu_get(cx, Hero, touched->entity) : NULL;
    wu_play_clip(cx, "lit", 0);
    if (!hero) return;
    hero->start = wu_position(cx, cx->self);
    wu_burst(cx, "effects/sparkle", .position = wu_add(hero->start, wu_vec3(0.3f, 1, 0)));
    wu_play_sound(cx, "sounds/lantern");
    wu_signal(cx, LanternLit);
}

static const WuState lantern_states[] = {{"dark", .enter = dark_enter}, {"lit", .enter = lit_enter}};
static const WuTransition lantern_transitions[] = {{"dark", "lit", WU_ON(WuZoneEntered)}};
WU_DEFINE_KIND(Lantern, WU_STATES(lantern_states), WU_TRANSITIONS(lantern_transitions), WU_NO_FIELDS);

static void on_goal_touched(WuContext *cx, const WuZoneEntered *touched) {
    (void)touched;
    wu_signal(cx, GoalReached);
}

static void goal_show(WuContext *cx) {
    sense(cx, 0.5f, 10);
    wu_listen(cx, WuZoneEntered, on_goal_touched);
}
WU_DEFINE_KIND(Goal, .show = goal_show, WU_NO_FIELDS);
