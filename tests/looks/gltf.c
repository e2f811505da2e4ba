/* What glTF's specification says, and what a prefab can ask of a model. */
#include "gltf_file.h"

#include "catalog.h"
#include "model/packed.h"
#include <stdio.h>

TestSuite(gltf, .init = open_stage, .fini = close_stage);

#define ONE_SQUARE "'meshes': [{'primitives': [{" SQUARE "}]}]"
#define ANIMATION(node, path, join) \
    "'animations': [{'name': 'go', 'samplers': [{'input': 3, 'output': 4, 'interpolation': '" join "'}]," \
    "'channels': [{'sampler': 0, 'target': {'node': " #node ", 'path': '" path "'}}]}]"

static const WuPrefab *try_model(const char *members) {
    return keep(wu_prefab_read(write_model("toy.gltf", members), wu_import_model, &problem));
}

static const WuPrefab *model_of(const char *members) {
    const WuPrefab *prefab = try_model(members);
    cr_assert_not_null(prefab, "%s", problem.text);
    return prefab;
}

static WuVec3 place_at(const WuPrefab *prefab, const char *clip, float time, const char *joint) {
    return joint_position(prefab, (WuAnimation){.main = {wu_prefab_clip(prefab, clip), time, 1}}, joint);
}

Test(gltf, a_step_holds_its_value_and_a_track_holds_its_first_until_it_starts) {
    add_square();
    add_floats(1, 1, 2, 3);
    add_floats(3, 5, 0, 0, 7, 0, 0, 9, 0, 0);
    const WuPrefab *prefab =
        model_of("'nodes': [{'name': 'a', 'mesh': 0}]," ONE_SQUARE "," ANIMATION(0, "translation", "STEP"));
    expect_at(place_at(prefab, "go", 0.5f, "a"), 5, 0, 0);
    expect_at(place_at(prefab, "go", 1.99f, "a"), 5, 0, 0);
    expect_at(place_at(prefab, "go", 2.01f, "a"), 7, 0, 0);
}

Test(gltf, a_spline_follows_its_tangents) {
    add_square();
    add_floats(1, 0, 2);
    /* x = t cubed, and y = t. */
    add_floats(3, 9, 9, 9, 0, 0, 0, 0, 1, 0, 12, 1, 0, 8, 2, 0, 9, 9, 9);
    const WuPrefab *prefab = model_of("'nodes': [{'name': 'a', 'mesh': 0}]," ONE_SQUARE
                                      "," ANIMATION(0, "translation", "CUBICSPLINE"));
    for (int i = 0; i < 20; i++) {
        float t = (float)i / 10;
        expect_at(place_at(prefab, "go", t, "a"), t * t * t, t, 0);
    }
}

Test(gltf, a_wide_turn_is_even_and_may_be_stored_as_integers) {
    add_square();
    add_floats(1, 0, 1);
    add_accessor((int16_t[]){0, 0, 0, 32767, 0, 0, 32642, 2856}, 16, 2,
                 "'componentType': 5122, 'normalized': true, 'type': 'VEC4'");
    const WuPrefab *prefab = model_of(
        "'nodes': [{'mesh': 0, 'children': [1]}, {'name': 'tip', 'translation': [10, 0, 0]}]," ONE_SQUARE
        "," ANIMATION(0, "rotation", "LINEAR"));
    for (int i = 0; i < 10; i++) {
        float angle = WU_DEGREES(17) * (float)i;
        expect_at(place_at(prefab, "go", (float)i / 10, "tip"), 10 * cosf(angle), 10 * sinf(angle), 0);
    }
}

