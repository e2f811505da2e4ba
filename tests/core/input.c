#include "support/world.h"

static const WuAction actions[] = {
    {"fire", "MouseLeft", "PadRightTrigger"},
    {"jump", "Space, J", "PadA"},
    WU_MOVE_ACTIONS,
};

static WuControls *controls;

static void open_input(void) {
    open_world();
    cr_assert(wu_define_actions(root, actions, WU_COUNT(actions)));
    controls = wu_controls_create(world, counting_allocator());
}

static void close_input(void) {
    wu_controls_destroy(controls);
    close_world();
}

static void tick(void) {
    WuInput input = wu_controls_next(controls);
    wu_step(world, &input);
}

static void tap(const char *control) {
    wu_controls_set(controls, control, 1);
    wu_controls_set(controls, control, 0);
}

static void watch(const char *action, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tick();
        note("%s", wu_pressed(root, action)     ? "press"
                   : wu_held(root, action)      ? "hold"
                   : wu_released(root, action)  ? "release"
                   : wu_cancelled(root, action) ? "cancel"
                                                : "-");
    }
}

TestSuite(input, .init = open_input, .fini = close_input);

Test(input, a_press_and_a_release_each_last_one_tick) {
    wu_controls_set(controls, "Space", 1);
    watch("jump", 3);
    wu_controls_set(controls, "Space", 0);
    watch("jump", 2);
    expect_notes("press hold hold release -");
}

Test(input, two_taps_between_ticks_are_both_seen) {
    tap("Space");
    tap("Space");
    watch("jump", 5);
    expect_notes("press release press release -");
}

Test(input, an_action_is_held_until_its_last_control_comes_up) {
    wu_controls_set(controls, "Space", 1);
    wu_controls_set(controls, "J", 1);
    watch("jump", 1);
    wu_controls_set(controls, "Space", 0);
    watch("jump", 1);
    wu_controls_set(controls, "J", 0);
    watch("jump", 1);
    expect_notes("press hold release");
}

Test(input, a_click_is_seen_where_it_was_made) {
    wu_controls_resize(controls, 200, 100);
    wu_controls_pointer(controls, 50, 50);
    tap("MouseLeft");
    wu_controls_pointer(controls, 150, 25);
    watch("fire", 2);
    expect_notes("press release");
    cr_assert_eq(wu_pointer(root).x, 0.25f);
    tick();
    cr_assert(wu_pointer(root).x == 0.75f && wu_pointer(root).y == 0.25f && wu_aspect(root) == 2);
}

Test(input, a_pause_cancels_what_is_held_with_no_release) {
    wu_controls_set(controls, "MouseLeft", 1);
    watch("fire", 1);
    WuHold hold = wu_pause(root);
    watch("fire", 1);
    wu_controls_set(controls, "MouseLeft", 0);
    watch("fire", 1);
    wu_release(root, hold);
    watch("fire", 2);
    expect_notes("press cancel cancel cancel -");
}

Test(input, steering_follows_the_keys_through_a_pause) {
    wu_controls_set(controls, "W", 1);
    WuHold hold = wu_pause(root);
    tick();
    wu_release(root, hold);
    tick();
    cr_assert_eq(wu_stick(root, "move").y, 1);
}

static void note_focus(WuContext *cx, const WuFocusLost *event) { note("lost"); }
static void note_cancel(WuContext *cx, const WuActionCancelled *event) { note("(%s)", event->action); }

Test(input, lost_focus_cancels_and_tells) {
    wu_listen(root, WuFocusLost, note_focus);
    wu_listen(root, WuActionCancelled, note_cancel);
    wu_controls_set(controls, "MouseLeft", 1);
    watch("fire", 1);
    wu_controls_lose_focus(controls);
    wu_controls_set(controls, "MouseLeft", 0);
    watch("fire", 2);
    expect_notes("press (fire) lost cancel -");
}

static void take_accept(WuContext *cx) {
    if (wu_take_press(cx, WU_UI_ACCEPT)) note("taken");
    if (wu_released(cx, WU_UI_ACCEPT)) note("given_up");
}

Test(input, whoever_took_a_press_owns_its_release) {
    static const WuState states[] = {{"taking", .update = take_accept}};
    static WU_DEFINE_MACHINE(taker, WU_STATES(states));
    static WuRebound board;
    wu_machine_start(root, &taker, WuRebound, &board);
    tick();
    tap("Space");
    watch("jump", 2);
    tap("J");
    watch("jump", 2);
    expect_notes("taken - given_up - press release");
}

Test(input, a_diagonal_is_no_longer_than_one) {
    wu_controls_set(controls, "W", 1);
    wu_controls_set(controls, "A", 1);
    tick();
    WuVec2 stick = wu_stick(root, "move");
    cr_assert(fabsf(stick.x + 0.7071f) < 0.001f && fabsf(stick.y - 0.7071f) < 0.001f);
    cr_assert_eq(wu_axis(root, "move_left", "move_right"), -1);
}

Test(input, a_trigger_that_trembles_at_the_threshold_presses_once) {
    for (int i = 0; i < 4; i++) {
        wu_controls_set(controls, "PadRightTrigger", i % 2 ? 0.47f : 0.53f);
        watch("fire", 1);
    }
    expect_notes("press hold hold hold");
    cr_assert_eq(wu_last_device(root), WU_GAMEPAD);
}

