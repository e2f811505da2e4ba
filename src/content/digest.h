/* Tells one file's contents from another's. It is no defence against someone who wants them to look alike. */
#ifndef WU_CONTENT_DIGEST_H
#define WU_CONTENT_DIGEST_H

#include <stdint.h>

/* 0 if it can't be opened. */
uint64_t wu_file_digest(const char *path);

#endif
