/* Tabs, choosers, sliders' steps, tooltips and nine-slice images. */
#include "stage.h"

TestSuite(choices, .init = open_stage, .fini = close_stage);

#define TABS \
    "{'type': 'tabs', 'name': 'pages', 'options': ['Sound', 'Game'], 'size': [600, 'fit'], 'anchor': " \
    "'top-left', " \
    "'previous': 'left', 'next': 'right', 'widgets': [{'type': 'button', 'name': 'mute', 'text': 'Mute'}, " \
    "{'type': 'button', 'name': 'quit', 'text': 'Quit', 'size': [240, 100]}]}"

Test(choices, hard_72_a_slider_stops_at_every_step_and_at_its_end) {
    open_dialog("{'type': 'slider', 'name': 's', 'step': 0.3, 'value': 1, 'size': [1020, 20], 'padding': 0}");
    for (int i = 0; i < 5; i++) tap("Left");
    expect_notes("s -1 0.9 s -1 0.6 s -1 0.3 s -1 0");
    for (int i = 0; i < 5; i++) tap("Right");
    expect_notes("s -1 0.3 s -1 0.6 s -1 0.9 s -1 1");
    wu_set_value(form, "s", 0.4f);
    tap("Left");
    point(140 + 980, 360);
    tap("MouseLeft");
    expect_notes("s -1 0.3 s -1 1");
}

Test(choices, a_chooser_goes_round_by_keys_clicks_and_taps) {
    open_dialog(
        "{'type': 'chooser', 'name': 'level', 'text': 'Level', 'options': ['Low', 'Mid', 'High'], 'value': 1}");
    cr_assert_str_eq(drawn_texts(), "Mid|Level");
    tap("Right");
    tap("PadA");
    tap("Left");
    point(625, 360);
    tap("MouseLeft");
    touch(1, 810, 360);
    lift(1);
    expect_notes("level -1 2 level -1 0 level -1 2 level -1 1 level -1 2");
    cr_assert(wu_set_options(form, "level", (const char *[]){"Off", "On"}, 2));
    cr_assert_str_eq(drawn_texts(), "On|Level");
    wu_set_options(form, "level", NULL, 0);
    tap("Right");
    expect_notes("");
}

Test(choices, tabs_show_one_page_and_turn_by_pointer_keys_actions_and_code) {
    static const WuAction actions[] = {{"left", "Q", "PadLeftShoulder"}, {"right", "E", "PadRightShoulder"}};
    wu_define_actions(root, actions, WU_COUNT(actions));
    open_dialog(TABS);
    cr_assert_str_eq(drawn_texts(), "Sound|Game|Mute");
    expect_rect("pages/mute", 180, 60, 240, 52);
    point(450, 20);
    tap("MouseLeft");
    cr_assert_str_eq(drawn_texts(), "Sound|Game|Quit");
    expect_rect("pages", 0, 0, 600, 160);
    point(20, 100);
    tap("MouseLeft");
    tap("Left");
    tap("Down");
    expect_focus("pages/mute");
    tap("PadRightShoulder");
    expect_notes("pages -1 1 pages -1 0 pages -1 1");
    expect_focus("pages/quit");
    cr_assert_not(wu_widget_visible(form, "pages/mute"));
    wu_set_value(form, "pages", 0);
    cr_assert(wu_widget_visible(form, "pages/mute"));
    expect_no_errors();
}

Test(choices, crowded_tabs_have_one_size_of_text) {
    open_sheet("{'type': 'tabs', 'name': 't', 'size': [200, 48], 'options': ['Map', 'Achievements and more']}");
    WuUiList list = wu_ui_list(world, 1);
    float size = drawn(WU_UI_TEXT, "t")->look.text_size;
    cr_assert(size < 12 && list.items[list.count - 1].look.text_size == size);
}

#define EXPLAINED \
    "{'type': 'button', 'name': 'buy', 'anchor': 'top-right', 'size': 60, 'tooltip': 'Buys it'}," \
    "{'name': 'gold', 'size': 60, 'tooltip': 'Your gold'}, {'type': 'button', 'name': 'plain', 'anchor': " \
    "'bottom-right'}"

static void expect_tip(const char *text) {
    cr_assert_str_eq(drawn_texts(), text, "it shows \"%s\"", drawn_texts());
}

Test(choices, a_tooltip_waits_for_the_pointer_to_rest_and_takes_nothing_from_the_game) {
    open_sheet(EXPLAINED);
    point_at("gold");
    play(10);
    expect_tip("");
    play(30);
    expect_tip("Your gold");
    cr_assert_not(wu_pointer_over_ui(root));
    WuRect box = drawn(WU_UI_BOX, "tooltip")->rect;
    cr_assert(box.y + box.height == 320 && box.height == 40 && box.width > 60 && box.width < 160);
    wu_set_enabled(form, "buy", false);
    point_at("buy");
    expect_tip("Buys it");
    point_at("plain");
    expect_tip("");
}

Test(choices, a_long_tooltip_wraps_and_stays_on_screen) {
    open_dialog(EXPLAINED);
    point_at("buy");
    wu_set_tooltip(form, "buy", "Buys it for {n} gold, which is a good deal more than it is worth to anybody",
                   wu_number("n", 1200));
    play(40);
    cr_assert_not_null(strstr(drawn_texts(), "1,200 gold"));
    WuRect box = drawn(WU_UI_BOX, "tooltip")->rect;
    cr_assert(box.y == 70 && box.x + box.width <= 1270.01f && box.width <= 340 && box.height >= 64);
    wu_set_tooltip(form, "buy", NULL);
    expect_tip("");
}

Test(choices, a_tooltip_follows_the_focus_and_a_long_press_only_reads_it) {
    open_dialog(EXPLAINED);
    tap("PadDown");
    play(40);
    expect_tip("");
    tap("PadUp");
    play(40);
    expect_tip("Buys it");
    touch(1, 1250, 30);
    lift(1);
    expect_notes("buy -1 0");
    expect_tip("");
    const char *const held[][2] = {{"buy", "Buys it"}, {"gold", "Your gold"}};
    for (size_t i = 0; i < WU_COUNT(held); i++) {
        touch(1, center_of(held[i][0]).x, center_of(held[i][0]).y);
        play(40);
        expect_tip(held[i][1]);
        lift(1);
        expect_tip("");
    }
    expect_notes("");
}

Test(choices, a_nine_slice_comes_from_a_style_covers_the_widget_and_changes_with_the_focus) {
    give_layout("dialog",
                "{'styles': {'panel': {'nine_slice': {'image': 'wood', 'border': [1, 2, 3, 4]}}, 'button': "
                "{'style': 'panel', 'focused': {'nine_slice': {'image': 'gold'}}}}, 'widgets': [{'type': "
                "'button', 'name': 'a'}, {'name': 'b'}, {'name': 'c', 'nine_slice': false}]}");
    wu_open(root, Dialog, {0});
    play(1);
    const WuUiItem *a = drawn(WU_UI_IMAGE, "a");
    cr_assert(strcmp(a->text, "gold") == 0 && a->look.nine_slice->bottom == 4 && a->rect.width == 240);
    cr_assert_str_eq(drawn(WU_UI_IMAGE, "b")->text, "wood");
    cr_assert_null(drawn(WU_UI_IMAGE, "c"));
}
