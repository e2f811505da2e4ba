/* One triangle of a surface, and how it looks from above. A grade is a slope as rise over run. */
#ifndef WU_BODY_TRIANGLE_H
#define WU_BODY_TRIANGLE_H

#include "body/box.h"
#include "body/lanes.h"

typedef struct WuCorner {
    WuVec3 point;
    uint32_t neighbour; /* In a mesh: the triangle across the edge to the next corner, plus one, or 0. */
} WuCorner;

/* Its corners are in the order that makes wu_edge_side positive inside it. */
typedef struct WuTriangle {
    WuCorner corners[3];
    WuVec2 gradient; /* How its height grows along x and z. Zero if it is upright. */
    float grade;     /* INFINITY if it is upright. */
    float headroom;  /* Up to the rest of its surface, at the least. */
} WuTriangle;

/* Which side of an edge a point is on, as twice an area. Swapping the ends negates it exactly, so no point
 * slips between two triangles that share the edge. */
static inline float wu_edge_side(WuVec3 from, WuVec3 to, WuVec2 point) {
    return (from.x - point.x) * (to.z - point.y) - (from.z - point.y) * (to.x - point.x);
}

WuTriangle wu_triangle_of(WuVec3 a, WuVec3 b, WuVec3 c);
WuBox wu_triangle_box(const WuTriangle *triangle);

/* Each of four triangles at a point of its own. */
typedef struct WuTriangleLanes {
    WuLanes sides[3]; /* wu_edge_side of each edge. */
    WuLanes height;   /* Meaningless outside the triangle. */
} WuTriangleLanes;

WU_INLINE WuTriangleLanes wu_triangles_at(const WuTriangle *const triangles[WU_LANES], WuLanes x, WuLanes z) {
    WuLaneBlock a = WU_GATHER(triangles, corners[0]), b = WU_GATHER(triangles, corners[1]),
                c = WU_GATHER(triangles, corners[2]);
    WuLanes ax = a.row[0] - x, az = a.row[2] - z, bx = b.row[0] - x, bz = b.row[2] - z, cx = c.row[0] - x,
            cz = c.row[2] - z;
    WuLanes ab = ax * bz - az * bx, bc = bx * cz - bz * cx, ca = cx * az - cz * ax;
    WuLanes rise = (ca * (b.row[1] - a.row[1]) + ab * (c.row[1] - a.row[1])) / (ab + bc + ca + 1e-30f);
    return (WuTriangleLanes){{ab, bc, ca}, a.row[1] + rise};
}

/* False if the triangle is upright, or isn't above or below the point. Its edges count. */
bool wu_triangle_height(const WuTriangle *triangle, WuVec2 point, float *height);

/* The height of its plane, also outside it. */
static inline float wu_triangle_plane(const WuTriangle *triangle, WuVec2 point) {
    WuVec3 corner = triangle->corners[0].point;
    return corner.y + triangle->gradient.x * (point.x - corner.x) + triangle->gradient.y * (point.y - corner.z);
}

/* The point of something that is nearest to an upright line, and how far that is. */
typedef struct WuNearest {
    WuVec3 point;
    float distance;
} WuNearest;

WuNearest wu_edge_nearest(WuVec3 from, WuVec3 to, WuVec2 axis);
WuNearest wu_triangle_nearest(const WuTriangle *triangle, WuVec2 axis);
/* The height of its lowest point within `radius` of an upright line, or INFINITY. */
float wu_triangle_lowest(const WuTriangle *triangle, WuVec2 axis, float radius);

/* What is left of a triangle after up to three cuts, each of which adds one corner at most. */
typedef struct WuPolygon {
    uint32_t count;
    WuVec3 corners[8];
} WuPolygon;

WuPolygon wu_polygon_of(const WuTriangle *triangle);
/* Keeps what is on the side of a plane that its normal points to. */
void wu_polygon_cut(WuPolygon *polygon, WuVec3 on_plane, WuVec3 normal);
/* Of its edges. The distance is INFINITY if nothing is left of it. */
WuNearest wu_polygon_nearest(const WuPolygon *polygon, WuVec2 axis);

#endif
