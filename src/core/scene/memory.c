/* What became of a scene's things. Each is noted as its tie ends, and the notes are taken out again when the
 * scene is next placed. */
#include "machine/instance.h"
#include "machine/task.h"
#include "scene/state.h"
#include <stdio.h>
#include <stdlib.h>

/* A resumed state's task is run up to the state's age, so that it doesn't do again what it had done. */
enum { MOST_TICKS_MADE_UP = 30 * WU_TICKS_PER_SECOND };

void wu_recollection_free(WuWorld *world, WuRecollection *things) {
    for (uint32_t i = 0; i < things->count; i++) {
        const WuRemembered *thing = &things->items[i];
        if (thing->data) wu_cell_give(world->heap, thing->data, thing->kind->type.size);
        if (thing->states) wu_cell_give(world->heap, thing->states, thing->state_count * sizeof(WuSavedState));
    }
    wu_heap_free(world->heap, things->items);
    *things = (WuRecollection){0};
}

static void release_memory(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_recollection_free(world, &((WuSceneMemory *)data.cell)->things);
    wu_cell_give(world->heap, data.cell, sizeof(WuSceneMemory));
}

static void describe_memory(WuWorld *world, WuNodeData data, char *text, size_t size) {
    snprintf(text, size, "%s", wu_asset_address(world, ((const WuSceneMemory *)data.cell)->asset));
}

static void release_memories(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner, (void)data;
    WuScenes *scenes = world->scenes;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scenes->memories.count; i++) {
        WuScope each = scenes->memories.items[i];
        if (wu_node_at(world, each.index)->generation == each.generation) scenes->memories.items[kept++] = each;
    }
    scenes->memories.count = kept;
}

void wu_memories_create(WuWorld *world) {
    static const WuNodeClass memories = {"memory of scenes", release_memories, .listed = true, .scope = true};
    static const WuNodeClass memory = {"remembered scene", release_memory, describe_memory,
                                       wu_scene_memory_state, .scope = true};
    world->scenes->memories_class = wu_node_class(world, &memories);
    world->scenes->memory_class = wu_node_class(world, &memory);
}

bool wu_remember_scenes(WuContext *cx) {
    WuScenes *scenes = cx->world->scenes;
    if (!wu_array_reserve(cx->world->heap, &scenes->memories, scenes->memories.count + 1)) return false;
    uint32_t node = wu_node_add(cx, scenes->memories_class, (WuNodeData){0});
    if (node) scenes->memories.items[scenes->memories.count++] = WU_NODE_HANDLE(WuScope, cx->world, node);
    return node != 0;
}

static WuScope newest_memories(const WuScenes *scenes) {
    return scenes->memories.count ? scenes->memories.items[scenes->memories.count - 1] : (WuScope){0};
}

/* Of that asset, and unless `scene` is NULL of its place too. */
static WuScope find_memory(const WuWorld *world, WuAsset asset, const WuLoadedScene *scene) {
    WuScope all = newest_memories(world->scenes);
    for (uint32_t node = wu_is_null(all) ? 0 : wu_node_at(world, all.index)->first_child; node;
         node = wu_node_at(world, node)->next) {
        WuScope handle = WU_NODE_HANDLE(WuScope, world, node);
        const WuSceneMemory *memory = wu_scene_memory(world, handle);
        if (memory && memory->asset.index == asset.index &&
            (!scene || (wu_distance(memory->position, scene->position) == 0 && memory->yaw == scene->yaw)))
            return handle;
    }
    return (WuScope){0};
}

WuScope wu_memory_for(WuWorld *world, const WuLoadedScene *scene) {
    WuScope found = find_memory(world, scene->asset, scene);
    for (uint32_t i = 0; !wu_is_null(found) && i < world->scenes->loaded.count; i++)
        if (wu_same_scope(world->scenes->loaded.items[i]->memory, found)) return (WuScope){0};
    if (!wu_is_null(found)) return found;
    WuContext root = wu_root_context(world);
    uint32_t node = wu_node_add_cell(wu_in(&root, newest_memories(world->scenes)), world->scenes->memory_class,
                                     sizeof(WuSceneMemory));
    if (!node) return (WuScope){0};
    *(WuSceneMemory *)wu_node_at(world, node)->data.cell =
        (WuSceneMemory){scene->asset, scene->position, .yaw = scene->yaw};
    return WU_NODE_HANDLE(WuScope, world, node);
}

bool wu_forget_scene(WuContext *cx, const char *address) {
    WuAsset asset = wu_asset_intern(cx, WU_ASSET_SCENE, address, NULL);
    bool any = false;
    while (asset.index && wu_scope_end(cx, find_memory(cx->world, asset, NULL))) any = true;
    return any;
}

