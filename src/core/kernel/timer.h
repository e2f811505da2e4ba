/* Timers, for the folders that build on them. */
#ifndef WU_KERNEL_TIMER_H
#define WU_KERNEL_TIMER_H

#include "base/hash.h"
#include "base/modules.h"
#include <windup/time.h>

typedef enum WuTimerClock {
    WU_GAME_CLOCK,
    WU_REAL_CLOCK,
    WU_RUNNING_CLOCK, /* Ticks that aren't paused, whatever the time scale. */
    WU_TIMER_CLOCKS,
} WuTimerClock;

bool wu_timers_create(WuWorld *world);
/* Fires what is due. Runs hooks. */
void wu_timers_step(WuWorld *world);
uint32_t wu_timers_count(const WuWorld *world);
/* Jumps game time, as loading a save does. Timers keep the time that they have left. */
void wu_timers_set_game_time(WuWorld *world, uint64_t game_time);

/* A one-shot timer in the scope of `cx`. 0 ticks means 1. */
WuTimer wu_timer_arm(WuContext *cx, WuTimerClock clock, uint32_t ticks, WuHook *hook);
/* Arms it again in place, also from its own hook. False if it has ended. */
bool wu_timer_rearm(WuWorld *world, WuTimer timer, WuTimerClock clock, uint32_t ticks);

#endif
