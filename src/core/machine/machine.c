/* The stores that have machines, and their updates, grouped by state. */
#include "event/event.h"
#include "machine/instance.h"

bool wu_machines_create(WuWorld *world) {
    WuMachines *machines = world->machines = wu_heap_allocate(world->heap, sizeof *machines, WU_BLOCK_STATE);
    if (!machines) return false;
    world->queue->run_urgent = wu_machines_flush;
    wu_parcels_create(world);
    wu_plain_machines_create(world);
    return wu_array_reserve(world->heap, &machines->asked, 64) &&
           wu_array_reserve(world->heap, &machines->moving, 64);
}

/* Takes all the memory that a store with this chart needs, so that making the store is the last step. */
static WuChart *keep_chart(WuWorld *world, const WuChart *chart) {
    WuMachines *machines = world->machines;
    for (uint32_t i = 0; i < chart->definition->transition_count; i++) {
        const WuEventType *type = chart->definition->transitions[i].on;
        if (type && !wu_event_read_tables(world, type, wu_rows_hear)) return NULL;
    }
    if (!wu_array_reserve(world->heap, &machines->stores, machines->stores.count + 1)) return NULL;
    WuChart *kept = wu_heap_allocate(world->heap, sizeof *kept, WU_BLOCK_CONSTANT);
    if (kept) *kept = *chart;
    return kept;
}

static const char *state_name(const WuStore *store, uint8_t state) {
    return wu_chart_state(store->chart, state)->name;
}

WuStore *wu_machine_store(WuContext *cx, WuRole role, const WuType *type, const WuMachineDefinition *machine) {
    WuWorld *world = cx->world;
    const char *name = type && role != WU_ROLE_MACHINE ? type->name : machine->name;
    WuChart chart, *kept = NULL;
    WuProblem problem;
    if (!wu_chart_build(&chart, machine, &problem)) {
        wu_report(cx, WU_ERROR_DEFINITION, "the machine of %s: %s", name ? name : "?", problem.text);
        return NULL;
    }
    if (chart.lane_count) {
        kept = keep_chart(world, &chart);
        if (!kept) return NULL;
    }
    WuStore *store = wu_store_create(world, role, type, name);
    if (!store) {
        wu_heap_free(world->heap, kept);
        return NULL;
    }
    store->machine = machine;
    store->state_name = kept ? state_name : NULL;
    store->chart = kept;
    store->extra_stride = chart.lane_count * (uint32_t)sizeof(WuLane);
    store->plane_count = chart.plane_count * 2u;
    if (kept) world->machines->stores.items[world->machines->stores.count++] = store;
    return store;
}

WuStore *wu_machine_find_store(WuContext *cx, WuRole role, const WuType *type,
                               const WuMachineDefinition *machine) {
    const WuActors *actors = cx->world->actors;
    for (uint32_t i = 0; i < actors->stores.count; i++) {
        WuStore *store = actors->stores.items[i];
        if (store->type == type && store->machine == machine && store->role == role) return store;
    }
    return wu_machine_store(cx, role, type, machine);
}

void wu_machines_begin_tick(WuWorld *world) {
    for (uint32_t i = 0; i < world->machines->stores.count; i++) {
        WuStore *store = world->machines->stores.items[i];
        if (!store->planes_changed) continue;
        store->planes_changed = false;
        memcpy(wu_ready_plane(store, 0), wu_active_plane(store, 0),
               sizeof(uint64_t) * store->plane_words * store->chart->plane_count);
    }
}

static void try_polled_rows(WuContext *cx) {
    WuInstance instance;
    if (wu_instance_find(cx->world, cx->self, &instance)) wu_rows_try(&instance, cx->state, WU_BY_TICK);
}

/* Every state has its turn on one block of rows before the next block, which keeps the rows in the cache. */
enum { BLOCK_ROWS = 512 };

static void update_state(WuWorld *world, const WuStore *store, uint8_t state, uint32_t first_row) {
    const WuChartState *laid = &store->chart->states[state];
    uint32_t count = store->count - first_row < BLOCK_ROWS ? store->count - first_row : BLOCK_ROWS;
    WuRows rows = {.bits = wu_ready_plane(store, laid->plane) + first_row / 64,
                   .words = (count + 63) / 64,
                   .stride = store->stride,
                   .data = store->rows + (size_t)first_row * store->stride,
                   .owners = store->owners + first_row,
                   .indirect = store->indirect};
    WuContext cx = {.world = world, .dt = world->clock->dt, .type = store->type, .state = state};
    const WuState *defined = state ? wu_chart_state(store->chart, state) : NULL;
    if (defined && defined->loop) defined->loop(&cx, &rows);
    if (defined && defined->update) wu_update_rows(&cx, &rows, defined->update);
    if (laid->triggers & WU_BY_TICK) wu_update_rows(&cx, &rows, try_polled_rows);
}

static void update_store(WuWorld *world, const WuStore *store) {
    const WuChart *chart = store->chart;
    for (uint32_t first_row = 0; chart->plane_count && first_row < store->count; first_row += BLOCK_ROWS)
        for (uint8_t order = 0; order < chart->order_count; order++)
            if (chart->states[chart->in_order[order]].plane != WU_NO_PLANE)
                update_state(world, store, chart->in_order[order], first_row);
}

void wu_machines_update(WuWorld *world, WuRole role) {
    for (uint32_t i = 0; i < world->machines->stores.count; i++)
        if (world->machines->stores.items[i]->role == role)
            update_store(world, world->machines->stores.items[i]);
}

void wu_machines_hash(const WuWorld *world, WuHasher *hasher) {
    for (uint32_t i = 0; i < world->machines->stores.count; i++) {
        const WuStore *store = world->machines->stores.items[i];
        const WuLane *lanes = (const WuLane *)(const void *)store->extra;
        for (size_t at = 0; at < (size_t)store->count * store->chart->lane_count; at++) {
            WuLane lane = lanes[at];
            wu_hash_integer(hasher, (uint64_t)lane.entered << 32 | (uint32_t)lane.state << 24 |
                                        (uint32_t)lane.previous << 16 | (uint32_t)lane.pending << 8 |
                                        lane.flags);
        }
    }
}
