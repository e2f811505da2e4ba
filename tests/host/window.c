/* The window's loop, a frame at a time on SDL's offscreen driver, fed with SDL's own events. */
#include "couch.h"

#include "app.h"
#include "greeter/greeter.h"
#include "main/start.h"
#include "window/video.h"
#include "window/window.h"
#include <unistd.h>

static WuWindow window;

static void frames(int count, double seconds) {
    for (int i = 0; i < count; i++) cr_assert(wu_window_frame(&window, seconds));
}

/* Each a hair over a tick, so that rounding never leaves one out. */
static void ticks(int count) { frames(count, 1.000001 / WU_TICKS_PER_SECOND); }

/* Each wait is longer than the last, so that a slow machine adds few ticks. */
static void wait_for_assets(void) {
    for (int calm = 0, wait = 2000; calm < 3; calm = wu_assets_loading(root) ? 0 : calm + 1) {
        if (wu_assets_loading(root)) usleep(wait = SDL_min(2 * wait, 500000));
        wu_run_steps(run, 1);
    }
}

#define open_window(app, ...) \
    open_with(app, (const char *const[]){"--size=320x180", "--seed=1", __VA_ARGS__, NULL})
#define open_sample(...) open_window(&sample, "--assets=assets", __VA_ARGS__)
#define open_classic() open_window(&toybox, "--mode=classic", "--character=girl")

static void open_with(const WuApp *app, const char *const *arguments) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    WuOptions options = {app};
    cr_assert(wu_video_start() && wu_options_read(&options, arguments, &problem), "%s", problem.text);
    run = wu_run_create(&options, &(WuRunDefinition){.logger = capturing_logger()}, WU_FOR_WINDOW, &problem);
    cr_assert(run && wu_window_open(&window, run, &problem), "%s", problem.text);
    world = run->world;
    root = wu_root(world);
    wait_for_assets();
}

static int close_window(void) {
    wu_window_close(&window);
    int status = finish();
    SDL_Quit();
    return status;
}

static void close_all(void) {
    if (run) close_window();
    leave_scratch();
}

static void key(SDL_Scancode scancode, bool down) {
    SDL_PushEvent(&(SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym = {scancode}}});
}

static void tap(SDL_Scancode scancode) {
    key(scancode, true);
    key(scancode, false);
}

static void button(WuVec2 place, bool down) {
    int width, height;
    SDL_GetWindowSize(SDL_GL_GetCurrentWindow(), &width, &height);
    SDL_PushEvent(&(SDL_Event){
        .button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .state = down,
                   .x = (int)(place.x * (float)width), .y = (int)(place.y * (float)height)}});
}

static void click(WuVec2 place) {
    button(place, true);
    button(place, false);
    ticks(3);
}

static void tell_window(SDL_WindowEventID event) {
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = event}});
}

static WuVec2 middle_of(const char *widget) {
    WuPoolInfo pool;
    for (uint32_t index = 0; wu_describe_pool(world, index, &pool); index++) {
        if (pool.role != WU_ROLE_FORM || !pool.alive || !strstr(pool.kind, "Menu")) continue;
        WuRect rect = wu_widget_rect(wu_as(root, wu_pool_member(world, index, 0)), widget);
        return (WuVec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
    }
    cr_assert_fail("no menu is open");
    return (WuVec2){0, 0};
}

TestSuite(window, .init = enter_scratch, .fini = close_all);

Test(window, hard_26_a_frame_of_a_minute_is_a_few_ticks) {
    put("assets/tables/rules.csv", "id,speed\ntoy,20\n");
    open_sample(NULL);
    key(SDL_SCANCODE_D, true);
    uint32_t before = wu_tick(root);
    frames(1, 60);
    cr_assert_eq(wu_tick(root), before + WU_MAX_CATCH_UP);
    cr_assert_leq(figure("sparks"), (int)(wu_tick(root) / 30), "a spark is due every 30 ticks");
    frames(1, 0);
    cr_assert_eq(wu_tick(root), before + WU_MAX_CATCH_UP, "the lost time was made up later");
    frames(6, 60);
    cr_assert(figure("x") > 9 && figure("x") < 10, "the toy is at %f, and the wall at 10", figure("x"));
}

Test(window, hard_27_a_tap_within_a_frame_is_one_press_and_one_release_at_any_rate) {
    open_sample(NULL);
    const int rates[] = {15, 240};
    for (int i = 0; i < 8; i++) {
        tap(SDL_SCANCODE_LSHIFT);
        frames(9, 1.0 / rates[i % 2]);
        cr_assert(figure("presses") == i + 1 && figure("releases") == i + 1);
    }
}

/* As SDL sends it: a finger, and the same again as the mouse. */
static void finger(SDL_EventType type, SDL_FingerID id, WuVec2 place) {
    SDL_PushEvent(&(SDL_Event){.tfinger = {type, .touchId = 1, .fingerId = id, .x = place.x, .y = place.y}});
    if (type == SDL_FINGERMOTION) return;
    bool down = type == SDL_FINGERDOWN;
    SDL_PushEvent(
        &(SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .which = SDL_TOUCH_MOUSEID,
                                .button = SDL_BUTTON_LEFT, .state = down}});
}

