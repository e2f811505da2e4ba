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
    /* A job that can be put off can be saved. While loading, `job` is NULL, and this queues it again. */
    void (*state)(WuCoder *coder, const void *job);
    const char *id;
} WuJobClass;

typedef struct WuJobHeader {
    _Alignas(16) const WuJobClass *job_class;
    uint32_t size; /* With this header. */
} WuJobHeader;

typedef WU_ARRAY(char) WuJobBuffer;

typedef struct WuQueue {
    WuJobBuffer filling, draining, postponed; /* Each has room for one more header, to mark its end. */
    const WuJobHeader *next;                  /* In `draining`. */
    /* Work that goes ahead of any job, timer or listener: the machines' pending transitions. */
    bool urgent;
    void (*run_urgent)(WuWorld *world);
    bool starved;    /* Some actor is WU_ACTOR_UNQUEUED. */
    bool overflowed; /* The size limit was reached at this settle point. */
    uint32_t largest_burst;
    const WuJobClass *endings[WU_ROLE_ENTITY + 1];
    const WuJobClass *saved_classes[32];
    uint32_t saved_class_count;
} WuQueue;

bool wu_queue_create(WuWorld *world);
/* From a module's create function, for each class that has a `state`. */
void wu_job_class(WuWorld *world, const WuJobClass *job_class);
/* In a class's `state`: queues a copy of a job that has been loaded, with room after it. Otherwise, or after a
 * failure, it gives NULL. */
void *wu_code_job(WuCoder *coder, const WuJobClass *job_class, const void *job, size_t size, size_t room);
bool wu_queue_grow(WuWorld *world, size_t bytes);
void wu_queue_drain(WuWorld *world);
/* Puts what an endless cascade left back on the queue. Called as a tick begins. */
void wu_queue_resume(WuWorld *world);

WU_INLINE size_t wu_job_bytes(size_t size) { return sizeof(WuJobHeader) + ((size + 15) & ~(size_t)15); }

/* The two halves of wu_queue_push, for a hot path that wants to know of every difficulty before it starts. */
WU_INLINE bool wu_queue_has_room(const WuQueue *queue, size_t size) {
    return queue->filling.count + wu_job_bytes(size) < queue->filling.capacity;
}

WU_INLINE void *wu_queue_append(WuQueue *queue, const WuJobClass *job_class, size_t size) {
    WuJobHeader *header = (WuJobHeader *)(void *)(queue->filling.items + queue->filling.count);
    queue->filling.count += (uint32_t)wu_job_bytes(size);
    header->job_class = job_class;
    header->size = (uint32_t)wu_job_bytes(size);
    return header + 1;
}

/* Room for a job, aligned to 16 and not zeroed: fill it in before the next push. NULL if there is no room,
 * which has then been reported. */
static inline void *wu_queue_push(WuWorld *world, const WuJobClass *job_class, size_t size) {
    if (WU_UNLIKELY(!wu_queue_has_room(world->queue, size)) && !wu_queue_grow(world, wu_job_bytes(size)))
        return NULL;
    return wu_queue_append(world->queue, job_class, size);
}

/* Retires an actor and queues `job_class`, whose job is the actor's WuEntity. This can't fail: if memory has
 * run out, the job is found again at the settle point. One job class for each role. True the first time. */
bool wu_queue_ending(WuWorld *world, WuEntity actor, const WuJobClass *job_class);

/* Runs the ending of a retired actor ahead of its turn. Runs hooks. */
void wu_queue_end_now(WuWorld *world, WuEntity actor);

/* Call between two hooks of one job. */
static inline void wu_queue_run_urgent(WuWorld *world) {
    if (WU_UNLIKELY(world->queue->urgent)) world->queue->run_urgent(world);
}

static inline const WuJobHeader *wu_job_after(const WuJobHeader *header) {
    return (const WuJobHeader *)(const void *)((const char *)header + header->size);
}

/* Jobs often come in stretches of one class. Its `run` may loop over them, which saves setting up for each:
 * this gives the job after the one just done, or NULL if that is of another class. */
WU_INLINE const void *wu_queue_next_alike(WuWorld *world, const WuJobClass *job_class, const void *job) {
    wu_queue_run_urgent(world);
    const WuJobHeader *next = wu_job_after((const WuJobHeader *)job - 1);
    if (next->job_class == job_class) return next + 1;
    world->queue->next = next;
    return NULL;
}

/* A settle point. Never inside a hook. */
static inline void wu_queue_settle(WuWorld *world) {
    if (WU_UNLIKELY(world->queue->filling.count || world->queue->urgent || world->queue->starved))
        wu_queue_drain(world);
}

#endif
