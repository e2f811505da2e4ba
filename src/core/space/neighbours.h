/* What a batch of four bodies feels from those around them.
 *
 * A batch is four entries in a row of the sorted grid, one to a lane, so its neighbours lie in three runs of
 * entries. Each of those is tried against all four lanes at once. */
#ifndef WU_SPACE_NEIGHBOURS_H
#define WU_SPACE_NEIGHBOURS_H

#include "space/state.h"

/* A body slows for one ahead once the gap is under WU_ELBOW_ROOM - WU_BRAKING_LAG, and the more so the more
 * squarely it is ahead. Stopping, not pushing, is what keeps a pile-up from overlapping. */
#define WU_BRAKING_LAG 0.05f
#define WU_BRAKING 12.5f
#define WU_AHEAD 0.2f

typedef struct WuCrush {
    WuLanes x, z, reach;  /* Of the four. */
    WuLanes way_x, way_z; /* Where each wants to go: a unit vector, or zero. */
    WuLanes bottom, top;
    WuLanes push_x, push_z; /* The sum of the overlaps, pointing at their causes. */
    WuLanes pressure;       /* The sum of their lengths. */
    WuLanes blocked;        /* Times WU_BRAKING, the share of its speed that it loses. */
} WuCrush;

/* Bodies too large for the cells: finds what each touches, before the batches run. */
void wu_contacts_find(WuSpace *space);
/* Fills in the last four members for the batch that starts at entry `first`. */
void wu_crush_feel(const WuSpace *space, uint32_t first, uint32_t tick, WuCrush *crush);

#endif
