/* The files that pin each format, and a glTF as a scene. */
#include "game.h"
#include <stdio.h>

#define FIXTURES SOURCE_DIR "/tests/scenes/fixtures/"

TestSuite(sources, .init = open_game, .fini = close_game);

/* With the first of one text changed into another. */
static void put_fixture(const char *name, const char *fixture, const char *from, const char *to) {
    char text[8192];
    const char *whole = contents_of(fixture, NULL), *at = strstr(whole, from);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - whole), whole, to, at + strlen(from));
    put_json(name, text);
}

/* A thing's key and digest are in saves: were they to change, each saved scene would be placed afresh. */
Test(sources, a_scene_of_version_1_opens_with_the_same_keys_and_digests) {
    put_fixture("a.json", FIXTURES "level-1.json", "", "");
    put_json("cell.json", "{'things': [{'name': 'guard', 'kind': 'Guard'}]}");
    WuScope scene = load("a");
    expect_no_errors();
    const Guard *guard = wu_get(root, Guard, wu_scene_find(root, scene, "east/guard"));
    cr_assert(wu_group_count(root, NULL) == 9 && guard->hp == 9 &&
              wu_same(guard->friend, wu_scene_find(root, scene, "bob")));
    cr_assert(ground(10, 6) == 2 && ground(4, 0) == 3 && ground(0.5f, 6.5f) == 1);
    const WuSceneData *data = wu_asset_data(world, wu_preload(root, WU_ASSET_SCENE, "a")).scene;
    uint64_t digest = data->digest, of_data = 0;
    for (uint32_t i = 0; i < data->thing_count; i++) of_data += data->things[i].data_digest;
    cr_assert_eq(of_data, 0x2762ae39d7076943u, "it is 0x%llx", (unsigned long long)of_data);
    cr_assert_eq(digest, 0xe071d195dba0e8b9u, "it is 0x%llx", (unsigned long long)digest);
    save_and_continue(NULL);
}

static const WuPrefab *prefab_of(WuEntity entity) {
    return wu_asset_data(world, wu_asset_of(root, entity)).prefab;
}

Test(sources, a_gltf_gives_scenery_solids_and_things_by_its_extras) {
    put_fixture("a.gltf", FIXTURES "level-1.gltf", "", "");
    WuScope scene = load("a");
    expect_no_errors();
    WuEntity bob = wu_scene_find(root, scene, "Bob"), torch = wu_scene_find(root, scene, "Torch");
    const Guard *guard = wu_get(root, Guard, bob);
    cr_assert(guard->hp == 7 && guard->asleep && guard->tint.r == 1 && guard->route[0].z == 2);
    cr_assert(wu_same(guard->friend, wu_scene_find(root, scene, "Start")) &&
              wu_same(wu_parent(root, torch), bob));
    expect_at(torch, 2, 2, 5);
    cr_assert(prefab_of(bob)->levels[WU_NEAR].triangles == 24 && prefab_of(bob)->high.y == 2);
    cr_assert_eq(
        wu_asset_data(world, wu_preload(root, WU_ASSET_PREFAB, "a#")).prefab->levels[WU_NEAR].triangles, 24);
    cr_assert(ground(5, 0) == 1 && fabsf(ground(21.3f, 0) - 2) < 0.001f && ground(20.9f, 0.9f) == 0 &&
              fabsf(ground(0, 5) - 4) < 0.001f);
    cr_assert_eq(wu_count(root, Coin), 2);
    for (WuWalk walk = wu_walk(root, Coin); wu_next(&walk);)
        cr_assert_str_eq(wu_asset_address(world, wu_asset_of(root, walk.entity)), "a#8");
    cr_assert_eq(wu_scene_lighting(world, &wu_daylight).sky.b, wu_night.sky.b);
    save_and_continue(NULL);

    put_json("cellar.json", "{'things': []}");
    WuEntity walker = wu_show(root, Coin, {0}, .position = {-18.1f, 0, 0});
    play(1);
    wu_body(root, walker, .radius = 0.05f);
    play(10);
    cr_assert_str_eq(wu_scene_address(root, scene), "cellar");
}

Test(sources, a_gltf_is_rebuilt_live_and_can_be_nested) {
    put_fixture("a.gltf", FIXTURES "level-1.gltf", "", "");
    put_json("b.json",
             "{'things': [{'name': 'wing', 'scene': 'a', 'at': [0, 10, 0], 'fields': {'Bob': {'hp': 1}}}]}");
    WuScope scene = load("b");
    WuEntity bob = wu_scene_find(root, scene, "wing/Bob");
    cr_assert(wu_get(root, Guard, bob)->hp == 1 && ground(5, 0) == 11);
    put_fixture("a.gltf", FIXTURES "level-1.gltf", "[10, 0.5, 10]", "[10, 1.5, 10]");
    wu_catalog_reload(catalog, world);
    play(1);
    cr_assert(ground(5, 0) == 12 && wu_shown(root, bob));
    expect_no_errors();
}

Test(sources, a_fault_in_a_gltf_names_the_node) {
    static const char *const cases[][3] = {
        {"\"Guard\"", "\"Gaurd\"",
         "a.gltf: node \"Bob\": kind: the game has no kind \"Gaurd\"; did you mean \"Guard\"?"},
        {"\"hp\": 7", "\"hq\": 7", "a.gltf: node \"Bob\": fields.hq: Guard has no such field"},
        {"\"friend\": \"Start\"", "\"friend\": \"Stat\"",
         "node \"Bob\": fields.friend: no thing is named \"Stat\""},
        {"\"asset\": \"box\"", "\"asset\": \"bx\"", "there is no prefab \"bx\""},
        {"\"asset\": \"box\"", "\"scene\": \"a\"", "a scene can't hold itself"},
        {"{\"solid\": \"mesh\"}", "{\"Solid\": \"mesh\"}",
         "node \"Walls\": \"Solid\" is unknown; did you mean \"solid\"?"},
        {"{\"solid\": \"mesh\"}", "{\"solid\": \"mash\"}", "node \"Walls\": solid: \"mash\" is unknown"},
    };
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        relaunch(false, 0);
        put_fixture("a.gltf", FIXTURES "level-1.gltf", cases[i][0], cases[i][1]);
        cr_assert_not(wu_scene_ready(root, load("a")));
        expect_logged(cases[i][2]);
    }
}
