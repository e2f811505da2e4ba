/* A pool for costly objects that live outside the world: a physics body, a scene node, a GPU buffer.
 *
 *     wu_pool_instances(world, &(WuInstanceMaker){.create = load_node, .destroy = free_node, .expiry = 30});
 *
 *     static void torch_show(WuContext *cx) { wu_claim_instance(cx, "effects/flame"); }
 *
 * The world holds only claims: which scope wants an instance of which address. The objects stay outside it, so
 * it has the same hash with any pool or none, and after a snapshot is restored each claim has an object again.
 * An address that is empty or longer than WU_ADDRESS_SIZE allows is an error, and the call returns null. */
#ifndef WINDUP_INSTANCES_H
#define WINDUP_INSTANCES_H

#include <windup/asset.h>

WU_EXTERN_C_BEGIN

#define WU_DEFAULT_IDLE_INSTANCES 32
/* The most that one call of wu_prewarm asks for. */
#define WU_MAX_PREWARM 1000000

WU_HANDLE(WuClaim);

/* The callbacks may run inside a hook. They may read the world, and must not change it. */
typedef struct WuInstanceMaker {
    /* Once for each object. NULL is reported, and leaves that claim without one. Required. */
    void *(*create)(void *user, const char *address);
    /* Each time it goes to a claim, and comes back. Either may be NULL. */
    void (*lend)(void *user, void *object, WuEntity owner);
    void (*reclaim)(void *user, void *object);
    /* Once for each object, while it is idle, and at the latest with the world. Required. */
    void (*destroy)(void *user, void *object);
    void *user;
    /* Idle objects kept for each address after a step. Those in use aren't limited. 0 means the default. */
    uint32_t max_idle;
    /* Seconds of real time after which an idle object is destroyed. 0 means never. */
    float expiry;
} WuInstanceMaker;

/* Gives the world its pool, and serves the claims made so far. `maker` is copied. False, and an error, if the
 * world has one, a required callback is NULL, or `expiry` is negative or NaN. */
bool wu_pool_instances(WuWorld *world, const WuInstanceMaker *maker);

/* Claims an object for as long as the scope lasts: the idle one that was used last, or else a new one. */
WuClaim wu_claim_instance(WuContext *cx, const char *address);
/* Has `count` objects made now, and spares that many from the cap and from expiry while the scope lasts. Those
 * in use count, and the counts of several calls add up. */
WuClaim wu_prewarm(WuContext *cx, const char *address, uint32_t count);
/* Ends a claim or a prewarming before its scope does. True the first time only. */
bool wu_claim_end(WuContext *cx, WuClaim claim);
/* NULL once the claim has ended, or if it has no object. Keep the handle and not this pointer, which may be
 * another after a restore; and let nothing in the world depend on it. */
void *wu_claim_object(WuContext *cx, WuClaim claim);

typedef struct WuInstanceCounts {
    uint32_t lent, idle;
} WuInstanceCounts;
/* For one address, or with NULL for all. */
WuInstanceCounts wu_instance_counts(const WuWorld *world, const char *address);

WU_EXTERN_C_END

#endif
