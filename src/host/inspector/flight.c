/* The free camera. It is the inspector's own, so the world's camera and the hash know nothing of it. */
#include "inspector/state.h"

#include <string.h>

#define RADIANS_A_PIXEL 0.004f
#define STEEPEST WU_DEGREES(89)
/* How far ahead it is taken to look, which is where shadows and lines are best. */
#define FOCUS 12.0f

static const struct {
    const char *key;
    WuVec3 way; /* To the right, up and ahead. */
} moves[] = {{"W", {0, 0, 1}},  {"S", {0, 0, -1}}, {"D", {1, 0, 0}},
             {"A", {-1, 0, 0}}, {"E", {0, 1, 0}},  {"Q", {0, -1, 0}}};

static WuVec3 ahead_of(const WuFlight *flight) {
    return wu_along(wu_times(wu_heading(flight->yaw), wu_cos(flight->pitch)), wu_vec3(0, 1, 0),
                    wu_sin(flight->pitch));
}

/* It flies by the run's turns, which go on while the world is paused. */
static void catch_up(WuRun *run) {
    WuFlight *flight = &run->inspector->flight;
    WuVec3 way = {0, 0, 0}, right = wu_heading(flight->yaw - WU_PI / 2);
    for (size_t i = 0; i < WU_COUNT(moves); i++)
        if (flight->held >> i & 1) way = wu_add(way, moves[i].way);
    float seconds = (float)(run->turns - flight->turn) * WU_TICK_SECONDS;
    WuFlatLens *flat = &flight->flat;
    if (flat->plane) {
        flat->zoom = wu_clamp(flat->zoom * exp2f(2 * way.y * seconds), 1 / WU_MAX_ZOOM, WU_MAX_ZOOM);
        way = flat->plane == WU_SIDE_VIEW ? wu_vec3(way.x, way.z, 0) : wu_vec3(way.x, 0, -way.z);
    } else {
        way = wu_along(wu_along(wu_vec3(0, way.y, 0), right, way.x), ahead_of(flight), way.z);
    }
    WuVec3 to = wu_along(flight->position, way, flight->speed * seconds);
    if (wu_length(to) < WU_MAX_COORDINATE - FOCUS) flight->position = to;
    flight->turn = run->turns;
}

bool wu_inspector_is_flying(const WuInspector *inspector) {
    return wu_inspector_is_open(inspector) && inspector->flight.on;
}

WuCamera wu_inspector_camera(WuRun *run, float blend) {
    if (!wu_inspector_is_flying(run->inspector)) return wu_camera_view(run->world, blend);
    catch_up(run);
    const WuFlight *flight = &run->inspector->flight;
    WuVec3 ahead = !flight->flat.plane                  ? ahead_of(flight)
                   : flight->flat.plane == WU_SIDE_VIEW ? wu_vec3(0, 0, -1)
                                                        : wu_vec3(0, -1, 0);
    return (WuCamera){flight->position, wu_along(flight->position, ahead, flight->focus), flight->fov,
                      .flat = flight->flat};
}

void wu_flight_toggle(WuRun *run) {
    WuCamera camera = wu_camera_view(run->world, 1);
    WuVec3 ahead = wu_subtract(camera.target, camera.position);
    WuFlight *flight = &run->inspector->flight;
    camera.flat.low = camera.flat.high;
    *flight = (WuFlight){.on = !flight->on,
                         .position = camera.position,
                         .yaw = ahead.x == 0 && ahead.z == 0 ? WU_PI : wu_yaw_of(ahead),
                         .pitch = wu_clamp(wu_atan2(ahead.y, wu_length(wu_flat(ahead))), -STEEPEST, STEEPEST),
                         .fov = camera.fov,
                         .flat = camera.flat,
                         .focus = wu_max(wu_length(ahead), FOCUS),
                         .speed = flight->speed > 0 ? flight->speed : 10,
                         .turn = run->turns};
}

bool wu_flight_key(WuRun *run, const char *control, bool down) {
    WuFlight *flight = &run->inspector->flight;
    if (!flight->on) return false;
    catch_up(run);
    if (!down && strcmp(control, "MouseRight") == 0) flight->turning = false;
    for (size_t i = 0; i < WU_COUNT(moves); i++) {
        if (strcmp(moves[i].key, control) != 0) continue;
        flight->held = down ? flight->held | 1u << i : flight->held & ~(1u << i);
        return true;
    }
    return false;
}

void wu_flight_mouse(WuRun *run, bool grabbed, int wheel) {
    WuFlight *flight = &run->inspector->flight;
    flight->turning |= grabbed;
    flight->pointer = run->hands.pointer;
    flight->speed = wu_clamp(flight->speed * powf(1.5f, (float)wheel), 0.5f, 1000);
}

void wu_flight_follow_pointer(WuRun *run) {
    WuFlight *flight = &run->inspector->flight;
    if (!flight->on || !flight->turning) return;
    catch_up(run);
    WuVec2 pointer = run->hands.pointer;
    flight->yaw = wu_wrap_angle(flight->yaw - (pointer.x - flight->pointer.x) * RADIANS_A_PIXEL);
    flight->pitch =
        wu_clamp(flight->pitch - (pointer.y - flight->pointer.y) * RADIANS_A_PIXEL, -STEEPEST, STEEPEST);
    flight->pointer = pointer;
}
