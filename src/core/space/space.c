/* Space as the world sees it: making it, and its part of a tick. */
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
