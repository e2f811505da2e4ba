/* A batch: four bodies that are side by side in the sorted grid, one to a lane, on their way through a tick.
 *
 * Each stage runs over a whole chunk of batches before the next begins. One batch alone is a long chain of
 * roots and divisions, and the CPU can only overlap those of several if their loop is short. */
#ifndef WU_WAY_BATCH_H
#define WU_WAY_BATCH_H

#include "way/state.h"

#define WU_CHUNK_BATCHES 32
#define WU_CHUNK (WU_CHUNK_BATCHES * WU_LANES)

/* What the four feel from the bodies around them. */
typedef struct WuCrush {
    WuLanes push_x, push_z; /* The sum of the overlaps, pointing at their causes. */
    WuLanes pressure;       /* The sum of their lengths. */
    WuLanes blocked;        /* The share of its speed that each loses, unbounded. */
} WuCrush;

typedef struct WuBatchOfBodies {
    WuPlace *places[WU_LANES];
    WuLanes x, y, z, yaw, pace, radius;
    WuLanes velocity_x, rise, velocity_z;
    WuMask flags, gait;
    WuMask guide, due;               /* A seeker's guide's bits, and whether it has come to its corner. */
    WuLanes point_x, point_z, climb; /* Its guide's point, and how far above or below it the goal is. */
    WuMask walking, arrived;         /* Walking is seeking or fleeing. */
    WuLanes way_x, way_z;            /* Where each wants to go: a unit vector, or zero. */
    WuLanes speed, to_go;
    WuCrush crush;
    WuLanes step_x, step_z;
} WuBatchOfBodies;

typedef struct WuChunk {
    WuSpace *space;
    uint32_t tick, run_tick;
    int32_t due_bits; /* Those of the tick that must match a guide's. */
    float dt;
    uint32_t first, count; /* Of its entries. */
    WuBatchOfBodies *end;
    WuBatchOfBodies batches[WU_CHUNK_BATCHES];
} WuChunk;

#define WU_EACH_BATCH(batch, chunk) \
    for (WuBatchOfBodies *batch = (chunk)->batches, *end = (chunk)->end; batch < end; batch++)

/* steering.c */
/* Reads the places and plans, and fills in all that comes before `crush`. */
void wu_chunk_find_ways(WuChunk *chunk);
/* Finds the seekers that are to look at their way. */
void wu_chunk_report_looks(const WuChunk *chunk, WuChunkReport *report);
/* Works out the new velocity, the step and the yaw. */
void wu_chunk_walk(WuChunk *chunk);

/* contacts.c: finds what each body that is too large for the cells touches. Before any chunk. */
void wu_contacts_find(WuWorld *world);

/* neighbours.c */
void wu_chunk_feel(WuChunk *chunk);

#endif
