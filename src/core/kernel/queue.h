/* The one queue. Whatever would run a hook from inside another becomes a job, and runs at a settle point. */
#ifndef WU_KERNEL_QUEUE_H
#define WU_KERNEL_QUEUE_H

#include "kernel/actor.h"

/* Jobs queued by jobs, this many deep, before the rest is put off to the next tick. */
#define WU_MAX_CASCADE 64

/* The most that one generation of jobs may take. */
#define WU_MAX_QUEUE_BYTES (256u << 20)

typedef struct WuJobClass {
    /* `job` is what was written after wu_queue_push; it holds still while more is queued. */
    void (*run)(WuWorld *world, const void *job);
    /* Names the job in the report of an endless cascade. NULL for a job that ends things and so can't go on
     * for ever: such a job is never put off, and never dropped when the world shuts down. */
    const char *(*name)(const WuWorld *world, const void *job);
} WuJobClass;

typedef struct WuJobHeader {
    _Alignas(16) const WuJobClass *job_class;
    uint32_t size; /* With this header. */
} WuJobHeader;

typedef WU_ARRAY(char) WuJobBuffer;

typedef struct WuQueue {
    WuJobBuffer filling, draining, postponed;
    /* Work that goes ahead of any job, timer or listener: the machines' pending transitions. */
    bool urgent;
    void (*run_urgent)(WuWorld *world);
    bool untidy;     /* A store has holes, or the queue is starved. */
    bool starved;    /* Some actor is WU_ACTOR_UNQUEUED. */
    bool overflowed; /* The size limit was reached at this settle point. */
    const WuJobClass *endings[WU_ROLE_ENTITY + 1];
} WuQueue;

bool wu_queue_create(WuWorld *world);
bool wu_queue_grow(WuWorld *world, size_t bytes);
void wu_queue_drain(WuWorld *world);
/* Puts what an endless cascade left back on the queue. Called as a tick begins. */
void wu_queue_resume(WuWorld *world);

/* Room for a job, aligned to 16 and not zeroed: fill it in before the next push. NULL if there is no room,
 * which has then been reported. */
static inline void *wu_queue_push(WuWorld *world, const WuJobClass *job_class, size_t size) {
    WuJobBuffer *buffer = &world->queue->filling;
    size_t bytes = sizeof(WuJobHeader) + ((size + 15) & ~(size_t)15);
    if (WU_UNLIKELY(buffer->count + bytes > buffer->capacity) && !wu_queue_grow(world, bytes)) return NULL;
    WuJobHeader *header = (WuJobHeader *)(void *)(buffer->items + buffer->count);
    header->job_class = job_class;
    header->size = (uint32_t)bytes;
    buffer->count += (uint32_t)bytes;
    return header + 1;
}

/* Retires an actor and queues `job_class`, whose job is the actor's WuEntity. This can't fail: if memory has
 * run out, the job is found again at the settle point. One job class for each role. True the first time. */
bool wu_queue_ending(WuWorld *world, WuEntity actor, const WuJobClass *job_class);

/* The same, for a slot that is known to be alive. */
WU_INLINE void wu_queue_end_slot(WuWorld *world, WuEntity actor, WuActor *slot, const WuJobClass *job_class) {
    extern const WuJobClass wu_ending_job;
    world->queue->endings[wu_actor_store(world, slot)->role] = job_class;
    wu_slot_retire(world, slot);
    WuEntity *job = wu_queue_push(world, &wu_ending_job, sizeof *job);
    if (job) {
        *job = actor;
    } else {
        slot->flags |= WU_ACTOR_UNQUEUED;
        world->queue->starved = world->queue->untidy = true;
    }
}

/* Runs the ending of a retired actor ahead of its turn. Runs hooks. */
void wu_queue_end_now(WuWorld *world, WuEntity actor);

/* Call between two hooks of one job. */
static inline void wu_queue_run_urgent(WuWorld *world) {
    if (WU_UNLIKELY(world->queue->urgent)) world->queue->run_urgent(world);
}

/* A settle point. Never inside a hook. */
static inline void wu_queue_settle(WuWorld *world) {
    if (WU_UNLIKELY(world->queue->filling.count || world->queue->urgent || world->queue->untidy))
        wu_queue_drain(world);
}

#endif
