#include "stage.h"

#include <stdio.h>

TestSuite(prefabs, .init = open_stage, .fini = close_stage);

static const WuVertex *first_vertex(const WuPrefab *prefab, uint32_t mesh) {
    return prefab->levels[WU_NEAR].meshes[mesh].vertices;
}

static WuAnimation at(const WuPrefab *prefab, const char *clip, float time) {
    return (WuAnimation){.main = {wu_prefab_clip(prefab, clip), time, 1}};
}

/* Positive if its triangles face outwards. */
static float volume_of(const WuMeshSet *level) {
    float volume = 0;
    const WuMesh *mesh = level->meshes;
    for (const uint32_t *i = mesh->indices; i < mesh->indices + mesh->index_count; i += 3)
        volume += wu_dot(mesh->vertices[i[0]].position,
                         wu_cross(mesh->vertices[i[1]].position, mesh->vertices[i[2]].position)) /
                  6;
    return volume;
}

Test(prefabs, every_solid_is_closed_and_has_its_true_volume) {
    const struct {
        const char *shape;
        float volume;
    } solids[] = {{"'sphere'", 4.189f},
                  {"'dome'", 4.189f},
                  {"'box', 'round': 0", 8},
                  {"'box', 'round': 1", 4.189f},
                  {"'capsule', 'size': [1, 3, 1]", 2.094f},
                  {"'cylinder', 'round': 0", 6.283f},
                  {"'cone'", 2.094f},
                  {"'cone', 'sides': 4", 2.667f},
                  {"'box', 'round': 0, 'taper': 0.5", 4.667f},
                  {"'torus', 'size': [3, 1, 3]", 4.935f},
                  {"'torus', 'size': [3, 1, 3], 'arc': 180", 2.467f},
                  {"'wedge'", 4},
                  {"'star'", 0.980f}};
    for (size_t i = 0; i < WU_COUNT(solids); i++) {
        char json[256];
        /* Away from the origin, where a hole would show in the sum, and with a mirror image. */
        (void)snprintf(json, sizeof json, "{'parts': [{'at': [1, 2, 3], 'mirror': 'x', 'shape': %s%s}]}",
                       solids[i].shape, strstr(solids[i].shape, "size") ? "" : ", 'size': 2");
        const WuPrefab *prefab = prefab_of(json);
        float share = volume_of(&prefab->levels[WU_NEAR]) / 2 / solids[i].volume;
        cr_assert(share > 0.9f && share < 1.01f, "%s: %g", json, share);
        cr_assert_gt(volume_of(&prefab->levels[WU_CROWD]), solids[i].volume * 0.8f, "%s", json);
    }
}

Test(prefabs, parts_are_placed_within_their_parents) {
    const WuPrefab *prefab =
        prefab_of("{'parts': [{'at': [0, 1, 0], 'turn': [0, 90, 0], 'scale': 2, 'parts': ["
                  "{'name': 'nose', 'at': [0, 0, 1], 'shape': 'box', 'size': 0.5, 'offset': [0, 1, 0]}]}]}");
    expect_at(joint_position(prefab, (WuAnimation){0}, "nose"), 2, 1, 0);
    expect_at(prefab->low, 1.5f, 2.5f, -0.5f);
    expect_at(prefab->high, 2.5f, 3.5f, 0.5f);
}

Test(prefabs, copies_share_a_name_and_are_numbered) {
    const WuPrefab *prefab = prefab_of(
        "{'parts': [{'name': 'wheel', 'mirror': 'xz', 'at': [1, 0, 2]},"
        "{'name': 'petal', 'at': [0, 0, 1], 'repeat': {'count': 4, 'turn': [0, 90, 0], 'move': [0, 1, 0]}}]}");
    expect_at(joint_position(prefab, (WuAnimation){0}, "wheel"), 1, 0, 2);
    expect_at(joint_position(prefab, (WuAnimation){0}, "wheel.4"), -1, 0, -2);
    expect_at(joint_position(prefab, (WuAnimation){0}, "petal.2"), 1, 1, 0);
    cr_assert_eq(wu_prefab_joint(prefab, "wheel.5"), -1);
}

