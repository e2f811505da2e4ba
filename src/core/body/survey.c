/* A body is an upright cylinder whose underside takes the tilt of the ground.
 *
 * - On a slope it stands at the height under its axis, so its feet are on the ground that is drawn.
 * - A ledge holds it up as long as its rim overlaps it, so it doesn't fall into cracks or holes smaller than
 *   itself. The ledges are the tops of boxes and cylinders, and those edges of walkable triangles that have no
 *   walkable triangle beyond them.
 * - A ledge that is too high is a wall, and so is the part of a steep triangle between its feet and its head.
 *
 * Each finding is a maximum or a minimum, with ties settled by value, so the order of the solids never matters.
 */
#include "body/survey.h"

/* Room for the pushes that usually follow a step. A survey also knows of all that is within this of the rim. */
#define SLACK 0.125f

typedef struct Probe {
    const WuSlide *slide;
    WuBox box;
    float tolerance;
    float feet, footing, head; /* What is no higher than `footing` is under its feet rather than in its way. */
    float slope_height;        /* Of the walkable ground straight under the axis. */
    WuVec2 gradient;           /* Of that. */
    const WuSolidRecord *sloped; /* Whose that is, or NULL for the plane or nothing. */
    bool plane;
    WuSurvey found;
} Probe;

static float step_of(const WuSlide *slide) { return wu_max(slide->step, WU_AIR_STEP); }

/* All that the body could meet with its feet anywhere in a box. */
WU_INLINE WuBox box_around(const WuNearby *nearby, const WuSlide *slide, WuBox feet) {
    float margin = slide->radius + (nearby->solids->surfaces ? WU_STEEP_MARGIN : 0);
    float tilt = 2 * slide->step + WU_AIR_STEP + slide->radius * slide->grade;
    return wu_box_over(wu_rectangle_widened(wu_box_footprint(feet), margin), feet.low.y - nearby->below - tilt,
                       feet.high.y + slide->height + nearby->above + tilt);
}

static void gather(WuNearby *nearby, const WuSlide *slide, WuVec2 by) {
    WuVec2 from = wu_level(slide->position), to = {from.x + by.x, from.y + by.y};
    nearby->served = wu_box_over(wu_rectangle_around(from, to, SLACK), slide->position.y - 2 * SLACK,
                                 slide->position.y + 2 * SLACK);
    WuBox box = box_around(nearby, slide, nearby->served);
    box = wu_box_over(wu_rectangle_widened(wu_box_footprint(box), SLACK), box.low.y, box.high.y);
    nearby->count = 0;
    nearby->surfaces = false;
    WuSolidWalk walk;
    for (wu_solids_walk(nearby->solids, box, &walk); wu_solids_next(&walk); nearby->count++) {
        if (nearby->count < WU_COUNT(nearby->list)) nearby->list[nearby->count] = walk.solid;
        nearby->surfaces |= walk.solid->surface != NULL;
    }
}

void wu_nearby_find(WuNearby *nearby, const WuSolids *solids, const WuSlide *slide, WuVec2 by, float below,
                    float above) {
    nearby->solids = solids;
    nearby->below = below;
    nearby->above = above;
    gather(nearby, slide, by);
}

WU_INLINE void look_at_each(const WuNearby *nearby, Probe *probe,
                            void (*look)(Probe *, const WuSolidRecord *)) {
    if (nearby->count <= WU_COUNT(nearby->list)) {
        for (uint32_t i = 0; i < nearby->count; i++)
            if (wu_solid_is_there(nearby->list[i], probe->slide)) look(probe, nearby->list[i]);
        return;
    }
    WuSolidWalk walk;
    for (wu_solids_walk(nearby->solids, probe->box, &walk); wu_solids_next(&walk);)
        if (wu_solid_is_there(walk.solid, probe->slide)) look(probe, walk.solid);
}

