#include "user_file.h"

#include "digest.h"
#include <errno.h>
#include <string.h>

static bool name_twin(char twin[WU_PATH_SIZE], const char *path, WuProblem *problem) {
    return wu_path_join(twin, path, WU_TWIN_ENDING, problem);
}

WuFileLock *wu_user_file_lock(const char *path, bool to_write) {
    if (!to_write && !wu_user_file_stamp(path)) return NULL;
    const char *name = wu_path_name(path);
    char lock[WU_PATH_SIZE];
    if (snprintf(lock, sizeof lock, "%.*s.%s.lock", (int)(name - path), path, name) >= WU_PATH_SIZE)
        return NULL;
    if (to_write) wu_folders_make(lock);
    return wu_file_lock(lock);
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
    if (reading == WU_READ_WHOLE) notice->text[0] = 0;
    /* What the machine is short of is no fault of the file's. */
    bool short_of_means = errno == ENOMEM || errno == EMFILE || errno == ENFILE;
    return reading != WU_READ_WHOLE && short_of_means ? WU_READ_REFUSED : reading;
}

static bool set_aside(const char *path, WuProblem *notice) {
    char aside[WU_PATH_SIZE];
    bool moved = wu_file_set_aside(path, aside, NULL);
    if (moved) wu_problem(notice, "%s; set aside as %s", notice->text, wu_path_name(aside));
    else wu_problem(notice, "%s; it can't be set aside", notice->text);
    return moved;
}

WuReading wu_user_file_read(const char *path, WuUserFileReader *reader, void *user, WuProblem *notice) {
    char twin[WU_PATH_SIZE];
    WuProblem twin_notice;
    if (!name_twin(twin, path, notice)) return WU_READ_REFUSED;
    WuReading first = read_one(path, reader, user, notice);
    if (first == WU_READ_WHOLE || first == WU_READ_REFUSED) return first;
    WuReading second = read_one(twin, reader, user, &twin_notice);
    if (first == WU_READ_DOUBTFUL && second != WU_READ_WHOLE) return WU_READ_REFUSED;

    bool clear = first == WU_READ_MISSING || set_aside(path, notice);
    if (second == WU_READ_DOUBTFUL || (second == WU_READ_DAMAGED && !set_aside(twin, &twin_notice)))
        second = WU_READ_REFUSED;
    if (first == WU_READ_MISSING) *notice = twin_notice;
    else if (second == WU_READ_WHOLE) wu_problem(notice, "%s; its backup is in use", notice->text);
    if (!clear) return second == WU_READ_WHOLE ? WU_READ_TWIN_ONLY : WU_READ_REFUSED;
    return second == WU_READ_MISSING ? first : second;
}

bool wu_user_file_write(const char *path, const char *data, size_t size, WuProblem *problem) {
    char twin[WU_PATH_SIZE];
    if (!name_twin(twin, path, problem) || !wu_file_write(path, data, size, problem)) return false;
    /* The data is safe by now, and if this fails the twin is merely older. */
    wu_file_write(twin, data, size, NULL);
    return true;
}

static uint64_t stamp_one(const char *path) {
    WuFileStatus status;
    if (!wu_file_status(path, &status)) return wu_file_exists(path);
    return wu_digest_add(wu_digest_add(wu_digest_add(1, status.changed), status.identity), status.size) | 1;
}

uint64_t wu_user_file_stamp(const char *path) {
    char twin[WU_PATH_SIZE];
    return stamp_one(path) + (name_twin(twin, path, NULL) ? 2 * stamp_one(twin) : 0);
}

bool wu_user_file_remove(const char *path) {
    char twin[WU_PATH_SIZE];
    if (name_twin(twin, path, NULL)) wu_file_remove(twin);
    wu_file_remove(path);
    return !wu_user_file_stamp(path);
}
