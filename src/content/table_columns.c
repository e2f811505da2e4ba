#include "table_columns.h"

#include "words.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t axes_of(const WuField *field) {
    return field->type == WU_FIELD_VEC3 ? 3 : field->type == WU_FIELD_VEC2 ? 2 : 1;
}

static bool is_number(const WuField *field) { return field->type <= WU_FIELD_DOUBLE; }

/* `cost` as an array of three is cost_1 to cost_3, `spawn` as a vector is spawn_x, spawn_y and spawn_z, and
 * `drop` as a struct is drop.item and so on. With no slots yet, this only counts them. */
static bool add_slots(WuSheet *sheet, const WuType *type, const WuCellSlot *outer, WuProblem *problem) {
    static const char *const axis_names[] = {"_x", "_y", "_z"};
    for (const WuField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->type == WU_FIELD_ENTITY || field->type == WU_FIELD_HANDLE || field->type == WU_FIELD_ROW)
            return wu_problem(problem, "a table can't hold %s.%s, %s", type->name, field->name,
                              field->type == WU_FIELD_ENTITY ? "an entity" : "a handle or a pointer");
        uint32_t length = field->type == WU_FIELD_TRANSIENT ? 0 : wu_field_length(field), axes = axes_of(field);
        for (uint32_t i = 0; i < length * axes && sheet->slot_count <= WU_MAX_CSV_COLUMNS; i++) {
            WuCellSlot slot = {.field = field, .offset = outer->offset, .element = i / axes, .axis = i % axes};
            slot.rule =
                (WuColumn){NULL,         field->ranged && is_number(field) ? WU_RANGE_FROM : WU_RANGE_ANY,
                           field->low,   field->high,
                           field->names, field->name_count,
                           NULL};
            char number[16] = "";
            if (length > 1) snprintf(number, sizeof number, "_%u", (unsigned)slot.element + 1);
            bool is_struct = field->type == WU_FIELD_STRUCT;
            if (snprintf(slot.name, sizeof slot.name, "%s%s%s%s", outer->name, field->name, number,
                         is_struct  ? "."
                         : axes > 1 ? axis_names[slot.axis]
                                    : "") >= (int)sizeof slot.name)
                return wu_problem(problem, "the name of the column for %s.%s is too long", type->name,
                                  field->name);
            if (is_struct) {
                slot.offset += field->offset + i * field->inner->size;
                if (!add_slots(sheet, field->inner, &slot, problem)) return false;
            } else if (sheet->slots) {
                sheet->slots[sheet->slot_count] = slot;
                sheet->names[sheet->slot_count] = sheet->slots[sheet->slot_count].name;
            }
            sheet->slot_count += !is_struct;
        }
    }
    return true;
}

static void merge(WuColumn *into, const WuColumn *rule) {
    if (rule->range) {
        into->range = rule->range;
        into->low = rule->low;
        into->high = rule->high;
    }
    if (rule->names) {
        into->names = rule->names;
        into->name_count = rule->name_count;
    }
    if (rule->fallback) into->fallback = rule->fallback;
}

static bool apply_rule(WuSheet *sheet, const WuColumn *rule, const char *path, WuProblem *problem) {
    for (const char *name = rule->fields ? rule->fields : ""; *name; name += strspn(name, ", ")) {
        size_t length = strcspn(name, ", ");
        char wanted[sizeof sheet->slots->name];
        snprintf(wanted, sizeof wanted, "%.*s", (int)length, name);
        const WuField *field = wu_field_find(&sheet->type->type, wanted);
        if (!field) {
            return wu_problem(problem, "%s: %s has a rule for \"%s\", which isn't among its WU_FIELDS", path,
                              sheet->type->type.name, wanted);
        }
        for (uint32_t i = 0; i < sheet->slot_count; i++)
            if (sheet->slots[i].field == field) merge(&sheet->slots[i].rule, rule);
        name += length;
    }
    return true;
}

static bool make_slots(WuSheet *sheet, const char *path, WuProblem *problem) {
    const WuType *type = &sheet->type->type;
    WuProblem cause;
    if (!add_slots(sheet, type, &(WuCellSlot){0}, &cause))
        return wu_problem(problem, "%s: %s", path, cause.text);
    size_t count = sheet->slot_count;
    sheet->slot_count = 0;
    if (count == 0 || count > WU_MAX_CSV_COLUMNS)
        return wu_problem(problem, "%s: %s must have 1 to %d columns", path, type->name, WU_MAX_CSV_COLUMNS);
    sheet->slots = calloc(count, sizeof *sheet->slots);
    sheet->names = calloc(count, sizeof *sheet->names);
    if (!sheet->slots || !sheet->names) return wu_problem(problem, "%s: out of memory", path);
    add_slots(sheet, type, &(WuCellSlot){0}, NULL);
    for (uint32_t i = 0; i < sheet->type->column_count; i++)
        if (!apply_rule(sheet, &sheet->type->columns[i], path, problem)) return false;
    return true;
}

static bool is_used(const WuSheet *sheet, uint32_t column) {
    for (uint32_t i = 0; i < sheet->slot_count; i++)
        if (sheet->slots[i].column == column) return true;
    return false;
}

/* Other columns are the designer's notes, unless one looks like a slip for a column that is missing. */
static bool may_be_missing(const WuSheet *sheet, const WuCellSlot *slot) {
    const WuCsv *csv = &sheet->csv;
    for (uint32_t column = 0; column < csv->column_count; column++) {
        const char *name = wu_csv_cell(csv, WU_CSV_HEADER, column);
        if (*name && wu_near_name(name, slot->name) && !is_used(sheet, column))
            return wu_csv_fail(csv, WU_CSV_HEADER, column, "unknown column; did you mean \"%s\"?", slot->name);
    }
    return slot->rule.fallback ||
           wu_csv_fail(csv, WU_CSV_HEADER, csv->column_count, "the column \"%s\" is missing", slot->name);
}

bool wu_sheet_open(WuSheet *sheet, const char *path, const WuRowType *type, WuProblem *problem) {
    *sheet = (WuSheet){.type = type};
    if (!make_slots(sheet, path, problem)) return false;
    if (!wu_csv_open(&sheet->csv, path, sheet->names, sheet->slot_count, problem) ||
        !wu_csv_drop_comments(&sheet->csv, &type->type))
        return false;
    for (uint32_t i = 0; i < sheet->slot_count; i++)
        sheet->slots[i].column = wu_csv_column(&sheet->csv, sheet->slots[i].name);
    for (uint32_t i = 0; i < sheet->slot_count; i++)
        if (sheet->slots[i].column == WU_CSV_NO_COLUMN && !may_be_missing(sheet, &sheet->slots[i]))
            return false;
    sheet->decimal_mark = wu_sheet_decimal_mark(sheet);
    return true;
}

void wu_sheet_close(WuSheet *sheet) {
    wu_csv_close(&sheet->csv);
    free(sheet->slots);
    free(sheet->names);
}
