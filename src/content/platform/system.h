/* What each system's file supplies for common.c. */
#ifndef WU_PLATFORM_SYSTEM_H
#define WU_PLATFORM_SYSTEM_H

#include "files.h"
#include "process.h"
#include "threads.h"
#include <errno.h>

#ifdef _WIN32
#define WU_BACKSLASH_SEPARATES true
#else
#define WU_BACKSLASH_SEPARATES false
#endif

void wu_system_make_folder(const char *folder);
/* The folder that holds every program's user folder, as a start and an end. NULL if there is none. */
const char *wu_system_data_folder(const char **end);

/* Whether snprintf's result fitted in a path. */
static inline bool wu_path_fits(int length) {
    if (length >= WU_PATH_SIZE) errno = ENAMETOOLONG;
    return length < WU_PATH_SIZE;
}

#endif
