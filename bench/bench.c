#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void bench_start(Trial *trial) { trial->started = now(); }

void bench_stop(Trial *trial, double operations) {
    trial->seconds += now() - trial->started;
    trial->operations += operations;
}

void bench_figure(Trial *trial, const char *name, double value, const char *unit) {
    size_t i = 0;
    while (i < MAX_FIGURES - 1 && trial->figures[i].name) i++;
    trial->figures[i] = (Figure){name, unit, value};
}

void *bench_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (memory) return memory;
    fputs("windup-bench: out of memory\n", stderr);
    exit(1);
}

uint32_t bench_ticks(uint32_t n, uint32_t total, uint32_t least) {
    return total / n > least ? total / n : least;
}
