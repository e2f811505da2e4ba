/* Ways through the level: asking for one, making some ground dearer, and joining places that can't be walked
 * between. Walkers follow the same ways: see wu_seek in crowd.h.
 *
 *     if (wu_reachable(cx, .entity = cx->self, .to = chest)) wu_seek(cx, .point = chest, .speed = 3);
 *     wu_way_cost(cx, .position = {4, 0, 2}, .size = {6, 1, 6}, .cost = 4);
 *     wu_way_link(cx, .from = ladder_foot, .to = ladder_top, .kind = LADDER);
 *
 * Questions see every solid, cost and link so far, and change nothing in the world. Bodies are never in a
 * path's way. A number that is NaN or out of range is an error, and the call returns nothing, false or null. */
#ifndef WINDUP_WAYS_H
#define WINDUP_WAYS_H

#include <windup/body.h>
#include <windup/event.h>

WU_EXTERN_C_BEGIN

#define WU_MAX_WAY_COST 1000.0f

typedef struct WuTrip {
    WuEntity entity; /* Starts where this is, with its body. */
    WuVec3 from;     /* These two are for when `entity` is null. */
    WuBody body;
    WuVec3 to;  /* A point in the air means the ground under it. */
    float stop; /* Coming this near counts as reaching it. */
} WuTrip;

typedef struct WuPathPoint {
    WuVec3 position;
    bool link; /* A link leads from here to the next point. */
    int kind;  /* That link's. */
} WuPathPoint;

typedef struct WuPath {
    /* The start, each corner, and the end. Seen from above the way between two is straight, and it keeps to the
     * ground. They are Windup's, and last until the next call that gives a path, or until the hook returns. */
    const WuPathPoint *points;
    uint32_t count;
    float length; /* In metres, whatever the costs. */
    bool reaches; /* If not, the path leads as near as the body can come. */
} WuPath;

#define wu_path(cx, ...) wu_path_find(cx, &(WuTrip){__VA_ARGS__})
WuPath wu_path_find(WuContext *cx, const WuTrip *trip);
/* INFINITY if the goal can't be reached. */
#define wu_path_length(cx, ...) wu_path_measure(cx, &(WuTrip){__VA_ARGS__})
float wu_path_measure(WuContext *cx, const WuTrip *trip);
#define wu_reachable(cx, ...) wu_path_exists(cx, &(WuTrip){__VA_ARGS__})
bool wu_path_exists(WuContext *cx, const WuTrip *trip);
/* The way that a seeker has still to go. It has no points if the entity isn't seeking. */
WuPath wu_way_of(WuContext *cx, WuEntity entity);

/* A cost or a link. */
WU_HANDLE(WuWayMark);

/* A box or an upright cylinder, given as a solid is, in which ground is dearer to walk on. It slows nobody. */
typedef struct WuWayCost {
    WuVec3 position, size;
    float radius, yaw;
    /* A metre here counts as this many, from 1 to WU_MAX_WAY_COST. Where several overlap, the dearest counts.
     */
    float cost;
} WuWayCost;

/* Lasts as long as the scope. */
#define wu_way_cost(cx, ...) wu_way_add_cost(cx, &(WuWayCost){__VA_ARGS__})
WuWayMark wu_way_add_cost(WuContext *cx, const WuWayCost *cost);

/* A jump, a ladder or a lift. Each end must be within a metre of where the body's rim can stand. */
typedef struct WuWayLink {
    WuVec3 from, to;
    bool one_way;
    float cost;      /* A metre of it counts as this many, from 1 to WU_MAX_WAY_COST. 0 means 1. */
    uint32_t layers; /* Bodies with any of these may take it. 0 means all. */
    int kind;        /* The game's own, to tell a ladder from a jump. */
} WuWayLink;

/* Lasts as long as the scope. */
#define wu_way_link(cx, ...) wu_way_add_link(cx, &(WuWayLink){__VA_ARGS__})
WuWayMark wu_way_add_link(WuContext *cx, const WuWayLink *link);
/* Ends a cost or a link before its scope does. True the first time only. */
bool wu_way_mark_end(WuContext *cx, WuWayMark mark);

/* Sent to a seeker that has come to a link on its way. It stands there until the game has taken it across, and
 * walks on once it is on the ground somewhere else. */
WU_DECLARE_EVENT(WuLinkReached, {
    WuVec3 from, to; /* In the direction that it is going, at places where its body can stand. */
    int kind;
    WuEntity owner; /* Whose hook made the link. */
});

WU_EXTERN_C_END

#endif
