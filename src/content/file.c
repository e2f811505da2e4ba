#include "file.h"

#include "words.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool failed(WuProblem *problem, const char *path, const char *what) {
    int error = errno;
    char cause[128] = "";
    strerror_r(error, cause, sizeof cause);
    return wu_problem(problem, "%s: %s: %s", path, what, cause);
}

static bool read_open_file(int file, const char *path, size_t limit, WuBytes *bytes, WuProblem *problem) {
    struct stat status;
    if (fstat(file, &status) != 0) return failed(problem, path, "can't be read");
    if (!S_ISREG(status.st_mode)) return wu_problem(problem, "%s: is not a regular file", path);
    if ((uintmax_t)status.st_size > limit) {
        return wu_problem(problem, "%s: has %jd bytes, and the limit is %zu", path, (intmax_t)status.st_size,
                          limit);
    }
    size_t size = (size_t)status.st_size;
    bytes->data = malloc(size + 1);
    if (!bytes->data) return wu_problem(problem, "%s: out of memory", path);
    while (bytes->size < size) {
        ssize_t got = read(file, bytes->data + bytes->size, size - bytes->size);
        if (got == 0) break;
        if (got > 0) bytes->size += (size_t)got;
        else if (errno != EINTR) return failed(problem, path, "can't be read");
    }
    bytes->data[bytes->size] = 0;
    return true;
}

bool wu_file_read(const char *path, size_t limit, WuBytes *bytes, WuProblem *problem) {
    *bytes = (WuBytes){0};
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return failed(problem, path, "can't be opened");
    bool whole = read_open_file(file, path, limit, bytes, problem);
    close(file);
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
        wu_problem(problem, "%s:1:1: this is a workbook or an archive; save it as UTF-8 text", path);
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
    struct stat status;
    return stat(path, &status) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

bool wu_path_join(char path[WU_PATH_SIZE], const char *start, const char *end, WuProblem *problem) {
    if (snprintf(path, WU_PATH_SIZE, "%s%s", start, end) < WU_PATH_SIZE) return true;
    return wu_problem(problem, "%.200s...: a path may have %d bytes at most", start, WU_PATH_SIZE - 1);
}

/* Leaves the name of the file's own folder in `folder`. A failure shows when the file is opened. */
static void make_folders(const char *path, char folder[WU_PATH_SIZE]) {
    memcpy(folder, ".", 2);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, WU_PATH_SIZE, "%.*s", (int)(slash - path + 1), path);
        mkdir(folder, 0777);
    }
}

static bool write_and_flush(int file, const char *data, size_t size) {
    while (size) {
        ssize_t written = write(file, data, size);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return false;
        data += written;
        size -= (size_t)written;
    }
    return fsync(file) == 0;
}

/* Makes a rename last through a power cut. Some file systems can't, and the file is whole either way. */
static void flush_folder(const char *folder) {
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    fsync(file);
    close(file);
}

bool wu_file_write(const char *path, const char *data, size_t size, WuProblem *problem) {
    char ending[32], draft[WU_PATH_SIZE], folder[WU_PATH_SIZE];
    snprintf(ending, sizeof ending, ".new-%ld", (long)getpid());
    if (!wu_path_join(draft, path, ending, problem)) return false;
    make_folders(path, folder);

    int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) return failed(problem, path, "can't be written");
    bool whole = write_and_flush(file, data, size) || failed(problem, path, "can't be written");
    if (close(file) != 0 && whole) whole = failed(problem, path, "can't be written");
    if (whole && rename(draft, path) != 0) whole = failed(problem, path, "can't be replaced");
    if (whole) flush_folder(folder);
    else unlink(draft);
    return whole;
}

bool wu_file_set_aside(const char *path, char aside[WU_PATH_SIZE], WuProblem *problem) {
    struct stat status;
    unsigned number = 0;
    do {
        char ending[32];
        snprintf(ending, sizeof ending, ".damaged-%u", ++number);
        if (!wu_path_join(aside, path, ending, problem)) return false;
    } while (lstat(aside, &status) == 0);
    return rename(path, aside) == 0 || failed(problem, path, "can't be set aside");
}
