#include "digest.h"

#include <stdio.h>

uint64_t wu_file_digest(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return 0;
    uint64_t digest = 1;
    for (size_t length = 1; length;) {
        uint64_t words[1024] = {0};
        length = fread(words, 1, sizeof words, file);
        for (size_t i = 0; i * sizeof words[0] < length; i++) digest = wu_digest_add(digest, words[i]);
        digest += length;
    }
    fclose(file);
    return digest | 1;
}
