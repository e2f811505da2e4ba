/* Only +, -, *, / and floorf are used here: IEEE 754 fixes their results, so every platform agrees. */
#include <string.h>
#include <windup/math.h>

float wu_wrap_angle(float radians) {
    if (fabsf(radians) <= WU_PI) return radians;
    if (!(fabsf(radians) < 1e9f)) return 0;
    double turns = (double)radians * 0.15915494309189535;
    turns -= (double)(int32_t)(turns + (turns < 0 ? -0.5 : 0.5));
    return (float)(turns * 6.283185307179586);
}

/* Taylor's series to the 11th power, which is exact to a float within a quarter turn of zero. */
static float sine_near_zero(float x) {
    float square = x * x;
    float tail = 1.0f / 362880 - square * (1.0f / 39916800.0f);
    tail = 1.0f / 120 + square * (-1.0f / 5040 + square * tail);
    return wu_clamp(x + x * square * (-1.0f / 6 + square * tail), -1, 1);
}

float wu_sin(float radians) {
    float x = wu_wrap_angle(radians);
    if (x > WU_PI / 2) x = WU_PI - x;
    if (x < -WU_PI / 2) x = -WU_PI - x;
    return sine_near_zero(x);
}

float wu_cos(float radians) {
    float x = fabsf(wu_wrap_angle(radians));
    return x == 0 ? 1 : sine_near_zero(WU_PI / 2 - x);
}

/* For 0 <= t <= 1. Above tan(pi/8) it is taken about pi/4, so that the series needs few terms. */
static float arctangent(float t) {
    float base = 0;
    if (t > 0.41421356f) {
        base = WU_PI / 4;
        t = (t - 1) / (t + 1);
    }
    float square = t * t;
    float tail = 1.0f / 9 + square * (-1.0f / 11 + square * (1.0f / 13));
    tail = 1.0f / 5 + square * (-1.0f / 7 + square * tail);
    return base + t + t * square * (-1.0f / 3 + square * tail);
}

float wu_atan2(float y, float x) {
    float across = fabsf(x), up = fabsf(y);
    if (across == 0 && up == 0) return 0;
    float angle = up > across ? WU_PI / 2 - arctangent(across / up) : arctangent(up / across);
    if (x < 0) angle = WU_PI - angle;
    return y < 0 ? -angle : angle;
}

float wu_exp(float x) {
    if (!(x > -87)) return 0;
    if (x > 88) return INFINITY;
    /* e^x = 2^n e^r, with r small. ln 2 is split so that n times its first part is exact. */
    float n = floorf(x * 1.44269504f + 0.5f);
    float r = (x - n * 0.693359375f) + n * 2.12194440e-4f;
    float series = 1;
    for (int term = 7; term > 0; term--) series = 1 + series * r / (float)term;
    uint32_t bits = (uint32_t)((int32_t)n + 127) << 23;
    float power;
    memcpy(&power, &bits, sizeof power);
    return series * power;
}

float wu_turn_towards(float from, float to, float step) {
    return wu_wrap_angle(from + wu_clamp(wu_wrap_angle(to - from), -step, step));
}

WuVec3 wu_rotate(WuVec3 v, float yaw) {
    float sine = wu_sin(yaw), cosine = wu_cos(yaw);
    return wu_vec3(v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine);
}
