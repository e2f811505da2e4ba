#include "play.h"
#include "rpg.h"

static void begin(void) {
    begin_play(NULL, NULL);
    play(20);
}

static void end(void) {
    cr_expect_leq(most_entries_in_a_tick, 1);
    end_play();
}

TestSuite(rpg, .init = begin, .fini = end);

static Hero *me(void) { return wu_get(root, Hero, hero()); }
static const char *state_of(WuEntity entity) { return wu_state_name(wu_as(root, entity)); }

static WuEntity first_monster(void) {
    WuWalk walk = wu_walk(root, Monster);
    cr_assert(wu_next(&walk));
    return walk.entity;
}

static void play_until_monster(WuEntity monster, const char *wanted) {
    for (int i = 0; i < 600 && strcmp(state_of(monster), wanted) != 0; i++) play(1);
    cr_assert_str_eq(state_of(monster), wanted);
}

static void walk_up_to(WuEntity monster) {
    hold("W");
    play_until_monster(monster, "chase");
    let_go("W");
    play_until_monster(monster, "attack");
}

static void finish_talk(void) {
    for (int i = 0; i < 10 && strcmp(state(), "talk") == 0; i++) tap("F");
    expect_state("idle");
}

Test(rpg, it_walks_at_3_and_runs_at_6) {
    hold("S");
    play(60);
    expect_near(place().z, 3, 0.01f);
    hold("Left Shift");
    play(60);
    expect_near(place().z, 9, 0.01f);
    let_go("S");
    play(10);
    expect_near(place().z, 9, 0.11f);
    expect_notes("walk run idle");
}

Test(rpg, movement_is_relative_to_the_camera_which_the_captured_pointer_turns) {
    cr_assert(wu_pointer_captured(root));
    wu_run_look(run, 562.5f, 0); /* A quarter turn to the right. */
    play(2);
    hold("W");
    play(60);
    expect_near(wu_distance(place(), wu_vec3(3, 0, 0)), 0, 0.02f);
}

static int ticks_of_fade_into(const char *wanted) {
    play_until(wanted, 1);
    cr_assert_str_eq(animation().main.clip->name, wanted);
    int ticks = 0;
    for (; ticks < 60 && animation().fading.clip && animation().fading.share > 0.001f; ticks++) play(1);
    return ticks;
}

Test(rpg, walk_comes_at_once_and_run_and_idle_fade_in) {
    hold("S");
    cr_assert_eq(ticks_of_fade_into("walk"), 0);
    hold("Left Shift");
    int to_run = ticks_of_fade_into("run");
    let_go("S");
    int to_idle = ticks_of_fade_into("idle");
    expect_near(to_run, 6, 1);
    expect_near(to_idle, 12, 1);
}

Test(rpg, ten_seconds_of_running_exhaust_for_three) {
    hold("S");
    hold("Left Shift");
    play_until("run", 1);
    play(300);
    expect_near(me()->stamina, 5, 0.01f);
    cr_assert_eq(play_until("walk", 400), 300);
    cr_assert(wu_has(root, hero(), &exhausted));
    play(30);
    cr_assert_str_eq(animation().main.clip->name, "walk");
    cr_assert_str_eq(animation().layer.clip->name, "pant");
    cr_assert(wu_widget_visible(form(Hud), "exhausted"));
    cr_assert_eq(play_until("run", 200), 150);
    expect_near(me()->stamina, 1.5f, 0.02f);
    play(20);
    cr_assert_null(animation().layer.clip);
}

Test(rpg, stamina_returns_at_half_a_point_a_second_up_to_ten) {
    hold("S");
    hold("Left Shift");
    play(120);
    let_go("Left Shift");
    play(120);
    expect_near(me()->stamina, 9, 0.02f);
    play(200);
    expect_near(me()->stamina, 10, 0);
}

Test(rpg, one_click_is_one_swing_which_stops_the_hero) {
    hold("S");
    play(10);
    tap("MouseLeft");
    WuVec3 at = place();
    play(20);
    expect_near(wu_distance(place(), at), 0, 0);
    play_until("walk", 10);
    expect_notes("walk attack idle walk");
}

