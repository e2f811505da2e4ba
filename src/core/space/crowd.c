/* A tick of every body that touches things, four at a time: find the way, feel the neighbours, walk, turn.
 *
 * Each body reads the others only from the grid, which holds still, and writes only its own place. So chunks
 * can run on any threads in any order. */
#include "space/neighbours.h"
#include "space/slide.h"

enum { CHUNK = 256, FEWEST_FOR_THREADS = 2048, FETCH_AHEAD = 8 };

/* Each tick, a velocity keeps this share of its difference from the wanted one (as a logarithm: 60%), and a
 * body is pushed by this share of its overlaps. */
#define LOG_INERTIA (-0.5108f)
#define STIFFNESS 0.25f
#define TURN_SPEED 12.0f
#define ARRIVED_WITHIN 0.01f

typedef struct Job {
    WuSpace *space;
    uint32_t tick;
    float dt, agility, stiffness;
} Job;

typedef struct Batch {
    WuPlace *places[WU_LANES];
    const WuPlan *plans[WU_LANES];
    WuLanes x, y, z, yaw, radius, pace;
    WuLanes velocity_x, rise, velocity_z;
    WuMask gait, flags;
    WuMask walking, arrived; /* Walking is seeking or fleeing. */
    WuLanes speed, speed_limit;
    WuLanes step_x, step_z;
    WuCrush crush;
} Batch;

bool wu_crowd_reserve(WuWorld *world, uint32_t bodies) {
    WuSpace *space = world->space;
    return wu_scratch_reserve(world->heap, &space->strides, bodies / CHUNK + 1) &&
           wu_scratch_reserve(world->heap, &space->first_contacts, bodies / WU_LANES + 1) &&
           wu_scratch_reserve(world->heap, &space->contacts, 1024 + bodies / 2);
}

/* Lanes past the last entry have the place of index 0, which no entity has and nothing writes. */
WU_INLINE void gather(const WuSpace *space, uint32_t first, Batch *batch) {
    const WuEntry *entries = &space->grids[WU_TIER_CROWD].entries.items[first];
    WuPlace **places = batch->places;
    const WuPlan **plans = batch->plans;
    for (uint32_t lane = 0; lane < WU_LANES; lane++) {
        places[lane] = &space->places.items[entries[lane].index];
        plans[lane] = &space->plans.all.items[places[lane]->plan];
    }
    WuQuad stance = WU_GATHER(places, now), velocity = WU_GATHER(places, velocity),
           filed = wu_grid_columns(entries);
    batch->x = stance.row[0], batch->y = stance.row[1], batch->z = stance.row[2], batch->yaw = stance.row[3];
    batch->velocity_x = velocity.row[0], batch->rise = velocity.row[1], batch->velocity_z = velocity.row[2];
    batch->pace = (WuLanes){places[0]->pace, places[1]->pace, places[2]->pace, places[3]->pace};
    batch->flags = (WuMask){places[0]->flags, places[1]->flags, places[2]->flags, places[3]->flags};
    batch->gait = (WuMask){plans[0]->gait, plans[1]->gait, plans[2]->gait, plans[3]->gait};
    batch->radius = filed.row[2];
    batch->crush = (WuCrush){.x = filed.row[0], .z = filed.row[1], .reach = filed.row[2] + WU_ELBOW_ROOM};
    if (!space->grids[WU_TIER_CROWD].layered) return;
    const WuVec2 *heights = &space->heights.items[first];
    batch->crush.bottom = (WuLanes){heights[0].x, heights[1].x, heights[2].x, heights[3].x};
    batch->crush.top = (WuLanes){heights[0].y, heights[1].y, heights[2].y, heights[3].y};
}

WU_INLINE WuArrow arrow_for(const WuSpace *space, const WuPlace *place, const WuPlan *plan) {
    uint32_t route = plan->routes[space->shapes.items[place->shape].size_class];
    if (!route) return (WuArrow){0, 0};
    return wu_route_at(&space->routes.all.items[route], place->now.position.x, place->now.position.z);
}

