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
static void choose_cells(const WuSpace *space, WuGrid *grid, uint32_t tier) {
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
    grid->density = 1 / (tier == WU_TIER_CROWD ? 2 * grid->usual_radius + WU_ELBOW_ROOM : GHOST_CELL);
    grid->cell_bits = cell_bits_for(grid->members);
    grid->row_bits = (grid->cell_bits + 1) / 2;
}

/* Up to a millimetre, so that bodies on one point have a direction to part in. */
static inline WuVec2 entry_point(WuVec3 position, uint32_t index) {
    uint32_t noise = index * 0x9E3779B1u;
    return (WuVec2){position.x + (float)(int32_t)noise * 0x1p-41f,
                    position.z + (float)(int32_t)(noise * 0x85EBCA6Bu) * 0x1p-41f};
}

void wu_grid_build(const WuWorld *world, uint32_t tier) {
    WuSpace *space = world->space;
    WuGrid *live = &space->grids[tier];
    for (uint32_t i = 0; i < live->loose.count; i++)
        wu_set_flag(&space->places.items[live->loose.items[i]], (uint32_t)WU_PLACE_LOOSE << tier, false);
    choose_cells(space, live, tier);

    WuGrid grid = *live;
    grid.loose.count = grid.wasted = 0;
    grid.drift = grid.nudge = 0;
    grid.stale = grid.layered = false;
    grid.bounds = WU_NOWHERE;
    grid.entries.count = grid.members;

    /* Counted two places on, so that handing out the entries leaves each cell's start where it belongs. */
    uint32_t cells = 1u << grid.cell_bits, *starts = grid.starts.items;
    memset(starts, 0, (cells + 2) * sizeof *starts);
    WU_EACH_BIT(index, &space->members[tier]) {
        WuVec2 point = entry_point(wu_place_position(world, index), index);
        starts[wu_grid_cell(&grid, point.x, point.y) + 2]++;
        grid.bounds = wu_rectangle_joined(grid.bounds, (WuRectangle){point, point});
    }
    for (uint32_t cell = 2, sum = 0; cell < cells + 2; cell++) starts[cell] = sum += starts[cell];
    WU_EACH_BIT(index, &space->members[tier]) {
        WuVec3 position = wu_place_position(world, index);
        WuVec2 point = entry_point(position, index);
        float radius = wu_place_body(space, &space->places.items[index])->radius;
        grid.layered |= position.y != 0;
        grid.entries.items[starts[wu_grid_cell(&grid, point.x, point.y) + 1]++] =
            (WuEntry){point.x, point.y, radius > grid.usual_radius ? WU_OVERSIZE : radius, index};
    }
    for (uint32_t i = 0; i < WU_LANES; i++)
        grid.entries.items[grid.members + i] = (WuEntry){.radius = WU_OVERSIZE};
    *live = grid;
}
