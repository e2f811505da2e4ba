/* Changing level, what is remembered, live edits and saves. */
#include "game.h"
#include "support/bytes_held.h"
#include <stdio.h>

static WuScope level;

static WuEntity thing(const char *name) { return wu_scene_find(root, level, name); }
static Guard *guard(const char *name) { return wu_get(root, Guard, thing(name)); }

static void go(const char *address) {
    cr_assert(wu_change_scene(root, level, address));
    play(1);
}

#define VILLAGE(more) \
    "{'things': [" more \
    "{'name': 'bob', 'kind': 'Guard', 'asset': 'box', 'fields': {'rank': 9, 'friend': 'ann'}}," \
    "{'name': 'ann', 'kind': 'Guard', 'at': [3, 0, 0]}, {'name': 'post'}, {'kind': 'Pot', 'at': [1, 0, 1]}," \
    "{'name': 'rat', 'kind': 'Guard', 'remember': false}, {'name': 'chest', 'kind': 'Chest', 'fields': " \
    "{'gold': 5}}]}"

static void open_village(void) {
    open_game();
    put_json("village.json", VILLAGE(""));
    put_json("crypt.json",
             "{'things': [{'name': 'entrance', 'at': [7, 0, 8], 'turn': 90}, {'asset': 'wedge'}]}");
    wu_remember_scenes(root);
    level = load("village");
    notes[0] = 0;
}

TestSuite(visits, .init = open_village, .fini = close_game);

Test(visits, a_remembered_state_has_played_its_clip) {
    put_json("lid.json", "{'parts': [{'shape': 'box'}], 'clips': {'open': {'length': 1, 'loop': false}}}");
    put_json("vault.json", "{'things': [{'name': 'chest', 'kind': 'Chest', 'asset': 'lid'}]}");
    go("vault");
    wu_goto(wu_as(root, thing("chest")), OPEN);
    play(40);
    go("crypt");
    go("vault");
    cr_assert_not(wu_clip_finished(wu_as(root, thing("chest"))));
    play(25);
    cr_assert(wu_clip_finished(wu_as(root, thing("chest"))));
    go("crypt");
    go("vault");
    save_and_continue(NULL);
    cr_assert(wu_clip_finished(wu_as(root, thing("chest"))));
    expect_no_errors();
}

static void live_in_the_village(void) {
    guard("bob")->hp = 0;
    guard("bob")->gear[0].home = thing("post");
    wu_set_position(root, thing("bob"), wu_vec3(4, 0, 5));
    wu_goto(wu_as(root, thing("chest")), OPEN);
    wu_hide(root, thing("rat"));
    for (WuWalk walk = wu_walk(root, Pot); wu_next(&walk);) wu_hide(root, walk.entity);
    play(60);
    cr_assert_eq(wu_shared(root, Purse)->gold, 1005);
}

static void expect_it_as_it_was_left(void) {
    notes[0] = 0;
    go("village");
    WuDrawable drawn[8];
    for (uint32_t i = wu_draw_list(world, &(WuView){.blend = 1}, drawn, 8); i--;)
        cr_assert_not(wu_is_null(drawn[i].entity), "a burst is played again");
    play(60);
    expect_notes("loaded village");
    const Guard *bob = guard("bob");
    cr_assert(bob->hp == 0 && bob->stats.speed == 1);
    cr_assert(wu_same(bob->friend, thing("ann")) && wu_same(bob->gear[0].home, thing("post")));
    cr_assert(wu_shown(root, bob->hat) && wu_timer_remaining(root, bob->timer) > 0);
    expect_at(thing("bob"), 4, 0, 5);
    cr_assert(wu_count(root, Pot) == 0 && guard("rat") && wu_count(root, Coin) == 0);
    cr_assert(wu_in_state(wu_as(root, thing("chest")), OPEN) &&
              wu_light_list(world, &(WuView){0}, NULL, 0) == 1);
    cr_assert(wu_shared(root, Purse)->gold == 1005 && wu_get(root, Chest, thing("chest"))->openings == 1);
    expect_no_errors();
}

