/* Where a ray meets shapes. Rays here have a unit direction and a length. */
#ifndef WU_BODY_CAST_H
#define WU_BODY_CAST_H

#include "body/solids.h"
#include <windup/query.h>

/* A part of a ray, by distance from its start. It is empty if `near` is past `far`. */
typedef struct WuSpan {
    float near, far;
} WuSpan;

#define WU_NO_SPAN ((WuSpan){INFINITY, -INFINITY})

/* The part of a span in which one coordinate is from `low` to `high`. */
static inline WuSpan wu_span_between(WuSpan span, float from, float direction, float low, float high) {
    if (direction == 0) return from >= low && from <= high ? span : WU_NO_SPAN;
    float a = (low - from) / direction, b = (high - from) / direction;
    return (WuSpan){wu_max(span.near, wu_min(a, b)), wu_min(span.far, wu_max(a, b))};
}

static inline WuSpan wu_span_over(WuSpan span, WuVec2 from, WuVec2 direction, WuRectangle area) {
    span = wu_span_between(span, from.x, direction.x, area.low.x, area.high.x);
    return wu_span_between(span, from.y, direction.y, area.low.y, area.high.y);
}

static inline WuSpan wu_span_over_circle(WuSpan span, WuVec2 from, WuVec2 direction, float radius) {
    float square = direction.x * direction.x + direction.y * direction.y;
    if (square < 1e-20f) return wu_level_length(from.x, from.y) <= radius ? span : WU_NO_SPAN;
    float closest = -(from.x * direction.x + from.y * direction.y) / square;
    float x = from.x + direction.x * closest, z = from.y + direction.y * closest;
    float inside = radius * radius - (x * x + z * z);
    if (inside < 0) return WU_NO_SPAN;
    float half = sqrtf(inside / square);
    return (WuSpan){wu_max(span.near, closest - half), wu_min(span.far, closest + half)};
}

/* Where the ray enters an upright prism, or infinity. */
static inline float wu_prism_entry(const WuRay *ray, const WuOutline *outline, float bottom, float top) {
    WuSpan span = wu_span_between((WuSpan){0, ray->length}, ray->from.y, ray->direction.y, bottom, top);
    WuVec2 from = wu_outline_local(outline, wu_level(ray->from));
    WuVec2 direction = wu_outline_inward(outline, wu_level(ray->direction)), half = outline->half;
    span = outline->radius > 0 ? wu_span_over_circle(span, from, direction, outline->radius)
                               : wu_span_over(span, from, direction, (WuRectangle){{-half.x, -half.y}, half});
    return span.near <= span.far ? span.near : INFINITY;
}

/* The normal of the face by which it enters, `distance` along. */
WuVec3 wu_prism_normal(const WuRay *ray, float distance, const WuOutline *outline, float bottom, float top);

typedef struct WuSolidHit {
    const WuSolidRecord *solid; /* NULL for a miss. */
    float distance;             /* For a miss, the ray's length. */
    WuVec3 normal;
} WuSolidHit;

/* The first solid on a ray; with `surfaces_only`, the first that is no box or cylinder. */
WuSolidHit wu_solids_cast(const WuSolids *solids, const WuRay *whole, bool surfaces_only);

#endif
