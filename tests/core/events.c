#include "support/world.h"

TestSuite(events, .init = open_world, .fini = close_world);

WU_DECLARE_EVENT(Ping, { int number; });
WU_DEFINE_EVENT(Ping, WU_FIELDS(Ping, number));
WU_DECLARE_SIGNAL(Pong);
WU_DEFINE_SIGNAL(Pong);
WU_DECLARE_EVENT(Vitals, { int hp; });
WU_DEFINE_EVENT(Vitals, .retained = true, WU_FIELDS(Vitals, hp));

WU_DECLARE_KIND(Ear, { int id; });
static void ear_hears(WuContext *cx, const Ping *ping) { note("ear%d:%d", wu_self(cx, Ear)->id, ping->number); }
static void ear_show(WuContext *cx) { wu_listen(cx, Ping, ear_hears); }
WU_DEFINE_KIND(Ear, .show = ear_show, WU_FIELDS(Ear, id));

static void note_ping(WuContext *cx, const Ping *ping) { note("ping%d", ping->number); }
static void note_pong(WuContext *cx, const Pong *pong) { note("pong"); }

Test(events, they_are_copied_and_come_in_firing_order_across_types) {
    wu_listen(root, Pong, note_pong);
    wu_listen(root, Ping, note_ping);
    Ping ping = {1};
    wu_fire_from(root, Ping, &ping);
    ping.number = 2;
    wu_signal(root, Pong);
    wu_fire_from(root, Ping, &ping);
    expect_notes("");
    wu_settle(world);
    expect_notes("ping1 pong ping2");
}

static WuListener a, b;
static void hear_b(WuContext *cx, const Ping *ping) { note("B%d", ping->number); }
static void hear_c(WuContext *cx, const Ping *ping) { note("C%d", ping->number); }
static void hear_d(WuContext *cx, const Ping *ping) { note("D%d", ping->number); }
static void hear_a(WuContext *cx, const Ping *ping) {
    note("A%d", ping->number);
    wu_listener_end(cx, b);
    wu_listener_end(cx, a);
    wu_listen(cx, Ping, hear_d);
}

Test(events, hard_09_listeners_that_come_and_go_during_a_delivery) {
    a = wu_listen(root, Ping, hear_a);
    b = wu_listen(root, Ping, hear_b);
    wu_listen(root, Ping, hear_c);
    wu_fire(root, Ping, {1});
    wu_fire(root, Ping, {2});
    wu_settle(world);
    expect_notes("A1 C1 C2 D2");
    cr_assert_not(wu_listener_end(root, a));
}

static int heard[1002], heard_count;
static void fire_a_thousand(WuContext *cx, const Ping *ping) {
    for (int i = 0; ping->number == -1 && i < 1000; i++) wu_fire(cx, Ping, {i});
    heard[heard_count++] = ping->number;
}

Test(events, hard_10_a_payload_holds_still_while_its_listener_fires_more) {
    wu_listen(root, Ping, fire_a_thousand);
    wu_fire(root, Ping, {-1});
    wu_fire(root, Ping, {-2});
    wu_settle(world);
    cr_assert(heard_count == 1002 && heard[0] == -1 && heard[1] == -2);
    for (int i = 0; i < 1000; i++) cr_assert_eq(heard[i + 2], i);
}

static int latest;
static void echo(WuContext *cx, const Ping *ping) {
    latest = ping->number;
    wu_fire(cx, Ping, {ping->number + 1});
}

Test(events, hard_11_an_endless_cascade_is_named_and_goes_on_next_tick) {
    wu_listen(root, Ping, echo);
    wu_fire(root, Ping, {0});
    step(1);
    expect_logged("loop [/@0] Ping keeps causing more");
    int after_one_tick = latest;
    step(1);
    cr_assert_gt(latest, after_one_tick);
}

static void note_vitals(WuContext *cx, const Vitals *vitals) {
    note("%s%d", wu_is_replay(cx) ? "replay" : "live", vitals->hp);
}

