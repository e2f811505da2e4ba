/* Reading and changing tiles in play, and what is listed for drawing. */
#include "level.h"

WU_DECLARE_KIND(Runner, WU_NO_DATA);
WU_DEFINE_KIND(Runner, WU_NO_FIELDS);

TestSuite(play, .init = open_levels, .fini = close_levels);

static const char yard[] = "      "
                           " #= ~ "
                           "      "
                           "###%\\#";

static WuTile tile_in(int column, int row) { return wu_tile_in(root, level, "Ground", column, row); }

static float ground_at(float x) { return wu_ground_at(root, wu_vec3(x, 1.9f, 0)).point.y; }

Test(play, a_tile_says_what_and_where_it_is) {
    play_level(true, yard, 6);
    WuTile brick = wu_tile_at(root, "Ground", wu_vec3(1.2f, 2.9f, 0));
    cr_assert(brick.found && brick.solid && !brick.one_way && brick.column == 1 && brick.row == 1);
    cr_assert(!strcmp(brick.name, "brick") && !strcmp(brick.set, "tiles") && brick.number == 0);
    expect_point(brick.center, 1.5f, 2.5f, 0, 0);
    cr_assert_eq(brick.id, wu_tile_named(root, level, "brick"));
    cr_assert_eq(wu_tile_number(root, brick, "hardness", 0), 3);
    cr_assert_eq(wu_tile_number(root, brick, "sound", -1), -1);
    cr_assert_str_eq(wu_tile_text(root, brick, "sound", ""), "thud");
    cr_assert(tile_in(2, 1).one_way && !tile_in(4, 1).solid);
    cr_assert(tile_in(4, 3).flips == WU_FLIP_X &&
              tile_in(4, 3).id == wu_tile_numbered(root, level, "tiles", 4));
    cr_assert(tile_in(0, 0).found && !tile_in(0, 0).id && !tile_in(6, 0).found && !tile_in(0, -1).found);
    cr_assert_eq(wu_tile_at(root, NULL, brick.center).id, brick.id);
    cr_assert(wu_same(wu_ray(root, .from = {1.5f, 1.5f, 0}, .direction = {0, 1, 0}).owner, brick.map));
    WuMapInfo info = wu_map_info(root, level);
    cr_assert(info.found && info.columns == 6 && info.rows == 4 && info.cell.x == 1);
    expect_point(info.high, 6, 4, 0, 0);
    expect_no_errors();
}

Test(play, a_wrong_name_or_id_is_an_error) {
    play_level(true, yard, 6);
    cr_assert_not(wu_tile_at(root, "Grund", wu_vec3(1, 1, 0)).found);
    expect_logged("there is no layer of tiles \"Grund\"; \"level\" has \"Ground\"");
    cr_assert_eq(wu_tile_named(root, level, "brik"), 0);
    expect_logged("has no tile named \"brik\"; the nearest is \"brick\"");
    cr_assert(!wu_tile_numbered(root, level, "tile", 0) && !wu_tile_numbered(root, level, "tiles", 12));
    expect_logged("has no tile set named \"tile\"; the nearest is \"tiles\"");
    expect_logged("has no tile 12; its numbers are below 12");
    cr_assert_not(wu_set_tile(root, tile_in(0, 0), 7));
    expect_logged("has no tile with the id 7");
    cr_assert_not(wu_set_tile(root, tile_in(9, 0), 0));
}

Test(play, a_scene_moves_its_map_and_ends_it) {
    write_level((Plan){yard, 6});
    level = wu_load_scene(root, "level", .position = {100, 0, 50});
    wu_settle(world);
    WuTile brick = tile_in(1, 1);
    expect_point(brick.center, 101.5f, 0, 51.5f, 0);
    cr_assert(!wu_is_free(root, brick.center, 0.3f) && wu_is_free(root, tile_in(2, 1).center, 0.3f));
    wu_scope_end(root, level);
    wu_settle(world);
    cr_assert(wu_is_free(root, brick.center, 0.3f) && !wu_set_tile(root, brick, 0));
    cr_assert_eq(list_tiles(WU_TOP_VIEW, (WuVec2){0, 0}, (WuVec2){9000, 9000}, NULL, 0), 0);
}

