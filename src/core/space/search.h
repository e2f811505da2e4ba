/* The walk that every search for bodies makes. It is inlined so that each search's two tests are. */
#ifndef WU_SPACE_SEARCH_H
#define WU_SPACE_SEARCH_H

#include "space/state.h"

/* Rules out entries, four at a time, whose bodies can't matter even if they are `slack` away from them. */
typedef WuMask WuSieve(const void *search, WuLanes x, WuLanes z, float slack);
/* Looks at a body, by its actor index. */
typedef void WuLook(void *search, uint32_t index);

WU_INLINE void wu_search_look(const WuWorld *world, uint32_t tier, const uint32_t *indices, uint32_t count,
                              WuLook *look, void *search) {
    const WuSpace *space = world->space;
    uint32_t filed = (uint32_t)WU_PLACE_IN << tier, filed_or_loose = filed | (uint32_t)WU_PLACE_LOOSE << tier;
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(&space->places.items[indices[i]]);
        __builtin_prefetch(&world->actors->slots.items[indices[i]]);
    }
    for (uint32_t i = 0; i < count; i++)
        if ((space->places.items[indices[i]].flags & filed_or_loose) == filed) look(search, indices[i]);
}

/* Shows `look` each body of a ready grid whose entry passes the sieve and may be in the area, once. What passes
 * is listed without a branch, and its places are then fetched together. */
WU_INLINE void wu_search_entries(const WuWorld *world, uint32_t tier, WuRectangle area, float margin,
                                 WuSieve *sieve, WuLook *look, void *search) {
    const WuGrid *grid = &world->space->grids[tier];
    float slack = wu_grid_slack(grid) + margin;
    uint32_t passed[64];
    WuRuns runs = wu_grid_runs(grid, wu_rectangle_widened(area, slack));
    wu_grid_fetch(grid, runs);
    for (bool more = true; more;) {
        uint32_t count = 0;
        while (count <= WU_COUNT(passed) - WU_LANES &&
               (more = runs.begin < runs.end || wu_grid_next_run(grid, &runs))) {
            const WuEntry *entries = &grid->entries.items[runs.begin];
            WuQuad columns = wu_grid_columns(entries);
            WuMask in_run = (WuMask){0, 1, 2, 3} < (int32_t)(runs.end - runs.begin);
            uint32_t bits = wu_mask_bits(in_run & sieve(search, columns.row[0], columns.row[1], slack));
            for (uint32_t lane = 0; lane < WU_LANES; lane++) {
                passed[count] = entries[lane].index;
                count += bits >> lane & 1;
            }
            runs.begin += WU_LANES;
        }
        wu_search_look(world, tier, passed, count, look, search);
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
