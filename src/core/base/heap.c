#include "base/blocks.h"

#include <stdlib.h>
#include <string.h>

typedef struct WuCell {
    struct WuCell *next;
} WuCell;

enum { SMALLEST_CELL = 16, CELL_CHUNK = 4096 };

static void *resize_with_libc(void *user, void *memory, size_t old_size, size_t new_size) {
    (void)user, (void)old_size;
    if (new_size) return realloc(memory, new_size);
    free(memory);
    return NULL;
}

WuAllocator wu_allocator_or_default(WuAllocator allocator) {
    return allocator.resize ? allocator : (WuAllocator){.resize = resize_with_libc};
}

static void *out_of_memory(WuHeap *heap) {
    wu_log_write(heap->log, (WuLogLine){.level = WU_ERROR, .code = WU_ERROR_MEMORY, .message = "out of memory"},
                 true);
    return NULL;
}

void *wu_heap_resize_raw(WuHeap *heap, void *memory, size_t old_size, size_t new_size) {
    if (!memory && !new_size) return NULL;
    void *resized = heap->allocator.resize(heap->allocator.user, memory, old_size, new_size);
    return resized || !new_size ? resized : out_of_memory(heap);
}

bool wu_heap_open(WuHeap *heap, WuAllocator allocator, WuLog *log) {
    *heap = (WuHeap){.allocator = allocator, .log = log};
    heap->blocks.next = heap->blocks.previous = &heap->blocks;
    heap->free_cells = wu_heap_allocate(heap, WU_CELL_SIZES * sizeof(WuCell *), WU_BLOCK_STATE);
    return heap->free_cells != NULL;
}

void wu_heap_close(WuHeap *heap) {
    for (WuBlock *block = heap->blocks.next, *next; block != &heap->blocks; block = next) {
        next = block->next;
        wu_heap_resize_raw(heap, block, sizeof *block + block->size, 0);
    }
}

size_t wu_heap_bytes(const WuHeap *heap) {
    size_t bytes = 0;
    for (const WuBlock *block = heap->blocks.next; block != &heap->blocks; block = block->next)
        if (block->live) bytes += sizeof *block + block->size;
    return bytes;
}

void wu_block_free_if_unused(WuHeap *heap, WuBlock *block) {
    if (block->live || block->pins) return;
    block->previous->next = block->next;
    block->next->previous = block->previous;
    wu_heap_resize_raw(heap, block, sizeof *block + block->size, 0);
}

void *wu_heap_allocate(WuHeap *heap, size_t size, WuBlockUse use) {
    if (size > SIZE_MAX / 2) return out_of_memory(heap);
    WuBlock *block = wu_heap_resize_raw(heap, NULL, 0, sizeof *block + size);
    if (!block) return NULL;
    *block = (WuBlock){
        .next = &heap->blocks, .previous = heap->blocks.previous, .size = size, .use = use, .live = true};
    block->previous->next = block->next->previous = block;
    return memset(block + 1, 0, size);
}

/* The allocator may be able to do this where the block lies, which spares a large world a second copy. */
static void *resize_unpinned(WuHeap *heap, WuBlock *block, size_t size) {
    size_t old_size = block->size;
    block = wu_heap_resize_raw(heap, block, sizeof *block + old_size, sizeof *block + size);
    if (!block) return NULL;
    block->size = size;
    block->previous->next = block->next->previous = block;
    if (size > old_size) memset((char *)(block + 1) + old_size, 0, size - old_size);
    return block + 1;
}

void *wu_heap_grow(WuHeap *heap, void *block, size_t size, WuBlockUse use) {
    if (block && !((WuBlock *)block - 1)->pins && size <= SIZE_MAX / 2)
        return resize_unpinned(heap, (WuBlock *)block - 1, size);
    void *grown = wu_heap_allocate(heap, size, use);
    if (!grown || !block) return grown;
    const WuBlock *old = (WuBlock *)block - 1;
    memcpy(grown, block, old->size < size ? old->size : size);
    wu_heap_limit(grown, old->count, old->stride);
    wu_heap_free(heap, block);
    return grown;
}

void wu_heap_free(WuHeap *heap, void *block) {
    if (!block) return;
    WuBlock *header = (WuBlock *)block - 1;
    header->live = false;
    wu_block_free_if_unused(heap, header);
}

void wu_heap_limit(void *block, const uint32_t *count, uint32_t stride) {
    if (!block) return;
    WuBlock *header = (WuBlock *)block - 1;
    header->count = count;
    header->stride = stride;
}

static uint32_t cell_list(size_t size) {
    uint32_t list = 0;
    while (list < WU_CELL_SIZES && (size_t)SMALLEST_CELL << list < size) list++;
    return list;
}

void *wu_cell_take(WuHeap *heap, size_t size) {
    uint32_t list = cell_list(size);
    if (list == WU_CELL_SIZES) return out_of_memory(heap);
    size_t cell_size = (size_t)SMALLEST_CELL << list;
    WuCell *cell = heap->free_cells[list];
    if (cell) {
        heap->free_cells[list] = cell->next;
        return memset(cell, 0, cell_size);
    }
    size_t chunk_size = cell_size > CELL_CHUNK ? cell_size : CELL_CHUNK;
    char *chunk = wu_heap_allocate(heap, chunk_size, WU_BLOCK_STATE);
    for (size_t offset = chunk_size - cell_size; chunk && offset; offset -= cell_size)
        wu_cell_give(heap, chunk + offset, cell_size);
    return chunk;
}

void wu_cell_give(WuHeap *heap, void *cell, size_t size) {
    if (!cell) return;
    WuCell **list = &heap->free_cells[cell_list(size)];
    ((WuCell *)cell)->next = *list;
    *list = cell;
}

uint32_t wu_grown_capacity(uint32_t capacity, uint32_t wanted) {
    uint64_t grown = capacity < 16 ? 16 : capacity < 16384 ? capacity * 2ull : capacity + capacity / 16ull;
    return grown > wanted && grown <= UINT32_MAX ? (uint32_t)grown : wanted;
}

void *wu_array_grow(WuHeap *heap, void *items, uint32_t *capacity, uint32_t wanted, size_t stride,
                    WuBlockUse use) {
    uint32_t grown_capacity = wu_grown_capacity(*capacity, wanted);
    size_t size = stride && grown_capacity > SIZE_MAX / stride ? SIZE_MAX : grown_capacity * stride;
    void *grown = wu_heap_grow(heap, items, size, use);
    if (!grown) return items;
    *capacity = grown_capacity;
    return grown;
}

bool wu_heap_contains(const WuHeap *heap, uintptr_t address) {
    for (const WuBlock *block = heap->blocks.next; block != &heap->blocks; block = block->next)
        if (address - (uintptr_t)(block + 1) < block->size) return true;
    return false;
}
