#ifndef WU_BASE_COPY_H
#define WU_BASE_COPY_H

#include <string.h>
#include <windup/types.h>

/* A hint that the byte `offset` past `base`, which may be NULL, will soon be wanted. */
#if defined(__GNUC__)
#define WU_PREFETCH(base, offset) __builtin_prefetch((const void *)((uintptr_t)(base) + (offset))) /* NOLINT \
                                                                                                    */
#else
#define WU_PREFETCH(base, offset) ((void)0)
#endif

/* memcpy for rows and payloads. Most are a few words long, and the call would cost more than the copy. */
WU_INLINE void wu_copy(void *to, const void *from, size_t size) {
    char *target = to;
    const char *source = from;
    if (size - 16 <= 16) {
        memcpy(target, source, 16);
        memcpy(target + size - 16, source + size - 16, 16);
    } else if (size - 4 <= 4) {
        memcpy(target, source, 4);
        memcpy(target + size - 4, source + size - 4, 4);
    } else {
        memcpy(target, source, size);
    }
}

#endif
