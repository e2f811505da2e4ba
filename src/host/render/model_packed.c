#include "model_packed.h"

#include "model_image.h"
#include <stdlib.h>
#include <string.h>

#define MOST_TEXTURES 4096
#define MOST_MESHES (8 * (MOST_TEXTURES + 1)) /* One for each texture and set of flags. */

typedef struct Reader {
    WuModelImport *import;
    WuPrefabBuilder *builder;
    const uint8_t *at, *end;
    WU_LIST(const WuTexture *) textures;
    WuProblem cause; /* Set by each call that returns false. */
} Reader;

/* Asked before memory is set aside, so that a small file can't claim much of it. */
static bool has_left(Reader *reader, size_t count, size_t size) {
    return count <= (size_t)(reader->end - reader->at) / size || wu_problem(&reader->cause, "it is cut short");
}

static bool take(Reader *reader, void *items, size_t count, size_t size) {
    if (!has_left(reader, count, size)) return false;
    if (count) memcpy(items, reader->at, count * size);
    reader->at += count * size;
    return true;
}

static bool out_of_memory(Reader *reader) { return wu_problem(&reader->cause, "out of memory"); }
static bool damaged(Reader *reader, const char *what) {
    return wu_problem(&reader->cause, "%s is damaged", what);
}

static bool is_finite(WuVec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }
static bool is_name(const char name[WU_PREFAB_NAME_SIZE]) { return !name[WU_PREFAB_NAME_SIZE - 1]; }

static bool read_texture(Reader *reader) {
    uint32_t size = 0;
    if (!take(reader, &size, 1, sizeof size) || !has_left(reader, size, 1)) return false;
    const WuModelTexture *made = wu_model_texture(reader->import, "in it", reader->at, size, &reader->cause);
    reader->at += size;
    return made && (wu_list_add(&reader->textures, &made->texture) || out_of_memory(reader));
}

static bool read_joint(Reader *reader) {
    WuPackedJoint joint = {0};
    if (!take(reader, &joint, 1, sizeof joint)) return false;
    WuMatrix rest = wu_matrix_from_transform(&joint.rest), whole = wu_matrix_multiply(&joint.frame, &rest);
    if (!is_name(joint.name) || joint.parent >= reader->builder->prefab.joint_count || !is_finite(whole.x) ||
        !is_finite(whole.y) || !is_finite(whole.z) || !is_finite(whole.origin))
        return damaged(reader, "a joint");
    const char *name = wu_builder_name(reader->builder, joint.name);
    if (!name) return out_of_memory(reader);
    return wu_builder_add_joint(reader->builder,
                                (WuJoint){name, joint.parent, joint.frame, joint.rest, wu_identity}) != 0;
}

static bool is_sound_vertex(const WuVertex *vertex, uint32_t joint_count) {
    for (size_t i = 0; i < WU_COUNT(vertex->joints); i++)
        if (vertex->joints[i] >= joint_count) return false;
    return wu_length(vertex->position) < WU_MODEL_REACH && vertex->pattern == WU_PATTERN_NONE;
}

static bool read_mesh(Reader *reader) {
    WuPrefabBuilder *builder = reader->builder;
    WuPackedMesh mesh = {0};
    if (!take(reader, &mesh, 1, sizeof mesh)) return false;
    if (mesh.texture > reader->textures.count || mesh.index_count % 3) return damaged(reader, "a mesh");
    if (mesh.vertex_count > WU_MAX_PREFAB_VERTICES - builder->vertex_count)
        return wu_problem(&reader->cause, "it has more than %d vertices", WU_MAX_PREFAB_VERTICES);
    if (!has_left(reader, mesh.vertex_count, sizeof(WuVertex)) ||
        !has_left(reader, mesh.index_count, sizeof(uint32_t)))
        return false;
    WuMesh style = {.texture = mesh.texture ? reader->textures.items[mesh.texture - 1] : NULL,
                    .translucent = mesh.translucent,
                    .cut_out = mesh.cut_out,
                    .skinned = mesh.skinned};
    WuMeshBuilder *built = wu_builder_mesh(builder, style, WU_EVERY_LEVEL, mesh.vertex_count, mesh.index_count);
    if (!built) return out_of_memory(reader);
    if (built->vertices.count || !mesh.vertex_count) return damaged(reader, "a mesh");
    if (!take(reader, built->vertices.items, mesh.vertex_count, sizeof(WuVertex)) ||
        !take(reader, built->indices.items, mesh.index_count, sizeof(uint32_t)))
        return false;
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        if (!is_sound_vertex(&built->vertices.items[i], builder->prefab.joint_count))
            return damaged(reader, "a vertex");
    for (uint32_t i = 0; i < mesh.index_count; i++)
        if (built->indices.items[i] >= mesh.vertex_count) return damaged(reader, "a triangle");
    built->vertices.count = mesh.vertex_count;
    built->indices.count = mesh.index_count;
    return true;
}

