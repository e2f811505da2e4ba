#include "way/state.h"

/* A* overrates what is left by this much, which ends ties on open ground and bounds how much longer a way is.
 */
#define EAGERNESS 1.03f
/* Metres that a second way through a portal must save to be kept. */
#define LEAST_GAIN 0.75f
/* And the share of its length, for one through another portal. */
#define LEAST_SHARE 0.002f
#define LEAST_SHARE_ALONE 0.03f
/* A goal that can't be reached is tried from this many of the places nearest to it, before the walker's whole
 * part of the level is looked through. */
enum { MOST_GUESSES = 8 };
/* A crowd whose goal is in a solid tries this many ways out of that. */
enum { SIDES_TRIED = 12 };
/* After this many portals, and then each four times as many, a search checks that the walker isn't shut in. */
enum { FIRST_DOUBT = 512 };

static uint32_t slot_of(const WuSearch *search, const WuPatch *patch) {
    uint32_t mask = search->slots.count - 1;
    uint32_t slot = (uint32_t)((uint64_t)(uintptr_t)patch * 0x9E3779B97F4A7C15u >> 36) & mask;
    while (search->slots.items[slot] && search->visits.items[search->slots.items[slot]].patch != patch)
        slot = (slot + 1) & mask;
    return slot;
}

WU_INLINE uint32_t visit_of(const WuSearch *search, const WuPatch *patch) {
    if (!search->guided) return search->slots.items[slot_of(search, patch)];
    return patch->visit < search->visits.count && search->visits.items[patch->visit].patch == patch
               ? patch->visit
               : 0;
}

bool wu_search_has_seen(const WuSearch *search, const WuPatch *patch) { return visit_of(search, patch); }

static void file_visit(WuSearch *search, uint32_t index) {
    WuVisit *visit = &search->visits.items[index];
    if (search->guided) {
        visit->patch->visit = index;
        return;
    }
    visit->slot = slot_of(search, visit->patch);
    search->slots.items[visit->slot] = index;
}

/* Room for all that entering a patch adds, so that nothing after this can fail. */
static bool make_room(WuSearch *search, uint32_t portals) {
    WuWorld *world = search->mesh->world;
    if (!search->guided && 2 * search->visits.count >= search->slots.count) {
        uint32_t count = search->slots.count ? 2 * search->slots.count : 256;
        if (!wu_pool_reserve(world, &search->slots, count)) return false;
        memset(search->slots.items, 0, count * sizeof(uint32_t));
        search->slots.count = count;
        for (uint32_t i = 1; i < search->visits.count; i++) file_visit(search, i);
    }
    return wu_pool_reserve(world, &search->corners, search->corners.count + 2) &&
           wu_pool_reserve(world, &search->funnels, search->funnels.count + 1) &&
           wu_pool_reserve(world, &search->visits, search->visits.count + 1) &&
           wu_pool_reserve(world, &search->offers, search->offers.count + 2 * portals) &&
           wu_pool_reserve(world, &search->heap, search->heap.count + portals);
}

WU_INLINE bool prepare(WuSearch *search, WuPatch *patch) {
    if (wu_tile_is_ready(search->mesh, patch->tile) && make_room(search, patch->portal_count)) return true;
    search->goal_patch = NULL;
    return false;
}

/* Keys aren't negative, so their bits are in the same order as they are. */
static void push(WuSearch *search, float key, uint32_t offer) {
    uint32_t bits, at = search->heap.count++;
    memcpy(&bits, &key, sizeof bits);
    uint64_t *heap = search->heap.items, item = (uint64_t)bits << 32 | offer;
    for (; at && heap[(at - 1) / 2] > item; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

static float least_key(const WuSearch *search) {
    uint32_t bits = (uint32_t)(search->heap.items[0] >> 32);
    float key;
    memcpy(&key, &bits, sizeof key);
    return key;
}

static uint32_t pop(WuSearch *search) {
    uint32_t count = --search->heap.count, at = 0;
    uint64_t *heap = search->heap.items, least = heap[0], item = heap[count];
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= item) break;
        heap[at] = heap[child];
    }
    heap[at] = item;
    return (uint32_t)least;
}

/* The corner that a point beyond a funnel's portal sees, furthest towards the goal. */
WU_INLINE uint32_t tangent(const WuWayCorner *corners, const WuFunnel *funnel, WuVec3 point) {
    for (uint32_t at = funnel->left; at != funnel->apex; at = corners[at].next)
        if (wu_leftness(corners[corners[at].next].at, corners[at].at, point) > 0) return at;
    for (uint32_t at = funnel->right; at != funnel->apex; at = corners[at].next)
        if (wu_leftness(corners[corners[at].next].at, corners[at].at, point) < 0) return at;
    return funnel->apex;
}

