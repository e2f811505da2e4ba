/* Actors: whatever has hooks. Entities, forms, plain machines, the procedures and the root share one table of
 * handles, and keep their data in stores: dense rows, one store for each type and machine.
 *
 * An actor is created (a handle), placed (a row), retired (out of updates and delivery) and destroyed. Rows
 * are added and moved only at settle points, between hooks, which is why a hook's pointers hold. */
#ifndef WU_KERNEL_ACTOR_H
#define WU_KERNEL_ACTOR_H

#include "base/coder.h"
#include "base/copy.h"
#include "kernel/clock.h"

enum {
    WU_ACTOR_PLACED = 1,
    WU_ACTOR_RETIRED = 2,
    WU_ACTOR_ENTITY = 4,
    WU_ACTOR_POSED = 8,      /* Space holds something for it. Set by space. */
    WU_ACTOR_HAS_ASSET = 16, /* Set by entity. */
    WU_ACTOR_UNQUEUED = 32,  /* Retired when the queue had no room for its ending. */
    WU_ACTOR_IN_SCENE = 64,  /* It goes with a scene, or did until that ended. Set by scene. */
};

/* Slot 0 is never used, and 1 is the root's. The next 64 are for forms: space breaks ties by index, and opening
 * a menu must not change who wins a fight. */
enum { WU_FIRST_FORM_SLOT = 2, WU_FIRST_OPEN_SLOT = WU_FIRST_FORM_SLOT + 64 };

/* How many turns ahead a loop over scattered actors asks for their memory, and from how many that pays. */
enum { WU_LOOK_AHEAD = 8, WU_TOO_MANY_FOR_THE_CACHE = 8192 };

typedef struct WuActor {
    uint32_t generation; /* Odd while in use. */
    uint32_t row;
    uint32_t first_node; /* All that it owns: 0 for nothing. */
    uint16_t store;
    uint8_t flags;
    uint8_t procedure; /* The procedure state that it goes with, plus one; 0 for the root. */
} WuActor;

typedef struct WuStore {
    char *rows;
    WuEntity *owners; /* Null for a row whose actor is retired. */
    const WuType *type;
    uint32_t stride;
    uint32_t count, capacity;
    uint32_t alive; /* Created and not retired, with or without a row. */
    uint16_t index;
    bool indirect; /* Rows are pointers to the user's structs. */
    WuRole role;
    const char *name;
    /* The rows of destroyed actors, until new ones fill them or the settle point ends. It has room for all. */
    uint32_t *holes;
    uint32_t hole_count;

    /* The machine folder's columns, which move with the rows: bytes, and planes of one bit a row. */
    const struct WuMachineDefinition *machine;
    const char *(*state_name)(const struct WuStore *store, uint8_t state); /* NULL if it has no states. */
    struct WuChart *chart;
    char *extra;
    uint32_t extra_stride;
    uint64_t *planes;
    uint32_t plane_count, plane_words;
    bool planes_changed;
    WuHook *entering; /* Optional: runs in each state's scope, before its enter hook. */
} WuStore;

/* An older save whose hooks are being run, for the folders that must know what it holds. */
typedef struct WuRestorer {
    bool (*has_kind)(const struct WuRestorer *restorer, const WuType *kind);
    void (*fill_shared)(const struct WuRestorer *restorer, const WuType *type, void *object);
} WuRestorer;

typedef struct WuActors {
    WU_ARRAY(WuActor) slots;
    uint64_t free_form_slots;
    /* A stack, since a list through the slots would make each show wait for the last one's cache miss. It
     * always has room for every slot. */
    WU_ARRAY(uint32_t) free_slots;
    bool shutting_down;
    const WuRestorer *restoring;
    WU_ARRAY(WuStore *) stores;
    uint8_t updating_roles; /* A bit for each role that has a store whose states have work to do. */
    WuEntity root, procedures;
    char *stand_in;
    size_t stand_in_size;
} WuActors;

bool wu_actors_create(WuWorld *world);

/* A store never moves. `type` may be NULL for no data. For a store with a machine, see machine/machine.h. */
WuStore *wu_store_create(WuWorld *world, WuRole role, const WuType *type, const char *name);
/* Makes room for more rows. */
bool wu_store_grow(WuWorld *world, WuStore *store);
/* Closes the holes that destroyed actors left. The queue calls it at the end of a settle point. */
void wu_stores_compact(WuWorld *world);

/* A handle with no row yet, which goes with the same procedure state as `maker`. Null on failure. */
WuEntity wu_actor_create(WuContext *maker, WuStore *store);
/* Gives an actor a row, copied from `data` or zeroed. Only at a settle point. False if memory runs out. */
bool wu_actor_place(WuWorld *world, WuEntity actor, const void *data);
/* From any hook. True the first time only. */
bool wu_actor_retire(WuWorld *world, WuEntity actor);
/* Ends what a retired actor owns and frees its row and handle. Only at a settle point. */
void wu_actor_destroy(WuWorld *world, WuEntity actor);

/* Zeroed memory to hand out in place of data of the wrong type. NULL only if memory has run out too. */
void *wu_stand_in(WuWorld *world, size_t size);

/* The slot, retired or not, until the actor is destroyed; else NULL. It moves when an actor is created. */
static inline WuActor *wu_actor_find(const WuWorld *world, WuEntity actor) {
    const WuActors *actors = world->actors;
    if (actor.index >= actors->slots.count || !(actor.generation & 1)) return NULL;
    WuActor *slot = &actors->slots.items[actor.index];
    return slot->generation == actor.generation ? slot : NULL;
}

