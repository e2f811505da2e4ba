#include "sample.h"

#include <stdio.h>
#include <unistd.h>
#include <windup/content.h>

static WuCatalog *catalog;

static void open_catalog(bool background) {
    catalog = wu_catalog_open(&(WuCatalogDefinition){"assets/", .background = background}, &problem);
    cr_assert_not_null(catalog, "%s", problem.text);
    open_world_with((WuWorldDefinition){.loader = wu_catalog_loader(catalog)});
}

static void close_catalog(void) {
    if (catalog) close_world();
    wu_catalog_close(catalog);
    leave_scratch();
}

static void wait_for_loads(void) {
    for (wu_catalog_poll(catalog, world); wu_assets_loading(root); wu_catalog_poll(catalog, world))
        usleep(1000);
    wu_settle(world);
}

static float speed(void) { return wu_row(root, Rule, "toy")->speed; }

TestSuite(catalog, .init = enter_scratch, .fini = close_catalog);

static void note_failure(WuContext *cx, const WuShowFailed *event) { note("[%s]", event->asset); }

Test(catalog, hard_06_a_wrong_address_fails_once_and_names_the_nearest) {
    put("assets/Girl.json", contents("assets/toys/ball.json"));
    put("assets/Grill room.json", contents("assets/toys/ball.json"));
    open_catalog(false);
    wu_listen(root, WuShowFailed, note_failure);
    const char *const wrong[] = {"girl", "Girl ", "Gril"};
    for (size_t i = 0; i < WU_COUNT(wrong); i++) {
        logged[0] = 0;
        logged_lines = 0;
        wu_show(root, Trinket, {0}, .asset = wrong[i]);
        WuEntity other = wu_show(root, Trinket, {0}, .asset = "Girl");
        step(1);
        wu_show(root, Trinket, {0}, .asset = wrong[i]);
        step(1);
        cr_assert(wu_shown(root, other));
        cr_assert_eq(logged_lines, 1, "%s", logged);
        expect_logged("the nearest is \"Girl\"");
    }
    expect_notes("[girl] [girl] [Girl ] [Girl ] [Gril] [Gril]");
}

Test(catalog, an_address_without_its_folder_or_with_its_extension_is_pointed_the_right_way) {
    open_catalog(false);
    wu_preload(root, WU_ASSET_PREFAB, "ball");
    expect_logged("assets/ball.json: there is no prefab \"ball\"; the nearest is \"toys/ball\"");
    wu_preload(root, WU_ASSET_PREFAB, "toys/late.json");
    expect_logged("the nearest is \"toys/late\"");
}

Test(catalog, an_address_cannot_leave_the_folder) {
    put("outside.json", contents("assets/toys/ball.json"));
    open_catalog(false);
    cr_assert_eq(wu_asset_status(world, wu_preload(root, WU_ASSET_PREFAB, "../outside")), WU_ASSET_FAILED);
}

Test(catalog, a_folder_that_is_not_there_is_named) {
    cr_assert_null(wu_catalog_open(&(WuCatalogDefinition){"nowhere"}, &problem));
    expect_within(problem.text, "nowhere: can't read the assets folder: No such file");
}

Test(catalog, korean_addresses_load) {
    put("assets/장난감 방/토끼.json", contents("assets/toys/ball.json"));
    open_catalog(false);
    WuAsset asset = wu_preload(root, WU_ASSET_PREFAB, "장난감 방/토끼");
    cr_assert_not_null(wu_asset_data(world, asset).prefab);
    cr_assert_str_eq(wu_catalog_path(catalog, asset), "assets/장난감 방/토끼.json");
}

Test(catalog, a_background_load_arrives_only_in_a_poll_and_is_at_once_thereafter) {
    open_catalog(true);
    WuEntity first = wu_show(root, Trinket, {0}, .asset = "toys/ball");
    WuEntity missing = wu_show(root, Trinket, {0}, .asset = "toys/bell");
    step(5);
    cr_assert(wu_alive(root, first) && !wu_shown(root, first));
    wait_for_loads();
    cr_assert(wu_shown(root, first) && !wu_alive(root, missing));
    wu_hide(root, first);
    step(1);
    WuEntity second = wu_show(root, Trinket, {0}, .asset = "toys/ball");
    wu_settle(world);
    cr_assert(wu_shown(root, second));
}

