/* A model's materials and their images. */
#include "model.h"

#ifdef WU_HAS_ASSIMP

#include "model_scene.h"
#include <assimp/GltfMaterial.h>
#include <stdlib.h>
#include <string.h>

static const char *file_name(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    return path;
}

/* glTF numbers the images that are inside the file, as "*0", and FBX names them. */
static const struct aiTexture *embedded_image(const struct aiScene *scene, const char *name) {
    for (uint32_t i = 0; i < scene->mNumTextures; i++)
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(file_name(scene->mTextures[i]->mFilename.data), file_name(name)) == 0)
            return scene->mTextures[i];
    return NULL;
}

static bool decode(WuModelScene *model, const uint8_t *bytes, size_t size, WuModelImage *image) {
    image->decoded = wu_model_texture(model->import, image->name.data, bytes, size, &model->cause);
    return image->decoded != NULL;
}

static bool read_image(WuModelScene *model, WuModelImage *image) {
    const struct aiTexture *embedded = embedded_image(model->scene, image->name.data);
    /* With no height, the width is the size of the image's file. Neither format embeds bare pixels. */
    if (embedded && !embedded->mHeight)
        return decode(model, (const uint8_t *)embedded->pcData, embedded->mWidth, image);
    struct aiString name = image->name;
    wu_model_unescape(name.data);
    /* An FBX file often has the whole path on the artist's machine. */
    bool rooted = name.data[0] == '/' || strchr(name.data, ':');
    char path[WU_PATH_SIZE];
    WuBytes file;
    if (!wu_path_beside(path, model->import->path, rooted ? file_name(name.data) : name.data, &model->cause) ||
        !wu_file_read(path, WU_MAX_MODEL_BYTES, &file, &model->cause))
        return false;
    bool decoded = decode(model, (const uint8_t *)file.data, file.size, image);
    if (decoded) memcpy(image->decoded->path, path, strlen(path) + 1);
    wu_bytes_free(&file);
    return decoded;
}

static const WuModelImage *image_named(WuModelScene *model, const struct aiString *name) {
    for (uint32_t i = 0; i < model->images.count; i++)
        if (strcmp(model->images.items[i].name.data, name->data) == 0) return &model->images.items[i];
    WuModelImage image = {.name = *name};
    if (!read_image(model, &image)) return NULL;
    if (wu_list_add(&model->images, image)) return &model->images.items[model->images.count - 1];
    wu_problem(&model->cause, "out of memory");
    return NULL;
}

static void read_finish(const struct aiMaterial *source, WuModelMaterial *material) {
    struct aiColor4D color = {1, 1, 1, 1}, emitted = {0};
    float roughness = 1, opacity = 1;
    int two_sided = 0;
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &emitted);
    aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &opacity, NULL);
    aiGetMaterialFloatArray(source, AI_MATKEY_ROUGHNESS_FACTOR, &roughness, NULL);
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    *material = (WuModelMaterial){.color = {color.r, color.g, color.b, opacity},
                                  .gloss = wu_clamp(1 - roughness, 0.15f, 1),
                                  .mapping = {.mScaling = {1, 1}},
                                  .two_sided = two_sided != 0};
    /* With an emissive image, the colour is only a factor for parts of the surface. */
    if (!aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE))
        material->glow = wu_clamp(wu_max(emitted.r, wu_max(emitted.g, emitted.b)), 0, 1);
}

bool wu_model_material(WuModelScene *model, uint32_t index, WuModelMaterial *material) {
    const struct aiMaterial *source = model->scene->mMaterials[index];
    struct aiString name, alpha_mode = {0};
    read_finish(source, material);
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &alpha_mode);
    bool blends = strcmp(alpha_mode.data, "OPAQUE") != 0 && strcmp(alpha_mode.data, "MASK") != 0;
    material->translucent = blends && material->color.a < 1;
    if (aiGetMaterialTexture(source, aiTextureType_DIFFUSE, 0, &name, NULL, &material->uv_channel, NULL, NULL,
                             NULL, NULL) != aiReturn_SUCCESS)
        return true;
    const WuModelImage *image = image_named(model, &name);
    if (!image) return false;
    material->texture = &image->decoded->texture;
    material->translucent |= image->decoded->translucent && strcmp(alpha_mode.data, "BLEND") == 0;
    material->cut_out =
        image->decoded->translucent && !material->translucent && strcmp(alpha_mode.data, "OPAQUE") != 0;
    if (material->uv_channel >= AI_MAX_NUMBER_OF_TEXTURECOORDS) material->uv_channel = 0;
    unsigned count = sizeof material->mapping / sizeof(float);
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0),
                            &material->mapping.mTranslation.x, &count);
    return true;
}

#endif
