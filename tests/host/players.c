#include "couch.h"

static void enter(void) { enter_scratch(), furnish_couch(); }
TestSuite(players, .init = enter, .fini = leave_scratch);

#define begin(...) \
    cr_assert(try_app(&couch, (const char *const[]){"--assets", "assets", __VA_ARGS__, NULL}), "%s", \
              problem.text)

static void steps(uint32_t count) { wu_run_steps(run, count); }

static void set(int pad, const char *control, float strength) {
    cr_assert(wu_run_pad(run, pad, control, strength));
    steps(2);
}

static void tap(int pad, const char *control) { set(pad, control, 1), set(pad, control, 0); }

static void seat(int pads) {
    steps(2);
    for (int pad = 1; pad <= pads; pad++) tap(pad, "PadA");
}

static float x_of(int player) { return wu_position(root, runner_entity(player)).x; }

static uint64_t end(void) {
    expect_no_errors();
    uint64_t hash = wu_world_hash(world);
    cr_assert_eq(finish(), 0, "%s", logged);
    return hash;
}

Test(players, each_joins_by_a_press_that_no_action_sees_until_the_places_are_full) {
    begin(PLAIN);
    steps(2);
    tap(3, "PadB"), tap(3, "PadLeftStickUp");
    cr_assert_eq(wu_player_count(root), 0);
    seat(5);
    cr_assert(wu_player_count(root) == 4 && !runner(1)->presses && !runner(1)->releases);
    cr_assert(wu_player_leave(root, 2) && !wu_player_leave(root, 2));
    tap(5, "PadX");
    set(5, "PadA", 1);
    cr_assert(wu_held(wu_as_player(root, 2), "fire") && wu_held(root, "fire") &&
              !wu_held(wu_as_player(root, 1), "fire"));
    end();
}

Test(players, hard_79_one_pads_tap_leaves_anothers_hold_and_a_pulled_pads_button_comes_up) {
    cr_assert(try_start(PLAIN));
    set(1, "PadX", 1);
    tap(2, "PadX");
    cr_assert(figure("presses") == 1 && figure("releases") == 0);
    set(2, "PadX", 1), set(1, "PadX", 0), set(1, "PadLeftStickUp", 1);
    cr_assert_eq(figure("releases"), 0);
    wu_run_plug(run, 2, false);
    steps(2);
    cr_assert(figure("releases") == 1 && !figure("paused"));
    end();
}

Test(players, two_share_a_keyboard_and_are_told_their_own_keys) {
    begin(PLAIN);
    steps(2);
    tap(1, "Space"), tap(1, "Right Shift");
    set(1, "A", 1), set(1, "Right", 1), tap(1, "Right Shift");
    steps(20);
    cr_assert(x_of(1) < 0 && x_of(2) > 3 && runner(1)->presses == 0 && runner(2)->presses == 1);
    cr_assert_str_eq(wu_prompt(wu_as_player(root, 1), "move"), "W A S D");
    cr_assert_str_eq(wu_prompt(wu_as_player(root, 2), "move"), "Arrows");
    cr_assert_str_eq(wu_prompt(wu_as_player(root, 2), "fire"), "Right Shift");
    end();
}

Test(players, a_binding_and_a_rumble_are_one_players) {
    begin(PLAIN);
    seat(2);
    wu_rebind(wu_as_player(root, 2), "fire", WU_GAMEPAD);
    tap(1, "PadBack"), tap(2, "PadX"), tap(1, "PadX"), tap(2, "PadX"), tap(2, "PadA");
    cr_assert(runner(1)->presses == 0 && runner(2)->presses == 1);
    cr_assert_str_eq(wu_setting_text(root, "pad.2.fire", ""), "PadX");
    cr_assert(wu_rumble_strength(world, 2) > 0.5f && wu_rumble_strength(world, 1) == 0);
    wu_set_setting(root, WU_SETTING_RUMBLE, 0);
    cr_assert_eq(wu_rumble_strength(world, 2), 0);
    end();
}

Test(players, hard_80_what_is_down_through_a_pause_is_held_again_with_no_press_or_release) {
    begin(PLAIN);
    seat(3);
    set(1, "PadA", 1), set(2, "PadA", 1);
    WuHold hold = wu_pause(root);
    set(2, "PadA", 0), set(3, "PadA", 1);
    int before = runner(1)->held_ticks;
    wu_release(root, hold);
    steps(10);
    cr_assert(runner(1)->held_ticks == before + 10 && runner(1)->presses == 1 && runner(1)->releases == 0);
    cr_assert(runner(2)->releases == 0 && runner(3)->presses == 0);
    set(1, "PadA", 0);
    cr_assert_eq(runner(1)->releases, 1);
    end();
}

Test(players, hard_81_a_menu_that_opens_under_fast_presses_takes_only_a_deliberate_one) {
    begin(PLAIN);
    seat(2);
    for (int i = 0; i < 10; i++) tap(1, "PadA"), steps(5);
    tap(2, "PadY");
    for (int i = 0; i < 12; i++) tap(1, "PadA"), steps(5);
    cr_assert_eq(runner(1)->card, 0);
    steps(30);
    tap(1, "PadA");
    cr_assert(runner(1)->card == 1 && runner(2)->card == 0);
    end();
}