Test(catalog, a_load_in_flight_is_dropped_when_a_snapshot_from_before_it_is_restored) {
    open_catalog(true);
    WuSnapshot *before = wu_snapshot_create(world);
    wu_snapshot_save(before);
    WuAsset ball = wu_preload(root, WU_ASSET_PREFAB, "toys/ball");
    wu_snapshot_restore(before);
    WuAsset menu = wu_preload(root, WU_ASSET_LAYOUT, "ui/menu");
    cr_assert_eq(menu.index, ball.index);
    wait_for_loads();
    cr_assert_eq(
        wu_asset_data(world, menu).layout->widgets[wu_asset_data(world, menu).layout->widget_count - 1].type,
        WU_BUTTON);
}

Test(catalog, closing_with_loads_in_flight_frees_them) {
    open_catalog(true);
    for (int i = 0; i < 200; i++) {
        char address[16];
        snprintf(address, sizeof address, "toys/%d", i);
        wu_preload(root, WU_ASSET_PREFAB, address);
    }
    cr_assert_eq(wu_assets_loading(root), 200);
}

Test(catalog, a_saved_table_takes_effect_and_a_broken_one_keeps_the_old) {
    open_catalog(false);
    wu_use_table(root, Rule, "tables/rules");
    cr_assert_not(wu_catalog_reload(catalog, world));
    put("assets/tables/rules.csv", "id,speed\ntoy,9\n");
    cr_assert(wu_catalog_reload(catalog, world));
    step(1);
    cr_assert_eq(speed(), 9);

    put("assets/tables/rules.csv", "id,speed\ntoy,fast\n");
    cr_assert_not(wu_catalog_reload(catalog, world));
    step(1);
    cr_assert_eq(speed(), 9);
    expect_within(wu_catalog_problem(catalog), "assets/tables/rules.csv:2:");
    expect_logged("fast");

    remove("assets/tables/rules.csv");
    wu_catalog_reload(catalog, world);
    cr_assert_eq(speed(), 9);
    put("assets/tables/rules.csv", "id,speed\ntoy,4\n");
    wu_catalog_reload(catalog, world);
    step(1);
    cr_assert_eq(speed(), 4);
    cr_assert_null(wu_catalog_problem(catalog));
}

static void note_reload(WuContext *cx, const WuAssetReloaded *event) { note("%s", event->address); }

Test(catalog, a_saved_prefab_theme_or_strings_table_is_read_again) {
    put("assets/ui/theme.json", "{\"styles\": {\"big\": {\"text_size\": 30}}}");
    put("assets/ui/themed.json", "{\"theme\": \"theme\", \"widgets\": [{\"style\": \"big\"}]}");
    put("assets/words.csv", "key,en\nhello,Hello\n");
    open_catalog(false);
    wu_listen(root, WuAssetReloaded, note_reload);
    wu_show(root, Trinket, {0}, .asset = "toys/ball");
    wu_preload(root, WU_ASSET_LAYOUT, "ui/themed");
    wu_use_strings(root, "words");
    step(1);
    put("assets/toys/ball.json", contents("assets/toys/late.json"));
    put("assets/ui/theme.json", "{\"styles\": {\"big\": {\"text_size\": 40}}}");
    put("assets/words.csv", "key,en\nhello,Hi\n");
    wu_catalog_reload(catalog, world);
    step(1);
    expect_notes("toys/ball ui/themed words");
    cr_assert_str_eq(wu_find_text(root, "hello"), "Hi");
    expect_no_errors();
}

Test(catalog, a_table_that_was_missing_loads_once_it_is_there) {
    open_catalog(false);
    wu_use_table(root, Rule, "tables/new");
    step(1);
    put("assets/tables/new.csv", "id,speed\ntoy,2\n");
    wu_catalog_reload(catalog, world);
    step(1);
    cr_assert_eq(speed(), 2);
}

Test(catalog, a_headless_run_names_each_missing_image_that_its_last_tick_shows) {
    put("assets/gem.png", "");
    put("assets/ui/menu.json", "{\"widgets\": [{\"image\": \"gem.png\"}, {\"image\": \"gme\"}]}");
    put("keys.txt", "2 tap Escape\n");
    cr_assert_eq(run_main("--assets", "assets", PLAIN, "--script", "keys.txt", "--ticks", "10"), 1);
    expect_within(contents("err.txt"), "An image's address leaves out \".png\"");
    expect_within(contents("err.txt"), "there is no file \"gme.png\"; the nearest is \"gem.png\"");
}
