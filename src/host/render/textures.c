/* Images on the GPU. The pieces of an art pack each carry a copy of one image, so those that are alike share.
 */
#include "state.h"

#include "digest.h"
#include "pixels.h"
#include <stdlib.h>
#include <string.h>

/* ES 3.0 promises only 2,048 texels a side, and a larger image than the driver takes would be drawn black. */
static void upload_texels(const WuTexture *texture) {
    GLint most = 0, width = (GLint)texture->width, height = (GLint)texture->height;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    GLint across = width < most ? width : most, down = height < most ? height : most;
    uint8_t *smaller = across < width || down < height ? calloc((size_t)across * (size_t)down, 4) : NULL;
    if (smaller) wu_shrink_image(texture, smaller, (uint32_t)across, (uint32_t)down, (size_t)across * 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, across, down, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 smaller ? smaller : texture->pixels);
    free(smaller);
}

GLuint wu_gpu_texture(const WuTexture *texture, GLint wrap) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + WU_UNIT_IMAGE);
    glBindTexture(GL_TEXTURE_2D, name);
    upload_texels(texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return name;
}

void wu_bind_texture(GLenum unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0 + WU_UNIT_IMAGE);
}

static GLuint upload_sampled(const WuTexture *texture, WuSampler sampler) {
    static const GLint wraps[] = {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
    static const GLint filters[][2] = {
        [WU_FILTER_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [WU_FILTER_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [WU_FILTER_NONE] = {GL_LINEAR, GL_NEAREST}};
    GLuint name = wu_gpu_texture(texture, wraps[sampler.across]);
    if (sampler.mipmaps != WU_FILTER_NONE) glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sampler.down]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    filters[WU_FILTER_NONE][sampler.magnify == WU_FILTER_NEAREST]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    filters[sampler.mipmaps][sampler.minify == WU_FILTER_NEAREST]);
    return name;
}

static uint64_t digest_of(const WuTexture *texture) {
    uint64_t digest = wu_digest_add(texture->width, texture->height);
    for (size_t at = 0, size = (size_t)texture->width * texture->height * 4; at < size; at += 8) {
        uint64_t word = 0;
        if (size - at >= 8) memcpy(&word, texture->pixels + at, 8);
        else memcpy(&word, texture->pixels + at, 4);
        digest = wu_digest_add(digest, word);
    }
    return digest;
}

static bool is_same_sampler(WuSampler a, WuSampler b) { return memcmp(&a, &b, sizeof a) == 0; }

GLuint wu_gpu_image(WuRenderer *renderer, WuGpuPrefab *prefab, const WuTexture *texture, WuSampler sampler) {
    static const WuTexture white = {.pixels = (const uint8_t *)"\xFF\xFF\xFF\xFF", .width = 1, .height = 1};
    if (!texture) texture = &white;
    for (uint32_t i = 0; i < prefab->images.count; i++) {
        const WuGpuImage *own = &prefab->images.items[i];
        if (own->texture == texture && is_same_sampler(own->sampler, sampler)) return own->name;
    }
    if (!wu_list_room(&prefab->images, 1) || !wu_list_room(&renderer->images, 1)) return 0;
    uint64_t digest = digest_of(texture);
    WuGpuImage *shared = renderer->images.items, *end = shared + renderer->images.count;
    while (shared < end && !(shared->digest == digest && is_same_sampler(shared->sampler, sampler))) shared++;
    if (shared == end) {
        *shared = (WuGpuImage){.digest = digest,
                               .sampler = sampler,
                               .name = upload_sampled(texture, sampler),
                               .bytes = (size_t)texture->width * texture->height * 4};
        renderer->images.count++;
        renderer->bytes += shared->bytes;
    }
    shared->users++;
    prefab->images.items[prefab->images.count++] =
        (WuGpuImage){.texture = texture, .sampler = sampler, .name = shared->name};
    return shared->name;
}

void wu_gpu_image_release(WuRenderer *renderer, GLuint name) {
    for (uint32_t i = 0; i < renderer->images.count; i++) {
        WuGpuImage *shared = &renderer->images.items[i];
        if (shared->name != name || --shared->users) continue;
        glDeleteTextures(1, &shared->name);
        renderer->bytes -= shared->bytes;
        *shared = renderer->images.items[--renderer->images.count];
        return;
    }
}
