/* Scenes in the hash and in saves. Their entities are saved as any others are. */
#include "scene/state.h"

enum { LONGEST_FADE = 1 << 20 };

static void code_stamp(WuCoder *coder, WuThingStamp *stamp) {
    wu_code(coder, "key", stamp->key);
    wu_code(coder, "digest", stamp->digest);
    wu_code(coder, "data digest", stamp->data_digest);
    wu_code(coder, "pose digest", stamp->pose_digest);
}

static void code_place(WuCoder *coder, WuVec3 *position, float *yaw) {
    wu_code_floats(coder, "position", *position, WU_MAX_COORDINATE);
    wu_code_finite(coder, "yaw", *yaw);
}

/* By name, and one that has gone is left out. */
static void code_states(WuCoder *coder, WuRemembered *thing) {
    uint32_t count = thing->state_count, kept = 0;
    WuSavedState states[WU_MAX_STATES];
    wu_code_within(coder, "state count", count, 0, WU_MAX_STATES);
    for (uint32_t i = 0; i < count && wu_code_ok(coder); i++) {
        WuSavedState state = wu_loading(coder) ? (WuSavedState){0} : thing->states[i];
        const char *name = wu_code_string(
            coder, "state",
            wu_loading(coder) || !thing->kind ? NULL : thing->kind->machine.states[state.state].name);
        wu_code(coder, "age", state.ticks);
        if (!wu_loading(coder) || !thing->kind) continue;
        state.state = wu_machine_match_state(coder, &thing->kind->machine, thing->kind->type.name, name);
        if (state.state != WU_NO_STATE) states[kept++] = state;
    }
    if (!kept) return;
    thing->states = wu_cell_take(coder->world->heap, kept * sizeof *states);
    if (!thing->states) wu_code_starve(coder);
    else memcpy(thing->states, states, (thing->state_count = kept) * sizeof *states);
}

static void code_fields(WuCoder *coder, WuRemembered *thing) {
    bool has_fields = thing->data != NULL;
    wu_code(coder, "unknown fields", thing->unknown);
    if (!wu_code(coder, "has fields", has_fields) || !thing->kind) return;
    const WuType *type = &thing->kind->type;
    if (wu_loading(coder)) thing->data = wu_cell_take(coder->world->heap, type->size);
    if (thing->data) wu_code_data(coder, type, thing->data);
    else wu_code_starve(coder);
    const WuDataPlan *plan = wu_loading(coder) && wu_code_ok(coder) ? wu_loaded_plan(coder, type) : NULL;
    for (uint32_t i = 0; plan && plan->incomplete && i < type->field_count; i++)
        if (plan->sources[type->fields[i].offset] == WU_FROM_HOOKS) thing->unknown |= (uint64_t)1 << i % 64;
}

static void code_remembered(WuCoder *coder, WuRemembered *thing) {
    code_stamp(coder, &thing->stamp);
    wu_code_handle(coder, "was", thing->was);
    if (wu_code(coder, "gone", thing->gone)) return;
    wu_code(coder, "detached", thing->detached);
    wu_code_floats(coder, "position", thing->pose.position, 4 * WU_MAX_COORDINATE);
    wu_code_finite(coder, "yaw", thing->pose.yaw);
    wu_code_finite(coder, "pitch", thing->pose.pitch);
    wu_code_finite(coder, "roll", thing->pose.roll);
    wu_code_float(coder, "scale", thing->pose.scale, 0, FLT_MAX);
    const WuType *type =
        wu_code_type(coder, "kind", thing->kind ? &thing->kind->type : NULL, WU_NAME_OF_WuKind, NULL);
    if (wu_loading(coder)) thing->kind = (const WuKind *)type;
    code_fields(coder, thing);
    code_states(coder, thing);
}

/* The hash leaves assets' numbers out. */
static void code_scene_asset(WuCoder *coder, WuAsset *asset) {
    wu_code_asset(coder, "asset", asset, WU_ASSET_SCENE);
    if (wu_hashing(coder)) wu_coded_asset(coder, asset->index);
}

void wu_scene_memory_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    WuSceneMemory *memory = wu_code_cell(coder, node, sizeof *memory);
    if (!memory) return;
    code_scene_asset(coder, &memory->asset);
    code_place(coder, &memory->position, &memory->yaw);
    wu_code_count(coder, "count", &memory->things, 4 * WU_MAX_SCENE_THINGS);
    wu_code_enter(coder, "things");
    for (uint32_t i = 0; i < memory->things.count && wu_code_ok(coder); i++)
        code_remembered(coder, &memory->things.items[i]);
    wu_code_leave(coder);
}

/* A scope that the scene may end must be one of its own. */
static void code_part(WuCoder *coder, const char *name, const WuLoadedScene *scene, WuScope *scope) {
    wu_code_handle(coder, name, *scope);
    WuContext root = wu_root_context(coder->world);
    if (!wu_loading(coder) || !wu_code_ok(coder) || !wu_scope_alive(&root, *scope)) return;
    const WuNode *node = wu_node_at(coder->world, scope->index);
    (void)wu_code_require(coder, !node->top && node->parent == scene->handle.index,
                          "this scope is not the scene's");
}