WU_INLINE float cost_through(const WuWayCorner *corner, WuVec3 point, float rate) {
    return corner->cost + wu_level_distance(corner->at, point) * rate;
}

/* Where a way through the funnel is best to cross a portal, as a share of the way from its left end to its
 * right: on the line to the walker, or else the nearest. Which way a portal faces can't be guessed, so nothing
 * here branches on it. */
WU_INLINE float crossing_share(const WuSearch *search, WuVec3 apex, const WuPortal *portal) {
    WuVec3 a = portal->left.at, target = search->guided ? search->start : apex;
    float x = portal->right.at.x - a.x, z = portal->right.at.z - a.z;
    float before = fabsf((apex.z - a.z) * x - (apex.x - a.x) * z) + 1e-9f,
          after = fabsf((target.z - a.z) * x - (target.x - a.x) * z);
    float from = (apex.x - a.x) * x + (apex.z - a.z) * z, to = (target.x - a.x) * x + (target.z - a.z) * z;
    return wu_clamp((from * after + to * before) / ((before + after) * (x * x + z * z + 1e-9f)), 0, 1);
}

WU_INLINE WuVec3 crossing(const WuSearch *search, const WuFunnel *funnel, const WuPortal *portal) {
    if (WU_UNLIKELY(portal->link)) return portal->left.at;
    return wu_mix(portal->left.at, portal->right.at,
                  crossing_share(search, search->corners.items[funnel->apex].at, portal));
}

static const WuWayLink *link_of(const WuSearch *search, const WuPortal *portal) {
    return &search->mesh->world->space->ways->links.items[portal->link - 1].link;
}

static float link_cost(const WuSearch *search, const WuPortal *portal) {
    return wu_distance(portal->left.at, portal->right.at) * link_of(search, portal)->cost;
}

static bool allows(const WuSearch *search, const WuPortal *portal, bool inward, bool outward) {
    return !portal->link || ((portal->inward || !inward) && (portal->outward || !outward) &&
                             link_of(search, portal)->layers & search->layers);
}

/* What a second way to one place must save to be kept. For one walker, a key is near the whole way's length. */
WU_INLINE float least_gain(const WuSearch *search, float key) {
    return search->guided ? wu_max(key * LEAST_SHARE_ALONE, LEAST_GAIN / 2) : LEAST_GAIN;
}

/* Whether a funnel is no use to a patch that one walker's search has been to. Two ways into a patch can differ
 * by about its size, which a later one must make up for. Two that have come round one corner differ only by a
 * bend that will be straightened. */
WU_INLINE bool is_done_with(const WuSearch *search, const WuPatch *patch, const WuFunnel *funnel, float key) {
    uint32_t index = search->guided ? visit_of(search, patch) : 0;
    if (!index) return false;
    const WuVisit *visit = &search->visits.items[index];
    return (patch != search->start_patch) &
           ((key - visit->first_key + 2 * least_gain(search, key) >= wu_patch_size(patch) * patch->cost) |
            (search->funnels.items[visit->newest_funnel].apex == funnel->apex));
}

/* Where ways from two directions meet at a wide portal, each may be best for one end. */
WU_INLINE bool has_rival(const WuSearch *search, const WuOffer *offer, const WuFunnel *funnel,
                         const WuPortal *portal) {
    return offer->funnel && !portal->link && search->funnels.items[offer->funnel].apex != funnel->apex &&
           fabsf(portal->left.at.x - portal->right.at.x) + fabsf(portal->left.at.z - portal->right.at.z) >
               2 * least_gain(search, funnel->key);
}