Test(window, fingers_work_a_stick_and_a_button_and_are_not_taken_for_the_mouse_too) {
    open_classic();
    finger(SDL_FINGERUP, 9, (WuVec2){0, 0});
    ticks(3);
    finger(SDL_FINGERDOWN, 1234567890123, (WuVec2){0.2f, 0.7f});
    finger(SDL_FINGERMOTION, 1234567890123, (WuVec2){0.4f, 0.7f});
    ticks(3);
    cr_assert(wu_stick(root, "move").x > 0.99f && !wu_held(root, "fire") &&
              wu_last_device(root) == WU_TOUCHSCREEN);
    finger(SDL_FINGERDOWN, 2, (WuVec2){0.95f, 0.12f});
    finger(SDL_FINGERUP, 2, (WuVec2){0.95f, 0.12f});
    ticks(3);
    cr_assert(wu_paused(root));
}

static bool is_heard(const char *sound) {
    WuVoice voices[WU_MAX_VOICES];
    for (uint32_t i = 0, count = wu_voices(world, voices); i < count; i++) {
        if (strstr(wu_asset_address(world, voices[i].asset), sound) && voices[i].left > 0) return true;
    }
    return false;
}

static void hold_lose_focus_and_resume(void) {
    const WuVec2 near_player = {0.55f, 0.5f};
    WuWalk player = wu_walk_group(root, "player");
    cr_assert(wu_next(&player));
    key(SDL_SCANCODE_W, true);
    button(near_player, true);
    frames(2, 0.1);
    cr_assert_gt(wu_speed(root, player.entity), 1);
    note("%s", is_heard("frost_loop") ? "spraying" : "aiming");
    /* In the order that SDL sends them. */
    key(SDL_SCANCODE_W, false);
    button(near_player, false);
    tell_window(SDL_WINDOWEVENT_FOCUS_LOST);
    frames(4, 0.1);
    cr_assert(wu_paused(root) && !is_heard("frost_loop"));
    WuVec3 place = wu_position(root, player.entity);
    tell_window(SDL_WINDOWEVENT_FOCUS_GAINED);
    click(middle_of("resume"));
    for (int i = 0; i < 30; i++) {
        wu_run_steps(run, 1);
        cr_assert(!wu_paused(root) && !is_heard("stink_fire"));
    }
    cr_assert_not(is_heard("frost_loop"));
    cr_assert_eq(wu_distance(wu_position(root, player.entity), place), 0);
}

Test(window, hard_28_keys_let_go_while_away_neither_stick_nor_throw) {
    open_classic();
    for (int weapon = 0; weapon < 2; weapon++) {
        tap(SDL_SCANCODE_TAB);
        ticks(2);
        hold_lose_focus_and_resume();
    }
    expect_notes("spraying aiming");
    click((WuVec2){0.55f, 0.5f});
    cr_assert(is_heard("stink_fire"), "a real release throws");
}

Test(window, hard_29_a_click_finds_the_same_target_at_any_scale_and_after_a_resize) {
    open_sample(NULL);
    key(SDL_SCANCODE_D, true);
    frames(6, 0.1);
    key(SDL_SCANCODE_D, false);
    const int sizes[][2] = {{320, 180}, {400, 225}, {640, 360}, {320, 240}, {400, 300}, {640, 480}};
    for (size_t i = 0; i < WU_COUNT(sizes); i++) {
        SDL_SetWindowSize(SDL_GL_GetCurrentWindow(), sizes[i][0], sizes[i][1]);
        ticks(2);
        cr_assert_float_eq(wu_aspect(root), (float)sizes[i][0] / sizes[i][1], 0.001);
        WuVec2 toy, beside;
        wu_to_screen(root, wu_vec3((float)figure("x"), 0.5f, 0), &toy);
        wu_to_screen(root, wu_vec3((float)figure("x") + 0.8f, 0.5f, 0), &beside);
        click(toy);
        click(beside);
        cr_assert_eq(figure("clicks"), i + 1);
        tap(SDL_SCANCODE_ESCAPE);
        ticks(2);
        wait_for_assets();
        cr_assert(figure("paused"));
        click((WuVec2){0.5f, 0.5f + 200 / WU_CANVAS_HEIGHT});
        cr_assert_not(figure("paused"));
    }
}

