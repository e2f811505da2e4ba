/* Space as the world sees it: making it, its part of a tick, and its hash. */
#include "space/space.h"

#include "way/state.h"

bool wu_space_create(WuWorld *world) {
    world->space = wu_heap_allocate(world->heap, sizeof(WuSpace), WU_BLOCK_STATE);
    if (!world->space) return false;
    world->space->ways = wu_heap_allocate(world->heap, sizeof(WuWays), WU_BLOCK_STATE);
    world->space->lens = wu_heap_allocate(world->heap, sizeof(WuLens), WU_BLOCK_STATE);
    if (!world->space->ways || !world->space->lens) return false;
    wu_solids_create(world);
    wu_zones_create(world);
    wu_orders_create(world);
    wu_lens_create(world);
    return true;
}

void wu_space_begin_tick(WuWorld *world) {
    WuSpace *space = world->space;
    space->lens->before = space->lens->camera;
    if (!space->places.count) return;
    space->results.count = 0;
    for (uint32_t tier = 0; tier < WU_TIER_BARE; tier++) {
        space->grids[tier].drift += space->grids[tier].nudge;
        space->grids[tier].nudge = 0;
    }
}

void wu_space_step(WuWorld *world) {
    WuSpace *space = world->space;
    if (space->grids[WU_TIER_CROWD].members) {
        wu_plans_aim(world);
        wu_crowd_step(world);
    }
    float stride = space->grids[WU_TIER_CROWD].members ? space->grids[WU_TIER_CROWD].drift : 0;
    if (space->motions.count) wu_motions_step(world);
    if (space->solids.followers.count) wu_solids_follow(world);
    if (space->zones.all.count) wu_zones_step(world, stride);
    if (space->lens->rigs.count) wu_rigs_step(world);
}

static void hash_place(const WuSpace *space, uint32_t index, WuHasher *hasher) {
    const WuPlace *place = &space->places.items[index];
    const WuTrim *trim = &space->trims.items[index];
    wu_hash_integer(hasher, (uint64_t)index << 32 | trim->parent);
    wu_hash_vec3(hasher, place->now.position);
    wu_hash_vec3(hasher, wu_vec3(place->now.yaw, trim->scale, place->pace));
    wu_hash_vec3(hasher, wu_place_velocity(space, index));
    if (!place->shape) return;
    const WuBody *body = wu_place_body(space, place);
    wu_hash_float(hasher, body->radius);
    wu_hash_float(hasher, body->height);
    wu_hash_integer(hasher, (uint64_t)body->layers << 32 |
                                (place->flags & (WU_PLACE_ANY_TIER | WU_PLACE_GROUNDED | WU_PLACE_FIRM)));
}

void wu_space_hash(const WuWorld *world, WuHasher *hasher) {
    const WuSpace *space = world->space;
    for (uint32_t index = 0; index < space->places.count; index++)
        if (space->places.items[index].flags & WU_PLACE_ANY_TIER) hash_place(space, index, hasher);
    for (uint32_t i = 0; i < space->motions.count; i++) {
        const WuMotion *motion = &space->motions.items[i];
        wu_hash_vec3(hasher, wu_vec3(motion->knock.x, motion->knock.y, motion->flight));
    }
    wu_hash_vec3(hasher, space->lens->camera.position);
    wu_hash_vec3(hasher, space->lens->camera.target);
    wu_hash_float(hasher, space->lens->camera.fov);
    wu_hash_entity(hasher, space->lens->pressed_on);
}
