/* Costs and links, as things that scopes own. */
#include "way/state.h"

WU_DEFINE_EVENT(WuLinkReached, WU_FIELDS(WuLinkReached, from, to, kind, owner));

static void remember(WuWays *ways, WuRectangle area, uint32_t now) {
    WuChange *best = NULL;
    float least = INFINITY;
    for (WuChange *change = ways->changes; change < ways->changes + WU_CHANGES; change++) {
        if (now - change->tick > WU_CHANGE_TICKS) change->tick = 0;
        WuRectangle both = wu_rectangle_joined(change->area, area);
        float size = !change->tick ? 0
                     : wu_rectangles_meet(change->area, area)
                         ? -1
                         : both.high.x - both.low.x + both.high.y - both.low.y;
        if (size < least) least = size, best = change;
    }
    if (best) *best = (WuChange){best->tick ? wu_rectangle_joined(best->area, area) : area, now};
}

void wu_ways_touch(WuWorld *world, WuRectangle area) {
    WuWays *ways = world->space->ways;
    if (ways->changed != world->clock->run_ticks + 1) {
        ways->changed_before = ways->changed;
        ways->changed = world->clock->run_ticks + 1;
    }
    /* Only a route can be outdated. */
    if (ways->routes_in_use) remember(ways, area, ways->changed);
    wu_navmeshes_drop(world, area);
}

static void touch_cost(WuWorld *world, const WuCostRecord *cost) {
    const WuOutline *outline = &cost->outline;
    float reach = wu_level_length(outline->half.x, outline->half.y) + outline->radius;
    wu_ways_touch(world, wu_rectangle_around(outline->center, outline->center, reach));
}

static void touch_link(WuWorld *world, const WuWayLink *link) {
    wu_ways_touch(world, wu_rectangle_around(wu_level(link->from), wu_level(link->from), WU_LINK_REACH));
    wu_ways_touch(world, wu_rectangle_around(wu_level(link->to), wu_level(link->to), WU_LINK_REACH));
}

static void end_cost(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuWays *ways = world->space->ways;
    WuCostRecord *record = &ways->costs.items[data.ids[0]], ended = *record;
    *record = ways->costs.items[--ways->costs.count];
    if (record->node != ended.node) wu_node_at(world, record->node)->data.ids[0] = data.ids[0];
    touch_cost(world, &ended);
}

static void end_link(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuWays *ways = world->space->ways;
    WuLinkRecord *record = &ways->links.items[data.ids[0]], ended = *record;
    *record = ways->links.items[--ways->links.count];
    if (record->node != ended.node) wu_node_at(world, record->node)->data.ids[0] = data.ids[0];
    touch_link(world, &ended.link);
}

void wu_marks_create(WuWorld *world) {
    static const WuNodeClass cost = {.name = "way cost", .release = end_cost, .listed = true};
    static const WuNodeClass link = {.name = "way link", .release = end_link, .listed = true};
    world->space->ways->cost_class = wu_node_class(world, &cost);
    world->space->ways->link_class = wu_node_class(world, &link);
}

static bool is_cost(float cost) { return cost >= 1 && cost <= WU_MAX_WAY_COST; }

WuWayMark wu_way_add_cost(WuContext *cx, const WuWayCost *cost) {
    WuWays *ways = cx->world->space->ways;
    if (!cost || !wu_point_in_range(cost->position) || !wu_is_size(cost->size.x) || !wu_is_size(cost->size.y) ||
        !wu_is_size(cost->size.z) || !wu_is_size(cost->radius) || !isfinite(cost->yaw)) {
        wu_space_refuse(cx, "a way cost's place or size");
        return (WuWayMark){0};
    }
    if (!is_cost(cost->cost)) {
        wu_report(cx, WU_ERROR_ARGUMENT, "a way cost is from 1 to %g: to favour a road, give the rest a cost",
                  (double)WU_MAX_WAY_COST);
        return (WuWayMark){0};
    }
    if (!wu_array_reserve(cx->world->heap, &ways->costs, ways->costs.count + 1)) return (WuWayMark){0};
    uint32_t node = wu_node_add(cx, ways->cost_class, (WuNodeData){.ids = {ways->costs.count}});
    if (!node) return (WuWayMark){0};
    WuOutline outline = {wu_level(cost->position), .radius = cost->radius, .sine = wu_sin(cost->yaw),
                         .cosine = wu_cos(cost->yaw)};
    if (cost->radius == 0) outline.half = (WuVec2){cost->size.x / 2, cost->size.z / 2};
    WuCostRecord *record = &ways->costs.items[ways->costs.count++];
    *record = (WuCostRecord){outline, cost->position.y, cost->position.y + cost->size.y, cost->cost, node};
    touch_cost(cx->world, record);
    return WU_NODE_HANDLE(WuWayMark, cx->world, node);
}

WuWayMark wu_way_add_link(WuContext *cx, const WuWayLink *link) {
    WuWays *ways = cx->world->space->ways;
    if (!link || !wu_point_in_range(link->from) || !wu_point_in_range(link->to) ||
        !(link->cost == 0 || is_cost(link->cost))) {
        wu_space_refuse(cx, "a way link's end or cost");
        return (WuWayMark){0};
    }
    if (!wu_array_reserve(cx->world->heap, &ways->links, ways->links.count + 1)) return (WuWayMark){0};
    uint32_t node = wu_node_add(cx, ways->link_class, (WuNodeData){.ids = {ways->links.count}});
    if (!node) return (WuWayMark){0};
    WuLinkRecord *record = &ways->links.items[ways->links.count++];
    *record = (WuLinkRecord){*link, cx->self, node};
    if (link->cost == 0) record->link.cost = 1;
    if (!link->layers) record->link.layers = UINT32_MAX;
    touch_link(cx->world, link);
    return WU_NODE_HANDLE(WuWayMark, cx->world, node);
}

bool wu_way_mark_end(WuContext *cx, WuWayMark mark) {
    const WuWays *ways = cx->world->space->ways;
    return wu_node_end_handle(cx->world, mark.index, mark.generation, ways->cost_class) ||
           wu_node_end_handle(cx->world, mark.index, mark.generation, ways->link_class);
}