static SDL_Joystick *plug_in(void) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(device);
    cr_assert_not_null(pad, "%s", SDL_GetError());
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    ticks(2);
    return pad;
}

static void pull_out(SDL_Joystick *pad) {
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    SDL_JoystickClose(pad);
    ticks(3);
}

static void set_axis(SDL_Joystick *pad, SDL_GameControllerAxis axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(pad, axis, value);
    ticks(2);
}

static void set_button(SDL_Joystick *pad, SDL_GameControllerButton which, bool down) {
    SDL_JoystickSetVirtualButton(pad, which, down);
    ticks(2);
}

Test(window, a_gamepad_can_be_plugged_in_and_out_during_play) {
    open_sample(NULL);
    SDL_Joystick *pad = plug_in();
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 4000);
    cr_assert_eq(figure("x"), 0, "a stick at rest moved the toy");
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    set_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    set_button(pad, SDL_CONTROLLER_BUTTON_X, true);
    cr_assert(wu_stick(root, "move").x == 1 && figure("presses") == 1 && wu_last_device(root) == WU_GAMEPAD);

    pull_out(pad);
    wait_for_assets();
    cr_assert(figure("paused") && figure("releases") == 0 && wu_stick(root, "move").x == 0);

    pad = plug_in();
    set_button(pad, SDL_CONTROLLER_BUTTON_A, true);
    set_button(pad, SDL_CONTROLLER_BUTTON_A, false);
    cr_assert_not(figure("paused"));
    tap(SDL_SCANCODE_W);
    ticks(2);
    pull_out(pad);
    cr_assert_not(figure("paused"), "a pad that wasn't in use paused the game");
}

Test(window, four_pads_join_play_choose_at_once_and_one_comes_back) {
    furnish_couch();
    open_window(&couch, "--assets=assets");
    SDL_Joystick *pads[4];
    for (int i = 0; i < 4; i++) pads[i] = plug_in();
    /* Numbers go by who presses first. */
    const int order[] = {2, 3, 0, 1};
    for (int i = 0; i < 8; i++) set_button(pads[order[i / 2]], SDL_CONTROLLER_BUTTON_START, i % 2 == 0);
    cr_assert_eq(wu_player_count(root), 4);
    set_axis(pads[2], SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    set_button(pads[3], SDL_CONTROLLER_BUTTON_A, true);
    set_axis(pads[2], SDL_CONTROLLER_AXIS_LEFTX, 0);
    cr_assert(wu_position(root, runner_entity(1)).x < 1 && wu_position(root, runner_entity(3)).x == 3);
    cr_assert(runner(2)->presses == 1 && runner(1)->presses == 0);

    pull_out(pads[3]);
    cr_assert(!wu_player_connected(root, 2) && !wu_held(root, "fire") && runner(2)->releases == 0);
    pads[3] = plug_in();
    cr_assert(wu_player_connected(root, 2) && wu_player_count(root) == 4);

    set_button(pads[0], SDL_CONTROLLER_BUTTON_Y, true);
    ticks(30);
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < 4; i++)
            SDL_JoystickSetVirtualButton(pads[order[i]], SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                         round % 2 == 0 && i % 3 > round / 2);
        ticks(2);
    }
    for (int i = 0; i < 4; i++) SDL_JoystickSetVirtualButton(pads[i], SDL_CONTROLLER_BUTTON_A, true);
    ticks(2);
    for (int i = 0; i < 4; i++) SDL_JoystickSetVirtualButton(pads[i], SDL_CONTROLLER_BUTTON_A, false);
    ticks(3);
    for (int i = 0; i < 4; i++) cr_assert_eq(runner(i + 1)->card, 1 + i % 3, "player %d", i + 1);
    cr_assert(!wu_paused(root) && runner(1)->presses == 0);
    for (int i = 0; i < 4; i++) SDL_JoystickClose(pads[i]);
}

Test(window, hard_46_another_copys_best_reaches_the_running_game_and_its_recording) {
    open_sample("--profile=mine", "--record=tape");
    put("mine/profile.json", "{\"version\": 1, \"settings\": {\"best\": 500}}");
    wu_run_steps(run, 61);
    cr_assert_eq(wu_setting(root, "best", 0), 500);
    cr_assert_eq(close_window(), 0);
    start("--replay", "tape");
    wu_run_steps(run, 1000);
    cr_assert(wu_setting(root, "best", 0) == 500 && finish() == 0);
}

