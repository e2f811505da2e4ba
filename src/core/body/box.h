/* Shapes that lie along the axes: rectangles of the ground, whose y is the world's z, and boxes. */
#ifndef WU_BODY_BOX_H
#define WU_BODY_BOX_H

#include <windup/math.h>

typedef struct WuRectangle {
    WuVec2 low, high;
} WuRectangle;

typedef struct WuBox {
    WuVec3 low, high;
} WuBox;

#define WU_NO_BOX ((WuBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline WuVec2 wu_level(WuVec3 v) { return (WuVec2){v.x, v.z}; }
static inline float wu_level_length(float x, float z) { return sqrtf(x * x + z * z); }

static inline WuRectangle wu_rectangle_around(WuVec2 a, WuVec2 b, float margin) {
    return (WuRectangle){{wu_min(a.x, b.x) - margin, wu_min(a.y, b.y) - margin},
                         {wu_max(a.x, b.x) + margin, wu_max(a.y, b.y) + margin}};
}

static inline WuRectangle wu_rectangle_joined(WuRectangle a, WuRectangle b) {
    return (WuRectangle){{wu_min(a.low.x, b.low.x), wu_min(a.low.y, b.low.y)},
                         {wu_max(a.high.x, b.high.x), wu_max(a.high.y, b.high.y)}};
}

static inline WuRectangle wu_rectangle_widened(WuRectangle a, float margin) {
    return (WuRectangle){{a.low.x - margin, a.low.y - margin}, {a.high.x + margin, a.high.y + margin}};
}

static inline bool wu_rectangles_meet(WuRectangle a, WuRectangle b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

#define WU_NOWHERE ((WuRectangle){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline WuBox wu_box_over(WuRectangle area, float bottom, float top) {
    return (WuBox){{area.low.x, bottom, area.low.y}, {area.high.x, top, area.high.y}};
}

static inline WuRectangle wu_box_footprint(WuBox box) {
    return (WuRectangle){wu_level(box.low), wu_level(box.high)};
}

static inline WuBox wu_box_joined(WuBox a, WuBox b) {
    return (WuBox){{wu_min(a.low.x, b.low.x), wu_min(a.low.y, b.low.y), wu_min(a.low.z, b.low.z)},
                   {wu_max(a.high.x, b.high.x), wu_max(a.high.y, b.high.y), wu_max(a.high.z, b.high.z)}};
}

static inline bool wu_boxes_meet(WuBox a, WuBox b) {
    return wu_rectangles_meet(wu_box_footprint(a), wu_box_footprint(b)) && a.low.y <= b.high.y &&
           b.low.y <= a.high.y;
}

static inline bool wu_box_holds(WuBox outer, WuBox inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
           outer.high.x >= inner.high.x && outer.high.y >= inner.high.y && outer.high.z >= inner.high.z;
}

/* 0 inside. */
static inline float wu_rectangle_distance(WuRectangle area, WuVec2 point) {
    return wu_level_length(wu_max(wu_max(area.low.x - point.x, point.x - area.high.x), 0),
                           wu_max(wu_max(area.low.y - point.y, point.y - area.high.y), 0));
}

#endif
