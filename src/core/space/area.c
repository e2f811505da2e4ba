/* Searches of spheres and cones. */
#include "space/search.h"

#define ANY_DISTANCE (4 * WU_MAX_COORDINATE)

typedef struct Search {
    const WuWorld *world;
    const WuArea *area;
    float reach; /* For the nearest, it shrinks to the best so far. */
    bool cone;
    WuVec2 axis;
    float sine, cosine;
    WuFound *found; /* NULL to count. */
    uint32_t count;
    uint32_t nearest;
} Search;

WU_INLINE bool begin(WuContext *cx, const WuArea *area, Search *search) {
    if (!area || !wu_point_in_range(area->center) || !(area->radius >= 0) || !(area->angle >= 0))
        return wu_space_refuse(cx, "an area's center, radius or angle");
    *search = (Search){cx->world, area, wu_min(area->radius, ANY_DISTANCE),
                       .cone = area->angle > 0 && area->angle < WU_PI};
    if (!search->cone) return true;
    float length = wu_level_length(area->direction.x, area->direction.z);
    if (!(length > 0 && length < INFINITY))
        return wu_report(cx, WU_ERROR_ARGUMENT, "a cone needs a level direction");
    search->axis = (WuVec2){area->direction.x / length, area->direction.z / length};
    WuSpace *space = cx->world->space;
    if (area->angle != space->cone_angle) {
        space->cone_angle = area->angle;
        space->cone_edge = (WuVec2){wu_sin(area->angle), wu_cos(area->angle)};
    }
    search->sine = space->cone_edge.x;
    search->cosine = space->cone_edge.y;
    return true;
}

/* How far a cone of radius 1 reaches in a direction, given the cosine and sine of the angle to its axis. */
WU_INLINE WuLanes cone_extent(const Search *search, WuLanes along, WuLanes aside) {
    WuLanes edge = along * search->cosine + wu_lanes_abs(aside) * search->sine;
    return wu_lanes_pick(along >= search->cosine, wu_lanes(1), wu_lanes_max(edge, wu_lanes(0)));
}

WU_INLINE WuRectangle bounds_of(const Search *search) {
    WuVec2 center = wu_level(search->area->center), axis = search->axis;
    WuLanes extent = wu_lanes(search->reach);
    if (search->cone)
        extent *= cone_extent(search, (WuLanes){-axis.x, -axis.y, axis.x, axis.y},
                              (WuLanes){axis.y, axis.x, axis.y, axis.x});
    return (WuRectangle){{center.x - extent[0], center.y - extent[1]},
                         {center.x + extent[2], center.y + extent[3]}};
}

static inline WuMask sieve(const void *state, WuLanes x, WuLanes z, float slack) {
    const Search *search = state;
    x -= search->area->center.x;
    z -= search->area->center.z;
    float reach = search->reach + slack;
    WuLanes along = x * search->axis.x + z * search->axis.y, aside = x * search->axis.y - z * search->axis.x;
    /* Without a cone the axis is zero, and everything is inside. */
    return (x * x + z * z <= reach * reach) &
           (wu_lanes_abs(aside) * search->cosine - along * search->sine <= slack);
}

WU_INLINE bool is_in_cone(const Search *search, WuVec2 offset, float radius) {
    float along = offset.x * search->axis.x + offset.y * search->axis.y;
    float aside = fabsf(offset.x * search->axis.y - offset.y * search->axis.x);
    float outside = aside * search->cosine - along * search->sine;
    if (outside <= 0) return true;
    bool beside_edge = along * search->cosine + aside * search->sine >= 0;
    return beside_edge ? outside <= radius : wu_level_length(offset.x, offset.y) <= radius;
}

/* The distance of a body that is in the area, else infinity. */
WU_INLINE float measure(const Search *search, uint32_t index, WuVec3 position) {
    const WuArea *area = search->area;
    const WuSpace *space = search->world->space;
    const WuBody *body = wu_place_body(space, &space->places.items[index]);
    if (!wu_search_selects(search->world, body, index, area->layers, area->ignore)) return INFINITY;
    WuVec3 offset = wu_subtract(position, area->center);
    offset.y = wu_max(wu_max(offset.y, -offset.y - body->height), 0);
    float distance = wu_length(offset), gap = distance, radius = 0;
    if (area->touching) {
        radius = body->radius;
        gap = wu_level_length(wu_max(wu_level_length(offset.x, offset.z) - radius, 0), offset.y);
    }
    return gap <= area->radius && is_in_cone(search, wu_level(offset), radius) ? distance : INFINITY;
}

static inline void collect(void *state, uint32_t index) {
    Search *search = state;
    WuVec3 position = wu_place_position(search->world, index);
    float distance = measure(search, index, position);
    if (distance == INFINITY) return;
    search->count++;
    if (search->found) wu_found_add(search->found, index, position, distance);
}

static inline void keep_nearest(void *state, uint32_t index) {
    Search *search = state;
    float distance = measure(search, index, wu_place_position(search->world, index));
    if (distance < search->reach || (distance == search->reach && index < search->nearest)) {
        search->reach = distance;
        search->nearest = index;
    }
}

WU_INLINE void run(Search *search, WuLook *look) {
    WuSpace *space = search->world->space;
    for (uint32_t tier = 0; tier < WU_TIER_BARE; tier++) {
        if (!space->grids[tier].members) continue;
        const WuGrid *grid = wu_grid_ready(search->world, &space->grids[tier], tier);
        float margin = search->area->touching ? grid->largest_radius : 0;
        wu_search_entries(search->world, tier, bounds_of(search), margin, sieve, look, search);
        wu_search_loose(space, tier, look, search);
    }
}

static uint32_t collect_all(WuContext *cx, const WuArea *area, WuFound *found) {
    Search search;
    if (!begin(cx, area, &search)) return 0;
    search.found = found;
    run(&search, collect);
    return search.count;
}

uint32_t wu_count_in(WuContext *cx, const WuArea *area) { return collect_all(cx, area, NULL); }

WuFound wu_find_in(WuContext *cx, const WuArea *area) {
    WuFound found = wu_found_begin(cx->world);
    collect_all(cx, area, &found);
    return wu_found_end(found);
}

WuEntity wu_nearest_in(WuContext *cx, const WuArea *area) {
    Search search;
    if (!begin(cx, area, &search)) return (WuEntity){0};
    WuSpace *space = cx->world->space;
    float furthest = search.reach + (area->touching ? WU_MAX_RADIUS : 0);
    search.nearest = UINT32_MAX;
    /* First about as far as was enough lately, and then further each time. */
    for (float reach = 1.6f * space->usual_nearest + 0.25f;; reach = reach > 500 ? furthest : reach * 3) {
        search.reach = wu_min(reach, furthest);
        run(&search, keep_nearest);
        if (search.nearest != UINT32_MAX || reach >= furthest) break;
    }
    space->usual_nearest += (wu_min(search.reach, 10) - space->usual_nearest) / 16;
    return search.nearest == UINT32_MAX ? (WuEntity){0} : wu_actor_at(cx->world, search.nearest);
}
