#include "tile/changes.h"

#include "base/hash.h"

static uint64_t hash_of(WuTileChange change, uint32_t id) {
    WuHasher hasher = {0};
    wu_hash_integer(&hasher, (uint64_t)(uint32_t)change.row << 32 | (uint32_t)change.column);
    wu_hash_integer(&hasher, (uint64_t)id << 32 | change.layer);
    return hasher.state;
}

static uint32_t *slot_of(const WuTileChanges *changes, WuTileChange cell) {
    for (uint32_t at = (uint32_t)(hash_of(cell, 0) >> 32);; at++) {
        uint32_t *slot = &changes->table.items[at & (changes->table.count - 1)];
        const WuTileChange *other = *slot ? &changes->all.items[*slot - 1] : NULL;
        if (!other || (other->column == cell.column && other->row == cell.row && other->layer == cell.layer))
            return slot;
    }
}

const WuTileChange *wu_tile_change_find(const WuTileChanges *changes, WuTileChange cell) {
    uint32_t number = changes->table.count ? *slot_of(changes, cell) : 0;
    return number ? &changes->all.items[number - 1] : NULL;
}

static bool make_room(WuHeap *heap, WuTileChanges *changes) {
    if (!wu_array_reserve(heap, &changes->all, changes->all.count + 1)) return false;
    if (changes->all.count < changes->table.count / 2) return true;
    uint32_t size = changes->table.count ? 2 * changes->table.count : 64;
    if (!wu_array_reserve(heap, &changes->table, size)) return false;
    memset(changes->table.items, 0, size * sizeof(uint32_t));
    changes->table.count = size;
    for (uint32_t i = 0; i < changes->all.count; i++) *slot_of(changes, changes->all.items[i]) = i + 1;
    return true;
}

bool wu_tile_change_put(WuHeap *heap, WuTileChanges *changes, WuTileChange change) {
    uint32_t number = changes->table.count ? *slot_of(changes, change) : 0;
    if (number) changes->digest -= hash_of(change, changes->all.items[number - 1].id);
    else if (make_room(heap, changes)) number = *slot_of(changes, change) = ++changes->all.count;
    else return false;
    changes->all.items[number - 1] = change;
    changes->digest += hash_of(change, change.id);
    return true;
}

void wu_tile_changes_free(WuHeap *heap, WuTileChanges *changes) {
    wu_heap_free(heap, changes->all.items);
    wu_heap_free(heap, changes->table.items);
    *changes = (WuTileChanges){0};
}
