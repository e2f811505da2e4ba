/* The text field, worked through the controls as a window would. A letter is 11 wide. */
#include "stage.h"

#include <stdio.h>

TestSuite(field, .init = open_stage, .fini = close_stage);

#define FIELD "'type': 'field', 'anchor': 'top-left', 'size': [220, 40], 'padding': [10, 0], 'text_size': 20"
#define AND_BUTTON ", {'type': 'button', 'name': 'ok', 'text': 'OK', 'anchor': 'top-left', 'at': [0, 100]}"

static void settle(void) {
    do play(1);
    while (wu_controls_waiting(controls));
}

static void type(const char *text) {
    wu_controls_type(controls, text);
    settle();
}

static void compose(const char *text) {
    wu_controls_edit(controls, (WuEdit){WU_EDIT_COMPOSE}, text);
    settle();
}

static void chord(const char *held, const char *key) {
    set_key(held, true);
    tap(key);
    set_key(held, false);
}

/* With | for the caret, and ^ for the other end of a selection. */
static const char *shown(void) {
    static char text[WU_TEXT_FIELD_SIZE + 2];
    WuTypingView view;
    if (!wu_typing_view(world, &view)) return "(not typing)";
    char *end = text;
    for (uint32_t i = 0; i <= strlen(view.text); i++) {
        if (i == view.caret || i == view.anchor) *end++ = i == view.caret ? '|' : '^';
        *end++ = view.text[i];
    }
    return text;
}
#define expect_shown(expected) cr_assert_str_eq(shown(), expected, "it shows \"%s\"", shown())
#define expect_held(path, expected) \
    cr_assert_str_eq(wu_field_text(form, path), expected, "it holds \"%s\"", wu_field_text(form, path))

Test(field, keys_move_select_and_erase) {
    open_dialog("{'name': 'a', " FIELD "}");
    type("one 둘, three");
    tap("Left");
    expect_shown("one 둘, thre|e");
    chord("Left Ctrl", "Left");
    chord("Left Ctrl", "Backspace");
    expect_shown("one 둘|three");
    chord("Right Shift", "Left");
    expect_shown("one |둘^three");
    tap("Right");
    chord("Left Shift", "End");
    type("!");
    expect_shown("one 둘!|");
    tap("Home");
    tap("Backspace");
    tap("Delete");
    expect_shown("|ne 둘!");
    type("e\xCC\x81👩‍🚀");
    tap("Backspace");
    expect_shown("e\xCC\x81|ne 둘!");
    tap("Left");
    expect_shown("|e\xCC\x81ne 둘!");
    expect_notes("");
    tap("Return");
    expect_notes("a -1 0");
}

Test(field, all_that_is_done_within_one_frame_arrives_in_order) {
    open_dialog("{'name': 'a', " FIELD "}, {'name': 'b', " FIELD ", 'at': [0, 50]}");
    const char *const doings[] = {"ab", "Backspace", "c", "Home", "d", "Tab", "e", "f", "Return", "Up", "g"};
    for (size_t i = 0; i < WU_COUNT(doings); i++) {
        if (doings[i][0] >= 'a') wu_controls_type(controls, doings[i]);
        for (int down = 1; doings[i][0] < 'a' && down >= 0; down--)
            wu_controls_set(controls, doings[i], (float)down);
    }
    settle();
    expect_held("b", "ef");
    expect_notes("b -1 0");
    expect_shown("g|");
}

Test(field, korean_is_composed_in_place_and_a_click_on_a_button_keeps_the_last_syllable) {
    open_dialog("{'name': 'a', 'max_length': 2, " FIELD "}" AND_BUTTON);
    compose("ㅁ");
    compose("민");
    compose("");
    type("민");
    compose("ㅅ");
    expect_shown("민ㅅ|");
    compose("수");
    WuTypingView view;
    cr_assert(wu_typing_view(world, &view) && view.composing);
    cr_assert_float_eq(view.caret_rect.x * 1280, 30, 1);
    click("ok");
    expect_notes("ok -1 0");
    expect_held("a", "민수");
    type("수");
    expect_held("a", "민수");
    tap("Tab");
    compose("");
    expect_shown("^민수|");
    compose("ㄱ");
    compose("");
    expect_shown("|");
}

