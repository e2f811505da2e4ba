/* A CSV file as people and spreadsheets save it: with commas, semicolons or tabs, a byte-order mark, any line
 * ending, titles above the header and blank rows. Any thread may call these. */
#ifndef WU_CONTENT_CSV_H
#define WU_CONTENT_CSV_H

#include "file.h"

#define WU_MAX_CSV_BYTES (32 * WU_MEGABYTE)
#define WU_MAX_CSV_ROWS 1000000
#define WU_MAX_CSV_COLUMNS 1024
/* The header must be among this many rows at the top, blank ones aside. */
#define WU_MAX_CSV_TITLES 20

/* Stands for the header where a row is asked for. */
#define WU_CSV_HEADER UINT32_MAX
#define WU_CSV_NO_COLUMN UINT32_MAX

/* Read the first three members. */
typedef struct WuCsv {
    uint32_t row_count; /* Below the header, without blank ones. */
    uint32_t column_count;
    char delimiter;

    const char *path;
    WuProblem *problem;
    char *text; /* Every cell, each with its NUL. */
    uint32_t *cells;
    struct WuCsvRow *rows;
    uint32_t header;
} WuCsv;

/* `names` are columns to expect: the header is the row that has most of them, and a file with none is refused,
 * as are a column named twice and a row longer than the header. Close the file whether or not this worked. */
bool wu_csv_open(WuCsv *csv, const char *path, const char *const *names, size_t name_count, WuProblem *problem);
/* For a table of `row_type`: takes out the rows that begin with #. False if another is too long after all. */
bool wu_csv_drop_comments(WuCsv *csv, const WuType *row_type);
void wu_csv_close(WuCsv *csv);

/* Finds a column whatever its case, taking spaces for underscores. */
uint32_t wu_csv_column(const WuCsv *csv, const char *name);
/* Without the spaces round it, unless it is quoted; "" where the row has none. Good until the file is closed.
 */
const char *wu_csv_cell(const WuCsv *csv, uint32_t row, uint32_t column);
/* The line of the file on which a row begins. */
uint32_t wu_csv_line(const WuCsv *csv, uint32_t row);
/* Fills in the problem as "path:line:column: column's name: cause". Always returns false. */
bool wu_csv_fail(const WuCsv *csv, uint32_t row, uint32_t column, const char *format, ...) WU_PRINTF(4);

#endif
