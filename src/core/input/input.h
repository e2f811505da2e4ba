/* Input, for the world and the folders above. They read actions through the public calls, and a form takes one
 * with wu_take_press in its own context. */
#ifndef WU_INPUT_INPUT_H
#define WU_INPUT_INPUT_H

#include "base/hash.h"
#include "base/modules.h"
#include <windup/input.h>
#include <windup/settings.h>

bool wu_input_create(WuWorld *world);
/* The first phase of a tick, after the clock has advanced. `input` may be NULL. */
void wu_input_begin_tick(WuWorld *world, const WuInput *input);
void wu_input_hash(const WuWorld *world, WuHasher *hasher);

/* What wu_pointer_over_ui says, until it is set again. */
void wu_input_set_over_ui(WuWorld *world, bool over_ui);
/* False, in a nanosecond, if no action is down, came up or was cancelled, and the pointer is where it was. */
bool wu_input_active(const WuWorld *world);

#endif
