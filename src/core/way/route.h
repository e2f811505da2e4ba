/* Routes: the way to one goal for one size of body. Each has two fields. The near one is a small, fine window
 * that keeps up with the goal; the far one covers every solid, and only has to lead into the near one. */
#ifndef WU_WAY_ROUTE_H
#define WU_WAY_ROUTE_H

#include "way/field.h"
#include <windup/crowd.h>

#define WU_SIZE_CLASSES 4
/* Metres from the middle of the near window to its sides. */
#define WU_NEAR_REACH 16.0f
enum { WU_RANGE_NEAR, WU_RANGE_FAR, WU_RANGES };

typedef struct WuDestination {
    WuEntity entity;
    WuVec2 point;
    uint32_t size_class;
} WuDestination;

typedef struct WuRoute {
    WuFlow flows[WU_RANGES];
    WuDestination destination;
    uint32_t kept; /* The last run tick in which a plan wanted it. */
} WuRoute;

typedef struct WuRoutes {
    WU_ARRAY(WuRoute) all; /* Route 0 knows no way. */
    WuMarch marches[WU_RANGES];
    uint32_t turn[WU_RANGES]; /* The route that each march works for, or last did. */
    bool busy[WU_RANGES];
    uint32_t version;
} WuRoutes;

/* A route follows a point that moves no further than this in a tick. */
#define WU_SAME_GOAL_WITHIN 1.0f

static inline bool wu_near_goal(WuEntity a, WuVec2 a_point, WuEntity b, WuVec2 b_point, float within) {
    return wu_same(a, b) &&
           (!wu_is_null(a) || fabsf(a_point.x - b_point.x) + fabsf(a_point.y - b_point.y) <= within);
}

/* The route to a destination, kept for this tick; `guess` is last tick's. 0 if none can be had. */
uint8_t wu_route_keep(WuWorld *world, const WuDestination *destination, uint8_t guess);
/* Does one tick's slice of the work on fields. */
void wu_routes_step(WuWorld *world);

/* The arrows at four points, or 0 to go straight. */
WU_INLINE WuMask wu_route_at(const WuRoute *route, WuLanes x, WuLanes z) {
    const WuFieldWindow *near = &route->flows[WU_RANGE_NEAR].window;
    WuMask arrows = wu_flow_at(&route->flows[WU_RANGE_FAR], x, z);
    /* Most of a large crowd is nowhere near. */
    WuLanes across = wu_lanes_abs(x - (near->low.x + WU_NEAR_REACH)),
            along = wu_lanes_abs(z - (near->low.y + WU_NEAR_REACH));
    if (wu_mask_bits(wu_lanes_max(across, along) < WU_NEAR_REACH)) {
        WuMask fine = wu_flow_at(&route->flows[WU_RANGE_NEAR], x, z), unknown = fine == WU_ARROW_UNKNOWN;
        arrows = (arrows & unknown) | (fine & ~unknown);
    }
    return arrows & (arrows != WU_ARROW_UNKNOWN);
}

#endif
