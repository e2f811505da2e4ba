/* The world hash. Feed it values, never structs: padding, pointers and size_t differ between platforms. */
#ifndef WU_BASE_HASH_H
#define WU_BASE_HASH_H

#include <string.h>
#include <windup/fields.h>

typedef struct WuHasher {
    uint64_t state;
} WuHasher;

static inline void wu_hash_integer(WuHasher *hasher, uint64_t value) {
    uint64_t mixed = (hasher->state ^ value) * 0x9E3779B97F4A7C15u;
    hasher->state = (mixed ^ mixed >> 29) + 1;
}

static inline void wu_hash_float(WuHasher *hasher, float value) {
    uint32_t bits = 0; /* CPUs differ in the bits of a NaN, and in which zero min and max return. */
    if (value < 0 || value > 0) memcpy(&bits, &value, sizeof bits);
    wu_hash_integer(hasher, bits);
}

static inline void wu_hash_double(WuHasher *hasher, double value) {
    uint64_t bits = 0;
    if (value < 0 || value > 0) memcpy(&bits, &value, sizeof bits);
    wu_hash_integer(hasher, bits);
}

static inline void wu_hash_vec3(WuHasher *hasher, WuVec3 value) {
    wu_hash_float(hasher, value.x);
    wu_hash_float(hasher, value.y);
    wu_hash_float(hasher, value.z);
}

static inline void wu_hash_entity(WuHasher *hasher, WuEntity entity) {
    wu_hash_integer(hasher, (uint64_t)entity.generation << 32 | entity.index);
}

void wu_hash_text(WuHasher *hasher, const char *text);
void wu_hash_fields(WuHasher *hasher, const WuType *type, const void *object);

#endif
