/* Lists: scrolling, changes in the middle, and the focus through them. */
#include "stage.h"

#include <windup/slot.h>

TestSuite(scrolling, .init = open_stage, .fini = close_stage);

/* Four rows of 50 show, in the top left corner. */
#define ROWS(count, more) \
    "{'type': 'list', 'name': 'rows', 'count': " #count ", 'size': [400, 200], 'anchor': 'top-left', " more \
    "'widgets': [{'type': 'button', 'size': [380, 50], 'anchor': 'left'}]}"
#define LOG \
    "{'type': 'list', 'name': 'rows', 'size': [400, 200], 'anchor': 'top-left', 'stay_at_end': true, " \
    "'scroll': " \
    "'free', 'focusable': true, 'widgets': [{'type': 'label', 'size': ['fill', 50]}]}"

static void number_rows(void) {
    for (int i = 0; i < (int)wu_widget_value(form, "rows"); i++)
        wu_set_text(form, wu_item("rows", i, NULL), "{n}", wu_number("n", i));
    play(1);
}

static const WuUiItem *drawn_row(const char *text) {
    WuUiList list = wu_ui_list(world, 1);
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i].shape == WU_UI_TEXT && strcmp(list.items[i].text, text) == 0) return &list.items[i];
    return NULL;
}

static void expect_rows(const char *texts) {
    play(80);
    cr_assert_str_eq(drawn_texts(), texts, "it shows %s", drawn_texts());
}

Test(scrolling, the_wheel_takes_effect_at_once_and_the_picture_follows_cut_off_and_then_whole) {
    open_sheet(ROWS(20, ""));
    number_rows();
    point(100, 100);
    set_key("WheelDown", true);
    expect_rect("rows/1", 0, 0, 380, 50);
    float before = drawn_row("1")->rect.y;
    for (int tick = 0; tick < 6; tick++) {
        play(1);
        cr_assert(drawn_row("1")->rect.y < before && drawn_row("1")->clip.width == 0);
        before = drawn_row("1")->rect.y;
        cr_assert(drawn_row("0")->clip.y == 0 && drawn_row("0")->opacity < 1);
        cr_assert_float_eq(drawn_row("4")->clip.height, 200, 0.01);
    }
    expect_rows("1|2|3|4");
    cr_assert(drawn_row("4")->clip.width == 0 && drawn_row("4")->opacity == 1);
}

Test(scrolling, a_free_list_rests_anywhere_and_what_is_cut_off_takes_no_click) {
    open_sheet(ROWS(20, "'scroll': 'free',"));
    number_rows();
    point(100, 100);
    tap("WheelDown");
    expect_rect("rows/2", 0, 20, 380, 50);
    expect_rows("1|2|3|4|5");
    cr_assert_float_eq(drawn_row("5")->clip.height, 200, 0.01);
    point(100, 210);
    tap("MouseLeft");
    point(100, 190);
    tap("MouseLeft");
    expect_notes(" 5 0");
}

static void flick(void) {
    for (int i = 0; i < 6; i++) touch(1, 100, 190 - 25 * (float)i);
}

Test(scrolling, a_flick_runs_on_and_a_touch_stops_it_without_pressing_anything) {
    open_sheet(ROWS(200, ""));
    number_rows();
    flick();
    expect_rect("rows/3", 0, 25, 380, 50);
    lift(1);
    float goal = wu_widget_scroll(form, "rows");
    cr_assert_gt(goal * 196, 6);
    play(6);
    touch(1, 100, 100);
    lift(1);
    float stopped = wu_widget_scroll(form, "rows") * 196;
    cr_assert(stopped > 3 && stopped < goal * 196 - 1);
    cr_assert_float_eq(stopped, roundf(stopped), 0.001);
    expect_notes("");
}

Test(scrolling, a_finger_that_pauses_before_it_lifts_leaves_the_list_there) {
    open_sheet(ROWS(200, "'scroll': 'free',"));
    flick();
    play(10);
    lift(1);
    expect_rect("rows/3", 0, 25, 380, 50);
}

