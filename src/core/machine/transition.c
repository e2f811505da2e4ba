/* Leaving and entering states. Both recurse over lanes, no deeper than the states nest. */
#include "base/text.h"
#include "machine/instance.h"

/* A chain of redirects may pass through every state once. The last few waves are named in the report. */
enum { MAX_WAVES = WU_MAX_STATES + 2, NAMED_WAVES = 6 };

/* What an entry hands down to the lanes below. */
typedef struct Entry {
    uint8_t target, previous;
    bool by_history, has_payload;
} Entry;

/* Each hook gets a context of its own, in case one writes to it. */
WU_INLINE void run_hook(const WuInstance *instance, uint8_t state, WuHook *hook) {
    if (!hook) return;
    WuContext cx = wu_state_context(instance, state);
    hook(&cx);
}

static void exit_children(const WuInstance *instance, const WuChartState *laid);
static void enter_children(const WuInstance *instance, const WuChartState *laid, Entry entry);

WU_INLINE void exit_lane(const WuInstance *instance, uint8_t index) {
    WuLane *lane = &instance->lanes[index];
    if (!(lane->flags & WU_LANE_ACTIVE)) return;
    WuWorld *world = instance->world;
    uint8_t state = lane->state;
    const WuChartState *laid = &instance->chart->states[state];
    if (laid->lane_count) exit_children(instance, laid);
    const WuState *defined = wu_chart_state(instance->chart, state);
    wu_trace(world, (WuTrace){.op = WU_TRACE_EXIT, .entity = instance->self, .state = defined->name});
    run_hook(instance, state, defined->exit);
    if (world->actors->slots.items[instance->self.index].first_node)
        wu_nodes_end_scope(world, instance->self.index, state);
    lane->flags &= WU_LANE_FORCED | WU_LANE_CARRIES | WU_LANE_QUEUED;
    wu_instance_mark(instance, state, false);
}

WU_NOINLINE static void exit_children(const WuInstance *instance, const WuChartState *laid) {
    for (uint8_t left = laid->lane_count; left; left--) {
        wu_instance_drop_request(instance, (uint8_t)(laid->first_lane + left - 1));
        exit_lane(instance, (uint8_t)(laid->first_lane + left - 1));
    }
}

/* Requests made meanwhile are void. */
WU_INLINE void leave(const WuInstance *instance, uint8_t lane) {
    WuMachines *machines = instance->world->machines;
    WuExiting exiting = {instance->lanes, machines->exiting};
    machines->exiting = &exiting;
    exit_lane(instance, lane);
    machines->exiting = exiting.outer;
}

/* The state of a lane to enter: the one on the way to the target, or from history, or else the first. */
WU_INLINE uint8_t choose(const WuInstance *instance, uint8_t index, Entry entry) {
    const WuChart *chart = instance->chart;
    for (uint8_t state = entry.target; state; state = chart->states[state].parent)
        if (chart->states[state].lane == index) return state;
    uint8_t parent = chart->lanes[index].parent, last = instance->lanes[index].state;
    bool remembers = entry.by_history || (parent && wu_chart_state(chart, parent)->history);
    return remembers && last ? last : chart->lanes[index].first;
}

/* A request that is pending on the lane picks its state. That is how a transition is made, and also how a
 * parent's enter hook picks a child, or a show hook the first state. */
WU_INLINE uint8_t activate(const WuInstance *instance, uint8_t index, Entry *entry) {
    WuLane *lane = &instance->lanes[index];
    bool resumed = lane->flags & WU_LANE_RESUMED;
    if (WU_UNLIKELY(resumed)) wu_instance_drop_request(instance, index);
    if (lane->pending) entry->target = lane->pending;
    uint8_t state = resumed ? lane->state : choose(instance, index, *entry);
    if (WU_UNLIKELY(lane->flags & WU_LANE_CARRIES)) {
        uint32_t parcel = wu_parcel_find(instance, instance->world->machines->payload_class, 0, index);
        wu_node_at(instance->world, parcel)->state = state;
        entry->has_payload = true;
    }
    *lane = (WuLane){.state = state,
                     .previous = entry->previous,
                     .flags = (uint8_t)((lane->flags & WU_LANE_QUEUED) | WU_LANE_ACTIVE |
                                        (entry->has_payload ? WU_LANE_HAS_PAYLOAD : 0)),
                     .entered = resumed ? lane->entered : wu_clock_now(instance->world->clock)};
    wu_instance_mark(instance, state, true);
    return state;
}

