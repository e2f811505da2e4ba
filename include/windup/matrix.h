/* Rotations and transforms, for posing prefabs. */
#ifndef WINDUP_MATRIX_H
#define WINDUP_MATRIX_H

#include <windup/math.h>

WU_EXTERN_C_BEGIN

typedef struct WuQuaternion {
    float x, y, z, w;
} WuQuaternion;

/* The four columns of an affine transform: where each axis points, and where the origin goes. */
typedef struct WuMatrix {
    WuVec3 x, y, z, origin;
} WuMatrix;

/* Scales, then rotates, then moves. */
typedef struct WuTransform {
    WuVec3 position;
    WuQuaternion rotation;
    WuVec3 scale;
} WuTransform;

extern const WuMatrix wu_identity;

/* Radians about Z, then X, then Y. */
WuQuaternion wu_quaternion_from_angles(WuVec3 angles);
/* The short way round. */
WuQuaternion wu_quaternion_mix(WuQuaternion a, WuQuaternion b, float t);

WuMatrix wu_matrix_from_transform(const WuTransform *transform);
WuMatrix wu_matrix_from_pose(WuPose pose);
/* Does `inner`, then `outer`. */
WuMatrix wu_matrix_multiply(const WuMatrix *outer, const WuMatrix *inner);
/* Negative for a mirror image. */
float wu_matrix_determinant(const WuMatrix *matrix);
/* The length of its longest axis. */
float wu_matrix_scale(const WuMatrix *matrix);
/* The identity if it has no inverse. */
WuMatrix wu_matrix_inverse(const WuMatrix *matrix);

static inline WuVec3 wu_matrix_direction(const WuMatrix *matrix, WuVec3 v) {
    return wu_along(wu_along(wu_times(matrix->x, v.x), matrix->y, v.y), matrix->z, v.z);
}
static inline WuVec3 wu_matrix_point(const WuMatrix *matrix, WuVec3 v) {
    return wu_add(wu_matrix_direction(matrix, v), matrix->origin);
}
/* Each part of `v` times that of `scale`. */
static inline WuVec3 wu_scaled(WuVec3 v, WuVec3 scale) {
    return wu_vec3(v.x * scale.x, v.y * scale.y, v.z * scale.z);
}

WU_EXTERN_C_END

#endif
