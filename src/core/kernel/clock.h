/* Real time, game time and the world's dice. */
#ifndef WU_KERNEL_CLOCK_H
#define WU_KERNEL_CLOCK_H

#include "base/hash.h"
#include "base/modules.h"
#include <windup/random.h>
#include <windup/time.h>

/* Game time counts in fractions of a tick, so that any time scale keeps it an integer. */
#define WU_CLOCK_SHIFT 16

typedef struct WuClock {
    uint32_t tick;      /* Steps so far. */
    uint32_t run_ticks; /* Those in which the game ran. */
    uint64_t game_time;
    float dt; /* Of this tick: 0 while paused. */
    bool paused;
    uint8_t hold_class, scale_class;
    uint32_t holds;
    uint32_t scale;            /* The product of `scales`, as game time a tick. */
    WU_ARRAY(uint32_t) scales; /* Nodes. */
    WuRandom dice;
} WuClock;

bool wu_clock_create(WuWorld *world, uint64_t seed);

static inline uint32_t wu_clock_now(const WuClock *clock) {
    return (uint32_t)(clock->game_time >> WU_CLOCK_SHIFT);
}

/* Anything over a year becomes a year, which keeps deadlines from wrapping round. */
static inline float wu_clock_exact_ticks(float seconds) {
    return wu_clamp(seconds, 0, 31536000.0f) * WU_TICKS_PER_SECOND;
}

/* As wu_ticks. */
static inline uint32_t wu_clock_ticks(float seconds) {
    return (uint32_t)(int32_t)(wu_clock_exact_ticks(seconds) + 0.5f);
}

/* The game time of this tick, in the clock's fractions. */
static inline uint32_t wu_clock_passed(const WuClock *clock) {
    return (uint32_t)floorf(clock->dt * (WU_TICKS_PER_SECOND << WU_CLOCK_SHIFT) + 0.5f);
}

/* Begins a tick. Holds are looked at once, here, so that a tick runs either whole or not at all. */
static inline void wu_clock_advance(WuClock *clock) {
    uint32_t passed = clock->holds ? 0 : clock->scale;
    clock->tick++;
    clock->paused = passed == 0;
    clock->run_ticks += !clock->paused;
    clock->game_time += passed;
    clock->dt = (float)passed * (WU_TICK_SECONDS / (1 << WU_CLOCK_SHIFT));
}

#endif
