/* Images of the heap: what a snapshot is made of. */
#include "base/blocks.h"

#include <string.h>

static size_t bytes_to_copy(const WuBlock *block) {
    if (block->use != WU_BLOCK_STATE) return 0;
    size_t used = block->count ? (size_t)*block->count * block->stride : block->size;
    return used < block->size ? used : block->size;
}

/* Keeps each copy on a cache line of its own, where memcpy is quickest. */
static size_t padded(size_t bytes) { return (bytes + 63) & ~(size_t)63; }

static char *first_copy(const WuHeapImage *image, size_t count) {
    char *after_entries = (char *)(image->entries + count);
    return after_entries + (padded((uintptr_t)after_entries) - (uintptr_t)after_entries);
}

static void unpin(WuHeap *heap, WuHeapImage *image) {
    for (size_t i = 0; i < image->count; i++) {
        image->entries[i].block->pins--;
        wu_block_free_if_unused(heap, image->entries[i].block);
    }
    image->count = 0;
}

void wu_image_free(WuHeap *heap, WuHeapImage *image) {
    unpin(heap, image);
    wu_heap_resize_raw(heap, image->entries, image->size, 0);
    *image = (WuHeapImage){0};
}

bool wu_image_save(WuHeap *heap, WuHeapImage *image) {
    unpin(heap, image);
    size_t count = 0, size = padded(1);
    for (const WuBlock *block = heap->blocks.next; block != &heap->blocks; block = block->next) {
        if (!block->live) continue;
        count++;
        size += sizeof(WuImageEntry) + padded(bytes_to_copy(block));
    }
    if (size > image->size) {
        wu_image_free(heap, image);
        size += size / 8;
        image->entries = wu_heap_resize_raw(heap, NULL, 0, size);
        if (!image->entries) return false;
        image->size = size;
    }
    char *copy = first_copy(image, count);
    for (WuBlock *block = heap->blocks.next; block != &heap->blocks; block = block->next) {
        if (!block->live) continue;
        size_t copied = bytes_to_copy(block);
        block->pins++;
        image->entries[image->count++] = (WuImageEntry){block, copied};
        memcpy(copy, block + 1, copied);
        copy += padded(copied);
    }
    return true;
}

void wu_image_restore(WuHeap *heap, const WuHeapImage *image) {
    for (WuBlock *block = heap->blocks.next; block != &heap->blocks; block = block->next) block->live = false;
    const char *copy = first_copy(image, image->count);
    for (size_t i = 0; i < image->count; i++) {
        WuImageEntry entry = image->entries[i];
        entry.block->live = true;
        memcpy(entry.block + 1, copy, entry.copied);
        copy += padded(entry.copied);
    }
    for (WuBlock *block = heap->blocks.next, *next; block != &heap->blocks; block = next) {
        next = block->next;
        wu_block_free_if_unused(heap, block);
    }
}

const void *wu_image_copy_of(const WuHeapImage *image, const void *block) {
    const char *copy = image->count ? first_copy(image, image->count) : NULL;
    for (size_t i = 0; i < image->count; copy += padded(image->entries[i++].copied))
        if (image->entries[i].block + 1 == block) return copy;
    return NULL;
}
