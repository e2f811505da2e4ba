/* One look of one seeker at its way, for the files that take part in it. */
#ifndef WU_WAY_LOOK_H
#define WU_WAY_LOOK_H

#include "way/state.h"

/* The most ticks between two looks, which only the far members of a crowd wait. */
#define WU_LATEST_LOOK 1000

typedef struct WuWayLook {
    WuWorld *world;
    WuWays *ways;
    uint32_t index, tick;
    const WuPlace *place;
    const WuBody *body;
    const WuPlan *plan;
    WuGuide *guide;
    WuNavMesh *mesh;
    WuPatch *patch;
    WuVec3 from, goal;
    float stride;    /* How far it walks in a tick. */
    float near;      /* A corner that is this near has been reached. */
    float known;     /* How far its way is known to be clear. */
    uint32_t anchor; /* The one that it goes by, if it shares. */
    bool bumped, shares;
} WuWayLook;

/* In a crowd nobody can get to the very spot. */
static inline float wu_guide_link_reach(const WuWayLook *look) { return look->body->radius + look->near; }

static inline bool wu_guide_is_at(const WuWayLook *look, WuVec3 corner) {
    return wu_level_distance(look->from, corner) <= look->near;
}

/* guide.c */
void wu_guide_set_leg(const WuWayLook *look, uint32_t leg, WuVec3 point);
uint32_t wu_guide_judge_end(const WuWayLook *look, WuVec3 end, WuVec3 goal);
void wu_guide_approach_link(const WuWayLook *look, const WuSearch *search, const WuWayCorner *corner);
WuVec3 wu_guide_way_round(const WuWayLook *look, WuVec3 corner, WuVec3 next);

/* route.c */
void wu_guide_drop_route(WuWays *ways, WuGuide *guide);
bool wu_guide_stroll(const WuWayLook *look);
void wu_guide_alone(const WuWayLook *look);

/* shared.c */
void wu_guide_with_crowd(WuWayLook *look);

#endif
