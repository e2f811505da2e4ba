/* A tick of every body that touches things, four at a time: find the way, feel the neighbours, walk, turn.
 *
 * Each body reads the others only from the grid, which holds still, and writes only its own place. So chunks
 * can run on any threads in any order. */
#include "body/stride.h"
#include "way/batch.h"

enum { FEWEST_FOR_THREADS = 2048 };
/* A walker that others keep slower than this, in metres a second, counts as standing. */
#define SLOWEST_WALK 0.15f

bool wu_crowd_reserve(WuWorld *world, uint32_t bodies) {
    WuSpace *space = world->space;
    if (!wu_array_reserve(world->heap, &space->ways->guides, space->places.count)) return false;
    space->ways->guides.count = space->places.count;
    return wu_plans_prepare(world) &&
           wu_scratch_reserve(world->heap, &space->ways->reports, bodies / WU_CHUNK + 1) &&
           wu_scratch_reserve(world->heap, &space->ways->first_contacts, bodies / WU_LANES + 1) &&
           wu_scratch_reserve(world->heap, &space->ways->contacts, 512 + bodies / 2);
}

/* A body stops pressing into what stopped it. One that flees has no way, so it runs along the wall instead. */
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
    WuPlace *place = batch->places[lane];
    WuVec3 from = wu_vec3(batch->x[lane], batch->y[lane], batch->z[lane]);
    WuVec2 normal =
        wu_stride_carefully(chunk->space, place, from, (WuVec2){batch->step_x[lane], batch->step_z[lane]},
                            chunk->dt, batch->gait[lane] == WU_SEEK);
    if ((normal.x != 0 || normal.y != 0) && batch->gait[lane] == WU_SEEK) place->flags |= WU_PLACE_BUMPED;
    deflect(place, normal, batch->gait[lane] == WU_FLEE);
    return wu_level_length(place->now.position.x - from.x, place->now.position.z - from.z);
}

WU_INLINE void scatter(const WuBatchOfBodies *batch, const WuStride *stride, uint32_t lanes, uint32_t tick) {
    WuLaneBlock stance = wu_transpose(stride->x, stride->y, stride->z, batch->yaw);
    WuLaneBlock velocity =
        wu_transpose(batch->velocity_x, batch->rise, batch->velocity_z, (WuLanes)((WuMask){0} + (int32_t)tick));
    WuMask flags = (batch->flags & ~WU_PLACE_ARRIVED) | (batch->arrived & WU_PLACE_ARRIVED);
    for (uint32_t lane = 0; lane < WU_LANES && lane < lanes; lane++) {
        WuPlace *place = batch->places[lane];
        place->flags = (uint32_t)flags[lane];
        wu_place_touch(place, tick);
        wu_lanes_store(&place->now, stance.row[lane]);
        wu_lanes_store((char *)place + offsetof(WuPlace, velocity), velocity.row[lane]);
    }
}

static void keep_to_side_view(WuChunk *chunk) {
    WU_EACH_BATCH(batch, chunk) batch->step_z = batch->velocity_z = wu_lanes(0);
}

/* Writes the places, and returns the furthest that any body went. */
static float take_steps(WuChunk *chunk) {
    uint32_t careful[WU_CHUNK + WU_LANES], careful_count = 0;
    WuStride strides[WU_CHUNK_BATCHES], *stride = strides;
    WuLanes longest = wu_lanes(0);
    WU_EACH_BATCH(batch, chunk) {
        *stride =
            (WuStride){batch->x + batch->step_x, batch->y, batch->z + batch->step_z, .places = batch->places};
        WuLanes length = wu_lanes_length(stride->x - batch->x, stride->z - batch->z);
        WuMask held = batch->walking & (batch->crush.blocked > 0) & (length < SLOWEST_WALK * chunk->dt);
        batch->flags = (batch->flags & ~WU_PLACE_HELD) | (held & WU_PLACE_HELD);
        wu_stride_begin(chunk->space, stride++, &batch->flags, length);
        longest = wu_lanes_max(longest, length);
    }
    if (chunk->space->solids.surfaces) wu_strides_climb(chunk->space, strides, stride);
    const WuStride *end = stride;
    for (stride = strides; stride < end; stride++) {
        uint32_t first = (uint32_t)(stride - strides) * WU_LANES;
        WU_EACH_BIT_OF(lane, 0, stride->care) careful[careful_count++] = first + lane;
        scatter(&chunk->batches[first / WU_LANES], stride, chunk->count - first, chunk->tick);
    }
    float furthest = wu_max(wu_max(longest[0], longest[1]), wu_max(longest[2], longest[3]));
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
    chunk.run_tick = world->clock->run_ticks;
    chunk.due_bits = wu_ways_are_roused(world) ? WU_ROUSED_TICKS - 1 : WU_GUIDE_DUE;
    chunk.dt = world->clock->dt;
    for (uint32_t i = begin; i < end; i++) {
        chunk.first = i * WU_CHUNK;
        uint32_t left = world->space->grids[WU_TIER_CROWD].entries.count - chunk.first;
        chunk.count = left < WU_CHUNK ? left : WU_CHUNK;
        chunk.end = chunk.batches + (chunk.count + WU_LANES - 1) / WU_LANES;
        wu_chunk_find_ways(&chunk);
        wu_chunk_feel(&chunk);
        wu_chunk_walk(&chunk);
        if (WU_UNLIKELY(chunk.space->solids.floor.side_view)) keep_to_side_view(&chunk);
        WuChunkReport *report = &world->space->ways->reports.items[i];
        wu_chunk_report_looks(&chunk, report);
        report->stride = take_steps(&chunk);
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

static void take_looks(WuWorld *world, uint32_t chunks) {
    const WuEntry *entries = world->space->grids[WU_TIER_CROWD].entries.items;
    for (uint32_t chunk = 0; chunk < chunks; chunk++, entries += WU_CHUNK) {
        const WuChunkReport *report = &world->space->ways->reports.items[chunk];
        /* The next chunk's places have long left the cache. */
        for (uint32_t word = 0; word < WU_COUNT(report->due) && chunk + 1 < chunks; word++) {
            WU_EACH_BIT_OF(slot, word, report[1].due[word]) {
                __builtin_prefetch(&world->space->places.items[entries[WU_CHUNK + slot].index], 1);
                __builtin_prefetch(&world->space->ways->guides.items[entries[WU_CHUNK + slot].index], 1);
            }
        }
        for (uint32_t word = 0; word < WU_COUNT(report->due); word++)
            WU_EACH_BIT_OF(slot, word, report->due[word])
        wu_guide_look(world, entries[slot].index, report->blocked[word] >> slot % 64 & 1);
    }
}

void wu_crowd_step(WuWorld *world) {
    WuSpace *space = world->space;
    WuGrid *grid = &space->grids[WU_TIER_CROWD];
    wu_grid_build(world, WU_TIER_CROWD);
    wu_leeway_refresh(world);
    if (grid->layered) note_heights(world, grid);
    wu_contacts_find(world);

    uint32_t chunks = (grid->members + WU_CHUNK - 1) / WU_CHUNK;
    if (world->parallel.run && grid->members >= FEWEST_FOR_THREADS)
        world->parallel.run(world->parallel.user, move_chunks, world, chunks);
    else move_chunks(world, 0, chunks);

    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        grid->drift = wu_max(grid->drift, space->ways->reports.items[chunk].stride);
    take_looks(world, chunks);
    wu_places_changed(space);
}
