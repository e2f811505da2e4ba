/* From a save to a world. All that can fail is done before the first change. */
#include "animation/looks.h"
#include "asset/asset.h"
#include "entity/entity.h"
#include "kernel/queue.h"
#include "kernel/timer.h"
#include "machine/machine.h"
#include "procedure/procedure.h"
#include "ui/forms.h"
#include "world/saves.h"
#include <windup/pose.h>
#include <windup/scope.h>

typedef struct Restore {
    WuRestorer restorer;
    WuWorld *world;
    const WuSave *save;
    int procedure;
    WuEntity *handles; /* By place in the save. */
    void *row;         /* Room for the largest entity. */
} Restore;

static WuEntity live_handle(const Restore *restore, WuEntity saved) {
    return !wu_is_null(saved) && saved.index - 1 < restore->save->entity_count
               ? restore->handles[saved.index - 1]
               : (WuEntity){0};
}

/* A handle to what wasn't saved is left as it is: the hook that made that thing again has set it. */
static void apply(const Restore *restore, const WuSavedData *saved, void *object) {
    for (uint32_t i = 0; object && i < saved->type->field_count; i++) {
        const WuField *field = &saved->type->fields[i];
        if (i < 64 && saved->missing >> i & 1) continue;
        for (uint32_t element = 0; element < wu_field_length(field); element++) {
            WuValue value = wu_field_get(field, saved->object, element);
            if (field->type == WU_FIELD_ENTITY && wu_is_null(value.entity)) continue;
            value.entity = live_handle(restore, value.entity);
            wu_field_set(field, object, element, &value);
        }
    }
}

static bool has_kind(const WuRestorer *restorer, const WuType *kind) {
    return wu_schema_has_kind(((const Restore *)restorer)->save->schema, kind);
}

static void fill_shared(const WuRestorer *restorer, const WuType *type, void *object) {
    const Restore *restore = (const Restore *)restorer;
    for (uint32_t i = 0; i < restore->save->shared_count; i++)
        if (restore->save->shared[i].type == type) apply(restore, &restore->save->shared[i], object);
}

static WuRestoring load_assets(WuWorld *world, const WuSave *save, WuProblem *problem) {
    WuContext *root = wu_root(world);
    bool first_call = !wu_scope_alive(root, world->saves->assets), waiting = false;
    if (first_call) world->saves->assets = wu_scope_open(root);
    for (uint32_t i = 0; i < save->entity_count; i++) {
        const char *address = save->entities[i].asset, *before = i ? save->entities[i - 1].asset : NULL;
        if (!address || (before && strcmp(address, before) == 0)) continue;
        WuAsset asset = wu_asset_intern(root, WU_ASSET_PREFAB, address, NULL);
        if (first_call) wu_asset_keep(wu_in(root, world->saves->assets), asset);
        WuAssetStatus status = wu_asset_status(world, asset);
        waiting |= status == WU_ASSET_LOADING;
        if (status != WU_ASSET_LOADING && status != WU_ASSET_READY) {
            wu_problem(problem, "the save needs \"%s\", which can't be loaded", address);
            return WU_RESTORE_FAILED;
        }
    }
    return waiting ? WU_RESTORE_WAITING : WU_RESTORE_DONE;
}

static void clear_the_way(const Restore *restore) {
    WuWorld *world = restore->world;
    WuContext *root = wu_root(world);
    wu_machine_leave_for(world, world->actors->procedures, restore->procedure);
    for (WuWalk walk = wu_walk_group(root, NULL); restore->procedure == WU_NO_STATE && wu_next(&walk);)
        if (has_kind(&restore->restorer, &wu_kind_of(root, walk.entity)->type) &&
            !wu_entity_has_owner(world, walk.entity))
            wu_hide(root, walk.entity);
    wu_queue_settle(world);
}

/* The context of the saved procedure state that something goes with, or of the schema's if that has gone. */
static WuContext procedure_context(const Restore *restore, int state) {
    uint32_t i = 0;
    while (i < restore->save->state_count && restore->save->states[i].state != state) i++;
    WuContext cx = wu_actor_context(restore->world, restore->world->actors->procedures.index);
    cx.state = (uint8_t)((i < restore->save->state_count ? state : restore->procedure) + 1);
    return cx;
}

static void make_handles(const Restore *restore) {
    const WuSave *save = restore->save;
    for (uint32_t i = 0; i < save->entity_count; i++) {
        const WuSavedEntity *saved = &save->entities[i];
        WuShow show = {.asset = saved->asset, .machine = saved->machine};
        if (saved->posed)
            show.position = saved->pose.position, show.yaw = saved->pose.yaw, show.scale = saved->pose.scale;
        WuContext maker = procedure_context(restore, saved->procedure);
        restore->handles[i] = wu_entity_make(&maker, (const WuKind *)saved->data.type, &show);
    }
    for (uint32_t i = 0; i < save->entity_count; i++)
        wu_attach(wu_root(restore->world), restore->handles[i], live_handle(restore, save->entities[i].parent));
}