static bool read_track(Reader *reader, WuTrack *track) {
    WuPrefabBuilder *builder = reader->builder;
    WuPackedTrack packed = {0};
    if (!take(reader, &packed, 1, sizeof packed) || !has_left(reader, packed.key_count, sizeof(WuKeyframe)))
        return false;
    if (!packed.joint || packed.joint >= builder->prefab.joint_count || packed.channel > WU_CHANNEL_SCALE ||
        packed.ease > WU_EASE_STEP || !packed.key_count)
        return damaged(reader, "a clip");
    if ((builder->key_count += packed.key_count) > WU_MAX_PREFAB_KEYS)
        return wu_problem(&reader->cause, "its clips have more than %d keys", WU_MAX_PREFAB_KEYS);
    WuKeyframe *keys = wu_builder_allocate(builder, packed.key_count, sizeof *keys);
    if (!keys) return out_of_memory(reader);
    *track = (WuTrack){keys, packed.key_count, packed.joint, (WuChannel)packed.channel, (WuEase)packed.ease, 0};
    if (!take(reader, keys, packed.key_count, sizeof *keys)) return false;
    for (const WuKeyframe *key = keys; key < keys + packed.key_count; key++)
        if (!isfinite(key->time + key->value[0] + key->value[1] + key->value[2] + key->value[3]))
            return damaged(reader, "a key");
    return true;
}

static bool read_clip(Reader *reader) {
    WuPackedClip packed = {0};
    if (!take(reader, &packed, 1, sizeof packed) ||
        !has_left(reader, packed.track_count, sizeof(WuPackedTrack)))
        return false;
    if (!is_name(packed.name) ||
        !(packed.length >= WU_SHORTEST_MODEL_CLIP && packed.length <= WU_MAX_CLIP_SECONDS))
        return damaged(reader, "a clip");
    WuTrack *tracks = wu_builder_allocate(reader->builder, packed.track_count, sizeof *tracks);
    WuClip clip = {.name = wu_builder_name(reader->builder, packed.name),
                   .length = packed.length,
                   .loop = true,
                   .tracks = tracks,
                   .track_count = packed.track_count};
    if (!tracks || !clip.name) return out_of_memory(reader);
    for (uint32_t i = 0; i < clip.track_count; i++)
        if (!read_track(reader, &tracks[i])) return false;
    return wu_list_add(&reader->builder->clips, clip) || out_of_memory(reader);
}

static bool read_each(Reader *reader, uint32_t count, bool (*read_one)(Reader *)) {
    for (uint32_t i = 0; i < count; i++)
        if (!read_one(reader)) return false;
    return true;
}

static bool read_model(Reader *reader) {
    char mark[sizeof WU_PACKED_MARK] = "";
    WuPackedModel model = {0};
    if (!take(reader, mark, sizeof mark - 1, 1)) return false;
    if (strcmp(mark, WU_PACKED_MARK) != 0) return wu_problem(&reader->cause, "this is no packed model");
    if (!take(reader, &model, 1, sizeof model)) return false;
    if (model.version != WU_PACKED_VERSION)
        return wu_problem(&reader->cause, "it was packed by another version of Windup; pack it again");
    if (model.texture_count > MOST_TEXTURES || model.joint_count >= WU_MAX_JOINTS || !model.mesh_count ||
        model.mesh_count > MOST_MESHES || model.clip_count > WU_MAX_CLIPS)
        return damaged(reader, "its heading");
    return read_each(reader, model.texture_count, read_texture) &&
           read_each(reader, model.joint_count, read_joint) && read_each(reader, model.mesh_count, read_mesh) &&
           read_each(reader, model.clip_count, read_clip) &&
           (reader->at == reader->end || damaged(reader, "its end"));
}

bool wu_import_packed_model(WuModelImport *import, WuProblem *problem) {
    WuBytes file;
    if (!wu_file_read(import->path, WU_MAX_MODEL_BYTES, &file, problem)) return false;
    const uint8_t *bytes = (const uint8_t *)file.data;
    Reader reader = {.import = import, .builder = import->builder, .at = bytes, .end = bytes + file.size};
    bool whole = read_model(&reader);
    free(reader.textures.items);
    wu_bytes_free(&file);
    return whole || wu_problem(problem, "%s: %s", import->path, reader.cause.text);
}
