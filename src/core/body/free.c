/* Whether a body fits somewhere, and the nearest place where it does. */
#include "body/cast.h"
#include "body/ground.h"
#include "body/survey.h"

enum { SPOKES = 32, RINGS = 96, NEAR_RINGS = 24, HALVINGS = 8, STOREYS = 8 };

static WuSurvey survey_at(const WuSolids *solids, const WuSlide *slide) {
    WuNearby nearby;
    wu_nearby_find(&nearby, solids, slide, (WuVec2){0, 0}, 0, 0);
    return wu_survey(&nearby, slide);
}

bool wu_slide_is_free(const WuSolids *solids, const WuSlide *slide) {
    WuSurvey survey = survey_at(solids, slide);
    return wu_survey_is_free(&survey, slide);
}

/* Out of the ground, a body comes up and not sideways. Returns the survey of where it then is. */
static WuSurvey unbury(const WuSolids *solids, WuSlide *slide) {
    WuSurvey survey = survey_at(solids, slide);
    for (uint32_t i = 0; i < STOREYS && wu_max(survey.buried, survey.ground - slide->step) > slide->position.y;
         i++) {
        slide->position.y = wu_max(survey.buried, survey.ground);
        survey = survey_at(solids, slide);
    }
    return survey;
}

/* Moves a free spot as near to `wanted` as it stays free, along the line between them. */
static WuVec3 draw_in(const WuSolids *solids, WuSlide probe, WuVec3 wanted) {
    WuVec3 free = probe.position;
    for (uint32_t i = 0; i < HALVINGS; i++) {
        probe.position = wu_mix(free, wanted, 0.5f);
        if (wu_slide_is_free(solids, &probe)) free = probe.position;
        else wanted = probe.position;
    }
    return free;
}

/* Onto the first storey above it, if there is one. */
static void come_up(const WuSolids *solids, WuSlide *slide) {
    WuStorey storeys[STOREYS];
    for (uint32_t i = 0, count = wu_ground_column(solids, wu_level(slide->position), NULL, storeys, STOREYS);
         i < count; i++) {
        if (storeys[i].height <= slide->position.y) continue;
        slide->position.y = storeys[i].height;
        return;
    }
}

/* Where solids overlap, pushing out of one pushes into the next, so rings of spots are tried. The inside of
 * a hill that is a mesh is free too, so a spot beyond a surface is left out if it must be `in_sight`, and else
 * is taken up onto the hill. */
static WuVec3 search_rings(const WuSolids *solids, WuSlide probe, bool in_sight) {
    WuVec3 wanted = probe.position, best = wanted;
    const WuOutline *floor = &solids->floor.outline;
    float nearest = INFINITY, reach = 0;
    float furthest =
        2 * wu_level_length(wu_max(floor->half.x - probe.radius, 0), wu_max(floor->half.y - probe.radius, 0));
    for (uint32_t ring = 0; ring < (in_sight ? NEAR_RINGS : RINGS) && nearest == INFINITY && reach < furthest;
         ring++) {
        reach += 0.2f + reach / 16;
        for (uint32_t spoke = 0; spoke < SPOKES; spoke++) {
            probe.position = wu_along(wanted, wu_heading((float)spoke * (2 * WU_PI / SPOKES)), reach);
            WuVec2 off_floor = wu_outline_push_inside(floor, wu_level(probe.position), probe.radius);
            if (wu_level_length(off_floor.x, off_floor.y) > wu_tolerance(probe.position)) continue;
            bool beyond = wu_slide_is_parted(solids, &probe, wanted, probe.position);
            if (beyond && in_sight) continue;
            if (beyond) come_up(solids, &probe);
            WuSurvey survey = unbury(solids, &probe);
            if (!wu_survey_is_free(&survey, &probe)) continue;
            WuVec3 spot = beyond ? probe.position : draw_in(solids, probe, wanted);
            if (wu_distance(spot, wanted) >= nearest) continue;
            nearest = wu_distance(spot, wanted);
            best = spot;
        }
    }
    return best;
}

/* In a side view the rings stand upright. A lower spot counts only if the way down to it is clear, so that
 * nothing is pressed through the ground. */
static WuVec3 search_upright_rings(const WuSolids *solids, WuSlide probe) {
    WuVec3 wanted = probe.position, best = wanted;
    float nearest = INFINITY, reach = 0;
    for (uint32_t ring = 0; ring < RINGS && nearest == INFINITY; ring++) {
        reach += 0.1f + reach / 16;
        for (uint32_t spoke = 0; spoke < SPOKES; spoke++) {
            WuVec3 heading = wu_heading((float)spoke * (2 * WU_PI / SPOKES));
            WuVec3 way = {heading.x, fabsf(heading.z) < 0.01f ? 0 : heading.z, 0};
            probe.position = wu_along(wanted, way, reach);
            if (!wu_slide_is_free(solids, &probe)) continue;
            WuVec3 spot = draw_in(solids, probe, wanted);
            WuRay ray = {wu_add(wanted, wu_vec3(0, 0.02f, 0)), way, .length = reach};
            if (wu_distance(spot, wanted) >= nearest ||
                (way.y < 0 && wu_solids_cast(solids, &ray, false).solid))
                continue;
            nearest = wu_distance(spot, wanted);
            best = spot;
        }
    }
    return best;
}

static WuVec3 onto_floor(const WuOutline *floor, const WuSlide *slide) {
    WuVec2 push = wu_outline_push_inside(floor, wu_level(slide->position), slide->radius);
    return wu_add(slide->position, wu_vec3(push.x, 0, push.y));
}

void wu_slide_to_free_spot(const WuSolids *solids, WuSlide *slide) {
    slide->grounded = true;
    WuSurvey survey = unbury(solids, slide);
    if (!wu_survey_is_free(&survey, slide)) {
        WuSlide on_floor = *slide;
        on_floor.position = onto_floor(&solids->floor.outline, slide);
        survey = unbury(solids, &on_floor);
        WuSlide pushed = on_floor;
        pushed.position = wu_along(pushed.position, wu_vec3(survey.normal.x, 0, survey.normal.y), survey.depth);
        if (solids->floor.side_view) {
            pushed.position = wu_survey_is_free(&survey, &on_floor) ? on_floor.position
                                                                    : search_upright_rings(solids, on_floor);
        } else {
            if (solids->surfaces && (!wu_slide_is_free(solids, &pushed) ||
                                     wu_slide_is_parted(solids, slide, on_floor.position, pushed.position)))
                pushed.position = search_rings(solids, on_floor, true);
            if (!wu_slide_is_free(solids, &pushed)) pushed.position = search_rings(solids, on_floor, false);
        }
        if (wu_slide_is_free(solids, &pushed)) slide->position = wu_confine(pushed.position);
        survey = survey_at(solids, slide);
    }
    slide->position.y = wu_max(slide->position.y, survey.steep);
    slide->grounded = slide->position.y <= survey.ground + 1e-3f;
    if (slide->grounded) slide->position.y = survey.ground;
    wu_slide_note_ground(slide, &survey);
}
