/* Fingers on forms, sticks, buttons that work actions, and layouts that change with the view. */
#include "stage.h"

static const WuAction actions[] = {WU_MOVE_ACTIONS, {"jump", "Space", "PadA"}, {"fire", "MouseLeft", ""}};

static void open_touch_stage(void) {
    open_stage();
    wu_define_actions(root, actions, WU_COUNT(actions));
}

TestSuite(touch, .init = open_touch_stage, .fini = close_stage);

#define AT(x, y) "'anchor': 'top-left', 'at': [" #x ", " #y "]"
#define TWO_BUTTONS \
    "{'type': 'button', 'name': 'a', 'size': 100, " AT( \
        0, 0) "}, {'type': 'button', 'name': 'b', 'size': 100, " AT(300, 0) "}"
#define ROWS(item) \
    "{'type': 'list', 'name': 'rows', 'count': 10, 'size': [400, 200], " AT(0, 0) ", 'widgets': [" item "]}"

static void expect_stick(float x, float y) {
    WuVec2 stick = wu_stick(root, "move");
    cr_assert(fabsf(stick.x - x) < 0.02f && fabsf(stick.y - y) < 0.02f, "the stick is at %g, %g", stick.x,
              stick.y);
}

Test(touch, taps_within_one_frame_each_press_their_own_button_and_leave_nothing_lit) {
    open_dialog(TWO_BUTTONS);
    cr_assert_gt(drawn(WU_UI_BOX, "a")->look.border, 0);
    for (int i = 0; i < 3; i++) {
        wu_controls_touch(controls, 5, i % 2 ? 50 : 350, 50);
        wu_controls_lift(controls, 5);
    }
    play(6);
    expect_notes("b -1 0 a -1 0 b -1 0");
    cr_assert(drawn(WU_UI_BOX, "a")->look.border == 0 && drawn(WU_UI_BOX, "b")->look.border == 0);
    touch(1, 50, 50);
    cr_assert_gt(drawn(WU_UI_BOX, "a")->look.border, 0);
}

Test(touch, each_finger_has_its_own_button_and_one_that_slides_off_presses_nothing) {
    open_sheet(TWO_BUTTONS);
    touch(1, 50, 50);
    touch(2, 350, 50);
    touch(3, 360, 60);
    cr_assert_not(wu_held(root, "fire"));
    lift(3);
    touch(1, 350, 50);
    lift(1);
    expect_notes("");
    lift(2);
    touch(1, 108, 50); /* A near miss. */
    lift(1);
    expect_notes("b -1 0 a -1 0");
}

Test(touch, lost_focus_a_menu_above_and_being_disabled_each_cancel_a_press) {
    open_sheet(TWO_BUTTONS);
    touch(1, 50, 50);
    wu_controls_lose_focus(controls);
    play(2);
    wu_step(world, &(WuInput){.device = WU_TOUCHSCREEN, .fingers = {{{0.04f, 0.04f}, true}}});
    wu_step(world, NULL);
    touch(1, 50, 50);
    wu_set_enabled(form, "a", false);
    lift(1);
    touch(1, 350, 50);
    open_dialog(TWO_BUTTONS);
    lift(1);
    expect_notes("");
}

Test(touch, a_finger_that_misses_the_forms_is_the_pointer_and_its_left_button_until_it_lifts) {
    open_sheet(TWO_BUTTONS);
    touch(1, 640, 360);
    cr_assert(wu_pressed(root, "fire") && wu_pressed(root, WU_CLICK) && !wu_pointer_over_ui(root));
    cr_assert_eq(wu_last_device(root), WU_TOUCHSCREEN);
    touch(2, 1000, 700);
    touch(1, 320, 36);
    cr_assert(wu_held(root, "fire") && wu_pointer(root).x == 0.25f);
    lift(1);
    cr_assert(wu_released(root, "fire") && !wu_pointer_over_ui(root));
    play(1);
    cr_assert(wu_pointer_over_ui(root) && !wu_held(root, "fire"));
    tap("Space");
    cr_assert_eq(wu_pointer(root).x, 0.25f);
    expect_notes("");
}

