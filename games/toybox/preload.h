/* Loading ahead, so that nothing arrives late in the middle of a fight. */
#ifndef TOYBOX_PRELOAD_H
#define TOYBOX_PRELOAD_H

#include <windup/windup.h>

/* Every prefab of a round, for as long as the scope lasts. The rules must have been read. */
void preload_toys(WuContext *cx);

#endif
