/* Prefabs that hold others, and that are solid. */
#include "game.h"

TestSuite(prefabs, .init = open_game, .fini = close_game);

#define CRATE(solid) \
    "{'solid': " solid ", 'parts': [{'shape': 'box', 'size': 2, 'round': 0, 'at': [0, 1, 0]}," \
    "{'name': 'lid', 'shape': 'box', 'size': 1, 'round': 0, 'at': [0, 2.5, 0]}, {'shape': 'box', 'size': 9, " \
    "'additive': true}]}"

static WuEntity show(const char *address, float x) {
    WuEntity entity = wu_show(root, WuScenery, {0}, .asset = address, .position = {x, 0, 0});
    play(1);
    return entity;
}

static const WuPrefab *prefab_at(const char *address) {
    return wu_asset_data(world, wu_preload(root, WU_ASSET_PREFAB, address)).prefab;
}

Test(prefabs, an_entity_is_solid_as_its_prefab_says_wherever_it_goes) {
    put_json("boxed.json", CRATE("'box'"));
    put_json("meshed.json", CRATE("'mesh'"));
    put_json("open.json", CRATE("{'by': 'box', 'without': ['lid']}"));
    WuEntity boxed = show("boxed", 0);
    show("meshed", 10);
    show("open", 20);
    wu_show(root, WuScenery, {0}, .asset = "meshed", .position = {30, 0, 0}, .scale = 2);
    play(1);
    cr_assert(ground(0.9f, 0) == 3 && ground(1.1f, 0) == 0 && ground(10.9f, 0) == 2 && ground(10, 0) == 3);
    cr_assert(ground(20, 0) == 2 && ground(31.9f, 0) == 4);
    wu_set_position(root, boxed, wu_vec3(0, 0, 50));
    play(1);
    cr_assert(ground(0, 0) == 0 && ground(0, 50) == 3);
    save_and_continue(NULL);
    wu_hide(root, boxed);
    play(1);
    cr_assert_eq(ground(0, 50), 0);
    expect_no_errors();
}

Test(prefabs, solids_follow_a_live_edit_and_a_scene_can_overrule_them) {
    put_json("crate.json", CRATE("false"));
    put_json("a.json", "{'things': [{'asset': 'crate'}, {'asset': 'crate', 'solid': false, 'at': [10, 0, 0]},"
                       "{'asset': 'crate', 'solid': 'mesh', 'at': [20, 0, 0]}]}");
    load("a");
    cr_assert(ground(0, 0) == 0 && ground(20.9f, 0) == 2);
    edit("crate.json", CRATE("'box'"));
    cr_assert(ground(0.9f, 0) == 3 && ground(10, 0) == 0 && ground(20.9f, 0) == 2);
    edit("crate.json", "{'parts': [{'shape': 'box', 'size': 10}]}");
    cr_assert(ground(0, 0) == 0 && ground(20.9f, 0) == 5);
}

Test(prefabs, copies_of_a_solid_mesh_are_kept_and_saved_once) {
    put_json("ball.json", "{'solid': 'mesh', 'parts': [{'shape': 'sphere', 'at': [0, 0.5, 0]}]}");
    WuEntity first = show("ball", 0);
    size_t bytes = wu_census(world).bytes, triangles = prefab_at("ball")->levels[WU_NEAR].triangles;
    for (int i = 1; i < 20; i++) show("ball", 2 * (float)i);
    cr_assert(triangles > 500 && wu_census(world).bytes < bytes + triangles * 100);
    WuSave *save = wu_save_capture_whole(world, NULL, NULL);
    const WuSavePart *solid = wu_save_find_part(wu_save_find_part(&save->root, "owned"), "solid");
    cr_assert_leq(wu_save_find_part(solid, "corners")->count, triangles * 9);
    wu_save_destroy(save);
    save_and_continue(NULL);
    wu_hide(root, first);
    play(1);
    cr_assert(ground(0, 0) == 0 && ground(38, 0) > 0.99f);
}

Test(prefabs, a_part_holds_a_prefab_with_its_light_particles_solids_and_idle_clip) {
    put_json(
        "lamp.json",
        "{'solid': 'box', 'parts': [{'shape': 'box', 'size': 1, 'round': 0, 'at': [0, 0.5, 0], 'light': {}},"
        "{'name': 'vane', 'at': [0, 1, 0]}], 'particles': [{'rate': 1, 'part': 'vane'}],"
        "'clips': {'idle': {'length': 2, 'loop': true, 'parts': {'vane': {'move': [[0, 0, 0], [0, 4, 0]]}}}}}");
    put_json("gate.json", "{'parts': [{'prefab': 'lamp.json', 'at': [3, 0, 0], 'scale': 2, 'mirror': 'x'},"
                          "{'name': 'sign', 'hidden': true, 'prefab': 'lamp.json'}]}");
    put_json("yard.json", "{'parts': [{'prefab': 'gate.json', 'turn': [0, 90, 0]}]}");
    const WuPrefab *lamp = prefab_at("lamp"), *gate = prefab_at("gate");
    cr_assert(gate->levels[WU_NEAR].triangles == 2 * lamp->levels[WU_NEAR].triangles &&
              gate->spare[WU_NEAR].triangles);
    cr_assert(gate->high.x == 4 && gate->low.x == -4 && gate->high.y == 2 && gate->lights[1].position.x == -3);
    WuMatrix joints[WU_MAX_JOINTS];
    wu_prefab_pose(gate, &(WuAnimation){.main = {wu_prefab_clip(gate, "idle"), 1}}, joints);
    cr_assert_lt(wu_distance(joints[gate->emitters[0].joint].origin, wu_vec3(3, 10, 0)), 0.001f);
    show("yard", 0);
    cr_assert(ground(0, 3) == 2 && ground(0, -3) == 2 && ground(0, 0) == 0);
    edit("lamp.json", "{'solid': 'box', 'parts': [{'shape': 'box', 'size': 1, 'at': [0, 2, 0]}]}");
    cr_assert_float_eq(ground(0, 3), 5, 0.001);
    expect_no_errors();
}

Test(prefabs, a_part_holds_a_model) {
    put_text("a.gltf", contents_of(SOURCE_DIR "/tests/scenes/fixtures/level-1.gltf", NULL));
    put_json("two.json", "{'parts': [{'model': 'a.gltf'}, {'model': {'file': 'a.gltf', 'hide': ['Walls'], "
                         "'height': 1}, 'at': [0, 50, 0]}]}");
    const WuPrefab *model = prefab_at("a"), *two = prefab_at("two");
    cr_assert_eq(two->levels[WU_NEAR].triangles, 2 * model->levels[WU_NEAR].triangles - 24);
    cr_assert_float_eq(two->high.y, 51, 0.001);
    expect_no_errors();
}

Test(prefabs, faults_are_named) {
    static const char *const cases[][2] = {
        {"{'parts': [{'prefab': 'b.json'}]}", "b.json:1:23: parts[0].prefab: a prefab can't hold itself"},
        {"{'parts': [{'prefab': 'box'}]}", "give a file with its extension"},
        {"{'parts': [{'prefab': 'none.json'}]}", "none.json"},
        {"{'solid': 'box'}", "there is no shape to be solid by"},
        {CRATE("'cube'"), "\"cube\" is unknown"},
        {CRATE("{'by': 'mesh', 'without': ['lit']}"), "did you mean \"lid\"?"},
    };
    put_json("b.json", "{'parts': [{'prefab': './a.json'}]}");
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        relaunch(false, 0);
        put_json("a.json", cases[i][0]);
        cr_assert_null(prefab_at("a"));
        expect_logged(cases[i][1]);
    }
}
