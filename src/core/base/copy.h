#ifndef WU_BASE_COPY_H
#define WU_BASE_COPY_H

#include <string.h>
#include <windup/types.h>

/* memcpy for rows and payloads. Most are a few words long, and the call would cost more than the copy. */
WU_INLINE bool wu_is_small_copy(size_t size) { return size - 4 <= 64 - 4; }

WU_INLINE void wu_copy_ends(char *to, const char *from, size_t size, size_t end) {
    memcpy(to, from, end);
    memcpy(to + size - end, from + size - end, end);
}

WU_INLINE void wu_copy_small(void *to, const void *from, size_t size) {
    if (size - 16 <= 16) wu_copy_ends(to, from, size, 16);
    else if (size > 32) wu_copy_ends(to, from, size, 32);
    else if (size >= 8) wu_copy_ends(to, from, size, 8);
    else wu_copy_ends(to, from, size, 4);
}

WU_INLINE void wu_copy(void *to, const void *from, size_t size) {
    if (size - 16 <= 16 || wu_is_small_copy(size)) wu_copy_small(to, from, size);
    else memcpy(to, from, size);
}

#endif