/* The slot, unless the actor is retired. */
static inline WuActor *wu_actor_alive(const WuWorld *world, WuEntity actor) {
    WuActor *slot = wu_actor_find(world, actor);
    return slot && !(slot->flags & WU_ACTOR_RETIRED) ? slot : NULL;
}

/* The handle of the actor that is now in a slot. */
static inline WuEntity wu_actor_at(const WuWorld *world, uint32_t index) {
    return (WuEntity){index, world->actors->slots.items[index].generation};
}

static inline WuStore *wu_actor_store(const WuWorld *world, const WuActor *slot) {
    return world->actors->stores.items[slot->store];
}

static inline void *wu_store_data(const WuStore *store, uint32_t row) {
    void *data = store->rows + (size_t)row * store->stride;
    return store->indirect ? *(void **)data : data;
}

static inline bool wu_is_live_entity(const WuActor *slot) {
    return slot && (slot->flags & (WU_ACTOR_ENTITY | WU_ACTOR_RETIRED)) == WU_ACTOR_ENTITY;
}

/* The second half of wu_actor_create, given a maker that exists and a free slot. */
WU_INLINE WuEntity wu_actor_occupy(WuActors *actors, const WuContext *maker, WuStore *store, uint32_t index,
                                   uint8_t flags) {
    WuActor *slots = actors->slots.items;
    uint8_t procedure =
        maker->self.index == actors->procedures.index ? maker->state : slots[maker->self.index].procedure;
    uint32_t generation = slots[index].generation + 1;
    store->alive++;
    slots[index] =
        (WuActor){.generation = generation, .store = store->index, .flags = flags, .procedure = procedure};
    return (WuEntity){index, generation};
}

/* The two halves of wu_actor_place. The second can't fail, and returns the row. */
WU_INLINE bool wu_store_make_room(WuWorld *world, WuStore *store) {
    return store->hole_count || store->count < store->capacity || wu_store_grow(world, store);
}

WU_INLINE void *wu_store_place(WuWorld *world, WuStore *store, WuEntity actor, const void *data) {
    if (store->count > WU_TOO_MANY_FOR_THE_CACHE && store->hole_count > WU_LOOK_AHEAD) {
        size_t later = store->holes[store->hole_count - WU_LOOK_AHEAD];
        WU_PREFETCH(store->rows, later * store->stride);
        WU_PREFETCH(store->owners, later * sizeof(WuEntity));
    }
    uint32_t row = store->hole_count ? store->holes[--store->hole_count] : store->count++;
    store->owners[row] = actor;
    WuActor *slot = &world->actors->slots.items[actor.index];
    slot->row = row;
    slot->flags |= WU_ACTOR_PLACED;
    if (store->extra_stride) memset(store->extra + (size_t)row * store->extra_stride, 0, store->extra_stride);
    char *place = store->rows + (size_t)row * store->stride;
    if (data) wu_copy(place, data, store->stride);
    else memset(place, 0, store->stride);
    return place;
}

/* As wu_actor_retire, for a slot that is known to be alive. */
WU_INLINE void wu_slot_retire(WuWorld *world, WuActor *slot) {
    WuStore *store = wu_actor_store(world, slot);
    store->alive--;
    if (slot->flags & WU_ACTOR_PLACED) store->owners[slot->row] = (WuEntity){0};
    slot->flags |= WU_ACTOR_RETIRED;
}

/* As wu_actor_destroy, for an actor that owns nothing. */
WU_INLINE void wu_actor_free(WuWorld *world, WuEntity actor) {
    WuActors *actors = world->actors;
    WuActor *slot = &actors->slots.items[actor.index];
    if (slot->flags & WU_ACTOR_PLACED) {
        WuStore *store = wu_actor_store(world, slot);
        store->holes[store->hole_count++] = slot->row;
    }
    *slot = (WuActor){.generation = actor.generation + 1};
    /* A slot whose generations are spent is never used again, so no handle can ever come back. */
    if (WU_UNLIKELY(!slot->generation)) return;
    if (WU_UNLIKELY(actor.index < WU_FIRST_OPEN_SLOT))
        actors->free_form_slots |= (uint64_t)1 << (actor.index - WU_FIRST_FORM_SLOT);
    else actors->free_slots.items[actors->free_slots.count++] = actor.index;
}

/* The context of an actor's own scope. It has no data until the actor is placed. */
static inline WuContext wu_actor_context(WuWorld *world, uint32_t index) {
    const WuActor *slot = &world->actors->slots.items[index];
    WuContext cx = {.world = world, .self = {index, slot->generation}, .dt = world->clock->dt};
    if (slot->flags & WU_ACTOR_PLACED) {
        const WuStore *store = wu_actor_store(world, slot);
        cx.data = wu_store_data(store, slot->row);
        cx.type = store->type;
    }
    return cx;
}

/* A context through which nothing can be made. */
static inline WuContext wu_void_context(WuWorld *world) {
    return (WuContext){.world = world, .dt = world->clock->dt};
}

/* The root's context: for wu_report and wu_fire where no hook is running. */
static inline WuContext wu_root_context(WuWorld *world) {
    return wu_actor_context(world, world->actors->root.index);
}

/* A macro, so that the WuTrace isn't built unless someone observes. */
#define wu_trace(world, ...) \
    (WU_UNLIKELY((world)->observer.trace != NULL) ? wu_tell_observer(world, __VA_ARGS__) : (void)0)
void wu_tell_observer(WuWorld *world, WuTrace trace);

#endif
