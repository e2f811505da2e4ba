/* The entities that go with a scene, and finding them. */
#include "base/registry.h"
#include "kernel/queue.h"
#include "kernel/tie.h"
#include "scene/state.h"
#include <stdio.h>

/* It is alive if its scene is what ends. One that is retired has been hidden by the game, unless the scene's
 * owner is retired too: a procedure hides all its entities at once. */
static void release_tie(WuWorld *world, WuEntity owner, WuNodeData data) {
    WuBelonging *belonging = wu_belonging(world, data.entity);
    WuContext root = wu_root_context(world);
    if (belonging && belonging->scene && belonging->member)
        wu_remember(world, belonging->scene, &belonging->scene->members.items[belonging->member - 1],
                    !wu_alive(&root, data.entity) && wu_actor_alive(world, owner));
    if (belonging) *belonging = (WuBelonging){0};
    wu_hide(&root, data.entity);
}

static void describe_tie(WuWorld *world, WuNodeData data, char *text, size_t size) {
    WuContext root = wu_root_context(world);
    const WuKind *kind = wu_kind_of(&root, data.entity);
    snprintf(text, size, "%s #%u %s", kind ? kind->type.name : "", (unsigned)data.entity.index,
             wu_thing_name(&root, data.entity));
}

bool wu_scene_enrol(WuWorld *world, WuLoadedScene *scene, WuEntity entity, uint32_t member) {
    if (!wu_array_reserve(world->heap, &world->scenes->belongings, world->actors->slots.capacity)) return false;
    world->scenes->belongings.items[entity.index] = (WuBelonging){scene, member};
    wu_actor_find(world, entity)->flags |= WU_ACTOR_IN_SCENE;
    return true;
}

bool wu_scene_take(WuWorld *world, WuLoadedScene *scene, WuEntity entity, uint32_t member) {
    WuContext root = wu_root_context(world);
    return wu_tie(wu_in(&root, scene->handle), world->scenes->tie_class, entity) &&
           wu_scene_enrol(world, scene, entity, member);
}

/* What a hide hook shows as its scene ends is cancelled, or it would be left behind in the next level. */
static bool adopt(WuWorld *world, WuEntity entity, WuEntity member) {
    WuLoadedScene *scene = wu_belonging(world, member)->scene;
    return scene && wu_scene_take(world, scene, entity, 0);
}

void wu_members_create(WuWorld *world) {
    static const WuNodeClass tie = {"entity of a scene", release_tie, describe_tie, .listed = true,
                                    .ties = true};
    world->scenes->tie_class = wu_node_class(world, &tie);
    wu_entities_set_adopter(world, adopt);
}

void wu_end_member(WuWorld *world, WuEntity entity) {
    WuBelonging *belonging = wu_belonging(world, entity);
    uint32_t tie = wu_tie_find(world, entity, world->scenes->tie_class);
    if (belonging) belonging->member = 0;
    if (tie) wu_node_end(world, tie);
}

static bool travels(WuContext *cx, WuEntity entity, WuEntity brought) {
    while (!wu_is_null(entity) && !wu_same(entity, brought)) entity = wu_parent(cx, entity);
    return wu_alive(cx, entity);
}

static bool stays(WuContext *cx, const WuLoadedScene *scene, uint32_t node) {
    const WuNode *at = wu_node_at(cx->world, node);
    WuScope handle = {node, at->generation};
    if (at->class_index == cx->world->scenes->tie_class)
        return travels(cx, at->data.entity, scene->coming.bring);
    return wu_same_scope(handle, scene->coming.files) || wu_same_scope(handle, scene->coming.pause);
}

/* An ending may take others with it, so the next node is trusted only if it is still there. */
static void end_contents(WuContext *cx, const WuLoadedScene *scene) {
    WuWorld *world = cx->world;
    for (uint32_t node = wu_node_at(world, scene->handle.index)->first_child; node;) {
        uint32_t next = wu_node_at(world, node)->next, generation = wu_node_at(world, next)->generation;
        if (!stays(cx, scene, node)) wu_node_end(world, node);
        node = wu_node_at(world, next)->generation == generation
                   ? next
                   : wu_node_at(world, scene->handle.index)->first_child;
    }
}

/* Its things end here and now, so that their solids are out of the way of the next scene's bodies. */
void wu_scene_clear(WuWorld *world, WuLoadedScene *scene) {
    WuContext root = wu_root_context(world);
    end_contents(&root, scene);
    WuMembers old = scene->members;
    scene->members = (WuMembers){0};
    for (uint32_t i = 0; i < old.count; i++) {
        WuBelonging *belonging =
            wu_alive(&root, old.items[i].entity) ? wu_belonging(world, old.items[i].entity) : NULL;
        if (!belonging) continue;
        if (!wu_same(old.items[i].entity, scene->coming.bring)) wu_remember(world, scene, &old.items[i], true);
        WuMember *guest = wu_array_push(world->heap, &scene->members);
        belonging->member = guest ? scene->members.count : 0;
        if (guest) *guest = (WuMember){old.items[i].stamp, old.items[i].entity, .guest = true};
    }
    scene->memory = (WuScope){0};
    for (uint32_t i = 0; i < old.count; i++)
        if (!wu_alive(&root, old.items[i].entity)) wu_queue_end_now(world, old.items[i].entity);
    wu_heap_free(world->heap, old.items);
}

