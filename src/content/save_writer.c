/* From a save to JSON. jansson's calls pass a NULL on, so one check at the end of each value is enough. */
#include "save_file.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>

/* These take over `value`. If it is NULL or can't be added, they drop the container and return NULL. */
static json_t *with_member(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0) return object;
    json_decref(object);
    return NULL;
}

static json_t *with_item(json_t *list, json_t *value) {
    if (json_array_append_new(list, value) == 0) return list;
    json_decref(list);
    return NULL;
}

static json_t *real(double number) {
    if (isfinite(number)) return json_real(number);
    return json_string(isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
}

static json_t *reals(const float *numbers, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) list = with_item(list, real((double)numbers[i]));
    return list;
}

static json_t *element(WuValue value) {
    switch (value.type) {
    case WU_FIELD_BOOL: return json_boolean(value.integer);
    case WU_FIELD_FLOAT:
    case WU_FIELD_DOUBLE: return real(value.real);
    case WU_FIELD_VEC2:
    case WU_FIELD_VEC3:
    case WU_FIELD_COLOR: return reals(value.floats, value.length);
    case WU_FIELD_ENTITY: return wu_is_null(value.entity) ? json_null() : json_integer(value.entity.index);
    case WU_FIELD_TEXT: return json_stringn(value.text, value.length);
    default: return json_integer(value.integer);
    }
}

static json_t *field_value(const WuField *field, const void *object) {
    if (wu_field_length(field) == 1) return element(wu_field_get(field, object, 0));
    json_t *list = json_array();
    for (uint32_t i = 0; i < wu_field_length(field); i++)
        list = with_item(list, element(wu_field_get(field, object, i)));
    return list;
}

static json_t *fields(const WuSavedData *data) {
    json_t *object = json_object();
    for (uint32_t i = 0; i < data->type->field_count; i++)
        object =
            with_member(object, data->type->fields[i].name, field_value(&data->type->fields[i], data->object));
    return object;
}

static json_t *states(const WuMachineDefinition *machine, const WuSavedState *active, uint32_t count) {
    json_t *object = json_object();
    for (uint32_t i = 0; i < count; i++)
        object = with_member(object, machine->states[active[i].state].name, json_integer(active[i].ticks));
    return object;
}

static json_t *statuses(const WuSavedEntity *saved) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < saved->status_count; i++) {
        const WuSavedStatus *each = &saved->statuses[i];
        list = with_item(list, json_pack("{s:s, s:o, s:o}", "name", each->status->name, "seconds",
                                         real((double)each->seconds), "amount", real((double)each->amount)));
    }
    return list;
}

static json_t *entity(const WuSave *save, const WuSavedEntity *saved) {
    const WuKind *kind = (const WuKind *)saved->data.type;
    const WuMachineDefinition *machine = saved->machine ? &saved->machine->machine : &kind->machine;
    const char *procedure =
        saved->procedure == WU_NO_STATE ? NULL : save->procedures->states[saved->procedure].name;
    json_t *object = json_pack("{s:s, s:s*, s:s*, s:s*}", "kind", kind->type.name, "asset", saved->asset,
                               "machine", saved->machine ? machine->name : NULL, "procedure", procedure);
    if (saved->posed) {
        WuPose pose = saved->pose;
        float numbers[] = {pose.position.x, pose.position.y, pose.position.z, pose.yaw, pose.scale};
        object = with_member(object, "pose", reals(numbers, WU_COUNT(numbers)));
    }
    if (!wu_is_null(saved->parent)) object = with_member(object, "parent", json_integer(saved->parent.index));
    if (saved->state_count)
        object = with_member(object, "states", states(machine, saved->states, saved->state_count));
    if (saved->status_count) object = with_member(object, "statuses", statuses(saved));
    return with_member(object, "fields", fields(&saved->data));
}

char *wu_save_to_text(const WuSave *save, WuProblem *problem) {
    json_t *shared = json_object(), *entities = json_array();
    for (uint32_t i = 0; i < save->shared_count; i++)
        shared = with_member(shared, save->shared[i].type->name, fields(&save->shared[i]));
    for (uint32_t i = 0; i < save->entity_count; i++)
        entities = with_item(entities, entity(save, &save->entities[i]));
    char dice[17];
    snprintf(dice, sizeof dice, "%016" PRIx64, save->dice.state);
    json_t *root = json_pack("{s:s, s:i, s:I, s:s, s:o, s:o, s:o}", "format", WU_SAVE_FORMAT, "version",
                             WU_SAVE_VERSION, "time", (json_int_t)save->game_time, "dice", dice, "states",
                             states(save->procedures, save->states, save->state_count), "shared", shared,
                             "entities", entities);
    char *text = json_dumps(root, JSON_COMPACT);
    json_decref(root);
    if (!text) wu_problem(problem, "memory ran out, a status has no name, or a text field isn't UTF-8");
    return text;
}
