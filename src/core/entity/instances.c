/* Claims on the instance pool: the half of it that is in the world, and so in snapshots. */
#include "entity/instances.h"

#include "entity/instance_pool.h"
#include "kernel/saved.h"
#include <stdio.h>

typedef struct WuInstances {
    uint8_t claim_class;
} WuInstances;

/* A node's cell. The two pointers lead out of the world, so a restore makes them afresh. */
typedef struct Claim {
    WuShelf *shelf;
    WuPooled *pooled;
    bool prewarms;
    uint32_t count;
    char address[WU_ADDRESS_SIZE];
} Claim;

static void release_claim(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    Claim *claim = data.cell;
    if (claim->pooled) wu_pool_reclaim(world->instance_pool, claim->pooled);
    if (claim->shelf) claim->shelf->spared -= claim->count;
    wu_cell_give(world->heap, claim, sizeof *claim);
}

static void describe_claim(WuWorld *world, WuNodeData data, char *text, size_t size) {
    (void)world;
    const Claim *claim = data.cell;
    if (claim->prewarms) snprintf(text, size, "%s x %u", claim->address, claim->count);
    else snprintf(text, size, "%s", claim->address);
}

static void claim_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    Claim *claim = wu_code_cell(coder, node, sizeof *claim);
    if (!claim) return;
    wu_code_text(coder, "address", claim->address);
    wu_code(coder, "prewarms", claim->prewarms);
    wu_code_within(coder, "count", claim->count, 0, WU_MAX_PREWARM);
}

bool wu_instances_create(WuWorld *world) {
    static const WuNodeClass claims = {"instance", .release = release_claim, .describe = describe_claim,
                                       .state = claim_state};
    world->instances = wu_heap_allocate(world->heap, sizeof(WuInstances), WU_BLOCK_STATE);
    if (!world->instances) return false;
    world->instances->claim_class = wu_node_class(world, &claims);
    return true;
}

static Claim *find_claim(const WuWorld *world, WuClaim handle) {
    WuNode *node = wu_node_find(world, handle.index, handle.generation, world->instances->claim_class);
    return node ? node->data.cell : NULL;
}

static void serve(WuContext *cx, WuClaim handle, Claim *claim) {
    WuInstancePool *pool = cx->world->instance_pool;
    claim->shelf = pool ? wu_pool_shelf(pool, claim->address) : NULL;
    if (!claim->shelf) return;
    claim->shelf->spared += claim->count;
    if (claim->prewarms) wu_pool_stock(cx, pool, claim->shelf);
    else if (!claim->pooled) claim->pooled = wu_pool_lend(cx, pool, claim->shelf, handle);
}

static void each_claim(WuWorld *world, void (*visit)(WuContext *cx, WuClaim handle, Claim *claim)) {
    if (!world->nodes->live[world->instances->claim_class]) return;
    for (uint32_t node = 1; node < world->nodes->slots.count; node++) {
        WuClaim handle = WU_NODE_HANDLE(WuClaim, world, node);
        Claim *claim = find_claim(world, handle);
        if (!claim) continue;
        WuContext cx = wu_actor_context(world, wu_node_actor(world, node));
        visit(&cx, handle, claim);
    }
}

static WuClaim add_claim(WuContext *cx, const char *address, Claim wanted) {
    WuWorld *world = cx->world;
    if (!address || !address[0] || strlen(address) >= WU_ADDRESS_SIZE) {
        wu_report(cx, WU_ERROR_ARGUMENT, "an instance needs an address of 1 to %d bytes", WU_ADDRESS_SIZE - 1);
        return (WuClaim){0};
    }
    uint32_t node = wu_node_add_cell(cx, world->instances->claim_class, sizeof(Claim));
    if (!node) return (WuClaim){0};
    Claim *claim = wu_node_at(world, node)->data.cell;
    *claim = wanted;
    memcpy(claim->address, address, strlen(address) + 1);
    WuClaim handle = WU_NODE_HANDLE(WuClaim, world, node);
    serve(cx, handle, claim);
    return handle;
}

WuClaim wu_claim_instance(WuContext *cx, const char *address) { return add_claim(cx, address, (Claim){0}); }

WuClaim wu_prewarm(WuContext *cx, const char *address, uint32_t count) {
    if (count <= WU_MAX_PREWARM) return add_claim(cx, address, (Claim){.prewarms = true, .count = count});
    wu_report(cx, WU_ERROR_LIMIT, "at most %d instances can be prewarmed at once", WU_MAX_PREWARM);
    return (WuClaim){0};
}

bool wu_claim_end(WuContext *cx, WuClaim claim) {
    return wu_node_end_handle(cx->world, claim.index, claim.generation, cx->world->instances->claim_class);
}

void *wu_claim_object(WuContext *cx, WuClaim claim) {
    const Claim *found = find_claim(cx->world, claim);
    return found && found->pooled ? found->pooled->object : NULL;
}

WuInstanceCounts wu_instance_counts(const WuWorld *world, const char *address) {
    WuInstanceCounts counts = {0};
    const WuInstancePool *pool = world->instance_pool;
    for (const WuShelf *shelf = pool ? pool->shelves : NULL; shelf; shelf = shelf->next) {
        if (address && strcmp(shelf->address, address) != 0) continue;
        counts.lent += shelf->counts.lent;
        counts.idle += shelf->counts.idle;
    }
    return counts;
}

bool wu_pool_instances(WuWorld *world, const WuInstanceMaker *maker) {
    WuContext root = wu_root_context(world);
    if (world->instance_pool)
        return wu_report(&root, WU_ERROR_CONTEXT, "the world already has an instance pool");
    if (!maker || !maker->create || !maker->destroy || !(maker->expiry >= 0)) {
        return wu_report(&root, WU_ERROR_ARGUMENT, "a pool needs create, destroy and an expiry of 0 or more");
    }
    world->instance_pool = wu_pool_create(world->heap, maker);
    each_claim(world, serve);
    return world->instance_pool != NULL;
}

static void forget(WuContext *cx, WuClaim handle, Claim *claim) {
    (void)cx, (void)handle;
    claim->shelf = NULL;
    claim->pooled = NULL;
}

/* A snapshot from another branch of play can use the same handle for another claim. */
static Claim *same_claim(const WuWorld *world, const WuPooled *pooled) {
    Claim *claim = find_claim(world, pooled->claim);
    if (!claim || claim->prewarms || strcmp(claim->address, pooled->shelf->address) != 0) return NULL;
    return wu_same(wu_actor_at(world, wu_node_actor(world, pooled->claim.index)), pooled->owner) ? claim : NULL;
}

void wu_instances_restored(WuWorld *world) {
    WuInstancePool *pool = world->instance_pool;
    if (!pool) return;
    each_claim(world, forget);
    for (WuPooled *pooled = pool->lent.newer, *next; pooled != &pool->lent; pooled = next) {
        next = pooled->newer;
        Claim *claim = same_claim(world, pooled);
        if (claim) claim->pooled = pooled;
        else wu_pool_reclaim(pool, pooled);
    }
    for (WuShelf *shelf = pool->shelves; shelf; shelf = shelf->next) shelf->spared = 0;
    each_claim(world, serve);
}

void wu_instances_age(WuWorld *world) { wu_pool_age(world->instance_pool); }

void wu_instances_destroy(WuWorld *world) {
    if (!world->instance_pool) return;
    each_claim(world, forget);
    wu_pool_destroy(world->instance_pool);
    world->instance_pool = NULL;
}
