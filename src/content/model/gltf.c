/* A glTF file from the top: its container, extensions, nodes and skins. */
#include "gltf.h"

#include "gltf_reader.h"
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FURTHEST 1e12f
#define DRACO "KHR_draco_mesh_compression"

enum { GLB_HEADING = 12, CHUNK_HEADING = 8 };

static size_t size_at(const char *at) {
    const uint8_t *bytes = (const uint8_t *)at;
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16 | (size_t)bytes[3] << 24;
}

/* A .glb is a heading, a chunk of JSON and perhaps one of bytes. Each says its size. Gives the JSON. */
static const char *open_glb(WuGltf *gltf, WuBytes file, WuProblem *problem) {
    const char *path = gltf->model->path;
    const size_t start = GLB_HEADING + CHUNK_HEADING;
    size_t stated = file.size >= GLB_HEADING && size_at(file.data + 8) > start ? size_at(file.data + 8) : start;
    if (file.size < stated) {
        wu_problem(problem, "%s: it is cut short, at %zu bytes of at least %zu", path, file.size, stated);
        return NULL;
    }
    size_t length = size_at(file.data + GLB_HEADING);
    if (size_at(file.data + 4) != 2 || memcmp(file.data + start - 4, "JSON", 4) != 0 ||
        length > file.size - start) {
        wu_problem(problem, "%s: this is no glTF 2.0 file, or its heading is damaged", path);
        return NULL;
    }
    char *next = file.data + start + length;
    size_t left = file.size - start - length;
    if (left >= CHUNK_HEADING && memcmp(next + 4, "BIN", 4) == 0 && size_at(next) <= left - CHUNK_HEADING)
        gltf->chunk = (WuGltfBytes){(const uint8_t *)next + CHUNK_HEADING, size_at(next)};
    *next = 0;
    return file.data + start;
}

static bool is_known(const char *extension) {
    static const char *const known[] = {"KHR_texture_transform", "KHR_mesh_quantization", "KHR_materials_unlit",
                                        "KHR_materials_emissive_strength",
                                        "KHR_materials_pbrSpecularGlossiness"};
    for (size_t i = 0; i < WU_COUNT(known); i++)
        if (strcmp(extension, known[i]) == 0) return true;
    return false;
}

/* True if it was refused for Draco. */
static bool read_heading(WuGltf *gltf) {
    WuJson version = wu_json_required(wu_json_required(gltf->root, "asset"), "version");
    if (strncmp(wu_json_text(version, "2.", SIZE_MAX), "2.", 2) != 0)
        wu_json_fail(version, "only glTF 2.0 is read; export it again");
    for (WuJson item = {0}; wu_json_next_item(wu_json_member(gltf->root, "extensionsRequired"), &item);) {
        const char *name = wu_json_text(item, "", SIZE_MAX);
        if (is_known(name)) continue;
        wu_json_fail(item, "it needs %.100s, which Windup can't read; export it without that", name);
        return strcmp(name, DRACO) == 0;
    }
    for (WuJson item = {0}; wu_json_next_item(wu_json_member(gltf->root, "extensionsUsed"), &item);) {
        const char *name = wu_json_text(item, "", SIZE_MAX);
        if (!is_known(name) && strcmp(name, DRACO) != 0) wu_model_leave_out(gltf->model, name);
    }
    return false;
}

static const char *read_extras(const WuGltf *gltf, WuJson object) {
    WuJson extras = wu_json_member(object, "extras");
    size_t size = wu_json_is_object(extras) ? json_dumpb(extras.value, NULL, 0, JSON_COMPACT) : 0;
    char *text = size ? wu_model_allocate(gltf->model, size + 1, 1) : NULL;
    return size && wu_gltf_did(gltf, extras, text) && json_dumpb(extras.value, text, size, JSON_COMPACT) ? text
                                                                                                         : "";
}