Test(prefabs, materials_come_from_the_palette_and_the_parent) {
    const WuPrefab *prefab =
        prefab_of("{'palette': {'eye': {'color': 'red', 'glow': 1}, 'red': '#ff0000'}, 'parts': ["
                  "{'color': 'eye', 'parts': [{'shape': 'box'}, {'shape': 'box', 'opacity': 0.5}]}]}");
    cr_assert_arr_eq(first_vertex(prefab, 0)->color, ((uint8_t[]){255, 0, 0, 255}), 4);
    cr_assert_eq(first_vertex(prefab, 0)->glow, 255);
    cr_assert_eq(first_vertex(prefab, 1)->color[3], 128);
    cr_assert(prefab->levels[WU_NEAR].meshes[1].translucent);
}

Test(prefabs, coarser_levels_drop_small_shapes_unless_told_not_to) {
    const WuPrefab *prefab =
        prefab_of("{'parts': [{'shape': 'box', 'round': 0}, {'shape': 'box', 'round': 0, 'size': 0.05},"
                  "{'shape': 'wedge', 'size': 0.01, 'detail': 'crowd'}]}");
    cr_assert_eq(prefab->levels[WU_MIDDLE].triangles, 12 + 12 + 8);
    cr_assert_eq(prefab->levels[WU_FAR].triangles, 12 + 8);
    cr_assert_eq(prefab->levels[WU_CROWD].triangles, 12 + 8);
}

Test(prefabs, keys_add_to_the_rest_pose_and_a_loop_comes_round) {
    const WuPrefab *prefab =
        prefab_of("{'parts': [{'name': 'leg', 'at': [1, 0, 0], 'mirror': 'x'}], 'clips': {'walk': {'length': "
                  "2, 'loop': true,"
                  "'parts': {'leg': {'move': [[0, 0, 0], [1, 4, 0]], 'ease': 'linear', 'lag': 0.5}}}}}");
    expect_at(joint_position(prefab, at(prefab, "walk", 1), "leg"), 2, 4, 0);
    expect_at(joint_position(prefab, at(prefab, "walk", 1.75f), "leg"), 1.25f, 1, 0);
    expect_at(joint_position(prefab, at(prefab, "walk", 0), "leg.2"), -2, 4, 0);
}

Test(prefabs, timed_keys_can_spin_a_whole_turn_and_hold_the_last_pose) {
    const WuPrefab *prefab = prefab_of("{'parts': [{'name': 'top', 'parts': [{'name': 'rim', 'at': [0, 0, "
                                       "1]}]}], 'clips': {'spin': {'length': 2,"
                                       "'opacity': [1, 0], 'parts': {'top': {'turn': {'1': [0, 360, 0], '0': "
                                       "[0, 0, 0]}, 'ease': 'linear'}}}}}");
    expect_at(joint_position(prefab, at(prefab, "spin", 0.75f), "rim"), -1, 0, 0);
    expect_at(joint_position(prefab, at(prefab, "spin", 1.5f), "rim"), 0, 0, 1);
    expect_near(wu_clip_opacity(at(prefab, "spin", 1.5f).main), 0.25f);
}

Test(prefabs, every_ease_runs_from_one_key_to_the_next) {
    const char *eases[] = {"smooth", "linear", "in", "out", "back", "bounce", "step"};
    const float halfway[] = {0.5f, 0.5f, 0.25f, 0.75f, 1.1f, 0.694f, 0};
    for (size_t i = 0; i < WU_COUNT(eases); i++) {
        char json[256];
        (void)snprintf(json, sizeof json,
                       "{'parts': [{'name': 'a'}], 'clips': {'c': {'length': 1, 'parts': {'a': {'move': [[0, "
                       "0, 0], [1, 0, 0]], 'ease': '%s'}}}}}",
                       eases[i]);
        const WuPrefab *prefab = prefab_of(json);
        expect_near(joint_position(prefab, at(prefab, "c", 0), "a").x, 0);
        expect_near(joint_position(prefab, at(prefab, "c", 0.5f), "a").x, halfway[i]);
        expect_near(joint_position(prefab, at(prefab, "c", 0.9999f), "a").x, i < 6);
    }
}

Test(prefabs, its_radius_covers_what_clips_and_lights_reach) {
    cr_assert_geq(prefab_of("{'parts': [{'name': 'a', 'shape': 'sphere'}], 'clips': {'c': {'length': 1, "
                            "'parts': {'a': {'move': [[0, 0, 0], [0, 9, 0]]}}}}}")
                      ->radius,
                  9.49f);
    expect_near(prefab_of("{'parts': [{'at': [3, 0, 0], 'light': {'range': 8}}]}")->radius, 11);
}

