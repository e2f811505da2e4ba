#include "way/state.h"

enum { SMALLEST_PIECE = 32, SMALLEST_SLAB = 1 << 19, FEWEST_ITEMS = 16 };

typedef struct WuPiece {
    struct WuPiece *next;
} WuPiece;

typedef struct WuSlab {
    _Alignas(16) uint32_t used; /* In smallest pieces, of which this is the first. A snapshot copies no more. */
    uint32_t capacity;
} WuSlab;

/* Pieces come in four sizes for each doubling, so none is more than a quarter too large. In smallest pieces. */
static uint32_t length_of(uint32_t list) {
    return list < 4 ? list + 1 : (4 + (list + 1) % 4) << ((list + 1) / 4 - 1);
}

static uint32_t list_for(size_t size) {
    if (size > (size_t)length_of(WU_POOL_SIZES - 1) * SMALLEST_PIECE) return WU_POOL_SIZES;
    uint32_t last = size ? (uint32_t)((size - 1) / SMALLEST_PIECE) : 0;
    if (last < 8) return last;
    uint32_t doublings = 29 - (uint32_t)__builtin_clz(last);
    return 4 * doublings + (last >> doublings);
}

static bool add_slab(WuHeap *heap, WuPool *pool, size_t least) {
    size_t size = (pool->bytes / 2 > SMALLEST_SLAB ? pool->bytes / 2 : SMALLEST_SLAB) + least;
    WuSlab *slab = wu_heap_allocate(heap, size, WU_BLOCK_STATE);
    if (!slab) return false;
    *slab = (WuSlab){1, (uint32_t)(size / SMALLEST_PIECE)};
    wu_heap_limit(slab, &slab->used, SMALLEST_PIECE);
    pool->slab = slab;
    pool->bytes += size;
    return true;
}

void *wu_pool_take(WuWorld *world, size_t size) {
    WuPool *pool = &world->space->ways->pool;
    uint32_t list = list_for(size);
    if (list == WU_POOL_SIZES) return wu_heap_allocate(world->heap, SIZE_MAX, WU_BLOCK_STATE);
    WuPiece *piece = pool->unused[list];
    if (piece) {
        pool->unused[list] = piece->next;
        return memset(piece, 0, size);
    }
    if ((!pool->slab || pool->slab->capacity - pool->slab->used < length_of(list)) &&
        !add_slab(world->heap, pool, (size_t)SMALLEST_PIECE * length_of(list)))
        return NULL;
    char *fresh = (char *)pool->slab + (size_t)pool->slab->used * SMALLEST_PIECE;
    pool->slab->used += length_of(list);
    return memset(fresh, 0, size);
}

void wu_pool_give(WuWorld *world, void *piece, size_t size) {
    if (!piece) return;
    WuPiece **list = &world->space->ways->pool.unused[list_for(size)];
    ((WuPiece *)piece)->next = *list;
    *list = piece;
}

void *wu_pool_grow(WuWorld *world, void *items, uint32_t *capacity, uint32_t wanted, size_t stride) {
    size_t items_wanted = *capacity ? 2 * (size_t)*capacity : FEWEST_ITEMS;
    uint32_t list = list_for((wanted > items_wanted ? wanted : items_wanted) * stride);
    size_t size = list < WU_POOL_SIZES ? (size_t)SMALLEST_PIECE * length_of(list) : SIZE_MAX;
    void *grown = wu_pool_take(world, size);
    if (!grown) return items;
    if (items) memcpy(grown, items, *capacity * stride);
    wu_pool_give(world, items, *capacity * stride);
    *capacity = (uint32_t)(size / stride);
    return grown;
}
