/* Orders, speed scales and decoys, as things that scopes own. */
#include "way/state.h"
#include <stdio.h>
#include <windup/crowd.h>

static WuNode *older_than(const WuWorld *world, const WuNode *node) {
    return node->data.ids[0] ? wu_node_at(world, node->data.ids[0]) : NULL;
}

static WuNode *newest_of(const WuWorld *world, uint32_t index) {
    uint32_t node = world->space->trims.items[index].newest_order;
    return node ? wu_node_at(world, node) : NULL;
}

void wu_orders_weigh(const WuWorld *world, uint32_t index, uint32_t *followed, float *pace) {
    *followed = 0;
    *pace = 1;
    for (const WuNode *node = newest_of(world, index); node; node = older_than(world, node)) {
        if (node->class_index == world->space->ways->plans.pace_class)
            *pace = wu_min(*pace * node->data.numbers[1], WU_MAX_COORDINATE);
        else if (!*followed) *followed = node->data.ids[1];
    }
}

void wu_orders_apply(WuWorld *world, uint32_t index) {
    WuSpace *space = world->space;
    WuPlace *place = &space->places.items[index];
    uint32_t followed;
    float pace;
    wu_orders_weigh(world, index, &followed, &pace);
    const WuPlan *plan = &space->ways->plans.all.items[followed];
    if (followed != place->plan) {
        wu_set_flag(place, WU_PLACE_ARRIVED | WU_PLACE_HELD, false);
        if (!wu_plans_agree(plan, &space->ways->plans.all.items[place->plan])) wu_guide_reset(world, index);
    }
    place->plan = followed;
    place->pace = pace;
    if (!wu_in_tier(place, WU_TIER_CROWD)) return;
    if (pace == 0 || (plan->asked != WU_SEEK && plan->asked != WU_FLEE)) {
        place->velocity.x = plan->aim.point.x * pace;
        place->velocity.z = plan->aim.point.y * pace;
    }
}

static void unlink_ended(WuWorld *world, WuEntity owner, WuNodeData data) {
    uint32_t *link = &world->space->trims.items[owner.index].newest_order;
    while (wu_node_at(world, *link)->generation & 1) link = &wu_node_at(world, *link)->data.ids[0];
    *link = data.ids[0];
    wu_orders_apply(world, owner.index);
}

static void end_order(WuWorld *world, WuEntity owner, WuNodeData data) {
    wu_plan_give(&world->space->ways->plans, data.ids[1]);
    unlink_ended(world, owner, data);
}

static void end_decoy(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    WU_FORGET_ENDED(world, &world->space->ways->plans.decoys);
}

static void describe_order(WuWorld *world, WuNodeData data, char *text, size_t size) {
    static const char *const gaits[] = {"stand", "seek", "flee", "steer", "strafe"};
    const WuPlan *plan = &world->space->ways->plans.all.items[data.ids[1]];
    WuVec3 point = {plan->aim.point.x, plan->height, plan->aim.point.y};
    if (wu_place_find(world, plan->entity)) point = wu_place_position(world, plan->entity.index);
    snprintf(text, size, "%s (%.1f, %.1f, %.1f)", gaits[plan->asked], (double)point.x, (double)point.y,
             (double)point.z);
}

static void describe_pace(WuWorld *world, WuNodeData data, char *text, size_t size) {
    (void)world;
    snprintf(text, size, "x%g", (double)data.numbers[1]);
}

static void note_new_body(WuWorld *world, uint32_t index) {
    wu_guide_reset(world, index);
    wu_orders_apply(world, index);
}

static void note_change(WuWorld *world, WuBox box) { wu_ways_touch(world, wu_box_footprint(box)); }

void wu_orders_create(WuWorld *world) {
    static const WuNodeClass order = {"order", .release = end_order, .describe = describe_order,
                                      .listed = true};
    static const WuNodeClass pace = {"speed scale", .release = unlink_ended, .describe = describe_pace,
                                     .listed = true};
    static const WuNodeClass decoy = {"decoy", .release = end_decoy, .listed = true};
    world->space->walkers = (WuWalkerHooks){wu_crowd_reserve, note_new_body, note_change};
    wu_marks_create(world);
    WuPlans *plans = &world->space->ways->plans;
    plans->order_class = wu_node_class(world, &order);
    plans->pace_class = wu_node_class(world, &pace);
    plans->decoy_class = wu_node_class(world, &decoy);
}

static bool can_be_ordered(WuContext *cx) {
    const WuActor *slot = wu_actor_find(cx->world, cx->self);
    if (slot && !(slot->flags & WU_ACTOR_ENTITY))
        return wu_report(cx, WU_ERROR_ARGUMENT, "only an entity takes movement orders: name one with wu_as");
    return wu_place_need(cx->world, cx->self) && wu_crowd_reserve(cx->world, 0);
}

static bool is_in_scope(const WuContext *cx, const WuNode *node) {
    if (node->top) return !cx->node && node->state == cx->state;
    return node->parent == cx->node && wu_node_at(cx->world, cx->node)->generation == cx->node_generation;
}

/* A scope has one node of a class at most. */
static uint32_t node_of_scope(const WuContext *cx, uint8_t class_index) {
    uint32_t node = cx->world->space->trims.items[cx->self.index].newest_order;
    for (const WuNode *at; node; node = at->data.ids[0]) {
        at = wu_node_at(cx->world, node);
        if (at->class_index == class_index && is_in_scope(cx, at)) break;
    }
    return node;
}

