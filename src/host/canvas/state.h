/* What the files of this folder share. */
#ifndef WU_CANVAS_STATE_H
#define WU_CANVAS_STATE_H

#include "canvas/canvas.h"
#include "canvas/fonts.h"
#include <windup/content.h>

typedef struct WuImage WuImage;

struct WuCanvas {
    WuFonts *fonts;
    char language[16]; /* As the forms last had it. */
    WuImage *images;
    char assets[WU_PATH_SIZE];
    WuProblem problem;
    WuContext *drawn_for; /* While a world's forms are drawn: its log hears of each missing image. */
    WuVec2 size;
    WuAtlas atlas;
};

/* Rectangles are in pixels, and `scale` turns the look's lengths into pixels. */
void wu_draw_box(WuBatch2d *batch, WuRect rect, const WuLook *look, float scale);
void wu_draw_arc(WuBatch2d *batch, WuRect rect, const WuLook *look, float scale, float amount);
void wu_typeset_text(WuCanvas *canvas, const WuUiItem *item, WuRect rect, float scale);
void wu_draw_image(WuCanvas *canvas, WuRect rect, WuColor tint, const char *address);
void wu_draw_nine_slice(WuCanvas *canvas, WuRect rect, const WuNineSlice *slice, float scale);
void wu_images_free(WuImage *images);

#endif
