/* Sound, for the world. */
#ifndef WU_SOUND_SOUND_H
#define WU_SOUND_SOUND_H

#include "base/hash.h"
#include "base/modules.h"

bool wu_sounds_create(WuWorld *world);
/* Last in every tick, paused or not. */
void wu_sounds_step(WuWorld *world);
void wu_sounds_hash(const WuWorld *world, WuHasher *hasher);

#endif
