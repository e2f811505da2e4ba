#include "chaos.h"
#include "support/environment.h"
#include "support/world.h"
#include <windup/content.h>

/* The game's own assets, each of which arrives some ticks after it is asked for. */
static WuCatalog *catalog;
static struct {
    WuAssetRequest requests[64];
    uint32_t count;
} asked;

static void ask_later(void *user, WuWorld *asking, const WuAssetRequest *request) {
    asked.requests[asked.count] = *request;
    asked.requests[asked.count++].address = wu_asset_address(asking, request->asset);
}

static void answer_one(void) {
    if (!asked.count || roll(2)) return;
    WuLoader loader = wu_catalog_loader(catalog);
    WuAssetRequest request = asked.requests[--asked.count];
    loader.request(loader.user, world, &request);
}

static void ignore(void *user, const WuLogLine *line) {}

static bool open_chaos(uint64_t seed, bool with_assets) {
    asked.count = 0;
    catalog = with_assets ? wu_catalog_open(&(WuCatalogDefinition){SOURCE_DIR "/games/toybox/assets",
                                                                   SOURCE_DIR "/examples/rpg/assets"},
                                            NULL)
                          : NULL;
    world = chaos_open((WuWorldDefinition){.seed = seed,
                                           .allocator = counting_allocator(),
                                           .logger = {ignore},
                                           .loader = {with_assets ? ask_later : NULL}});
    return world != NULL;
}

static void run_chaos(int ticks) {
    for (int tick = 0; tick < ticks && !chaos.fault[0]; tick++) {
        answer_one();
        chaos_step(world);
    }
}

static void close_chaos(const char *what, long number) {
    chaos_close(world);
    wu_catalog_close(catalog);
    if (chaos.fault[0] || allocated_bytes)
        cr_assert_fail("%s %ld: %s; %zu bytes are left", what, number, chaos.fault, allocated_bytes);
}

/* CHAOS_SEEDS=5000 runs it for longer. */
Test(chaos, ownership_and_pairing_hold_whatever_hooks_call) {
    long seeds = number_from_environment("CHAOS_SEEDS", 40);
    uint32_t hooks[HOOK_KINDS] = {0};
    for (long seed = 1; seed <= seeds; seed++) {
        open_chaos((uint64_t)seed, seed % 2);
        run_chaos(400);
        close_chaos("seed", seed);
        for (int kind = 0; kind < HOOK_KINDS; kind++) hooks[kind] += chaos.hooks[kind];
    }
    for (int kind = 0; kind < HOOK_KINDS; kind++) cr_assert_gt(hooks[kind], 100, "hooks of kind %d", kind);
}

Test(chaos, a_restored_snapshot_goes_on_as_the_unbroken_run_did) {
    static Chaos kept;
    for (long seed = 1; seed <= 15; seed++) {
        open_chaos((uint64_t)seed, false);
        WuSnapshot *snapshot = wu_snapshot_create(world);
        for (int turn = 0; turn < 4; turn++) {
            run_chaos(1 + (int)roll(60));
            cr_assert(wu_snapshot_save(snapshot));
            kept = chaos;
            run_chaos(40);
            uint64_t unbroken = wu_world_hash_with_view(world);
            cr_assert(wu_snapshot_restore(snapshot));
            chaos = kept;
            run_chaos(40);
            cr_assert_eq(wu_world_hash_with_view(world), unbroken, "seed %ld, turn %d", seed, turn);
        }
        close_chaos("seed", seed);
    }
}

Test(chaos, each_allocation_can_fail_in_turn) {
    for (long failing = 1;; failing++) {
        allocations = 0;
        failing_allocation = failing;
        if (open_chaos(7, false)) {
            run_chaos(150);
            cr_assert(allocations < failing || wu_error_count(world) > 0);
        }
        close_chaos("allocation", failing);
        if (allocations < failing) break;
    }
    cr_assert_gt(allocations, 100);
}