Test(scrolling, the_mouse_drags_the_bar_by_where_it_took_it_and_the_rest_like_a_finger) {
    open_sheet(LOG);
    wu_set_count(form, "rows", 8);
    wu_set_scroll(form, "rows", 0);
    play(30);
    point(396, 90);
    set_key("MouseLeft", true);
    cr_assert_eq(wu_widget_scroll(form, "rows"), 0);
    point(600, 140);
    set_key("MouseLeft", false);
    cr_assert_float_eq(wu_widget_scroll(form, "rows"), 0.5, 0.001);
    point(100, 50);
    set_key("MouseLeft", true);
    point(100, 100);
    set_key("MouseLeft", false);
    cr_assert_float_eq(wu_widget_scroll(form, "rows"), 0.25, 0.001);
}

Test(scrolling, code_scrolls_as_little_as_shows_a_widget_or_to_a_share) {
    open_sheet(ROWS(20, ""));
    number_rows();
    cr_assert(wu_scroll_to(form, "rows/10"));
    expect_rows("7|8|9|10");
    wu_scroll_to(form, "rows/8");
    wu_scroll_to(form, "rows/5");
    expect_rows("5|6|7|8");
    cr_assert(wu_set_scroll(form, "rows", 1));
    expect_rows("16|17|18|19");
    cr_assert_eq(wu_widget_scroll(form, "rows"), 1);
    cr_assert_not(wu_set_scroll(form, "rows/0", 1));
    expect_logged("isn't one that scrolls");
}

Test(scrolling, actions_turn_a_lists_pages_with_the_focus_and_repeat) {
    static const WuAction actions[] = {{"up", "PageUp", ""}, {"down", "PageDown", ""}};
    wu_define_actions(root, actions, WU_COUNT(actions));
    open_dialog(ROWS(22, "'previous': 'up', 'next': 'down',"));
    number_rows();
    point(900, 600);
    tap("Down");
    tap("PageDown");
    expect_focus("rows/5");
    expect_rows("4|5|6|7");
    set_key("PageDown", true);
    expect_rows("18|19|20|21");
    expect_focus("rows/21");
    set_key("PageDown", false);
    tap("PageUp");
    expect_focus("rows/17");
    expect_rows("14|15|16|17");
}

Test(scrolling, a_log_stays_at_its_end_until_the_player_scrolls_back) {
    open_dialog(LOG);
    wu_set_count(form, "rows", 6);
    number_rows();
    expect_rows("2|3|4|5");
    wu_set_count(form, "rows", 7);
    number_rows();
    cr_assert_not_null(drawn_row("2"));
    expect_rows("3|4|5|6");
    tap("PadUp");
    wu_set_count(form, "rows", 9);
    number_rows();
    expect_rows("1|2|3|4|5");
    wu_remove_item(form, "rows", 0);
    expect_rows("1|2|3|4|5");
    for (int i = 0; i < 4; i++) tap("PadDown");
    wu_set_count(form, "rows", 20);
    cr_assert(wu_widget_visible(form, "rows/19"));
}

Test(scrolling, any_panel_can_scroll_and_follows_the_focus) {
    open_dialog(
        "{'name': 'page', 'size': [400, 200], 'anchor': 'top-left', 'scroll': 'free', 'widgets': [{'size': "
        "['fill', 'fit'], 'stack': 'column', 'widgets': [{'type': 'button', 'name': 'a'}, {'size': 500}, "
        "{'type': 'button', 'name': 'b'}]}]}");
    cr_assert(wu_widget_visible(form, "page/a") && !wu_widget_visible(form, "page/b"));
    tap("Down");
    expect_focus("page/b");
    expect_rect("page/b", 80, 148, 240, 52);
}

Test(scrolling, items_keep_what_was_set_when_others_come_go_and_move) {
    open_dialog(ROWS(4, ""));
    number_rows();
    point(900, 600);
    wu_set_focus(form, "rows/2");
    cr_assert(wu_remove_item(form, "rows", 0) && wu_insert_item(form, "rows", 2) &&
              wu_move_item(form, "rows", 3, 0));
    wu_set_text(form, "rows/3", "new");
    expect_rows("3|1|2|new");
    tap("Return");
    expect_notes(" 2 0");
    give_layout("dialog", "{'widgets': [" ROWS(0, "") "]}");
    expect_rows("3|1|2|new");
    cr_assert_not(wu_remove_item(form, "rows", 4) || wu_insert_item(form, "rows", -1) ||
                  wu_move_item(form, "rows", 0, 4));
    expect_logged("the list \"rows\" has 4 items, so no place 4");
}

