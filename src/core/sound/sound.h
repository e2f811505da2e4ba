/* Sound, for the world. */
#ifndef WU_SOUND_SOUND_H
#define WU_SOUND_SOUND_H

#include "base/coder.h"

bool wu_sounds_create(WuWorld *world);
/* Last in every tick, paused or not. */
void wu_sounds_step(WuWorld *world);
void wu_sounds_state(WuCoder *coder);
/* For a load. NULL if memory runs out. */
const struct WuCarriedSounds *wu_sounds_carry(const WuWorld *world, WuSave *scratch);

#endif