Test(events, hard_12_a_late_listener_gets_the_latest_retained_value_as_a_replay) {
    WuEntity player = wu_show(root, Ear, {0});
    wu_fire(wu_as(root, player), Vitals, {100});
    wu_fire(wu_as(root, player), Vitals, {70});
    step(1);
    wu_listen(root, Vitals, note_vitals);
    step(1);
    wu_fire(wu_as(root, player), Vitals, {60});
    step(1);
    expect_notes("replay70 live60");
}

Test(events, a_value_on_its_way_is_heard_once_and_one_from_a_gone_sender_never) {
    WuEntity gone = wu_show(root, Ear, {0}), player = wu_show(root, Ear, {0});
    wu_fire(wu_as(root, gone), Vitals, {1});
    wu_fire(wu_as(root, player), Vitals, {100});
    step(1);
    wu_hide(root, gone);
    wu_fire(wu_as(root, player), Vitals, {90});
    wu_listen(root, Vitals, note_vitals);
    step(1);
    expect_notes("live90");
}

static WuEntity expected_sender;
static void check_sender(WuContext *cx, const Ping *ping) {
    note("%d", wu_same(wu_sender(cx), expected_sender));
}

Test(events, a_sent_event_reaches_one_entity_in_the_order_its_listeners_joined) {
    expected_sender = wu_show(root, Ear, {1});
    WuEntity second = wu_show(root, Ear, {2});
    wu_listen(root, Ping, note_ping);
    step(1);
    WuScope early = wu_scope_open(wu_as(root, second));
    wu_listen(wu_as(root, second), Ping, hear_b);
    wu_listen(wu_in(root, early), Ping, check_sender);
    cr_assert(wu_send(wu_as(root, expected_sender), second, Ping, {5}));
    step(1);
    expect_notes("ear2:5 B5 1");
    cr_assert(wu_is_null(wu_sender(root)));
}

Test(events, nothing_reaches_a_null_stale_or_hidden_entity) {
    WuEntity ear = wu_show(root, Ear, {1});
    step(1);
    cr_assert(wu_send(root, ear, Ping, {1}));
    wu_fire(root, Ping, {2});
    wu_hide(root, ear);
    cr_assert_not(wu_send(root, ear, Ping, {3}));
    cr_assert_not(wu_send(root, (WuEntity){0}, Ping, {4}));
    cr_assert_not(wu_fire(wu_as(root, ear), Ping, {5}));
    step(1);
    expect_notes("");
    expect_no_errors();
}

Test(events, order_survives_the_closing_up_of_ended_listeners) {
    WuEntity ears[40];
    for (int i = 0; i < 40; i++) ears[i] = wu_show(root, Ear, {i});
    step(1);
    for (int i = 0; i < 40; i++)
        if (i % 13) wu_hide(root, ears[i]);
    step(1);
    wu_fire(root, Ping, {1});
    wu_send(root, ears[26], Ping, {2});
    step(1);
    expect_notes("ear0:1 ear13:1 ear26:1 ear39:1 ear26:2");
    cr_assert_eq(wu_census(world).listeners, 4);
}

Test(events, a_missing_type_payload_or_hook_is_an_error) {
    cr_assert_not(wu_fire_event(root, NULL, NULL));
    cr_assert(wu_is_null(wu_listen_event(root, WU_INFO(Ping), NULL)));
    cr_assert_eq(wu_error_count(world), 2);
}

WU_DECLARE_EVENT(Crate, { char goods[1 << 20]; });
WU_DEFINE_EVENT(Crate, WU_NO_FIELDS);

Test(events, past_the_size_of_the_queue_they_are_dropped_with_one_error_and_hides_still_run) {
    static const Crate crate;
    WuEntity ear = wu_show(root, Ear, {1});
    wu_settle(world);
    int fired = 0;
    for (int i = 0; i < 300; i++) fired += wu_fire_from(root, Crate, &crate);
    cr_assert(fired == 255 && logged_lines == 1, "%d fired: %s", fired, logged);
    expect_logged("more than 256 MB of events");
    cr_assert(wu_hide(root, ear));
    wu_settle(world);
    cr_assert_null(wu_get(root, Ear, ear));
}
