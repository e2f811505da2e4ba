/* Payloads, and the parcels that hold them. */
#include "event/event.h"
#include "kernel/saved.h"
#include "machine/instance.h"
#include <stdio.h>

static size_t parcel_size(const WuEventType *type) { return sizeof(WuParcel) + (type ? type->type.size : 0); }

static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_cell_give(world->heap, data.cell, parcel_size(((const WuParcel *)data.cell)->type));
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    (void)world;
    const WuParcel *parcel = data.cell;
    snprintf(text, size, "%s", parcel->type ? parcel->type->type.name : "");
}

/* NULL after a failure. Its key is the caller's to code. */
static WuParcel *code_parcel(WuCoder *coder, uint32_t node, WuEntity owner, WuInstance *instance) {
    const WuParcel *old = wu_node_at(coder->world, node)->data.cell;
    bool carries = old && old->type;
    const WuEventType *type =
        wu_code(coder, "carries", carries) ? wu_code_event_type(coder, old ? old->type : NULL) : NULL;
    WuParcel *parcel = wu_code_cell(coder, node, parcel_size(type));
    if (!parcel) return NULL;
    parcel->type = type;
    wu_code_event(coder, type, parcel + 1);
    *instance = (WuInstance){.store = wu_actor_store(coder->world, wu_actor_find(coder->world, owner))};
    if (!wu_instance_find(coder->world, owner, instance) || type == &wu_lost_event ||
        !wu_node_at(coder->world, node)->top)
        wu_node_lose(coder, node);
    return parcel;
}

/* A lane is named by the state that it has. */
static void payload_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    WuInstance instance;
    WuParcel *parcel = code_parcel(coder, node, owner, &instance);
    if (!parcel) return;
    uint8_t state = wu_loading(coder) || !instance.lanes ? 0 : instance.lanes[parcel->key].state;
    if (!wu_code_state(coder, "state", instance.store, &state)) wu_node_lose(coder, node);
    if (wu_loading(coder) && instance.chart) parcel->key = instance.chart->states[state].lane;
}

static bool is_delayed(const WuChart *chart, uint32_t row, uint8_t to) {
    return chart->rows[row].to == to && wu_chart_transition(chart, &chart->rows[row])->delay > 0;
}

/* A row is named by where it leads, and by how many delayed rows lead there before it. */
static void delay_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    WuInstance instance;
    WuParcel *parcel = code_parcel(coder, node, owner, &instance);
    if (!parcel) return;
    const WuChart *chart = instance.chart;
    const WuChartState *from =
        chart ? &chart->states[wu_node_at(coder->world, node)->state] : &(WuChartState){0};
    uint8_t to = chart && !wu_loading(coder) ? chart->rows[parcel->key].to : 0;
    uint32_t before = 0, row = from->first_row, end = row + from->row_count;
    for (; to && row < parcel->key; row++) before += is_delayed(chart, row, to);
    wu_code_state(coder, "to", instance.store, &to);
    wu_code(coder, "rows before", before);
    if (!wu_loading(coder)) return;
    while (row < end && !(is_delayed(chart, row, to) && before-- == 0)) row++;
    parcel->key = row;
    if (row < end) return;
    wu_node_lose(coder, node);
    wu_code_pass_over(coder, "a delayed transition of %s no longer has its row", instance.store->name);
}

void wu_parcels_create(WuWorld *world) {
    static const WuNodeClass payload = {"payload", release, describe, payload_state, .rank = 0};
    static const WuNodeClass delay = {"delayed transition", release, describe, delay_state, .rank = 0};
    world->machines->payload_class = wu_node_class(world, &payload);
    world->machines->delay_class = wu_node_class(world, &delay);
}

uint32_t wu_parcel_add(WuContext *cx, uint8_t class_index, uint32_t key, WuPayload payload) {
    uint32_t node = wu_node_add_cell(cx, class_index, parcel_size(payload.type));
    if (!node) return 0;
    WuParcel *parcel = wu_node_at(cx->world, node)->data.cell;
    *parcel = (WuParcel){payload.type, key};
    if (payload.type) memcpy(parcel + 1, payload.data, payload.type->type.size);
    return node;
}

uint32_t wu_parcel_find(const WuInstance *instance, uint8_t class_index, uint8_t state, uint32_t key) {
    uint32_t index = wu_node_first(instance->world, instance->self, class_index);
    for (; index; index = wu_node_next(instance->world, index)) {
        const WuNode *node = wu_node_at(instance->world, index);
        if (node->state == state && ((const WuParcel *)node->data.cell)->key == key) break;
    }
    return index;
}

/* For a state whose payload a load doesn't know: zeros, unless its table says that it never has a T. That is
 * better than NULL for a hook that relies on having one. */
static const void *guess_payload(const WuInstance *instance, uint8_t state, const WuEventType *type) {
    const WuChart *chart = instance->chart;
    bool has_rows = false;
    for (uint32_t i = 0; i < chart->definition->transition_count; i++) {
        const WuTransition *row = &chart->definition->transitions[i];
        uint8_t to = (uint8_t)(wu_machine_find_state(chart->definition, row->to) + 1);
        if (!wu_chart_contains(chart, to, state) && !wu_chart_contains(chart, state, to)) continue;
        if (row->on == type) return wu_stand_in(instance->world, type->type.size);
        has_rows = true;
    }
    return has_rows ? NULL : wu_stand_in(instance->world, type->type.size);
}

/* A payload belongs to the outermost state that its transition entered, and those entered with it share it. */
const void *wu_payload_data(WuContext *cx, const WuEventType *type) {
    const WuMachines *machines = cx->world->machines;
    if (machines->trigger.type) return machines->trigger.type == type ? machines->trigger.data : NULL;
    WuInstance instance;
    if (!wu_instance_find(cx->world, cx->self, &instance)) return NULL;
    uint8_t own = cx->state ? cx->state : wu_innermost(&instance, 0), state = own;
    for (; state && wu_lane_of(&instance, state)->flags & WU_LANE_HAS_PAYLOAD;
         state = instance.chart->states[state].parent) {
        uint32_t node =
            wu_parcel_find(&instance, machines->payload_class, state, instance.chart->states[state].lane);
        if (!node) continue;
        const WuParcel *parcel = wu_node_at(cx->world, node)->data.cell;
        return parcel->type == type ? parcel + 1 : NULL;
    }
    return state != own && type ? guess_payload(&instance, own, type) : NULL;
}