/* glTF's matrices go column by column. */
static WuMatrix matrix_of(const float *m) {
    return (WuMatrix){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

static WuTransform read_transform(WuJson node) {
    float m[16] = {0}, turn[4] = {0, 0, 0, 1};
    if (wu_json_floats(wu_json_member(node, "matrix"), m, 16, -FURTHEST, FURTHEST)) {
        WuMatrix matrix = matrix_of(m);
        return wu_model_transform(&matrix);
    }
    wu_json_floats(wu_json_member(node, "rotation"), turn, 4, -2, 2);
    WuQuaternion rotation = {turn[0], turn[1], turn[2], turn[3]};
    return (WuTransform){
        wu_json_vec3(wu_json_member(node, "translation"), wu_vec3(0, 0, 0), -FURTHEST, FURTHEST),
        wu_quaternion_mix(rotation, rotation, 0),
        wu_json_vec3(wu_json_member(node, "scale"), wu_vec3(1, 1, 1), -FURTHEST, FURTHEST)};
}

/* A node that isn't `shown` is outside the scene, and is read only because a skin may use it. */
static void read_node(WuGltf *gltf, WuJson node, uint32_t parent, uint32_t depth, bool shown) {
    WuModel *model = gltf->model;
    if (!wu_json_present(node)) return;
    if (gltf->nodes[node.index]) wu_json_fail(node, "it has two parents, or is within itself");
    if (depth == WU_MAX_MODEL_DEPTH)
        wu_json_fail(node, "nodes are nested more than %d deep", WU_MAX_MODEL_DEPTH);
    WuModelNode added = {.name = wu_model_text(model, wu_json_text(wu_json_member(node, "name"), "", SIZE_MAX)),
                         .extras = shown ? read_extras(gltf, node) : "",
                         .parent = parent,
                         .mesh = shown ? wu_gltf_mesh(gltf, wu_json_member(node, "mesh")) : WU_MODEL_NONE,
                         .skin = WU_MODEL_NONE,
                         .rest = read_transform(node)};
    if (!added.name || !wu_list_add(&model->nodes, added)) wu_json_fail(node, "out of memory");
    gltf->nodes[node.index] = model->nodes.count;
    for (WuJson child = {0}; wu_json_next_item(wu_json_member(node, "children"), &child);)
        read_node(gltf, wu_gltf_item(gltf, "nodes", child), gltf->nodes[node.index] - 1, depth + 1, shown);
}

/* Those that are no node's child, and haven't been read. */
static void read_other_roots(WuGltf *gltf, bool shown) {
    WuJson nodes = wu_json_member(gltf->root, "nodes");
    bool is_child[WU_MAX_MODEL_NODES] = {false};
    for (WuJson node = {0}; wu_json_next_item(nodes, &node);) {
        for (WuJson child = {0}; wu_json_next_item(wu_json_member(node, "children"), &child);) {
            WuJson named = wu_gltf_item(gltf, "nodes", child);
            if (wu_json_present(named)) is_child[named.index] = true;
        }
    }
    for (WuJson node = {0}; wu_json_next_item(nodes, &node);)
        if (!is_child[node.index] && !gltf->nodes[node.index]) read_node(gltf, node, WU_MODEL_NONE, 0, shown);
}

static void read_scene(WuGltf *gltf) {
    WuJson scenes = wu_json_member(gltf->root, "scenes"), chosen = wu_json_member(gltf->root, "scene");
    WuJson scene = chosen.value ? wu_gltf_item(gltf, "scenes", chosen) : wu_json_item(scenes, 0);
    if (wu_json_item_count(scenes, UINT32_MAX) > 1) wu_model_leave_out(gltf->model, "its other scenes");
    gltf->model->extras = read_extras(gltf, scene);
    for (WuJson root = {0}; wu_json_next_item(wu_json_member(scene, "nodes"), &root);)
        read_node(gltf, wu_gltf_item(gltf, "nodes", root), WU_MODEL_NONE, 0, true);
    if (!scene.value) read_other_roots(gltf, true);
}

/* Bones past WU_MAX_MODEL_BONES are dropped here: a vertex that used one has been refused. */
static uint32_t read_skin(WuGltf *gltf, WuJson reference) {
    WuModel *model = gltf->model;
    WuJson skin = wu_gltf_item(gltf, "skins", reference), joints = wu_json_required(skin, "joints");
    if (!wu_json_present(skin)) return WU_MODEL_NONE;
    if (gltf->skins[skin.index]) return gltf->skins[skin.index] - 1;
    uint32_t count = wu_json_item_count(joints, WU_MAX_MODEL_NODES);
    WuGltfArray unbinds = wu_gltf_finite_array(gltf, wu_json_member(skin, "inverseBindMatrices"), 16);
    if (unbinds.numbers && unbinds.count < count)
        wu_json_fail(skin, "it has %u matrices for %u joints", (unsigned)unbinds.count, (unsigned)count);
    if (count > WU_MAX_MODEL_BONES) count = WU_MAX_MODEL_BONES;
    WuModelBone *bones = wu_model_allocate(model, count, sizeof *bones);
    if (!bones || !wu_list_add(&model->skins, (WuModelSkin){bones, count})) wu_json_fail(skin, "out of memory");
    for (uint32_t i = 0; bones && i < count; i++) {
        WuJson node = wu_gltf_item(gltf, "nodes", wu_json_item(joints, i));
        if (!wu_json_present(node)) break;
        if (!gltf->nodes[node.index]) read_other_roots(gltf, false);
        if (!gltf->nodes[node.index]) wu_json_fail(node, "it is within itself");
        bones[i] = (WuModelBone){gltf->nodes[node.index] - 1,
                                 unbinds.numbers ? matrix_of(unbinds.numbers + (size_t)i * 16) : wu_identity};
    }
    gltf->skins[skin.index] = model->skins.count;
    return model->skins.count - 1;
}

static void read_skins(WuGltf *gltf) {
    for (WuJson node = {0}; wu_json_next_item(wu_json_member(gltf->root, "nodes"), &node);) {
        uint32_t number = gltf->nodes[node.index];
        if (!number || gltf->model->nodes.items[number - 1].mesh == WU_MODEL_NONE) continue;
        uint32_t skin = read_skin(gltf, wu_json_member(node, "skin"));
        gltf->model->nodes.items[number - 1].skin = skin;
    }
}

static uint32_t count_of(const WuGltf *gltf, const char *list, uint32_t most) {
    return wu_json_item_count(wu_json_member(gltf->root, list), most);
}

static void read_contents(WuGltf *gltf) {
    uint32_t buffers = count_of(gltf, "buffers", UINT32_MAX),
             accessors = count_of(gltf, "accessors", UINT32_MAX);
    gltf->buffers = calloc(buffers + 1, sizeof *gltf->buffers);
    gltf->accessors = calloc(accessors + 1, sizeof *gltf->accessors);
    gltf->images = calloc(count_of(gltf, "images", UINT32_MAX) + 1, sizeof *gltf->images);
    gltf->nodes = calloc(count_of(gltf, "nodes", WU_MAX_MODEL_NODES) + 1, sizeof *gltf->nodes);
    gltf->meshes = calloc(count_of(gltf, "meshes", UINT32_MAX) + 1, sizeof *gltf->meshes);
    gltf->skins = calloc(count_of(gltf, "skins", UINT32_MAX) + 1, sizeof *gltf->skins);
    if (gltf->buffers && gltf->accessors && gltf->images && gltf->nodes && gltf->meshes && gltf->skins) {
        wu_gltf_name_files(gltf);
        read_scene(gltf);
        read_skins(gltf);
        wu_gltf_read_clips(gltf);
    } else {
        wu_json_fail(gltf->root, "out of memory");
    }
    for (uint32_t i = 0; gltf->buffers && i < buffers; i++) wu_bytes_free(&gltf->buffers[i]);
    for (uint32_t i = 0; gltf->accessors && i < accessors; i++) free(gltf->accessors[i].numbers);
    free(gltf->buffers);
    free(gltf->accessors);
    free(gltf->images);
    free(gltf->nodes);
    free(gltf->meshes);
    free(gltf->skins);
}

WuGltfResult wu_gltf_read(WuModel *model, WuProblem *problem) {
    WuBytes file;
    if (!wu_file_read(model->path, WU_MAX_MODEL_BYTES, &file, problem)) return WU_GLTF_REFUSED;
    WuGltf gltf = {.model = model};
    WuJsonFile json = {.failed = true};
    /* Its first bytes say which it is, whatever its name. */
    if (strncmp(file.data, "glTF", file.size < 4 ? file.size : 4) != 0) {
        wu_bytes_free(&file);
        gltf.root = wu_json_open(&json, model->path, WU_MAX_MODEL_BYTES, problem);
    } else {
        const char *text = open_glb(&gltf, file, problem);
        if (text) gltf.root = wu_json_open_text(&json, model->path, text, problem);
    }
    bool draco = !json.failed && read_heading(&gltf);
    if (!json.failed) read_contents(&gltf);
    wu_bytes_free(&file);
    return wu_json_close(&json) ? WU_GLTF_READ : draco ? WU_GLTF_DRACO : WU_GLTF_REFUSED;
}
