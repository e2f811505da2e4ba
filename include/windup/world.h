/* A world and its step: next world = step(world, input), 60 times a second. */
#ifndef WINDUP_WORLD_H
#define WINDUP_WORLD_H

#include <windup/asset.h>
#include <windup/input.h>
#include <windup/log.h>
#include <windup/machine.h>

WU_EXTERN_C_BEGIN

/* Every member may be left zero. What they point to must outlast the world. */
typedef struct WuWorldDefinition {
    uint64_t seed;
    /* Starts at the first settle point, so the root can share data and set things up before it. */
    const WuMachineType *procedures;
    WuAllocator allocator;
    WuLogger logger;
    WuLoader loader;
    WuParallel parallel;
    /* The loader is first asked for each asset this many ticks late, to try a game as a slow disk would. */
    uint32_t asset_delay;
    /* What text is measured with (typeset.h). The host gives its fonts'. */
    const struct WuFontMetrics *fonts;
} WuWorldDefinition;

/* NULL if memory runs out or the procedures are malformed; the cause is logged. `definition` may be NULL. */
WuWorld *wu_world_create(const WuWorldDefinition *definition);
/* Runs every outstanding exit, hide and close hook, and frees the world and its snapshots. */
void wu_world_destroy(WuWorld *world);
/* The context for code outside any hook. What is made through it lasts as long as the world. */
WuContext *wu_root(WuWorld *world);

/* One tick: input, forms, procedures, timers and tasks, machines, entities, movement, animation and sound,
 * with a settle point before the first and after each. `input` may be NULL. Refused inside a hook. */
void wu_step(WuWorld *world, const WuInput *input);
/* Carries out queued shows, hides, transitions and events without a tick passing. Refused inside a hook. */
void wu_settle(WuWorld *world);

/* Equal for equal input, on any compiler, CPU and thread count. */
uint64_t wu_world_hash(WuWorld *world);
/* That leaves out the window's shape and all that widgets hold, so it is the same for every player. This has
 * them too, for comparing two runs of one person's game. */
uint64_t wu_world_hash_with_view(WuWorld *world);

/* A snapshot holds everything in one world, for rewind and rollback within the process. Take and restore it
 * between steps. Saving into one again reuses its memory. */
typedef struct WuSnapshot WuSnapshot;
WuSnapshot *wu_snapshot_create(WuWorld *world);
/* False if memory runs out, which leaves the snapshot empty. */
bool wu_snapshot_save(WuSnapshot *snapshot);
/* No hook runs. False if the snapshot is empty. */
bool wu_snapshot_restore(WuSnapshot *snapshot);
size_t wu_snapshot_size(const WuSnapshot *snapshot);
void wu_snapshot_destroy(WuSnapshot *snapshot);

WU_EXTERN_C_END

#endif