WU_NOINLINE static void look_under_axis(Probe *probe, const WuSolidRecord *solid) {
    if (!solid->surface) return;
    const WuSlide *slide = probe->slide;
    float base = solid->stance.position.y;
    WuCrossingWalk walk;
    wu_crossings_walk(solid->surface, wu_outline_local(&solid->outline, wu_level(slide->position)),
                      probe->box.low.y - base, probe->box.high.y - base, &walk);
    while (wu_crossings_next(&walk)) {
        float height = base + walk.at.height;
        probe->plane &= !wu_solid_cuts_plane(solid);
        /* In the air too, a step across may have taken it a little into a slope. */
        bool through = solid->one_way && !slide->grounded && walk.at.grade == 0;
        if (height > slide->position.y + (through ? WU_AIR_STEP : step_of(slide))) {
            float underside = solid->surface->heights ? solid->bottom : height;
            if (!solid->one_way && underside < probe->head)
                probe->found.buried = wu_max(probe->found.buried, height);
        } else if (walk.at.grade > slide->grade) {
            if (!solid->one_way) probe->found.steep = wu_max(probe->found.steep, height);
        } else if (wu_survey_hold(&probe->found, probe->slide, height, 0, (WuVec2){0, 0}, solid)) {
            probe->found.triangle = walk.at.triangle;
            probe->gradient = wu_outline_outward(&solid->outline, walk.at.gradient);
        }
    }
}

/* The height at which a ledge `offset` from the axis would hold the body. Where a slope leads up to the ledge,
 * that is lower than the ledge by as much as the slope has still to rise. */
static float ledge_height(const Probe *probe, float top, WuVec2 offset) {
    float lean = probe->gradient.x * offset.x + probe->gradient.y * offset.y;
    if (lean <= 0 || top > probe->slope_height + lean + probe->slide->step) return top;
    return top - lean < probe->slope_height + WU_HAIR ? -INFINITY : top - lean;
}

static void note_nearness(Probe *probe, float depth) {
    probe->found.runner_up = wu_max(probe->found.runner_up, wu_min(depth, probe->found.nearest));
    probe->found.nearest = wu_max(probe->found.nearest, depth);
}

WU_INLINE void look_at_prism(Probe *probe, const WuSolidRecord *solid) {
    WuVec2 axis = wu_level(probe->slide->position);
    float distance = wu_outline_distance(&solid->outline, axis), depth = probe->slide->radius - distance;
    note_nearness(probe, depth);
    if (depth <= 0) return;
    WuVec2 normal = wu_outline_normal(&solid->outline, axis);
    WuVec2 offset = {-normal.x * wu_max(distance, 0), -normal.y * wu_max(distance, 0)};
    float top = ledge_height(probe, solid->top, offset);
    if (top > probe->footing && solid->bottom < probe->head) {
        if (!solid->one_way) wu_survey_block(&probe->found, depth, normal);
        return;
    }
    /* Merely touching a side is not standing on the edge. */
    if (distance > 0 && depth <= 2 * probe->tolerance) return;
    if (top > probe->footing) {
        if (!solid->one_way) probe->found.ceiling = wu_min(probe->found.ceiling, solid->bottom);
    } else if (top > -INFINITY) {
        wu_survey_hold(&probe->found, probe->slide, top, wu_max(distance, 0), offset, solid);
    }
}

/* The body in the frame of a solid with a surface. */
typedef struct Frame {
    const WuSolidRecord *solid;
    WuVec2 axis;
    float base;  /* The frame's height in the world. */
    bool filled; /* Its triangles have no room under them. */
} Frame;

static void keep_off(Probe *probe, const Frame *frame, WuNearest nearest, float room) {
    if (nearest.distance >= room || frame->solid->one_way) return;
    WuVec2 away = {frame->axis.x - nearest.point.x, frame->axis.y - nearest.point.z};
    away =
        nearest.distance > 0 ? (WuVec2){away.x / nearest.distance, away.y / nearest.distance} : (WuVec2){1, 0};
    wu_survey_block(&probe->found, room - nearest.distance, wu_outline_outward(&frame->solid->outline, away));
}

static void cut_at_head(const Probe *probe, const Frame *frame, WuPolygon *polygon) {
    /* A body that is lower than its own step must still meet walls. */
    float head = wu_max(probe->head, probe->feet + step_of(probe->slide) + 2 * WU_AIR_STEP);
    if (!frame->filled) wu_polygon_cut(polygon, wu_vec3(0, head - frame->base, 0), wu_vec3(0, -1, 0));
}

static void look_overhead(Probe *probe, const Frame *frame, const WuTriangle *triangle) {
    if (frame->filled || frame->solid->one_way) return;
    float lowest =
        frame->base + wu_triangle_lowest(triangle, frame->axis, probe->slide->radius - 2 * probe->tolerance);
    if (lowest >= probe->head - WU_HAIR) probe->found.ceiling = wu_min(probe->found.ceiling, lowest);
}

