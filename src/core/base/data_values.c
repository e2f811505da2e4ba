/* One value of a game's struct, to a save and back. An enum's value and a row are saved by name, and as "#7" if
 * they have none. */
#include "base/data.h"

#include <stdio.h>
#include <stdlib.h>

enum { ID_SIZE = 256 };

static bool is_named(const WuField *field) { return field->names || field->inner; }
static bool is_handle(const WuField *field) {
    return field->type == WU_FIELD_ENTITY || field->type == WU_FIELD_HANDLE;
}

static bool is_in_range(const WuField *field, const WuValue *value) {
    double number = field->type == WU_FIELD_UINT64  ? (double)(uint64_t)value->integer
                    : field->type < WU_FIELD_UINT64 ? (double)value->integer
                                                    : value->real;
    /* A float's bound may be written as a double that lies between two floats. */
    bool rounds = field->type == WU_FIELD_FLOAT && fabs(field->low) < 1e38 && fabs(field->high) < 1e38;
    double low = rounds ? (double)(float)field->low : field->low,
           high = rounds ? (double)(float)field->high : field->high;
    return !field->ranged || (number >= low && number <= high);
}

/* With no word from the schema that the save is older, it is more likely a newer build's. */
static bool is_from_older_build(const WuTransfer *transfer) {
    return transfer->saved_version < transfer->version || transfer->save->whole;
}

static bool refuse_range(WuCoder *coder, const WuDataPlan *plan, const WuLeaf *leaf, const char *place) {
    char shown[64];
    wu_field_format(&leaf->element, place, shown, sizeof shown);
    coder->latest = leaf->list;
    return (coder->transfer->save->edited ? wu_code_fail : wu_code_refuse)(
        coder, "%s.%s is %s, and must be from %g to %g", plan->type->name, leaf->name, shown, leaf->element.low,
        leaf->element.high);
}

static WuRowSpan rows_in_use(const WuCoder *coder, const WuField *field) {
    WuRowSpan rows = {0};
    coder->transfer->table(coder->world, field->inner, &rows);
    return rows;
}

static void name_value(const WuCoder *coder, const WuField *field, WuValue value, char name[ID_SIZE]) {
    const WuField *id = wu_field_find(field->inner, "id");
    WuRowSpan rows = field->inner ? rows_in_use(coder, field) : (WuRowSpan){0};
    const char *row = field->inner ? value.inner : NULL;
    if (row) value.integer = (int64_t)(((uintptr_t)row - (uintptr_t)rows.first) / field->inner->size);
    else if (field->type != WU_FIELD_ROW && (uint64_t)value.integer < rows.count)
        row = rows.first + (size_t)value.integer * field->inner->size;
    if (row && id) wu_field_format(id, row, name, ID_SIZE);
    else if (!row && field->type == WU_FIELD_ROW) name[0] = 0;
    else if ((uint64_t)value.integer < field->name_count && field->names[value.integer])
        snprintf(name, ID_SIZE, "%s", field->names[value.integer]);
    else snprintf(name, ID_SIZE, "#%lld", (long long)value.integer);
}

void wu_leaf_put(WuCoder *coder, const WuDataPlan *plan, const WuLeaf *leaf, const char *place) {
    const WuField *field = &leaf->element;
    WuValue value = wu_field_get(field, place, 0);
    WuSaveValue saved = {.integer = value.integer};
    if (is_named(field)) {
        char name[ID_SIZE];
        name_value(coder, field, value, name);
        wu_code_put_bytes(coder, leaf->list, name, strlen(name));
    } else if (field->type == WU_FIELD_TEXT) {
        /* Past its NUL too, since a char array may be a board of cells as well as a text. */
        size_t length = field->size;
        while (length && !place[length - 1]) length--;
        wu_code_put_bytes(coder, leaf->list, place, length);
    } else {
        if (is_handle(field))
            saved.integer = (int64_t)((uint64_t)value.entity.generation << 32 | value.entity.index);
        else if (field->type > WU_FIELD_UINT64) saved.real = value.real;
        if (is_in_range(field, &value) || refuse_range(coder, plan, leaf, place))
            wu_code_put(coder, leaf->list, saved);
    }
}

/* -1 if there is none. */
static int64_t find_name(const WuField *field, WuRowSpan rows, const char *name) {
    for (uint32_t i = 0; i < field->name_count; i++)
        if (field->names[i] && strcmp(field->names[i], name) == 0) return i;
    const WuField *id = wu_field_find(field->inner, "id");
    for (uint32_t i = 0; id && i < rows.count; i++) {
        char own[ID_SIZE];
        const char *row = rows.first + (size_t)i * field->inner->size;
        if (id->type != WU_FIELD_TEXT) wu_field_format(id, row, own, sizeof own);
        if (id->type == WU_FIELD_TEXT ? strncmp(row + id->offset, name, id->size) == 0 : strcmp(own, name) == 0)
            return i;
    }
    return -1;
}

