/* SplitMix64: a counter through a mixing function, so any seed is a good one. */
#include <windup/random.h>

static uint64_t next(WuRandom *random) {
    uint64_t z = random->state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

WuRandom wu_random_seeded(uint64_t seed) { return (WuRandom){next(&(WuRandom){seed})}; }

uint32_t wu_random_bits(WuRandom *random) { return (uint32_t)(next(random) >> 32); }

uint32_t wu_random_below(WuRandom *random, uint32_t count) {
    return (uint32_t)((uint64_t)wu_random_bits(random) * count >> 32);
}

static float fraction(WuRandom *random) { return (float)(wu_random_bits(random) >> 8) / (1 << 24); }

float wu_random_between(WuRandom *random, float low, float high) {
    return low + (high - low) * fraction(random);
}

bool wu_random_chance(WuRandom *random, float probability) { return fraction(random) < probability; }
