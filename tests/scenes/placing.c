/* What a JSON scene places. */
#include "game.h"

TestSuite(placing, .init = open_game, .fini = close_game);

Test(placing, fields_of_every_type_are_set_by_name) {
    wu_use_table(root, LootRow, "loot");
    put_json(
        "a.json",
        "{'things': [{'name': 'bob', 'kind': 'Guard', 'asset': 'box', 'at': [1, 0, 2], 'turn': 90, 'fields': {"
        "'hp': 7, 'rank': 3, 'mood': 'OnGuard', 'asleep': true, 'title': 'Sir', 'tint': '#ff0000',"
        "'stats': {'speed': 2.5}, 'gear': [null, {'weight': 4, 'home': 'post'}], 'board': [[1], [0, 0, 6]],"
        "'route': ['post', [7, 8, 9]], 'friend': 'ann', 'loot': 'crown', '//': 'a comment'}},"
        "{'name': 'ann', 'kind': 'guard', 'fields': {'friend': 'bob', 'stats.speed': 4, 'Asleep': 1}},"
        "{'name': 'post', 'at': [5, 0, 6]}]}");
    WuScope scene = load("a");
    expect_no_errors();
    expect_notes("loaded a");
    WuEntity bob = wu_scene_find(root, scene, "bob"), ann = wu_scene_find(root, scene, "ann");
    const Guard *guard = wu_get(root, Guard, bob), *other = wu_get(root, Guard, ann);
    cr_assert(guard->hp == 7 && guard->rank == 3 && guard->mood == ON_GUARD && guard->asleep &&
              guard->tint.r == 1);
    cr_assert(strcmp(guard->title, "Sir") == 0 && guard->stats.speed == 3.5f && guard->loot->worth == 50);
    cr_assert(guard->gear[1].weight == 4 && wu_same(guard->gear[1].home, wu_scene_find(root, scene, "post")));
    cr_assert(guard->board[0][0] == 1 && guard->board[1][2] == 6 && guard->route[0].z == 6 &&
              guard->route[1].y == 8);
    cr_assert(wu_same(guard->friend, ann) && wu_same(other->friend, bob) && other->stats.speed == 5 &&
              other->asleep);
    expect_at(bob, 1, 0, 2);
    cr_assert_float_eq(wu_yaw(root, bob), WU_PI / 2, 1e-6);
    cr_assert_str_eq(wu_thing_name(root, bob), "bob");
    cr_assert_eq(wu_scene_of(root, bob).index, scene.index);
    cr_assert(wu_is_null(wu_scene_find(root, scene, "bop")));
    expect_logged("the scene \"a\" has nothing named \"bop\"; the nearest is \"bob\"");
}

Test(placing, solids_zones_and_lights_end_with_their_thing_or_the_scene) {
    put_json(
        "a.json",
        "{'floor': {'bottomless': true}, 'lighting': 'night', 'things': ["
        "{'name': 'wall', 'asset': 'box', 'solid': 'box', 'at': [10, 0, 0], 'turn': 90, 'scale': [1, 3, 1]},"
        "{'asset': 'wedge', 'solid': 'mesh', 'at': [20, 0, 0]},"
        "{'asset': 'box', 'solid': 'box', 'at': [30, 2, 0], 'turn': [90, 0, 0]},"
        "{'solid': [{'radius': 1, 'height': 5}, {'size': [2, 2, 2], 'ramp': true, 'at': [0, 0, 5]}], 'at': "
        "[40, 0, 0]},"
        "{'solid': {'size': [4, 0, 4], 'heights': [[1, 1], [3, 3]]}, 'at': [50, 0, 0], 'scale': 2},"
        "{'light': {'range': 4, 'at': [0, 2, 0]}, 'at': [1, 0, 0]}]}");
    WuScope scene = load("a");
    expect_no_errors();
    cr_assert(ground(11.9f, 0) == 3 && ground(10, 1.2f) == 100);
    cr_assert_float_eq(ground(20, -1), 1.5f, 0.01f);
    cr_assert_float_eq(ground(30, 0.5f), 4, 0.01f);
    cr_assert(ground(40, 0) == 5 && ground(40, 5) == 1 && ground(50, 0) == 4);
    WuLight light;
    cr_assert(wu_light_list(world, &(WuView){.blend = 1}, &light, 1) == 1 && light.position.x == 1 &&
              light.position.y == 2);
    cr_assert_eq(wu_scene_lighting(world, &wu_daylight).sky.b, wu_night.sky.b);
    wu_hide(root, wu_scene_find(root, scene, "wall"));
    play(1);
    cr_assert_eq(ground(10, 0), 100);
    wu_scope_end(root, scene);
    play(1);
    cr_assert(ground(40, 0) == 0 && wu_group_count(root, NULL) == 0);
    cr_assert_eq(wu_light_list(world, &(WuView){0}, NULL, 0), 0);
}

