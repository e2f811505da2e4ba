/* Typed events: copied on fire, delivered at the next settle point in firing order across all types, to
 * listeners in the order they joined.
 *
 *     WU_DECLARE_EVENT(Hit, { int damage; });          WU_DECLARE_SIGNAL(GameOver);    in a header
 *     WU_DEFINE_EVENT(Hit, WU_FIELDS(Hit, damage));    WU_DEFINE_SIGNAL(GameOver);     in one .c file
 *
 *     static void on_hit(WuContext *cx, const Hit *hit);
 *     wu_listen(cx, Hit, on_hit);
 *     wu_send(cx, enemy, Hit, {.damage = 50});
 */
#ifndef WINDUP_EVENT_H
#define WINDUP_EVENT_H

#include <windup/fields.h>

WU_EXTERN_C_BEGIN

WU_HANDLE(WuListener);

typedef struct WuEventType {
    WuType type;
    /* Each sender's latest broadcast is kept while that sender lives (for a procedure: while the state that
     * fired it lasts), and a listener that joins later gets it, marked as a replay. */
    bool retained;
} WuEventType;

#define WU_DECLARE_EVENT(T, ...) WU_DECLARE(WuEventType, T, __VA_ARGS__)
#define WU_DEFINE_EVENT(T, ...) WU_DEFINE(WuEventType, T, __VA_ARGS__)
/* A signal is an event with no payload. */
#define WU_DECLARE_SIGNAL(T) WU_DECLARE_EVENT(T, WU_NO_DATA)
#define WU_DEFINE_SIGNAL(T) WU_DEFINE_EVENT(T, WU_NO_FIELDS)

/* To every listener. The `_from` forms take a pointer to an existing T. */
#define wu_fire(cx, T, ...) wu_fire_event(cx, WU_INFO(T), &(T)__VA_ARGS__)
#define wu_fire_from(cx, T, pointer) wu_fire_event(cx, WU_INFO(T), WU_POINTER_TO(T, pointer))
#define wu_signal(cx, T) wu_fire(cx, T, {0})
/* To the listeners of one entity. Dropped, with false, if that is null or has ended. */
#define wu_send(cx, target, T, ...) wu_send_event(cx, target, WU_INFO(T), &(T)__VA_ARGS__)
#define wu_send_from(cx, target, T, pointer) wu_send_event(cx, target, WU_INFO(T), WU_POINTER_TO(T, pointer))

/* Hears broadcasts, and what is sent to `cx->self`, for as long as the scope lasts. A listener added during
 * a delivery starts with the next event; one removed during it is not called. */
#define wu_listen(cx, T, listener) \
    wu_listen_event( \
        cx, WU_INFO(T), \
        _Generic((listener), void (*)(WuContext *, const T *) \
                 : (WuEventHook *)WU_NAMED(listener, void(WuContext *, const T *), WU_NAME_OF_LISTENER, #T)))

typedef void WuEventHook(WuContext *cx, const void *event);

bool wu_fire_event(WuContext *cx, const WuEventType *type, const void *event);
bool wu_send_event(WuContext *cx, WuEntity target, const WuEventType *type, const void *event);
WuListener wu_listen_event(WuContext *cx, const WuEventType *type, WuEventHook *hook);
/* Ends a listener before its scope does. True the first time only. */
bool wu_listener_end(WuContext *cx, WuListener listener);

/* In a listener: who fired the event (it may have ended since), and whether it is a retained value. */
WuEntity wu_sender(WuContext *cx);
bool wu_is_replay(WuContext *cx);

WU_EXTERN_C_END

#endif
