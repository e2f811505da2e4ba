/* Orders and ways in the hash and in saves. Plans and routes are described with those that use them, so their
 * numbers are no part of the state. Meshes and searches are caches, and a load starts without any. */
#include "way/saved.h"

#include "kernel/saved.h"
#include "way/state.h"

/* A goal can be an attached entity, whose place is the sum of its parents'. */
#define FURTHEST 1e12f

static void code_order(WuCoder *coder, WuNode *node) {
    WuPlans *plans = &coder->world->space->ways->plans;
    WuPlan plan = wu_loading(coder) ? (WuPlan){0} : plans->all.items[node->data.ids[1]];
    wu_code_within(coder, "gait", plan.asked, WU_SEEK, WU_STRAFE);
    wu_code_float(coder, "speed", plan.aim.speed, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "stop", plan.aim.stop, 0, 4 * WU_MAX_COORDINATE);
    wu_code_handle(coder, "goal", plan.entity);
    if (wu_is_null(plan.entity)) {
        wu_code_floats(coder, "point", plan.aim.point, WU_MAX_COORDINATE);
        wu_code_float(coder, "point", plan.height, -WU_MAX_COORDINATE, WU_MAX_COORDINATE);
    }
    if (plan.asked == WU_SEEK && wu_code(coder, "anchored", plan.anchored))
        wu_code_floats(coder, "anchors", plan.anchors, FURTHEST);
    if (!wu_loading(coder) || !wu_code_ok(coder)) return;
    node->data.ids[1] = wu_plan_take(coder->world, &plan, 0);
    if (!node->data.ids[1]) wu_code_starve(coder);
}

/* An entity's orders and speed scales, newest first, and then 0. */
static void code_orders(WuCoder *coder, uint32_t index) {
    WuWorld *world = coder->world;
    const WuPlans *plans = &world->space->ways->plans;
    enum { END, ORDER, SCALE };
    for (uint32_t *link = &world->space->trims.items[index].newest_order; wu_code_ok(coder);) {
        int sort = !*link ? END : wu_node_at(world, *link)->class_index == plans->order_class ? ORDER : SCALE;
        if (wu_code_within(coder, "sort", sort, END, SCALE) == END ||
            !wu_code_node(coder, "node", link, sort == ORDER ? plans->order_class : plans->pace_class) ||
            !wu_code_require(coder, wu_node_actor(world, *link) == index, "an order is another entity's"))
            return;
        WuNode *node = wu_node_at(world, *link);
        if (sort == ORDER) code_order(coder, node);
        else wu_code_float(coder, "scale", node->data.numbers[1], 0, WU_MAX_COORDINATE);
        link = &node->data.ids[0];
    }
}

static void code_route(WuCoder *coder, WuRoute *route) {
    uint32_t left = route->count - route->next;
    wu_code_within(coder, "corner count", left, 1, WU_ROUTE_CORNERS);
    route->count = route->next + left;
    for (uint32_t i = route->next; i < route->count; i++)
        wu_code_floats(coder, "corners", route->corners[i], FURTHEST);
    wu_code_within(coder, "last leg", route->last_leg, 0, WU_GUIDE_STOP);
    (void)wu_code_require(coder, !(route->last_leg & WU_GUIDE_DUE), "a route ends in no known way");
    wu_code_floats(coder, "route's goal", route->goal, FURTHEST);
    wu_code_float(coder, "rest", route->rest, 0, FURTHEST);
    wu_code(coder, "made", route->made);
    wu_code(coder, "checked", route->checked);
    wu_code(coder, "life", route->life);
    wu_code(coder, "doubtful", route->doubtful);
}

static void code_guide(WuCoder *coder, WuGuide *guide) {
    wu_code_within(coder, "guide", guide->bits, 0, WU_GUIDE_ALL);
    if (guide->bits & WU_GUIDE_ANY_POINT)
        wu_code_floats(coder, "guide's point", guide->point, 4 * WU_MAX_COORDINATE);
    bool routed = guide->route;
    if (!wu_code(coder, "routed", routed)) return;
    WuRoute *route = wu_guide_need_route(coder->world, guide);
    if (route) code_route(coder, route);
    else wu_code_starve(coder);
}

static void orders_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    WuSpace *space = world->space;
    if (wu_loading(coder) && space->places.count && !wu_crowd_reserve(world, 0)) wu_code_starve(coder);
    for (uint32_t index = 1; index < space->places.count && wu_code_ok(coder); index++) {
        if (!(space->places.items[index].flags & WU_PLACE_ANY_TIER)) continue;
        code_orders(coder, index);
        if (!space->trims.items[index].newest_order || !wu_code_ok(coder)) continue;
        WuPlace *place = &space->places.items[index];
        if (wu_loading(coder)) wu_orders_weigh(world, index, &place->plan, &place->pace);
        if (space->ways->plans.all.items[place->plan].asked == WU_SEEK)
            code_guide(coder, &space->ways->guides.items[index]);
    }
}

