/* Paths, values, rectangles, the draw list and reloading. */
#include "stage.h"

TestSuite(widgets, .init = open_stage, .fini = close_stage);

#define ROWS(count) \
    "{'type': 'list', 'name': 'rows', 'count': " #count ", 'size': [300, 100], 'gap': 5, 'widgets': [" \
    "{'size': ['fill', 30], 'widgets': [{'name': 'label', 'text': 'fresh'}]}]}"

Test(widgets, paths_pass_through_unnamed_widgets_and_number_items) {
    open_sheet("{'name': 'outer', 'widgets': [{'widgets': [{'name': 'inner', 'text': 'deep'}]}]}," ROWS(12));
    expect_text("outer/inner", "deep");
    cr_assert_str_eq(wu_item("rows", 11, "label"), "rows/11/label");
    cr_assert(wu_set_text(form, wu_item("rows", 11, "label"), "last"));
    expect_text("rows/11/label", "last");
    expect_text("rows/1/label", "fresh");
    cr_assert_eq(logged_lines, 0, "%s", logged);
}

Test(widgets, a_missing_path_is_one_warning_and_harmless) {
    open_sheet("{'name': 'here'}");
    for (int i = 0; i < 3; i++) {
        cr_assert_not(wu_set_text(form, "gone", "x") || wu_set_value(form, "gone", 1) ||
                      wu_set_visible(form, "gone", true) || wu_set_count(form, "gone", 1) ||
                      wu_set_image(form, "gone", "x") || wu_set_enabled(form, "gone", true) ||
                      wu_set_opacity(form, "gone", 1) || wu_set_zoom(form, "gone", 1) ||
                      wu_set_style(form, "gone", NULL) || wu_set_focus(form, "gone") ||
                      wu_widget_visible(form, "gone") || wu_widget_focused(form, "gone"));
        cr_assert_eq(wu_widget_value(form, "gone") + wu_widget_opacity(form, "gone") +
                         wu_widget_rect(form, "gone").width,
                     0);
        expect_text("gone", "");
    }
    cr_assert_eq(logged_lines, 1, "%s", logged);
    expect_logged("the layout \"sheet\" has no widget \"gone\"");
    expect_no_errors();
}

Test(widgets, values_stay_in_range_and_notify_nobody) {
    open_dialog("{'type': 'slider', 'name': 'volume', 'range': [-80, 0]}, {'type': 'toggle', 'name': 'on'}");
    wu_set_value(form, "volume", 12);
    wu_set_value(form, "on", 0.3f);
    cr_assert_not(wu_set_value(form, "volume", NAN));
    play(2);
    cr_assert_eq(wu_widget_value(form, "volume"), 0);
    cr_assert_eq(wu_widget_value(form, "on"), 1);
    expect_notes("");
}

Test(widgets, each_opening_and_each_new_item_starts_fresh) {
    open_sheet(ROWS(2));
    wu_set_text(form, "rows/0/label", "kept");
    wu_set_text(form, "rows/1/label", "dropped");
    wu_set_count(form, "rows", 1);
    wu_set_count(form, "rows", 3);
    cr_assert_str_eq(drawn_texts(), "kept|fresh|fresh");
    wu_close(root, last_form);
    cr_assert_str_eq(drawn_texts(), "");
    wu_open(root, Sheet, {0});
    play(1);
    cr_assert_str_eq(drawn_texts(), "fresh|fresh");
}

Test(widgets, a_list_past_the_limit_stays_as_it_was) {
    open_sheet(ROWS(2));
    cr_assert_not(wu_set_count(form, "rows", INT32_MAX) || wu_set_count(form, "rows", -1));
    expect_logged("100000 widgets at most");
    cr_assert_eq(wu_widget_value(form, "rows"), 2);
}

Test(widgets, anchors_follow_the_shape_of_the_view) {
    open_sheet("{'name': 'corner', 'anchor': 'bottom-right', 'at': [-10, -20], 'size': [100, 50]},"
               "{'name': 'middle', 'size': 200}, {'name': 'strip', 'anchor': 'top', 'size': ['fill', 8]}");
    expect_rect("corner", 1170, 650, 100, 50);
    expect_rect("middle", 540, 260, 200, 200);
    wu_controls_resize(controls, 3840, 2160);
    play(1);
    expect_rect("corner", 1170, 650, 100, 50);
    wu_controls_resize(controls, 800, 600);
    play(1);
    expect_rect("corner", 850, 650, 100, 50);
    wu_controls_resize(controls, 600, 1200);
    play(1);
    expect_rect("middle", 380, 860, 200, 200);
    expect_rect("strip", 0, 0, 960, 8);
}