Test(window, loads_in_the_background_replay_and_rewind_at_the_ticks_they_arrived) {
    open_sample("--record=tape");
    wu_run_steps(run, 70);
    uint32_t asked = wu_tick(root) + 1;
    wu_run_tap(run, "L");
    wait_for_assets();
    double late = figure("late");
    cr_assert_geq(late, asked);
    wu_run_steps(run, 70);
    uint64_t hash = wu_world_hash(world);
    uint32_t end = wu_tick(root);
    wu_run_seek(run, asked);
    cr_assert(figure("late") == 0 && wu_assets_loading(root) == 1);
    wu_run_seek(run, end);
    cr_assert_eq(wu_world_hash(world), hash);
    cr_assert_eq(close_window(), 0, "%s", logged);

    start("--replay", "tape");
    wu_run_steps(run, 100000);
    cr_assert(wu_world_hash(world) == hash && figure("late") == late);
    cr_assert_eq(finish(), 0);
}

static bool shows_an_error(void) {
    uint8_t pixel[4];
    void (*read_pixels)(int, int, int, int, unsigned, unsigned, void *) = SDL_GL_GetProcAddress("glReadPixels");
    enum { RGBA = 0x1908, UNSIGNED_BYTE = 0x1401 };
    read_pixels(314, 25, 1, 1, RGBA, UNSIGNED_BYTE, pixel);
    return pixel[0] > 2 * pixel[1];
}

Test(window, an_edit_takes_effect_and_a_broken_one_is_shown_while_the_old_plays_on) {
    open_sample("--record=tape");
    key(SDL_SCANCODE_D, true);
    put("assets/tables/rules.csv", "id,speed\ntoy,3\n");
    frames(2, 1);
    cr_assert_not(shows_an_error());
    expect_logged("the recording ends here");
    put("assets/tables/rules.csv", "id,speed\ntoy,oops\n");
    double before = figure("x");
    frames(1, 1);
    cr_assert_float_eq(figure("x") - before, 3.0 * WU_MAX_CATCH_UP / 60, 0.001);
    cr_assert(shows_an_error());
    put("assets/tables/rules.csv", "id,speed\ntoy,6\n");
    frames(1, 1);
    cr_assert_not(shows_an_error());
    cr_assert_eq(close_window(), 0);
    cr_assert_eq(run_main("--headless", "--assets=assets", "--replay=tape"), 0, "%s", contents("err.txt"));
}

Test(window, it_follows_fullscreen_and_keeps_it_in_the_users_folder) {
    open_sample(NULL);
    tap(SDL_SCANCODE_F11);
    ticks(2);
    cr_assert(SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & SDL_WINDOW_FULLSCREEN);
    close_window();
    expect_within(contents("sample/profile.json"), "fullscreen");
}

Test(window, it_plays_silently_with_no_audio_device_and_ends_when_closed) {
    setenv("SDL_AUDIODRIVER", "none", 1);
    open_classic();
    ticks(3);
    SDL_PushEvent(&(SDL_Event){SDL_QUIT});
    cr_assert_not(wu_window_frame(&window, 0));
    cr_assert_eq(close_window(), 0, "%s", logged);
}

static void input_method(SDL_EventType type, const char *text) {
    SDL_Event event = {type};
    snprintf(type == SDL_TEXTINPUT ? event.text.text : event.edit.text, sizeof event.text.text, "%s", text);
    SDL_PushEvent(&event);
    ticks(2);
}

Test(window, an_input_method_is_on_only_in_a_field_and_what_a_click_cuts_short_counts_once) {
    open_window(&greeter, "--lang=ko");
    cr_assert_not(SDL_IsTextInputActive());
    click((WuVec2){0.5f, 0.125f});
    cr_assert(SDL_IsTextInputActive());
    WuContext *cx = wu_as_form(root, wu_find_form(root, Greeter));
    int first = window.typist.place.x;
    input_method(SDL_TEXTEDITING, "민");
    input_method(SDL_TEXTINPUT, "민");
    input_method(SDL_TEXTEDITING, "숭");
    tap(SDL_SCANCODE_BACKSPACE);
    input_method(SDL_TEXTEDITING, "수");
    cr_assert_str_eq(wu_field_text(cx, "name"), "민수");
    SDL_Rect place = window.typist.place;
    cr_assert(first == 88 && place.x > first + 7 && place.x < first + 13 && place.y > 10 &&
              place.y + place.h < 35);
    click((WuVec2){0.27f, 0.125f});
    input_method(SDL_TEXTINPUT, "수");
    input_method(SDL_TEXTINPUT, "김");
    cr_assert_str_eq(wu_field_text(cx, "name"), "김민수");
    click((WuVec2){0.5f, 0.9f});
    cr_assert_not(SDL_IsTextInputActive());
}
