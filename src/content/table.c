#include "table.h"

#include "table_columns.h"
#include "words.h"
#include <stdlib.h>
#include <string.h>

enum { INTEGER_ID_SIZE = 24 };

typedef struct Table {
    WuTable table;
    char *rows;
    WuRowKey *keys;
    char *ids;
} Table;

static bool out_of_memory(const WuSheet *sheet) {
    wu_problem(sheet->csv.problem, "%s: out of memory", sheet->csv.path);
    return false;
}

static bool read_rows(const WuSheet *sheet, Table *table) {
    size_t size = sheet->type->type.size;
    uint32_t count = table->table.count = sheet->csv.row_count;
    if (count > WU_MAX_TABLE_BYTES / size) {
        uint32_t most = (uint32_t)(WU_MAX_TABLE_BYTES / size);
        wu_csv_fail(&sheet->csv, most, WU_CSV_NO_COLUMN, "the limit is %u rows this large", (unsigned)most);
        return false;
    }
    table->rows = calloc((size_t)count + 1, size);
    if (!table->rows) return out_of_memory(sheet);
    for (uint32_t row = 0; row < count; row++)
        if (!wu_sheet_read_row(sheet, row, table->rows + row * size)) return false;
    return true;
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(((const WuRowKey *)a)->id, ((const WuRowKey *)b)->id);
}

static int compare_keys(const void *a, const void *b) {
    int order = compare_ids(a, b);
    return order ? order : (int)((const WuRowKey *)a)->row - (int)((const WuRowKey *)b)->row;
}

static bool index_ids(const WuSheet *sheet, Table *table, const WuField *field) {
    const WuCsv *csv = &sheet->csv;
    uint32_t column = wu_csv_column(csv, field->name);
    size_t size = field->type == WU_FIELD_TEXT ? field->size : INTEGER_ID_SIZE;
    table->keys = calloc((size_t)csv->row_count + 1, sizeof *table->keys);
    table->ids = calloc((size_t)csv->row_count + 1, size);
    if (!table->keys || !table->ids) return out_of_memory(sheet);
    for (uint32_t row = 0; row < csv->row_count; row++) {
        char *id = table->ids + row * size;
        wu_field_format(field, table->rows + (size_t)row * sheet->type->type.size, id, size);
        if (!*id) return wu_csv_fail(csv, row, column, "the cell is empty");
        if (row == csv->row_count - 1 && *id == 'T' && wu_same_name(id, "total"))
            return wu_csv_fail(csv, row, column,
                               "this looks like a row of sums; remove it, or write \"total\"");
        table->keys[row] = (WuRowKey){id, row};
    }
    qsort(table->keys, csv->row_count, sizeof *table->keys, compare_keys);
    for (const WuRowKey *key = table->keys + 1; key < table->keys + csv->row_count; key++) {
        if (compare_ids(key, key - 1) != 0) continue;
        return wu_csv_fail(csv, key->row, column, "\"%.*s\" is also the id on line %u",
                           wu_quoted_length(key->id), key->id, (unsigned)wu_csv_line(csv, key[-1].row));
    }
    return true;
}

/* Fills `places` with each row's new index plus one: the ids that the type names first, then the others. */
static bool place_rows(const WuSheet *sheet, const Table *table, uint32_t *places) {
    uint32_t placed = 0;
    for (uint32_t i = 0; i < sheet->type->id_count; i++) {
        WuRowKey wanted = {sheet->type->ids[i] ? sheet->type->ids[i] : "", 0};
        const WuRowKey *key = bsearch(&wanted, table->keys, table->table.count, sizeof *key, compare_ids);
        if (!key || places[key->row]) {
            return wu_csv_fail(&sheet->csv, WU_CSV_HEADER, wu_csv_column(&sheet->csv, "id"),
                               "a row with the id \"%s\" is missing", wanted.id);
        }
        places[key->row] = ++placed;
    }
    for (uint32_t row = 0; row < table->table.count; row++)
        if (!places[row]) places[row] = ++placed;
    return true;
}

static bool order_rows(const WuSheet *sheet, Table *table) {
    size_t size = sheet->type->type.size, count = table->table.count;
    uint32_t *places = calloc(count + 1, sizeof *places);
    char *rows = calloc(count + 1, size);
    bool placed = places && rows && place_rows(sheet, table, places);
    if (!places || !rows) out_of_memory(sheet);
    for (WuRowKey *key = table->keys; placed && key < table->keys + count; key++) {
        memcpy(rows + (places[key->row] - 1) * size, table->rows + key->row * size, size);
        key->row = places[key->row] - 1;
    }
    free(places);
    free(table->rows);
    table->rows = rows;
    return placed;
}

static bool fill(const WuSheet *sheet, Table *table) {
    const WuField *id = wu_field_find(&sheet->type->type, "id");
    if (!read_rows(sheet, table)) return false;
    if (!id && sheet->type->id_count) {
        return wu_problem(sheet->csv.problem, "%s: %s has WU_IDS but no field called id", sheet->csv.path,
                          sheet->type->type.name);
    }
    return !id || (index_ids(sheet, table, id) && (!sheet->type->id_count || order_rows(sheet, table)));
}

WuTable *wu_table_read(const char *path, const WuType *row_type, WuProblem *problem) {
    Table *table = row_type ? calloc(1, sizeof *table) : NULL;
    if (!table) {
        wu_problem(problem, "%s: %s", path, row_type ? "out of memory" : "load a table with wu_use_table");
        return NULL;
    }
    WuSheet sheet;
    bool whole = wu_sheet_open(&sheet, path, (const WuRowType *)row_type, problem) && fill(&sheet, table);
    wu_sheet_close(&sheet);
    table->table.rows = table->rows;
    table->table.keys = table->keys;
    if (whole) return &table->table;
    wu_table_free(&table->table);
    return NULL;
}

void wu_table_free(WuTable *table) {
    Table *whole = (Table *)table;
    if (!whole) return;
    free(whole->rows);
    free(whole->keys);
    free(whole->ids);
    free(whole);
}
