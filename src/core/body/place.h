/* An entity's place from its show to its end, for the folders above. */
#ifndef WU_BODY_PLACE_H
#define WU_BODY_PLACE_H

#include "base/modules.h"
#include <windup/pose.h>

/* Gives an entity a pose, with no motion from a previous one, and sets WU_ACTOR_POSED. An entity without one
 * is at the origin, and gets one when it is first moved. False if memory runs out. */
bool wu_space_add(WuWorld *world, WuEntity entity, WuPose pose);
/* A posed entity was hidden: it leaves queries and blocks nothing, but its hide hook can read its pose. */
void wu_space_retire(WuWorld *world, WuEntity entity);
/* A posed entity has gone. What it owned has ended, and its children have been hidden. */
void wu_space_remove(WuWorld *world, WuEntity entity);
/* The child's pose becomes relative to the parent; there is no cycle. False if memory runs out. */
bool wu_space_attach(WuWorld *world, WuEntity child, WuEntity parent);
/* The child keeps its place in the world. */
void wu_space_detach(WuWorld *world, WuEntity child);

/* Moves a posed entity across the floor by a vector in its own space, along any solids that stop its body, and
 * then turns it. A frozen body stays as it is. */
void wu_space_advance(WuWorld *world, uint32_t index, WuVec3 by, float turn);

#endif
