#include "jump.h"
#include "play.h"

static void begin(void) { begin_play(NULL, NULL); }
TestSuite(jump, .init = begin, .fini = end_play);

/* How much of the pose is that clip's, leaving aside any fade. */
static float share_of(const char *clip) {
    WuAnimation now = animation();
    float blended = now.blend.clip ? now.blend.share : 0;
    if (strcmp(now.main.clip->name, clip) == 0) return 1 - blended;
    return now.blend.clip && strcmp(now.blend.clip->name, clip) == 0 ? blended : 0;
}

static int ticks_of_fade(void) {
    int ticks = 1;
    for (; ticks < 60 && animation().fading.clip && animation().fading.share > 0.001f; ticks++) play(1);
    return ticks;
}

Test(jump, each_key_walks_at_three_metres_a_second) {
    const char *keys[] = {"W", "S", "A", "D"};
    const WuVec3 ends[] = {{0, 0, -3}, {0, 0, 0}, {-3, 0, 0}, {0, 0, 0}};
    for (int i = 0; i < 4; i++) {
        hold(keys[i]);
        play(60);
        let_go(keys[i]);
        play(5);
        expect_near(wu_distance(place(), ends[i]), 0, 0.01f);
        expect_notes("walk idle");
    }
}

Test(jump, a_diagonal_is_no_faster) {
    hold("S");
    hold("A");
    play(60);
    expect_near(wu_length(place()), 3, 0.01f);
}

Test(jump, idle_and_walk_are_one_blend_on_speed) {
    expect_near(share_of("idle"), 1, 0.01f);
    wu_run_push(run, "PadLeftStickDown", 0.5f);
    play(40);
    expect_state("walk");
    expect_near(share_of("walk"), wu_speed(root, hero()) / 3, 0.02f);
    expect_near(share_of("walk"), 0.5f, 0.15f);
    wu_run_push(run, "PadLeftStickDown", 1);
    play(40);
    expect_near(share_of("walk"), 1, 0.01f);
}

Test(jump, the_arc_is_that_of_speed_5_under_gravity) {
    hold("Space");
    play_until("jump", 1);
    float top = 0;
    int ticks = 0;
    for (; ticks < 100 && strcmp(state(), "jump") == 0; ticks++, play(1)) top = wu_max(top, place().y);
    expect_near(top, 5 * 5 / (2 * 9.81f), 0.05f);
    expect_near(ticks, 2 * 5 / 9.81f * 60, 2);
    play(30);
    expect_notes("jump idle");
}

Test(jump, it_fades_in_and_out_in_a_tenth_of_a_second) {
    hold("Space");
    play_until("jump", 1);
    expect_near(share_of("jump"), 1, 0);
    int in = ticks_of_fade();
    play_until("idle", 70);
    int out = ticks_of_fade();
    expect_near(in, 6, 1);
    expect_near(out, 6, 1);
}

Test(jump, there_is_no_second_jump_at_the_top_of_the_arc_or_anywhere_on_it) {
    for (int delay = 0; delay < 56; delay++) {
        tap("Space");
        play(delay);
        tap("Space");
        int airborne = 4 + delay + play_until("idle", 70);
        expect_near(airborne, 62, 2);
        expect_notes("jump idle");
    }
}

Test(jump, there_is_no_steering_in_the_air) {
    hold("D");
    play(1);
    tap("Space");
    let_go("D");
    hold("W");
    play(50);
    expect_state("jump");
    expect_near(place().x, 3 * 53 / 60.0f, 0.01f);
    expect_near(place().z, 0, 0.001f);
    play_until("walk", 20);
}

static void jump_onto_the_crate(void) {
    hold("W");
    play(44);
    let_go("W");
    hold("A");
    play(120);
    expect_near(place().x, -3.25f, 0.02f);
    expect_near(place().y, 0, 0);
    tap("Space");
    let_go("A");
    play_until("idle", 70);
}

Test(jump, a_platform_blocks_a_walk_and_can_be_stood_on_and_jumped_from) {
    jump_onto_the_crate();
    expect_near(place().y, 0.7f, 0.001f);
    tap("Space");
    play(28);
    expect_near(place().y, 0.7f + 1.27f, 0.05f);
}

Test(jump, a_step_off_a_ledge_is_a_fall_with_no_jump_from_it) {
    jump_onto_the_crate();
    hold("D");
    play_until("jump", 120);
    tap("Space");
    cr_assert_lt(place().y, 0.7f);
    play_until("walk", 30);
    expect_near(place().y, 0, 0);
}

Test(jump, the_second_type_walks_by_the_same_states_and_cannot_jump) {
    tap("Tab");
    cr_assert_str_eq(wu_asset_address(world, wu_asset_of(root, hero())), "characters/tortoise");
    cr_assert_eq(walker.machine.states, jumper.machine.states);
    hold("S");
    for (int i = 0; i < 30; i++) tap("Space");
    expect_near(place().y, 0, 0);
    expect_near(place().z, 3, 0.01f);
    expect_notes("idle walk");
    tap("Tab");
    tap("Space");
    expect_state("jump");
}

Test(jump, the_state_is_on_screen) {
    play(1);
    cr_assert_str_eq(lit_state(), "idle");
    tap("Space");
    cr_assert_str_eq(lit_state(), "jump");
}

Test(jump, the_readme_holds_the_exported_graph) { expect_graph_in_readme(&jumper.machine); }

Test(jump_bot, it_collects_every_star, .fini = end_play) {
    begin_play("--autoplay", NULL);
    cr_assert_not(wu_run_steps(run, 3000));
    cr_assert_eq(wu_run_figure(run, "stars"), 7);
}
