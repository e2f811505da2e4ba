/* Frost: a cone that freezes whoever stays in it. */
#include "blaster.h"

/* Long enough to last until the next tick's spray, and no longer. */
#define CONTACT_SECONDS (2 * WU_TICK_SECONDS)

static void shatter(WuContext *cx) {
    Power power = power_of(cx, CARD_SHATTER);
    WuVec3 here = wu_position(cx, cx->self);
    wu_burst(cx, "effects/shatter", .position = here, .scale = widened(cx, power.radius));
    wu_play_sound_at(cx, here, "sounds/shatter");
    strike_around(cx, here, widened(cx, power.radius), SOURCE_FROST, power.amount);
}

static void frozen_begin(WuContext *cx) {
    wu_scale_speed(cx, 0);
    wu_scale_animation(cx, 0);
    wu_tint(cx, weapon_rules(cx, FROST)->color);
    wear(cx, "effects/ice", 2 * wu_body_of(cx, cx->self).radius);
    wu_play_sound_at(cx, wu_position(cx, cx->self), "sounds/freeze");
}

/* The delay makes a field of frozen toys go off as a ripple. */
static void frozen_end(WuContext *cx) {
    if (wu_self(cx, Enemy)->hp > 0 || !has_card(cx, CARD_SHATTER)) return;
    claim(cx, cx->self);
    wu_after(wu_as(cx, cx->self), tuning(cx)->shatter_delay, shatter);
}

WU_DEFINE_STATUS(frozen, .begin = frozen_begin, .end = frozen_end);

void freeze_enemy(WuContext *cx, WuEntity enemy) {
    if (can_be_stopped(cx, enemy))
        claim_status(cx, wu_apply(cx, enemy, &frozen, weapon_rules(cx, FROST)->seconds));
}

static void freeze_over(WuContext *cx) { freeze_enemy(cx, cx->self); }

static void chilled_begin(WuContext *cx) {
    WuColor rime = weapon_rules(cx, FROST)->color;
    rime.a = 0.4f;
    wu_tint(cx, rime);
    wu_after(cx, weapon_rules(cx, FROST)->delay / weapon_haste(cx), freeze_over);
}

/* Contact with the spray. If it breaks, the status ends and takes its timer with it. */
static WU_DEFINE_STATUS(chilled, .begin = chilled_begin);

static float spray_range(WuContext *cx) {
    return widened(cx, weapon_rules(cx, FROST)->range + power_of(cx, CARD_FROSTBITE).radius);
}

static WuFound find_in_spray(WuContext *cx) {
    WuEntity player = own_child(cx);
    return wu_find(cx, .center = wu_position(cx, player), .radius = spray_range(cx),
                   .direction = wu_forward(cx, player), .angle = WU_DEGREES(weapon_rules(cx, FROST)->angle),
                   .layers = ENEMIES);
}

static bool wants_to_spray(WuContext *cx) { return cooled_down(cx) && trigger_held(cx, spray_range(cx)); }

static void bite(WuContext *cx) {
    float damage = power_of(cx, CARD_FROSTBITE).amount * tuning(cx)->pulse;
    for (WuFound found = find_in_spray(cx); wu_next_found(&found);)
        hurt_enemy(cx, found.entity, SOURCE_FROST, damage);
}

static void touch_with_frost(WuContext *cx) {
    for (WuFound found = find_in_spray(cx); wu_next_found(&found);) {
        if (wu_has(cx, found.entity, &frozen)) freeze_enemy(cx, found.entity);
        else if (can_be_stopped(cx, found.entity))
            claim_status(cx, wu_apply(cx, found.entity, &chilled, CONTACT_SECONDS));
    }
}

enum { QUIET, SPRAYING };

static void spraying_enter(WuContext *cx) {
    wear(cx, "effects/frost_cone", spray_range(cx) / weapon_rules(cx, FROST)->range);
    wu_play_sound(cx, "sounds/frost_fire");
    wu_loop_sound(cx, "sounds/frost_loop");
    wu_every(cx, tuning(cx)->pulse, bite);
    touch_with_frost(cx);
}

static void spraying_update(WuContext *cx) {
    if (wants_to_spray(cx)) touch_with_frost(cx);
    else wu_goto(cx, QUIET);
}

static const WuState states[] = {
    [QUIET] = {.name = "quiet"},
    [SPRAYING] = {"spraying", .enter = spraying_enter, .update = spraying_update},
};

static const WuTransition transitions[] = {
    {"quiet", "spraying", WU_WHEN(wants_to_spray)},
    {"spraying", "quiet", WU_ON(WuActionCancelled)},
};

WU_DEFINE_MACHINE(frost_machine, WU_STATES(states), WU_TRANSITIONS(transitions));
