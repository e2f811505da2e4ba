#include "base/data.h"
#include "base/text.h"
#include <float.h>
#include <string.h>
#include <windup/fields.h>

static const struct {
    uint32_t size;
    int64_t low, high;
} elements[] = {
    [WU_FIELD_BOOL] = {sizeof(bool), 0, 1},        [WU_FIELD_INT8] = {1, INT8_MIN, INT8_MAX},
    [WU_FIELD_UINT8] = {1, 0, UINT8_MAX},          [WU_FIELD_INT16] = {2, INT16_MIN, INT16_MAX},
    [WU_FIELD_UINT16] = {2, 0, UINT16_MAX},        [WU_FIELD_INT32] = {4, INT32_MIN, INT32_MAX},
    [WU_FIELD_UINT32] = {4, 0, UINT32_MAX},        [WU_FIELD_INT64] = {8, INT64_MIN, INT64_MAX},
    [WU_FIELD_UINT64] = {8, INT64_MIN, INT64_MAX}, [WU_FIELD_FLOAT] = {sizeof(float), 0, 0},
    [WU_FIELD_DOUBLE] = {sizeof(double), 0, 0},    [WU_FIELD_VEC2] = {sizeof(WuVec2), 0, 0},
    [WU_FIELD_VEC3] = {sizeof(WuVec3), 0, 0},      [WU_FIELD_COLOR] = {sizeof(WuColor), 0, 0},
    [WU_FIELD_ENTITY] = {sizeof(WuEntity), 0, 0},  [WU_FIELD_HANDLE] = {sizeof(WuEntity), 0, 0},
    [WU_FIELD_ROW] = {sizeof(void *), 0, 0},       [WU_FIELD_TRANSIENT] = {0, 0, 0},
};

/* One element as it lies in memory. Copying through this keeps clear of the rules on aliasing. */
typedef union Element {
    bool boolean;
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    double real;
    float floats[4];
    WuEntity entity;
    const void *row;
} Element;

const WuField *wu_field_find(const WuType *type, const char *name) {
    for (uint32_t i = 0; type && name && i < type->field_count; i++)
        if (strcmp(type->fields[i].name, name) == 0) return &type->fields[i];
    return NULL;
}

uint32_t wu_field_element_size(const WuField *field) {
    if (field->type == WU_FIELD_STRUCT) return field->inner->size;
    if (elements[field->type].size) return elements[field->type].size;
    uint32_t size = field->size;
    /* A text takes the innermost dimension. */
    for (size_t i = 0; field->type == WU_FIELD_TEXT && i < WU_COUNT(field->strides); i++)
        if (field->strides[i] > 1) size = field->strides[i];
    return size;
}

uint32_t wu_field_length(const WuField *field) { return field->size / wu_field_element_size(field); }

WuValue wu_field_get(const WuField *field, const void *object, uint32_t element) {
    WuValue value = {.type = field->type, .text = ""};
    uint32_t size = wu_field_element_size(field);
    if ((uint64_t)element * size >= field->size) return value;
    const char *place = (const char *)object + field->offset + element * size;
    Element stored = {0};
    memcpy(&stored, place, elements[field->type].size);
    switch (field->type) {
    case WU_FIELD_BOOL: value.integer = stored.u8 != 0; break;
    case WU_FIELD_INT8: value.integer = (int64_t)stored.i8; break;
    case WU_FIELD_UINT8: value.integer = stored.u8; break;
    case WU_FIELD_INT16: value.integer = stored.i16; break;
    case WU_FIELD_UINT16: value.integer = stored.u16; break;
    case WU_FIELD_INT32: value.integer = stored.i32; break;
    case WU_FIELD_UINT32: value.integer = stored.u32; break;
    case WU_FIELD_INT64:
    case WU_FIELD_UINT64: value.integer = stored.i64; break;
    case WU_FIELD_FLOAT: value.real = (double)stored.floats[0]; break;
    case WU_FIELD_DOUBLE: value.real = stored.real; break;
    case WU_FIELD_VEC2:
    case WU_FIELD_VEC3:
    case WU_FIELD_COLOR:
        memcpy(value.floats, stored.floats, size);
        value.length = size / (uint32_t)sizeof(float);
        break;
    case WU_FIELD_ENTITY:
    case WU_FIELD_HANDLE: value.entity = stored.entity; break;
    case WU_FIELD_ROW: value.inner = stored.row; break;
    case WU_FIELD_STRUCT: value.inner = place; break;
    case WU_FIELD_TRANSIENT: break;
    case WU_FIELD_TEXT:
        value.text = place;
        while (value.length < size && place[value.length]) value.length++;
        break;
    }
    return value;
}

int64_t wu_field_nearest_integer(const WuField *field, int64_t integer) {
    int64_t low = elements[field->type].low, high = elements[field->type].high;
    return integer < low ? low : integer > high ? high : integer;
}