Test(play, a_body_falls_when_its_tile_goes_and_is_lifted_by_one_that_comes) {
    play_level(true, yard, 6);
    WuEntity hero = thing_at(1.5f, 3, 0);
    wu_body(root, hero, .radius = 0.3f);
    step(10);
    cr_assert(wu_set_tile(root, tile_in(1, 1), 0));
    step(30);
    expect_point(at(hero), 1.5f, 1, 0, 1e-3f);
    wu_set_tile(root, tile_in(1, 2), wu_tile_named(root, level, "slope") | WU_FLIP_X);
    step(2);
    expect_point(at(hero), 1.5f, 1.5f, 0, 1e-3f);
}

Test(play, changes_are_in_the_hash_snapshots_and_saves) {
    play_level(true, yard, 6);
    WuSnapshot *snapshot = wu_snapshot_create(world);
    wu_snapshot_save(snapshot);
    uint64_t before = wu_world_hash(world);
    uint32_t slab = wu_tile_named(root, level, "slab");
    wu_set_tiles(root, tile_in(4, 2), 3, 1, (uint32_t[]){slab, slab | WU_FLIP_Y, slab});
    cr_assert(wu_world_hash(world) != before && ground_at(4.5f) == 1.5f && tile_in(5, 2).flips == WU_FLIP_Y);
    wu_snapshot_restore(snapshot);
    cr_assert(wu_world_hash(world) == before && ground_at(4.5f) == 0.5f && !tile_in(4, 2).id);
    wu_snapshot_destroy(snapshot);

    wu_set_tile(root, tile_in(4, 2), slab);
    wu_set_tile(root, tile_in(1, 1), 0);
    WuEntity hero = wu_show(root, Runner, {0}, .position = {0.5f, 1, 0});
    wu_body(root, hero, .radius = 0.3f);
    wu_strafe(wu_as(root, hero), wu_vec3(3, 0, 0));
    step(5);
    wu_ask_save(root);
    wu_slot_serve(slot);
    wu_settle(world);
    uint64_t saved = wu_world_hash(world);
    step(90);
    uint64_t unbroken = wu_world_hash(world);
    start_again();
    wu_ask_load(root);
    wu_slot_serve(slot);
    wu_settle(world);
    cr_assert_eq(wu_world_hash(world), saved);
    cr_assert(ground_at(4.5f) == 1.5f && tile_in(4, 2).id == slab && !tile_in(1, 1).id);
    step(90);
    cr_assert_eq(wu_world_hash(world), unbroken);
    expect_no_errors();
}

Test(play, a_remembered_scene_keeps_its_changes) {
    wu_remember_scenes(root);
    play_level(true, yard, 6);
    wu_set_tile(root, tile_in(0, 2), tile_in(1, 1).id);
    wu_scope_end(root, level);
    wu_settle(world);
    save_and_start_again();
    load_level("level", false);
    cr_assert(tile_in(0, 2).solid && !wu_is_free(root, wu_vec3(0.5f, 1.2f, 0), 0.2f));
    wu_scope_end(root, level);
    wu_settle(world);
    wu_forget_scene(root, "level");
    load_level("level", false);
    cr_assert_not(tile_in(0, 2).id);
}

static const char wider_yard[] = "        "
                                 " #= ~   "
                                 "        "
                                 "_##%\\###";

Test(play, an_edited_map_is_rebuilt_with_its_changes) {
    play_level(true, yard, 6);
    wu_set_tile(root, tile_in(1, 1), 0);
    write_level((Plan){wider_yard, 8});
    cr_assert(wu_catalog_reload(catalog, world));
    step(1);
    cr_assert(ground_at(0.2f) == 0.5f && ground_at(7.5f) == 1 && !tile_in(1, 1).id);

    put_text(
        "tiles.tsx",
        "<tileset name=\"tiles\" tilewidth=\"16\" tileheight=\"16\">\n<image source=\"tile.png\"/></tileset>");
    wu_catalog_reload(catalog, world);
    expect_logged("tiles.tsx:1:1: <tileset> image: there is no file");
    cr_assert_eq(ground_at(7.5f), 1);
    put_text(
        "tiles.tsx",
        "<tileset name=\"tiles\" tilewidth=\"16\" tileheight=\"16\">\n<image source=\"tiles.png\"/></tileset>");
    cr_assert(wu_catalog_reload(catalog, world));
    step(1);
    cr_assert_not(wu_ground_at(root, wu_vec3(7.5f, 2, 0)).found);
}

