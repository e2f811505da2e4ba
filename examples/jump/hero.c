/* Three states over one blackboard, and two machines made from them. */
#include "jump.h"

static void steer(WuContext *cx) {
    const Hero *hero = wu_self(cx, Hero);
    wu_steer(cx, wu_times(hero->move, hero->tuning.speed));
}

/* Standing and walking are the two ends of one blend. */
static void blend_gait(WuContext *cx) {
    Hero *hero = wu_self(cx, Hero);
    const WuBlendPoint gaits[] = {{"idle", 0}, {"walk", hero->tuning.speed}};
    hero->gait = wu_lerp(hero->gait, wu_speed(cx, cx->self), wu_min(hero->tuning.blend_rate * cx->dt, 1));
    wu_play_blend(cx, gaits, WU_COUNT(gaits), hero->gait, hero->tuning.fade);
}

static void walk(WuContext *cx) {
    steer(cx);
    blend_gait(cx);
}

/* The order given here lasts as long as the state, and there is no update to change it: no steering in the air.
 * After a step off a ledge there is no ground, so wu_jump does nothing and the hero falls. */
static void leap(WuContext *cx) {
    const Hero *hero = wu_self(cx, Hero);
    steer(cx);
    if (wu_jump(cx, cx->self, hero->tuning.jump_speed)) wu_play_sound(cx, "sounds/hop");
    wu_play_clip(cx, "jump", hero->tuning.fade);
}

static void land(WuContext *cx) {
    if (!wu_grounded(cx, cx->self)) return;
    wu_burst(cx, "effects/dust", .position = wu_position(cx, cx->self));
    wu_play_sound(cx, "sounds/land");
}

static bool moves(WuContext *cx) { return wu_length(wu_self(cx, Hero)->move) > 0; }
static bool stands(WuContext *cx) { return !moves(cx); }
static bool jumps_or_falls(WuContext *cx) { return wu_self(cx, Hero)->jump || !wu_grounded(cx, cx->self); }
static bool lands_moving(WuContext *cx) { return wu_grounded(cx, cx->self) && moves(cx); }
static bool lands(WuContext *cx) { return wu_grounded(cx, cx->self); }

static const WuState states[] = {
    [IDLE] = {"idle", .enter = blend_gait, .update = blend_gait},
    [WALK] = {"walk", .enter = walk, .update = walk},
    [JUMP] = {"jump", .enter = leap, .exit = land},
};
static const WuTransition transitions[] = {
    {"idle", "jump", WU_WHEN(jumps_or_falls)}, {"idle", "walk", WU_WHEN(moves)},
    {"walk", "jump", WU_WHEN(jumps_or_falls)}, {"walk", "idle", WU_WHEN(stands)},
    {"jump", "walk", WU_WHEN(lands_moving)},   {"jump", "idle", WU_WHEN(lands)},
};
WU_DEFINE_MACHINE(jumper, WU_STATES(states), WU_TRANSITIONS(transitions));
WU_DEFINE_MACHINE(walker, WU_STATES(states), WU_TRANSITIONS(transitions), .machine.without = "jump");

static void hero_show(WuContext *cx) {
    const Character *tuning = &wu_self(cx, Hero)->tuning;
    wu_body(cx, cx->self, .radius = tuning->radius, .height = tuning->height);
    wu_keep_in_view(cx, cx->self);
}

WU_DEFINE_KIND(Hero, .show = hero_show, WU_FIELDS(Hero, WU_STRUCT(tuning, Character), move, jump, gait));

WuEntity show_hero(WuContext *cx, const Character *character, WuPose pose) {
    static const WuMachineType *const machines[] = {[JUMPER] = &jumper, [WALKER] = &walker};
    return wu_show(cx, Hero, {.tuning = *character}, .machine = machines[character->type],
                   .asset = character->asset, .position = pose.position, .yaw = pose.yaw);
}
