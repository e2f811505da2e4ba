/* Strings tables: a CSV file with a `key` column and one column for each language. Safe to call from any
 * thread. */
#ifndef WU_CONTENT_STRINGS_TABLE_H
#define WU_CONTENT_STRINGS_TABLE_H

#include <windup/log.h>
#include <windup/text.h>

/* NULL, with the file, line and cause, if it is missing or malformed. */
WuStrings *wu_strings_read(const char *path, WuProblem *problem);
void wu_strings_free(WuStrings *strings);

#endif
