/* Stores: growing their columns, and keeping their rows dense. */
#include "base/copy.h"
#include "kernel/actor.h"

WuStore *wu_store_create(WuWorld *world, WuRole role, const WuType *type, const char *name) {
    WuActors *actors = world->actors;
    if (actors->stores.count > UINT16_MAX) {
        WuContext cx = wu_root_context(world);
        wu_report(&cx, WU_ERROR_LIMIT, "more than %d kinds, forms and machines", UINT16_MAX);
        return NULL;
    }
    if (!wu_array_reserve(world->heap, &actors->stores, actors->stores.count + 1)) return NULL;
    WuStore *store = wu_heap_allocate(world->heap, sizeof *store, WU_BLOCK_STATE);
    if (!store) return NULL;
    bool indirect = role == WU_ROLE_MACHINE;
    *store = (WuStore){.type = type,
                       .stride = indirect ? sizeof(void *)
                                 : type   ? type->size
                                          : 0,
                       .index = (uint16_t)actors->stores.count,
                       .indirect = indirect,
                       .role = role,
                       .name = name ? name : ""};
    actors->stores.items[actors->stores.count++] = store;
    return store;
}

/* Returns the column, moved or not, and clears `*grown` if it couldn't grow. */
static void *grow_column(WuWorld *world, WuStore *store, void *column, uint32_t wanted, uint32_t stride,
                         bool *grown) {
    uint32_t capacity = store->capacity;
    column = wu_array_grow(world->heap, column, &capacity, wanted, stride, WU_BLOCK_STATE);
    wu_heap_limit(column, &store->count, stride);
    if (capacity < wanted) *grown = false;
    return column;
}

static bool grow_planes(WuWorld *world, WuStore *store, uint32_t capacity) {
    uint32_t words = (capacity + 63) / 64;
    if (!store->plane_count || words == store->plane_words) return true;
    uint64_t *planes =
        wu_heap_allocate(world->heap, sizeof *planes * words * store->plane_count, WU_BLOCK_STATE);
    if (!planes) return false;
    for (size_t plane = 0; store->planes && plane < store->plane_count; plane++)
        memcpy(planes + plane * words, store->planes + plane * store->plane_words,
               sizeof *planes * store->plane_words);
    wu_heap_free(world->heap, store->planes);
    store->planes = planes;
    store->plane_words = words;
    return true;
}

bool wu_store_grow(WuWorld *world, WuStore *store) {
    uint32_t capacity = wu_grown_capacity(store->capacity, store->count + 1);
    bool grown = true;
    store->rows = grow_column(world, store, store->rows, capacity, store->stride, &grown);
    store->owners = grow_column(world, store, store->owners, capacity, sizeof(WuEntity), &grown);
    store->holes = grow_column(world, store, store->holes, capacity, sizeof(uint32_t), &grown);
    wu_heap_limit(store->holes, &store->hole_count, sizeof(uint32_t));
    if (store->extra_stride)
        store->extra = grow_column(world, store, store->extra, capacity, store->extra_stride, &grown);
    if (!grown || !grow_planes(world, store, capacity)) return false;
    store->capacity = capacity;
    return true;
}

static void move_row(WuWorld *world, WuStore *store, size_t from, size_t to) {
    wu_copy(store->rows + to * store->stride, store->rows + from * store->stride, store->stride);
    if (store->extra_stride)
        wu_copy(store->extra + to * store->extra_stride, store->extra + from * store->extra_stride,
                store->extra_stride);
    /* A hole's bits are clear, since all its states have been left. */
    for (size_t plane = 0; plane < store->plane_count; plane++) {
        uint64_t *words = store->planes + plane * store->plane_words;
        uint64_t bit = words[from / 64] >> from % 64 & 1;
        words[from / 64] ^= bit << from % 64;
        words[to / 64] |= bit << to % 64;
    }
    store->owners[to] = store->owners[from];
    world->actors->slots.items[store->owners[to].index].row = (uint32_t)to;
}

static void compact(WuWorld *world, WuStore *store) {
    uint32_t dense = store->count - store->hole_count, last = store->count;
    while (store->hole_count) {
        uint32_t hole = store->holes[--store->hole_count];
        if (hole >= dense) continue;
        do last--;
        while (wu_is_null(store->owners[last]));
        move_row(world, store, last, hole);
    }
    store->count = dense;
}

void wu_stores_compact(WuWorld *world) {
    for (uint32_t i = 0; i < world->actors->stores.count; i++)
        if (world->actors->stores.items[i]->hole_count) compact(world, world->actors->stores.items[i]);
}
