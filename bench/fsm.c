/* N machines, each a ring of four states with enter, exit and update, left after 10 to 90 ticks. */
#include "jobs.h"

#include <stdlib.h>
#include <windup/windup.h>

enum { STATES = 4 };

static const WuKind wu_info_Walker;

static void enter(WuContext *cx) { walker_enter(wu_self(cx, Walker)); }
static void leave(WuContext *cx) { walker_exit(wu_self(cx, Walker)); }

#define DEFINE_UPDATE(state) \
    static void update_##state(WuContext *cx) { \
        if (walker_update(wu_self(cx, Walker), state)) wu_goto(cx, (state + 1) % STATES); \
    } \
    WU_DEFINE_LOOP(loop_##state, update_##state)
DEFINE_UPDATE(0);
DEFINE_UPDATE(1);
DEFINE_UPDATE(2);
DEFINE_UPDATE(3);

static const WuState states[STATES] = {{"a", .enter = enter, .loop = loop_0, .exit = leave},
                                       {"b", .enter = enter, .loop = loop_1, .exit = leave},
                                       {"c", .enter = enter, .loop = loop_2, .exit = leave},
                                       {"d", .enter = enter, .loop = loop_3, .exit = leave}};
static WU_DEFINE_KIND(Walker, WU_STATES(states), WU_FIELDS(Walker, a, b, c, d, left, dice, exits, unused));

/* The same with plain update hooks, which are called through a pointer. */
static const WuState hook_states[STATES] = {{"a", .enter = enter, .update = update_0, .exit = leave},
                                            {"b", .enter = enter, .update = update_1, .exit = leave},
                                            {"c", .enter = enter, .update = update_2, .exit = leave},
                                            {"d", .enter = enter, .update = update_3, .exit = leave}};
static WU_DEFINE_MACHINE(by_hooks, WU_STATES(hook_states));

static void run_walkers(Trial *trial, const WuMachineType *machine) {
    uint32_t ticks = fsm_ticks(trial);
    WuWorld *world = wu_world_create(NULL);
    WuContext *cx = wu_root(world);
    for (uint32_t i = 0; i < trial->n; i++)
        wu_show(cx, Walker, {.dice = bench_dice(trial->seed, i)}, .machine = machine);
    for (uint32_t tick = 0; tick < FSM_WARM_UP + ticks; tick++) {
        if (tick == FSM_WARM_UP) bench_start(trial);
        wu_step(world, NULL);
    }
    bench_stop(trial, (double)ticks * trial->n);
    for (WuWalk walk = wu_walk(cx, Walker); wu_next(&walk);)
        trial->checksum += walker_checksum(wu_get(cx, Walker, walk.entity));
    wu_world_destroy(world);
}

static void windup_fsm(Trial *trial) { run_walkers(trial, NULL); }
static void windup_fsm_by_hooks(Trial *trial) { run_walkers(trial, &by_hooks); }

/* Each state keeps its walkers side by side. */
typedef struct Group {
    Walker *walkers;
    uint32_t count;
} Group;

WU_INLINE void update_group(Group *groups, int state, uint32_t ready) {
    Group *group = &groups[state], *next = &groups[(state + 1) % STATES];
    for (uint32_t i = ready; i--;) {
        Walker *walker = &group->walkers[i];
        if (!walker_update(walker, state)) continue;
        walker_exit(walker);
        walker_enter(walker);
        next->walkers[next->count++] = *walker;
        *walker = group->walkers[--group->count];
    }
}

static void bare_fsm(Trial *trial) {
    uint32_t ticks = fsm_ticks(trial);
    Group groups[STATES] = {0};
    for (int state = 0; state < STATES; state++)
        groups[state].walkers = bench_allocate(trial->n, sizeof(Walker));
    for (; groups[0].count < trial->n; groups[0].count++) {
        groups[0].walkers[groups[0].count].dice = bench_dice(trial->seed, groups[0].count);
        walker_enter(&groups[0].walkers[groups[0].count]);
    }
    for (uint32_t tick = 0; tick < FSM_WARM_UP + ticks; tick++) {
        if (tick == FSM_WARM_UP) bench_start(trial);
        uint32_t ready[STATES] = {groups[0].count, groups[1].count, groups[2].count, groups[3].count};
        update_group(groups, 0, ready[0]);
        update_group(groups, 1, ready[1]);
        update_group(groups, 2, ready[2]);
        update_group(groups, 3, ready[3]);
    }
    bench_stop(trial, (double)ticks * trial->n);
    for (int state = 0; state < STATES; state++) {
        for (uint32_t i = 0; i < groups[state].count; i++)
            trial->checksum += walker_checksum(&groups[state].walkers[i]);
        free(groups[state].walkers);
    }
}

WORKLOAD(fsm, .order = 30, .name = "fsm", .unit = "ns a machine-tick", .sizes = {1000, 100000},
         .entrants = {{"windup", .run = windup_fsm},
                      {"windup-hooks", .run = windup_fsm_by_hooks},
                      {"bare", .run = bare_fsm},
                      {"boost-msm", msm_fsm, .targets = {3, 3}}});
