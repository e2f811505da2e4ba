/* Jobs are drained a generation at a time: one buffer holds still while the jobs in it fill the other. That
 * keeps payloads in place during their hooks, keeps firing order, and makes a cascade's depth a loop count. */
#include "kernel/queue.h"

#include "kernel/saved.h"

enum { FIRST_CAPACITY = 16384, DOUBLES_UP_TO = 1 << 20, KEPT_AFTER_A_BURST = 1 << 18 };

static bool resize(WuWorld *world, WuJobBuffer *buffer, size_t capacity) {
    char *resized = wu_heap_grow(world->heap, buffer->items, capacity, WU_BLOCK_STATE);
    if (!resized) return false;
    wu_heap_limit(resized, &buffer->count, 1);
    buffer->items = resized;
    buffer->capacity = (uint32_t)capacity;
    return true;
}

static bool reserve(WuWorld *world, WuJobBuffer *buffer, size_t bytes) {
    size_t wanted = buffer->count + bytes + sizeof(WuJobHeader);
    if (wanted <= buffer->capacity) return true;
    if (wanted > WU_MAX_QUEUE_BYTES) {
        /* Said once for each settle point: saying it for each of millions of jobs would take seconds. */
        if (world->queue->overflowed) return false;
        world->queue->overflowed = true;
        WuContext cx = wu_root_context(world);
        return wu_report(&cx, WU_ERROR_LIMIT,
                         "more than %u MB of events and shows are queued; the rest are dropped",
                         WU_MAX_QUEUE_BYTES >> 20);
    }
    wanted += wanted < DOUBLES_UP_TO ? wanted : wanted / 4 & ~(size_t)15;
    if (wanted > WU_MAX_QUEUE_BYTES) wanted = WU_MAX_QUEUE_BYTES;
    return resize(world, buffer, wanted);
}

bool wu_queue_create(WuWorld *world) {
    WuQueue *queue = world->queue = wu_heap_allocate(world->heap, sizeof *queue, WU_BLOCK_STATE);
    return queue && reserve(world, &queue->filling, FIRST_CAPACITY) &&
           reserve(world, &queue->draining, FIRST_CAPACITY);
}

bool wu_queue_grow(WuWorld *world, size_t bytes) { return reserve(world, &world->queue->filling, bytes); }

static void swap(WuJobBuffer *a, WuJobBuffer *b) {
    WuJobBuffer was_a = *a;
    *a = *b;
    *b = was_a;
    wu_heap_limit(a->items, &a->count, 1);
    wu_heap_limit(b->items, &b->count, 1);
}

static void append(WuWorld *world, WuJobBuffer *buffer, const void *jobs, uint32_t bytes) {
    if (!reserve(world, buffer, bytes) || !buffer->items) return;
    memcpy(buffer->items + buffer->count, jobs, bytes);
    buffer->count += bytes;
}

static void postpone(WuWorld *world, const WuJobHeader *job) {
    if (!world->queue->postponed.count) {
        WuContext cx = wu_root_context(world);
        wu_report(&cx, WU_ERROR_LOOP, "%s keeps causing more; what is left waits for the next tick",
                  job->job_class->name(world, job + 1));
    }
    append(world, &world->queue->postponed, job, job->size);
}

void wu_queue_resume(WuWorld *world) {
    WuQueue *queue = world->queue;
    append(world, &queue->filling, queue->postponed.items, queue->postponed.count);
    queue->postponed.count = 0;
}

void wu_queue_end_now(WuWorld *world, WuEntity actor) {
    const WuActor *slot = wu_actor_find(world, actor);
    if (slot) world->queue->endings[wu_actor_store(world, slot)->role]->run(world, &actor);
}

static void run_ending(WuWorld *world, const void *job) { wu_queue_end_now(world, *(const WuEntity *)job); }

bool wu_queue_ending(WuWorld *world, WuEntity actor, const WuJobClass *job_class) {
    static const WuJobClass ending = {.run = run_ending};
    WuActor *slot = wu_actor_alive(world, actor);
    if (!slot) return false;
    world->queue->endings[wu_actor_store(world, slot)->role] = job_class;
    wu_slot_retire(world, slot);
    WuEntity *job = wu_queue_push(world, &ending, sizeof *job);
    if (job) {
        *job = actor;
    } else {
        slot->flags |= WU_ACTOR_UNQUEUED;
        world->queue->starved = true;
    }
    return true;
}

