/* Flow fields: which way to go from each cell of a window of the ground, and the march that works it out. */
#ifndef WU_WAY_FIELD_H
#define WU_WAY_FIELD_H

#include "body/solids.h"

/* A direction of length 126 as x + 256 z, or 0 where the goal is in plain sight. */
typedef int16_t WuArrow;
/* Where the march didn't come. */
#define WU_ARROW_UNKNOWN INT16_MIN

WU_INLINE WuLanes wu_arrows_z(WuMask arrows) { return wu_lanes_from((arrows + 128) >> 8); }
WU_INLINE WuLanes wu_arrows_x(WuMask arrows) { return wu_lanes_from(((arrows + 128) & 255) - 128); }

typedef struct WuFieldWindow {
    WuVec2 low;
    float density; /* Cells a metre. */
    uint32_t columns, rows;
} WuFieldWindow;

typedef struct WuFlow {
    WuFieldWindow window; /* Has no cells until the first march is done. */
    WU_ARRAY(WuArrow) arrows;
    WuVec2 goal;
    uint32_t solids_version;
} WuFlow;

typedef struct WuMarchCell {
    union {
        float time;    /* To the goal, in cells, once it is reached. */
        uint32_t next; /* In its bucket, while it waits. */
    };
    uint8_t state;
    uint8_t light; /* How much of the goal it sees. */
    WuArrow arrow;
} WuMarchCell;

#define WU_MARCH_BUCKETS 64

typedef struct WuMarch {
    WuFieldWindow window;
    WuVec2 goal;
    float radius, height; /* Of the bodies that it is for. */
    uint32_t solids_version;
    WU_ARRAY(WuMarchCell) cells;
    uint32_t stage, progress;
    uint32_t seed_column, seed_row;
    uint32_t waiting, bucket;
    uint32_t buckets[WU_MARCH_BUCKETS];
} WuMarch;

/* The window, goal and size must be set. False if memory runs out. */
bool wu_march_begin(WuWorld *world, WuMarch *march, WuFlow *flow);
/* Works on about `*budget` cells, and takes them off it. True once it is done and has filled in the flow. */
bool wu_march_continue(const WuSolids *solids, WuMarch *march, WuFlow *flow, int32_t *budget);

/* Points outside the window read its rim, which is always unknown. */
WU_INLINE WuMask wu_flow_at(const WuFlow *flow, WuLanes x, WuLanes z) {
    const WuFieldWindow *window = &flow->window;
    if (WU_UNLIKELY(!window->columns)) return (WuMask){0} + WU_ARROW_UNKNOWN;
    WuMask cell = wu_lanes_cell(x, z, window->low, window->density, window->columns, window->rows);
    const WuArrow *arrows = flow->arrows.items;
    return (WuMask){arrows[cell[0]], arrows[cell[1]], arrows[cell[2]], arrows[cell[3]]};
}

#endif
