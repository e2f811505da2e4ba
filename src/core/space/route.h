/* Routes: the way to one goal for one size of body. Each has two fields. The near one is a small, fine window
 * that keeps up with the goal; the far one covers every solid, and only has to lead into the near one. */
#ifndef WU_SPACE_ROUTE_H
#define WU_SPACE_ROUTE_H

#include "space/field.h"
#include <windup/crowd.h>

#define WU_SIZE_CLASSES 4
enum { WU_NEAR, WU_FAR, WU_RANGES };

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
} WuRoutes;

static inline uint32_t wu_size_class(float radius) {
    return (uint32_t)(radius > 0.65f) + (uint32_t)(radius > 1.4f) + (uint32_t)(radius > 3);
}

static inline bool wu_same_goal(WuEntity a, WuVec2 a_point, WuEntity b, WuVec2 b_point) {
    return wu_same(a, b) && (!wu_is_null(a) || (a_point.x == b_point.x && a_point.y == b_point.y));
}

/* The route to a destination, kept for this tick; `guess` is last tick's. 0 if none can be had. */
uint8_t wu_route_keep(WuWorld *world, const WuDestination *destination, uint8_t guess);
/* Does one tick's slice of the work on fields. */
void wu_routes_step(WuWorld *world);

/* The way from a point, or zero to go straight. */
static inline WuArrow wu_route_at(const WuRoute *route, float x, float z) {
    WuArrow arrow = wu_flow_at(&route->flows[WU_NEAR], x, z);
    if (arrow.x == WU_ARROW_UNKNOWN) arrow = wu_flow_at(&route->flows[WU_FAR], x, z);
    return arrow.x == WU_ARROW_UNKNOWN ? (WuArrow){0, 0} : arrow;
}

#endif
