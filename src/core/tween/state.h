/* What the files of this folder share. */
#ifndef WU_TWEEN_STATE_H
#define WU_TWEEN_STATE_H

#include "kernel/node.h"
#include "tween/tweens.h"
#include "ui/forms.h"
#include <windup/tween.h>

/* These numbers are in saves. The widgets' are in the order of WuWidgetProperty. */
typedef enum WuTweened {
    WU_TWEENED_POSITION,
    WU_TWEENED_YAW,
    WU_TWEENED_TILT,
    WU_TWEENED_SCALE,
    WU_TWEENED_TINT,
    WU_TWEENED_OPACITY,
    WU_TWEENED_OWN_FIELD,
    WU_TWEENED_SHARED_FIELD,
    WU_TWEENED_WIDGET,
    WU_TWEENED_LAST = WU_TWEENED_WIDGET + WU_WIDGET_OPACITY,
} WuTweened;

/* A value that can be tweened. */
typedef struct WuTweenTarget {
    WuTweened what;
    WuEntity actor;
    uint64_t id;        /* A widget's; a field's offset; or for a tint or opacity, the scope that gives it. */
    const WuType *type; /* Of the struct that has the field. */
} WuTweenTarget;

/* As many of these as the target has. Doubles hold any 32-bit integer. */
typedef struct WuTweenValue {
    double parts[4];
} WuTweenValue;

typedef struct WuTweenState {
    WuTweenTarget target;
    WuTweenValue from, to; /* Until it has begun, `to` is as it was given. */
    /* In the fractions of a tick that the clock counts. */
    int64_t elapsed; /* Below 0 during the delay. */
    int64_t length;
    WuEase ease;
    int repeats;
    bool yoyo, by, real_time, begun;
    uint32_t node;
    uint32_t next; /* In its bucket, plus one. */
} WuTweenState;

typedef struct WuTweens {
    WU_ARRAY(WuTweenState) all;
    /* A cache that finds the begun tween of a target: each bucket's first, plus one. */
    WU_ARRAY(uint32_t) buckets;
    uint8_t node_class;
} WuTweens;

/* tweens.c. Makes room for `count` tweens, and lists those that have begun. False if memory runs out. */
bool wu_tweens_index(WuWorld *world, uint32_t count);
WuTween wu_tween_start(WuContext *cx, WuTweenTarget target, WuTweenValue to, const WuTweening *how);

/* targets.c. `cx` is the scope of the tween. Each is false once the target has gone. */
bool wu_target_read(WuContext *cx, const WuTweenTarget *target, const WuTweenValue *goal, WuTweenValue *value);
bool wu_target_write(WuContext *cx, const WuTweenTarget *target, WuTweenValue value);

/* fields.c */
bool wu_field_target_read(WuContext *cx, const WuTweenTarget *target, WuTweenValue *value);
bool wu_field_target_write(WuContext *cx, const WuTweenTarget *target, WuTweenValue value);
/* False if this build has no such field. */
bool wu_field_target_state(WuCoder *coder, WuTweenTarget *target);

#endif
