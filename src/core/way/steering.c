/* Where each body wants to go, and how it then walks and turns. */
#include "way/batch.h"

/* Each tick, a velocity keeps this share of its difference from the wanted one (as a logarithm: 60%), and a
 * body is pushed by this share of its overlaps. From about 0.3, a packed crowd trembles. */
#define LOG_INERTIA (-0.5108f)
#define STIFFNESS 0.22f
#define TURN_SPEED 12.0f
#define ARRIVED_WITHIN 0.01f

/* Lanes past the last entry have the place of index 0, which no entity has and nothing writes. */
WU_INLINE void gather(const WuSpace *space, const WuEntry *entries, WuBatchOfBodies *batch) {
    WuPlace *places[WU_LANES];
    const WuPlan *plans[WU_LANES];
    uint32_t routes[WU_LANES];
    float radii[WU_LANES];
    for (uint32_t lane = 0; lane < WU_LANES; lane++) {
        batch->places[lane] = places[lane] = &space->places.items[entries[lane].index];
        plans[lane] = &space->ways->plans.all.items[places[lane]->plan];
        radii[lane] = wu_place_body(space, places[lane])->radius;
        routes[lane] = plans[lane]->routes[places[lane]->flags / WU_PLACE_SIZE_CLASS % 4];
    }
    WuLaneBlock stance = WU_GATHER(places, now), velocity = WU_GATHER(places, velocity),
                rest = WU_GATHER(places, plan);
    batch->x = stance.row[0], batch->y = stance.row[1], batch->z = stance.row[2], batch->yaw = stance.row[3];
    batch->velocity_x = velocity.row[0], batch->rise = velocity.row[1], batch->velocity_z = velocity.row[2];
    batch->pace = rest.row[1];
    batch->flags = (WuMask)rest.row[3];
    batch->gait = (WuMask){plans[0]->gait, plans[1]->gait, plans[2]->gait, plans[3]->gait};
    batch->route = (WuMask){(int32_t)routes[0], (int32_t)routes[1], (int32_t)routes[2], (int32_t)routes[3]};
    WuLaneBlock aim = WU_GATHER(plans, aim);
    batch->way_x = aim.row[0], batch->way_z = aim.row[1], batch->speed = aim.row[2];
    batch->radius = (WuLanes){radii[0], radii[1], radii[2], radii[3]};
    WuLanes girth = {plans[0]->girth, plans[1]->girth, plans[2]->girth, plans[3]->girth};
    batch->to_go = wu_lanes_max(aim.row[3], batch->radius + girth);
}

/* Turns the plan's point, speed and stop distance into a straight way, a speed and a distance to go. */
WU_INLINE void aim_straight(WuBatchOfBodies *batch) {
    WuMask fleeing = batch->gait == WU_FLEE, walking = fleeing | (batch->gait == WU_SEEK);
    WuMask moving = batch->gait != WU_STAND;
    WuLanes x = wu_lanes_if(moving, batch->way_x) - wu_lanes_if(walking, batch->x);
    /* One that flees from the very spot it stands on has to pick a way. */
    WuLanes z = wu_lanes_if(moving, batch->way_z) - wu_lanes_if(walking, batch->z) +
                wu_lanes_if(fleeing, wu_lanes(1e-6f));
    WuLanes distance = wu_lanes_length(x, z);
    batch->way_x = wu_lanes_negate(fleeing, x);
    batch->way_z = wu_lanes_negate(fleeing, z);
    batch->to_go = wu_lanes_negate(fleeing, distance - batch->to_go);
    batch->walking = walking;
    batch->arrived = walking & (batch->to_go <= ARRIVED_WITHIN);
    batch->speed = wu_lanes_pick(walking, batch->speed, distance) * batch->pace;
}

/* The four are nearly always on one route, so this goes by route and not by lane. */
WU_INLINE void follow_routes(const WuRoutes *routes, WuBatchOfBodies *batch) {
    WuMask arrows = {0};
    for (uint32_t left = wu_mask_bits((batch->route != 0) & ~batch->arrived); left;) {
        int32_t route = batch->route[__builtin_ctz(left)];
        WuMask on_it = (batch->route == route) & ~batch->arrived;
        arrows |= on_it & wu_route_at(&routes->all.items[route], batch->x, batch->z);
        left &= ~wu_mask_bits(on_it);
    }
    batch->way_x = wu_lanes_pick(arrows != 0, wu_arrows_x(arrows), batch->way_x);
    batch->way_z = wu_lanes_pick(arrows != 0, wu_arrows_z(arrows), batch->way_z);
}

