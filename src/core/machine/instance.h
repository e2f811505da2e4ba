/* One actor's running machine, and what the files of this folder ask of each other. */
#ifndef WU_MACHINE_INSTANCE_H
#define WU_MACHINE_INSTANCE_H

#include "kernel/node.h"
#include "kernel/queue.h"
#include "machine/chart.h"
#include "machine/machine.h"

enum {
    WU_LANE_ACTIVE = 1,
    WU_LANE_FINISHED = 2,
    WU_LANE_JUST_FINISHED = 4, /* Its `finished` rows are still to be tried. */
    WU_LANE_HAS_PAYLOAD = 8,   /* With no parcel, a load doesn't know what it was. */
    WU_LANE_RESUMED = 16,      /* Its state and age come from a save. */
    WU_LANE_FORCED = 32,       /* This and the next are of the pending request. */
    WU_LANE_CARRIES = 64,
    WU_LANE_QUEUED = 128, /* On lane 0, for the whole machine. */
};

/* An actor's lanes are its row of WuStore.extra. */
typedef struct WuLane {
    uint8_t state; /* It stays when the lane is left: that is the history. */
    uint8_t previous;
    uint8_t pending; /* The target of a request that replaces this lane's state. */
    uint8_t flags;
    uint32_t entered; /* As wu_now. */
} WuLane;

/* Good while one job runs, since rows are neither added nor moved then. */
typedef struct WuInstance {
    WuWorld *world;
    WuStore *store;
    const WuChart *chart;
    WuLane *lanes;
    WuEntity self;
    uint32_t row;
} WuInstance;

typedef struct WuPayload {
    const WuEventType *type; /* NULL for none. */
    const void *data;
} WuPayload;

/* An actor whose exit hooks are running. Exits nest when a procedure's end takes its entities with it. */
typedef struct WuExiting {
    const WuLane *lanes;
    const struct WuExiting *outer;
} WuExiting;

/* A wave is run before any row moves, so it can name rows, and look ahead at them. */
typedef struct WuAsker {
    WuStore *store;
    uint32_t row, index;
} WuAsker;
typedef WU_ARRAY(WuAsker) WuWave;

typedef struct WuMachines {
    WuWave asked, moving;       /* Machines with a request or a finish to act on: the next wave, and this. */
    WU_ARRAY(WuStore *) stores; /* Those with states. */
    WuPayload trigger;          /* The event whose rows are being tried. */
    const WuExiting *exiting;
    WuStore *updating; /* Whose states update now, or did last. */
    WuSharedReader *shared;
    uint8_t payload_class, delay_class, plain_class;
    uint8_t bits_of[256][8], bit_counts[256]; /* The places of each byte's set bits, and how many. */
} WuMachines;

static inline WuInstance wu_instance_at(WuWorld *world, WuStore *store, uint32_t row, WuEntity self) {
    WuLane *lanes = (WuLane *)(void *)(store->extra + (size_t)row * store->extra_stride);
    return (WuInstance){world, store, store->chart, lanes, self, row};
}

/* False if the actor has gone, has no row yet or has no states. */
static inline bool wu_instance_find(WuWorld *world, WuEntity actor, WuInstance *instance) {
    const WuActor *slot = wu_actor_find(world, actor);
    if (!slot || !(slot->flags & WU_ACTOR_PLACED) || !wu_actor_store(world, slot)->chart) return false;
    *instance = wu_instance_at(world, wu_actor_store(world, slot), slot->row, actor);
    return true;
}

/* The same for a context. An update hook's data tells its row, which spares a cache miss on its slot. */
WU_INLINE bool wu_instance_of(WuContext *cx, WuInstance *instance) {
    WuStore *store = cx->world->machines->updating;
    uintptr_t offset = store ? (uintptr_t)cx->data - (uintptr_t)store->rows : 0;
    if (store && offset < (uintptr_t)store->count * store->stride && offset <= UINT32_MAX) {
        uint32_t row = (uint32_t)offset / store->stride;
        *instance = wu_instance_at(cx->world, store, row, cx->self);
        if (wu_same(store->owners[row], cx->self)) return true;
    }
    return wu_instance_find(cx->world, cx->self, instance);
}

static inline bool wu_instance_retired(const WuInstance *instance) {
    return wu_is_null(instance->store->owners[instance->row]);
}

static inline WuLane *wu_lane_of(const WuInstance *instance, uint8_t state) {
    return &instance->lanes[instance->chart->states[state].lane];
}

static inline bool wu_is_active(const WuInstance *instance, uint8_t state) {
    const WuLane *lane = wu_lane_of(instance, state);
    return !state || (lane->state == state && lane->flags & WU_LANE_ACTIVE);
}

/* A lane of a state that hasn't been entered. It may hold a request that goes with an outer lane's. */
static inline bool wu_lane_is_ahead(const WuInstance *instance, uint8_t lane) {
    return !wu_is_active(instance, instance->chart->lanes[lane].parent);
}