WU_INLINE void find_way(const Job *job, Batch *batch) {
    WuQuad aim = WU_GATHER(batch->plans, aim);
    WuMask fleeing = batch->gait == WU_FLEE, steering = batch->gait >= WU_STEER;
    batch->walking = fleeing | (batch->gait == WU_SEEK);
    WuLanes sign = wu_lanes_pick(fleeing, wu_lanes(-1), wu_lanes(1));
    WuLanes x =
        wu_lanes_pick(batch->walking, (aim.row[0] - batch->x) * sign, wu_lanes_if(steering, aim.row[0]));
    WuLanes z =
        wu_lanes_pick(batch->walking, (aim.row[1] - batch->z) * sign, wu_lanes_if(steering, aim.row[1]));
    WuLanes distance = wu_lanes_length(x, z), to_go = (distance - aim.row[3]) * sign;
    batch->arrived = batch->walking & (to_go <= ARRIVED_WITHIN);
    batch->speed = wu_lanes_pick(batch->walking, aim.row[2], distance) * batch->pace;
    batch->speed_limit = wu_lanes_max(to_go, wu_lanes(0)) / job->dt;

    WuArrow arrows[WU_LANES];
    for (uint32_t lane = 0; lane < WU_LANES; lane++)
        arrows[lane] = arrow_for(job->space, batch->places[lane], batch->plans[lane]);
    WuMask arrow_x = {arrows[0].x, arrows[1].x, arrows[2].x, arrows[3].x};
    WuMask arrow_z = {arrows[0].z, arrows[1].z, arrows[2].z, arrows[3].z};
    WuMask led = ((arrow_x | arrow_z) != 0) & ~batch->arrived;
    x = wu_lanes_pick(led, wu_lanes_from(arrow_x), x);
    /* One that flees from the very spot it stands on has to pick a way. */
    z = wu_lanes_pick(led, wu_lanes_from(arrow_z), z + wu_lanes_if(fleeing, wu_lanes(1e-6f)));
    WuLanes inverse = 1 / wu_lanes_length(x, z);
    batch->crush.way_x = x * inverse;
    batch->crush.way_z = z * inverse;
}

/* The velocity that it wants. What it loses to a body ahead goes into stepping round, if that is the only one.
 */
WU_INLINE void choose_velocity(const Batch *batch, WuLanes *x, WuLanes *z) {
    const WuCrush *crush = &batch->crush;
    WuLanes blocked = wu_lanes_if(batch->walking, wu_lanes_clamp(crush->blocked * WU_BRAKING, 0, 1));
    WuLanes push = wu_lanes_length(crush->push_x, crush->push_z);
    WuLanes alone = wu_lanes_clamp((push / wu_lanes_max(crush->pressure, push) - 0.95f) * 20, 0, 1);
    WuLanes aside = blocked * alone / push;
    aside = wu_lanes_pick(crush->push_x * crush->way_z >= crush->push_z * crush->way_x, aside, -aside);
    *x = (crush->way_x * (1 - blocked) - crush->push_z * aside) * batch->speed;
    *z = (crush->way_z * (1 - blocked) + crush->push_x * aside) * batch->speed;
}

WU_INLINE void walk(const Job *job, Batch *batch) {
    WuLanes x, z;
    choose_velocity(batch, &x, &z);
    x = wu_lanes_pick(batch->walking, batch->velocity_x + (x - batch->velocity_x) * job->agility, x);
    z = wu_lanes_pick(batch->walking, batch->velocity_z + (z - batch->velocity_z) * job->agility, z);
    WuLanes speed = wu_lanes_length(x, z);
    WuLanes share =
        wu_lanes_pick(batch->walking, wu_lanes_min(batch->speed_limit / speed, wu_lanes(1)), wu_lanes(1));
    /* Left to die away, a velocity would reach the tiny numbers that CPUs are slow at. */
    share = wu_lanes_if(speed > 1e-4f, share);
    batch->velocity_x = x * share;
    batch->velocity_z = z * share;

    /* In a heap the overlaps add up to far more than it would be right to move. */
    WuLanes push = wu_lanes_length(batch->crush.push_x, batch->crush.push_z);
    WuLanes yield = wu_lanes_min(wu_lanes(1), 0.5f / push) * job->stiffness;
    yield = wu_lanes_if(((batch->flags & WU_PLACE_FIRM) == 0) & (batch->pace > 0), yield);
    batch->step_x = batch->velocity_x * job->dt - batch->crush.push_x * yield;
    batch->step_z = batch->velocity_z * job->dt - batch->crush.push_z * yield;
}

