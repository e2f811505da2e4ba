#include "body/ground.h"

#include "body/state.h"

/* Only the lowest this many of the solids above one point count. */
enum { MOST_SPANS = 256 };
/* Solids that are closer than this touch. */
#define HAIR 1e-3f
/* What falls into a pit is drawn until it is this far under all the solids. */
#define FALL_IN_SIGHT 50.0f

typedef struct Span {
    float bottom;
    WuStorey top;
} Span;

typedef struct Column {
    bool plane;
    uint32_t count;
    Span spans[MOST_SPANS]; /* By their tops. */
} Column;

static bool is_lower(const Span *a, const Span *b) {
    if (a->top.height != b->top.height) return a->top.height < b->top.height;
    return (a->top.solid ? a->top.solid->node : 0) < (b->top.solid ? b->top.solid->node : 0);
}

static void add_span(Column *column, Span span) {
    if (column->count == MOST_SPANS && !is_lower(&span, &column->spans[MOST_SPANS - 1])) return;
    uint32_t at = column->count < MOST_SPANS ? column->count++ : MOST_SPANS - 1;
    for (; at && is_lower(&span, &column->spans[at - 1]); at--) column->spans[at] = column->spans[at - 1];
    column->spans[at] = span;
}

static void add_solid(Column *column, const WuSolidRecord *solid, WuVec2 point) {
    if (!solid->surface) {
        if (wu_outline_distance(&solid->outline, point) <= 0)
            add_span(column, (Span){solid->bottom, {.height = solid->top, .solid = solid}});
        return;
    }
    WuCrossingWalk walk;
    wu_crossings_walk(solid->surface, wu_outline_local(&solid->outline, point), -INFINITY, INFINITY, &walk);
    while (wu_crossings_next(&walk)) {
        float height = solid->stance.position.y + walk.at.height;
        WuStorey top = {height, 0, walk.at.grade, wu_outline_outward(&solid->outline, walk.at.gradient), solid};
        column->plane &= !wu_solid_cuts_plane(solid);
        add_span(column, (Span){solid->surface->heights ? solid->bottom : height, top});
    }
}

/* As wu_ground_column, but only the solids that reach between two heights count. */
static uint32_t column_between(const WuSolids *solids, WuVec2 point, float bottom, float top,
                               const WuSolidRecord *without, WuStorey *storeys, uint32_t most) {
    Column column;
    column.plane = !solids->floor.bottomless;
    column.count = 0;
    WuSolidWalk walk;
    for (wu_solids_walk(solids, wu_box_over((WuRectangle){point, point}, bottom, top), &walk);
         wu_solids_next(&walk);)
        if (walk.solid != without) add_solid(&column, walk.solid, point);
    if (column.plane) add_span(&column, (Span){.bottom = -INFINITY});

    /* From the top down, each span's headroom ends at the lowest underside of those above it. */
    float underside = INFINITY, last = INFINITY;
    for (Span *span = column.spans + column.count; span-- > column.spans;) {
        span->top.headroom = last - span->top.height < HAIR ? 0 : underside - span->top.height;
        last = span->top.height;
        if (!span->top.solid || !span->top.solid->one_way) underside = wu_min(underside, span->bottom);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < column.count && count < most; i++)
        if (column.spans[i].top.headroom >= HAIR) storeys[count++] = column.spans[i].top;
    return count;
}

uint32_t wu_ground_column(const WuSolids *solids, WuVec2 point, const WuSolidRecord *without, WuStorey *storeys,
                          uint32_t most) {
    return column_between(solids, point, -INFINITY, INFINITY, without, storeys, most);
}

bool wu_ground_has_plane(const WuSolids *solids, WuVec2 point) {
    WuSolidWalk walk;
    wu_solids_walk(solids, wu_box_over((WuRectangle){point, point}, 0, 0), &walk);
    while (solids->surfaces && wu_solids_next(&walk))
        if (wu_solid_cuts_plane(walk.solid) && wu_outline_distance(&walk.solid->outline, point) <= 0)
            return false;
    return !solids->floor.bottomless;
}

