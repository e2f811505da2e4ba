/* Orders and ways in the hash and in saves. */
#include "way/saved.h"

void wu_ways_state(WuCoder *coder) { (void)coder; }
