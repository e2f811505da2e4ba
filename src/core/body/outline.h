/* The footprint of a solid, which is also its frame: a centre, and a turn about Y. */
#ifndef WU_BODY_OUTLINE_H
#define WU_BODY_OUTLINE_H

#include "body/box.h"

/* A rectangle with rounded corners, seen from above: a box has no radius, and a cylinder nothing else. */
typedef struct WuOutline {
    WuVec2 center, half;
    float radius;
    float sine, cosine;
} WuOutline;

/* A direction in the world as the outline sees it, and back. */
static inline WuVec2 wu_outline_inward(const WuOutline *outline, WuVec2 v) {
    return (WuVec2){v.x * outline->cosine - v.y * outline->sine, v.x * outline->sine + v.y * outline->cosine};
}

static inline WuVec2 wu_outline_outward(const WuOutline *outline, WuVec2 v) {
    return (WuVec2){v.x * outline->cosine + v.y * outline->sine, v.y * outline->cosine - v.x * outline->sine};
}

static inline WuVec2 wu_outline_local(const WuOutline *outline, WuVec2 point) {
    return wu_outline_inward(outline, (WuVec2){point.x - outline->center.x, point.y - outline->center.y});
}

/* Below 0 inside. */
static inline float wu_outline_distance(const WuOutline *outline, WuVec2 point) {
    WuVec2 local = wu_outline_local(outline, point);
    float x = fabsf(local.x) - outline->half.x, z = fabsf(local.y) - outline->half.y;
    float beyond_x = wu_max(x, 0), beyond_z = wu_max(z, 0);
    return sqrtf(beyond_x * beyond_x + beyond_z * beyond_z) + wu_min(wu_max(x, z), 0) - outline->radius;
}

/* The unit vector along which that distance grows. */
static inline WuVec2 wu_outline_normal(const WuOutline *outline, WuVec2 point) {
    WuVec2 local = wu_outline_local(outline, point);
    float x = fabsf(local.x) - outline->half.x, z = fabsf(local.y) - outline->half.y;
    WuVec2 normal = {wu_max(x, 0), wu_max(z, 0)};
    float length = wu_level_length(normal.x, normal.y);
    if (length > 0) normal = (WuVec2){normal.x / length, normal.y / length};
    else normal = x >= z ? (WuVec2){1, 0} : (WuVec2){0, 1};
    return wu_outline_outward(outline,
                              (WuVec2){local.x < 0 ? -normal.x : normal.x, local.y < 0 ? -normal.y : normal.y});
}

/* The shortest move that brings all of a disc within a rectangle, or to its middle if it is too large. */
static inline WuVec2 wu_outline_push_inside(const WuOutline *outline, WuVec2 point, float radius) {
    WuVec2 local = wu_outline_local(outline, point);
    float x = wu_max(outline->half.x - radius, 0), z = wu_max(outline->half.y - radius, 0);
    return wu_outline_outward(outline,
                              (WuVec2){wu_clamp(local.x, -x, x) - local.x, wu_clamp(local.y, -z, z) - local.y});
}

/* Half the sides of the rectangle that holds a turned one, whichever way the turn goes. */
static inline WuVec2 wu_outline_spread(const WuOutline *outline, WuVec2 half) {
    float sine = fabsf(outline->sine), cosine = fabsf(outline->cosine);
    return (WuVec2){half.x * cosine + half.y * sine, half.x * sine + half.y * cosine};
}

#endif
