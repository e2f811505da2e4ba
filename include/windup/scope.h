/* Scopes: everything has an owner and ends with it.
 *
 * A listener, timer, task, hold, looping sound, movement order, tint or open form belongs to the scope whose
 * hook made it: one entry of a state, one showing of an entity, one opening of a form, one status. To name
 * another owner, pass that owner's context:
 *
 *     wu_after(wu_as(cx, bomb), 2, explode);
 */
#ifndef WINDUP_SCOPE_H
#define WINDUP_SCOPE_H

#include <windup/fields.h>

WU_EXTERN_C_BEGIN

/* The data of the entity, form or machine whose hook this is; good until the hook returns. Asking for the
 * wrong type is reported, and gives zeroed stand-in memory so that nothing is corrupted. */
#define wu_self(cx, T) ((T *)wu_self_data(cx, WU_TYPE(T)))

/* The context of an entity's showing, or of a scope, good until the end of the enclosing block. If that has
 * ended, the context is void: calls through it make nothing and return false or null. */
#define wu_as(cx, entity) wu_context_of_entity(cx, entity, &(WuContext){0})
#define wu_in(cx, scope) wu_context_of_scope(cx, scope, &(WuContext){0})

/* A handle to the present scope. */
WuScope wu_scope(WuContext *cx);
/* A new child of the present scope, for things that should end together and early. */
WuScope wu_scope_open(WuContext *cx);
/* Ends all that was made through the handle, at once. True the first time only. */
bool wu_scope_end(WuContext *cx, WuScope scope);
bool wu_scope_alive(WuContext *cx, WuScope scope);

/* Whether this hook runs because the world is being destroyed. */
bool wu_shutting_down(WuContext *cx);
/* Whether this hook runs to fill in what a save from an older build of the game lacks. */
bool wu_restoring(WuContext *cx);

WuContext *wu_context_of_entity(WuContext *cx, WuEntity entity, WuContext *storage);
WuContext *wu_context_of_scope(WuContext *cx, WuScope scope, WuContext *storage);
void *wu_self_mismatch(WuContext *cx, const WuType *type);

WU_INLINE void *wu_self_data(WuContext *cx, const WuType *type) {
    return WU_UNLIKELY(cx->type != type) ? wu_self_mismatch(cx, type) : cx->data;
}

WU_EXTERN_C_END

#endif
