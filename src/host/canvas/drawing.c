#include "canvas/drawing.h"

#include "canvas/state.h"

enum { SPRITES_A_CALL = 1024 };

static void draw_circle(WuCanvas *canvas, const WuDrawnShape *circle) {
    float radius = circle->size;
    WuUiItem item = {.shape = WU_UI_ARC,
                     .rect = {circle->at.x - radius, circle->at.y - radius, 2 * radius, 2 * radius},
                     .look = {.fill = {circle->color, circle->color}, .border = circle->thickness, .zoom = 1},
                     .opacity = 1,
                     .amount = 1,
                     .text = "",
                     .name = ""};
    wu_canvas_item(canvas, &item, 1);
}

static void draw_text(WuCanvas *canvas, const WuDrawnShape *line, const char *text) {
    float width = line->align == WU_ALIGN_LEFT ? 0 : wu_canvas_text_width(canvas, line->size, text);
    WuVec2 at = {line->at.x - (line->align == WU_ALIGN_CENTER ? width / 2 : width), line->at.y};
    wu_canvas_text(canvas, at, line->size, line->color, text);
}

/* Draws the sprites that follow one another from `first`, and returns how many. */
static uint32_t draw_sprites(WuCanvas *canvas, WuRenderer *renderer, const WuDrawnShape *first, uint32_t most) {
    WuDrawnSprite sprites[SPRITES_A_CALL];
    uint32_t count = 0;
    for (; count < most && count < SPRITES_A_CALL && first[count].form == WU_DRAWN_SPRITE; count++)
        sprites[count] = first[count].sprite;
    wu_batch_flush(canvas->atlas.batch);
    wu_renderer_draw_over(renderer, sprites, count, (int)canvas->size.x, (int)canvas->size.y);
    return count;
}

void wu_canvas_drawing(WuCanvas *canvas, WuRenderer *renderer, const WuDrawing *drawing) {
    WuDrawingList list = wu_drawing_list(drawing);
    for (uint32_t i = 0; i < list.shape_count; i++) {
        const WuDrawnShape *shape = &list.shapes[i];
        switch (shape->form) {
        case WU_DRAWN_SPRITE: i += draw_sprites(canvas, renderer, shape, list.shape_count - i) - 1; break;
        case WU_DRAWN_CIRCLE: draw_circle(canvas, shape); break;
        case WU_DRAWN_LINE: wu_canvas_line(canvas, shape->at, shape->to, shape->thickness, shape->color); break;
        case WU_DRAWN_TEXT: draw_text(canvas, shape, list.texts + shape->text); break;
        }
    }
}
