/* Pip. What makes a jump feel fair is in the states: `coyote` lets him jump just after a ledge, `buffered`
 * keeps a press that came just before the ground, and `jump` rises for as long as the button is held. */
#include "platformer.h"

#include <string.h>

#define RADIUS 0.3f
#define HEIGHT 0.9f

WU_DEFINE_ROW(Tuning, WU_FIELDS(Tuning, id, gravity, fall_gravity, fall_speed, run_speed, grip, air_grip,
                                jump_speed, hop_speed, stomp_speed, spring_speed, look_ahead));
WU_DEFINE_EVENT(Bounced, WU_FIELDS(Bounced, speed));
WU_DEFINE_SIGNAL(Stung);

const Tuning *tuning(WuContext *cx) { return wu_row(cx, Tuning, "pip"); }

bool is_harmful(WuContext *cx, WuVec3 point) {
    WuTile ground = wu_tile_at(cx, "Ground", point);
    return (strcmp(ground.name, "thorns") == 0 && point.y < ground.center.y) || point.y < 0 ||
           strcmp(wu_tile_at(cx, "Water", point).name, "water") == 0;
}

static float steering(WuContext *cx) { return wu_clamp(1.4f * wu_axis(cx, "move_left", "move_right"), -1, 1); }
static float rise(WuContext *cx) { return wu_velocity(cx, cx->self).y; }

static void set_rise(WuContext *cx, float speed) {
    Hero *hero = wu_self(cx, Hero);
    hero->rise = speed;
    wu_set_velocity(cx, cx->self, wu_vec3(hero->speed, speed, 0));
}

/* The camera leads him, and stays with the ground through an ordinary jump, so that he sees where he will land.
 */
static void aim_camera(WuContext *cx) {
    Hero *hero = wu_self(cx, Hero);
    float most = tuning(cx)->look_ahead, y = wu_position(cx, cx->self).y;
    if (wu_grounded(cx, cx->self) || y < hero->perch) hero->perch = y;
    hero->look = wu_clamp(hero->look + hero->speed * cx->dt / 2, -most, most);
    wu_pan_camera(cx, wu_vec3(hero->look, EYE_LEVEL - wu_min(y - hero->perch, 3), 0));
}

static void move(WuContext *cx) {
    Hero *hero = wu_self(cx, Hero);
    const Tuning *tuned = tuning(cx);
    WuVec3 feet = wu_position(cx, cx->self);
    if (hero->rise > 0 && wu_blocked(cx, cx->self, wu_vec3(0, 1, 0)))
        for (int side = -1; side <= 1; side += 2)
            bump_tile(cx, wu_add(feet, wu_vec3((float)side * RADIUS * 0.95f, HEIGHT + 0.1f, 0)));

    float way = steering(cx), change = (wu_grounded(cx, cx->self) ? tuned->grip : tuned->air_grip) * cx->dt;
    hero->speed = wu_clamp(way * tuned->run_speed, hero->speed - change, hero->speed + change);
    if (way != 0) wu_flip_sprite(cx, way < 0, false);
    set_rise(cx, rise(cx));
    aim_camera(cx);
    if (is_harmful(cx, wu_add(feet, wu_vec3(0, 0.1f, 0)))) wu_send(cx, cx->self, Stung, {0});
}

static void puff_dust(WuContext *cx) { wu_burst(cx, "effects/dust", .position = wu_position(cx, cx->self)); }

static void ground_update(WuContext *cx) {
    if (wu_pressed(cx, "down")) wu_drop_through(cx, cx->self);
}

static void idle_enter(WuContext *cx) { wu_play_clip(cx, "idle", 0); }
static void run_enter(WuContext *cx) { wu_play_clip(cx, "run", 0); }

static void jump_enter(WuContext *cx) {
    set_rise(cx, tuning(cx)->jump_speed);
    wu_play_clip(cx, "jump", 0);
    wu_play_sound(cx, "sounds/jump");
}

static void jump_update(WuContext *cx) {
    if (!wu_held(cx, "jump")) set_rise(cx, wu_min(rise(cx), tuning(cx)->hop_speed));
}

static void bounce_enter(WuContext *cx) {
    set_rise(cx, wu_payload(cx, Bounced)->speed);
    wu_play_clip(cx, "jump", 0);
}

static void fall_enter(WuContext *cx) { wu_play_clip(cx, "fall", 0); }

/* He comes down faster than he went up, which feels less floaty. */
static void fall_update(WuContext *cx) {
    const Tuning *tuned = tuning(cx);
    if (!wu_grounded(cx, cx->self))
        set_rise(cx, wu_max(rise(cx) - (tuned->fall_gravity - tuned->gravity) * cx->dt, -tuned->fall_speed));
}

