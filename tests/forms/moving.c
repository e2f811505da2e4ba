/* Sizes that fit, and widgets that code moves, that glide, or that follow an entity. */
#include "ui/forms.h"

#include "stage.h"

TestSuite(moving, .init = open_stage, .fini = close_stage);

#define CARD \
    "{'name': 'card', 'size': [200, 100], 'style': 'red', 'widgets': [{'type': 'button', 'name': 'corner', " \
    "'size': 20, 'anchor': 'top-left'}]}"

static WuVec2 drawn_center(const char *name) {
    WuRect rect = drawn(WU_UI_BOX, name)->rect;
    return (WuVec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static void expect_near(WuVec2 point, float x, float y) {
    cr_assert(fabsf(point.x - x) + fabsf(point.y - y) < 0.1f, "%g, %g isn't %g, %g", point.x, point.y, x, y);
}

Test(moving, rows_and_lists_grow_with_wrapped_text_up_to_a_most) {
    open_sheet(
        "{'type': 'list', 'name': 'log', 'size': [300, 'fit'], 'max_size': [0, 400], 'count': 2, 'widgets': "
        "[{'size': ['fill', 'fit'], 'stack': 'row', 'padding': 5, 'widgets': [{'name': 'icon', 'size': 20}, "
        "{'name': 'words', 'text': 'Hi', 'size': ['fill', 'fit'], 'wrap': true, 'text_size': 20}]}]}");
    expect_near(wu_widget_size(form, "log"), 300, 2 * 34);
    wu_set_text(form, "log/0/words", "Enough words to need more than one line of a row that is this narrow");
    float high = wu_widget_size(form, "log/0").y;
    cr_assert_geq(high, 58);
    expect_near(wu_widget_size(form, "log"), 300, high + 34);
    wu_set_widget_size(form, "log/0/icon", (WuVec2){200, 20});
    cr_assert_gt(wu_widget_size(form, "log/0").y, high + 24);
    wu_set_widget_size(form, "log", (WuVec2){2000, -1});
    expect_near(wu_widget_size(form, "log"), 2000, 2 * 34);
    wu_set_count(form, "log", 50);
    cr_assert(wu_widget_size(form, "log").y == 400 && !wu_widget_visible(form, "log/49"));
}

Test(moving, a_fitted_label_follows_the_language) {
    give_strings("words", "key,en,de\nspeed,Pace,Geschwindigkeit\n");
    wu_use_strings(root, "words");
    open_sheet("{'name': 'label', 'text': 'speed', 'size': 'fit'}");
    float width = wu_widget_size(form, "label").x;
    wu_set_setting_text(root, WU_SETTING_LANGUAGE, "de");
    cr_assert(width > 0 && wu_widget_size(form, "label").x > 2 * width);
}

Test(moving, children_and_the_pointer_follow_a_position_a_turn_and_a_scale) {
    open_sheet(CARD);
    wu_set_widget_position(form, "card", (WuVec2){-140, 40});
    wu_set_widget_turn(form, "card", WU_PI / 2);
    wu_set_widget_scale(form, "card", 2);
    expect_rect("card", 400, 200, 200, 400);
    expect_near(drawn_center("corner"), 580, 220);
    cr_assert(drawn(WU_UI_BOX, "corner")->look.turn == WU_PI / 2 &&
              drawn(WU_UI_BOX, "corner")->rect.width == 40);
    point(550, 320);
    tap("MouseLeft");
    point(597, 237);
    tap("MouseLeft");
    expect_notes("corner -1 0");
    cr_assert(wu_widget_turn(form, "card") == WU_PI / 2 && wu_widget_scale(form, "card") == 2);
    expect_near(wu_widget_position(form, "card"), -140, 40);
    cr_assert_not(wu_set_widget_position(form, "card", (WuVec2){0, NAN}));
}

Test(moving, a_move_is_drawn_between_ticks_and_the_whole_form_can_move) {
    open_sheet(CARD);
    play(1);
    wu_set_widget_position(form, "card", (WuVec2){100, 0});
    cr_assert_float_eq(wu_ui_list(world, 0.25f).items[0].rect.x, 565, 0.01);
    play(1);
    wu_set_widget_position(form, "", (WuVec2){0, -60});
    expect_rect("card", 640, 250, 200, 100);
    wu_set_visible(form, "", false);
    cr_assert_eq(wu_ui_list(world, 1).count, 0);
}

Test(moving, a_size_makes_its_neighbours_move_and_nothing_is_nothing) {
    open_sheet(
        "{'size': [300, 50], 'stack': 'row', 'anchor': 'top-left', 'widgets': [{'name': 'a'}, {'name': 'b'}]}");
    wu_set_widget_size(form, "a", (WuVec2){0, -1});
    expect_rect("b", 0, 0, 300, 50);
    wu_set_widget_size(form, "a", (WuVec2){100, 10});
    expect_rect("b", 100, 0, 200, 50);
    wu_set_widget_size(form, "a", (WuVec2){-1, -1});
    expect_rect("a", 0, 0, 150, 50);
}

Test(moving, one_widget_is_put_over_another_whatever_they_are_in) {
    open_sheet(CARD ", {'name': 'pile', 'size': 50, 'anchor': 'bottom-right'}");
    wu_set_widget_turn(form, "card", 1);
    wu_set_widget_scale(form, "card", 1.5f);
    wu_set_widget_position(form, "card/corner", wu_widget_position_over(form, "card/corner", "pile"));
    expect_near(center_of("card/corner"), 1255, 695);
}

Test(moving, a_reference_stays_with_its_item_and_is_safe_once_that_has_gone) {
    open_sheet("{'type': 'list', 'name': 'rows', 'count': 3, 'widgets': [{'size': 50}]}");
    WuWidgetRef ref;
    cr_assert(wu_widget_ref(form, "rows/2", &ref));
    wu_remove_item(form, "rows", 0);
    cr_assert(wu_widget_write(world, ref, WU_WIDGET_OPACITY, (WuVec2){-3, 0}));
    cr_assert(wu_widget_opacity(form, "rows/1") == 0 && wu_widget_opacity(form, "rows/0") == 1);
    wu_set_count(form, "rows", 0);
    wu_set_count(form, "rows", 3);
    cr_assert_not(wu_widget_write(world, ref, WU_WIDGET_TURN, (WuVec2){1, 0}));
    wu_widget_ref(form, "rows", &ref);
    wu_close(root, last_form);
    cr_assert_not(wu_widget_read(world, ref, WU_WIDGET_SIZE, &(WuVec2){0, 0}));
}

Test(moving, items_glide_to_their_places_and_a_new_one_from_where_code_says) {
    open_sheet(
        "{'name': 'deck', 'size': 100, 'anchor': 'top-left'}, {'type': 'list', 'name': 'row', 'size': 'fit', "
        "'stack': 'row', 'glide': 0.2, 'count': 2, 'widgets': [{'name': 'card', 'size': 100}]}");
    wu_set_style(form, "row/1", "red");
    wu_remove_item(form, "row", 0);
    expect_near(center_of("row/0"), 640, 360);
    expect_near(drawn_center("card"), 690, 360);
    play(3);
    cr_assert(drawn_center("card").x > 645 && drawn_center("card").x < 680);
    play(30);
    expect_near(drawn_center("card"), 640, 360);
    wu_glide_from(form, "row/0", "deck");
    expect_near(drawn_center("card"), 50, 50);
    play(40);
    expect_near(drawn_center("card"), 640, 360);
}

WU_DECLARE_KIND(Goblin, WU_NO_DATA);
WU_DEFINE_KIND(Goblin, WU_NO_FIELDS);

static WuVec2 over(WuEntity entity, float height) {
    WuVec2 screen;
    cr_assert(wu_to_screen(root, wu_add(wu_position(root, entity), wu_vec3(0, height, 0)), &screen));
    return (WuVec2){screen.x * 1280, screen.y * 720};
}

Test(moving, a_widget_follows_an_entity_takes_clicks_there_and_hides_behind_the_camera) {
    open_sheet("{'type': 'button', 'name': 'tag', 'size': 40, 'anchor': 'bottom', 'at': [0, -5]}");
    WuEntity goblin = wu_show(root, Goblin, {0}, .position = {3, 0, -2});
    cr_assert(wu_set_widget_follow(form, "tag", goblin, wu_vec3(0, 2, 0)));
    play(1);
    expect_near(drawn_center("tag"), over(goblin, 2).x, over(goblin, 2).y - 25);
    click("tag");
    expect_notes("tag -1 0");
    wu_teleport(root, goblin, wu_vec3(0, 0, 100));
    cr_assert(!drawn(WU_UI_BOX, "tag") && !wu_widget_visible(form, "tag"));
    wu_set_widget_follow(form, "tag", (WuEntity){0}, wu_vec3(0, 0, 0));
    expect_rect("tag", 620, 675, 40, 40);
}

Test(moving, an_entitys_item_is_made_once_and_ends_with_it) {
    open_sheet(
        "{'type': 'list', 'name': 'bars', 'follow': [0, 2, 0], 'widgets': [{'size': 40, 'widgets': [{'name': "
        "'name', 'text': 'fresh'}]}]}");
    WuEntity first = wu_show(root, Goblin, {0}), second = wu_show(root, Goblin, {0}, .position = {3, 0, 0});
    wu_set_text(form, wu_item_for(form, "bars", first, "name"), "first");
    wu_set_text(form, wu_item_for(form, "bars", second, "name"), "second");
    play(1);
    expect_near(center_of(wu_item_for(form, "bars", second, NULL)), over(second, 2).x, over(second, 2).y);
    cr_assert_str_eq(drawn_texts(), "first|second");
    wu_hide(root, first);
    cr_assert_str_eq(drawn_texts(), "second");
    cr_assert_not(wu_set_text(form, wu_item_for(form, "bars", first, "name"), "gone"));
    play(1);
    cr_assert_eq(wu_widget_value(form, "bars"), 1);
    wu_item_for(form, "bars", wu_show(root, Goblin, {0}), NULL);
    play(1);
    cr_assert_str_eq(drawn_texts(), "second|fresh");
    cr_assert_eq(logged_lines, 0, "%s", logged);
    cr_assert_not(wu_set_count(form, "bars", 4));
    expect_logged("use wu_item_for");
}
