/* Keeping several entities in view. The window's shape has no part in it, so it stays out of the hash. */
#include "body/state.h"
#include "camera/lens.h"

static void leave(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    WU_FORGET_ENDED(world, &world->space->lens->group);
}

void wu_group_create(WuWorld *world) {
    static const WuNodeClass member = {.name = "place in the camera's group", .release = leave, .listed = true};
    world->space->lens->member_class = wu_node_class(world, &member);
}

bool wu_join_group(WuContext *cx, WuEntity entity) {
    WuLens *lens = cx->world->space->lens;
    if (!wu_is_live_entity(wu_actor_find(cx->world, entity)) ||
        !wu_array_reserve(cx->world->heap, &lens->group, lens->group.count + 1))
        return false;
    uint32_t node = wu_node_add(cx, lens->member_class, (WuNodeData){0});
    if (node) lens->group.items[lens->group.count++] = (WuGroupMember){node, entity};
    return node != 0;
}

static bool find_member(const WuWorld *world, uint32_t index, WuVec3 *position) {
    WuEntity entity = world->space->lens->group.items[index].entity;
    if (!wu_is_live_entity(wu_actor_find(world, entity))) return false;
    *position = wu_space_placing(world, entity.index).pose.position;
    return true;
}

bool wu_group_bounds(const WuWorld *world, WuVec3 *middle, WuVec3 *half) {
    WuVec3 low = {INFINITY, INFINITY, INFINITY}, high = wu_times(low, -1), at;
    for (uint32_t i = 0; i < world->space->lens->group.count; i++) {
        if (!find_member(world, i, &at)) continue;
        low = wu_vec3(wu_min(low.x, at.x), wu_min(low.y, at.y), wu_min(low.z, at.z));
        high = wu_vec3(wu_max(high.x, at.x), wu_max(high.y, at.y), wu_max(high.z, at.z));
    }
    if (low.x > high.x) return false;
    *middle = wu_mix(low, high, 0.5f);
    *half = wu_subtract(high, *middle);
    return true;
}

void wu_group_back_away(const WuWorld *world, WuCamera *camera, float height, float margin) {
    WuCameraFrame frame = wu_camera_frame(*camera);
    float least = wu_distance(camera->position, camera->target), distance = least;
    WuVec3 at;
    for (uint32_t i = 0; i < world->space->lens->group.count; i++) {
        if (!find_member(world, i, &at)) continue;
        at = wu_subtract(wu_add(at, wu_vec3(0, height, 0)), camera->target);
        float across = (fabsf(wu_dot(at, frame.right)) + margin) / WU_GROUP_ASPECT;
        float up = fabsf(wu_dot(at, frame.up)) + margin;
        distance = wu_max(distance, wu_max(across, up) / frame.slope - wu_dot(at, frame.forward));
    }
    if (distance > least) camera->position = wu_confine(wu_along(camera->target, frame.forward, -distance));
}

float wu_group_zoom(WuFlatLens lens, WuVec3 half, float margin) {
    float tall = lens.plane == WU_TOP_VIEW ? half.z + half.y : half.y;
    float width = lens.size.x > 0 ? lens.size.x : lens.size.y,
          height = lens.size.y > 0 ? lens.size.y : width / 2;
    float fitting = wu_min(WU_PIXELS(width) / (half.x + margin), WU_PIXELS(height) / (tall + margin)) / 2;
    /* A whole scale is the nearest, which can be a third too large. */
    if (lens.scaling != WU_SCALE_ANY) fitting *= 0.75f;
    return wu_clamp(fitting, 1 / WU_MAX_ZOOM, lens.zoom);
}

float wu_group_fov(float fov, float aspect) {
    if (aspect >= WU_GROUP_ASPECT) return fov;
    return wu_min(2 * wu_atan2(wu_sin(fov / 2) * WU_GROUP_ASPECT, wu_cos(fov / 2) * aspect),
                  2 * WU_STEEPEST_VIEW);
}
