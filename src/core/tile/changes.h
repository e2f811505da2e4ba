/* The cells of a map that have been changed in play. Nothing here depends on the map's file, so they outlast an
 * edit of it, and its unloading. */
#ifndef WU_TILE_CHANGES_H
#define WU_TILE_CHANGES_H

#include "base/heap.h"

typedef struct WuTileChange {
    uint32_t layer; /* Its key. */
    int32_t column, row;
    uint32_t id;
} WuTileChange;

/* Zeroed is empty. */
typedef struct WuTileChanges {
    WU_ARRAY(WuTileChange) all;
    WU_ARRAY(uint32_t) table; /* Indices plus one, by hash: a power of two, and at most half full. */
    uint64_t digest;          /* A sum over them all, so that the world's hash needn't walk them. */
} WuTileChanges;

/* The change to the same cell as `cell`, or NULL. */
const WuTileChange *wu_tile_change_find(const WuTileChanges *changes, WuTileChange cell);
/* False if memory runs out. */
bool wu_tile_change_put(WuHeap *heap, WuTileChanges *changes, WuTileChange change);
void wu_tile_changes_free(WuHeap *heap, WuTileChanges *changes);

#endif
