/* Machines in the hash and in saves. A save numbers each store's states as its build did, and lists their
 * names, so that a load can number them afresh. */
#include "kernel/saved.h"
#include "machine/instance.h"

/* These are flags of a machine at rest. */
enum { SAVED_FLAGS = 255 & ~(WU_LANE_RESUMED | WU_LANE_QUEUED) };

/* Of all that a running machine's lanes, timeouts and tasks follow from. */
static uint64_t digest_of(const WuChart *chart) {
    WuHasher hasher = {0};
    for (uint8_t order = 1; chart && order < chart->order_count; order++) {
        const WuChartState *laid = &chart->states[chart->in_order[order]];
        wu_hash_text(&hasher, laid->defined->name);
        wu_hash_integer(&hasher, (uint64_t)laid->lane << 16 | (uint64_t)laid->parent << 8 |
                                     (uint64_t)(laid->defined->task != NULL) << 1 | laid->defined->must_finish);
        for (uint32_t i = 0; i < laid->row_count; i++) {
            const WuChartRow *row = &chart->rows[laid->first_row + i];
            wu_hash_integer(&hasher, (uint64_t)row->to << 8 | row->trigger);
            wu_hash_float(&hasher, wu_chart_transition(chart, row)->after);
        }
    }
    return hasher.state >> 32;
}

/* A rename names a state by its machine, or by its kind or form, whose machines often share one table. */
static const char *present_name(const WuTransfer *transfer, const WuMachineDefinition *machine,
                                const char *owner, const char *name) {
    bool exists = wu_machine_find_state(machine, name) != WU_NO_STATE;
    const char *now = machine->name ? transfer->renamed(transfer, machine->name, name, exists) : name;
    return now == name ? transfer->renamed(transfer, owner, name, exists) : now;
}

int wu_machine_match_state(WuCoder *coder, const WuMachineDefinition *machine, const char *owner,
                           const char *name) {
    const char *now = name ? present_name(coder->transfer, machine, owner, name) : NULL;
    int state = wu_machine_find_state(machine, now);
    if (now && state == WU_NO_STATE) wu_code_pass_over(coder, "%s has no state \"%s\" now", owner, name);
    return state;
}

static uint8_t state_named(const WuCoder *coder, const WuStore *store, const char *name) {
    if (!store->chart || !name) return 0;
    int state = wu_machine_find_state(store->machine,
                                      present_name(coder->transfer, store->machine, store->name, name)) +
                1;
    return store->chart->states[state].left_out ? 0 : (uint8_t)state;
}

void wu_machine_numbering_state(WuCoder *coder, const WuStore *store) {
    if (wu_hashing(coder)) return;
    const WuChart *chart = wu_saving(coder) ? store->chart : NULL;
    WuLoadedStore unused = {0}, *loaded = wu_loading(coder) ? &coder->actors->stores[store->index] : &unused;
    uint64_t digest = digest_of(store->chart), saved_digest = digest;
    if (chart)
        *loaded = (WuLoadedStore){(uint8_t)chart->definition->state_count, .lane_count = chart->lane_count};
    wu_code(coder, "digest", saved_digest);
    wu_code_within(coder, "lane count", loaded->lane_count, 0, WU_MAX_STATES);
    wu_code_within(coder, "state count", loaded->state_count, 0, WU_MAX_STATES);
    loaded->changed = digest != saved_digest;
    for (uint8_t state = 1; state <= loaded->state_count; state++) {
        if (chart) loaded->parents[state] = chart->states[state].parent;
        loaded->names[state] =
            wu_code_string(coder, "states", chart ? wu_chart_state(chart, state)->name : NULL);
        wu_code_within(coder, "parents", loaded->parents[state], 0, loaded->state_count);
        if (wu_loading(coder)) loaded->states[state] = state_named(coder, store, loaded->names[state]);
    }
}

static void code_lane(WuCoder *coder, const WuStore *store, WuLane *lane) {
    const WuLoadedStore *loaded = wu_loading(coder) ? &coder->actors->stores[store->index] : NULL;
    uint8_t state = lane->state, flags = lane->flags & SAVED_FLAGS;
    wu_code_within(coder, "state", state, 0, loaded ? loaded->state_count : UINT8_MAX);
    wu_code_state(coder, "previous", store, &lane->previous);
    wu_code_state(coder, "pending", store, &lane->pending);
    wu_code(coder, "flags", flags);
    wu_code(coder, "entered", lane->entered);
    if (!loaded) return;
    lane->flags = flags & SAVED_FLAGS;
    lane->state = loaded->states[state];
    if (!lane->state && flags & WU_LANE_ACTIVE && !loaded->lost)
        wu_machine_match_state(coder, store->machine, store->name, loaded->names[state]);
}

static bool is_taken(const WuLane *lane) { return lane->flags & (WU_LANE_ACTIVE | WU_LANE_RESUMED); }

/* A state that has been given new ancestors stays active, and they are entered round it, unless they would take
 * the place of another active state. */
static bool find_ancestors(const WuInstance *instance, const WuLane *lane) {
    const WuChartState *states = instance->chart->states;
    for (uint8_t above = states[lane->state].parent; above; above = states[above].parent)
        if (is_taken(wu_lane_of(instance, above)) && wu_lane_of(instance, above)->state != above) return false;
    for (uint8_t above = states[lane->state].parent; above; above = states[above].parent)
        if (!is_taken(wu_lane_of(instance, above)))
            *wu_lane_of(instance, above) = (WuLane){above, .flags = WU_LANE_RESUMED, .entered = lane->entered};
    return true;
}

