#include "digest.h"

#include <stdio.h>

uint64_t wu_text_digest(const char *text) {
    uint64_t digest = 1, word = 0;
    for (size_t i = 0; text[i]; i++) {
        word = word << 8 | (uint8_t)text[i];
        if (i % 8 == 7) digest = wu_digest_add(digest, word);
    }
    digest = wu_digest_add(digest, word);
    return digest + !digest;
}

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
