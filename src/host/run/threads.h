/* The parallel-for that the host gives its world. */
#ifndef WU_RUN_THREADS_H
#define WU_RUN_THREADS_H

#include <windup/types.h>

#define WU_MAX_THREADS 64

typedef struct WuThreads WuThreads;

/* `count` includes the caller's thread. NULL for one thread, or if none could be started. */
WuThreads *wu_threads_create(uint32_t count);
void wu_threads_destroy(WuThreads *threads);
/* Zeroed for NULL. */
WuParallel wu_threads_parallel(WuThreads *threads);

#endif
