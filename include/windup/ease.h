/* Easings: how a clip or a tween speeds up and slows down on its way from one value to the next. */
#ifndef WINDUP_EASE_H
#define WINDUP_EASE_H

#include <windup/types.h>

WU_EXTERN_C_BEGIN

/* IN starts slowly, OUT ends slowly, and IN_OUT does both. These numbers are in saves and packed models. */
typedef enum WuEase {
    WU_EASE_SMOOTH, /* Gently in and out. */
    WU_EASE_LINEAR,
    WU_EASE_IN, /* This and the next are quadratic. */
    WU_EASE_OUT,
    WU_EASE_BACK,   /* Goes a little too far, and comes back. */
    WU_EASE_BOUNCE, /* Falls, and hops twice. */
    WU_EASE_STEP,   /* Stays at the start until the very end. */
    WU_EASE_IN_OUT,
    WU_EASE_IN_SINE,
    WU_EASE_OUT_SINE,
    WU_EASE_IN_OUT_SINE,
    WU_EASE_IN_CUBIC,
    WU_EASE_OUT_CUBIC,
    WU_EASE_IN_OUT_CUBIC,
    WU_EASE_IN_EXPO,
    WU_EASE_OUT_EXPO,
    WU_EASE_IN_OUT_EXPO,
    WU_EASE_IN_CIRCLE,
    WU_EASE_OUT_CIRCLE,
    WU_EASE_IN_OUT_CIRCLE,
    WU_EASE_IN_BACK,
    WU_EASE_IN_OUT_BACK,
    WU_EASE_IN_BOUNCE,
    WU_EASE_IN_OUT_BOUNCE,
    WU_EASE_IN_ELASTIC,
    WU_EASE_ELASTIC, /* Springs past the end, and rings. */
    WU_EASE_IN_OUT_ELASTIC,
    WU_EASE_COUNT,
    WU_EASE_OUT_BACK = WU_EASE_BACK,
    WU_EASE_OUT_BOUNCE = WU_EASE_BOUNCE,
    WU_EASE_OUT_ELASTIC = WU_EASE_ELASTIC,
} WuEase;

/* As files spell them: "smooth", "in_out_cubic". */
extern const char *const wu_ease_names[WU_EASE_COUNT];

/* The share of the way that is done at a share `t` of the time: exactly 0 up to 0, and exactly 1 from 1 on. */
float wu_ease(WuEase ease, float t);

WU_EXTERN_C_END

#endif
