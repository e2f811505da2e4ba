/* From JSON to a save. A broken structure is damage. A kind, state, status or field that the game no longer
 * has, or has as another type, is not: it is passed over, and the game's hooks fill the gap. */
#include "json.h"
#include "save_file.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <windup/pose.h>

typedef struct Reader {
    WuSave *save;
    uint32_t *places; /* By place in the file: the place in the save plus one, or 0. */
    uint32_t file_count;
    bool refused;
} Reader;

static void *allocate(Reader *reader, WuJson place, size_t count, size_t size) {
    void *memory = wu_save_allocate(reader->save, count, size);
    if (!memory && wu_json_ok(place)) reader->refused = !wu_json_fail(place, "out of memory");
    return memory;
}

static WuEntity handle(const Reader *reader, json_int_t number) {
    uint32_t place = number >= 1 && number <= reader->file_count ? reader->places[number - 1] : 0;
    return (WuEntity){place, place != 0};
}

static bool read_real(const json_t *json, double *number) {
    const char *text = json_is_string(json) ? json_string_value(json) : "";
    if (json_is_number(json)) *number = json_number_value(json);
    else if (strcmp(text, "inf") == 0) *number = (double)INFINITY;
    else if (strcmp(text, "-inf") == 0) *number = -(double)INFINITY;
    else if (strcmp(text, "nan") == 0) *number = (double)NAN;
    else return false;
    return true;
}

static bool read_float(const json_t *json, float *number) {
    double real = 0;
    if (!read_real(json, &real) || (isfinite(real) && fabs(real) > 0x1.fffffep127)) return false;
    *number = (float)real;
    return true;
}

/* `value` comes with its type and length, as wu_field_get gives them. */
static bool read_element(const Reader *reader, const json_t *json, WuValue *value) {
    switch (value->type) {
    case WU_FIELD_FLOAT:
    case WU_FIELD_DOUBLE: return read_real(json, &value->real);
    case WU_FIELD_VEC2:
    case WU_FIELD_VEC3:
    case WU_FIELD_COLOR:
        for (uint32_t i = 0; i < value->length; i++)
            if (!read_float(json_array_get(json, i), &value->floats[i])) return false;
        return json_array_size(json) == value->length;
    case WU_FIELD_ENTITY:
        value->entity = handle(reader, json_integer_value(json));
        return json_is_integer(json) || json_is_null(json);
    case WU_FIELD_TEXT:
        value->text = json_string_value(json);
        value->length = (uint32_t)json_string_length(json);
        return json_is_string(json);
    default:
        if (json_is_real(json) && fabs(json_real_value(json)) < 0x1p53) {
            value->integer = (int64_t)floor(json_real_value(json) + 0.5);
            return true;
        }
        value->integer = json_is_integer(json) ? json_integer_value(json) : json_is_true(json);
        return json_is_integer(json) || json_is_boolean(json);
    }
}

/* An array may have been longer, shorter or a single value when it was saved. */
static bool read_field(const Reader *reader, const json_t *json, const WuField *field, void *object) {
    WuValue value = wu_field_get(field, object, 0);
    if (read_element(reader, json, &value)) return wu_field_set(field, object, 0, &value);
    for (uint32_t i = 0; i < json_array_size(json) && i < wu_field_length(field); i++)
        if (!read_element(reader, json_array_get(json, i), &value) || !wu_field_set(field, object, i, &value))
            return false;
    return json_is_array(json);
}

static void read_data(Reader *reader, WuJson fields, const WuType *type, WuSavedData *data) {
    *data = (WuSavedData){.type = type, .object = allocate(reader, fields, 1, type->size)};
    for (uint32_t i = 0; data->object && i < type->field_count; i++) {
        WuJson value = wu_json_member(fields, type->fields[i].name);
        if (!read_field(reader, value.value, &type->fields[i], data->object) && i < 64)
            data->missing |= (uint64_t)1 << i;
    }
    const WuSaveSchema *schema = reader->save->schema;
    if (data->object && schema->check && !schema->check(type, data->object))
        wu_json_fail(fields, "this %s holds a value that the game can't use", type->name);
}

static const char *name_at(WuJson object, const char *key) {
    return wu_json_text(wu_json_member(object, key), "", SIZE_MAX);
}

static WuSavedState *read_states(Reader *reader, WuJson object, const WuMachineDefinition *machine,
                                 uint32_t *count) {
    WuSavedState *states =
        allocate(reader, object, wu_json_member_count(object, WU_MAX_STATES), sizeof *states);
    for (WuJson member = {0}; states && wu_json_next_member(object, &member);) {
        WuSavedState saved = {wu_machine_find_state(machine, member.key),
                              (uint32_t)wu_json_integer(member, 0, 0, UINT32_MAX)};
        if (saved.state != WU_NO_STATE) states[(*count)++] = saved;
    }
    return states;
}

static void read_statuses(Reader *reader, WuJson list, WuSavedEntity *saved) {
    saved->statuses = allocate(reader, list, wu_json_item_count(list, UINT16_MAX), sizeof *saved->statuses);
    for (WuJson item = {0}; saved->statuses && wu_json_next_item(list, &item);) {
        WuSavedStatus status = {0};
        for (const WuStatus *const *each = reader->save->schema->statuses; each && *each; each++)
            if ((*each)->name && strcmp((*each)->name, name_at(item, "name")) == 0) status.status = *each;
        if (!read_float(wu_json_member(item, "seconds").value, &status.seconds) || !(status.seconds >= 0) ||
            !read_float(wu_json_member(item, "amount").value, &status.amount))
            wu_json_fail(item, "a status needs its seconds and its amount");
        if (status.status) saved->statuses[saved->status_count++] = status;
    }
}

