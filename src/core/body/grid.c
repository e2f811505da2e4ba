#include "body/state.h"

enum { FEWEST_CELL_BITS = 6, RADIUS_BUCKETS = 64 };
/* Larger bodies are always too large for the cells. */
#define LARGEST_USUAL_RADIUS 8.0f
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
    /* A full loose list costs a build. Every turn of a parent loosens a rider, so those all have room. */
    uint32_t loose = 64 + (grid == &world->space->grids[WU_TIER_RIDERS] ? room : room / 32);
    return wu_array_reserve(world->heap, &grid->starts, (1u << cell_bits_for(members)) + 1) &&
           wu_array_reserve(world->heap, &grid->buckets, loose) &&
           wu_array_reserve(world->heap, &grid->loose, loose);
}

void wu_grid_loosen(WuSpace *space, uint32_t tier, uint32_t index) {
    WuGrid *grid = &space->grids[tier];
    WuPlace *place = &space->places.items[index];
    uint32_t *newest = &space->trims.items[index].loose;
    if (grid->stale) return;
    /* An entry that is still to be filed will get the newest position. */
    if (place->flags & (uint32_t)WU_PLACE_LOOSE << tier && *newest >= grid->filed &&
        *newest < grid->loose.count && grid->loose.items[*newest].index == index)
        return;
    if (grid->loose.count == grid->loose.capacity) {
        grid->stale = true;
        return;
    }
    *newest = grid->loose.count++;
    grid->loose.items[*newest].index = index;
    wu_set_flag(place, (uint32_t)WU_PLACE_LOOSE << tier, true);
}

void wu_grid_file_loose(const WuWorld *world, uint32_t tier) {
    WuSpace *space = world->space;
    WuGrid *grid = &space->grids[tier];
    if (!grid->filed) {
        grid->buckets.count = grid->buckets.capacity;
        memset(grid->buckets.items, 0, grid->buckets.count * sizeof(uint32_t));
    }
    for (; grid->filed < grid->loose.count; grid->filed++) {
        WuLooseEntry *entry = &grid->loose.items[grid->filed];
        const WuPlace *place = &space->places.items[entry->index];
        if (!wu_in_tier(place, tier)) continue;
        WuVec3 position = wu_place_position(world, entry->index);
        entry->column = wu_loose_cell(position.x);
        entry->row = wu_loose_cell(position.z);
        uint32_t *bucket = wu_loose_bucket(grid, entry->column, entry->row);
        entry->next = *bucket;
        *bucket = grid->filed + 1;
        grid->largest_radius = wu_max(grid->largest_radius, wu_place_body(space, place)->radius);
    }
}

typedef struct Bucket {
    uint32_t users;
    float radius; /* The largest in it. */
} Bucket;

static uint32_t bucket_for(float radius) {
    return radius > LARGEST_USUAL_RADIUS ? RADIUS_BUCKETS + 1
                                         : (uint32_t)(radius * (RADIUS_BUCKETS / LARGEST_USUAL_RADIUS));
}

/* Cells as wide as the largest body would give each small one too many others to try, and a body that is wider
 * than the cells costs many tries too. This picks the radius at which a packed crowd needs the fewest. */
static void choose_usual_radius(WuGrid *grid, const Bucket *buckets, uint32_t last) {
    float area = 0, fewest = INFINITY;
    grid->usual_radius = LARGEST_USUAL_RADIUS;
    grid->oversize = grid->members;
    for (uint32_t i = 0; i <= last; i++)
        area += (float)buckets[i].users * 3.6f * buckets[i].radius * buckets[i].radius;
    for (uint32_t i = last + 1, larger = 0; i--; larger += buckets[i].users) {
        float cell = 2 * buckets[i].radius + WU_ELBOW_ROOM, members = (float)grid->members;
        float tries =
            2.25f * cell * cell * members / wu_max(area, 1e-6f) + TRIES_AN_OVERSIZE * (float)larger / members;
        if (!buckets[i].users || i > RADIUS_BUCKETS || tries >= fewest) continue;
        fewest = tries;
        grid->usual_radius = buckets[i].radius;
        grid->oversize = larger;
    }
}

static void choose_cells(WuSpace *space, WuGrid *grid, uint32_t tier) {
    Bucket buckets[RADIUS_BUCKETS + 2] = {0};
    WuBodyShape *shapes = space->shapes.items, *end = shapes + space->shapes.count;
    grid->largest_radius = 0;
    for (const WuBodyShape *shape = shapes; shape < end; shape++) {
        if (!shape->users || (tier != WU_TIER_RIDERS && shape->body.ghost != (tier == WU_TIER_GHOSTS)))
            continue;
        Bucket *bucket = &buckets[bucket_for(shape->body.radius)];
        *bucket = (Bucket){bucket->users + shape->users, wu_max(bucket->radius, shape->body.radius)};
        grid->largest_radius = wu_max(grid->largest_radius, shape->body.radius);
    }
    grid->density = 1 / GHOST_CELL;
    /* Ghosts meet nobody, so more can share a cell, and a smaller table stays in the cache. */
    grid->cell_bits = cell_bits_for(tier == WU_TIER_CROWD ? grid->members : grid->members / 2);
    grid->row_bits = (grid->cell_bits + 1) / 2;
    if (tier != WU_TIER_CROWD) return;
    choose_usual_radius(grid, buckets, bucket_for(grid->largest_radius));
    grid->density = 1 / (2 * grid->usual_radius + WU_ELBOW_ROOM);
    for (WuBodyShape *shape = shapes; shape < end; shape++)
        shape->filed_radius =
            shape->body.radius > grid->usual_radius ? WU_OVERSIZE - shape->body.radius : shape->body.radius;
}

void wu_grid_build(const WuWorld *world, uint32_t tier) {
    WuSpace *space = world->space;
    WuGrid *grid = &space->grids[tier];
    for (uint32_t i = 0; i < grid->loose.count; i++)
        wu_set_flag(&space->places.items[grid->loose.items[i].index], (uint32_t)WU_PLACE_LOOSE << tier, false);
    grid->loose.count = grid->filed = grid->wasted = grid->far.count = grid->far_work = 0;
    grid->drift = grid->nudge = 0;
    grid->stale = false;
    choose_cells(space, grid, tier);
    /* The sort's threads must find the riders' poses worked out. */
    for (uint32_t word = 0; tier == WU_TIER_RIDERS && word < space->members[tier].count; word++)
        WU_EACH_BIT_OF(index, word, space->members[tier].items[word]) wu_space_placing(world, index);
    wu_grid_sort(world, tier);
}
