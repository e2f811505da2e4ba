/* Vectors, and the functions that libm would compute differently from one platform to the next.
 *
 * Metres, seconds and radians. Y is up, the floor is XZ, and the axes are right-handed. A yaw of 0 faces +Z
 * and a quarter turn faces +X. Of libm, only sqrtf, floorf, ceilf, fabsf and fmodf are safe in a tick. */
#ifndef WINDUP_MATH_H
#define WINDUP_MATH_H

#include <math.h>
#include <windup/types.h>

WU_EXTERN_C_BEGIN

#define WU_PI 3.14159265358979f
#define WU_DEGREES(degrees) ((degrees) * (WU_PI / 180.0f))

typedef struct WuVec2 {
    float x, y;
} WuVec2;

typedef struct WuVec3 {
    float x, y, z;
} WuVec3;

/* sRGB, each from 0 to 1. */
typedef struct WuColor {
    float r, g, b, a;
} WuColor;

typedef struct WuPose {
    WuVec3 position;
    float yaw;
    float scale;
    float pitch, roll; /* After the yaw: a pitch above 0 lifts its nose, and a roll leans it to its right. */
} WuPose;

float wu_sin(float radians);
float wu_cos(float radians);
float wu_atan2(float y, float x);
float wu_exp(float x);
/* The same angle within [-pi, pi]. */
float wu_wrap_angle(float radians);
/* Turns `from` towards `to` the short way round, by at most `step`. */
float wu_turn_towards(float from, float to, float step);

static inline float wu_min(float a, float b) { return a < b ? a : b; }
static inline float wu_max(float a, float b) { return a > b ? a : b; }
static inline float wu_clamp(float x, float low, float high) { return wu_min(wu_max(x, low), high); }
static inline float wu_lerp(float a, float b, float t) { return a + (b - a) * t; }
/* From 0 to 1, slowly at either end. */
static inline float wu_smoothstep(float t) {
    t = wu_clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}
/* From 0 to 1, as the nearest of 0 to 255. NaN is 0. */
/* NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative. */
static inline uint8_t wu_share_byte(float share) { return (uint8_t)(wu_clamp(share, 0, 1) * 255 + 0.5f); }

static inline WuVec3 wu_vec3(float x, float y, float z) {
    WuVec3 v = {x, y, z};
    return v;
}
static inline WuVec3 wu_add(WuVec3 a, WuVec3 b) { return wu_vec3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline WuVec3 wu_subtract(WuVec3 a, WuVec3 b) { return wu_vec3(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline WuVec3 wu_times(WuVec3 v, float s) { return wu_vec3(v.x * s, v.y * s, v.z * s); }
/* `from` moved by `amount` of `direction`. */
static inline WuVec3 wu_along(WuVec3 from, WuVec3 direction, float amount) {
    return wu_add(from, wu_times(direction, amount));
}
static inline WuVec3 wu_mix(WuVec3 a, WuVec3 b, float t) { return wu_along(a, wu_subtract(b, a), t); }
/* `v` dropped onto the floor. */
static inline WuVec3 wu_flat(WuVec3 v) { return wu_vec3(v.x, 0, v.z); }
static inline float wu_dot(WuVec3 a, WuVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline WuVec3 wu_cross(WuVec3 a, WuVec3 b) {
    return wu_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float wu_length(WuVec3 v) { return sqrtf(wu_dot(v, v)); }
static inline float wu_distance(WuVec3 a, WuVec3 b) { return wu_length(wu_subtract(a, b)); }
/* Zero stays zero. */
static inline WuVec3 wu_normalize(WuVec3 v) {
    float length = wu_length(v);
    return length > 0 ? wu_times(v, 1 / length) : v;
}

/* The level unit vector that a yaw faces, and back. */
static inline WuVec3 wu_heading(float yaw) { return wu_vec3(wu_sin(yaw), 0, wu_cos(yaw)); }
static inline float wu_yaw_of(WuVec3 direction) { return wu_atan2(direction.x, direction.z); }
/* `v` turned about Y, so that +Z goes to wu_heading(yaw). */
WuVec3 wu_rotate(WuVec3 v, float yaw);

/* An opaque colour from 0xRRGGBB. */
static inline WuColor wu_rgb(uint32_t hex) {
    WuColor color = {(float)(hex >> 16 & 255) / 255, (float)(hex >> 8 & 255) / 255, (float)(hex & 255) / 255,
                     1};
    return color;
}

WU_EXTERN_C_END

#endif
