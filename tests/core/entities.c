#include "support/loader.h"

TestSuite(entities, .init = open_world, .fini = close_world);

WU_DECLARE_KIND(Doll, {
    int id;
    WuHook *on_show, *on_update, *on_hide;
});

static void doll_show(WuContext *cx) {
    const Doll *doll = wu_self(cx, Doll);
    if (doll->id) note("show%d", doll->id);
    if (doll->on_show) doll->on_show(cx);
}
static void doll_update(WuContext *cx) {
    if (wu_self(cx, Doll)->on_update) wu_self(cx, Doll)->on_update(cx);
}
static void doll_hide(WuContext *cx) {
    const Doll *doll = wu_self(cx, Doll);
    if (doll->id) note(wu_shutting_down(cx) ? "shutdown%d" : "hide%d", doll->id);
    if (doll->on_hide) doll->on_hide(cx);
}
WU_DEFINE_KIND(Doll, .group = "dolls", .show = doll_show, .update = doll_update, .hide = doll_hide,
               WU_FIELDS(Doll, id));

WU_DECLARE_KIND(Pebble, { float x; });
static void roll(WuContext *cx, const WuBatch *batch) {
    Pebble *pebbles = wu_rows(cx, batch, Pebble);
    for (uint32_t i = 0; i < batch->count; i++) pebbles[i].x += cx->dt;
}
WU_DEFINE_KIND(Pebble, .group = "stones", .batch = roll, WU_FIELDS(Pebble, x));

static void hide_self(WuContext *cx) { wu_hide(cx, cx->self); }
static void note_update(WuContext *cx) { note("update%d", wu_self(cx, Doll)->id); }

Test(entities, a_show_gives_a_handle_at_once_and_runs_its_hook_at_the_settle_point) {
    WuEntity doll = wu_show(root, Doll, {.id = 1});
    cr_assert(wu_alive(root, doll) && !wu_shown(root, doll));
    cr_assert_null(wu_get(root, Doll, doll));
    cr_assert_eq(wu_count(root, Doll), 1);
    expect_notes("");
    wu_settle(world);
    expect_notes("show1");
    cr_assert_eq(wu_get(root, Doll, doll)->id, 1);
    cr_assert_null(wu_get(root, Pebble, doll));
    cr_assert_eq(wu_kind_of(root, doll), WU_INFO(Doll));
}

static WuEntity other;
static void hide_other(WuContext *cx) { note("%d", wu_hide(cx, other)); }

Test(entities, a_hide_takes_it_out_of_the_same_tick) {
    wu_show(root, Doll, {.on_update = hide_other});
    wu_show(root, Doll, {.on_update = hide_other});
    other = wu_show(root, Doll, {.id = 3, .on_update = note_update});
    step(1);
    expect_notes("show3 1 0 hide3");
    cr_assert_null(wu_kind_of(root, other));
}

static void hide_all_dolls(WuContext *cx) { wu_hide_group(cx, "dolls"); }

Test(entities, hard_01_hiding_twice_or_from_a_hide_hook_gives_one_hook_each) {
    WuEntity first = wu_show(root, Doll, {.id = 1, .on_hide = hide_all_dolls});
    wu_show(root, Doll, {.id = 2, .on_hide = hide_all_dolls});
    wu_show(root, Doll, {.id = 3, .on_hide = hide_self});
    step(1);
    cr_assert(wu_hide(root, first));
    cr_assert_not(wu_hide(root, first));
    step(1);
    expect_notes("show1 show2 show3 hide1 hide2 hide3");
    WuEntity a = wu_show(root, Doll, {.id = 4}), b = wu_show(root, Doll, {.id = 5});
    step(1);
    cr_assert_neq(a.index, b.index);
    cr_assert_eq(wu_get(root, Doll, a)->id + wu_get(root, Doll, b)->id, 9);
}

Test(entities, hard_02_a_stale_handle_never_resolves_again) {
    WuEntity target = wu_show(root, Doll, {0}), latest = target;
    for (int i = 0; i < 70000; i++) {
        wu_hide(root, latest);
        wu_settle(world);
        latest = wu_show(root, Doll, {0});
        wu_settle(world);
        if (latest.index != target.index || wu_alive(root, target) || wu_get(root, Doll, target))
            cr_assert_fail("reuse %d", i);
    }
    cr_assert_not(wu_hide(root, target));
    cr_assert(wu_alive(root, latest));
}

static void open_slow_world(void) { open_world_with((WuWorldDefinition){.loader = slow_loader()}); }
TestSuite(loading, .init = open_slow_world, .fini = close_world);

Test(loading, hard_03_hiding_while_loading_cancels_and_releases) {
    WuEntity a = wu_show(root, Doll, {.id = 1}, .asset = "a");
    step(1);
    wu_hide(root, a);
    step(1);
    WuEntity b = wu_show(root, Doll, {.id = 2}, .asset = "b");
    finish_loading("a");
    step(1);
    expect_notes("ask:a ask:b release:a");
    finish_loading("b");
    step(1);
    expect_notes("show2");
    cr_assert_str_eq(wu_asset_address(world, wu_asset_of(root, b)), "b");
}

