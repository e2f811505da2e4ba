/* Actors and their rows, in the hash and in saves. Handles keep their numbers, and rows their order. */
#include "kernel/saved.h"

bool wu_code_actor(WuCoder *coder, const char *name, uint32_t *index, uint8_t flags) {
    const WuActors *actors = coder->world->actors;
    wu_code_below(coder, name, *index, actors->slots.count);
    const WuActor *slot = &actors->slots.items[*index];
    return wu_code_require(coder, slot->generation & 1 && (slot->flags & flags) == flags,
                           "there is no such entity, form or machine");
}

bool wu_code_state(WuCoder *coder, const char *name, const WuStore *store, uint8_t *state) {
    const WuLoadedStore *loaded = wu_loading(coder) ? &coder->actors->stores[store->index] : NULL;
    uint8_t saved = *state;
    wu_code_within(coder, name, saved, 0, loaded ? loaded->state_count : UINT8_MAX);
    *state = loaded ? loaded->states[saved] : saved;
    return *state || !saved;
}

static void code_slot(WuCoder *coder, uint32_t index) {
    WuActors *actors = coder->world->actors;
    WuActor *slot = &actors->slots.items[index];
    /* These two are made with the world. */
    if (index == actors->root.index || index == actors->procedures.index) return;
    wu_code(coder, "generation", slot->generation);
    if (!(slot->generation & 1)) return;
    wu_code_within(coder, "store", slot->store, 2, (int64_t)actors->stores.count - 1);
    if (!wu_code_ok(coder)) return;
    /* A procedure state that has gone is replaced once it is known which are active. */
    wu_code(coder, "procedure", slot->procedure);
    if (!wu_loading(coder)) return;
    WuStore *store = wu_actor_store(coder->world, slot);
    store->alive++;
    if (store->role == WU_ROLE_ENTITY) slot->flags = WU_ACTOR_ENTITY;
    if (index >= WU_FIRST_FORM_SLOT && index < WU_FIRST_OPEN_SLOT)
        actors->free_form_slots &= ~((uint64_t)1 << (index - WU_FIRST_FORM_SLOT));
    const char *lost = coder->actors->stores[store->index].lost;
    if (lost) coder->actors->marks[index] |= WU_MARK_LOST;
    if (lost && *lost) wu_code_pass_over(coder, "there is no type \"%s\" now", lost);
}

static void code_free_slots(WuCoder *coder) {
    WuActors *actors = coder->world->actors;
    if (!wu_array_reserve(coder->world->heap, &actors->free_slots, wu_loading(coder) ? actors->slots.count : 0))
        wu_code_starve(coder);
    if (wu_loading(coder)) wu_heap_limit(actors->free_slots.items, &actors->free_slots.count, sizeof(uint32_t));
    wu_code_below(coder, "free count", actors->free_slots.count, actors->slots.count);
    for (uint32_t i = 0; i < actors->free_slots.count && wu_code_ok(coder); i++) {
        uint32_t index = wu_code_within(coder, "free", actors->free_slots.items[i], WU_FIRST_OPEN_SLOT,
                                        actors->slots.count - 1);
        if (wu_code_require(coder, !(actors->slots.items[index].generation & 1) && !coder->actors->marks[index],
                            "this slot is not free") &&
            wu_loading(coder))
            coder->actors->marks[index] = WU_MARK_CLAIMED;
    }
}

static void code_owners(WuCoder *coder, WuStore *store) {
    WuWorld *world = coder->world;
    uint32_t count = store->count;
    wu_code_within(coder, "row count", count, 0, store->alive);
    for (uint32_t row = 0; row < count; row++) {
        uint32_t index = wu_loading(coder) ? 0 : store->owners[row].index;
        if (!wu_code_actor(coder, "row", &index, 0)) return;
        const WuActor *slot = &world->actors->slots.items[index];
        if (wu_loading(coder) &&
            wu_code_require(coder, slot->store == store->index && !(slot->flags & WU_ACTOR_PLACED),
                            "this one belongs in another row") &&
            !wu_actor_place(world, wu_actor_at(world, index), NULL))
            wu_code_starve(coder);
    }
}

void wu_actors_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    WuActors *actors = world->actors;
    uint32_t count = actors->slots.count;
    wu_code_within(coder, "count", count, WU_FIRST_OPEN_SLOT + 1, WU_FIRST_OPEN_SLOT + WU_MAX_ENTITIES + 1);
    if (wu_loading(coder)) {
        if (!wu_array_reserve(world->heap, &actors->slots, count)) wu_code_starve(coder);
        if (wu_code_ok(coder)) coder->actors->marks = wu_code_allocate(coder, count, 1);
        if (!wu_code_ok(coder)) return;
        memset(actors->slots.items + actors->slots.count, 0, (count - actors->slots.count) * sizeof(WuActor));
        actors->slots.count = count;
    }
    for (uint32_t index = 1; index < count && wu_code_ok(coder); index++) code_slot(coder, index);
    code_free_slots(coder);
    for (uint32_t i = 2; i < actors->stores.count && wu_code_ok(coder); i++)
        code_owners(coder, actors->stores.items[i]);
}

void wu_rows_state(WuCoder *coder) {
    const WuActors *actors = coder->world->actors;
    for (uint32_t i = 0; i < actors->stores.count; i++) {
        const WuStore *store = actors->stores.items[i];
        if (store->indirect || (wu_loading(coder) && coder->actors->stores[i].lost)) continue;
        for (uint32_t row = 0; row < store->count && wu_code_ok(coder); row++)
            wu_code_data(coder, store->type, wu_store_data(store, row));
    }
}