Test(visits, a_scene_comes_back_as_it_was_left_and_pays_nothing_twice) {
    live_in_the_village();
    for (int visit = 0; visit < 3; visit++) {
        go("crypt");
        cr_assert_eq(wu_group_count(root, NULL), 2);
        expect_it_as_it_was_left();
    }
    go("crypt");
    cr_assert(wu_forget_scene(root, "village") && !wu_forget_scene(root, "village"));
    go("village");
    cr_assert(guard("bob")->hp == 100 && wu_count(root, Pot) == 1);
}

Test(visits, memory_ends_with_its_scope) {
    WuScope night = wu_scope_open(root);
    wu_scope_end(root, level);
    wu_remember_scenes(wu_in(root, night));
    level = load("village");
    wu_hide(root, thing("ann"));
    wu_scope_end(root, level);
    level = load("village");
    cr_assert(!guard("ann") && wu_is_null(guard("bob")->friend));
    wu_scope_end(root, level);
    wu_scope_end(root, night);
    level = load("village");
    cr_assert(guard("ann"));
}

Test(visits, memory_is_in_saves_whichever_scene_is_loaded) {
    live_in_the_village();
    save_and_continue(NULL);
    go("crypt");
    save_and_continue(NULL);
    expect_it_as_it_was_left();
}

static void add_to_the_village(void) {
    put_json("village.json", VILLAGE("{'kind': 'Guard'}, {'name': 'new', 'kind': 'Guard'},"));
}

Test(visits, a_save_follows_a_scene_that_has_changed_since) {
    live_in_the_village();
    save_and_continue(add_to_the_village);
    play(1);
    cr_assert(guard("new") && !guard("rat") && guard("bob")->hp == 0 && wu_count(root, Pot) == 0);
    go("crypt");
    expect_it_as_it_was_left();
}

static WuEntity walk_to_an_exit(void) {
    put_json("gate.json",
             "{'things': [{'name': 'hero', 'kind': 'Guard', 'at': [-5, 0, 0], 'fields': {'rank': 9}, 'body': "
             "{'radius': 0.4},"
             "'things': [{'name': 'sword', 'asset': 'box'}]},"
             "{'kind': 'Exit', 'zone': {'size': 2}, 'fields': {'to': 'crypt', 'at': 'entrance'}}]}");
    go("gate");
    while (!wu_scene_ready(root, level)) play(1);
    notes[0] = 0;
    wu_teleport(root, thing("hero"), wu_vec3(0, 0, 0));
    return thing("hero");
}

Test(visits, an_exit_fades_out_brings_the_hero_and_fades_in) {
    WuEntity hero = walk_to_an_exit(), sword = thing("sword");
    wu_follow(root, .entity = hero, .offset = {0, 5, 5}, .ease = 1);
    play(4);
    cr_assert(wu_scene_darkness(world) == 0.5f && strcmp(wu_scene_address(root, level), "gate") == 0);
    play(3);
    expect_notes("loaded crypt");
    cr_assert(wu_scene_darkness(world) == 1 && wu_count(root, Exit) == 0 && wu_camera(root).target.x == 7);
    expect_at(hero, 7, 0, 8);
    cr_assert(wu_shown(root, sword) && wu_shown(root, wu_get(root, Guard, hero)->hat));
    play(6);
    cr_assert_eq(wu_scene_darkness(world), 0);
    save_and_continue(NULL);
    wu_change_scene(root, level, "gate", .bring = hero);
    play(1);
    cr_assert(wu_count(root, Guard) == 1 && wu_same(thing("hero"), hero) && wu_same(thing("sword"), sword));
    expect_at(hero, -5, 0, 0);
    wu_scope_end(root, level);
    play(1);
    cr_assert_eq(wu_group_count(root, NULL), 0);
    expect_no_errors();
}

Test(visits, a_change_that_fails_leaves_the_old_scene) {
    wu_change_scene(root, level, "cript", .fade = 1);
    play(2);
    expect_notes("failed cript");
    cr_assert(wu_scene_ready(root, level) && guard("bob") && !wu_paused(root) && wu_scene_darkness(world) == 0);
}

