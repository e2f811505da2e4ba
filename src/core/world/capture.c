/* From a world to a save. */
#include "entity/entity.h"
#include "kernel/node.h"
#include "machine/machine.h"
#include "procedure/procedure.h"
#include "world/saves.h"
#include <windup/pose.h>

typedef struct Capture {
    WuWorld *world;
    WuSave *save;
    int procedure;
    uint32_t *places; /* By actor index: its place in the save plus one, or 0. */
} Capture;

/* Whether what goes with a procedure state (plus one) is within the schema's. */
static bool is_within(const Capture *capture, uint8_t state) {
    const WuMachineDefinition *procedures = capture->save->procedures;
    int above = state - 1;
    while (above != WU_NO_STATE && above != capture->procedure)
        above = wu_machine_find_state(procedures, procedures->states[above].parent);
    return above == capture->procedure;
}

static WuEntity saved_handle(const Capture *capture, WuEntity entity) {
    uint32_t place = wu_actor_alive(capture->world, entity) ? capture->places[entity.index] : 0;
    return (WuEntity){place, place != 0};
}

static bool capture_data(const Capture *capture, WuSavedData *saved, const WuType *type, const void *object) {
    *saved = (WuSavedData){.type = type, .object = wu_save_allocate(capture->save, 1, type->size)};
    for (uint32_t i = 0; saved->object && i < type->field_count; i++) {
        for (uint32_t element = 0; element < wu_field_length(&type->fields[i]); element++) {
            WuValue value = wu_field_get(&type->fields[i], object, element);
            value.entity = saved_handle(capture, value.entity);
            wu_field_set(&type->fields[i], saved->object, element, &value);
        }
    }
    return saved->object != NULL;
}

static WuSavedState *capture_states(const Capture *capture, WuEntity actor, uint32_t *count) {
    WuSavedState states[WU_MAX_STATES];
    *count = wu_machine_states(capture->world, actor, states);
    WuSavedState *kept = wu_save_allocate(capture->save, *count, sizeof *kept);
    return kept ? memcpy(kept, states, *count * sizeof *kept) : NULL;
}

static bool capture_statuses(const Capture *capture, WuSavedEntity *saved, WuEntity entity) {
    uint32_t count = wu_statuses_list(capture->world, entity, NULL, 0);
    saved->statuses = wu_save_allocate(capture->save, count, sizeof(WuSavedStatus));
    if (!saved->statuses) return false;
    wu_statuses_list(capture->world, entity, saved->statuses, count);
    for (uint32_t i = 0; i < count; i++)
        if (wu_schema_has_status(capture->save->schema, saved->statuses[i].status))
            saved->statuses[saved->status_count++] = saved->statuses[i];
    return true;
}

static bool capture_entity(const Capture *capture, WuEntity entity) {
    WuWorld *world = capture->world;
    WuContext *root = wu_root(world);
    const WuActor *slot = wu_actor_find(world, entity);
    const WuStore *store = wu_actor_store(world, slot);
    WuSavedEntity *saved = &capture->save->entities[capture->places[entity.index] - 1];
    if (store->machine != &wu_store_kind(store)->machine)
        saved->machine = (const WuMachineType *)store->machine;
    if (slot->flags & WU_ACTOR_HAS_ASSET)
        saved->asset = wu_asset_address(world, wu_entity_asset(world, entity));
    saved->parent = saved_handle(capture, wu_parent(root, entity));
    saved->posed = slot->flags & WU_ACTOR_POSED;
    saved->pose = wu_is_null(saved->parent) ? wu_pose(root, entity) : wu_local_pose(root, entity);
    saved->procedure = slot->procedure - 1;
    saved->states = capture_states(capture, entity, &saved->state_count);
    return saved->states && capture_statuses(capture, saved, entity) &&
           capture_data(capture, &saved->data, store->type, wu_store_data(store, slot->row));
}

static bool is_saved(const Capture *capture, WuEntity entity) {
    const WuActor *slot = wu_actor_find(capture->world, entity);
    return wu_schema_has_kind(capture->save->schema, wu_actor_store(capture->world, slot)->type) &&
           is_within(capture, slot->procedure) && !wu_entity_has_owner(capture->world, entity);
}

static bool capture_entities(Capture *capture) {
    WuSave *save = capture->save;
    WuContext *root = wu_root(capture->world);
    capture->places = wu_save_allocate(save, capture->world->actors->slots.count, sizeof(uint32_t));
    if (!capture->places) return false;
    for (WuWalk walk = wu_walk_group(root, NULL); wu_next(&walk);)
        if (is_saved(capture, walk.entity)) capture->places[walk.entity.index] = ++save->entity_count;
    save->entities = wu_save_allocate(save, save->entity_count, sizeof(WuSavedEntity));
    for (WuWalk walk = wu_walk_group(root, NULL); save->entities && wu_next(&walk);)
        if (capture->places[walk.entity.index] && !capture_entity(capture, walk.entity)) return false;
    return save->entities != NULL;
}

static bool capture_shared(const Capture *capture) {
    WuSave *save = capture->save;
    save->shared = wu_save_allocate(save, capture->world->procedures->shared.count, sizeof(WuSavedData));
    if (!save->shared) return false;
    for (const WuData *const *each = save->schema->shared; each && *each; each++) {
        const void *object = wu_find_shared_data(wu_root(capture->world), &(*each)->type);
        if (!object || save->shared_count == capture->world->procedures->shared.count) continue;
        if (!capture_data(capture, &save->shared[save->shared_count++], &(*each)->type, object)) return false;
    }
    return true;
}

static bool capture_world(Capture *capture, WuProblem *problem) {
    WuWorld *world = capture->world;
    WuSave *save = capture->save;
    if (!wu_schema_procedure(save, &capture->procedure, problem)) return false;
    if (capture->procedure != WU_NO_STATE && !wu_in_state(wu_procedures(wu_root(world)), capture->procedure))
        return wu_problem(problem, "there is nothing to save outside \"%s\"", save->schema->procedure);
    save->game_time = world->clock->game_time;
    save->dice = world->clock->dice;
    save->states = capture_states(capture, world->actors->procedures, &save->state_count);
    return (save->states && capture_entities(capture) && capture_shared(capture)) ||
           wu_problem(problem, "out of memory");
}

WuSave *wu_save_capture(WuWorld *world, const WuSaveSchema *schema, WuProblem *problem) {
    wu_problem(problem, "a save needs a schema, memory, and a world that is between steps");
    if (!wu_world_is_idle(world, "wu_save_capture")) return NULL;
    wu_settle(world);
    Capture capture = {.world = world, .save = wu_save_create(world, schema)};
    if (capture.save && capture_world(&capture, problem)) return capture.save;
    wu_save_destroy(capture.save);
    return NULL;
}
