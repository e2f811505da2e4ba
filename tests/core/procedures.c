#include "support/world.h"

WU_DECLARE_DATA(Tally, { int score; });
WU_DEFINE_DATA(Tally, WU_FIELDS(Tally, score));
WU_DECLARE_EVENT(Jump, { int state; });
WU_DEFINE_EVENT(Jump, WU_FIELDS(Jump, state));
WU_DECLARE_EVENT(Banner, { int state; });
WU_DEFINE_EVENT(Banner, .retained = true, WU_FIELDS(Banner, state));

WU_DECLARE_KIND(Actor, { char name; });
static void actor_show(WuContext *cx) {
    if (wu_self(cx, Actor)->name == 'r') wu_show(cx, Actor, {'s'});
}
static void actor_exit(WuContext *cx) {
    cr_assert_not(wu_goto(wu_procedures(cx), 2), "the procedures are being left");
}
static const WuState actor_states[] = {{"acting", .exit = actor_exit}};
static void actor_hide(WuContext *cx) {
    note("%c:%d", wu_self(cx, Actor)->name, wu_shared(cx, Tally)->score);
    wu_show(cx, Actor, {'x'});
}
WU_DEFINE_KIND(Actor, .show = actor_show, .hide = actor_hide, WU_STATES(actor_states), WU_NO_FIELDS);

enum { APP, ROUND, PLAYING, OVER, TITLE };

static void on_jump(WuContext *cx, const Jump *jump) { wu_goto(cx, jump->state); }
static void app_enter(WuContext *cx) { wu_listen(cx, Jump, on_jump); }
static void round_enter(WuContext *cx) {
    wu_share(cx, Tally, {0});
    wu_show(cx, Actor, {'r'});
    wu_fire(cx, Banner, {ROUND});
}
static void playing_enter(WuContext *cx) { wu_show(cx, Actor, {'p'}); }
static void playing_update(WuContext *cx) { wu_shared(cx, Tally)->score++; }

static const WuState states[] = {
    [APP] = {"app", .first = "round", .enter = app_enter},
    [ROUND] = {"round", "app", .first = "playing", .enter = round_enter},
    [PLAYING] = {"playing", "round", .enter = playing_enter, .update = playing_update},
    [OVER] = {"over", "round"},
    [TITLE] = {"title", "app"},
};
static const WuMachineType flow = {WU_STATES(states)};

static void open_app(void) { open_world_with((WuWorldDefinition){.procedures = &flow}); }
TestSuite(procedures, .init = open_app, .fini = close_world);

static void jump(int state) {
    wu_fire(root, Jump, {state});
    wu_settle(world);
}

Test(procedures, entities_go_with_the_state_that_showed_them_or_their_maker) {
    step(3);
    jump(OVER);
    expect_notes("p:3");
    cr_assert_eq(wu_count(root, Actor), 2);
    jump(TITLE);
    expect_notes("r:3 s:3");
    cr_assert_eq(wu_count(root, Actor), 0);
    cr_assert_null(wu_find_shared(root, Tally));
    cr_assert_str_eq(wu_state_name(wu_procedures(root)), "title");
    expect_no_errors();
}

Test(procedures, a_new_round_starts_clean_and_the_old_one_sees_its_own_data) {
    step(5);
    WuCensus before = wu_census(world);
    jump(ROUND);
    expect_notes("p:5 r:5 s:5");
    cr_assert_eq(wu_shared(root, Tally)->score, 0);
    cr_assert(wu_census(world).owned == before.owned && wu_census(world).entities == before.entities);
}

Test(procedures, they_update_in_a_pause) {
    wu_pause(root);
    step(4);
    cr_assert_eq(wu_shared(root, Tally)->score, 4);
}

static void on_banner(WuContext *cx, const Banner *banner) { note("banner"); }

Test(procedures, a_retained_event_goes_with_the_state_that_fired_it) {
    step(1);
    jump(TITLE);
    notes[0] = 0;
    wu_listen(root, Banner, on_banner);
    step(1);
    expect_notes("");
}

Test(procedures, newer_shared_data_hides_the_older_meanwhile) {
    step(2);
    WuScope scope = wu_scope_open(root);
    wu_share(wu_in(root, scope), Tally, {50});
    cr_assert_eq(wu_shared(root, Tally)->score, 50);
    wu_scope_end(root, scope);
    cr_assert_eq(wu_shared(root, Tally)->score, 2);
    jump(TITLE);
    wu_shared(root, Tally)->score = 1;
    expect_logged("no Tally is shared");
}

Test(procedures, shutdown_hides_entities_while_their_shared_data_is_there) {
    step(2);
    close_world();
    expect_notes("p:2 r:2 s:2");
    cr_assert_eq(logged_lines, 0, "%s", logged);
}

Test(procedures, the_first_request_to_quit_stands) {
    int status = -1;
    cr_assert_not(wu_quit_requested(world, &status));
    wu_quit(root, 3);
    wu_quit(root, 0);
    cr_assert(wu_quit_requested(world, &status) && status == 3);
}

Test(procedures, the_inspector_sees_pools_shared_data_and_what_is_owned) {
    step(1);
    WuPoolInfo pool;
    WuDescription description;
    cr_assert(wu_describe_pool(world, 1, &pool) && !wu_describe_pool(world, 2, &pool));
    cr_assert(strcmp(pool.kind, "Actor") == 0 && pool.alive == 3 && pool.role == WU_ROLE_ENTITY);
    cr_assert(wu_describe(world, wu_pool_member(world, 1, 0), &description));
    cr_assert_eq(((const Actor *)description.data)->name, 'r');
    cr_assert_not(wu_describe(world, wu_pool_member(world, 1, 3), &description));
    cr_assert(wu_describe_shared(world, 0, &description) && !wu_describe_shared(world, 1, &description));
    cr_assert_str_eq(description.kind, "Tally");

    WuOwned owned[8];
    uint32_t count = wu_list_owned(world, wu_procedures(root)->self, owned, 8);
    for (uint32_t i = 0; i < count; i++)
        if (owned[i].detail[0]) note("%s/%s/%s", owned[i].state, owned[i].what, owned[i].detail);
    expect_notes("round/retained event/Banner round/shared data/Tally app/listener/Jump");
}
