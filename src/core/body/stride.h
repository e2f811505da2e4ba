/* A tick's step for the bodies of a crowd, four at a time wherever the ground is plain.
 *
 * Each body has a leeway: how far it may go before it has to look at the solids again. Until that is used up,
 * it only takes the height of the ground. Leeway is a cache: the careful step gives the same result to the bit.
 */
#ifndef WU_BODY_STRIDE_H
#define WU_BODY_STRIDE_H

#include "body/slide.h"

/* Leeway is counted in this many parts of a metre. */
#define WU_LEEWAY_PARTS 256
#define WU_MOST_LEEWAY 15.9f

/* Before the crowd's step, once its grid is built: takes leeway from the bodies near solids that have changed.
 */
void wu_leeway_refresh(WuWorld *world);
void wu_leeway_note_change(WuWorld *world, WuBox box);

/* Four bodies on their way to x and z. */
typedef struct WuStride {
    WuLanes x, y, z;
    WuPlace *const *places;
    uint32_t care;   /* A bit for each that must take its step with wu_stride_carefully instead. */
    uint32_t sloped; /* A bit for each that is on a surface, and has still to be given its y. */
} WuStride;

/* Takes the length of each step from the leeway in the flags, and fills in the two masks. */
WU_INLINE void wu_stride_begin(const WuSpace *space, WuStride *stride, WuMask *flags, WuLanes length) {
    WuMask parts = wu_lanes_truncate(wu_lanes_min(length, wu_lanes(WU_MOST_LEEWAY)) * WU_LEEWAY_PARTS) + 1;
    *flags -= parts * WU_PLACE_LEEWAY;
    stride->care = wu_mask_bits(*flags < 0);
    stride->sloped = wu_mask_bits((*flags & WU_PLACE_SLOPED) != 0) & ~stride->care;
    for (uint32_t lane = 0; stride->sloped && lane < WU_LANES; lane++)
        __builtin_prefetch(&space->footholds.items[stride->places[lane] - space->places.items]);
}

/* Gives the sloped lanes their heights, or finds that they need care after all. It takes many strides at once,
 * since one alone is a long chain of loads. It writes only what belongs to their places. */
void wu_strides_climb(WuSpace *space, WuStride *first, const WuStride *end);

/* Moves a body from `from`, lets it fall, and gives it new leeway. Returns the way that solids pushed it, as a
 * unit vector, or zero. A `wary` body keeps back from drops. It writes only what belongs to this place. */
WuVec2 wu_stride_carefully(WuSpace *space, WuPlace *place, WuVec3 from, WuVec2 by, float dt, bool wary);

#endif