static const WuKind *kind_of(const Reader *reader, WuJson entity) {
    const char *name = wu_json_text(wu_json_required(entity, "kind"), "", SIZE_MAX);
    for (const WuKind *const *each = reader->save->schema->kinds; each && *each; each++)
        if (strcmp((*each)->type.name, name) == 0) return *each;
    return NULL;
}

static const char *read_asset(Reader *reader, WuJson place) {
    const char *address = wu_json_text(place, "", WU_ADDRESS_SIZE);
    char *copy = *address ? allocate(reader, place, strlen(address) + 1, 1) : NULL;
    return copy ? memcpy(copy, address, strlen(address) + 1) : NULL;
}

static void read_entity(Reader *reader, WuJson item, const WuKind *kind, WuSavedEntity *saved) {
    for (const WuMachineType *const *each = reader->save->schema->machines; each && *each; each++)
        if ((*each)->machine.name && strcmp((*each)->machine.name, name_at(item, "machine")) == 0)
            saved->machine = *each;
    saved->asset = read_asset(reader, wu_json_member(item, "asset"));
    float pose[5] = {0};
    saved->posed = wu_json_floats(wu_json_member(item, "pose"), pose, WU_COUNT(pose), -WU_MAX_COORDINATE,
                                  WU_MAX_COORDINATE);
    saved->pose = (WuPose){{pose[0], pose[1], pose[2]}, pose[3], pose[4]};
    if (pose[4] < 0) wu_json_fail(wu_json_member(item, "pose"), "the scale is negative");
    saved->parent = handle(reader, wu_json_integer(wu_json_member(item, "parent"), 0, 1, reader->file_count));
    saved->procedure = wu_machine_find_state(reader->save->procedures, name_at(item, "procedure"));
    saved->states =
        read_states(reader, wu_json_member(item, "states"),
                    saved->machine ? &saved->machine->machine : &kind->machine, &saved->state_count);
    read_statuses(reader, wu_json_member(item, "statuses"), saved);
    read_data(reader, wu_json_required(item, "fields"), &kind->type, &saved->data);
}

/* Places come first, since a handle may name a later entity. */
static void read_entities(Reader *reader, WuJson list) {
    WuSave *save = reader->save;
    uint32_t count = wu_json_item_count(list, WU_MAX_ENTITIES);
    reader->places = allocate(reader, list, count, sizeof *reader->places);
    if (!reader->places) return;
    reader->file_count = count;
    for (WuJson item = {0}; wu_json_next_item(list, &item);)
        if (kind_of(reader, item)) reader->places[item.index] = ++save->entity_count;
    save->entities = allocate(reader, list, save->entity_count, sizeof *save->entities);
    for (WuJson item = {0}; wu_json_next_item(list, &item);) {
        const WuKind *kind = kind_of(reader, item);
        if (kind) read_entity(reader, item, kind, &save->entities[reader->places[item.index] - 1]);
    }
}

static void read_shared(Reader *reader, WuJson object) {
    WuSave *save = reader->save;
    save->shared = allocate(reader, object, wu_json_member_count(object, UINT16_MAX), sizeof *save->shared);
    for (WuJson member = {0}; save->shared && wu_json_next_member(object, &member);) {
        const WuData *const *each = save->schema->shared;
        while (each && *each && strcmp((*each)->type.name, member.key) != 0) each++;
        if (each && *each) read_data(reader, member, &(*each)->type, &save->shared[save->shared_count++]);
    }
}

static void read_dice(WuJson place, WuRandom *dice) {
    const char *text = wu_json_text(place, "", 17);
    if (strspn(text, "0123456789abcdef") != 16) wu_json_fail(place, "expected 16 hexadecimal digits");
    dice->state = strtoull(text, NULL, 16);
}

WuReading wu_save_from_text(WuSave *save, const char *name, const char *text, WuProblem *problem) {
    Reader reader = {.save = save};
    WuJsonFile file;
    WuJson root = wu_json_open_text(&file, name, text, problem);
    if (strcmp(name_at(root, "format"), WU_SAVE_FORMAT) != 0) wu_json_fail(root, "this is not a save");
    WuJson version = wu_json_required(root, "version");
    if (wu_json_integer(version, 0, 1, INT32_MAX) > WU_SAVE_VERSION)
        reader.refused = !wu_json_fail(version, "this save is from a later release");
    save->game_time = (uint64_t)wu_json_integer(wu_json_required(root, "time"), 0, 0, (int64_t)INT32_MAX << 16);
    read_dice(wu_json_required(root, "dice"), &save->dice);
    save->states = read_states(&reader, wu_json_required(root, "states"), save->procedures, &save->state_count);
    read_entities(&reader, wu_json_required(root, "entities"));
    read_shared(&reader, wu_json_required(root, "shared"));
    if (wu_json_close(&file)) return WU_READ_WHOLE;
    return reader.refused ? WU_READ_REFUSED : WU_READ_DAMAGED;
}
