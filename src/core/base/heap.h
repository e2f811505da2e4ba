/* The world's memory. All that the core keeps lives in blocks of this heap, which is what makes a snapshot
 * general: it copies the blocks, and puts them back at the same addresses, so pointers between them hold.
 * Destroying the heap frees every block, so modules have no clean-up. */
#ifndef WU_BASE_HEAP_H
#define WU_BASE_HEAP_H

#include <windup/types.h>

typedef struct WuHeap WuHeap;

typedef enum WuBlockUse {
    WU_BLOCK_STATE,
    /* Snapshots keep the block but not its contents, so nothing may be read from it in a later step. */
    WU_BLOCK_SCRATCH,
    /* Written once, as it is allocated, so snapshots need not copy it. */
    WU_BLOCK_CONSTANT,
} WuBlockUse;

/* Zeroed and aligned to 16. NULL if memory runs out, which has then been reported. */
void *wu_heap_allocate(WuHeap *heap, size_t size, WuBlockUse use);
/* A block of a new size with the old contents and zeros after them, or NULL with the old block kept. */
void *wu_heap_grow(WuHeap *heap, void *block, size_t size, WuBlockUse use);
void wu_heap_free(WuHeap *heap, void *block);
/* Tells snapshots that only the first `*count * stride` bytes matter, also after the block grows. `count`
 * must be in a block that never moves, and the bytes past it are then not always zero. */
void wu_heap_limit(void *block, const uint32_t *count, uint32_t stride);
/* Whether an address lies in a block. It looks at them all. */
bool wu_heap_contains(const WuHeap *heap, uintptr_t address);

/* Cells are small pieces that never move, recycled by size so that taking one allocates nothing after
 * warm-up. Zeroed and aligned to 16; NULL if memory runs out. */
void *wu_cell_take(WuHeap *heap, size_t size);
void wu_cell_give(WuHeap *heap, void *cell, size_t size);

/* A growable array; zeroed is empty. Growing moves the items. */
#define WU_ARRAY(T) \
    struct { \
        T *items; \
        uint32_t count, capacity; \
    }

/* Makes room for `wanted` items; new room is zeroed. False if memory runs out. */
#define wu_array_reserve(heap, array, wanted) WU_ARRAY_RESERVE(heap, array, wanted, WU_BLOCK_STATE)
#define wu_scratch_reserve(heap, array, wanted) WU_ARRAY_RESERVE(heap, array, wanted, WU_BLOCK_SCRATCH)
/* A pointer to a new last item, which the caller fills in, or NULL. */
#define wu_array_push(heap, array) \
    (wu_array_reserve(heap, array, (array)->count + 1) ? &(array)->items[(array)->count++] : NULL)

#define WU_ARRAY_RESERVE(heap, array, wanted, use) \
    ((wanted) <= (array)->capacity || \
     ((array)->items = \
          wu_array_grow(heap, (array)->items, &(array)->capacity, wanted, sizeof(*(array)->items), use), \
      (wanted) <= (array)->capacity))
/* Returns the items, moved or not, and raises `capacity` if it could. */
void *wu_array_grow(WuHeap *heap, void *items, uint32_t *capacity, uint32_t wanted, size_t stride,
                    WuBlockUse use);
/* The capacity to grow to: doubling while small, then by a sixteenth so that big worlds carry little slack. */
uint32_t wu_grown_capacity(uint32_t capacity, uint32_t wanted);

#endif
