/* The harness. A workload is one job done by several entrants: Windup through its public API, a bare C loop,
 * and the peers that are installed. They take turns for some rounds, and each one's best round counts. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <windup/types.h>

WU_EXTERN_C_BEGIN

enum { MAX_FIGURES = 4, MAX_SIZES = 3, MAX_ENTRANTS = 4 };

typedef struct Figure {
    const char *name, *unit;
    double value;
} Figure;

/* One round of one entrant. It sets up for `n` and `seed`, does the work between bench_start and bench_stop,
 * and leaves a checksum of its result. */
typedef struct Trial {
    uint32_t n;
    uint64_t seed;
    const char *level; /* The file that --level names, or NULL. */
    uint64_t checksum;
    double started, seconds, operations;
    Figure figures[MAX_FIGURES];
} Trial;

/* These may be called many times in a trial. The clock is the thread's processor time. */
void bench_start(Trial *trial);
void bench_stop(Trial *trial, double operations);
/* Something to report beside the time, such as the quality of the result. */
void bench_figure(Trial *trial, const char *name, double value, const char *unit);
/* Zeroed memory, for free(). Running out ends the program. */
void *bench_allocate(size_t count, size_t size);
/* How many ticks of `n` things make up about `total` steps of one thing. */
uint32_t bench_ticks(uint32_t n, uint32_t total, uint32_t least);

typedef struct Entrant {
    const char *impl;
    void (*run)(Trial *trial);
    uint32_t largest;          /* It sits out larger sizes. 0: none. */
    double targets[MAX_SIZES]; /* Its time over Windup's should be this at least, at each size. 0: no target. */
} Entrant;

typedef struct Workload {
    int order; /* In the report. */
    const char *name;
    const char *unit; /* Begins with "ns", "us" or "ms". */
    uint32_t sizes[MAX_SIZES];
    Entrant entrants[MAX_ENTRANTS]; /* Windup first. One whose `run` is NULL isn't installed. */
    uint32_t rounds;                /* 0 means 11. */
    bool checksums_differ;
} Workload;

void bench_add(const Workload *workload);

/* Defines a workload, which the program then finds by itself. */
#define WORKLOAD(identifier, ...) \
    static const Workload identifier##_workload = {__VA_ARGS__}; \
    __attribute__((constructor)) static void add_##identifier(void) { bench_add(&identifier##_workload); } \
    struct Workload

/* The dice of the workloads: the same few instructions for every entrant. */
static inline uint32_t bench_below(uint32_t *state, uint32_t count) {
    *state = *state * 1664525u + 1013904223u;
    return (uint32_t)((uint64_t)*state * count >> 32);
}

static inline uint32_t bench_dice(uint64_t seed, uint32_t index) {
    return (uint32_t)(((seed << 32 | index) * 0x9E3779B97F4A7C15u) >> 32);
}

WU_EXTERN_C_END

#endif
