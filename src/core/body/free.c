/* Whether a body fits somewhere, and the nearest place where it does. */
#include "body/survey.h"

enum { SPOKES = 32, RINGS = 96, HALVINGS = 8, STOREYS = 8 };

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

/* Where solids overlap, pushing out of one pushes into the next, so rings of spots are tried. */
static WuVec3 search_rings(const WuSolids *solids, WuSlide probe) {
    WuVec3 wanted = probe.position, best = wanted;
    float nearest = INFINITY, reach = 0;
    for (uint32_t ring = 0; ring < RINGS && nearest == INFINITY; ring++) {
        reach += 0.2f + reach / 16;
        for (uint32_t spoke = 0; spoke < SPOKES; spoke++) {
            probe.position = wu_along(wanted, wu_heading((float)spoke * (2 * WU_PI / SPOKES)), reach);
            unbury(solids, &probe);
            if (!wu_slide_is_free(solids, &probe)) continue;
            WuVec3 spot = draw_in(solids, probe, wanted);
            if (wu_distance(spot, wanted) >= nearest) continue;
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
        if (!wu_slide_is_free(solids, &pushed)) pushed.position = search_rings(solids, on_floor);
        if (wu_slide_is_free(solids, &pushed)) slide->position = wu_confine(pushed.position);
        survey = survey_at(solids, slide);
    }
    slide->grounded = slide->position.y <= survey.ground + 1e-3f;
    if (slide->grounded) slide->position.y = survey.ground;
    wu_slide_note_ground(slide, &survey);
}
