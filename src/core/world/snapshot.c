/* A snapshot is an image of the heap, which holds all that the world keeps. */
#include "asset/asset.h"
#include "entity/instances.h"
#include "world/checkpoints.h"
#include "world/driver.h"

struct WuSnapshot {
    WuWorld *world;
    WuSnapshot *next, **link; /* `link` is what points to this one. */
    WuHeapImage image;
    WuCheckpointImage **checkpoints; /* Those that its world names, which must last as long. */
    uint32_t checkpoint_count, checkpoint_capacity;
};

static void unpin_checkpoints(WuSnapshot *snapshot) {
    while (snapshot->checkpoint_count) snapshot->checkpoints[--snapshot->checkpoint_count]->pins--;
}

static bool pin_checkpoints(WuSnapshot *snapshot) {
    const WuCheckpoints *all = snapshot->world->checkpoints;
    unpin_checkpoints(snapshot);
    if (all->records.count > snapshot->checkpoint_capacity) {
        WuCheckpointImage **grown = wu_heap_resize_raw(snapshot->world->heap, snapshot->checkpoints,
                                                       snapshot->checkpoint_capacity * sizeof *grown,
                                                       all->records.capacity * sizeof *grown);
        if (!grown) return false;
        snapshot->checkpoints = grown;
        snapshot->checkpoint_capacity = all->records.capacity;
    }
    for (uint32_t i = 0; i < all->records.count; i++) {
        WuCheckpointImage *image = all->records.items[i].image;
        if (!image) continue;
        image->pins++;
        snapshot->checkpoints[snapshot->checkpoint_count++] = image;
    }
    return true;
}

WuSnapshot *wu_snapshot_create(WuWorld *world) {
    WuSnapshot *snapshot = wu_heap_resize_raw(world->heap, NULL, 0, sizeof *snapshot);
    if (!snapshot) return NULL;
    *snapshot =
        (WuSnapshot){.world = world, .next = world->driver->snapshots, .link = &world->driver->snapshots};
    if (snapshot->next) snapshot->next->link = &snapshot->next;
    return world->driver->snapshots = snapshot;
}

bool wu_snapshot_save(WuSnapshot *snapshot) {
    if (!snapshot || !wu_world_is_idle(snapshot->world, "wu_snapshot_save")) return false;
    if (pin_checkpoints(snapshot)) return wu_image_save(snapshot->world->heap, &snapshot->image);
    wu_image_free(snapshot->world->heap, &snapshot->image);
    return false;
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

bool wu_asset_data_in_use(const WuWorld *world, WuAssetData data) {
    if (wu_assets_have_data(world, NULL, data)) return true;
    for (const WuSnapshot *snapshot = world->driver->snapshots; snapshot; snapshot = snapshot->next)
        if (wu_assets_have_data(world, &snapshot->image, data)) return true;
    for (const WuCheckpointImage *image = world->driver->checkpoint_images; image; image = image->next)
        if (wu_assets_have_data(world, &image->heap, data)) return true;
    return false;
}

size_t wu_snapshot_size(const WuSnapshot *snapshot) { return snapshot ? snapshot->image.size : 0; }

void wu_snapshot_destroy(WuSnapshot *snapshot) {
    if (!snapshot) return;
    *snapshot->link = snapshot->next;
    if (snapshot->next) snapshot->next->link = snapshot->link;
    unpin_checkpoints(snapshot);
    wu_heap_resize_raw(snapshot->world->heap, snapshot->checkpoints,
                       snapshot->checkpoint_capacity * sizeof *snapshot->checkpoints, 0);
    wu_image_free(snapshot->world->heap, &snapshot->image);
    wu_heap_resize_raw(snapshot->world->heap, snapshot, sizeof *snapshot, 0);
}
