/* The work itself, which every entrant of churn, tick, fsm, events, timers and snapshot shares, so that only
 * the framework round it differs. */
#ifndef BENCH_JOBS_H
#define BENCH_JOBS_H

#include "bench.h"
#include <windup/math.h>

WU_EXTERN_C_BEGIN

/* What hooks and listeners add their results to. */
extern uint64_t job_sum;

/* Which things each tick picks: `per_tick` different ones, for PLAN_TICKS ticks, and then the same again. */
enum { PLAN_TICKS = 128 };
uint32_t *plan_picks(const Trial *trial, uint32_t per_tick);
static inline const uint32_t *picks_of(const uint32_t *plan, uint32_t per_tick, uint32_t tick) {
    return plan + (size_t)(tick % PLAN_TICKS) * per_tick;
}

typedef struct Churned {
    uint32_t id;
    float rest[7];
} Churned;
static inline uint32_t churn_ticks(const Trial *trial) { return bench_ticks(trial->n, 2000000, 20); }
static inline void churned_show(const Churned *thing) { job_sum += thing->id; }
static inline void churned_hide(const Churned *thing) { job_sum += 3 * (uint64_t)thing->id; }

typedef struct Mover {
    WuVec3 position, velocity;
} Mover;
static inline uint32_t tick_ticks(const Trial *trial) { return bench_ticks(trial->n, 10000000, 20); }
Mover mover_at(const Trial *trial, uint32_t index);
uint64_t position_checksum(WuVec3 position);

typedef struct Walker {
    uint32_t a, b, c, d;
    uint32_t left, dice, exits, unused;
} Walker;
enum { FSM_WARM_UP = 200 };
static inline uint32_t fsm_ticks(const Trial *trial) { return bench_ticks(trial->n, 4000000, 60); }
static inline void walker_enter(Walker *walker) { walker->left = 10 + bench_below(&walker->dice, 81); }
static inline void walker_exit(Walker *walker) { walker->exits++; }
/* Each state's own line. True when it is time to leave. */
static inline bool walker_update(Walker *walker, int state) {
    if (state == 0) walker->a += 1;
    if (state == 1) walker->b += walker->a;
    if (state == 2) walker->c ^= walker->b + walker->left;
    if (state == 3) walker->d -= walker->c;
    return --walker->left == 0;
}
static inline uint64_t walker_checksum(const Walker *walker) {
    return (uint64_t)walker->a + walker->b + walker->c + walker->d + walker->exits;
}

typedef struct Note {
    uint32_t numbers[4];
} Note;
enum { NOTE_TYPES = 8, NOTE_LISTENERS = 3 };
static inline uint32_t event_ticks(const Trial *trial) { return bench_ticks(trial->n, 500000, 2); }
static inline Note note_numbered(uint32_t number) {
    Note note = {{number, number + 1, number + 2, number + 3}};
    return note;
}
static inline void note_heard(const Note *note, uint32_t type, uint32_t listener) {
    job_sum += note->numbers[listener] + type;
}
#define EACH_NOTE_TYPE(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7)

enum { TIMERS_WARM_UP = 600, LONGEST_TIMER = 600 };
static inline uint32_t timer_ticks(const Trial *trial) { return bench_ticks(trial->n, 20000000, 300); }
/* Draws an owner's next duration in ticks. The sum counts arms in its high half, and mixes them in its low. */
static inline uint32_t timer_duration(uint32_t *dice) {
    job_sum += (uint64_t)1 << 32 | (*dice >> 28);
    return 1 + bench_below(dice, LONGEST_TIMER);
}

typedef struct Saved {
    uint32_t numbers[16];
} Saved;
static inline uint32_t snapshot_repeats(const Trial *trial) { return bench_ticks(trial->n, 2000000, 2); }

#ifdef BENCH_HAS_ENTT
void entt_churn(Trial *trial);
void entt_tick(Trial *trial);
void entt_events(Trial *trial);
void entt_snapshot(Trial *trial);
#else
#define entt_churn NULL
#define entt_tick NULL
#define entt_events NULL
#define entt_snapshot NULL
#endif
#ifdef BENCH_HAS_MSM
void msm_fsm(Trial *trial);
#else
#define msm_fsm NULL
#endif
#ifdef BENCH_HAS_HEAP
void heap_timers(Trial *trial);
#else
#define heap_timers NULL
#endif

WU_EXTERN_C_END

#endif
