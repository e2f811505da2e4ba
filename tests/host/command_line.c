#include "sample.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADLESS "--headless", "--assets", "assets"

TestSuite(command_line, .init = enter_scratch, .fini = leave_scratch);

static double reported(const char *object, const char *name) {
    json_t *report = json_in("report.json");
    json_t *value = json_object_get(object ? json_object_get(report, object) : report, name);
    cr_assert(json_is_number(value), "%s", name);
    return json_number_value(value);
}

Test(command_line, bad_usage_gives_the_cause_the_usage_and_status_2) {
    static const struct {
        const char *arguments[5], *cause;
    } cases[] = {
        {{"--tick", "5"}, "did you mean --ticks?"},
        {{"-headless"}, "did you mean --headless?"},
        {{"level.txt"}, "\"level.txt\" isn't a flag"},
        {{"--ticks"}, "--ticks needs a value"},
        {{"--trace", "--headless"}, "--trace needs a value"},
        {{"--ticks", "-1"}, "whole number from 0"},
        {{"--ticks", "1e3"}, "not \"1e3\""},
        {{"--seed", "99999999999999999999"}, "--seed takes a whole number"},
        {{"--threads", "0"}, "from 1 to 64"},
        {{"--size", "800"}, "as in 1280x720"},
        {{"--size", "99999x600"}, "from 16 to 8192"},
        {{"--headless=yes"}, "takes no value"},
        {{"--mode", "eas"}, "--mode takes easy|hard"},
        {{"--quit", "10"}, "from 0 to 9"},
        {{"--%s%n"}, "\"--%s%n\" isn't a flag"},
        {{"--record", "a", "--replay", "b"}, "can't be used together"},
        {{"--script", "a", "--trace", "a"}, "name the same file"},
    };
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        const char *const *given = cases[i].arguments;
        cr_assert_eq(run_main(given[0], given[1], given[2], given[3]), 2, "%s", given[0]);
        expect_within(contents("err.txt"), cases[i].cause);
        expect_within(contents("err.txt"), "usage: sample");
    }
}

Test(command_line, help_lists_the_programs_flags_and_the_hosts) {
    cr_assert_eq(run_main("--help"), 0);
    expect_within(contents("out.txt"), "--mode easy|hard");
    expect_within(contents("out.txt"), "--replay FILE");
}

Test(command_line, the_status_is_the_one_that_the_program_quit_with) {
    cr_assert_eq(run_main(HEADLESS, "--quit=7"), 7);
}

Test(command_line, a_headless_run_with_no_end_of_its_own_lasts_a_minute) {
    cr_assert_eq(run_main(HEADLESS), 0);
    expect_within(contents("out.txt"), "tick 3600, hash ");
}

Test(command_line, the_report_has_the_hash_timings_and_figures) {
    cr_assert_eq(run_main(HEADLESS, "--ticks", "100", "--mode", "hard", "--report", "report.json"), 0);
    cr_assert(reported(NULL, "ticks") == 100 && reported(NULL, "errors") == 0 &&
              reported(NULL, "entities") == 3);
    cr_assert(reported("game", "sparks") == 3 && reported("game", "mode") == 2);
    cr_assert(0 < reported("tick_ms", "median") &&
              reported("tick_ms", "median") <= reported("tick_ms", "p99") &&
              reported("tick_ms", "p99") <= reported("tick_ms", "max"));
    expect_within(contents("out.txt"), json_string_value(json_object_get(json_in("report.json"), "hash")));
}

static uint64_t hash_of(const char *seed, const char *threads) {
    start("--autoplay", "--seed", seed, "--threads", threads);
    cr_assert_not(wu_run_steps(run, 1000));
    uint64_t hash = wu_world_hash(world);
    cr_assert_eq(finish(), 0);
    return hash;
}

Test(command_line, the_seed_and_not_the_thread_count_decides_the_hash) {
    cr_assert_eq(hash_of("5", "1"), hash_of("5", "3"));
    cr_assert_neq(hash_of("5", "1"), hash_of("6", "1"));
}