static WuEntity owner_of(const WuWorld *world, uint32_t node) {
    return wu_actor_at(world, wu_node_actor(world, node));
}

static void decoys_state(WuCoder *coder) {
    WuPlans *plans = &coder->world->space->ways->plans;
    wu_code_count(coder, "count", &plans->decoys, coder->world->nodes->slots.count);
    for (uint32_t i = 0; i < plans->decoys.count; i++) {
        WuDecoy *decoy = &plans->decoys.items[i];
        if (!wu_code_node(coder, "node", &decoy->node, plans->decoy_class)) return;
        wu_code_handle(coder, "original", decoy->original);
        if (wu_loading(coder)) decoy->decoy = owner_of(coder->world, decoy->node);
    }
}

static void costs_state(WuCoder *coder) {
    WuWays *ways = coder->world->space->ways;
    wu_code_count(coder, "count", &ways->costs, coder->world->nodes->slots.count);
    for (uint32_t i = 0; i < ways->costs.count; i++) {
        WuCostRecord *cost = &ways->costs.items[i];
        if (!wu_code_node(coder, "node", &cost->node, ways->cost_class)) return;
        wu_code_floats(coder, "center", cost->outline.center, WU_MAX_COORDINATE);
        wu_code_float(coder, "half width", cost->outline.half.x, 0, WU_MAX_COORDINATE);
        wu_code_float(coder, "half depth", cost->outline.half.y, 0, WU_MAX_COORDINATE);
        wu_code_float(coder, "radius", cost->outline.radius, 0, WU_MAX_COORDINATE);
        wu_code_float(coder, "sine", cost->outline.sine, -1.01f, 1.01f);
        wu_code_float(coder, "cosine", cost->outline.cosine, -1.01f, 1.01f);
        wu_code_float(coder, "bottom", cost->bottom, -WU_MAX_COORDINATE, WU_MAX_COORDINATE);
        wu_code_float(coder, "top", cost->top, cost->bottom, 2 * WU_MAX_COORDINATE);
        wu_code_float(coder, "cost", cost->cost, 1, WU_MAX_WAY_COST);
        if (wu_loading(coder)) wu_node_at(coder->world, cost->node)->data.ids[0] = i;
    }
}

static void links_state(WuCoder *coder) {
    WuWays *ways = coder->world->space->ways;
    wu_code_count(coder, "count", &ways->links, coder->world->nodes->slots.count);
    for (uint32_t i = 0; i < ways->links.count; i++) {
        WuLinkRecord *record = &ways->links.items[i];
        if (!wu_code_node(coder, "node", &record->node, ways->link_class)) return;
        wu_code_floats(coder, "from", record->link.from, WU_MAX_COORDINATE);
        wu_code_floats(coder, "to", record->link.to, WU_MAX_COORDINATE);
        wu_code(coder, "one way", record->link.one_way);
        wu_code_float(coder, "cost", record->link.cost, 1, WU_MAX_WAY_COST);
        wu_code(coder, "layers", record->link.layers);
        wu_code(coder, "kind", record->link.kind);
        if (!wu_loading(coder)) continue;
        wu_node_at(coder->world, record->node)->data.ids[0] = i;
        record->owner = owner_of(coder->world, record->node);
    }
}

/* Loading the solids counted as changes, which this undoes. */
static void changes_state(WuCoder *coder) {
    WuWays *ways = coder->world->space->ways;
    wu_code(coder, "last", ways->changed);
    wu_code(coder, "goal leapt", ways->goal_leapt);
    wu_code(coder, "before last", ways->changed_before);
    for (WuChange *change = ways->changes; change < ways->changes + WU_CHANGES; change++)
        if (wu_code(coder, "tick", change->tick)) wu_code_floats(coder, "area", change->area, FURTHEST);
}

void wu_ways_state(WuCoder *coder) {
    static const struct {
        const char *name;
        void (*state)(WuCoder *coder);
    } sections[] = {{"orders", orders_state},
                    {"decoys", decoys_state},
                    {"costs", costs_state},
                    {"links", links_state},
                    {"changes", changes_state}};
    for (size_t i = 0; i < WU_COUNT(sections) && wu_code_ok(coder); i++) {
        wu_code_enter(coder, sections[i].name);
        sections[i].state(coder);
        wu_code_leave(coder);
    }
}
