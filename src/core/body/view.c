#include "body/search.h"

uint32_t wu_space_parent(const WuWorld *world, uint32_t index) {
    return world->actors->slots.items[index].flags & WU_ACTOR_POSED ? world->space->trims.items[index].parent
                                                                    : 0;
}

float wu_space_largest_scale(const WuWorld *world) { return wu_max(world->space->largest_scale, 1); }

typedef struct Visit {
    const WuWorld *world;
    WuRectangle area;
    WuPlacingVisitor *visitor;
    void *user;
} Visit;

static inline WuMask sieve(const void *search, WuLanes x, WuLanes z, float slack) {
    return wu_sieve_rectangle(((const Visit *)search)->area, x, z, slack);
}

static void look(void *search, const uint32_t *indices, uint32_t count) {
    const Visit *visit = search;
    for (uint32_t i = 0; i < count; i++) {
        WuVec2 point = wu_level(wu_place_position(visit->world, indices[i]));
        if (!wu_rectangles_meet(visit->area, (WuRectangle){point, point})) continue;
        WuPlacing placing = wu_space_placing(visit->world, indices[i]);
        visit->visitor(visit->user, indices[i], &placing);
    }
}

void wu_space_visit(const WuWorld *world, WuVec2 low, WuVec2 high, WuPlacingVisitor *visitor, void *user) {
    WuSpace *space = world->space;
    Visit visit = {world, {low, high}, visitor, user};
    for (uint32_t tier = 0; tier < WU_TIER_BARE; tier++) {
        if (!space->grids[tier].members) continue;
        wu_grid_ready(world, &space->grids[tier], tier);
        wu_search(world, tier, visit.area, 0, sieve, look, &visit);
    }
    const WuBits *bare = &space->members[WU_TIER_BARE];
    for (uint32_t word = 0; word < bare->count; word++)
        WU_EACH_BIT_OF(index, word, bare->items[word]) look(&visit, &index, 1);
}
