/* What way-finding and the crowd keep, for the files of this folder. */
#ifndef WU_WAY_STATE_H
#define WU_WAY_STATE_H

#include "body/state.h"
#include "way/plan.h"
#include "way/route.h"

/* A body that one lane of a batch touches although the grid doesn't show it. */
typedef struct WuContact {
    uint32_t next;
    uint32_t other_and_lane;
} WuContact;

typedef struct WuWays {
    WuPlans plans;
    WuRoutes routes;

    WU_ARRAY(uint32_t) first_contacts; /* For each batch. */
    WU_ARRAY(WuContact) contacts;
    WU_ARRAY(WuVec2) heights; /* The bottom and top of each entry, while some body is off the ground. */
    WU_ARRAY(float) strides;  /* The longest step in each chunk of the crowd. */
} WuWays;

/* crowd.c */
bool wu_crowd_reserve(WuWorld *world, uint32_t bodies);
void wu_crowd_step(WuWorld *world);

/* order.c */
void wu_orders_create(WuWorld *world);
/* Works out its plan and pace again, after its orders or its body changed. */
void wu_orders_apply(WuWorld *world, uint32_t index);

#endif
