/* Solids, bodies, zones, costs and links as lines. */
#include "way/state.h"
#include <windup/sketch.h>

enum { FEWEST_SIDES = 12, MOST_SIDES = 48, ANY_SOLID = WU_SKETCH_BODY - 1 };

typedef struct Sheet {
    const WuWorld *world;
    const WuSketch *sketch;
    WuRectangle area;
    uint32_t parts;
    WuSketchLine *lines;
    uint32_t count, capacity;
    WuSketchPart part; /* Of what is being drawn. */
    WuEntity entity;
} Sheet;

static bool is_full(const Sheet *sheet) { return sheet->count == sheet->capacity; }

static void line(Sheet *sheet, WuVec3 from, WuVec3 to) {
    if (!is_full(sheet) && sheet->parts & sheet->part)
        sheet->lines[sheet->count++] = (WuSketchLine){from, to, sheet->part, sheet->entity};
}

static WuVec3 rim_point(const WuOutline *outline, uint32_t index, uint32_t sides) {
    WuVec2 local = {index % 4 < 2 ? outline->half.x : -outline->half.x,
                    (index + 1) % 4 < 2 ? outline->half.y : -outline->half.y};
    if (outline->radius > 0)
        local = wu_level(wu_times(wu_heading((float)index * 2 * WU_PI / (float)sides), outline->radius));
    WuVec2 turned = wu_outline_outward(outline, local);
    return wu_vec3(outline->center.x + turned.x, 0, outline->center.y + turned.y);
}

static WuVec3 at_height(WuVec3 point, float y) { return wu_vec3(point.x, y, point.z); }

/* Its two rims, and four uprights. */
static void prism(Sheet *sheet, const WuOutline *outline, float bottom, float top) {
    uint32_t sides =
        outline->radius > 0 ? 4 * (uint32_t)(wu_clamp(12 * outline->radius, FEWEST_SIDES, MOST_SIDES) / 4) : 4;
    WuVec3 from = rim_point(outline, 0, sides);
    for (uint32_t i = 1; i <= sides && !is_full(sheet); i++) {
        WuVec3 to = rim_point(outline, i, sides);
        line(sheet, at_height(from, bottom), at_height(to, bottom));
        if (top > bottom) line(sheet, at_height(from, top), at_height(to, top));
        if (top > bottom && i % (sides / 4) == 0) line(sheet, at_height(to, bottom), at_height(to, top));
        from = to;
    }
}

/* An edge between two triangles is drawn by the steeper, and not at all within a flat face. */
static bool draws_edge(const WuTriangleWalk *walk, uint32_t edge) {
    float beyond = wu_triangles_beyond(walk, edge);
    return beyond == INFINITY || walk->triangle->grade > beyond + 1e-5f;
}

static void surface(Sheet *sheet, const WuSolidRecord *solid) {
    WuSketchPart own = sheet->part;
    float steep = wu_body_shape(&(WuBody){.radius = 1}).grade;
    WuTriangleWalk walk;
    wu_triangles_walk(solid->surface,
                      wu_solid_local_box(solid, wu_box_over(sheet->area, solid->bottom - 1, solid->top + 1)),
                      &walk);
    while (!is_full(sheet) && wu_triangles_next(&walk)) {
        const WuCorner *corners = walk.triangle->corners;
        sheet->part = own == WU_SKETCH_SOLID && walk.triangle->grade > steep ? WU_SKETCH_STEEP : own;
        for (uint32_t edge = 0; edge < 3; edge++)
            if (draws_edge(&walk, edge))
                line(sheet, wu_solid_world(solid, corners[edge].point),
                     wu_solid_world(solid, corners[(edge + 1) % 3].point));
    }
    sheet->part = own;
    if (!solid->surface->heights) return;
    prism(sheet, &solid->outline, solid->bottom, solid->bottom);
    for (uint32_t i = 0; i < 4; i++) {
        WuVec3 corner = rim_point(&solid->outline, i, 4), local = wu_solid_local(solid, corner);
        WuMask triangles;
        float height = wu_heights_at(solid->surface, wu_lanes(local.x), wu_lanes(local.z), &triangles)[0];
        line(sheet, at_height(corner, solid->bottom), at_height(corner, solid->stance.position.y + height));
    }
}

