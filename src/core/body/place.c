/* An entity's place, from its show to its end: tiers and attachment. */
#include "body/place.h"
#include "body/state.h"

/* A place that lay across two cache lines would cost a large crowd two misses, and blocks are aligned only
 * to 16. */
static bool reserve_places(WuWorld *world, uint32_t wanted) {
    WuSpace *space = world->space;
    if (wanted <= space->places.capacity) return true;
    uint32_t capacity = wu_grown_capacity(space->places.capacity, wanted);
    char *block = wu_heap_allocate(world->heap, (capacity + (size_t)1) * sizeof(WuPlace), WU_BLOCK_STATE);
    if (!block) return false;
    WuPlace *places = (WuPlace *)(void *)(block + (0 - (uintptr_t)block) % sizeof(WuPlace));
    if (space->places.count) memcpy(places, space->places.items, space->places.count * sizeof(WuPlace));
    wu_heap_free(world->heap, space->places_block);
    space->places_block = block;
    space->places.items = places;
    space->places.capacity = capacity;
    return true;
}

static bool make_room(WuWorld *world, uint32_t index) {
    WuSpace *space = world->space;
    if (index < space->places.count) return true;
    uint32_t words = index / 64 + 1;
    if (!reserve_places(world, index + 1) || !wu_array_reserve(world->heap, &space->trims, index + 1) ||
        !wu_scratch_reserve(world->heap, &space->cells, words * 64))
        return false;
    if (space->tilts.items && !wu_array_reserve(world->heap, &space->tilts, index + 1)) return false;
    for (uint32_t tier = 0; tier < WU_TIER_COUNT; tier++)
        if (!wu_array_reserve(world->heap, &space->members[tier], words)) return false;
    for (uint32_t tier = 0; tier < WU_TIER_COUNT; tier++) space->members[tier].count = words;
    space->places.count = space->trims.count = index + 1;
    return true;
}

static void leave_tier(WuSpace *space, uint32_t index) {
    WuPlace *place = &space->places.items[index];
    if (!(place->flags & WU_PLACE_ANY_TIER)) return;
    uint32_t tier = (uint32_t)__builtin_ctz(place->flags);
    space->members[tier].items[index / 64] &= ~(1ull << index % 64);
    if (tier != WU_TIER_BARE) space->grids[tier].members--;
    wu_set_flag(place, WU_PLACE_ANY_TIER | WU_PLACE_GROUNDED | WU_PLACE_ARRIVED | WU_PLACE_HELD, false);
    wu_place_lose_leeway(place);
}

static WuTier tier_for(const WuSpace *space, const WuPlace *place) {
    if (!place->shape) return WU_TIER_BARE;
    if (place->flags & WU_PLACE_ATTACHED) return WU_TIER_RIDERS;
    return wu_place_body(space, place)->ghost ? WU_TIER_GHOSTS : WU_TIER_CROWD;
}

void wu_place_refile(WuSpace *space, uint32_t index) {
    leave_tier(space, index);
    WuPlace *place = &space->places.items[index];
    WuTier tier = tier_for(space, place);
    wu_set_flag(place, (uint32_t)WU_PLACE_IN << tier, true);
    space->members[tier].items[index / 64] |= 1ull << index % 64;
    if (tier != WU_TIER_CROWD) place->velocity = wu_vec3(0, 0, 0);
    if (tier == WU_TIER_BARE) return;
    space->grids[tier].members++;
    wu_grid_loosen(space, tier, index);
}

bool wu_space_add(WuWorld *world, WuEntity entity, WuPose pose) {
    WuSpace *space = world->space;
    if (!make_room(world, entity.index)) return false;
    WuPlace *place = &space->places.items[entity.index];
    WuStance stance = {wu_confine(pose.position), wu_wrap_angle(pose.yaw)};
    /* The last entity to have this index may still be on a loose list. */
    *place = (WuPlace){.now = stance, .before = stance, .pace = 1, .flags = place->flags & WU_PLACE_ANY_LOOSE};
    space->trims.items[entity.index] = (WuTrim){.scale = wu_clamp(pose.scale, 0, WU_MAX_COORDINATE)};
    space->largest_scale = wu_max(space->largest_scale, space->trims.items[entity.index].scale);
    wu_place_refile(space, entity.index);
    world->actors->slots.items[entity.index].flags |= WU_ACTOR_POSED;
    return true;
}

