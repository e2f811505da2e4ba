/* A snapshot is an image of the heap, which holds all that the world keeps. */
#include "asset/asset.h"
#include "entity/instances.h"
#include "world/driver.h"

struct WuSnapshot {
    WuWorld *world;
    WuSnapshot *next, **link; /* `link` is what points to this one. */
    WuHeapImage image;
};

WuSnapshot *wu_snapshot_create(WuWorld *world) {
    WuSnapshot *snapshot = wu_heap_resize_raw(world->heap, NULL, 0, sizeof *snapshot);
    if (!snapshot) return NULL;
    *snapshot =
        (WuSnapshot){.world = world, .next = world->driver->snapshots, .link = &world->driver->snapshots};
    if (snapshot->next) snapshot->next->link = &snapshot->next;
    return world->driver->snapshots = snapshot;
}

bool wu_snapshot_save(WuSnapshot *snapshot) {
    return snapshot && wu_world_is_idle(snapshot->world, "wu_snapshot_save") &&
           wu_image_save(snapshot->world->heap, &snapshot->image);
}

bool wu_snapshot_restore(WuSnapshot *snapshot) {
    if (!snapshot || !snapshot->image.count || !wu_world_is_idle(snapshot->world, "wu_snapshot_restore"))
        return false;
    WuWorld *world = snapshot->world;
    wu_image_restore(world->heap, &snapshot->image);
    wu_root(world); /* Its dt is the restored tick's. */
    wu_instances_restored(world);
    wu_assets_ask_again(world);
    return true;
}

size_t wu_snapshot_size(const WuSnapshot *snapshot) { return snapshot ? snapshot->image.size : 0; }

void wu_snapshot_destroy(WuSnapshot *snapshot) {
    if (!snapshot) return;
    *snapshot->link = snapshot->next;
    if (snapshot->next) snapshot->next->link = snapshot->link;
    wu_image_free(snapshot->world->heap, &snapshot->image);
    wu_heap_resize_raw(snapshot->world->heap, snapshot, sizeof *snapshot, 0);
}