Test(touch, while_the_pointer_is_captured_a_drag_looks_and_buttons_still_work) {
    open_sheet(TWO_BUTTONS);
    wu_capture_pointer(root);
    touch(1, 600, 300);
    touch(1, 672, 264);
    cr_assert(fabsf(wu_look(root).x - 0.1f) < 1e-4f && fabsf(wu_look(root).y + 0.05f) < 1e-4f &&
              !wu_held(root, "fire"));
    touch(2, 50, 50);
    lift(2);
    expect_notes("a -1 0");
}

Test(touch, a_list_follows_a_drag_that_begins_on_a_button_which_a_tap_presses) {
    open_dialog(ROWS("{'type': 'button', 'name': 'row', 'size': [400, 50]}"));
    touch(1, 100, 180);
    touch(1, 100, 30);
    lift(1);
    expect_rect("rows/3", 0, 0, 400, 50);
    touch(1, 100, 20);
    touch(1, 104, 26);
    lift(1);
    expect_notes("row 3 0");
    touch(1, 100, 20);
    touch(1, 100, 700);
    expect_rect("rows/0", 0, 0, 400, 50);
}

Test(touch, a_slider_in_a_list_takes_a_drag_sideways_and_the_list_one_upwards) {
    open_dialog(ROWS("{'type': 'slider', 'name': 's', 'size': [400, 50], 'padding': 0, 'step': 0.5}"));
    touch(1, 380, 180);
    touch(1, 375, 130);
    lift(1);
    expect_notes("");
    touch(1, 30, 20);
    touch(1, 200, 25);
    touch(1, 900, 500);
    lift(1);
    expect_notes("s 1 0.5 s 1 1");
    expect_rect("rows/1", 0, 0, 400, 50);
}

Test(touch, a_stick_is_pushed_by_how_far_the_finger_is_from_its_centre) {
    open_sheet("{'type': 'stick', 'action': 'move', 'press': 'jump', 'size': 200, " AT(100, 100) "}");
    touch(1, 205, 200);
    expect_stick(0, 0);
    cr_assert(wu_pressed(root, "jump") && !wu_held(root, "fire"));
    touch(1, 240, 200);
    expect_stick(0.5f, 0);
    touch(1, 200, -500);
    expect_stick(0, 1);
    lift(1);
    expect_stick(0, 1);
    cr_assert(wu_released(root, "jump"));
    play(1);
    expect_stick(0, 0);
    point(240, 200);
    set_key("MouseLeft", true);
    cr_assert(wu_pressed(root, "fire"));
}

Test(touch, a_floating_stick_goes_to_the_finger_trails_it_and_waits_under_a_menu) {
    open_sheet("{'size': [640, 720], " AT(0, 0) ", 'widgets': [{'type': 'stick', 'name': 'thumb', 'action': "
                                                "'move', 'floating': true, 'size': 200}]}");
    touch(1, 50, 600);
    expect_stick(0, 0);
    cr_assert_float_eq(drawn(WU_UI_BOX, "thumb")->rect.y, 500, 0.1);
    touch(1, 750, 600);
    touch(1, 580, 600);
    expect_stick(-1, 0);
    open_dialog("");
    play(1);
    expect_stick(0, 0);
    wu_close(root, last_form);
    play(2);
    expect_stick(-1, 0);
    wu_step(world, NULL);
    wu_step(world, NULL);
    expect_stick(0, 0);
}

Test(touch, a_button_holds_its_action_for_a_finger_or_the_mouse_and_takes_no_focus) {
    open_dialog("{'type': 'button', 'name': 'j', 'action': 'jump', 'size': 100, " AT(600, 0) "}, " TWO_BUTTONS);
    expect_focus("a");
    touch(1, 650, 50);
    cr_assert(wu_pressed(root, "jump"));
    touch(1, 800, 50);
    cr_assert(wu_held(root, "jump"));
    lift(1);
    cr_assert(wu_released(root, "jump"));
    click("j");
    cr_assert(wu_pressed(root, "jump"));
    play(1);
    cr_assert(wu_released(root, "jump"));
    expect_focus("a");
    expect_notes("");
}

