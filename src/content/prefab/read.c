/* A prefab file, from the top. */
#include "reader.h"

#include "sprite.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void change_lighting(const WuPrefabReader *reader, WuJson place, WuLighting *lighting) {
    wu_json_keys(place, "from", "sky", "ground", "sun", "sun_direction", "rim", "background", "fog", "shadow",
                 "vignette", "note");
    lighting->sky = wu_read_color(reader, wu_json_member(place, "sky"), lighting->sky);
    lighting->ground = wu_read_color(reader, wu_json_member(place, "ground"), lighting->ground);
    lighting->sun = wu_read_color(reader, wu_json_member(place, "sun"), lighting->sun);
    lighting->rim = wu_read_color(reader, wu_json_member(place, "rim"), lighting->rim);
    lighting->background = wu_read_color(reader, wu_json_member(place, "background"), lighting->background);
    WuJson direction = wu_json_member(place, "sun_direction");
    lighting->sun_direction = wu_read_vector(direction, lighting->sun_direction);
    if (!(wu_length(lighting->sun_direction) > 0)) wu_json_fail(direction, "a direction can't be zero");
    WuVec2 fog = wu_json_vec2(wu_json_member(place, "fog"), (WuVec2){lighting->fog_start, lighting->fog_end}, 0,
                              WU_MAX_PREFAB_NUMBER);
    lighting->fog_start = fog.x;
    lighting->fog_end = fog.y;
    lighting->shadow = wu_json_float(wu_json_member(place, "shadow"), lighting->shadow, 0, 1);
    lighting->vignette = wu_json_float(wu_json_member(place, "vignette"), lighting->vignette, 0, 1);
}

void wu_read_lighting(const WuPrefabReader *reader, WuJson place, WuLighting *lighting) {
    static const char *const names[] = {"day", "night", "dawn"};
    static const WuLighting *const presets[] = {&wu_daylight, &wu_night, &wu_dawn};
    bool changed = wu_json_is_object(place);
    *lighting = *presets[wu_json_choice(changed ? wu_json_member(place, "from") : place, 0, names)];
    if (changed) change_lighting(reader, place, lighting);
}

static void read_lighting(WuPrefabReader *reader, WuJson place) {
    if (!wu_json_present(place)) return;
    WuLighting *lighting = wu_builder_allocate(reader->builder, 1, sizeof *lighting);
    if (wu_read_had_memory(place, lighting)) wu_read_lighting(reader, place, lighting);
    reader->builder->prefab.lighting = lighting;
}

/* Below 0 if it is to be measured. */
static float read_shadow(WuJson place) {
    if (wu_json_is_bool(place)) return wu_json_bool(place, true) ? -1 : 0;
    return wu_json_float(place, -1, 0, WU_MAX_PREFAB_NUMBER);
}

static void read_root(WuPrefabReader *reader, WuJson root) {
    WuJson version = wu_json_member(root, "version");
    if (wu_json_integer(version, 1, 1, INT32_MAX) > 1)
        wu_json_fail(version, "this prefab is from a newer Windup; this one reads version 1");
    if (wu_json_is_sprite(root)) {
        wu_read_sprite(reader, root);
        return;
    }
    if (wu_json_present(wu_json_member(root, "things")))
        wu_json_fail(root, "this is a scene, not a prefab: name it as a thing's \"scene\", not its \"asset\"");
    wu_json_keys(root, "version", "palette", "parts", "clips", "particles", "lighting", "shadow", "model",
                 "solid", "note");
    wu_read_palette(reader, wu_json_member(root, "palette"));
    wu_read_model(reader, root);
    wu_read_parts(reader, wu_json_member(root, "parts"));
    wu_read_clips(reader, wu_json_member(root, "clips"));
    if (wu_json_ok(root)) wu_read_had_memory(root, wu_add_held_idles(reader));
    wu_read_particles(reader, wu_json_member(root, "particles"));
    read_lighting(reader, wu_json_member(root, "lighting"));
    float shadow = read_shadow(wu_json_member(root, "shadow"));
    if (wu_json_ok(root)) wu_read_had_memory(root, wu_builder_finish(reader->builder, shadow));
    wu_read_solids(reader, root);
}

static bool is_json(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".json") == 0;
}

const WuPrefab *wu_prefab_read(const char *path, WuModelImporter *importer, WuProblem *problem) {
    return wu_prefab_read_within(NULL, path, importer, problem);
}

const WuPrefab *wu_prefab_read_within(WuPrefabReader *outer, const char *path, WuModelImporter *importer,
                                      WuProblem *problem) {
    if (wu_path_is_image(path)) return wu_picture_read(path, problem);
    if (!is_json(path)) return wu_model_read(path, NULL, importer, problem);
    WuJsonFile file;
    WuJson root = wu_json_open(&file, path, WU_MAX_JSON_BYTES, problem);
    WuPrefabReader reader = {
        .builder = wu_builder_create(), .importer = importer, .path = path, .outer = outer};
    const WuPrefab *prefab = reader.builder ? &reader.builder->prefab : NULL;
    if (wu_read_had_memory(root, prefab)) read_root(&reader, root);
    free(reader.pieces.items);
    wu_forget_held(&reader);
    if (wu_json_close(&file)) return prefab;
    wu_prefab_free(prefab);
    return NULL;
}

const WuPrefab *wu_prefab_read_as(const char *path, const char *original, WuModelImporter *importer,
                                  WuProblem *problem) {
    if (is_json(path) || wu_path_is_image(path)) return wu_prefab_read(path, importer, problem);
    const WuPrefab *role = wu_prefab_read(original, importer, problem);
    const WuPrefab *prefab = role ? wu_model_read(path, role, importer, problem) : NULL;
    wu_prefab_free(role);
    return prefab;
}
