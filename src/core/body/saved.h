/* Bodies and the ground in the hash and in saves. All else in this folder is a cache, or is worked out again.
 */
#ifndef WU_BODY_SAVED_H
#define WU_BODY_SAVED_H

#include "kernel/saved.h"

/* Floors, poses, bodies, motions and zones. */
void wu_bodies_state(WuCoder *coder);
void wu_solid_state(WuCoder *coder, uint32_t node, WuEntity owner);

#endif
