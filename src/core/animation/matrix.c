#include "body/view.h"
#include <windup/matrix.h>

const WuMatrix wu_identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

WuQuaternion wu_quaternion_from_angles(WuVec3 angles) {
    float sx = wu_sin(angles.x / 2), cx = wu_cos(angles.x / 2);
    float sy = wu_sin(angles.y / 2), cy = wu_cos(angles.y / 2);
    float sz = wu_sin(angles.z / 2), cz = wu_cos(angles.z / 2);
    return (WuQuaternion){cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz,
                          cy * cx * cz + sy * sx * sz};
}

static float quaternion_dot(WuQuaternion a, WuQuaternion b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

WuQuaternion wu_quaternion_mix(WuQuaternion a, WuQuaternion b, float t) {
    float s = 1 - t;
    if (quaternion_dot(a, b) < 0) t = -t;
    WuQuaternion sum = {a.x * s + b.x * t, a.y * s + b.y * t, a.z * s + b.z * t, a.w * s + b.w * t};
    float length = sqrtf(quaternion_dot(sum, sum));
    if (!(length > 0)) return (WuQuaternion){.w = 1};
    return (WuQuaternion){sum.x / length, sum.y / length, sum.z / length, sum.w / length};
}

WuMatrix wu_matrix_from_transform(const WuTransform *transform) {
    float x = transform->rotation.x, y = transform->rotation.y;
    float z = transform->rotation.z, w = transform->rotation.w;
    WuVec3 right = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    WuVec3 up = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
    WuVec3 ahead = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    return (WuMatrix){wu_times(right, transform->scale.x), wu_times(up, transform->scale.y),
                      wu_times(ahead, transform->scale.z), transform->position};
}

WuMatrix wu_matrix_from_pose(WuPose pose) {
    WuAxes axes = wu_pose_axes(pose);
    return (WuMatrix){wu_times(axes.x, pose.scale), wu_times(axes.y, pose.scale), wu_times(axes.z, pose.scale),
                      pose.position};
}

WuMatrix wu_matrix_multiply(const WuMatrix *outer, const WuMatrix *inner) {
    return (WuMatrix){wu_matrix_direction(outer, inner->x), wu_matrix_direction(outer, inner->y),
                      wu_matrix_direction(outer, inner->z), wu_matrix_point(outer, inner->origin)};
}

float wu_matrix_determinant(const WuMatrix *matrix) {
    return wu_dot(matrix->x, wu_cross(matrix->y, matrix->z));
}

float wu_matrix_scale(const WuMatrix *matrix) {
    float wide = wu_max(wu_dot(matrix->x, matrix->x), wu_dot(matrix->z, matrix->z));
    return sqrtf(wu_max(wide, wu_dot(matrix->y, matrix->y)));
}

WuMatrix wu_matrix_inverse(const WuMatrix *matrix) {
    float determinant = wu_matrix_determinant(matrix);
    if (!(fabsf(determinant) > 1e-30f)) return wu_identity;
    WuVec3 a = wu_times(wu_cross(matrix->y, matrix->z), 1 / determinant);
    WuVec3 b = wu_times(wu_cross(matrix->z, matrix->x), 1 / determinant);
    WuVec3 c = wu_times(wu_cross(matrix->x, matrix->y), 1 / determinant);
    WuMatrix inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {0, 0, 0}};
    inverse.origin = wu_times(wu_matrix_direction(&inverse, matrix->origin), -1);
    return inverse;
}
