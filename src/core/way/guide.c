/* A seeker's look at its way. Looks run one after another, once the crowd has moved, since they fill caches. */
#include "way/state.h"

/* Ticks between looks. A seeker looks when it is half way to its point. In a crowd it may wait the longer the
 * further it is from its goal, whose moves then matter less. */
enum { SOONEST = 6, LATEST = 96, LATEST_IN_A_CROWD = 1000, TICKS_A_METRE = 8, WHILE_WAITING = 48 };
/* While the level keeps changing, a crowd's search is made once in this many ticks. */
enum { RESTLESS_TICKS = 16 };
/* A route that may no longer be the shortest is kept for this many ticks from its making, or longer if it took
 * a large search. That bounds what each seeker costs a tick, however often the level changes. */
enum { ROUTE_TICKS = 45, PATCHES_A_TICK = 2 };

/* The tangent of its angle; and the metres beyond which there is time to think again, so that more is slight.
 */
#define SLIGHT_BEND 0.06f
#define FAR_OFF 12.0f

typedef struct Look {
    WuWorld *world;
    WuWays *ways;
    uint32_t index, tick;
    const WuPlace *place;
    const WuBody *body;
    const WuPlan *plan;
    WuGuide *guide;
    WuNavMesh *mesh;
    WuPatch *patch;
    WuVec3 from, goal;
    float stride;    /* How far it walks in a tick. */
    float near;      /* A corner that is this near has been reached. */
    uint32_t anchor; /* The one that it goes by, if it shares. */
    bool bumped, shares;
} Look;

