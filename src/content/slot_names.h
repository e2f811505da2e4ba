/* Which file each slot has. The default slot has the path that was given, "save.json"; the others lie beside
 * it, as "save.slot-NAME.json". */
#ifndef WU_CONTENT_SLOT_NAMES_H
#define WU_CONTENT_SLOT_NAMES_H

#include "file.h"
#include <windup/save.h>

/* False, with the problem, if it would be too long. */
bool wu_slot_path(char path[WU_PATH_SIZE], const char *given, const char *slot, WuProblem *problem);
/* False unless `file`, a name in the folder, is a named slot's file or the twin of one. */
bool wu_slot_of_file(char slot[WU_SLOT_NAME_SIZE], const char *given, const char *file);

/* Whether a file that isn't one looks as if it were meant to be, as "save.slot-a - Copy.json" does. */
bool wu_slot_file_is_misnamed(const char *given, const char *file);

#endif
