/* What long lists cost, as counts of the widgets that are measured or placed. */
#include "stage.h"

TestSuite(widget_costs, .init = open_stage, .fini = close_stage);

#define ITEM(size) \
    "'widgets': [{'type': 'button', 'size': " size ", 'stack': 'row', 'tooltip': 'tip', 'widgets': [{'name': " \
    "'icon', 'size': 20}, {'name': 'title', 'text': 'An item', 'size': ['fill', 'fit'], 'wrap': true}]}]}"
#define LIST(more) "{'type': 'list', 'name': 'rows', 'size': [400, 600], " more

/* Frames of all that a player and the game do to a list, but for filling it. */
static uint64_t cost_of_use(const char *widgets, int count) {
    open_dialog(widgets);
    wu_set_count(form, "rows", count);
    wu_scroll_to(form, wu_item("rows", count / 2, NULL));
    wu_set_focus(form, wu_item("rows", count / 2, NULL));
    point(640, 360);
    play(30);
    visits();
    static const char *const controls_used[] = {"WheelDown", "Down", "Down", "Up", "Left", "Tab", "MouseLeft"};
    uint64_t items = 0;
    for (int frame = 0; frame < 28; frame++) {
        wu_set_text(form, wu_item("rows", frame, "title"),
                    "A name that is long enough to take a second line, or a third");
        wu_set_visible(form, wu_item("rows", frame + 30, NULL), false);
        wu_set_count(form, "rows", count + frame);
        point(640, 300 + (float)frame);
        tap(controls_used[frame % WU_COUNT(controls_used)]);
        items += wu_ui_list(world, 1).count;
    }
    uint64_t cost = visits() + items;
    wu_close(root, last_form);
    return cost;
}

Test(widget_costs, a_list_of_ten_thousand_costs_what_one_of_four_hundred_does) {
    static const char *const lists[] = {LIST("") ITEM("['fill', 40]"),
                                        LIST("'scroll': 'free', 'glide': 0.2,") ITEM("['fill', 'fit']"),
                                        LIST("'stack': 'row', 'per_line': 4,") ITEM("[100, 80]")};
    for (size_t i = 0; i < WU_COUNT(lists); i++) {
        uint64_t few = cost_of_use(lists[i], 400), many = cost_of_use(lists[i], 10000);
        cr_assert(few > 1000 && many < few + few / 10, "list %zu: %lu, then %lu", i, few, many);
    }
    expect_no_errors();
}

Test(widget_costs, hard_62_setting_and_reading_each_item_of_a_long_list_is_linear) {
    enum { COUNT = 9000 };
    open_sheet(LIST("") ITEM("['fill', 'fit']"));
    wu_set_count(form, "rows", COUNT);
    int shown = 0;
    for (int i = 0; i < COUNT; i++) {
        int index = i * 7919 % COUNT;
        wu_set_visible(form, wu_item("rows", index, NULL), index % 2);
        shown += wu_widget_visible(form, wu_item("rows", index, NULL));
    }
    cr_assert(shown > 5 && shown < 30, "%d", shown);
    cr_assert_lt(visits(), 12 * COUNT);
}

WU_DECLARE_KIND(Soldier, WU_NO_DATA);
static void soldier_show(WuContext *cx) { wu_body(cx, cx->self, .radius = 0.4f, .height = 2); }
WU_DEFINE_KIND(Soldier, .show = soldier_show, WU_NO_FIELDS);

static uint64_t cost_of_a_frame(void) {
    play(1);
    wu_ui_list(world, 1);
    visits();
    play(1);
    cr_assert_eq(wu_ui_list(world, 1).count, 2 * 100);
    return visits();
}

Test(widget_costs, a_thousand_health_bars_cost_the_hundred_in_view_and_allocate_nothing) {
    open_sheet("{'type': 'button', 'fill': 'none'}, {'type': 'list', 'name': 'bars', 'follow': [0, 2, 0], "
               "'widgets': [{'type': 'bar', 'size': [40, 6]}]}");
    wu_cut_camera(root, (WuCamera){.position = {0, 30, 10}});
    uint64_t few = 0;
    for (int i = 0; i < 1000; i++) {
        if (i == 100) few = cost_of_a_frame();
        int row = i / 10;
        WuVec3 place = {(float)(i % 10) - 5, 0, (float)row - 5 + (i < 100 ? 0.0f : 60.0f)};
        WuEntity soldier = wu_show(root, Soldier, {0}, .position = place);
        cr_assert(wu_set_value(form, wu_item_for(form, "bars", soldier, NULL), 0.5f));
    }
    cr_assert_eq(cost_of_a_frame(), few);
    long before = allocations;
    cost_of_a_frame();
    cr_assert_eq(allocations, before);
}