static void on_shown(WuContext *cx, const WuShown *event) {
    note("shown%d", wu_get(cx, Doll, event->entity)->id);
}
static void on_show_failed(WuContext *cx, const WuShowFailed *event) { note("failed:%s", event->asset); }

Test(loading, success_and_failure_are_events_in_the_order_asked) {
    wu_listen(root, WuShown, on_shown);
    wu_listen(root, WuShowFailed, on_show_failed);
    WuEntity lost = wu_show(root, Doll, {.id = 1}, .asset = "lost");
    wu_show(root, Doll, {.id = 2}, .asset = "toy");
    wu_show(root, Doll, {.id = 3}, .asset = "toy");
    step(2);
    cr_assert_eq(wu_assets_loading(root), 2);
    fail_loading("lost");
    finish_loading("toy");
    step(1);
    expect_notes("ask:lost ask:toy show2 show3 failed:lost shown2 shown3");
    cr_assert_not(wu_alive(root, lost));
    expect_logged("\"lost\" could not be loaded");
}

Test(loading, an_asset_is_released_after_its_last_user) {
    WuScope scope = wu_scope_open(root);
    wu_preload(wu_in(root, scope), WU_ASSET_PREFAB, "toy");
    finish_loading("toy");
    WuEntity doll = wu_show(root, Doll, {0}, .asset = "toy");
    wu_scope_end(root, scope);
    step(1);
    expect_notes("ask:toy");
    wu_hide(root, doll);
    step(1);
    expect_notes("release:toy");
}

Test(loading, a_restored_snapshot_asks_again_for_what_was_loading) {
    wu_show(root, Doll, {.id = 1}, .asset = "toy");
    step(1);
    WuSnapshot *snapshot = wu_snapshot_create(world);
    wu_snapshot_save(snapshot);
    finish_loading("toy");
    step(1);
    wu_snapshot_restore(snapshot);
    finish_loading("toy");
    step(1);
    expect_notes("ask:toy show1 ask:toy show1");
}

static void explode(WuContext *cx) { note("boom"); }
static void fuse(WuContext *cx) {
    WU_BEGIN(cx);
    WU_WAIT(cx, 2);
    explode(cx);
    WU_END(cx);
}
static void light_fuses(WuContext *cx) {
    wu_after(cx, 2, explode);
    wu_start(cx, fuse);
}

Test(entities, hard_04_a_wait_does_not_outlive_its_entity_into_a_reused_slot) {
    WuEntity bomb = wu_show(root, Doll, {.on_show = light_fuses});
    step(60);
    wu_hide(root, bomb);
    step(30);
    cr_assert_eq(wu_show(root, Doll, {0}).index, bomb.index);
    step(120);
    expect_notes("");
    cr_assert_eq(wu_census(world).owned, 0);
}

Test(entities, hard_07_a_cycle_of_attachments_is_refused) {
    WuEntity a = wu_show(root, Doll, {0}), b = wu_show(root, Doll, {0}),
             c = wu_show(root, Doll, {0}, .parent = b);
    cr_assert(wu_attach(root, a, c));
    cr_assert_not(wu_attach(root, b, a));
    cr_assert_not(wu_attach(root, b, b));
    expect_logged("loop");
    cr_assert(wu_is_null(wu_parent(root, b)));
    cr_assert(wu_same(wu_parent(root, a), c));
}

Test(entities, children_go_with_their_parent_unless_detached) {
    WuEntity parent = wu_show(root, Doll, {.id = 1});
    WuEntity child = wu_show(root, Doll, {.id = 2}, .parent = parent);
    wu_show(root, Doll, {.id = 3}, .parent = child);
    WuEntity freed = wu_show(root, Doll, {.id = 4}, .parent = parent);
    step(1);
    cr_assert(wu_detach(root, freed));
    cr_assert_not(wu_detach(root, freed));
    wu_hide(root, parent);
    step(1);
    expect_notes("show1 show2 show3 show4 hide1 hide2 hide3");
    cr_assert(wu_is_null(wu_show(root, Doll, {0}, .parent = parent)));
    cr_assert_eq(wu_census(world).owned, 0);
    expect_no_errors();
}

Test(entities, a_chain_of_children_longer_than_a_cascade_goes_in_one_tick) {
    WuEntity top = wu_show(root, Doll, {0}), last = top;
    for (int i = 0; i < 200; i++) last = wu_show(root, Doll, {0}, .parent = last);
    step(1);
    wu_hide(root, top);
    wu_settle(world);
    cr_assert_eq(wu_census(world).entities, 0);
    expect_no_errors();
}

Test(entities, an_owner_takes_it_along_and_keeps_nothing_of_one_that_left_first) {
    WuScope scope = wu_scope_open(root);
    wu_show(root, Doll, {.id = 1}, .owner = scope);
    uint32_t owned = wu_census(world).owned;
    wu_show(root, Doll, {.on_show = hide_self}, .owner = scope);
    step(1);
    cr_assert_eq(wu_census(world).owned, owned);
    wu_scope_end(root, scope);
    step(1);
    expect_notes("show1 hide1");
    cr_assert(wu_is_null(wu_show(root, Doll, {0}, .owner = scope)));
}