static void drop_route(WuWays *ways, WuGuide *guide) {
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

void wu_guide_reset(WuWorld *world, uint32_t index) {
    WuGuide *guide = &world->space->ways->guides.items[index];
    drop_route(world->space->ways, guide);
    *guide = (WuGuide){.bits = WU_GUIDE_NEW};
}

static void set_bits(WuGuide *guide, uint32_t mask, uint32_t bits) {
    guide->bits = (guide->bits & ~mask) | bits;
}

static void set_leg(const Look *look, uint32_t leg, WuVec3 point) {
    set_bits(look->guide, WU_GUIDE_ANY_POINT | WU_GUIDE_AT_LINK | WU_GUIDE_COASTING, leg);
    look->guide->point = leg ? wu_level(point) : (WuVec2){0, 0};
}

/* Notes whether a way that ends there reaches the goal, and returns how to walk its last leg. */
static uint32_t judge_end(const Look *look, WuVec3 end, WuVec3 goal) {
    WuGoalHeights heights = {wu_min(look->plan->heights.low, goal.y), wu_max(look->plan->heights.high, goal.y),
                             goal.y};
    float gap = wu_goal_distance(end, look->body, wu_level(goal), heights);
    bool reaches = gap <= wu_plan_stop(look->plan, look->body) + WU_ARRIVED_WITHIN;
    set_bits(look->guide, WU_GUIDE_UNREACHABLE, reaches ? 0 : WU_GUIDE_UNREACHABLE);
    return reaches && gap <= look->body->radius + look->mesh->cell ? 0 : WU_GUIDE_STOP;
}

/* In a crowd nobody can get to the very spot. */
static float link_reach(const Look *look) { return look->body->radius + look->near; }

static void approach_link(const Look *look, const WuSearch *search, const WuWayCorner *corner) {
    bool told = look->guide->bits & WU_GUIDE_AT_LINK && look->guide->point.x == corner->at.x &&
                look->guide->point.y == corner->at.z;
    set_leg(look, WU_GUIDE_CORNER, corner->at);
    if (!told && wu_level_distance(look->from, corner->at) > link_reach(look)) return;
    set_leg(look, WU_GUIDE_STOP | WU_GUIDE_AT_LINK, corner->at);
    if (told) return;
    const WuLinkRecord *record = &look->ways->links.items[corner->link - 1];
    WuContext cx = wu_root_context(look->world);
    wu_send(&cx, wu_actor_at(look->world, look->index), WuLinkReached,
            {corner->at, search->corners.items[corner->next].at, record->link.kind, record->owner});
}

static bool is_same_point(WuVec3 a, WuVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static bool is_wanted(const Look *look, const WuCrowdSearch *shared) {
    const WuPlan *plan = &look->ways->plans.all.items[shared->plan];
    return shared->version == look->ways->version && plan->users &&
           look->tick - shared->used <= LATEST_IN_A_CROWD &&
           is_same_point(shared->search.goal, plan->anchors[shared->anchor]);
}

/* A search's memory is used again for one of the same range, so that only the widest are large. */
static WuSearch *crowd_search(const Look *look) {
    WuWays *ways = look->ways;
    WuPlan *plan = &ways->plans.all.items[look->place->plan];
    WuVec3 goal = plan->anchors[look->anchor];
    uint32_t layers = ways->links.count ? look->body->layers : 0, count = ways->crowd_searches.count,
             at = plan->search;
    for (uint32_t i = 0; i < count; i++, at++) {
        if (at >= count) at = 0;
        WuCrowdSearch *shared = &ways->crowd_searches.items[at];
        const WuSearch *search = &shared->search;
        if (search->mesh != look->mesh || shared->anchor != look->anchor || search->layers != layers ||
            shared->version != ways->version || !search->goal_patch || !is_same_point(search->goal, goal))
            continue;
        shared->used = look->tick;
        plan->search = at;
        return &shared->search;
    }
    for (at = 0; at < count; at++) {
        const WuCrowdSearch *shared = &ways->crowd_searches.items[at];
        if (shared->anchor == look->anchor && (!shared->search.goal_patch || !is_wanted(look, shared))) break;
    }
    if (!wu_pool_reserve(look->world, &ways->crowd_searches, at + 1)) return NULL;
    ways->crowd_searches.count += at == count;
    WuCrowdSearch *shared = &ways->crowd_searches.items[at];
    shared->version = ways->version;
    shared->plan = look->place->plan;
    shared->anchor = look->anchor;
    shared->used = look->tick;
    wu_search_begin(&shared->search, look->mesh, goal, layers, NULL, goal);
    return &shared->search;
}

static bool is_beyond(const Look *look, WuVec3 corner, WuVec3 next) {
    return wu_dot(wu_flat(wu_subtract(look->from, corner)), wu_subtract(next, corner)) > 0;
}

static bool is_at(const Look *look, WuVec3 corner) {
    return wu_level_distance(look->from, corner) <= look->near;
}

/* Where to walk at to get round a corner. A body can be nearer to a wall than any patch is, and one that has
 * been pressed past the corner like that would walk back to it, against the stream. So it tries where sliding
 * on would take it, and makes for there if that is in sight of the next corner. */
static WuVec3 way_round(const Look *look, WuVec3 corner, WuVec3 next) {
    if (wu_level_distance(look->from, corner) > 4 * look->mesh->cell || !is_beyond(look, corner, next) ||
        wu_rectangle_distance(look->patch->area, wu_level(look->from)) == 0)
        return corner;
    WuVec3 onward = wu_flat(wu_subtract(next, look->from)), end = look->from;
    WuVec2 by = wu_level(wu_times(onward, wu_min(3 * look->mesh->cell / wu_length(onward), 1)));
    WuPatch *patch = wu_sample_slides(look->mesh, &end, by) ? wu_navmesh_locate(look->mesh, end) : NULL;
    return patch && patch != look->patch && wu_navmesh_is_straight(look->mesh, patch, end, next, true) ? end
                                                                                                       : corner;
}

/* A corner with no wall is only where patches happen to meet. Checking that it can be cut may cost more than
 * the rest of the look, so a slight one is cut on trust until the seeker bumps into something. */
static const WuWayCorner *first_corner(const Look *look, WuSearch *search, uint32_t first) {
    const WuWayCorner *corners = search->corners.items, *corner = &corners[first];
    for (; !corner->wall && !look->bumped; corner = &corners[corner->next]) {
        WuVec3 to_corner = wu_flat(wu_subtract(corner->at, look->from)),
               beyond = wu_flat(wu_subtract(corners[corner->next].at, look->from));
        float slight = wu_dot(to_corner, to_corner) > FAR_OFF * FAR_OFF ? 4 * SLIGHT_BEND : SLIGHT_BEND;
        if (fabsf(wu_cross(to_corner, beyond).y) > slight * wu_dot(to_corner, beyond)) break;
    }
    if (look->anchor + 1 < WU_ANCHORS || look->bumped)
        corner = &corners[wu_search_straighten(search, look->patch, look->from, (uint32_t)(corner - corners))];
    while (corner->next && !corner->link && is_at(look, corner->at)) corner = &corners[corner->next];
    return corner;
}

static void follow_crowd(const Look *look) {
    drop_route(look->ways, look->guide);
    WuSearch *search = crowd_search(look);
    WuHeading heading = search ? wu_search_ask(search, look->patch, look->from) : (WuHeading){0};
    if (!heading.corner) return;
    const WuWayCorner *corner = first_corner(look, search, heading.corner);
    uint32_t last_leg = judge_end(look, heading.end, search->goal);
    if (corner->link) approach_link(look, search, corner);
    else if (corner->next)
        set_leg(look, WU_GUIDE_CORNER, way_round(look, corner->at, search->corners.items[corner->next].at));
    else set_leg(look, last_leg, heading.end);
}

static bool sees(const Look *look, WuVec3 point) {
    return wu_navmesh_is_straight(look->mesh, look->patch, look->from, point, false);
}

static void take_leg(const Look *look, const WuRoute *route) {
    const WuVec3 *corner = &route->corners[route->next];
    if (route->next + 1 < route->count) {
        set_leg(look, WU_GUIDE_CORNER, way_round(look, corner[0], corner[1]));
        return;
    }
    set_leg(look, route->last_leg, *corner);
    if (!route->last_leg) drop_route(look->ways, look->guide);
}

/* It is at the corner, or has been pushed beyond it, or can cut it. A line through dear ground is no short cut.
 */
static bool is_past(const Look *look, WuVec3 corner, WuVec3 next) {
    if (is_at(look, corner)) return true;
    bool beyond = is_beyond(look, corner, next);
    return (beyond || look->patch->cost == 1) &&
           wu_navmesh_is_straight(look->mesh, look->patch, look->from, next, beyond && !look->bumped);
}

static float length_left(const WuRoute *route, WuVec3 from) {
    float length = route->rest;
    for (uint32_t i = route->next; i < route->count; from = route->corners[i++])
        length += wu_distance(from, route->corners[i]);
    return length;
}

static bool is_cut(const Look *look, const WuRoute *route, WuRectangle area) {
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
static void check_changes(const Look *look, WuRoute *route) {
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

static bool is_outdated(const Look *look, WuRoute *route) {
    if (look->ways->changed > route->checked) check_changes(look, route);
    /* More may change before this tick is over, so its changes are checked again. */
    route->checked = look->tick;
    float moved = wu_distance(route->goal, look->goal);
    return moved > 0.5f + wu_distance(look->from, look->goal) / 8 ||
           (look->tick - route->made >= route->life && (route->doubtful || moved > 0));
}

/* A seeker that nothing has disturbed is still on its route, and needs no mesh to go on. False if it may not
 * be. */
static bool stroll(const Look *look) {
    WuRoute *route = &look->ways->routes.items[look->guide->route];
    if (is_outdated(look, route)) return false;
    for (WuVec3 corner; is_at(look, corner = route->corners[route->next]); route->next++) {
        if (fabsf(corner.y - look->from.y) > 2 * look->mesh->size.step) return false;
        if (route->next + 1 == route->count)
            return route->last_leg == WU_GUIDE_STOP && look->guide->bits & WU_GUIDE_STOP;
    }
    uint32_t leg = route->next + 1 < route->count ? WU_GUIDE_CORNER : route->last_leg;
    if (!leg || (leg == route->last_leg && route->next + 1 == route->count &&
                 wu_level_distance(look->from, route->corners[route->next]) <= link_reach(look)))
        return false;
    set_leg(look, leg, route->corners[route->next]);
    return true;
}

/* False if the route is used up, cut or out of date. */
static bool keep_to_route(const Look *look) {
    WuRoute *route = &look->ways->routes.items[look->guide->route];
    if (is_outdated(look, route)) return false;
    while (route->next + 1 < route->count &&
           is_past(look, route->corners[route->next], route->corners[route->next + 1]))
        route->next++;
    WuVec3 corner = route->corners[route->next];
    bool last = route->next + 1 == route->count;
    if (last && route->last_leg == WU_GUIDE_CORNER && wu_level_distance(look->from, corner) <= link_reach(look))
        return false;
    /* One that is held up on its way back to a corner may have been pushed past it. */
    if (!last && (look->bumped || look->guide->bits & WU_GUIDE_ANY_JAM) &&
        is_beyond(look, corner, route->corners[route->next + 1]) && look->tick - route->made >= ROUTE_TICKS)
        return false;
    bool stopped = last && wu_level_distance(look->from, corner) <= 3 * look->mesh->cell &&
                   fabsf(look->from.y - corner.y) < look->body->height;
    if (!stopped && !wu_navmesh_is_straight(look->mesh, look->patch, look->from, corner, !look->bumped))
        return false;
    take_leg(look, route);
    return true;
}

/* A route ends at its first link, where the seeker searches again and so finds the link before it. */
static void make_route(const Look *look) {
    WuVec3 end;
    WuPath path = wu_path_trace(look->mesh, look->body->layers, look->from, look->goal,
                                wu_plan_stop(look->plan, look->body), &end);
    WuRoute *route = path.count ? wu_guide_need_route(look->world, look->guide) : NULL;
    if (!route) return;
    uint32_t last_leg = judge_end(look, end, look->goal);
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
        bool passed = !route->count && !link && i + 1 < path.count && is_at(look, point->position);
        if (!passed && route->count < WU_ROUTE_CORNERS) route->corners[route->count++] = point->position;
    }
    route->rest = wu_max(path.length - length_left(route, look->from), 0);
    if (link && route->count == 1) {
        const WuSearch *search = &look->ways->search;
        const WuWayCorner *corner =
            &search->corners.items[wu_search_ask(&look->ways->search, look->patch, look->from).corner];
        while (corner->next && !corner->link) corner = &search->corners.items[corner->next];
        if (corner->link) approach_link(look, search, corner);
    } else {
        take_leg(look, route);
    }
}

static void go_alone(const Look *look) {
    if (look->guide->route && keep_to_route(look)) return;
    /* One that has bumped into something may be as near as it can get, which only a search tells. */
    bool pressing = look->bumped && wu_level_distance(look->from, look->goal) < 2 * look->mesh->cell;
    if (pressing || look->patch->cost != 1 || !sees(look, look->goal)) {
        make_route(look);
        return;
    }
    drop_route(look->ways, look->guide);
    set_bits(look->guide, WU_GUIDE_UNREACHABLE, 0);
    set_leg(look, 0, look->goal);
}

static WuVec2 aim_of(const Look *look) { return wu_guide_aim(look->guide, look->plan->aim.point); }

static bool is_restless(const Look *look) {
    return look->ways->changed_before && look->tick + 1 - look->ways->changed_before < 2 * RESTLESS_TICKS;
}

/* Until the crowd's next search, one that has come to its corner carries on past it. */
static uint32_t wait_for_search(const Look *look) {
    WuGuide *guide = look->guide;
    if (guide->bits & WU_GUIDE_CORNER &&
        wu_level_length(guide->point.x - look->from.x, guide->point.y - look->from.z) <= 2 * look->near) {
        WuVec3 onward = wu_normalize(wu_flat(look->place->velocity));
        guide->point = wu_level(wu_confine(wu_along(look->from, onward, look->body->radius)));
        set_bits(guide, WU_GUIDE_ANY_POINT, WU_GUIDE_STOP);
    }
    guide->bits |= WU_GUIDE_COASTING;
    return RESTLESS_TICKS - look->tick % RESTLESS_TICKS;
}

static uint32_t ticks_to_next_look(const Look *look) {
    WuVec2 aim = aim_of(look);
    float distance = wu_level_length(aim.x - look->from.x, aim.y - look->from.z);
    if (look->guide->bits & WU_GUIDE_AT_LINK) return SOONEST;
    if (look->place->flags & WU_PLACE_ARRIVED) return WHILE_WAITING;
    if (look->guide->bits & WU_GUIDE_STOP && distance <= look->near) return WHILE_WAITING / 2;
    float latest = look->shares ? wu_clamp(wu_level_distance(look->from, look->goal) * TICKS_A_METRE,
                                           WHILE_WAITING, LATEST_IN_A_CROWD)
                                : LATEST;
    /* It will look at a corner in any case. */
    float soonest = look->guide->bits & WU_GUIDE_CORNER ? 3 * SOONEST : SOONEST;
    return (uint32_t)wu_clamp(distance / wu_max(look->anchor ? look->stride : 2 * look->stride, 1e-6f), soonest,
                              latest);
}

/* Returns the ticks until the next look. */
static uint32_t take_look(Look *look, bool blocked) {
    WuGuide *guide = look->guide;
    if (look->shares && look->tick % RESTLESS_TICKS && is_restless(look)) return wait_for_search(look);
    if (!(look->place->flags & WU_PLACE_GROUNDED)) return SOONEST;
    look->mesh = wu_navmesh_for(look->world, &look->world->space->shapes.items[look->place->shape]);
    if (!look->mesh) return LATEST;
    /* Cutting a corner short may take it into the wall, and then it has to be exact. */
    look->near = look->bumped ? look->mesh->cell / 4
                              : wu_clamp(1.5f * look->stride, look->mesh->cell / 2, look->mesh->cell);
    WuVec2 before = aim_of(look);
    bool calm = !blocked && !look->bumped && !(guide->bits & WU_GUIDE_ANY_JAM);
    uint32_t left = (guide->bits - look->tick) & WU_GUIDE_DUE;
    /* Being jostled in a crowd is no reason to doubt the way. */
    bool sure = look->shares && blocked && !look->bumped && left > SOONEST &&
                !(guide->bits & (WU_GUIDE_ANY_JAM | WU_GUIDE_NEW | WU_GUIDE_COASTING | WU_GUIDE_ASTRAY)) &&
                !wu_ways_are_roused(look->world) &&
                wu_level_length(before.x - look->from.x, before.y - look->from.z) >
                    look->body->radius + 2 * look->stride;
    if (!sure &&
        (look->shares || !calm || !guide->route || guide->bits >= WU_GUIDE_IMPATIENCE || !stroll(look))) {
        look->patch = wu_navmesh_locate(look->mesh, look->from);
        if (!look->patch) return LATEST;
        if (look->shares) follow_crowd(look);
        else go_alone(look);
    }
    uint32_t ticks = sure ? left : ticks_to_next_look(look);
    if (calm) {
        uint32_t impatience = guide->bits / WU_GUIDE_IMPATIENCE;
        guide->bits -= (impatience / 4 + (impatience > 0)) * WU_GUIDE_IMPATIENCE;
        return ticks;
    }
    WuVec2 heading = {before.x - look->from.x, before.y - look->from.z};
    uint32_t most = wu_jam_look(look->world, look->mesh, look->index, heading);
    if (guide->bits & WU_GUIDE_QUEUING && ticks < WHILE_WAITING) ticks = WHILE_WAITING;
    /* Near a wall it may be the next through a door, however far off its goal is. */
    if (guide->bits & WU_GUIDE_QUEUING && !(look->patch && look->patch->wide)) ticks = WHILE_WAITING;
    return ticks < most ? ticks : most;
}

void wu_guide_look(WuWorld *world, uint32_t index, bool blocked) {
    WuSpace *space = world->space;
    WuWays *ways = space->ways;
    WuPlace *place = &space->places.items[index];
    const WuPlan *plan = &ways->plans.all.items[place->plan];
    Look look = {world,
                 ways,
                 index,
                 world->clock->run_ticks,
                 place,
                 wu_place_body(space, place),
                 plan,
                 &ways->guides.items[index],
                 .from = place->now.position,
                 .goal = {plan->aim.point.x, plan->heights.ground, plan->aim.point.y},
                 .stride = plan->aim.speed * place->pace * world->clock->dt,
                 .shares = plan->users >= WU_FEWEST_TO_SHARE,
                 .bumped = place->flags & WU_PLACE_BUMPED};
    for (float range = WU_NEAR_RANGE; look.shares && look.anchor + 1 < WU_ANCHORS &&
                                      wu_level_distance(look.from, plan->anchors[look.anchor + 1]) > range;
         look.anchor++)
        range *= 4;
    uint32_t ticks = take_look(&look, blocked);
    wu_set_flag(place, WU_PLACE_BUMPED, false);
    /* Seekers that began together drift apart, so that no tick has all their looks. */
    if (ticks > RESTLESS_TICKS)
        ticks -= (index * 0x9E3779B1u >> 24) * ticks >> (look.guide->bits & WU_GUIDE_NEW ? 8 : 10);
    set_bits(look.guide, WU_GUIDE_DUE | WU_GUIDE_NEW, (look.tick + ticks) & WU_GUIDE_DUE);
}
