/* The heap from the inside: for making one, and for its images. */
#ifndef WU_BASE_BLOCKS_H
#define WU_BASE_BLOCKS_H

#include "base/heap.h"
#include "base/log.h"

/* A freed block lingers, dead, while an image pins it: restoring that image needs its address. */
typedef struct WuBlock {
    _Alignas(16) struct WuBlock *next;
    struct WuBlock *previous;
    size_t size;
    const uint32_t *count; /* See wu_heap_limit. */
    uint32_t stride;
    uint32_t pins;
    WuBlockUse use;
    bool live;
} WuBlock;

#define WU_CELL_SIZES 28

struct WuHeap {
    WuAllocator allocator;
    WuLog *log;
    WuBlock blocks;             /* The head of a ring. */
    struct WuCell **free_cells; /* One list for each power of two; itself a block. */
};

typedef struct WuImageEntry {
    WuBlock *block;
    size_t copied;
} WuImageEntry;

/* A copy of every live block. Zeroed is empty. */
typedef struct WuHeapImage {
    WuImageEntry *entries; /* Followed, in the same allocation, by the blocks' bytes. */
    size_t count, size;
} WuHeapImage;

bool wu_heap_open(WuHeap *heap, WuAllocator allocator, WuLog *log);
/* Frees every block. Images must have been freed. */
void wu_heap_close(WuHeap *heap);
size_t wu_heap_bytes(const WuHeap *heap);
/* Memory that is no block, and so is in no snapshot. Acts as WuAllocator.resize does, and reports failure. */
void *wu_heap_resize_raw(WuHeap *heap, void *memory, size_t old_size, size_t new_size);
/* The allocator itself, or libc's for a zeroed one. */
WuAllocator wu_allocator_or_default(WuAllocator allocator);
void wu_block_free_if_unused(WuHeap *heap, WuBlock *block);

bool wu_image_save(WuHeap *heap, WuHeapImage *image);
void wu_image_restore(WuHeap *heap, const WuHeapImage *image);
/* What a block held when the image was made, or NULL if it wasn't there. */
const void *wu_image_copy_of(const WuHeapImage *image, const void *block);
void wu_image_free(WuHeap *heap, WuHeapImage *image);

#endif
