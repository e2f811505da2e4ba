/* Seeded random numbers. Never draw twice in one argument list or initialiser: C leaves their order open. */
#ifndef WINDUP_RANDOM_H
#define WINDUP_RANDOM_H

#include <windup/types.h>

WU_EXTERN_C_BEGIN

typedef struct WuRandom {
    uint64_t state;
} WuRandom;

/* The world's own stream, which snapshots, saves and the hash include. */
WuRandom *wu_dice(WuContext *cx);
/* A stream of your own, for a bot or for looks, that leaves the world's alone. */
WuRandom wu_random_seeded(uint64_t seed);

uint32_t wu_random_bits(WuRandom *random);
/* From 0 to `count` - 1; 0 when `count` is 0. */
uint32_t wu_random_below(WuRandom *random, uint32_t count);
/* From `low` up to `high`. */
float wu_random_between(WuRandom *random, float low, float high);
/* True with the given probability, from 0 to 1. */
bool wu_random_chance(WuRandom *random, float probability);

WU_EXTERN_C_END

#endif
