/* One target for each reader. It reads a file and, if that is accepted, uses it as a game would. It aborts if a
 * refusal doesn't name the file or another promise is broken, and the sanitizers find the rest. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct FuzzTarget {
    const char *name;
    const char *file;
    bool (*run)(const char *path); /* Whether the file was accepted. */
} FuzzTarget;

/* Ends with a NULL name. */
extern const FuzzTarget fuzz_targets[];
/* NULL if none has that name. */
const FuzzTarget *fuzz_target(const char *name);

/* maps.c: reads a tile map and, if that is accepted, plays on it from the side and from above. */
struct WuProblem;
bool use_map(const char *folder, const char *path, struct WuProblem *problem);

/* Writes the bytes into `folder`, which must be the caller's own, and runs the target on them. */
bool fuzz(const FuzzTarget *target, const char *folder, const void *bytes, size_t size);

#endif
