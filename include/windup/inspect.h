/* Looking into a world from outside, for traces, tests and the inspector. Nothing here changes it. */
#ifndef WINDUP_INSPECT_H
#define WINDUP_INSPECT_H

#include <windup/machine.h>
#include <windup/trace.h>

WU_EXTERN_C_BEGIN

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
