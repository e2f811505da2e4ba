/* PNG files, each read once, and put in the atlas at about the size that they are drawn. */
#include "canvas/state.h"

#include "image_file.h"
#include "pixels.h"
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Any larger and a few would fill the atlas. */
#define LARGEST_COPY 1000.0f

struct WuImage {
    struct WuImage *next;
    char address[WU_ADDRESS_SIZE];
    uint32_t number;
    uint8_t *pixels; /* Premultiplied. NULL if it couldn't be read. */
    int width, height;
};

void wu_images_free(WuImage *images) {
    for (WuImage *next; images; images = next) {
        next = images->next;
        stbi_image_free(images->pixels);
        free(images);
    }
}

static bool load(WuImage *image, const char *assets, WuProblem *problem) {
    char path[WU_PATH_SIZE];
    if (!wu_image_locate(assets, image->address, path, problem)) return false;
    image->pixels = wu_image_read(path, &image->width, &image->height, problem);
    if (!image->pixels) return false;
    for (int i = 0; i < image->width * image->height * 4; i++)
        if (i % 4 != 3) image->pixels[i] = (uint8_t)((image->pixels[i] * image->pixels[i | 3] + 127) / 255);
    return true;
}

static void complain(WuCanvas *canvas, const WuProblem *problem) {
    if (!canvas->problem.text[0]) canvas->problem = *problem;
    if (canvas->drawn_for) wu_warn_once(canvas->drawn_for, "%s", problem->text);
}

static const WuImage *find_image(WuCanvas *canvas, const char *address) {
    WuImage *image = canvas->images;
    while (image && strncmp(image->address, address, sizeof image->address - 1) != 0) image = image->next;
    if (image || !(image = calloc(1, sizeof *image))) return image;
    image->next = canvas->images;
    image->number = canvas->images ? canvas->images->number + 1 : 1;
    snprintf(image->address, sizeof image->address, "%s", address);
    WuProblem problem;
    if (!load(image, canvas->assets, &problem)) complain(canvas, &problem);
    return canvas->images = image;
}

/* A copy that is no smaller than `scale`, nor more than half an octave larger, so that no pixel is skipped. */
static const WuSprite *copy_at(WuAtlas *atlas, const WuImage *image, float scale) {
    float largest = wu_min(1, LARGEST_COPY / wu_max((float)image->width, (float)image->height));
    float steps = wu_clamp(floorf(2 * log2f(largest / scale)), 0, 30);
    uint64_t key = (uint64_t)image->number << 40 | (uint64_t)steps;
    const WuSprite *sprite = wu_atlas_find(atlas, key);
    if (sprite) return sprite;

    scale = largest * exp2f(-steps / 2);
    int width = (int)ceilf((float)image->width * scale), height = (int)ceilf((float)image->height * scale);
    int pitch = (width + 2) * 4; /* A clear texel all round keeps its neighbours out. */
    uint8_t *pixels = calloc((size_t)height + 2, (size_t)pitch);
    if (!pixels) return NULL;
    wu_shrink_image(&(WuTexture){image->pixels, (uint32_t)image->width, (uint32_t)image->height},
                    pixels + pitch + 4, (uint32_t)width, (uint32_t)height, (size_t)pitch);
    sprite = wu_atlas_add(atlas, key, width + 2, height + 2, pixels);
    free(pixels);
    return sprite;
}

void wu_draw_image(WuCanvas *canvas, WuRect rect, WuColor tint, const char *address) {
    const WuImage *image = find_image(canvas, address);
    if (!image || !image->pixels) return;
    float scale = wu_min(rect.width / (float)image->width, rect.height / (float)image->height);
    const WuSprite *sprite = scale > 0 ? copy_at(&canvas->atlas, image, scale) : NULL;
    if (!sprite) return;
    float width = (float)image->width * scale, height = (float)image->height * scale;
    WuRect area = {rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height};
    wu_batch_add(canvas->atlas.batch, &(WuQuad){.kind = WU_QUAD_IMAGE,
                                                .area = area,
                                                .texels = wu_rect_grown(sprite->texels, -1),
                                                .fill = {tint, tint}});
}

/* The four lines that cut a length into a border, a middle and a border. */
typedef struct Cuts {
    float at[4];
} Cuts;

static Cuts cuts_of(float start, float length, float before, float after) {
    return (Cuts){{start, start + before, start + length - after, start + length}};
}

/* The middle is stretched, so it keeps half a texel from its neighbours, or they would bleed into it. */
static WuVec2 texels_between(const Cuts *cuts, int part) {
    float length = cuts->at[part + 1] - cuts->at[part], margin = part == 1 ? wu_min(0.5f, length / 2) : 0;
    return (WuVec2){cuts->at[part] + margin, length - 2 * margin};
}

void wu_draw_nine_slice(WuCanvas *canvas, WuRect rect, const WuNineSlice *slice, float scale) {
    const WuImage *image = find_image(canvas, slice->image);
    if (!image || !image->pixels) return;
    WuVec2 size = {(float)image->width, (float)image->height};
    float left = slice->left, right = slice->right, top = slice->top, bottom = slice->bottom;
    if (left + right > size.x || top + bottom > size.y) {
        WuProblem problem;
        wu_problem(
            &problem,
            "%s/%s.png: it is %d x %d pixels, too small for a nine_slice with a border of [%g, %g, %g, %g]",
            canvas->assets, slice->image, image->width, image->height, left, top, right, bottom);
        complain(canvas, &problem);
        return;
    }
    /* In a rectangle that is too small for them, the corners shrink and keep their shape. */
    scale = wu_min(scale * slice->scale, wu_min(rect.width / (left + right), rect.height / (top + bottom)));
    const WuSprite *sprite = scale > 0 ? copy_at(&canvas->atlas, image, scale) : NULL;
    if (!sprite) return;
    WuRect all = wu_rect_grown(sprite->texels, -1);
    WuVec2 density = {all.width / size.x, all.height / size.y};
    Cuts xs = cuts_of(rect.x, rect.width, left * scale, right * scale);
    Cuts ys = cuts_of(rect.y, rect.height, top * scale, bottom * scale);
    /* The outermost half texel is left out too: it fades into the clear ones round the image. */
    Cuts us = cuts_of(all.x, all.width, left * density.x, right * density.x);
    Cuts vs = cuts_of(all.y, all.height, top * density.y, bottom * density.y);
    us.at[0] += left > 0 ? 0.5f : 0, us.at[3] -= right > 0 ? 0.5f : 0;
    vs.at[0] += top > 0 ? 0.5f : 0, vs.at[3] -= bottom > 0 ? 0.5f : 0;
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3;
        WuVec2 u = texels_between(&us, column), v = texels_between(&vs, row);
        WuRect area = {xs.at[column], ys.at[row], xs.at[column + 1] - xs.at[column],
                       ys.at[row + 1] - ys.at[row]};
        wu_batch_add(canvas->atlas.batch, &(WuQuad){.kind = WU_QUAD_IMAGE,
                                                    .area = area,
                                                    .texels = {u.x, v.x, u.y, v.y},
                                                    .fill = {slice->tint, slice->tint}});
    }
}
