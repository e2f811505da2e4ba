#include "space/neighbours.h"

/* A run longer than the first is searched lane by lane, and a lane looks at no more than the second. That
 * bounds the cost of bodies heaped on one point; it is more than can fit without overlapping. */
enum { LONGEST_RUN = 32, MOST_A_LANE = 24 };

WU_INLINE void feel(WuCrush *crush, WuLanes x, WuLanes z, WuLanes reach, float weight) {
    x -= crush->x;
    z -= crush->z;
    WuLanes distance = wu_lanes_length(x, z), inverse = 1 / distance;
    WuLanes overlap = wu_lanes_max(reach - distance, wu_lanes(0));
    x *= inverse;
    z *= inverse;
    /* A body meets itself too, with no direction, so that it adds only to the pressure. */
    crush->push_x += x * (overlap * weight);
    crush->push_z += z * (overlap * weight);
    crush->pressure += overlap * weight;
    WuLanes ahead = x * crush->way_x + z * crush->way_z - WU_AHEAD;
    crush->blocked = wu_lanes_max(crush->blocked, wu_lanes_max(overlap - WU_BRAKING_LAG, wu_lanes(0)) * ahead);
}

WU_INLINE WuLanes if_level_with(const WuCrush *crush, WuVec2 height, WuLanes reach) {
    return wu_lanes_if((crush->top > height.x) & (crush->bottom < height.y), reach);
}

/* Runs are counted through three laps of the table, so that one that wraps round is still a range. */
WU_INLINE uint32_t lap_start(const WuGrid *grid, uint32_t cell) {
    return grid->starts.items[cell & ((1u << grid->cell_bits) - 1)] +
           (cell >> grid->cell_bits) * grid->entries.count;
}

WU_INLINE void feel_run(const WuSpace *space, WuCrush *crush, uint32_t begin, uint32_t end, bool layered) {
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    uint32_t count = grid->entries.count, slot = begin;
    while (slot >= count) slot -= count;
    for (; begin < end; begin++) {
        WuLanes other = wu_lanes_load(&grid->entries.items[slot]);
        WuLanes reach = crush->reach + wu_lanes(other[2]);
        if (layered) reach = if_level_with(crush, space->heights.items[slot], reach);
        feel(crush, wu_lanes(other[0]), wu_lanes(other[1]), reach, 1);
        slot = slot + 1 == count ? 0 : slot + 1;
    }
}