Test(field, it_keeps_only_what_is_allowed_and_fits) {
    open_dialog("{'name': 'a', 'max_length': 5, " FIELD "}, {'name': 'b', 'allow': 'digits', " FIELD "},"
                "{'name': 'c', 'allow': 'ascii', " FIELD "}, {'name': 'd', " FIELD "}");
    type("a\r\n\x01\xFF\xE2\x80\xAE한😀cdef");
    expect_shown("a 한😀c|");
    tap("Tab");
    type("1x２-3");
    chord("Left Shift", "Home");
    type("x");
    expect_shown("|123^");
    cr_assert(wu_set_field_text(form, "c", "é~ Ａ"));
    expect_held("c", "~ A");
    char many[4 * 400 + 1] = "";
    for (size_t i = 0; i < 400; i++) memcpy(many + 4 * i, "😀", 5);
    wu_set_focus(form, "d");
    play(1);
    type(many);
    cr_assert_eq(strlen(wu_field_text(form, "d")), 4 * WU_MAX_FIELD_LENGTH);
}

Test(field, the_mouse_places_the_caret_and_selects) {
    open_sheet("{'name': 'a', " FIELD "}" AND_BUTTON);
    wu_set_field_text(form, "a", "one two three");
    point(10 + 2 * 11, 20);
    expect_shown("(not typing)");
    set_key("MouseLeft", true);
    expect_shown("on|e two three");
    point(10 + 5 * 11 + 4, 300);
    set_key("MouseLeft", false);
    expect_shown("on^e t|wo three");
    point_at("ok");
    expect_shown("on^e t|wo three");
    point(10 + 5 * 11, 20);
    play(60);
    tap("MouseLeft");
    tap("MouseLeft");
    expect_shown("one ^two| three");
    tap("MouseLeft");
    expect_shown("^one two three|");
    point(900, 600);
    tap("MouseLeft");
    expect_shown("(not typing)");
    expect_notes("");
}

Test(field, a_long_text_scrolls_so_that_the_caret_is_in_view) {
    open_dialog("{'name': 'a', " FIELD "}");
    type("0123456789012345678901234567890123456789");
    for (int i = 0; i < 40; i++) {
        WuTypingView view;
        wu_typing_view(world, &view);
        cr_assert(view.caret_rect.x * 1280 >= 9 && view.caret_rect.x * 1280 <= 210, "%g",
                  view.caret_rect.x * 1280);
        const WuUiItem *item = drawn(WU_UI_TEXT, "a");
        cr_assert_float_eq(item->rect.x + (float)view.caret * 11, view.caret_rect.x * 1280, 1.5);
        cr_assert(item->look.text_size == 20 && item->rect.width > 439.9 && item->clip.width <= 220);
        tap("Left");
    }
}

Test(field, a_finger_starts_typing_and_a_phones_keys_keep_the_touch_layout) {
    open_sheet("{'name': 'a', 'placeholder': 'Name', " FIELD "}");
    cr_assert_str_eq(drawn_texts(), "Name");
    cr_assert(wu_typing_starts_at(world, (WuVec2){0.1f, 0.02f}) &&
              !wu_typing_starts_at(world, (WuVec2){0.5f, 0.5f}));
    wu_controls_touch(controls, 1, 100, 20);
    wu_controls_lift(controls, 1);
    settle();
    type("[icon=a]{x}");
    cr_assert_str_eq(drawn_texts(), "[icon=a]{x}");
    wu_controls_edit(controls, (WuEdit){WU_EDIT_TYPE, .has_range = true, .anchor = 1, .caret = 250}, "b");
    tap("Return");
    play(1);
    expect_shown("[b|");
    expect_notes("a -1 0");
    cr_assert_eq(wu_last_device(root), WU_TOUCHSCREEN);
}

static void on_cancel(WuContext *cx) { note("cancel"); }

Test(field, a_gamepad_accepts_it_and_passes_it_by_and_cancel_reaches_the_form_once) {
    open_dialog("{'name': 'a', " FIELD "}" AND_BUTTON);
    wu_set_field_text(form, "a", "Robin");
    tap("PadA");
    expect_notes("a -1 0");
    tap("PadDown");
    expect_focus("ok");
    expect_shown("(not typing)");
    tap("PadUp");
    expect_shown("^Robin|");
    tap("Escape");
    expect_shown("(not typing)");
    tap("Return");
    expect_shown("^Robin|");
    expect_notes("");
    wu_on_cancel(form, on_cancel);
    const char *const keys[] = {"Escape", "PadB"};
    for (size_t i = 0; i < WU_COUNT(keys); i++) {
        tap(keys[i]);
        expect_notes("cancel");
    }
}

