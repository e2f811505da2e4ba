/* The handles and the context that every other header speaks of. */
#ifndef WINDUP_TYPES_H
#define WINDUP_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#ifdef __cplusplus
#define WU_EXTERN_C_BEGIN extern "C" {
#define WU_EXTERN_C_END }
#else
#define WU_EXTERN_C_BEGIN
#define WU_EXTERN_C_END
#endif
/* clang-format on */

#if defined(__GNUC__) && !defined(_WIN32)
#define WU_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define WU_PRINTF(format_index)
#endif

#if defined(__GNUC__)
#define WU_INLINE static inline __attribute__((always_inline))
#define WU_NOINLINE __attribute__((noinline))
#define WU_UNUSED __attribute__((unused))
#define WU_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define WU_INLINE static inline
#define WU_NOINLINE
#define WU_UNUSED
#define WU_UNLIKELY(condition) (condition)
#endif

/* A hint that the byte `offset` past `base`, which may be NULL, will soon be wanted. */
#if defined(__GNUC__)
#define WU_PREFETCH(base, offset) \
    __builtin_prefetch((const void *)((uintptr_t)(base) + (offset))) /* NOLINT \
                                                                      */
#else
#define WU_PREFETCH(base, offset) ((void)0)
#endif

#define WU_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Handles are values. All zeros is null, and a handle whose thing has ended resolves to nothing. */
#define WU_HANDLE(Name) \
    typedef struct Name { \
        uint32_t index; \
        uint32_t generation; \
    } Name

#define wu_is_null(handle) ((handle).generation == 0)

WU_EXTERN_C_BEGIN

/* Entities and plain machines alive at once in one world. */
#define WU_MAX_ENTITIES 4000000

WU_HANDLE(WuEntity);
WU_HANDLE(WuScope);

typedef struct WuWorld WuWorld;
typedef struct WuType WuType;

/* What a hook is given: the world, whose hook it is, and the scope that owns whatever it makes.
 * A context is good until its hook returns. Read the first three members; the rest are Windup's. */
typedef struct WuContext {
    WuWorld *world;
    WuEntity self; /* In a form, procedure or plain machine: an address for events, but no entity. */
    float dt;      /* Seconds of game time in this tick: 0 while paused. */

    uint32_t node; /* The child scope, or 0 for the state or showing itself. */
    void *data;
    const WuType *type;
    uint32_t node_generation;
    uint8_t state;  /* The owning state plus one, or 0. */
    uint8_t player; /* From wu_as_player, plus one; or 0 for the scope's own. */
} WuContext;

typedef void WuHook(WuContext *cx);

/* What is printed on a control of a player's device (or for 0, of the one in use), if that isn't its usual
 * name; otherwise NULL. */
typedef struct WuControlLabels {
    const char *(*label)(void *user, int player, const char *control);
    void *user;
} WuControlLabels;

/* The user's allocator. `resize` acts as realloc does, frees when `new_size` is 0, returns memory aligned
 * as malloc's is, and may return NULL. A zeroed WuAllocator means libc's. */
typedef struct WuAllocator {
    void *(*resize)(void *user, void *memory, size_t old_size, size_t new_size);
    void *user;
} WuAllocator;

/* Runs `work` over [0, count) in any number of ranges, on any threads, and returns when all are done.
 * A zeroed WuParallel means one thread. */
typedef void WuWork(void *job, uint32_t begin, uint32_t end);
typedef struct WuParallel {
    void (*run)(void *user, WuWork *work, void *job, uint32_t count);
    void *user;
} WuParallel;

static inline bool wu_same(WuEntity a, WuEntity b) {
    return a.index == b.index && a.generation == b.generation;
}

/* The place of the lowest bit that is set. There must be one. */
WU_INLINE uint32_t wu_lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(word);
#else
    uint32_t bit = 0;
    while (!(word >> bit & 1)) bit++;
    return bit;
#endif
}

WU_EXTERN_C_END

#endif
