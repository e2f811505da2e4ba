/* Hiding: out of the game at once, and taken apart at a settle point. */
#include "animation/looks.h"
#include "asset/asset.h"
#include "entity/state.h"
#include "machine/machine.h"
#include "space/space.h"

WU_INLINE void run_hide_hooks(WuWorld *world, WuContext *cx, WuEntity entity, const WuActor *slot) {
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
WU_NOINLINE static void take_apart(WuWorld *world, WuEntity entity) {
    wu_nodes_end_scope(world, entity.index, WU_EVERY_STATE);
    uint8_t flags = wu_actor_find(world, entity)->flags;
    if (flags & WU_ACTOR_HAS_ASSET && flags & WU_ACTOR_PLACED) wu_looks_remove(world, entity);
    if (flags & WU_ACTOR_POSED) wu_space_remove(world, entity);
    if (flags & WU_ACTOR_HAS_ASSET) wu_asset_release(world, wu_entity_asset(world, entity));
}

WU_INLINE void end(WuWorld *world, WuContext *cx, WuEntity entity) {
    const WuActor *slot = &world->actors->slots.items[entity.index];
    if (WU_UNLIKELY(slot->generation != entity.generation)) return; /* Its procedure has ended it already. */
    if (slot->flags & WU_ACTOR_PLACED) run_hide_hooks(world, cx, entity, slot);
    slot = &world->actors->slots.items[entity.index];
    if (slot->first_node || slot->flags & (WU_ACTOR_POSED | WU_ACTOR_HAS_ASSET)) take_apart(world, entity);
    wu_actor_free(world, entity);
}

static void end_one(WuWorld *world, const void *job) {
    WuContext cx = wu_void_context(world);
    end(world, &cx, *(const WuEntity *)job);
}

static void end_stretch(WuWorld *world, const void *job);
static const WuJobClass ending = {.run = end_stretch}, one_ending = {.run = end_one};

static void end_stretch(WuWorld *world, const void *job) {
    WuContext cx = wu_void_context(world);
    for (; job; job = wu_queue_next_alike(world, &ending, job)) {
        wu_fetch_later_slot(world, job);
        end(world, &cx, *(const WuEntity *)job);
    }
}

void wu_hiding_create(WuWorld *world) { world->queue->endings[WU_ROLE_ENTITY] = &one_ending; }

WU_NOINLINE static bool leave_space(WuWorld *world, WuEntity entity) {
    if (wu_actor_find(world, entity)->flags & WU_ACTOR_POSED) wu_space_retire(world, entity);
    return true;
}

WU_NOINLINE static bool hide_with_a_full_queue(WuWorld *world, WuEntity entity) {
    return wu_queue_ending(world, entity, &one_ending) && leave_space(world, entity);
}

/* Each call that it makes is its last act, so that the usual case needs no stack. */
bool wu_hide(WuContext *cx, WuEntity entity) {
    WuWorld *world = cx->world;
    WuActor *slot = wu_actor_find(world, entity);
    if (WU_UNLIKELY(!wu_is_live_entity(slot))) return false;
    if (WU_UNLIKELY(!wu_queue_has_room(world->queue, sizeof entity)))
        return hide_with_a_full_queue(world, entity);
    *(WuEntity *)wu_queue_append(world->queue, &ending, sizeof entity) = entity;
    const WuStore *store = wu_actor_store(world, slot);
    WU_PREFETCH(store->rows, (size_t)slot->row * store->stride); /* for the hide hook */
    wu_slot_retire(world, slot);
    return slot->flags & WU_ACTOR_POSED ? leave_space(world, entity) : true;
}

void wu_hide_tied(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuContext root = wu_root_context(world);
    wu_hide(&root, data.entity);
}
