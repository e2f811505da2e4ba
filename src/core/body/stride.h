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

/* Gives the lanes in `lanes`, which are on surfaces, the height of those at x and z. Returns the bits of those
 * that need care after all. It writes only what belongs to these places. */
uint32_t wu_stride_heights(WuSpace *space, WuPlace *const places[WU_LANES], uint32_t lanes, WuLanes x,
                           WuLanes z, WuLanes *y);

/* For four bodies that have gone `length` across the floor, to x and z: takes that from the leeway in their
 * flags, and updates y. Returns a bit for each that must take its step with wu_stride_carefully instead. */
WU_INLINE uint32_t wu_stride(WuSpace *space, WuPlace *const places[WU_LANES], WuMask *flags, WuLanes length,
                             WuLanes x, WuLanes z, WuLanes *y) {
    WuMask parts = wu_lanes_truncate(wu_lanes_min(length, wu_lanes(WU_MOST_LEEWAY)) * WU_LEEWAY_PARTS) + 1;
    *flags -= parts * WU_PLACE_LEEWAY;
    uint32_t care = wu_mask_bits(*flags < 0), sloped = wu_mask_bits((*flags & WU_PLACE_SLOPED) != 0) & ~care;
    return sloped ? care | wu_stride_heights(space, places, sloped, x, z, y) : care;
}

/* Moves a body from `from`, lets it fall, and gives it new leeway. Returns the way that solids pushed it, as a
 * unit vector, or zero. A `wary` body keeps back from drops. It writes only what belongs to this place. */
WuVec2 wu_stride_carefully(WuSpace *space, WuPlace *place, WuVec3 from, WuVec2 by, float dt, bool wary);

#endif
