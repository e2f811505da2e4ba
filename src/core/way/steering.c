/* Where each body wants to go, and how it then walks and turns. */
#include "way/batch.h"

/* Each tick, a velocity keeps this share of its difference from the wanted one (as a logarithm: 60%), and a
 * body is pushed by this share of its overlaps. From about 0.3, a packed crowd trembles. */
#define LOG_INERTIA (-0.5108f)
#define STIFFNESS 0.22f
#define TURN_SPEED 12.0f
/* A seeker that is held up looks round within this many ticks. */
enum { ALERT_TICKS = 8 };

/* What a batch has from its plans and shapes, which are mostly those of the batch before. */
typedef struct Kin {
    WuLaneBlock aim, goal;
    WuLanes radius, level_within;
    WuMask gait;
    WuMask plans, shapes; /* Whose these are. */
} Kin;

WU_INLINE void gather_kin(const WuSpace *space, Kin *kin) {
    const WuPlan *plans[WU_LANES];
    for (uint32_t lane = 0; lane < WU_LANES; lane++)
        plans[lane] = &space->ways->plans.all.items[kin->plans[lane]];
    const WuBodyShape *shapes = space->shapes.items;
    kin->radius = (WuLanes){shapes[kin->shapes[0]].body.radius, shapes[kin->shapes[1]].body.radius,
                            shapes[kin->shapes[2]].body.radius, shapes[kin->shapes[3]].body.radius};
    for (uint32_t lane = 0; lane < WU_LANES; lane++)
        kin->level_within[lane] = wu_level_within(&shapes[kin->shapes[lane]].body);
    kin->gait = (WuMask){plans[0]->gait, plans[1]->gait, plans[2]->gait, plans[3]->gait};
    kin->aim = WU_GATHER(plans, aim);
    kin->goal = WU_GATHER(plans, girth);
}

/* Lanes past the last entry have the place of index 0, which no entity has and nothing writes. */
WU_INLINE void gather(const WuSpace *space, const WuEntry *entries, Kin *kin, WuBatchOfBodies *batch) {
    WuPlace *places[WU_LANES];
    const WuGuide *guides[WU_LANES];
    for (uint32_t lane = 0; lane < WU_LANES; lane++) {
        batch->places[lane] = places[lane] = &space->places.items[entries[lane].index];
        guides[lane] = &space->ways->guides.items[entries[lane].index];
    }
    WuLaneBlock stance = WU_GATHER(places, now), velocity = WU_GATHER(places, velocity),
                rest = WU_GATHER(places, plan), guide = WU_GATHER(guides, point);
    batch->x = stance.row[0], batch->y = stance.row[1], batch->z = stance.row[2], batch->yaw = stance.row[3];
    batch->velocity_x = velocity.row[0], batch->rise = velocity.row[1], batch->velocity_z = velocity.row[2];
    batch->pace = rest.row[1];
    batch->flags = (WuMask)rest.row[3];
    batch->point_x = guide.row[0], batch->point_z = guide.row[1];
    batch->guide = (WuMask)guide.row[2];
    if (wu_mask_bits(((WuMask)rest.row[0] == kin->plans) & ((WuMask)rest.row[2] == kin->shapes)) != 15) {
        kin->plans = (WuMask)rest.row[0], kin->shapes = (WuMask)rest.row[2];
        gather_kin(space, kin);
    }
    batch->gait = kin->gait;
    batch->radius = kin->radius;
    batch->climb = wu_lanes_max(kin->goal.row[1] - batch->y, batch->y - kin->goal.row[2]);
    batch->climb = wu_lanes_if(batch->climb > kin->level_within, batch->climb);
    batch->way_x = kin->aim.row[0], batch->way_z = kin->aim.row[1], batch->speed = kin->aim.row[2];
    batch->to_go = wu_lanes_max(kin->aim.row[3], kin->radius + kin->goal.row[0]);
}

/* Turns the plan's point, speed and stop distance into a straight way, a speed and a distance to go. */
WU_INLINE void aim_straight(WuBatchOfBodies *batch) {
    WuMask fleeing = batch->gait == WU_FLEE, seeking = batch->gait == WU_SEEK, walking = fleeing | seeking;
    WuMask moving = batch->gait != WU_STAND;
    WuLanes x = wu_lanes_if(moving, batch->way_x) - wu_lanes_if(walking, batch->x);
    /* One that flees from the very spot it stands on has to pick a way. */
    WuLanes z = wu_lanes_if(moving, batch->way_z) - wu_lanes_if(walking, batch->z) +
                wu_lanes_if(fleeing, wu_lanes(1e-6f));
    /* As wu_goal_distance has it. */
    WuLanes y = wu_lanes_if(seeking, batch->climb);
    WuLanes distance = wu_lanes_root(x * x + z * z + y * y + 1e-18f);
    batch->guide &= seeking;
    batch->way_x = wu_lanes_negate(fleeing, x);
    batch->way_z = wu_lanes_negate(fleeing, z);
    batch->to_go = wu_lanes_negate(fleeing, distance - batch->to_go);
    batch->walking = walking;
    batch->arrived = walking & (batch->to_go <= WU_ARRIVED_WITHIN);
    batch->speed = wu_lanes_pick(walking, batch->speed, distance) * batch->pace;
}

