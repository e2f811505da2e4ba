#include "body/stride.h"

#include "body/survey.h"

/* A step on a mesh seldom crosses more edges than this. */
enum { MOST_CROSSINGS = 6 };
/* In the foothold of a body that is hemmed. */
#define NO_SOLID UINT32_MAX

static WuFoothold *foothold_of(WuSpace *space, const WuPlace *place) {
    return &space->footholds.items[place - space->places.items];
}

/* Each lane goes on from the triangle that it was on, across any edge that it has passed. A point that is
 * exactly on an edge needs care, since two triangles have a say in it. */
WU_INLINE uint32_t mesh_heights(WuSpace *space, const WuSurface *mesh, WuPlace *const places[WU_LANES],
                                uint32_t lanes, WuLanes x, WuLanes z, WuLanes *heights) {
    const WuTriangle *triangles[WU_LANES];
    uint32_t care = 0;
    for (uint32_t lane = 0; lane < WU_LANES; lane++)
        triangles[lane] = &mesh->triangles[lanes >> lane & 1 ? foothold_of(space, places[lane])->triangle : 0];
    for (uint32_t crossings = 0;; crossings++) {
        WuTriangleLanes at = wu_triangles_at(triangles, x, z);
        WuLanes least = wu_lanes_min(at.sides[0], wu_lanes_min(at.sides[1], at.sides[2]));
        uint32_t outside = lanes & ~care & wu_mask_bits(least <= 0);
        *heights = at.height;
        if (!outside || crossings == MOST_CROSSINGS) return care | outside;
        WU_EACH_BIT_OF(lane, 0, outside) {
            uint32_t edge = at.sides[0][lane] == least[lane] ? 0 : at.sides[1][lane] == least[lane] ? 1 : 2;
            uint32_t neighbour = triangles[lane]->corners[edge].neighbour;
            if (neighbour && least[lane] < 0)
                triangles[lane] = &mesh->triangles[foothold_of(space, places[lane])->triangle = neighbour - 1];
            else care |= 1u << lane;
        }
    }
}

static uint32_t lanes_on(WuSpace *space, const WuStride *stride, uint32_t solid) {
    if (space->solids.surfaces == 1) return stride->sloped;
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < WU_LANES; lane++)
        lanes |= (uint32_t)(foothold_of(space, stride->places[lane])->solid == solid) << lane;
    return lanes & stride->sloped;
}

/* The copies let the compiler keep the solid's numbers in registers. */
WU_INLINE void climb_one(WuSpace *space, uint32_t index, bool mesh, WuStride *first, const WuStride *end) {
    const WuSolidRecord *solid = &space->solids.records.items[index];
    const WuOutline frame = solid->outline;
    const WuSurface surface = *solid->surface;
    float base = solid->stance.position.y;
    float plane = space->solids.floor.bottomless || wu_solid_cuts_plane(solid) ? -INFINITY : 0;
    for (const WuStride *stride = first; mesh && stride < end; stride++)
        WU_EACH_BIT_OF(lane, 0, lanes_on(space, stride, index)) {
            const WuTriangle *triangle = &surface.triangles[foothold_of(space, stride->places[lane])->triangle];
            __builtin_prefetch(triangle);
            __builtin_prefetch(&triangle->corners[2]);
        }
    for (WuStride *stride = first; stride < end; stride++) {
        uint32_t lanes = lanes_on(space, stride, index);
        WuLanes from_x = stride->x - frame.center.x, from_z = stride->z - frame.center.y, heights;
        WuLanes x = from_x * frame.cosine - from_z * frame.sine,
                z = from_x * frame.sine + from_z * frame.cosine;
        WuMask triangles;
        if (!lanes) continue;
        if (mesh) stride->care |= mesh_heights(space, &surface, stride->places, lanes, x, z, &heights);
        else heights = wu_heights_at(&surface, x, z, &triangles);
        heights += base;
        stride->care |= lanes & wu_mask_bits(heights < plane);
        stride->y = wu_lanes_pick(((WuMask){1, 2, 4, 8} & (int32_t)lanes) != 0, heights, stride->y);
        stride->sloped &= ~lanes;
    }
}

/* Bodies that are near each other are nearly always on one solid, so this goes by solid. */
void wu_strides_climb(WuSpace *space, WuStride *first, const WuStride *end) {
    for (; first < end; first++) {
        while (first->sloped) {
            uint32_t index = foothold_of(space, first->places[__builtin_ctz(first->sloped)])->solid;
            if (space->solids.records.items[index].surface->heights) climb_one(space, index, false, first, end);
            else climb_one(space, index, true, first, end);
        }
    }
}

static bool give_leeway(WuSpace *space, WuPlace *place, const WuSlide *slide, float step) {
    uint32_t index = slide->self;
    bool sloped = slide->under && slide->under->surface;
    if (slide->under && (!wu_is_null(slide->under->follows) || (sloped && index >= space->footholds.count)))
        return false;
    /* Bodies that set out together would otherwise all run out in one tick. */
    float most = WU_MOST_LEEWAY * (0.5f + (float)(index * 0x9E3779B1u >> 24) / 512);
    float leeway = wu_slide_clearance(&space->solids, slide, most);
    if (leeway <= step) return false;
    place->flags |= (uint32_t)(leeway * WU_LEEWAY_PARTS) * WU_PLACE_LEEWAY | (sloped ? WU_PLACE_SLOPED : 0);
    if (sloped)
        *foothold_of(space, place) =
            (WuFoothold){(uint32_t)(slide->under - space->solids.records.items), slide->triangle};
    return true;
}

