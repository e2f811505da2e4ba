/* Prints the world's hash along the way through seeded scenes. Every platform must print the same lines, and
 * the first that differs says where to look. */
#include "chaos/chaos.h"
#include "crowd.h"
#include <stdio.h>

enum { CHAOS_SEEDS = 40, CHAOS_TICKS = 400, CROWD_TICKS = 300, TICKS_A_LINE = 50 };

static void print_hash(const char *scene, unsigned seed, WuWorld *world) {
    unsigned tick = wu_tick(wu_root(world));
    if (tick % TICKS_A_LINE) return;
    printf("%s seed %u tick %u: %016llx\n", scene, seed, tick, (unsigned long long)wu_world_hash(world));
}

/* Chaos misuses the calls on purpose. */
static void ignore(void *user, const WuLogLine *line) { (void)user, (void)line; }

static bool run_chaos(unsigned seed) {
    WuWorld *world = chaos_open((WuWorldDefinition){.seed = seed, .logger = {ignore}});
    if (!world) return false;
    for (int tick = 0; tick < CHAOS_TICKS; tick++) {
        chaos_step(world);
        print_hash("chaos", seed, world);
    }
    chaos_close(world);
    if (chaos.fault[0]) fprintf(stderr, "chaos seed %u broke a promise: %s\n", seed, chaos.fault);
    return !chaos.fault[0];
}

static bool run_crowd(unsigned seed) {
    WuWorld *world = wu_world_create(&(WuWorldDefinition){.seed = seed, .procedures = &crowd_scene});
    if (!world) return false;
    for (int tick = 0; tick < CROWD_TICKS; tick++) {
        wu_step(world, NULL);
        print_hash("crowd", seed, world);
    }
    bool played = crowd_felled(wu_root(world)) > 10 && wu_error_count(world) == 0;
    if (!played) fputs("the crowd didn't reach the runner, or made errors\n", stderr);
    wu_world_destroy(world);
    return played;
}

int main(void) {
    for (unsigned seed = 1; seed <= CHAOS_SEEDS; seed++)
        if (!run_chaos(seed)) return 1;
    return run_crowd(1) ? 0 : 1;
}
