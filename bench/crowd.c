/* N agents chase a moving target round 20 boxes: from scattered, from piled up, for five minutes, and on hills.
 */
#include "arena.h"

#include <windup/windup.h>

enum { SOAK_TICKS = 18000 };

WU_DECLARE_KIND(Quarry, WU_NO_DATA);
WU_DEFINE_KIND(Quarry, WU_NO_FIELDS);

WU_DECLARE_KIND(Chaser, { WuEntity quarry; });

static void chaser_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = AGENT_RADIUS);
    wu_seek(cx, .entity = wu_self(cx, Chaser)->quarry, .speed = AGENT_SPEED);
}

WU_DEFINE_KIND(Chaser, .show = chaser_show, WU_FIELDS(Chaser, quarry));

static void chase(Trial *trial, ArenaSort sort, uint32_t ticks) {
    Arena arena = arena_open(trial, sort);
    WuWorld *world = wu_world_create(NULL);
    WuContext *cx = wu_root(world);
    Level level = arena_level(&arena);
    level_build(&level, cx);
    level_free(&level);
    WuEntity quarry = wu_show(cx, Quarry, {0});
    for (uint32_t i = 0; i < trial->n; i++)
        wu_show(cx, Chaser, {quarry}, .position = arena_ground(&arena, arena.agents[i]));

    for (uint32_t tick = 0; tick < ticks; tick++) {
        if (tick == FIRST_TIMED_TICK) bench_start(trial);
        wu_set_position(cx, quarry, arena_ground(&arena, arena_target(tick)));
        wu_step(world, NULL);
    }
    bench_stop(trial, ticks - FIRST_TIMED_TICK);

    WuVec2 *agent = arena.agents;
    for (WuWalk walk = wu_walk(cx, Chaser); wu_next(&walk);)
        *agent++ = (WuVec2){wu_position(cx, walk.entity).x, wu_position(cx, walk.entity).z};
    arena_close(trial, &arena, ticks);
    wu_world_destroy(world);
}

static void windup_crowd(Trial *trial) { chase(trial, SCATTERED, ARENA_TICKS); }
static void windup_pile(Trial *trial) { chase(trial, PILED, ARENA_TICKS); }
static void windup_hills(Trial *trial) { chase(trial, ON_HILLS, ARENA_TICKS); }
static void windup_soak(Trial *trial) { chase(trial, PILED, SOAK_TICKS); }

/* DetourCrowd's grid has 16-bit indices, and holds 16,383 agents at most. */
WORKLOAD(crowd, .order = 70, .name = "crowd", .unit = "ms a tick", .sizes = {1000, 10000, 100000}, .rounds = 2,
         .checksums_differ = true,
         .entrants = {{"windup", .run = windup_crowd},
                      {"bare", .run = bare_crowd},
                      {"detour", detour_crowd, .largest = 16383, .targets = {0, 40}}});

WORKLOAD(pile, .order = 71, .name = "crowd-piled", .unit = "ms a tick", .sizes = {1000, 10000, 100000},
         .rounds = 2, .checksums_differ = true,
         .entrants = {{"windup", .run = windup_pile},
                      {"bare", .run = bare_pile},
                      {"detour", detour_pile, .largest = 16383, .targets = {0, 40}}});

WORKLOAD(soak, .order = 72, .name = "crowd-soak", .unit = "ms a tick", .sizes = {1000, 10000}, .rounds = 1,
         .entrants = {{"windup", .run = windup_soak}});

WORKLOAD(hills, .order = 73, .name = "crowd-on-hills", .unit = "ms a tick", .sizes = {1000, 10000, 100000},
         .rounds = 2, .checksums_differ = true,
         .entrants = {{"windup", .run = windup_hills},
                      {"windup-flat", windup_crowd, .targets = {0.8, 0.8, 0.8}},
                      {"detour", detour_hills, .largest = 16383, .targets = {0, 40}}});
