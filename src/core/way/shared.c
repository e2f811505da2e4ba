/* The way of a seeker in a crowd: it asks the search that they share for its next corner. */
#include "way/look.h"

/* The tangent of its angle; and the metres beyond which there is time to think again, so that more is slight.
 */
#define SLIGHT_BEND 0.06f
#define FAR_OFF 12.0f

static bool is_same_point(WuVec3 a, WuVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static bool is_wanted(const WuWayLook *look, const WuCrowdSearch *shared) {
    const WuPlan *plan = &look->ways->plans.all.items[shared->plan];
    return shared->version == look->ways->version && plan->users &&
           look->tick - shared->used <= WU_LATEST_LOOK &&
           is_same_point(shared->search.goal, plan->anchors[shared->anchor]);
}

/* A search's memory is used again for one of the same range, so that only the widest are large. */
static WuSearch *crowd_search(const WuWayLook *look) {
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

/* A corner with no wall is only where patches happen to meet. Checking that it can be cut may cost more than
 * the rest of the look, so a slight one is cut on trust until the seeker bumps into something. */
static const WuWayCorner *first_corner(const WuWayLook *look, WuSearch *search, uint32_t first) {
    const WuWayCorner *corners = search->corners.items, *corner = &corners[first];
    for (; !corner->wall && !look->bumped; corner = &corners[corner->next]) {
        WuVec3 to_corner = wu_flat(wu_subtract(corner->at, look->from)),
               beyond = wu_flat(wu_subtract(corners[corner->next].at, look->from));
        bool far = wu_dot(to_corner, to_corner) > FAR_OFF * FAR_OFF;
        /* Small patches mean that there is something near to bump into. */
        if (!look->patch->wide && !far) break;
        float slight = far ? 4 * SLIGHT_BEND : SLIGHT_BEND;
        if (fabsf(wu_cross(to_corner, beyond).y) > slight * wu_dot(to_corner, beyond)) break;
    }
    if (look->anchor + 1 < WU_ANCHORS || look->bumped)
        corner = &corners[wu_search_straighten(search, look->patch, look->from, (uint32_t)(corner - corners))];
    while (corner->next && !corner->link && wu_guide_is_at(look, corner->at)) corner = &corners[corner->next];
    return corner;
}

void wu_guide_with_crowd(const WuWayLook *look) {
    wu_guide_drop_route(look->ways, look->guide);
    WuSearch *search = crowd_search(look);
    WuHeading heading = search ? wu_search_ask(search, look->patch, look->from) : (WuHeading){0};
    if (!heading.corner) return;
    const WuWayCorner *corner = first_corner(look, search, heading.corner);
    uint32_t last_leg = wu_guide_judge_end(look, heading.end, search->goal);
    if (corner->link) wu_guide_approach_link(look, search, corner);
    else if (corner->next)
        wu_guide_set_leg(look, WU_GUIDE_CORNER,
                         wu_guide_way_round(look, corner->at, search->corners.items[corner->next].at));
    else wu_guide_set_leg(look, last_leg, heading.end);
}
