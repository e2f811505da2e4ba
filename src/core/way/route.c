/* The way of a seeker that has its goal to itself: it searches once, and keeps the corners as its route. */
#include "way/look.h"

/* A route that may no longer be the shortest is kept for this many ticks from its making, or longer if it took
 * a large search. That bounds what each seeker costs a tick, however often the level changes. */
enum { ROUTE_TICKS = 45, PATCHES_A_TICK = 2 };

void wu_guide_drop_route(WuWays *ways, WuGuide *guide) {
    if (!guide->route) return;
    ways->routes.items[guide->route].next = ways->first_unused_route;
    ways->routes_in_use--;
    ways->first_unused_route = guide->route;
    guide->route = 0;
}

WuRoute *wu_guide_need_route(WuWorld *world, WuGuide *guide) {
    WuWays *ways = world->space->ways;
    if (guide->route) return &ways->routes.items[guide->route];
    if (!ways->first_unused_route) {
        uint32_t index = ways->routes.count ? ways->routes.count : 1;
        if (!wu_pool_reserve(world, &ways->routes, index + 1)) return NULL;
        ways->routes.count = index + 1;
        ways->first_unused_route = index;
    }
    guide->route = ways->first_unused_route;
    ways->routes_in_use++;
    WuRoute *route = &ways->routes.items[guide->route];
    ways->first_unused_route = route->next;
    route->count = route->next = 0;
    return route;
}

static bool sees(const WuWayLook *look, WuVec3 point) {
    return wu_navmesh_is_straight(look->mesh, look->patch, look->from, point, false);
}

static void take_leg(const WuWayLook *look, const WuRoute *route) {
    const WuVec3 *corner = &route->corners[route->next];
    if (route->next + 1 < route->count) {
        wu_guide_set_leg(look, WU_GUIDE_CORNER, wu_guide_way_round(look, corner[0], corner[1]));
        return;
    }
    wu_guide_set_leg(look, route->last_leg, *corner);
    if (!route->last_leg) wu_guide_drop_route(look->ways, look->guide);
}

/* It is at the corner, or has been pushed beyond it, or can cut it. A line through dear ground is no short cut.
 */
static bool is_past(const WuWayLook *look, WuVec3 corner, WuVec3 next) {
    if (wu_guide_is_at(look, corner)) return true;
    bool beyond = wu_is_beyond(look->from, corner, next);
    return (beyond || look->patch->cost == 1) &&
           wu_navmesh_is_straight(look->mesh, look->patch, look->from, next, beyond && !look->bumped);
}

static float length_left(const WuRoute *route, WuVec3 from) {
    float length = route->rest;
    for (uint32_t i = route->next; i < route->count; from = route->corners[i++])
        length += wu_distance(from, route->corners[i]);
    return length;
}

static bool is_cut(const WuWayLook *look, const WuRoute *route, WuRectangle area) {
    WuVec3 from = look->from;
    for (uint32_t i = route->next; i < route->count; from = route->corners[i++]) {
        if (!wu_rectangles_meet(
                area, wu_rectangle_around(wu_level(from), wu_level(route->corners[i]), look->body->radius)))
            continue;
        WuPatch *patch = wu_navmesh_locate(look->mesh, from);
        if (!patch || !wu_navmesh_is_straight(look->mesh, patch, from, route->corners[i], true)) return true;
    }
    return false;
}

/* A change matters only if a way by it could be as short as this one. */
static void check_changes(const WuWayLook *look, WuRoute *route) {
    float most = look->guide->bits & WU_GUIDE_UNREACHABLE
                     ? INFINITY
                     : length_left(route, look->from) + 4 * look->body->radius;
    for (const WuChange *change = look->ways->changes; change < look->ways->changes + WU_CHANGES; change++) {
        if (change->tick <= route->checked ||
            wu_rectangle_distance(change->area, wu_level(look->from)) +
                    wu_rectangle_distance(change->area, wu_level(look->goal)) >
                most)
            continue;
        route->doubtful = true;
        if (route->life > ROUTE_TICKS && is_cut(look, route, change->area)) route->life = ROUTE_TICKS;
    }
}

static bool is_outdated(const WuWayLook *look, WuRoute *route) {
    if (look->ways->changed > route->checked) check_changes(look, route);
    /* More may change before this tick is over, so its changes are checked again. */
    route->checked = look->tick;
    float moved = wu_distance(route->goal, look->goal);
    return moved > 0.5f + wu_distance(look->from, look->goal) / 8 ||
           (look->tick - route->made >= route->life && (route->doubtful || moved > 0));
}

/* A seeker that nothing has disturbed is still on its route, and needs no mesh to go on. False if it may not
 * be. */
