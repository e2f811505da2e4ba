#include "support/world.h"

WU_DECLARE_KIND(Patient, { int hp; });
static void patient_hide(WuContext *cx) { note("hide"); }
WU_DEFINE_KIND(Patient, .hide = patient_hide, WU_FIELDS(Patient, hp));

static WuEntity patient;

static void admit(void) {
    open_world();
    patient = wu_show(root, Patient, {100});
    wu_settle(world);
}
TestSuite(statuses, .init = admit, .fini = close_world);

static void hurt(WuContext *cx) { wu_self(cx, Patient)->hp -= (int)wu_status_amount(cx); }
static void burn_begin(WuContext *cx) {
    note("begin@%u", wu_tick(cx));
    wu_every(cx, 0.4f, hurt);
}
static void burn_end(WuContext *cx) { note("end@%u:%g", wu_tick(cx), wu_status_amount(cx)); }
static const WuStatus burning = {"burning", .begin = burn_begin, .end = burn_end};
static const WuStatus stacking = {"stacking", .end = burn_end, .stacks = 2};

Test(statuses, what_it_made_ends_with_it) {
    wu_apply_amount(root, patient, &burning, 1, 10);
    step(200);
    expect_notes("begin@0 end@60:10");
    cr_assert_eq(wu_get(root, Patient, patient)->hp, 80);
    cr_assert_eq(wu_census(world).owned, 0);
}

Test(statuses, applying_it_again_refreshes_it) {
    WuScope first = wu_apply(root, patient, &burning, 1);
    step(30);
    WuScope second = wu_apply_amount(root, patient, &burning, 1, 2);
    cr_assert_eq(first.index, second.index);
    cr_assert_float_eq(wu_status_remaining(root, patient, &burning), 1, 1e-6);
    step(100);
    expect_notes("begin@0 end@90:2");
}

Test(statuses, stacks_have_their_own_clocks_and_the_nearest_its_end_is_refreshed) {
    wu_apply_amount(root, patient, &stacking, 1, 1);
    wu_apply_amount(root, patient, &stacking, 2, 2);
    wu_apply_amount(root, patient, &stacking, 3, 3);
    cr_assert_eq(wu_has(root, patient, &stacking), 2);
    cr_assert_eq(wu_has(root, patient, &burning), 0);
    step(200);
    expect_notes("end@120:2 end@180:3");
}

Test(statuses, each_begin_has_one_end_however_it_ends) {
    WuScope scope = wu_apply(root, patient, &burning, INFINITY);
    wu_apply(root, patient, &stacking, 5);
    step(1);
    cr_assert(wu_scope_end(root, scope));
    cr_assert_eq(wu_has(root, patient, NULL), 1);
    wu_hide(root, patient);
    step(1);
    expect_notes("begin@0 end@1:0 end@1:0 hide");
    cr_assert(wu_is_null(wu_apply(root, patient, &burning, 1)));
}

Test(statuses, one_removed_before_it_began_runs_no_hook) {
    wu_apply(root, patient, &burning, 1);
    cr_assert_eq(wu_remove(root, patient, NULL), 1);
    step(100);
    expect_notes("");
}

static void tick_twice(WuContext *cx) {
    WU_BEGIN(cx);
    for (;;) {
        hurt(cx);
        WU_WAIT(cx, 0.6f);
    }
    WU_END(cx);
}

Test(statuses, its_task_stops_with_it) {
    static const WuStatus poisoned = {"poisoned", .task = tick_twice};
    wu_apply_amount(root, patient, &poisoned, 1, 20);
    step(200);
    cr_assert_eq(wu_get(root, Patient, patient)->hp, 60);
}
