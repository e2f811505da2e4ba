/* How the columns of a CSV file fill the fields of a row type. */
#ifndef WU_CONTENT_TABLE_COLUMNS_H
#define WU_CONTENT_TABLE_COLUMNS_H

#include "csv.h"
#include <windup/table.h>

/* What one cell fills: a field, an element of an array, or one number of a vector. */
typedef struct WuCellSlot {
    char name[96];
    const WuField *field;
    uint32_t offset; /* Of the struct that the field is in. */
    uint32_t element, axis;
    uint32_t column;
    WuColumn rule; /* All that apply, merged. */
} WuCellSlot;

typedef struct WuSheet {
    const WuRowType *type;
    WuCsv csv;
    WuCellSlot *slots;
    const char **names;
    uint32_t slot_count;
    char decimal_mark; /* 0 if the file doesn't show which it uses. */
} WuSheet;

/* Reads the file and finds each slot's column. Close the sheet whether or not this worked. */
bool wu_sheet_open(WuSheet *sheet, const char *path, const WuRowType *type, WuProblem *problem);
void wu_sheet_close(WuSheet *sheet);

/* The decimal mark that the file's numbers, or else its delimiter, show it to use; or 0. */
char wu_sheet_decimal_mark(const WuSheet *sheet);
/* Fills a zeroed struct from a row of the file, and checks it. */
bool wu_sheet_read_row(const WuSheet *sheet, uint32_t row, void *object);

#endif
