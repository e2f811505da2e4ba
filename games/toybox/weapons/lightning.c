/* Lightning: a level ray that hits the first enemy. */
#include "blaster.h"

#define MAX_CHAIN 32

static void draw_bolt(WuContext *cx, WuVec3 from, WuVec3 to) {
    wu_beam(cx, .from = from, .to = to, .color = weapon_rules(cx, LIGHTNING)->color, .width = 0.2f,
            .jag = 0.35f);
    wu_burst(cx, "effects/spark", .position = to);
}

static WuEntity next_in_chain(WuContext *cx, WuVec3 from, float radius, const WuEntity *struck, int count) {
    for (WuFound found = wu_find(cx, .center = from, .radius = radius, .layers = ENEMIES);
         wu_next_found(&found);) {
        int i = 0;
        while (i < count && !wu_same(struck[i], found.entity)) i++;
        if (i == count && living_enemy(cx, found.entity)) return found.entity;
    }
    return (WuEntity){0};
}

void electrify(WuContext *cx, WuVec3 from, WuEntity enemy, float damage) {
    Power chain = power_of(cx, CARD_CHAIN);
    WuEntity struck[MAX_CHAIN];
    damage *= 1 + bonus_of(cx, CARD_FORK);
    wu_play_sound_at(cx, wu_position(cx, enemy), "sounds/lightning_hit");
    for (int count = 0; count < MAX_CHAIN && !wu_is_null(enemy);) {
        WuVec3 at = wu_add(wu_position(cx, enemy), wu_vec3(0, tuning(cx)->muzzle_height, 0));
        draw_bolt(cx, from, at);
        strike_enemy(cx, enemy, SOURCE_LIGHTNING, damage, from);
        struck[count++] = enemy;
        if (count > chain.count) break;
        enemy = next_in_chain(cx, at, widened(cx, chain.radius), struck, count);
        from = at;
    }
}

static WuHit cast_bolt(WuContext *cx, float yaw) {
    const WeaponRules *rules = weapon_rules(cx, LIGHTNING);
    return wu_ray(cx, .from = shot_origin(cx), .direction = wu_heading(yaw), .length = rules->range,
                  .radius = rules->radius + mode_rules(cx)->aim_help, .layers = ENEMIES);
}

/* The floor under a pointer that rests on a toy's head lies behind the toy, and a ray there would miss it. */
static float aimed_yaw(WuContext *cx) {
    float facing = wu_yaw(cx, own_child(cx));
    if (aims_by_stick(cx) || !wu_is_null(cast_bolt(cx, facing).entity)) return facing;
    WuEntity pointed = wu_pointed_at(cx, ENEMIES);
    return wu_is_null(pointed) ? facing : wu_yaw_of(wu_subtract(wu_position(cx, pointed), player_position(cx)));
}

static void lightning_update(WuContext *cx) {
    const WeaponRules *rules = weapon_rules(cx, LIGHTNING);
    if (!cooled_down(cx) || !trigger_held(cx, rules->range)) return;
    float yaw = aimed_yaw(cx);
    for (int bolt = 0; bolt <= power_of(cx, CARD_FORK).count; bolt++) {
        int step = bolt % 2 ? (bolt + 1) / 2 : -bolt / 2; /* Straight on, then to each side in turn. */
        WuHit hit = cast_bolt(cx, yaw + (float)step * WU_DEGREES(rules->angle));
        if (wu_is_null(hit.entity)) draw_bolt(cx, muzzle(cx), hit.point);
        else electrify(cx, muzzle(cx), hit.entity, rules->damage);
    }
    wu_play_sound(cx, "sounds/lightning_fire");
    start_cooldown(cx, LIGHTNING);
}

static const WuState states[] = {{"aiming", .update = lightning_update}};
WU_DEFINE_MACHINE(lightning_machine, WU_STATES(states));
