#include "support/world.h"

TestSuite(timers, .init = open_world, .fini = close_world);

static void ring_a(WuContext *cx) { note("a%u", wu_tick(cx)); }
static void ring_b(WuContext *cx) { note("b%u", wu_tick(cx)); }

Test(timers, durations_round_to_the_nearest_tick_and_ties_fire_as_armed) {
    wu_after(root, 0.5f, ring_b);
    wu_after(root, 0.504f, ring_a);
    wu_after(root, 0, ring_a);
    wu_after(root, 100, ring_b);
    step(6000);
    expect_notes("a1 b30 a30 b6000");
    cr_assert_eq(wu_census(world).timers, 0);
}

Test(timers, a_repeating_one_does_not_drift_and_can_be_cancelled) {
    WuTimer timer = wu_every(root, 0.1f, ring_a);
    step(20);
    cr_assert_float_eq(wu_timer_remaining(root, timer), 4 / 60.0, 1e-6);
    cr_assert(wu_timer_cancel(root, timer));
    cr_assert_not(wu_timer_cancel(root, timer));
    cr_assert_not(wu_timer_restart(root, timer, 1));
    step(20);
    expect_notes("a6 a12 a18");
}

static void ring_twice(WuContext *cx) {
    ring_a(cx);
    if (wu_tick(cx) < 10) wu_timer_restart(cx, wu_this_timer(cx), 0.5f);
}

Test(timers, one_can_restart_itself) {
    wu_after(root, 0.1f, ring_twice);
    step(100);
    expect_notes("a6 a36");
}

static WuTimer victim;
static void cancel_victim(WuContext *cx) { wu_timer_cancel(cx, victim); }

Test(timers, one_cancelled_by_another_in_its_own_tick_does_not_fire) {
    wu_after(root, 1, cancel_victim);
    victim = wu_after(root, 1, ring_a);
    step(61);
    expect_notes("");
}

Test(timers, game_time_stops_while_any_hold_exists_and_real_time_goes_on) {
    wu_after(root, 0.5f, ring_a);
    wu_after_real(root, 0.5f, ring_b);
    step(10);
    WuHold first = wu_pause(root), second = wu_pause(root);
    step(40);
    cr_assert(wu_paused(root) && wu_release(root, first) && !wu_release(root, first));
    step(50);
    wu_release(root, second);
    step(30);
    expect_notes("b30 a120");
    cr_assert_float_eq(wu_time(root), 40 / 60.0, 1e-9);
}

Test(timers, scales_multiply_and_end_with_their_scope) {
    WuScope scope = wu_scope_open(root);
    wu_scale_time(wu_in(root, scope), 0.5f);
    wu_scale_time(wu_in(root, scope), 0.5f);
    wu_after(root, 0.5f, ring_a);
    step(120);
    cr_assert_float_eq(root->dt, 0.25 / 60, 1e-7);
    wu_scope_end(root, scope);
    wu_scale_time(root, 4);
    wu_every(root, 2 / 60.0f, ring_b);
    step(1);
    expect_notes("a120 b121 b121");
    cr_assert_eq(wu_time_scale(root), 4);
}

Test(timers, a_duration_or_scale_that_is_no_number_is_refused) {
    cr_assert(wu_is_null(wu_after(root, NAN, ring_a)));
    cr_assert(wu_is_null(wu_scale_time(root, -1)));
    cr_assert_eq(wu_error_count(world), 2);
    cr_assert_eq(wu_ticks(-1), 0);
}

static void end_own_scope_then_arm(WuContext *cx) {
    wu_scope_end(cx, wu_scope(cx));
    note("%d", wu_is_null(wu_after(cx, 1, ring_a)));
}

Test(timers, a_scope_ends_all_below_it_and_then_makes_nothing) {
    WuScope outer = wu_scope_open(root), inner = wu_scope_open(wu_in(root, outer));
    wu_after(wu_in(root, inner), 2, ring_b);
    wu_after(wu_in(root, outer), 1, end_own_scope_then_arm);
    step(200);
    expect_notes("1");
    cr_assert_not(wu_scope_alive(root, inner) || wu_scope_end(root, outer));
    cr_assert_eq(wu_census(world).owned, 0);
}

static uint32_t turns, worst_miss;
static double exact_period;
static void count_turn(WuContext *cx) {
    double miss = fabs(wu_tick(cx) - ++turns * exact_period * WU_TICKS_PER_SECOND);
    if (miss * 100 > worst_miss) worst_miss = (uint32_t)(miss * 100);
}

Test(timers, hard_77_each_turn_falls_on_the_tick_nearest_its_time) {
    const double periods[] = {0.125, 0.03, 1 / 7.0, 0.333, 2.345};
    for (size_t i = 0; i < WU_COUNT(periods); i++) {
        close_world();
        open_world();
        turns = worst_miss = 0;
        exact_period = periods[i];
        WuTimer timer = wu_every(root, i % 2 ? 9 : (float)periods[i], count_turn);
        if (i % 2) wu_timer_restart(root, timer, (float)periods[i]);
        step(3600);
        cr_assert_eq(turns, (uint32_t)((3600 + 0.49) / (periods[i] * 60)), "%g: %u", periods[i], turns);
        cr_assert_leq(worst_miss, 52, "%g", periods[i]);
    }
}