/* How many storeys within reach are no higher than the one that it gives. */
static uint32_t storey_within(const WuSolids *solids, WuVec3 point, float reach, WuStorey *storey) {
    WuStorey storeys[MOST_SPANS];
    uint32_t count = column_between(solids, wu_level(point), point.y - reach, point.y + reach, NULL, storeys,
                                    MOST_SPANS),
             at = 0;
    /* A point above a storey's ceiling is inside something, whose top is the next storey. */
    while (at + 1 < count &&
           wu_min(storeys[at + 1].height - HAIR, storeys[at].height + storeys[at].headroom) <= point.y)
        at++;
    if (count) *storey = storeys[at];
    return count ? at + 1 : 0;
}

bool wu_ground_storey(const WuSolids *solids, WuVec3 point, WuStorey *storey) {
    /* A side view may have hundreds of storeys above a point, and the one that is wanted is mostly near. */
    for (int reach = 16; solids->floor.side_view && reach <= 256; reach *= 4) {
        uint32_t below = storey_within(solids, point, (float)reach, storey);
        if (below && (storey->height <= point.y + HAIR || below > 1) && storey->height < point.y + (float)reach)
            return true;
    }
    return storey_within(solids, point, INFINITY, storey) > 0;
}

static void walk_over(const WuSolidRecord *solid, WuRectangle area, WuTriangleWalk *walk) {
    wu_triangles_walk(solid->surface,
                      wu_solid_local_box(solid, wu_box_over(area, solid->bottom - 1, solid->top + 1)), walk);
}

/* With no edge of the surface in the area, it has as many sheets everywhere as in the middle. */
bool wu_solid_is_gentle(const WuSolidRecord *solid, WuRectangle area, float grade) {
    WuTriangleWalk walk;
    walk_over(solid, area, &walk);
    wu_triangles_skip_plain(&walk, grade, 4 * WU_MAX_COORDINATE);
    if (wu_triangles_next(&walk)) return false;
    WuVec2 middle = {(area.low.x + area.high.x) / 2, (area.low.y + area.high.y) / 2};
    WuCrossingWalk crossings;
    wu_crossings_walk(solid->surface, wu_outline_local(&solid->outline, middle), -INFINITY, INFINITY,
                      &crossings);
    return wu_crossings_next(&crossings);
}

bool wu_solid_touches(const WuSolidRecord *solid, WuRectangle area) {
    WuTriangleWalk walk;
    walk_over(solid, area, &walk);
    return wu_triangles_next(&walk);
}

float wu_space_lowest(const WuWorld *world) {
    const WuSolids *solids = &world->space->solids;
    if (solids->floor.bottomless) return wu_min(wu_solids_bounds(solids).low.y, 0) - FALL_IN_SIGHT;
    return solids->surfaces ? wu_min(wu_solids_bounds(solids).low.y, 0) : 0;
}

WuGround wu_space_ground(const WuWorld *world, WuVec3 point) {
    WuStorey storey;
    if (!wu_ground_storey(&world->space->solids, point, &storey))
        return (WuGround){.point = point, .normal = {0, 1, 0}};
    return (WuGround){true, wu_vec3(point.x, storey.height, point.z),
                      wu_normalize(wu_vec3(-storey.gradient.x, 1, -storey.gradient.y)),
                      storey.solid ? storey.solid->owner : (WuEntity){0}};
}

WuGround wu_space_ground_for_shadow(const WuWorld *world, WuVec3 feet) {
    const WuSolids *solids = &world->space->solids;
    WuGround plane = {true, wu_flat(feet), .normal = {0, 1, 0}};
    if (feet.y <= 0 && !solids->surfaces && !solids->floor.bottomless) return plane;
    /* Scenery is often inside its own solid, whose top is not its ground. */
    WuGround ground = wu_space_ground(world, feet);
    return ground.point.y <= feet.y + WU_STEP_HEIGHT ? ground : (WuGround){true, feet, .normal = plane.normal};
}

WuGround wu_ground_at(WuContext *cx, WuVec3 point) {
    if (wu_point_in_range(point)) return wu_space_ground(cx->world, point);
    wu_space_refuse(cx, "a point to find the ground at");
    return (WuGround){.normal = {0, 1, 0}};
}
