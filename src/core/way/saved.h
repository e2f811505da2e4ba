/* Orders and ways in the hash and in saves. */
#ifndef WU_WAY_SAVED_H
#define WU_WAY_SAVED_H

#include "kernel/saved.h"

void wu_ways_state(WuCoder *coder);

#endif
