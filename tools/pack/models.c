/* Imports a model, and writes down what came of it as render/model_packed.h describes. */
#include "render/model.h"
#include "render/model_image.h"
#include "render/model_packed.h"
#include "state.h"
#include <jansson.h>
#include <stdlib.h>

typedef WU_LIST(const WuTexture *) Textures;

static void put(FILE *out, const void *items, size_t count, size_t size) {
    need_memory(!count || fwrite(items, size, count, out) == count);
}

/* From 1, and 0 for none. A new one is added. */
static uint32_t number_of(Textures *textures, const WuTexture *texture) {
    if (!texture) return 0;
    for (uint32_t i = 0; i < textures->count; i++)
        if (textures->items[i] == texture) return i + 1;
    need_memory(wu_list_add(textures, texture));
    return textures->count;
}

static void put_joint(FILE *out, const WuJoint *joint) {
    WuPackedJoint packed = {.parent = joint->parent, .frame = joint->frame, .rest = joint->rest};
    snprintf(packed.name, sizeof packed.name, "%s", joint->name);
    put(out, &packed, 1, sizeof packed);
}

static void put_mesh(FILE *out, const WuMeshBuilder *mesh, Textures *textures) {
    WuPackedMesh packed = {.texture = number_of(textures, mesh->style.texture),
                           .vertex_count = mesh->vertices.count,
                           .index_count = mesh->indices.count,
                           .translucent = mesh->style.translucent,
                           .cut_out = mesh->style.cut_out,
                           .skinned = mesh->style.skinned};
    put(out, &packed, 1, sizeof packed);
    put(out, mesh->vertices.items, mesh->vertices.count, sizeof(WuVertex));
    put(out, mesh->indices.items, mesh->indices.count, sizeof(uint32_t));
}

static void put_clip(FILE *out, const WuClip *clip) {
    WuPackedClip packed = {.length = clip->length, .track_count = clip->track_count};
    snprintf(packed.name, sizeof packed.name, "%s", clip->name);
    put(out, &packed, 1, sizeof packed);
    for (const WuTrack *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        put(out, &(WuPackedTrack){track->joint, track->channel, track->ease, track->key_count}, 1,
            sizeof(WuPackedTrack));
        put(out, track->keys, track->key_count, sizeof *track->keys);
    }
}

static void note_part(Packer *packer, const char *path) {
    File *part = file_at(packer, path);
    if (part) part->in_a_model = true;
}

static void put_model(Packer *packer, FILE *out, const WuPrefabBuilder *model) {
    Textures textures = {0};
    for (uint32_t i = 0; i < model->meshes.count; i++)
        number_of(&textures, model->meshes.items[i].style.texture);
    WuPackedModel heading = {WU_PACKED_VERSION, textures.count, model->prefab.joint_count - 1,
                             model->meshes.count, model->clips.count};
    put(out, WU_PACKED_MARK, sizeof WU_PACKED_MARK - 1, 1);
    put(out, &heading, 1, sizeof heading);
    for (uint32_t i = 0; i < textures.count; i++) {
        const WuModelTexture *texture = (const WuModelTexture *)textures.items[i];
        put(out, &(uint32_t){(uint32_t)texture->file_size}, 1, sizeof(uint32_t));
        put(out, texture->file, texture->file_size, 1);
        note_part(packer, texture->path);
    }
    for (uint32_t i = 1; i < model->prefab.joint_count; i++) put_joint(out, &model->joints[i]);
    for (uint32_t i = 0; i < model->meshes.count; i++) put_mesh(out, &model->meshes.items[i], &textures);
    for (uint32_t i = 0; i < model->clips.count; i++) put_clip(out, &model->clips.items[i]);
    free(textures.items);
}

/* A .gltf file keeps its numbers in other files, and has images, such as normal maps, that are never drawn. */
static void note_parts_of_gltf(Packer *packer, const File *file) {
    static const char *const lists[] = {"buffers", "images"};
    json_t *root = json_load_file(file->path, 0, NULL);
    for (size_t i = 0; i < WU_COUNT(lists); i++) {
        const json_t *list = json_object_get(root, lists[i]);
        for (size_t item = 0; item < json_array_size(list); item++) {
            const char *uri = json_string_value(json_object_get(json_array_get(list, item), "uri"));
            char name[WU_PATH_SIZE], path[WU_PATH_SIZE];
            if (!uri || !wu_path_join(name, uri, "", NULL)) continue;
            wu_model_unescape(name);
            if (wu_path_beside(path, file->path, name, NULL)) note_part(packer, path);
        }
    }
    json_decref(root);
}

void convert_model(Packer *packer, File *file) {
    WuModelImport import = {.path = file->path, .builder = wu_builder_create(), .keeps_files = true};
    WuProblem problem;
    need_memory(import.builder);
    if (wu_import_model(&import, &problem)) {
        FILE *out = open_memstream(&file->packed.data, &file->packed.size);
        need_memory(out);
        put_model(packer, out, import.builder);
        need_memory(fclose(out) == 0);
        if (has_ending(file->name, ".gltf")) note_parts_of_gltf(packer, file);
    } else {
        fault(packer, "%s", problem.text);
    }
    wu_prefab_free(&import.builder->prefab);
}

void pack_model(Packer *packer, const File *file) {
    write_output(packer, KIND_MODEL, file->name, WU_PACKED_ENDING, file->packed.data, file->packed.size);
    /* The game's reader is stricter than assimp, so it has the last word now, and not in a player's hands. */
    char path[3 * WU_PATH_SIZE];
    WuProblem problem;
    snprintf(path, sizeof path, "%s/%s%s", packer->draft, file->name, WU_PACKED_ENDING);
    const WuPrefab *prefab = wu_prefab_read(path, wu_import_packed_model, &problem);
    if (!prefab) fault(packer, "%s can't be packed: %s", file->path, problem.text);
    wu_prefab_free(prefab);
}
