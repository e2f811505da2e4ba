/* Prefabs from model files. The importer reads the file; this picks from, sizes and places what it gives. */
#include "../model/packed.h"
#include "nodes.h"
#include "reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The builder holds the model from here on. */
static bool keep_model(WuPrefabBuilder *builder, WuModel *model) {
    if (!wu_list_add(&builder->models, model)) return false;
    wu_model_hold(model);
    for (uint32_t i = 0; i < model->files.count; i++)
        if (!wu_builder_note_file(builder, model->files.items[i])) return false;
    return true;
}

static void warn_of(WuPrefabBuilder *builder, const WuModel *model) {
    if (model->left_out[0]) wu_builder_warn(builder, "%s is drawn without %s", model->path, model->left_out);
}

const WuModel *wu_builder_model(WuPrefabBuilder *builder, const char *path, WuModelImporter *importer,
                                WuProblem *problem) {
    size_t length = strlen(path);
    for (uint32_t i = 0; i < builder->models.count; i++) {
        const char *own = builder->models.items[i]->path;
        if (strncmp(own, path, length) == 0 && (!own[length] || strcmp(own + length, WU_PACKED_ENDING) == 0))
            return builder->models.items[i];
    }
    if (!importer) wu_problem(problem, "%s: this program reads no model files", path);
    WuModel *model = importer ? importer(path, problem) : NULL;
    bool kept = model && (keep_model(builder, model) || wu_problem(problem, "%s: out of memory", path));
    wu_model_release(model);
    return kept ? model : NULL;
}

static bool add_whole(WuPrefabBuilder *builder, const WuModel *model, const uint8_t *marks, WuModelSize size,
                      WuProblem *problem) {
    WuProblem cause = {"out of memory"};
    if (!model->surfaces.count)
        return wu_problem(problem, "%s: it has no triangles%s", model->path,
                          model->clips.count ? "; for its clips, name it as a clip's \"file\"" : "");
    warn_of(builder, model);
    return (marks && wu_builder_add_nodes(builder, model, WU_MODEL_NONE, marks, size, &cause)) ||
           wu_problem(problem, "%s: %s", model->path, cause.text);
}

/* Scales it to that height, with its lowest point on the floor. */
static void stand_at_height(WuPrefabBuilder *builder, float height) {
    float scale = height / wu_max(builder->prefab.high.y - builder->prefab.low.y, 1e-6f);
    WuMatrix fit = wu_matrix_from_pose((WuPose){{0, -builder->prefab.low.y * scale, 0}, .scale = scale});
    wu_builder_transform(builder, &fit);
}

static WuModelSize size_asked(WuJson model) {
    WuVec3 scale = wu_read_size(wu_json_member(model, "scale"), 1, 0.0001f);
    return (WuModelSize){wu_json_float(wu_json_member(model, "height"), 0, 0.001f, WU_MAX_PREFAB_NUMBER),
                         wu_max(scale.y, wu_max(scale.x, scale.z))};
}

static void place_model(WuPrefabBuilder *builder, WuJson model) {
    WuJson height = wu_json_member(model, "height"), scale = wu_json_member(model, "scale");
    if (wu_json_present(height) && wu_json_present(scale))
        wu_json_fail(scale, "give a \"height\" or a \"scale\", not both");
    WuTransform turned = {.rotation = wu_quaternion_from_angles(wu_read_angles(wu_json_member(model, "turn"))),
                          .scale = wu_read_size(scale, 1, 0.0001f)};
    WuMatrix transform = wu_matrix_from_transform(&turned);
    wu_builder_transform(builder, &transform);
    if (wu_json_present(height) && size_asked(model).height > 0)
        stand_at_height(builder, size_asked(model).height);
    transform = wu_matrix_from_pose(
        (WuPose){wu_read_vector(wu_json_member(model, "at"), wu_vec3(0, 0, 0)), .scale = 1});
    wu_builder_transform(builder, &transform);
}

/* Marks the nodes of a name. "wheel.2" is the second "wheel", unless one has that very name. */
static bool mark_nodes(const WuModel *model, const char *name, uint8_t *marks, uint8_t mark, bool every_copy) {
    const char *dot = strrchr(name, '.');
    bool numbered = dot && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")], found = false;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        if (strncmp(model->nodes.items[i].name, name, WU_PREFAB_NAME_SIZE - 1) != 0) continue;
        marks[i] |= mark;
        found = true;
    }
    if (found || !numbered) return found;
    size_t length = (size_t)(dot - name);
    unsigned long wanted = strtoul(dot + 1, NULL, 10), seen = 0;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const char *own = model->nodes.items[i].name;
        if (strncmp(own, name, length) == 0 && !own[length] && (++seen == wanted || every_copy))
            marks[i] |= mark;
    }
    return wanted && seen >= wanted;
}

static void mark_hidden(const WuModel *model, WuJson place, uint8_t *marks) {
    const char *name = wu_json_text(place, NULL, SIZE_MAX);
    if (!name || (name[0] && mark_nodes(model, name, marks, WU_NODE_HIDDEN, false))) return;
    const char **names = calloc(model->nodes.count + 1, sizeof *names);
    for (uint32_t i = 0; names && i < model->nodes.count; i++) names[i] = model->nodes.items[i].name;
    wu_read_unknown(place, "node of the model", name, names, names ? model->nodes.count : 0);
    free(names);
}

