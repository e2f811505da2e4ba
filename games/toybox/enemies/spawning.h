/* Where enemies come from: Classic's nests, Survival's waves, and the horde. */
#ifndef TOYBOX_ENEMIES_SPAWNING_H
#define TOYBOX_ENEMIES_SPAWNING_H

#include <windup/windup.h>

/* One for each ordinary breed, for as long as the scope lasts. */
void build_nests(WuContext *cx);
/* Sends the waves that are due in this tick of the round. */
void send_waves(WuContext *cx);
/* Brings the number of living enemies back up to the horde's. */
void fill_horde(WuContext *cx);
/* A free place just off screen, by preference the way that the child is going. */
WuVec3 spot_ahead(WuContext *cx, WuEntity child, float radius);

#endif
