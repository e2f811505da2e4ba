/* The stores that have machines. */
#include "event/event.h"
#include "input/input.h"
#include "machine/instance.h"

static bool state_contains(WuWorld *world, WuEntity actor, uint8_t outer, uint8_t inner) {
    WuInstance instance;
    return !outer || (inner && wu_instance_find(world, actor, &instance) &&
                      wu_chart_contains(instance.chart, (uint8_t)(outer - 1), (uint8_t)(inner - 1)));
}

bool wu_machines_create(WuWorld *world) {
    WuMachines *machines = world->machines = wu_heap_allocate(world->heap, sizeof *machines, WU_BLOCK_STATE);
    if (!machines) return false;
    world->queue->run_urgent = wu_machines_flush;
    wu_input_nest_states(world, state_contains);
    wu_updates_create(machines);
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
    if (chart.plane_count) world->actors->updating_roles |= (uint8_t)(1u << role);
    if (kept) world->machines->stores.items[world->machines->stores.count++] = store;
    return store;
}

WuStore *wu_machine_find_store(const WuWorld *world, WuRole role, const WuType *type,
                               const WuMachineDefinition *machine) {
    const WuActors *actors = world->actors;
    for (uint32_t i = 0; i < actors->stores.count; i++) {
        WuStore *store = actors->stores.items[i];
        if (store->type == type && store->machine == machine && store->role == role) return store;
    }
    return NULL;
}

void wu_machines_shift_time(WuWorld *world, uint32_t ticks) {
    for (uint32_t i = 0; i < world->machines->stores.count; i++) {
        WuStore *store = world->machines->stores.items[i];
        WuLane *lanes = (WuLane *)(void *)store->extra;
        for (size_t at = 0; at < (size_t)store->count * store->chart->lane_count; at++)
            if (lanes[at].state) lanes[at].entered += ticks;
    }
}