Test(gltf, a_nodes_matrix_comes_back_whatever_its_turn_and_mirror) {
    for (int i = 0; i < 40; i++) {
        const int quarters[] = {i % 4, i / 4 % 3, i / 12};
        WuVec3 angles = wu_times(wu_vec3((float)quarters[0], (float)quarters[1], (float)quarters[2]),
                                 i < 36 ? WU_PI / 2 : 0.7f);
        WuMatrix m = wu_matrix_from_transform(
            &(WuTransform){{1, 2, 3}, wu_quaternion_from_angles(angles), {2, i % 2 ? -3 : 3, 4}});
        char json[1024];
        (void)snprintf(json, sizeof json,
                       "'nodes': [{'mesh': 0, 'children': [1], 'matrix': [%f, %f, %f, 0, %f, %f, %f, 0, %f, "
                       "%f, %f, 0, 1, 2, 3, 1]},"
                       "{'name': 'tip', 'translation': [1, 1, 1]}]," ONE_SQUARE,
                       m.x.x, m.x.y, m.x.z, m.y.x, m.y.y, m.y.z, m.z.x, m.z.y, m.z.z);
        add_square();
        const WuPrefab *prefab = model_of(json);
        WuVec3 tip = wu_matrix_point(&m, wu_vec3(1, 1, 1));
        expect_at(place_at(prefab, NULL, 0, "tip"), tip.x, tip.y, tip.z);
        const WuMesh *mesh = prefab->levels[WU_NEAR].meshes;
        const WuVertex *a = &mesh->vertices[mesh->indices[3]], *b = &mesh->vertices[mesh->indices[4]],
                       *c = &mesh->vertices[mesh->indices[5]];
        cr_assert_gt(
            wu_dot(wu_cross(wu_subtract(b->position, a->position), wu_subtract(c->position, a->position)),
                   a->normal),
            0);
    }
}

Test(gltf, a_fan_with_sparse_corners_and_no_normals_is_flat) {
    add_accessor((float[]){0, 0, 0, 1, 0, 0, 1, 1, 0, 9, 9, 9}, 48, 4,
                 "'componentType': 5126, 'type': 'VEC3', 'sparse': {'count': 1, 'values': {'bufferView': 0, "
                 "'byteOffset': 52},"
                 "'indices': {'bufferView': 0, 'byteOffset': 48, 'componentType': 5121}}");
    add_accessor((uint8_t[]){3}, 1, 1, "'componentType': 5121, 'type': 'SCALAR'");
    add_floats(3, 1, 1, -1);
    const WuPrefab *prefab = model_of(
        "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 6}]}]");
    const WuMesh *mesh = prefab->levels[WU_NEAR].meshes;
    cr_assert_eq(mesh->vertex_count, 6);
    expect_at(prefab->low, 0, 0, -1);
    expect_at(mesh->vertices[0].normal, 0, 0, 1);
    expect_at(mesh->vertices[5].normal, -0.707f, 0.707f, 0);
}

Test(gltf, what_isnt_drawn_is_named) {
    add_square();
    const WuPrefab *prefab = model_of(
        "'extensionsUsed': ['KHR_lights_punctual', 'KHR_texture_transform'], 'nodes': [{'mesh': 0}],"
        "'materials': [{'normalTexture': {'index': 0}}], 'meshes': [{'primitives': ["
        "{" SQUARE
        ", 'material': 0, 'targets': [{'POSITION': 1}]}, {'attributes': {'POSITION': 0}, 'mode': 1}]}]");
    cr_assert_not_null(
        strstr(wu_prefab_warning(prefab, 0),
               "toy.gltf is drawn without KHR_lights_punctual, morph targets, normal maps, points and lines"));
    add_square();
    cr_assert_null(wu_prefab_warning(model_of("'nodes': [{'mesh': 0}]," ONE_SQUARE), 0));
}

Test(gltf, a_fault_has_its_line_path_and_cause) {
    static const char *const cases[][2] = {
        {"'extensionsRequired': ['KHR_texture_basisu']",
         "toy.gltf:4:24: extensionsRequired[0]: it needs KHR_texture_basisu"},
        {"'nodes': [{'mesh': 1}]," ONE_SQUARE, "nodes[0].mesh: there is no meshes[1]"},
        {"'scenes': [{'nodes': [0]}], 'nodes': [{'children': [0]}]",
         "nodes[0]: it has two parents, or is within itself"},
        {"'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 2}}]}]",
         "POSITION: this needs 3 numbers"},
        {"'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{" SQUARE ", 'indices': 3}]}]",
         "names vertex 7 of 4"},
        {"'nodes': [{'mesh': 0}]," ONE_SQUARE "," ANIMATION(0, "scale", "LINEAR"),
         "a key of \"\" is out of order"},
        {"'nodes': [{'mesh': 0}]," ONE_SQUARE "," ANIMATION(0, "scale", "CUBICSPLINE"),
         "it has 3 values for 3 times"},
        {"'nodes': [{}]", "toy.gltf: it has no triangles"},
    };
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        add_square();
        add_floats(1, 0, 7, 1);
        add_floats(3, 1, 1, 1, 2, 2, 2, 3, 3, 3);
        cr_assert_null(try_model(cases[i][0]), "%s", cases[i][0]);
        expect_problem(cases[i][1]);
    }
}