Test(command_line, the_bot_plays_through_the_input_and_ends_the_run) {
    start("--autoplay");
    cr_assert_not(wu_run_steps(run, 1000));
    cr_assert_eq(wu_tick(root), 101);
    cr_assert(figure("presses") == 51 && figure("releases") == 50 && figure("x") > 3);
    cr_assert_lt(wu_distance(wu_pointer_on_floor(root), wu_vec3(2, 0, 1)), 0.01f);
    cr_assert(isnan(figure("no such figure")));
}

Test(command_line, the_trace_has_a_line_for_each_thing_that_happens) {
    put("script", "10 down D\n20 up D\n25 tap MouseLeft\n");
    cr_assert_eq(run_main(HEADLESS, "--ticks", "95", "--script", "script", "--trace", "trace"), 0);
    const char *trace = contents("trace");
    expect_within(trace, "\"kind\":\"Toy\",\"asset\":\"toys/ball\"}\n");
    expect_within(trace, "{\"tick\":10,\"op\":\"exit\",");
    expect_within(trace, "\"asset\":\"toys/ball\",\"state\":\"walk\"}\n");
    expect_within(trace, "{\"tick\":25,\"op\":\"event\",\"type\":\"Fired\",");
    expect_within(trace,
                  "\"tick_\":7,\"from\":[1,2,3.5],\"loud\":true,\"word\":\"pop\",\"spread\":[0.25,null]}\n");
    expect_within(trace, "{\"tick\":91,\"op\":\"hide\",");
}

Test(command_line, a_missing_or_malformed_asset_gives_its_file_line_and_cause_and_status_1) {
    static const struct {
        const char *file, *text, *message;
    } cases[] = {
        {"assets/ui/menu.json", "{\"widgets\": [\n{\"type\": \"buton\"}]}", "assets/ui/menu.json:2:"},
        {"assets/toys/ball.json", "{\"parts\": [\n\n{\"shape\": }]}", "assets/toys/ball.json:3:"},
        {"assets/toys/ball.json", NULL, "assets/toys/ball.json: there is no prefab"},
        {"assets/tables/rules.csv", "id,speed\ntoy,abc\n", "assets/tables/rules.csv:2:"},
        {"assets/tables/rules.csv", NULL, "assets/tables/rules.csv: there is no table"},
    };
    put("script", "5 tap Escape\n");
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        if (cases[i].text) put(cases[i].file, cases[i].text);
        else remove(cases[i].file);
        cr_assert_eq(run_main(HEADLESS, "--script", "script"), 1);
        expect_within(contents("err.txt"), cases[i].message);
    }
    expect_within(contents("out.txt"), "tick 0,");
}

Test(command_line, a_file_that_cannot_be_read_or_written_gives_status_1) {
    const char *const flags[] = {"--script", "--replay", "--assets",     "--trace",
                                 "--report", "--record", "--screenshot", "--ball"};
    for (size_t i = 0; i < WU_COUNT(flags); i++) {
        cr_assert_eq(run_main(HEADLESS, "--ticks", "2", flags[i], "no/such.json"), 1, "%s", flags[i]);
        expect_within(contents("err.txt"), "no/such.json");
    }
}

Test(command_line, a_full_disk_gives_status_1) {
    const char *const flags[] = {"--trace", "--report", "--record", "--screenshot"};
    for (size_t i = 0; i < WU_COUNT(flags); i++) {
        cr_assert_eq(run_main(HEADLESS, "--ticks", "2", "--size", "64x64", flags[i], "/dev/full"), 1, "%s",
                     flags[i]);
        expect_within(contents("err.txt"), "No space left");
    }
}

Test(command_line, a_program_with_no_assets_folder_says_where_it_looked) {
    cr_assert_eq(run_main("--headless"), 1);
    expect_within(contents("err.txt"), "../share/sample/assets");
}

Test(command_line, a_binding_to_no_key_is_refused) {
    static const WuAction actions[] = {{"jump", "W, Spcae"}};
    cr_assert_not(try_app(&(WuApp){"typo", WU_ACTIONS(actions)}, NULL));
    expect_within(problem.text, "\"jump\": no key or button is named \"Spcae\"; the nearest is \"Space\"");
}

