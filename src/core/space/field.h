/* Flow fields: which way to go from each cell of a window of the ground, and the march that works it out. */
#ifndef WU_SPACE_FIELD_H
#define WU_SPACE_FIELD_H

#include "space/solids.h"

/* A direction of length 127, or one of the two values below. */
typedef struct WuArrow {
    int8_t x, z;
} WuArrow;

/* In `x`, with a `z` of 0: the march didn't come here. With both 0: the goal is in plain sight. */
#define WU_ARROW_UNKNOWN INT8_MIN

typedef struct WuWindow {
    WuVec2 low;
    float density; /* Cells a metre. */
    uint32_t columns, rows;
} WuWindow;

typedef struct WuFlow {
    WuWindow window; /* Has no cells until the first march is done. */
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
    WuWindow window;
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

static inline WuArrow wu_flow_at(const WuFlow *flow, float x, float z) {
    /* Truncation adds a cell before the first, which reads the window's rim. That is always unknown. */
    uint32_t column = (uint32_t)(int32_t)((x - flow->window.low.x) * flow->window.density);
    uint32_t row = (uint32_t)(int32_t)((z - flow->window.low.y) * flow->window.density);
    if (column >= flow->window.columns || row >= flow->window.rows) return (WuArrow){WU_ARROW_UNKNOWN, 0};
    return flow->arrows.items[row * flow->window.columns + column];
}

#endif