Test(touch, a_touch_gives_up_rebinding_and_a_ninth_finger_is_ignored) {
    open_sheet(TWO_BUTTONS);
    wu_rebind(root, "jump", WU_KEYBOARD);
    touch(1, 50, 50);
    lift(1);
    cr_assert(!wu_rebinding(root) && strcmp(wu_binding(root, "jump", WU_KEYBOARD), "Space") == 0);
    for (int finger = 0; finger < WU_MAX_FINGERS; finger++) touch(finger, 700, 700);
    touch(100, 50, 50);
    lift(100);
    expect_notes("");
}

Test(touch, a_layout_changes_with_the_device_and_the_shape_and_keeps_what_was_set) {
    give_layout(
        "sheet",
        "{'touch': {'canvas': [480, 360]}, 'styles': {'big': {'text_size': 30, 'upright': {'text_size': 50}}},"
        " 'widgets': [{'type': 'button', 'name': 'a', 'size': 100, 'text': 'Click', " AT(
            0, 0) ","
                  "   'touch': {'text': 'Tap', 'anchor': 'top-right', 'upright': {'size': 200}}},"
                  "  {'name': 'label', 'text': 'keys', 'only': 'no-touch'}, {'name': 'tall', 'text': '', "
                  "'only': 'upright'}]}");
    last_form = wu_open(root, Sheet, {0});
    play(1);
    wu_set_style(form, "a", "big");
    wu_set_text(form, "tall", "tall");
    cr_assert_str_eq(drawn_texts(), "Click|keys");
    touch(1, 50, 50); /* The first touch meets what was on screen. */
    lift(1);
    expect_notes("a -1 0");
    cr_assert_str_eq(drawn_texts(), "Tap");
    expect_rect("a", 1080, 0, 200, 200);
    cr_assert(drawn(WU_UI_TEXT, "a")->look.zoom == 2 && drawn(WU_UI_BOX, "a") == NULL);
    wu_controls_resize(controls, 480, 960);
    play(1);
    cr_assert_str_eq(drawn_texts(), "Tap|tall");
    expect_rect("a", 560, 0, 400, 400);
    cr_assert_eq(drawn(WU_UI_TEXT, "a")->look.text_size, 50);
    touch(1, 300, 180);
    lift(1);
    expect_notes("a -1 0");
}

Test(touch, mistakes_in_a_layouts_touch_keys_are_named) {
    static const char *const cases[][2] = {
        {"{'widgets': [{'type': 'stick'}]}", "action"},
        {"{'widgets': [{'action': 'jump'}]}", "only a stick or button"},
        {"{'widgets': [{'type': 'button', 'floating': true}]}", "only a stick"},
        {"{'widgets': [{'only': 'tuch'}]}", "did you mean \"touch\""},
        {"{'widgets': [{'touch': {'upright': {'sise': 3}}}]}", "touch.upright.sise"},
        {"{'widgets': [{'touch': {'widgets': []}}]}", "touch.widgets"},
        {"{'widgets': [{'touch': true}]}", "widgets[0].touch"},
        {"{'widgets': [{'touch': {'touch': {}}}]}", "already"},
        {"{'widgets': [{'upright': {'sideways': {}}}]}", "never both"},
        {"{'styles': {'a': {'touch': {'text': 'x'}}}, 'widgets': []}", "touch.text"},
        {"{'upright': {'canvas': [0, 5]}, 'widgets': []}", "upright.canvas"},
    };
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        WuProblem problem;
        cr_assert_null(wu_layout_read(write_file("a.json", cases[i][0]), &problem), "%s", cases[i][0]);
        expect_within(problem.text, cases[i][1]);
    }
}
