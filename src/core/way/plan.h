/* Plans: what orders ask for. Equal orders share one, so a goal is looked up once a tick for a whole crowd. */
#ifndef WU_WAY_PLAN_H
#define WU_WAY_PLAN_H

#include "base/hash.h"
#include "way/sample.h"

typedef enum WuGait { WU_STAND, WU_SEEK, WU_FLEE, WU_STEER, WU_STRAFE } WuGait;

/* This many seekers with one plan share a search, which costs about as much as a few dozen of their own. */
#define WU_FEWEST_TO_SHARE 32

/* A crowd's searches spread from anchors, which keep up with the goal in jumps, since each jump costs a search.
 * Seekers within WU_NEAR_RANGE go by the first. Each further one serves four times as far, and lags as much
 * more. */
#define WU_ANCHORS 3
#define WU_NEAR_RANGE 24.0f

typedef struct WuAim {
    WuVec2 point; /* To steer or strafe, a velocity. */
    float speed, stop;
} WuAim;

typedef struct WuPlan {
    WuAim aim;   /* For an entity, `point` follows it. */
    float girth; /* How near to the goal a seeker's rim can come, or WU_OVERSIZE for a goal that is no obstacle.
                  */
    WuGoalHeights heights;
    WuEntity entity; /* Null for a point. */
    float height;    /* Of a point, as it was given. */
    WuVec3 anchors[WU_ANCHORS];
    uint32_t users;
    uint32_t next;       /* In its bucket, or among the unused. */
    uint32_t goal_index; /* The actor that it leads to, which may be a decoy, or 0. */
    uint32_t search;     /* A guess at its crowd's search. */
    uint32_t version;    /* Of the meshes, plus one, when a point's heights were found. */
    uint8_t asked;       /* A WuGait. */
    uint8_t gait;        /* The same, or WU_STAND once its entity has gone. */
    bool anchored;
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
/* Whether they seek one entity, or points so near that what a seeker knows of its way still holds. */
bool wu_plans_agree(const WuPlan *a, const WuPlan *b);
void wu_plan_find_goal(const WuWorld *world, WuPlan *plan);
/* Finds where each goal is in this tick. */
void wu_plans_aim(WuWorld *world);

/* How near a seeker has to come. */
static inline float wu_plan_stop(const WuPlan *plan, const WuBody *body) {
    return wu_max(plan->aim.stop, body->radius + plan->girth);
}

#endif
