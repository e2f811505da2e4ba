/* The tree of a save. Parts and texts come from chunks that are freed together. A list has memory of its own
 * only once two of its values differ, which most members of a crowd's state never do. */
#include "base/document.h"

#include <string.h>

enum { CHUNK_BYTES = 32768 };

typedef struct Chunk {
    _Alignas(16) struct Chunk *next;
    size_t size, used; /* With this header. */
} Chunk;

typedef struct Document {
    WuSave save;
    WuAllocator allocator;
    Chunk *chunks;
} Document;

static void *resize(WuSave *save, void *memory, size_t old_size, size_t new_size) {
    WuAllocator allocator = ((Document *)save)->allocator;
    return allocator.resize(allocator.user, memory, old_size, new_size);
}

WuSave *wu_document_create(WuAllocator allocator) {
    Document *document = allocator.resize(allocator.user, NULL, 0, sizeof *document);
    if (!document) return NULL;
    *document = (Document){.save = {.root.name = "", .version = WU_SAVE_VERSION}, .allocator = allocator};
    return &document->save;
}

void *wu_save_allocate(WuSave *save, size_t count, size_t size) {
    Document *document = (Document *)save;
    if (size && count > SIZE_MAX / 2 / size) return NULL;
    size_t bytes = (count * size + 15) & ~(size_t)15;
    Chunk *chunk = document->chunks;
    if (!chunk || chunk->used + bytes > chunk->size) {
        size_t chunk_size = sizeof *chunk + (bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES);
        chunk = resize(save, NULL, 0, chunk_size);
        if (!chunk) return NULL;
        *chunk = (Chunk){document->chunks, chunk_size, sizeof *chunk};
        document->chunks = chunk;
    }
    chunk->used += bytes;
    return memset((char *)chunk + chunk->used - bytes, 0, bytes);
}

const char *wu_document_text(WuSave *save, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = wu_save_allocate(save, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

static void free_values(WuSave *save, WuSavePart *part) {
    if (part->values) resize(save, part->values, part->capacity * sizeof(WuSaveValue), 0);
    for (WuSavePart *child = part->first; child; child = child->next) free_values(save, child);
}

void wu_save_destroy(WuSave *save) {
    if (!save) return;
    free_values(save, &save->root);
    for (Chunk *chunk = ((Document *)save)->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        resize(save, chunk, chunk->size, 0);
    }
    resize(save, save, sizeof(Document), 0);
}

WuSavePart *wu_save_add_part(WuSave *save, WuSavePart *section, const char *name, WuPartType type) {
    const char *copy = wu_document_text(save, name);
    WuSavePart *part = copy ? wu_save_allocate(save, 1, sizeof *part) : NULL;
    if (!part) return NULL;
    *part = (WuSavePart){.name = copy, .type = type, .parent = section};
    *(section->last ? &section->last->next : &section->first) = part;
    return section->last = part;
}

WuSavePart *wu_save_find_part(const WuSavePart *section, const char *name) {
    WuSavePart *part = section ? section->first : NULL;
    while (part && strcmp(part->name, name) != 0) part = part->next;
    return part;
}

static bool make_room(WuSave *save, WuSavePart *list) {
    if (list->values && list->count < list->capacity) return true;
    if (list->count > UINT32_MAX / 32) return false;
    uint32_t capacity = list->count * 2 + 6;
    WuSaveValue *values =
        resize(save, list->values, list->capacity * sizeof *values, (size_t)capacity * sizeof *values);
    if (!values) return false;
    for (uint32_t i = 0; !list->values && i < list->count; i++) values[i] = list->only;
    list->values = values;
    list->capacity = capacity;
    return true;
}

bool wu_save_add_value(WuSave *save, WuSavePart *list, WuSaveValue value) {
    bool same = list->count != 0;
    if (list->type == WU_PART_TEXTS) {
        const char *last = same ? wu_save_value(list, list->count - 1).text : NULL;
        same = same && strcmp(last, value.text) == 0;
        value.text = same ? last : wu_document_text(save, value.text);
        if (!value.text) return false;
    } else {
        same = same && list->only.integer == value.integer;
    }
    if (!list->count) {
        list->only = value;
    } else if (list->values || !same) {
        if (!make_room(save, list)) return false;
        list->values[list->count] = value;
    }
    list->count++;
    return true;
}

bool wu_save_repeat_value(WuSave *save, WuSavePart *list, WuSaveValue value, uint32_t count) {
    if (count && !wu_save_add_value(save, list, value)) return false;
    list->count = count;
    return true;
}

void wu_document_rewind(WuSavePart *part) {
    part->read = 0;
    for (WuSavePart *child = part->first; child; child = child->next) wu_document_rewind(child);
}
