/* What way-finding and the crowd keep, for the files of this folder. */
#ifndef WU_WAY_STATE_H
#define WU_WAY_STATE_H

#include "way/guide.h"
#include "way/plan.h"
#include "way/pool.h"
#include "way/sample.h"
#include "way/search.h"
#include <windup/ways.h>

/* How far a link's end may be from where a body's rim can come. */
#define WU_LINK_REACH 1.0f

/* Adds an item to an array in the pool. False if memory runs out. */
#define WU_POOL_PUSH(world, array, item) \
    (wu_pool_reserve(world, array, (array)->count + 1) && ((array)->items[(array)->count++] = (item), true))

typedef struct WuCostRecord {
    WuOutline outline;
    float bottom, top, cost;
    uint32_t node;
} WuCostRecord;

typedef struct WuLinkRecord {
    WuWayLink link; /* With its defaults filled in. */
    WuEntity owner;
    uint32_t node;
} WuLinkRecord;

/* Where the level has changed lately. Changes that touch, or are too many, are put together. */
typedef struct WuChange {
    WuRectangle area;
    uint32_t tick; /* The last, plus one. 0 in an unused record. */
} WuChange;

#define WU_CHANGES 8
/* A change is remembered until every seeker has had a look. */
#define WU_CHANGE_TICKS 128

/* A search that a crowd shares. */
typedef struct WuCrowdSearch {
    WuSearch search;
    uint32_t version; /* Of the meshes, when it began. */
    uint32_t plan, anchor, used;
    bool obstructed; /* The goal is in a freestanding solid, or too near to one for the body. */
    WuOutline obstacle;
} WuCrowdSearch;

/* A body that one lane of a batch touches although the grid doesn't show it. */
typedef struct WuContact {
    uint32_t next;
    uint32_t other_and_lane;
} WuContact;

/* What a chunk of the crowd has to tell, after its step. */
typedef struct WuChunkReport {
    float stride; /* Its longest. */
    /* A bit for each of its bodies that is to look at its way, and for each that others slowed. */
    uint64_t due[2], blocked[2];
} WuChunkReport;

typedef struct WuWays {
    WuPlans plans;
    WU_ARRAY(WuGuide) guides; /* By actor index. */
    WU_ARRAY(WuRoute) routes; /* Route 0 is none. */
    uint32_t first_unused_route, routes_in_use;
    WU_ARRAY(WuCostRecord) costs;
    WU_ARRAY(WuLinkRecord) links;
    uint32_t changed, changed_before; /* The last two ticks in which the level changed, plus one. */
    uint32_t goal_leapt;              /* The last tick in which a crowd's goal went far at once, plus one. */
    WuChange changes[WU_CHANGES];
    uint8_t cost_class, link_class;

    /* The rest is caches and room to work in. */
    WuPool pool;
    WU_ARRAY(WuNavMesh *) meshes;
    uint32_t version; /* Goes up whenever a tile may have been dropped. */
    WuSearch search;  /* For one walker at a time. */
    WU_ARRAY(WuCrowdSearch) crowd_searches;
    WU_ARRAY(WuPathPoint) path;
    WuSampling *sampling;
    WU_ARRAY(WuPatch) new_patches;
    WU_ARRAY(WuBorder) new_borders;
    WU_ARRAY(WuPortal) new_portals;
    WU_ARRAY(WuPatch *) flood;
    uint32_t floods;

    WU_ARRAY(uint32_t) first_contacts; /* For each batch. */
    WU_ARRAY(WuContact) contacts;
    WU_ARRAY(WuVec2) heights; /* The bottom and top of each entry, while some body is off the ground. */
    WU_ARRAY(WuChunkReport) reports;
} WuWays;

/* For this many ticks after the level or a crowd's goal has changed, every seeker looks at least this often. */
#define WU_ROUSED_TICKS 64

static inline bool wu_ways_are_roused(const WuWorld *world) {
    const WuWays *ways = world->space->ways;
    uint32_t last = ways->changed > ways->goal_leapt ? ways->changed : ways->goal_leapt;
    return last && world->clock->run_ticks + 1 - last <= WU_ROUSED_TICKS;
}

/* crowd.c */
bool wu_crowd_reserve(WuWorld *world, uint32_t bodies);
void wu_crowd_step(WuWorld *world);

/* order.c */
void wu_orders_create(WuWorld *world);
/* The plan of its newest order, and the product of its speed scales. */
void wu_orders_weigh(const WuWorld *world, uint32_t index, uint32_t *followed, float *pace);
/* Works out its plan and pace again, after its orders or its body changed. */
void wu_orders_apply(WuWorld *world, uint32_t index);

/* marks.c */
void wu_marks_create(WuWorld *world);
/* A solid, a cost or a link has come or gone in this area. */
void wu_ways_touch(WuWorld *world, WuRectangle area);

/* path.c */
/* How far above or below its feet a goal can be and still be level with a body. Another storey never is. */
static inline float wu_level_within(const WuBody *body) {
    return wu_min(2 * body->radius, 0.95f * body->height);
}
/* How far a body at a point is from a goal. Height counts unless the goal is level with it. */
float wu_goal_distance(WuVec3 from, const WuBody *body, WuVec2 goal, WuGoalHeights heights);
/* Lists the points of a body's way in WuWays.path. Its `reaches` is left false. */
WuPath wu_path_trace(WuNavMesh *mesh, uint32_t layers, WuVec3 from, WuVec3 goal, float stop, WuVec3 *end);

#endif
