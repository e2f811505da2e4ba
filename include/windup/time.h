/* Clocks, pause holds and timers.
 *
 * Durations are in game time unless a name says "real", and round to the nearest tick (one at least). Game
 * time follows the time scale and stops while any hold exists. Holds and scales count from the next tick. */
#ifndef WINDUP_TIME_H
#define WINDUP_TIME_H

#include <windup/names.h>

WU_EXTERN_C_BEGIN

#define WU_TICKS_PER_SECOND 60
#define WU_TICK_SECONDS (1.0f / WU_TICKS_PER_SECOND)

WU_HANDLE(WuTimer);
WU_HANDLE(WuHold);

/* Real time: the number of this step. The first is 1, and what happens before it is at tick 0. */
uint32_t wu_tick(WuContext *cx);
/* Game time in whole ticks, and in seconds. Store a deadline as wu_now(cx) + wu_ticks(seconds). */
uint32_t wu_now(WuContext *cx);
double wu_time(WuContext *cx);
/* A duration as the nearest number of ticks; 0 for a negative one or NaN. */
uint32_t wu_ticks(float seconds);
/* Seconds of game time since, and until, a value of wu_now. Never negative. */
float wu_seconds_since(WuContext *cx, uint32_t then);
float wu_seconds_until(WuContext *cx, uint32_t deadline);

/* Stops game time, entities and their machines for as long as the scope lasts. Forms, procedures, listeners,
 * exits and hides still run. */
WuHold wu_pause(WuContext *cx);
/* Multiplies the speed of game time for as long as the scope lasts. The product is capped at 16. */
WuHold wu_scale_time(WuContext *cx, float scale);
/* Ends a hold or a scale early. True the first time only. */
bool wu_release(WuContext *cx, WuHold hold);
/* Whether game time stands still in this tick. */
bool wu_paused(WuContext *cx);
float wu_time_scale(WuContext *cx);

/* Runs `hook` in the present scope, once or repeatedly. Timers due in one tick fire in the order armed. */
WuTimer wu_after(WuContext *cx, float seconds, WuHook *hook);
WuTimer wu_every(WuContext *cx, float seconds, WuHook *hook);
WuTimer wu_after_real(WuContext *cx, float seconds, WuHook *hook);
WuTimer wu_every_real(WuContext *cx, float seconds, WuHook *hook);
/* These give the hook its name, for saves. */
#define wu_after(cx, seconds, hook) wu_after(cx, seconds, WU_NAMED_HOOK(hook))
#define wu_every(cx, seconds, hook) wu_every(cx, seconds, WU_NAMED_HOOK(hook))
#define wu_after_real(cx, seconds, hook) wu_after_real(cx, seconds, WU_NAMED_HOOK(hook))
#define wu_every_real(cx, seconds, hook) wu_every_real(cx, seconds, WU_NAMED_HOOK(hook))
/* Sets a timer to fire `seconds` from now, also from its own hook. A repeating one takes that as its period.
 * False if it has ended. */
bool wu_timer_restart(WuContext *cx, WuTimer timer, float seconds);
/* True the first time only. */
bool wu_timer_cancel(WuContext *cx, WuTimer timer);
/* Seconds until it fires, or 0 if it has ended. */
float wu_timer_remaining(WuContext *cx, WuTimer timer);
/* The timer whose hook is running, or null. */
WuTimer wu_this_timer(WuContext *cx);

WU_EXTERN_C_END

#endif
