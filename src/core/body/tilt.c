/* Pitch and roll. Few entities have them, so they are kept apart from the places. */
#include "body/state.h"

WuAxes wu_pose_axes(WuPose pose) {
    WuVec3 level = wu_heading(pose.yaw), left = {level.z, 0, -level.x};
    if (!wu_pose_is_tilted(pose)) return (WuAxes){left, {0, 1, 0}, level};
    float climb = wu_sin(pose.pitch), run = wu_cos(pose.pitch), sine = wu_sin(pose.roll),
          cosine = wu_cos(pose.roll);
    WuVec3 up = {-level.x * climb, run, -level.z * climb};
    return (WuAxes){wu_along(wu_times(left, cosine), up, sine),
                    wu_along(wu_times(up, cosine), left, -sine),
                    {level.x * run, climb, level.z * run}};
}

/* Straight up or down, any yaw will do, and the one that it has is kept. */
static WuPose pointed_along(WuPose pose, WuVec3 direction) {
    float run = wu_level_length(direction.x, direction.z);
    if (run > 1e-6f * fabsf(direction.y)) pose.yaw = wu_yaw_of(direction);
    pose.pitch = wu_atan2(direction.y, run);
    return pose;
}

WuPose wu_pose_turned_to(WuPose pose, WuAxes axes) {
    pose = pointed_along(pose, axes.z);
    pose.roll = 0;
    WuAxes unrolled = wu_pose_axes(pose);
    pose.roll = wu_atan2(wu_dot(axes.x, unrolled.y), wu_dot(axes.x, unrolled.x));
    return pose;
}

WuTilt *wu_tilt_need(WuWorld *world, uint32_t index) {
    WuSpace *space = world->space;
    if (!wu_array_reserve(world->heap, &space->tilts, space->places.count)) return NULL;
    WuTilt *tilt = &space->tilts.items[index];
    if (!(space->places.items[index].flags & WU_PLACE_TILTED)) *tilt = (WuTilt){0};
    wu_set_flag(&space->places.items[index], WU_PLACE_TILTED, true);
    return tilt;
}

/* Its first tilt is how it starts out, and isn't drawn as motion. */
static bool set_tilt(WuWorld *world, uint32_t index, float pitch, float roll) {
    WuPlace *place = &world->space->places.items[index];
    bool first = !(place->flags & WU_PLACE_TILTED);
    WuTilt *tilt = wu_tilt_need(world, index);
    if (!tilt) return false;
    if (tilt->stamp != world->clock->tick) tilt->before = tilt->now;
    tilt->stamp = world->clock->tick;
    tilt->now = (WuVec2){wu_wrap_angle(pitch), wu_wrap_angle(roll)};
    if (first) tilt->before = tilt->now;
    wu_place_changed(world->space, index);
    return true;
}

bool wu_set_tilt(WuContext *cx, WuEntity entity, float pitch, float roll) {
    if (!isfinite(pitch) || !isfinite(roll)) return wu_space_refuse(cx, "a pitch or a roll");
    return wu_place_need(cx->world, entity) && set_tilt(cx->world, entity.index, pitch, roll);
}

/* The direction is in its parent's frame. */
static bool point_along(WuWorld *world, uint32_t index, WuVec3 direction) {
    WuPlace *place = &world->space->places.items[index];
    bool first = !(place->flags & WU_PLACE_TILTED);
    WuPose pose = pointed_along(wu_place_local(world, index).pose, direction);
    if (!set_tilt(world, index, pose.pitch, pose.roll)) return false;
    wu_place_touch(place, world->clock->tick);
    place->now.yaw = pose.yaw;
    if (first) place->before.yaw = pose.yaw;
    return true;
}

bool wu_point_along(WuContext *cx, WuEntity entity, WuVec3 direction) {
    if (!(wu_length(direction) < INFINITY)) return wu_space_refuse(cx, "a direction to point along");
    if (!wu_place_need(cx->world, entity)) return false;
    if (wu_length(direction) == 0) return true;
    uint32_t parent = wu_space_parent(cx->world, entity.index);
    if (parent) {
        WuAxes axes = wu_pose_axes(wu_space_placing(cx->world, parent).pose);
        direction = wu_vec3(wu_dot(direction, axes.x), wu_dot(direction, axes.y), wu_dot(direction, axes.z));
    }
    return point_along(cx->world, entity.index, direction);
}

void wu_tilt_follow_velocity(WuWorld *world, uint32_t index) {
    if (!world->space->tilts.items[index].follows_velocity) return;
    WuVec3 velocity = wu_place_velocity(world->space, index);
    if (wu_length(velocity) > 1e-4f) point_along(world, index, velocity);
}

bool wu_face_velocity(WuContext *cx, WuEntity entity, bool on) {
    WuWorld *world = cx->world;
    const WuPlace *place = wu_place_need(world, entity);
    if (!place || (!on && !(place->flags & WU_PLACE_TILTED))) return place != NULL;
    WuVec3 velocity = wu_place_velocity(world->space, entity.index);
    if (on && wu_length(velocity) > 1e-4f) point_along(world, entity.index, velocity);
    WuTilt *tilt = wu_tilt_need(world, entity.index);
    if (tilt) tilt->follows_velocity = on;
    return tilt != NULL;
}

WuVec3 wu_pointing(WuContext *cx, WuEntity entity) { return wu_pose_axes(wu_pose(cx, entity)).z; }
