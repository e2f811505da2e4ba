/* The memory of meshes, searches and routes. These grow for as long as seekers come to new places, and a warm
 * tick should allocate nothing, so unlike the heap's cells they are cut from a few large slabs. */
#ifndef WU_WAY_POOL_H
#define WU_WAY_POOL_H

#include "base/modules.h"

#define WU_POOL_SIZES 100

typedef struct WuPool {
    struct WuPiece *unused[WU_POOL_SIZES]; /* One list for each size. */
    struct WuSlab *slab;                   /* The newest. */
    size_t bytes;                          /* In all the slabs. */
} WuPool;

/* Zeroed and aligned to 16. NULL if memory runs out. */
void *wu_pool_take(WuWorld *world, size_t size);
void wu_pool_give(WuWorld *world, void *piece, size_t size);

/* As wu_array_reserve, for an array that lives in the pool. */
#define wu_pool_reserve(world, array, wanted) \
    ((wanted) <= (array)->capacity || \
     ((array)->items = \
          wu_pool_grow(world, (array)->items, &(array)->capacity, wanted, sizeof(*(array)->items)), \
      (wanted) <= (array)->capacity))
void *wu_pool_grow(WuWorld *world, void *items, uint32_t *capacity, uint32_t wanted, size_t stride);

#endif
