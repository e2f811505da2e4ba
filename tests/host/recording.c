#include "sample.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(recording, .init = enter_scratch, .fini = leave_scratch);

/* 200 ticks with every part of the input in them. */
static uint64_t record(void) {
    start("--record", "tape", "--seed", "9", "--mode", "hard", "--profile", "mine");
    wu_run_push(run, "PadLeftStickRight", 0.6f);
    wu_run_steps(run, 20);
    wu_run_pointer(run, 100, 200);
    wu_run_look(run, 30, 40);
    wu_run_tap(run, "MouseLeft");
    wu_run_tap(run, "L");
    wu_run_steps(run, 20);
    wu_run_resize(run, 800, 600);
    wu_run_lose_focus(run);
    wu_run_tap(run, "F11");
    wu_run_steps(run, 20);
    wu_run_tap(run, "Return");
    wu_run_steps(run, 140);
    cr_assert(figure("late") > 0 && !figure("paused"));
    uint64_t hash = wu_world_hash(world);
    cr_assert_eq(finish(), 0);
    return hash;
}

static uint64_t replay(void) {
    start("--replay", "tape");
    cr_assert_not(wu_run_steps(run, 100000));
    return wu_world_hash(world);
}

static void refuse(const char *flag, const char *value, const char *reason) {
    cr_assert_not(try_start("--replay", "tape", flag, value));
    expect_within(problem.text, reason);
}

static void change_byte(long offset) {
    FILE *file = fopen("tape", "r+");
    cr_assert_not_null(file);
    fseek(file, offset, SEEK_SET);
    int byte = fgetc(file);
    fseek(file, offset, SEEK_SET);
    fputc(byte ^ 0xFF, file);
    fclose(file);
}

Test(recording, a_replay_needs_no_flags_or_profile_and_ends_on_the_same_hash) {
    start("--profile", "mine");
    wu_set_setting(root, "best", 12.5);
    finish();
    uint64_t hash = record();
    cr_assert_eq(replay(), hash);
    cr_assert(wu_tick(root) == 200 && figure("mode") == 2 && wu_setting(root, "best", 0) == 12.5);
    cr_assert_eq(finish(), 0);
    cr_assert_eq(logged_lines, 0, "%s", logged);
}

Test(recording, a_quiet_tick_takes_four_bytes) {
    start("--record", "tape");
    wu_run_steps(run, 10000);
    finish();
    cr_assert_lt(size_of("tape"), 4 * 10000 + 200);
}

Test(recording, a_bots_round_replays_without_the_bot) {
    start("--record", "tape", "--autoplay");
    wu_run_steps(run, 1000);
    uint64_t hash = wu_world_hash(world);
    finish();
    cr_assert_eq(replay(), hash);
}

Test(recording, the_first_tick_that_differs_is_named) {
    record();
    drift_from = 137;
    replay();
    cr_assert_eq(finish(), 1);
    expect_logged("first differs from the recording at tick 137");
}

Test(recording, other_content_is_refused_by_name) {
    record();
    put("assets/unused.json", "{}");
    replay();
    cr_assert_eq(finish(), 0);
    remove("assets/toys/late.json");
    refuse(NULL, NULL, "other content: \"toys/late\" is missing now");
    put("assets/tables/rules.csv", "id,speed\ntoy,7\n");
    refuse(NULL, NULL, "other content: assets/tables/rules.csv has changed");
}

Test(recording, another_program_or_command_line_is_refused_with_the_reason) {
    record();
    refuse("--mode", "easy", "recorded with --mode hard");
    refuse("--seed", "1", "recorded with --seed 9");
    refuse("--quit", "1", "recorded without --quit");
    cr_assert_not(try_app(&(WuApp){"other"}, (const char *const[]){"--replay", "tape", NULL}));
    expect_within(problem.text, "a recording of \"sample\", not of other");
    change_byte(0);
    refuse(NULL, NULL, "isn't a recording");
}

Test(recording, another_builds_is_tried_with_a_notice_and_stops_where_the_hashes_part) {
    uint64_t hash = record();
    change_byte(22);
    cr_assert(replay() == hash && finish() == 0);
    expect_logged("tape: another build recorded this");
    drift_from = 90;
    replay();
    cr_assert(wu_tick(root) == 90 && finish() == 1);
    expect_logged("first differs from the recording at tick 90");
}

Test(recording, a_crash_leaves_a_recording_that_reaches_the_crash) {
    put("script", "5 down D\n50 down K\n");
    for (int replaying = 0; replaying < 2; replaying++) {
        pid_t child = fork();
        if (!child) {
            signal(SIGABRT, SIG_DFL);
            if (replaying ? try_start("--replay", "tape")
                          : try_start("--record", "tape", "--script", "script")) {
                wu_run_steps(run, 100);
            }
            _exit(0);
        }
        int status;
        waitpid(child, &status, 0);
        cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    }
    start("--replay", "tape", "--ticks", "49");
    wu_run_steps(run, 100);
    cr_assert_float_eq(figure("x"), 4.5, 0.001);
    cr_assert_eq(finish(), 0);
}

Test(recording, one_that_is_cut_anywhere_replays_as_far_as_it_goes) {
    record();
    uint32_t reached = 200;
    for (long size = size_of("tape") - 1; size >= 0; size -= size > 300 ? 37 : 5) {
        cr_assert_eq(truncate("tape", size), 0);
        if (!try_start("--replay", "tape")) continue;
        wu_run_steps(run, 1000);
        cr_assert_leq(wu_tick(root), reached);
        reached = wu_tick(root);
        cr_assert_eq(finish(), 0, "%ld: %s", size, logged);
    }
    cr_assert_eq(reached, 0);
    expect_logged("cut short");
    expect_within(problem.text, "isn't a recording");
}

Test(recording, a_damaged_one_never_passes_for_another_run) {
    uint64_t hash = record();
    for (long offset = 30; offset < size_of("tape"); offset += 23) {
        change_byte(offset);
        if (try_start("--replay", "tape")) {
            wu_run_steps(run, 1000);
            bool same = wu_world_hash(world) == hash;
            logged[0] = 0;
            cr_assert(finish() == 1 || same || strstr(logged, "cut short"), "%ld", offset);
        }
        change_byte(offset);
    }
}

Test(recording, it_holds_the_save_that_was_loaded_and_leaves_the_players_alone) {
    put("script", "1 down D\n31 up D\n40 tap O\n");
    start("--profile", "mine", "--script", "script");
    wu_run_steps(run, 50);
    double saved = figure("x");
    cr_assert(saved > 2 && finish() == 0);

    put("script", "10 tap P\n20 down D\n30 tap O\n");
    start("--profile", "mine", "--script", "script", "--record", "tape");
    wu_run_steps(run, 15);
    cr_assert_eq(figure("x"), saved);
    wu_run_steps(run, 35);
    uint64_t hash = wu_world_hash(world);
    finish();

    put("mine/save.json", "not to be touched");
    start("--replay", "tape", "--profile", "mine");
    wu_run_steps(run, 100);
    cr_assert(wu_world_hash(world) == hash && finish() == 0, "%s", logged);
    cr_assert_str_eq(contents("mine/save.json"), "not to be touched");
}

Test(recording, it_knows_that_the_save_was_damaged) {
    put("mine/save.json", "{\"vers");
    record();
    replay();
    cr_assert_eq(wu_slot_status(root), WU_SLOT_DAMAGED);
    cr_assert_eq(finish(), 0);
}
