/* What the bodies that are too large for the grid's cells touch. Each part of the grid is searched into its own
 * share of the list, so threads can take one each, and the shares are then linked in order. */
#include "way/batch.h"

/* A body is in a heap if this many others are inside it, and looks at as many more. */
enum { MOST_INSIDE = 8 };

typedef struct Finder {
    const WuSpace *space;
    uint32_t parts;
    uint32_t room;                      /* In each share. */
    uint32_t found[WU_GRID_MOST_PARTS]; /* More than `room` if some were left out. */
} Finder;

static WuContact *share_of(const Finder *finder, uint32_t part) {
    return finder->space->ways->contacts.items + 1 + part * finder->room;
}

/* Adds both sides of each pair to the `found` so far, and returns the sum. A pair is found by the larger of the
 * two. Until a contact is linked, its `next` is the slot of the body that feels it. */
static uint32_t find_pairs(const WuGrid *grid, uint32_t slot, WuContact *share, uint32_t room, uint32_t found) {
    uint32_t inside = 0;
    const WuEntry *large = &grid->entries.items[slot];
    WuVec2 point = {large->x, large->z};
    float radius = wu_entry_radius(large), furthest = 2 * radius + WU_ELBOW_ROOM;
    WuRuns runs = wu_grid_runs(grid, wu_rectangle_around(point, point, furthest));
    wu_grid_fetch(grid, runs);
    while (wu_grid_next_run(grid, &runs)) {
        for (uint32_t other = runs.begin; other < runs.end; other++) {
            const WuEntry *entry = &grid->entries.items[other];
            float x = entry->x - point.x, z = entry->z - point.y, square = x * x + z * z;
            if (square >= furthest * furthest) continue;
            float other_radius = wu_entry_radius(entry), reach = radius + other_radius + WU_ELBOW_ROOM;
            if (square >= reach * reach || other_radius > radius || other == slot) continue;
            inside += square < radius * radius;
            if (other_radius == radius && other < slot && inside <= MOST_INSIDE) continue;
            if (inside > 2 * MOST_INSIDE) return found;
            found += 2;
            if (found > room) continue;
            share[found - 2] = (WuContact){slot, other * WU_LANES + slot % WU_LANES};
            share[found - 1] = (WuContact){other, slot * WU_LANES + other % WU_LANES};
        }
    }
    return found;
}

static void search_parts(void *job, uint32_t begin, uint32_t end) {
    Finder *finder = job;
    const WuGrid *grid = &finder->space->grids[WU_TIER_CROWD];
    for (uint32_t part = begin; part < end; part++) {
        uint32_t found = 0, past = grid->entries.count * (part + 1) / finder->parts;
        for (uint32_t slot = grid->entries.count * part / finder->parts; slot < past; slot++)
            if (grid->entries.items[slot].radius < 0)
                found = find_pairs(grid, slot, share_of(finder, part), finder->room, found);
        finder->found[part] = found;
    }
}

/* Returns the room that each share needed. */
static uint32_t search(const WuWorld *world, Finder *finder) {
    finder->room = (world->space->ways->contacts.capacity - 1) / finder->parts / 2 * 2;
    wu_grid_run_parts(world, search_parts, finder, finder->parts);
    uint32_t most = 0;
    for (uint32_t part = 0; part < finder->parts; part++)
        if (finder->found[part] > most) most = finder->found[part];
    return most;
}

static void link_share(WuSpace *space, WuContact *share, uint32_t count) {
    for (WuContact *contact = share; contact < share + count; contact++) {
        uint32_t *first = &space->ways->first_contacts.items[contact->next / WU_LANES];
        contact->next = *first;
        *first = (uint32_t)(contact - space->ways->contacts.items);
    }
    space->ways->contacts.count += count;
}

void wu_contacts_find(WuWorld *world) {
    WuSpace *space = world->space;
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    space->ways->contacts.count = 1;
    /* Room for a pile-up from the start, so that one allocates nothing. */
    if (!grid->oversize || !wu_scratch_reserve(world->heap, &space->ways->contacts, 32 * grid->oversize))
        return;
    Finder finder = {space, .parts = wu_grid_parts(world, grid)};
    uint32_t needed = search(world, &finder);
    if (needed > finder.room &&
        wu_scratch_reserve(world->heap, &space->ways->contacts, 1 + needed * finder.parts))
        search(world, &finder);

    memset(space->ways->first_contacts.items, 0, (grid->entries.count / WU_LANES + 1) * sizeof(uint32_t));
    for (uint32_t part = 0; part < finder.parts; part++)
        link_share(space, share_of(&finder, part),
                   finder.found[part] < finder.room ? finder.found[part] : finder.room);
}