Test(gltf, a_scene_gets_each_nodes_extras_and_prefabs_of_its_parts) {
    add_square();
    WuModel *model = wu_import_model(
        write_model("level.gltf",
                    "'scenes': [{'nodes': [2, 0], 'extras': {'music': 'cave'}}], 'nodes': ["
                    "{'name': 'door', 'translation': [5, 0, 0], 'extras': {'kind': 'Door'}, 'children': [1]},"
                    "{'mesh': 0, 'translation': [0, 2, 0]}, {'mesh': 0}]," ONE_SQUARE),
        &problem);
    cr_assert_not_null(model, "%s", problem.text);
    cr_assert_str_eq(model->extras, "{\"music\":\"cave\"}");
    cr_assert_str_eq(model->nodes.items[1].extras, "{\"kind\":\"Door\"}");
    expect_at(model->nodes.items[2].placing.origin, 5, 2, 0);
    const WuPrefab *door = keep(wu_prefab_from_model(model, 1, NULL, &problem)),
                   *rest =
                       keep(wu_prefab_from_model(model, WU_MODEL_NONE, (bool[]){false, true, false}, &problem));
    wu_model_release(model);
    expect_at(door->low, 0, 2, 0);
    expect_at(rest->high, 1, 1, 0);
}

/* In centimetres and with Z up, as some exporters write. The door's hinge is at (1, 0, 0) in metres, and its
 * handle a metre further along X. Its clip lifts it 2 m in 2 s. */
static void write_doorway(void) {
    add_square();
    add_floats(1, 0, 2);
    add_floats(3, 100, 0, 0, 100, 0, 200);
    write_model(
        "doorway.gltf",
        "'nodes': [{'scale': [0.01, 0.01, 0.01], 'rotation': [-0.70710678, 0, 0, 0.70710678], 'children': [1]},"
        "{'name': 'door', 'translation': [100, 0, 0], 'mesh': 0, 'children': [2]},"
        "{'name': 'handle', 'translation': [100, 0, 0]}]," ONE_SQUARE
        "," ANIMATION(1, "translation", "LINEAR"));
}

Test(gltf, hard_64_our_clips_move_a_models_node_in_the_prefabs_own_axes) {
    write_doorway();
    const WuPrefab *prefab = prefab_of("{'model': {'file': 'doorway.gltf', 'scale': 2}, 'clips': {"
                                       "'open': {'length': 1, 'parts': {'door': {'turn': [[0, 0, 0], [0, 90, "
                                       "0]], 'ease': 'linear'}, 'handle': {'move': [[0, 0, 0], [0, 1, 0]]}}},"
                                       "'both': {'from': 'go', 'parts': {'door': {'move': [[0, 0, 3]]}}}}}");
    expect_at(place_at(prefab, NULL, 0, "handle"), 4, 0, 0);
    expect_at(place_at(prefab, "open", 1, "door"), 2, 0, 0);
    expect_at(place_at(prefab, "open", 1, "handle"), 2, 1, -2);
    expect_at(place_at(prefab, "both", 1, "handle"), 4, 2, 3);
    cr_assert_null(
        try_prefab("{'model': 'doorway.gltf', 'clips': {'open': {'length': 1, 'parts': {'dor': {}}}}}"));
    expect_problem("did you mean \"door\"");
}

Test(gltf, a_clip_is_trimmed_and_then_stretched) {
    write_doorway();
    const WuPrefab *prefab =
        prefab_of("{'model': 'doorway.gltf', 'clips': {'end': {'from': 'go', 'trim': [0.5, 1.5]},"
                  "'slow': {'from': 'go', 'trim': [1, 2], 'length': 4}}}");
    expect_near(wu_prefab_clip(prefab, "end")->length, 1);
    expect_at(place_at(prefab, "end", 0, "door"), 1, 0.5f, 0);
    expect_at(place_at(prefab, "end", 1, "door"), 1, 1.5f, 0);
    expect_at(place_at(prefab, "slow", 1, "door"), 1, 1.25f, 0);
    cr_assert_null(try_prefab("{'model': 'doorway.gltf', 'clips': {'end': {'from': 'go', 'trim': [1, 30]}}}"));
    expect_problem("clips.end.trim: this is a start and a later end, in seconds within the clip's 2");
}

