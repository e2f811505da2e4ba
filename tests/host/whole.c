/* --save, --load and --asset-delay; and slots in recordings. The oracle is the unbroken run. */
#include "sample.h"

#include "main/start.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(whole, .init = enter_scratch, .fini = leave_scratch);

static const char script[] = "3 down D\n10 point 2 1\n20 tap L\n30 tap O\n65 tap MouseLeft\n65 tap MouseLeft\n"
                             "45 tap I\n60 tap P\n70 up D\n70 down A\n80 tap Escape\n90 tap Return\n";

typedef struct Outcome {
    uint64_t hash;
    double x, presses, sparks, late;
} Outcome;

static Outcome play_out(void) {
    wu_run_steps(run, 100000);
    Outcome outcome = {wu_world_hash(world), figure("x"), figure("presses"), figure("sparks"), figure("late")};
    cr_assert_eq(finish(), 0, "%s", logged);
    return outcome;
}

static bool same(Outcome a, Outcome b) {
    return a.hash == b.hash && a.x == b.x && a.presses == b.presses && a.sparks == b.sparks && a.late == b.late;
}

static void expect_every_break_to_change_nothing(const char *player, const char *delay) {
    put("script", script);
    start("--ticks=100", "--seed=5", player, delay);
    Outcome unbroken = play_out();
    cr_assert(unbroken.presses > 0 && unbroken.x != 0);
    for (int tick = 0; tick <= 100; tick++) {
        char ticks[32];
        snprintf(ticks, sizeof ticks, "--ticks=%d", tick);
        start(ticks, "--seed=5", "--save=world", player, delay);
        play_out();
        start("--ticks=100", "--load=world", player, delay);
        cr_assert(same(play_out(), unbroken), "saved at tick %d", tick);
    }
}

Test(whole, a_scripts_run_goes_on_from_any_tick_with_its_keys_and_slots) {
    expect_every_break_to_change_nothing("--script=script", NULL);
}

Test(whole, so_does_a_bots_with_its_dice_hands_and_memory) {
    expect_every_break_to_change_nothing("--autoplay", NULL);
}

Test(whole, so_does_one_whose_assets_are_late) {
    expect_every_break_to_change_nothing("--script=script", "--asset-delay=4");
}

Test(whole, a_program_needs_no_schema) {
    WuApp plain = sample;
    plain.save = NULL;
    Outcome outcomes[3];
    const char *flags[][2] = {{"--ticks=90"}, {"--ticks=40", "--save=world"}, {"--ticks=90", "--load=world"}};
    for (int i = 0; i < 3; i++) {
        cr_assert(try_app(
            &plain, (const char *const[]){"--assets=assets", "--autoplay", flags[i][0], flags[i][1], NULL}));
        outcomes[i] = play_out();
    }
    cr_assert(same(outcomes[0], outcomes[2]) && !same(outcomes[0], outcomes[1]));
}

Test(whole, a_recording_holds_the_delay_and_the_world_that_it_started_from) {
    put("script", script);
    start("--ticks=35", "--script=script", "--save=world", "--asset-delay=4");
    cr_assert_eq(play_out().late, 24);
    start("--ticks=100", "--script=script", "--load=world", "--record=tape", "--asset-delay=4");
    Outcome recorded = play_out();
    start("--replay=tape", "--load=world", "--ticks=65", "--save=world");
    play_out();
    start("--replay=tape");
    cr_assert(same(play_out(), recorded));
    cr_assert_not(try_start("--replay=tape", "--load=world"));
    expect_within(problem.text, "it didn't start from the file that --load names");
    start("--ticks=100", "--script=script", "--load=world", "--asset-delay=4");
    cr_assert(same(play_out(), recorded));
}