Test(rpg, more_clicks_make_a_combo_of_three_swings) {
    char clips[128] = "";
    tap("MouseLeft");
    for (int i = 0; i < 100 && strcmp(state(), "attack") == 0; i++) {
        const char *clip = wu_clip_name(wu_as(root, hero()));
        if (!strstr(clips, clip)) strncat(clips, clip, sizeof clips - strlen(clips) - 1);
        if (wu_tick(root) % 8 < 2 && me()->swing < 2) tap("MouseLeft");
        else play(2);
    }
    cr_assert_str_eq(clips, "attack1attack2attack3");
    expect_notes("attack idle");
}

Test(rpg, a_swing_lands_at_its_cue_and_a_combo_fells_a_monster) {
    WuEntity monster = first_monster();
    walk_up_to(monster);
    tap("MouseLeft");
    play(5);
    cr_assert_eq(wu_get(root, Monster, monster)->hp, 50);
    play(5);
    cr_assert_eq(wu_get(root, Monster, monster)->hp, 40);
    for (int i = 0; i < 35; i++) tap("MouseLeft");
    cr_assert_str_eq(state_of(monster), "die");
    cr_assert_geq(wu_run_figure(run, "kills"), 1);
}

Test(rpg, a_click_does_nothing_while_the_cursor_is_free_for_the_menu) {
    tap("Escape");
    cr_assert_not(wu_pointer_captured(root));
    wu_run_pointer(run, 1000, 500);
    tap("MouseLeft");
    click(form(Menu), "resume");
    play(5);
    cr_assert(wu_pointer_captured(root));
    expect_notes("");
    tap("MouseLeft");
    expect_notes("attack");
}

Test(rpg_arrival, a_click_does_nothing_before_play_has_begun, .fini = end_play) {
    begin_play(NULL, NULL);
    tap("MouseLeft");
    play(30);
    expect_notes("");
    tap("MouseLeft");
    expect_notes("attack");
}

Test(rpg, everything_pressed_at_once_makes_one_transition) {
    const char *keys[] = {"W", "Left Shift", "F", "MouseLeft"};
    for (int i = 0; i < 4; i++) hold(keys[i]);
    play(1);
    expect_notes("attack");
}

Test(rpg, random_input_never_makes_two_transitions_in_a_tick) {
    const char *keys[] = {"W", "A", "S", "D", "Left Shift", "F", "MouseLeft", "R"};
    WuRandom dice = wu_random_seeded(5);
    for (int tick = 0; tick < 4000; tick++) {
        const char *key = keys[wu_random_below(&dice, WU_COUNT(keys))];
        wu_run_key(run, key, wu_random_chance(&dice, 0.5f));
        if (tick % 97 == 0) wu_send(root, hero(), Hit, {30});
        play(1);
    }
    cr_assert_eq(most_entries_in_a_tick, 1);
    cr_assert(strstr(notes, "talk") && strstr(notes, "die") && strstr(notes, "run"));
}

Test(rpg, f_talks_with_the_input_off_until_the_dialogue_ends) {
    char text[256];
    tap("F");
    cr_assert_str_eq(wu_widget_text(form(Dialogue), "speaker", text, sizeof text), "Elder Hoot");
    cr_assert_not_null(strstr(wu_widget_text(form(Dialogue), "line", text, sizeof text), "A knight!"));
    hold("S");
    play(60);
    tap("MouseLeft");
    tap("F");
    expect_near(wu_length(place()), 0, 0);
    expect_notes("talk");
    tap("F");
    expect_notes("idle walk");
    cr_assert(wu_is_null(wu_find_form(root, Dialogue)));
}

Test(rpg, f_does_nothing_away_from_a_villager) {
    hold("S");
    play(60);
    tap("F");
    expect_notes("walk");
}

Test(rpg, the_baker_heals) {
    wu_send(root, hero(), Hit, {60});
    hold("A");
    play(90);
    let_go("A");
    hold("W");
    play(30);
    let_go("W");
    tap("F");
    cr_assert_eq(me()->hp, 40);
    finish_talk();
    cr_assert_eq(me()->hp, 100);
}