static void expect_middle(const char *path, int width, int height, int channel) {
    int across, down;
    uint8_t *pixels = stbi_load(path, &across, &down, NULL, 3);
    cr_assert(pixels && across == width && down == height, "%s", path);
    const uint8_t *middle = pixels + 3 * (height / 2 * width + width / 2);
    cr_assert_gt(middle[channel], 2 * middle[(channel + 1) % 3] + 20, "%d %d %d", middle[0], middle[1],
                 middle[2]);
    stbi_image_free(pixels);
}

Test(command_line, a_headless_screenshot_shows_the_last_tick_with_the_file_that_stands_in) {
    put("my ball.json", "{\"parts\": [{\"shape\": \"sphere\", \"size\": 3, \"color\": \"#00ff00\"}]}");
    cr_assert_eq(
        run_main(HEADLESS, "--ticks=5", "--size=201x150", "--screenshot=shot.png", "--ball=my ball.json"), 0,
        "%s", contents("err.txt"));
    expect_middle("shot.png", 201, 150, 1);
}

Test(command_line, with_no_display_the_bot_plays_and_a_screenshot_is_named) {
    put("assets/tables/rules.csv", "id,speed\ntoy,0\n");
    cr_assert_eq(run_main("--assets", "assets", "--size", "160x90"), 0, "%s", contents("err.txt"));
    expect_within(contents("out.txt"), "There is no display, so the bot plays");
    expect_within(contents("out.txt"), "presses 51");
    char path[256];
    cr_assert_eq(sscanf(strstr(contents("out.txt"), "Screenshot: "), "Screenshot: %255[^\n]", path), 1);
    expect_middle(path, 160, 90, 0);
    cr_assert_eq(size_of("sample"), -1, "a headless run made a profile folder");
}

Test(command_line, skipped_ticks_are_played_before_the_first_frame) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    cr_assert_eq(
        run_main("--assets=assets", "--size=160x90", "--skip=600", "--ticks=600", "--report=report.json"), 0,
        "%s", contents("err.txt"));
    cr_assert_eq(reported(NULL, "ticks"), 600);
    cr_assert_null(json_object_get(json_in("report.json"), "frames"));
}

static void expect_language(const char *flag, const char *value, const char *language) {
    cr_assert_eq(run_main(HEADLESS, "--ticks", "1", flag, value), 0);
    expect_within(contents("out.txt"), language);
}

Test(command_line, the_language_is_the_flags_or_the_players_or_the_systems) {
    expect_language(NULL, NULL, "language \"en\"");
    setenv("LANG", "ko_KR.UTF-8", 1);
    expect_language(NULL, NULL, "language \"ko\"");
    setenv("LC_ALL", "de_DE@euro", 1);
    expect_language("--profile", "mine", "language \"de\"");
    start("--profile", "mine");
    wu_set_setting_text(root, WU_SETTING_LANGUAGE, "fr");
    finish();
    start("--profile", "mine", "--lang", "ko");
    cr_assert_str_eq(wu_setting_text(root, WU_SETTING_LANGUAGE, ""), "ko");
    finish();
    expect_language("--profile", "mine", "language \"fr\"");
}

Test(command_line, settings_and_bindings_are_kept_in_the_profile) {
    start("--profile", "my folder/inner");
    wu_rebind(root, "fire", WU_KEYBOARD);
    wu_run_tap(run, "F");
    wu_run_tap(run, "F11");
    wu_run_steps(run, 3);
    cr_assert_eq(finish(), 0);
    start("--profile", "my folder/inner");
    wu_run_steps(run, 1);
    wu_run_tap(run, "f");
    wu_run_steps(run, 2);
    cr_assert(figure("presses") == 1 && wu_setting(root, WU_SETTING_FULLSCREEN, 0) == 1);
}

Test(command_line, a_damaged_profile_is_told_of_and_the_game_goes_on) {
    put("mine/profile.json", "{\"version\": 1, \"sett");
    cr_assert_eq(run_main(HEADLESS, "--ticks", "1", "--profile", "mine"), 0);
    expect_within(contents("err.txt"), "profile.json");
}

Test(command_line, running_out_of_memory_at_the_start_is_survived) {
    for (long failing = 1; allocations >= failing_allocation; failing++) {
        allocations = 0;
        failing_allocation = failing;
        if (try_start(PLAIN)) finish();
        cr_assert_eq(allocated_bytes, 0);
    }
}
