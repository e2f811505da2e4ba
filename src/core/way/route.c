#include "way/state.h"

#define FINEST_CELL 0.5f
enum { LONGEST_FAR_SIDE = 384 };
/* A field is made again once its goal is this far from where it was. */
static const float patience[WU_RANGES] = {[WU_RANGE_NEAR] = 0.75f, [WU_RANGE_FAR] = 6};
/* Cells a tick. A large crowd earns the far field more, in proportion to its own cost. */
enum { SLICE = 768, BODIES_A_CELL = 24 };

static bool leads_to(const WuRoute *route, const WuDestination *destination, float within) {
    const WuDestination *own = &route->destination;
    return own->size_class == destination->size_class &&
           wu_near_goal(own->entity, own->point, destination->entity, destination->point, within);
}

static bool is_kept(const WuWorld *world, const WuRoute *route) {
    return world->clock->run_ticks - route->kept <= 1;
}

static uint32_t find_or_make(WuWorld *world, const WuDestination *destination) {
    WuRoutes *routes = &world->space->ways->routes;
    uint32_t spare = 0;
    for (uint32_t i = routes->all.count; i-- > 1;) {
        if (leads_to(&routes->all.items[i], destination, 0)) return i;
        if (!is_kept(world, &routes->all.items[i])) spare = i;
    }
    if (!spare) {
        spare = routes->all.count ? routes->all.count : 1;
        if (spare > WU_MAX_ROUTES || !wu_array_reserve(world->heap, &routes->all, spare + 1)) return 0;
        routes->all.count = spare + 1;
    }
    for (uint32_t range = 0; range < WU_RANGES; range++) {
        routes->all.items[spare].flows[range].window = (WuFieldWindow){0};
        if (routes->turn[range] == spare) routes->busy[range] = false;
    }
    return spare;
}

uint8_t wu_route_keep(WuWorld *world, const WuDestination *destination, uint8_t guess) {
    WuRoutes *routes = &world->space->ways->routes;
    bool taken = guess && routes->all.items[guess].kept == world->clock->run_ticks;
    bool fits = guess && leads_to(&routes->all.items[guess], destination, taken ? 0 : WU_SAME_GOAL_WITHIN);
    uint32_t index = fits ? guess : find_or_make(world, destination);
    if (!index) return 0;
    routes->all.items[index].destination = *destination;
    routes->all.items[index].kept = world->clock->run_ticks;
    return (uint8_t)index;
}

/* Each class finds its way as its largest body must. */
static void fit_to_class(const WuSpace *space, uint32_t size_class, WuMarch *march) {
    march->radius = march->height = 0;
    for (uint32_t i = 1; i < space->shapes.count; i++) {
        const WuBodyShape *shape = &space->shapes.items[i];
        if (!shape->users || shape->body.ghost || wu_size_class(shape->body.radius) != size_class) continue;
        march->radius = wu_max(march->radius, shape->body.radius);
        march->height = wu_max(march->height, shape->body.height);
    }
}

static WuFieldWindow near_window(WuVec2 goal) {
    uint32_t side = (uint32_t)(2 * WU_NEAR_REACH / FINEST_CELL);
    return (WuFieldWindow){
        {floorf(goal.x) - WU_NEAR_REACH, floorf(goal.y) - WU_NEAR_REACH}, 1 / FINEST_CELL, side, side};
}

/* With room for the largest body of the class to go round the outermost solid. */
static WuFieldWindow far_window(const WuSolids *solids, uint32_t size_class) {
    WuRectangle area =
        wu_rectangle_widened(wu_box_footprint(wu_solids_bounds(solids)), 4 + (float)(3u << size_class));
    float width = area.high.x - area.low.x, depth = area.high.y - area.low.y, side = wu_max(width, depth);
    float cell = wu_max(wu_max(FINEST_CELL, sqrtf(side) / 17), side / LONGEST_FAR_SIDE);
    return (WuFieldWindow){{area.low.x - 2 * cell, area.low.y - 2 * cell},
                           1 / cell,
                           (uint32_t)(width / cell) + 5,
                           (uint32_t)(depth / cell) + 5};
}

static bool is_outdated(const WuWorld *world, const WuRoute *route, uint32_t range) {
    const WuFlow *flow = &route->flows[range];
    WuVec2 goal = route->destination.point;
    return route->kept == world->clock->run_ticks &&
           (!flow->window.columns || flow->solids_version != world->space->ways->routes.version ||
            wu_level_length(goal.x - flow->goal.x, goal.y - flow->goal.y) > patience[range]);
}

/* Routes take turns. */
static bool begin_next(WuWorld *world, uint32_t range) {
    WuSpace *space = world->space;
    WuRoutes *routes = &space->ways->routes;
    WuMarch *march = &routes->marches[range];
    for (uint32_t tries = 1; tries < routes->all.count; tries++) {
        routes->turn[range] = routes->turn[range] % (routes->all.count - 1) + 1;
        WuRoute *route = &routes->all.items[routes->turn[range]];
        if (!is_outdated(world, route, range)) continue;
        march->goal = route->destination.point;
        fit_to_class(space, route->destination.size_class, march);
        march->window = range == WU_RANGE_NEAR ? near_window(march->goal)
                                               : far_window(&space->solids, route->destination.size_class);
        return wu_march_begin(world, march, &route->flows[range]);
    }
    return false;
}

void wu_routes_step(WuWorld *world) {
    WuSpace *space = world->space;
    WuRoutes *routes = &space->ways->routes;
    if (!routes->all.count || !space->solids.count) return;
    for (uint32_t range = 0; range < WU_RANGES; range++) {
        int32_t budget =
            SLICE + (range == WU_RANGE_FAR ? (int32_t)space->grids[WU_TIER_CROWD].members / BODIES_A_CELL : 0);
        while (budget > 0 && (routes->busy[range] || begin_next(world, range))) {
            WuFlow *flow = &routes->all.items[routes->turn[range]].flows[range];
            routes->busy[range] = !wu_march_continue(&space->solids, &routes->marches[range], flow, &budget);
        }
    }
}
