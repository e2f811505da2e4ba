/* Blends: clips at points on a line or a plane, mixed by where a value lies among them. */
#include "animation/state.h"

/* Up to three of a blend's points, with their shares. */
typedef struct Corners {
    uint32_t points[3];
    float shares[3];
} Corners;

static Corners on_line(const WuBlend *blend) {
    uint32_t point = 0;
    while (point + 2 < blend->count && blend->points[point + 1].x <= blend->value.x) point++;
    float gap = blend->points[point + 1].x - blend->points[point].x;
    float share = gap > 0 ? wu_clamp((blend->value.x - blend->points[point].x) / gap, 0, 1) : 0;
    return (Corners){{point, point + 1}, {1 - share, share}};
}

/* The points as seen from the value. */
typedef struct Plane {
    double x[WU_MAX_BLEND_POINTS], y[WU_MAX_BLEND_POINTS];
    double cost[WU_MAX_BLEND_POINTS];
    double spread; /* The square of the furthest that any is from the first. */
    uint32_t count;
} Plane;

/* Of all the ways to make the value from three points, the one whose shares of their squared distances add up
 * to least is its triangle in the Delaunay triangulation. So the triangles never overlap, and the pose changes
 * smoothly with the value. Four points on one circle, as in any grid, would tie: a small handicap that differs
 * for each point chooses the same diagonal everywhere. */
static Plane plane_of(const WuBlend *blend) {
    Plane plane = {.count = blend->count};
    for (uint32_t i = 0; i < plane.count; i++) {
        plane.x[i] = (double)blend->points[i].x - blend->value.x;
        plane.y[i] = (double)blend->points[i].y - blend->value.y;
        double x = plane.x[i] - plane.x[0], y = plane.y[i] - plane.y[0];
        if (x * x + y * y > plane.spread) plane.spread = x * x + y * y;
    }
    double handicap = 1e-4 * plane.spread;
    for (uint32_t i = 0; i < plane.count; i++) {
        plane.cost[i] = plane.x[i] * plane.x[i] + plane.y[i] * plane.y[i] + handicap;
        handicap *= 0.6;
    }
    return plane;
}

/* Twice the signed area between the value and two points, which is in proportion to the third one's share. */
static double area(const Plane *plane, uint32_t a, uint32_t b) {
    return plane->x[a] * plane->y[b] - plane->y[a] * plane->x[b];
}

/* False if the value is outside every triangle. */
static bool in_triangle(const Plane *plane, Corners *best) {
    double least = INFINITY;
    for (uint32_t i = 0; i < plane->count; i++) {
        for (uint32_t j = i + 1; j < plane->count; j++) {
            for (uint32_t k = j + 1; k < plane->count; k++) {
                double a = area(plane, j, k), b = area(plane, k, i), c = area(plane, i, j), whole = a + b + c;
                if (a * whole < 0 || b * whole < 0 || c * whole < 0 || fabs(whole) <= 1e-9 * plane->spread)
                    continue;
                double cost = (a * plane->cost[i] + b * plane->cost[j] + c * plane->cost[k]) / whole;
                if (!(cost < least)) continue;
                least = cost;
                *best = (Corners){{i, j, k}, {(float)(a / whole), (float)(b / whole), (float)(c / whole)}};
            }
        }
    }
    return least < INFINITY;
}

/* The nearest place on a line between two points. Of lines that lie along each other, the shortest wins. */
static Corners on_edge(const Plane *plane) {
    Corners best = {.shares = {1}};
    double least = INFINITY;
    for (uint32_t i = 0; i < plane->count; i++) {
        for (uint32_t j = i + 1; j < plane->count; j++) {
            double run = plane->x[j] - plane->x[i], rise = plane->y[j] - plane->y[i];
            double length = run * run + rise * rise;
            double share = length > 0 ? -(plane->x[i] * run + plane->y[i] * rise) / length : 0;
            share = share < 0 ? 0 : share > 1 ? 1 : share;
            double x = plane->x[i] + run * share, y = plane->y[i] + rise * share;
            double cost = x * x + y * y + 1e-6 * length;
            if (!(cost < least)) continue;
            least = cost;
            best = (Corners){{i, j}, {(float)(1 - share), (float)share}};
        }
    }
    return best;
}

static Corners corners_of(const WuBlend *blend) {
    Corners corners = {.shares = {1}};
    if (blend->count == 1) return corners;
    if (!blend->planar) return on_line(blend);
    Plane plane = plane_of(blend);
    return in_triangle(&plane, &corners) ? corners : on_edge(&plane);
}

void wu_blend_weigh(WuBlend *blend) {
    Corners corners = corners_of(blend);
    for (int place = 0; place < 3; place++) {
        int greatest = 0;
        for (int i = 1; i < 3; i++)
            if (corners.shares[i] > corners.shares[greatest]) greatest = i;
        bool counts = !place || corners.shares[greatest] > 0;
        blend->mixed[place] = counts ? blend->clips[corners.points[greatest]] : 0;
        blend->shares[place] = counts ? corners.shares[greatest] : 0;
        corners.shares[greatest] = -1;
    }
}

static bool is_at(WuVec2 a, WuVec2 b) { return a.x == b.x && a.y == b.y; }

