#include "space/state.h"

/* An agent that is alone in its plan looks this often for whether it needs a route. */
enum { TICKS_BETWEEN_LOOKS = 8 };

bool wu_plans_prepare(WuWorld *world) {
    WuPlans *plans = &world->space->plans;
    if (plans->recent) return true;
    if (!wu_array_reserve(world->heap, &plans->all, 1)) return false;
    plans->all.count = 1;
    plans->recent = wu_heap_allocate(world->heap, WU_RECENT_PLANS * sizeof(uint32_t), WU_BLOCK_STATE);
    return plans->recent != NULL;
}

void wu_plan_hash(const WuPlan *plan, WuHasher *hasher) {
    wu_hash_entity(hasher, plan->entity);
    wu_hash_vec3(hasher, wu_vec3(plan->aim.speed, plan->aim.stop, plan->asked));
    if (wu_is_null(plan->entity)) wu_hash_vec3(hasher, wu_vec3(plan->aim.point.x, 0, plan->aim.point.y));
}

static bool same_plan(const WuPlan *a, const WuPlan *b) {
    return a->asked == b->asked && a->aim.speed == b->aim.speed && a->aim.stop == b->aim.stop &&
           wu_near_goal(a->entity, a->aim.point, b->entity, b->aim.point, 0);
}

uint32_t wu_plan_take(WuWorld *world, const WuPlan *wanted, uint32_t old) {
    WuPlans *plans = &world->space->plans;
    if (same_plan(&plans->all.items[old], wanted)) {
        plans->all.items[old].users++;
        return old;
    }
    WuHasher hasher = {0};
    wu_plan_hash(wanted, &hasher);
    uint32_t *recent = &plans->recent[(hasher.state >> 32) % WU_RECENT_PLANS];
    if (!plans->all.items[*recent].users || !same_plan(&plans->all.items[*recent], wanted)) {
        uint32_t index = plans->first_unused;
        if (index) plans->first_unused = plans->all.items[index].follower;
        else if (wu_array_push(world->heap, &plans->all)) index = plans->all.count - 1;
        else return 0;
        WuPlan *plan = &plans->all.items[index];
        const WuPlan *replaced = &plans->all.items[old];
        *plan = *wanted;
        plan->gait = wanted->asked;
        plan->girth = WU_OVERSIZE;
        /* A goal that is given afresh in each update, a little further on, keeps its routes. */
        if (wu_near_goal(replaced->entity, replaced->aim.point, plan->entity, plan->aim.point,
                         WU_SAME_GOAL_WITHIN))
            memcpy(plan->routes, replaced->routes, sizeof plan->routes);
        *recent = index;
    }
    plans->all.items[*recent].users++;
    return *recent;
}

void wu_plan_give(WuPlans *plans, uint32_t plan) {
    if (--plans->all.items[plan].users) return;
    plans->all.items[plan].follower = plans->first_unused;
    plans->first_unused = plan;
}

static void follow_entity(const WuWorld *world, WuPlan *plan) {
    const WuPlans *plans = &world->space->plans;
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

/* Wanderers each have a goal of their own, and mostly a straight way to it, which needs no field. */
static bool needs_route(const WuWorld *world, const WuPlan *plan, uint32_t index) {
    if (plan->users > 1) return true;
    if ((world->clock->run_ticks + plan->follower) % TICKS_BETWEEN_LOOKS) return false;
    const WuPlace *place = &world->space->places.items[plan->follower];
    if (place->plan != index || !wu_in_tier(place, WU_TIER_CROWD)) return true;
    WuVec3 from = wu_add(place->now.position, wu_vec3(0, WU_STEP_HEIGHT + 0.01f, 0));
    WuVec3 to = wu_vec3(plan->aim.point.x, from.y, plan->aim.point.y);
    return wu_solids_clear_share(world, from, to, wu_place_body(world->space, place)->radius, (WuEntity){0}) <
           1;
}

void wu_plans_aim(WuWorld *world) {
    WuSpace *space = world->space;
    for (uint32_t i = 1; i < space->plans.all.count; i++) {
        WuPlan *plan = &space->plans.all.items[i];
        if (!plan->users) continue;
        if (!wu_is_null(plan->entity)) follow_entity(world, plan);
        bool routed = plan->gait == WU_SEEK && space->solids.records.count;
        for (uint32_t rest = plan->size_classes; rest; rest &= rest - 1) {
            uint32_t size_class = (uint32_t)__builtin_ctz(rest);
            uint8_t *route = &plan->routes[size_class];
            WuDestination destination = {plan->entity, plan->aim.point, size_class};
            if (!routed) *route = 0;
            else if (*route || needs_route(world, plan, i)) *route = wu_route_keep(world, &destination, *route);
        }
    }
}
