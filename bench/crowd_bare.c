/* The least that moves a crowd: a breadth-first flow field, a grid, and a push from a few neighbours. Nobody
 * waits, so it overlaps far more than the others do. */
#include "arena.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS_A_FIELD = 60, MOST_A_ROW = 4, UNSEEN = 4, WALL = 5 };

/* One cell a metre serves the field and the grid, with a wall round the edge. */
typedef struct Crowd {
    Arena arena;
    uint32_t side;
    uint8_t *ways;
    uint32_t *queue, *starts;
    WuVec2 *sorted;
} Crowd;

static uint32_t cell_of(const Crowd *crowd, WuVec2 at) {
    return (uint32_t)(at.y + crowd->arena.half + 2) * crowd->side + (uint32_t)(at.x + crowd->arena.half + 2);
}

static void fill(Crowd *crowd, WuVec2 center, WuVec2 half, uint8_t way) {
    uint32_t first = cell_of(crowd, (WuVec2){center.x - half.x, center.y - half.y});
    uint32_t last = cell_of(crowd, (WuVec2){center.x + half.x, center.y + half.y});
    for (uint32_t row = first; row <= last; row += crowd->side)
        memset(crowd->ways + row, way, last % crowd->side - first % crowd->side + 1);
}

static void flood(Crowd *crowd, WuVec2 target) {
    const Arena *arena = &crowd->arena;
    memset(crowd->ways, WALL, crowd->side * crowd->side);
    fill(crowd, (WuVec2){0, 0}, (WuVec2){arena->half, arena->half}, UNSEEN);
    for (uint32_t i = 0; i < ARENA_BOXES; i++) fill(crowd, arena->boxes[i].center, arena->boxes[i].half, WALL);
    const uint32_t steps[] = {1, crowd->side, 0u - 1, 0u - crowd->side};
    crowd->queue[0] = cell_of(crowd, target);
    for (uint32_t next = 0, count = 1; next < count; next++) {
        for (uint8_t way = 0; way < 4; way++) {
            uint32_t cell = crowd->queue[next] - steps[way];
            if (crowd->ways[cell] != UNSEEN) continue;
            crowd->ways[cell] = way;
            crowd->queue[count++] = cell;
        }
    }
}

static void sort_agents(Crowd *crowd) {
    const Arena *arena = &crowd->arena;
    uint32_t cells = crowd->side * crowd->side;
    memset(crowd->starts, 0, (cells + 2) * sizeof *crowd->starts);
    for (uint32_t i = 0; i < arena->count; i++) crowd->starts[cell_of(crowd, arena->agents[i]) + 2]++;
    for (uint32_t cell = 2, sum = 0; cell < cells + 2; cell++) crowd->starts[cell] = sum += crowd->starts[cell];
    for (uint32_t i = 0; i < arena->count; i++)
        crowd->sorted[crowd->starts[cell_of(crowd, arena->agents[i]) + 1]++] = arena->agents[i];
}

static WuVec2 moved(const Crowd *crowd, WuVec2 from) {
    static const WuVec2 ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, [WALL] = {0, 0}};
    uint32_t cell = cell_of(crowd, from);
    WuVec2 way = ways[crowd->ways[cell]];
    WuVec2 to = {from.x + way.x * (AGENT_SPEED * ARENA_SECONDS),
                 from.y + way.y * (AGENT_SPEED * ARENA_SECONDS)};
    for (uint32_t row = cell - crowd->side; row <= cell + crowd->side; row += crowd->side) {
        uint32_t slot = crowd->starts[row - 1], end = crowd->starts[row + 2];
        for (end = end < slot + MOST_A_ROW ? end : slot + MOST_A_ROW; slot < end; slot++) {
            float x = from.x - crowd->sorted[slot].x, z = from.y - crowd->sorted[slot].y;
            float short_by = 4 * AGENT_RADIUS * AGENT_RADIUS - (x * x + z * z);
            float push = 0.25f * (short_by + fabsf(short_by));
            to.x += x * push;
            to.y += z * push;
        }
    }
    return crowd->ways[cell_of(crowd, to)] == WALL && crowd->ways[cell] != WALL ? from : to;
}

static void chase(Trial *trial, bool piled) {
    Crowd crowd = {.arena = arena_open(trial, piled ? PILED : SCATTERED)};
    crowd.side = (uint32_t)(2 * crowd.arena.half) + 6;
    crowd.ways = bench_allocate(crowd.side * crowd.side, sizeof *crowd.ways);
    crowd.queue = bench_allocate(crowd.side * crowd.side, sizeof *crowd.queue);
    crowd.starts = bench_allocate(crowd.side * crowd.side + 2, sizeof *crowd.starts);
    crowd.sorted = bench_allocate(trial->n, sizeof *crowd.sorted);
    for (uint32_t tick = 0; tick < ARENA_TICKS; tick++) {
        if (tick == FIRST_TIMED_TICK) bench_start(trial);
        if (tick % TICKS_A_FIELD == 0) flood(&crowd, arena_target(tick));
        sort_agents(&crowd);
        for (uint32_t i = 0; i < trial->n; i++) crowd.arena.agents[i] = moved(&crowd, crowd.sorted[i]);
    }
    bench_stop(trial, ARENA_TICKS - FIRST_TIMED_TICK);
    arena_close(trial, &crowd.arena, ARENA_TICKS);
    free(crowd.ways);
    free(crowd.queue);
    free(crowd.starts);
    free(crowd.sorted);
}

void bare_crowd(Trial *trial) { chase(trial, false); }
void bare_pile(Trial *trial) { chase(trial, true); }