Test(players, the_camera_keeps_all_in_view_and_the_window_stays_out_of_the_hash) {
    const char *const sizes[] = {"1280x720", "390x844", "2000x500"};
    uint64_t hashes[WU_COUNT(sizes)];
    for (size_t i = 0; i < WU_COUNT(sizes); i++) {
        begin("--size", sizes[i], "--lang", i ? "ko" : "en");
        wu_set_setting(root, "volume", -(double)i), wu_set_setting(root, WU_SETTING_QUALITY, (double)i);
        seat(4);
        const char *const ways[] = {"PadLeftStickLeft", "PadLeftStickUp", "PadLeftStickDown",
                                    "PadLeftStickRight"};
        for (int pad = 1; pad <= 4; pad++) set(pad, ways[pad - 1], 1);
        for (int tick = 0; tick < 300; tick++) {
            steps(1);
            for (int player = 1; player <= 4; player++) {
                WuVec2 at;
                cr_assert(wu_to_screen(root, wu_position(root, runner_entity(player)), &at));
                cr_assert(at.x > 0 && at.x < 1 && at.y > 0 && at.y < 1);
            }
        }
        cr_assert_gt(x_of(4) - x_of(1), 50);
        tap(1, "PadY");
        hashes[i] = end();
        cr_assert_eq(hashes[i], hashes[0]);
    }
}

Test(players, a_2d_camera_zooms_out_for_its_group) {
    begin(PLAIN);
    seat(2);
    wu_camera_2d(root, .group_margin = 1);
    steps(1);
    cr_assert_eq(wu_camera(root).flat.zoom, 1);
    set(1, "PadLeftStickLeft", 1), set(2, "PadLeftStickDown", 1);
    for (int tick = 0; tick < 600; tick++) {
        steps(1);
        for (int player = 1; player <= 2; player++)
            cr_assert(wu_on_screen(root, wu_position(root, runner_entity(player)), 0), "tick %d", tick);
    }
    cr_assert_lt(wu_camera(root).flat.zoom, 0.3f);
    end();
}

Test(players, a_script_of_pads_replays_and_continues_from_a_save) {
    put("script", "5 pad 1 tap PadA\n9 PAD 7 tap padx\n20 pad 7 down PadLeftStickUp\n30 pad 7 unplug\n"
                  "50 pad 7 plug\n55 pad 7 down PadA\n58 tap Space\n60 down D\n61 pointer 5 5\n");
    begin("--script", "script", "--record", "tape");
    steps(40);
    cr_assert(wu_player_joined(root, 2) && !wu_player_connected(root, 2));
    steps(40);
    cr_assert(wu_player_connected(root, 2) && runner(2)->presses == 1 && x_of(3) > 4);
    uint64_t hash = end();
    begin("--replay", "tape");
    steps(100);
    cr_assert_eq(end(), hash);
    begin("--script", "script", "--save", "whole");
    steps(25);
    end();
    begin("--script", "script", "--load", "whole");
    steps(55);
    cr_assert_eq(end(), hash);
}

Test(players, four_bots_keep_their_own_memories_through_a_save_and_through_rollback) {
    begin("--autoplay", "--players", "4");
    steps(200);
    cr_assert(wu_player_count(root) == 4 && runner(4)->presses > 5 && x_of(1) - 1 != x_of(2) - 2);
    uint64_t hash = end();
    int lines = logged_lines;
    begin("--autoplay", "--players", "4", "--resimulate", "8");
    steps(200);
    cr_assert_eq(end(), hash);
    cr_assert(logged_lines == lines || logged_lines == 2 * lines, "a tick that ran again logged again");
    begin("--autoplay", "--players", "4", "--save", "whole");
    steps(77);
    end();
    begin("--autoplay", "--players", "4", "--load", "whole");
    steps(123);
    cr_assert_eq(end(), hash);
}

Test(players, resimulating_finds_a_rule_that_reads_from_outside) {
    couch_cheats = true;
    begin("--autoplay", "--resimulate", "8");
    cr_assert_not(wu_run_steps(run, 100));
    cr_assert_eq(finish(), 1);
    expect_logged("came out differently when run again");
}

Test(players, rebinding_on_a_shared_keyboard_leaves_each_a_key) {
    begin(PLAIN);
    steps(2);
    wu_set_setting_text(root, "keys.fire", "K");
    tap(1, "Right Shift"), tap(1, "Space"), tap(1, "Space"), tap(1, "K");
    cr_assert(runner(1)->presses == 1 && runner(2)->presses == 1);
    cr_assert(wu_rebind(wu_as_player(root, 1), "move_up", WU_KEYBOARD));
    cr_assert_not(wu_rebind(wu_as_player(root, 2), "fire", WU_KEYBOARD) || wu_rebinding(wu_as_player(root, 2)));
    tap(1, "Escape"), tap(1, "K");
    cr_assert_str_eq(wu_prompt(wu_as_player(root, 1), "move_up"), "K");
    cr_assert_str_eq(wu_prompt(wu_as_player(root, 1), "fire"), "Up");
    cr_assert_str_eq(wu_prompt(wu_as_player(root, 2), "move_up"), "W");
    end();
}

Test(players, a_pad_whose_place_was_taken_comes_back_as_a_newcomer) {
    begin(PLAIN);
    seat(1);
    wu_run_plug(run, 1, false);
    tap(1, "PadA"), tap(2, "PadA");
    cr_assert(wu_player_count(root) == 1 && wu_player_connected(root, 1));
    wu_run_plug(run, 1, true);
    tap(1, "PadA"), tap(1, "PadA");
    cr_assert(runner(1)->presses == 0 && runner(2)->presses == 1);
    end();
}