Test(rpg, a_monster_wanders_chases_attacks_and_goes_home) {
    WuEntity monster = first_monster();
    WuVec3 home = {-4, 0, -16}, start = wu_position(root, monster);
    play(60);
    cr_assert_str_eq(state_of(monster), "wander");
    cr_assert_gt(wu_distance(wu_position(root, monster), start), 0.5f);
    walk_up_to(monster);
    play(45);
    cr_assert_eq(me()->hp, 90);
    hold("S");
    play_until_monster(monster, "go_home");
    play_until_monster(monster, "wander");
    cr_assert_lt(wu_distance(wu_position(root, monster), home), 3.1f);
}

Test(rpg, monsters_kill_a_hero_who_stands_and_the_button_revives) {
    walk_up_to(first_monster());
    play_until("die", 900);
    hold("W");
    WuVec3 at = place();
    play(120);
    let_go("W");
    expect_near(wu_distance(place(), at), 0, 0.1f);
    click(form(ReviveOffer), "revive");
    play(1);
    expect_state("idle");
    cr_assert_eq(me()->hp, 100);
    expect_near(wu_length(place()), 0, 0);
}

Test(rpg, death_comes_from_every_state) {
    const struct {
        const char *state, *keys[2];
    } ways[] = {{"idle", {"X", "X"}},
                {"talk", {"F", "X"}},
                {"walk", {"S", "X"}},
                {"run", {"S", "Left Shift"}},
                {"attack", {"MouseLeft", "X"}}};
    for (size_t i = 0; i < WU_COUNT(ways); i++) {
        for (int key = 0; key < 2; key++) hold(ways[i].keys[key]);
        play(3);
        expect_state(ways[i].state);
        wu_send(root, hero(), Hit, {100});
        play_until("die", 1);
        for (int key = 0; key < 2; key++) let_go(ways[i].keys[key]);
        play(60);
        expect_state("die");
        cr_assert(wu_is_open(root, wu_find_form(root, ReviveOffer)));
        cr_assert(wu_is_null(wu_find_form(root, Dialogue)));
        tap("R");
        expect_state("idle");
    }
    tap("F");
    finish_talk();
}

Test(rpg, the_state_is_on_screen) {
    cr_assert_str_eq(lit_state(), "idle");
    tap("MouseLeft");
    cr_assert_str_eq(lit_state(), "attack");
}

Test(rpg, the_readme_holds_the_exported_graphs) {
    expect_graph_in_readme(&WU_INFO(Hero)->machine);
    expect_graph_in_readme(&WU_INFO(Monster)->machine);
    expect_graph_in_readme(&WU_INFO(Rat)->machine);
}

Test(rpg_flags, another_file_can_stand_in_for_the_hero, .fini = end_play) {
    begin_play("--hero", SOURCE_DIR "/tests/examples/rpg/triangle.gltf");
    play(20);
    tap("MouseLeft");
    cr_assert_str_eq(wu_clip_name(wu_as(root, hero())), "attack1");
    int ticks = play_until("idle", 60);
    expect_near(ticks, 23, 2);
    cr_assert_eq(wu_asset_data(world, wu_asset_of(root, hero())).prefab->levels[WU_NEAR].triangles, 1);
}

static void touch_for(int ticks, float x, float y, float to_x, float to_y) {
    wu_run_touch(run, 1, x, y);
    wu_run_touch(run, 1, to_x, to_y);
    play(ticks);
    wu_run_lift(run, 1);
    play(3);
}

Test(rpg, it_can_be_played_by_finger) {
    wu_run_lift(run, 1);
    play(2);
    touch_for(1, 640, 570, 640, 570);
    expect_state("talk");
    for (int i = 0; i < 10 && strcmp(state(), "talk") == 0; i++) touch_for(1, 640, 300, 640, 300);
    expect_state("idle");
    WuVec3 before = place(), camera = wu_camera(root).position;
    touch_for(2, 600, 300, 800, 300);
    cr_assert_gt(wu_distance(camera, wu_camera(root).position), 1);
    touch_for(30, 160, 550, 160, 400);
    cr_assert_gt(wu_distance(before, place()), 1);
    touch_for(1, 1150, 580, 1150, 580);
    expect_state("attack");
}