/* Adds a funnel into a patch, and offers it to each portal but those back to `before`. */
WU_INLINE void enter(WuSearch *search, WuPatch *patch, WuFunnel funnel, const WuPatch *before) {
    funnel.visit = visit_of(search, patch);
    if (!funnel.visit) {
        funnel.visit = search->visits.count++;
        search->visits.items[funnel.visit] =
            (WuVisit){patch, .first_offer = search->offers.count, .first_key = funnel.key};
        file_visit(search, funnel.visit);
        for (uint32_t i = 0; i < patch->portal_count; i++)
            search->offers.items[search->offers.count++] = (WuOffer){INFINITY, 0, i};
    }
    WuVisit *visit = &search->visits.items[funnel.visit];
    funnel.older = visit->newest_funnel;
    visit->newest_funnel = search->funnels.count;
    search->funnels.items[search->funnels.count++] = funnel;

    const WuWayCorner *corners = search->corners.items;
    for (uint32_t i = 0; i < patch->portal_count; i++) {
        const WuPortal *portal = &patch->portals[i];
        WuOffer *offer = &search->offers.items[visit->first_offer + i];
        bool back = portal->beyond == before && !portal->link;
        if (back && search->guided) offer->key = -1;
        /* Ways to somewhere short of the goal take no one-way links, so that they never meet each other. */
        bool rivals = has_rival(search, offer, &funnel, portal);
        if (back || (offer->key < 0 && !rivals) || is_done_with(search, portal->beyond, &funnel, funnel.key) ||
            !allows(search, portal, true, funnel.end >= search->first_short_end))
            continue;
        WuVec3 point = crossing(search, &funnel, portal);
        float key = cost_through(&corners[tangent(corners, &funnel, point)], point, patch->cost);
        if (portal->link) key += link_cost(search, portal), point = portal->right.at;
        key = search->guided ? key + wu_level_distance(point, search->start) * EAGERNESS
                             : wu_max(key, funnel.key);
        if (rivals) offer = &search->offers.items[search->offers.count++];
        else if (key >= offer->key) continue;
        *offer = (WuOffer){key, visit->newest_funnel, i};
        push(search, key, (uint32_t)(offer - search->offers.items));
    }
}

WU_INLINE uint32_t add_corner(WuSearch *search, const WuFunnel *funnel, WuPatch *patch, WuPortalEnd end) {
    WuWayCorner *corners = search->corners.items;
    uint32_t known[] = {funnel->left, funnel->right};
    for (uint32_t i = 0; i < 2; i++)
        if (corners[known[i]].at.x == end.at.x && corners[known[i]].at.z == end.at.z) return known[i];
    uint32_t next = tangent(corners, funnel, end.at);
    corners[search->corners.count] =
        (WuWayCorner){end.at, cost_through(&corners[next], end.at, patch->cost), patch, next, .wall = end.wall};
    return search->corners.count++;
}

/* Whether a funnel that came into the patch earlier is as good at both ends of a new one's portal. */
WU_INLINE bool is_outdone(const WuSearch *search, const WuPatch *patch, const WuFunnel *funnel) {
    const WuWayCorner *corners = search->corners.items, *left = &corners[funnel->left],
                      *right = &corners[funnel->right];
    for (uint32_t i = search->visits.items[visit_of(search, patch)].newest_funnel; i;) {
        const WuFunnel *other = &search->funnels.items[i];
        float gain = search->guided || other->portal == funnel->portal ? least_gain(search, funnel->key)
                                                                       : left->cost * LEAST_SHARE;
        if (cost_through(&corners[tangent(corners, other, left->at)], left->at, patch->cost) <=
                left->cost + gain &&
            cost_through(&corners[tangent(corners, other, right->at)], right->at, patch->cost) <=
                right->cost + gain)
            return true;
        i = other->older;
    }
    return false;
}

/* Takes the best offer. Returns the patch that it entered, if any. */
static WuPatch *spread(WuSearch *search) {
    float key = least_key(search);
    uint32_t index = pop(search);
    WuOffer offer = search->offers.items[index];
    if (offer.key != key) return NULL;
    search->offers.items[index].key = -1;
    WuFunnel old = search->funnels.items[offer.funnel], funnel = {.end = old.end, .key = key};
    WuPatch *patch = search->visits.items[old.visit].patch;
    const WuPortal *portal = &patch->portals[offer.portal];
    funnel.portal = portal;
    if (is_done_with(search, portal->beyond, &old, key) || !prepare(search, portal->beyond)) return NULL;

    WuWayCorner *corners = search->corners.items;
    uint32_t corner_count = search->corners.count;
    if (portal->link || portal->beyond->cost != patch->cost) {
        /* A string is only taut within one cost, so here the funnel closes to a point. */
        funnel.left = add_corner(search, &old, patch, (WuPortalEnd){crossing(search, &old, portal), true});
        if (portal->link) {
            corners[search->corners.count] =
                (WuWayCorner){portal->right.at, corners[funnel.left].cost + link_cost(search, portal),
                              portal->beyond,   funnel.left,
                              portal->link,     true};
            funnel.left = search->corners.count++;
        }
        funnel.right = funnel.left;
    } else {
        funnel.left = add_corner(search, &old, patch, portal->left);
        bool point = portal->left.at.x == portal->right.at.x && portal->left.at.z == portal->right.at.z;
        funnel.right = point ? funnel.left : add_corner(search, &old, patch, portal->right);
    }
    funnel.apex = funnel.left;
    for (uint32_t other = funnel.right; other != funnel.apex;) {
        if (other > funnel.apex) other = corners[other].next;
        else funnel.apex = corners[funnel.apex].next;
    }
    if (is_outdone(search, portal->beyond, &funnel)) {
        search->corners.count = corner_count;
        return NULL;
    }
    enter(search, portal->beyond, funnel, portal->link ? NULL : patch);
    return portal->beyond;
}

