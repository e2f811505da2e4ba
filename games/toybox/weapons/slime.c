/* Slime: a homing glob that eats away at one toy. */
#include "blaster.h"

static void eat_away(WuContext *cx) { hurt_enemy(cx, cx->self, SOURCE_SLIME, wu_status_amount(cx)); }

static void slimed_begin(WuContext *cx) {
    WuColor color = weapon_rules(cx, SLIME)->color;
    color.a = 0.4f;
    if (can_be_stopped(cx, cx->self)) { /* A boss keeps its looks, since it goes on attacking. */
        wu_tint(cx, color);
        wear(cx, "effects/slimed", 2 * wu_body_of(cx, cx->self).radius);
    }
    wu_loop_sound(cx, "sounds/slime_loop");
    wu_every(cx, weapon_rules(cx, SLIME)->seconds, eat_away);
}

/* Each generation is weaker, or one glob would take the whole floor. */
static void spread(WuContext *cx, WuEntity victim, float damage) {
    Power power = power_of(cx, CARD_SPREAD);
    float weaker = damage * power.amount / 100;
    if (weaker < weapon_rules(cx, SLIME)->damage * tuning(cx)->weakest_slime) return;
    throw_slime_around(cx, wu_position(cx, victim), widened(cx, power.radius), power.count, weaker);
}

static void slimed_end(WuContext *cx) {
    if (wu_self(cx, Enemy)->hp <= 0) spread(cx, cx->self, wu_status_amount(cx));
}

WU_DEFINE_STATUS(slimed, .begin = slimed_begin, .end = slimed_end);

float slime_damage(WuContext *cx) { return weapon_rules(cx, SLIME)->damage * (1 + bonus_of(cx, CARD_VOLLEY)); }

static void splat(WuContext *cx, const Glob *glob) {
    const WeaponRules *rules = weapon_rules(cx, SLIME);
    wu_play_sound_at(cx, wu_position(cx, cx->self), "sounds/slime_hit");
    bool was_slimed = wu_has(cx, glob->target, &slimed);
    hurt_enemy(cx, glob->target, SOURCE_SLIME, glob->damage);
    float seconds = (float)(rules->hits - 1) * rules->seconds + WU_TICK_SECONDS;
    if (living_enemy(cx, glob->target))
        claim_status(cx, wu_apply_amount(cx, glob->target, &slimed, seconds, glob->damage));
    else if (!was_slimed) spread(cx, glob->target, glob->damage);
}

static void glob_update(WuContext *cx) {
    const Glob *glob = wu_self(cx, Glob);
    WuVec3 here = wu_position(cx, cx->self);
    if (living_enemy(cx, glob->target)) {
        WuVec3 way = wu_flat(wu_subtract(wu_position(cx, glob->target), here));
        float step = weapon_rules(cx, SLIME)->speed * cx->dt;
        if (wu_length(way) > step) {
            wu_set_position(cx, cx->self, wu_along(here, wu_normalize(way), step));
            return;
        }
        splat(cx, glob);
    }
    wu_burst(cx, "effects/splat", .position = here);
    wu_hide(cx, cx->self);
}

WU_DEFINE_KIND(Glob, .group = "shot", .update = glob_update, WU_FIELDS(Glob, target, damage));

static void throw_slime(WuContext *cx, WuVec3 from, WuEntity target, float damage) {
    from.y = tuning(cx)->muzzle_height;
    claim(cx, wu_show(in_round(cx), Glob, {.target = target, .damage = damage}, .asset = "shots/slime",
                      .position = from));
}

static void throw_at_nearest(WuContext *cx, WuVec3 from, WuArea area, int count, float damage) {
    area.layers = ENEMIES;
    for (WuFound found = wu_find_in(cx, &area); count > 0 && wu_next_found(&found);) {
        if (!living_enemy(cx, found.entity) || wu_has(cx, found.entity, &slimed)) continue;
        throw_slime(cx, from, found.entity, damage);
        count--;
    }
}

void throw_slime_around(WuContext *cx, WuVec3 center, float radius, int count, float damage) {
    throw_at_nearest(cx, center, (WuArea){.center = center, .radius = radius}, count, damage);
}

static WuEntity enemy_pointed_at(WuContext *cx) {
    const WeaponRules *rules = weapon_rules(cx, SLIME);
    if (aims_by_stick(cx))
        return wu_nearest(cx, .center = player_position(cx), .radius = rules->range,
                          .direction = wu_forward(cx, own_child(cx)), .angle = WU_DEGREES(rules->angle),
                          .layers = ENEMIES);
    WuEntity under = wu_pointed_at(cx, ENEMIES);
    if (!wu_is_null(under)) return under;
    return wu_nearest(cx, .center = aim_of(cx), .radius = rules->radius, .layers = ENEMIES, .touching = true);
}

static void fire_volley(WuContext *cx, WuEntity target) {
    Power volley = power_of(cx, CARD_VOLLEY);
    WuArea neighbours = {.center = wu_position(cx, target), .radius = volley.radius, .ignore = target};
    throw_slime(cx, player_position(cx), target, slime_damage(cx));
    throw_at_nearest(cx, player_position(cx), neighbours, volley.count, slime_damage(cx));
    wu_play_sound(cx, "sounds/slime_fire");
    start_cooldown(cx, SLIME);
}

static void slime_update(WuContext *cx) {
    const WeaponRules *rules = weapon_rules(cx, SLIME);
    Blaster *blaster = wu_self(cx, Blaster);
    WuEntity pointed = enemy_pointed_at(cx);
    if (!wu_is_null(pointed)) blaster->target = pointed;
    const Enemy *enemy = living_enemy(cx, blaster->target);
    if (!enemy) {
        place_ring(cx, aim_of(cx), rules->radius, false);
        return;
    }
    if (cooled_down(cx) && trigger_released(cx, rules->range)) fire_volley(cx, blaster->target);
    place_ring(cx, wu_position(cx, blaster->target), breed_of(cx, enemy)->stats.radius + rules->radius, true);
}

static const WuState states[] = {{"aiming", .enter = show_ring, .update = slime_update}};
WU_DEFINE_MACHINE(slime_machine, WU_STATES(states));
