/* Space, for the world and the folders above. */
#ifndef WU_SPACE_SPACE_H
#define WU_SPACE_SPACE_H

#include "base/coder.h"
#include "base/modules.h"

bool wu_space_create(WuWorld *world);
/* As every tick begins, paused or not: the present poses become the previous ones. */
void wu_space_begin_tick(WuWorld *world);
/* After the forms phase, paused or not: notes what a click went down on. */
void wu_space_read_pointer(WuWorld *world);
/* The movement phase, in ticks that aren't paused. */
void wu_space_step(WuWorld *world);
void wu_space_state(WuCoder *coder);
void wu_space_node_state(WuCoder *coder, uint32_t node, WuEntity owner);
bool wu_places_make_room(WuWorld *world, uint32_t index);
void wu_space_hash(const WuWorld *world, WuHasher *hasher);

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

#endif
