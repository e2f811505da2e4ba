/* The counting sort that fills a grid. It comes in parts that write no memory in common, so that threads can
 * share a large one, and its result is the same for any number of them. */
#include "body/state.h"

enum { WORD = 64 };

typedef struct Sort {
    const WuWorld *world;
    WuGrid *grid;
    WuBits members;
    uint32_t *cells; /* By actor index. */
    uint32_t parts;
    WuLanes low[WU_GRID_MOST_PARTS], high[WU_GRID_MOST_PARTS];
    uint32_t totals[WU_GRID_MOST_PARTS];
} Sort;

/* Here a part is a range of bodies. */
static void find_cells_of(Sort *sort, uint32_t part) {
    const WuPlace *places = sort->world->space->places.items;
    const WuGrid grid = *sort->grid;
    uint32_t *cells = sort->cells, words = sort->members.count;
    WuLanes low = wu_lanes(INFINITY), high = wu_lanes(-INFINITY);
    for (uint32_t word = words * part / sort->parts, end = words * (part + 1) / sort->parts; word < end;
         word++) {
        WU_EACH_BIT_OF(index, word, sort->members.items[word]) {
            WuLanes stance = wu_place_lanes(sort->world, &places[index], index);
            cells[index] = (uint32_t)wu_grid_cells(&grid, stance, WU_SHUFFLE(stance, stance, 2, 2, 2, 2))[0];
            low = wu_lanes_min(low, stance);
            high = wu_lanes_max(high, stance);
        }
    }
    sort->low[part] = low;
    sort->high[part] = high;
}

static void find_cells(void *job, uint32_t begin, uint32_t end) {
    for (uint32_t part = begin; part < end; part++) find_cells_of(job, part);
}

/* From here on a part is a range of cells, and this many of them. */
static uint32_t part_size(const Sort *sort) { return (1u << sort->grid->cell_bits) / sort->parts; }

WU_INLINE uint64_t members_in(const Sort *sort, uint32_t word, uint32_t first, uint32_t size) {
    uint64_t members = sort->members.items[word], inside = 0;
    if (sort->parts == 1 || !members) return members;
    for (uint32_t i = 0; i < WORD; i += WU_LANES) {
        WuMask cells = (WuMask)wu_lanes_load(&sort->cells[word * WORD + i]);
        inside |= (uint64_t)wu_mask_bits((cells & -(int32_t)size) == (int32_t)first) << i;
    }
    return members & inside;
}

static void count_bodies(void *job, uint32_t begin, uint32_t end) {
    Sort *sort = job;
    const uint32_t *cells = sort->cells, size = part_size(sort);
    uint32_t *starts = sort->grid->starts.items;
    for (uint32_t part = begin; part < end; part++) {
        memset(starts + part * size, 0, size * sizeof *starts);
        for (uint32_t word = 0; word < sort->members.count; word++)
            WU_EACH_BIT_OF(index, word, members_in(sort, word, part * size, size)) starts[cells[index]]++;
        WuMask sum = {0}, zero = {0};
        for (uint32_t *four = starts + part * size; four < starts + (part + 1) * size; four += WU_LANES) {
            WuMask running = (WuMask)wu_lanes_load(four);
            running += WU_SHUFFLE(running, zero, 4, 0, 1, 2);
            running += WU_SHUFFLE(running, zero, 4, 4, 0, 1);
            wu_lanes_store(four, (WuLanes)(sum + running));
            sum += WU_SHUFFLE(running, running, 3, 3, 3, 3);
        }
        sort->totals[part] = (uint32_t)sum[0];
    }
}

/* Entries are written all over memory, so a word's are asked for before any is written. */
WU_INLINE void file_word(const Sort *sort, uint32_t word, uint64_t members) {
    const WuPlace *places = sort->world->space->places.items;
    const WuBodyShape *shapes = sort->world->space->shapes.items;
    const uint32_t *cells = sort->cells;
    uint32_t *starts = sort->grid->starts.items;
    WuEntry *entries = sort->grid->entries.items, *slots[WORD], **slot = slots;
    WU_EACH_BIT_OF(index, word, members) {
        *slot = &entries[--starts[cells[index]]];
        __builtin_prefetch(*slot++, 1);
        __builtin_prefetch(&places[index]);
    }
    slot = slots;

    WU_EACH_BIT_OF(index, word, members) {
        WuEntry *entry = *slot++;
        WuLanes stance = wu_place_lanes(sort->world, &places[index], index);
        /* Up to a millimetre, so that bodies on one point have a direction to part in. */
        WuMask noise = {(int32_t)(index * 0x9E3779B1u), (int32_t)(index * 0xC13FA9A9u)};
        wu_lanes_store(entry, WU_SHUFFLE(stance, stance, 0, 2, 0, 0) + wu_lanes_from(noise) * 0x1p-41f);
        entry->radius = shapes[places[index].shape].filed_radius;
        entry->index = index;
    }
}

/* Each cell is filled from its end, which leaves its start behind. */
static void file_bodies(void *job, uint32_t begin, uint32_t end) {
    const Sort *sort = job;
    uint32_t *starts = sort->grid->starts.items, size = part_size(sort);
    for (uint32_t part = begin; part < end; part++) {
        uint32_t before = 0;
        for (uint32_t earlier = 0; earlier < part; earlier++) before += sort->totals[earlier];
        for (uint32_t *start = starts + part * size, *past = start + size; before && start < past; start++)
            *start += before;
        for (uint32_t word = 0; word < sort->members.count; word++)
            file_word(sort, word, members_in(sort, word, part * size, size));
    }
}

void wu_grid_sort(const WuWorld *world, uint32_t tier) {
    static WuWork *const stages[] = {find_cells, count_bodies, file_bodies};
    WuSpace *space = world->space;
    WuGrid *grid = &space->grids[tier];
    Sort sort = {world, grid, space->members[tier], space->cells.items, .parts = wu_grid_parts(world, grid)};
    for (size_t i = 0; i < WU_COUNT(stages); i++) wu_grid_run_parts(world, stages[i], &sort, sort.parts);

    WuLanes low = sort.low[0], high = sort.high[0];
    for (uint32_t part = 1; part < sort.parts; part++) {
        low = wu_lanes_min(low, sort.low[part]);
        high = wu_lanes_max(high, sort.high[part]);
    }
    grid->bounds = (WuRectangle){{low[0], low[2]}, {high[0], high[2]}};
    grid->layered = low[1] < high[1];
    grid->starts.items[1u << grid->cell_bits] = grid->entries.count = grid->members;
    for (uint32_t i = 0; i < WU_LANES; i++)
        grid->entries.items[grid->members + i] = (WuEntry){.radius = WU_OVERSIZE};
}
