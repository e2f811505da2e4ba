/* A scene's memory, and the reader's book-keeping. */
#include "reader.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 16384, ALIGNMENT = 16 };

bool wu_scene_starve(WuSceneReader *reader) {
    if (!reader->failed)
        wu_problem(reader->problem, "the scene \"%s\": out of memory", reader->frame.nest->address);
    reader->failed = true;
    return false;
}

bool wu_scene_ok(WuSceneReader *reader, WuJson place) {
    reader->failed = place.file->failed = reader->failed || place.file->failed;
    return !reader->failed;
}

bool wu_scene_share(WuSceneReader *reader, void *object, void (*release)(void *object), uint64_t key) {
    if (wu_list_add(&reader->store->owned, (WuOwnedObject){object, release, key})) return true;
    release(object);
    return wu_scene_starve(reader);
}

bool wu_scene_own(WuSceneReader *reader, void *object, void (*release)(void *object)) {
    return wu_scene_share(reader, object, release, 0);
}

void *wu_scene_shared(const WuSceneReader *reader, uint64_t key) {
    const WuSceneStore *store = reader->from_above ? reader->from_above : reader->store;
    for (uint32_t i = 0; i < store->owned.count; i++)
        if (store->owned.items[i].key == key) return store->owned.items[i].object;
    return NULL;
}

void *wu_scene_allocate(WuSceneReader *reader, size_t count, size_t size) {
    WuSceneStore *store = reader->store;
    if (size && count > (SIZE_MAX - 2 * (size_t)ALIGNMENT) / size) return wu_scene_starve(reader), NULL;
    size_t bytes = (count * size / ALIGNMENT + 1) * ALIGNMENT;
    if (bytes > store->spare_size) {
        bool alone = bytes > BLOCK_SIZE / 4;
        char *block = calloc(1, alone ? bytes : BLOCK_SIZE);
        if (!block) return wu_scene_starve(reader), NULL;
        if (!wu_scene_own(reader, block, free)) return NULL;
        if (alone) return block;
        store->spare = block;
        store->spare_size = BLOCK_SIZE;
    }
    store->spare_size -= bytes;
    return store->spare + store->spare_size;
}

const char *wu_scene_copy_text(WuSceneReader *reader, const char *prefix, const char *text) {
    size_t size = strlen(prefix) + strlen(text) + 1;
    char *copy = wu_scene_allocate(reader, size, 1);
    if (copy) snprintf(copy, size, "%s%s", prefix, text);
    return copy ? copy : "";
}

void wu_scene_free(const WuSceneData *scene) {
    WuSceneStore *store = (WuSceneStore *)scene;
    if (!store) return;
    wu_scene_free(scene->from_side);
    for (uint32_t i = store->owned.count; i--;) store->owned.items[i].release(store->owned.items[i].object);
    free(store->owned.items);
    free(store->things.items);
    free((void *)store->prefabs.items);
    free((void *)store->files.items);
    free(store);
}

const char *wu_scene_file(const WuSceneData *scene, uint32_t index) {
    const WuSceneStore *store = (const WuSceneStore *)scene;
    return index < store->files.count ? store->files.items[index] : NULL;
}

static struct WuDigestSlot *slot_for(const WuDigestTable *table, uint64_t digest) {
    uint32_t at = (uint32_t)(wu_digest_add(digest, 1) >> 32);
    for (;; at++) {
        struct WuDigestSlot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->digest || slot->digest == digest) return slot;
    }
}

uint32_t wu_scene_noted(const WuSceneReader *reader, uint64_t digest) {
    return reader->seen.count ? slot_for(&reader->seen, digest + !digest)->value : 0;
}

uint32_t *wu_scene_note(WuSceneReader *reader, uint64_t digest) {
    WuDigestTable *table = &reader->seen;
    if (table->count >= table->capacity / 2) {
        WuDigestTable grown = {.count = table->count, .capacity = table->capacity ? table->capacity * 2 : 256};
        grown.slots = calloc(grown.capacity, sizeof *grown.slots);
        if (!grown.slots) return wu_scene_starve(reader), NULL;
        for (uint32_t i = 0; i < table->capacity; i++)
            if (table->slots[i].digest) *slot_for(&grown, table->slots[i].digest) = table->slots[i];
        free(table->slots);
        *table = grown;
    }
    struct WuDigestSlot *slot = slot_for(table, digest + !digest);
    table->count += !slot->digest;
    slot->digest = digest + !digest;
    return &slot->value;
}

bool wu_scene_add_file(WuSceneReader *reader, const char *path) {
    uint32_t *seen = wu_scene_note(reader, wu_digest_add(wu_text_digest(path), 'f'));
    if (!seen || (*seen)++) return seen != NULL;
    return (wu_list_add(&reader->store->files, wu_scene_copy_text(reader, "", path)) ||
            wu_scene_starve(reader)) &&
           !reader->failed;
}

bool wu_scene_spend(WuSceneReader *reader, WuJson place, uint64_t values) {
    if ((reader->values += values) > WU_MAX_SCENE_VALUES)
        wu_json_fail(place, "the scene has more than %d values, with those of its copies", WU_MAX_SCENE_VALUES);
    return wu_scene_ok(reader, place);
}

static uint64_t digest_of(json_t *value, uint64_t *count) {
    uint64_t digest = json_is_number(value) ? JSON_REAL : json_typeof(value);
    double number = json_number_value(value) + 0.0; /* No negative zero. */
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    *count += 1 + json_string_length(value) / 16;
    digest = wu_digest_add(digest, json_is_string(value) ? wu_text_digest(json_string_value(value)) : bits);
    for (size_t i = 0; i < json_array_size(value); i++)
        digest = wu_digest_add(digest, digest_of(json_array_get(value, i), count));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        const char *key = json_object_iter_key(at);
        ++*count;
        if (strncmp(key, "//", 2) != 0)
            digest += wu_digest_add(wu_text_digest(key), digest_of(json_object_iter_value(at), count));
    }
    return digest;
}

uint64_t wu_scene_digest(WuSceneReader *reader, WuJson place) {
    uint64_t count = 0, digest = wu_json_present(place) ? digest_of(place.value, &count) : 0;
    wu_scene_spend(reader, place, count);
    return digest;
}