Test(widgets, stacks_fit_fill_and_close_up_round_hidden_widgets) {
    open_sheet(
        "{'name': 'box', 'anchor': 'top-left', 'size': [320, 'fit'], 'padding': 10, 'stack': 'row', 'gap': 5,"
        " 'widgets': [{'name': 'a', 'size': [90, 40]}, {'name': 'b'}, {'name': 'c', 'size': ['fill', 20], "
        "'anchor': 'top'}]}");
    expect_rect("box", 0, 0, 320, 60);
    expect_rect("box/b", 105, 10, 100, 40);
    expect_rect("box/c", 210, 10, 100, 20);
    wu_set_visible(form, "box/a", false);
    expect_rect("box", 0, 0, 320, 40);
    expect_rect("box/b", 10, 10, 147.5f, 20);
    expect_rect("box/a", 0, 0, 0, 0);
}

Test(widgets, a_grid_breaks_after_so_many) {
    open_sheet(
        "{'type': 'list', 'name': 'grid', 'anchor': 'top-left', 'size': 'fit', 'stack': 'row', 'per_line': 3,"
        " 'gap': 2, 'count': 7, 'widgets': [{'size': 10}]}");
    expect_rect("grid", 0, 0, 34, 34);
    expect_rect("grid/5", 24, 12, 10, 10);
    expect_rect("grid/6", 0, 24, 10, 10);
}

Test(widgets, a_grids_last_line_keeps_to_its_columns) {
    open_sheet(
        "{'type': 'list', 'name': 'grid', 'anchor': 'top-left', 'size': 210, 'stack': 'row', 'per_line': 2,"
        " 'gap': 10, 'count': 3, 'widgets': [{}]}");
    expect_rect("grid/2", 0, 110, 100, 100);
}

Test(widgets, each_line_of_a_grid_is_as_thick_as_its_own_thickest) {
    open_sheet("{'size': 'fit', 'anchor': 'top-left', 'stack': 'row', 'per_line': 3, 'widgets': [{'size': 70}, "
               "{'size': 10}, {'size': 10}, {'name': 'last', 'size': 20, 'anchor': 'bottom'}]}");
    expect_rect("last", 35, 70, 20, 20);
}

Test(widgets, each_type_is_drawn_from_its_value) {
    open_sheet("{'type': 'bar', 'name': 'bar', 'size': [200, 20], 'fill': 'none', 'value': 0.25},"
               "{'type': 'bar', 'name': 'ring', 'radial': true, 'fill': 'none', 'range': [0, 10], 'value': 4},"
               "{'name': 'icon', 'image': 'icons/a'}");
    cr_assert_eq(drawn(WU_UI_BOX, "bar")->rect.width, 50);
    cr_assert_float_eq(drawn(WU_UI_ARC, "ring")->amount, 0.4f, 1e-6);
    wu_set_image(form, "icon", "icons/b");
    cr_assert_str_eq(drawn(WU_UI_IMAGE, "icon")->text, "icons/b");
}

Test(widgets, opacity_and_zoom_reach_children_and_leave_hit_rectangles) {
    open_sheet("{'name': 'box', 'size': 100, 'widgets': [{'name': 'dot', 'size': 10, 'anchor': 'top-left'}]}");
    cr_assert_null(drawn(WU_UI_BOX, "dot"));
    wu_set_style(form, "box/dot", "red");
    wu_set_opacity(form, "box", 0.5f);
    wu_set_zoom(form, "box", 2);
    const WuUiItem *dot = drawn(WU_UI_BOX, "dot");
    cr_assert(dot->opacity == 0.5f && dot->look.fill.top.r == 1 && dot->look.zoom == 2);
    cr_assert(dot->rect.x == 540 && dot->rect.width == 20);
    expect_rect("box/dot", 590, 310, 10, 10);
    wu_set_style(form, "box/dot", NULL);
    cr_assert_null(drawn(WU_UI_BOX, "dot"));
}

Test(widgets, appearing_moves_the_picture_until_it_is_done) {
    open_sheet("{'name': 'box', 'style': 'red', 'size': 100, 'appear': {'seconds': 0.5, 'from': [0, 200]}}");
    play(2);
    cr_assert(drawn(WU_UI_BOX, "box")->rect.y > 400 && drawn(WU_UI_BOX, "box")->opacity < 0.5f);
    expect_rect("box", 590, 310, 100, 100);
    play(30);
    cr_assert(drawn(WU_UI_BOX, "box")->rect.y == 310 && drawn(WU_UI_BOX, "box")->opacity == 1);
}