Test(field, while_it_has_the_keyboard_no_key_works_an_action) {
    static const WuAction actions[] = {{"jump", "W, Space, Return, Escape, Up, Left, Tab", "PadX"}};
    wu_define_actions(root, actions, 1);
    open_sheet("{'name': 'a', " FIELD "}");
    set_key("W", true);
    cr_assert(wu_held(root, "jump"));
    wu_set_focus(form, "a");
    for (int i = 0; i < 3; i++) {
        play(1);
        cr_assert(!wu_released(root, "jump") && !wu_held(root, "jump"));
    }
    cr_assert_eq(wu_strength(root, "jump"), 0);
    set_key("W", false);
    const char *const keys[] = {"W", "Space", "Return", "Up", "Left", "Tab", "PadX", "Escape"};
    for (size_t i = 0; i < WU_COUNT(keys); i++) {
        cr_assert(wu_field_is_typing(form, "a"));
        set_key(keys[i], true);
        cr_assert_eq(wu_pressed(root, "jump"), strcmp(keys[i], "PadX") == 0, "%s", keys[i]);
        play(2);
        cr_assert_eq(wu_held(root, "jump"), strcmp(keys[i], "PadX") == 0, "%s", keys[i]);
        set_key(keys[i], false);
    }
    cr_assert_not(wu_field_is_typing(form, "a"));
    set_key("W", true);
    cr_assert(wu_pressed(root, "jump"));
}

Test(field, it_gives_up_the_keyboard_when_covered_hidden_or_closed) {
    open_sheet("{'name': 'a', " FIELD "}");
    WuForm chat = last_form;
    wu_set_focus(form, "a");
    play(1);
    open_dialog("{'type': 'button', 'name': 'ok'}");
    type("lost");
    tap("Space");
    expect_notes("ok -1 0");
    wu_close(root, last_form);
    last_form = chat;
    play(1);
    type("kept");
    wu_set_visible(form, "a", false);
    type("lost");
    expect_shown("(not typing)");
    wu_set_visible(form, "a", true);
    wu_set_focus(form, "a");
    expect_held("a", "kept");
    play(1);
    wu_close(root, chat);
    play(1);
    set_key("Space", true);
    cr_assert(wu_pressed(root, WU_UI_ACCEPT));
}

static void on_edited(WuContext *cx, const WuFieldEdited *edited) { note("%s %d", edited->name, edited->item); }

Test(field, edits_are_told_hashed_and_kept_by_a_snapshot_and_a_new_layout) {
    const char *list =
        "{'type': 'list', 'name': 'rows', 'count': 2, 'widgets': [{'size': [300, 50], 'widgets': ["
        "{'name': 'a', " FIELD "}]}]}";
    open_dialog(list);
    wu_listen(root, WuFieldEdited, on_edited);
    wu_set_field_text(form, "rows/0/a", "quiet");
    tap("Down");
    type("ab");
    tap("Left");
    expect_notes("a 1");
    WuSnapshot *snapshot = wu_snapshot_create(world);
    wu_snapshot_save(snapshot);
    type("c");
    uint64_t hash = wu_world_hash_with_view(world);
    wu_snapshot_restore(snapshot);
    type("d");
    cr_assert_neq(wu_world_hash_with_view(world), hash);
    wu_snapshot_restore(snapshot);
    type("c");
    cr_assert_eq(wu_world_hash_with_view(world), hash);
    char json[400];
    snprintf(json, sizeof json, "{'widgets': [%s]}", list);
    give_layout("dialog", json);
    type("e");
    expect_shown("ace|b");
    wu_set_count(form, "rows", 0);
    type("f");
    expect_shown("(not typing)");
    expect_no_errors();
}

Test(field, misuse_is_named) {
    open_sheet("{'name': 'a', " FIELD "}" AND_BUTTON);
    cr_assert(!wu_set_field_text(form, "ok", "x") && !*wu_field_text(form, "ok") &&
              !wu_set_text(form, "a", "x"));
    cr_assert_not(wu_typewriter_restart(form, "ok"));
    expect_logged("\"ok\" isn't a field");
    expect_logged("wu_set_field_text");
    expect_logged("typewriter");
    static const char *const cases[][2] = {{"{'type': 'field'}", "name"},
                                           {"{'type': 'field', 'name': 'a', 'text': 'x'}", "placeholder"},
                                           {"{'type': 'field', 'name': 'a', 'max_length': 128}", "127"},
                                           {"{'type': 'field', 'name': 'a', 'allow': 'digit'}", "digits"},
                                           {"{'text': 'a', 'placeholder': 'x'}", "only a field"},
                                           {"{'text': 'a', 'typewriter': -1}", "typewriter"}};
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        char json[200];
        WuProblem problem;
        snprintf(json, sizeof json, "{'widgets': [%s]}", cases[i][0]);
        cr_assert_null(wu_layout_read(write_file("bad.json", json), &problem), "%s", json);
        expect_within(problem.text, cases[i][1]);
    }
}
