#include "window/notice.h"

/* Clear of the inspector's time bar. */
#define TOP (WU_CANVAS_HEIGHT - 136)

void wu_notice_draw(WuCanvas *canvas, WuVec2 pixels, const char *text, bool is_error) {
    if (!text) return;
    float scale = pixels.y / WU_CANVAS_HEIGHT, width = pixels.x / scale;
    WuColor fill = wu_rgb(is_error ? 0x4A1220 : 0x33290E), edge = wu_rgb(is_error ? 0xFF6B7D : 0xFFC857);
    WuLook look = {.fill = {fill, fill},
                   .radius = 10,
                   .border = 2,
                   .border_color = edge,
                   .ink = {1, 1, 1, 1},
                   .text_size = 19,
                   .align = WU_ALIGN_LEFT,
                   .wrap = true,
                   .zoom = 1};
    WuUiItem item = {WU_UI_BOX, {12, TOP, width - 24, 72}, look, 0.97f, .text = "", .name = ""};
    wu_canvas_item(canvas, &item, scale);
    item.shape = WU_UI_TEXT;
    item.rect = (WuRect){28, TOP + 4, width - 56, 64};
    item.text = text;
    wu_canvas_item(canvas, &item, scale);
}
