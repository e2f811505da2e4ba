/* Rectangles, and the maps that move, turn and scale them. Axis 0 is x. */
#ifndef WU_UI_RECT_H
#define WU_UI_RECT_H

#include <windup/layout.h>

static inline float wu_along_axis(WuVec2 v, int axis) { return axis ? v.y : v.x; }
static inline WuVec2 wu_vec2_add(WuVec2 a, WuVec2 b) { return (WuVec2){a.x + b.x, a.y + b.y}; }
static inline WuVec2 wu_vec2_subtract(WuVec2 a, WuVec2 b) { return (WuVec2){a.x - b.x, a.y - b.y}; }
static inline float wu_vec2_length(WuVec2 v) { return sqrtf(v.x * v.x + v.y * v.y); }

/* A rectangle along one axis. */
typedef struct WuSpan {
    float start, length;
} WuSpan;

static inline float wu_span_end(WuSpan span) { return span.start + span.length; }
static inline float wu_rect_start(WuRect rect, int axis) { return axis ? rect.y : rect.x; }
static inline float wu_rect_length(WuRect rect, int axis) { return axis ? rect.height : rect.width; }
static inline float wu_rect_end(WuRect rect, int axis) {
    return wu_rect_start(rect, axis) + wu_rect_length(rect, axis);
}
static inline WuSpan wu_rect_span(WuRect rect, int axis) {
    return (WuSpan){wu_rect_start(rect, axis), wu_rect_length(rect, axis)};
}
static inline WuRect wu_rect_with_span(WuRect rect, int axis, WuSpan span) {
    return axis ? (WuRect){rect.x, span.start, rect.width, span.length}
                : (WuRect){span.start, rect.y, span.length, rect.height};
}
static inline WuVec2 wu_rect_center(WuRect rect) {
    return (WuVec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}
/* From (-1, -1) at its top left to (1, 1). */
static inline WuVec2 wu_rect_point(WuRect rect, WuVec2 anchor) {
    return (WuVec2){rect.x + rect.width * (anchor.x + 1) / 2, rect.y + rect.height * (anchor.y + 1) / 2};
}
static inline WuRect wu_rect_around(WuVec2 center, float width, float height) {
    return (WuRect){center.x - width / 2, center.y - height / 2, width, height};
}
static inline WuRect wu_rect_inset(WuRect rect, float x, float y) {
    x = wu_min(x, rect.width / 2), y = wu_min(y, rect.height / 2);
    return (WuRect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}
static inline bool wu_rect_holds(WuRect rect, WuVec2 point, float margin) {
    return point.x >= rect.x - margin && point.x < rect.x + rect.width + margin && point.y >= rect.y - margin &&
           point.y < rect.y + rect.height + margin;
}
/* Its width or height is 0 or less if they don't meet. */
static inline WuRect wu_rect_overlap(WuRect a, WuRect b) {
    float x = wu_max(a.x, b.x), y = wu_max(a.y, b.y);
    return (WuRect){x, y, wu_min(a.x + a.width, b.x + b.width) - x, wu_min(a.y + a.height, b.y + b.height) - y};
}
/* Moved as little as will bring it inside. */
static inline WuRect wu_rect_kept_within(WuRect rect, WuRect bounds) {
    rect.x = wu_max(bounds.x, wu_min(rect.x, bounds.x + bounds.width - rect.width));
    rect.y = wu_max(bounds.y, wu_min(rect.y, bounds.y + bounds.height - rect.height));
    return rect;
}

/* A point is turned about the origin, multiplied by the zoom and moved by the offset. */
typedef struct WuUiMap {
    WuVec2 offset;
    float zoom, turn, sine, cosine;
} WuUiMap;

static inline WuUiMap wu_map_zoomed(float zoom) { return (WuUiMap){.zoom = zoom, .cosine = 1}; }

static inline WuVec2 wu_map_vector(const WuUiMap *map, WuVec2 v) {
    return (WuVec2){(v.x * map->cosine - v.y * map->sine) * map->zoom,
                    (v.x * map->sine + v.y * map->cosine) * map->zoom};
}

static inline WuVec2 wu_map_point(const WuUiMap *map, WuVec2 point) {
    return wu_vec2_add(wu_map_vector(map, point), map->offset);
}

/* Past any canvas. Points are kept within it, so that what a save holds of them is finite at any zoom. */
#define WU_FURTHEST_WIDGET 1e9f

static inline float wu_within_reach(float length) {
    return wu_clamp(length, -WU_FURTHEST_WIDGET, WU_FURTHEST_WIDGET);
}

static inline WuVec2 wu_unmap_point(const WuUiMap *map, WuVec2 point) {
    WuVec2 v = wu_vec2_subtract(point, map->offset);
    return (WuVec2){wu_within_reach((v.x * map->cosine + v.y * map->sine) / map->zoom),
                    wu_within_reach((v.y * map->cosine - v.x * map->sine) / map->zoom)};
}

/* Where a rectangle goes, leaving out its turn about its own centre. */
static inline WuRect wu_map_rect(const WuUiMap *map, WuRect rect) {
    float width = rect.width * map->zoom, height = rect.height * map->zoom;
    if (map->turn != 0) return wu_rect_around(wu_map_point(map, wu_rect_center(rect)), width, height);
    return (WuRect){rect.x * map->zoom + map->offset.x, rect.y * map->zoom + map->offset.y, width, height};
}

/* The upright rectangle round one that is turned about its centre as the map turns things. */
static inline WuRect wu_turned_bounds(const WuUiMap *map, WuRect rect) {
    float sine = fabsf(map->sine), cosine = fabsf(map->cosine);
    return map->turn == 0 ? rect
                          : wu_rect_around(wu_rect_center(rect), rect.width * cosine + rect.height * sine,
                                           rect.width * sine + rect.height * cosine);
}

static inline WuRect wu_map_bounds(const WuUiMap *map, WuRect rect) {
    return wu_turned_bounds(map, wu_map_rect(map, rect));
}

static inline WuRect wu_unmap_bounds(const WuUiMap *map, WuRect rect) {
    WuVec2 center = wu_unmap_point(map, wu_rect_center(rect));
    return wu_turned_bounds(map, wu_rect_around(center, rect.width / map->zoom, rect.height / map->zoom));
}

/* A scale and a turn about a centre, and then a move. */
typedef struct WuUiPose {
    WuVec2 at;
    float scale, turn;
} WuUiPose;

/* Makes a map apply a pose first. */
static inline void wu_map_pose(WuUiMap *map, WuVec2 center, WuUiPose pose) {
    if (pose.turn == 0) {
        WuVec2 moved = {center.x * (1 - pose.scale) + pose.at.x, center.y * (1 - pose.scale) + pose.at.y};
        map->offset = wu_map_point(map, moved);
        map->zoom *= pose.scale;
        return;
    }
    WuVec2 goal = wu_map_point(map, wu_vec2_add(center, pose.at));
    map->zoom *= pose.scale;
    map->turn += pose.turn;
    map->sine = wu_sin(map->turn);
    map->cosine = wu_cos(map->turn);
    map->offset = wu_vec2_subtract(goal, wu_map_vector(map, center));
}

static inline WuUiPose wu_pose_between(WuUiPose a, WuUiPose b, float share) {
    return (WuUiPose){{wu_lerp(a.at.x, b.at.x, share), wu_lerp(a.at.y, b.at.y, share)},
                      wu_lerp(a.scale, b.scale, share),
                      wu_lerp(a.turn, b.turn, share)};
}

#endif
