#include "base/map.h"

bool wu_map_add(WuHeap *heap, WuMap *map, const void *key, uint32_t value) {
    /* Kept this empty, a look-up almost never probes twice, and so is almost never mispredicted. */
    if (map->count * 8 >= map->mask) {
        WuMap grown = {.count = map->count, .mask = map->entries ? map->mask * 2 + 1 : 255};
        grown.entries = wu_heap_allocate(heap, (grown.mask + (size_t)1) * sizeof(WuMapEntry), WU_BLOCK_STATE);
        if (!grown.entries) return false;
        for (uint32_t i = 0; map->entries && i <= map->mask; i++)
            if (map->entries[i].key) *wu_map_place(&grown, map->entries[i].key) = map->entries[i];
        wu_heap_free(heap, map->entries);
        *map = grown;
    }
    *wu_map_place(map, key) = (WuMapEntry){key, value};
    map->count++;
    return true;
}
