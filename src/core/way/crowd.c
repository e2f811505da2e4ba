/* A tick of every body that touches things, four at a time: find the way, feel the neighbours, walk, turn.
 *
 * Each body reads the others only from the grid, which holds still, and writes only its own place. So chunks
 * can run on any threads in any order. */
#include "body/slide.h"
#include "way/batch.h"

enum { FEWEST_FOR_THREADS = 2048 };

bool wu_crowd_reserve(WuWorld *world, uint32_t bodies) {
    WuSpace *space = world->space;
    return wu_plans_prepare(world) &&
           wu_scratch_reserve(world->heap, &space->ways->strides, bodies / WU_CHUNK + 1) &&
           wu_scratch_reserve(world->heap, &space->ways->first_contacts, bodies / WU_LANES + 1) &&
           wu_scratch_reserve(world->heap, &space->ways->contacts, 512 + bodies / 2);
}

/* A bit for each lane that may meet a solid or the floor's edge, or isn't resting on the ground. */
WU_INLINE uint32_t lanes_needing_care(const WuSolids *solids, const WuBatchOfBodies *batch) {
    WuLanes radius = batch->radius;
    const WuOutline *floor = &solids->floor.outline;
    WuLanes x = batch->x + batch->step_x, z = batch->z + batch->step_z;
    WuLanes from_x = x - floor->center.x, from_z = z - floor->center.y;
    WuMask care = (batch->y != 0) | (batch->rise != 0) | ((batch->flags & WU_PLACE_GROUNDED) == 0);
    care |= wu_lanes_abs(from_x * floor->cosine - from_z * floor->sine) + radius > floor->half.x;
    care |= wu_lanes_abs(from_x * floor->sine + from_z * floor->cosine) + radius > floor->half.y;
    if (!solids->records.count) return wu_mask_bits(care);
    if (solids->changed) return (1u << WU_LANES) - 1;

    WuMask cell =
        wu_lanes_cell(x, z, solids->bounds.low, 2 * solids->density, 2 * solids->columns, 2 * solids->rows);
    const uint8_t *room = solids->room.items;
    WuLanes clear = wu_lanes_from((WuMask){room[cell[0]], room[cell[1]], room[cell[2]], room[cell[3]]});
    WuLanes reach = radius + wu_lanes_abs(batch->step_x) + wu_lanes_abs(batch->step_z);
    return wu_mask_bits(care | (reach * WU_ROOM_STEPS > clear));
}

/* A body stops pressing into what stopped it. One that flees has no field, so it runs along the wall instead.
 */
static void deflect(WuPlace *place, WuVec2 normal, bool fleeing) {
    WuVec3 away = wu_vec3(normal.x, 0, normal.y), level = wu_flat(place->velocity);
    float into = wu_dot(level, away);
    if (into >= 0) return;
    WuVec3 along = wu_along(level, away, -into);
    if (fleeing) {
        WuVec3 side = wu_vec3(normal.y, 0, -normal.x);
        along = wu_times(side, wu_dot(along, side) < 0 ? -wu_length(level) : wu_length(level));
    }
    place->velocity = wu_vec3(along.x, place->velocity.y, along.z);
}

/* Takes a lane's step again, with care. Returns how far the body went. */
static float slide_body(const WuChunk *chunk, const WuBatchOfBodies *batch, uint32_t lane) {
    const WuSolids *solids = &chunk->space->solids;
    WuPlace *place = batch->places[lane];
    WuSlide slide = wu_slide_of(chunk->space, place);
    slide.position = wu_vec3(batch->x[lane], batch->y[lane], batch->z[lane]);
    wu_slide_step(solids, &slide, (WuVec2){batch->step_x[lane], batch->step_z[lane]}, chunk->dt);
    place->now.position = slide.position;
    place->velocity.y = slide.rise;
    wu_set_flag(place, WU_PLACE_GROUNDED, slide.grounded);
    deflect(place, slide.normal, batch->gait[lane] == WU_FLEE);
    return wu_level_length(slide.position.x - batch->x[lane], slide.position.z - batch->z[lane]);
}