static void solids(Sheet *sheet) {
    const WuSolids *all = &sheet->world->space->solids;
    sheet->part = WU_SKETCH_SOLID;
    if (all->floor.outline.half.x < WU_MAX_COORDINATE) prism(sheet, &all->floor.outline, 0, 0);
    WuSolidWalk walk;
    for (wu_solids_walk(all, wu_box_over(sheet->area, -INFINITY, INFINITY), &walk);
         !is_full(sheet) && wu_solids_next(&walk);) {
        const WuSolidRecord *solid = walk.solid;
        sheet->part = solid->one_way               ? WU_SKETCH_ONE_WAY
                      : wu_is_null(solid->follows) ? WU_SKETCH_SOLID
                                                   : WU_SKETCH_MOVING;
        sheet->entity = solid->owner;
        if (solid->surface) surface(sheet, solid);
        else prism(sheet, &solid->outline, solid->bottom, solid->top);
    }
}

static void body(void *user, uint32_t index, const WuPlacing *placing) {
    Sheet *sheet = user;
    const WuPlace *place = &sheet->world->space->places.items[index];
    if (!place->shape || is_full(sheet)) return;
    const WuBody *shape = wu_place_body(sheet->world->space, place);
    WuVec3 feet =
        wu_mix(placing->previous.position, placing->pose.position, wu_clamp(sheet->sketch->blend, 0, 1));
    sheet->part = wu_in_tier(place, WU_TIER_CROWD) ? WU_SKETCH_BODY : WU_SKETCH_GHOST;
    sheet->entity = wu_actor_at(sheet->world, index);
    prism(sheet, &(WuOutline){wu_level(feet), .radius = shape->radius, .cosine = 1}, feet.y,
          feet.y + shape->height);
    line(sheet, feet, wu_along(feet, wu_heading(placing->pose.yaw), shape->radius));
}

/* One that takes in every height is drawn as its outline. */
static void zones(Sheet *sheet) {
    const WuZones *all = &sheet->world->space->zones;
    for (uint32_t i = 0; i < all->all.count; i++) {
        const WuZoneRecord *zone = &all->all.items[i];
        if (wu_is_null(zone->handle) ||
            wu_outline_distance(&zone->outline, wu_level(sheet->sketch->center)) > sheet->sketch->reach)
            continue;
        sheet->part = zone->inside.count ? WU_SKETCH_BUSY_ZONE : WU_SKETCH_ZONE;
        sheet->entity = zone->owner;
        prism(sheet, &zone->outline, zone->stance.position.y, zone->stance.position.y + zone->shape.size.y);
    }
}

/* A link has an upright at each end that it can be taken from. */
static void marks(Sheet *sheet) {
    const WuWays *ways = sheet->world->space->ways;
    WuVec2 center = wu_level(sheet->sketch->center);
    sheet->part = WU_SKETCH_COST;
    sheet->entity = (WuEntity){0};
    for (uint32_t i = 0; i < ways->costs.count; i++) {
        const WuCostRecord *cost = &ways->costs.items[i];
        if (cost->node && wu_outline_distance(&cost->outline, center) <= sheet->sketch->reach)
            prism(sheet, &cost->outline, cost->bottom, cost->top);
    }
    sheet->part = WU_SKETCH_LINK;
    for (uint32_t i = 0; i < ways->links.count; i++) {
        const WuWayLink *link = &ways->links.items[i].link;
        if (!ways->links.items[i].node ||
            wu_edge_nearest(link->from, link->to, center).distance > sheet->sketch->reach)
            continue;
        sheet->entity = ways->links.items[i].owner;
        line(sheet, link->from, link->to);
        line(sheet, link->from, at_height(link->from, link->from.y + 1));
        if (!link->one_way) line(sheet, link->to, at_height(link->to, link->to.y + 1));
    }
}

uint32_t wu_sketch_lines(const WuWorld *world, const WuSketch *sketch, WuSketchLine *lines, uint32_t capacity) {
    if (!sketch || !lines || !wu_point_in_range(sketch->center) || !(sketch->reach >= 0)) return 0;
    WuVec2 center = wu_level(sketch->center);
    Sheet sheet = {world,
                   sketch,
                   wu_rectangle_around(center, center, wu_min(sketch->reach, 4 * WU_MAX_COORDINATE)),
                   sketch->parts ? sketch->parts : UINT32_MAX,
                   lines,
                   .capacity = capacity};
    if (sheet.parts & ANY_SOLID) solids(&sheet);
    zones(&sheet);
    marks(&sheet);
    if (sheet.parts & (WU_SKETCH_BODY | WU_SKETCH_GHOST))
        wu_space_visit(world, sheet.area.low, sheet.area.high, body, &sheet);
    return sheet.count;
}