static void land(WuContext *cx) {
    if (!wu_grounded(cx, cx->self)) return;
    puff_dust(cx);
    wu_play_sound(cx, "sounds/land");
}

static void ground_enter(WuContext *cx) {
    if (wu_previous_state(cx) == FALL) wu_play_layer(cx, "land", NULL, 0);
}

static void tumble(WuContext *cx) {
    Hero *hero = wu_self(cx, Hero);
    WU_BEGIN(cx);
    wu_shared(cx, Journey)->tumbles++;
    hero->speed = 0;
    wu_remove_body(cx, cx->self);
    wu_set_velocity(cx, cx->self, wu_vec3(0, 0, 0));
    wu_tween_position(cx, cx->self, wu_vec3(0, 1.5f, 0), 0.45f, .ease = WU_EASE_OUT_CUBIC, .by = true);
    wu_play_clip(cx, "hurt", 0);
    wu_play_sound(cx, "sounds/hurt");
    wu_flash(cx);
    wu_shake(cx, 0.25f, 0.3f);
    WU_WAIT(cx, 0.5f);
    wu_burst(cx, "effects/poof", .position = wu_position(cx, cx->self));
    wu_opacity(cx, 0);
    WU_WAIT(cx, 0.25f);
    wu_teleport(cx, cx->self, hero->start);
    hero->perch = hero->start.y;
    aim_camera(cx);
    WU_WAIT(cx, 0.4f);
    wu_burst(cx, "effects/poof", .position = hero->start);
    WU_END(cx);
}

static void alive_enter(WuContext *cx) {
    wu_body(cx, cx->self, .radius = RADIUS, .height = HEIGHT, .layers = HEROES);
}

static void cheer_enter(WuContext *cx) {
    wu_self(cx, Hero)->speed = 0;
    set_rise(cx, wu_min(rise(cx), 0));
    wu_play_clip(cx, "cheer", 0);
}

static bool jump_pressed(WuContext *cx) { return wu_pressed(cx, "jump"); }
static bool grounded(WuContext *cx) { return wu_grounded(cx, cx->self); }
static bool in_the_air(WuContext *cx) { return !grounded(cx); }
static bool steers(WuContext *cx) { return steering(cx) != 0; }
static bool stands(WuContext *cx) { return !steers(cx); }
static bool past_the_top(WuContext *cx) { return rise(cx) <= 0; }

static const WuState states[] = {
    [ALIVE] = {"alive", .first = "ground", .enter = alive_enter, .update = move},
    [GROUND] = {"ground", .parent = "alive", .first = "idle", .enter = ground_enter, .update = ground_update},
    [IDLE] = {"idle", .parent = "ground", .enter = idle_enter},
    [RUN] = {"run", .parent = "ground", .enter = run_enter},
    [COYOTE] = {"coyote", .parent = "alive"},
    [JUMP] = {"jump", .parent = "alive", .enter = jump_enter, .update = jump_update},
    [BOUNCE] = {"bounce", .parent = "alive", .enter = bounce_enter, .reenter = true},
    [AIR] = {"air", .parent = "alive", .first = "fall", .enter = fall_enter, .update = fall_update,
             .exit = land},
    [FALL] = {"fall", .parent = "air"},
    [BUFFERED] = {"buffered", .parent = "air", .reenter = true},
    [HURT] = {"hurt", .task = tumble},
    [CHEER] = {"cheer", .enter = cheer_enter},
};
static const WuTransition transitions[] = {
    {"ground", "jump", WU_WHEN(jump_pressed)}, {"ground", "coyote", WU_WHEN(in_the_air)},
    {"idle", "run", WU_WHEN(steers)},          {"run", "idle", WU_WHEN(stands)},
    {"coyote", "jump", WU_WHEN(jump_pressed)}, {"coyote", "ground", WU_WHEN(grounded)},
    {"coyote", "fall", .after = 0.1f},         {"jump", "fall", WU_WHEN(past_the_top)},
    {"bounce", "fall", WU_WHEN(past_the_top)}, {"air", "buffered", WU_WHEN(jump_pressed)},
    {"fall", "ground", WU_WHEN(grounded)},     {"buffered", "jump", WU_WHEN(grounded)},
    {"buffered", "fall", .after = 0.12f},      {"alive", "bounce", WU_ON(Bounced)},
    {"alive", "hurt", WU_ON(Stung)},           {"alive", "cheer", WU_ON(GoalReached)},
    {"hurt", "alive", .finished = true},
};

static void hero_show(WuContext *cx) { wu_self(cx, Hero)->start = wu_position(cx, cx->self); }

WU_DEFINE_KIND(Hero, .show = hero_show, WU_STATES(states), WU_TRANSITIONS(transitions),
               WU_FIELDS(Hero, start, speed, rise, perch, look));
