/* Thousands of seekers of three sizes, chasing a runner round boxes and pillars. */
#ifndef TESTS_PORTABILITY_CROWD_H
#define TESTS_PORTABILITY_CROWD_H

#include <windup/windup.h>

WU_DECLARE_MACHINE(crowd_scene);
/* How many seekers the runner has felled. */
uint32_t crowd_felled(WuContext *cx);

#endif
