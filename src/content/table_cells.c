/* From the text of cells to the values of fields. */
#include "table_columns.h"

#include "words.h"
#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

typedef struct Cell {
    const WuSheet *sheet;
    const WuCellSlot *slot;
    uint32_t row;
    const char *text;
} Cell;

/* The cause follows the cell's text, in quotes. */
#define FAIL(cell, format, ...) \
    wu_csv_fail(&(cell)->sheet->csv, (cell)->row, (cell)->slot->column, "\"%.*s\" " format, \
                wu_quoted_length((cell)->text), (cell)->text, __VA_ARGS__)

static bool refuse(const Cell *cell, const char *cause) { return FAIL(cell, "%s", cause); }

static bool holds_numbers(const WuCellSlot *slot) {
    return slot->field->type > WU_FIELD_BOOL && slot->field->type <= WU_FIELD_VEC3 && !slot->rule.names;
}

/* Like 1,250 and 12.500, which are thousands in one country and fractions in the next. */
static bool could_be_thousands(const char *text) {
    text += wu_sign_length(text);
    size_t whole = strspn(text, DIGITS);
    return whole >= 1 && whole <= 3 && *text != '0' && (text[whole] == '.' || text[whole] == ',') &&
           strspn(text + whole + 1, DIGITS) == 3 && !text[whole + 4];
}

char wu_sheet_decimal_mark(const WuSheet *sheet) {
    bool points = false, commas = false;
    for (uint32_t row = 0; row < sheet->csv.row_count; row++) {
        for (const WuCellSlot *slot = sheet->slots; slot < sheet->slots + sheet->slot_count; slot++) {
            const char *text = holds_numbers(slot) ? wu_csv_cell(&sheet->csv, row, slot->column) : "";
            const char *mark = strpbrk(text, ".,");
            if (mark && !could_be_thousands(text)) *(*mark == '.' ? &points : &commas) = true;
        }
    }
    if (commas) return points ? 0 : ',';
    return points || sheet->csv.delimiter == ',' ? '.' : 0;
}

static bool check_range(const Cell *cell, double number) {
    const WuColumn *rule = &cell->slot->rule;
    if (rule->range == WU_RANGE_ABOVE && number <= rule->low) return FAIL(cell, "must be above %g", rule->low);
    if (rule->range == WU_RANGE_ANY || (number >= rule->low && number <= rule->high)) return true;
    if (isinf(rule->high)) return FAIL(cell, "must be at least %g", rule->low);
    return FAIL(cell, "must be from %g to %g", rule->low, rule->high);
}

static bool read_number(const Cell *cell, double *number) {
    const char *mark = strpbrk(cell->text, ".,");
    if (!wu_parse_number(cell->text, mark && *mark == ',' ? ',' : '.', number))
        return refuse(cell, "is not a number");
    bool is_fallback = cell->text == cell->slot->rule.fallback;
    if (mark && *mark != cell->sheet->decimal_mark && !is_fallback && could_be_thousands(cell->text))
        return refuse(cell, "could be thousands or a fraction; drop the separator, or add a fourth decimal");
    return check_range(cell, *number);
}

static bool read_real(const Cell *cell, WuValue *value) {
    if (!read_number(cell, &value->real)) return false;
    if (value->type == WU_FIELD_DOUBLE) return true;
    if (fabs(value->real) > (double)FLT_MAX) return refuse(cell, "is too large");
    float rounded = value->floats[cell->slot->axis] = (float)value->real;
    /* A tiny interval must not pass as above 0 and then be stored as 0. */
    return rounded != 0 || check_range(cell, 0);
}

static bool read_integer(const Cell *cell, WuValue *value) {
    double number = 0;
    if (!read_number(cell, &number)) return false;
    if (number != floor(number)) return refuse(cell, "is not a whole number");
    bool is_unsigned = value->type == WU_FIELD_UINT64;
    if (is_unsigned && number < 0) return refuse(cell, "must not be negative");
    if (fabs(number) < 0x1p53) {
        value->integer = (int64_t)number;
        return true;
    }
    /* A double would lose the last digits. */
    char *end = NULL;
    errno = 0;
    value->integer = is_unsigned ? (int64_t)strtoull(cell->text, &end, 10) : strtoll(cell->text, &end, 10);
    return (!errno && !*end) || refuse(cell, "is too large");
}

static bool read_name(const Cell *cell, const char *const *names, uint32_t count, int64_t *index) {
    for (*index = 0; *index < count; ++*index)
        if (names[*index] && wu_same_name(names[*index], cell->text)) return true;
    return FAIL(cell, "is unknown; %s", wu_hint(cell->text, names, count).text);
}

static bool read_bool(const Cell *cell, WuValue *value) {
    static const char *const names[] = {"false", "true", "no", "yes", "0", "1"};
    if (!read_name(cell, names, WU_COUNT(names), &value->integer)) return false;
    value->integer %= 2;
    return true;
}

static bool read_color(const Cell *cell, WuValue *value) {
    WuColor color;
    if (!wu_parse_color(cell->text, &color)) return refuse(cell, "is not a colour such as #ff8800");
    memcpy(value->floats, &color, sizeof color);
    return true;
}

static bool read_text(const Cell *cell, WuValue *value) {
    const WuColumn *rule = &cell->slot->rule;
    int64_t index = 0;
    bool named = rule->names && *cell->text;
    if (named && !read_name(cell, rule->names, rule->name_count, &index)) return false;
    value->text = named ? rule->names[index] : cell->text;
    value->length = (uint32_t)strlen(value->text);
    uint32_t room = wu_field_element_size(cell->slot->field);
    return value->length < room || FAIL(cell, "is longer than %u bytes", (unsigned)room - 1);
}

static bool read_value(const Cell *cell, WuValue *value) {
    const WuCellSlot *slot = cell->slot;
    if (value->type == WU_FIELD_TEXT) return read_text(cell, value);
    if (!*cell->text) return wu_csv_fail(&cell->sheet->csv, cell->row, slot->column, "the cell is empty");
    if (value->type == WU_FIELD_BOOL) return read_bool(cell, value);
    if (value->type == WU_FIELD_COLOR) return read_color(cell, value);
    if (value->type > WU_FIELD_UINT64) return read_real(cell, value);
    if (slot->rule.names) return read_name(cell, slot->rule.names, slot->rule.name_count, &value->integer);
    return read_integer(cell, value);
}

bool wu_sheet_read_row(const WuSheet *sheet, uint32_t row, void *object) {
    for (const WuCellSlot *slot = sheet->slots; slot < sheet->slots + sheet->slot_count; slot++) {
        Cell cell = {sheet, slot, row, wu_csv_cell(&sheet->csv, row, slot->column)};
        if (!*cell.text && slot->rule.fallback) cell.text = slot->rule.fallback;
        char *within = (char *)object + slot->offset;
        WuValue value = slot->axis ? wu_field_get(slot->field, within, slot->element)
                                   : (WuValue){.type = slot->field->type};
        if (!read_value(&cell, &value)) return false;
        if (!wu_field_set(slot->field, within, slot->element, &value))
            return refuse(&cell, value.integer < 0 ? "is too far below 0 for this column" : "is too large");
    }
    WuRowFault fault = sheet->type->check ? sheet->type->check(object) : (WuRowFault){0};
    if (!fault.cause) return true;
    uint32_t column = fault.column ? wu_csv_column(&sheet->csv, fault.column) : WU_CSV_NO_COLUMN;
    return wu_csv_fail(&sheet->csv, row, column, "%s", fault.cause);
}