Test(placing, nested_scenes_keep_their_own_references_and_take_changes) {
    put_json("cell.json",
             "{'things': [{'name': 'guard', 'kind': 'Guard', 'at': [0, 0, 2],"
             "'fields': {'hp': 1, 'friend': 'bed', 'route': ['bed']}}, {'name': 'bed', 'at': [1, 0, 0]}]}");
    put_json("wing.json",
             "{'things': [{'name': 'cell', 'scene': 'cell', 'repeat': {'count': 2, 'move': [0, 10, 0]}}]}");
    put_json("a.json", "{'things': [{'name': 'east', 'scene': 'wing', 'at': [100, 0, 0], 'turn': 90,"
                       "'fields': {'cell.2/guard': {'hp': 2, 'friend': 'boss'}}},"
                       "{'name': 'boss', 'kind': 'Guard', 'fields': {'friend': 'east/cell.1/bed'}}]}");
    WuScope scene = wu_load_scene(root, "a", .position = {0, 0, 1000});
    play(1);
    expect_no_errors();
    WuEntity first = wu_scene_find(root, scene, "east/cell.1/guard"),
             second = wu_scene_find(root, scene, "east/cell.2/guard");
    WuEntity bed = wu_scene_find(root, scene, "east/cell.1/bed"), boss = wu_scene_find(root, scene, "boss");
    expect_at(second, 102, 10, 1000);
    cr_assert(wu_get(root, Guard, first)->hp == 1 && wu_same(wu_get(root, Guard, first)->friend, bed));
    cr_assert(wu_get(root, Guard, second)->hp == 2 && wu_same(wu_get(root, Guard, second)->friend, boss));
    cr_assert(wu_same(wu_get(root, Guard, boss)->friend, bed));
    cr_assert_float_eq(wu_get(root, Guard, second)->route[0].z, 999, 0.001f);
}

/* The oracle is the core's own attachment. */
Test(placing, a_tilted_group_places_its_things_as_a_parent_would) {
    put_json("a.json", "{'things': ["
                       "{'at': [1, 2, 3], 'turn': [30, 40, 50], 'scale': 2, 'things': [{'name': 'a', 'at': [1, "
                       "1, 0], 'turn': [10, 70, -20]}]},"
                       "{'kind': 'Coin', 'at': [1, 2, 3], 'turn': [30, 40, 50], 'scale': 2,"
                       "'things': [{'name': 'b', 'at': [1, 1, 0], 'turn': [10, 70, -20]}]}]}");
    WuScope scene = load("a");
    WuEntity a = wu_scene_find(root, scene, "a"), b = wu_scene_find(root, scene, "b");
    cr_assert(wu_is_null(wu_parent(root, a)) && !wu_is_null(wu_parent(root, b)));
    WuMatrix one = wu_matrix_from_pose(wu_pose(root, a)), other = wu_matrix_from_pose(wu_pose(root, b));
    cr_assert_lt(wu_distance(one.origin, other.origin) + wu_distance(one.x, other.x) +
                     wu_distance(one.y, other.y),
                 0.001f);
    WuMatrix part = wu_matrix_from_transform(&(WuTransform){
        {0}, wu_quaternion_from_angles(wu_times(wu_vec3(30, 40, 50), WU_DEGREES(1))), {2, 2, 2}});
    WuMatrix thing = wu_matrix_from_pose(wu_pose(root, wu_parent(root, b)));
    cr_assert_lt(wu_distance(part.x, thing.x) + wu_distance(part.y, thing.y), 0.001f);
}

Test(placing, what_its_entities_show_goes_with_the_scene) {
    put_json("a.json",
             "{'things': [{'name': 'pot', 'kind': 'Pot', 'repeat': {'count': [2, 1, 3], 'move': [1, 0, 2]}}]}");
    WuScope scene = load("a");
    expect_at(wu_scene_find(root, scene, "pot.6"), 1, 0, 4);
    wu_hide(root, wu_scene_find(root, scene, "pot.1"));
    play(1);
    cr_assert(wu_count(root, Coin) == 1 && wu_count(root, Pot) == 5);
    wu_scope_end(root, scene);
    play(1);
    cr_assert_eq(wu_group_count(root, NULL), 0);
    expect_no_errors();
}

Test(placing, it_loads_in_the_background_with_progress) {
    relaunch(true, 3);
    put_json("a.json", "{'preload': ['wedge'], 'things': [{'asset': 'box'}, {'kind': 'Guard'}]}");
    WuScope scene = wu_load_scene(root, "a");
    float progress = 0;
    bool was_partly = false;
    while (!wu_scene_ready(root, scene)) {
        cr_assert(wu_scene_progress(root, scene) >= progress && wu_group_count(root, NULL) == 0);
        progress = wu_scene_progress(root, scene);
        cr_assert_lt(progress, 1);
        was_partly |= progress > 0;
        play(1);
    }
    cr_assert(was_partly && wu_scene_progress(root, scene) == 1 && wu_group_count(root, NULL) == 2);
    expect_notes("loaded a");
}

Test(placing, a_preloaded_scene_is_placed_at_once) {
    relaunch(false, 5);
    put_json("a.json", "{'things': [{'asset': 'box'}]}");
    WuScope ahead = wu_preload_scene(root, "a");
    play(20);
    cr_assert(wu_scene_ready(root, ahead) && wu_group_count(root, NULL) == 0);
    cr_assert(wu_scene_ready(root, load("a")) && wu_group_count(root, NULL) == 1);
}

