/* The objects of the instance pool, on a shelf for each address. All of this is outside snapshots. */
#ifndef WU_ENTITY_INSTANCE_POOL_H
#define WU_ENTITY_INSTANCE_POOL_H

#include "base/heap.h"
#include <windup/instances.h>

typedef struct WuInstancePool WuInstancePool;
typedef struct WuShelf WuShelf;

/* One object, in a ring of those that are lent or of its shelf's idle ones. */
typedef struct WuPooled {
    struct WuPooled *older, *newer;
    WuShelf *shelf;
    void *object;
    WuClaim claim;
    WuEntity owner;
    uint64_t idle_since;
} WuPooled;

struct WuShelf {
    WuShelf *next_in_bucket, *next;
    WuPooled idle; /* The ring's head: its `newer` is the oldest. */
    WuInstanceCounts counts;
    uint64_t spared;
    char address[WU_ADDRESS_SIZE];
};

enum { WU_SHELF_BUCKETS = 256 };

struct WuInstancePool {
    WuInstanceMaker maker;
    WuHeap *heap; /* For its allocator alone. */
    uint64_t age; /* In steps. The world's own tick would go back with a snapshot. */
    WuPooled lent;
    WuShelf *shelves;
    WuShelf *buckets[WU_SHELF_BUCKETS];
};

/* These four return NULL or false when memory runs out or `create` fails, which is reported. */
WuInstancePool *wu_pool_create(WuHeap *heap, const WuInstanceMaker *maker);
WuShelf *wu_pool_shelf(WuInstancePool *pool, const char *address);
WuPooled *wu_pool_lend(WuContext *cx, WuInstancePool *pool, WuShelf *shelf, WuClaim claim);
/* Makes objects until the shelf has as many as it spares. */
bool wu_pool_stock(WuContext *cx, WuInstancePool *pool, WuShelf *shelf);

void wu_pool_reclaim(WuInstancePool *pool, WuPooled *pooled);
/* A step has passed: destroys what is past the cap or has expired. */
void wu_pool_age(WuInstancePool *pool);
void wu_pool_destroy(WuInstancePool *pool);

#endif
