/* Loads a version 1 save into the world as it stands: leaves the saved procedure, and enters it again with the
 * saved states and entities. While the hooks run, a show of a saved kind is dropped, and afterwards the saved
 * fields, poses and dice are put back. */
#include "save/version1.h"

#include "animation/looks.h"
#include "asset/asset.h"
#include "entity/entity.h"
#include "kernel/queue.h"
#include "kernel/timer.h"
#include "procedure/procedure.h"
#include "ui/forms.h"
#include <windup/pose.h>
#include <windup/scope.h>

typedef struct Restore {
    WuRestorer restorer;
    WuCoder *coder;
    WuWorld *world;
    WuOldSave old;
    int procedure;
    WuEntity *handles; /* By place in the save. */
    void *row, *spare; /* Room for the largest struct. */
} Restore;

static WuEntity live_handle(const Restore *restore, uint32_t place) {
    return place - 1 < restore->old.entity_count ? restore->handles[place - 1] : (WuEntity){0};
}

typedef struct Applying {
    const Restore *restore;
    const char *object;
} Applying;

/* A handle to what wasn't saved is left as it is: the hook that made that thing again has set it. */
static void mend_handle(void *user, WuFieldType type, size_t offset, WuEntity *handle) {
    const Applying *applying = user;
    WuEntity live = type == WU_FIELD_ENTITY ? live_handle(applying->restore, handle->index) : (WuEntity){0};
    if (wu_is_null(live)) memcpy(handle, applying->object + offset, sizeof *handle);
    else *handle = live;
}

static void apply(const Restore *restore, const WuOldData *saved, void *object) {
    if (!object) return;
    memcpy(restore->spare, saved->object, saved->plan->type->size);
    wu_visit_handles(saved->plan->type, restore->spare, mend_handle, &(Applying){restore, object});
    wu_plan_copy(saved->plan, WU_FROM_SAVE, object, restore->spare);
}

/* Without a list, the kinds that the save has. */
static bool has_kind(const WuRestorer *restorer, const WuType *kind) {
    const Restore *restore = (const Restore *)restorer;
    const WuSaveSchema *schema = restore->coder->transfer->save->schema;
    for (uint32_t i = 0; !schema->kinds && i < restore->old.entity_count; i++)
        if (restore->old.entities[i].data.plan && restore->old.entities[i].data.plan->type == kind) return true;
    return wu_schema_lists(schema, kind);
}

static void fill_shared(const WuRestorer *restorer, const WuType *type, void *object) {
    const Restore *restore = (const Restore *)restorer;
    for (uint32_t i = 0; i < restore->old.shared_count; i++)
        if (restore->old.shared[i].plan->type == type) apply(restore, &restore->old.shared[i], object);
}

/* One whose asset is missing is shown without it. */
static void await_assets(const Restore *restore, bool first_call) {
    WuContext *root = wu_root(restore->world);
    for (uint32_t i = 0; i < restore->old.entity_count; i++) {
        WuOldEntity *saved = &restore->old.entities[i];
        WuAsset asset =
            saved->asset ? wu_asset_intern(root, WU_ASSET_PREFAB, saved->asset, NULL) : (WuAsset){0};
        WuAssetStatus status = wu_asset_status(restore->world, asset);
        bool again = i && saved->asset && saved[-1].asset && strcmp(saved->asset, saved[-1].asset) == 0;
        if (first_call && asset.index && !again)
            wu_assets_await(restore->world, asset, restore->coder->transfer->save->whole);
        if (!first_call && asset.index && status != WU_ASSET_READY)
            wu_code_pass_over(restore->coder, "the asset \"%s\" can't be loaded", saved->asset);
    }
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
    const WuOldStates *states = &restore->old.states;
    uint32_t i = 0;
    while (i < states->count && states->items[i].state != state) i++;
    WuContext cx = wu_actor_context(restore->world, restore->world->actors->procedures.index);
    cx.state = (uint8_t)((i < states->count ? state : restore->procedure) + 1);
    return cx;
}

static void make_handles(const Restore *restore) {
    const WuOldSave *old = &restore->old;
    for (uint32_t i = 0; i < old->entity_count; i++) {
        const WuOldEntity *saved = &old->entities[i];
        if (!saved->data.plan) continue;
        WuShow show = {.asset = saved->asset, .machine = saved->machine};
        if (saved->posed)
            show.position = saved->pose.position, show.yaw = saved->pose.yaw, show.scale = saved->pose.scale;
        WuContext maker = procedure_context(restore, saved->procedure);
        restore->handles[i] = wu_entity_make(&maker, (const WuKind *)saved->data.plan->type, &show);
    }
    for (uint32_t i = 0; i < old->entity_count; i++)
        wu_attach(wu_root(restore->world), restore->handles[i], live_handle(restore, old->entities[i].parent));
}

static void show_entity(const Restore *restore, const WuOldEntity *saved, WuEntity entity) {
    if (!saved->data.plan) return;
    apply(restore, &saved->data, memset(restore->row, 0, saved->data.plan->type->size));
    if (wu_entity_appear(restore->world, entity, restore->row))
        wu_machine_resume(restore->world, entity, saved->states.items, saved->states.count);
}

