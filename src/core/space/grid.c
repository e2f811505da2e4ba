#include "space/state.h"

enum { FEWEST_CELL_BITS = 6, RADIUS_BUCKETS = 64 };
#define GHOST_CELL 2.0f
#define TRIES_AN_OVERSIZE 40.0f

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

typedef struct Bucket {
    uint32_t users;
    float radius; /* The largest in it. */
} Bucket;

/* Cells as wide as the largest body would give each small one too many others to try, and a body that is wider
 * than the cells costs many tries too. This picks the radius at which a packed crowd needs the fewest. */
static void choose_usual_radius(WuGrid *grid, const Bucket *buckets, uint32_t last) {
    float area = 0, fewest = INFINITY;
    for (uint32_t i = 0; i <= last; i++)
        area += (float)buckets[i].users * 3.6f * buckets[i].radius * buckets[i].radius;
    for (uint32_t i = last + 1, larger = 0; i--; larger += buckets[i].users) {
        float cell = 2 * buckets[i].radius + WU_ELBOW_ROOM, members = (float)grid->members;
        float tries =
            2.25f * cell * cell * members / wu_max(area, 1e-6f) + TRIES_AN_OVERSIZE * (float)larger / members;
        if (!buckets[i].users || tries >= fewest) continue;
        fewest = tries;
        grid->usual_radius = buckets[i].radius;
        grid->oversize = larger;
    }
}

static void choose_cells(WuSpace *space, WuGrid *grid, uint32_t tier) {
    const float buckets_a_metre = RADIUS_BUCKETS / WU_MAX_RADIUS;
    Bucket buckets[RADIUS_BUCKETS + 1] = {0};
    WuShape *shapes = space->shapes.items, *end = shapes + space->shapes.count;
    grid->largest_radius = 0;
    for (const WuShape *shape = shapes; shape < end; shape++) {
        if (!shape->users || (tier != WU_TIER_RIDERS && shape->body.ghost != (tier == WU_TIER_GHOSTS)))
            continue;
        Bucket *bucket = &buckets[(uint32_t)(shape->body.radius * buckets_a_metre)];
        *bucket = (Bucket){bucket->users + shape->users, wu_max(bucket->radius, shape->body.radius)};
        grid->largest_radius = wu_max(grid->largest_radius, shape->body.radius);
    }
    grid->density = 1 / GHOST_CELL;
    /* Ghosts meet nobody, so more can share a cell, and a smaller table stays in the cache. */
    grid->cell_bits = cell_bits_for(tier == WU_TIER_CROWD ? grid->members : grid->members / 2);
    grid->row_bits = (grid->cell_bits + 1) / 2;
    if (tier != WU_TIER_CROWD) return;
    choose_usual_radius(grid, buckets, (uint32_t)(grid->largest_radius * buckets_a_metre));
    grid->density = 1 / (2 * grid->usual_radius + WU_ELBOW_ROOM);
    for (WuShape *shape = shapes; shape < end; shape++)
        shape->filed_radius = shape->body.radius > grid->usual_radius ? WU_OVERSIZE : shape->body.radius;
}

/* The columns x, y, z and yaw of a body, as far as a grid needs them. */
WU_INLINE WuLanes stance_of(const WuWorld *world, const WuPlace *places, uint32_t index, bool riding) {
    if (!riding) return wu_lanes_load(&places[index].now);
    WuVec3 position = wu_place_position(world, index);
    return (WuLanes){position.x, position.y, position.z, 0};
}

/* The bodies of one word of members. The sort's tables are reached at random, so it asks for a whole group's
 * parts of them before it uses any. */
typedef struct Group {
    uint32_t count;
    uint32_t indices[64];
    uint32_t *counters[64];
} Group;

WU_INLINE void find_cells(const WuWorld *world, const WuGrid *grid, uint32_t word, uint64_t bits,
                          uint32_t *counters, bool riding, Group *group, WuLanes bounds[2]) {
    const WuPlace *places = world->space->places.items;
    uint32_t count = 0, mask = (1u << grid->cell_bits) - 1;
    for (; bits; bits &= bits - 1, count++) {
        uint32_t index = word * 64 + (uint32_t)__builtin_ctzll(bits);
        WuLanes stance = stance_of(world, places, index, riding);
        WuMask line = wu_lanes_truncate(stance * grid->density);
        uint32_t *counter = &counters[(((uint32_t)line[2] << grid->row_bits) + (uint32_t)line[0]) & mask];
        __builtin_prefetch(counter, 1);
        group->indices[count] = index;
        group->counters[count] = counter;
        bounds[0] = wu_lanes_min(bounds[0], stance);
        bounds[1] = wu_lanes_max(bounds[1], stance);
    }
    group->count = count;
}

