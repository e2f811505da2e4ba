#include "kernel/actor.h"

#include "kernel/node.h"

enum { SMALLEST_STAND_IN = 1024 };

bool wu_actors_create(WuWorld *world) {
    WuActors *actors = world->actors = wu_heap_allocate(world->heap, sizeof *actors, WU_BLOCK_STATE);
    if (!actors || !wu_array_reserve(world->heap, &actors->slots, 2 * WU_FIRST_OPEN_SLOT)) return false;
    wu_heap_limit(actors->slots.items, &actors->slots.count, sizeof(WuActor));
    WuStore *store = wu_store_create(world, WU_ROLE_ROOT, NULL, "");
    if (!store || !wu_stand_in(world, SMALLEST_STAND_IN)) return false;
    actors->slots.items[1] = (WuActor){.generation = 1, .store = store->index};
    actors->slots.count = WU_FIRST_OPEN_SLOT;
    actors->free_form_slots = UINT64_MAX;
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

/* 0, reported, on failure. */
static uint32_t take_slot(WuContext *cx, WuRole role) {
    WuActors *actors = cx->world->actors;
    if (role == WU_ROLE_FORM && actors->free_form_slots) {
        uint32_t lowest = wu_lowest_bit(actors->free_form_slots);
        actors->free_form_slots &= actors->free_form_slots - 1;
        return WU_FIRST_FORM_SLOT + lowest;
    }
    if (actors->free_slots.count) return actors->free_slots.items[--actors->free_slots.count];
    if (actors->slots.count - WU_FIRST_OPEN_SLOT > WU_MAX_ENTITIES) { /* One is the procedures'. */
        wu_report(cx, WU_ERROR_LIMIT, "more than %d entities and machines at once", WU_MAX_ENTITIES);
        return 0;
    }
    if (!wu_array_reserve(cx->world->heap, &actors->free_slots, actors->slots.count)) return 0;
    wu_heap_limit(actors->free_slots.items, &actors->free_slots.count, sizeof(uint32_t));
    WuActor *slot = wu_array_push(cx->world->heap, &actors->slots);
    if (!slot) return 0;
    *slot = (WuActor){0};
    return actors->slots.count - 1;
}

WuEntity wu_actor_create(WuContext *maker, WuStore *store) {
    WuActors *actors = maker->world->actors;
    uint32_t index =
        wu_actor_find(maker->world, maker->self) && !actors->shutting_down ? take_slot(maker, store->role) : 0;
    return index ? wu_actor_occupy(actors, maker, store, index,
                                   store->role == WU_ROLE_ENTITY ? WU_ACTOR_ENTITY : 0)
                 : (WuEntity){0};
}

bool wu_actor_place(WuWorld *world, WuEntity actor, const void *data) {
    WuStore *store = wu_actor_store(world, &world->actors->slots.items[actor.index]);
    if (!wu_store_make_room(world, store)) return false;
    wu_store_place(world, store, actor, data);
    return true;
}

bool wu_actor_retire(WuWorld *world, WuEntity actor) {
    WuActor *slot = wu_actor_alive(world, actor);
    if (slot) wu_slot_retire(world, slot);
    return slot != NULL;
}

void wu_actor_destroy(WuWorld *world, WuEntity actor) {
    wu_nodes_end_scope(world, actor.index, WU_EVERY_STATE);
    wu_actor_free(world, actor);
}
