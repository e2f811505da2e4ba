/* The walk that every search for bodies makes. It is inlined so that each search's two tests are. */
#ifndef WU_SPACE_SEARCH_H
#define WU_SPACE_SEARCH_H

#include "space/state.h"

/* Rules out entries, four at a time, whose bodies can't matter even if they are `slack` away from them. */
typedef WuMask WuSieve(const void *search, WuLanes x, WuLanes z, float slack);
/* Looks at a body, by its actor index. */
typedef void WuLook(void *search, uint32_t index);

/* Shows `look` each body of a ready grid whose entry passes the sieve and may be in the area, once. */
WU_INLINE void wu_search_entries(const WuSpace *space, uint32_t tier, WuRectangle area, float margin,
                                 WuSieve *sieve, WuLook *look, void *search) {
    const WuGrid *grid = &space->grids[tier];
    uint32_t filed = (uint32_t)WU_PLACE_IN << tier, filed_or_loose = filed | (uint32_t)WU_PLACE_LOOSE << tier;
    float slack = wu_grid_slack(grid) + margin;
    for (WuRuns runs = wu_grid_runs(grid, wu_rectangle_widened(area, slack)); wu_grid_next_run(grid, &runs);) {
        for (uint32_t first = runs.begin; first < runs.end; first += WU_LANES) {
            const WuEntry *entries = &grid->entries.items[first];
            WuQuad columns = wu_grid_columns(entries);
            WuMask in_run = (WuMask){0, 1, 2, 3} < (int32_t)(runs.end - first);
            uint32_t bits = wu_mask_bits(in_run & sieve(search, columns.row[0], columns.row[1], slack));
            for (; bits; bits &= bits - 1) {
                uint32_t index = entries[__builtin_ctz(bits)].index;
                if ((space->places.items[index].flags & filed_or_loose) == filed) look(search, index);
            }
        }
    }
}

/* Shows `look` each body that the entries don't speak for. */
WU_INLINE void wu_search_loose(const WuSpace *space, uint32_t tier, WuLook *look, void *search) {
    const WuGrid *grid = &space->grids[tier];
    for (uint32_t i = 0; i < grid->loose.count; i++)
        if (wu_in_tier(&space->places.items[grid->loose.items[i]], tier)) look(search, grid->loose.items[i]);
}

/* Whether a body is on those layers and is not the one to ignore. */
static inline bool wu_search_selects(const WuWorld *world, const WuBody *body, uint32_t index, uint32_t layers,
                                     WuEntity ignore) {
    if (layers && !(body->layers & layers)) return false;
    return index != ignore.index || !wu_same(ignore, wu_actor_at(world, index));
}

#endif
