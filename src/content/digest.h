/* Tells one file's contents from another's. It is no defence against someone who wants them to look alike. */
#ifndef WU_CONTENT_DIGEST_H
#define WU_CONTENT_DIGEST_H

#include <stdint.h>

static inline uint64_t wu_digest_add(uint64_t digest, uint64_t word) {
    digest = (digest ^ word) * 0x9E3779B97F4A7C15u;
    return digest ^ digest >> 29;
}

/* The same on every platform, and never 0. */
uint64_t wu_text_digest(const char *text);
/* 0 if it can't be opened. */
uint64_t wu_file_digest(const char *path);

#endif
