/* What a seeker knows of its way. The crowd's step only walks at a point. Every few ticks, and when it gets to
 * that point or is held up, a seeker takes a look, which picks the next one. */
#ifndef WU_WAY_GUIDE_H
#define WU_WAY_GUIDE_H

#include "way/navmesh.h"

/* A seeker has arrived when it has no more than this to go. */
#define WU_ARRIVED_WITHIN 0.01f

/* A body slows for one that it touches if the cosine of the angle to that is above this. */
#define WU_AHEAD 0.2f

enum {
    WU_GUIDE_DUE = 0x3FF, /* The low bits of the tick of its next look. */

    /* With none of these three, it walks straight at its goal. */
    WU_GUIDE_CORNER = 1 << 10, /* It walks at `point`, and looks again there. */
    WU_GUIDE_STOP = 1 << 11,   /* It walks to `point`, and stands there. */
    WU_GUIDE_ASTRAY = 1 << 12, /* It walks at `point`, which is only a way round other bodies. */
    WU_GUIDE_ANY_POINT = WU_GUIDE_CORNER | WU_GUIDE_STOP | WU_GUIDE_ASTRAY,

    WU_GUIDE_NEW = 1 << 13, /* It hasn't looked yet. */
    WU_GUIDE_UNREACHABLE = 1 << 14,
    WU_GUIDE_AT_LINK = 1 << 15,
    WU_GUIDE_COASTING = 1 << 16, /* It is past its corner, and waits to be told the next. */

    WU_GUIDE_QUEUING = 1 << 17,  /* It waits behind another that has the same goal. */
    WU_GUIDE_SHOVING = 1 << 18,  /* It doesn't slow for bodies ahead. */
    WU_GUIDE_SLIPPING = 1 << 19, /* They don't push it. */
    WU_GUIDE_ROUNDING = 1 << 20, /* It follows the edge of some firm bodies, */
    WU_GUIDE_LEFTWARD = 1 << 21, /* having turned left to do so. */
    WU_GUIDE_ANY_JAM = 31 << 17,
    /* It has shoved its way to its goal once, and won't again for being nudged off. */
    WU_GUIDE_CONTENT = 1 << 22,
    WU_GUIDE_IMPATIENCE = 1 << 23, /* Four bits: how many looks have lately found it held up, or queuing. */
    /* One that has queued for long enough no longer steps round others, so that a pile comes to rest. */
    WU_GUIDE_RESTING = WU_GUIDE_QUEUING | 15 * WU_GUIDE_IMPATIENCE,
    WU_GUIDE_ALL = (1 << 27) - 1,
};

typedef struct WuGuide {
    WuVec2 point;
    uint32_t bits;
    uint32_t route; /* Or 0. */
} WuGuide;

/* Where it walks at, given where its goal is. */
static inline WuVec2 wu_guide_aim(const WuGuide *guide, WuVec2 goal) {
    return guide->bits & WU_GUIDE_ANY_POINT ? guide->point : goal;
}

#define WU_ROUTE_CORNERS 30

/* The next corners of a seeker that has its goal to itself, so that it needn't search at each of them. */
typedef struct WuRoute {
    WuVec3 corners[WU_ROUTE_CORNERS];
    uint32_t count, next;   /* In an unused route, `next` is the next unused one. */
    uint32_t last_leg;      /* The guide's bits for walking at the last corner. */
    WuVec3 goal;            /* As it was when the route was made. */
    float rest;             /* The length of the way beyond the last corner. */
    uint32_t made, checked; /* Ticks. It knows of the changes before the second. */
    uint32_t life;          /* The ticks for which it is kept although it is doubtful. */
    bool doubtful;          /* A change may have cut it, or opened a shorter way. */
} WuRoute;

/* guide.c */
/* Makes a guide as it is before its first look. */
void wu_guide_reset(WuWorld *world, uint32_t index);
/* The guide's route, which is added if it has none. NULL if memory runs out. */
WuRoute *wu_guide_need_route(WuWorld *world, WuGuide *guide);
/* `blocked` is whether other bodies slowed it in this tick. */
void wu_guide_look(WuWorld *world, uint32_t index, bool blocked);

/* jam.c: sees to a seeker that is held up, once its guide says where its way leads. `heading` is the way that
 * it was going. Returns the most ticks until it should look again. */
uint32_t wu_jam_look(WuWorld *world, WuNavMesh *mesh, uint32_t index, WuVec2 heading);

#endif
