#include "arena.h"

#include <stdlib.h>
#include <windup/random.h>

#define TARGET_ORBIT 6.0f
#define TARGET_SPEED 2.0f
#define PILE_SPACING 0.85f
#define CRUSHED 0.6f

WuVec2 arena_target(uint32_t tick) {
    WuVec3 heading = wu_heading((float)tick * (ARENA_SECONDS * TARGET_SPEED / TARGET_ORBIT));
    return (WuVec2){heading.x * TARGET_ORBIT, heading.z * TARGET_ORBIT};
}

static bool is_near_a_box(const Arena *arena, uint32_t boxes, WuVec2 point, float margin) {
    for (const Box *box = arena->boxes; box < arena->boxes + boxes; box++)
        if (fabsf(point.x - box->center.x) < box->half.x + margin &&
            fabsf(point.y - box->center.y) < box->half.y + margin)
            return true;
    return false;
}

static WuVec2 somewhere(WuRandom *dice, float low, float high) {
    float x = wu_random_between(dice, low, high);
    return (WuVec2){x, wu_random_between(dice, low, high)};
}

/* Clear of the target's circle. They may overlap each other, which makes corners to be caught in. */
static void place_boxes(Arena *arena, WuRandom *dice) {
    for (uint32_t i = 0; i < ARENA_BOXES;) {
        Box *box = &arena->boxes[i];
        box->center = somewhere(dice, -0.8f * arena->half, 0.8f * arena->half);
        box->half = somewhere(dice, 0.02f * arena->half, 0.08f * arena->half);
        i += !is_near_a_box(arena, i + 1, (WuVec2){0, 0}, TARGET_ORBIT + 1);
    }
}

/* A sunflower's seeds, which lie evenly in a disc. */
static WuVec2 in_pile(uint32_t number) {
    double turns = fmod(number * 0.3819660112501051, 1);
    WuVec3 at =
        wu_times(wu_heading((float)turns * 2 * WU_PI), PILE_SPACING * 0.58f * sqrtf((float)number + 0.5f));
    return (WuVec2){at.x, at.z};
}

Arena arena_open(const Trial *trial, ArenaSort sort) {
    Arena arena = {sort, .half = wu_max(sqrtf((float)trial->n / 0.25f) / 2, 20), .count = trial->n};
    WuRandom dice = wu_random_seeded(trial->seed);
    place_boxes(&arena, &dice);
    arena.agents = bench_allocate(trial->n, sizeof *arena.agents);
    for (uint32_t i = 0, tries = 0; i < trial->n; tries++) {
        arena.agents[i] = sort == PILED ? in_pile(tries) : somewhere(&dice, 1 - arena.half, arena.half - 1);
        i += !is_near_a_box(&arena, ARENA_BOXES, arena.agents[i], AGENT_RADIUS);
    }
    return arena;
}

/* Up to 6 m high, and 30 degrees steep. */
static float hill_height(WuVec2 point) {
    return 3 + 2 * wu_sin(point.x / 7) * wu_cos(point.y / 9) + 0.9f * wu_sin((point.x + 2 * point.y) / 8);
}

WuVec3 arena_ground(const Arena *arena, WuVec2 point) {
    return wu_vec3(point.x, arena->sort == ON_HILLS ? hill_height(point) : 0, point.y);
}

Level arena_level(const Arena *arena) {
    Level level = level_flat(2 * arena->half, 2 * arena->half);
    if (arena->sort == ON_HILLS) level_add_hills(&level, hill_height);
    for (const Box *box = arena->boxes; box < arena->boxes + ARENA_BOXES; box++)
        level_add(&level, (WuSolid){.position = {box->center.x, 0, box->center.y},
                                    .size = {2 * box->half.x, level.flat ? 2.0f : 8.0f, 2 * box->half.y}});
    return level;
}

static int by_x(const void *a, const void *b) {
    float first = ((const WuVec2 *)a)->x, second = ((const WuVec2 *)b)->x;
    return (first > second) - (first < second);
}

static uint32_t count_crushed(WuVec2 *agents, uint32_t count) {
    qsort(agents, count, sizeof *agents, by_x);
    bool *crushed = bench_allocate(count, sizeof *crushed);
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; total += crushed[i++]) {
        for (uint32_t j = i + 1; j < count && agents[j].x - agents[i].x < CRUSHED; j++) {
            float x = agents[j].x - agents[i].x, z = agents[j].y - agents[i].y;
            if (x * x + z * z < CRUSHED * CRUSHED) crushed[i] = crushed[j] = true;
        }
    }
    free(crushed);
    return total;
}

void arena_close(Trial *trial, Arena *arena, uint32_t tick) {
    WuVec2 target = arena_target(tick);
    double distance = 0, inside = 0;
    for (uint32_t i = 0; i < arena->count; i++) {
        distance += wu_length(wu_vec3(arena->agents[i].x - target.x, 0, arena->agents[i].y - target.y));
        inside += is_near_a_box(arena, ARENA_BOXES, arena->agents[i], 0);
    }
    bench_figure(trial, "overlap", 100.0 * count_crushed(arena->agents, arena->count) / arena->count, "%");
    bench_figure(trial, "distance", distance / arena->count, "m");
    bench_figure(trial, "in a box", inside, "agents");
    free(arena->agents);
}
