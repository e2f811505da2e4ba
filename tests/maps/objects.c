/* Objects become entities. The files in fixtures/ pin the formats: keep_json.tmj and stones.tsj are Tiled 1.8's
 * exports of keep.tmx and stones.tsx. */
#include "level.h"

#include <stdio.h>

typedef enum Mood { CALM, ANGRY } Mood;
static const char *const moods[] = {"calm", "angry"};

WU_DECLARE_DATA(Armour, {
    bool shiny;
    float weight;
});
WU_DEFINE_DATA(Armour, WU_FIELDS(Armour, shiny, weight));
WU_DECLARE_KIND(Sentry, {
    int health;
    Mood mood;
    WuColor tint;
    WuEntity watches;
    WuVec3 route[4];
    int route_count;
    WuVec2 size;
    Armour armour;
    char greeting[32], home[32];
});
WU_DEFINE_KIND(Sentry, WU_FIELDS(Sentry, health, WU_ENUM(mood, moods), tint, watches, route, route_count, size,
                                 WU_STRUCT(armour, Armour), greeting, home));
WU_DECLARE_KIND(Ducat, { int worth; });
WU_DEFINE_KIND(Ducat, WU_FIELDS(Ducat, worth));
WU_DECLARE_KIND(Lift, { int entered; });

static void on_entered(WuContext *cx, const WuZoneEntered *entered) { wu_self(cx, Lift)->entered++; }
static void lift_show(WuContext *cx) { wu_listen(cx, WuZoneEntered, on_entered); }
WU_DEFINE_KIND(Lift, .show = lift_show, WU_FIELDS(Lift, entered));

static void open_fixtures(void) {
    open_levels();
    char command[1024];
    snprintf(command, sizeof command, "cp -r '%s/tests/maps/fixtures/.' '%s'", SOURCE_DIR, scratch);
    cr_assert_eq(system(command), 0);
}

TestSuite(objects, .init = open_fixtures, .fini = close_levels);

static WuEntity named(const char *name) { return wu_scene_find(root, level, name); }

static WuEntity only_guard(void) {
    WuWalk walk = wu_walk(root, Sentry);
    cr_assert(wu_next(&walk), "there is no guard: %s", logged);
    return walk.entity;
}

static uint32_t count_pictures(WuPlane plane, uint16_t x, uint16_t y, WuDrawnSprite *last) {
    WuDrawnSprite items[64];
    uint32_t found = 0;
    for (uint32_t i = 0, count = list_tiles(plane, (WuVec2){-500, -500}, (WuVec2){1000, 1000}, items, 64);
         i < count; i++)
        if (items[i].sheet && items[i].source.x == x && items[i].source.y == y && items[i].source.width == 16)
            *last = items[i], found++;
    return found;
}

static void expect_the_keep(const char *address) {
    load_level(address, true);
    expect_no_errors();
    const Sentry *guard = wu_get(root, Sentry, named("captain"));
    expect_point(at(named("captain")), 1.5f, 1, 0, 0);
    cr_assert(guard->health == 7 && guard->mood == ANGRY && guard->armour.shiny &&
              guard->armour.weight == 1.5f);
    cr_assert(guard->tint.r == 1 && fabsf(guard->tint.a - 0.5f) < 0.01f && guard->size.x == 1 &&
              guard->size.y == 1.5f);
    cr_assert(!strcmp(guard->greeting, "Halt!\nWho & why?") && !strcmp(guard->home, "castle"));
    cr_assert_eq(guard->route_count, 3);
    expect_point(guard->route[2], 5, 2, 0, 0);
    cr_assert(wu_get(root, Ducat, guard->watches)->worth == 2 &&
              wu_get(root, Ducat, named("gold"))->worth == 10 &&
              wu_get(root, Ducat, named("prize"))->worth == 50);
    expect_point(at(named("gold")), 4.5f, 2, 0, 0);
    expect_point(at(named("start")), 1.5f, 1, 0, 0);
    cr_assert_eq(wu_map_number(root, level, "par", 0), 42.5f);
    cr_assert_eq(wu_ground_at(root, wu_vec3(3.5f, 2, 0)).point.y, 1,
                 "a shape that is drawn a little off is tidied");
    cr_assert_eq(wu_ground_at(root, wu_vec3(7.9f, 9, 0)).point.y, 3.5f, "scenery has its tile's shape");
    cr_assert_eq(wu_ground_at(root, wu_vec3(1, 9, 0)).point.y, 3.5f, "the lift is a solid");
    WuEntity visitor = thing_at(7.5f, 1, 0);
    wu_body(root, visitor, .radius = 0.3f);
    step(2);
    cr_assert_eq(wu_get(root, Lift, named("exit"))->entered, 1);
}