Test(whole, loaded_settings_are_not_written_to_the_profile) {
    start("--ticks=5", "--mode=hard", "--save=world");
    play_out();
    start("--ticks=10", "--load=world", "--profile=mine", "--lang=ko");
    cr_assert_eq(wu_setting(root, "mode", 0), 2);
    cr_assert_str_eq(wu_setting_text(root, WU_SETTING_LANGUAGE, ""), "ko");
    play_out();
    cr_assert_eq(size_of("mine/profile.json"), -1);
}

Test(whole, a_players_save_can_be_started_from) {
    put("script", script);
    start("--ticks=31", "--script=script", "--profile=mine");
    play_out();
    start("--load=mine/save.json");
    cr_assert(wu_tick(root) == 30 && figure("x") > 2);
}

WU_DECLARE_DATA(Leaky, { int listed, forgotten; });
WU_DEFINE_DATA(Leaky, WU_FIELDS(Leaky, listed));

Test(whole, a_file_that_is_bad_or_lacks_something_gives_the_cause_and_status_1) {
    start("--save=world");
    wu_share(root, Leaky, {0});
    cr_assert_eq(finish(), 1);
    expect_logged("Leaky");
    expect_logged("world: this lacks part of the world");
    mkfifo("pipe", 0600);
    start("--save=pipe");
    cr_assert_eq(finish(), 1);
    expect_logged("pipe: is not a regular file");
    put("world", "{\"format\": \"windup-save\", \"version\": 2,\n\"world\": 7}");
    cr_assert_eq(run_main(PLAIN, "--assets=assets", "--load=world"), 1);
    expect_within(contents("err.txt"), "world:2:10: world: expected an object");
    cr_assert_eq(run_main(PLAIN, "--load=world", "--trace=world"), 2);
    cr_assert_eq(run_main(PLAIN, "--watch", "--replay=tape"), 2);
}

static void read_own_flag(WuContext *cx, const WuOptions *options) { note("%s", wu_option(options, "save")); }

Test(whole, a_programs_own_flag_of_the_same_name_comes_first) {
    static const WuFlag flags[] = {{"save", "NAME"}};
    static const WuApp app = {"own", WU_FLAGS(flags), .setup = read_own_flag};
    cr_assert(try_app(&app, (const char *const[]){"--save=mine", NULL}), "%s", problem.text);
    expect_notes("mine");
    cr_assert(finish() == 0 && size_of("mine") == -1);
}

Test(whole, a_replay_has_the_slots_times_and_failures_of_its_run_and_touches_no_file) {
    put("script", "5 tap I\n");
    start("--ticks=9", "--script=script", "--profile=mine");
    play_out();
    put("mine/save.json", "{\"format\":\"windup-save\",\"version\":3}");
    put("script", "1 down D\n5 tap O\n20 tap U\n30 tap I\n40 tap U\n41 tap U\n");
    start("--ticks=50", "--script=script", "--profile=mine", "--record=tape");
    cr_assert_str_eq(run->notice.text, "The save needs a newer build of the game, and is left as it is.");
    WuSlotInfo listed[50][2];
    for (int tick = 0; tick < 50; tick++, wu_run_steps(run, 1))
        for (uint32_t i = 0; i < 2; i++) listed[tick][i] = *wu_slot_at(root, i);
    Outcome recorded = play_out();
    cr_assert_eq(system("rm -r mine"), 0);

    start("--replay=tape", "--profile=mine");
    for (int tick = 0; tick < 50; tick++, wu_run_steps(run, 1)) {
        for (uint32_t i = 0; i < 2; i++) {
            const WuSlotInfo *now = wu_slot_at(root, i), *then = &listed[tick][i];
            cr_assert(now->time == then->time && now->newer == then->newer && now->status == then->status);
            cr_assert(!strcmp(now->name, then->name) && !strcmp(now->date, then->date) &&
                      !strcmp(now->line, then->line));
        }
    }
    cr_assert(listed[0][0].time > 0 && same(play_out(), recorded) && size_of("mine") == -1);
}

