#include "stage.h"

#include <stb_image_write.h>
#include <stdio.h>

TestSuite(models, .init = open_stage, .fini = close_stage);

/* One triangle, 2 m tall. Its top follows the bone "Hand", which "Armature|Walking" moves 1 m along X. */
static const struct {
    float positions[9], uvs[6], weights[12];
    uint8_t joints[12];
    float unbind[32], times[2], moves[6];
} buffer = {{0, 0, 0, 1, 0, 0, 0, 2, 0},
            {0, 0, 1, 0, 0, 1},
            {1, 0, 0, 0, 1, 0, 0, 0, 0.25f, 0.75f, 0, 0},
            {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0},
            {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1},
            {0, 2},
            {0, 2, 0, 1, 2, 0}};

/* The mesh's node has the bone's name, as Blender allows. The %s is where its buffer is. */
#define GLTF \
    "{'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_texture_transform'], 'scene': 0, 'scenes': " \
    "[{'nodes': [0, 1]}]," \
    "'nodes': [{'name': 'Hand', 'mesh': 0, 'skin': 0}, {'name': 'Hips', 'children': [2]}, {'name': 'Hand', " \
    "'translation': [0, 2, 0]}]," \
    "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 4}]," \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'WEIGHTS_0': 2, 'JOINTS_0': " \
    "3}, 'material': 0}]}]," \
    "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions': " \
    "{'KHR_texture_transform':" \
    "{'offset': [0.1, 0.2], 'scale': [2, 3], 'rotation': 1.5707963}}}}}]," \
    "'textures': [{'source': 0}], 'images': [{'uri': 'red%%20skin.png'}]," \
    "'animations': [{'name': 'Armature|Walking', 'samplers': [{'input': 5, 'output': 6}]," \
    "'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}]," \
    "'buffers': [{%s'byteLength': 280}], 'bufferViews': [{'buffer': 0, 'byteLength': 280}], 'accessors': [" \
    "{'bufferView': 0, 'byteOffset': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}," \
    "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}," \
    "{'bufferView': 0, 'byteOffset': 60, 'componentType': 5126, 'count': 3, 'type': 'VEC4'}," \
    "{'bufferView': 0, 'byteOffset': 108, 'componentType': 5121, 'count': 3, 'type': 'VEC4'}," \
    "{'bufferView': 0, 'byteOffset': 120, 'componentType': 5126, 'count': 2, 'type': 'MAT4'}," \
    "{'bufferView': 0, 'byteOffset': 248, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'}," \
    "{'bufferView': 0, 'byteOffset': 256, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}]}"

static void write_image(void) {
    stbi_write_png(write_bytes("red skin.png", "", 0), 1, 1, 4, (uint8_t[]){255, 0, 0, 255}, 0);
}

static const char *write_gltf(size_t buffer_size) {
    char json[4096];
    (void)snprintf(json, sizeof json, GLTF, "'uri': 'arm.bin', ");
    write_bytes("arm.bin", &buffer, buffer_size);
    return write_json("arm.gltf", json);
}

static const WuPrefab *read_model(const char *path) {
    return keep(wu_prefab_read(path, wu_import_model, &problem));
}

static const WuVertex *top_of(const WuPrefab *prefab) {
    const WuVertex *vertex = prefab->levels[WU_NEAR].meshes->vertices;
    while (vertex->position.y < prefab->high.y) vertex++;
    return vertex;
}

Test(models, a_gltf_file_brings_its_skin_texture_and_clips) {
    write_image();
    const WuPrefab *prefab = read_model(write_gltf(sizeof buffer));
    cr_assert_not_null(prefab, "%s", problem.text);
    const WuMesh *mesh = prefab->levels[WU_MIDDLE].meshes;
    cr_assert(mesh->skinned && mesh->index_count == 3 && mesh->texture->pixels[0] == 255);
    const WuVertex *top = top_of(prefab);
    expect_at(top->position, 0, 2, 0);
    expect_near(top->uv.x, 3.1f);
    expect_near(top->uv.y, 0.2f);
    cr_assert_eq(top->joints[0], wu_prefab_joint(prefab, "Hand"));
    cr_assert(top->weights[0] == 191 && top->weights[1] == 64);
    expect_at(joint_position(prefab, (WuAnimation){.main = {wu_prefab_clip(prefab, "Walking"), 1, 1}}, "Hand"),
              0.5f, 2, 0);
}

Test(models, a_prefab_sizes_a_model_renames_its_clips_and_puts_parts_on_its_joints) {
    write_image();
    write_gltf(sizeof buffer);
    provide("hero", "{'model': {'file': 'arm.gltf', 'height': 1}, 'parts': [{'name': 'tip', 'on': 'Hand', "
                    "'at': [0, 1, 0]}],"
                    "'clips': {'reach': {'from': 'Walking', 'length': 0.5, 'cues': {'hit': 0.25}}}}");
    WuEntity hero = show_toy("hero", wu_vec3(0, 0, 0));
    cr_assert(wu_play_clip(wu_as(root, hero), "reach", 0));
    step(15);
    expect_notes("hit@15");
    expect_at(joint_position(drawn(hero).prefab, drawn(hero).animation, "tip"), 0.25f, 2, 0);
    cr_assert_null(try_prefab("{'model': 'arm.gltf', 'clips': {'walk': {'from': 'Walkin'}}}"));
    expect_problem("did you mean \"Walking\"");
}

Test(models, a_model_stands_in_with_the_originals_height_clips_and_parts) {
    char original[256];
    (void)snprintf(original, sizeof original, "%s",
                   write_json("hero.json", "{'parts': [{'name': 'hand', 'shape': 'box', 'at': [0, 3.5, 0]}, "
                                           "{'name': 'tail', 'at': [0, 1, -1]}],"
                                           "'clips': {'run': {'length': 1, 'loop': true}, 'flinch': {'length': "
                                           "0.3, 'cues': {'ouch': 0.1}}}}"));
    write_image();
    const WuPrefab *prefab =
        keep(wu_prefab_read_as(write_gltf(sizeof buffer), original, wu_import_model, &problem));
    cr_assert_not_null(prefab, "%s", problem.text);
    const WuClip *run = wu_prefab_clip(prefab, "run"), *flinch = wu_prefab_clip(prefab, "flinch");
    expect_at(joint_position(prefab, (WuAnimation){.main = {run, 1, 1}}, "hand"), 1, 4, 0);
    expect_at(joint_position(prefab, (WuAnimation){0}, "tail"), 0, 1, -1);
    cr_assert(run->loop && !flinch->loop && !flinch->track_count && flinch->cue_count == 1);
}

Test(models, a_glb_file_that_is_cut_short_anywhere_is_refused) {
    uint32_t file[1024] = {0x46546C67, 2, 0, 0, 0x4E4F534A};
    char *json = (char *)&file[5];
    uint32_t length = (uint32_t)snprintf(json, 3000, GLTF "   ", "") / 4 * 4;
    for (char *quote = json; (quote = strchr(quote, '\''));) *quote = '"';
    memcpy(json + length, (uint32_t[]){sizeof buffer, 0x004E4942}, 8);
    memcpy(json + length + 8, &buffer, sizeof buffer);
    file[3] = length;
    file[2] = 28 + length + sizeof buffer;
    write_image();
    cr_assert_not_null(read_model(write_bytes("arm.glb", file, file[2])), "%s", problem.text);
    for (uint32_t size = 0; size < file[2]; size += 7) {
        cr_assert_null(read_model(write_bytes("arm.glb", file, size)));
        expect_problem("arm.glb: it is cut short");
    }
}

Test(models, a_short_buffer_and_a_missing_or_broken_image_are_named) {
    cr_assert_null(read_model(write_gltf(sizeof buffer)));
    expect_problem("red skin.png");
    write_bytes("red skin.png", "not a picture", 13);
    cr_assert_null(read_model(write_gltf(sizeof buffer)));
    expect_problem("can't be read");
    write_image();
    cr_assert_null(read_model(write_gltf(100)));
    expect_problem("its buffer is cut short at 100");
}

#ifndef WU_HAS_ASSIMP

Test(models, a_build_without_assimp_says_so) {
    cr_assert_null(read_model(write_bytes("sail.fbx", "FBX", 3)));
    expect_problem("without assimp");
}

#else

/* assimp 5.2 leaks some of its parser's memory when it refuses a file. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer looks for this name. */
const char *__lsan_default_suppressions(void) { return "leak:libassimp"; }
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
const char *__lsan_default_options(void) { return "print_suppressions=0"; }

/* In centimetres: a triangle 2 m tall, whose node rises 1 m in a second. */
static const char fbx[] =
    "; FBX 7.4.0 project file\n"
    "FBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n  P: 'UnitScaleFactor', 'double', 'Number', '', 1\n }\n}\n"
    "Objects: {\n"
    " Geometry: 1, 'Geometry::sail', 'Mesh' {\n"
    "  Vertices: *9 {\n a: 0,0,0,100,0,0,0,200,0\n }\n  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
    " Model: 2, 'Model::sail', 'Mesh' {\n  Version: 232\n }\n"
    " AnimationStack: 3, 'AnimStack::hoist', '' {\n }\n"
    " AnimationLayer: 4, 'AnimLayer::base', '' {\n }\n"
    " AnimationCurveNode: 5, 'AnimCurveNode::T', '' {\n }\n"
    " AnimationCurve: 6, 'AnimCurve::', '' {\n"
    "  KeyTime: *2 {\n a: 0,46186158000\n }\n  KeyValueFloat: *2 {\n a: 0,100\n }\n }\n"
    "}\n"
    "Connections: {\n C: 'OO',2,0\n C: 'OO',1,2\n C: 'OO',4,3\n C: 'OO',5,4\n"
    " C: 'OP',5,2,'Lcl Translation'\n C: 'OP',6,5,'d|Y'\n}\n";

Test(models, an_fbx_file_comes_in_metres_with_its_node_animation) {
    const WuPrefab *prefab = read_model(write_json("sail.fbx", fbx));
    cr_assert_not_null(prefab, "%s", problem.text);
    expect_at(prefab->high, 1, 2, 0);
    const WuClip *hoist = wu_prefab_clip(prefab, "hoist");
    expect_near(hoist->length, 1);
    expect_at(joint_position(prefab, (WuAnimation){.main = {hoist, 0.5f, 1}}, "sail"), 0, 0.5f, 0);
}

Test(models, an_fbx_file_that_is_cut_short_is_refused) {
    for (size_t size = 0; size < sizeof fbx - 2; size += 5) {
        char cut[sizeof fbx] = {0};
        cr_assert_null(read_model(write_json("sail.fbx", memcpy(cut, fbx, size))), "at %zu bytes", size);
        expect_problem("sail.fbx: ");
    }
}

#endif