Test(objects, come_from_xml) { expect_the_keep("keep"); }
Test(objects, come_from_json) { expect_the_keep("keep_json"); }

Test(objects, come_from_a_map_that_is_saved_with_the_extension_json) {
    put_text("plain.json", contents_of(in_scratch("keep_json.tmj"), NULL));
    expect_the_keep("plain");
}

Test(objects, stand_at_their_middles_from_above_and_move_with_their_scene) {
    level = wu_load_scene(root, "keep", .position = {100, 0, 0});
    wu_settle(world);
    expect_point(at(named("captain")), 101.5f, 0, 2.25f, 0);
    expect_point(wu_get(root, Sentry, named("captain"))->route[2], 105, 0, 2, 0);
}

#define THINGS(objects) "<objectgroup>" objects "</objectgroup>"

Test(objects, from_above_a_tile_object_stands_on_its_foot_and_keeps_its_shapes) {
    play_level(
        false, " ", 1,
        .more = THINGS("<object id='1' name='post' type='Lift' gid='9' x='32' y='64' width='32' height='32'/>"
                       "<object id='2' type='Lift' gid='9' x='96' y='64'><properties>"
                       "<property name='solid' type='bool' value='false'/></properties></object>"));
    expect_point(at(named("post")), 3, 0, 4, 0);
    cr_assert(!wu_is_free(root, wu_vec3(3, 0, 2.2f), 0.1f) && wu_is_free(root, wu_vec3(2.1f, 0, 2.1f), 0.1f));
    cr_assert(wu_is_free(root, wu_vec3(6.5f, 0, 3.5f), 0.1f));
    WuDrawnSprite post;
    cr_assert_eq(list_tiles(WU_TOP_VIEW, (WuVec2){40, 40}, (WuVec2){4, 4}, &post, 1), 1);
    cr_assert(post.corner.x == 32 && post.corner.y == 32 && post.depth == 4);
    wu_hide(root, named("post"));
    wu_settle(world);
    cr_assert(wu_is_free(root, wu_vec3(3, 0, 3), 0.1f));
}

Test(objects, from_the_side_an_entity_with_a_slope_carries_what_stands_on_it) {
    play_level(true, " ", 1,
               .more = THINGS(
                   "<object id='1' name='wedge' type='Lift' gid='5' x='32' y='16' width='64' height='32'/>"));
    WuEntity rider = thing_at(5, 3, 0);
    wu_body(root, rider, .radius = 0.3f);
    step(30);
    expect_point(at(rider), 5, 1.5f, 0, 1e-3f);
    wu_set_velocity(root, named("wedge"), wu_vec3(2, 1, 0));
    step(60);
    expect_point(at(rider), 7, 2.5f, 0, 5e-3f);
}

Test(objects, an_entity_is_drawn_as_its_tile_for_as_long_as_it_lasts) {
    load_level("keep", true);
    WuDrawnSprite coin;
    cr_assert_eq(count_pictures(WU_SIDE_VIEW, 48, 16, &coin), 3);
    wu_hide(root, named("gold"));
    wu_hide(root, wu_get(root, Sentry, named("captain"))->watches);
    wu_teleport(root, named("prize"), wu_vec3(2, 3, 0));
    wu_settle(world);
    save_and_start_again();
    cr_assert_eq(count_pictures(WU_SIDE_VIEW, 48, 16, &coin), 1);
    cr_assert(coin.corner.x == 24 && coin.corner.y == -64 && coin.layer == 0);
}

Test(objects, what_later_versions_of_tiled_have_added) {
    load_level("caves", false);
    expect_no_errors();
    const Sentry *scout = wu_get(root, Sentry, named("scout"));
    cr_assert_eq(scout->route_count, 2);
    expect_point(scout->route[0], 2.25f, 0, 1.433f, 1e-3f);
    cr_assert(wu_tile_in(root, level, "gzip", -4, 1).flips == WU_FLIP_X &&
              wu_map_info(root, level).first_column == -4);
    cr_assert_str_eq(wu_tile_in(root, level, "zstd", 2, 2).name, "gem");
    WuDrawnSprite items[8];
    cr_assert_geq(list_tiles(WU_TOP_VIEW, (WuVec2){-30, 38}, (WuVec2){4, 4}, items, 8), 2);
    cr_assert(items[0].source.x == 8 && items[0].source.width == 32 && items[0].across.x == 16 &&
              items[0].down.y == 8 && items[0].corner.y == 36);
}

