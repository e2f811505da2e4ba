/* Prefabs from model files. The importer reads the file; this sizes and places what it gives. */
#include "reader.h"

#include <stdio.h>
#include <string.h>

static bool import_model(WuPrefabBuilder *builder, const char *path, WuModelImporter *importer,
                         WuProblem *problem) {
    if (!importer) return wu_problem(problem, "%s: this program reads no model files", path);
    if (!importer(&(WuModelImport){.path = path, .builder = builder}, problem)) return false;
    wu_builder_measure(builder);
    return true;
}

/* Scales it to that height, with its lowest point on the floor. */
static void stand_at_height(WuPrefabBuilder *builder, float height) {
    float scale = height / wu_max(builder->prefab.high.y - builder->prefab.low.y, 1e-6f);
    WuMatrix fit = wu_matrix_from_pose((WuPose){{0, -builder->prefab.low.y * scale, 0}, .scale = scale});
    wu_builder_transform(builder, &fit);
}

static void place_model(WuPrefabBuilder *builder, WuJson model) {
    WuJson height = wu_json_member(model, "height"), scale = wu_json_member(model, "scale");
    if (wu_json_present(height) && wu_json_present(scale))
        wu_json_fail(scale, "give a \"height\" or a \"scale\", not both");
    WuTransform turned = {.rotation = wu_quaternion_from_angles(wu_read_angles(wu_json_member(model, "turn"))),
                          .scale = wu_read_size(scale, 1, 0.0001f)};
    WuMatrix transform = wu_matrix_from_transform(&turned);
    wu_builder_transform(builder, &transform);
    if (wu_json_present(height))
        stand_at_height(builder, wu_json_float(height, 1, 0.001f, WU_MAX_PREFAB_NUMBER));
    transform = wu_matrix_from_pose(
        (WuPose){wu_read_vector(wu_json_member(model, "at"), wu_vec3(0, 0, 0)), .scale = 1});
    wu_builder_transform(builder, &transform);
}

void wu_read_model(WuPrefabReader *reader, WuJson model, WuModelImporter *importer) {
    bool placed = wu_json_is_object(model);
    if (placed) wu_json_keys(model, "file", "height", "scale", "turn", "at", "note");
    WuJson file = placed ? wu_json_required(model, "file") : model;
    const char *name = wu_json_text(file, NULL, WU_PATH_SIZE);
    if (!name) return;
    char path[WU_PATH_SIZE];
    WuProblem cause;
    if (!wu_path_beside(path, model.file->path, name, &cause) ||
        !import_model(reader->builder, path, importer, &cause))
        wu_json_fail(file, "%s", cause.text);
    else if (placed) place_model(reader->builder, model);
}

bool wu_path_beside(char path[WU_PATH_SIZE], const char *file, const char *name, WuProblem *problem) {
    const char *slash = strrchr(file, '/');
    int folder = slash && name[0] != '/' ? (int)(slash + 1 - file) : 0;
    if (snprintf(path, WU_PATH_SIZE, "%.*s%s", folder, file, name) >= WU_PATH_SIZE)
        return wu_problem(problem, "the path of %.200s is too long", name);
    for (char *backslash = path + folder; (backslash = strchr(backslash, '\\'));) *backslash = '/';
    return true;
}

bool wu_clip_borrow(WuPrefabBuilder *builder, WuClip *clip, const WuClip *source) {
    WuTrack *tracks = wu_builder_allocate(builder, source->track_count, sizeof *tracks);
    if (!tracks) return false;
    for (uint32_t t = 0; t < source->track_count; t++) {
        tracks[t] = source->tracks[t];
        if (clip->length == source->length) continue;
        if ((builder->key_count += tracks[t].key_count) > WU_MAX_PREFAB_KEYS) return false;
        WuKeyframe *keys = wu_builder_allocate(builder, tracks[t].key_count, sizeof *keys);
        if (!keys) return false;
        for (uint32_t k = 0; k < tracks[t].key_count; k++) {
            keys[k] = tracks[t].keys[k];
            keys[k].time *= clip->length / source->length;
        }
        tracks[t].keys = keys;
    }
    clip->tracks = tracks;
    clip->track_count = source->track_count;
    return true;
}

const WuPrefab *wu_model_read(const char *path, const WuPrefab *original, WuModelImporter *importer,
                              WuProblem *problem) {
    WuPrefabBuilder *builder = wu_builder_create();
    if (builder && !import_model(builder, path, importer, problem)) {
        wu_prefab_free(&builder->prefab);
        return NULL;
    }
    if (builder && original && original->high.y > 0) stand_at_height(builder, original->high.y);
    if (builder && (!original || wu_model_stand_in(builder, original)) && wu_builder_finish(builder, -1))
        return &builder->prefab;
    wu_prefab_free(builder ? &builder->prefab : NULL);
    wu_problem(problem, "%s: out of memory", path);
    return NULL;
}