const WuThing *wu_scene_thing(const WuSceneData *scene, uint64_t key) {
    for (uint32_t low = 0, high = scene ? scene->thing_count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const WuThing *thing = &scene->things[scene->by_key[middle]];
        if (thing->key == key) return thing;
        if (key < thing->key) high = middle;
        else low = middle + 1;
    }
    return NULL;
}

/* The first with that name, or NULL. */
static const WuThing *thing_named(const WuSceneData *data, const char *name) {
    uint32_t low = 0;
    for (uint32_t high = data->name_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(data->things[data->by_name[middle]].name, name) < 0) low = middle + 1;
        else high = middle;
    }
    const WuThing *thing = low < data->name_count ? &data->things[data->by_name[low]] : NULL;
    return thing && strcmp(thing->name, name) == 0 ? thing : NULL;
}

static void report_name(WuContext *cx, WuAsset asset, const WuSceneData *data, const char *name) {
    enum { MOST_COMPARED = 1024 }; /* The fault may repeat in every tick. */
    const char *nearest = "";
    for (uint32_t i = 0, least = UINT32_MAX; i < data->name_count && i < MOST_COMPARED; i++) {
        const char *whole = data->things[data->by_name[i]].name, *slash = strrchr(whole, '/');
        uint32_t distance = wu_name_distance(name, whole);
        uint32_t without_scene = slash ? wu_name_distance(name, slash + 1) + 1 : distance;
        if (without_scene < distance) distance = without_scene;
        if (distance < least) nearest = whole, least = distance;
    }
    wu_report(cx, WU_ERROR_NAME, "the scene \"%s\" has nothing named \"%.128s\"%s%s%s",
              wu_asset_address(cx->world, asset), name, *nearest ? "; the nearest is \"" : "", nearest,
              *nearest ? "\"" : "");
}

const WuThing *wu_thing_named(WuContext *cx, WuAsset asset, const char *name) {
    const WuSceneData *data = wu_scene_data(cx->world, asset);
    const WuThing *thing = thing_named(data, name);
    if (!thing) report_name(cx, asset, data, name);
    return thing;
}

/* Members are in the order of their things, except between an edit and its placing. */
static const WuMember *member_for(const WuLoadedScene *scene, uint32_t likely, uint64_t key) {
    const WuMembers *members = &scene->members;
    if (likely < members->count && members->items[likely].stamp.key == key) return &members->items[likely];
    for (uint32_t i = 0; i < members->count; i++)
        if (members->items[i].stamp.key == key) return &members->items[i];
    return NULL;
}

WuEntity wu_scene_find(WuContext *cx, WuScope scene, const char *name) {
    const WuLoadedScene *loaded = wu_loaded_scene(cx->world, scene);
    const WuSceneData *data = loaded && loaded->digest ? wu_scene_data(cx->world, loaded->asset) : NULL;
    if (!data) return (WuEntity){0};
    const WuThing *thing = wu_thing_named(cx, loaded->asset, name ? name : "");
    const WuMember *member = thing ? member_for(loaded, (uint32_t)(thing - data->things), thing->key) : NULL;
    return member && wu_alive(cx, member->entity) ? member->entity : (WuEntity){0};
}

WuScope wu_scene_of(WuContext *cx, WuEntity entity) {
    const WuBelonging *belonging = wu_belonging(cx->world, entity);
    return belonging && belonging->scene ? belonging->scene->handle : (WuScope){0};
}

const WuThing *wu_thing_of(const WuWorld *world, WuEntity entity, WuAsset *asset) {
    const WuBelonging *belonging = wu_belonging(world, entity);
    if (!belonging || !belonging->member) return NULL;
    const WuLoadedScene *scene = belonging->scene;
    if (asset) *asset = scene->asset;
    return wu_scene_thing(wu_scene_data(world, scene->asset),
                          scene->members.items[belonging->member - 1].stamp.key);
}

const char *wu_thing_name(WuContext *cx, WuEntity entity) {
    const WuThing *thing = wu_thing_of(cx->world, entity, NULL);
    return thing ? thing->name : "";
}

uint32_t wu_list_kinds(const WuKind **kinds, uint32_t capacity) {
    uint32_t count = 0;
    for (WuNameWalk walk = {0}; wu_names_next(&walk);) {
        if (walk.name->sort != WU_NAME_OF_WuKind) continue;
        if (count < capacity) kinds[count] = walk.name->descriptor;
        count++;
    }
    return count;
}
