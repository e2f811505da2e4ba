/* position += velocity x dt, for N entities, in a batch hook. */
#include "jobs.h"

#include <stdlib.h>
#include <windup/windup.h>

/* Not inlined, so that both entrants run the very same loop. */
__attribute__((noinline)) static void move(Mover *movers, uint32_t count, float dt) {
    for (uint32_t i = 0; i < count; i++)
        movers[i].position = wu_along(movers[i].position, movers[i].velocity, dt);
}

static void move_batch(WuContext *cx, const WuBatch *batch);
static WU_DEFINE_KIND(Mover, .batch = move_batch, WU_FIELDS(Mover, position, velocity));

static void move_batch(WuContext *cx, const WuBatch *batch) {
    move(wu_rows(cx, batch, Mover), batch->count, cx->dt);
}

static void windup_tick(Trial *trial) {
    uint32_t ticks = tick_ticks(trial);
    WuWorld *world = wu_world_create(NULL);
    WuContext *cx = wu_root(world);
    for (uint32_t i = 0; i < trial->n; i++)
        wu_show_from(cx, Mover, (Mover[]){mover_at(trial, i)}, .asset = NULL);
    wu_settle(world);
    bench_start(trial);
    for (uint32_t tick = 0; tick < ticks; tick++) wu_step(world, NULL);
    bench_stop(trial, (double)ticks * trial->n);
    for (WuWalk walk = wu_walk(cx, Mover); wu_next(&walk);)
        trial->checksum += position_checksum(wu_get(cx, Mover, walk.entity)->position);
    wu_world_destroy(world);
}

static void bare_tick(Trial *trial) {
    uint32_t ticks = tick_ticks(trial);
    Mover *movers = bench_allocate(trial->n, sizeof *movers);
    for (uint32_t i = 0; i < trial->n; i++) movers[i] = mover_at(trial, i);
    bench_start(trial);
    for (uint32_t tick = 0; tick < ticks; tick++) move(movers, trial->n, WU_TICK_SECONDS);
    bench_stop(trial, (double)ticks * trial->n);
    for (uint32_t i = 0; i < trial->n; i++) trial->checksum += position_checksum(movers[i].position);
    free(movers);
}

WORKLOAD(tick, .order = 20, .name = "tick", .unit = "ns an entity", .sizes = {1000, 100000},
         .entrants = {{"windup", .run = windup_tick},
                      {"bare", bare_tick, .targets = {1 / 1.1, 1 / 1.1}},
                      {"entt", .run = entt_tick}});
