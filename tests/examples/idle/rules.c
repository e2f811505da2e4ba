#include "idle.h"
#include "play.h"

static int slashes, slashes_outside_attacking;
static uint32_t slashed_at[64];

static void count_slashes(const WuTrace *trace) {
    if (trace->op != WU_TRACE_EVENT || trace->type != WU_TYPE(Slash)) return;
    slashed_at[slashes++ % 64] = trace->tick;
    slashes_outside_attacking += strcmp(state(), "attacking") != 0;
}

static void begin(void) {
    begin_play(NULL, NULL);
    watcher = count_slashes;
}
TestSuite(idle, .init = begin, .fini = end_play);

static void clear_road(void) {
    for (WuWalk walk = wu_walk(root, Monster); wu_next(&walk);) wu_hide(root, walk.entity);
}

enum { TURNIP = 0, RADISH = 2 };
static WuEntity plant(uint32_t row, int hp, float distance, float degrees) {
    return wu_show(root, Monster, {row, hp, .gold = 7}, .asset = wu_row_at(root, MonsterRow, row)->asset,
                   .position = wu_along(place(), wu_heading(WU_DEGREES(degrees)), distance));
}

static WuEntity target(void) { return wu_get(root, Hero, hero())->target; }
static Journey *journey(void) { return wu_shared(root, Journey); }

Test(idle, it_moves_straight_ahead_at_3) {
    clear_road();
    WuVec3 start = place();
    play(120);
    expect_near(wu_distance(place(), wu_add(start, wu_vec3(0, 0, 6))), 0, 0.001f);
    expect_notes("");
}

Test(idle, it_chases_a_monster_once_that_is_within_8_metres) {
    clear_road();
    WuEntity monster = plant(TURNIP, 20, 9, 0);
    play_until("chasing", 30);
    expect_near(wu_distance_between(root, hero(), monster), 7.95f, 0.06f);
}

Test(idle, it_ignores_what_is_more_than_45_degrees_from_forward) {
    clear_road();
    plant(TURNIP, 20, 3, 46);
    plant(TURNIP, 20, 3, 180);
    play(10);
    expect_notes("");
    WuEntity monster = plant(TURNIP, 20, 3, -43);
    play_until("chasing", 1);
    cr_assert(wu_same(target(), monster));
}

Test(idle, it_chases_the_nearest_in_the_cone) {
    clear_road();
    plant(TURNIP, 20, 7, 0);
    WuEntity nearest = plant(TURNIP, 20, 4, 30);
    plant(TURNIP, 20, 2, 90);
    play_until("chasing", 1);
    cr_assert(wu_same(target(), nearest));
}

Test(idle, hard_86_it_turns_to_a_nearer_monster_that_comes_into_the_cone_during_a_chase) {
    clear_road();
    WuEntity far = plant(TURNIP, 20, 7.5f, 0);
    play_until("chasing", 1);
    play(10);
    cr_assert(wu_same(target(), far));
    WuEntity near = plant(TURNIP, 20, 3.5f, 35);
    play_until("attacking", 90);
    cr_assert(wu_same(target(), near));
    cr_assert_leq(wu_distance_between(root, hero(), near), 1.5f);
}

Test(idle, it_slashes_once_a_second_from_within_reach_and_moves_on_when_the_monster_is_dead) {
    clear_road();
    WuEntity monster = plant(TURNIP, 30, 4, 20);
    play_until("attacking", 90);
    expect_near(wu_distance_between(root, hero(), monster), 1.47f, 0.03f);
    play_until("moving", 200);
    cr_assert_eq(slashes, 3);
    cr_assert_eq(slashed_at[1] - slashed_at[0], 60);
    cr_assert_eq(slashed_at[2] - slashed_at[1], 60);
    cr_assert_eq(slashed_at[2], wu_tick(root));
    cr_assert_eq(journey()->gold, 7);
    expect_notes("chasing attacking moving");
}

Test(idle, it_moves_on_when_the_monster_is_lost) {
    clear_road();
    WuEntity monster = plant(RADISH, 100, 2, 0);
    play_until("attacking", 30);
    play_until("moving", 150);
    cr_assert(wu_alive(root, monster));
    cr_assert_gt(wu_distance_between(root, hero(), monster), 8);
    expect_notes("chasing attacking chasing moving");
}

Test(idle, a_slash_that_was_being_wound_up_never_lands_once_the_state_is_left) {
    clear_road();
    WuEntity monster = plant(TURNIP, 100, 2, 0);
    play_until("attacking", 30);
    play(15);
    wu_hide(root, monster);
    play(120);
    cr_assert_eq(slashes, 0);
    expect_notes("chasing attacking moving");
}

Test(idle, no_step_or_slash_comes_from_a_state_that_was_left) {
    for (int tick = 0; tick < 7200; tick++) {
        WuEntity before = hero();
        WuVec3 from = place();
        play(1);
        if (!wu_same(before, hero())) continue;
        WuVec3 step = wu_subtract(place(), from);
        bool right = wu_length(step) < 0.051f;
        if (strcmp(state(), "attacking") == 0) right = wu_length(step) == 0;
        if (!right) cr_assert_fail("a step of %g while %s", wu_length(step), state());
    }
    cr_assert_gt(slashes, 20);
    cr_assert_eq(slashes_outside_attacking, 0);
}

Test(idle, monsters_keep_coming_and_their_gold_buys_damage) {
    play_until("chasing", 600);
    play(3600);
    int kills = journey()->kills;
    cr_assert_gt(kills, 5);
    cr_assert_gt(wu_run_figure(run, "damage"), 10);
    play(3600);
    cr_assert_gt(journey()->kills, kills + 5);
    cr_assert_gt(journey()->stage, 1);
}

Test(idle, the_player_can_do_the_buying) {
    play(1);
    click(form(Hud), "auto_buy");
    tap("B");
    cr_assert_eq(damage(root), 10);
    for (int i = 0; i < 120 && journey()->gold < 20; i++) play(30);
    int gold = journey()->gold;
    play(1);
    click(form(Hud), "buy");
    cr_assert_eq(journey()->gold, gold - 20);

    clear_road();
    play_until("moving", 2);
    WuEntity monster = plant(TURNIP, 100, 1.4f, 0);
    play(40);
    cr_assert_eq(wu_get(root, Monster, monster)->hp, 100 - 14);
}

Test(idle, the_state_is_on_screen) {
    play(1);
    cr_assert_str_eq(lit_state(), "moving");
    play_until("attacking", 600);
    play(1);
    cr_assert_str_eq(lit_state(), "attacking");
}

Test(idle, the_readme_holds_the_exported_graph) { expect_graph_in_readme(&WU_INFO(Hero)->machine); }

Test(idle_bot, it_shops_its_way_to_the_first_gate, .fini = end_play) {
    begin_play("--autoplay", NULL);
    cr_assert_not(wu_run_steps(run, 9000));
    cr_assert(journey()->saving_up);
    cr_assert_gt(wu_run_figure(run, "damage"), 10);
}
