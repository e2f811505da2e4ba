/* Searches of spheres and cones. */
#include "body/search.h"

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
    uint32_t ignored, nearest;
} Search;

WU_INLINE bool begin(WuContext *cx, const WuArea *area, Search *search) {
    if (!area || !wu_point_in_range(area->center) || !(area->radius >= 0) || !(area->angle >= 0))
        return wu_space_refuse(cx, "an area's center, radius or angle");
    *search = (Search){cx->world, area, wu_min(fabsf(area->radius), ANY_DISTANCE),
                       .cone = area->angle > 0 && area->angle < WU_PI};
    search->ignored = wu_search_ignored(cx->world, area->ignore);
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

/* How far offsets are outside the line of the cone's nearer edge. Without a cone the axis is zero, and so is
 * this. */
WU_INLINE WuLanes past_edge(const Search *search, WuLanes x, WuLanes z, WuLanes *along_edge) {
    WuLanes along = x * search->axis.x + z * search->axis.y,
            aside = wu_lanes_abs(x * search->axis.y - z * search->axis.x);
    *along_edge = along * search->cosine + aside * search->sine;
    return aside * search->cosine - along * search->sine;
}

WU_INLINE WuMask sieve(const void *state, WuLanes x, WuLanes z, float slack) {
    const Search *search = state;
    x -= search->area->center.x;
    z -= search->area->center.z;
    float reach = search->reach + slack;
    WuLanes along_edge;
    return (x * x + z * z <= reach * reach) & (past_edge(search, x, z, &along_edge) <= slack);
}

/* The distance of each of four bodies that is in the area, else infinity. Index 0 is on no layer. */
WU_INLINE WuLanes measure(const Search *search, const uint32_t *indices) {
    const WuArea *area = search->area;
    const WuSpace *space = search->world->space;
    WuLanes stances[WU_LANES];
    const WuBody *bodies[WU_LANES];
    for (uint32_t lane = 0; lane < WU_LANES; lane++) {
        stances[lane] = wu_place_lanes(search->world, &space->places.items[indices[lane]], indices[lane]);
        bodies[lane] = wu_place_body(space, &space->places.items[indices[lane]]);
    }
    WuLaneBlock at = wu_transpose(stances[0], stances[1], stances[2], stances[3]),
                body = WU_GATHER(bodies, radius);
    WuLanes radius = body.row[0], height = body.row[1];
    WuMask layers = (WuMask)body.row[2] & (int32_t)(area->layers ? area->layers : UINT32_MAX);
    WuMask selected = (layers != 0) & ((WuMask)wu_lanes_load(indices) != (int32_t)search->ignored);

    WuLanes x = at.row[0] - area->center.x, y = at.row[1] - area->center.y, z = at.row[2] - area->center.z;
    y = wu_lanes_max(wu_lanes_max(y, -y - height), wu_lanes(0));
    WuLanes distance = wu_lanes_root(x * x + y * y + z * z), along_edge,
            outside = past_edge(search, x, z, &along_edge);
    WuMask inside = (distance <= area->radius) & (outside <= 0);
    if (area->touching) {
        WuLanes gap = wu_lanes_max(wu_lanes_root(x * x + z * z) - radius, wu_lanes(0));
        inside = (wu_lanes_root(gap * gap + y * y) <= area->radius) &
                 ((outside <= 0) | (gap == 0) | ((along_edge >= 0) & (outside <= radius)));
    }
    return wu_lanes_pick(selected & inside, distance, wu_lanes(INFINITY));
}

WU_INLINE void collect(void *state, const uint32_t *indices, uint32_t count) {
    Search *search = state;
    for (const uint32_t *four = indices; four < indices + count; four += WU_LANES) {
        WuLanes distances = measure(search, four);
        WU_EACH_BIT_OF(lane, 0, wu_mask_bits(distances < INFINITY)) {
            search->count++;
            if (search->found)
                wu_found_add(search->found, four[lane], wu_place_position(search->world, four[lane]),
                             distances[lane]);
        }
    }
}

/* Distances sort as their bits do, so one integer holds both the order and its tie-break. */
WU_INLINE void keep_nearest(void *state, const uint32_t *indices, uint32_t count) {
    Search *search = state;
    search->count += count;
    uint64_t best = (uint64_t)((WuMask)wu_lanes(search->reach))[0] << 32 | search->nearest;
    for (const uint32_t *four = indices; four < indices + count; four += WU_LANES) {
        WuMask bits = (WuMask)measure(search, four);
        for (uint32_t lane = 0; lane < WU_LANES; lane++) {
            uint64_t key = (uint64_t)bits[lane] << 32 | four[lane];
            best = key < best ? key : best;
        }
    }
    search->reach = ((WuLanes)(WuMask){(int32_t)(best >> 32)})[0];
    search->nearest = (uint32_t)best;
}

WU_INLINE void run(Search *search, uint32_t tier, WuInspection *look) {
    const WuGrid *grid = &search->world->space->grids[tier];
    wu_search(search->world, tier, bounds_of(search), search->area->touching ? grid->largest_radius : 0, sieve,
              look, search);
}

static uint32_t collect_all(WuContext *cx, const WuArea *area, WuFound *found) {
    Search search;
    if (!begin(cx, area, &search)) return 0;
    search.found = found;
    for (uint32_t tier = 0; tier < WU_TIER_BARE; tier++) {
        if (!cx->world->space->grids[tier].members) continue;
        wu_grid_ready(cx->world, &cx->world->space->grids[tier], tier);
        run(&search, tier, collect);
    }
    return search.count;
}

uint32_t wu_count_in(WuContext *cx, const WuArea *area) { return collect_all(cx, area, NULL); }

WuFound wu_find_in(WuContext *cx, const WuArea *area) {
    WuFound found = wu_found_begin(cx->world);
    collect_all(cx, area, &found);
    return wu_found_end(found);
}

static void keep_nearest_of_few(void *search, const uint32_t *indices, uint32_t count) {
    keep_nearest(search, indices, count);
}

static float largest_radius(const WuWorld *world) {
    float largest = 0;
    for (uint32_t tier = 0; tier < WU_TIER_BARE; tier++)
        if (world->space->grids[tier].members)
            largest = wu_max(largest, wu_grid_ready(world, &world->space->grids[tier], tier)->largest_radius);
    return largest + 0.01f;
}

/* Searches the tiers that have a tree as far as need be. Returns a bit for each of the others that has bodies.
 */
WU_INLINE uint32_t search_trees(Search *search) {
    WuSpace *space = search->world->space;
    uint32_t others = 0;
    for (uint32_t tier = 0; tier < WU_TIER_BARE; tier++) {
        if (!space->grids[tier].members) continue;
        const WuGrid *grid = wu_grid_ready(search->world, &space->grids[tier], tier);
        if (!WU_UNLIKELY(grid->far.count) || search->cone) {
            others |= 1u << tier;
            continue;
        }
        wu_far_search(search->world, tier, wu_level(search->area->center),
                      search->area->layers ? search->area->layers : UINT32_MAX, &search->reach,
                      keep_nearest_of_few, search);
        if (grid->loose.count) wu_search_loose(space, tier, bounds_of(search), keep_nearest_of_few, search);
    }
    return others;
}

WuEntity wu_nearest_in(WuContext *cx, const WuArea *area) {
    Search search;
    if (!begin(cx, area, &search)) return (WuEntity){0};
    WuSpace *space = cx->world->space;
    if (WU_UNLIKELY(area->touching)) search.reach += largest_radius(cx->world);
    search.nearest = UINT32_MAX;
    uint32_t tiers = search_trees(&search), best = search.nearest;
    float furthest = search.reach;
    /* First about as far as was enough lately, and then further each time. */
    for (float reach = 1.6f * space->usual_nearest + 0.25f; tiers; reach = reach > 500 ? furthest : reach * 3) {
        search.reach = wu_min(reach, furthest);
        search.nearest = reach < furthest ? UINT32_MAX : best;
        WU_EACH_BIT_OF(tier, 0, tiers) {
            search.count = 0;
            run(&search, tier, keep_nearest);
            if (!search.cone) wu_far_consider(cx->world, tier, search.count);
        }
        if (search.nearest != UINT32_MAX || reach >= furthest) break;
    }
    space->usual_nearest += (wu_min(search.reach, 10) - space->usual_nearest) / 16;
    return search.nearest == UINT32_MAX ? (WuEntity){0} : wu_actor_at(cx->world, search.nearest);
}