static void show_many(WuContext *cx) {
    Doll *doll = wu_self(cx, Doll);
    for (int i = 0; i < 100000; i++) wu_show(cx, Doll, {0});
    note("still%d", doll->id);
    doll->on_update = NULL;
}

Test(entities, hard_08_a_hook_that_shows_100000_keeps_its_data) {
    wu_show(root, Doll, {.id = 7, .on_update = show_many});
    step(2);
    expect_notes("show7 still7");
    cr_assert_eq(wu_count(root, Doll), 100001);
}

Test(entities, rows_stay_right_through_random_shows_and_hides) {
    WuEntity handles[200] = {0};
    WuRandom random = wu_random_seeded(3);
    for (int round = 0; round < 300; round++) {
        for (int change = 0; change < 40; change++) {
            uint32_t i = wu_random_below(&random, 200);
            if (!wu_hide(root, handles[i])) handles[i] = wu_show(root, Pebble, {(float)i});
        }
        wu_settle(world);
        uint32_t alive = 0, walked = 0, right = 0;
        for (int i = 0; i < 200; i++) {
            alive += wu_alive(root, handles[i]);
            right += wu_alive(root, handles[i]) && wu_get(root, Pebble, handles[i])->x == (float)i;
        }
        for (WuWalk walk = wu_walk(root, Pebble); wu_next(&walk);) walked++;
        cr_assert(right == alive && walked == alive && wu_group_count(root, "stones") == alive);
    }
}

Test(entities, a_batch_updates_every_row_and_stops_in_a_pause) {
    WuEntity a = wu_show(root, Pebble, {1}), b = wu_show(root, Pebble, {2});
    step(30);
    wu_pause(root);
    step(30);
    cr_assert_float_eq(wu_get(root, Pebble, a)->x, 1.5f, 1e-4);
    cr_assert_float_eq(wu_get(root, Pebble, b)->x, 2.5f, 1e-4);
}

Test(entities, hiding_a_group_takes_the_loading_too_and_leaves_other_groups) {
    wu_show(root, Doll, {.id = 1});
    wu_show(root, Pebble, {0});
    step(1);
    wu_show(root, Doll, {.id = 2});
    cr_assert_eq(wu_hide_group(root, "dolls"), 2);
    step(1);
    expect_notes("show1 hide1");
    cr_assert_eq(wu_group_count(root, NULL), 1);
}

Test(entities, shutdown_runs_each_hide_hook_and_says_so) {
    wu_show(root, Doll, {.id = 1});
    step(1);
    wu_show(root, Doll, {.id = 2});
    close_world();
    expect_notes("show1 shutdown1");
}

static void ask_for_the_wrong_type(WuContext *cx) { wu_self(cx, Pebble)->x = 99; }

Test(entities, the_wrong_type_is_reported_once_and_corrupts_nothing) {
    WuEntity doll = wu_show(root, Doll, {.id = 1, .on_update = ask_for_the_wrong_type});
    step(5);
    expect_logged("type [Doll/@1] wu_self asked for a Pebble, but this context has a Doll");
    cr_assert_eq(logged_lines, 1);
    cr_assert_eq(wu_error_count(world), 5);
    cr_assert_eq(wu_get(root, Doll, doll)->id, 1);
}

Test(entities, a_bad_show_is_refused_with_its_cause) {
    cr_assert(wu_is_null(wu_show(root, Doll, {0}, .position = {NAN, 0, 0})));
    cr_assert(wu_is_null(wu_show(root, Doll, {0}, .asset = "")));
    cr_assert(wu_is_null(wu_show(root, Doll, {0}, .state = "flying")));
    cr_assert(wu_is_null(wu_show_kind(root, NULL, NULL)));
    expect_logged("must be finite");
    expect_logged("an address must have");
    expect_logged("Doll has no state \"flying\"");
    step(1);
    cr_assert_eq(wu_census(world).entities, 0);
}

static void show_another_for_ever(WuContext *cx) { wu_show(cx, Doll, {.on_show = show_another_for_ever}); }

Test(entities, an_endless_chain_of_shows_lets_the_tick_end) {
    show_another_for_ever(root);
    step(1);
    expect_logged("Doll keeps causing more");
    cr_assert_lt(wu_count(root, Doll), 1000);
}

static int hides;
static void count_hide(WuContext *cx) { hides++; }

Test(entities, a_hide_that_there_is_no_memory_to_queue_still_runs_its_hook) {
    static WuEntity dolls[5000];
    for (size_t i = 0; i < WU_COUNT(dolls); i++) {
        dolls[i] = wu_show(root, Doll, {.on_hide = count_hide});
        wu_settle(world);
    }
    failing_allocation = allocations + 1;
    for (size_t i = 0; i < WU_COUNT(dolls); i++) cr_assert(wu_hide(root, dolls[i]));
    cr_assert_geq(allocations, failing_allocation);
    wu_settle(world);
    cr_assert_eq(hides, WU_COUNT(dolls));
}
