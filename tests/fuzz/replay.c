/* Runs the fuzz targets without a fuzzer: on their seeds, and on each input that once found a fault. */
#include "support/scratch.h"
#include "targets.h"
#include <criterion/criterion.h>
#include <glob.h>
#include <stdio.h>

TestSuite(fuzz, .init = open_scratch, .fini = close_scratch);

/* Gives how many were accepted, and adds how many there were to `total`. */
static size_t replay(const FuzzTarget *target, const char *pattern, size_t *total) {
    char path[512];
    snprintf(path, sizeof path, SOURCE_DIR "/%s", pattern);
    glob_t found = {0};
    glob(path, 0, NULL, &found);
    size_t accepted = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size = 0;
        const char *bytes = contents_of(found.gl_pathv[i], &size);
        accepted += fuzz(target, scratch, bytes, size);
    }
    *total += found.gl_pathc;
    globfree(&found);
    return accepted;
}

Test(fuzz, each_target_accepts_its_seeds) {
    char name[32], pattern[256];
    size_t total = 0;
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        FILE *seeds = fopen(SOURCE_DIR "/tests/fuzz/seeds.txt", "r");
        size_t accepted = 0;
        while (fscanf(seeds, "%31s %255s", name, pattern) == 2)
            if (strcmp(name, target->name) == 0) accepted += replay(target, pattern, &total);
        fclose(seeds);
        cr_expect_gt(accepted, 0, "%s", target->name);
    }
}

Test(fuzz, faults_that_were_found_stay_mended) {
    size_t total = 0;
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        char pattern[64];
        snprintf(pattern, sizeof pattern, "tests/fuzz/found/%s-*", target->name);
        replay(target, pattern, &total);
    }
    cr_assert_gt(total, 0);
}
