/* How much the whole process has allocated and not freed. */
#ifndef TESTS_SUPPORT_BYTES_HELD_H
#define TESTS_SUPPORT_BYTES_HELD_H

#include <malloc.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier): a sanitizer has its own malloc, and counts it with this. */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

static inline size_t bytes_held(void) {
    if (__sanitizer_get_current_allocated_bytes) return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

#endif
