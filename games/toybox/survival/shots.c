#include "shots.h"

#include <string.h>

#include "build.h"
#include "enemies/enemy.h"
#include "player.h"

static const Card card_of[SOURCE_COUNT] = {[SOURCE_TOPS] = CARD_TOPS,
                                           [SOURCE_MARBLES] = CARD_MARBLES,
                                           [SOURCE_PLANES] = CARD_PLANES,
                                           [SOURCE_TRAIN] = CARD_TRAIN};

static const ShotRules *shot_rules(WuContext *cx, Source source) {
    return wu_row(cx, ShotRules, source_ids[source]);
}

static bool has_struck(const Shot *shot, WuEntity enemy) {
    for (int i = 0; i < SHOT_MEMORY; i++)
        if (wu_same(shot->struck[i], enemy)) return true;
    return false;
}

static void forget_struck(WuContext *cx) {
    Shot *shot = wu_self(cx, Shot);
    memset(shot->struck, 0, sizeof shot->struck);
}

/* Moves to a place and strikes what is there, knocking it away from the player. */
static void sweep_to(WuContext *cx, WuVec3 place) {
    Shot *shot = wu_self(cx, Shot);
    const ShotRules *rules = shot_rules(cx, shot->source);
    float damage = power_of(cx, card_of[shot->source]).amount;
    shot->travelled += rules->speed * cx->dt;
    place.y = rules->height;
    wu_set_position(cx, cx->self, place);
    WuFound found = wu_find(cx, .center = wu_flat(place), .radius = widened(cx, rules->radius),
                            .layers = ENEMIES, .touching = true);
    while (wu_next_found(&found)) {
        if (has_struck(shot, found.entity) || !living_enemy(cx, found.entity)) continue;
        shot->struck[shot->hits++ % SHOT_MEMORY] = found.entity;
        strike_enemy(cx, found.entity, shot->source, damage, player_position(cx));
        if (shot->hits == rules->pierce) {
            wu_hide(cx, cx->self);
            return;
        }
    }
}

static void fly_on(WuContext *cx) {
    float step = shot_rules(cx, wu_self(cx, Shot)->source)->speed * cx->dt;
    sweep_to(cx, wu_along(wu_position(cx, cx->self), wu_forward(cx, cx->self), step));
}

enum { STRAIGHT, CIRCLING, OUTWARD, HOMEWARD };

static void straight_update(WuContext *cx) {
    const Shot *shot = wu_self(cx, Shot);
    fly_on(cx);
    if (shot->travelled >= shot_rules(cx, shot->source)->range) wu_hide(cx, cx->self);
}

/* A top's speed is in radians a second, and it may strike a toy again after `range` of them. */
static void circling_update(WuContext *cx) {
    Shot *shot = wu_self(cx, Shot);
    const ShotRules *rules = shot_rules(cx, SOURCE_TOPS);
    Power power = power_of(cx, CARD_TOPS);
    float turned = (float)wu_shared(cx, Round)->ticks * WU_TICK_SECONDS * rules->speed;
    float angle = turned + 2 * WU_PI * (float)shot->place / wu_max((float)power.count, 1);
    if (shot->travelled >= rules->range) {
        shot->travelled = 0;
        forget_struck(cx);
    }
    if (!living_player(cx)) wu_hide(cx, cx->self);
    else sweep_to(cx, wu_along(player_position(cx), wu_heading(angle), widened(cx, power.radius)));
}

static void outward_update(WuContext *cx) {
    fly_on(cx);
    if (wu_self(cx, Shot)->travelled >= power_of(cx, CARD_PLANES).radius) wu_goto(cx, HOMEWARD);
}

static void homeward_update(WuContext *cx) {
    wu_face(cx, cx->self, player_position(cx));
    fly_on(cx);
    if (wu_distance_between(cx, cx->self, own_child(cx)) < shot_rules(cx, SOURCE_PLANES)->radius)
        wu_hide(cx, cx->self);
}

static const WuState states[] = {
    [STRAIGHT] = {"straight", .update = straight_update},
    [CIRCLING] = {"circling", .update = circling_update},
    [OUTWARD] = {"outward", .update = outward_update},
    [HOMEWARD] = {"homeward", .enter = forget_struck, .update = homeward_update},
};

WU_DEFINE_KIND(Shot, .group = "weapon", WU_STATES(states),
               WU_FIELDS(Shot, WU_ENUM(source, source_ids), place, travelled, WU_RANGE(hits, 0, LARGEST_TALLY),
                         struck));

