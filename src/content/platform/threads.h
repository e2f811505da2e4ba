/* Threads, locks and signals. A browser has one thread, so code that starts another must also work without. */
#ifndef WU_PLATFORM_THREADS_H
#define WU_PLATFORM_THREADS_H

#include <stdbool.h>
#include <stdint.h>

/* A lock or signal starts as WU_LOCK_INIT or WU_SIGNAL_INIT, may not be moved once used, and needs no ending.
 */
#ifdef _WIN32
typedef struct WuLock {
    void *system;
} WuLock;
typedef struct WuSignal {
    void *system;
} WuSignal;
#define WU_LOCK_STATE 0
#define WU_SIGNAL_STATE 0
#else
#include <pthread.h>
typedef struct WuLock {
    pthread_mutex_t system;
} WuLock;
typedef struct WuSignal {
    pthread_cond_t system;
} WuSignal;
#define WU_LOCK_STATE PTHREAD_MUTEX_INITIALIZER
#define WU_SIGNAL_STATE PTHREAD_COND_INITIALIZER
#endif
#define WU_LOCK_INIT \
    { WU_LOCK_STATE }
#define WU_SIGNAL_INIT \
    { WU_SIGNAL_STATE }

void wu_lock(WuLock *lock);
void wu_unlock(WuLock *lock);
/* Lets go of the lock until the signal is sent. It may also wake for no reason, so call it in a loop. */
void wu_signal_wait(WuSignal *signal, WuLock *lock);
/* Wakes all who wait. */
void wu_signal_send(WuSignal *signal);

typedef struct WuThread WuThread;
typedef void WuThreadBody(void *user);
/* NULL if there can be no such thread. The caller then does the work itself. */
WuThread *wu_thread_start(WuThreadBody *body, void *user);
/* Waits for its body to return, and frees it. `thread` may be NULL. */
void wu_thread_join(WuThread *thread);
/* How many threads can run at once: 1 or more. */
uint32_t wu_core_count(void);

#endif