/* The oracle is the unbroken run. */
Test(visits, a_save_or_a_snapshot_at_any_tick_of_a_slow_change_goes_on_alike) {
    uint64_t unbroken = 0;
    for (int when = -1; when < 30; when++) {
        relaunch(false, 5);
        wu_remember_scenes(root);
        level = load("village");
        play(15);
        walk_to_an_exit();
        bool paused = false;
        for (int tick = 0; tick < 30; tick++) {
            if (tick == when) {
                WuSnapshot *snapshot = wu_snapshot_create(world);
                wu_snapshot_save(snapshot);
                play(70);
                wu_snapshot_restore(snapshot);
                save_and_continue(NULL);
            }
            play(1);
            paused |= wu_paused(root);
        }
        cr_assert(paused && !wu_paused(root) && strcmp(wu_scene_address(root, level), "crypt") == 0);
        if (when < 0) unbroken = wu_world_hash(world);
        cr_assert_eq(wu_world_hash(world), unbroken, "saved at tick %d", when);
    }
}

Test(visits, a_live_edit_changes_only_what_was_edited) {
    live_in_the_village();
    WuEntity bob = thing("bob"), ann = thing("ann"), chest = thing("chest");
    notes[0] = 0;
    edit("village.json",
         "{'things': [{'name': 'chest', 'kind': 'Chest', 'at': [9, 0, 9], 'fields': {'gold': 5}},"
         "{'name': 'ann', 'kind': 'Guard', 'fields': {'hp': 3}}, {'kind': 'Pot', 'at': [1, 0, 1]}, {'solid': "
         "{'size': 2}, 'at': [20, 0, 0]},"
         "{'name': 'bob', 'kind': 'Guard', 'asset': 'box', 'note': 'new', 'fields': {'friend': 'ann', 'rank': "
         "9.0}}]}");
    expect_notes("");
    cr_assert(wu_same(thing("bob"), bob) && wu_same(thing("chest"), chest) && !wu_alive(root, ann));
    expect_at(bob, 4, 0, 5);
    expect_at(chest, 9, 0, 9);
    cr_assert(guard("ann")->hp == 3 && wu_same(guard("bob")->friend, thing("ann")));
    cr_assert(wu_count(root, Pot) == 0 && ground(20, 0) == 2);
    expect_no_errors();
    save_and_continue(NULL);
}

static void put_camp(int number) {
    char text[400];
    snprintf(text, sizeof text,
             "{'things': [{'name': 'post', 'at': [%d, 0, 0]}, {'name': 'bob', 'kind': 'Guard', 'fields': "
             "{'route': ['post'], 'friend': 'chest'}},"
             "{'name': 'chest', 'kind': 'Chest', 'scale': %d, 'zone': {'size': %d}, 'fields': {'gold': 5}}]}",
             number, number, number);
    edit("camp.json", text);
}

static void expect_camp(float number) {
    play(60);
    cr_assert(guard("bob")->hp == 3 && guard("bob")->route[0].x == number && guard("bob")->route[1].x == 9);
    cr_assert(wu_same(guard("bob")->friend, thing("chest")) && wu_pose(root, thing("chest")).scale == number);
    cr_assert(wu_in_state(wu_as(root, thing("chest")), OPEN) && wu_shared(root, Purse)->gold == 1005);
    expect_at(thing("bob"), 4, 0, 5);
    save_and_continue(NULL);
}

Test(visits, progress_outlives_an_edit_of_fittings_or_of_a_place_that_a_field_names) {
    put_camp(1);
    go("camp");
    guard("bob")->hp = 3;
    guard("bob")->route[1].x = 9;
    wu_set_position(root, thing("bob"), wu_vec3(4, 0, 5));
    wu_goto(wu_as(root, thing("chest")), OPEN);
    expect_camp(1);
    put_camp(2);
    expect_camp(2);
    go("crypt");
    put_camp(3);
    go("camp");
    expect_camp(3);
    expect_no_errors();
}

