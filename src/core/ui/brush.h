/* Drawing one widget into the list that a renderer reads. */
#ifndef WU_UI_BRUSH_H
#define WU_UI_BRUSH_H

#include "ui/state.h"

/* What a widget has from those it is in, and then passes on. */
typedef struct WuUiFrame {
    WuUiMap map; /* To the canvas that is drawn. */
    WuRect clip; /* The canvas, unless it `clips`. */
    float opacity;
    uint32_t shown_at;
    uint32_t item; /* The number of the list item that it is in, or 0. */
    bool clips, within_lit;
} WuUiFrame;

/* One widget as it is being drawn. */
typedef struct WuBrush {
    const WuUiPainter *painter;
    const WuWidget *widget;
    WuUiFrame frame;
    WuLook look;
} WuBrush;

/* parts.c. Rectangles lie as the widget's `rect` does. */
/* A NULL `text` stands for the next one in `item_texts`, which may yet move. */
void wu_brush_add(const WuBrush *brush, WuUiShape shape, WuRect rect, const WuLook *look, const char *text,
                  float amount);
void wu_brush_box(const WuBrush *brush, WuRect rect, WuGradient fill, float radius);
/* Cuts off all that the brush draws from now on. */
void wu_brush_clip(WuBrush *brush, WuRect rect);
/* Fills in what a look leaves at zero. */
void wu_look_complete(WuLook *look);
/* All of a widget but its children and its scroll bar. */
void wu_draw_parts(const WuBrush *brush);
bool wu_look_has_box(const WuLook *look);

/* label.c. `key` may be NULL. */
void wu_label_draw(const WuBrush *brush, WuRect rect, const char *key, const WuArgument *arguments);
/* Once the list is complete. */
void wu_labels_finish(WuContext *cx);

/* tooltip.c: the tooltip of the brush's widget. */
void wu_draw_tooltip(const WuBrush *brush);

#endif