Test(prefabs, lighting_starts_from_a_preset) {
    const WuLighting *lighting = prefab_of("{'lighting': {'from': 'night', 'fog': [1, 2]}}")->lighting;
    cr_assert(lighting->fog_end == 2 && lighting->vignette == wu_night.vignette);
}

Test(prefabs, a_fault_names_its_file_line_path_and_cause) {
    cr_assert_null(try_prefab("{'parts': [\n{},\n{'shape': 'bax'}]}"));
    expect_problem("toy.json:3:");
    expect_problem("parts[1].shape");
    expect_problem("did you mean \"box\"");
}

Test(prefabs, each_kind_of_fault_is_refused_with_its_cause) {
    const char *faults[][2] = {
        {"", "toy.json"},
        {"[]", "object"},
        {"{'parts': [{'shape': 'box'", "toy.json:1"},
        {"{'version': 2, 'bones': 1}", "newer"},
        {"{'parts': [{'colour': '#fff'}]}", "\"color\""},
        {"{'parts': {}}", "list"},
        {"{'parts': [{'at': [1, 2]}]}", "parts[0].at"},
        {"{'parts': [{'at': [1, 2, 1e9]}]}", "parts[0].at"},
        {"{'parts': [{'shape': 'box', 'size': [1, 0, 1]}]}", "at least"},
        {"{'parts': [{'shape': 'box', 'arc': 90}]}", "only a torus or disc"},
        {"{'parts': [{'scale': 0}]}", "parts[0].scale"},
        {"{'parts': [{'scale': 1000, 'parts': [{'scale': 1000}]}]}", "too large"},
        {"{'parts': [{'name': ''}]}", "a name has"},
        {"{'parts': [{'name': 'a\\nb'}]}", "line break"},
        {"{'palette': {'fur': '#fff'}, 'parts': [{'color': 'furr'}]}", "did you mean \"fur\""},
        {"{'palette': {'a': 'b', 'b': 'a'}}", "loop"},
        {"{'palette': {'unused': '#ggg'}}", "palette.unused"},
        {"{'clips': {'walk': {}}}", "length"},
        {"{'parts': [{'name': 'leg'}], 'clips': {'c': {'length': 1, 'parts': {'legs': {}}}}}",
         "did you mean \"leg\""},
        {"{'parts': [{'name': 'a'}], 'clips': {'c': {'length': 1, 'parts': {'a': {'move': {'2': [0, 0, "
         "0]}}}}}}",
         "clip's length"},
        {"{'parts': [{'name': 'a'}], 'clips': {'c': {'length': 1, 'parts': {'a': {'turn': [0, 9, 0]}}}}}",
         "[[x, y, z]]"},
        {"{'parts': [{'name': 'a'}], 'clips': {'c': {'length': 1, 'parts': {'a': {'move': []}}}}}", "no keys"},
        {"{'clips': {'c': {'length': 1, 'cues': {'hit': 2}}}}", "cues.hit"},
        {"{'particles': [{}]}", "either"},
        {"{'particles': [{'rate': 600, 'life': 2}]}", "1000 particles"},
        {"{'particles': [{'count': 1, 'direction': [0, 0, 0]}]}", "zero"},
        {"{'lighting': 'noon'}", "lighting"},
        {"{'model': 'hero.obj'}", "hero.obj"},
        {"{'parts': [{'name': 'a', 'repeat': {'count': 256}}]}", "255 named"},
        {"{'parts': [{'light': {}, 'repeat': {'count': 17}}]}", "16 lights"},
        {"{'parts': [{'repeat': {'count': 8000}, 'parts': [{'repeat': {'count': 8000}, 'parts': [{'repeat': "
         "{'count': 8000}}]}]}]}",
         "8192 parts"},
    };
    for (size_t i = 0; i < WU_COUNT(faults); i++) {
        cr_assert_null(try_prefab(faults[i][0]), "%s", faults[i][0]);
        expect_problem(faults[i][1]);
    }
}

Test(prefabs, deep_nesting_is_refused) {
    char json[1024];
    int length = 0;
    for (int i = 0; i < 68; i++)
        length += snprintf(json + length, sizeof json - (size_t)length, i < 34 ? "{'parts': [" : "]}");
    cr_assert_null(try_prefab(json));
    expect_problem("32 deep");
}

Test(prefabs, a_byte_order_mark_and_windows_line_ends_change_nothing) {
    cr_assert_eq(
        prefab_of("\xEF\xBB\xBF{\r\n'parts': [{'shape': 'wedge'}]\r\n}\r\n")->levels[WU_NEAR].triangles, 8);
}