/* Never make this file again: it stands for what players have saved. */
Test(objects, an_old_save_keeps_its_changed_tiles) {
    WuProblem problem;
    cr_assert(wu_slot_set_text(slot, contents_of(in_scratch("changed.save"), NULL), &problem), "%s",
              problem.text);
    wu_ask_load(root);
    wu_slot_serve(slot);
    step(2);
    expect_no_errors();
    WuTile built = wu_tile_at(root, "Ground", wu_vec3(2.5f, 1.5f, 0));
    cr_assert(!strcmp(built.name, "wall") && built.flips == WU_FLIP_Y &&
              !wu_tile_at(root, "Ground", wu_vec3(4.5f, 0.5f, 0)).id);
    cr_assert(wu_ground_at(root, wu_vec3(2.5f, 2.5f, 0)).point.y == 2 &&
              !wu_ground_at(root, wu_vec3(4.5f, 2, 0)).found);
}

static void expect_refused(const char *object, const char *message) {
    char more[512];
    snprintf(more, sizeof more, "<objectgroup>\n%s</objectgroup>", object);
    start_again();
    play_level(true, "#", 1, .more = more);
    expect_logged("level.tmx:5: object 7");
    expect_logged(message);
}

Test(objects, what_the_game_lacks_is_an_error_with_the_nearest_name) {
    expect_refused("<object id=\"7\" type=\"Sentyr\"/>", "\"Sentry\"");
    expect_refused("<object id=\"7\" type=\"ducat\"><properties><property name=\"wort\" "
                   "value=\"1\"/></properties></object>",
                   "\"worth\"");
    expect_refused(
        "<object id=\"7\" type=\"Sentry\"><properties><property name=\"watches\" type=\"object\" value=\"9\"/>"
        "</properties></object>",
        "#9");
}

Test(objects, one_level_of_ldtk) {
    load_level("castle#Hall", true);
    expect_no_errors();
    const Sentry *guard = wu_get(root, Sentry, only_guard());
    expect_point(at(only_guard()), 1.5f, 1, 0, 0);
    cr_assert(guard->health == 7 && guard->mood == ANGRY && guard->tint.r == 1 && guard->route_count == 2 &&
              wu_is_null(guard->watches));
    expect_point(guard->route[1], 3.5f, 1, 0, 0);
    cr_assert_str_eq(wu_map_text(root, level, "music", ""), "drums");

    WuTile dirt = wu_tile_in(root, level, "Ground", 0, 2), ladder = wu_tile_in(root, level, "Ground", 2, 2);
    cr_assert(dirt.solid && dirt.number == 1 && !ladder.solid && !strcmp(ladder.name, "ladder"));
    cr_assert(wu_tile_in(root, level, "Ground", 2, 0).one_way &&
              wu_ground_at(root, wu_vec3(3.25f, 5, 0)).point.y == 1.25f);
    WuTile moss = wu_tile_in(root, level, "Back", 0, 0);
    cr_assert(!strcmp(moss.name, "Moss") && !strcmp(wu_tile_text(root, moss, "data", ""), "soft"));

    WuDrawnSprite stacked;
    cr_assert_eq(count_pictures(WU_SIDE_VIEW, 16, 0, &stacked), 1);
    cr_assert(stacked.corner.x == 4 && stacked.corner.y == 0 && stacked.down.y == -16 &&
              stacked.color[3] == 128 && stacked.layer == -1);
    wu_set_tile(root, dirt, 0);
    cr_assert(count_pictures(WU_SIDE_VIEW, 16, 0, &stacked) == 0 &&
              !wu_ground_at(root, wu_vec3(0.5f, 5, 0)).found);
    wu_set_tile(root, dirt, dirt.id);
    cr_assert_eq(count_pictures(WU_SIDE_VIEW, 16, 0, &stacked), 1);
}

Test(objects, a_whole_project_of_ldtk_with_a_level_in_its_own_file) {
    load_level("castle", true);
    expect_no_errors();
    WuEntity coin = wu_get(root, Sentry, only_guard())->watches;
    cr_assert_eq(wu_get(root, Ducat, coin)->worth, 5);
    expect_point(at(coin), 4.5f, -3, 0, 0);
    cr_assert(wu_tile_at(root, "Ground", wu_vec3(6.5f, -3.5f, 0)).solid &&
              wu_ground_at(root, wu_vec3(6.5f, 0, 0)).point.y == -3);
    expect_point(wu_map_info(root, level).low, 0, -4, 0, 0);
}

Test(objects, a_level_that_ldtk_lacks) {
    load_level("castle#Celar", true);
    expect_logged("there is no level \"Celar\"; did you mean \"Cellar\"?");
}
