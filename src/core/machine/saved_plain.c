/* Plain machines in the hash and in saves. A machine points to its struct, and no address lasts into another
 * process. A struct within shared data is found again by its place there. Any other is found if the world that
 * a load replaces runs the same machine; failing that, the loaded world keeps a copy of its own. */
#include "kernel/saved.h"
#include "machine/instance.h"

typedef struct Carried {
    const WuType *type;
    const WuMachineDefinition *machine;
    void *data;
    void *loaded; /* What is to be written there. */
    const WuCoder *taker;
} Carried;

typedef struct WuCarriedMachines {
    uint32_t count;
    Carried items[];
} WuCarriedMachines;

void wu_plain_machines_look_in(WuWorld *world, WuSharedReader *shared) { world->machines->shared = shared; }

WuCarriedMachines *wu_plain_machines_carry(WuWorld *world, WuSave *scratch) {
    const WuActors *actors = world->actors;
    size_t count = 0;
    for (uint32_t i = 0; i < actors->stores.count; i++)
        if (actors->stores.items[i]->indirect) count += actors->stores.items[i]->count;
    WuCarriedMachines *carried = wu_save_allocate(scratch, 1, sizeof *carried + count * sizeof(Carried));
    for (uint32_t i = 0; carried && i < actors->stores.count; i++) {
        const WuStore *store = actors->stores.items[i];
        for (uint32_t row = 0; store->indirect && row < store->count; row++)
            if (!wu_heap_contains(world->heap, (uintptr_t)wu_store_data(store, row)))
                carried->items[carried->count++] =
                    (Carried){store->type, store->machine, .data = wu_store_data(store, row)};
    }
    return carried;
}

/* Walks the structs of one type within another, until it has passed `*left` of them or has come to `wanted`. */
static void *find_within(const WuType *type, char *data, const WuType *inner, const void *wanted,
                         uint32_t *left) {
    if (type == inner) return data == wanted || (*left)-- == 0 ? data : NULL;
    for (const WuField *field = type->fields; field && field < type->fields + type->field_count; field++) {
        for (uint32_t at = 0; field->type == WU_FIELD_STRUCT && at < field->size; at += field->inner->size) {
            void *found = find_within(field->inner, data + field->offset + at, inner, wanted, left);
            if (found) return found;
        }
    }
    return NULL;
}

/* False if it isn't within shared data. */
static bool code_place(WuCoder *coder, const WuType *type, void **data) {
    const WuWorld *world = coder->world;
    const WuType *outer = NULL;
    void *shared = NULL;
    uint32_t number = 0, place = 0;
    for (uint32_t i = 0; !wu_loading(coder) && !number && world->machines->shared(world, i, &outer, &shared);
         i++) {
        uint32_t left = UINT32_MAX;
        if ((uintptr_t)*data - (uintptr_t)shared < outer->size &&
            find_within(outer, shared, type, *data, &left))
            number = i + 1, place = UINT32_MAX - left;
    }
    if (!wu_code(coder, "shared", number)) return false;
    wu_code(coder, "place", place);
    if (wu_loading(coder) && world->machines->shared(world, number - 1, &outer, &shared))
        *data = find_within(outer, shared, type, NULL, &place);
    return true;
}

static void *find_outside(WuCoder *coder, const WuStore *store, void *loaded) {
    WuCarriedMachines *carried = coder->carried->machines;
    for (Carried *each = carried->items; each < carried->items + carried->count; each++) {
        if (each->type != store->type || each->machine != store->machine || each->taker == coder) continue;
        each->loaded = loaded;
        each->taker = coder;
        return each->data;
    }
    wu_code_pass_over(coder,
                      "the machine %s now runs over a copy of its %s: keep that in shared data, or start "
                      "the machine before loading",
                      store->name, store->type->name);
    return loaded;
}

static void code_struct(WuCoder *coder, const WuStore *store, uint32_t actor, void **data) {
    bool is_shared = code_place(coder, store->type, data);
    if (!wu_loading(coder)) {
        if (!is_shared) wu_code_data(coder, store->type, *data);
        return;
    }
    if (*data) return;
    *data = wu_cell_take(coder->world->heap, store->type->size);
    if (!*data) {
        wu_code_starve(coder);
    } else if (is_shared || coder->actors->stores[store->index].lost) {
        if (!is_shared) wu_code_data(coder, store->type, *data);
        coder->actors->marks[actor] |= WU_MARK_LOST;
    } else {
        wu_code_data(coder, store->type, *data);
        *data = find_outside(coder, store, *data);
    }
}

void wu_plain_machines_state(WuCoder *coder) {
    const WuActors *actors = coder->world->actors;
    for (uint32_t i = 0; i < actors->stores.count; i++) {
        const WuStore *store = actors->stores.items[i];
        for (uint32_t row = 0; store->indirect && row < store->count && wu_code_ok(coder); row++)
            if (!wu_is_null(store->owners[row]))
                code_struct(coder, store, store->owners[row].index, &((void **)(void *)store->rows)[row]);
    }
}

void wu_plain_start_state(WuCoder *coder, const void *job) {
    const WuWorld *world = coder->world;
    WuPlainStart start = job ? *(const WuPlainStart *)job : (WuPlainStart){0};
    bool wanted = wu_actor_alive(world, start.actor) != NULL;
    if (!wu_code(coder, "wanted", wanted) || !wu_code_actor(coder, "machine", &start.actor.index, 0)) return;
    uint32_t index = start.actor.index;
    const WuActor *slot = &world->actors->slots.items[index];
    if (!wu_code_require(coder,
                         wu_actor_store(world, slot)->indirect && !(slot->flags & WU_ACTOR_PLACED) &&
                             !(coder->actors->marks[index] & WU_MARK_CLAIMED),
                         "this machine has started"))
        return;
    if (wu_loading(coder)) coder->actors->marks[index] |= WU_MARK_CLAIMED;
    start.actor = wu_actor_at(world, index);
    code_struct(coder, wu_actor_store(world, slot), index, &start.data);
    wu_code_job(coder, &wu_plain_starting, &start, sizeof start, 0);
}

void wu_plain_machines_commit(WuCoder *coder) {
    const WuCarriedMachines *carried = coder->carried->machines;
    for (const Carried *each = carried->items; each < carried->items + carried->count; each++) {
        const WuDataPlan *plan = each->taker == coder ? wu_loaded_plan(coder, each->type) : NULL;
        if (plan) wu_plan_copy(plan, WU_FROM_SAVE, each->data, each->loaded);
    }
}
