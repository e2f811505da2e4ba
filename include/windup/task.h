/* Tasks: stackless coroutines that end with their scope.
 *
 *     static void fall_and_leave(WuContext *cx) {
 *         WU_BEGIN(cx);
 *         wu_play_clip(cx, "die", 0.1f);
 *         WU_WAIT(cx, 1.5f);
 *         wu_hide(cx, cx->self);
 *         WU_END(cx);
 *     }
 *
 * C's locals die at a wait: keep what must last in wu_locals. Code above WU_BEGIN runs at every resume, which
 * is the place to fetch pointers. One wait a line, and none inside a `switch` (that is reported). */
#ifndef WINDUP_TASK_H
#define WINDUP_TASK_H

#include <windup/event.h>

WU_EXTERN_C_BEGIN

WU_HANDLE(WuTask);

/* Starts a task in the present scope. It first runs at the next settle point. */
#define wu_start(cx, task) wu_start_task(cx, WU_NAMED_HOOK(task), NULL, 0)
#define wu_start_with(cx, task, T, ...) \
    wu_start_task_with(cx, WU_NAMED_HOOK(task), &(T)__VA_ARGS__, sizeof(T), #T)
/* The running task's own T, which lasts across waits: as given to wu_start_with, or else zeroed. A save holds
 * it by its fields if T is declared with WU_DECLARE_DATA, and otherwise as bytes, which must hold no pointer.
 */
#define wu_locals(cx, T) ((T *)wu_task_locals(cx, sizeof(T), #T))
/* After WU_WAIT_EVENT and until the next wait: the event. Otherwise NULL. */
#define wu_received(cx, T) ((const T *)wu_task_received(cx, WU_INFO(T)))

/* clang-format off */
#define WU_BEGIN(cx) switch (wu_task_resume_point(cx, __func__)) { default: wu_task_lost(cx); return; case 0:
#define WU_END(cx) } (void)(cx)
#define WU_SUSPEND(text, call) do { \
    { WU_RECORD(wu_wait, {WU_NAME_OF_WAIT, __LINE__, __func__, __FILE__, text, NULL, NULL, NULL}); call; } \
    return; case __LINE__:; } while (0)
/* clang-format on */

#define WU_WAIT(cx, seconds) WU_SUSPEND("wait " #seconds, wu_task_wait(cx, &wu_wait, seconds))
#define WU_WAIT_REAL(cx, seconds) WU_SUSPEND("real " #seconds, wu_task_wait_real(cx, &wu_wait, seconds))
/* Until the next tick in which the task's owner updates. */
#define WU_YIELD(cx) WU_SUSPEND("yield ", wu_task_yield(cx, &wu_wait))
#define WU_WAIT_EVENT(cx, T) WU_SUSPEND("event " #T, wu_task_wait_event(cx, &wu_wait, WU_INFO(T)))
/* Tests the condition now, and then once a tick. */
#define WU_WAIT_UNTIL(cx, condition) \
    while (!(condition)) WU_SUSPEND("until " #condition, wu_task_yield(cx, &wu_wait))

WuTask wu_start_task(WuContext *cx, WuHook *task, const void *locals, size_t size);
/* True the first time only. */
bool wu_task_cancel(WuContext *cx, WuTask task);
bool wu_task_running(WuContext *cx, WuTask task);

/* What the macros call. */
WuTask wu_start_task_with(WuContext *cx, WuHook *task, const void *locals, size_t size, const char *type);
void *wu_task_locals(WuContext *cx, size_t size, const char *type);
const void *wu_task_received(WuContext *cx, const WuEventType *type);
int wu_task_resume_point(WuContext *cx, const char *function);
void wu_task_lost(WuContext *cx);
void wu_task_wait(WuContext *cx, const WuName *wait, float seconds);
void wu_task_wait_real(WuContext *cx, const WuName *wait, float seconds);
void wu_task_yield(WuContext *cx, const WuName *wait);
void wu_task_wait_event(WuContext *cx, const WuName *wait, const WuEventType *type);

WU_EXTERN_C_END

#endif
