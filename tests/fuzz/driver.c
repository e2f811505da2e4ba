/* libFuzzer's way in. scripts/fuzz.sh names the target and a folder for its files. */
#include "targets.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("FUZZ_TARGET"), *folder = getenv("FUZZ_FOLDER");
    const FuzzTarget *target = name && folder ? fuzz_target(name) : NULL;
    if (target) {
        fuzz(target, folder, bytes, size);
        return 0;
    }
    fputs("set FUZZ_TARGET to a target's name, and FUZZ_FOLDER to an empty folder\n", stderr);
    _Exit(2);
}
