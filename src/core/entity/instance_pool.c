/* Makes, lends, keeps and destroys the pool's objects. */
#include "entity/instance_pool.h"

#include "base/blocks.h"
#include "base/hash.h"
#include <windup/log.h>
#include <windup/time.h>

static void start_ring(WuPooled *head) { head->older = head->newer = head; }

static void join(WuPooled *head, WuPooled *pooled) {
    pooled->older = head->older;
    pooled->newer = head;
    head->older->newer = pooled;
    head->older = pooled;
}

static void leave(WuPooled *pooled) {
    pooled->older->newer = pooled->newer;
    pooled->newer->older = pooled->older;
}

static size_t bucket_of(const char *address) {
    WuHasher hasher = {0};
    wu_hash_text(&hasher, address);
    return (size_t)(hasher.state % WU_SHELF_BUCKETS);
}

WuInstancePool *wu_pool_create(WuHeap *heap, const WuInstanceMaker *maker) {
    WuInstancePool *pool = wu_heap_resize_raw(heap, NULL, 0, sizeof *pool);
    if (!pool) return NULL;
    *pool = (WuInstancePool){.maker = *maker, .heap = heap};
    if (!maker->max_idle) pool->maker.max_idle = WU_DEFAULT_IDLE_INSTANCES;
    start_ring(&pool->lent);
    return pool;
}

WuShelf *wu_pool_shelf(WuInstancePool *pool, const char *address) {
    WuShelf **bucket = &pool->buckets[bucket_of(address)];
    WuShelf *shelf = *bucket;
    while (shelf && strcmp(shelf->address, address) != 0) shelf = shelf->next_in_bucket;
    if (shelf) return shelf;
    shelf = wu_heap_resize_raw(pool->heap, NULL, 0, sizeof *shelf);
    if (!shelf) return NULL;
    *shelf = (WuShelf){.next_in_bucket = *bucket, .next = pool->shelves};
    memcpy(shelf->address, address, strlen(address) + 1);
    start_ring(&shelf->idle);
    return *bucket = pool->shelves = shelf;
}

static void shelve(WuInstancePool *pool, WuPooled *pooled) {
    pooled->idle_since = pool->age;
    pooled->shelf->counts.idle++;
    join(&pooled->shelf->idle, pooled);
}

static bool make(WuContext *cx, WuInstancePool *pool, WuShelf *shelf) {
    WuPooled *pooled = wu_heap_resize_raw(pool->heap, NULL, 0, sizeof *pooled);
    if (!pooled) return false;
    *pooled = (WuPooled){.shelf = shelf, .object = pool->maker.create(pool->maker.user, shelf->address)};
    if (!pooled->object) {
        wu_heap_resize_raw(pool->heap, pooled, sizeof *pooled, 0);
        return wu_report(cx, WU_ERROR_ASSET, "no instance of \"%s\" could be made", shelf->address);
    }
    shelve(pool, pooled);
    return true;
}

static uint64_t stock_of(const WuShelf *shelf) { return (uint64_t)shelf->counts.idle + shelf->counts.lent; }

bool wu_pool_stock(WuContext *cx, WuInstancePool *pool, WuShelf *shelf) {
    while (stock_of(shelf) < shelf->spared) {
        if (!make(cx, pool, shelf)) return false;
    }
    return true;
}

/* The newest, so that a surplus stays idle for long enough to expire. */
WuPooled *wu_pool_lend(WuContext *cx, WuInstancePool *pool, WuShelf *shelf, WuClaim claim) {
    if (!shelf->counts.idle && !make(cx, pool, shelf)) return NULL;
    WuPooled *pooled = shelf->idle.older;
    leave(pooled);
    join(&pool->lent, pooled);
    shelf->counts.idle--;
    shelf->counts.lent++;
    pooled->claim = claim;
    pooled->owner = cx->self;
    if (pool->maker.lend) pool->maker.lend(pool->maker.user, pooled->object, pooled->owner);
    return pooled;
}

void wu_pool_reclaim(WuInstancePool *pool, WuPooled *pooled) {
    leave(pooled);
    pooled->shelf->counts.lent--;
    shelve(pool, pooled);
    if (pool->maker.reclaim) pool->maker.reclaim(pool->maker.user, pooled->object);
}

static void destroy_oldest(WuInstancePool *pool, WuShelf *shelf) {
    WuPooled *pooled = shelf->idle.newer;
    shelf->idle.newer = pooled->newer;
    pooled->newer->older = &shelf->idle;
    shelf->counts.idle--;
    pool->maker.destroy(pool->maker.user, pooled->object);
    wu_heap_resize_raw(pool->heap, pooled, sizeof *pooled, 0);
}

static bool has_surplus(const WuInstancePool *pool, const WuShelf *shelf) {
    if (!shelf->counts.idle || stock_of(shelf) <= shelf->spared) return false;
    if (shelf->counts.idle > pool->maker.max_idle) return true;
    return pool->maker.expiry > 0 && pool->age - shelf->idle.newer->idle_since >= wu_ticks(pool->maker.expiry);
}

/* Only here, so that a tick which hides a hundred and shows a hundred reuses them all. */
void wu_pool_age(WuInstancePool *pool) {
    pool->age++;
    for (WuShelf *shelf = pool->shelves; shelf; shelf = shelf->next) {
        while (has_surplus(pool, shelf)) destroy_oldest(pool, shelf);
    }
}

void wu_pool_destroy(WuInstancePool *pool) {
    while (pool->lent.older != &pool->lent) wu_pool_reclaim(pool, pool->lent.older);
    while (pool->shelves) {
        WuShelf *shelf = pool->shelves;
        while (shelf->counts.idle) destroy_oldest(pool, shelf);
        pool->shelves = shelf->next;
        wu_heap_resize_raw(pool->heap, shelf, sizeof *shelf, 0);
    }
    wu_heap_resize_raw(pool->heap, pool, sizeof *pool, 0);
}