WuPlace *wu_place_need(WuWorld *world, WuEntity entity) {
    const WuActor *slot = wu_actor_find(world, entity);
    if (!wu_is_live_entity(slot)) return NULL;
    if (!(slot->flags & WU_ACTOR_POSED) && !wu_space_add(world, entity, (WuPose){.scale = 1})) return NULL;
    return &world->space->places.items[entity.index];
}

void wu_place_cut(WuWorld *world, uint32_t index, WuVec3 position) {
    wu_place_move(world->space, index, position, world->clock->tick);
    world->space->places.items[index].before.position = position;
}

static void leave_parent(WuWorld *world, uint32_t index) {
    WuPlace *place = &world->space->places.items[index];
    if (!(place->flags & WU_PLACE_ATTACHED)) return;
    WuPlacing placing = wu_space_placing(world, index);
    WuTrim *trim = &world->space->trims.items[index];
    wu_place_touch(place, world->clock->tick);
    place->now = (WuStance){placing.pose.position, placing.pose.yaw};
    place->before = (WuStance){placing.previous.position, placing.previous.yaw};
    trim->scale = placing.pose.scale;
    trim->scale_before = placing.previous.scale;
    wu_set_flag(place, WU_PLACE_RESCALED, true);
    wu_link_part(world->space, index);
    if (!wu_pose_is_tilted(placing.pose) && !(place->flags & WU_PLACE_TILTED)) return;
    WuTilt *tilt = wu_tilt_need(world, index);
    *tilt = (WuTilt){{placing.pose.pitch, placing.pose.roll},
                     {placing.previous.pitch, placing.previous.roll},
                     world->clock->tick,
                     tilt->follows_velocity};
}

void wu_space_retire(WuWorld *world, WuEntity entity) {
    /* Its parent may be gone by the time its hide hook asks where it is. */
    leave_parent(world, entity.index);
    leave_tier(world->space, entity.index);
    wu_body_drop(world->space, entity.index);
    wu_motion_drop(world->space, entity.index);
}

void wu_space_remove(WuWorld *world, WuEntity entity) {
    wu_space_retire(world, entity);
    wu_link_drop(world->space, entity.index);
}

bool wu_space_attach(WuWorld *world, WuEntity child, WuEntity parent) {
    WuSpace *space = world->space;
    WuGrid *riders = &space->grids[WU_TIER_RIDERS];
    if (!wu_place_need(world, parent) || !wu_place_need(world, child)) return false;
    WuPlace *place = &space->places.items[child.index];
    if (place->shape && !wu_grid_reserve(world, riders, riders->members + 1)) return false;
    if (!wu_link_join(world, child.index, parent.index)) return false;
    place->before = place->now;
    if (place->flags & WU_PLACE_TILTED)
        space->tilts.items[child.index].before = space->tilts.items[child.index].now;
    wu_place_refile(space, child.index);
    return true;
}

void wu_space_detach(WuWorld *world, WuEntity child) {
    WuPlace *place = wu_place_find(world, child);
    if (!place || !(place->flags & WU_PLACE_ATTACHED)) return;
    WuContext cx = wu_root_context(world);
    WuBody body = wu_body_of(&cx, child);
    leave_parent(world, child.index);
    /* By way of no body, which is how it stays if there is no memory for the grid that it now belongs in. */
    wu_body_drop(world->space, child.index);
    wu_place_refile(world->space, child.index);
    if (body.radius > 0) wu_set_body(&cx, child, &body);
}