Test(scrolling, hard_70_the_neighbour_takes_the_focus_from_an_item_that_is_removed_or_disabled) {
    open_dialog(
        "{'stack': 'column', 'widgets': [{'type': 'button', 'name': 'top'}, {'type': 'list', 'name': 'rows', "
        "'count': 30, 'size': [500, 200], 'widgets': [{'size': [480, 52], 'stack': 'row', 'widgets': [{'type': "
        "'button', 'name': 'buy'}, {'type': 'button', 'name': 'sell'}]}]}, {'type': 'button', 'name': "
        "'back'}]}");
    wu_set_focus(form, "rows/29/sell");
    wu_set_count(form, "rows", 29);
    play(1);
    expect_focus("rows/28/sell");
    wu_set_enabled(form, "rows/28", false);
    play(1);
    expect_focus("rows/27/sell");
    wu_set_focus(form, "rows/10/buy");
    wu_remove_item(form, "rows", 10);
    play(1);
    expect_focus("rows/10/buy");
    wu_set_visible(form, "rows/10", false);
    play(1);
    expect_focus("rows/11/buy");
    cr_assert(wu_widget_visible(form, "rows/11"));
    wu_set_count(form, "rows", 0);
    wu_set_count(form, "rows", 20);
    play(1);
    expect_focus("rows/11/buy");
    wu_set_count(form, "rows", 0);
    play(1);
    expect_focus("back");
}

Test(scrolling, hard_69_the_warning_for_a_wrong_path_into_an_item_gives_the_right_one) {
    open_sheet(
        "{'name': 'shop', 'widgets': [{'type': 'list', 'name': 'cards', 'count': 3, 'widgets': [{'name': "
        "'card', 'widgets': [{'name': 'title'}, {'name': 'art', 'widgets': [{'name': 'cost'}]}]}]}]}");
    static const char *const cases[][2] = {{"shop/cards/2/card/title", "did you mean \"shop/cards/2/title\"?"},
                                           {"shop/cards/card/1/title", "did you mean \"shop/cards/1/title\"?"},
                                           {"shop/cards/title", "did you mean \"shop/cards/0/title\"?"},
                                           {"cards/1/cost", "did you mean \"shop/cards/1/art/cost\"?"},
                                           {"shop/cards/2/card", "did you mean \"shop/cards/2\"?"},
                                           {"shop/cards/3/title", "\"shop/cards\" hasn't that many items"},
                                           {"shop/cards/first", "as in \"shop/cards/0\""},
                                           {"shop/cards/2/titel", "\"shop/cards/2\" has: title, art"}};
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        logged[0] = 0;
        cr_assert_not(wu_set_text(form, cases[i][0], "x"));
        expect_logged(cases[i][1]);
    }
}

WU_DECLARE_FORM(Ledger, WU_NO_DATA);
WU_DEFINE_FORM(Ledger, .layout = "ledger", .modal = true, WU_NO_FIELDS);
static void on_entry(WuContext *cx, const WuUse *use) { note("entry %d", use->item); }
WU_NAME_HOOK(on_entry);

/* The file has a list's first line where later ones have a place, and no serials. Never write it again. */
Test(scrolling, an_older_save_keeps_its_scroll_its_focus_and_its_hook_on_an_item) {
    static const WuSaveSchema everything = {0};
    give_layout(
        "ledger",
        "{'widgets': [{'type': 'list', 'name': 'l', 'size': [300, 220], 'widgets': [{'type': 'button'}]}]}");
    size_t size;
    char *text = contents_of(SOURCE_DIR "/tests/forms/scrolled.version-2.json", &size);
    WuSlot *slot = wu_slot_open(world, &everything, put_bytes("save.json", text, size));
    wu_ask_load(root);
    wu_slot_serve(slot);
    wu_slot_close(slot);
    expect_rows("14|15|16|17");
    tap("Return");
    expect_notes("entry 17");
}
