/* What an observer of a world is told. To become one, see wu_observe in inspect.h. */
#ifndef WINDUP_TRACE_H
#define WINDUP_TRACE_H

#include <windup/fields.h>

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

/* A ray or a line of sight that the game asked about, from its start to where it ended. */
typedef struct WuRayTrace {
    WuVec3 from, to;
    bool hit;
} WuRayTrace;

/* Any callback may be NULL. `phase` is called as each begins, and with WU_PHASE_COUNT after the last. */
typedef struct WuObserver {
    void (*trace)(void *user, WuWorld *world, const WuTrace *trace);
    void (*phase)(void *user, WuPhase phase);
    void *user;
    void (*ray)(void *user, const WuRayTrace *ray);
} WuObserver;

WU_EXTERN_C_END

#endif