static void look_at_steep(Probe *probe, const Frame *frame, const WuTriangle *triangle) {
    probe->found.faces = true;
    /* The same on the ground and in the air, or a jump from beside a face would throw the body off it. */
    float step = step_of(probe->slide), footing = probe->feet + step - frame->base;
    WuPolygon polygon = wu_polygon_of(triangle);
    wu_polygon_cut(&polygon, wu_vec3(0, footing, 0), wu_vec3(0, 1, 0));
    if (!polygon.count) return;
    look_overhead(probe, frame, triangle);
    if (probe->gradient.x != 0 || probe->gradient.y != 0) {
        WuVec2 gradient = wu_outline_inward(&frame->solid->outline, probe->gradient);
        wu_polygon_cut(&polygon,
                       wu_vec3(frame->axis.x, probe->slope_height + step - frame->base, frame->axis.y),
                       wu_vec3(-gradient.x, 1, -gradient.y));
    }
    cut_at_head(probe, frame, &polygon);
    bool leans_away = wu_triangle_plane(triangle, frame->axis) < footing;
    float margin = leans_away ? wu_min(step / triangle->grade, WU_STEEP_MARGIN) : 0;
    keep_off(probe, frame, wu_polygon_nearest(&polygon, frame->axis), probe->slide->radius + margin);
}

static void look_at_edge(Probe *probe, const Frame *frame, const WuTriangle *triangle, WuNearest nearest) {
    WuVec2 offset = wu_outline_outward(
        &frame->solid->outline, (WuVec2){nearest.point.x - frame->axis.x, nearest.point.z - frame->axis.y});
    float edge = frame->base + nearest.point.y;
    /* From lower down its own slope, an edge is no ledge. */
    float top =
        wu_min(ledge_height(probe, edge, offset), frame->base + wu_triangle_plane(triangle, frame->axis));
    if (top > probe->footing) {
        if (frame->filled || edge < probe->head) keep_off(probe, frame, nearest, probe->slide->radius);
    } else if (top > probe->slope_height + WU_HAIR &&
               probe->slide->radius - nearest.distance > 2 * probe->tolerance) {
        wu_survey_hold(&probe->found, probe->slide, top, wu_max(nearest.distance, WU_HAIR), offset,
                       frame->solid);
    }
}

static void look_at_walkable(Probe *probe, const Frame *frame, const WuTriangleWalk *walk) {
    const WuSlide *slide = probe->slide;
    const WuTriangle *triangle = walk->triangle;
    for (uint32_t edge = 0; edge < 3; edge++) {
        WuNearest nearest = wu_edge_nearest(triangle->corners[edge].point,
                                            triangle->corners[(edge + 1) % 3].point, frame->axis);
        if (nearest.distance < slide->radius && wu_triangles_beyond(walk, edge) > slide->grade)
            look_at_edge(probe, frame, triangle, nearest);
    }
    float within_reach = probe->feet + step_of(slide) - frame->base;
    if (frame->filled || wu_triangle_box(triangle).high.y <= within_reach) return;
    /* It is another storey if no slope that the body can walk would lead up to it from the feet. */
    WuNearest nearest = wu_triangle_nearest(triangle, frame->axis);
    if (nearest.distance >= slide->radius || nearest.point.y <= within_reach + nearest.distance * slide->grade)
        return;
    look_overhead(probe, frame, triangle);
    WuPolygon polygon = wu_polygon_of(triangle);
    cut_at_head(probe, frame, &polygon);
    keep_off(probe, frame, wu_polygon_nearest(&polygon, frame->axis),
             wu_min(slide->radius, (nearest.point.y - within_reach) / slide->grade));
}

/* A plain triangle may be another storey, but not if the sheet under the body is plain all round too: its
 * headroom would tell. The tree says so high up. */
static bool is_on_plain_mesh(const Probe *probe, const WuSolidRecord *solid, WuBox box) {
    const WuSlide *slide = probe->slide;
    if (solid != probe->sloped || probe->feet > probe->slope_height + slide->step) return false;
    WuTriangleWalk walk;
    wu_triangles_walk(solid->surface, box, &walk);
    wu_triangles_skip_plain(&walk, slide->grade, box.high.y - box.low.y);
    return !wu_triangles_next(&walk);
}

