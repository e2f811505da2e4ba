#include "body/triangle.h"

/* Past this grade, rounding says more about a triangle's plane than its corners do. */
#define UPRIGHT 1000.0f

WuTriangle wu_triangle_of(WuVec3 a, WuVec3 b, WuVec3 c) {
    bool ordered = wu_edge_side(b, c, wu_level(a)) >= 0;
    WuVec3 second = ordered ? b : c, third = ordered ? c : b;
    WuTriangle triangle = {
        {{.point = a}, {.point = second}, {.point = third}}, .grade = INFINITY, .headroom = INFINITY};
    WuVec3 normal = wu_cross(wu_subtract(third, a), wu_subtract(second, a));
    float run = wu_level_length(normal.x, normal.z);
    if (!(run < normal.y * UPRIGHT)) return triangle;
    triangle.gradient = (WuVec2){-normal.x / normal.y, -normal.z / normal.y};
    triangle.grade = run / normal.y;
    return triangle;
}

WuBox wu_triangle_box(const WuTriangle *triangle) {
    WuBox box = WU_NO_BOX;
    for (uint32_t i = 0; i < 3; i++)
        box = wu_box_joined(box, (WuBox){triangle->corners[i].point, triangle->corners[i].point});
    return box;
}

bool wu_triangle_height(const WuTriangle *triangle, WuVec2 point, float *height) {
    const WuTriangle *const four[WU_LANES] = {triangle, triangle, triangle, triangle};
    WuTriangleLanes at = wu_triangles_at(four, wu_lanes(point.x), wu_lanes(point.y));
    float ab = at.sides[0][0], bc = at.sides[1][0], ca = at.sides[2][0];
    *height = at.height[0];
    return triangle->grade < INFINITY && ab >= 0 && bc >= 0 && ca >= 0 && ab + bc + ca > 0;
}

WuNearest wu_edge_nearest(WuVec3 from, WuVec3 to, WuVec2 axis) {
    WuVec3 along = wu_subtract(to, from);
    float square = along.x * along.x + along.z * along.z;
    float share = square > 0 ? ((axis.x - from.x) * along.x + (axis.y - from.z) * along.z) / square : 0;
    WuVec3 point = wu_along(from, along, wu_clamp(share, 0, 1));
    return (WuNearest){point, wu_level_length(point.x - axis.x, point.z - axis.y)};
}

WuNearest wu_triangle_nearest(const WuTriangle *triangle, WuVec2 axis) {
    float height;
    if (wu_triangle_height(triangle, axis, &height)) return (WuNearest){{axis.x, height, axis.y}, 0};
    WuPolygon polygon = wu_polygon_of(triangle);
    return wu_polygon_nearest(&polygon, axis);
}

static float lowest_of_edge(WuVec3 from, WuVec3 to, WuVec2 axis, float radius) {
    WuVec2 start = {from.x - axis.x, from.z - axis.y}, along = {to.x - from.x, to.z - from.z};
    float square = along.x * along.x + along.y * along.y;
    if (square < 1e-12f) return wu_level_length(start.x, start.y) <= radius ? wu_min(from.y, to.y) : INFINITY;
    float closest = -(start.x * along.x + start.y * along.y) / square;
    float x = start.x + along.x * closest, z = start.y + along.y * closest;
    float inside = radius * radius - (x * x + z * z);
    if (inside < 0) return INFINITY;
    float half = sqrtf(inside / square), first = wu_max(closest - half, 0), last = wu_min(closest + half, 1);
    return first <= last ? wu_lerp(from.y, to.y, from.y < to.y ? first : last) : INFINITY;
}

/* It is on an edge, or else on the rim of the disc, straight downhill from the axis. */
float wu_triangle_lowest(const WuTriangle *triangle, WuVec2 axis, float radius) {
    float reach = triangle->grade > 0 ? radius / triangle->grade : 0, lowest;
    WuVec2 downhill = {axis.x - triangle->gradient.x * reach, axis.y - triangle->gradient.y * reach};
    if (wu_triangle_height(triangle, downhill, &lowest)) return lowest;
    lowest = INFINITY;
    for (uint32_t i = 0; i < 3; i++)
        lowest = wu_min(lowest, lowest_of_edge(triangle->corners[i].point, triangle->corners[(i + 1) % 3].point,
                                               axis, radius));
    return lowest;
}

WuPolygon wu_polygon_of(const WuTriangle *triangle) {
    return (WuPolygon){3, {triangle->corners[0].point, triangle->corners[1].point, triangle->corners[2].point}};
}

void wu_polygon_cut(WuPolygon *polygon, WuVec3 on_plane, WuVec3 normal) {
    WuPolygon whole = *polygon;
    polygon->count = 0;
    for (uint32_t i = 0; i < whole.count && polygon->count + 2 <= WU_COUNT(whole.corners); i++) {
        WuVec3 from = whole.corners[i], to = whole.corners[i + 1 < whole.count ? i + 1 : 0];
        float here = wu_dot(wu_subtract(from, on_plane), normal),
              next = wu_dot(wu_subtract(to, on_plane), normal);
        if (here > 0) polygon->corners[polygon->count++] = from;
        if ((here > 0) != (next > 0))
            polygon->corners[polygon->count++] = wu_mix(from, to, here / (here - next));
    }
}

WuNearest wu_polygon_nearest(const WuPolygon *polygon, WuVec2 axis) {
    WuNearest nearest = {.distance = INFINITY};
    for (uint32_t i = 0; i < polygon->count; i++) {
        WuNearest edge =
            wu_edge_nearest(polygon->corners[i], polygon->corners[i + 1 < polygon->count ? i + 1 : 0], axis);
        if (edge.distance < nearest.distance) nearest = edge;
    }
    return nearest;
}
