#include "run/trace.h"

#include <string.h>
#include <windup/entity.h>

/* The generation, then the index in seven digits: different for each entity of a run, and 0 for null. */
static json_t *json_of_entity(WuEntity entity) {
    _Static_assert(WU_MAX_ENTITIES < 10000000, "an index needs more digits");
    return json_integer(wu_is_null(entity) ? 0 : (json_int_t)entity.generation * 10000000 + entity.index);
}

json_t *wu_json_of_number(double number) {
    if (!isfinite(number)) return json_null();
    return fabs(number) < 1e15 && number == floor(number) ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

static void add_fields(json_t *object, const WuType *type, const void *data);

static json_t *json_of_value(const WuField *field, WuValue value) {
    if (value.integer >= 0 && value.integer < field->name_count && field->names[value.integer])
        return json_string(field->names[value.integer]);
    const WuField *id = value.type == WU_FIELD_ROW && value.inner ? wu_field_find(field->inner, "id") : NULL;
    if (id) return json_of_value(id, wu_field_get(id, value.inner, 0));
    switch (value.type) {
    case WU_FIELD_BOOL: return json_boolean(value.integer);
    case WU_FIELD_FLOAT:
    case WU_FIELD_DOUBLE: return wu_json_of_number(value.real);
    case WU_FIELD_ENTITY:
    case WU_FIELD_HANDLE: return json_of_entity(value.entity);
    case WU_FIELD_ROW:
    case WU_FIELD_STRUCT: {
        json_t *members = value.inner ? json_object() : json_null();
        if (value.inner) add_fields(members, field->inner, value.inner);
        return members;
    }
    case WU_FIELD_TEXT: {
        json_t *text = json_stringn(value.text, value.length);
        return text ? text : json_null();
    }
    case WU_FIELD_VEC2:
    case WU_FIELD_VEC3:
    case WU_FIELD_COLOR: {
        json_t *parts = json_array();
        for (uint32_t i = 0; i < value.length; i++)
            json_array_append_new(parts, wu_json_of_number(value.floats[i]));
        return parts;
    }
    default: return json_integer(value.integer);
    }
}

static json_t *json_of_field(const WuField *field, const void *object) {
    uint32_t length = wu_field_length(field);
    if (length == 1) return json_of_value(field, wu_field_get(field, object, 0));
    json_t *elements = json_array();
    for (uint32_t i = 0; i < length; i++) {
        json_array_append_new(elements, json_of_value(field, wu_field_get(field, object, i)));
    }
    return elements;
}

static void add_fields(json_t *object, const WuType *type, const void *data) {
    for (const WuField *field = type->fields; field && field < type->fields + type->field_count; field++) {
        if (field->type == WU_FIELD_TRANSIENT) continue;
        char key[128];
        snprintf(key, sizeof key, "%s%s", field->name, json_object_get(object, field->name) ? "_" : "");
        json_object_set_new(object, key, json_of_field(field, data));
    }
}

static void add_event(json_t *line, const WuTrace *trace) {
    json_object_set_new(line, "type", json_string(trace->type->name));
    if (!wu_is_null(trace->entity)) json_object_set_new(line, "sent_by", json_of_entity(trace->entity));
    if (!wu_is_null(trace->target)) json_object_set_new(line, "sent_to", json_of_entity(trace->target));
    add_fields(line, trace->type, trace->event);
}

static void add_entity(json_t *line, WuWorld *world, const WuTrace *trace) {
    WuDescription description;
    if (!wu_describe(world, trace->entity, &description))
        description = (WuDescription){.kind = "", .asset = ""};
    json_object_set_new(line, "entity", json_of_entity(trace->entity));
    json_object_set_new(line, "kind", json_string(description.kind));
    json_object_set_new(line, "asset", json_string(description.asset));
    if (trace->op == WU_TRACE_ENTER || trace->op == WU_TRACE_EXIT) {
        json_object_set_new(line, "state", json_string(trace->state));
    }
}

void wu_trace_write(FILE *file, WuWorld *world, const WuTrace *trace) {
    static const char *const ops[] = {
        [WU_TRACE_SHOW] = "show", [WU_TRACE_HIDE] = "hide",   [WU_TRACE_ENTER] = "enter",
        [WU_TRACE_EXIT] = "exit", [WU_TRACE_EVENT] = "event",
    };
    json_t *line = json_pack("{sIss}", "tick", (json_int_t)trace->tick, "op", ops[trace->op]);
    if (trace->op == WU_TRACE_EVENT) add_event(line, trace);
    else add_entity(line, world, trace);
    json_dumpf(line, file, JSON_COMPACT | JSON_REAL_PRECISION(7));
    fputc('\n', file);
    json_decref(line);
}
