/* Tweens, for the world. */
#ifndef WU_TWEEN_TWEENS_H
#define WU_TWEEN_TWEENS_H

#include "base/coder.h"

bool wu_tweens_create(WuWorld *world);
/* In every tick, paused or not, before anything moves. */
void wu_tweens_step(WuWorld *world);
void wu_tweens_state(WuCoder *coder);

#endif