static void show_entity(const Restore *restore, const WuSavedEntity *saved, WuEntity entity) {
    WuWorld *world = restore->world;
    memset(restore->row, 0, saved->data.type->size);
    apply(restore, &saved->data, restore->row);
    if (wu_entity_appear(world, entity, restore->row))
        wu_machine_resume(world, entity, saved->states, saved->state_count);
}

static void apply_statuses(const Restore *restore, const WuSavedEntity *saved, WuEntity entity) {
    WuContext *root = wu_root(restore->world);
    for (const WuStatus *const *each = restore->save->schema->statuses; each && *each; each++)
        wu_remove(root, entity, *each);
    for (uint32_t left = saved->status_count; left; left--) {
        WuSavedStatus status = saved->statuses[left - 1];
        wu_apply_amount(root, entity, status.status, status.seconds, status.amount);
    }
}

/* Whatever the hooks did, what was saved stands. */
static void put_back(const Restore *restore) {
    const WuSave *save = restore->save;
    WuContext *root = wu_root(restore->world);
    for (uint32_t i = 0; i < save->shared_count; i++)
        apply(restore, &save->shared[i], wu_find_shared_data(root, save->shared[i].type));
    for (uint32_t i = 0; i < save->entity_count; i++) {
        const WuSavedEntity *saved = &save->entities[i];
        WuEntity entity = restore->handles[i];
        apply(restore, &saved->data, wu_entity_data(root, (const WuKind *)saved->data.type, entity));
        if (!saved->posed) continue;
        wu_set_position(root, entity, saved->pose.position);
        wu_set_yaw(root, entity, saved->pose.yaw);
        wu_set_scale(root, entity, saved->pose.scale);
    }
    restore->world->clock->dice = save->dice;
}

/* Whatever lives on through the load keeps its age. */
static void jump_clock(WuWorld *world, uint64_t game_time) {
    uint64_t before = world->clock->game_time;
    uint32_t tick_before = wu_clock_now(world->clock);
    wu_timers_set_game_time(world, game_time);
    wu_machines_shift_time(world, wu_clock_now(world->clock) - tick_before);
    wu_looks_shift_time(world, before);
    wu_forms_shift_time(world, before);
}

static void restore_world(const Restore *restore) {
    WuWorld *world = restore->world;
    const WuSave *save = restore->save;
    world->driver->busy = true;
    clear_the_way(restore);
    jump_clock(world, save->game_time);
    make_handles(restore);
    world->actors->restoring = &restore->restorer;
    wu_machine_resume(world, world->actors->procedures, save->states, save->state_count);
    for (uint32_t i = 0; i < save->shared_count; i++) {
        WuContext owner = procedure_context(restore, restore->procedure);
        void *object = wu_find_shared_data(&owner, save->shared[i].type);
        apply(restore, &save->shared[i], object ? object : wu_share_data(&owner, save->shared[i].type, NULL));
    }
    for (uint32_t i = 0; i < save->entity_count; i++)
        show_entity(restore, &save->entities[i], restore->handles[i]);
    for (uint32_t i = 0; i < save->entity_count; i++)
        apply_statuses(restore, &save->entities[i], restore->handles[i]);
    wu_queue_settle(world);
    put_back(restore);
    world->actors->restoring = NULL;
    wu_signal(wu_root(world), WuRestored);
    world->driver->busy = false;
}

static bool make_room(Restore *restore, WuSave *scratch) {
    size_t largest = 0;
    for (uint32_t i = 0; i < restore->save->entity_count; i++)
        if (restore->save->entities[i].data.type->size > largest)
            largest = restore->save->entities[i].data.type->size;
    restore->handles =
        scratch ? wu_save_allocate(scratch, restore->save->entity_count, sizeof(WuEntity)) : NULL;
    restore->row = restore->handles ? wu_save_allocate(scratch, 1, largest) : NULL;
    return restore->row != NULL;
}

WuRestoring wu_save_restore(WuWorld *world, const WuSave *save, WuProblem *problem) {
    Restore restore = {.restorer = {has_kind, fill_shared}, .world = world, .save = save};
    wu_problem(problem, "loading needs a save, memory, and a world that is between steps");
    if (!save || !wu_world_is_idle(world, "wu_save_restore") ||
        !wu_schema_procedure(save, &restore.procedure, problem))
        return WU_RESTORE_FAILED;
    wu_settle(world);
    WuRestoring result = load_assets(world, save, problem);
    if (result == WU_RESTORE_WAITING) return result;
    WuSave *scratch = wu_save_create(world, save->schema);
    if (result == WU_RESTORE_DONE && make_room(&restore, scratch)) restore_world(&restore);
    else result = WU_RESTORE_FAILED;
    wu_save_destroy(scratch);
    wu_scope_end(wu_root(world), world->saves->assets);
    return result;
}