/* The innermost active state below `state`, through first regions; or `state` itself. */
static inline uint8_t wu_innermost(const WuInstance *instance, uint8_t state) {
    while (instance->chart->states[state].lane_count) {
        const WuLane *lane = &instance->lanes[instance->chart->states[state].first_lane];
        if (!(lane->flags & WU_LANE_ACTIVE)) break;
        state = lane->state;
    }
    return state;
}

static inline uint32_t wu_ticks_in(const WuInstance *instance, uint8_t state) {
    return wu_clock_now(instance->world->clock) - wu_lane_of(instance, state)->entered;
}

static inline WuContext wu_state_context(const WuInstance *instance, uint8_t state) {
    return (WuContext){.world = instance->world,
                       .self = instance->self,
                       .dt = instance->world->clock->dt,
                       .data = wu_store_data(instance->store, instance->row),
                       .type = instance->store->type,
                       .state = state};
}

/* Each state with work to do has two planes: the rows that are in it, and those that were as the tick began. */
static inline uint64_t *wu_active_plane(const WuStore *store, uint8_t plane) {
    return store->planes + (size_t)plane * store->plane_words;
}

static inline uint64_t *wu_ready_plane(const WuStore *store, uint8_t plane) {
    return wu_active_plane(store, plane) + (size_t)store->chart->plane_count * store->plane_words;
}

WU_INLINE void wu_instance_mark(const WuInstance *instance, uint8_t state, bool active) {
    uint8_t plane = instance->chart->states[state].plane;
    if (plane == WU_NO_PLANE) return;
    uint64_t bit = (uint64_t)1 << instance->row % 64;
    uint32_t word = instance->row / 64;
    if (active) {
        wu_active_plane(instance->store, plane)[word] |= bit;
        instance->store->planes_changed = true;
    } else {
        wu_active_plane(instance->store, plane)[word] &= ~bit;
        wu_ready_plane(instance->store, plane)[word] &= ~bit;
    }
}

/* Puts the machine on the list for the next flush. */
WU_INLINE bool wu_instance_enlist(const WuInstance *instance) {
    if (instance->lanes[0].flags & WU_LANE_QUEUED) return true;
    WuAsker *entry = wu_array_push(instance->world->heap, &instance->world->machines->asked);
    if (WU_UNLIKELY(!entry)) return false;
    *entry = (WuAsker){instance->store, instance->row, instance->self.index};
    instance->lanes[0].flags |= WU_LANE_QUEUED;
    return instance->world->queue->urgent = true;
}

/* request.c. False if the request is void or loses. */
bool wu_instance_request(const WuInstance *instance, uint8_t target, bool force, WuPayload payload);
void wu_instance_drop_request(const WuInstance *instance, uint8_t lane);
/* The lane whose state must be left to reach `target`. */
uint8_t wu_instance_lane_for(const WuInstance *instance, uint8_t target);
/* Whether an outer lane's request leads to the state that has this lane. */
bool wu_instance_will_reach(const WuInstance *instance, uint8_t lane);
/* Whether a lane's pending request is held back by a state that must finish. */
bool wu_instance_waits(const WuInstance *instance, uint8_t lane);

/* transition.c. Makes every pending transition. Runs hooks. */
void wu_machines_flush(WuWorld *world);

/* rows.c. Tries a state's rows of one trigger, in order, until one is taken. Runs hooks. */
bool wu_rows_try(const WuInstance *instance, uint8_t state, WuTrigger trigger);
void wu_rows_arm_timeouts(const WuInstance *instance, uint8_t state);
void wu_rows_hear(WuWorld *world, const WuEventType *type, WuEntity target, const void *event);

/* payload.c. A parcel is a node that holds a payload for a lane's request, a state, or a delayed row. */
typedef struct WuParcel {
    _Alignas(16) const WuEventType *type;
    uint32_t key; /* A lane, or a row. */
} WuParcel;
void wu_parcels_create(WuWorld *world);
uint32_t wu_parcel_add(WuContext *cx, uint8_t class_index, uint32_t key, WuPayload payload);
/* The node of an actor's parcel in one state with that key, or 0. */
uint32_t wu_parcel_find(const WuInstance *instance, uint8_t class_index, uint8_t state, uint32_t key);

/* update.c */
void wu_updates_create(WuMachines *machines);

/* task.c. Starts a state's task as if `ticks` ago, unless it is running. Runs a hook. */
void wu_state_task_make_up(WuContext *cx, WuHook *hook, uint32_t ticks);

/* plain.c and saved_plain.c */
typedef struct WuPlainStart {
    WuEntity actor;
    void *data;
} WuPlainStart;
extern const WuJobClass wu_plain_starting;
void wu_plain_start_state(WuCoder *coder, const void *job);
void wu_plain_machines_create(WuWorld *world);

#endif