static float way_left(const WuBlend *blend) {
    float x = blend->target.x - blend->value.x, y = blend->target.y - blend->value.y;
    return y == 0 ? fabsf(x) : wu_min(sqrtf(x * x + y * y), FLT_MAX);
}

static float moved_towards(float value, float target, float share_of_step, float step) {
    return wu_clamp(target, value - step * share_of_step, value + step * share_of_step);
}

void wu_blend_step(WuWorld *world, WuEntityLook *look, WuLookExtra *extra) {
    WuBlend *blend = extra->blend;
    if (is_at(blend->value, blend->target)) return;
    wu_retime(world, look, extra);
    float step = blend->rate * world->clock->dt * extra->scale, left = way_left(blend);
    WuVec2 from = blend->value, to = blend->target;
    blend->value = step < left && left < FLT_MAX
                       ? (WuVec2){moved_towards(from.x, to.x, fabsf(to.x - from.x) / left, step),
                                  moved_towards(from.y, to.y, fabsf(to.y - from.y) / left, step)}
                       : to;
    wu_blend_weigh(blend);
    look->main = blend->mixed[0];
}

void wu_blend_drop(WuWorld *world, WuLookExtra *extra) {
    if (extra->blend) wu_cell_give(world->heap, extra->blend, sizeof *extra->blend);
    extra->blend = NULL;
}

static bool start(WuContext *cx, WuEntityLook *look, WuLookExtra *extra, WuBlend *blend, float fade) {
    WuBlend *cell = wu_cell_take(cx->world->heap, sizeof *cell);
    if (!cell) return false;
    wu_blend_weigh(blend);
    blend->cued = blend->mixed[0];
    wu_start_main(cx, look, blend->mixed[0], fade);
    wu_retime(cx->world, look, extra);
    extra->main_heard = extra->travelled = extra->cycles;
    *cell = *blend;
    extra->blend = cell;
    return true;
}

/* A blend of the same clips carries on towards the new value. */
static bool play(WuContext *cx, WuEntityLook *look, WuBlend *blend, WuVec2 value, float fade) {
    WuLookExtra *extra = wu_extra_for(cx->world, cx->self, look);
    if (!extra) return false;
    WuBlend *playing = extra->blend;
    blend->value = blend->target = value;
    if (!playing || playing->planar != blend->planar ||
        memcmp(playing->clips, blend->clips, sizeof blend->clips) != 0)
        return start(cx, look, extra, blend, fade);
    wu_retime(cx->world, look, extra);
    if (fade > 0) {
        blend->value = playing->value;
        blend->rate =
            is_at(value, playing->target) && playing->rate > 0 ? playing->rate : way_left(blend) / fade;
    }
    blend->cued = playing->cued;
    *playing = *blend;
    wu_blend_weigh(playing);
    look->main = playing->mixed[0];
    return true;
}

static bool can_blend(WuContext *cx, WuClipPlayer player, bool has_points, uint32_t count, float fade) {
    if (!player.look || !wu_check_up_to(cx, "a fade", fade, WU_MAX_FADE)) return false;
    if (has_points && count && count <= WU_MAX_BLEND_POINTS) return true;
    wu_report(cx, WU_ERROR_ARGUMENT, "a blend has from 1 to %d points", WU_MAX_BLEND_POINTS);
    return false;
}

bool wu_play_blend(WuContext *cx, const WuBlendPoint *points, uint32_t count, float value, float fade) {
    WuClipPlayer player = wu_clip_player(cx, "wu_play_blend");
    if (!can_blend(cx, player, points != NULL, count, fade)) return false;
    WuBlend blend = {.count = count};
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(points[i].at) || (i && points[i].at <= points[i - 1].at))
            return wu_report(cx, WU_ERROR_ARGUMENT, "a blend's points must be finite, and rise");
        blend.points[i].x = points[i].at;
        blend.clips[i] = wu_find_clip(cx, player, points[i].clip);
        if (!blend.clips[i]) return false;
    }
    if (isnan(value)) return wu_report(cx, WU_ERROR_ARGUMENT, "a blend's value is NaN");
    return play(cx, player.look, &blend, (WuVec2){wu_clamp(value, points[0].at, points[count - 1].at), 0},
                fade);
}

bool wu_play_blend_2d(WuContext *cx, const WuBlendPoint2d *points, uint32_t count, WuVec2 value, float fade) {
    WuClipPlayer player = wu_clip_player(cx, "wu_play_blend_2d");
    if (!can_blend(cx, player, points != NULL, count, fade)) return false;
    WuBlend blend = {.count = count, .planar = true};
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(points[i].at.x) || !isfinite(points[i].at.y))
            return wu_report(cx, WU_ERROR_ARGUMENT, "a blend's points must be finite");
        blend.points[i] = points[i].at;
        blend.clips[i] = wu_find_clip(cx, player, points[i].clip);
        if (!blend.clips[i]) return false;
        for (uint32_t other = 0; other < i; other++)
            if (is_at(points[other].at, points[i].at))
                return wu_report(cx, WU_ERROR_ARGUMENT, "a blend has \"%s\" and \"%s\" at one place",
                                 points[other].clip, points[i].clip);
    }
    if (!isfinite(value.x) || !isfinite(value.y))
        return wu_report(cx, WU_ERROR_ARGUMENT, "a blend's value must be finite");
    return play(cx, player.look, &blend, value, fade);
}
