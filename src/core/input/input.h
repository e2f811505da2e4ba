/* Input, for the world and the folders above. */
#ifndef WU_INPUT_INPUT_H
#define WU_INPUT_INPUT_H

#include "base/hash.h"
#include "base/modules.h"
#include <windup/input.h>

bool wu_input_create(WuWorld *world);
/* The first phase of a tick, after the clock has advanced. `input` may be NULL. */
void wu_input_begin_tick(WuWorld *world, const WuInput *input);
void wu_input_hash(const WuWorld *world, WuHasher *hasher);

#endif
