/* The floor and the solids, with an index of which solids are near each cell of the ground. */
#ifndef WU_BODY_SOLIDS_H
#define WU_BODY_SOLIDS_H

#include "body/grid.h"
#include <windup/body.h>

/* A cell lists every solid within this distance of it, so a usual body need look at its own cell only. */
#define WU_SOLID_SKIRT 0.75f
/* Room is counted in this many steps a metre, and as far as a large body needs. */
#define WU_ROOM_STEPS 16
#define WU_MOST_ROOM 4.0f

/* A rectangle with rounded corners, seen from above: a box has no radius, and a cylinder nothing else. */
typedef struct WuOutline {
    WuVec2 center, half;
    float radius;
    float sine, cosine;
} WuOutline;

typedef struct WuObstacleRecord {
    WuOutline outline;
    WuRectangle bounds;
    float bottom, top;
    WuEntity owner;
    uint32_t node; /* 0 once it has ended. */
} WuObstacleRecord;

typedef struct WuFloorRecord {
    WuOutline outline;
    float gravity;
    uint32_t node;
} WuFloorRecord;

typedef struct WuSolids {
    WuFloorRecord floor; /* The newest. One without an edge reaches as far as coordinates do. */
    WU_ARRAY(WuFloorRecord) floors;
    WU_ARRAY(WuObstacleRecord) records;
    uint32_t indexed; /* Later records are newer than the index, and are looked at one by one. */
    uint32_t version; /* Of the floor and the solids together. */
    bool changed;
    bool has_steps; /* Some solid may be low enough to walk onto from the ground. */
    uint8_t solid_class, floor_class;

    WuRectangle bounds; /* Of all that are indexed, and WU_MOST_ROOM round them. */
    float density;
    uint32_t columns, rows;
    WU_ARRAY(uint32_t) starts;
    WU_ARRAY(uint32_t) listed;
    WU_ARRAY(uint8_t) room; /* How far all of each quarter of a cell is from every solid, at least. */
} WuSolids;

void wu_solids_create(WuWorld *world);
void wu_solids_index(WuWorld *world);

/* Walks, once each, the solids whose bounds meet a rectangle. */
typedef struct WuSolidWalk {
    const WuObstacleRecord *solid;
    WuRectangle area;
    uint32_t left, right, top, bottom, column, row;
    uint32_t next, end, next_unindexed;
} WuSolidWalk;

WuSolidWalk wu_solids_walk(const WuSolids *solids, WuRectangle area);
bool wu_solids_next(const WuSolids *solids, WuSolidWalk *walk);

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
WuVec2 wu_outline_normal(const WuOutline *outline, WuVec2 point);

#endif
