/* Hiding: out of the game at once, and taken apart at a settle point. */
#include "animation/looks.h"
#include "asset/asset.h"
#include "entity/state.h"
#include "machine/machine.h"
#include "space/space.h"

WU_INLINE void run_hide_hooks(WuWorld *world, WuEntity entity, const WuActor *slot) {
    const WuStore *store = wu_actor_store(world, slot);
    void *row = wu_store_data(store, slot->row);
    if (slot->first_node) wu_statuses_end(world, entity);
    if (store->chart) wu_machine_end(world, entity);
    wu_trace(world, (WuTrace){.op = WU_TRACE_HIDE, .entity = entity});
    WuHook *hook = ((const WuKind *)store->type)->hide;
    if (hook)
        hook(&(WuContext){
            .world = world, .self = entity, .dt = world->clock->dt, .data = row, .type = store->type});
}

/* What it owns goes first, since a tint or an order may need its looks or its body to undo itself. */
static void take_apart(WuWorld *world, WuEntity entity) {
    wu_nodes_end_scope(world, entity.index, WU_EVERY_STATE);
    uint8_t flags = wu_actor_find(world, entity)->flags;
    if (flags & WU_ACTOR_HAS_ASSET && flags & WU_ACTOR_PLACED) wu_looks_remove(world, entity);
    if (flags & WU_ACTOR_POSED) wu_space_remove(world, entity);
    if (flags & WU_ACTOR_HAS_ASSET) wu_asset_release(world, wu_entity_asset(world, entity));
}

static void run_ending(WuWorld *world, const void *job) {
    WuEntity entity = *(const WuEntity *)job;
    const WuActor *slot = &world->actors->slots.items[entity.index];
    if (slot->flags & WU_ACTOR_PLACED) run_hide_hooks(world, entity, slot);
    if (world->actors->slots.items[entity.index].flags & (WU_ACTOR_POSED | WU_ACTOR_HAS_ASSET))
        take_apart(world, entity);
    wu_actor_destroy(world, entity);
}

WU_INLINE bool hide(WuWorld *world, WuEntity entity) {
    static const WuJobClass ending = {.run = run_ending};
    WuActor *slot = wu_actor_find(world, entity);
    if (!wu_is_live_entity(slot)) return false;
    wu_queue_end_slot(world, entity, slot, &ending);
    if (slot->flags & WU_ACTOR_POSED) wu_space_retire(world, entity);
    return true;
}

bool wu_hide(WuContext *cx, WuEntity entity) { return hide(cx->world, entity); }

void wu_hide_tied(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuContext root = wu_root_context(world);
    wu_hide(&root, data.entity);
}