static void code_coming(WuCoder *coder, WuLoadedScene *scene) {
    WuComing *coming = &scene->coming;
    wu_code_enter(coder, "coming");
    code_scene_asset(coder, &coming->asset);
    code_part(coder, "files", scene, &coming->files);
    code_part(coder, "pause", scene, &coming->pause);
    wu_code(coder, "digest", coming->digest);
    wu_code(coder, "edit", coming->edit);
    code_place(coder, &coming->position, &coming->yaw);
    wu_code_handle(coder, "bring", coming->bring);
    wu_code_text(coder, "to", coming->to);
    wu_code_leave(coder);
}

static void code_members(WuCoder *coder, WuLoadedScene *scene) {
    wu_code_enter(coder, "members");
    wu_code_count(coder, "count", &scene->members, 2 * WU_MAX_SCENE_THINGS);
    for (uint32_t i = 0; i < scene->members.count && wu_code_ok(coder); i++) {
        WuMember *member = &scene->members.items[i];
        code_stamp(coder, &member->stamp);
        wu_code_handle(coder, "entity", member->entity);
        wu_code_handle(coder, "parent", member->parent);
        wu_code(coder, "forgets", member->forgets);
        wu_code(coder, "known", member->known);
        wu_code(coder, "guest", member->guest);
        wu_code(coder, "resumed", member->resumed);
        wu_code(coder, "unseen", member->unseen);
    }
    wu_code_leave(coder);
}

static void find_belongings(WuCoder *coder, WuLoadedScene *scene) {
    WuWorld *world = coder->world;
    for (uint32_t node = wu_node_at(world, scene->handle.index)->first_child; node && wu_code_ok(coder);
         node = wu_node_at(world, node)->next) {
        WuEntity entity = wu_node_at(world, node)->data.entity;
        if (wu_node_at(world, node)->class_index != world->scenes->tie_class) continue;
        if (wu_code_require(coder,
                            wu_is_live_entity(wu_actor_find(world, entity)) && !wu_belonging(world, entity),
                            "this can't go with the scene") &&
            !wu_scene_enrol(world, scene, entity, 0))
            wu_code_starve(coder);
    }
    for (uint32_t i = 0; i < scene->members.count && wu_code_ok(coder); i++) {
        WuMember *member = &scene->members.items[i];
        WuBelonging *belonging = wu_belonging(world, member->entity);
        scene->lacks_prefab |= member->unseen;
        if (wu_actor_find(world, member->entity) &&
            wu_code_require(coder, belonging && belonging->scene == scene && !belonging->member,
                            "this entity is not the scene's"))
            belonging->member = i + 1;
    }
}

static WuLoadedScene *code_scene(WuCoder *coder, const WuLoadedScene *saved) {
    WuWorld *world = coder->world;
    uint32_t node = saved ? saved->handle.index : 0;
    if (!wu_code_node(coder, "node", &node, world->scenes->scene_class)) return NULL;
    WuLoadedScene *scene = wu_code_cell(coder, node, sizeof *scene);
    if (!scene) return NULL;
    scene->handle = WU_NODE_HANDLE(WuScope, world, node);
    code_scene_asset(coder, &scene->asset);
    wu_code(coder, "digest", scene->digest);
    code_place(coder, &scene->position, &scene->yaw);
    wu_code(coder, "only files", scene->only_files);
    wu_code(coder, "from the side", scene->from_side);
    wu_code(coder, "stale", scene->stale);
    code_part(coder, "files", scene, &scene->files);
    code_part(coder, "settings", scene, &scene->settings);
    wu_code_handle(coder, "memory", scene->memory);
    wu_code_within(coder, "fade", scene->fade, 0, LONGEST_FADE);
    wu_code_within(coder, "dark", scene->dark, 0, scene->fade);
    code_coming(coder, scene);
    code_members(coder, scene);
    if (wu_loading(coder)) find_belongings(coder, scene);
    return scene;
}

void wu_scenes_state(WuCoder *coder) {
    const WuWorld *world = coder->world;
    WuScenes *scenes = world->scenes;
    wu_code_count(coder, "memory count", &scenes->memories, world->nodes->slots.count);
    for (uint32_t i = 0; i < scenes->memories.count; i++) {
        WuScope *memories = &scenes->memories.items[i];
        if (!wu_code_node(coder, "memory node", &memories->index, scenes->memories_class)) return;
        *memories = WU_NODE_HANDLE(WuScope, world, memories->index);
    }
    wu_code_count(coder, "count", &scenes->loaded, world->nodes->slots.count);
    for (uint32_t i = 0; i < scenes->loaded.count && wu_code_ok(coder); i++) {
        WuLoadedScene *scene = code_scene(coder, scenes->loaded.items[i]);
        if (scene) scenes->loaded.items[i] = scene;
    }
}
