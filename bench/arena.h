/* The crowd workloads' arena, which every entrant shares: a square floor, boxes, agents, and a target that
 * circles the middle. */
#ifndef BENCH_ARENA_H
#define BENCH_ARENA_H

#include "bench.h"
#include "level.h"

WU_EXTERN_C_BEGIN

#define AGENT_RADIUS 0.4f
#define AGENT_SPEED 3.5f
#define ARENA_SECONDS (1.0f / 60)
enum { ARENA_BOXES = 20, FIRST_TIMED_TICK = 60, ARENA_TICKS = 300 };

typedef struct Box {
    WuVec2 center, half;
} Box;

/* The agents are scattered over the floor, packed round the target, or scattered over a height field. */
typedef enum ArenaSort { SCATTERED, PILED, ON_HILLS } ArenaSort;

typedef struct Arena {
    ArenaSort sort;
    float half; /* Of the floor's side. */
    Box boxes[ARENA_BOXES];
    uint32_t count;
    WuVec2 *agents; /* Where they start. An entrant leaves here where they ended. */
} Arena;

Arena arena_open(const Trial *trial, ArenaSort sort);
Level arena_level(const Arena *arena);
WuVec3 arena_ground(const Arena *arena, WuVec2 point);
WuVec2 arena_target(uint32_t tick);
/* Reports how crushed the agents are, how near the target, and how many are in a box; then frees them. */
void arena_close(Trial *trial, Arena *arena, uint32_t tick);

void bare_crowd(Trial *trial);
void bare_pile(Trial *trial);
#ifdef BENCH_HAS_DETOUR
void detour_crowd(Trial *trial);
void detour_pile(Trial *trial);
void detour_hills(Trial *trial);
#else
#define detour_crowd NULL
#define detour_pile NULL
#define detour_hills NULL
#endif

WU_EXTERN_C_END

#endif
