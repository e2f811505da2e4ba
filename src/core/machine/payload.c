/* Payloads, and the parcels that hold them. */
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

static void hash(const WuWorld *world, WuNodeData data, WuHasher *hasher) {
    (void)world;
    const WuParcel *parcel = data.cell;
    wu_hash_integer(hasher, parcel->key);
    if (parcel->type) wu_hash_fields(hasher, &parcel->type->type, parcel + 1);
}

void wu_parcels_create(WuWorld *world) {
    static const WuNodeClass payload = {"payload", release, describe, hash, .rank = 0};
    static const WuNodeClass delay = {"delayed transition", release, describe, hash, .rank = 0};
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

/* A payload belongs to the outermost state that its transition entered, and those entered with it share it. */
const void *wu_payload_data(WuContext *cx, const WuEventType *type) {
    const WuMachines *machines = cx->world->machines;
    if (machines->trigger.type) return machines->trigger.type == type ? machines->trigger.data : NULL;
    WuInstance instance;
    if (!wu_instance_find(cx->world, cx->self, &instance)) return NULL;
    uint8_t state = cx->state ? cx->state : wu_innermost(&instance, 0);
    for (; state && wu_lane_of(&instance, state)->flags & WU_LANE_HAS_PAYLOAD;
         state = instance.chart->states[state].parent) {
        uint32_t node =
            wu_parcel_find(&instance, machines->payload_class, state, instance.chart->states[state].lane);
        if (!node) continue;
        const WuParcel *parcel = wu_node_at(cx->world, node)->data.cell;
        return parcel->type == type ? parcel + 1 : NULL;
    }
    return NULL;
}