static void write_moves(const char *nodes) {
    char json[1024];
    (void)snprintf(json, sizeof json,
                   "'nodes': %s, 'animations': [{'name': 'mixamo.com', 'samplers': [{'input': 0, 'output': "
                   "1}], 'channels': ["
                   "{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}, {'sampler': 0, 'target': "
                   "{'node': 1, 'path': 'translation'}}]}]",
                   nodes);
    add_floats(1, 0, 1);
    add_floats(3, 100, 0, 0, 300, 0, 0);
    write_model("moves.gltf", json);
}

Test(gltf, a_clip_comes_from_a_file_that_has_only_clips) {
    static const char json[] = "{'model': 'doorway.gltf', 'clips': {'slide': {'file': 'moves.gltf'}}}";
    write_doorway();
    write_moves("[{'name': 'tail'}, {'name': 'handle'}]");
    const WuPrefab *prefab = prefab_of(json);
    expect_at(place_at(prefab, "slide", 0.5f, "handle"), 3, 0, 0);
    cr_assert_not_null(strstr(wu_prefab_warning(prefab, 0), "lacks, such as \"tail\""));
    cr_assert_not_null(strstr(wu_prefab_file(prefab, 3), "moves.gltf.bin"));
    write_moves("[{'name': 'tail'}, {'name': 'wing'}]");
    cr_assert_null(try_prefab(json));
    expect_problem("clips.slide.file: the clip moves only nodes that this prefab lacks");
}

Test(gltf, a_part_that_the_file_hides_is_out_of_the_height_and_must_exist) {
    add_square();
    write_model(
        "hero.gltf",
        "'nodes': [{'name': 'body', 'mesh': 0}, {'name': 'pike', 'mesh': 0, 'scale': [1, 5, 1]}]," ONE_SQUARE);
    const WuPrefab *prefab = prefab_of("{'model': {'file': 'hero.gltf', 'hide': ['pike'], 'height': 2}}");
    expect_at(prefab->high, 2, 2, 0);
    cr_assert(prefab->levels[WU_NEAR].triangles == 2 && prefab->spare[WU_NEAR].triangles == 2 &&
              prefab->radius >= 10);
    cr_assert_null(try_prefab("{'model': {'file': 'hero.gltf', 'hide': ['Pike']}}"));
    expect_problem("model.hide[0]: no node of the model is named \"Pike\"; did you mean \"pike\"");
}

Test(gltf, of_very_many_nodes_those_that_the_prefab_names_are_still_parts) {
    char json[1 << 15] = ONE_SQUARE ", 'nodes': [";
    for (int i = 0; i < 400; i++)
        (void)snprintf(json + strlen(json), 100, "{'name': 'n%d', 'mesh': 0, 'translation': [%d, 0, 0]}%s", i,
                       i, i < 399 ? "," : "]");
    add_square();
    write_model("town.gltf", json);
    const WuPrefab *prefab =
        prefab_of("{'model': {'file': 'town.gltf', 'hide': ['n399']}, 'parts': [{'on': 'n7', 'name': 'lamp'}],"
                  "'clips': {'up': {'length': 1, 'parts': {'n300': {'move': [[0, 1, 0]]}}}}}");
    expect_at(prefab->high, 399, 1, 0);
    expect_at(place_at(prefab, "up", 0, "n300"), 300, 1, 0);
    expect_at(place_at(prefab, "up", 0, "lamp"), 7, 0, 0);
}

static bool is_hidden(WuEntity entity, const char *part) {
    WuDrawable drawable = drawn(entity);
    bool hidden[WU_MAX_JOINTS];
    wu_prefab_hidden_parts(drawable.prefab, &drawable.toggled, hidden);
    return hidden[wu_prefab_joint(drawable.prefab, part)];
}

