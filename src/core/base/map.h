/* A map from a descriptor's address to a number. It can't be walked, so no order comes from addresses. */
#ifndef WU_BASE_MAP_H
#define WU_BASE_MAP_H

#include "base/heap.h"

typedef struct WuMapEntry {
    const void *key;
    uint32_t value;
} WuMapEntry;

/* Zeroed is empty. */
typedef struct WuMap {
    WuMapEntry *entries;
    uint32_t count, mask;
} WuMap;

/* The key must be new, and the value not 0. False if memory runs out. */
bool wu_map_add(WuHeap *heap, WuMap *map, const void *key, uint32_t value);

static inline WuMapEntry *wu_map_place(const WuMap *map, const void *key) {
    uint32_t place = (uint32_t)((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15u >> 40) & map->mask;
    while (map->entries[place].key != key && map->entries[place].key) place = (place + 1) & map->mask;
    return &map->entries[place];
}

/* 0 if the key isn't there. */
static inline uint32_t wu_map_get(const WuMap *map, const void *key) {
    return map->entries ? wu_map_place(map, key)->value : 0;
}

#endif
