/* A fanned hand, and drag and drop by every device. */
#include "stage.h"

static void on_picked_up(WuContext *cx, const WuPickedUp *event) { note("up %s %s", event->from, event->kind); }
static void on_dropped(WuContext *cx, const WuDropped *event) {
    note("%s %d on [%s] %d", event->cancelled ? "cancel" : "drop", event->item, event->to, event->to_item);
}

static void open_table(void) {
    open_stage();
    open_dialog(
        "{'name': 'table', 'size': [600, 100], 'accepts': 'skill', 'ready': {'fill': '#0f0'}},"
        "{'type': 'list', 'name': 'foes', 'count': 2, 'size': 'fit', 'anchor': 'top', 'stack': 'row', 'gap': "
        "40, 'widgets': [{'name': 'foe', 'size': 120, 'accepts': 'attack poison'}]},"
        "{'type': 'list', 'name': 'hand', 'count': 5, 'size': [700, 200], 'anchor': 'bottom', 'fan': {}, "
        "'widgets': [{'type': 'button', 'size': [140, 200], 'drag': 'attack', 'text': 'card'}]}");
    wu_set_text(form, "hand/1", "watched");
    wu_listen(form, WuPickedUp, on_picked_up);
    wu_listen(form, WuDropped, on_dropped);
}

TestSuite(dragging, .init = open_table, .fini = close_stage);

static const WuUiItem *watched(void) {
    WuUiList list = wu_ui_list(world, 1);
    for (uint32_t i = 0; i < list.count; i++)
        if (strcmp(list.items[i].text, "watched") == 0) return &list.items[i];
    return NULL;
}

static float watched_from(WuVec2 point) {
    WuRect rect = watched()->rect;
    return hypotf(rect.x + rect.width / 2 - point.x, rect.y + rect.height / 2 - point.y);
}

static void pick_up_with_the_mouse(void) {
    point_at("hand/1");
    set_key("MouseLeft", true);
    point(640, 480);
    expect_notes("up hand/1 attack");
}

Test(dragging, a_fan_curves_and_lifts_the_card_under_the_pointer_above_the_rest) {
    point(5, 5);
    play(40);
    cr_assert_float_eq(watched()->look.turn, WU_DEGREES(-5), 1e-4);
    cr_assert(center_of("hand/0").y > center_of("hand/1").y && center_of("hand/1").y > center_of("hand/2").y);
    cr_assert_float_eq(center_of("hand/3").x - center_of("hand/2").x, 110, 0.01);
    point_at("hand/1");
    play(40);
    cr_assert_str_eq(drawn_texts(), "card|card|card|card|watched");
    cr_assert(watched()->look.turn == 0 && watched()->look.zoom == 1.2f &&
              watched_from((WuVec2){530, 570}) < 0.1f);
    point(530, 470);
    tap("MouseLeft");
    expect_notes(" 1 0");
    point(5, 5);
    play(40);
    cr_assert_str_eq(drawn_texts(), "card|watched|card|card|card");
}

Test(dragging, a_crowded_fan_closes_up_and_the_keys_and_the_pointer_still_reach_each_card) {
    wu_set_count(form, "hand", 20);
    cr_assert_float_eq(center_of("hand/19").x - center_of("hand/0").x, 560, 0.1);
    for (int i = 1; i <= 20; i++) {
        tap("PadRight");
        expect_focus(wu_item("hand", i % 20, NULL));
    }
    int next = 0;
    for (int x = 280; x < 1000; x += 4) {
        point((float)x, 640);
        next += next < 20 && wu_widget_focused(form, wu_item("hand", next, NULL));
    }
    cr_assert_eq(next, 20);
}

Test(dragging, the_mouse_carries_a_card_to_a_lit_target_and_it_glides_back) {
    cr_assert_null(drawn(WU_UI_BOX, "foe"));
    pick_up_with_the_mouse();
    cr_assert(drawn(WU_UI_BOX, "foe")->look.border > 0 && !drawn(WU_UI_BOX, "table"));
    point_at("foes/1");
    play(10);
    cr_assert_lt(watched_from(center_of("foes/1")), 1);
    set_key("MouseLeft", false);
    expect_notes("drop 1 on [foes/1] 1");
    cr_assert(!drawn(WU_UI_BOX, "foe") && watched_from(center_of("hand/1")) > 200);
    play(40);
    cr_assert_lt(watched_from(center_of("hand/1")), 0.1);
}