Test(play, a_save_keeps_its_changes_in_a_later_version_of_the_map) {
    play_level(true, yard, 6);
    wu_set_tile(root, tile_in(5, 2), wu_tile_named(root, level, "slab"));
    write_level((Plan){wider_yard, 8});
    save_and_start_again();
    step(2);
    cr_assert(ground_at(5.5f) == 1.5f && ground_at(7.5f) == 1 && !strcmp(tile_in(5, 2).name, "slab"));
    expect_no_errors();
}

Test(play, a_change_that_has_no_place_in_a_later_version_is_passed_over_aloud) {
    play_level(true, yard, 6);
    wu_set_tile(root, tile_in(5, 2), wu_tile_named(root, level, "slab"));
    put_text("tiles.tsx",
             "<tileset name='other' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>");
    save_and_start_again();
    expect_logged("1 changed tiles of \"level\" have no place; the first is in column 5 of row 2, and its tile "
                  "or tile set has gone");
}

Test(play, tiles_are_animated_in_game_time) {
    play_level(true, yard, 6);
    const int frames[] = {9, 10, 10, 10, 10, 9, 10};
    for (size_t i = 0; i < WU_COUNT(frames); i++, step(6)) {
        WuDrawnSprite water;
        cr_assert_eq(list_tiles(WU_SIDE_VIEW, (WuVec2){64, -48}, (WuVec2){16, 16}, &water, 1), 1);
        cr_assert(water.source.x == 16 * frames[i] && water.corner.x == 64 && water.corner.y == -48);
    }
}

Test(play, parallax_and_repeats_follow_the_view) {
    play_level(false, " ", 1,
               .more = "<group parallaxx=\"0.5\"><imagelayer parallaxx=\"0.5\" offsety=\"4\" "
                       "repeatx=\"1\"><image source=\"tiles.png\"/>"
                       "</imagelayer></group>");
    WuDrawnSprite items[4];
    cr_assert_eq(list_tiles(WU_TOP_VIEW, (WuVec2){900, 0}, (WuVec2){200, 100}, items, 4), 2);
    cr_assert(items[0].corner.x == 750 && items[0].corner.y == 4 && items[1].corner.x == 942 &&
              items[0].layer == -1);
}

Test(play, a_large_map_lists_what_is_in_view_and_a_change_allocates_nothing) {
    enum { SIDE = 1000 };
    char *cells = calloc(SIDE * SIDE + 1, 1);
    for (int i = 0; i < SIDE * SIDE; i++) cells[i] = i / SIDE % 50 == 0 ? '#' : '.';
    play_level(false, cells, SIDE);
    free(cells);
    cr_assert_eq(list_tiles(WU_TOP_VIEW, (WuVec2){8008, 8008}, (WuVec2){320, 176}, NULL, 0), 21 * 12);
    uint32_t slope = wu_tile_named(root, level, "slope");
    long warm = 0;
    for (int i = 0; i < 50; i++) {
        if (i == 2) warm = allocations;
        cr_assert(wu_set_tile(root, tile_in(500, 500), i % 2 ? slope : 0));
        step(1);
    }
    cr_assert_eq(allocations, warm);
    wu_ask_save(root);
    wu_slot_serve(slot);
    cr_assert_lt(strlen(wu_slot_text(slot)), 10000);
}

Test(play, a_hundred_visits_end_with_the_memory_of_the_second) {
    play_level(true, yard, 6);
    size_t second = 0;
    for (int visit = 1; visit <= 100; visit++) {
        wu_set_tile(root, tile_in(0, 0), wu_tile_named(root, level, "hump"));
        wu_change_scene(root, level, "level");
        step(2);
        cr_assert_not(tile_in(0, 0).id);
        if (visit == 2) second = allocated_bytes;
    }
    cr_assert_eq(allocated_bytes, second);
}