/* Where a way to a point ends on a patch. A patch is only right to within a cell, so that is found by pushing
 * the body from there towards the point. */
static WuVec3 end_on(const WuNavMesh *mesh, const WuPatch *patch, WuVec3 point) {
    WuVec3 near = wu_patch_nearest(patch, point), end = wu_vec3(point.x, near.y, point.z);
    float gap = wu_level_distance(near, end);
    if (gap > 1.5f * mesh->cell) end = wu_mix(near, end, 1.5f * mesh->cell / gap);
    WuVec3 safe = wu_patch_well_inside(mesh, patch, near);
    bool well_inside = safe.x == end.x && safe.z == end.z;
    return well_inside || (wu_sample_fit(mesh, &end) && wu_level_distance(end, near) <= 2 * mesh->cell) ? end
                                                                                                        : safe;
}

static void add_end(WuSearch *search, WuPatch *patch, WuVec3 end) {
    if (!prepare(search, patch)) return;
    uint32_t first = search->corners.count;
    search->corners.items[first] = (WuWayCorner){end, .patch = patch};
    search->corners.items[first + 1] =
        (WuWayCorner){wu_patch_well_inside(search->mesh, patch, end), .patch = patch, .wall = true};
    search->corners.count += 2;
    enter(search, patch, (WuFunnel){first + 1, first + 1, first + 1, .end = first}, NULL);
}

/* Where several sides of a building are as near to its middle, or near enough, each walker takes its own. */
static void add_sides(WuSearch *search, WuVec3 nearest) {
    WuNavMesh *mesh = search->mesh;
    WuSides sides = wu_sides_of(mesh, wu_level_distance(nearest, search->goal), search->stop);
    for (uint32_t i = 0; i < (search->guided ? 1 : SIDES_TRIED) && search->goal_patch; i++) {
        WuVec3 way = search->guided ? wu_normalize(wu_flat(wu_subtract(search->start, search->goal)))
                                    : wu_heading((float)i * (2 * WU_PI / SIDES_TRIED));
        WuVec3 point = wu_along(search->goal, way, sides.shift);
        WuPatch *patch = wu_navmesh_nearest(mesh, (WuClosest){point, .square = INFINITY});
        if (!patch) return;
        WuVec3 end = end_on(mesh, patch, point);
        if (wu_level_distance(end, search->goal) <= sides.most &&
            fabsf(end.y - nearest.y) < mesh->size.height / 2)
            add_end(search, patch, end);
    }
}

void wu_search_begin(WuSearch *search, WuNavMesh *mesh, WuVec3 goal, float stop, uint32_t layers,
                     const WuPatch *patch, WuVec3 start) {
    for (uint32_t i = 1; !patch && i < search->visits.count; i++)
        search->slots.items[search->visits.items[i].slot] = 0;
    search->corners.count = search->funnels.count = search->visits.count = 1;
    search->offers.count = search->heap.count = search->guesses = 0;
    search->first_short_end = UINT32_MAX;
    search->mesh = mesh;
    search->goal = goal;
    search->stop = stop;
    search->layers = layers;
    search->guided = patch != NULL;
    search->start_patch = patch;
    search->start = start;
    search->goal_patch = wu_navmesh_nearest(mesh, (WuClosest){goal, .square = INFINITY});
    if (!search->goal_patch) return;
    WuVec3 end = end_on(mesh, search->goal_patch, goal);
    add_end(search, search->goal_patch, end);
    search->sided = wu_level_distance(end, goal) > mesh->cell;
    if (search->sided) add_sides(search, end);
    search->first_short_end = search->corners.count;
}

/* The patch nearest to the goal of all that a walker can get to, and if `both_ways` come back from. NULL if
 * those are more than `most`. */