static void launch(WuContext *cx, Shot shot, const char *asset, const char *state, WuVec3 from, float yaw) {
    claim(cx, wu_show_from(in_round(cx), Shot, &shot, .asset = asset, .state = state, .position = from,
                           .yaw = yaw, .scale = widened(cx, 1)));
}

void spin_top(WuContext *cx, int place) {
    launch(cx, (Shot){.source = SOURCE_TOPS, .place = place}, "shots/tops", "circling", player_position(cx), 0);
}

/* How far the i-th of `count` lies from the middle of a fan or a rank, in steps. */
static float off_middle(int i, int count) { return (float)i - (float)(count - 1) / 2; }

static void fan_out(WuContext *cx, Source source, const char *asset, const char *state, int count, float yaw) {
    float spread = WU_DEGREES(shot_rules(cx, source)->spread);
    for (int i = 0; i < count; i++)
        launch(cx, (Shot){.source = source}, asset, state, player_position(cx),
               yaw + off_middle(i, count) * spread);
    wu_play_sound(cx, "sounds/toy_throw");
}

/* Marbles find the nearest toy by themselves; planes go where the player aims. */
void roll_marbles(WuContext *cx, Power power) {
    WuVec3 here = player_position(cx);
    WuEntity enemy =
        wu_nearest(cx, .center = here, .radius = shot_rules(cx, SOURCE_MARBLES)->range, .layers = ENEMIES);
    if (wu_is_null(enemy)) return;
    float yaw = wu_yaw_of(wu_subtract(wu_position(cx, enemy), here));
    fan_out(cx, SOURCE_MARBLES, "shots/marbles", "straight", power.count, yaw);
}

void throw_planes(WuContext *cx, Power power) {
    fan_out(cx, SOURCE_PLANES, "shots/planes", "outward", power.count, wu_yaw(cx, own_child(cx)));
}

/* Trains come from behind the player and clear a lane the way that they face. */
void run_trains(WuContext *cx, Power power) {
    const ShotRules *rules = shot_rules(cx, SOURCE_TRAIN);
    float yaw = wu_yaw(cx, own_child(cx));
    for (int i = 0; i < power.count; i++) {
        WuVec3 start = {off_middle(i, power.count) * widened(cx, rules->spread), 0, -rules->range / 2};
        launch(cx, (Shot){.source = SOURCE_TRAIN}, "shots/train", "straight",
               wu_add(player_position(cx), wu_rotate(start, yaw)), yaw);
    }
    wu_play_sound(cx, "sounds/train_whistle");
}

static void pop(WuContext *cx) {
    Power power = power_of(cx, CARD_JACK);
    WuVec3 here = wu_position(cx, cx->self);
    strike_around(cx, here, widened(cx, power.radius), SOURCE_JACK, power.amount);
    wu_burst(cx, "effects/boom", .position = here, .scale = widened(cx, power.radius));
    wu_play_sound_at(cx, here, "sounds/jack_pop");
    shake(cx, tuning(cx)->hit_shake / 2);
    wu_hide(cx, cx->self);
}

/* It pops when a toy treads on it, or else when its tune runs out. */
static void jack_update(WuContext *cx) {
    WuEntity treader =
        wu_nearest(cx, .center = wu_position(cx, cx->self), .radius = shot_rules(cx, SOURCE_JACK)->radius,
                   .layers = ENEMIES, .touching = true);
    if (!wu_is_null(treader) || wu_now(cx) >= wu_self(cx, Jack)->pops_at) pop(cx);
}

WU_DEFINE_KIND(Jack, .group = "weapon", .update = jack_update, WU_FIELDS(Jack, pops_at));

/* It goes in the pursuers' way: behind a player who runs, and before one who stands. */
void drop_jack(WuContext *cx, Power power) {
    (void)power;
    WuEntity player = own_child(cx);
    WuVec3 way = wu_speed(cx, player) > 0 ? wu_times(wu_normalize(wu_flat(wu_velocity(cx, player))), -1)
                                          : wu_forward(cx, player);
    claim(cx, wu_show(in_round(cx), Jack, {.pops_at = wu_now(cx) + wu_ticks(shot_rules(cx, SOURCE_JACK)->fuse)},
                      .asset = "shots/jack",
                      .position = wu_along(player_position(cx), way, shot_rules(cx, SOURCE_JACK)->range)));
}