static void apply_statuses(const Restore *restore, const WuOldEntity *saved, WuEntity entity) {
    WuContext *root = wu_root(restore->world);
    for (const WuStatus *const *each = restore->coder->transfer->save->schema->statuses; each && *each; each++)
        wu_remove(root, entity, *each);
    for (uint32_t i = 0; i < saved->status_count; i++) wu_remove(root, entity, saved->statuses[i].status);
    for (uint32_t left = saved->status_count; left; left--) {
        WuOldStatus status = saved->statuses[left - 1];
        wu_apply_amount(root, entity, status.status, status.seconds, status.amount);
    }
}

/* Whatever the hooks did, what was saved stands. */
static void put_back(const Restore *restore) {
    const WuOldSave *old = &restore->old;
    WuContext *root = wu_root(restore->world);
    for (uint32_t i = 0; i < old->shared_count; i++)
        apply(restore, &old->shared[i], wu_find_shared_data(root, old->shared[i].plan->type));
    for (uint32_t i = 0; i < old->entity_count; i++) {
        const WuOldEntity *saved = &old->entities[i];
        WuEntity entity = restore->handles[i];
        if (!saved->data.plan) continue;
        apply(restore, &saved->data, wu_entity_data(root, (const WuKind *)saved->data.plan->type, entity));
        if (!saved->posed) continue;
        wu_set_position(root, entity, saved->pose.position);
        wu_set_yaw(root, entity, saved->pose.yaw);
        wu_set_scale(root, entity, saved->pose.scale);
    }
    restore->world->clock->dice = old->dice;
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

/* With the schema's own state last, for a save that doesn't name it. */
static void enter_procedures(const Restore *restore) {
    WuWorld *world = restore->world;
    WuSavedState states[WU_MAX_STATES + 1];
    uint32_t count = restore->old.states.count;
    memcpy(states, restore->old.states.items, count * sizeof *states);
    if (restore->procedure != WU_NO_STATE) states[count++] = (WuSavedState){restore->procedure, 0};
    wu_machine_resume(world, world->actors->procedures, states, count);
}

static void show_all(const Restore *restore) {
    const WuOldSave *old = &restore->old;
    for (uint32_t i = 0; i < old->shared_count; i++) {
        WuContext owner = procedure_context(restore, restore->procedure);
        void *object = wu_find_shared_data(&owner, old->shared[i].plan->type);
        apply(restore, &old->shared[i],
              object ? object : wu_share_data(&owner, old->shared[i].plan->type, NULL));
    }
    for (uint32_t i = 0; i < old->entity_count; i++)
        show_entity(restore, &old->entities[i], restore->handles[i]);
    for (uint32_t i = 0; i < old->entity_count; i++)
        apply_statuses(restore, &old->entities[i], restore->handles[i]);
    wu_queue_settle(restore->world);
    put_back(restore);
    wu_rebuild_transients(restore->world);
}

/* If the procedures' hooks ask for a table that has to load, what they did is undone until it has. */
static WuRestoring restore_world(Restore *restore) {
    WuWorld *world = restore->world;
    clear_the_way(restore);
    WuHeapImage cleared = {0};
    bool can_undo = wu_image_save(world->heap, &cleared);
    jump_clock(world, restore->old.game_time);
    world->actors->restoring = &restore->restorer;
    make_handles(restore);
    enter_procedures(restore);
    bool waits = can_undo && wu_hooks_want_tables(restore->coder);
    if (waits) wu_roll_back(restore->coder, &cleared);
    else show_all(restore);
    world->actors->restoring = NULL;
    wu_image_free(world->heap, &cleared);
    return waits ? WU_RESTORE_WAITING : WU_RESTORE_DONE;
}

static bool make_room(Restore *restore) {
    const WuOldSave *old = &restore->old;
    size_t largest = 0;
    for (uint32_t i = 0; i < old->entity_count + old->shared_count; i++) {
        const WuDataPlan *plan =
            i < old->entity_count ? old->entities[i].data.plan : old->shared[i - old->entity_count].plan;
        if (plan && plan->type->size > largest) largest = plan->type->size;
    }
    restore->handles = wu_code_allocate(restore->coder, old->entity_count, sizeof(WuEntity));
    restore->row = wu_code_allocate(restore->coder, 1, largest);
    restore->spare = wu_code_allocate(restore->coder, 1, largest);
    return wu_code_ok(restore->coder);
}

WuRestoring wu_restore_version_1(WuCoder *coder) {
    WuWorld *world = coder->world;
    Restore restore = {{has_kind, fill_shared}, coder, .world = world};
    wu_schema_procedure(world, coder->transfer->save->schema, &restore.procedure, NULL);
    if (!wu_read_version_1(coder, &restore.old) || !make_room(&restore)) return WU_RESTORE_FAILED;
    if (!wu_assets_awaiting(world)) await_assets(&restore, true);
    if (wu_assets_still_awaited(world)) return WU_RESTORE_WAITING;
    await_assets(&restore, false);
    return restore_world(&restore);
}
