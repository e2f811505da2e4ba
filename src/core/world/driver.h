/* The part of a world that is outside its heap, and so outside snapshots. */
#ifndef WU_WORLD_DRIVER_H
#define WU_WORLD_DRIVER_H

#include "base/blocks.h"
#include "base/modules.h"
#include <windup/world.h>

typedef struct WuDriver {
    WuWorld world;
    WuHeap heap;
    WuLog log;
    WuContext root;
    WuSnapshot *snapshots;
    WuHeapImage blank; /* As it was made, which is what a load starts from. */
    struct WuCheckpointImage *checkpoint_images;
    size_t saves_size;
    void (*after_rewind)(WuWorld *world);
    uint32_t asset_delay;
    bool busy; /* Hooks may be running. */
} WuDriver;

/* False, reported, inside a hook. `what` is the caller's name. */
bool wu_world_is_idle(WuWorld *world, const char *what);

#endif
