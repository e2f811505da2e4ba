/* A tie makes an actor end with a scope. It is a pair of nodes, one on each side, so that whichever side goes
 * first leaves nothing behind on the other. */
#ifndef WU_KERNEL_TIE_H
#define WU_KERNEL_TIE_H

#include "kernel/node.h"

void wu_ties_create(WuWorld *world);

/* Adds a node of `class_index` to the scope of `owner`, with `actor` as its data.entity. That class's `release`
 * ends the actor, and must accept a null or retired one. False, with nothing added, on failure. */
bool wu_tie(WuContext *owner, uint8_t class_index, WuEntity actor);
/* The owner's node of that class that an actor is tied to, or 0. */
uint32_t wu_tie_find(const WuWorld *world, WuEntity actor, uint8_t class_index);
/* Undoes a tie, given the owner's node, and leaves the actor alive. */
void wu_untie(WuWorld *world, uint32_t node);

#endif
