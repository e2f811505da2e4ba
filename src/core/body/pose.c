#include "body/state.h"

/* Its place, also while its hide hook runs. */
static inline const WuPlace *readable(const WuWorld *world, WuEntity entity) {
    const WuActor *slot = wu_actor_find(world, entity);
    return slot && slot->flags & WU_ACTOR_POSED ? &world->space->places.items[entity.index] : NULL;
}

static inline WuVec3 position_of(const WuWorld *world, WuEntity entity) {
    return readable(world, entity) ? wu_place_position(world, entity.index) : wu_vec3(0, 0, 0);
}

WuPose wu_local_pose(WuContext *cx, WuEntity entity) {
    const WuPlace *place = readable(cx->world, entity);
    if (!place) return (WuPose){.scale = 1};
    return wu_place_local(cx->world, entity.index).pose;
}

WuPose wu_pose(WuContext *cx, WuEntity entity) {
    const WuPlace *place = readable(cx->world, entity);
    if (place && place->flags & WU_PLACE_ATTACHED) return wu_space_placing(cx->world, entity.index).pose;
    return wu_local_pose(cx, entity);
}

WuVec3 wu_position(WuContext *cx, WuEntity entity) { return position_of(cx->world, entity); }
float wu_yaw(WuContext *cx, WuEntity entity) { return wu_pose(cx, entity).yaw; }
WuVec3 wu_forward(WuContext *cx, WuEntity entity) { return wu_heading(wu_yaw(cx, entity)); }

float wu_distance_between(WuContext *cx, WuEntity a, WuEntity b) {
    const WuWorld *world = cx->world;
    if (!wu_is_live_entity(wu_actor_find(world, a)) || !wu_is_live_entity(wu_actor_find(world, b)))
        return INFINITY;
    WuVec3 gap = wu_subtract(position_of(world, a), position_of(world, b));
    return wu_level_length(gap.x, gap.z);
}

bool wu_set_position(WuContext *cx, WuEntity entity, WuVec3 position) {
    if (!wu_point_in_range(position)) return wu_space_refuse(cx, "a position");
    WuPlace *place = wu_place_need(cx->world, entity);
    if (!place) return false;
    if (position.y > place->now.position.y) wu_set_flag(place, WU_PLACE_GROUNDED, false);
    wu_place_move(cx->world->space, entity.index, position, cx->world->clock->tick);
    return true;
}

/* Ready for a change of yaw or scale, which moves no body but those that ride on it. */
static WuPlace *touched(WuWorld *world, WuEntity entity) {
    WuPlace *place = wu_place_need(world, entity);
    if (!place) return NULL;
    wu_place_touch(place, world->clock->tick);
    wu_place_changed(world->space, entity.index);
    return place;
}

bool wu_set_yaw(WuContext *cx, WuEntity entity, float yaw) {
    if (!isfinite(yaw)) return wu_space_refuse(cx, "a yaw");
    WuPlace *place = touched(cx->world, entity);
    if (place) place->now.yaw = wu_wrap_angle(yaw);
    return place != NULL;
}

bool wu_set_scale(WuContext *cx, WuEntity entity, float scale) {
    if (!wu_is_size(scale)) return wu_space_refuse(cx, "a scale");
    WuPlace *place = touched(cx->world, entity);
    if (!place) return false;
    WuTrim *trim = &cx->world->space->trims.items[entity.index];
    if (!(place->flags & WU_PLACE_RESCALED)) trim->scale_before = trim->scale;
    wu_set_flag(place, WU_PLACE_RESCALED, true);
    trim->scale = scale;
    cx->world->space->largest_scale = wu_max(cx->world->space->largest_scale, scale);
    return true;
}

bool wu_face(WuContext *cx, WuEntity entity, WuVec3 point) {
    if (!wu_point_in_range(point)) return wu_space_refuse(cx, "a point to face");
    WuPose pose = wu_pose(cx, entity);
    WuVec3 way = wu_subtract(point, pose.position);
    float own = wu_local_pose(cx, entity).yaw;
    return wu_set_yaw(cx, entity, way.x == 0 && way.z == 0 ? own : wu_yaw_of(way) - (pose.yaw - own));
}

bool wu_teleport(WuContext *cx, WuEntity entity, WuVec3 position) {
    if (!wu_point_in_range(position)) return wu_space_refuse(cx, "a position");
    WuPlace *place = wu_place_need(cx->world, entity);
    if (!place) return false;
    wu_motion_drop(cx->world->space, entity.index);
    place->velocity = wu_vec3(0, 0, 0);
    wu_place_cut(cx->world, entity.index, position);
    if (wu_in_tier(place, WU_TIER_CROWD)) wu_body_settle(cx->world, entity.index, position);
    return true;
}

WuVec3 wu_velocity(WuContext *cx, WuEntity entity) {
    return readable(cx->world, entity) ? wu_place_velocity(cx->world->space, entity.index) : wu_vec3(0, 0, 0);
}

float wu_speed(WuContext *cx, WuEntity entity) {
    return readable(cx->world, entity) ? wu_place_speed(cx->world->space, entity.index) : 0;
}