Test(widgets, a_reload_keeps_what_was_set_and_takes_the_rest) {
    open_dialog(
        "{'type': 'slider', 'name': 'level'}, {'type': 'button', 'name': 'go', 'text': 'old'}," ROWS(0));
    wu_set_value(form, "level", 0.5f);
    wu_set_count(form, "rows", 2);
    wu_set_text(form, "rows/1/label", "{n} left", wu_number("n", 3));
    wu_set_focus(form, "go");
    give_layout("dialog", "{'widgets': [" ROWS(
                              0) ", {'type': 'slider', 'name': 'level', 'value': 1},"
                                 "{'type': 'button', 'name': 'go', 'text': 'new', 'anchor': 'top-left'}]}");
    cr_assert_str_eq(drawn_texts(), "fresh|3 left|new");
    cr_assert_eq(wu_widget_value(form, "level"), 0.5f);
    expect_rect("go", 0, 0, 240, 52);
    tap("Return");
    expect_notes("go -1 0");
}

Test(widgets, a_snapshot_holds_forms_and_drawing_leaves_the_hash) {
    open_sheet(ROWS(2));
    wu_set_text(form, "rows/0/label", "then");
    uint64_t hash = wu_world_hash_with_view(world);
    cr_assert_str_eq(drawn_texts(), "then|fresh");
    cr_assert_eq(wu_world_hash_with_view(world), hash);
    WuSnapshot *snapshot = wu_snapshot_create(world);
    cr_assert(wu_snapshot_save(snapshot));
    wu_set_count(form, "rows", 500);
    cr_assert_neq(wu_world_hash_with_view(world), hash);
    wu_ui_list(world, 1);
    wu_close(root, last_form);
    play(1);
    cr_assert(wu_snapshot_restore(snapshot));
    cr_assert_eq(wu_world_hash_with_view(world), hash);
    cr_assert_str_eq(drawn_texts(), "then|fresh");
}

Test(widgets, a_thousand_widgets_allocate_nothing_after_warm_up) {
    open_dialog("{'type': 'list', 'name': 'cells', 'stack': 'row', 'per_line': 40, 'count': 1000, 'widgets': "
                "[{'type': 'button', 'size': 'fill'}]}");
    long before = 0;
    for (int tick = 0; tick < 6; tick++) {
        if (tick == 2) before = allocations;
        wu_set_count(form, "cells", 900);
        wu_set_count(form, "cells", 1000);
        for (int i = 0; i < 1000; i++) wu_set_text(form, wu_item("cells", i, NULL), "{n}", wu_number("n", i));
        tap("Down");
        cr_assert_eq(wu_ui_list(world, 1).count, 2000);
    }
    cr_assert_eq(allocations, before);
    expect_focus("cells/240");
}

Test(widgets, a_layout_made_by_hand_is_checked) {
    static const WuLayoutWidget overreaching[] = {{.descendants = 5}, {.type = WU_LABEL}};
    static const WuLayout layout = {overreaching, WU_COUNT(overreaching)};
    loading_is_slow = true;
    WuForm broken = wu_open(root, Sheet, {0});
    wu_asset_loaded(world, (WuAsset){1}, (WuAssetData){.layout = &layout});
    play(1);
    cr_assert_not(wu_is_open(root, broken));
    expect_logged("more descendants than its parent");
}

Test(widgets, floating_text_rises_fades_and_waits_out_a_pause) {
    uint64_t hash = wu_world_hash_with_view(world);
    wu_float_text(root, .number = 1250, .seconds = 1);
    cr_assert_eq(wu_world_hash_with_view(world), hash);
    cr_assert_str_eq(drawn_texts(), "1,250");
    WuRect start = drawn(WU_UI_TEXT, "")->rect;
    cr_assert_float_eq(start.y + start.height / 2, 360, 0.1);
    play(50);
    WuHold hold = wu_pause(root);
    play(100);
    const WuUiItem *later = drawn(WU_UI_TEXT, "");
    cr_assert(later->rect.y + later->rect.height / 2 < 330 && later->opacity < 1);
    wu_release(root, hold);
    play(11);
    cr_assert_str_eq(drawn_texts(), "");
}

Test(widgets, floating_text_is_capped_and_goes_with_its_form) {
    open_sheet("{'name': 'score'}");
    wu_float_text(form, .text = "+{number}", .number = 10, .widget = "score");
    wu_float_text(form, .number = 5);
    cr_assert_str_eq(drawn_texts(), "5|+10");
    wu_close(root, last_form);
    cr_assert_str_eq(drawn_texts(), "");
    for (int i = 0; i < WU_MAX_FLOATING + 7; i++) wu_float_text(root, .number = i);
    cr_assert_eq(wu_ui_list(world, 1).count, WU_MAX_FLOATING);
    cr_assert_str_eq(wu_ui_list(world, 1).items[0].text, "7");
    cr_assert_not(wu_float_text(root, .position = {NAN, 0, 0}));
}