Test(whole, rewind_counts_steps_across_a_checkpoint_and_an_autosave_but_stops_at_a_load) {
    put("script", "1 down D\n2 tap F1\n10 tap C\n70 tap I\n80 tap B\n130 tap U\n");
    start("--script=script", "--record=tape");
    uint64_t hashes[121];
    for (int step = 1; step <= 120; step++) {
        wu_run_steps(run, 1);
        hashes[step] = wu_world_hash(world);
    }
    cr_assert_eq(wu_tick(root), 50);
    for (int i = 0; i < 40; i++) {
        int step = 2 + i * 47 % 119;
        wu_run_seek(run, step);
        cr_assert_eq(wu_world_hash(world), hashes[step], "%d", step);
        cr_assert_eq(wu_slot_find(root, "auto") != NULL, step >= 70);
    }
    wu_run_seek(run, 60);
    wu_run_steps(run, 1);
    cr_assert_not_null(wu_slot_find(root, "auto"));
    wu_run_steps(run, 20);
    wu_run_seek(run, 0);
    cr_assert_eq(wu_tick(root), 70);
    wu_run_steps(run, 1);
    uint64_t hash = wu_world_hash(world);
    cr_assert_eq(finish(), 0);
    start("--replay=tape");
    cr_assert_eq(play_out().hash, hash);
}

static void title_enter(WuContext *cx) {
    if (wu_slot_status(cx) == WU_SLOT_FULL) wu_ask_load(cx);
}
static bool is_new(WuContext *cx) { return wu_slot_status(cx) == WU_SLOT_EMPTY; }
static void stage_enter(WuContext *cx) { wu_use_table(cx, Rule, "tables/rules"); }
static bool has_loaded(WuContext *cx) { return !wu_assets_loading(cx); }
static void level_enter(WuContext *cx) {
    wu_solid(cx, .position = {wu_row(cx, Rule, "toy")->speed, 0, 0}, .size = {1, 1, 1});
    wu_ask_save(cx);
}
static const WuState states[] = {{"title", .enter = title_enter},
                                 {"stage", .first = "loading", .enter = stage_enter},
                                 {"loading", .parent = "stage"},
                                 {"level", .parent = "stage", .enter = level_enter}};
static const WuTransition rows[] = {{"title", "stage", WU_WHEN(is_new)},
                                    {"loading", "level", WU_WHEN(has_loaded)}};
static WU_DEFINE_MACHINE(levels, WU_STATES(states), WU_TRANSITIONS(rows));

Test(whole, hard_41_continue_in_a_window_finds_the_level_that_was_built_from_a_table) {
    static const WuSaveSchema schema = {.procedure = "stage"};
    static const WuApp app = {"levels", .procedures = &levels, .save = &schema};
    for (int launches = 0; launches < 2; launches++) {
        WuOptions options = {&app};
        const char *const arguments[] = {"--assets=assets", "--profile=mine", "--record=tape", NULL};
        cr_assert(wu_options_read(&options, arguments, &problem));
        run =
            wu_run_create(&options, &(WuRunDefinition){.logger = capturing_logger()}, WU_FOR_WINDOW, &problem);
        root = wu_root(world = run->world);
        for (int tick = 0; tick < 5000 && strcmp(wu_state_name(wu_procedures(root)), "level") != 0; tick++) {
            wu_run_steps(run, 1);
            usleep(2000);
        }
        cr_assert(!wu_is_free(root, wu_vec3(6, 0, 0), 0.1f) && wu_row_count(root, Rule) == 1, "%s", logged);
        expect_no_errors();
        cr_assert_eq(finish(), 0);
    }
    cr_assert(try_app(&app, (const char *const[]){"--assets=assets", "--replay=tape", NULL}));
    wu_run_steps(run, 100000);
    cr_assert(!wu_is_free(root, wu_vec3(6, 0, 0), 0.1f) && finish() == 0, "%s", logged);
}
