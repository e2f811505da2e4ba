#include "sound/sound.h"

bool wu_sounds_create(WuWorld *world) {
    (void)world;
    return true;
}

void wu_sounds_step(WuWorld *world) { (void)world; }

void wu_sounds_hash(const WuWorld *world, WuHasher *hasher) {
    (void)world;
    (void)hasher;
}