WU_INLINE WuMask has(const WuBatchOfBodies *batch, int32_t bits) { return (batch->guide & bits) != 0; }

/* Turns a seeker that has a point to go by towards that, and makes each way a unit vector. One that stands at
 * its point faces the goal. */
WU_INLINE void follow_guides(WuBatchOfBodies *batch, float dt) {
    WuLanes x = batch->point_x - batch->x, z = batch->point_z - batch->z;
    WuMask guided = has(batch, WU_GUIDE_ANY_POINT) & ~batch->arrived, there = x * x + z * z < 4e-4f;
    x = wu_lanes_pick(guided & ~there, x, batch->way_x);
    z = wu_lanes_pick(guided & ~there, z, batch->way_z);
    WuLanes length = wu_lanes_length(x, z), inverse = 1 / length;
    batch->way_x = x * inverse;
    batch->way_z = z * inverse;
    length = wu_lanes_if(~there, length);
    batch->to_go = wu_lanes_pick(guided, wu_lanes_min(batch->to_go, length), batch->to_go);
    batch->due = guided & has(batch, WU_GUIDE_CORNER) & (length < batch->speed * (2 * dt));
}

void wu_chunk_find_ways(WuChunk *chunk) {
    const WuSpace *space = chunk->space;
    const WuEntry *entries = &space->grids[WU_TIER_CROWD].entries.items[chunk->first];
    Kin kin = {.plans = {-1}};
    WU_EACH_BATCH(batch, chunk) {
        gather(space, entries, &kin, batch);
        entries += WU_LANES;
    }
    WU_EACH_BATCH(batch, chunk) aim_straight(batch);
    WU_EACH_BATCH(batch, chunk) follow_guides(batch, chunk->dt);
}

void wu_chunk_report_looks(const WuChunk *chunk, WuChunkReport *report) {
    int32_t tick = (int32_t)(chunk->run_tick & WU_GUIDE_DUE), due_bits = chunk->due_bits;
    const WuBatchOfBodies *batch = chunk->batches;
    for (uint32_t word = 0; word < WU_COUNT(report->due); word++) {
        uint64_t all_due = 0, all_blocked = 0;
        for (uint32_t bit = 0; bit < 64 && batch < chunk->end; bit += WU_LANES, batch++) {
            WuMask blocked = (batch->crush.blocked > 0.5f) & ~batch->arrived, until = batch->guide - tick;
            WuMask alert =
                ((until & (ALERT_TICKS - 1)) | (batch->guide & (WU_GUIDE_QUEUING | WU_GUIDE_COASTING))) == 0;
            WuMask due = batch->due | ((until & due_bits) == 0) | has(batch, WU_GUIDE_NEW) |
                         (alert & (blocked | ((batch->flags & WU_PLACE_BUMPED) != 0)));
            all_due |= (uint64_t)wu_mask_bits(due & (batch->gait == WU_SEEK)) << bit;
            all_blocked |= (uint64_t)wu_mask_bits(blocked) << bit;
        }
        report->due[word] = all_due;
        report->blocked[word] = all_blocked;
    }
}

/* What a walker loses to a body ahead goes into stepping round, if that is the only one it touches. */
WU_INLINE void answer_crush(WuBatchOfBodies *batch, float agility, float stiffness) {
    const WuCrush *crush = &batch->crush;
    WuLanes blocked =
        wu_lanes_if(batch->walking & ~has(batch, WU_GUIDE_SHOVING), wu_lanes_min(crush->blocked, wu_lanes(1)));
    WuLanes push = wu_lanes_length(crush->push_x, crush->push_z), inverse = 1 / push;
    /* The pushes of one body add up to their pressure, and those of several to less: from 5% less it is 0. */
    WuLanes alone = wu_lanes_clamp(21 - 20 * crush->pressure * inverse, 0, 1);
    alone = wu_lanes_if((batch->guide & WU_GUIDE_RESTING) != WU_GUIDE_RESTING, alone);
    WuLanes aside =
        wu_lanes_negate(crush->push_x * batch->way_z < crush->push_z * batch->way_x, blocked * alone * inverse);
    WuLanes x = (batch->way_x * (1 - blocked) - crush->push_z * aside) * batch->speed;
    WuLanes z = (batch->way_z * (1 - blocked) + crush->push_x * aside) * batch->speed;
    WuLanes inertia = wu_lanes_if(batch->walking, wu_lanes(1 - agility));
    batch->velocity_x = x + (batch->velocity_x - x) * inertia;
    batch->velocity_z = z + (batch->velocity_z - z) * inertia;

    /* In a heap the overlaps add up to far more than it would be right to move. */
    WuLanes yield = wu_lanes_min(0.5f * inverse, wu_lanes(1)) * -stiffness;
    yield = wu_lanes_if(
        ((batch->flags & WU_PLACE_FIRM) == 0) & (batch->pace > 0) & ~has(batch, WU_GUIDE_SLIPPING), yield);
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
