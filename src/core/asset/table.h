/* Tables, for the world. */
#ifndef WU_ASSET_TABLE_H
#define WU_ASSET_TABLE_H

#include "base/coder.h"
#include <windup/table.h>

bool wu_tables_create(WuWorld *world);
void wu_tables_state(WuCoder *coder);
/* The rows of the table in use. False, and no error, unless it has loaded. */
bool wu_table_rows(const WuWorld *world, const WuType *row_type, WuRowSpan *rows);
/* As wu_find_row_of, with no error while it loads. */
const void *wu_peek_row(const WuWorld *world, const WuRowType *type, const char *id);

#endif