Test(visits, a_change_to_a_place_that_is_not_there_leaves_the_old_scene) {
    wu_change_scene(root, level, "crypt", .bring = thing("bob"), .to = "entrence");
    play(2);
    expect_notes("failed crypt");
    expect_logged("the scene \"crypt\" has nothing named \"entrence\"; the nearest is \"entrance\"");
    cr_assert(guard("ann"));
}

Test(visits, a_bad_edit_keeps_the_old_scene_until_it_is_mended) {
    put_json("hut.json", "{'things': [{'name': 'cat', 'kind': 'Guard'}]}");
    edit("village.json", VILLAGE("{'scene': 'hut'},"));
    WuEntity cat = thing("cat");
    edit("hut.json", "{'things': [{'name': 'cat', 'kind': 'Cat'}]}");
    expect_within(wu_catalog_problem(catalog), "hut.json:1:37: things[0].kind");
    cr_assert(wu_shown(root, cat) && guard("bob"));
    edit("hut.json", "{'things': [{'name': 'dog', 'kind': 'Guard'}]}");
    cr_assert(!wu_catalog_problem(catalog) && !wu_alive(root, cat) && guard("dog"));
}

Test(visits, a_scene_or_prefab_that_was_broken_from_the_start_appears_once_mended) {
    put_json("late.json", "{'things': [{'name': 'lamp', 'asset': 'lamp'}]}");
    level = load("late");
    expect_notes("failed late");
    edit("lamp.json", "{'parts': 1}");
    expect_notes("loaded late");
    cr_assert(wu_shown(root, thing("lamp")) && !wu_asset_of(root, thing("lamp")).index);
    edit("lamp.json", "{'parts': []}");
    cr_assert(wu_asset_of(root, thing("lamp")).index);
}

static void write_levels(int count) {
    for (int i = 0; i < count; i++) {
        char name[32], text[400];
        snprintf(name, sizeof name, "ball%d.json", i);
        put_json(name, "{'parts': [{'shape': 'sphere', 'repeat': {'count': 20, 'move': [1, 0, 0]}}]}");
        snprintf(name, sizeof name, "level%d.json", i);
        snprintf(text, sizeof text,
                 "{'things': [{'name': 'ball', 'asset': 'ball%d', 'solid': 'box', 'repeat': {'count': 30, "
                 "'move': [0, 0, 2]}},"
                 "{'kind': 'Guard', 'asset': 'box', 'fields': {'rank': 9}}, {'kind': 'Chest', 'zone': {'size': "
                 "1}, 'light': {}}]}",
                 i);
        put_json(name, text);
    }
}

static void visit_level(int number) {
    char address[32];
    snprintf(address, sizeof address, "level%d", number);
    wu_change_scene(root, level, address);
    while (!wu_scene_ready(root, level)) play(1);
    play(2);
}

Test(visits, assets_are_freed_unless_a_snapshot_or_checkpoint_has_them) {
    write_levels(2);
    relaunch(true, 0);
    level = load("crypt");
    visit_level(1);
    visit_level(0);
    size_t one_level = bytes_held();
    WuSnapshot *snapshot = wu_snapshot_create(world);
    wu_snapshot_save(snapshot);
    wu_checkpoint(root, "here", 1);
    play(1);
    WuAsset ball = wu_asset_of(root, thing("ball.1"));
    visit_level(1);
    play(40);
    cr_assert(wu_catalog_path(catalog, ball) && wu_asset_status(world, ball) == WU_ASSET_UNLOADED);
    wu_snapshot_restore(snapshot);
    cr_assert_gt(wu_asset_data(world, ball).prefab->high.x, 19);
    wu_snapshot_destroy(snapshot);
    wu_checkpoint(root, "here", 1);
    play(1);
    visit_level(1);
    play(40);
    cr_assert(wu_catalog_path(catalog, ball));
    wu_checkpoints_end(root, "here");
    play(40);
    cr_assert_null(wu_catalog_path(catalog, ball));
    cr_assert_lt(bytes_held(), one_level + 20000);
    visit_level(0);
    cr_assert_gt(wu_asset_data(world, ball).prefab->high.x, 19);
    expect_no_errors();
}
