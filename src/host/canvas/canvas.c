#include "canvas/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <windup/world.h>

WuCanvas *wu_canvas_create(const char *assets, WuFonts *fonts, WuProblem *problem) {
    if (!wu_fonts_metrics(fonts)) {
        wu_problem(problem, "%s/fonts/body.ttf is missing, and this build has no font of its own",
                   assets ? assets : ".");
        return NULL;
    }
    WuCanvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) {
        wu_problem(problem, "out of memory");
        return NULL;
    }
    snprintf(canvas->assets, sizeof canvas->assets, "%s", assets ? assets : ".");
    canvas->fonts = fonts;
    canvas->atlas.batch = wu_batch_create(problem);
    if (canvas->atlas.batch) return canvas;
    wu_canvas_destroy(canvas);
    return NULL;
}

void wu_canvas_destroy(WuCanvas *canvas) {
    if (!canvas) return;
    wu_batch_destroy(canvas->atlas.batch);
    wu_images_free(canvas->images);
    free(canvas);
}

const char *wu_canvas_problem(const WuCanvas *canvas) {
    return canvas->problem.text[0] ? canvas->problem.text : NULL;
}

void wu_canvas_begin(WuCanvas *canvas, int width, int height) {
    canvas->size = (WuVec2){(float)width, (float)height};
    wu_batch_begin(canvas->atlas.batch, width, height);
}

uint32_t wu_canvas_end(WuCanvas *canvas) { return wu_batch_flush(canvas->atlas.batch); }

/* A box's edges are sharp only when they lie between pixels. */
static WuRect snapped(WuRect rect) {
    float x = roundf(rect.x), y = roundf(rect.y);
    return (WuRect){x, y, wu_max(1, roundf(rect.x + rect.width) - x),
                    wu_max(1, roundf(rect.y + rect.height) - y)};
}

static WuRect scaled(WuRect rect, float scale) {
    return (WuRect){rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale};
}

static bool is_in_view(const WuCanvas *canvas, WuRect rect, float margin) {
    return rect.width > 0 && rect.height > 0 && rect.x - margin < canvas->size.x &&
           rect.y - margin < canvas->size.y && rect.x + rect.width + margin > 0 &&
           rect.y + rect.height + margin > 0;
}

void wu_canvas_item(WuCanvas *canvas, const WuUiItem *item, float scale) {
    WuBatch2d *batch = canvas->atlas.batch;
    const WuLook *look = &item->look;
    WuRect rect = scaled(item->rect, scale);
    float swing = look->turn == 0 ? 0 : wu_max(rect.width, rect.height) / 2;
    if (item->opacity <= 0 || !is_in_view(canvas, rect, swing)) return;
    wu_batch_clip(batch, scaled(item->clip, scale));
    if (look->zoom > 0) scale *= look->zoom;
    wu_batch_style(batch, item->opacity, look->turn,
                   (WuVec2){rect.x + rect.width / 2, rect.y + rect.height / 2});
    switch (item->shape) {
    case WU_UI_BOX: wu_draw_box(batch, snapped(rect), look, scale); break;
    case WU_UI_ARC: wu_draw_arc(batch, rect, look, scale, item->amount); break;
    case WU_UI_IMAGE:
        if (look->nine_slice) wu_draw_nine_slice(canvas, snapped(rect), look->nine_slice, scale);
        else wu_draw_image(canvas, rect, look->ink, item->text);
        break;
    case WU_UI_TEXT: wu_typeset_text(canvas, item, rect, scale); break;
    }
}

void wu_canvas_forms(WuCanvas *canvas, WuWorld *world, float blend) {
    WuUiList list = wu_ui_list(world, blend);
    snprintf(canvas->language, sizeof canvas->language, "%s", list.language);
    /* The two agree, but for the frames between a resize and the next tick. */
    float scale = wu_min(canvas->size.x / list.canvas.x, canvas->size.y / list.canvas.y);
    canvas->drawn_for = wu_root(world);
    for (uint32_t i = 0; i < list.count; i++) wu_canvas_item(canvas, &list.items[i], scale);
    canvas->drawn_for = NULL;
    wu_batch_clip(canvas->atlas.batch, (WuRect){0});
}
