/* Space in the hash and in saves. */
#include "kernel/saved.h"
#include "space/space.h"
#include "space/state.h"

static void words(WuCoder *coder, const char *name, void *data, size_t size) {
    for (size_t i = 0; i < size; i++) wu_code(coder, name, ((uint8_t *)data)[i]);
}
#define RAW(member) words(coder, #member, &(member), sizeof(member))
#define LIST(array) \
    do { \
        uint32_t capacity = (array).capacity; \
        wu_code(coder, #array " capacity", capacity); \
        wu_code(coder, #array " count", (array).count); \
        if (!wu_array_reserve(world->heap, &(array), capacity)) return; \
        words(coder, #array, (array).items, capacity * sizeof *(array).items); \
    } while (0)

void wu_space_node_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    wu_code_handle(coder, "data", wu_node_at(coder->world, node)->data.entity);
}

void wu_space_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    WuSpace *space = world->space;
    if (wu_hashing(coder)) {
        wu_space_hash(world, &coder->hasher);
        return;
    }
    for (uint32_t i = 1; i < world->actors->slots.count; i++) {
        bool posed = world->actors->slots.items[i].flags & WU_ACTOR_POSED;
        if (wu_code(coder, "posed", posed)) world->actors->slots.items[i].flags |= WU_ACTOR_POSED;
    }
    uint32_t count = space->places.count;
    if (wu_code(coder, "count", count) && !wu_places_make_room(world, count - 1)) return;
    words(coder, "places", space->places.items, count * sizeof(WuPlace));
    words(coder, "trims", space->trims.items, count * sizeof(WuTrim));
    for (uint32_t tier = 0; tier < WU_TIER_COUNT; tier++) LIST(space->members[tier]);
    for (uint32_t tier = 0; tier < WU_TIER_BARE; tier++) {
        WuGrid *grid = &space->grids[tier];
        RAW(grid->members);
        if (!wu_loading(coder)) continue;
        wu_grid_reserve(world, grid, grid->members + 1);
        if (tier == WU_TIER_CROWD) wu_crowd_reserve(world, grid->members + 1);
        grid->stale = true;
    }
    for (uint32_t i = 0; wu_loading(coder) && i < count; i++)
        wu_set_flag(&space->places.items[i], WU_PLACE_ANY_LOOSE, false);
    (void)wu_scratch_reserve(world->heap, &space->results, 256);
    LIST(space->shapes);
    LIST(space->motions);
    RAW(space->largest_scale);
    RAW(space->usual_nearest);
    WuSolids *solids = &space->solids;
    RAW(solids->floor);
    LIST(solids->floors);
    LIST(solids->records);
    words(coder, "solids", &solids->indexed, offsetof(WuSolids, starts) - offsetof(WuSolids, indexed));
    LIST(solids->starts);
    LIST(solids->listed);
    LIST(solids->room);
    LIST(space->plans.all);
    RAW(space->plans.first_unused);
    LIST(space->plans.buckets);
    LIST(space->plans.decoys);
    wu_code_count(coder, "routes", &space->routes.all, 1000);
    for (uint32_t i = 0; i < space->routes.all.count; i++) {
        WuRoute *route = &space->routes.all.items[i];
        RAW(route->destination);
        RAW(route->kept);
        for (WuFlow *flow = route->flows; flow < route->flows + WU_RANGES; flow++) {
            RAW(flow->window);
            LIST(flow->arrows);
            RAW(flow->goal);
            RAW(flow->solids_version);
        }
    }
    for (WuMarch *march = space->routes.marches; march < space->routes.marches + WU_RANGES; march++) {
        words(coder, "march", march, offsetof(WuMarch, cells));
        LIST(march->cells);
        words(coder, "march", &march->stage, sizeof *march - offsetof(WuMarch, stage));
    }
    RAW(space->routes.turn);
    RAW(space->routes.busy);
    RAW(space->lens.camera);
    RAW(space->lens.before);
    LIST(space->lens.rigs);
    words(coder, "shake", &space->lens.shake_began, sizeof space->lens - offsetof(WuLens, shake_began));
}