Test(gltf, the_newest_call_on_a_part_rules_until_its_scope_ends) {
    provide("toy", "{'parts': [{'name': 'arm', 'mirror': 'x', 'parts': [{'name': 'hand'}]}, {'name': 'hat', "
                   "'hidden': true}]}");
    WuEntity toy = show_toy("toy", wu_vec3(0, 0, 0));
    WuScope first = wu_scope_open(wu_as(root, toy)), second = wu_scope_open(wu_as(root, toy));
    cr_assert(wu_hide_part(wu_in(root, first), "arm") && wu_show_part(wu_in(root, first), "hat"));
    cr_assert(is_hidden(toy, "hand.1") && is_hidden(toy, "hand.2") && !is_hidden(toy, "hat"));
    cr_assert(wu_show_part(wu_in(root, second), "arm.2"));
    cr_assert(is_hidden(toy, "hand.1") && !is_hidden(toy, "hand.2"));
    long before = allocations;
    for (int i = 0; i < 10000; i++) wu_hide_part(wu_in(root, first), "arm");
    cr_assert(is_hidden(toy, "hand.2") && allocations == before);
    wu_scope_end(root, first);
    cr_assert(!is_hidden(toy, "hand.1") && is_hidden(toy, "hat"));
    expect_no_errors();
    cr_assert_not(wu_hide_part(wu_as(root, toy), "hta"));
    expect_logged("toy has no part \"hta\"; the nearest is \"hat\"");
}

/* A ball of radius 1, as flat triangles that share no vertices. Its top is red and its bottom blue. */
static void write_ball(void) {
    enum { ROWS = 24, COLUMNS = 48, COUNT = ROWS * COLUMNS * 6 };
    static float places[COUNT][3], uvs[COUNT][2];
    for (int i = 0; i < COUNT; i++) {
        static const int downs[] = {0, 1, 1, 0, 1, 0}, rounds[] = {0, 0, 1, 0, 1, 1};
        int row = i / 6 / COLUMNS + downs[i % 6], column = (i / 6 + rounds[i % 6]) % COLUMNS;
        float down = (float)row * WU_PI / ROWS, round = (float)column * 2 * WU_PI / COLUMNS,
              ring = row % ROWS ? sinf(down) : 0;
        memcpy(places[i], (float[]){ring * sinf(round) + 0, cosf(down), ring * cosf(round) + 0},
               sizeof *places);
        uvs[i][0] = i < COUNT / 2 ? 0.25f : 0.75f;
    }
    add_float_array(3, places[0], COUNT * 3);
    add_float_array(2, uvs[0], COUNT * 2);
    write_row("ball.png", (uint32_t[]){0xFF0000FF, 0xFFFF0000}, 2);
    write_model(
        "ball.gltf",
        "'nodes': [{'mesh': 0}], 'images': [{'uri': 'ball.png'}], 'textures': [{'source': 0}],"
        "'materials': [{'doubleSided': true, 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0}]}]");
}

Test(gltf, levels_of_detail_keep_the_shape_and_colours_with_far_fewer_triangles) {
    write_ball();
    const WuPrefab *prefab = prefab_of("{'model': 'ball.gltf'}");
    if (wu_prefab_warning(prefab, 0)) cr_skip_test("%s", wu_prefab_warning(prefab, 0));
    cr_assert_eq(prefab->levels[WU_NEAR].triangles, 24 * 48 * 2);
    cr_assert_lt(prefab->levels[WU_FAR].triangles, 500, "%u", prefab->levels[WU_FAR].triangles);
    cr_assert_lt(prefab->levels[WU_CROWD].triangles, prefab->levels[WU_FAR].triangles);
    /* A dome 100 m across is seen from as near as a hut is, and keeps more. */
    cr_assert_gt(prefab_of("{'model': {'file': 'ball.gltf', 'height': 100}}")->levels[WU_FAR].triangles, 1000);
    const WuMesh *mesh = prefab->levels[WU_CROWD].meshes;
    cr_assert(!mesh->texture && !mesh->two_sided);
    float volume = 0;
    for (const uint32_t *corners = mesh->indices; corners < mesh->indices + mesh->index_count; corners += 3) {
        const WuVertex *vertex = &mesh->vertices[corners[0]];
        volume += wu_dot(vertex->position,
                         wu_cross(mesh->vertices[corners[1]].position, mesh->vertices[corners[2]].position)) /
                  6;
        if (fabsf(vertex->position.y) > 0.5f) cr_assert_gt(vertex->color[vertex->position.y > 0 ? 0 : 2], 200);
    }
    cr_assert_gt(volume, 0.8f * 4 / 3 * WU_PI, "%g", volume);
}