WU_INLINE void enter_lane(const WuInstance *instance, uint8_t index, Entry entry) {
    if (WU_UNLIKELY(wu_instance_retired(instance))) return;
    uint8_t state = activate(instance, index, &entry);
    const WuChartState *laid = &instance->chart->states[state];
    const WuState *defined = wu_chart_state(instance->chart, state);
    wu_trace(instance->world,
             (WuTrace){.op = WU_TRACE_ENTER, .entity = instance->self, .state = defined->name});
    run_hook(instance, state, instance->store->entering);
    if (laid->triggers & WU_BY_TIMEOUT) wu_rows_arm_timeouts(instance, state);
    run_hook(instance, state, defined->enter);
    if (defined->task && !wu_instance_retired(instance)) {
        WuContext cx = wu_state_context(instance, state);
        wu_task_run_now(&cx, defined->task, true);
    }
    if (laid->lane_count) enter_children(instance, laid, entry);
}

/* This is also how a machine starts, as the children of state 0. */
WU_NOINLINE static void enter_children(const WuInstance *instance, const WuChartState *laid, Entry entry) {
    entry.by_history |= laid->defined && laid->defined->history == WU_DEEP_HISTORY;
    for (uint8_t i = 0; i < laid->lane_count; i++)
        if (!(instance->lanes[laid->first_lane + i].flags & WU_LANE_ACTIVE))
            enter_lane(instance, (uint8_t)(laid->first_lane + i), entry);
}

WU_NOINLINE static void try_finished_rows(const WuInstance *instance) {
    for (uint8_t index = 0; index < instance->chart->lane_count; index++) {
        WuLane *lane = &instance->lanes[index];
        if (!(lane->flags & WU_LANE_JUST_FINISHED)) continue;
        lane->flags &= (uint8_t)~WU_LANE_JUST_FINISHED;
        if (!wu_rows_try(instance, 0, WU_BY_FINISH)) wu_rows_try(instance, lane->state, WU_BY_FINISH);
    }
}

/* Makes one transition at most, the outermost that is free to go, and tells whether it did. */
WU_INLINE bool make_transition(const WuInstance *instance) {
    for (uint8_t index = 0; index < instance->chart->lane_count; index++) {
        const WuLane *lane = &instance->lanes[index];
        if (!lane->pending || (instance->chart->has_must_finish && wu_instance_waits(instance, index)))
            continue;
        if (WU_UNLIKELY(index && wu_lane_is_ahead(instance, index))) {
            /* An enter hook has turned the request that it went with elsewhere. */
            wu_instance_drop_request(instance, index);
            continue;
        }
        Entry entry = {.previous = wu_innermost(instance, lane->state)};
        leave(instance, index);
        enter_lane(instance, index, entry);
        return true;
    }
    return false;
}

WU_INLINE void advance(const WuInstance *instance) {
    instance->lanes[0].flags &= (uint8_t)~WU_LANE_QUEUED;
    if (make_transition(instance) && instance->chart->lane_count == 1) return;
    /* Other regions may have requests, and one that was waiting may now be free. */
    for (uint8_t index = 0; index < instance->chart->lane_count; index++)
        if (instance->lanes[index].pending && !wu_instance_waits(instance, index)) {
            wu_instance_enlist(instance);
            return;
        }
    if (instance->chart->triggers & WU_BY_FINISH && !(instance->lanes[0].flags & WU_LANE_QUEUED))
        try_finished_rows(instance);
}

WU_NOINLINE static void give_up(const WuInstance *instance, const char *chain) {
    instance->lanes[0].flags &= (uint8_t)~WU_LANE_QUEUED;
    for (uint8_t index = 0; index < instance->chart->lane_count; index++)
        wu_instance_drop_request(instance, index);
    WuContext cx = wu_state_context(instance, wu_innermost(instance, 0));
    if (*chain) wu_report(&cx, WU_ERROR_LOOP, "states redirect to each other for ever: %s...", chain);
}

