#include "sample.h"

TestSuite(script, .init = enter_scratch, .fini = leave_scratch);

static uint64_t play(const char *text) {
    if (run) finish();
    put("script", text);
    start("--script", "script", "--size", "800x600");
    wu_run_steps(run, 100);
    return wu_world_hash(world);
}

Test(script, a_key_is_down_from_the_tick_of_its_line_to_the_tick_before_its_release) {
    play("10 down D\n70 up D\n");
    cr_assert_float_eq(figure("x"), 6, 0.001);
}

Test(script, point_keeps_the_pointer_over_the_floor_as_the_camera_moves) {
    play("1 point -3 2.5\n");
    wu_cut_camera(root, (WuCamera){{5, 12, 9}, {1, 0, 1}});
    wu_run_steps(run, 1);
    cr_assert_lt(wu_distance(wu_pointer_on_floor(root), wu_vec3(-3, 0, 2.5f)), 0.01f);
}

Test(script, pointer_is_in_pixels_and_ends_pointing) {
    play("1 point 0 0\n5 down MouseLeft\n5 up MouseLeft\n9 pointer 200 450\n");
    cr_assert_eq(figure("clicks"), 1);
    cr_assert(wu_pointer(root).x == 0.25f && wu_pointer(root).y == 0.75f);
}

Test(script, a_script_as_people_type_and_save_it_gives_the_same_game) {
    uint64_t clean =
        play("5 down D\n9 down Left Shift\n12 up Left Shift\n20 tap Keypad #\n30 up D\n40 point 1 2\n");
    cr_assert_eq(figure("presses"), 2);
    cr_assert_eq(
        clean, play("\xEF\xBB\xBF# 한글 comment\r\n\r\n  40\tPOINT  +1.0\t2e0 # there\r\n30 up d  \r\n"
                    "005 Down D # go\r\n9 down left shift\r\n12 up LEFT SHIFT#done\r\n20 tap Keypad # # hash"));
}

Test(script, a_bad_line_is_named_with_its_cause) {
    static const char *const cases[][2] = {
        {"down W", "starts with a tick"},
        {"-5 down W", "\"-5\" isn't one"},
        {"1.5 down W", "\"1.5\" isn't one"},
        {"99999999999999999999999 down W", "isn't one"},
        {"5", "down, up, tap, point, pointer, look, touch, lift, type, compose or pad"},
        {"5 type  ", "needs a text"},
        {"5 press W", "not \"press\""},
        {"5 down", "needs the name of a key"},
        {"5 down Esc", "the nearest is \"Escape\""},
        {"5 down %s%n", "\"%s%n\""},
        {"5 point 1", "two numbers"},
        {"5 point 1,5 2", "\"1,5\" isn't a number"},
        {"5 point nan 2", "\"nan\" isn't a number"},
        {"5 pointer 1 2 3", "\"3\" follows"},
        {"5 touch 100.5 200", "a whole number for the finger"},
        {"5 touch 1 200", "two numbers"},
        {"5 lift", "a whole number for the finger"},
        {"5 lift 1 2 3", "\"2\" follows the finger"},
        {"5 down \xFF", "UTF-8"},
    };
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "1 down W\n\n%s\n", cases[i][0]);
        put("script", text);
        cr_assert_not(try_start("--script", "script"), "%s", text);
        expect_within(problem.text, "script:3:");
        expect_within(problem.text, cases[i][1]);
    }
}
