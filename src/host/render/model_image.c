#include "model_image.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t *copy_of(WuPrefabBuilder *builder, const uint8_t *bytes, size_t size) {
    uint8_t *copy = wu_builder_allocate(builder, size, 1);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

WuModelTexture *wu_model_texture(WuModelImport *import, const char *name, const uint8_t *file, size_t size,
                                 WuProblem *cause) {
    int width = 0, height = 0, channels = 0;
    if (stbi_info_from_memory(file, (int)size, &width, &height, &channels) &&
        (width > WU_MAX_TEXTURE_SIDE || height > WU_MAX_TEXTURE_SIDE ||
         (import->texels += (size_t)width * (size_t)height) > WU_MAX_MODEL_TEXELS)) {
        wu_problem(cause, "the image %.200s is over %d pixels a side, or all have over %d pixels", name,
                   WU_MAX_TEXTURE_SIDE, WU_MAX_MODEL_TEXELS);
        return NULL;
    }
    uint8_t *decoded = stbi_load_from_memory(file, (int)size, &width, &height, &channels, 4);
    if (!decoded) {
        wu_problem(cause, "the image %.200s can't be read: %s", name, stbi_failure_reason());
        return NULL;
    }
    size_t count = (size_t)width * (size_t)height;
    WuModelTexture *made = wu_builder_allocate(import->builder, 1, sizeof *made);
    if (made) {
        made->texture =
            (WuTexture){copy_of(import->builder, decoded, count * 4), (uint32_t)width, (uint32_t)height};
        for (size_t i = 0; i < count; i++) made->translucent |= decoded[i * 4 + 3] < 255;
        if (import->keeps_files) made->file = copy_of(import->builder, file, made->file_size = size);
    }
    stbi_image_free(decoded);
    if (made && made->texture.pixels && (made->file || !import->keeps_files)) return made;
    wu_problem(cause, "out of memory");
    return NULL;
}

void wu_model_unescape(char *name) {
    for (const char *from = name; (*name = *from); name++, from++) {
        char digits[3] = {0}, *end = digits;
        if (*from == '%') strncpy(digits, from + 1, 2);
        long code = *from == '%' ? strtol(digits, &end, 16) : 0;
        if (end != digits + 2 || code <= 0) continue;
        *name = (char)code;
        from += 2;
    }
}
