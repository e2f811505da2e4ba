/* Procedures are the application's own machine (WuWorldDefinition.procedures). They update before entities
 * and while paused, and they own the entities that they show and the game-wide data that they share. */
#ifndef WINDUP_PROCEDURE_H
#define WINDUP_PROCEDURE_H

#include <windup/machine.h>

WU_EXTERN_C_BEGIN

/* Makes a T (WU_DECLARE_DATA) that any hook can reach until this scope ends. It outlasts everything else in
 * the scope, so exit and hide hooks still find it. It hides an older T meanwhile.
 *
 *     wu_share(cx, Round, {.mode = CLASSIC});
 *     wu_shared(cx, Round)->score += 10;
 */
#define wu_share(cx, T, ...) ((T *)wu_share_data(cx, WU_TYPE(T), &(T)__VA_ARGS__))
#define wu_share_from(cx, T, pointer) ((T *)wu_share_data(cx, WU_TYPE(T), WU_POINTER_TO(T, pointer)))
/* If no T is shared, that is reported and gives zeroed stand-in memory. */
#define wu_shared(cx, T) ((T *)wu_shared_data(cx, WU_TYPE(T)))
/* NULL if no T is shared. */
#define wu_find_shared(cx, T) ((T *)wu_find_shared_data(cx, WU_TYPE(T)))

/* The procedures' context, for wu_state_name and wu_in_state. To steer them, fire an event. */
#define wu_procedures(cx) wu_context_of_procedures(cx, &(WuContext){0})

/* Asks whoever steps the world to stop, with an exit status. The first request stands. */
void wu_quit(WuContext *cx, int status);
/* Whether wu_quit was called. `status` may be NULL. */
bool wu_quit_requested(const WuWorld *world, int *status);

void *wu_share_data(WuContext *cx, const WuType *type, const void *data);
void *wu_shared_data(WuContext *cx, const WuType *type);
void *wu_find_shared_data(WuContext *cx, const WuType *type);
WuContext *wu_context_of_procedures(WuContext *cx, WuContext *storage);

WU_EXTERN_C_END

#endif
