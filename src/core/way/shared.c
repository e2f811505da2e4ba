/* The way of a seeker in a crowd: it asks the search that they share for its next corner. */
#include "way/freestanding.h"
#include "way/look.h"

/* It looks this many metres along its way for freestanding solids, and looks again while some are left. */
#define LOOK_AHEAD 40.0f
#define STILL_AHEAD 10.0f
/* The tangent of its angle. */
#define SLIGHT_BEND 0.08f
/* The way round one may meet another. */
enum { MOST_DETOURS = 3 };

static bool is_same_point(WuVec3 a, WuVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static bool is_wanted(const WuWayLook *look, const WuCrowdSearch *shared) {
    const WuPlan *plan = &look->ways->plans.all.items[shared->plan];
    return shared->version == look->ways->version && plan->users &&
           look->tick - shared->used <= WU_LATEST_LOOK &&
           is_same_point(shared->search.goal, plan->anchors[shared->anchor]);
}

/* A search's memory is used again for one of the same range, so that only the widest are large. */
static WuCrowdSearch *crowd_search(const WuWayLook *look) {
    WuWays *ways = look->ways;
    WuPlan *plan = &ways->plans.all.items[look->place->plan];
    WuVec3 goal = plan->anchors[look->anchor];
    float stop = wu_plan_stop(plan, look->body);
    uint32_t layers = ways->links.count ? look->body->layers : 0, count = ways->crowd_searches.count,
             at = plan->search;
    for (uint32_t i = 0; i < count; i++, at++) {
        if (at >= count) at = 0;
        WuCrowdSearch *shared = &ways->crowd_searches.items[at];
        const WuSearch *search = &shared->search;
        if (search->mesh != look->mesh || shared->anchor != look->anchor || search->layers != layers ||
            shared->version != ways->version || !search->goal_patch || !is_same_point(search->goal, goal) ||
            (search->sided && search->stop != stop))
            continue;
        shared->used = look->tick;
        plan->search = at;
        return shared;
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
    wu_search_begin(&shared->search, look->mesh, goal, stop, layers, NULL, goal);
    const WuSolidRecord *solid = wu_freestanding_at(look->mesh, wu_level(goal), look->mesh->size.radius);
    shared->obstructed = solid;
    if (solid) shared->obstacle = solid->outline;
    return shared;
}

/* Patches may meet inside a freestanding solid, and to be beside that is as near as one gets to such a corner.
 */
static bool has_reached(const WuWayLook *look, const WuWayCorner *corner) {
    float beside = wu_freestanding_room(look->mesh, 0), distance = wu_level_distance(look->from, corner->at);
    if (corner->wall || distance > WU_WIDEST_FREESTANDING + 2 * beside) return distance <= look->near;
    const WuSolidRecord *solid = wu_freestanding_at(look->mesh, wu_level(corner->at), look->body->radius);
    return distance <= look->near ||
           (solid && wu_outline_distance(&solid->outline, wu_level(look->from)) <= beside);
}

/* A corner with no wall is only where patches happen to meet. To check that it can be cut may cost more than
 * the rest of the look, so that waits while the corner is far off and the bend is slight. */
static const WuWayCorner *first_corner(WuWayLook *look, WuSearch *search, uint32_t first) {
    const WuWayCorner *corners = search->corners.items, *corner = &corners[first];
    WuVec3 near = wu_flat(wu_subtract(corner->at, look->from)),
           far = wu_flat(wu_subtract(corners[wu_search_next_wall(search, first)].at, look->from));
    if (!corner->wall && wu_length(near) > 2 * STILL_AHEAD &&
        fabsf(wu_cross(near, far).y) < SLIGHT_BEND * wu_dot(near, far))
        look->known = wu_length(near) - STILL_AHEAD;
    else corner = &corners[wu_search_straighten(search, look->patch, look->from, first)];
    while (corner->next && !corner->link && has_reached(look, corner)) corner = &corners[corner->next];
    return corner;
}

static WuVec3 pushed_out(const WuWayLook *look, const WuOutline *outline, WuVec3 point) {
    WuVec2 normal = wu_outline_normal(outline, wu_level(point));
    float depth = look->mesh->size.radius - wu_outline_distance(outline, wu_level(point));
    return wu_along(point, wu_vec3(normal.x, 0, normal.y), wu_max(depth, 0));
}

/* The end of a way that the mesh has led into a freestanding solid: on the seeker's own side, if that will do.
 */
static WuVec3 end_beside(const WuWayLook *look, const WuOutline *outline, WuVec3 end, WuVec3 goal) {
    WuVec3 nearest = pushed_out(look, outline, end);
    if (wu_level_distance(nearest, end) <= look->mesh->cell) return nearest;
    WuSides sides =
        wu_sides_of(look->mesh, wu_level_distance(nearest, goal), wu_plan_stop(look->plan, look->body));
    WuVec3 own = pushed_out(look, outline,
                            wu_along(end, wu_normalize(wu_flat(wu_subtract(look->from, end))), sides.shift));
    return wu_level_distance(own, goal) <= sides.most ? own : nearest;
}

static bool sees_corner(const WuWayLook *look, WuDetour detour) {
    if (wu_rectangle_distance(look->patch->area, detour.point) == 0) return true;
    WuVec3 corner = {detour.point.x, detour.solid->top, detour.point.y};
    corner.y = wu_goal_heights(look->world, corner).ground;
    return wu_navmesh_is_straight(look->mesh, look->patch, look->from, corner, false);
}

/* Turns it aside for the first freestanding solid on its leg. If a wall is in the way of that, it is still far
 * from the solid, and thinks again when it is nearer. */
static void step_round(WuWayLook *look) {
    WuVec2 from = wu_level(look->from), aim = wu_guide_aim(look->guide, look->plan->aim.point);
    /* A whole crowd may get its orders in one tick. Those who are far off spread this over the next ones. */
    bool later = look->guide->bits & WU_GUIDE_NEW && look->anchor + 1 == WU_ANCHORS;
    look->known = wu_min(look->known, later ? STILL_AHEAD : LOOK_AHEAD - STILL_AHEAD);
    for (uint32_t i = 0; i < MOST_DETOURS && !later; i++) {
        WuDetour detour = wu_freestanding_detour(look->mesh, from, aim, LOOK_AHEAD);
        if (!detour.solid) return;
        aim = detour.point;
        float distance = wu_outline_distance(&detour.solid->outline, from);
        bool beside = distance <= wu_freestanding_room(look->mesh, 0);
        if (!beside && !sees_corner(look, detour)) {
            look->known = wu_min(look->known, distance / 2);
            return;
        }
        wu_guide_set_leg(look, WU_GUIDE_CORNER, wu_vec3(aim.x, 0, aim.y));
        if (beside) return;
    }
}

void wu_guide_with_crowd(WuWayLook *look) {
    wu_guide_drop_route(look->ways, look->guide);
    WuCrowdSearch *shared = crowd_search(look);
    if (!shared) return;
    WuSearch *search = &shared->search;
    WuHeading heading = wu_search_ask(search, look->patch, look->from);
    if (!heading.corner) return;
    const WuWayCorner *corner = first_corner(look, search, heading.corner);
    if (shared->obstructed) heading.end = end_beside(look, &shared->obstacle, heading.end, search->goal);
    uint32_t last_leg = wu_guide_judge_end(look, heading.end, search->goal);
    if (corner->link) wu_guide_approach_link(look, search, corner);
    else if (corner->next)
        wu_guide_set_leg(look, WU_GUIDE_CORNER,
                         wu_guide_way_round(look, corner->at, search->corners.items[corner->next].at));
    else wu_guide_set_leg(look, last_leg, heading.end);
    if (look->mesh->for_crowds && !(look->guide->bits & WU_GUIDE_AT_LINK)) step_round(look);
}
