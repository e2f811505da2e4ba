/* A world is a directory of its modules. Each is opaque outside its own folder, is made once by
 * wu_world_create, and never moves. The directory itself is not part of a snapshot. */
#ifndef WU_BASE_MODULES_H
#define WU_BASE_MODULES_H

#include "base/heap.h"
#include <windup/log.h>
#include <windup/trace.h>

struct WuWorld {
    WuHeap *heap;
    struct WuLog *log;
    WuParallel parallel;
    WuObserver observer;
    const struct WuFontMetrics *fonts; /* May be NULL. */
    bool told_of_missing_character;

    struct WuClock *clock;
    struct WuActors *actors;
    struct WuNodes *nodes;
    struct WuQueue *queue;
    struct WuTimers *timers;
    struct WuEvents *events;
    struct WuAssets *assets;
    struct WuTables *tables;
    struct WuInputState *input;
    struct WuMachines *machines;
    struct WuTasks *tasks;
    struct WuSpace *space;
    struct WuLooks *looks;
    struct WuSounds *sounds;
    struct WuEntities *entities;
    struct WuStatuses *statuses;
    struct WuForms *forms;
    struct WuProcedures *procedures;
    struct WuScenes *scenes;
    struct WuTiles *tiles;
    struct WuTweens *tweens;
    struct WuInstances *instances;
    struct WuCheckpoints *checkpoints;

    /* Outside the heap, and so outside snapshots. */
    struct WuInstancePool *instance_pool;
    struct WuSaves *saves; /* NULL until it is needed. */
    struct WuDriver *driver;
    WuControlLabels labels;
    uint32_t label_changes;
};

#endif
