#include "file.h"

#include "platform/files.h"
#include "platform/process.h"
#include "words.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool failed(WuProblem *problem, const char *path, const char *what) {
    WuErrorText cause = wu_error_text(errno);
    return wu_problem(problem, "%s: %s: %s", path, what, cause.text);
}

static bool read_open_file(FILE *file, size_t size, const char *path, WuBytes *bytes, WuProblem *problem) {
    bytes->data = malloc(size + 1);
    if (!bytes->data) return wu_problem(problem, "%s: out of memory", path);
    bytes->size = fread(bytes->data, 1, size, file);
    bytes->data[bytes->size] = 0;
    return !ferror(file) || failed(problem, path, "can't be read");
}

bool wu_file_read(const char *path, size_t limit, WuBytes *bytes, WuProblem *problem) {
    *bytes = (WuBytes){0};
    WuFileStatus status;
    FILE *file = wu_file_open(path, &status);
    if (!file) return failed(problem, path, "can't be opened");
    bool whole = false;
    if (!status.is_file) wu_problem(problem, "%s: is not a regular file", path);
    else if (status.size > limit)
        wu_problem(problem, "%s: has %" PRIu64 " bytes, and the limit is %zu", path, status.size, limit);
    else whole = read_open_file(file, (size_t)status.size, path, bytes, problem);
    fclose(file);
    if (!whole) wu_bytes_free(bytes);
    return whole;
}

static void tidy_text(WuBytes *text) {
    size_t kept = 0;
    for (size_t i = strncmp(text->data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < text->size; i++) {
        if (text->data[i] != '\r') text->data[kept++] = text->data[i];
        else if (text->data[i + 1] != '\n') text->data[kept++] = '\n';
    }
    text->data[text->size = kept] = 0;
}

bool wu_file_read_text(const char *path, size_t limit, WuBytes *text, WuProblem *problem) {
    if (!wu_file_read(path, limit, text, problem) || !text->data) return false;
    tidy_text(text);
    size_t valid = wu_utf8_span(text->data);
    if (valid == text->size) return true;

    WuTextPlace place = wu_text_place(text->data, valid);
    if (strncmp(text->data, "\xFF\xFE", 2) == 0 || strncmp(text->data, "\xFE\xFF", 2) == 0) {
        wu_problem(problem, "%s:1:1: this is UTF-16; save it as UTF-8", path);
    } else if (strncmp(text->data, "PK\3\4", 4) == 0) {
        wu_problem(problem, "%s:1:1: this is a workbook or an archive; save it as CSV, or other text, in UTF-8",
                   path);
    } else {
        wu_problem(problem, "%s:%u:%u: byte 0x%02X is not UTF-8 text; save the file as UTF-8", path, place.line,
                   place.column, (unsigned char)text->data[valid]);
    }
    wu_bytes_free(text);
    return false;
}

void wu_bytes_free(WuBytes *bytes) {
    free(bytes->data);
    *bytes = (WuBytes){0};
}

bool wu_file_exists(const char *path) {
    return wu_file_status(path, &(WuFileStatus){0}) || (errno != ENOENT && errno != ENOTDIR);
}

const char *wu_path_name(const char *path) {
    for (const char *slash; (slash = strpbrk(path, "/\\"));) path = slash + 1;
    return path;
}

bool wu_path_beside(char path[WU_PATH_SIZE], const char *file, const char *name, WuProblem *problem) {
    const char *slash = strrchr(file, '/');
    int folder = slash && name[0] != '/' ? (int)(slash + 1 - file) : 0;
    if (snprintf(path, WU_PATH_SIZE, "%.*s%s", folder, file, name) >= WU_PATH_SIZE)
        return wu_problem(problem, "the path of %.200s is too long", name);
    for (char *backslash = path + folder; (backslash = strchr(backslash, '\\'));) *backslash = '/';
    return true;
}

bool wu_path_join(char path[WU_PATH_SIZE], const char *start, const char *end, WuProblem *problem) {
    if (snprintf(path, WU_PATH_SIZE, "%s%s", start, end) < WU_PATH_SIZE) return true;
    return wu_problem(problem, "%.200s...: a path may have %d bytes at most", start, WU_PATH_SIZE - 1);
}

bool wu_file_write(const char *path, const char *data, size_t size, WuProblem *problem) {
    char ending[32], draft[WU_PATH_SIZE];
    snprintf(ending, sizeof ending, ".new-%" PRIu32, wu_process_id());
    if (!wu_path_join(draft, path, ending, problem)) return false;
    wu_folders_make(path);

    bool whole = (wu_file_store(draft, data, size) || failed(problem, path, "can't be written")) &&
                 (wu_file_rename(draft, path) || failed(problem, path, "can't be replaced"));
    if (!whole) wu_file_remove(draft);
    return whole;
}

bool wu_file_set_aside(const char *path, char aside[WU_PATH_SIZE], WuProblem *problem) {
    unsigned number = 0;
    do {
        char ending[32];
        snprintf(ending, sizeof ending, ".damaged-%u", ++number);
        if (!wu_path_join(aside, path, ending, problem)) return false;
    } while (wu_file_status(aside, &(WuFileStatus){0}));
    return wu_file_rename(path, aside) || failed(problem, path, "can't be set aside");
}
