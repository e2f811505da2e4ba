/* A world's beginning and its end. */
#include "animation/looks.h"
#include "asset/asset.h"
#include "asset/table.h"
#include "entity/entity.h"
#include "entity/instances.h"
#include "event/event.h"
#include "input/input.h"
#include "kernel/queue.h"
#include "kernel/tie.h"
#include "kernel/timer.h"
#include "machine/machine.h"
#include "procedure/procedure.h"
#include "scene/scene.h"
#include "sound/sound.h"
#include "space/space.h"
#include "tile/tiles.h"
#include "tween/tweens.h"
#include "ui/forms.h"
#include "world/checkpoints.h"
#include "world/driver.h"

static bool create_kernel(WuWorld *world, uint64_t seed) {
    if (!wu_nodes_create(world)) return false;
    wu_ties_create(world);
    return wu_clock_create(world, seed) && wu_actors_create(world) && wu_queue_create(world) &&
           wu_timers_create(world);
}

static bool create_modules(WuWorld *world, const WuWorldDefinition *definition) {
    return create_kernel(world, definition->seed) && wu_events_create(world) &&
           wu_assets_create(world, definition->loader, definition->asset_delay) && wu_tables_create(world) &&
           wu_input_create(world) && wu_machines_create(world) && wu_tasks_create(world) &&
           wu_space_create(world) && wu_looks_create(world) && wu_sounds_create(world) &&
           wu_entities_create(world) && wu_statuses_create(world) && wu_instances_create(world) &&
           wu_forms_create(world) && wu_checkpoints_create(world) && wu_scenes_create(world) &&
           wu_tiles_create(world) && wu_tweens_create(world) &&
           wu_procedures_create(world, definition->procedures) &&
           wu_image_save(world->heap, &world->driver->blank);
}

static void free_world(WuDriver *driver) {
    WuAllocator allocator = driver->heap.allocator;
    wu_image_free(&driver->heap, &driver->blank);
    wu_heap_resize_raw(&driver->heap, driver->world.saves, driver->saves_size, 0);
    wu_heap_close(&driver->heap);
    allocator.resize(allocator.user, driver, sizeof *driver, 0);
}

WuWorld *wu_world_create(const WuWorldDefinition *definition) {
    static const WuWorldDefinition defaults = {0};
    if (!definition) definition = &defaults;
    WuLog log = {.logger = definition->logger};
    WuHeap heap = {.allocator = wu_allocator_or_default(definition->allocator), .log = &log};
    WuDriver *driver = wu_heap_resize_raw(&heap, NULL, 0, sizeof *driver);
    if (!driver) return NULL;
    *driver = (WuDriver){.world = {.heap = &driver->heap,
                                   .log = &driver->log,
                                   .parallel = definition->parallel,
                                   .fonts = definition->fonts,
                                   .driver = driver},
                         .log = log,
                         .asset_delay = definition->asset_delay};
    if (wu_heap_open(&driver->heap, heap.allocator, &driver->log) && create_modules(&driver->world, definition))
        return &driver->world;
    free_world(driver);
    return NULL;
}

/* From the top down, so that each hook finds what lies below it still there. */
static void shut_down(WuWorld *world) {
    world->actors->shutting_down = true;
    wu_forms_shut_down(world);
    wu_machines_shut_down(world);
    wu_queue_settle(world);
    wu_actor_retire(world, world->actors->procedures);
    wu_machine_end(world, world->actors->procedures);
    wu_procedure_end_members(world, 0);
    wu_hide_group(wu_root(world), NULL);
    wu_queue_settle(world);
    wu_nodes_end_scope(world, world->actors->procedures.index, WU_EVERY_STATE);
    wu_nodes_end_scope(world, world->actors->root.index, WU_EVERY_STATE);
}

void wu_world_destroy(WuWorld *world) {
    if (!world || !wu_world_is_idle(world, "wu_world_destroy")) return;
    WuDriver *driver = world->driver;
    driver->busy = true;
    shut_down(world);
    wu_instances_destroy(world);
    while (driver->snapshots) wu_snapshot_destroy(driver->snapshots);
    wu_checkpoints_destroy(world);
    free_world(driver);
}

WuContext *wu_root(WuWorld *world) {
    world->driver->root = wu_root_context(world);
    return &world->driver->root;
}

bool wu_world_is_idle(WuWorld *world, const char *what) {
    return !world->driver->busy ||
           wu_report(wu_root(world), WU_ERROR_CONTEXT, "%s can't be called from a hook", what);
}
