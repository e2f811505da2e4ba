#include "way/state.h"

void wu_plan_hash(const WuPlan *plan, WuHasher *hasher) {
    wu_hash_entity(hasher, plan->entity);
    wu_hash_vec3(hasher, wu_vec3(plan->aim.speed, plan->aim.stop, plan->asked));
    if (wu_is_null(plan->entity))
        wu_hash_vec3(hasher, wu_vec3(plan->aim.point.x, plan->height, plan->aim.point.y));
}

static bool is_near_goal(const WuPlan *a, const WuPlan *b, float within) {
    float gap = fabsf(a->aim.point.x - b->aim.point.x) + fabsf(a->aim.point.y - b->aim.point.y) +
                fabsf(a->height - b->height);
    return a->asked == b->asked && wu_same(a->entity, b->entity) && (!wu_is_null(a->entity) || gap <= within);
}

bool wu_plans_agree(const WuPlan *a, const WuPlan *b) { return is_near_goal(a, b, 1); }

static bool same_plan(const WuPlan *a, const WuPlan *b) {
    return a->aim.speed == b->aim.speed && a->aim.stop == b->aim.stop && is_near_goal(a, b, 0);
}

static uint32_t *bucket_of(const WuPlans *plans, const WuPlan *plan) {
    WuHasher hasher = {0};
    wu_plan_hash(plan, &hasher);
    return &plans->buckets.items[(hasher.state >> 32) & (plans->buckets.count - 1)];
}

static void file_plan(WuPlans *plans, uint32_t index) {
    uint32_t *bucket = bucket_of(plans, &plans->all.items[index]);
    plans->all.items[index].next = *bucket;
    *bucket = index;
}

/* Adds an unused plan, or at first plan 0. */
static bool grow(WuWorld *world, WuPlans *plans) {
    if (!wu_array_reserve(world->heap, &plans->all, plans->all.count + 1)) return false;
    if (plans->all.count == plans->buckets.count) {
        uint32_t count = plans->buckets.count ? 2 * plans->buckets.count : 64;
        if (!wu_array_reserve(world->heap, &plans->buckets, count)) return false;
        memset(plans->buckets.items, 0, count * sizeof(uint32_t));
        plans->buckets.count = count;
        for (uint32_t i = 1; i < plans->all.count; i++) file_plan(plans, i);
    }
    plans->first_unused = plans->all.count++;
    return true;
}

bool wu_plans_prepare(WuWorld *world) {
    return world->space->ways->plans.all.count || grow(world, &world->space->ways->plans);
}

static uint32_t add_plan(WuWorld *world, const WuPlan *wanted, uint32_t old) {
    WuPlans *plans = &world->space->ways->plans;
    if (!plans->first_unused && !grow(world, plans)) return 0;
    uint32_t index = plans->first_unused;
    WuPlan *plan = &plans->all.items[index];
    const WuPlan *replaced = &plans->all.items[old];
    plans->first_unused = plan->next;
    *plan = *wanted;
    plan->gait = wanted->asked;
    plan->girth = WU_OVERSIZE;
    /* A goal that is given afresh in each update, a little further on, keeps its search. */
    if (wu_plans_agree(replaced, plan)) {
        memcpy(plan->anchors, replaced->anchors, sizeof plan->anchors);
        plan->anchored = replaced->anchored;
    }
    file_plan(plans, index);
    return index;
}

uint32_t wu_plan_take(WuWorld *world, const WuPlan *wanted, uint32_t old) {
    WuPlans *plans = &world->space->ways->plans;
    uint32_t index = same_plan(&plans->all.items[old], wanted) ? old : *bucket_of(plans, wanted);
    while (index && !same_plan(&plans->all.items[index], wanted)) index = plans->all.items[index].next;
    if (!index) index = add_plan(world, wanted, old);
    if (index) plans->all.items[index].users++;
    return index;
}

