/* The step, the hash and snapshots, on a small busy scene. */
#include "support/world.h"

TestSuite(world, .init = open_world, .fini = close_world);

WU_DECLARE_EVENT(Shove, { int strength; });
WU_DEFINE_EVENT(Shove, WU_FIELDS(Shove, strength));
WU_DECLARE_KIND(Brawler, { int hp; });

enum { FIGHTING, RESTING };

static void on_shove(WuContext *cx, const Shove *shove) {
    static const WuStatus dazed = {"dazed"};
    wu_apply(cx, cx->self, &dazed, 0.2f);
    wu_self(cx, Brawler)->hp -= shove->strength;
    if (wu_self(cx, Brawler)->hp <= 0) wu_hide(cx, cx->self);
}
static void fight(WuContext *cx) {
    WU_BEGIN(cx);
    wu_listen(cx, Shove, on_shove);
    WU_WAIT(cx, wu_random_between(wu_dice(cx), 0.1f, 1));
    wu_fire(cx, Shove, {(int)wu_random_below(wu_dice(cx), 9)});
    WU_END(cx);
}
static void replace(WuContext *cx) { wu_show(cx, Brawler, {100}); }

static const WuState states[] = {[FIGHTING] = {"fighting", .task = fight}, [RESTING] = {"resting"}};
static const WuTransition rows[] = {{"fighting", "resting", .finished = true},
                                    {"resting", "fighting", WU_ON(Shove), .delay = 0.1f},
                                    {"resting", "fighting", .after = 1}};
WU_DEFINE_KIND(Brawler, .hide = replace, WU_STATES(states), WU_TRANSITIONS(rows), WU_FIELDS(Brawler, hp));

static void start_brawl(int size) {
    for (int i = 0; i < size; i++) replace(root);
}

static uint64_t hash_of_brawl(uint64_t seed) {
    close_world();
    open_world_with((WuWorldDefinition){.seed = seed});
    start_brawl(30);
    step(300);
    return wu_world_hash(world);
}

Test(world, equal_seeds_give_equal_hashes_and_any_field_changes_it) {
    uint64_t hash = hash_of_brawl(1);
    cr_assert_neq(hash_of_brawl(2), hash);
    cr_assert_eq(hash_of_brawl(1), hash);
    WuWalk walk = wu_walk(root, Brawler);
    wu_next(&walk);
    wu_get(root, Brawler, walk.entity)->hp++;
    cr_assert_neq(wu_world_hash(world), hash);
}

Test(world, a_tick_allocates_nothing_after_warm_up) {
    start_brawl(50);
    step(1200);
    long warm = allocations;
    step(1200);
    cr_assert_eq(allocations, warm);
    expect_no_errors();
}

Test(world, a_snapshot_can_be_restored_after_everything_has_grown_and_more_than_once) {
    start_brawl(20);
    step(100);
    wu_fire(root, Shove, {50});
    WuSnapshot *snapshot = wu_snapshot_create(world);
    cr_assert_not(wu_snapshot_restore(snapshot));
    cr_assert(wu_snapshot_save(snapshot));
    step(200);
    uint64_t unbroken = wu_world_hash(world);
    for (int again = 0; again < 2; again++) {
        start_brawl(3000);
        step(5);
        cr_assert(wu_snapshot_restore(snapshot));
        step(200);
        cr_assert_eq(wu_world_hash(world), unbroken);
    }
    cr_assert_gt(wu_snapshot_size(snapshot), 0);
}

WU_DECLARE_KIND(Sleeper, { int unused; });
static void note_enter(WuContext *cx) { note("enter"); }
static void sleep_a_second(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT(cx, 1);
    note("woke");
    WU_END(cx);
}
static const WuState sleeper_states[] = {{"asleep", .enter = note_enter, .task = sleep_a_second}};
WU_DEFINE_KIND(Sleeper, WU_STATES(sleeper_states), WU_NO_FIELDS);

Test(world, hard_21_a_restored_wait_has_the_rest_of_its_time_and_enter_does_not_run_again) {
    wu_show(root, Sleeper, {0});
    step(24);
    WuSnapshot *snapshot = wu_snapshot_create(world);
    wu_snapshot_save(snapshot);
    step(100);
    expect_notes("enter woke");
    wu_snapshot_restore(snapshot);
    step(35);
    expect_notes("");
    step(1);
    expect_notes("woke");
    wu_snapshot_destroy(snapshot);
}

static void misuse_the_world(WuContext *cx) {
    wu_step(cx->world, NULL);
    wu_settle(cx->world);
    wu_world_destroy(cx->world);
    note("%d", wu_snapshot_save(wu_snapshot_create(cx->world)));
}

Test(world, it_cannot_be_stepped_saved_or_destroyed_from_a_hook) {
    wu_after(root, 0, misuse_the_world);
    step(1);
    expect_notes("0");
    expect_logged("wu_step can't be called from a hook");
    cr_assert(wu_error_count(world) == 4 && wu_tick(root) == 1);
}

static void note_phase(void *user, WuPhase phase) {
    note("%s", phase == WU_PHASE_COUNT ? "end" : wu_phase_name(phase));
}

Test(world, an_observer_sees_the_phases_in_order) {
    wu_observe(world, (WuObserver){.phase = note_phase});
    step(1);
    expect_notes("input forms procedures timers machines entities movement animation end");
}

Test(world, assertions_report_and_levels_filter) {
    WU_ASSERT(root, wu_tick(root) == 5);
    wu_log(root, WU_DEBUG, "hidden");
    wu_log(root, WU_INFO, "%s", "100%s");
    wu_warn_once(root, "once");
    wu_warn_once(root, "once");
    expect_logged("assertion");
    expect_logged("wu_tick(root) == 5");
    expect_logged("100%s");
    cr_assert_eq(logged_lines, 3);
}
