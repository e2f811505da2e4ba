/* Bodies sorted by cell. The table wraps round in both directions, so it needs no bounds, and its size follows
 * the number of bodies however far apart they are. Far cells share a slot, and distance tests tell them apart.
 *
 * A grid is a cache. A build depends only on the places, so a query can cause one without changing what
 * happens later. Between builds, short moves widen the searches, and other changes go on the loose list. */
#ifndef WU_BODY_GRID_H
#define WU_BODY_GRID_H

#include "base/modules.h"
#include "body/bvh.h"
#include "body/lanes.h"
#include <windup/pose.h>

/* Bodies in a crowd begin to push each other when the gap between them is this small. */
#define WU_ELBOW_ROOM 0.1f
/* The longest move that leaves a body's entry good. */
#define WU_GRID_NUDGE 0.4f
/* A radius that is within reach of nothing. The entry of a body too large for the cells has it, less its own.
 */
#define WU_OVERSIZE (-32.0f)

struct WuSpace;

typedef struct WuEntry {
    float x, z, radius;
    uint32_t index;
} WuEntry;

/* A body that has come, or moved far, since the build. A search files these by cells of their own, so that a
 * game which moves one body and then asks, over and over, doesn't pay for all that it has moved before. */
typedef struct WuLooseEntry {
    uint32_t index;
    uint32_t next; /* In its bucket, plus one. */
    int32_t column, row;
} WuLooseEntry;

#define WU_LOOSE_DENSITY 0.25f

typedef struct WuGrid {
    uint32_t members;
    WU_ARRAY(WuEntry) entries; /* With WU_LANES inert ones after the last. */
    WU_ARRAY(uint32_t) starts; /* The first entry of each cell, then the count. */
    WU_ARRAY(WuLooseEntry) loose;
    WU_ARRAY(uint32_t) buckets; /* The first loose entry of each, plus one. As many as `loose` has room for. */
    uint32_t filed;             /* How many loose entries are in buckets. */
    /* For the nearest of those that are far away: a fixed tree of the entries, made once it has proved worth
     * it. */
    WU_ARRAY(WuBvhNode) far;
    uint32_t far_work;
    uint32_t cell_bits, row_bits; /* The table has 2^cell_bits cells, 2^row_bits to a row. */
    float density;                /* Cells a metre. */
    float usual_radius, largest_radius;
    uint32_t oversize; /* How many bodies are larger than usual. */
    WuRectangle bounds;
    float drift, nudge; /* How far a body may be from its entry: from earlier ticks, and from this one. */
    uint32_t wasted;    /* Loose bodies that wide searches have looked at. */
    bool stale;
    bool layered; /* Its bodies are not all at one height. */
} WuGrid;

bool wu_grid_reserve(WuWorld *world, WuGrid *grid, uint32_t members);
void wu_grid_loosen(struct WuSpace *space, uint32_t tier, uint32_t index);
void wu_grid_build(const WuWorld *world, uint32_t tier);
void wu_grid_file_loose(const WuWorld *world, uint32_t tier);
/* The part of a build that fills the cells, once they are chosen. */
void wu_grid_sort(const WuWorld *world, uint32_t tier);

/* Work on a large grid comes in parts that threads can share. */
enum { WU_GRID_MOST_PARTS = 4, WU_GRID_FEWEST_FOR_PARTS = 16384 };

static inline uint32_t wu_grid_parts(const WuWorld *world, const WuGrid *grid) {
    return world->parallel.run && grid->members >= WU_GRID_FEWEST_FOR_PARTS ? WU_GRID_MOST_PARTS : 1;
}

static inline void wu_grid_run_parts(const WuWorld *world, WuWork *work, void *job, uint32_t parts) {
    if (parts > 1) world->parallel.run(world->parallel.user, work, job, parts);
    else work(job, 0, 1);
}

static inline float wu_entry_radius(const WuEntry *entry) {
    return entry->radius > 0 ? entry->radius : WU_OVERSIZE - entry->radius;
}

/* How far a body may be from its entry, with room for rounding. */
static inline float wu_grid_slack(const WuGrid *grid) { return grid->drift + grid->nudge + 0.03f; }

/* Builds it if a search would otherwise be wrong or slow. */
static inline const WuGrid *wu_grid_ready(const WuWorld *world, WuGrid *grid, uint32_t tier) {
    if (WU_UNLIKELY(grid->stale || grid->drift > WU_GRID_NUDGE || grid->wasted > 2 * grid->members + 64))
        wu_grid_build(world, tier);
    if (WU_UNLIKELY(grid->filed < grid->loose.count)) wu_grid_file_loose(world, tier);
    return grid;
}