static void check_request(const WuInstance *instance, uint8_t index) {
    WuLane *lane = &instance->lanes[index];
    bool ahead = wu_lane_is_ahead(instance, index) && wu_instance_will_reach(instance, index);
    uint8_t target = lane->flags & WU_LANE_ACTIVE || ahead ? lane->pending : 0;
    while (target && instance->chart->states[target].lane != index)
        target = instance->chart->states[target].parent;
    if (!target) lane->pending = 0;
    if (!target || !wu_parcel_find(instance, instance->world->machines->payload_class, 0, index))
        lane->flags &= (uint8_t) ~(WU_LANE_CARRIES | (target ? 0 : WU_LANE_FORCED));
}

static void lose_strays(WuCoder *coder, const WuInstance *instance) {
    const WuWorld *world = instance->world;
    for (uint32_t index = world->actors->slots.items[instance->self.index].first_node; index;) {
        const WuNode *node = wu_node_at(world, index);
        bool is_request = node->class_index == world->machines->payload_class && !node->state;
        if (!wu_is_active(instance, node->state) ||
            (is_request &&
             !(instance->lanes[((const WuParcel *)node->data.cell)->key].flags & WU_LANE_CARRIES)))
            wu_node_lose(coder, index);
        index = node->next;
    }
}

/* Makes the lanes a legal set of states, whatever the save held, and notes if some are still to be entered. */
static void make_legal(WuCoder *coder, const WuInstance *instance) {
    const WuChart *chart = instance->chart;
    for (uint8_t index = 0; index < chart->lane_count; index++) {
        WuLane *lane = &instance->lanes[index];
        if (lane->flags & WU_LANE_ACTIVE && !find_ancestors(instance, lane)) {
            wu_code_pass_over(coder, "%s can't be in \"%s\" beside its other states now", instance->store->name,
                              wu_chart_state(chart, lane->state)->name);
            lane->flags = 0;
        }
        check_request(instance, index);
    }
    wu_instance_mark(instance, 0, true);
    for (uint8_t index = 0; index < chart->lane_count; index++) {
        const WuLane *lane = &instance->lanes[index];
        if (lane->flags & WU_LANE_ACTIVE) wu_instance_mark(instance, lane->state, true);
        else if (wu_is_active(instance, chart->lanes[index].parent))
            coder->actors->marks[instance->self.index] |= WU_MARK_UNENTERED;
    }
    lose_strays(coder, instance);
}

static void load_lanes(WuCoder *coder, WuStore *store, uint32_t row) {
    WuInstance instance = {0};
    if (store->chart) instance = wu_instance_at(coder->world, store, row, store->owners[row]);
    for (uint8_t left = coder->actors->stores[store->index].lane_count; left; left--) {
        WuLane lane = {0};
        code_lane(coder, store, &lane);
        if (lane.state && instance.chart && !is_taken(wu_lane_of(&instance, lane.state)))
            *wu_lane_of(&instance, lane.state) = lane;
    }
    if (instance.chart && wu_code_ok(coder)) make_legal(coder, &instance);
}

void wu_machines_state(WuCoder *coder) {
    const WuWorld *world = coder->world;
    const WuActors *actors = world->actors;
    for (uint32_t i = 1; i < actors->stores.count && wu_code_ok(coder); i++) {
        WuStore *store = actors->stores.items[i];
        WuLane *lanes = (WuLane *)(void *)store->extra;
        for (uint32_t row = 0; wu_loading(coder) && row < store->count && wu_code_ok(coder); row++)
            load_lanes(coder, store, row);
        for (size_t at = 0;
             !wu_loading(coder) && store->chart && at < (size_t)store->count * store->chart->lane_count; at++)
            code_lane(coder, store, &lanes[at]);
    }
    /* What has no row yet is in no state. */
    for (uint32_t i = 1; wu_loading(coder) && wu_code_ok(coder) && i < actors->slots.count; i++) {
        if (actors->slots.items[i].flags & WU_ACTOR_PLACED) continue;
        for (uint32_t node = actors->slots.items[i].first_node; node; node = wu_node_at(world, node)->next)
            if (wu_node_at(world, node)->state) wu_node_lose(coder, node);
    }
}

void wu_machine_follow_changes(WuWorld *world, WuEntity actor) {
    WuInstance instance;
    if (!wu_instance_find(world, actor, &instance) || wu_instance_retired(&instance)) return;
    for (uint8_t index = 0; index < instance.chart->lane_count; index++) {
        const WuLane *lane = &instance.lanes[index];
        if (!(lane->flags & WU_LANE_ACTIVE)) continue;
        wu_rows_arm_timeouts(&instance, lane->state);
        WuHook *task = wu_chart_state(instance.chart, lane->state)->task;
        WuContext cx = wu_state_context(&instance, lane->state);
        if (task && !(lane->flags & WU_LANE_FINISHED))
            wu_state_task_make_up(&cx, task, wu_ticks_in(&instance, lane->state));
        if (lane->pending) wu_instance_enlist(&instance);
    }
}
