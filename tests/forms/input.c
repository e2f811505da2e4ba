/* The pointer, the keys and the gamepad. */
#include "stage.h"

static void open_with_actions(void) {
    static const WuAction actions[] = {
        {"fire", "MouseLeft", "PadA"}, {"pause", "Escape"}, {"swap", "WheelDown"}};
    open_stage();
    wu_define_actions(root, actions, WU_COUNT(actions));
}

TestSuite(form_input, .init = open_with_actions, .fini = close_stage);

#define BUTTON(name) "{'type': 'button', 'name': '" name "'}"
#define COLUMN(widgets) "{'stack': 'column', 'gap': 8, 'widgets': [" widgets "]}"
#define ABC COLUMN(BUTTON("a") "," BUTTON("b") "," BUTTON("c"))
#define LONG_LIST \
    "{'type': 'list', 'name': 'rows', 'count': 10, 'size': [300, 160], 'widgets': [" BUTTON("row") "]}"

WU_DECLARE_KIND(Toy, WU_NO_DATA);
static void toy_show(WuContext *cx) { wu_body(cx, cx->self, .radius = 4, .height = 2); }
static void toy_update(WuContext *cx) {
    if (wu_clicked(cx, cx->self)) note("toy");
}
WU_DEFINE_KIND(Toy, .show = toy_show, .update = toy_update, WU_NO_FIELDS);

Test(form_input, hard_23_a_button_takes_the_click_and_a_flash_takes_nothing) {
    wu_show(root, Toy, {0});
    open_sheet("{'type': 'button', 'name': 'button', 'size': 40}, {'name': 'flash', 'style': 'red'}");
    click("button");
    expect_notes("button -1 0");
    cr_assert(wu_pointer_over_ui(root));
    point(700, 360);
    cr_assert_not(wu_pointer_over_ui(root));
    tap("MouseLeft");
    expect_notes("toy");
}

Test(form_input, a_click_is_a_press_and_a_release_on_the_same_control) {
    open_sheet(ABC);
    point_at("a");
    set_key("MouseLeft", true);
    cr_assert_not(wu_held(root, "fire"));
    point_at("b");
    set_key("MouseLeft", false);
    cr_assert_not(wu_released(root, "fire"));

    point(5, 5);
    set_key("MouseLeft", true);
    point_at("a");
    set_key("MouseLeft", false);
    cr_assert(wu_released(root, "fire"));
    expect_notes("");
}

Test(form_input, what_was_down_before_a_dialog_opened_does_nothing_to_it) {
    point(640, 360);
    set_key("MouseLeft", true);
    set_key("Return", true);
    set_key("Down", true);
    open_dialog(ABC);
    play(60);
    expect_focus("a");
    set_key("MouseLeft", false);
    set_key("Return", false);
    expect_notes("");
}

Test(form_input, lost_focus_cancels_a_press) {
    open_dialog(ABC);
    point_at("a");
    set_key("MouseLeft", true);
    wu_controls_lose_focus(controls);
    play(3);
    expect_notes("");
}

Test(form_input, a_modal_form_keeps_everything_from_below) {
    open_sheet(BUTTON("below"));
    WuForm below = last_form;
    open_dialog("{'name': 'nothing'}");
    last_form = below;
    point_at("below");
    set_key("MouseLeft", true);
    set_key("WheelDown", true);
    cr_assert(wu_pointer_over_ui(root) && !wu_held(root, "fire") && !wu_held(root, "swap"));
    set_key("MouseLeft", false);
    expect_notes("");
}

Test(form_input, disabled_and_hidden_controls_do_nothing) {
    open_dialog(ABC);
    wu_set_enabled(form, "a", false);
    click("a");
    expect_focus("b");
    wu_set_visible(form, "b", false);
    tap("Return");
    expect_notes("c -1 0");
    cr_assert_not(wu_set_focus(form, "a"));
}

Test(form_input, keys_and_the_gamepad_move_the_focus_round) {
    open_dialog(ABC);
    expect_focus("a");
    tap("Down");
    expect_focus("b");
    tap("PadLeftStickDown");
    tap("PadDown");
    expect_focus("a");
    tap("W");
    tap("Left");
    expect_focus("c");
    tap("Tab");
    tap("Tab");
    set_key("PadA", true);
    expect_notes("b -1 0");
    cr_assert_not(wu_held(root, "fire"));
    cr_assert_gt(drawn(WU_UI_BOX, "b")->look.border, drawn(WU_UI_BOX, "a")->look.border);
}

Test(form_input, a_form_that_is_not_navigable_leaves_the_keys_alone) {
    open_sheet(ABC);
    set_key("Return", true);
    cr_assert(wu_pressed(root, WU_UI_ACCEPT));
    expect_notes("");
}

Test(form_input, a_still_mouse_leaves_the_focus_to_the_keys) {
    open_dialog(ABC);
    point_at("b");
    expect_focus("b");
    tap("Down");
    play(5);
    expect_focus("c");
}

