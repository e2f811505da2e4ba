/* What the files of this folder share. */
#ifndef WU_CANVAS_STATE_H
#define WU_CANVAS_STATE_H

#include "canvas/canvas.h"
#include "canvas/fonts.h"
#include <windup/content.h>

#define WU_MAX_IMAGE_SIZE 4096
#define WU_MAX_IMAGE_BYTES ((size_t)128 << 20)

typedef struct WuImage WuImage;

struct WuCanvas {
    WuFonts *fonts;
    WuImage *images;
    char assets[WU_PATH_SIZE];
    WuProblem problem;
    WuVec2 size;
    WuAtlas atlas;
};

/* Rectangles are in pixels, and `scale` turns the look's lengths into pixels. */
void wu_draw_box(WuBatch2d *batch, WuRect rect, const WuLook *look, float scale);
void wu_draw_arc(WuBatch2d *batch, WuRect rect, const WuLook *look, float scale, float amount);
void wu_draw_text(WuCanvas *canvas, WuRect rect, const WuLook *look, float scale, const char *text);
void wu_draw_image(WuCanvas *canvas, WuRect rect, WuColor tint, const char *address);
void wu_images_free(WuImage *images);
/* RGBA pixels for stbi_image_free, or NULL with the problem. */
uint8_t *wu_image_read(const char *path, int *width, int *height, WuProblem *problem);

#endif
