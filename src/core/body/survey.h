/* What a body meets where it is: the ground, the ceiling, and what is in its way. */
#ifndef WU_BODY_SURVEY_H
#define WU_BODY_SURVEY_H

#include "body/slide.h"

/* A steep slope stops a body where its rim meets the slope's foot, which is up to this much short of where the
 * slope is a step high. */
#define WU_STEEP_MARGIN 0.5f

/* In the air, a ledge may be this far above the feet and still be under them. */
#define WU_AIR_STEP 0.01f
#define WU_HAIR 1e-3f

/* The solids round a move, kept so that its surveys share one walk of the tree. */
typedef struct WuNearby {
    const WuSolids *solids;
    WuBox served;       /* They are enough for a body whose feet are in this. */
    float below, above; /* How far under the feet and over the head the surveys must see. */
    bool surfaces;      /* Some of them have one. */
    uint32_t count;     /* If the list can't hold them, each survey walks the tree. */
    const WuSolidRecord *list[32];
} WuNearby;

/* Finds those that a body could meet on its way `by`. */
void wu_nearby_find(WuNearby *nearby, const WuSolids *solids, const WuSlide *slide, WuVec2 by, float below,
                    float above);

typedef struct WuSurvey {
    float ground; /* The highest that holds it up, or -INFINITY. */
    const WuSolidRecord *under;
    uint32_t triangle;
    float reach;   /* From the axis to that ground. */
    WuVec2 toward; /* The same, as an offset. */
    float firm;    /* The highest ground within half its radius of the axis, or -INFINITY. */
    float steep;   /* The highest slope under the axis that is too steep to stand on, or -INFINITY. */
    float ceiling; /* Or INFINITY. */
    float depth;   /* Of the deepest overlap, or 0. */
    WuVec2 normal; /* The way out of that. */
    float buried;  /* The top of a surface that its axis is in, or -INFINITY. */
    /* The two deepest overlaps with a box, a cylinder or the floor's edge, wall or not. Below 0 for a gap. */
    float nearest, runner_up;
    bool faces; /* There are steep triangles near, which it may meet lower down. */
} WuSurvey;

WuSurvey wu_survey(WuNearby *nearby, const WuSlide *slide);

/* section.c: the same in a side view, of the solids that meet a box. */
WuSurvey wu_survey_section(const WuNearby *nearby, const WuSlide *slide, WuBox box);

/* What the two share. */
#define WU_EMPTY_SURVEY(nearness) \
    ((WuSurvey){.ground = -INFINITY, \
                .firm = -INFINITY, \
                .steep = -INFINITY, \
                .ceiling = INFINITY, \
                .buried = -INFINITY, \
                .nearest = (nearness), \
                .runner_up = (nearness)})

static inline bool wu_solid_is_there(const WuSolidRecord *solid, const WuSlide *slide) {
    if (slide->only) return solid == slide->only;
    return wu_is_null(solid->follows) || !(slide->riding || solid->follows.index == slide->self);
}

/* Of two at one height, the nearer holds the body, and then one that can carry it. */
static inline bool wu_is_better_ground(const WuSurvey *found, float height, float reach,
                                       const WuSolidRecord *solid) {
    if (height != found->ground) return height > found->ground;
    if (reach != found->reach) return reach < found->reach;
    if (!found->under) return true;
    bool moves = !wu_is_null(solid->follows);
    return moves == wu_is_null(found->under->follows) ? moves : solid->node < found->under->node;
}

static inline bool wu_survey_hold(WuSurvey *found, const WuSlide *slide, float height, float reach,
                                  WuVec2 toward, const WuSolidRecord *solid) {
    if (reach <= slide->radius / 2) found->firm = wu_max(found->firm, height);
    if (!wu_is_better_ground(found, height, reach, solid)) return false;
    found->ground = height;
    found->reach = reach;
    found->toward = toward;
    found->under = solid;
    return true;
}

static inline void wu_survey_block(WuSurvey *found, float depth, WuVec2 normal) {
    bool first = normal.x < found->normal.x || (normal.x == found->normal.x && normal.y < found->normal.y);
    if (depth < found->depth || (depth == found->depth && !first)) return;
    found->depth = depth;
    found->normal = normal;
}

/* Overlaps this small are rounding, which grows with the coordinates. */
static inline float wu_tolerance(WuVec3 position) {
    return 1e-3f + (fabsf(position.x) + fabsf(position.z)) * 4e-7f;
}

static inline bool wu_survey_is_free(const WuSurvey *survey, const WuSlide *slide) {
    return survey->depth <= wu_tolerance(slide->position) && survey->buried == -INFINITY;
}

/* Pushes it out of what is in its way, and leaves the survey of where it ends up. False if it is wedged. */
bool wu_slide_push_free(WuNearby *nearby, WuSlide *slide, WuSurvey *survey);

/* Whether its axis would pass through a surface between two positions. */
bool wu_slide_is_parted(const WuSolids *solids, const WuSlide *slide, WuVec3 from, WuVec3 to);

static inline void wu_slide_note_ground(WuSlide *slide, const WuSurvey *survey) {
    slide->under = survey->under;
    slide->triangle = survey->triangle;
    slide->hemmed = !survey->under && survey->nearest > -0.1f;
    slide->upright = survey->reach == 0;
}

#endif
