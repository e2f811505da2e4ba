/* Looking entities up, and updating them. */
#include "asset/asset.h"
#include "body/view.h"
#include "entity/state.h"
#include "event/event.h"
#include <stdio.h>

WU_DEFINE_KIND(WuScenery, .group = "scenery");

static void describe_tied(WuWorld *world, WuNodeData data, char *text, size_t size) {
    const WuActor *slot = wu_actor_find(world, data.entity);
    snprintf(text, size, "%s #%u", slot ? wu_actor_store(world, slot)->name : "", (unsigned)data.entity.index);
}

bool wu_entities_create(WuWorld *world) {
    static const WuNodeClass child = {.name = "attached entity",
                                      .release = wu_hide_tied,
                                      .describe = describe_tied,
                                      .listed = true,
                                      .ties = true};
    static const WuNodeClass owned = {
        .name = "entity", .release = wu_hide_tied, .describe = describe_tied, .listed = true, .ties = true};
    WuEntities *entities = world->entities = wu_heap_allocate(world->heap, sizeof *entities, WU_BLOCK_STATE);
    if (!entities) return false;
    entities->child_class = wu_node_class(world, &child);
    entities->owned_class = wu_node_class(world, &owned);
    entities->shown_wanted = wu_event_wanted(world, WU_INFO(WuShown));
    wu_showing_create(world);
    wu_hiding_create(world);
    wu_solidity_create(world);
    wu_assets_watch(world, wu_entities_asset_arrived);
    return entities->shown_wanted != NULL;
}

static void code_entity(WuCoder *coder, uint32_t index) {
    WuWorld *world = coder->world;
    WuEntities *entities = world->entities;
    WuActor *slot = &world->actors->slots.items[index];
    WuAsset asset = slot->flags & WU_ACTOR_HAS_ASSET ? entities->assets.items[index] : (WuAsset){0};
    if (wu_code_asset(coder, "asset", &asset, WU_ASSET_PREFAB) && wu_loading(coder) &&
        wu_code_require(coder, slot->flags & WU_ACTOR_POSED, "an entity with an asset has no pose") &&
        (wu_array_reserve(world->heap, &entities->assets, index + 1) || wu_code_starve(coder))) {
        entities->assets.items[index] = asset;
        slot->flags |= WU_ACTOR_HAS_ASSET;
        wu_code_hold(coder, asset);
    }
    if (!wu_loading(coder) || !wu_code_ok(coder)) return;
    WuContext root = wu_root_context(world);
    uint32_t follows = slot->flags & WU_ACTOR_POSED ? wu_space_parent(world, index) : 0;
    if (wu_parent(&root, wu_actor_at(world, index)).index != follows)
        wu_code_fail(coder, "entity %u follows another than its parent", (unsigned)index);
}

void wu_entities_state(WuCoder *coder) {
    const WuWorld *world = coder->world;
    bool wanted = *world->entities->shown_wanted;
    *world->entities->shown_wanted |= wu_code(coder, "shows are announced", wanted);
    for (uint32_t index = 1; index < world->actors->slots.count && wu_code_ok(coder); index++)
        if (world->actors->slots.items[index].flags & WU_ACTOR_ENTITY) code_entity(coder, index);
    wu_waiting_shows_state(coder);
}

WuAsset wu_entity_asset(const WuWorld *world, WuEntity entity) {
    const WuActor *slot = wu_actor_find(world, entity);
    return slot && slot->flags & WU_ACTOR_HAS_ASSET ? world->entities->assets.items[entity.index]
                                                    : (WuAsset){0};
}

bool wu_entity_has_owner(const WuWorld *world, WuEntity entity) {
    return wu_tie_find(world, entity, world->entities->owned_class) != 0;
}

WuAsset wu_asset_of(WuContext *cx, WuEntity entity) { return wu_entity_asset(cx->world, entity); }

const WuKind *wu_kind_of(WuContext *cx, WuEntity entity) {
    const WuActor *slot = wu_actor_find(cx->world, entity);
    return slot ? wu_store_kind(wu_actor_store(cx->world, slot)) : NULL;
}

bool wu_alive(WuContext *cx, WuEntity entity) { return wu_is_live_entity(wu_actor_find(cx->world, entity)); }

bool wu_shown(WuContext *cx, WuEntity entity) {
    const WuActor *slot = wu_actor_find(cx->world, entity);
    return wu_is_live_entity(slot) && slot->flags & WU_ACTOR_PLACED;
}

void *wu_entity_data(WuContext *cx, const WuKind *kind, WuEntity entity) {
    const WuActor *slot = wu_actor_find(cx->world, entity);
    if (!wu_is_live_entity(slot) || !(slot->flags & WU_ACTOR_PLACED)) return NULL;
    const WuStore *store = wu_actor_store(cx->world, slot);
    return (const WuKind *)store->type == kind ? wu_store_data(store, slot->row) : NULL;
}

void *wu_batch_rows(WuContext *cx, const WuBatch *batch, const WuType *type) {
    if (batch->type == type) return batch->rows;
    wu_report(cx, WU_ERROR_TYPE, "wu_rows asked for %s, but this is a batch of %s", type->name,
              batch->type->name);
    return wu_stand_in(cx->world, (size_t)type->size * batch->count);
}

static void update_each(WuWorld *world, const WuStore *store, WuHook *update) {
    WuContext cx = {.world = world, .dt = world->clock->dt, .type = store->type};
    const WuEntity *owners = store->owners;
    char *row = store->rows;
    for (uint32_t i = 0, count = store->count, stride = store->stride; i < count; i++, row += stride) {
        if (WU_UNLIKELY(wu_is_null(owners[i]))) continue;
        cx.self = owners[i];
        cx.data = row;
        update(&cx);
    }
}

/* A batch has no one `self`. It runs as the procedure that its first entity goes with, so that what it shows
 * ends with the round too. */
static void update_batch(WuWorld *world, const WuStore *store) {
    uint32_t first = 0;
    while (first < store->count && wu_is_null(store->owners[first])) first++;
    if (first == store->count) return;
    uint8_t procedure = world->actors->slots.items[store->owners[first].index].procedure;
    WuContext cx = {.world = world,
                    .self = procedure ? world->actors->procedures : world->actors->root,
                    .dt = world->clock->dt,
                    .state = procedure};
    wu_store_kind(store)->batch(&cx, &(WuBatch){store->count, store->owners, store->rows, store->type});
}

void wu_entities_update(WuWorld *world) {
    for (uint32_t i = 0; i < world->entities->updating.count; i++) {
        const WuStore *store = world->entities->updating.items[i];
        WuHook *update = ((const WuKind *)store->type)->update;
        if (update) update_each(world, store, update);
        else update_batch(world, store);
    }
}
