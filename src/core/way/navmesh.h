/* The navigation mesh: where one size of body can stand, as rectangles (patches) joined by portals.
 *
 * The ground is a quadtree of tiles. A square with nothing in it is one tile however large it is, and so is a
 * patch on each of its storeys. Any other square is split, down to tiles of 32 by 32 cells, which are sampled
 * with the code that moves bodies. So the work follows the solids and not the size of the level.
 *
 * It is a cache. A tile is made when something first asks for it, depends only on the solids and costs near it,
 * and is dropped when one of those changes. No answer depends on which tiles happen to be there. */
#ifndef WU_WAY_NAVMESH_H
#define WU_WAY_NAVMESH_H

#include "body/state.h"

#define WU_TILE_CELLS 32

/* A body, rounded to the safe side so that bodies of nearly one size share a mesh. */
typedef struct WuWalkerSize {
    float radius, height, step, grade;
} WuWalkerSize;

/* Here x and z are a plane's two axes, and "left" is a quarter turn from +x towards +z. */
typedef enum WuSide { WU_EAST, WU_SOUTH, WU_WEST, WU_NORTH, WU_SIDES } WuSide;

static inline int32_t wu_side_x(uint32_t side) { return (side == WU_EAST) - (side == WU_WEST); }
static inline int32_t wu_side_z(uint32_t side) { return (side == WU_SOUTH) - (side == WU_NORTH); }

/* Above 0 if `point` is to the left of the line from `a` through `b`. */
static inline float wu_leftness(WuVec3 a, WuVec3 b, WuVec3 point) {
    return (b.x - a.x) * (point.z - a.z) - (b.z - a.z) * (point.x - a.x);
}

static inline float wu_level_distance(WuVec3 a, WuVec3 b) { return wu_level_length(a.x - b.x, a.z - b.z); }

static inline bool wu_is_beyond(WuVec3 point, WuVec3 corner, WuVec3 next) {
    return wu_dot(wu_flat(wu_subtract(point, corner)), wu_subtract(next, corner)) > 0;
}

typedef struct WuPortalEnd {
    WuVec3 at;
    bool wall; /* Something is there to go round. Otherwise it is only where patches meet. */
} WuPortalEnd;

/* A stretch of a patch's side that can be walked across. */
typedef struct WuBorder {
    WuPortalEnd ends[2]; /* The low one and the high one. */
    int32_t from, to;    /* In cells along the side, from the world's origin. */
    uint32_t patch;
    uint32_t beyond; /* The patch there, unless it is on the tile's edge. */
    float bottom, top;
    uint8_t side;
    bool outer;
} WuBorder;

typedef struct WuPortal {
    WuPortalEnd left, right; /* As one leaves the patch. For a link, its near end and its far end. */
    struct WuPatch *beyond;
    uint32_t link; /* The index of a mark plus one, or 0. */
    uint8_t side;
    bool outward, inward; /* Which ways it can be taken. */
} WuPortal;

typedef struct WuPatch {
    WuRectangle area;
    float bottom, top; /* Of the heights that a body has on it. */
    float cost;
    uint32_t flooded; /* The last flood that came here. */
    uint32_t visit;   /* Its place in the last search for one walker that came here. */
    struct WuNavTile *tile;
    WuPortal *portals; /* Once the tile is joined. */
    uint32_t portal_count;
} WuPatch;

/* In cells from the world's origin. */
typedef struct WuSquare {
    int32_t x, z, size;
} WuSquare;

typedef struct WuNavTile {
    struct WuNavTile *quarters[4]; /* If it is split. NULL until asked for. */
    WuSquare square;
    bool split, plain;
    bool leaves_out; /* It was sampled without some freestanding solid. */
    bool joined, has_links;
    uint32_t joined_version;
    uint32_t patch_count, border_count, portal_count;
    WuPatch *patches;
    WuBorder *borders; /* By patch. */
    WuPortal *portals;
} WuNavTile;

typedef struct WuNavMesh {
    WuWorld *world;
    WuWalkerSize size;
    float cell; /* A power of two, from a third of the radius to just under it. */
    WuNavTile *root;
    WuNavTile *recent; /* The last that a point was found in. */
    uint32_t used;     /* The last tick in which it was asked for. */
    bool for_crowds;   /* It leaves out the solids of freestanding.h. */
} WuNavMesh;

static inline WuRectangle wu_square_area(const WuNavMesh *mesh, WuSquare square) {
    float cell = mesh->cell;
    return (WuRectangle){{(float)square.x * cell, (float)square.z * cell},
                         {(float)(square.x + square.size) * cell, (float)(square.z + square.size) * cell}};
}

/* Its width and its depth together. */
static inline float wu_patch_size(const WuPatch *patch) {
    return patch->area.high.x - patch->area.low.x + patch->area.high.y - patch->area.low.y;
}

static inline WuVec3 wu_patch_nearest(const WuPatch *patch, WuVec3 point) {
    return (WuVec3){wu_clamp(point.x, patch->area.low.x, patch->area.high.x),
                    wu_clamp(point.y, patch->bottom, patch->top),
                    wu_clamp(point.z, patch->area.low.y, patch->area.high.y)};
}

/* The same, but no further out than its outermost samples. Portals end at samples, so only such a point is sure
 * to be on this side of them all. */
static inline WuVec3 wu_patch_well_inside(const WuNavMesh *mesh, const WuPatch *patch, WuVec3 point) {
    WuPatch inner = {wu_rectangle_widened(patch->area, -mesh->cell / 2), .bottom = patch->bottom,
                     .top = patch->top};
    return wu_patch_nearest(&inner, point);
}

/* Everything below gives NULL or false if memory runs out. */

/* navmesh.c */
WuNavMesh *wu_navmesh_for(WuWorld *world, const WuBodyShape *shape, bool for_crowds);
/* The same tile in the other mesh for this size, if that has sampled it. */
const WuNavTile *wu_navmesh_twin_tile(const WuNavMesh *mesh, WuSquare square);
/* Drops the tiles that something in this area may have a part in. */
void wu_navmeshes_drop(WuWorld *world, WuRectangle area);
/* Makes the portals of a tile's patches. */
bool wu_tile_join(WuNavMesh *mesh, WuNavTile *tile);

static inline bool wu_tile_is_ready(WuNavMesh *mesh, WuNavTile *tile) {
    return (tile->joined && !tile->has_links) || wu_tile_join(mesh, tile);
}

/* A search for the patch nearest to a point. Which one wins a tie doesn't depend on the order of the offers. */
typedef struct WuClosest {
    WuVec3 point;
    float square; /* Of the distance so far. Start it at the furthest that will do. */
    WuPatch *patch;
    const struct WuSearch *unseen_by; /* If set, patches that this has been to are passed over. */
} WuClosest;

void wu_closest_offer(WuClosest *nearest, WuPatch *patch);
WuPatch *wu_navmesh_nearest(WuNavMesh *mesh, WuClosest nearest);
/* The patch that a body at this point stands on, or else the nearest. */
WuPatch *wu_navmesh_locate(WuNavMesh *mesh, WuVec3 point);
/* Whether a body on this patch can walk straight to a point, on ground of one cost. `grazing` lets it pass a
 * cell too near to a wall, as one does that has been jostled on its way. */
bool wu_navmesh_is_straight(WuNavMesh *mesh, WuPatch *patch, WuVec3 from, WuVec3 to, bool grazing);

/* patches.c: fills in a new tile's patches and borders, or finds that it must be split. */
bool wu_tile_make(WuNavMesh *mesh, WuNavTile *tile);

#endif
