#include "support/world.h"

TestSuite(tasks, .init = open_world, .fini = close_world);

WU_DECLARE_EVENT(Knock, { int times; });
WU_DEFINE_EVENT(Knock, WU_FIELDS(Knock, times));

typedef struct {
    int left;
} Countdown;

static bool door_open;

static void every_kind_of_wait(WuContext *cx) {
    Countdown *countdown = wu_locals(cx, Countdown);
    WU_BEGIN(cx);
    for (; countdown->left; countdown->left--) {
        note("%d@%u", countdown->left, wu_tick(cx));
        WU_WAIT(cx, 0.5f);
    }
    WU_YIELD(cx);
    note("yielded@%u", wu_tick(cx));
    WU_WAIT_EVENT(cx, Knock);
    note("knocked%d", wu_received(cx, Knock)->times);
    WU_WAIT_UNTIL(cx, door_open);
    note("open@%u:%d", wu_tick(cx), wu_received(cx, Knock) == NULL);
    WU_END(cx);
}

Test(tasks, waits_for_seconds_a_tick_an_event_and_a_condition) {
    WuTask task = wu_start_with(root, every_kind_of_wait, Countdown, {2});
    step(100);
    wu_fire(root, Knock, {3});
    wu_fire(root, Knock, {4});
    step(10);
    cr_assert(wu_task_running(root, task));
    door_open = true;
    step(1);
    expect_notes("2@0 1@30 yielded@61 knocked3 open@111:1");
    cr_assert_not(wu_task_running(root, task));
    cr_assert_eq(wu_census(world).owned, 0);
}

static void game_and_real(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT_REAL(cx, 0.1f);
    note("real@%u", wu_tick(cx));
    WU_YIELD(cx);
    note("game@%u", wu_tick(cx));
    WU_END(cx);
}

Test(tasks, a_yield_waits_out_a_pause_and_a_real_wait_does_not) {
    wu_start(root, game_and_real);
    WuHold hold = wu_pause(root);
    step(20);
    wu_release(root, hold);
    step(2);
    expect_notes("real@6 game@21");
}

static WuTask own;
static void cancels_itself(WuContext *cx) {
    Countdown *countdown = wu_locals(cx, Countdown);
    WU_BEGIN(cx);
    wu_task_cancel(cx, own);
    note("%d", countdown->left);
    WU_WAIT(cx, 0.1f);
    note("woke");
    WU_END(cx);
}

Test(tasks, one_that_cancels_itself_keeps_its_locals_and_never_wakes) {
    own = wu_start_with(root, cancels_itself, Countdown, {7});
    step(20);
    expect_notes("7");
    cr_assert_not(wu_task_cancel(root, own));
}

static void waits_in_a_switch(WuContext *cx) {
    WU_BEGIN(cx);
    switch (wu_tick(cx)) {
    default: WU_WAIT(cx, 0.1f);
    }
    note("resumed");
    WU_END(cx);
}

Test(tasks, a_wait_inside_a_switch_is_reported) {
    wu_start(root, waits_in_a_switch);
    step(20);
    expect_logged("inside a switch");
    expect_notes("");
    cr_assert_eq(wu_census(world).tasks, 0);
}

static void wrong_locals(WuContext *cx) { *wu_locals(cx, double) = 1; }

Test(tasks, misuse_is_reported) {
    wu_start_with(root, wrong_locals, Countdown, {1});
    step(1);
    expect_logged("locals are 4 bytes, but were asked for as 8");
    game_and_real(root);
    expect_logged("only a task can wait");
    cr_assert(wu_is_null(wu_start(root, NULL)));
}
