#include "jobs.h"

#include <stdlib.h>
#include <string.h>

uint64_t job_sum;

uint32_t *plan_picks(const Trial *trial, uint32_t per_tick) {
    uint32_t *plan = bench_allocate((size_t)PLAN_TICKS * per_tick, sizeof *plan);
    uint32_t *deck = bench_allocate(trial->n, sizeof *deck), dice = bench_dice(trial->seed, 0);
    for (uint32_t i = 0; i < trial->n; i++) deck[i] = i;
    for (size_t tick = 0; tick < PLAN_TICKS; tick++) {
        for (uint32_t i = 0; i < per_tick; i++) {
            uint32_t other = i + bench_below(&dice, trial->n - i), picked = deck[other];
            deck[other] = deck[i];
            deck[i] = plan[tick * per_tick + i] = picked;
        }
    }
    free(deck);
    return plan;
}

Mover mover_at(const Trial *trial, uint32_t index) {
    float speed = (float)(bench_dice(trial->seed, index) % 1000) / 100;
    return (Mover){{(float)index, 0, 0}, {speed, 1, -speed}};
}

uint64_t position_checksum(WuVec3 position) {
    uint32_t bits[3];
    memcpy(bits, &position, sizeof bits);
    return (uint64_t)bits[0] + bits[1] + bits[2];
}