void wu_chunk_find_ways(WuChunk *chunk) {
    const WuSpace *space = chunk->space;
    const WuEntry *entries = &space->grids[WU_TIER_CROWD].entries.items[chunk->first];
    WU_EACH_BATCH(batch, chunk) {
        gather(space, entries, batch);
        entries += WU_LANES;
    }
    WU_EACH_BATCH(batch, chunk) aim_straight(batch);
    WU_EACH_BATCH(batch, chunk) follow_routes(&space->ways->routes, batch);
    WU_EACH_BATCH(batch, chunk) {
        WuLanes inverse = 1 / wu_lanes_length(batch->way_x, batch->way_z);
        batch->way_x *= inverse;
        batch->way_z *= inverse;
    }
}

/* What a walker loses to a body ahead goes into stepping round, if that is the only one it touches. */
WU_INLINE void answer_crush(WuBatchOfBodies *batch, float agility, float stiffness) {
    const WuCrush *crush = &batch->crush;
    WuLanes blocked = wu_lanes_if(batch->walking, wu_lanes_min(crush->blocked, wu_lanes(1)));
    WuLanes push = wu_lanes_length(crush->push_x, crush->push_z), inverse = 1 / push;
    WuLanes alone = wu_lanes_clamp(21 - 20 * crush->pressure * inverse, 0, 1);
    WuLanes aside =
        wu_lanes_negate(crush->push_x * batch->way_z < crush->push_z * batch->way_x, blocked * alone * inverse);
    WuLanes x = (batch->way_x * (1 - blocked) - crush->push_z * aside) * batch->speed;
    WuLanes z = (batch->way_z * (1 - blocked) + crush->push_x * aside) * batch->speed;
    WuLanes inertia = wu_lanes_if(batch->walking, wu_lanes(1 - agility));
    batch->velocity_x = x + (batch->velocity_x - x) * inertia;
    batch->velocity_z = z + (batch->velocity_z - z) * inertia;

    /* In a heap the overlaps add up to far more than it would be right to move. */
    WuLanes yield = wu_lanes_min(0.5f * inverse, wu_lanes(1)) * -stiffness;
    yield = wu_lanes_if(((batch->flags & WU_PLACE_FIRM) == 0) & (batch->pace > 0), yield);
    batch->step_x = crush->push_x * yield;
    batch->step_z = crush->push_z * yield;
}

/* No step goes past the stop distance. */
WU_INLINE void stride(WuBatchOfBodies *batch, float dt) {
    WuLanes length = wu_lanes_length(batch->velocity_x, batch->velocity_z) * dt;
    WuLanes share = wu_lanes_pick(batch->walking, wu_lanes_clamp(batch->to_go / length, 0, 1), wu_lanes(1));
    /* Left to die away, a velocity would reach the tiny numbers that CPUs are slow at. */
    share = wu_lanes_if(length > 1e-4f * dt, share);
    batch->velocity_x *= share;
    batch->velocity_z *= share;
    batch->step_x += batch->velocity_x * dt;
    batch->step_z += batch->velocity_z * dt;
}

/* wu_yaw_of a unit vector, to a ten-thousandth of a radian: an arcsine of the lesser part, which needs no
 * division. */
WU_INLINE WuLanes yaw_of(WuLanes x, WuLanes z) {
    WuLanes across = wu_lanes_abs(x), along = wu_lanes_abs(z);
    WuLanes sine = wu_lanes_min(across, along), square = sine * sine;
    WuLanes yaw = sine * (0.999963f + square * (0.168980f + square * (0.053370f + square * 0.102914f)));
    yaw = wu_lanes_if(across > along, wu_lanes(WU_PI / 2)) + wu_lanes_negate(across > along, yaw);
    yaw = wu_lanes_if(z < 0, wu_lanes(WU_PI)) + wu_lanes_negate(z < 0, yaw);
    return wu_lanes_negate(x < 0, yaw);
}

/* For angles within a turn of zero. */
WU_INLINE WuLanes wrapped(WuLanes angle) {
    return angle - wu_lanes_from(wu_lanes_truncate(angle * (1 / 3.1416f))) * (2 * WU_PI);
}

WU_INLINE void turn(WuBatchOfBodies *batch, float most) {
    WuLanes x = batch->way_x, z = batch->way_z;
    WuMask turning = (batch->gait != WU_STRAFE) & (batch->pace > 0) & (x * x + z * z > 0.5f);
    WuLanes by = wu_lanes_clamp(wrapped(yaw_of(x, z) - batch->yaw), -most, most);
    batch->yaw = wrapped(batch->yaw + wu_lanes_if(turning, by));
}

void wu_chunk_walk(WuChunk *chunk) {
    float dt = chunk->dt, ticks = dt * WU_TICKS_PER_SECOND;
    float agility = 1 - wu_exp(LOG_INERTIA * ticks), stiffness = STIFFNESS * wu_min(ticks, 1);
    WU_EACH_BATCH(batch, chunk) answer_crush(batch, agility, stiffness);
    WU_EACH_BATCH(batch, chunk) stride(batch, dt);
    WU_EACH_BATCH(batch, chunk) turn(batch, wu_min(TURN_SPEED * dt, 3));
}
