/* Files that hold what a player can't get back, such as the profile and saves. Each has a twin, PATH.backup,
 * and the two are replaced one after the other, so that one is whole whatever happens to the other. */
#ifndef WU_CONTENT_USER_FILE_H
#define WU_CONTENT_USER_FILE_H

#include "file.h"
#include "platform/files.h"

#define WU_TWIN_ENDING ".backup"

typedef enum WuReading {
    WU_READ_WHOLE,
    WU_READ_MISSING,
    WU_READ_DAMAGED,
    /* Nothing may be wrong with it, so it must be left alone: it is from a later release, or may not be read.
     */
    WU_READ_REFUSED,
    /* Only from a reader: damaged if its twin is whole, and otherwise refused. */
    WU_READ_DOUBTFUL,
    /* Only from wu_user_file_read: the twin is whole, but the damaged file can't be moved out of a write's way.
     */
    WU_READ_TWIN_ONLY,
} WuReading;

/* Gives WU_READ_WHOLE, or else what is wrong, with the problem. */
typedef WuReading WuUserFileReader(void *user, const char *path, WuProblem *problem);

/* Keeps other copies of the game from the file until wu_file_unlock. Hold it from a read to the write that
 * rests on it. Unless `to_write`, nothing is made in a folder that doesn't have the file. */
WuFileLock *wu_user_file_lock(const char *path, bool to_write);
/* Reads the file, or failing that its twin. A damaged one is set aside, and `notice` then says so even if the
 * twin was whole; otherwise it is "". */
WuReading wu_user_file_read(const char *path, WuUserFileReader *reader, void *user, WuProblem *notice);
static inline bool wu_may_replace(WuReading reading) {
    return reading != WU_READ_REFUSED && reading != WU_READ_TWIN_ONLY;
}
bool wu_user_file_write(const char *path, const char *data, size_t size, WuProblem *problem);
/* A number that changes whenever it or its twin is replaced. 0 if neither is there. */
uint64_t wu_user_file_stamp(const char *path);
/* Removes both. False if either remains. */
bool wu_user_file_remove(const char *path);

#endif