WU_NOINLINE static void look_at_surface(Probe *probe, const WuSolidRecord *solid) {
    const WuSlide *slide = probe->slide;
    Frame frame = {solid, wu_outline_local(&solid->outline, wu_level(slide->position)),
                   solid->stance.position.y, solid->surface->heights != NULL};
    if (frame.filled && solid->bottom >= probe->head && solid->bottom > probe->footing) {
        float depth = slide->radius - wu_outline_distance(&solid->outline, wu_level(slide->position));
        if (!solid->one_way && depth > 2 * probe->tolerance)
            probe->found.ceiling = wu_min(probe->found.ceiling, solid->bottom);
        return;
    }
    float margin =
        solid->surface->steepest > slide->grade ? wu_min(step_of(slide) / slide->grade, WU_STEEP_MARGIN) : 0;
    WuBox box =
        wu_box_over(wu_rectangle_around(frame.axis, frame.axis, slide->radius + margin),
                    probe->box.low.y - frame.base, frame.filled ? INFINITY : probe->box.high.y - frame.base);
    if (!frame.filled && is_on_plain_mesh(probe, solid, box)) return;
    WuTriangleWalk walk;
    wu_triangles_walk(solid->surface, box, &walk);
    if (frame.filled) wu_triangles_skip_plain(&walk, slide->grade, 0);
    while (wu_triangles_next(&walk)) {
        if (walk.triangle->grade > slide->grade) look_at_steep(probe, &frame, walk.triangle);
        else look_at_walkable(probe, &frame, &walk);
    }
}

WU_INLINE void look_around(Probe *probe, const WuSolidRecord *solid) {
    if (solid->surface) look_at_surface(probe, solid);
    else look_at_prism(probe, solid);
}

WU_INLINE void look_at_floor_edge(Probe *probe, const WuOutline *floor) {
    WuVec2 axis = wu_level(probe->slide->position), local = wu_outline_local(floor, axis);
    float across = fabsf(local.x) - floor->half.x + probe->slide->radius,
          along = fabsf(local.y) - floor->half.y + probe->slide->radius;
    note_nearness(probe, across);
    note_nearness(probe, along);
    if (across <= 0 && along <= 0) return;
    WuVec2 push = wu_outline_push_inside(floor, axis, probe->slide->radius);
    float depth = wu_level_length(push.x, push.y);
    if (depth > 0) wu_survey_block(&probe->found, depth, (WuVec2){push.x / depth, push.y / depth});
}

WuSurvey wu_survey(WuNearby *nearby, const WuSlide *slide) {
    WuVec3 at = slide->position;
    if (!wu_box_holds(nearby->served, (WuBox){at, at})) gather(nearby, slide, (WuVec2){0, 0});
    if (WU_UNLIKELY(nearby->solids->floor.side_view))
        return wu_survey_section(nearby, slide, box_around(nearby, slide, (WuBox){at, at}));
    Probe probe;
    probe.slide = slide;
    probe.tolerance = wu_tolerance(at);
    probe.gradient = (WuVec2){0, 0};
    probe.plane = !nearby->solids->floor.bottomless;
    probe.found = WU_EMPTY_SURVEY(-SLACK);
    if (nearby->surfaces || nearby->count > WU_COUNT(nearby->list))
        probe.box = box_around(nearby, slide, (WuBox){at, at});
    if (nearby->surfaces) {
        probe.head = at.y + slide->height - WU_HAIR;
        look_at_each(nearby, &probe, look_under_axis);
    }
    if (probe.plane && probe.found.ground < 0) {
        probe.found.ground = probe.found.firm = 0;
        probe.found.under = NULL;
        probe.gradient = (WuVec2){0, 0};
    }
    probe.sloped = probe.found.under;
    probe.slope_height = probe.found.ground;
    probe.feet = wu_max(at.y, probe.slope_height);
    probe.footing = probe.feet + (slide->grounded ? step_of(slide) : WU_AIR_STEP);
    probe.head = probe.feet + slide->height - WU_HAIR;
    look_at_each(nearby, &probe, look_around);
    look_at_floor_edge(&probe, &nearby->solids->floor.outline);
    return probe.found;
}
