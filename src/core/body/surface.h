/* Surfaces: the triangles of a mesh, or of a height field. A ramp is a height field of one cell.
 *
 * A surface never changes, and is kept in its solid's frame. A mesh is a sheet with two sides. A height field
 * is filled from its top down to its solid's underside, and makes its triangles when they are asked for. */
#ifndef WU_BODY_SURFACE_H
#define WU_BODY_SURFACE_H

#include "body/bvh.h"
#include "body/triangle.h"

/* A leaf of a height field's tree is a patch of this many cells each way. */
#define WU_PATCH 4

typedef struct WuSurface {
    WuBvhNode *nodes;      /* A fixed tree. A node's grade counts what is beyond its triangles' edges too. */
    WuTriangle *triangles; /* NULL in a height field. */
    float *heights;        /* By rows. NULL in a mesh. */
    uint32_t count;        /* Of whichever of those it has. */
    uint32_t columns, rows;
    WuVec2 half, cell, density; /* Of a height field: half its sides, a cell's sides, and cells a metre. */
    float steepest;             /* The grade of its steepest triangle. */
    uint64_t digest;            /* Of its triangles or heights. */
} WuSurface;

/* Whether a height field's cells would be a millimetre across, at least. */
static inline bool wu_heights_fit(uint32_t columns, uint32_t rows, WuVec2 half) {
    return 2000 * half.x >= (float)(columns - 1) && 2000 * half.y >= (float)(rows - 1);
}

/* A surface is one block of the heap. The caller fills in its heights, or its triangles, and then finishes it.
 * NULL if memory runs out. */
WuSurface *wu_heights_begin(WuHeap *heap, uint32_t columns, uint32_t rows, WuVec2 half);
void wu_heights_finish(WuSurface *field);
WuSurface *wu_mesh_begin(WuHeap *heap, uint32_t triangles);
void wu_mesh_finish(WuSurface *mesh);

static inline WuBox wu_surface_box(const WuSurface *surface) { return wu_bvh_box(&surface->nodes[1]); }

/* Cell n, counted as its first height is, has triangles 2n and 2n + 1. */
WuTriangle wu_heights_triangle(const WuSurface *field, uint32_t index);

/* The heights at four points, and the triangles that they are in. A point outside reads the nearest edge. */
WU_INLINE WuLanes wu_heights_at(const WuSurface *surface, WuLanes x, WuLanes z, WuMask *triangles) {
    float columns = (float)surface->columns, rows = (float)surface->rows;
    WuLanes u = wu_lanes_clamp((x + surface->half.x) * surface->density.x, 0, columns - 1);
    WuLanes v = wu_lanes_clamp((z + surface->half.y) * surface->density.y, 0, rows - 1);
    WuLanes column = wu_lanes_min(wu_lanes_from(wu_lanes_truncate(u)), wu_lanes(columns - 2));
    WuLanes row = wu_lanes_min(wu_lanes_from(wu_lanes_truncate(v)), wu_lanes(rows - 2));
    WuMask cell = wu_lanes_truncate(row * columns + column);
    WuLanes squares[WU_LANES];
    for (uint32_t lane = 0; lane < WU_LANES; lane++) {
        /* The block goes on past the heights, so these loads stay within it. */
        const float *first = surface->heights + cell[lane];
        squares[lane] = WU_SHUFFLE(wu_lanes_load(first), wu_lanes_load(first + surface->columns), 0, 1, 4, 5);
    }
    WuLaneBlock at = wu_transpose(squares[0], squares[1], squares[2], squares[3]);
    u -= column, v -= row;
    WuMask far = u + v > 1;
    WuLanes corner = wu_lanes_pick(far, at.row[3], at.row[0]);
    *triangles = cell + cell - far;
    return corner + wu_lanes_pick(far, 1 - v, u) * (at.row[1] - corner) +
           wu_lanes_pick(far, 1 - u, v) * (at.row[2] - corner);
}

/* Walks the triangles of a surface that may meet a box. */
typedef struct WuTriangleWalk {
    const WuTriangle *triangle;
    uint32_t index;
    /* The rest is the walk's. */
    const WuSurface *surface;
    WuBox box;
    float grade, headroom;
    bool at_border; /* The box reaches the border of a height field, which no grade tells of. */
    uint32_t left, right, bottom, next, row; /* In a patch: `next` counts the triangles of a row. */
    WuTriangle made;
    WuBvhWalk tree;
} WuTriangleWalk;

/* The box is in the surface's frame. */
void wu_triangles_walk(const WuSurface *surface, WuBox box, WuTriangleWalk *walk);
/* Lets the walk pass over plain ground: that which is no steeper than `grade`, has no edge to anything steeper
 * or to nothing, and has more than `headroom`. */
static inline void wu_triangles_skip_plain(WuTriangleWalk *walk, float grade, float headroom) {
    walk->grade = grade;
    walk->headroom = headroom;
    WuVec2 half = walk->surface->half;
    walk->at_border = walk->surface->heights && (wu_max(-walk->box.low.x, walk->box.high.x) >= half.x ||
                                                 wu_max(-walk->box.low.z, walk->box.high.z) >= half.y);
}
bool wu_triangles_next(WuTriangleWalk *walk);
/* For a caller that goes through the tree itself: walks the triangles of one leaf that may meet a box. */
void wu_triangles_walk_leaf(const WuSurface *surface, const WuBvhNode *leaf, WuBox box, WuTriangleWalk *walk);
/* The grade of the triangle across an edge of the present one, or INFINITY where the surface ends. */
float wu_triangles_beyond(const WuTriangleWalk *walk, uint32_t edge);

/* Where a surface is above or below a point. */
typedef struct WuCrossing {
    float height, grade;
    WuVec2 gradient;
    uint32_t triangle;
} WuCrossing;

/* Walks the crossings of an upright line between two heights. A height field's is given at any height. */
typedef struct WuCrossingWalk {
    WuCrossing at;
    WuVec2 point;
    WuTriangleWalk triangles;
} WuCrossingWalk;

void wu_crossings_walk(const WuSurface *surface, WuVec2 point, float bottom, float top, WuCrossingWalk *walk);
bool wu_crossings_next(WuCrossingWalk *walk);

#endif
