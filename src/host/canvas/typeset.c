/* Draws the glyphs and icons that the core has placed. */
#include "canvas/state.h"
#include <float.h>
#include <stdio.h>
#include <string.h>

#define SMALLEST_SIZE 2.0f

typedef enum Layer { SHADOW, OUTLINE, INK } Layer;

/* Stands for a character that no font has. */
static void draw_missing(WuCanvas *canvas, const WuGlyph *glyph, float size, float fatten, WuColor color) {
    WuRect box = {glyph->at.x + 0.08f * size, glyph->at.y - 0.72f * size, 0.5f * size, 0.72f * size};
    WuColor clear = {color.r, color.g, color.b, 0};
    WuLook look = {.fill = {clear, clear},
                   .radius = 0.04f * size + fatten,
                   .border = wu_max(1, 0.07f * size) + 2 * fatten,
                   .border_color = color};
    wu_draw_box(canvas->atlas.batch, wu_rect_grown(box, fatten), &look, 1);
}

static void draw_layer(WuCanvas *canvas, const WuTypeset *set, const WuLook *look, Layer layer) {
    float size = set->size, scale = size / look->text_size;
    float fatten = layer != INK && look->outline_color.a > 0 ? look->outline * scale : 0;
    WuColor own = layer == SHADOW ? look->shadow_color : layer == OUTLINE ? look->outline_color : look->ink;
    if (own.a <= 0 || (layer == OUTLINE && fatten <= 0)) return;
    for (uint32_t i = 0; i < set->count; i++) {
        WuGlyph glyph = set->glyphs[i];
        /* Level strokes are sharper when every glyph sits on a pixel's edge. */
        glyph.at.y = roundf(glyph.at.y + (layer == SHADOW ? look->drop * scale : 0));
        WuColor color = layer == INK && glyph.mark ? glyph.mark->color : own;
        if (glyph.mark && glyph.mark->type == WU_MARK_ICON) {
            WuRect square = {glyph.at.x + 0.05f * size, glyph.at.y - 0.91f * size, 1.1f * size, 1.1f * size};
            if (layer == INK) wu_draw_image(canvas, square, (WuColor){1, 1, 1, own.a}, glyph.mark->image);
        } else if (glyph.missing) {
            draw_missing(canvas, &glyph, size, fatten, color);
        } else if (glyph.code > ' ' && glyph.code != 0x200B) {
            wu_fonts_draw(canvas->fonts, &canvas->atlas,
                          look->font == WU_FONT_TITLE ? WU_FONT_TITLE : WU_FONT_BODY, &glyph, size, fatten,
                          color);
        }
    }
}

/* Gives its width. */
static float draw_item(WuCanvas *canvas, const WuUiItem *item) {
    WuTypeset set;
    wu_typeset(wu_fonts_metrics(canvas->fonts), canvas->language, item, &set);
    /* A pass for each layer, or one letter's outline would lie over its neighbour. */
    for (Layer layer = SHADOW; layer <= INK && set.size >= SMALLEST_SIZE; layer++)
        draw_layer(canvas, &set, &item->look, layer);
    return set.extent.x;
}

void wu_typeset_text(WuCanvas *canvas, const WuUiItem *item, WuRect rect, float scale) {
    WuUiItem in_pixels = *item;
    in_pixels.rect = rect;
    in_pixels.look.zoom = scale;
    draw_item(canvas, &in_pixels);
}

float wu_canvas_text(WuCanvas *canvas, WuVec2 at, float size, WuColor color, const char *text) {
    char line[WU_TEXT_SIZE];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\n"), text);
    wu_batch_style(canvas->atlas.batch, 1, 0, at);
    return draw_item(canvas, &(WuUiItem){WU_UI_TEXT,
                                         {at.x, at.y, FLT_MAX, WU_LINE_SPACING * size},
                                         {.ink = color, .text_size = size, .align = WU_ALIGN_LEFT},
                                         .text = line});
}

float wu_canvas_text_width(WuCanvas *canvas, float size, const char *text) {
    return wu_canvas_text(canvas, (WuVec2){0, 0}, size, (WuColor){0}, text);
}
