#include "input/input.h"

bool wu_input_create(WuWorld *world) {
    (void)world;
    return true;
}

void wu_input_begin_tick(WuWorld *world, const WuInput *input) {
    (void)world;
    (void)input;
}

void wu_input_hash(const WuWorld *world, WuHasher *hasher) {
    (void)world;
    (void)hasher;
}