/* wu_yaw_of to a ten-thousandth of a radian. */
WU_INLINE WuLanes yaw_of(WuLanes x, WuLanes z) {
    WuLanes across = wu_lanes_abs(x), along = wu_lanes_abs(z);
    WuLanes t = wu_lanes_min(across, along) / (wu_lanes_max(across, along) + 1e-18f), square = t * t;
    WuLanes yaw = t * (0.9992138f + square * (-0.3211750f + square * (0.1462645f - square * 0.0389865f)));
    yaw = wu_lanes_pick(across > along, WU_PI / 2 - yaw, yaw);
    yaw = wu_lanes_pick(z < 0, WU_PI - yaw, yaw);
    return wu_lanes_pick(x < 0, -yaw, yaw);
}

/* For angles within a turn and a half of zero. */
WU_INLINE WuLanes wrapped(WuLanes angle) {
    return angle - wu_lanes_if(angle > WU_PI, wu_lanes(2 * WU_PI)) +
           wu_lanes_if(angle < -WU_PI, wu_lanes(2 * WU_PI));
}

WU_INLINE void turn(const Job *job, Batch *batch) {
    WuLanes x = batch->crush.way_x, z = batch->crush.way_z;
    WuMask turning = (batch->gait != WU_STRAFE) & (batch->pace > 0) & (x * x + z * z > 0.5f);
    float most = TURN_SPEED * job->dt;
    WuLanes by = wu_lanes_clamp(wrapped(yaw_of(x, z) - batch->yaw), -most, most);
    batch->yaw = wrapped(batch->yaw + wu_lanes_if(turning, by));
}

/* A bit for each lane that may meet a solid or the floor's edge, or isn't resting on the ground. */
WU_INLINE uint32_t lanes_needing_care(const WuSolids *solids, const Batch *batch) {
    const WuOutline *floor = &solids->floor.outline;
    WuLanes reach =
        wu_lanes_abs(batch->radius) + wu_lanes_max(wu_lanes_abs(batch->step_x), wu_lanes_abs(batch->step_z));
    WuLanes x = batch->x + batch->step_x - floor->center.x, z = batch->z + batch->step_z - floor->center.y;
    WuMask care = (batch->y != 0) | (batch->rise != 0) | ((batch->flags & WU_PLACE_GROUNDED) == 0);
    care |= wu_lanes_abs(x * floor->cosine - z * floor->sine) + reach > floor->half.x;
    care |= wu_lanes_abs(x * floor->sine + z * floor->cosine) + reach > floor->half.y;
    if (!solids->records.count) return wu_mask_bits(care);
    if (solids->changed) return (1u << WU_LANES) - 1;

    WuMask column = wu_lanes_truncate(
        wu_lanes_clamp((batch->x - solids->bounds.low.x) * solids->density, 0, (float)solids->columns - 1));
    WuMask row = wu_lanes_truncate(
        wu_lanes_clamp((batch->z - solids->bounds.low.y) * solids->density, 0, (float)solids->rows - 1));
    uint32_t bits = wu_mask_bits(care | (reach > WU_SOLID_SKIRT));
    for (uint32_t lane = 0; lane < WU_LANES; lane++) {
        const uint32_t *start =
            &solids->starts.items[(uint32_t)row[lane] * solids->columns + (uint32_t)column[lane]];
        bits |= (uint32_t)(start[0] != start[1]) << lane;
    }
    return bits;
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

/* Takes a step with care. Returns how far the body went. */
static float slide_body(const Job *job, WuPlace *place, WuVec3 from, WuVec2 step) {
    const WuSolids *solids = &job->space->solids;
    WuSlide slide = wu_slide_of(job->space, place);
    slide.position = from;
    wu_slide_across(solids, &slide, step);
    wu_slide_fall(solids, &slide, job->dt);
    place->now.position = slide.position;
    place->velocity.y = slide.rise;
    wu_set_flag(place, WU_PLACE_GROUNDED, slide.grounded);
    deflect(place, slide.normal, job->space->plans.all.items[place->plan].gait == WU_FLEE);
    return wu_level_length(slide.position.x - from.x, slide.position.z - from.z);
}

/* Returns how far each went. */
WU_INLINE WuLanes scatter(const Job *job, const Batch *batch, uint32_t lanes) {
    WuQuad stance = wu_transpose(batch->x + batch->step_x, batch->y, batch->z + batch->step_z, batch->yaw);
    WuMask stamp = (WuMask){0} + (int32_t)job->tick;
    WuQuad velocity = wu_transpose(batch->velocity_x, batch->rise, batch->velocity_z, (WuLanes)stamp);
    uint32_t arrived = wu_mask_bits(batch->arrived);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        WuPlace *place = batch->places[lane];
        wu_place_touch(place, job->tick);
        wu_lanes_store(&place->now, stance.row[lane]);
        wu_lanes_store((char *)place + offsetof(WuPlace, velocity), velocity.row[lane]);
        place->flags =
            (uint16_t)((place->flags & ~WU_PLACE_ARRIVED) | (int)(arrived >> lane & 1) * WU_PLACE_ARRIVED);
    }
    WuLanes strides = wu_lanes_length(batch->step_x, batch->step_z);
    uint32_t careful = lanes_needing_care(&job->space->solids, batch) & ((1u << lanes) - 1);
    for (; careful; careful &= careful - 1) {
        int lane = __builtin_ctz(careful);
        strides[lane] =
            slide_body(job, batch->places[lane], wu_vec3(batch->x[lane], batch->y[lane], batch->z[lane]),
                       (WuVec2){batch->step_x[lane], batch->step_z[lane]});
    }
    return strides;
}

