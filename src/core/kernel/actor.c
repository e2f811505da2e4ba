#include "kernel/actor.h"

#include "base/copy.h"
#include "kernel/node.h"
#include "kernel/queue.h"

enum { SMALLEST_STAND_IN = 1024 };

bool wu_actors_create(WuWorld *world) {
    WuActors *actors = world->actors = wu_heap_allocate(world->heap, sizeof *actors, WU_BLOCK_STATE);
    if (!actors || !wu_array_reserve(world->heap, &actors->slots, 64)) return false;
    wu_heap_limit(actors->slots.items, &actors->slots.count, sizeof(WuActor));
    WuStore *store = wu_store_create(world, WU_ROLE_ROOT, NULL, "");
    if (!store || !wu_stand_in(world, SMALLEST_STAND_IN)) return false;
    actors->slots.items[1] = (WuActor){.generation = 1, .store = store->index};
    actors->slots.count = 2;
    actors->root = (WuEntity){1, 1};
    return true;
}

void *wu_stand_in(WuWorld *world, size_t size) {
    WuActors *actors = world->actors;
    if (size > actors->stand_in_size) {
        /* The old one is not freed: the hook may still hold it. */
        char *larger = wu_heap_allocate(world->heap, size * 2, WU_BLOCK_SCRATCH);
        if (!larger) return NULL;
        actors->stand_in = larger;
        actors->stand_in_size = size * 2;
    }
    return memset(actors->stand_in, 0, size);
}

static uint32_t new_slot(WuContext *cx) {
    WuActors *actors = cx->world->actors;
    if (actors->slots.count - 2 >= WU_MAX_ENTITIES) {
        wu_report(cx, WU_ERROR_LIMIT, "more than %d entities, forms and machines at once", WU_MAX_ENTITIES);
        return 0;
    }
    WuActor *slot = wu_array_push(cx->world->heap, &actors->slots);
    if (!slot) return 0;
    *slot = (WuActor){0};
    return actors->slots.count - 1;
}

WuEntity wu_actor_create(WuContext *maker, WuStore *store) {
    WuActors *actors = maker->world->actors;
    const WuActor *maker_slot = wu_actor_find(maker->world, maker->self);
    if (WU_UNLIKELY(!maker_slot || actors->shutting_down)) return (WuEntity){0};
    uint8_t procedure = maker->self.index == actors->procedures.index ? maker->state : maker_slot->procedure;

    uint32_t index = actors->first_free;
    if (index) actors->first_free = actors->slots.items[index].row;
    else index = new_slot(maker);
    if (WU_UNLIKELY(!index)) return (WuEntity){0};

    WuActor *slot = &actors->slots.items[index];
    uint32_t generation = slot->generation + 1;
    *slot = (WuActor){.generation = generation,
                      .store = store->index,
                      .flags = store->role == WU_ROLE_ENTITY ? WU_ACTOR_ENTITY : 0,
                      .procedure = procedure};
    store->alive++;
    return (WuEntity){index, generation};
}

bool wu_actor_place(WuWorld *world, WuEntity actor, const void *data) {
    WuActor *slot = &world->actors->slots.items[actor.index];
    WuStore *store = wu_actor_store(world, slot);
    uint32_t row;
    if (store->first_hole) {
        row = store->first_hole - 1;
        store->first_hole = store->owners[row].index;
        store->hole_count--;
    } else {
        if (store->count == store->capacity && !wu_store_grow(world, store)) return false;
        row = store->count++;
    }
    store->owners[row] = actor;
    char *place = store->rows + (size_t)row * store->stride;
    if (data) wu_copy(place, data, store->stride);
    else memset(place, 0, store->stride);
    if (store->extra_stride) memset(store->extra + (size_t)row * store->extra_stride, 0, store->extra_stride);
    slot->row = row;
    slot->flags |= WU_ACTOR_PLACED;
    return true;
}

bool wu_actor_retire(WuWorld *world, WuEntity actor) {
    WuActor *slot = wu_actor_alive(world, actor);
    if (!slot) return false;
    WuStore *store = wu_actor_store(world, slot);
    slot->flags |= WU_ACTOR_RETIRED;
    store->alive--;
    if (slot->flags & WU_ACTOR_PLACED) store->owners[slot->row] = (WuEntity){0};
    return true;
}

void wu_actor_destroy(WuWorld *world, WuEntity actor) {
    WuActors *actors = world->actors;
    if (actors->slots.items[actor.index].first_node) wu_nodes_end_scope(world, actor.index, WU_EVERY_STATE);
    WuActor *slot = &actors->slots.items[actor.index];
    if (slot->flags & WU_ACTOR_PLACED) {
        WuStore *store = wu_actor_store(world, slot);
        store->owners[slot->row].index = store->first_hole;
        store->first_hole = slot->row + 1;
        store->hole_count++;
        world->queue->untidy = true;
    }
    *slot = (WuActor){.generation = actor.generation + 1, .row = actors->first_free};
    /* A slot whose generations are spent is never used again, so no handle can ever come back. */
    if (slot->generation) actors->first_free = actor.index;
}

void wu_actors_hash(const WuWorld *world, WuHasher *hasher) {
    const WuActors *actors = world->actors;
    for (uint32_t i = 1; i < actors->slots.count; i++) {
        const WuActor *slot = &actors->slots.items[i];
        wu_hash_integer(hasher,
                        (uint64_t)slot->generation << 32 | (uint32_t)slot->store << 8 | slot->procedure);
    }
    for (uint32_t i = 0; i < actors->stores.count; i++) {
        const WuStore *store = actors->stores.items[i];
        for (uint32_t row = 0; row < store->count; row++) {
            wu_hash_entity(hasher, store->owners[row]);
            wu_hash_fields(hasher, store->type, wu_store_data(store, row));
        }
    }
}