/* What a body stands on is known if that is a bare plane, or if it had leeway on a surface until now. Then new
 * leeway may be all that its step needs. */
static bool strides_on(WuSpace *space, WuPlace *place, WuSlide slide, WuVec2 by) {
    bool sloped = place->flags & WU_PLACE_SLOPED;
    if (!slide.grounded || slide.rise != 0) return false;
    if (sloped) {
        if (slide.self >= space->footholds.count || foothold_of(space, place)->solid == NO_SOLID) return false;
        slide.under = &space->solids.records.items[foothold_of(space, place)->solid];
        slide.triangle = foothold_of(space, place)->triangle;
    } else if (space->solids.surfaces || space->solids.floor.bottomless || slide.position.y != 0) {
        return false;
    }
    slide.upright = true;
    wu_place_lose_leeway(place);
    float length = wu_level_length(by.x, by.y);
    if (!give_leeway(space, place, &slide, length)) return false;

    WuPlace *const places[WU_LANES] = {place, place, place, place};
    WuStride stride = {wu_lanes(slide.position.x + by.x), wu_lanes(slide.position.y),
                       wu_lanes(slide.position.z + by.y), .places = places};
    WuMask flags = (WuMask){0} + (int32_t)place->flags;
    wu_stride_begin(space, &stride, &flags, wu_lanes(length));
    stride.sloped &= 1;
    wu_strides_climb(space, &stride, &stride + 1);
    place->flags = (uint32_t)flags[0];
    place->now.position = wu_vec3(stride.x[0], stride.y[0], stride.z[0]);
    return !(stride.care & 1);
}

WuVec2 wu_stride_carefully(WuSpace *space, WuPlace *place, WuVec3 from, WuVec2 by, float dt, bool wary) {
    WuSlide slide = wu_slide_of(space, place);
    slide.position = from;
    if (strides_on(space, place, slide, by)) return (WuVec2){0, 0};
    slide.careful = wary;
    if (wary) slide.step = wu_wary_step(slide.step);
    wu_slide_step(&space->solids, &slide, by, dt);
    place->now.position = slide.position;
    place->velocity.y = slide.rise;
    wu_place_lose_leeway(place);
    wu_set_flag(place, WU_PLACE_GROUNDED, slide.grounded);
    if (!slide.grounded || slide.hemmed || slide.normal.x != 0 || slide.normal.y != 0 ||
        !give_leeway(space, place, &slide, wu_level_length(by.x, by.y))) {
        place->flags |= WU_PLACE_HEMMED;
        if (slide.self < space->footholds.count) foothold_of(space, place)->solid = NO_SOLID;
    }
    return slide.normal;
}

void wu_leeway_note_change(WuWorld *world, WuBox box) {
    WuSpace *space = world->space;
    uint32_t members = space->grids[WU_TIER_CROWD].members;
    if (!members || space->all_changed) return;
    /* Past this many, it is quicker for every body to look again. */
    WuRectangle *area =
        space->changes.count < 8 + members / 4 ? wu_array_push(world->heap, &space->changes) : NULL;
    if (area) *area = wu_box_footprint(box);
    else space->all_changed = true;
}

static void take_leeway_near(WuSpace *space, WuRectangle area) {
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    float margin = WU_STEEP_MARGIN + wu_grid_slack(grid);
    WuRuns runs =
        wu_grid_runs(grid, wu_rectangle_widened(area, WU_MOST_LEEWAY + grid->largest_radius + margin));
    while (wu_grid_next_run(grid, &runs)) {
        for (const WuEntry *entry = &grid->entries.items[runs.begin]; entry < &grid->entries.items[runs.end];
             entry++) {
            float gap =
                wu_rectangle_distance(area, (WuVec2){entry->x, entry->z}) - wu_entry_radius(entry) - margin;
            if (gap >= WU_MOST_LEEWAY) continue;
            WuPlace *place = &space->places.items[entry->index];
            uint32_t parts = (uint32_t)(wu_max(gap, 0) * WU_LEEWAY_PARTS);
            if (!parts) wu_place_lose_leeway(place);
            else if (parts < place->flags / WU_PLACE_LEEWAY)
                place->flags = place->flags % WU_PLACE_LEEWAY + parts * WU_PLACE_LEEWAY;
        }
    }
}

void wu_leeway_refresh(WuWorld *world) {
    WuSpace *space = world->space;
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    if (space->solids.surfaces && wu_array_reserve(world->heap, &space->footholds, space->places.capacity))
        while (space->footholds.count < space->places.capacity)
            space->footholds.items[space->footholds.count++].solid = NO_SOLID;
    /* Without memory for all the footholds, none can be read. */
    if (space->solids.surfaces && space->footholds.count < space->places.count) {
        space->footholds.count = 0;
        space->all_changed = true;
    }
    for (uint32_t i = 0; space->all_changed && i < grid->entries.count; i++)
        wu_place_lose_leeway(&space->places.items[grid->entries.items[i].index]);
    for (uint32_t i = 0; !space->all_changed && i < space->changes.count; i++)
        take_leeway_near(space, space->changes.items[i]);
    space->changes.count = 0;
    space->all_changed = false;
}