bool wu_field_set(const WuField *field, void *object, uint32_t element, const WuValue *value) {
    uint32_t size = wu_field_element_size(field);
    if ((uint64_t)element * size >= field->size) return false;
    bool integer = field->type <= WU_FIELD_UINT64;
    if (integer && (value->integer < elements[field->type].low || value->integer > elements[field->type].high))
        return false;
    char *place = (char *)object + field->offset + element * size;
    Element stored = {0};
    switch (field->type) {
    case WU_FIELD_BOOL: stored.boolean = value->integer != 0; break;
    case WU_FIELD_INT8:
    case WU_FIELD_UINT8: stored.u8 = (uint8_t)value->integer; break;
    case WU_FIELD_INT16:
    case WU_FIELD_UINT16: stored.u16 = (uint16_t)value->integer; break;
    case WU_FIELD_INT32:
    case WU_FIELD_UINT32: stored.u32 = (uint32_t)value->integer; break;
    case WU_FIELD_INT64:
    case WU_FIELD_UINT64: stored.i64 = value->integer; break;
    case WU_FIELD_FLOAT:
        if (isfinite(value->real) && fabs(value->real) > (double)FLT_MAX) return false;
        stored.floats[0] = (float)value->real;
        break;
    case WU_FIELD_DOUBLE: stored.real = value->real; break;
    case WU_FIELD_VEC2:
    case WU_FIELD_VEC3:
    case WU_FIELD_COLOR: memcpy(stored.floats, value->floats, size); break;
    case WU_FIELD_ENTITY:
    case WU_FIELD_HANDLE: stored.entity = value->entity; break;
    case WU_FIELD_ROW: stored.row = value->inner; break;
    case WU_FIELD_STRUCT:
    case WU_FIELD_TRANSIENT: return false;
    case WU_FIELD_TEXT:
        if (value->length >= size) return false;
        if (value->length) memmove(place, value->text, value->length);
        memset(place + value->length, 0, size - value->length);
        return true;
    }
    memcpy(place, &stored, size);
    return true;
}

static void format_field(WuTextBuilder *text, const WuField *field, const void *object);

static void format_inner(WuTextBuilder *text, const WuType *type, const void *object) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        wu_text_add(text, "%s%s ", i ? ", " : "{", type->fields[i].name);
        format_field(text, &type->fields[i], object);
    }
    wu_text_add(text, "}");
}

static void format_value(WuTextBuilder *text, const WuField *field, const WuValue *value) {
    const WuField *id = value->type == WU_FIELD_ROW ? wu_field_find(field->inner, "id") : NULL;
    if ((uint64_t)value->integer < field->name_count && field->names[value->integer]) {
        wu_text_add(text, "%s", field->names[value->integer]);
        return;
    }
    switch (value->type) {
    case WU_FIELD_BOOL: wu_text_add(text, "%s", value->integer ? "true" : "false"); break;
    case WU_FIELD_UINT64: wu_text_add(text, "%llu", (unsigned long long)value->integer); break;
    case WU_FIELD_FLOAT:
    case WU_FIELD_DOUBLE: wu_text_add(text, "%.4g", value->real); break;
    case WU_FIELD_VEC2:
    case WU_FIELD_VEC3:
    case WU_FIELD_COLOR:
        for (uint32_t i = 0; i < value->length; i++)
            wu_text_add(text, "%s%.4g", i ? ", " : "(", (double)value->floats[i]);
        wu_text_add(text, ")");
        break;
    case WU_FIELD_ROW:
    case WU_FIELD_STRUCT:
        if (!value->inner) wu_text_add(text, "null");
        else if (id) format_field(text, id, value->inner);
        else format_inner(text, field->inner, value->inner);
        break;
    case WU_FIELD_TRANSIENT: wu_text_add(text, "transient"); break;
    case WU_FIELD_HANDLE:
    case WU_FIELD_ENTITY:
        if (wu_is_null(value->entity)) wu_text_add(text, "null");
        else wu_text_add(text, "#%u", (unsigned)value->entity.index);
        break;
    case WU_FIELD_TEXT: wu_text_add(text, "%.*s", (int)value->length, value->text); break;
    default: wu_text_add(text, "%lld", (long long)value->integer);
    }
}

static void format_field(WuTextBuilder *text, const WuField *field, const void *object) {
    for (uint32_t i = 0; i < wu_field_length(field) && text->length < text->size; i++) {
        WuValue value = wu_field_get(field, object, i);
        if (i) wu_text_add(text, " ");
        format_value(text, field, &value);
    }
}

void wu_field_format(const WuField *field, const void *object, char *text, size_t size) {
    WuTextBuilder out = wu_text_builder(text, size);
    format_field(&out, field, object);
}
