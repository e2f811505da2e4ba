#include "run/threads.h"

#include <SDL.h>
#include <stdatomic.h>
#include <stdlib.h>

/* More ranges than threads, so that one that starts late or is slow holds nobody up for long. */
enum { RANGES_A_THREAD = 4 };
/* A tick's loops follow each other within microseconds, and waking a sleeper takes tens of them. */
enum { TRIES_BEFORE_SLEEP = 20000 };

struct WuThreads {
    SDL_Thread *workers[WU_MAX_THREADS];
    uint32_t worker_count;
    SDL_sem *start, *done;
    bool stopping;

    WuWork *work;
    void *job;
    uint32_t count, ranges;
    atomic_uint next_range;
};

static void wait_for(SDL_sem *semaphore) {
    for (int i = 0; i < TRIES_BEFORE_SLEEP; i++) {
        if (SDL_SemValue(semaphore) && SDL_SemTryWait(semaphore) == 0) return;
    }
    SDL_SemWait(semaphore);
}

static void take_ranges(WuThreads *threads) {
    for (uint64_t range; (range = atomic_fetch_add(&threads->next_range, 1)) < threads->ranges;) {
        threads->work(threads->job, (uint32_t)(range * threads->count / threads->ranges),
                      (uint32_t)((range + 1) * threads->count / threads->ranges));
    }
}

static int serve(void *user) {
    WuThreads *threads = user;
    for (wait_for(threads->start); !threads->stopping; wait_for(threads->start)) {
        take_ranges(threads);
        SDL_SemPost(threads->done);
    }
    return 0;
}

static void run(void *user, WuWork *work, void *job, uint32_t count) {
    WuThreads *threads = user;
    if (count == 0) return;
    threads->work = work;
    threads->job = job;
    threads->count = count;
    threads->ranges = SDL_min(count, (threads->worker_count + 1) * RANGES_A_THREAD);
    atomic_store(&threads->next_range, 0);

    uint32_t called = SDL_min(threads->worker_count, threads->ranges - 1);
    for (uint32_t i = 0; i < called; i++) SDL_SemPost(threads->start);
    take_ranges(threads);
    /* A worker that hasn't woken by now has nothing left to do. */
    while (called && SDL_SemTryWait(threads->start) == 0) called--;
    for (; called; called--) wait_for(threads->done);
}

WuThreads *wu_threads_create(uint32_t count) {
    WuThreads *threads = count > 1 ? calloc(1, sizeof *threads) : NULL;
    if (!threads) return NULL;
    threads->start = SDL_CreateSemaphore(0);
    threads->done = SDL_CreateSemaphore(0);
    while (threads->start && threads->done && threads->worker_count + 1 < SDL_min(count, WU_MAX_THREADS)) {
        SDL_Thread *worker = SDL_CreateThread(serve, "windup worker", threads);
        if (!worker) break;
        threads->workers[threads->worker_count++] = worker;
    }
    if (threads->worker_count) return threads;
    wu_threads_destroy(threads);
    return NULL;
}

void wu_threads_destroy(WuThreads *threads) {
    if (!threads) return;
    threads->stopping = true;
    for (uint32_t i = 0; i < threads->worker_count; i++) SDL_SemPost(threads->start);
    for (uint32_t i = 0; i < threads->worker_count; i++) SDL_WaitThread(threads->workers[i], NULL);
    SDL_DestroySemaphore(threads->start);
    SDL_DestroySemaphore(threads->done);
    free(threads);
}

WuParallel wu_threads_parallel(WuThreads *threads) {
    return threads ? (WuParallel){run, threads} : (WuParallel){0};
}