Test(dragging, only_a_usable_target_of_that_kind_takes_it) {
    wu_set_enabled(form, "foes/0", false);
    const char *const refusers[] = {"table", "foes/0"};
    for (size_t i = 0; i < WU_COUNT(refusers); i++) {
        pick_up_with_the_mouse();
        point_at(refusers[i]);
        set_key("MouseLeft", false);
        expect_notes("drop 1 on [] -1");
    }
    wu_set_accepts(form, "table", "attacks attack");
    pick_up_with_the_mouse();
    cr_assert_eq(drawn(WU_UI_BOX, "table")->look.fill.top.g, 1);
    point_at("table");
    set_key("MouseLeft", false);
    expect_notes("drop 1 on [table] -1");
}

Test(dragging, the_pad_picks_up_chooses_among_the_targets_and_drops_or_gives_up) {
    wu_set_accepts(form, "table", "attack");
    tap("PadRight");
    tap("PadA");
    tap("PadUp");
    tap("PadRight");
    play(40);
    cr_assert_lt(watched_from(center_of("foes/1")), 120);
    tap("PadA");
    expect_notes("up hand/1 attack drop 1 on [foes/1] 1");
    expect_focus("hand/1");
    tap("PadA");
    tap("PadB");
    expect_notes("up hand/1 attack cancel 1 on [] -1");
    wu_set_drag(form, "hand/1", "coin");
    tap("PadA");
    expect_notes(" 1 0");
}

Test(dragging, a_finger_taps_a_card_or_carries_it) {
    WuVec2 card = center_of("hand/1"), foe = center_of("foes/0");
    touch(1, card.x, card.y);
    lift(1);
    expect_notes(" 1 0");
    touch(1, card.x, card.y);
    touch(1, card.x, card.y - 40);
    touch(2, card.x + 220, card.y);
    touch(2, foe.x, foe.y);
    lift(2);
    touch(1, foe.x, foe.y);
    lift(1);
    expect_notes("up hand/1 attack drop 1 on [foes/0] 0");
}

Test(dragging, whatever_interrupts_a_carry_cancels_it_once) {
    for (int way = 0; way < 4; way++) {
        pick_up_with_the_mouse();
        point_at("foes/0");
        if (way == 0) tap("Escape");
        if (way == 1) wu_controls_lose_focus(controls);
        if (way == 2) wu_set_enabled(form, "hand", false);
        WuForm above = way == 3 ? wu_open(root, Dialog, {0}) : (WuForm){0};
        play(3);
        set_key("MouseLeft", false);
        expect_notes("cancel 1 on [] -1");
        wu_set_enabled(form, "hand", true);
        wu_close(root, above);
    }
    pick_up_with_the_mouse();
    wu_remove_item(form, "hand", 1);
    point_at("foes/0");
    set_key("MouseLeft", false);
    expect_notes("");
}

Test(dragging, in_a_list_that_scrolls_a_finger_carries_across_it_or_after_a_long_press) {
    give_layout("dialog",
                "{'widgets': [{'type': 'list', 'name': 'rows', 'count': 9, 'size': [400, 200], 'anchor': "
                "'top-left', 'widgets': [{'size': [400, 50], 'drag': 'row', 'accepts': 'row'}]}]}");
    touch(1, 100, 120);
    touch(1, 100, 70);
    lift(1);
    expect_notes("");
    play(30);
    touch(1, 100, 120);
    touch(1, 500, 120);
    lift(1);
    expect_notes("up rows/3 row drop 3 on [] -1");
    touch(1, 100, 120);
    play(30);
    touch(1, 100, 30);
    lift(1);
    expect_notes("up rows/3 row drop 3 on [rows/1] 1");
    play(30);
    point(100, 30);
    set_key("MouseLeft", true);
    point(100, 190);
    play(90);
    set_key("MouseLeft", false);
    expect_notes("up rows/1 row drop 1 on [rows/8] 8");
}

static void take_it(WuContext *cx, const WuDropped *event) { wu_take_drop(cx, event); }

Test(dragging, among_slots_the_keys_set_out_from_the_neighbour_and_a_taken_drop_stays_with_the_focus) {
    give_layout(
        "dialog",
        "{'widgets': [{'name': 'bin', 'size': 50, 'anchor': 'top', 'accepts': 'thing'}, {'type': 'list', "
        "'name': 'bag', 'count': 6, 'size': 'fit', 'stack': 'row', 'per_line': 3, 'widgets': [{'size': "
        "100, 'drag': 'thing', 'accepts': 'thing'}]}]}");
    wu_listen(form, WuDropped, take_it);
    wu_set_text(form, "bag/1", "watched");
    wu_set_focus(form, "bag/1");
    tap("PadA");
    tap("PadDown");
    play(30);
    set_key("PadA", true);
    expect_notes("up bag/1 thing drop 1 on [bag/5] 5");
    expect_focus("bag/5");
    cr_assert_lt(watched_from(center_of("bag/1")), 0.1);
}
