/* Where a thing stands. These numbers reach the simulation, so only the core's own functions make them. */
#include "../prefab/reader.h"
#include "reader.h"

static bool is_even(WuVec3 scale) {
    return fabsf(scale.x - scale.y) <= 1e-5f * scale.x && fabsf(scale.x - scale.z) <= 1e-5f * scale.x;
}

static WuPlacement scaled(WuPose pose, WuVec3 scale) {
    pose.scale = is_even(scale) ? scale.x : 1;
    return (WuPlacement){pose, is_even(scale) ? wu_vec3(1, 1, 1) : scale};
}

/* A prefab's +X tips its top forward, which lowers its nose. */
WuPlacement wu_read_placement(WuJson thing) {
    WuJson turn = wu_json_member(thing, "turn");
    WuVec3 angles =
        wu_json_is_list(turn)
            ? wu_read_angles(turn)
            : wu_vec3(0, WU_DEGREES(wu_json_float(turn, 0, -WU_MAX_PREFAB_NUMBER, WU_MAX_PREFAB_NUMBER)), 0);
    WuPose pose = {wu_read_vector(wu_json_member(thing, "at"), wu_vec3(0, 0, 0)), angles.y, 1, 0 - angles.x,
                   angles.z};
    return scaled(pose, wu_read_size(wu_json_member(thing, "scale"), 1, WU_SMALLEST_SCALE));
}

WuMatrix wu_placement_matrix(const WuPlacement *placement) {
    WuMatrix matrix = wu_matrix_from_pose(placement->pose);
    WuVec3 stretch = placement->stretch;
    return (WuMatrix){wu_times(matrix.x, stretch.x), wu_times(matrix.y, stretch.y),
                      wu_times(matrix.z, stretch.z), matrix.origin};
}

static float unless_slight(float angle) { return fabsf(angle) > 1e-5f ? angle : 0; }

WuPlacement wu_placement_of_matrix(const WuMatrix *matrix) {
    WuVec3 ahead = wu_normalize(matrix->z), up = wu_normalize(matrix->y);
    float run = wu_length(wu_flat(ahead));
    /* With its nose straight up or down, its top tells the yaw. */
    WuPose pose = {matrix->origin, wu_yaw_of(run > 1e-4f ? ahead : wu_times(up, -ahead.y)), 1,
                   .pitch = unless_slight(wu_atan2(ahead.y, run))};
    WuMatrix unrolled = wu_matrix_from_pose(pose);
    pose.roll = unless_slight(wu_atan2(-wu_dot(up, unrolled.x), wu_dot(up, unrolled.y)));
    return scaled(pose, wu_vec3(wu_length(matrix->x), wu_length(matrix->y), wu_length(matrix->z)));
}

WuPlacement wu_placement_within(const WuPlacement *outer, WuPlacement inner) {
    WuPose pose = outer->pose;
    if (pose.pitch != 0 || pose.roll != 0 || !is_even(outer->stretch)) {
        WuMatrix one = wu_placement_matrix(outer), other = wu_placement_matrix(&inner);
        WuMatrix both = wu_matrix_multiply(&one, &other);
        return wu_placement_of_matrix(&both);
    }
    WuVec3 offset = wu_times(inner.pose.position, pose.scale);
    inner.pose.position = wu_add(pose.position, pose.yaw != 0 ? wu_rotate(offset, pose.yaw) : offset);
    inner.pose.yaw += pose.yaw;
    inner.pose.scale *= pose.scale;
    return inner;
}
