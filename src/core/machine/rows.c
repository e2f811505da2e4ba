/* The rows of transition tables. A row that is taken is a request like any other. */
#include "base/registry.h"
#include "kernel/timer.h"
#include "machine/instance.h"

static bool can_apply(const WuInstance *instance, const WuChartRow *row) {
    return row->from || !wu_is_active(instance, row->to) || wu_chart_state(instance->chart, row->to)->reenter;
}

/* The context is within the delay's parcel. */
static void end_delay(WuContext *cx) {
    WuInstance instance;
    if (!wu_instance_find(cx->world, cx->self, &instance)) return;
    const WuParcel *parcel = wu_node_at(cx->world, cx->node)->data.cell;
    const WuChartRow *row = &instance.chart->rows[parcel->key];
    bool force = wu_chart_transition(instance.chart, row)->force;
    if (can_apply(&instance, row))
        wu_instance_request(&instance, row->to, force, (WuPayload){parcel->type, parcel + 1});
    wu_node_end(cx->world, cx->node);
}
WU_NAME_OWN_HOOK(end_delay, WU_NAME_OF_HOOK, "end of a delay", "delayed transition");

/* The first trigger counts: more of them during the delay change nothing. */
static void begin_delay(const WuInstance *instance, const WuChartRow *row, WuPayload payload) {
    uint8_t delay_class = instance->world->machines->delay_class;
    uint32_t key = (uint32_t)(row - instance->chart->rows);
    if (wu_parcel_find(instance, delay_class, row->from, key)) return;
    WuContext cx = wu_state_context(instance, row->from);
    uint32_t node = wu_parcel_add(&cx, delay_class, key, payload);
    if (!node) return;
    cx = wu_context_within(&cx, node);
    uint32_t ticks = wu_clock_ticks(wu_chart_transition(instance->chart, row)->delay);
    if (wu_is_null(wu_timer_arm(&cx, WU_GAME_CLOCK, ticks, end_delay))) wu_node_end(cx.world, node);
}

bool wu_rows_try(const WuInstance *instance, uint8_t state, WuTrigger trigger) {
    const WuChartState *from = &instance->chart->states[state];
    if (!(from->triggers & trigger)) return false;
    WuPayload payload = instance->world->machines->trigger;
    const WuChartRow *row = &instance->chart->rows[from->first_row];
    for (const WuChartRow *end = row + from->row_count; row < end && !wu_instance_retired(instance); row++) {
        const WuTransition *defined = wu_chart_transition(instance->chart, row);
        if (row->trigger != trigger || defined->on != payload.type || !can_apply(instance, row)) continue;
        if (defined->after > 0 && wu_ticks_in(instance, state) < wu_clock_ticks(defined->after)) continue;
        WuContext cx = wu_state_context(instance, state);
        if (defined->when && !defined->when(&cx)) continue;
        if (defined->delay > 0) begin_delay(instance, row, payload);
        else if (wu_instance_request(instance, row->to, defined->force, payload)) return true;
    }
    return false;
}

static void time_out(WuContext *cx) {
    WuInstance instance;
    if (wu_instance_find(cx->world, cx->self, &instance)) wu_rows_try(&instance, cx->state, WU_BY_TIMEOUT);
}
WU_NAME_OWN_HOOK(time_out, WU_NAME_OF_HOOK, "timeout", NULL);

static bool has_timeout(const WuInstance *instance, uint8_t state, uint32_t ticks) {
    const WuWorld *world = instance->world;
    uint32_t node = wu_actor_find(world, instance->self)->first_node;
    for (; node; node = wu_node_at(world, node)->next) {
        const WuNodeClass *node_class = world->nodes->classes[wu_node_at(world, node)->class_index];
        WuRecipe recipe = node_class->recipe ? node_class->recipe(world, node) : (WuRecipe){0};
        if (recipe.hook == (WuAnyHook *)time_out && wu_node_at(world, node)->state == state &&
            recipe.ticks == ticks)
            return true;
    }
    return false;
}

void wu_rows_arm_timeouts(const WuInstance *instance, uint8_t state) {
    const WuChartState *from = &instance->chart->states[state];
    WuContext cx = wu_state_context(instance, state);
    /* Not 0 when it comes from a save. A timeout that came with it keeps its place among the tick's timers, and
     * one that no row needs now finds nothing to do. */
    uint32_t age = wu_ticks_in(instance, state);
    for (uint32_t i = 0; i < from->row_count; i++) {
        const WuChartRow *row = &instance->chart->rows[from->first_row + i];
        uint32_t ticks = wu_clock_ticks(wu_chart_transition(instance->chart, row)->after);
        ticks = ticks > age ? ticks - age : 0;
        if (row->trigger == WU_BY_TIMEOUT && !(age && has_timeout(instance, state, ticks)))
            wu_timer_arm(&cx, WU_GAME_CLOCK, ticks, time_out);
    }
}

static void hear(const WuInstance *instance) {
    if (!(instance->lanes[0].flags & WU_LANE_ACTIVE)) return;
    wu_rows_try(instance, 0, WU_BY_EVENT);
    for (uint8_t lane = 0; lane < instance->chart->lane_count; lane++)
        if (instance->lanes[lane].flags & WU_LANE_ACTIVE)
            wu_rows_try(instance, instance->lanes[lane].state, WU_BY_EVENT);
}

static bool has_row_on(const WuMachineDefinition *machine, const WuEventType *type) {
    for (uint32_t i = 0; i < machine->transition_count; i++)
        if (machine->transitions[i].on == type) return true;
    return false;
}

void wu_rows_hear(WuWorld *world, const WuEventType *type, WuEntity target, const void *event) {
    WuMachines *machines = world->machines;
    machines->trigger = (WuPayload){type, event};
    WuInstance instance;
    if (wu_instance_find(world, target, &instance)) hear(&instance);
    for (uint32_t i = 0; wu_is_null(target) && i < machines->stores.count; i++) {
        WuStore *store = machines->stores.items[i];
        if (!store->count || !has_row_on(store->machine, type)) continue;
        for (uint32_t row = 0; row < store->count; row++) {
            instance = wu_instance_at(world, store, row, store->owners[row]);
            hear(&instance);
        }
    }
    machines->trigger = (WuPayload){0};
}