static inline uint32_t later(uint32_t a, uint32_t b) { return a > b ? a : b; }
static inline uint32_t earlier(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* For a row in which the batch is spread along a dense crowd, or is in a heap. */
static void feel_long_run(const WuSpace *space, WuCrush *crush, const uint32_t cells[WU_LANES], uint32_t shift,
                          uint32_t begin, uint32_t end, uint32_t own, uint32_t tick) {
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    for (uint32_t lane = 0; lane < WU_LANES; lane++) {
        uint32_t from = later(begin, lap_start(grid, cells[lane] + shift - 1));
        uint32_t to = earlier(end, lap_start(grid, cells[lane] + shift + 2));
        if (from >= to) continue;
        begin = to;
        if (to - from > MOST_A_LANE) {
            from += ((own ^ tick << 16) * 0x9E3779B1u >> 8) % (to - from - MOST_A_LANE + 1);
            to = from + MOST_A_LANE;
        }
        feel_run(space, crush, from, to, grid->layered);
    }
}

WU_INLINE void feel_rows(const WuSpace *space, WuCrush *crush, uint32_t first, uint32_t tick, bool layered) {
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    uint32_t cells[WU_LANES], pitch = 1u << grid->row_bits, shift = (1u << grid->cell_bits) - pitch;
    for (uint32_t lane = 0; lane < WU_LANES; lane++) {
        const WuEntry *entry = &grid->entries.items[earlier(first + lane, grid->entries.count - 1)];
        cells[lane] = wu_grid_cell(grid, entry->x, entry->z);
    }
    /* In a sparse table the runs can overlap, and no entry may count twice. */
    uint32_t done = lap_start(grid, cells[0] + shift - 1), lap_end = done + grid->entries.count;
    for (uint32_t row = 0; row < 3; row++, shift += pitch) {
        uint32_t begin = later(done, lap_start(grid, cells[0] + shift - 1));
        done = later(begin, earlier(lap_end, lap_start(grid, cells[WU_LANES - 1] + shift + 2)));
        if (WU_UNLIKELY(done - begin > LONGEST_RUN)) {
            WuCrush copy = *crush;
            feel_long_run(space, &copy, cells, shift, begin, done, first, tick);
            *crush = copy;
        } else {
            feel_run(space, crush, begin, done, layered);
        }
    }
}

static float true_radius(const WuSpace *space, const WuEntry *entry) {
    return entry->radius > 0 ? entry->radius : wu_place_body(space, &space->places.items[entry->index])->radius;
}

/* The smaller of two bodies gives way more. */
static void feel_contacts(const WuSpace *space, WuCrush *crush, uint32_t first) {
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    for (uint32_t i = space->first_contacts.items[first / WU_LANES]; i; i = space->contacts.items[i].next) {
        uint32_t lane = space->contacts.items[i].other_and_lane % WU_LANES;
        uint32_t slot = space->contacts.items[i].other_and_lane / WU_LANES;
        const WuEntry *other = &grid->entries.items[slot];
        float own = true_radius(space, &grid->entries.items[first + lane]), radius = true_radius(space, other);
        WuLanes reach =
            wu_lanes_if((WuMask){0, 1, 2, 3} == (int32_t)lane, wu_lanes(own + radius + WU_ELBOW_ROOM));
        if (grid->layered) reach = if_level_with(crush, space->heights.items[slot], reach);
        feel(crush, wu_lanes(other->x), wu_lanes(other->z), reach, 2 * radius / (own + radius));
    }
}

void wu_crush_feel(const WuSpace *space, uint32_t first, uint32_t tick, WuCrush *crush) {
    WuCrush felt = *crush;
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    WuLanes own = wu_lanes_max(felt.reach + (felt.reach - WU_ELBOW_ROOM), wu_lanes(0));
    felt.pressure = -own;
    if (grid->layered) feel_rows(space, &felt, first, tick, true);
    else feel_rows(space, &felt, first, tick, false);
    *crush = felt;
    if (space->contacts.count > 1) feel_contacts(space, crush, first);
}

static void add_contact(WuSpace *space, uint32_t slot, uint32_t other) {
    uint32_t *first = &space->first_contacts.items[slot / WU_LANES];
    space->contacts.items[space->contacts.count] = (WuContact){*first, other * WU_LANES + slot % WU_LANES};
    *first = space->contacts.count++;
}

/* A pair is found by the larger of the two. */
static void find_contacts_of(WuSpace *space, uint32_t slot) {
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    const WuEntry *large = &grid->entries.items[slot];
    WuVec2 point = {large->x, large->z};
    float radius = true_radius(space, large), furthest = 2 * radius + WU_ELBOW_ROOM;
    for (WuRuns runs = wu_grid_runs(grid, wu_rectangle_around(point, point, furthest));
         wu_grid_next_run(grid, &runs);) {
        for (uint32_t other = runs.begin; other < runs.end; other++) {
            const WuEntry *entry = &grid->entries.items[other];
            float x = entry->x - point.x, z = entry->z - point.y, square = x * x + z * z;
            if (square >= furthest * furthest) continue;
            float other_radius = true_radius(space, entry), reach = radius + other_radius + WU_ELBOW_ROOM;
            if (square >= reach * reach || other_radius > radius || (other_radius == radius && other >= slot))
                continue;
            if (space->contacts.count + 2 > space->contacts.capacity) return;
            add_contact(space, slot, other);
            add_contact(space, other, slot);
        }
    }
}

void wu_contacts_find(WuSpace *space) {
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    space->contacts.count = 1;
    if (grid->largest_radius == grid->usual_radius) return;
    memset(space->first_contacts.items, 0, (grid->entries.count / WU_LANES + 1) * sizeof(uint32_t));
    for (uint32_t slot = 0; slot < grid->entries.count && space->contacts.count + 2 <= space->contacts.capacity;
         slot++)
        if (grid->entries.items[slot].radius < 0) find_contacts_of(space, slot);
}