/* False if it has no value. What has gone with no word of it becomes the first, which any code can use. */
static bool read_name(WuCoder *coder, const WuLeaf *leaf, WuRowSpan rows, const char *saved, int64_t *index) {
    const WuTransfer *transfer = coder->transfer;
    const WuField *field = &leaf->element;
    const char *owner = field->inner ? field->inner->name : leaf->owner;
    char name[ID_SIZE] = "";
    wu_unescape(saved, name, sizeof name - 1);
    *index = find_name(field, rows, name);
    const char *now = transfer->renamed(transfer, owner, name, *index >= 0);
    if (now != name) *index = now ? find_name(field, rows, now) : -1;
    if (*index >= 0 || !now) return *index >= 0;
    if (name[0] == '#') {
        *index = strtoll(name + 1, NULL, 10);
        return !transfer->save->edited || field->inner ||
               wu_code_fail(coder, "%s has no value %.20s", owner, name);
    }
    *index = 0;
    if (field->inner && !rows.first) {
        wu_code_pass_over(coder, "no table of %s is there for \"%s\"", owner, name);
        return false;
    }
    if (!is_from_older_build(transfer))
        return wu_code_refuse(coder, "%s has no \"%s\", so this save may be from a newer build of the game",
                              owner, name);
    wu_code_pass_over(coder, "%s has no \"%s\" now, so its first stands in", owner, name);
    return true;
}

static bool read_number(const WuLeaf *leaf, WuSaveValue saved, WuValue *value) {
    if (!wu_value_as_real(leaf->list, saved, &value->real)) return false;
    if (leaf->element.type == WU_FIELD_FLOAT && fabs(value->real) < 0x1.ffffffp127)
        value->real = (double)(float)value->real;
    if (leaf->list->type == WU_PART_INTEGERS) value->integer = saved.integer;
    else if (fabs(value->real) < 0x1p53) value->integer = (int64_t)floor(value->real + 0.5);
    else return leaf->element.type == WU_FIELD_FLOAT || leaf->element.type == WU_FIELD_DOUBLE;
    return true;
}

/* What fits is kept, to the last whole character. */
static bool take_text(const WuCoder *coder, const char *text, char *place, size_t size) {
    bool is_old = coder->transfer->save->version == 1;
    size_t length = is_old ? strlen(text) : wu_unescape(text, place, size);
    if (is_old) memcpy(place, text, length < size ? length : size);
    if (length + is_old <= size) return true;
    size_t end = size - 1;
    while (end && (place[end] & 0xC0) == 0x80) end--;
    memset(place + end, 0, size - end);
    return false;
}

static bool take_named(WuCoder *coder, const WuLeaf *leaf, WuSaveValue saved, char *place) {
    const WuField *field = &leaf->element;
    WuRowSpan rows = field->inner ? rows_in_use(coder, field) : (WuRowSpan){0};
    WuValue value = {0};
    if (leaf->list->type != WU_PART_TEXTS) {
        if (!read_number(leaf, saved, &value)) return false;
        if (field->names && (uint64_t)value.integer >= field->name_count)
            return wu_code_refuse(coder, "%s has no value %lld", leaf->owner, (long long)value.integer);
    } else if (!*saved.text || !read_name(coder, leaf, rows, saved.text, &value.integer)) {
        return true;
    }
    if (field->type == WU_FIELD_ROW && (uint64_t)value.integer >= rows.count) return false;
    if (field->type == WU_FIELD_ROW) value.inner = rows.first + (size_t)value.integer * field->inner->size;
    return wu_field_set(field, place, 0, &value);
}

/* The nearest number that the field can hold. */
static void store_nearest(const WuField *field, WuValue value, char *place) {
    if (field->ranged && !is_in_range(field, &value)) {
        value.real = value.real > field->high ? field->high : field->low;
        double whole = value.real == field->high ? floor(value.real) : ceil(value.real);
        value.integer = fabs(whole) < 0x1p63 ? (int64_t)whole : 0;
    }
    value.integer = wu_field_nearest_integer(field, value.integer);
    wu_field_set(field, place, 0, &value);
}

static bool store(WuCoder *coder, const WuDataPlan *plan, const WuLeaf *leaf, WuSaveValue saved, char *place) {
    const WuField *field = &leaf->element;
    const WuTransfer *transfer = coder->transfer;
    WuValue value = {0};
    if (is_named(field)) return take_named(coder, leaf, saved, place);
    if (field->type == WU_FIELD_TEXT)
        return leaf->list->type == WU_PART_TEXTS && take_text(coder, saved.text, place, field->size);
    if (!read_number(leaf, saved, &value))
        return transfer->save->edited && wu_code_fail(coder, "expected a number");
    value.entity = (WuEntity){(uint32_t)value.integer, (uint32_t)((uint64_t)value.integer >> 32)};
    if (transfer->save->version == 1) value.entity.generation = value.entity.index != 0;
    bool fits = wu_field_set(field, place, 0, &value);
    if (fits && is_in_range(field, &value)) return true;
    bool is_vouched_for = !transfer->save->edited && transfer->save->version != 1;
    if (fits && !(is_vouched_for && is_from_older_build(transfer)))
        return refuse_range(coder, plan, leaf, place);
    store_nearest(field, value, place);
    return false;
}

void wu_leaf_take(WuCoder *coder, const WuDataPlan *plan, const WuLeaf *leaf, char *place) {
    WuSaveValue saved = {0};
    if (!wu_code_take(coder, leaf->list, &saved)) return;
    bool is_blank = leaf->list->type == WU_PART_TEXTS ? !*saved.text : !saved.integer;
    if (place ? !store(coder, plan, leaf, saved, place) : !is_blank)
        wu_code_pass_over(coder, "%s.%s can't hold all that was saved in it", plan->type->name, leaf->name);
}
