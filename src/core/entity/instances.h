/* The instance pool, for the world. */
#ifndef WU_ENTITY_INSTANCES_H
#define WU_ENTITY_INSTANCES_H

#include "base/modules.h"

bool wu_instances_create(WuWorld *world);
/* Matches the objects to the claims, which a restored snapshot has changed with no release. */
void wu_instances_restored(WuWorld *world);
/* After the last hook, while the heap stands. Safe on a world that was only partly made. */
void wu_instances_destroy(WuWorld *world);
void wu_instances_age(WuWorld *world);

/* At the end of each step. */
static inline void wu_instances_tick(WuWorld *world) {
    if (WU_UNLIKELY(world->instance_pool != NULL)) wu_instances_age(world);
}

#endif
