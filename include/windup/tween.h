/* Tweens: a value goes from what it is to another, over time. A tween belongs to the scope that starts it, and
 * if that ends first, the value stays where it has got to.
 *
 *     wu_tween_position(cx, door, open_place, 0.5f, .ease = WU_EASE_BOUNCE);
 *     wu_tween_widget_scale(cx, "gold", 1.4f, 0.2f, .from = true);
 *     WU_WAIT_TWEEN(cx, wu_tween_field(cx, Round, shown_score, round->score, 1));
 *
 * After the value come the seconds, and then any members of WuTweening. As a tween begins, it ends any other of
 * the same value. Each call returns null if its target has gone, or (an error) for a number that isn't finite.
 */
#ifndef WINDUP_TWEEN_H
#define WINDUP_TWEEN_H

#include <windup/ease.h>
#include <windup/task.h>

WU_EXTERN_C_BEGIN

WU_HANDLE(WuTween);

#define WU_FOREVER (-1)

typedef struct WuTweening {
    float seconds;
    WuEase ease;
    float delay;    /* Seconds before it begins. It takes its starting value then. */
    int repeats;    /* How many more times it runs, or WU_FOREVER. */
    bool yoyo;      /* Each run goes there and back, and takes twice the seconds. */
    bool by;        /* The value is added to the present one. */
    bool from;      /* It jumps to the value at once, and goes to the present one. */
    bool real_time; /* It goes on in a pause. So it is anyway for widgets, and for a form's fields. */
} WuTweening;
#define WU_TWEENING(...) (&(WuTweening){.seconds = __VA_ARGS__})

/* An entity's pose, relative to its parent if it has one. The yaw goes the short way round, unless it is `by`.
 */
#define wu_tween_position(cx, entity, to, ...) wu_start_position_tween(cx, entity, to, WU_TWEENING(__VA_ARGS__))
#define wu_tween_yaw(cx, entity, to, ...) wu_start_yaw_tween(cx, entity, to, WU_TWEENING(__VA_ARGS__))
#define wu_tween_tilt(cx, entity, pitch, roll, ...) \
    wu_start_tilt_tween(cx, entity, pitch, roll, WU_TWEENING(__VA_ARGS__))
#define wu_tween_scale(cx, entity, to, ...) wu_start_scale_tween(cx, entity, to, WU_TWEENING(__VA_ARGS__))

/* The wu_tint and wu_opacity that this scope gives `cx->self`. They stay, when the tween is over, until the
 * scope ends. */
#define wu_tween_tint(cx, to, ...) wu_start_tint_tween(cx, to, WU_TWEENING(__VA_ARGS__))
#define wu_tween_opacity(cx, to, ...) wu_start_opacity_tween(cx, to, WU_TWEENING(__VA_ARGS__))

/* A widget of the form whose context this is, as wu_set_widget_position and its like set it. */
#define wu_tween_widget_position(cx, path, to, ...) \
    wu_start_widget_position_tween(cx, path, to, WU_TWEENING(__VA_ARGS__))
#define wu_tween_widget_size(cx, path, to, ...) \
    wu_start_widget_size_tween(cx, path, to, WU_TWEENING(__VA_ARGS__))
#define wu_tween_widget_scale(cx, path, to, ...) \
    wu_start_widget_scale_tween(cx, path, to, WU_TWEENING(__VA_ARGS__))
#define wu_tween_widget_turn(cx, path, to, ...) \
    wu_start_widget_turn_tween(cx, path, to, WU_TWEENING(__VA_ARGS__))
#define wu_tween_widget_opacity(cx, path, to, ...) \
    wu_start_widget_opacity_tween(cx, path, to, WU_TWEENING(__VA_ARGS__))

/* A number, vector or colour in the data of `cx->self` if that is a T, and otherwise in the shared T. It must
 * be among the WU_FIELDS, and may be an array's element or lie within structs: `hand[2].glow`. */
#define wu_tween_field(cx, T, member, to, ...) \
    wu_start_field_tween(cx, WU_TYPE(T), offsetof(T, member), (__typeof__(((T *)0)->member)[]){to}, \
                         sizeof(((T *)0)->member), WU_TWEENING(__VA_ARGS__))

bool wu_tween_running(WuContext *cx, WuTween tween);
/* Ends it where it is; or at its last value, which for one that never ends is its first. True the first time
 * only. */
bool wu_tween_end(WuContext *cx, WuTween tween);
bool wu_tween_finish(WuContext *cx, WuTween tween);

/* In a task: waits until the tween has ended, however it ends. `tween` may be the call that starts it. */
#define WU_WAIT_TWEEN(cx, tween) \
    do { \
        wu_task_follow_tween(cx, tween); \
        while (wu_task_tween_running(cx)) WU_SUSPEND("tween " #tween, wu_task_yield(cx, &wu_wait)); \
    } while (0)

/* What the macros call. */
WuTween wu_start_position_tween(WuContext *cx, WuEntity entity, WuVec3 to, const WuTweening *how);
WuTween wu_start_yaw_tween(WuContext *cx, WuEntity entity, float to, const WuTweening *how);
WuTween wu_start_tilt_tween(WuContext *cx, WuEntity entity, float pitch, float roll, const WuTweening *how);
WuTween wu_start_scale_tween(WuContext *cx, WuEntity entity, float to, const WuTweening *how);
WuTween wu_start_tint_tween(WuContext *cx, WuColor to, const WuTweening *how);
WuTween wu_start_opacity_tween(WuContext *cx, float to, const WuTweening *how);
WuTween wu_start_widget_position_tween(WuContext *cx, const char *path, WuVec2 to, const WuTweening *how);
WuTween wu_start_widget_size_tween(WuContext *cx, const char *path, WuVec2 to, const WuTweening *how);
WuTween wu_start_widget_scale_tween(WuContext *cx, const char *path, float to, const WuTweening *how);
WuTween wu_start_widget_turn_tween(WuContext *cx, const char *path, float to, const WuTweening *how);
WuTween wu_start_widget_opacity_tween(WuContext *cx, const char *path, float to, const WuTweening *how);
WuTween wu_start_field_tween(WuContext *cx, const WuType *type, size_t offset, const void *to, size_t size,
                             const WuTweening *how);
void wu_task_follow_tween(WuContext *cx, WuTween tween);
bool wu_task_tween_running(WuContext *cx);

WU_EXTERN_C_END

#endif
