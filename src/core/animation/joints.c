/* Where an entity's parts are, for the rules. It is worked out on demand from the clocks, as a drawing is. */
#include "animation/state.h"

#include <windup/pose.h>

static const WuPrefab *prefab_of(const WuWorld *world, WuEntity entity) {
    const WuEntityLook *look = wu_actor_find(world, entity) ? wu_look_find(world->looks, entity) : NULL;
    return look ? wu_known_prefab(world->looks, look->asset) : NULL;
}

static WuMatrix placed_at(const WuWorld *world, WuEntity entity) {
    return wu_matrix_from_pose(wu_space_placing(world, entity.index).pose);
}

/* From a joint's space to that of its entity's pose. */
static WuMatrix socket_of(const WuWorld *world, WuEntity entity, int joint) {
    const WuEntityLook *look = wu_look_find(world->looks, entity);
    WuAnimation animation = wu_look_animation(world, entity, look, 0);
    WuMatrix socket = wu_joint_socket(prefab_of(world, entity), &animation, (uint32_t)joint);
    if (!look->extra) return socket;
    WuVec3 stretch = wu_extra_of(world->looks, look)->stretch;
    return (WuMatrix){wu_scaled(socket.x, stretch), wu_scaled(socket.y, stretch), wu_scaled(socket.z, stretch),
                      wu_scaled(socket.origin, stretch)};
}

/* From a joint's space to the world's, through each part that its entity and their parents are pinned to. */
static WuMatrix joint_in_world(const WuWorld *world, WuEntity entity, int joint) {
    WuMatrix matrix = wu_identity;
    for (;;) {
        WuMatrix socket = socket_of(world, entity, joint), placed = placed_at(world, entity);
        socket = wu_matrix_multiply(&placed, &socket);
        matrix = wu_matrix_multiply(&socket, &matrix);
        uint32_t parent = wu_space_parent(world, entity.index);
        const char *pin = parent ? wu_look_style(world, entity.index, &(WuDrawable){0}) : NULL;
        if (!pin) return matrix;
        entity = wu_actor_at(world, parent);
        joint = wu_prefab_joint(prefab_of(world, entity), pin);
        if (joint < 0) return matrix;
        placed = placed_at(world, entity);
        placed = wu_matrix_inverse(&placed);
        matrix = wu_matrix_multiply(&placed, &matrix);
    }
}

WuPose wu_part_pose(WuContext *cx, WuEntity entity, const char *part) {
    const WuWorld *world = cx->world;
    int joint = prefab_of(world, entity) ? wu_find_part(cx, wu_look_find(world->looks, entity), part) : -1;
    if (joint < 0) return wu_pose(cx, entity);
    WuMatrix matrix = joint_in_world(world, entity, joint);
    WuPose pose = {.position = matrix.origin, .scale = wu_matrix_scale(&matrix)};
    /* Made square and right-handed, since a part may be squashed or a mirror image. */
    WuAxes axes = {.z = wu_normalize(matrix.z), .x = wu_normalize(wu_cross(matrix.y, matrix.z))};
    axes.y = wu_cross(axes.z, axes.x);
    return wu_length(axes.y) > 0.5f ? wu_pose_turned_to(pose, axes) : pose;
}

WuVec3 wu_part_position(WuContext *cx, WuEntity entity, const char *part) {
    return wu_part_pose(cx, entity, part).position;
}
