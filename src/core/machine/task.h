/* A task's record, for the files that run and save it. */
#ifndef WU_MACHINE_TASK_H
#define WU_MACHINE_TASK_H

#include "kernel/node.h"
#include <windup/task.h>

/* Where its hook came from, which is how a save names it. These numbers are in saves. */
typedef enum WuTaskOrigin { WU_TASK_STARTED, WU_TASK_OF_STATE, WU_TASK_OF_STATUS } WuTaskOrigin;

/* A cell. */
typedef struct WuTaskRecord {
    WuHook *hook;
    void *locals; /* A cell too. */
    const char *locals_type;
    uint32_t locals_size;
    uint32_t started;   /* As wu_now. */
    const WuName *wait; /* NULL until its first. */
    WuTimer timer;
    WuListener listener;
    WuEntity awaited; /* The handle of what it waits to see end. */
    uint8_t origin;
    bool loaded_locals; /* They are bytes from a save, and haven't been asked for since. */
    bool adrift;        /* A load found no place for it in this build's code. */
} WuTaskRecord;

/* No hook runs inside another, so one task runs at most. */
typedef struct WuTasks {
    WuTaskRecord *running;
    WuTask handle;
    bool waits; /* The running task has reached a wait. */
    /* Ticks of waiting that a task which starts again has behind it, and whether they covered its last wait. */
    uint32_t behind;
    bool skipped;
    const WuEventType *received_type;
    const void *received;
    uint8_t node_class;
} WuTasks;

/* The running task's. Outside a task that is reported, and gives stand-in memory. */
WuEntity *wu_task_awaited(WuContext *cx);
void wu_task_state(WuCoder *coder, uint32_t node, WuEntity owner);

#endif
