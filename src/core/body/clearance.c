/* How far a body can walk with nothing to mind. The crowd's quick path rests on this: within that distance, a
 * survey would find no wall and no ledge, and would leave the body on the ground that it is on. */
#include "body/survey.h"

typedef struct Clearance {
    const WuSlide *slide;
    float left;  /* The answer so far. */
    float grade; /* Of the ground that it walks on, at the most. */
} Clearance;

/* All that the body could touch within the distance that is left. */
static WuBox box_within(const Clearance *clear, WuVec3 feet, float margin) {
    const WuSlide *slide = clear->slide;
    float reach = clear->left + slide->radius + margin, climb = reach * clear->grade + 0.01f;
    return wu_box_over(wu_rectangle_around(wu_level(feet), wu_level(feet), reach), feet.y - climb,
                       feet.y + wu_max(slide->height, slide->step + slide->radius * slide->grade + 0.03f) +
                           climb + (clear->grade > 0 ? slide->step : 0));
}

static void stay_off(Clearance *clear, float distance, float margin) {
    clear->left = wu_min(clear->left, distance - clear->slide->radius - margin);
}

/* Of the surface that it stands on, only what is steep, ends or has little room above it matters. */
static void mind_surface(Clearance *clear, const WuSolidRecord *solid) {
    const WuSlide *slide = clear->slide;
    bool own = solid == slide->under;
    if (!own && solid->surface->heights) {
        stay_off(clear, wu_outline_distance(&solid->outline, wu_level(slide->position)), WU_STEEP_MARGIN);
        return;
    }
    if (solid->surface->heights)
        stay_off(clear, -wu_outline_distance(&solid->outline, wu_level(slide->position)), 0);
    WuVec3 feet = wu_solid_local(solid, slide->position);
    float headroom = slide->height + slide->step + 2 * slide->radius * clear->grade + 0.02f;
    float margin = wu_min(wu_max(slide->step, 0.01f) / slide->grade, WU_STEEP_MARGIN);
    WuTriangleWalk walk;
    wu_triangles_walk(solid->surface, box_within(clear, feet, margin), &walk);
    if (own) wu_triangles_skip_plain(&walk, slide->grade, headroom);
    walk.at_border = false;
    while (clear->left > 0 && wu_triangles_next(&walk)) {
        const WuTriangle *triangle = walk.triangle;
        bool steep = triangle->grade > slide->grade;
        if (!own || steep || triangle->headroom <= headroom) {
            stay_off(clear, wu_triangle_nearest(triangle, wu_level(feet)).distance,
                     steep && triangle->grade < INFINITY ? margin : 0);
        } else {
            for (uint32_t edge = 0; edge < 3; edge++)
                if (wu_triangles_beyond(&walk, edge) > slide->grade)
                    stay_off(clear,
                             wu_edge_nearest(triangle->corners[edge].point,
                                             triangle->corners[(edge + 1) % 3].point, wu_level(feet))
                                 .distance,
                             0);
        }
        walk.box = box_within(clear, feet, margin);
    }
}

static void mind_prism(Clearance *clear, const WuSolidRecord *solid) {
    float distance = wu_outline_distance(&solid->outline, wu_level(clear->slide->position));
    if (solid == clear->slide->under) clear->left = wu_min(clear->left, -distance);
    else if (solid->top > clear->slide->position.y || clear->grade > 0) stay_off(clear, distance, 0);
}

float wu_slide_clearance(const WuSolids *solids, const WuSlide *slide, float most) {
    const WuSolidRecord *under = slide->under;
    if (!slide->grounded || !slide->upright || solids->floor.side_view) return 0;
    WuVec2 local = wu_outline_local(&solids->floor.outline, wu_level(slide->position)),
           half = solids->floor.outline.half;
    Clearance clear = {slide, most,
                       under && under->surface ? wu_min(under->surface->steepest, slide->grade) : 0};
    stay_off(&clear, wu_min(half.x - fabsf(local.x), half.y - fabsf(local.y)), 0);
    if (solids->count)
        clear.left = wu_min(clear.left, (WU_MOST_STEPS - 1) * wu_slide_longest_step(slide, solids->surfaces));
    float margin = solids->surfaces ? WU_STEEP_MARGIN : 0;
    WuSolidWalk walk;
    wu_solids_walk(solids, box_within(&clear, slide->position, margin), &walk);
    while (clear.left > 0 && wu_solids_next(&walk)) {
        if (walk.solid->surface) mind_surface(&clear, walk.solid);
        else mind_prism(&clear, walk.solid);
        walk.box = wu_box_lanes(box_within(&clear, slide->position, margin));
    }
    return wu_max(clear.left - 4 * wu_tolerance(slide->position), 0);
}