static WuPatch *flood(WuSearch *search, WuPatch *from, uint32_t most, bool both_ways) {
    WuWorld *world = search->mesh->world;
    WuWays *ways = world->space->ways;
    WuClosest nearest = {search->goal, .square = INFINITY};
    ways->flood.count = 0;
    from->flooded = ++ways->floods;
    if (!WU_POOL_PUSH(world, &ways->flood, from)) return NULL;
    for (uint32_t done = 0; done < ways->flood.count; done++) {
        WuPatch *patch = ways->flood.items[done];
        if (done == most || !wu_tile_join(search->mesh, patch->tile)) return NULL;
        wu_closest_offer(&nearest, patch);
        for (const WuPortal *portal = patch->portals; portal < patch->portals + patch->portal_count; portal++) {
            if (portal->beyond->flooded == ways->floods || !allows(search, portal, both_ways, true)) continue;
            portal->beyond->flooded = ways->floods;
            if (!WU_POOL_PUSH(world, &ways->flood, portal->beyond)) return NULL;
        }
    }
    return nearest.patch;
}

/* Spreads until it has entered the patch. If the goal's own part of the level doesn't hold it, the walker's
 * part is searched from its point nearest to the goal. Both parts may be huge, so it takes turns between them.
 */
static void reach(WuSearch *search, WuPatch *patch) {
    for (uint32_t done = 0, doubt = FIRST_DOUBT; search->goal_patch; done++) {
        WuPatch *end = NULL;
        if (!search->heap.count) {
            end = search->guesses >= MOST_GUESSES
                      ? flood(search, patch, UINT32_MAX, true)
                      : wu_navmesh_nearest(search->mesh,
                                           (WuClosest){search->goal, INFINITY, .unseen_by = search});
            if (!end || visit_of(search, end)) return;
        } else if (done >= doubt) {
            end = flood(search, patch, doubt / 16, false);
            doubt = end ? UINT32_MAX : 4 * doubt;
            end = end && end != search->goal_patch ? flood(search, patch, UINT32_MAX, true) : NULL;
            if (end && visit_of(search, end)) continue;
            if (end && search->guided) search->heap.count = 0;
        } else if (spread(search) == patch) {
            return;
        }
        if (!end) continue;
        search->guesses++;
        add_end(search, end, end_on(search->mesh, end, search->goal));
        if (end == patch) return;
    }
}

WuHeading wu_search_ask(WuSearch *search, WuPatch *patch, WuVec3 from) {
    if (!search->goal_patch) return (WuHeading){0};
    uint32_t visit = visit_of(search, patch);
    if (!visit) {
        reach(search, patch);
        visit = visit_of(search, patch);
    }
    WuVec3 inside = wu_patch_well_inside(search->mesh, patch, from);
    float least = INFINITY;
    uint32_t first = 0, end = 0;
    for (uint32_t weighed = 0; visit && search->goal_patch;) {
        const WuWayCorner *corners = search->corners.items;
        uint32_t newest = search->visits.items[visit].newest_funnel;
        for (uint32_t i = newest; i != weighed; i = search->funnels.items[i].older) {
            const WuFunnel *funnel = &search->funnels.items[i];
            uint32_t corner = tangent(corners, funnel, inside);
            /* No less than its key, so that a funnel that comes later than the loop below can never win. */
            float cost =
                wu_max(cost_through(&corners[corner], inside, patch->cost), search->guided ? 0 : funnel->key);
            if (cost > least || (cost == least && corner > first)) continue;
            least = cost, first = corner, end = funnel->end;
        }
        weighed = newest;
        bool more = false;
        while (!more && search->goal_patch && search->heap.count && least_key(search) <= least)
            more = spread(search) == patch;
        if (!more) break;
    }
    if (!first || !search->goal_patch) return (WuHeading){0};
    /* In a tight gap, corners are so close that the true point may be past those that are ahead of `inside`. */
    const WuWayCorner *corners = search->corners.items;
    while (corners[first].next && !corners[first].link &&
           wu_level_distance(from, corners[first].at) < 0.75f * search->mesh->cell &&
           wu_is_beyond(from, corners[first].at, corners[corners[first].next].at))
        first = corners[first].next;
    return (WuHeading){first, corners[end].at};
}

uint32_t wu_search_straighten(WuSearch *search, WuPatch *patch, WuVec3 from, uint32_t corner) {
    const WuWayCorner *corners = search->corners.items;
    uint32_t last = wu_search_next_wall(search, corner);
    if (last == corner || wu_navmesh_is_straight(search->mesh, patch, from, corners[last].at, false))
        return last;
    for (uint32_t at = corners[corner].next; at != last; at = corners[at].next)
        if (wu_navmesh_is_straight(search->mesh, patch, from, corners[at].at, false)) corner = at;
    return corner;
}
