/* Stink: a lobbed bomb that sends toys running. */
#include "blaster.h"

static void stinking_begin(WuContext *cx) {
    WuColor color = weapon_rules(cx, STINK)->color;
    color.a = 0.5f;
    wu_flee(cx, .entity = nearest_child(cx, cx->self), .speed = wu_self(cx, Enemy)->speed);
    wu_tint(cx, color);
    wear(cx, "effects/stinking", 2 * wu_body_of(cx, cx->self).radius);
}

WU_DEFINE_STATUS(stinking, .begin = stinking_begin);

static float stink_radius(WuContext *cx) {
    return widened(cx, weapon_rules(cx, STINK)->radius + power_of(cx, CARD_ROTTEN).radius);
}

static void choke(WuContext *cx) {
    float damage = power_of(cx, CARD_LINGER).amount * tuning(cx)->pulse;
    WuFound found =
        wu_find(cx, .center = wu_position(cx, cx->self), .radius = stink_radius(cx), .layers = ENEMIES);
    while (wu_next_found(&found)) hurt_enemy(cx, found.entity, SOURCE_STINK, damage);
    if (wu_now(cx) >= wu_self(cx, Cloud)->clears_at) wu_hide(cx, cx->self);
}

static void cloud_show(WuContext *cx) {
    wu_stretch(cx, wu_vec3(stink_radius(cx), 1, stink_radius(cx)));
    wu_every(cx, tuning(cx)->pulse, choke);
}

WU_DEFINE_KIND(Cloud, .group = "shot", .show = cloud_show, WU_FIELDS(Cloud, clears_at));

static void burst(WuContext *cx) {
    WuVec3 target = wu_self(cx, Bomb)->target;
    WuFound found = wu_find(cx, .center = target, .radius = stink_radius(cx), .layers = ENEMIES);
    while (wu_next_found(&found)) {
        hurt_enemy(cx, found.entity, SOURCE_STINK,
                   weapon_rules(cx, STINK)->damage + power_of(cx, CARD_ROTTEN).amount);
        if (can_be_stopped(cx, found.entity))
            wu_apply(cx, found.entity, &stinking, weapon_rules(cx, STINK)->seconds);
    }
    if (has_card(cx, CARD_LINGER))
        claim(cx, wu_show(cx, Cloud, {.clears_at = wu_now(cx) + wu_ticks(power_of(cx, CARD_LINGER).seconds)},
                          .asset = "effects/stink_cloud", .position = target));
    wu_burst(cx, "effects/stink_burst", .position = target, .scale = stink_radius(cx));
    wu_play_sound_at(cx, target, "sounds/stink_hit");
    wu_hide(cx, cx->self);
}

static void bomb_show(WuContext *cx) {
    const Bomb *bomb = wu_self(cx, Bomb);
    float flight = wu_max(wu_seconds_until(cx, bomb->lands_at), WU_TICK_SECONDS);
    wu_lob(cx, cx->self, bomb->target, flight, tuning(cx)->lob_height * flight);
    wu_after(cx, flight, burst);
}

WU_DEFINE_KIND(Bomb, .group = "shot", .show = bomb_show, WU_FIELDS(Bomb, target, lands_at));

void throw_stink(WuContext *cx, WuVec3 target) {
    float flight = wu_distance(wu_flat(player_position(cx)), target) / weapon_rules(cx, STINK)->speed;
    claim(cx, wu_show(in_round(cx), Bomb, {.target = target, .lands_at = wu_now(cx) + wu_ticks(flight)},
                      .asset = "shots/stink", .position = shot_origin(cx)));
    wu_play_sound(cx, "sounds/stink_fire");
}

static void stink_update(WuContext *cx) {
    float range = weapon_rules(cx, STINK)->range;
    bool in_range = wu_distance(wu_flat(player_position(cx)), aim_of(cx)) <= range;
    if (in_range && cooled_down(cx) && trigger_released(cx, range)) {
        throw_stink(cx, aim_of(cx));
        start_cooldown(cx, STINK);
    }
    place_ring(cx, aim_of(cx), stink_radius(cx), in_range);
}

static const WuState states[] = {{"aiming", .enter = show_ring, .update = stink_update}};
WU_DEFINE_MACHINE(stink_machine, WU_STATES(states));
