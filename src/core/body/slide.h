/* One body against the floor and the solids. Nothing here changes the world, so any thread may call it. */
#ifndef WU_BODY_SLIDE_H
#define WU_BODY_SLIDE_H

#include "body/state.h"

typedef struct WuSlide {
    WuVec3 position;
    float radius, height;
    float step, grade; /* The highest ledge and the steepest slope, as rise over run, that it walks up. */
    float rise;        /* Its upward speed. */
    bool grounded, weightless;
    bool careful;              /* It keeps back from drops: at most half its radius hangs over one. */
    bool riding;               /* No solid that follows an entity is there. */
    const WuSolidRecord *only; /* If this isn't NULL, no other solid is there. */
    uint32_t self;             /* An actor index: solids that follow it aren't there. */

    WuVec2 normal;              /* Which way it has been pushed in all, as a unit vector, or zero. */
    const WuSolidRecord *under; /* What it stands on, or would land on. NULL for the plane, or nothing. */
    uint32_t triangle;          /* Of that, if `upright`. */
    bool upright;               /* What it stands on is straight under its axis. */
    bool hemmed;                /* It is on the plane, and all but touches something. */
} WuSlide;

/* Way-finding rounds a step height down to a centimetre. So does a seeker, or it could climb where it would
 * know of no way down. */
static inline float wu_wary_step(float step) {
    return wu_min((float)(int32_t)(step * 100 + 1e-3f) * 0.01f + 1e-4f, step);
}

/* Standing at a position. Zeros in the body mean what they do in wu_set_body. */
WuSlide wu_slide_at(const WuBody *body, WuVec3 position);

static inline WuSlide wu_slide_of(const WuSpace *space, const WuPlace *place) {
    const WuBodyShape *shape = &space->shapes.items[place->shape];
    return (WuSlide){place->now.position,
                     shape->body.radius,
                     shape->body.height,
                     shape->body.step_height,
                     shape->grade,
                     place->velocity.y,
                     .grounded = place->flags & WU_PLACE_GROUNDED,
                     .weightless = shape->body.weightless,
                     .self = (uint32_t)(place - space->places.items)};
}

/* Moves it across the floor, along whatever is in the way. It follows the ground up and down steps and slopes,
 * and is no longer grounded once it has left a ledge. */
void wu_slide_across(const WuSolids *solids, WuSlide *slide, WuVec2 by);
/* The same, and then lets it rise, fall or land for `dt` seconds. */
void wu_slide_step(const WuSolids *solids, WuSlide *slide, WuVec2 by, float dt);
/* The height of the ground under it, if that is at most `depth` down, else -INFINITY. Sets `under`. */
float wu_slide_ground(const WuSolids *solids, WuSlide *slide, float depth);

/* free.c */
bool wu_slide_is_free(const WuSolids *solids, const WuSlide *slide);
/* Also finds whether it is grounded there. It stays if there is no free spot. */
void wu_slide_to_free_spot(const WuSolids *solids, WuSlide *slide);

/* clearance.c: how far, up to `most`, a body that has just moved or stood can walk by any path, and meet
 * nothing but the ground that it is on. It errs on the short side. */
float wu_slide_clearance(const WuSolids *solids, const WuSlide *slide, float most);

/* A move is made of steps that are shorter than the radius, so that the axis never crosses a wall and is always
 * pushed back out on the side it came from. On slopes they also rise less than a ledge may. */
static inline float wu_slide_longest_step(const WuSlide *slide, bool slopes) {
    return slopes ? wu_min(0.75f * slide->radius, 0.9f * wu_max(slide->step, 0.01f) / slide->grade)
                  : 0.75f * slide->radius;
}

/* A move that needs more steps than this is cut short. */
#define WU_MOST_STEPS 256

#endif
