/* A model's materials and their images. */
#include "model.h"

#ifdef WU_HAS_ASSIMP

#include "model_scene.h"
#include <assimp/GltfMaterial.h>
#include <stb_image.h>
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
    int width = 0, height = 0, channels = 0;
    if (stbi_info_from_memory(bytes, (int)size, &width, &height, &channels) &&
        (width > WU_MAX_TEXTURE_SIDE || height > WU_MAX_TEXTURE_SIDE ||
         (model->texels += (size_t)width * (size_t)height) > WU_MAX_MODEL_TEXELS))
        return wu_problem(&model->cause,
                          "the image %.200s is over %d pixels a side, or all have over %d pixels",
                          image->name.data, WU_MAX_TEXTURE_SIDE, WU_MAX_MODEL_TEXELS);
    uint8_t *decoded = stbi_load_from_memory(bytes, (int)size, &width, &height, &channels, 4);
    if (!decoded)
        return wu_problem(&model->cause, "the image %.200s can't be read: %s", image->name.data,
                          stbi_failure_reason());
    size_t count = (size_t)width * (size_t)height;
    uint8_t *pixels = wu_builder_allocate(model->builder, count, 4);
    WuTexture *texture = pixels ? wu_builder_allocate(model->builder, 1, sizeof *texture) : NULL;
    if (texture) *texture = (WuTexture){memcpy(pixels, decoded, count * 4), (uint32_t)width, (uint32_t)height};
    for (size_t i = 0; i < count; i++) image->translucent |= decoded[i * 4 + 3] < 255;
    stbi_image_free(decoded);
    image->texture = texture;
    return texture || wu_problem(&model->cause, "out of memory");
}

/* glTF writes a space as "%20", and assimp leaves it so. */
static void unescape(char *text) {
    for (const char *from = text; (*text = *from); text++, from++) {
        char digits[3] = {0}, *end = digits;
        if (*from == '%') strncpy(digits, from + 1, 2);
        long code = *from == '%' ? strtol(digits, &end, 16) : 0;
        if (end != digits + 2 || code <= 0) continue;
        *text = (char)code;
        from += 2;
    }
}

static bool read_image(WuModelScene *model, WuModelImage *image) {
    const struct aiTexture *embedded = embedded_image(model->scene, image->name.data);
    /* With no height, the width is the size of the image's file. Neither format embeds bare pixels. */
    if (embedded && !embedded->mHeight)
        return decode(model, (const uint8_t *)embedded->pcData, embedded->mWidth, image);
    struct aiString name = image->name;
    unescape(name.data);
    /* An FBX file often has the whole path on the artist's machine. */
    bool rooted = name.data[0] == '/' || strchr(name.data, ':');
    char path[WU_PATH_SIZE];
    WuBytes file;
    if (!wu_path_beside(path, model->path, rooted ? file_name(name.data) : name.data, &model->cause) ||
        !wu_file_read(path, WU_MAX_MODEL_BYTES, &file, &model->cause))
        return false;
    bool decoded = decode(model, (const uint8_t *)file.data, file.size, image);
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
    material->texture = image->texture;
    material->translucent |= image->translucent && strcmp(alpha_mode.data, "BLEND") == 0;
    material->cut_out = image->translucent && !material->translucent && strcmp(alpha_mode.data, "OPAQUE") != 0;
    if (material->uv_channel >= AI_MAX_NUMBER_OF_TEXTURECOORDS) material->uv_channel = 0;
    unsigned count = sizeof material->mapping / sizeof(float);
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0),
                            &material->mapping.mTranslation.x, &count);
    return true;
}

#endif
