/* Plans: what orders ask for. Equal orders share one, so a goal is looked up once a tick for a whole crowd. */
#ifndef WU_WAY_PLAN_H
#define WU_WAY_PLAN_H

#include "base/hash.h"
#include "way/route.h"

typedef enum WuGait { WU_STAND, WU_SEEK, WU_FLEE, WU_STEER, WU_STRAFE } WuGait;

typedef struct WuAim {
    WuVec2 point; /* To steer or strafe, a velocity. */
    float speed, stop;
} WuAim;

typedef struct WuPlan {
    WuAim aim;   /* For an entity, `point` follows it. */
    float girth; /* How near to the goal a seeker's rim can come, or WU_OVERSIZE for a goal that is no obstacle.
                  */
    WuEntity entity; /* Null for a point. */
    uint32_t users;
    uint32_t follower;    /* The latest actor to follow it. */
    uint32_t next;        /* In its bucket, or among the unused. */
    uint8_t asked;        /* A WuGait. */
    uint8_t gait;         /* The same, or WU_STAND once its entity has gone. */
    uint8_t size_classes; /* A bit for each that has followed it. */
    uint8_t routes[WU_SIZE_CLASSES];
} WuPlan;

typedef struct WuDecoy {
    WuEntity original, decoy;
    uint32_t node;
} WuDecoy;

typedef struct WuPlans {
    WU_ARRAY(WuPlan) all; /* Plan 0 is to stand. */
    uint32_t first_unused;
    WU_ARRAY(uint32_t) buckets; /* By hash: a power of two, and no fewer than the plans. */
    WU_ARRAY(WuDecoy) decoys;
    uint8_t order_class, pace_class, decoy_class;
} WuPlans;

bool wu_plans_prepare(WuWorld *world);
/* A plan like `wanted`, with one more user, to take the place of plan `old`. 0 if memory runs out. */
uint32_t wu_plan_take(WuWorld *world, const WuPlan *wanted, uint32_t old);
void wu_plan_give(WuPlans *plans, uint32_t index);
void wu_plan_hash(const WuPlan *plan, WuHasher *hasher);
/* Finds where each goal is in this tick, and the routes to it. */
void wu_plans_aim(WuWorld *world);

#endif
