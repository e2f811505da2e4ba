/* One body against the floor and the solids. Nothing here changes the world, so any thread may call it. */
#ifndef WU_BODY_SLIDE_H
#define WU_BODY_SLIDE_H

#include "body/state.h"

typedef struct WuSlide {
    WuVec3 position;
    float radius, height;
    float rise; /* Its upward speed. */
    bool grounded;
    WuVec2 normal; /* Of the last thing that stopped it, or zero. */
} WuSlide;

static inline WuSlide wu_slide_of(const WuSpace *space, const WuPlace *place) {
    const WuBody *body = wu_place_body(space, place);
    return (WuSlide){place->now.position, body->radius, body->height, place->velocity.y,
                     .grounded = place->flags & WU_PLACE_GROUNDED};
}

/* Moves it across the floor, along whatever is in the way. */
void wu_slide_across(const WuSolids *solids, WuSlide *slide, WuVec2 by);
/* The same, and then lets it rise, fall, land or step for `dt` seconds. */
void wu_slide_step(const WuSolids *solids, WuSlide *slide, WuVec2 by, float dt);
bool wu_slide_is_free(const WuSolids *solids, const WuSlide *slide);
/* Also finds whether it is grounded there. It stays if there is no free spot. */
void wu_slide_to_free_spot(const WuSolids *solids, WuSlide *slide);

#endif
