#include "user_file.h"

#include "platform/files.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool name_twin(char twin[WU_PATH_SIZE], const char *path, WuProblem *problem) {
    return wu_path_join(twin, path, ".backup", problem);
}

static WuReading read_one(const char *path, WuUserFileReader *reader, void *user, WuProblem *notice) {
    notice->text[0] = 0;
    if (!wu_file_exists(path)) return WU_READ_MISSING;
    if (!wu_file_readable(path)) {
        wu_problem(notice, "%s: may not be read", path);
        return WU_READ_REFUSED;
    }
    errno = 0;
    WuReading reading = reader(user, path, notice);
    if (reading != WU_READ_DAMAGED) return reading;
    /* What the machine is short of is no fault of the file's. */
    if (errno == ENOMEM || errno == EMFILE || errno == ENFILE) return WU_READ_REFUSED;
    char aside[WU_PATH_SIZE];
    if (!wu_file_set_aside(path, aside, NULL)) {
        wu_problem(notice, "%s; it can't be set aside", notice->text);
        return WU_READ_REFUSED;
    }
    const char *slash = strrchr(aside, '/');
    wu_problem(notice, "%s; set aside as %s", notice->text, slash ? slash + 1 : aside);
    return WU_READ_DAMAGED;
}

WuReading wu_user_file_read(const char *path, WuUserFileReader *reader, void *user, WuProblem *notice) {
    char twin[WU_PATH_SIZE];
    WuProblem unwanted, twin_notice;
    if (!notice) notice = &unwanted;
    if (!name_twin(twin, path, notice)) return WU_READ_REFUSED;
    WuReading first = read_one(path, reader, user, notice);
    if (first == WU_READ_WHOLE || first == WU_READ_REFUSED) return first;
    WuReading second = read_one(twin, reader, user, &twin_notice);
    if (first == WU_READ_MISSING) *notice = twin_notice;
    else if (second == WU_READ_WHOLE) wu_problem(notice, "%s; its backup is in use", notice->text);
    return second == WU_READ_MISSING ? first : second;
}

bool wu_user_file_write(const char *path, const char *data, size_t size, WuProblem *problem) {
    char twin[WU_PATH_SIZE];
    if (!name_twin(twin, path, problem) || !wu_file_write(path, data, size, problem)) return false;
    /* The data is safe by now, and if this fails the twin is merely older. */
    wu_file_write(twin, data, size, NULL);
    return true;
}

bool wu_user_file_exists(const char *path) {
    char twin[WU_PATH_SIZE];
    return wu_file_exists(path) || (name_twin(twin, path, NULL) && wu_file_exists(twin));
}

bool wu_user_file_remove(const char *path) {
    char twin[WU_PATH_SIZE];
    if (name_twin(twin, path, NULL)) wu_file_remove(twin);
    wu_file_remove(path);
    return !wu_user_file_exists(path);
}
