#include "space/state.h"

enum { FEWEST_CELL_BITS = 6, RADIUS_BUCKETS = 64 };
/* One body in this many may be too large for the cells, and is dealt with on its own. */
enum { OVERSIZE_SHARE = 16 };
#define GHOST_CELL 2.0f

static uint32_t cell_bits_for(uint32_t members) {
    uint32_t bits = FEWEST_CELL_BITS;
    while (1u << bits < members + members / 4) bits++;
    return bits;
}

bool wu_grid_reserve(WuWorld *world, WuGrid *grid, uint32_t members) {
    if (!wu_array_reserve(world->heap, &grid->entries, members + WU_LANES)) return false;
    uint32_t room = grid->entries.capacity - WU_LANES;
    if (!grid->starts.items) grid->stale = true;
    return wu_array_reserve(world->heap, &grid->starts, (1u << cell_bits_for(members)) + 2) &&
           wu_array_reserve(world->heap, &grid->loose, 64 + room / 32);
}

void wu_grid_loosen(WuSpace *space, uint32_t tier, uint32_t index) {
    WuGrid *grid = &space->grids[tier];
    WuPlace *place = &space->places.items[index];
    if (grid->stale || place->flags & WU_PLACE_LOOSE << tier) return;
    if (grid->loose.count == grid->loose.capacity) {
        grid->stale = true;
        return;
    }
    grid->loose.items[grid->loose.count++] = index;
    wu_set_flag(place, (uint32_t)WU_PLACE_LOOSE << tier, true);
}

/* Cells are made for the crowd's usual bodies: a few giants must not make them large for everyone. */
static inline void choose_cells(WuSpace *space, WuGrid *grid, uint32_t tier) {
    uint32_t users[RADIUS_BUCKETS + 1] = {0};
    float radii[RADIUS_BUCKETS + 1] = {0};
    grid->largest_radius = 0;
    for (uint32_t i = 1; i < space->shapes.count; i++) {
        const WuShape *shape = &space->shapes.items[i];
        if (!shape->users || (tier != WU_TIER_RIDERS && shape->body.ghost != (tier == WU_TIER_GHOSTS)))
            continue;
        uint32_t bucket = (uint32_t)(shape->body.radius * (RADIUS_BUCKETS / WU_MAX_RADIUS));
        users[bucket] += shape->users;
        radii[bucket] = wu_max(radii[bucket], shape->body.radius);
        grid->largest_radius = wu_max(grid->largest_radius, shape->body.radius);
    }
    uint32_t usual = (uint32_t)(grid->largest_radius * (RADIUS_BUCKETS / WU_MAX_RADIUS));
    for (uint32_t larger = users[usual]; usual && larger <= grid->members / OVERSIZE_SHARE;)
        larger += users[--usual];
    grid->usual_radius = radii[usual];
    for (WuShape *shape = space->shapes.items; shape < space->shapes.items + space->shapes.count; shape++)
        shape->filed_radius = shape->body.radius > grid->usual_radius ? WU_OVERSIZE : shape->body.radius;
    grid->density = 1 / (tier == WU_TIER_CROWD ? 2 * grid->usual_radius + WU_ELBOW_ROOM : GHOST_CELL);
    grid->cell_bits = cell_bits_for(grid->members);
    grid->row_bits = (grid->cell_bits + 1) / 2;
}

/* The columns x, y, z and yaw of a body, as far as a grid needs them. */
WU_INLINE WuLanes stance_of(const WuWorld *world, const WuPlace *places, uint32_t index, bool riding) {
    if (!riding) return wu_lanes_load(&places[index].now);
    WuVec3 position = wu_place_position(world, index);
    return (WuLanes){position.x, position.y, position.z, 0};
}

/* A counting sort. Cells are counted two places on, so that handing out the entries leaves each cell's start where
 * it belongs. */
WU_INLINE void sort(const WuWorld *world, WuGrid *grid, const WuBits *members, bool riding) {
    const WuPlace *places = world->space->places.items;
    const WuShape *shapes = world->space->shapes.items;
    uint32_t cells = 1u << grid->cell_bits, *starts = grid->starts.items;
    memset(starts, 0, (cells + 2) * sizeof *starts);
    WuLanes low = wu_lanes(INFINITY), high = wu_lanes(-INFINITY);
    WU_EACH_BIT(index, members) {
        WuLanes stance = stance_of(world, places, index, riding);
        starts[wu_grid_cell(grid, stance[0], stance[2]) + 2]++;
        low = wu_lanes_min(low, stance);
        high = wu_lanes_max(high, stance);
    }
    grid->bounds = (WuRectangle){{low[0], low[2]}, {high[0], high[2]}};
    grid->layered = low[1] < high[1];
    for (uint32_t cell = 2, sum = 0; cell < cells + 2; cell++) starts[cell] = sum += starts[cell];
    WU_EACH_BIT(index, members) {
        WuLanes stance = stance_of(world, places, index, riding);
        /* Up to a millimetre, so that bodies on one point have a direction to part in. */
        float x = (float)(int32_t)(index * 0x9E3779B1u) * 0x1p-41f, z = (float)(int32_t)(index * 0xC13FA9A9u) * 0x1p-41f;
        grid->entries.items[starts[wu_grid_cell(grid, stance[0], stance[2]) + 1]++] =
            (WuEntry){stance[0] + x, stance[2] + z, shapes[places[index].shape].filed_radius, index};
    }
}

void wu_grid_build(const WuWorld *world, uint32_t tier) {
    WuSpace *space = world->space;
    WuGrid grid = space->grids[tier];
    WuBits members = space->members[tier];
    for (uint32_t i = 0; i < grid.loose.count; i++)
        wu_set_flag(&space->places.items[grid.loose.items[i]], (uint32_t)WU_PLACE_LOOSE << tier, false);
    grid.loose.count = grid.wasted = 0;
    grid.drift = grid.nudge = 0;
    grid.stale = false;
    grid.entries.count = grid.members;
    choose_cells(space, &grid, tier);
    if (tier == WU_TIER_RIDERS) sort(world, &grid, &members, true);
    else sort(world, &grid, &members, false);
    for (uint32_t i = 0; i < WU_LANES; i++) grid.entries.items[grid.members + i] = (WuEntry){.radius = WU_OVERSIZE};
    space->grids[tier] = grid;
}
