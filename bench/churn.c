/* N entities of 32 bytes with show and hide hooks. Each tick a random tenth are hidden, and as many shown. */
#include "jobs.h"

#include <stdlib.h>
#include <windup/windup.h>

static void thing_show(WuContext *cx);
static void thing_hide(WuContext *cx);
static WU_DEFINE_KIND(Churned, .show = thing_show, .hide = thing_hide, WU_FIELDS(Churned, id, rest));

static void thing_show(WuContext *cx) { churned_show(wu_self(cx, Churned)); }
static void thing_hide(WuContext *cx) { churned_hide(wu_self(cx, Churned)); }

static void windup_churn(Trial *trial) {
    uint32_t tenth = trial->n / 10, ticks = churn_ticks(trial), id = 0, *plan = plan_picks(trial, tenth);
    WuEntity *handles = bench_allocate(trial->n, sizeof *handles);
    WuWorld *world = wu_world_create(NULL);
    WuContext *cx = wu_root(world);
    job_sum = 0;
    for (uint32_t i = 0; i < trial->n; i++) handles[i] = wu_show(cx, Churned, {.id = id++});
    wu_step(world, NULL);
    bench_start(trial);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const uint32_t *picks = picks_of(plan, tenth, tick);
        for (uint32_t i = 0; i < tenth; i++) wu_hide(cx, handles[picks[i]]);
        for (uint32_t i = 0; i < tenth; i++) handles[picks[i]] = wu_show(cx, Churned, {.id = id++});
        wu_step(world, NULL);
    }
    bench_stop(trial, (double)ticks * tenth);
    trial->checksum = job_sum;
    wu_world_destroy(world);
    free(handles), free(plan);
}

typedef struct Slot {
    uint32_t generation, row;
} Slot;

/* Dense rows behind handles with generations. */
typedef struct Pool {
    Churned *rows;
    uint32_t *slot_of_row;
    Slot *slots;
    uint32_t count, first_free;
} Pool;

static WuEntity pool_add(Pool *pool, uint32_t id) {
    uint32_t index = pool->first_free, row = pool->count++;
    pool->first_free = pool->slots[index].row;
    pool->slots[index].row = row;
    pool->slot_of_row[row] = index;
    pool->rows[row] = (Churned){.id = id};
    churned_show(&pool->rows[row]);
    return (WuEntity){index, pool->slots[index].generation};
}

static void pool_remove(Pool *pool, WuEntity handle) {
    Slot *slot = &pool->slots[handle.index];
    if (slot->generation != handle.generation) return;
    uint32_t row = slot->row, last = --pool->count;
    churned_hide(&pool->rows[row]);
    pool->rows[row] = pool->rows[last];
    pool->slots[pool->slot_of_row[row] = pool->slot_of_row[last]].row = row;
    *slot = (Slot){handle.generation + 1, pool->first_free};
    pool->first_free = handle.index;
}

static void bare_churn(Trial *trial) {
    uint32_t tenth = trial->n / 10, ticks = churn_ticks(trial), id = 0, *plan = plan_picks(trial, tenth);
    WuEntity *handles = bench_allocate(trial->n, sizeof *handles);
    Pool pool = {.rows = bench_allocate(trial->n, sizeof(Churned)),
                 .slot_of_row = bench_allocate(trial->n, sizeof(uint32_t)),
                 .slots = bench_allocate(trial->n, sizeof(Slot))};
    job_sum = 0;
    for (uint32_t i = 0; i < trial->n; i++) pool.slots[i].row = i + 1;
    for (uint32_t i = 0; i < trial->n; i++) handles[i] = pool_add(&pool, id++);
    bench_start(trial);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const uint32_t *picks = picks_of(plan, tenth, tick);
        for (uint32_t i = 0; i < tenth; i++) pool_remove(&pool, handles[picks[i]]);
        for (uint32_t i = 0; i < tenth; i++) handles[picks[i]] = pool_add(&pool, id++);
    }
    bench_stop(trial, (double)ticks * tenth);
    trial->checksum = job_sum;
    free(pool.rows), free(pool.slot_of_row), free(pool.slots), free(handles), free(plan);
}

WORKLOAD(churn, .order = 10, .name = "churn", .unit = "ns a pair", .sizes = {1000, 100000},
         .entrants = {{"windup", .run = windup_churn},
                      {"bare", .run = bare_churn},
                      {"entt", entt_churn, .targets = {2, 2}}});
