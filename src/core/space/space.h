/* Space, for the world and the folders above. */
#ifndef WU_SPACE_SPACE_H
#define WU_SPACE_SPACE_H

#include "body/place.h"
#include "body/saved.h"
#include "camera/lens.h"
#include "way/saved.h"

bool wu_space_create(WuWorld *world);
/* As every tick begins, paused or not: the present poses become the previous ones. */
void wu_space_begin_tick(WuWorld *world);
/* The movement phase, in ticks that aren't paused. */
void wu_space_step(WuWorld *world);

#endif
