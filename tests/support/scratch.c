#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

char scratch[256];

void open_scratch(void) {
    snprintf(scratch, sizeof scratch, "%s/windup 장난감 XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir);
    cr_assert_not_null(mkdtemp(scratch));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    return remove(path);
}

void close_scratch(void) { nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

const char *in_scratch(const char *name) {
    static char paths[8][512];
    static unsigned next;
    char *path = paths[next++ % 8];
    snprintf(path, sizeof paths[0], "%s/%s", scratch, name);
    return path;
}

const char *put_bytes(const char *name, const void *bytes, size_t size) {
    const char *path = in_scratch(name);
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "%s", path);
    fwrite(bytes, 1, size, file);
    fclose(file);
    return path;
}

const char *put_text(const char *name, const char *text) { return put_bytes(name, text, strlen(text)); }

char *contents_of(const char *path, size_t *size) {
    static char *contents;
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    rewind(file);
    free(contents);
    contents = calloc(length + 1, 1);
    length = fread(contents, 1, length, file);
    fclose(file);
    if (size) *size = length;
    return contents;
}
