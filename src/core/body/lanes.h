/* Four floats at a time, on the compiler's vector types. Each operation is IEEE 754's, lane by lane, and no
 * lane sees another, so the results are those of scalar code on any CPU. */
#ifndef WU_BODY_LANES_H
#define WU_BODY_LANES_H

#include <string.h>
#include <windup/math.h>

#define WU_LANES 4

typedef float WuLanes __attribute__((vector_size(16)));
/* What comparisons give: all ones for true. */
typedef int32_t WuMask __attribute__((vector_size(16)));

#ifdef __clang__
#define WU_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define WU_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (WuMask){__VA_ARGS__})
#endif

WU_INLINE WuLanes wu_lanes(float value) { return (WuLanes){value, value, value, value}; }

WU_INLINE WuLanes wu_lanes_load(const void *from) {
    WuLanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

WU_INLINE void wu_lanes_store(void *to, WuLanes lanes) { memcpy(to, &lanes, sizeof lanes); }

/* `value` where the mask is set, else 0. */
WU_INLINE WuLanes wu_lanes_if(WuMask mask, WuLanes value) { return (WuLanes)(mask & (WuMask)value); }

WU_INLINE WuLanes wu_lanes_pick(WuMask mask, WuLanes yes, WuLanes no) {
    return (WuLanes)((mask & (WuMask)yes) | (~mask & (WuMask)no));
}

WU_INLINE WuLanes wu_lanes_negate(WuMask mask, WuLanes value) {
    return (WuLanes)((WuMask)value ^ (mask & INT32_MIN));
}
WU_INLINE WuLanes wu_lanes_abs(WuLanes value) { return (WuLanes)((WuMask)value & INT32_MAX); }
WU_INLINE WuMask wu_lanes_truncate(WuLanes value) { return __builtin_convertvector(value, WuMask); }
WU_INLINE WuLanes wu_lanes_from(WuMask integers) { return __builtin_convertvector(integers, WuLanes); }

/* The vector types have no operators for these four, and compilers don't find x86's instructions unaided. */
#ifdef __SSE2__
WU_INLINE WuLanes wu_lanes_min(WuLanes a, WuLanes b) { return __builtin_ia32_minps(a, b); }
WU_INLINE WuLanes wu_lanes_max(WuLanes a, WuLanes b) { return __builtin_ia32_maxps(a, b); }
WU_INLINE WuLanes wu_lanes_root(WuLanes a) { return __builtin_ia32_sqrtps(a); }
WU_INLINE uint32_t wu_mask_bits(WuMask mask) { return (uint32_t)__builtin_ia32_movmskps((WuLanes)mask); }
#else
WU_INLINE WuLanes wu_lanes_min(WuLanes a, WuLanes b) { return wu_lanes_pick(a < b, a, b); }
WU_INLINE WuLanes wu_lanes_max(WuLanes a, WuLanes b) { return wu_lanes_pick(a > b, a, b); }
WU_INLINE WuLanes wu_lanes_root(WuLanes a) {
    return (WuLanes){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
WU_INLINE uint32_t wu_mask_bits(WuMask mask) {
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}
#endif

WU_INLINE WuLanes wu_lanes_clamp(WuLanes value, float low, float high) {
    return wu_lanes_min(wu_lanes_max(value, wu_lanes(low)), wu_lanes(high));
}

/* Never 0, so that it is safe to divide by. */
WU_INLINE WuLanes wu_lanes_length(WuLanes x, WuLanes z) { return wu_lanes_root(x * x + z * z + 1e-18f); }

typedef struct WuLaneBlock {
    WuLanes row[WU_LANES];
} WuLaneBlock;

/* Turns four records of four floats into four columns, and back. */
WU_INLINE WuLaneBlock wu_transpose(WuLanes a, WuLanes b, WuLanes c, WuLanes d) {
    WuLanes low = WU_SHUFFLE(a, b, 0, 4, 1, 5), high = WU_SHUFFLE(a, b, 2, 6, 3, 7);
    WuLanes other_low = WU_SHUFFLE(c, d, 0, 4, 1, 5), other_high = WU_SHUFFLE(c, d, 2, 6, 3, 7);
    return (WuLaneBlock){{WU_SHUFFLE(low, other_low, 0, 1, 4, 5), WU_SHUFFLE(low, other_low, 2, 3, 6, 7),
                          WU_SHUFFLE(high, other_high, 0, 1, 4, 5), WU_SHUFFLE(high, other_high, 2, 3, 6, 7)}};
}

/* The columns of the 16 bytes that start at one member of each of four records. */
#define WU_GATHER(records, member) \
    wu_transpose(wu_lanes_load(&(records)[0]->member), wu_lanes_load(&(records)[1]->member), \
                 wu_lanes_load(&(records)[2]->member), wu_lanes_load(&(records)[3]->member))

#endif
