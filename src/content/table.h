/* CSV files to tables of typed rows. Any thread may call these. */
#ifndef WU_CONTENT_TABLE_H
#define WU_CONTENT_TABLE_H

#include <windup/log.h>
#include <windup/table.h>

/* The most memory that a table's rows may take. */
#define WU_MAX_TABLE_BYTES ((size_t)256 << 20)

/* `row_type` is a WuAssetRequest's. NULL, with the file, line, column and cause, on failure. */
WuTable *wu_table_read(const char *path, const WuType *row_type, WuProblem *problem);
void wu_table_free(WuTable *table);

#endif
