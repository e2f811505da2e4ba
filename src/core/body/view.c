#include "body/search.h"

static WuPlacing local_placing(const WuWorld *world, uint32_t index) {
    const WuPlace *place = &world->space->places.items[index];
    const WuTrim *trim = &world->space->trims.items[index];
    WuPlacing placing = {.pose = {place->now.position, place->now.yaw, trim->scale}};
    placing.previous = placing.pose;
    if (place->stamp == world->clock->tick) {
        float scale = place->flags & WU_PLACE_RESCALED ? trim->scale_before : trim->scale;
        placing.previous = (WuPose){place->before.position, place->before.yaw, scale};
    }
    return placing;
}

static WuPose carried_by(WuPose parent, WuPose child) {
    return (WuPose){wu_confine(wu_along(parent.position, wu_rotate(child.position, parent.yaw), parent.scale)),
                    wu_wrap_angle(parent.yaw + child.yaw),
                    wu_min(parent.scale * child.scale, WU_MAX_COORDINATE)};
}

WuPlacing wu_space_placing(const WuWorld *world, uint32_t index) {
    const WuSpace *space = world->space;
    if (!(world->actors->slots.items[index].flags & WU_ACTOR_POSED))
        return (WuPlacing){.pose.scale = 1, .previous.scale = 1};
    WuPlacing placing = local_placing(world, index);
    while (space->places.items[index].flags & WU_PLACE_ATTACHED) {
        index = space->trims.items[index].parent;
        WuPlacing parent = local_placing(world, index);
        placing.pose = carried_by(parent.pose, placing.pose);
        placing.previous = carried_by(parent.previous, placing.previous);
    }
    return placing;
}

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
    WuRectangle area = wu_rectangle_widened(((const Visit *)search)->area, slack);
    return (x >= area.low.x) & (x <= area.high.x) & (z >= area.low.y) & (z <= area.high.y);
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
        wu_search_entries(world, tier, visit.area, 0, sieve, look, &visit);
        wu_search_loose(space, tier, look, &visit);
    }
    const WuBits *bare = &space->members[WU_TIER_BARE];
    for (uint32_t word = 0; word < bare->count; word++)
        WU_EACH_BIT_OF(index, word, bare->items[word]) look(&visit, &index, 1);
}
