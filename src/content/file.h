/* Whole files, in and out. Any thread may call these. Each that returns false has filled in `problem`, which
 * may be NULL, with the path and the cause. */
#ifndef WU_CONTENT_FILE_H
#define WU_CONTENT_FILE_H

#include <windup/content.h>

#define WU_MEGABYTE ((size_t)1 << 20)

/* `data` is from malloc, and has a NUL after its `size` bytes. */
typedef struct WuBytes {
    char *data;
    size_t size;
} WuBytes;

/* Refuses, without reading it, what is larger than `limit` or is no regular file. */
bool wu_file_read(const char *path, size_t limit, WuBytes *bytes, WuProblem *problem);
/* The same for UTF-8 text: a byte-order mark is dropped and every line ends in "\n". Anything else is refused
 * with its line and column, so the text holds no NUL. */
bool wu_file_read_text(const char *path, size_t limit, WuBytes *text, WuProblem *problem);
void wu_bytes_free(WuBytes *bytes);

/* True also where it can't be told, as in a folder that may not be searched. */
bool wu_file_exists(const char *path);
/* Replaces a file in one step, making its folders: after a crash or a full disk it is whole, old or new. */
bool wu_file_write(const char *path, const char *data, size_t size, WuProblem *problem);
/* Renames a file to the first free PATH.damaged-N, and gives that name. */
bool wu_file_set_aside(const char *path, char aside[WU_PATH_SIZE], WuProblem *problem);
/* The part of a path after its last folder. */
const char *wu_path_name(const char *path);
/* The path of a file that another names, which counts from that one's folder. */
bool wu_path_beside(char path[WU_PATH_SIZE], const char *file, const char *name, WuProblem *problem);
/* Writes `start` followed by `end`. False if that is too long for a path. */
bool wu_path_join(char path[WU_PATH_SIZE], const char *start, const char *end, WuProblem *problem);

#endif
