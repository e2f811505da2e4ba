/* A save as JSON: see docs/saves.md for the format. */
#ifndef WU_CONTENT_SAVE_FILE_H
#define WU_CONTENT_SAVE_FILE_H

#include "user_file.h"
#include <windup/slot.h>

#define WU_SAVE_FORMAT "windup-save"
#define WU_SAVE_VERSION 1

/* The text is from malloc. NULL, with the problem, on failure. */
char *wu_save_to_text(const WuSave *save, WuProblem *problem);
/* Fills in an empty save. `name` is for the problem. What the schema no longer has is passed over. */
WuReading wu_save_from_text(WuSave *save, const char *name, const char *text, WuProblem *problem);

#endif
