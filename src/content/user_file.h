/* Files that hold what a player can't get back, such as the profile and saves. Each has a twin, PATH.backup,
 * and the two are replaced one after the other, so that one is whole whatever happens to the other. */
#ifndef WU_CONTENT_USER_FILE_H
#define WU_CONTENT_USER_FILE_H

#include "file.h"

typedef enum WuReading {
    WU_READ_WHOLE,
    WU_READ_MISSING,
    WU_READ_DAMAGED,
    /* Nothing may be wrong with it, so it must be left alone: it is from a later release, or is locked. */
    WU_READ_REFUSED,
} WuReading;

/* Gives WU_READ_WHOLE, or else WU_READ_DAMAGED or WU_READ_REFUSED with the problem. */
typedef WuReading WuUserFileReader(void *user, const char *path, WuProblem *problem);

/* Reads the file, or failing that its twin. A damaged one is set aside, and `notice` then says so even if the
 * twin was whole; otherwise it is "". Write to `path` afterwards unless this gives WU_READ_REFUSED. */
WuReading wu_user_file_read(const char *path, WuUserFileReader *reader, void *user, WuProblem *notice);
bool wu_user_file_write(const char *path, const char *data, size_t size, WuProblem *problem);
/* Whether it or its twin is there. */
bool wu_user_file_exists(const char *path);
/* Removes both. False if either remains. */
bool wu_user_file_remove(const char *path);

#endif
