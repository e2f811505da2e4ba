/* Saves and then restores 100,000 entities of 64 bytes. One is changed in between, to show that it came back.
 */
#include "jobs.h"

#include <stdlib.h>
#include <string.h>
#include <windup/windup.h>

static WU_DEFINE_KIND(Saved, WU_FIELDS(Saved, numbers));

static void windup_snapshot(Trial *trial) {
    uint32_t repeats = snapshot_repeats(trial);
    WuWorld *world = wu_world_create(NULL);
    WuContext *cx = wu_root(world);
    WuEntity last = {0};
    for (uint32_t i = 0; i < trial->n; i++) last = wu_show(cx, Saved, {{bench_dice(trial->seed, i)}});
    wu_step(world, NULL);
    WuSnapshot *snapshot = wu_snapshot_create(world);
    for (uint32_t repeat = 0; repeat <= repeats; repeat++) {
        if (repeat == 1) bench_start(trial);
        wu_snapshot_save(snapshot);
        wu_get(cx, Saved, last)->numbers[0]++;
        wu_snapshot_restore(snapshot);
    }
    bench_stop(trial, repeats);
    for (WuWalk walk = wu_walk(cx, Saved); wu_next(&walk);)
        trial->checksum += wu_get(cx, Saved, walk.entity)->numbers[0];
    wu_world_destroy(world);
}

static void bare_snapshot(Trial *trial) {
    /* Through a pointer, or the compiler would see that the two copies cancel out. */
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    uint32_t repeats = snapshot_repeats(trial);
    Saved *rows = bench_allocate(trial->n, sizeof *rows), *kept = bench_allocate(trial->n, sizeof *rows);
    for (uint32_t i = 0; i < trial->n; i++) rows[i].numbers[0] = bench_dice(trial->seed, i);
    for (uint32_t repeat = 0; repeat <= repeats; repeat++) {
        if (repeat == 1) bench_start(trial);
        copy(kept, rows, trial->n * sizeof *rows);
        rows[trial->n - 1].numbers[0]++;
        copy(rows, kept, trial->n * sizeof *rows);
    }
    bench_stop(trial, repeats);
    for (uint32_t i = 0; i < trial->n; i++) trial->checksum += rows[i].numbers[0];
    free(rows), free(kept);
}

WORKLOAD(snapshot, .order = 90, .name = "snapshot", .unit = "ms for both", .sizes = {100000},
         .entrants = {{"windup", .run = windup_snapshot},
                      {"bare", .run = bare_snapshot},
                      {"entt", entt_snapshot, .targets = {4}}});