static void end_the_unqueued(WuWorld *world) {
    world->queue->starved = false;
    for (uint32_t i = 1; i < world->actors->slots.count; i++)
        if (world->actors->slots.items[i].flags & WU_ACTOR_UNQUEUED)
            wu_queue_end_now(world, wu_actor_at(world, i));
}

static void run_generation(WuWorld *world, bool endings_only) {
    WuQueue *queue = world->queue;
    *(WuJobHeader *)(void *)(queue->draining.items + queue->draining.count) = (WuJobHeader){0};
    for (queue->next = (const WuJobHeader *)(void *)queue->draining.items; queue->next->job_class;) {
        const WuJobHeader *job = queue->next;
        queue->next = wu_job_after(job);
        if (WU_UNLIKELY(endings_only) && job->job_class->name) {
            if (!world->actors->shutting_down) postpone(world, job);
            continue;
        }
        job->job_class->run(world, job + 1);
        wu_queue_run_urgent(world);
    }
    queue->draining.count = 0;
}

/* Filling a level can take megabytes that no later tick needs. They are given back once; if they are wanted
 * again, they stay, so that a tick still allocates nothing after warm-up. */
static void give_back_burst(WuWorld *world, WuJobBuffer *buffer) {
    if (buffer->capacity <= DOUBLES_UP_TO * 2 || buffer->capacity <= world->queue->largest_burst) return;
    world->queue->largest_burst = buffer->capacity;
    resize(world, buffer, KEPT_AFTER_A_BURST);
}

void wu_queue_drain(WuWorld *world) {
    WuQueue *queue = world->queue;
    uint32_t depth = 0;
    queue->overflowed = false;
    wu_queue_run_urgent(world);
    while (queue->filling.count || queue->starved) {
        swap(&queue->filling, &queue->draining);
        run_generation(world, depth++ >= WU_MAX_CASCADE || queue->overflowed || world->actors->shutting_down);
        if (queue->starved) end_the_unqueued(world);
        wu_queue_run_urgent(world);
    }
    /* Each buffer goes back to its own job, so that only the first has to be large. */
    if (depth % 2) swap(&queue->filling, &queue->draining);
    give_back_burst(world, &queue->filling);
    give_back_burst(world, &queue->draining);
    wu_stores_compact(world);
}

void wu_job_class(WuWorld *world, const WuJobClass *job_class) {
    world->queue->saved_classes[world->queue->saved_class_count++] = job_class;
}

void *wu_code_job(WuCoder *coder, const WuJobClass *job_class, const void *job, size_t size, size_t room) {
    if (!wu_loading(coder) || !wu_code_ok(coder)) return NULL;
    char *queued = wu_queue_push(coder->world, job_class, size + room);
    if (!queued) return wu_code_starve(coder), NULL;
    if (size) memcpy(queued, job, size);
    return memset(queued + size, 0, room);
}

static void code_job(WuCoder *coder, const WuJobHeader *job) {
    const WuQueue *queue = coder->world->queue;
    const char *id = wu_code_string(coder, "class", job ? job->job_class->id : NULL);
    for (uint32_t i = 0; id && i < queue->saved_class_count; i++) {
        if (strcmp(queue->saved_classes[i]->id, id) != 0) continue;
        wu_code_enter(coder, queue->saved_classes[i]->id);
        queue->saved_classes[i]->state(coder, job ? job + 1 : NULL);
        wu_code_leave(coder);
        return;
    }
    wu_code_fail(coder, "there is no such job");
}

void wu_queue_state(WuCoder *coder) {
    if (wu_hashing(coder)) return;
    WuQueue *queue = coder->world->queue;
    const WuJobHeader *first = (const WuJobHeader *)(void *)queue->postponed.items, *job = first;
    uint32_t count = 0;
    for (; job && (const char *)job < queue->postponed.items + queue->postponed.count; job = wu_job_after(job))
        count++;
    wu_code_within(coder, "count", count, 0, WU_MOST_SAVED);
    /* A new world has the start of its procedures queued. */
    if (wu_loading(coder)) queue->filling.count = 0;
    for (job = first; count && wu_code_ok(coder); count--, job = job ? wu_job_after(job) : NULL)
        code_job(coder, job);
    if (!wu_loading(coder) || !queue->filling.count) return;
    append(coder->world, &queue->postponed, queue->filling.items, queue->filling.count);
    if (!queue->postponed.count) wu_code_starve(coder);
    queue->filling.count = 0;
}