void wu_plan_give(WuPlans *plans, uint32_t index) {
    WuPlan *plan = &plans->all.items[index];
    if (--plan->users) return;
    uint32_t *link = bucket_of(plans, plan);
    while (*link != index) link = &plans->all.items[*link].next;
    *link = plan->next;
    plan->next = plans->first_unused;
    plans->first_unused = index;
}

static void follow_entity(const WuWorld *world, WuPlan *plan) {
    const WuPlans *plans = &world->space->ways->plans;
    WuEntity entity = plan->entity;
    for (uint32_t i = 0; plan->asked == WU_SEEK && i < plans->decoys.count; i++) {
        const WuDecoy *decoy = &plans->decoys.items[i];
        if (wu_same(decoy->original, plan->entity) && wu_actor_alive(world, decoy->decoy))
            entity = decoy->decoy;
    }
    plan->gait = wu_is_live_entity(wu_actor_find(world, entity)) ? plan->asked : WU_STAND;
    const WuPlace *goal = wu_place_find(world, entity);
    WuVec3 point = goal ? wu_place_position(world, entity.index) : wu_vec3(0, 0, 0);
    plan->aim.point = wu_level(point);
    plan->goal_index = goal ? entity.index : 0;
    bool in_the_way = goal && plan->asked == WU_SEEK && wu_in_tier(goal, WU_TIER_CROWD);
    plan->girth = in_the_way ? wu_place_body(world->space, goal)->radius + WU_ELBOW_ROOM : WU_OVERSIZE;
    if (plan->gait != WU_SEEK) return;
    bool grounded = goal && goal->flags & WU_PLACE_GROUNDED;
    plan->heights = grounded ? (WuGoalHeights){point.y, point.y, point.y} : wu_goal_heights(world, point);
}

void wu_plan_find_goal(const WuWorld *world, WuPlan *plan) {
    if (!wu_is_null(plan->entity)) {
        follow_entity(world, plan);
    } else if (plan->asked == WU_SEEK && plan->version != world->space->ways->version + 1) {
        plan->heights = wu_goal_heights(world, wu_vec3(plan->aim.point.x, plan->height, plan->aim.point.y));
        plan->version = world->space->ways->version + 1;
    }
}

static bool move_anchor(WuVec3 *anchor, WuVec3 goal, float patience) {
    WuVec3 gap = wu_subtract(goal, *anchor);
    if (wu_dot(gap, gap) <= patience * patience) return false;
    *anchor = goal;
    return true;
}

/* The further the goal has gone, the sooner an anchor follows. They move at fixed ticks where they can, so that
 * plans with one goal come to have the same anchors, and share their searches. */
static void move_anchors(WuWays *ways, WuPlan *plan, uint32_t tick) {
    WuVec3 goal = wu_vec3(plan->aim.point.x, plan->heights.ground, plan->aim.point.y);
    float patience = 1;
    bool leapt = plan->anchored && move_anchor(&plan->anchors[0], goal, WU_NEAR_RANGE / 4);
    if (leapt && plan->users >= WU_FEWEST_TO_SHARE) ways->goal_leapt = tick + 1;
    if (plan->anchored && !leapt && tick % 16) return;
    for (uint32_t i = 0, period = 16; i < WU_ANCHORS; i++, period *= 4, patience *= 4) {
        if (!plan->anchored || tick % (4 * period) == 0) plan->anchors[i] = goal;
        else if (tick % period == 0 || leapt)
            move_anchor(&plan->anchors[i], goal, leapt ? 2 * patience : patience);
    }
    plan->anchored = true;
}

void wu_plans_aim(WuWorld *world) {
    WuPlans *plans = &world->space->ways->plans;
    for (uint32_t i = 1; i < plans->all.count; i++) {
        WuPlan *plan = &plans->all.items[i];
        if (!plan->users) continue;
        wu_plan_find_goal(world, plan);
        if (plan->gait == WU_SEEK) move_anchors(world->space->ways, plan, world->clock->run_ticks);
    }
}
