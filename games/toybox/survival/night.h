/* Survival's ten minutes. */
#ifndef TOYBOX_SURVIVAL_NIGHT_H
#define TOYBOX_SURVIVAL_NIGHT_H

#include <windup/windup.h>

/* One tick: sends the enemies that are due, lightens the sky, and at last fires DawnBroke. */
void advance_night(WuContext *cx);

#endif
