#include "body/slide.h"
#include "way/state.h"

/* An agent that is alone in its plan looks this often for whether it needs a route. */
enum { TICKS_BETWEEN_LOOKS = 8 };

void wu_plan_hash(const WuPlan *plan, WuHasher *hasher) {
    wu_hash_entity(hasher, plan->entity);
    wu_hash_vec3(hasher, wu_vec3(plan->aim.speed, plan->aim.stop, plan->asked));
    if (wu_is_null(plan->entity)) wu_hash_vec3(hasher, wu_vec3(plan->aim.point.x, 0, plan->aim.point.y));
}

static bool same_plan(const WuPlan *a, const WuPlan *b) {
    return a->asked == b->asked && a->aim.speed == b->aim.speed && a->aim.stop == b->aim.stop &&
           wu_near_goal(a->entity, a->aim.point, b->entity, b->aim.point, 0);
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
    /* A goal that is given afresh in each update, a little further on, keeps its routes. */
    if (wu_near_goal(replaced->entity, replaced->aim.point, plan->entity, plan->aim.point, WU_SAME_GOAL_WITHIN))
        memcpy(plan->routes, replaced->routes, sizeof plan->routes);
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
    plan->aim.point = goal ? wu_level(wu_place_position(world, entity.index)) : (WuVec2){0, 0};
    bool in_the_way = goal && plan->asked == WU_SEEK && wu_in_tier(goal, WU_TIER_CROWD);
    plan->girth = in_the_way ? wu_place_body(world->space, goal)->radius + WU_ELBOW_ROOM : WU_OVERSIZE;
}

/* Wanderers each have a point of their own, and mostly a straight way to it, which needs no field. */
static bool needs_route(const WuWorld *world, const WuPlan *plan, uint32_t index) {
    if (plan->users > 1 || !wu_is_null(plan->entity)) return true;
    if ((world->clock->run_ticks + plan->follower) % TICKS_BETWEEN_LOOKS) return false;
    const WuPlace *place = &world->space->places.items[plan->follower];
    if (place->plan != index || !wu_in_tier(place, WU_TIER_CROWD)) return true;
    WuSlide slide = wu_slide_of(world->space, place);
    return !wu_slide_reaches(&world->space->solids, &slide, plan->aim.point);
}

void wu_plans_aim(WuWorld *world) {
    WuSpace *space = world->space;
    for (uint32_t i = 1; i < space->ways->plans.all.count; i++) {
        WuPlan *plan = &space->ways->plans.all.items[i];
        if (!plan->users) continue;
        if (!wu_is_null(plan->entity)) follow_entity(world, plan);
        bool routed = plan->gait == WU_SEEK && space->solids.count;
        for (uint32_t rest = plan->size_classes; rest; rest &= rest - 1) {
            uint32_t size_class = (uint32_t)__builtin_ctz(rest);
            uint8_t *route = &plan->routes[size_class];
            WuDestination destination = {plan->entity, plan->aim.point, size_class};
            if (!routed) *route = 0;
            else if (*route || needs_route(world, plan, i)) *route = wu_route_keep(world, &destination, *route);
        }
    }
}
