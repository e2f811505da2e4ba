/* Arrows fly on an arc, point first, and stick in what they miss. A sword sends one back. */
#include "rpg.h"

#define GRAVITY 7.0f

enum { FLYING, STUCK };

/* At where the target's head is now, so one who keeps moving sideways is missed. */
static void launch(WuContext *cx, WuEntity arrow, WuEntity target, float speed) {
    WuVec3 way = wu_subtract(wu_position(cx, target), wu_position(cx, arrow));
    way.y += wu_body_of(cx, target).height * 0.75f;
    float seconds = wu_max(wu_length(way) / speed, WU_TICK_SECONDS);
    wu_set_velocity(cx, arrow, wu_add(wu_times(way, 1 / seconds), wu_vec3(0, GRAVITY * seconds / 2, 0)));
    wu_face_velocity(cx, arrow, true);
    wu_play_sound(cx, "sounds/shoot", .entity = arrow);
}

void shoot_arrow(WuContext *cx, const RatRow *archer, WuVec3 from, WuEntity target) {
    WuEntity arrow = wu_show(cx, Arrow, {cx->self, HEROES, archer->damage, archer->arrow_speed, archer->push},
                             .asset = "items/arrow", .position = from);
    launch(cx, arrow, target, archer->arrow_speed);
}

static void send_back(WuContext *cx, const Hit *hit) {
    Arrow *arrow = wu_self(cx, Arrow);
    if (arrow->layers == MONSTERS) return;
    arrow->layers = MONSTERS;
    arrow->damage += 3 * hit->damage;
    wu_burst(cx, "effects/hit", .position = wu_position(cx, the_hero(cx)));
    if (wu_shown(cx, arrow->archer)) launch(cx, cx->self, arrow->archer, 2 * arrow->speed);
    else wu_hide(cx, cx->self);
}

static void fly_enter(WuContext *cx) {
    wu_body(cx, cx->self, .radius = 0.4f, .ghost = true, .layers = ARROWS);
    wu_listen(cx, Hit, send_back);
}

/* A ray looks as far ahead as this tick will take it, so it passes through nothing. */
static void fly(WuContext *cx) {
    const Arrow *arrow = wu_self(cx, Arrow);
    WuVec3 velocity = wu_along(wu_velocity(cx, cx->self), wu_vec3(0, -GRAVITY, 0), cx->dt);
    WuHit hit = wu_ray(cx, .from = wu_position(cx, cx->self), .direction = velocity,
                       .length = wu_length(velocity) * cx->dt, .radius = 0.15f, .layers = arrow->layers);
    wu_set_velocity(cx, cx->self, velocity);
    if (wu_send(cx, hit.entity, Hit, {arrow->damage})) {
        wu_push(cx, hit.entity, wu_times(wu_normalize(velocity), arrow->push));
        wu_hide(cx, cx->self);
    } else if (hit.solid || hit.point.y < 0) {
        wu_set_position(cx, cx->self, hit.point);
        wu_goto(cx, STUCK);
    }
}

static void stick(WuContext *cx) {
    WU_BEGIN(cx);
    wu_set_velocity(cx, cx->self, wu_vec3(0, 0, 0));
    wu_remove_body(cx, cx->self);
    wu_play_sound(cx, "sounds/thunk", .entity = cx->self);
    WU_WAIT(cx, 5);
    wu_hide(cx, cx->self);
    WU_END(cx);
}

static const WuState states[] = {
    [FLYING] = {"flying", .enter = fly_enter, .update = fly}, [STUCK] = {"stuck", .task = stick}};
WU_DEFINE_KIND(Arrow, WU_STATES(states), WU_FIELDS(Arrow, archer, layers, damage, speed, push));