WU_INLINE void file_group(const WuWorld *world, WuEntry *entries, const Group *group, bool riding) {
    const WuPlace *places = world->space->places.items;
    const WuShape *shapes = world->space->shapes.items;
    WuEntry *slots[64];
    for (uint32_t i = 0; i < group->count; i++)
        __builtin_prefetch(slots[i] = &entries[(*group->counters[i])++], 1);
    for (uint32_t i = 0; i < group->count; i++) {
        uint32_t index = group->indices[i];
        WuLanes stance = stance_of(world, places, index, riding);
        /* Up to a millimetre, so that bodies on one point have a direction to part in. */
        WuMask noise = {(int32_t)(index * 0x9E3779B1u), (int32_t)(index * 0xC13FA9A9u)};
        wu_lanes_store(slots[i], WU_SHUFFLE(stance, stance, 0, 2, 0, 0) + wu_lanes_from(noise) * 0x1p-41f);
        slots[i]->radius = shapes[places[index].shape].filed_radius;
        slots[i]->index = index;
    }
}

static void add_up(uint32_t *counts, uint32_t cells) {
    WuMask sum = {0}, zero = {0};
    for (uint32_t *four = counts; four < counts + cells; four += WU_LANES) {
        WuMask running = (WuMask)wu_lanes_load(four);
        running += WU_SHUFFLE(running, zero, 4, 0, 1, 2);
        running += WU_SHUFFLE(running, zero, 4, 4, 0, 1);
        wu_lanes_store(four, (WuLanes)(sum + running));
        sum += WU_SHUFFLE(running, running, 3, 3, 3, 3);
    }
}

/* A counting sort. Cells are counted two places on, so that handing out the entries leaves each cell's start
 * where it belongs. */
WU_INLINE void sort(const WuWorld *world, WuGrid *grid, WuBits members, bool riding) {
    uint32_t cells = 1u << grid->cell_bits, *starts = grid->starts.items;
    memset(starts, 0, (cells + 2) * sizeof *starts);
    WuLanes bounds[] = {wu_lanes(INFINITY), wu_lanes(-INFINITY)};
    Group group;
    for (uint32_t word = 0; word < members.count; word++) {
        find_cells(world, grid, word, members.items[word], starts + 2, riding, &group, bounds);
        for (uint32_t i = 0; i < group.count; i++) ++*group.counters[i];
    }
    grid->bounds = (WuRectangle){{bounds[0][0], bounds[0][2]}, {bounds[1][0], bounds[1][2]}};
    grid->layered = bounds[0][1] < bounds[1][1];
    add_up(starts + 2, cells);
    for (uint32_t word = 0; word < members.count; word++) {
        find_cells(world, grid, word, members.items[word], starts + 1, riding, &group, bounds);
        file_group(world, grid->entries.items, &group, riding);
    }
}

void wu_grid_build(const WuWorld *world, uint32_t tier) {
    WuSpace *space = world->space;
    choose_cells(space, &space->grids[tier], tier);
    WuGrid grid = space->grids[tier];

    for (uint32_t i = 0; i < grid.loose.count; i++)
        wu_set_flag(&space->places.items[grid.loose.items[i]], (uint32_t)WU_PLACE_LOOSE << tier, false);
    grid.loose.count = grid.wasted = 0;
    grid.drift = grid.nudge = 0;
    grid.stale = false;
    grid.entries.count = grid.members;

    if (tier == WU_TIER_RIDERS) sort(world, &grid, space->members[tier], true);
    else sort(world, &grid, space->members[tier], false);
    for (uint32_t i = 0; i < WU_LANES; i++)
        grid.entries.items[grid.members + i] = (WuEntry){.radius = WU_OVERSIZE};
    space->grids[tier] = grid;
}
