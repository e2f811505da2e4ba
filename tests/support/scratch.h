/* A folder for one test's files. Its name has a space and Korean letters in it, as a player's may. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include <stddef.h>

extern char scratch[256];

/* Use as a suite's .init and .fini. */
void open_scratch(void);
void close_scratch(void);

/* Each gives a file's path in the folder, which is good for the next seven calls. */
const char *in_scratch(const char *name);
const char *put_bytes(const char *name, const void *bytes, size_t size);
const char *put_text(const char *name, const char *text);
/* A whole file with a NUL after it, or NULL; good until the next call. `size` may be NULL. */
char *contents_of(const char *path, size_t *size);

#define expect_within(text, part) cr_assert_not_null(strstr(text, part), "\"%s\" isn't in \"%s\"", part, text)

#endif
