/* Each family is one curve that ends slowly. Turned about the middle it starts slowly, and two halves do both.
 */
#include <windup/ease.h>
#include <windup/math.h>

const char *const wu_ease_names[WU_EASE_COUNT] = {
    "smooth",      "linear",        "in",        "out",           "back",
    "bounce",      "step",          "in_out",    "in_sine",       "out_sine",
    "in_out_sine", "in_cubic",      "out_cubic", "in_out_cubic",  "in_expo",
    "out_expo",    "in_out_expo",   "in_circle", "out_circle",    "in_out_circle",
    "in_back",     "in_out_back",   "in_bounce", "in_out_bounce", "in_elastic",
    "elastic",     "in_out_elastic"};

typedef float Curve(float t);

static float quadratic(float t) { return 1 - (1 - t) * (1 - t); }
static float sine(float t) { return wu_sin(t * (WU_PI / 2)); }
static float cubic(float t) { return 1 - (1 - t) * (1 - t) * (1 - t); }
static float circle(float t) { return sqrtf(t * (2 - t)); }
static float back(float t) { return 1 + (1 - t) * (1 - t) * (1.8f - 2.8f * (1 - t)); }

/* What is left halves ten times. The last 1/1024 is spread over the whole way, so that it arrives. */
static float exponential(float t) { return (1 - wu_exp(-6.9314718f * t)) * (1024.0f / 1023); }
static float elastic(float t) { return 1 - (1 - exponential(t)) * wu_cos(t * (20 * WU_PI / 3)); }

/* A fall that takes the first 60% of the time, then two hops. */
static float bounce(float t) {
    if (t < 0.6f) return t * t / 0.36f;
    if (t < 0.86f) return 1 - 8 * (t - 0.6f) * (0.86f - t);
    return 1 - 8 * (t - 0.86f) * (1 - t);
}

static float in(Curve *curve, float t) { return 1 - curve(1 - t); }
static float in_out(Curve *curve, float t) {
    return t < 0.5f ? in(curve, 2 * t) / 2 : (1 + curve(2 * t - 1)) / 2;
}

float wu_ease(WuEase ease, float t) {
    if (!(t > 0)) return 0;
    if (t >= 1) return 1;
    switch (ease) {
    case WU_EASE_SMOOTH: return wu_smoothstep(t);
    case WU_EASE_STEP: return 0;
    case WU_EASE_IN: return t * t;
    case WU_EASE_OUT: return quadratic(t);
    case WU_EASE_IN_OUT: return in_out(quadratic, t);
    case WU_EASE_IN_SINE: return in(sine, t);
    case WU_EASE_OUT_SINE: return sine(t);
    case WU_EASE_IN_OUT_SINE: return in_out(sine, t);
    case WU_EASE_IN_CUBIC: return in(cubic, t);
    case WU_EASE_OUT_CUBIC: return cubic(t);
    case WU_EASE_IN_OUT_CUBIC: return in_out(cubic, t);
    case WU_EASE_IN_EXPO: return in(exponential, t);
    case WU_EASE_OUT_EXPO: return exponential(t);
    case WU_EASE_IN_OUT_EXPO: return in_out(exponential, t);
    case WU_EASE_IN_CIRCLE: return in(circle, t);
    case WU_EASE_OUT_CIRCLE: return circle(t);
    case WU_EASE_IN_OUT_CIRCLE: return in_out(circle, t);
    case WU_EASE_IN_BACK: return in(back, t);
    case WU_EASE_BACK: return back(t);
    case WU_EASE_IN_OUT_BACK: return in_out(back, t);
    case WU_EASE_IN_BOUNCE: return in(bounce, t);
    case WU_EASE_BOUNCE: return bounce(t);
    case WU_EASE_IN_OUT_BOUNCE: return in_out(bounce, t);
    case WU_EASE_IN_ELASTIC: return in(elastic, t);
    case WU_EASE_ELASTIC: return elastic(t);
    case WU_EASE_IN_OUT_ELASTIC: return in_out(elastic, t);
    case WU_EASE_LINEAR:
    case WU_EASE_COUNT: break;
    }
    return t;
}
