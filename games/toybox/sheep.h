/* The wind-up sheep, which draws every enemy away from the player. */
#ifndef TOYBOX_SHEEP_H
#define TOYBOX_SHEEP_H

#include <windup/windup.h>

WU_DECLARE_KIND(Sheep, {
    WuVec3 goal;
    uint32_t leaves_at;
});

void gather_sheep_points(WuContext *cx, int points);
bool sheep_is_ready(WuContext *cx);
/* Does nothing unless it is ready. */
void call_sheep(WuContext *cx);
void publish_sheep(WuContext *cx);

#endif
