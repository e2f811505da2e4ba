/* A name typed by a script, on its way through recordings and saves. */
#include "sample.h"

#include "greeter/greeter.h"

TestSuite(typing, .init = enter_scratch, .fini = leave_scratch);

#define start_greeter(...) \
    cr_assert(try_app(&greeter, (const char *const[]){__VA_ARGS__, NULL}), "%s", problem.text)

static const char script[] = "5 pointer 640 90\n5 tap MouseLeft\n10 type Wo #1\n12 tap W\n14 type \" \"\n"
                             "20 compose ㅁ\n22 compose 민\n24 type 민\n24 compose 수\n"
                             "40 type 숭\n42 down Left Shift\n43 tap Left\n45 up Left Shift\n"
                             "50 type 수\n55 tap Home\n56 tap Delete\n60 tap Return\n";
#define NAME "o #1 민수"

static Greeter *form_data(void) { return wu_self(wu_as_form(root, wu_find_form(root, Greeter)), Greeter); }

static uint64_t play_to_the_end(void) {
    wu_run_steps(run, 100);
    cr_assert_str_eq(form_data()->name, NAME, "it is \"%s\"", form_data()->name);
    cr_assert(form_data()->greetings == 1 && form_data()->jumps == 0);
    expect_no_errors();
    uint64_t hash = wu_world_hash_with_view(world);
    cr_assert_eq(finish(), 0, "%s", logged);
    return hash;
}

Test(typing, a_typed_name_replays_from_a_recording) {
    put("script", script);
    start_greeter("--script=script", "--record=tape", "--ticks=80");
    uint64_t hash = play_to_the_end();
    start_greeter("--replay=tape");
    cr_assert_eq(play_to_the_end(), hash);
}

Test(typing, a_save_at_any_tick_holds_the_text_the_selection_and_the_typewriter) {
    put("script", script);
    start_greeter("--script=script", "--ticks=80");
    uint64_t hash = play_to_the_end();
    for (int tick = 4; tick<70; tick += tick> 40 && tick < 50 ? 1 : 3) {
        char ticks[32];
        snprintf(ticks, sizeof ticks, "--ticks=%d", tick);
        start_greeter("--script=script", ticks, "--save=save.json");
        wu_run_steps(run, 100);
        cr_assert_eq(finish(), 0, "%s", logged);
        start_greeter("--script=script", "--load=save.json", "--ticks=80");
        cr_assert_eq(play_to_the_end(), hash, "saved at %d", tick);
    }
}

Test(typing, hard_71_a_character_that_no_font_has_gives_one_warning) {
    start_greeter("--lang=ja");
    wu_run_steps(run, 2);
    WuContext *cx = wu_as_form(root, wu_find_form(root, Greeter));
    wu_set_text(cx, "answer", "greeting", wu_word("name", "갂 込"), wu_number("n", 1));
    wu_ui_list(world, 1);
    cr_assert_eq(logged_lines, 0, "%s", logged);
    for (int i = 0; i < 3; i++) {
        wu_set_plain_text(cx, "answer", i ? "😀 🎲" : "a 🎲");
        wu_ui_list(world, 1);
    }
    expect_logged("no font has U+1F3B2");
    cr_assert_eq(logged_lines, 1, "%s", logged);
}