/* A machine that is still in the states that it began in simply begins again. */
static void note_states(WuWorld *world, const WuMember *member, WuRemembered *remembered) {
    WuInstance instance;
    uint8_t states[WU_MAX_STATES];
    if (!wu_instance_find(world, member->entity, &instance)) return;
    uint32_t count = wu_machine_active_states(world, member->entity, states);
    bool has_moved = member->resumed;
    for (uint32_t i = 0; i < count; i++) has_moved |= wu_lane_of(&instance, states[i])->previous != 0;
    remembered->states = has_moved && count ? wu_cell_take(world->heap, count * sizeof(WuSavedState)) : NULL;
    for (uint32_t i = 0; remembered->states && i < count; i++)
        remembered->states[remembered->state_count++] =
            (WuSavedState){states[i] - 1, wu_ticks_in(&instance, states[i])};
}

void wu_note_member(WuWorld *world, const WuMember *member, WuRemembered *remembered) {
    WuContext cx = wu_actor_context(world, member->entity.index);
    remembered->stamp = member->stamp;
    remembered->detached = !wu_same(wu_parent(&cx, cx.self), member->parent);
    remembered->pose = remembered->detached ? wu_pose(&cx, cx.self) : wu_local_pose(&cx, cx.self);
    remembered->data = cx.type->field_count ? wu_cell_take(world->heap, cx.type->size) : NULL;
    remembered->kind = wu_kind_of(&cx, cx.self);
    if (remembered->data) memcpy(remembered->data, cx.data, cx.type->size);
    note_states(world, member, remembered);
}

void wu_remember(WuWorld *world, const WuLoadedScene *scene, const WuMember *member, bool gone) {
    WuSceneMemory *memory = wu_scene_memory(world, scene->memory);
    WuContext cx = wu_actor_context(world, member->entity.index);
    bool matters = gone ? !member->forgets : member->known && cx.type;
    if (!memory || !matters || member->guest || world->actors->shutting_down) return;
    WuRemembered *remembered = wu_array_push(world->heap, &memory->things);
    if (!remembered) return;
    /* Of one that forgets, only its handle, since others may hold that. */
    *remembered = (WuRemembered){{.key = member->stamp.key}, member->entity, .gone = gone, .pose.scale = 1};
    if (!gone && !member->forgets) wu_note_member(world, member, remembered);
}

static int compare_keys(const void *a, const void *b) {
    uint64_t one = ((const WuRemembered *)a)->stamp.key, other = ((const WuRemembered *)b)->stamp.key;
    return (one > other) - (one < other);
}

WuRecollection wu_memory_take(WuWorld *world, WuScope scope) {
    WuSceneMemory *memory = wu_scene_memory(world, scope);
    if (!memory || !memory->things.count) return (WuRecollection){0};
    WuRecollection taken = memory->things;
    memory->things = (WuRecollection){0};
    for (uint32_t i = 0; i < taken.count; i++) {
        WuRemembered *copy = taken.items[i].gone ? wu_array_push(world->heap, &memory->things) : NULL;
        if (copy) *copy = taken.items[i];
    }
    qsort(taken.items, taken.count, sizeof *taken.items, compare_keys);
    return taken;
}

const WuRemembered *wu_recollect(const WuRecollection *things, uint64_t key) {
    if (!things->count) return NULL;
    return bsearch(&(WuRemembered){.stamp.key = key}, things->items, things->count, sizeof *things->items,
                   compare_keys);
}

static bool has_every_kind(const WuRestorer *restorer, const WuType *kind) {
    (void)restorer, (void)kind;
    return true;
}

static void fill_nothing(const WuRestorer *restorer, const WuType *type, void *object) {
    (void)restorer, (void)type, (void)object;
}

static void drop_events_since(WuJobBuffer *jobs, uint32_t mark) {
    uint32_t kept = mark;
    for (uint32_t at = mark, size; at < jobs->count; at += size) {
        const WuJobHeader *job = (const WuJobHeader *)(void *)(jobs->items + at);
        size = job->size;
        if (job->job_class->id && strcmp(job->job_class->id, "event") == 0) continue;
        memmove(jobs->items + kept, job, size);
        kept += size;
    }
    jobs->count = kept;
}

void wu_resume_quietly(WuWorld *world, WuEntity entity, const WuRemembered *remembered) {
    static const WuRestorer quiet = {has_every_kind, fill_nothing};
    const WuRestorer *outer = world->actors->restoring;
    uint32_t mark = world->queue->filling.count, age = MOST_TICKS_MADE_UP;
    for (uint32_t i = 0; i < remembered->state_count; i++)
        if (remembered->states[i].ticks < age) age = remembered->states[i].ticks;
    world->actors->restoring = &quiet;
    world->tasks->behind = age;
    wu_machine_resume(world, entity, remembered->states, remembered->state_count);
    world->tasks->behind = 0;
    world->actors->restoring = outer;
    drop_events_since(&world->queue->filling, mark);
}
