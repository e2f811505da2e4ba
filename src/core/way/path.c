/* One body's way as a list of points, for the game and for a seeker's route. */
#include "way/state.h"

float wu_goal_distance(WuVec3 from, const WuBody *body, WuVec2 goal, WuGoalHeights heights) {
    float x = goal.x - from.x, z = goal.y - from.z, y = wu_max(heights.low - from.y, from.y - heights.high);
    return sqrtf(x * x + z * z + (y > wu_level_within(body) ? y * y : 0));
}

static bool add_point(WuWorld *world, WuPath *path, WuPathPoint point) {
    WuWays *ways = world->space->ways;
    if (!WU_POOL_PUSH(world, &ways->path, point)) return false;
    path->points = ways->path.items;
    if (path->count++) path->length += wu_distance(path->points[path->count - 2].position, point.position);
    return true;
}

WuPath wu_path_trace(WuNavMesh *mesh, uint32_t layers, WuVec3 from, WuVec3 goal, float stop, WuVec3 *end) {
    WuWorld *world = mesh->world;
    WuWays *ways = world->space->ways;
    WuSearch *search = &ways->search;
    WuPatch *patch = wu_navmesh_locate(mesh, from);
    if (!patch) return (WuPath){0};
    wu_search_begin(search, mesh, goal, stop, layers, patch, from);
    WuHeading heading = wu_search_ask(search, patch, from);
    WuPath path = {0};
    ways->path.count = 0;
    if (!heading.corner || !add_point(world, &path, (WuPathPoint){.position = from})) return (WuPath){0};
    *end = heading.end;
    for (uint32_t at = wu_search_straighten(search, patch, from, heading.corner);;) {
        const WuWayCorner *corner = &search->corners.items[at];
        WuPathPoint point = {corner->next ? corner->at : heading.end, corner->link != 0,
                             corner->link ? ways->links.items[corner->link - 1].link.kind : 0};
        if (!add_point(world, &path, point)) return (WuPath){0};
        if (!corner->next) break;
        at =
            corner->link ? corner->next : wu_search_straighten(search, corner->patch, corner->at, corner->next);
    }
    return path;
}

static WuPath whole_path(WuWorld *world, const WuBodyShape *shape, WuVec3 from, WuVec2 goal,
                         WuGoalHeights heights, float stop) {
    const WuBody *body = &shape->body;
    WuNavMesh *mesh = wu_navmesh_for(world, shape, false);
    if (!mesh) return (WuPath){0};
    WuVec3 end = from;
    WuPath path = wu_path_trace(mesh, body->layers, from, wu_vec3(goal.x, heights.ground, goal.y), stop, &end);
    path.reaches = path.count && wu_goal_distance(end, body, goal, heights) <= stop + WU_ARRIVED_WITHIN;
    return path;
}

WuPath wu_path_find(WuContext *cx, const WuTrip *trip) {
    if (!trip || !wu_point_in_range(trip->from) || !wu_point_in_range(trip->to) || !wu_is_size(trip->stop)) {
        wu_space_refuse(cx, "a path's start, goal or stop distance");
        return (WuPath){0};
    }
    WuBody body = trip->body;
    WuVec3 from = trip->from;
    if (!wu_is_null(trip->entity)) {
        if (!wu_actor_alive(cx->world, trip->entity)) return (WuPath){0};
        body = wu_body_of(cx, trip->entity);
        from = wu_position(cx, trip->entity);
    }
    if (!wu_body_check(cx, &body)) return (WuPath){0};
    if (!wu_grounded(cx, trip->entity)) from.y = wu_goal_heights(cx->world, from).ground;
    WuBodyShape shape = wu_body_shape(&body);
    return whole_path(cx->world, &shape, from, wu_level(trip->to), wu_goal_heights(cx->world, trip->to),
                      trip->stop);
}

float wu_path_measure(WuContext *cx, const WuTrip *trip) {
    WuPath path = wu_path_find(cx, trip);
    return path.reaches ? path.length : INFINITY;
}

bool wu_path_exists(WuContext *cx, const WuTrip *trip) { return wu_path_find(cx, trip).reaches; }

WuPath wu_way_of(WuContext *cx, WuEntity entity) {
    const WuSpace *space = cx->world->space;
    const WuPlace *place = wu_place_find(cx->world, entity);
    if (!place || !wu_in_tier(place, WU_TIER_CROWD)) return (WuPath){0};
    WuPlan plan = space->ways->plans.all.items[place->plan];
    if (plan.asked != WU_SEEK) return (WuPath){0};
    wu_plan_find_goal(cx->world, &plan);
    if (plan.gait != WU_SEEK) return (WuPath){0};
    const WuBodyShape *shape = &space->shapes.items[place->shape];
    WuVec3 from = place->now.position;
    if (!(place->flags & WU_PLACE_GROUNDED)) from.y = wu_goal_heights(cx->world, from).ground;
    return whole_path(cx->world, shape, from, plan.aim.point, plan.heights, wu_plan_stop(&plan, &shape->body));
}
