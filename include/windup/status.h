/* Statuses: timed child scopes of an entity, such as debuffs. Whatever `begin` makes ends with the status.
 *
 *     static void freeze(WuContext *cx) { wu_tint(cx, ICE); wu_scale_speed(cx, 0); }
 *     WU_DEFINE_STATUS(frozen, .begin = freeze);
 *
 *     wu_apply(cx, enemy, &frozen, 2.0f);
 */
#ifndef WINDUP_STATUS_H
#define WINDUP_STATUS_H

#include <windup/names.h>

WU_EXTERN_C_BEGIN

/* Its hooks run at settle points, with the entity as `self`. Its address is the key: define it once. */
typedef struct WuStatus {
    const char *name;
    WuHook *begin;
    WuHook *task; /* Starts after `begin`. */
    WuHook *end;  /* Once for each `begin`, however it ends. */
    /* How many can be on one entity, each with its own clock. At the limit, applying it refreshes the one
     * that is nearest its end. 0 means 1. */
    uint32_t stacks;
} WuStatus;

/* Defines `const WuStatus variable`, with a name that saves can find it by. */
#define WU_DEFINE_STATUS(variable, ...) \
    const WuStatus variable = {.name = #variable, __VA_ARGS__}; \
    WU_REGISTER(variable, WU_NAME_OF_STATUS, .name = #variable, .descriptor = &(variable))

/* Puts a status on an entity for `seconds` (INFINITY: until removed), or refreshes it. Null if the entity
 * isn't shown. */
WuScope wu_apply(WuContext *cx, WuEntity entity, const WuStatus *status, float seconds);
/* The same, with a strength that the status's hooks read with wu_status_amount. */
WuScope wu_apply_amount(WuContext *cx, WuEntity entity, const WuStatus *status, float seconds, float amount);
float wu_status_amount(WuContext *cx);

/* How many stacks of it the entity has. A NULL status means any. */
uint32_t wu_has(WuContext *cx, WuEntity entity, const WuStatus *status);
/* Seconds until the last stack ends, or 0. */
float wu_status_remaining(WuContext *cx, WuEntity entity, const WuStatus *status);
/* Removes every stack, and returns how many. A NULL status means all. */
uint32_t wu_remove(WuContext *cx, WuEntity entity, const WuStatus *status);

WU_EXTERN_C_END

#endif