static float move_chunk(const Job *job, uint32_t begin) {
    const WuSpace *space = job->space;
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    uint32_t count = grid->entries.count, end = begin + CHUNK < count ? begin + CHUNK : count;
    WuLanes longest = wu_lanes(0);
    for (uint32_t first = begin; first < end; first += WU_LANES) {
        for (uint32_t lane = 0; lane < WU_LANES && first + FETCH_AHEAD < count; lane++)
            __builtin_prefetch(&space->places.items[grid->entries.items[first + FETCH_AHEAD + lane].index], 1);
        Batch batch;
        gather(space, first, &batch);
        find_way(job, &batch);
        wu_crush_feel(space, first, job->tick, &batch.crush);
        walk(job, &batch);
        turn(job, &batch);
        longest = wu_lanes_max(longest, scatter(job, &batch, end - first < WU_LANES ? end - first : WU_LANES));
    }
    return wu_max(wu_max(longest[0], longest[1]), wu_max(longest[2], longest[3]));
}

static void move_chunks(void *work, uint32_t begin, uint32_t end) {
    const Job *job = work;
    for (uint32_t chunk = begin; chunk < end; chunk++)
        job->space->strides.items[chunk] = move_chunk(job, chunk * CHUNK);
}

/* Without memory for them, bodies keep apart whatever their heights. */
static void note_heights(WuWorld *world, WuGrid *grid) {
    WuSpace *space = world->space;
    grid->layered = wu_scratch_reserve(world->heap, &space->heights, grid->entries.capacity);
    for (uint32_t slot = 0; grid->layered && slot < grid->entries.count + WU_LANES; slot++) {
        const WuPlace *place = &space->places.items[grid->entries.items[slot].index];
        float bottom = place->now.position.y;
        space->heights.items[slot] = (WuVec2){bottom, bottom + wu_place_body(space, place)->height};
    }
}

void wu_crowd_step(WuWorld *world) {
    WuSpace *space = world->space;
    WuGrid *grid = &space->grids[WU_TIER_CROWD];
    wu_grid_build(world, WU_TIER_CROWD);
    if (grid->layered) note_heights(world, grid);
    wu_contacts_find(space);

    float dt = world->clock->dt, ticks = dt * WU_TICKS_PER_SECOND;
    Job job = {space, world->clock->tick, dt, 1 - wu_exp(LOG_INERTIA * ticks), STIFFNESS * wu_min(ticks, 1)};
    uint32_t chunks = (grid->members + CHUNK - 1) / CHUNK;
    if (world->parallel.run && grid->members >= FEWEST_FOR_THREADS)
        world->parallel.run(world->parallel.user, move_chunks, &job, chunks);
    else move_chunks(&job, 0, chunks);

    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        grid->drift = wu_max(grid->drift, space->strides.items[chunk]);
    space->grids[WU_TIER_RIDERS].stale = true;
}