static inline int32_t wu_loose_cell(float at) {
    return (int32_t)(wu_clamp(at, -WU_MAX_COORDINATE, WU_MAX_COORDINATE) * WU_LOOSE_DENSITY +
                     WU_MAX_COORDINATE);
}

static inline uint32_t *wu_loose_bucket(const WuGrid *grid, int32_t column, int32_t row) {
    uint32_t mixed = (uint32_t)column * 0x9E3779B1u + (uint32_t)row * 0xC13FA9A9u;
    return &grid->buckets.items[(uint64_t)mixed * grid->buckets.count >> 32];
}

/* Truncation makes the cells along each axis twice as wide, which does no harm. */
static inline uint32_t wu_grid_cell(const WuGrid *grid, float x, float z) {
    uint32_t column = (uint32_t)(int32_t)(x * grid->density), row = (uint32_t)(int32_t)(z * grid->density);
    return ((row << grid->row_bits) + column) & ((1u << grid->cell_bits) - 1);
}

WU_INLINE WuMask wu_grid_cells(const WuGrid *grid, WuLanes x, WuLanes z) {
    typedef uint32_t Unsigned __attribute__((vector_size(16)));
    Unsigned column = (Unsigned)wu_lanes_truncate(x * grid->density),
             row = (Unsigned)wu_lanes_truncate(z * grid->density);
    return (WuMask)(((row << grid->row_bits) + column) & ((1u << grid->cell_bits) - 1));
}

/* Walks runs of entries that between them hold, once, each entry in a rectangle. */
typedef struct WuRuns {
    uint32_t begin, end;
    uint32_t cell, width, rows, wrapped;
} WuRuns;

WU_INLINE WuRuns wu_grid_runs(const WuGrid *grid, WuRectangle area) {
    float left = wu_max(area.low.x, grid->bounds.low.x), right = wu_min(area.high.x, grid->bounds.high.x);
    float top = wu_max(area.low.y, grid->bounds.low.y), bottom = wu_min(area.high.y, grid->bounds.high.y);
    if (!(left <= right && top <= bottom)) return (WuRuns){0};
    uint32_t width = (uint32_t)((int32_t)(right * grid->density) - (int32_t)(left * grid->density)) + 1;
    uint32_t rows = (uint32_t)((int32_t)(bottom * grid->density) - (int32_t)(top * grid->density)) + 1;
    uint32_t pitch = 1u << grid->row_bits, all_rows = 1u << (grid->cell_bits - grid->row_bits);
    if (WU_UNLIKELY(width > pitch)) {
        rows += width >> grid->row_bits;
        width = pitch;
    }
    return (WuRuns){
        .cell = wu_grid_cell(grid, left, top), .width = width, .rows = rows < all_rows ? rows : all_rows};
}

WU_INLINE bool wu_grid_next_run(const WuGrid *grid, WuRuns *runs) {
    const uint32_t *starts = grid->starts.items;
    if (WU_UNLIKELY(runs->wrapped)) {
        runs->begin = 0;
        runs->end = starts[runs->wrapped];
        runs->wrapped = 0;
        return true;
    }
    if (!runs->rows) return false;
    uint32_t cells = 1u << grid->cell_bits, past = runs->cell + runs->width;
    if (WU_UNLIKELY(past > cells)) {
        runs->wrapped = past - cells;
        past = cells;
    }
    runs->begin = starts[runs->cell];
    runs->end = starts[past];
    runs->cell = (runs->cell + (1u << grid->row_bits)) & (cells - 1);
    runs->rows--;
    return true;
}

/* In a grid that outgrows the cache, asks for the first few runs at once in place of waiting for each in turn.
 */
WU_INLINE void wu_grid_fetch(const WuGrid *grid, WuRuns runs) {
    if (grid->cell_bits < 14) return;
    for (uint32_t i = 0; i < 8 && wu_grid_next_run(grid, &runs); i++) {
        __builtin_prefetch(&grid->entries.items[runs.begin]);
        __builtin_prefetch(&grid->entries.items[runs.begin] + 3);
        __builtin_prefetch(&grid->entries.items[runs.end] + 2);
    }
}

/* The columns x, z, radius and index of four entries. */
WU_INLINE WuLaneBlock wu_grid_columns(const WuEntry *entries) {
    return wu_transpose(wu_lanes_load(entries), wu_lanes_load(entries + 1), wu_lanes_load(entries + 2),
                        wu_lanes_load(entries + 3));
}

#endif