static void expect_fault(const char *json, const char *words) {
    relaunch(false, 0);
    put_json("a.json", json);
    cr_assert_not(wu_scene_ready(root, load("a")), "%s", json);
    expect_logged(words);
    expect_notes("failed a");
    cr_assert_eq(wu_group_count(root, NULL), 0);
}

Test(placing, a_fault_gives_the_file_the_object_and_the_cause) {
    put_json("b.json", "{'things': [\n{'scene': 'a'}]}");
    put_json("c.json", "{'things': [{'name': 'x'}]}");
    expect_fault(
        "{'things': [\n{'name': 'bob', 'kind': 'Gard'}]}",
        "a.json:2:25: things[0].kind: the game has no kind \"Gard\"; did you mean \"Guard\"? (in \"bob\")");
    expect_fault("{'things': [{'kind': 'Guard', 'fields': {'hq': 1}}]}",
                 "things[0].fields.hq: Guard has no such field; did you mean \"hp\"?");
    expect_fault("{'things': [{'asset': 'bax'}]}",
                 "a.json:1:23: things[0].asset: there is no prefab \"bax\"; the nearest is \"box\"");
    expect_fault(
        "{'things': [{'name': 'ann'}, {'name': 'bob', 'kind': 'Guard', 'fields': {'friend': 'anne'}}]}",
        "things[1].fields.friend: no thing is named \"anne\"; did you mean \"ann\"? (in \"bob\")");
    expect_fault("{'things': [{'scene': 'b'}]}",
                 "b.json:2:11: things[0].scene: a scene can't hold itself: \"a\" holds \"b\" holds \"a\"");
    expect_fault("{'things': [{'scene': 'nowhere'}]}", "there is no scene \"nowhere\"");
    expect_fault("{'things': [{'scene': 'box'}]}", "box.json:1:1: this is a prefab, not a scene");
    expect_fault("{'things': [{'name': 'x'}, {'name': 'x'}]}", "things[1].name: another thing has this name");
    expect_fault("{'things': [{'scene': 'c'}, {'scene': 'c'}, {'kind': 'Guard', 'fields': {'friend': 'x'}}]}",
                 "several things are named \"x\"");
    expect_fault("{'things': [{'kind': 'Guard', 'fields': {'rank': 10}}]}", "rank: 10 must be from 0 to 9");
    expect_fault("{'things': [{'kind': 'Guard', 'fields': {'hp': 3000000000}}]}", "doesn't fit");
    expect_fault("{'things': [{'kind': 'Guard', 'fields': {'mood': 'clam'}}]}", "\"clam\" is unknown");
    expect_fault("{'things': [{'kind': 'Guard', 'fields': {'title': 'Archduke'}}]}",
                 "has 8 bytes, and the limit is 7");
    expect_fault("{'things': [{'kind': 'Guard', 'fields': {'board': [[], [], []]}}]}",
                 "has 3 entries, and the limit is 2");
    expect_fault("{'things': [{'kind': 'Guard', 'fields': {'timer': 1}}]}", "only the game's code");
    expect_fault("{'things': [{'kind': 'Guard', 'fields': {'hp': 2.5}, 'name': 'x'}]}", "a whole number (in");
    put_text("bob.gltf.glb", "");
    expect_fault("{'things': [{'asset': 'bob'}]}", "the nearest is \"bob.gltf\"");
    expect_fault("{'things': [{'kind': 'Chest', 'state': 'opn'}]}", "did you mean \"open\"?");
    expect_fault("{'things': [{'fields': {'hp': 1}}]}", "only a thing with a \"kind\" has fields");
    expect_fault("{'things': [{'solid': 'mesh'}]}", "needs an \"asset\"");
    expect_fault("{'things': [{'position': [0, 0, 0]}]}", "unknown key");
    expect_fault("{'version': 2}", "from a newer Windup");
    expect_fault("{'things': [{'repeat': {'count': [1000, 1, 1000], 'move': [1, 1, 1]}}]}",
                 "more than 250000 copies");
}

Test(placing, a_likely_slip_gets_a_hint) {
    put_json("cell.json", "{'things': [{'name': 'guard'}]}");
    put_json("a.json", "{'things': [{'name': 'gate'}, {'name': 'west', 'scene': 'cell'}]}");
    wu_scene_find(root, load("a"), "guard");
    expect_logged("the nearest is \"west/guard\"");
    put_json("b.json", "{'things': [{'asset': 'cell'}]}");
    load("b");
    expect_logged("cell.json:1:1: this is a scene, not a prefab");
}

Test(placing, a_missing_row_is_named_as_the_scene_is_placed) {
    wu_use_table(root, LootRow, "loot");
    put_json("a.json", "{'things': [{'name': 'bob', 'kind': 'Guard', 'fields': {'loot': 'rung'}}]}");
    load("a");
    expect_logged("the scene \"a\": Guard \"bob\": loot: no table of LootRow in use has a row \"rung\"");
}