Test(input, a_held_action_repeats_after_a_delay) {
    wu_controls_set(controls, "Down", 1);
    for (int i = 0; i < 35; i++) {
        tick();
        if (wu_repeated(root, WU_UI_DOWN)) note("%d", i);
    }
    expect_notes("0 24 29 34");
}

Test(input, a_flood_of_changes_leaves_nothing_stuck) {
    for (int i = 0; i < 1000; i++) tap("Space");
    for (int i = 0; i <= WU_MAX_CONTROL_CHANGES; i++) tick();
    watch("jump", 1);
    expect_notes("-");
}

Test(input, the_pointer_is_captured_while_the_scope_lasts_unless_a_menu_frees_it) {
    WuScope playing = wu_scope_open(root), menu = wu_scope_open(root);
    wu_capture_pointer(wu_in(root, playing));
    wu_controls_look(controls, 500, -250);
    tick();
    cr_assert(wu_pointer_captured(root) && wu_look(root).x == 0.5f && wu_look(root).y == -0.25f);
    wu_free_pointer(wu_in(root, menu));
    wu_controls_look(controls, 500, 0);
    tick();
    cr_assert(!wu_pointer_captured(root) && wu_look(root).x == 0);
    wu_scope_end(root, menu);
    cr_assert(wu_pointer_captured(root));
    wu_scope_end(root, playing);
    cr_assert_not(wu_pointer_captured(root));
}

Test(input, an_unknown_or_repeated_action_is_an_error) {
    cr_assert_not(wu_pressed(root, "jmup"));
    expect_logged("no action is named \"jmup\"");
    static const WuAction more[] = {{"duck", "C"}, {"jump", "K"}};
    cr_assert_not(wu_define_actions(root, more, 2));
    expect_logged("\"jump\" is defined twice");
    cr_assert_not(wu_input_set(world, &(WuInput){0}, "duck", 1));
}

Test(input, a_pointer_that_is_no_number_is_ignored) {
    wu_step(world, &(WuInput){.pointer = {NAN, 0}, .aspect = INFINITY});
    cr_assert(wu_pointer(root).x == 0.5f && wu_aspect(root) == 16.0f / 9);
}

static void note_rebound(WuContext *cx, const WuRebound *event) {
    note("%s=%s", event->action, event->control);
}

Test(input, rebinding_swaps_controls_and_hides_the_press) {
    wu_listen(root, WuRebound, note_rebound);
    cr_assert(wu_rebind(root, "jump", WU_KEYBOARD));
    tap("PadB");
    tap("W");
    for (int i = 0; i < 4; i++) {
        tick();
        cr_assert_not(wu_held(root, "jump") || wu_held(root, "move_up"));
    }
    expect_notes("jump=W");
    cr_assert_str_eq(wu_binding(root, "jump", WU_KEYBOARD), "W, J");
    cr_assert_str_eq(wu_setting_text(root, "keys.move_up", ""), "Space, Up");
    tap("W");
    watch("jump", 1);
    expect_notes("press");
    wu_reset_bindings(root);
    cr_assert_str_eq(wu_binding(root, "jump", WU_KEYBOARD), "Space, J");
}

Test(input, escape_or_the_scopes_end_gives_up_rebinding) {
    wu_listen(root, WuRebound, note_rebound);
    wu_rebind(root, "jump", WU_GAMEPAD);
    tap("Escape");
    watch(WU_UI_CANCEL, 2);
    expect_notes("jump= - -");
    WuScope menu = wu_scope_open(root);
    wu_rebind(wu_in(root, menu), "jump", WU_GAMEPAD);
    cr_assert_str_eq(wu_rebinding(root), "jump");
    wu_scope_end(root, menu);
    cr_assert_null(wu_rebinding(root));
    cr_assert_not(wu_rebind(root, WU_CLICK, WU_KEYBOARD));
}

static void note_setting(WuContext *cx, const WuSettingChanged *event) { note("%s", event->name); }

Test(input, a_setting_is_announced_only_when_it_changes) {
    wu_listen(root, WuSettingChanged, note_setting);
    wu_set_setting(root, "best", 10);
    wu_set_setting(root, "best", 10);
    wu_set_setting_text(root, "name", "Ada");
    cr_assert_not(wu_set_setting(root, "best", NAN));
    tick();
    expect_notes("best name");
    cr_assert(wu_setting(root, "best", 0) == 10 && wu_setting(root, "name", 3) == 3);
    cr_assert_str_eq(wu_setting_text(root, "best", "none"), "none");
}

Test(input, every_setting_but_the_language_is_in_the_hash) {
    wu_set_setting_text(root, WU_SETTING_LANGUAGE, "en");
    wu_set_setting(root, "best", 1);
    wu_settle(world);
    uint64_t hash = wu_world_hash(world);
    wu_set_setting_text(root, WU_SETTING_LANGUAGE, "ko");
    wu_settle(world);
    cr_assert_eq(wu_world_hash(world), hash);
    wu_set_setting(root, "best", 2);
    wu_settle(world);
    cr_assert_neq(wu_world_hash(world), hash);
}

Test(input, a_stick_set_from_code_keeps_its_direction_and_is_no_longer_than_one) {
    WuInput input = {0};
    cr_assert(wu_input_set_stick(world, &input, "move", (WuVec2){-3, 4}));
    wu_step(world, &input);
    cr_assert_float_eq(wu_stick(root, "move").x, -0.6, 0.01);
    cr_assert_float_eq(wu_stick(root, "move").y, 0.8, 0.01);
    cr_assert_not(wu_input_set_stick(world, &input, "steer", (WuVec2){1, 0}));
}