Test(gltf, a_packed_model_has_the_same_levels_of_detail) {
    write_ball();
    const WuPrefab *plain = prefab_of("{'model': 'ball.gltf'}");
    WuModel *model = wu_import_model(wu_prefab_file(plain, 0), &problem);
    FILE *out = fopen(write_bytes("ball.gltf.packed", "", 0), "wb");
    cr_assert(wu_packed_write(model, out) && fclose(out) == 0);
    for (uint32_t i = 0; i < model->files.count; i++) cr_assert_eq(remove(model->files.items[i]), 0);
    wu_model_release(model);
    const WuPrefab *packed = prefab_of("{'model': 'ball.gltf'}");
    for (WuDetail detail = WU_NEAR; detail < WU_DETAIL_COUNT; detail++) {
        const WuMesh *a = plain->levels[detail].meshes, *b = packed->levels[detail].meshes;
        cr_assert(a->vertex_count == b->vertex_count && a->index_count == b->index_count &&
                  a->two_sided == b->two_sided && !a->texture == !b->texture);
        cr_assert_arr_eq(a->vertices, b->vertices, a->vertex_count * sizeof *a->vertices);
        cr_assert_arr_eq(a->indices, b->indices, a->index_count * sizeof *a->indices);
    }
}

Test(gltf, a_skin_that_rests_far_from_how_it_was_bound_is_named) {
    add_square();
    add_floats(1, 0, 1);
    add_floats(3, 0, 0, 0, 1, 0, 0);
    add_accessor((uint8_t[16]){0, 1}, 16, 4, "'componentType': 5121, 'type': 'VEC4'");
    add_floats(4, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    const WuPrefab *prefab =
        model_of("'nodes': [{'mesh': 0, 'skin': 0}, {}, {'rotation': [0, 0, 0.7071, 0.7071]}], 'skins': "
                 "[{'joints': [1, 2]}],"
                 "'meshes': [{'primitives': [{'mode': 5, 'attributes': {'POSITION': 0, 'JOINTS_0': 5, "
                 "'WEIGHTS_0': 6}}]}]," ANIMATION(1, "translation", "LINEAR"));
    cr_assert_not_null(strstr(wu_prefab_warning(prefab, 0), "too thin at some joints"));
}

/* Each file's size differs with `size`, so a save is seen whatever the clock's grain. */
static void write_sign(int size) {
    add_floats(3, 0, 0, 0, 1, 0, 0, 0, (float)size, 0);
    add_accessor((float[64]){0}, 24 * (size_t)size, 3, "'componentType': 5126, 'type': 'VEC2'");
    write_model(
        "sign.gltf",
        "'nodes': [{'mesh': 0}], 'images': [{'uri': 'sign.png'}], 'textures': [{'source': 0}],"
        "'materials': [{'normalTexture': {'index': 0}, 'pbrMetallicRoughness': {'baseColorTexture': {'index': "
        "0}}}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0}]}]");
}

Test(gltf, a_models_file_and_image_reload_live_and_a_broken_one_leaves_the_old) {
    char folder[256];
    (void)snprintf(folder, sizeof folder, "%s", write_json("post.json", "{'model': 'sign.gltf'}"));
    *strrchr(folder, '/') = 0;
    write_sign(1);
    write_row("sign.png", (uint32_t[]){1}, 1);
    WuCatalog *catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = folder}, &problem);
    wu_catalog_set_importer(catalog, wu_import_model);
    WuWorld *game = wu_world_create(
        &(WuWorldDefinition){.loader = wu_catalog_loader(catalog), .logger = capturing_logger()});
    const WuAsset assets[] = {wu_preload(wu_root(game), WU_ASSET_PREFAB, "post"),
                              wu_preload(wu_root(game), WU_ASSET_PREFAB, "sign")};
    expect_logged("sign.gltf is drawn without normal maps");
    cr_assert_not(wu_catalog_reload(catalog, game));
    write_row("sign.png", (uint32_t[]){1, 0x12345678, 0x9ABCDEF0}, 3);
    cr_assert(wu_catalog_reload(catalog, game));
    write_sign(5);
    cr_assert(wu_catalog_reload(catalog, game));
    write_bytes("sign.png", "half saved", 10);
    cr_assert_not(wu_catalog_reload(catalog, game));
    expect_logged("the image sign.png can't be read");
    for (size_t i = 0; i < WU_COUNT(assets); i++) {
        const WuPrefab *prefab = wu_asset_data(game, assets[i]).prefab;
        cr_assert(prefab->high.y == 5 && prefab->levels[WU_NEAR].meshes->texture->width == 3);
    }
    write_row("sign.png", (uint32_t[]){1, 2}, 2);
    cr_assert(wu_catalog_reload(catalog, game) && !wu_catalog_problem(catalog));
    wu_world_destroy(game);
    wu_catalog_close(catalog);
}