static uint32_t add_newest(WuContext *cx, uint8_t class_index) {
    uint32_t *newest = &cx->world->space->trims.items[cx->self.index].newest_order;
    uint32_t node = wu_node_add(cx, class_index, (WuNodeData){.ids = {*newest}});
    if (node) *newest = node;
    return node;
}

static WuOrder give(WuContext *cx, const WuPlan *wanted) {
    if (!can_be_ordered(cx)) return (WuOrder){0};
    WuWorld *world = cx->world;
    WuPlans *plans = &world->space->ways->plans;
    uint32_t node = node_of_scope(cx, plans->order_class),
             old = node ? wu_node_at(world, node)->data.ids[1] : 0;
    uint32_t plan = wu_plan_take(world, wanted, old);
    if (!plan) return (WuOrder){0};
    if (old) wu_plan_give(plans, old);
    else node = add_newest(cx, plans->order_class);
    if (node) wu_node_at(world, node)->data.ids[1] = plan;
    else wu_plan_give(plans, plan);
    if (plan != old) wu_orders_apply(world, cx->self.index);
    return WU_NODE_HANDLE(WuOrder, world, node);
}

static WuOrder refuse(WuContext *cx, const char *what) {
    wu_space_refuse(cx, what);
    return (WuOrder){0};
}

static WuOrder give_goal(WuContext *cx, const WuGoal *goal, WuGait gait) {
    if (!goal || !wu_point_in_range(goal->point) || !wu_is_size(goal->speed) || !wu_is_size(goal->stop))
        return refuse(cx, "a goal's point, speed or stop distance");
    float stop = gait == WU_FLEE && goal->stop == 0 ? 4 * WU_MAX_COORDINATE : goal->stop;
    WuEntity entity = wu_is_null(goal->entity) ? (WuEntity){0} : goal->entity;
    return give(cx, &(WuPlan){{wu_level(goal->point), goal->speed, stop},
                              .entity = entity,
                              .height = wu_is_null(entity) ? goal->point.y : 0,
                              .asked = (uint8_t)gait});
}

static WuOrder give_velocity(WuContext *cx, WuVec3 velocity, WuGait gait) {
    if (!wu_point_in_range(velocity)) return refuse(cx, "a velocity");
    return give(cx, &(WuPlan){.aim.point = wu_level(velocity), .asked = (uint8_t)gait});
}

WuOrder wu_order_seek(WuContext *cx, const WuGoal *goal) { return give_goal(cx, goal, WU_SEEK); }
WuOrder wu_order_flee(WuContext *cx, const WuGoal *goal) { return give_goal(cx, goal, WU_FLEE); }
WuOrder wu_steer(WuContext *cx, WuVec3 velocity) { return give_velocity(cx, velocity, WU_STEER); }
WuOrder wu_strafe(WuContext *cx, WuVec3 velocity) { return give_velocity(cx, velocity, WU_STRAFE); }

WuOrder wu_scale_speed(WuContext *cx, float scale) {
    if (!wu_is_size(scale)) return refuse(cx, "a speed scale");
    if (!can_be_ordered(cx)) return (WuOrder){0};
    uint32_t node = node_of_scope(cx, cx->world->space->ways->plans.pace_class);
    if (!node) node = add_newest(cx, cx->world->space->ways->plans.pace_class);
    if (!node) return (WuOrder){0};
    wu_node_at(cx->world, node)->data.numbers[1] = scale;
    wu_orders_apply(cx->world, cx->self.index);
    return WU_NODE_HANDLE(WuOrder, cx->world, node);
}

WuOrder wu_decoy(WuContext *cx, WuEntity original) {
    WuPlans *plans = &cx->world->space->ways->plans;
    if (!can_be_ordered(cx) || !wu_array_reserve(cx->world->heap, &plans->decoys, plans->decoys.count + 1))
        return (WuOrder){0};
    uint32_t node = wu_node_add(cx, plans->decoy_class, (WuNodeData){0});
    if (node) plans->decoys.items[plans->decoys.count++] = (WuDecoy){original, cx->self, node};
    return WU_NODE_HANDLE(WuOrder, cx->world, node);
}

bool wu_order_end(WuContext *cx, WuOrder order) {
    const WuPlans *plans = &cx->world->space->ways->plans;
    return wu_node_end_handle(cx->world, order.index, order.generation, plans->order_class) ||
           wu_node_end_handle(cx->world, order.index, order.generation, plans->pace_class) ||
           wu_node_end_handle(cx->world, order.index, order.generation, plans->decoy_class);
}

bool wu_arrived(WuContext *cx, WuEntity entity) {
    const WuPlace *place = wu_place_find(cx->world, entity);
    return place && place->flags & WU_PLACE_ARRIVED;
}

bool wu_goal_unreachable(WuContext *cx, WuEntity entity) {
    const WuPlace *place = wu_place_find(cx->world, entity);
    const WuWays *ways = cx->world->space->ways;
    if (!place || !wu_in_tier(place, WU_TIER_CROWD) || place->flags & WU_PLACE_ARRIVED) return false;
    WuPlan plan = ways->plans.all.items[place->plan];
    if (plan.asked != WU_SEEK || !(ways->guides.items[entity.index].bits & WU_GUIDE_UNREACHABLE)) return false;
    wu_plan_find_goal(cx->world, &plan);
    return plan.gait == WU_SEEK;
}
