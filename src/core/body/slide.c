/* Moving a body: across the floor in short steps, and then up or down. */
#include "body/cast.h"
#include "body/survey.h"

enum { PUSHES = 8, HALVINGS = 16 };
/* The furthest that a steep face pushes a rising or falling body aside in a tick, in metres. */
#define LONGEST_SLIP 0.2f

WuSlide wu_slide_at(const WuBody *body, WuVec3 position) {
    WuBodyShape shape = wu_body_shape(body);
    return (WuSlide){position,    shape.body.radius, shape.body.height, shape.body.step_height,
                     shape.grade, .grounded = true};
}

bool wu_slide_is_parted(const WuSolids *solids, const WuSlide *slide, WuVec3 from, WuVec3 to) {
    float length = wu_distance(from, to);
    if (length == 0 || !solids->surfaces) return false;
    WuRay ray = {from, wu_times(wu_subtract(to, from), 1 / length), .length = length};
    ray.from.y += wu_min(slide->step + 0.01f, 0.9f * slide->height);
    const WuSolidRecord *solid = wu_solids_cast(solids, &ray, true).solid;
    return solid && !solid->one_way;
}

/* The same as wu_slide_push_free, given the survey of where it is. */
static bool push_out(WuNearby *nearby, WuSlide *slide, WuSurvey *survey) {
    WuVec3 start = slide->position;
    /* Pushes that grow would squeeze it out of a corner sideways, like a pip. */
    float deepest = 1.5f * survey->depth + 0.1f;
    for (uint32_t i = 0; survey->depth > wu_tolerance(slide->position); i++) {
        if (i == PUSHES || survey->buried > -INFINITY || survey->depth > deepest) return false;
        slide->position.x += survey->normal.x * survey->depth;
        slide->position.z += survey->normal.y * survey->depth;
        /* On the plane, against one wall, there is nothing more to find. */
        if (!nearby->surfaces && survey->depth + survey->runner_up < 0 && survey->ground == 0 &&
            nearby->count <= WU_COUNT(nearby->list)) {
            survey->depth = 0;
            return true;
        }
        *survey = wu_survey(nearby, slide);
    }
    /* A long push could take the axis through a sheet. */
    return survey->buried == -INFINITY && (wu_distance(start, slide->position) < slide->radius / 4 ||
                                           !wu_slide_is_parted(nearby->solids, slide, start, slide->position));
}

bool wu_slide_push_free(WuNearby *nearby, WuSlide *slide, WuSurvey *survey) {
    *survey = wu_survey(nearby, slide);
    return push_out(nearby, slide, survey);
}

static WuSurvey survey_from(WuNearby *nearby, const WuSlide *slide, WuVec3 position) {
    WuSlide there = *slide;
    there.position = position;
    return wu_survey(nearby, &there);
}

/* Puts it on the ground, if it is walking and that is within a step. False if there is no room for its head
 * there.
 */
static bool follow_ground(WuNearby *nearby, WuSlide *slide, const WuSurvey *survey) {
    float y = slide->position.y;
    if (survey->ground > y && survey->ground + slide->height > survey->ceiling + 2e-3f) return false;
    slide->grounded &=
        y - survey->ground <= wu_max(slide->step, 0.01f) && survey->steep <= survey->ground + slide->step;
    /* Where a step down would wedge it, it has to fall. */
    if (slide->grounded && survey->faces && y - survey->ground > 0.01f)
        slide->grounded =
            survey_from(nearby, slide, wu_vec3(slide->position.x, survey->ground, slide->position.z)).depth <
            slide->radius / 4;
    slide->position.y = wu_max(slide->grounded ? survey->ground : y, wu_max(survey->ground, survey->steep));
    wu_slide_note_ground(slide, survey);
    return true;
}

/* Whether a careful body has just come too near a drop. On stairs the firm ground is well under its feet too,
 * so that is compared with the firm ground where it came from. */
