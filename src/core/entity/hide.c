/* Hiding: out of the game at once, and taken apart at a settle point. */
#include "animation/looks.h"
#include "asset/asset.h"
#include "entity/state.h"
#include "machine/machine.h"
#include "space/space.h"

WU_INLINE void run_hide_hooks(WuContext *cx, WuEntity entity, const WuActor *slot) {
    WuWorld *world = cx->world;
    const WuStore *store = wu_actor_store(world, slot);
    cx->self = entity;
    cx->data = store->rows + (size_t)slot->row * store->stride;
    cx->type = store->type;
    if (slot->first_node) wu_statuses_end(world, entity);
    if (store->chart) wu_machine_end(world, entity);
    wu_trace(world, (WuTrace){.op = WU_TRACE_HIDE, .entity = entity});
    WuHook *hook = ((const WuKind *)store->type)->hide;
    if (hook) hook(cx);
}

/* What it owns goes first, since a tint or an order may need its looks or its body to undo itself. */
static void take_apart(WuWorld *world, WuEntity entity) {
    wu_nodes_end_scope(world, entity.index, WU_EVERY_STATE);
    uint8_t flags = wu_actor_find(world, entity)->flags;
    if (flags & WU_ACTOR_HAS_ASSET && flags & WU_ACTOR_PLACED) wu_looks_remove(world, entity);
    if (flags & WU_ACTOR_POSED) wu_space_remove(world, entity);
    if (flags & WU_ACTOR_HAS_ASSET) wu_asset_release(world, wu_entity_asset(world, entity));
}

WU_INLINE void end(WuContext *cx, WuEntity entity) {
    WuWorld *world = cx->world;
    const WuActor *slot = &world->actors->slots.items[entity.index];
    if (WU_UNLIKELY(slot->generation != entity.generation)) return; /* Its procedure has ended it already. */
    if (slot->flags & WU_ACTOR_PLACED) run_hide_hooks(cx, entity, slot);
    slot = &world->actors->slots.items[entity.index];
    if (slot->first_node || slot->flags & (WU_ACTOR_POSED | WU_ACTOR_HAS_ASSET)) take_apart(world, entity);
    wu_actor_free(world, entity);
}

static void end_one(WuWorld *world, const void *job) {
    WuContext cx = wu_void_context(world);
    end(&cx, *(const WuEntity *)job);
}

static void end_stretch(WuWorld *world, const void *job);
static const WuJobClass ending = {.run = end_stretch};

static void end_stretch(WuWorld *world, const void *job) {
    WuContext cx = wu_void_context(world);
    for (; job; job = wu_queue_next_alike(world, &ending, job)) end(&cx, *(const WuEntity *)job);
}

void wu_hiding_create(WuWorld *world) {
    static const WuJobClass ahead_of_its_turn = {.run = end_one};
    world->queue->endings[WU_ROLE_ENTITY] = &ahead_of_its_turn;
}

bool wu_hide(WuContext *cx, WuEntity entity) {
    WuWorld *world = cx->world;
    WuActor *slot = wu_actor_find(world, entity);
    if (WU_UNLIKELY(!wu_is_live_entity(slot))) return false;
    const WuStore *store = wu_actor_store(world, slot);
    WU_PREFETCH(store->rows, (size_t)slot->row * store->stride); /* for the hide hook */
    wu_queue_end_slot(world, entity, slot, &ending);
    if (slot->flags & WU_ACTOR_POSED) wu_space_retire(world, entity);
    return true;
}

void wu_hide_tied(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuContext root = wu_root_context(world);
    wu_hide(&root, data.entity);
}