WU_INLINE void fetch_early(const WuWorld *world, WuAsker asker) {
    WU_PREFETCH(asker.store->rows, (size_t)asker.row * asker.store->stride);
    WU_PREFETCH(asker.store->extra, (size_t)asker.row * asker.store->extra_stride);
    WU_PREFETCH(asker.store->owners, asker.row * sizeof(WuEntity));
    WU_PREFETCH(world->actors->slots.items, asker.index * sizeof(WuActor));
}

/* In waves: the requests that one wave's hooks make are the next, so a loop is a count of waves. */
void wu_machines_flush(WuWorld *world) {
    WuMachines *machines = world->machines;
    char chain[256];
    WuTextBuilder text = wu_text_builder(chain, sizeof chain);
    for (uint32_t wave = 1; machines->asked.count; wave++) {
        WuWave moving = machines->asked;
        machines->asked = machines->moving;
        for (uint32_t i = 0; i < moving.count; i++) {
            if (i + WU_LOOK_AHEAD < moving.count) fetch_early(world, moving.items[i + WU_LOOK_AHEAD]);
            WuAsker asker = moving.items[i];
            WuInstance instance = wu_instance_at(world, asker.store, asker.row, asker.store->owners[asker.row]);
            if (wu_instance_retired(&instance)) continue;
            if (WU_UNLIKELY(wave > MAX_WAVES - NAMED_WAVES && i == 0))
                wu_text_add(&text, "%s -> ", wu_chart_state(instance.chart, wu_innermost(&instance, 0))->name);
            if (WU_UNLIKELY(wave == MAX_WAVES || world->actors->shutting_down)) give_up(&instance, chain);
            else advance(&instance);
        }
        moving.count = 0;
        machines->moving = moving;
    }
    /* The larger list takes the first wave, so that only one of the two has to grow. */
    if (machines->moving.capacity > machines->asked.capacity) {
        WuWave larger = machines->moving;
        machines->moving = machines->asked;
        machines->asked = larger;
    }
    world->queue->urgent = false;
}

void wu_machine_begin(WuWorld *world, WuEntity actor, int first) {
    WuInstance instance;
    if (!wu_instance_find(world, actor, &instance) || wu_instance_retired(&instance)) return;
    wu_instance_mark(&instance, 0, true);
    uint8_t target = (uint8_t)(first + 1);
    enter_children(&instance, instance.chart->states,
                   (Entry){.target = instance.chart->states[target].left_out ? 0 : target});
}

void wu_machine_end(WuWorld *world, WuEntity actor) {
    WuInstance instance;
    if (!wu_instance_find(world, actor, &instance)) return;
    leave(&instance, 0);
    wu_instance_mark(&instance, 0, false);
}

void wu_machine_leave_for(WuWorld *world, WuEntity actor, int state) {
    WuInstance instance;
    if (!wu_instance_find(world, actor, &instance)) return;
    uint8_t lane = state == WU_NO_STATE ? 0 : wu_instance_lane_for(&instance, (uint8_t)(state + 1));
    wu_instance_drop_request(&instance, lane);
    leave(&instance, lane);
}

void wu_machine_resume(WuWorld *world, WuEntity actor, const WuSavedState *states, uint32_t count) {
    WuInstance instance;
    if (!wu_instance_find(world, actor, &instance) || wu_instance_retired(&instance)) return;
    const WuChart *chart = instance.chart;
    for (uint32_t i = 0; i < count; i++) {
        /* Its ancestors too, in case it has been given new ones since it was saved. */
        uint8_t state = (uint8_t)(states[i].state + 1);
        for (; state && !chart->states[state].left_out; state = chart->states[state].parent) {
            WuLane *lane = wu_lane_of(&instance, state);
            if (lane->flags & (WU_LANE_ACTIVE | WU_LANE_RESUMED)) break;
            lane->state = state;
            lane->entered = wu_clock_now(world->clock) - states[i].ticks;
            lane->flags |= WU_LANE_RESUMED;
        }
    }
    wu_instance_mark(&instance, 0, true);
    for (uint8_t order = 0; order < chart->order_count; order++)
        if (wu_is_active(&instance, chart->in_order[order]))
            enter_children(&instance, &chart->states[chart->in_order[order]], (Entry){.has_payload = true});
    for (uint8_t index = 0; index < chart->lane_count; index++)
        instance.lanes[index].flags &= (uint8_t)~WU_LANE_RESUMED;
}
