/* The walk that every search for bodies makes. It is inlined so that each search's two tests are. */
#ifndef WU_BODY_SEARCH_H
#define WU_BODY_SEARCH_H

#include "body/state.h"

/* Rules out entries, four at a time, whose bodies can't matter even if they are `slack` away from them. */
typedef WuMask WuSieve(const void *search, WuLanes x, WuLanes z, float slack);
/* Looks at some bodies, by actor index. The list is followed by WU_LANES zeros. */
typedef void WuInspection(void *search, const uint32_t *indices, uint32_t count);

/* Bodies are sieved and listed up to this many at a time, with no branch on any one of them. */
#define WU_SIFTED 64

WU_INLINE void wu_search_look(uint32_t *indices, uint32_t count, WuInspection *look, void *search) {
    wu_lanes_store(indices + count, wu_lanes(0));
    look(search, indices, count);
}

/* Shows `look` each body of a ready grid whose entry passes the sieve and may be in the area, once. */
WU_INLINE void wu_search_entries(const WuWorld *world, uint32_t tier, WuRectangle area, float margin,
                                 WuSieve *sieve, WuInspection *look, void *search) {
    const WuGrid *grid = &world->space->grids[tier];
    const WuEntry *entries = grid->entries.items;
    uint32_t filed = (uint32_t)WU_PLACE_IN << tier, filed_or_loose = filed | (uint32_t)WU_PLACE_LOOSE << tier;
    float slack = wu_grid_slack(grid) + margin;
    WuRuns runs = wu_grid_runs(grid, wu_rectangle_widened(area, slack));
    wu_grid_fetch(grid, runs);
    for (bool more = true; more;) {
        uint32_t firsts[WU_SIFTED / WU_LANES], indices[WU_SIFTED + WU_LANES], count = 0;
        uint64_t passed = 0;
        for (uint32_t i = 0;
             i < WU_COUNT(firsts) && (more = runs.begin < runs.end || wu_grid_next_run(grid, &runs)); i++) {
            WuLaneBlock columns = wu_grid_columns(&entries[runs.begin]);
            WuMask in_run = (WuMask){0, 1, 2, 3} < (int32_t)(runs.end - runs.begin);
            passed |= (uint64_t)wu_mask_bits(in_run & sieve(search, columns.row[0], columns.row[1], slack))
                      << i * WU_LANES;
            firsts[i] = runs.begin;
            runs.begin += WU_LANES;
        }
        WU_EACH_BIT_OF(bit, 0, passed) {
            uint32_t index = indices[count] = entries[firsts[bit / WU_LANES] + bit % WU_LANES].index;
            __builtin_prefetch(&world->actors->slots.items[index]);
            count += (world->space->places.items[index].flags & filed_or_loose) == filed;
        }
        wu_search_look(indices, count, look, search);
    }
}

/* Shows `look` each body that the entries don't speak for, and that may be in the area. */
void wu_search_loose(WuSpace *space, uint32_t tier, WuRectangle area, WuInspection *look, void *search);

/* Both of those. */
WU_INLINE void wu_search(const WuWorld *world, uint32_t tier, WuRectangle area, float margin, WuSieve *sieve,
                         WuInspection *look, void *search) {
    wu_search_entries(world, tier, area, margin, sieve, look, search);
    if (WU_UNLIKELY(world->space->grids[tier].loose.count))
        wu_search_loose(world->space, tier, wu_rectangle_widened(area, margin), look, search);
}

WU_INLINE WuMask wu_sieve_rectangle(WuRectangle area, WuLanes x, WuLanes z, float slack) {
    area = wu_rectangle_widened(area, slack);
    return (x >= area.low.x) & (x <= area.high.x) & (z >= area.low.y) & (z <= area.high.y);
}

/* far.c: for the nearest body when it is far away, or on a layer that few are on. */
/* Counts the bodies that a search by cells has had to look at, and makes the grid's tree once they outweigh it.
 */
void wu_far_consider(const WuWorld *world, uint32_t tier, uint32_t looked_at);
/* Shows `look` the bodies of that tree which are on the layers and may be within `*reach`, which it can lower.
 */
void wu_far_search(const WuWorld *world, uint32_t tier, WuVec2 center, uint32_t layers, const float *reach,
                   WuInspection *look, void *search);

/* The index of the body that a search should pass over, or 0. */
static inline uint32_t wu_search_ignored(const WuWorld *world, WuEntity ignore) {
    return wu_actor_find(world, ignore) ? ignore.index : 0;
}

#endif
