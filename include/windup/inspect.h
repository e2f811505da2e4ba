/* Looking into a world from outside, for traces, tests and the inspector. Nothing here changes it. */
#ifndef WINDUP_INSPECT_H
#define WINDUP_INSPECT_H

#include <windup/machine.h>

WU_EXTERN_C_BEGIN

typedef enum WuRole {
    WU_ROLE_ROOT,
    WU_ROLE_PROCEDURE,
    WU_ROLE_FORM,
    WU_ROLE_MACHINE,
    WU_ROLE_ENTITY,
} WuRole;

typedef enum WuTraceOp {
    WU_TRACE_SHOW,
    WU_TRACE_HIDE,
    WU_TRACE_ENTER,
    WU_TRACE_EXIT,
    WU_TRACE_EVENT,
} WuTraceOp;

/* One thing that happened, told just before its hook runs. Pointers are good until the observer returns. */
typedef struct WuTrace {
    WuTraceOp op;
    uint32_t tick;
    WuEntity entity; /* Who was shown or changed state, or who sent the event. See wu_describe. */
    WuEntity target; /* Of a sent event. */
    const char *state;
    const WuType *type; /* Of the event. */
    const void *event;
} WuTrace;

typedef enum WuPhase {
    WU_PHASE_INPUT,
    WU_PHASE_FORMS,
    WU_PHASE_PROCEDURES,
    WU_PHASE_TIMERS,
    WU_PHASE_MACHINES,
    WU_PHASE_ENTITIES,
    WU_PHASE_MOVEMENT,
    WU_PHASE_ANIMATION,
    WU_PHASE_COUNT,
} WuPhase;

/* Either callback may be NULL. `phase` is called as each begins, and with WU_PHASE_COUNT after the last. */
typedef struct WuObserver {
    void (*trace)(void *user, WuWorld *world, const WuTrace *trace);
    void (*phase)(void *user, WuPhase phase);
    void *user;
} WuObserver;

/* Replaces the world's observer; a zeroed one removes it. Snapshots leave it alone. */
void wu_observe(WuWorld *world, WuObserver observer);
const char *wu_phase_name(WuPhase phase);

/* An entity, form or machine. Strings are "" and pointers NULL for what it lacks. */
typedef struct WuDescription {
    WuRole role;
    const char *kind;
    const char *group;
    const char *asset;
    const WuType *type;
    const void *data; /* Good until the world next changes. */
    const WuMachineDefinition *machine;
} WuDescription;

/* False once its hide hook has returned. */
bool wu_describe(WuWorld *world, WuEntity entity, WuDescription *description);

/* One thing that a scope owns. */
typedef struct WuOwned {
    const char *what;  /* "timer", "listener", "task", "status", "hold", "tint" and so on */
    const char *state; /* The state that it goes with, or "". */
    uint32_t depth;    /* 0, or 1 more than the child scope or task listed before it. */
    char detail[64];
} WuOwned;

/* Fills in up to `capacity` of the things that it owns, newest first, and returns how many there are. */
uint32_t wu_list_owned(WuWorld *world, WuEntity entity, WuOwned *owned, uint32_t capacity);

/* The pool of one kind, form or machine. */
typedef struct WuPoolInfo {
    WuRole role;
    const char *kind;
    const char *group;
    uint32_t alive;
    uint32_t capacity;
} WuPoolInfo;

/* False past the last pool. */
bool wu_describe_pool(WuWorld *world, uint32_t index, WuPoolInfo *pool);
/* Who has a row of a pool, or null. The first `alive` rows are taken once the world has settled. */
WuEntity wu_pool_member(WuWorld *world, uint32_t pool, uint32_t row);
/* The kind, type and data of each wu_share, oldest first. False past the last. */
bool wu_describe_shared(WuWorld *world, uint32_t index, WuDescription *description);

typedef struct WuCensus {
    uint32_t entities, forms, machines;
    uint32_t listeners, timers, tasks, holds;
    uint32_t owned; /* Everything that scopes own, the line above included. */
    size_t bytes;   /* Of the world, without its snapshots. */
} WuCensus;

WuCensus wu_census(WuWorld *world);

WU_EXTERN_C_END

#endif