/* A fault in the clips or parts is found when they are read. */
static void mark_named(const WuModel *model, WuJson root, uint8_t *marks) {
    WuJson clips = wu_json_member(root, "clips"), parts = wu_json_member(root, "parts");
    wu_json_member_count(clips, WU_MAX_CLIPS);
    for (WuJson clip = {0}; wu_json_next_member(clips, &clip);) {
        wu_json_member_count(wu_json_member(clip, "parts"), 2 * WU_MAX_JOINTS);
        for (WuJson part = {0}; wu_json_next_member(wu_json_member(clip, "parts"), &part);)
            if (part.key[0]) mark_nodes(model, part.key, marks, WU_NODE_MOVED, true);
    }
    wu_json_item_count(parts, WU_MAX_PARTS);
    for (WuJson part = {0}; wu_json_next_item(parts, &part);) {
        const char *on = wu_json_text(wu_json_member(part, "on"), "", SIZE_MAX);
        if (on[0]) mark_nodes(model, on, marks, WU_NODE_NAMED, true);
    }
}

const WuModel *wu_read_model_file(WuPrefabReader *reader, WuJson file) {
    const char *name = wu_json_text(file, NULL, WU_PATH_SIZE);
    char path[WU_PATH_SIZE];
    WuProblem cause;
    if (!name) return NULL;
    const WuModel *model = wu_path_beside(path, file.file->path, name, &cause)
                               ? wu_builder_model(reader->builder, path, reader->importer, &cause)
                               : NULL;
    if (!model) wu_json_fail(file, "%s", cause.text);
    return model;
}

void wu_read_model(WuPrefabReader *reader, WuJson root) {
    WuJson place = wu_json_member(root, "model");
    bool placed = wu_json_is_object(place);
    if (placed) wu_json_keys(place, "file", "hide", "height", "scale", "turn", "at", "note");
    WuJson file = placed ? wu_json_required(place, "file") : place;
    const WuModel *model = wu_read_model_file(reader, file);
    uint8_t *marks = model ? calloc(model->nodes.count + 1, 1) : NULL;
    if (model) wu_read_had_memory(file, marks);
    if (!marks) return;
    if (placed) wu_json_item_count(wu_json_member(place, "hide"), WU_MAX_JOINTS);
    for (WuJson name = {0}; placed && wu_json_next_item(wu_json_member(place, "hide"), &name);)
        mark_hidden(model, name, marks);
    mark_named(model, root, marks);
    WuProblem cause;
    if (wu_json_ok(root) && !add_whole(reader->builder, model, marks,
                                       placed ? size_asked(place) : (WuModelSize){.scale = 1}, &cause))
        wu_json_fail(file, "%s", cause.text);
    if (placed && wu_json_ok(root)) place_model(reader->builder, place);
    free(marks);
}

/* Frees the builder unless all went well. */
static const WuPrefab *finish(WuPrefabBuilder *builder, bool made, const char *path, WuProblem *problem) {
    if (made && wu_builder_finish(builder, -1)) return &builder->prefab;
    if (made || !builder) wu_problem(problem, "%s: out of memory", path);
    wu_prefab_free(builder ? &builder->prefab : NULL);
    return NULL;
}

const WuPrefab *wu_model_read(const char *path, const WuPrefab *original, WuModelImporter *importer,
                              WuProblem *problem) {
    WuPrefabBuilder *builder = wu_builder_create();
    const WuModel *model = builder ? wu_builder_model(builder, path, importer, problem) : NULL;
    uint8_t *marks = model ? calloc(model->nodes.count + 1, 1) : NULL;
    bool made =
        model && add_whole(builder, model, marks, (WuModelSize){original ? original->high.y : 0, 1}, problem);
    free(marks);
    if (made && original && original->high.y > 0) stand_at_height(builder, original->high.y);
    if (made && original)
        made = wu_model_stand_in(builder, original) || wu_problem(problem, "%s: out of memory", path);
    return finish(builder, made, path, problem);
}

const WuPrefab *wu_prefab_from_model(WuModel *model, uint32_t top, const bool *left_out, WuProblem *problem) {
    WuPrefabBuilder *builder = wu_builder_create();
    uint8_t *marks = calloc(model->nodes.count + 1, 1);
    for (uint32_t i = 0; marks && left_out && i < model->nodes.count; i++)
        marks[i] = left_out[i] ? WU_NODE_LEFT_OUT : 0;
    WuProblem cause = {"out of memory"};
    bool made = (builder && marks && keep_model(builder, model) &&
                 wu_builder_add_nodes(builder, model, top, marks, (WuModelSize){.scale = 1}, &cause)) ||
                wu_problem(problem, "%s: %s", model->path, cause.text);
    free(marks);
    if (made && builder) warn_of(builder, model);
    return finish(builder, made, model->path, problem);
}