bool wu_guide_stroll(const WuWayLook *look) {
    WuRoute *route = &look->ways->routes.items[look->guide->route];
    if (is_outdated(look, route)) return false;
    for (WuVec3 corner; wu_guide_is_at(look, corner = route->corners[route->next]); route->next++) {
        if (fabsf(corner.y - look->from.y) > 2 * look->mesh->size.step) return false;
        if (route->next + 1 == route->count)
            return route->last_leg == WU_GUIDE_STOP && look->guide->bits & WU_GUIDE_STOP;
    }
    uint32_t leg = route->next + 1 < route->count ? WU_GUIDE_CORNER : route->last_leg;
    if (!leg || (leg == route->last_leg && route->next + 1 == route->count &&
                 wu_level_distance(look->from, route->corners[route->next]) <= wu_guide_link_reach(look)))
        return false;
    wu_guide_set_leg(look, leg, route->corners[route->next]);
    return true;
}

/* False if the route is used up, cut or out of date. */
static bool keep_to_route(const WuWayLook *look) {
    WuRoute *route = &look->ways->routes.items[look->guide->route];
    if (is_outdated(look, route)) return false;
    while (route->next + 1 < route->count &&
           is_past(look, route->corners[route->next], route->corners[route->next + 1]))
        route->next++;
    WuVec3 corner = route->corners[route->next];
    bool last = route->next + 1 == route->count;
    if (last && route->last_leg == WU_GUIDE_CORNER &&
        wu_level_distance(look->from, corner) <= wu_guide_link_reach(look))
        return false;
    /* One that is held up on its way back to a corner may have been pushed past it. */
    if (!last && (look->bumped || look->guide->bits & WU_GUIDE_ANY_JAM) &&
        wu_is_beyond(look->from, corner, route->corners[route->next + 1]) &&
        look->tick - route->made >= ROUTE_TICKS)
        return false;
    bool stopped = last && wu_level_distance(look->from, corner) <= 3 * look->mesh->cell &&
                   fabsf(look->from.y - corner.y) < look->body->height;
    if (!stopped && !wu_navmesh_is_straight(look->mesh, look->patch, look->from, corner, !look->bumped))
        return false;
    take_leg(look, route);
    return true;
}

/* A route ends at its first link, where the seeker searches again and so finds the link before it. */
static void make_route(const WuWayLook *look) {
    WuVec3 end;
    WuPath path = wu_path_trace(look->mesh, look->body->layers, look->from, look->goal,
                                wu_plan_stop(look->plan, look->body), &end);
    WuRoute *route = path.count ? wu_guide_need_route(look->world, look->guide) : NULL;
    if (!route) return;
    uint32_t last_leg = wu_guide_judge_end(look, end, look->goal);
    /* One that waits for a door to open is less patient. */
    uint32_t life =
        look->ways->search.visits.count / PATCHES_A_TICK / (look->guide->bits & WU_GUIDE_UNREACHABLE ? 16 : 1);
    *route = (WuRoute){.last_leg = last_leg,
                       .goal = look->goal,
                       .made = look->tick,
                       .checked = look->tick,
                       .life = life > ROUTE_TICKS ? life : ROUTE_TICKS};
    bool link = false;
    for (uint32_t i = 1; i < path.count && !link; i++) {
        const WuPathPoint *point = &path.points[i];
        link = point->link;
        if (link || route->count == WU_ROUTE_CORNERS) route->last_leg = WU_GUIDE_CORNER;
        bool passed = !route->count && !link && i + 1 < path.count && wu_guide_is_at(look, point->position);
        if (!passed && route->count < WU_ROUTE_CORNERS) route->corners[route->count++] = point->position;
    }
    route->rest = wu_max(path.length - length_left(route, look->from), 0);
    if (link && route->count == 1) {
        const WuSearch *search = &look->ways->search;
        const WuWayCorner *corner =
            &search->corners.items[wu_search_ask(&look->ways->search, look->patch, look->from).corner];
        while (corner->next && !corner->link) corner = &search->corners.items[corner->next];
        if (corner->link) wu_guide_approach_link(look, search, corner);
    } else {
        take_leg(look, route);
    }
}

void wu_guide_alone(const WuWayLook *look) {
    if (look->guide->route && keep_to_route(look)) return;
    /* One that has bumped into something may be as near as it can get, which only a search tells. */
    bool pressing = look->bumped && wu_level_distance(look->from, look->goal) < 2 * look->mesh->cell;
    if (pressing || look->patch->cost != 1 || !sees(look, look->goal)) {
        make_route(look);
        return;
    }
    wu_guide_drop_route(look->ways, look->guide);
    look->guide->bits &= ~(uint32_t)WU_GUIDE_UNREACHABLE;
    wu_guide_set_leg(look, 0, look->goal);
}