static bool is_at_a_brink(WuNearby *nearby, const WuSlide *slide, const WuSurvey *survey, WuVec3 from) {
    float step = wu_max(slide->step, 0.01f);
    if (!slide->careful || !slide->grounded || survey->firm >= from.y - step) return false;
    return survey->firm < survey_from(nearby, slide, from).firm - step;
}

/* Takes one step, from `from` to where it has been put. False if it can't be there. */
static bool take_step(WuNearby *nearby, WuSlide *slide, WuSurvey *survey, WuVec3 from) {
    *survey = wu_survey(nearby, slide);
    /* An overlap that is deeper than the step came from above, as where a slope leads under a ceiling. Pushing
     * would throw the body aside. */
    float excess = survey->depth - 1.5f * wu_distance(from, slide->position) - 0.02f;
    if (excess > 0 && survey_from(nearby, slide, from).depth < excess) return false;
    if (!push_out(nearby, slide, survey)) return false;
    if (is_at_a_brink(nearby, slide, survey, from)) {
        /* It keeps the part of its step that runs along the edge. */
        WuVec3 inward = wu_normalize(wu_vec3(survey->toward.x, 0, survey->toward.y));
        slide->position =
            wu_along(slide->position, inward, 1e-4f - wu_dot(wu_subtract(slide->position, from), inward));
        if (!wu_slide_push_free(nearby, slide, survey) || is_at_a_brink(nearby, slide, survey, from))
            return false;
    }
    return follow_ground(nearby, slide, survey);
}

/* How many steps a move takes. It is shortened if that would be too many. */
static uint32_t count_steps(const WuNearby *nearby, const WuSlide *slide, WuVec2 *by) {
    const float most = WU_MOST_STEPS;
    float length = wu_level_length(by->x, by->y), longest = wu_slide_longest_step(slide, nearby->surfaces);
    if (length <= longest || !nearby->count) return 1;
    if (length > most * longest)
        *by = (WuVec2){by->x * (most * longest / length), by->y * (most * longest / length)};
    return (uint32_t)wu_min(length / longest + 1, most);
}

static void note_push(WuSlide *slide, WuVec2 push) {
    float length = wu_level_length(push.x, push.y);
    if (length > 0) slide->normal = (WuVec2){push.x / length, push.y / length};
}

/* Each step's goal is worked out from the start, so that a move that nothing disturbs ends on exactly the sum
 * of the start and the move, as it does on the crowd's quick path. */
static WuVec2 goal_of_step(WuVec3 start, WuVec2 by, uint32_t step, uint32_t steps) {
    float share = (float)step / (float)steps;
    return (WuVec2){start.x + by.x * share, start.z + by.y * share};
}

/* Leaves the survey of where it ends up. */
static void go_across(WuNearby *nearby, WuSlide *slide, WuVec2 by, WuSurvey *survey) {
    uint32_t steps = count_steps(nearby, slide, &by);
    WuVec3 start = slide->position;
    WuVec2 pushed = {0, 0};
    for (uint32_t step = 1;; step++) {
        WuVec3 from = slide->position;
        WuVec2 goal = goal_of_step(start, by, step, steps);
        WuVec3 tried = slide->position = wu_vec3(goal.x + pushed.x, from.y, goal.y + pushed.y);
        if (take_step(nearby, slide, survey, from)) {
            pushed =
                (WuVec2){pushed.x + (slide->position.x - tried.x), pushed.y + (slide->position.z - tried.z)};
            if (step >= steps) break;
            continue;
        }
        slide->position = from;
        /* It was put inside something, or something was put round it. */
        if (!wu_slide_is_free(nearby->solids, slide)) wu_slide_to_free_spot(nearby->solids, slide);
        *survey = wu_survey(nearby, slide);
        follow_ground(nearby, slide, survey);
        pushed = (WuVec2){-by.x, -by.y};
        break;
    }
    note_push(slide, pushed);
    slide->position = wu_confine(slide->position);
}