WU_INLINE void scatter(const WuBatchOfBodies *batch, uint32_t lanes, uint32_t tick) {
    WuLaneBlock stance = wu_transpose(batch->x + batch->step_x, batch->y, batch->z + batch->step_z, batch->yaw);
    WuLaneBlock velocity =
        wu_transpose(batch->velocity_x, batch->rise, batch->velocity_z, (WuLanes)((WuMask){0} + (int32_t)tick));
    WuMask flags = (batch->flags & ~WU_PLACE_ARRIVED) | (batch->arrived & WU_PLACE_ARRIVED);
    for (uint32_t lane = 0; lane < WU_LANES && lane < lanes; lane++) {
        WuPlace *place = batch->places[lane];
        place->flags = (uint16_t)flags[lane];
        wu_place_touch(place, tick);
        wu_lanes_store(&place->now, stance.row[lane]);
        wu_lanes_store((char *)place + offsetof(WuPlace, velocity), velocity.row[lane]);
    }
}

/* Writes the places, and returns the furthest that any body went. */
static float take_steps(const WuChunk *chunk) {
    uint32_t careful[WU_CHUNK + WU_LANES], careful_count = 0;
    WuLanes square = wu_lanes(0);
    for (uint32_t first = 0; first < chunk->count; first += WU_LANES) {
        const WuBatchOfBodies *batch = &chunk->batches[first / WU_LANES];
        uint32_t bits = lanes_needing_care(&chunk->space->solids, batch);
        for (uint32_t lane = 0; lane < WU_LANES; lane++) {
            careful[careful_count] = first + lane;
            careful_count += bits >> lane & 1;
        }
        square = wu_lanes_max(square, batch->step_x * batch->step_x + batch->step_z * batch->step_z);
    }
    for (uint32_t first = 0; first < chunk->count; first += WU_LANES)
        scatter(&chunk->batches[first / WU_LANES], chunk->count - first, chunk->tick);
    float furthest = sqrtf(wu_max(wu_max(square[0], square[1]), wu_max(square[2], square[3])));
    for (uint32_t i = 0; i < careful_count && careful[i] < chunk->count; i++)
        furthest =
            wu_max(furthest, slide_body(chunk, &chunk->batches[careful[i] / WU_LANES], careful[i] % WU_LANES));
    return furthest;
}

static void move_chunks(void *job, uint32_t begin, uint32_t end) {
    const WuWorld *world = job;
    WuChunk chunk;
    chunk.space = world->space;
    chunk.tick = world->clock->tick;
    chunk.dt = world->clock->dt;
    for (uint32_t i = begin; i < end; i++) {
        chunk.first = i * WU_CHUNK;
        uint32_t left = world->space->grids[WU_TIER_CROWD].entries.count - chunk.first;
        chunk.count = left < WU_CHUNK ? left : WU_CHUNK;
        chunk.end = chunk.batches + (chunk.count + WU_LANES - 1) / WU_LANES;
        wu_chunk_find_ways(&chunk);
        wu_chunk_feel(&chunk);
        wu_chunk_walk(&chunk);
        world->space->ways->strides.items[i] = take_steps(&chunk);
    }
}

/* Without memory for them, bodies keep apart whatever their heights. */
static void note_heights(WuWorld *world, WuGrid *grid) {
    WuSpace *space = world->space;
    grid->layered = wu_scratch_reserve(world->heap, &space->ways->heights, grid->entries.capacity);
    for (uint32_t slot = 0; grid->layered && slot < grid->entries.count + WU_LANES; slot++) {
        const WuPlace *place = &space->places.items[grid->entries.items[slot].index];
        float bottom = place->now.position.y;
        space->ways->heights.items[slot] = (WuVec2){bottom, bottom + wu_place_body(space, place)->height};
    }
}

void wu_crowd_step(WuWorld *world) {
    WuSpace *space = world->space;
    WuGrid *grid = &space->grids[WU_TIER_CROWD];
    wu_grid_build(world, WU_TIER_CROWD);
    if (grid->layered) note_heights(world, grid);
    wu_contacts_find(world);

    uint32_t chunks = (grid->members + WU_CHUNK - 1) / WU_CHUNK;
    if (world->parallel.run && grid->members >= FEWEST_FOR_THREADS)
        world->parallel.run(world->parallel.user, move_chunks, world, chunks);
    else move_chunks(world, 0, chunks);

    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        grid->drift = wu_max(grid->drift, space->ways->strides.items[chunk]);
    space->grids[WU_TIER_RIDERS].stale = true;
}
