#include "model.h"

#include "model/gltf.h"
#include "model/making.h"
#include "model/packed.h"
#include <stb_image.h>
#include <string.h>
#include <strings.h>

static bool ends_with(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static bool decode_image(WuModel *model, WuModelImage *image, size_t *texels) {
    int width = 0, height = 0, channels = 0;
    if (stbi_info_from_memory(image->file, (int)image->size, &width, &height, &channels) &&
        (width > WU_MAX_TEXTURE_SIDE || height > WU_MAX_TEXTURE_SIDE ||
         (*texels += (size_t)width * (size_t)height) > WU_MAX_MODEL_TEXELS))
        return wu_problem(&model->cause,
                          "the image %.200s is over %d pixels a side, or all have over %d pixels", image->name,
                          WU_MAX_TEXTURE_SIDE, WU_MAX_MODEL_TEXELS);
    uint8_t *decoded = stbi_load_from_memory(image->file, (int)image->size, &width, &height, &channels, 4);
    if (!decoded || width < 1 || height < 1) {
        stbi_image_free(decoded);
        return wu_problem(&model->cause, "the image %.200s can't be read: %s", image->name,
                          decoded ? "it is empty" : stbi_failure_reason());
    }
    size_t count = (size_t)width * (size_t)height;
    image->texture = (WuTexture){.pixels = wu_model_copy(model, decoded, count, 4),
                                 .width = (uint32_t)width,
                                 .height = (uint32_t)height};
    for (size_t i = 0; i < count; i++) image->translucent |= decoded[i * 4 + 3] < UINT8_MAX;
    stbi_image_free(decoded);
    return image->texture.pixels != NULL;
}

/* Exporters mark much as blended or masked that is wholly solid, and some that the mask wholly removes. */
static void settle_alpha(WuMesh *mesh) {
    uint8_t least = UINT8_MAX, most = 0;
    for (const WuVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        if (vertex->color[3] < least) least = vertex->color[3];
        if (vertex->color[3] > most) most = vertex->color[3];
    }
    if (mesh->cut_out && (float)most < mesh->cutoff * UINT8_MAX) mesh->index_count = mesh->vertex_count = 0;
    if (mesh->texture && ((const WuModelImage *)mesh->texture)->translucent) return;
    mesh->translucent &= least < UINT8_MAX;
    mesh->cut_out &= (float)least < mesh->cutoff * UINT8_MAX;
}

static bool prepare(WuModel *model, bool packed) {
    size_t texels = 0;
    if (!wu_model_finish(model)) return false;
    for (uint32_t i = 0; i < model->images.count; i++)
        if (!decode_image(model, model->images.items[i], &texels)) return false;
    for (uint32_t i = 0; !packed && i < model->surfaces.count; i++)
        settle_alpha(&model->surfaces.items[i].levels[0].mesh);
    return packed || wu_model_make_levels(model);
}

static bool blame(const WuModel *model, WuProblem *problem) {
    return wu_problem(problem, "%s: %s", model->path, model->cause.text);
}

static bool read_file(WuModel *model, WuProblem *problem) {
    const char *path = model->path;
    if (ends_with(path, WU_PACKED_ENDING)) return wu_packed_read(model, problem);
    if (ends_with(path, ".glb") || ends_with(path, ".gltf")) {
        WuGltfResult result = wu_gltf_read(model, problem);
        if (result != WU_GLTF_DRACO) return result == WU_GLTF_READ;
        wu_model_leave_out(model, "the extras, samplers and extensions of a file compressed with Draco");
    } else if (ends_with(path, ".fbx")) {
        /* This refuses a file that is missing or too large, in our words. */
        WuBytes file;
        if (!wu_file_read(path, WU_MAX_MODEL_BYTES, &file, problem)) return false;
        wu_bytes_free(&file);
    } else {
        return wu_problem(problem, "%s: a prefab is a .json file, and a model a .glb, .gltf or .fbx file",
                          path);
    }
    return wu_assimp_read(model) || blame(model, problem);
}

WuModel *wu_import_model(const char *path, WuProblem *problem) {
    /* A packed prefab still names the file that its model was made from. */
    char packed[WU_PATH_SIZE];
    if (!wu_file_exists(path) && wu_path_join(packed, path, WU_PACKED_ENDING, NULL) && wu_file_exists(packed))
        path = packed;
    WuModel *model = wu_model_create(path);
    if (!model) wu_problem(problem, "%s: out of memory", path);
    else if (read_file(model, problem) &&
             (prepare(model, ends_with(path, WU_PACKED_ENDING)) || blame(model, problem)))
        return model;
    wu_model_release(model);
    return NULL;
}