void wu_slide_across(const WuSolids *solids, WuSlide *slide, WuVec2 by) {
    WuNearby nearby;
    WuSurvey survey;
    wu_nearby_find(&nearby, solids, slide, by, 0, 0);
    go_across(&nearby, slide, by, &survey);
}

/* The top or the underside of a steep face can come in under the rim all at once. Then the body stays at its
 * old height, and takes a few ticks to slip clear. False if there is no room for that. */
static bool hang_by_the_rim(WuNearby *nearby, WuSlide *slide, WuVec3 from, float most) {
    WuVec3 push = wu_flat(wu_subtract(slide->position, from));
    if (wu_length(push) <= 1.5f * most) return false;
    WuVec3 aside = wu_along(from, wu_normalize(push), most);
    WuSurvey survey = survey_from(nearby, slide, aside);
    if (!wu_survey_is_free(&survey, slide) || wu_max(survey.ground, survey.steep) > aside.y + slide->step)
        return false;
    aside.y = wu_max(aside.y, wu_max(survey.ground, survey.steep));
    slide->position = aside;
    slide->grounded = slide->upright = false;
    slide->rise = 0;
    return true;
}

/* Going up or down may have brought it against a steep face, which pushes it aside. It goes no further in a
 * tick than a short push can mend. One that is caught between two faces rests there, and so does
 * one on the very top of a steep ridge. */
static void slip_off(WuNearby *nearby, WuSlide *slide, WuVec3 from) {
    WuSurvey survey = wu_survey(nearby, slide);
    float most = wu_min(slide->radius / 2, LONGEST_SLIP);
    for (uint32_t i = 0; i < HALVINGS && survey.depth > most && fabsf(slide->position.y - from.y) > 0.01f;
         i++) {
        slide->position.y = (slide->position.y + from.y) / 2;
        slide->grounded = false;
        survey = wu_survey(nearby, slide);
    }
    bool perched =
        slide->position.y == survey.steep && survey.depth <= wu_tolerance(slide->position) && slide->rise <= 0;
    bool free = push_out(nearby, slide, &survey);
    if (free && hang_by_the_rim(nearby, slide, from, most)) return;
    if (free && follow_ground(nearby, slide, &survey)) {
        slide->grounded |= perched;
        return;
    }
    slide->grounded = slide->position.y <= from.y;
    slide->upright = false;
    slide->position = from;
    slide->rise = 0;
}

void wu_slide_step(const WuSolids *solids, WuSlide *slide, WuVec2 by, float dt) {
    float gravity = slide->weightless ? 0 : solids->floor.gravity,
          flight = (slide->rise - gravity * dt / 2) * dt;
    WuNearby nearby;
    WuSurvey survey;
    wu_nearby_find(&nearby, solids, slide, by, wu_max(-flight, 0), wu_max(flight, 0));
    go_across(&nearby, slide, by, &survey);
    if (slide->grounded && slide->rise <= gravity * dt) {
        slide->rise = 0;
        return;
    }
    WuVec3 from = slide->position;
    float y = from.y + flight;
    slide->rise = wu_max(slide->rise - gravity * dt, -WU_MAX_COORDINATE);
    if (y + slide->height > survey.ceiling) {
        y = survey.ceiling - slide->height;
        slide->rise = wu_min(slide->rise, 0);
    }
    slide->grounded = y <= survey.ground && survey.steep <= survey.ground && slide->rise <= 0;
    slide->position.y = wu_max(y, wu_max(survey.ground, survey.steep));
    if (nearby.surfaces) slip_off(&nearby, slide, from);
    if (slide->grounded) slide->rise = 0;
    slide->position = wu_confine(slide->position);
}

float wu_slide_ground(const WuSolids *solids, WuSlide *slide, float depth) {
    WuNearby nearby;
    wu_nearby_find(&nearby, solids, slide, (WuVec2){0, 0}, depth, 0);
    WuSurvey survey = wu_survey(&nearby, slide);
    wu_slide_note_ground(slide, &survey);
    return survey.ground >= slide->position.y - depth ? survey.ground : -INFINITY;
}
