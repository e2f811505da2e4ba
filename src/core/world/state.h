/* The whole world through a coder. */
#ifndef WU_WORLD_STATE_H
#define WU_WORLD_STATE_H

#include "base/coder.h"

/* Hashes, saves or loads every module. To be loaded, a world must be as it was when it was made. */
void wu_world_state(WuCoder *coder);

#endif