Test(form_input, a_toggle_flips) {
    open_dialog("{'type': 'toggle', 'name': 'on', 'text': 'Sound', 'value': true}");
    click("on");
    tap("Space");
    expect_notes("on -1 0 on -1 1");
}

Test(form_input, a_slider_steps_repeats_and_stops_at_its_ends) {
    open_dialog("{'type': 'slider', 'name': 's', 'range': [-8, 0], 'step': 2, 'value': -4}");
    tap("Left");
    tap("Return");
    expect_notes("s -1 -6");
    set_key("PadRight", true);
    play(60);
    expect_notes("s -1 -4 s -1 -2 s -1 0");
}

Test(form_input, a_slider_follows_a_drag_but_not_a_click_on_its_words) {
    open_dialog("{'type': 'slider', 'name': 's', 'text': 'Music', 'size': [1000, 20], 'padding': 0, 'step': "
                "0.25, 'value': 1}");
    point(200, 360);
    tap("MouseLeft");
    expect_notes("");
    point(850, 360);
    set_key("MouseLeft", true);
    point(0, 0);
    set_key("MouseLeft", false);
    expect_notes("s -1 0.5 s -1 0");
}

Test(form_input, a_list_scrolls_with_the_wheel_and_by_dragging) {
    open_sheet(LONG_LIST);
    cr_assert(wu_widget_visible(form, "rows/2") && !wu_widget_visible(form, "rows/3"));
    point_at("rows/0");
    for (int i = 0; i < 20; i++) tap("WheelDown");
    cr_assert(wu_widget_visible(form, "rows/9") && wu_widget_visible(form, "rows/7"));
    tap("WheelUp");
    tap("MouseLeft");
    expect_notes("row 6 0");

    point(787, 400);
    set_key("MouseLeft", true);
    point(787, 0);
    set_key("MouseLeft", false);
    cr_assert(wu_widget_visible(form, "rows/0"));
    expect_notes("");
}

Test(form_input, the_focus_scrolls_through_a_list_before_it_leaves) {
    open_dialog(COLUMN(LONG_LIST "," BUTTON("back")));
    for (int i = 1; i < 10; i++) {
        tap("Down");
        expect_focus(wu_item("rows", i, NULL));
        cr_assert(wu_widget_visible(form, wu_item("rows", i, NULL)));
    }
    cr_assert(wu_widget_visible(form, "rows/7"));
    tap("Down");
    expect_focus("back");
    tap("Down");
    expect_focus("rows/0");
    cr_assert(wu_widget_visible(form, "rows/0"));
}

static void on_first(WuContext *cx) { note("first"); }
static void on_second(WuContext *cx) { note("second"); }

Test(form_input, cancel_goes_to_the_newest_hook_or_else_to_the_game) {
    open_dialog(ABC);
    set_key("Escape", true);
    cr_assert(wu_pressed(root, "pause"));
    set_key("Escape", false);

    wu_on_cancel(form, on_first);
    WuScope inner = wu_scope_open(form);
    wu_on_cancel(wu_in(root, inner), on_second);
    set_key("Escape", true);
    cr_assert_not(wu_pressed(root, "pause"));
    set_key("Escape", false);
    wu_scope_end(root, inner);
    tap("PadB");
    expect_notes("second first");
}

static void note_touch(WuContext *cx, const WuWidgetTouched *event) { note("touch-%d", event->touch); }

Test(form_input, each_touch_is_an_event_for_menu_sounds) {
    open_dialog(COLUMN(BUTTON("a") ", {'type': 'toggle', 'name': 'on'}"));
    wu_listen(root, WuWidgetTouched, note_touch);
    wu_on_cancel(form, on_first);
    wu_set_focus(form, "on");
    tap("Return");
    tap("Up");
    tap("Return");
    tap("Escape");
    expect_notes("touch-2 on -1 1 touch-0 touch-1 a -1 0 touch-3 first");
}

WU_DECLARE_EVENT(Picked, { int what; });
WU_DEFINE_EVENT(Picked, WU_FIELDS(Picked, what));
static void on_picked(WuContext *cx, const Picked *event) { note("picked-%d", event->what); }

Test(form_input, a_button_can_fire_an_event_by_itself) {
    open_dialog(ABC);
    wu_listen(root, Picked, on_picked);
    cr_assert(wu_fire_on_use(form, "b", Picked, {.what = 42}));
    cr_assert_not(wu_fire_event_on_use(form, "b", WU_INFO(Picked), NULL) || wu_on_use(form, "b", NULL));
    click("a");
    click("b");
    expect_notes("a -1 0 b -1 0 picked-42");
}

static void close_self(WuContext *cx, const WuUse *use) {
    note("closing");
    wu_close(cx, wu_this_form(cx));
}

Test(form_input, the_innermost_hook_runs_first_and_none_after_it_closes_the_form) {
    open_dialog(ABC);
    wu_on_use(form, "a", close_self);
    tap("Return");
    expect_notes("closing");
}
