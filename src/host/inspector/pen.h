/* Immediate-mode drawing for the inspector, on the forms' virtual canvas.
 *
 * The code that draws a panel also answers its clicks: a click runs it once with no canvas. So nothing that can
 * be clicked is placed by the width of a text. */
#ifndef WU_INSPECTOR_PEN_H
#define WU_INSPECTOR_PEN_H

#include "canvas/canvas.h"

#define WU_LINE_HEIGHT 19.0f
#define WU_INDENT 13.0f

typedef enum WuInk {
    WU_INK_TEXT,
    WU_INK_DIM,
    WU_INK_ACCENT,
    WU_INK_LIVE,
    WU_INK_WARM,
    WU_INK_ALARM,
    WU_INK_PANEL,
    WU_INK_WELL,
    WU_INK_RAISED,
    WU_INK_CHOSEN,
} WuInk;

typedef struct WuScroll {
    int first;
} WuScroll;

typedef struct WuPen {
    WuCanvas *canvas; /* NULL while a click or the wheel is answered. */
    float scale;
    WuVec2 size, pointer;
    bool clicked;
    int wheel;
    bool over_panel;

    /* The list being filled. */
    WuRect list;
    WuScroll *scroll;
    int line;
} WuPen;

typedef struct WuLabel {
    char text[192];
} WuLabel;
WuLabel wu_label(const char *format, ...) WU_PRINTF(1);

/* True once for a click inside it. */
bool wu_pen_takes_click(WuPen *pen, WuRect rect);

void wu_pen_box(WuPen *pen, WuRect rect, float radius, WuInk ink);
void wu_pen_ring(WuPen *pen, WuVec2 center, float radius, WuInk ink);
void wu_pen_panel(WuPen *pen, WuRect rect);
/* One line, cut to fit. */
void wu_pen_text(WuPen *pen, WuRect rect, WuAlign align, WuInk ink, const char *text);
void wu_pen_title(WuPen *pen, WuRect rect, const char *text);
bool wu_pen_button(WuPen *pen, WuRect rect, const char *text, bool on);

/* A list is lines of one height, which the wheel scrolls. */
void wu_pen_begin_list(WuPen *pen, WuRect rect, WuScroll *scroll);
void wu_pen_end_list(WuPen *pen);
/* The next line; false if it is scrolled out of sight. */
bool wu_pen_line(WuPen *pen, WuRect *line);
void wu_pen_heading(WuPen *pen, const char *text);

typedef struct WuLine {
    const char *name;
    const char *value; /* At the right. May be NULL. */
    int depth;
    WuInk ink, value_ink;
    bool clickable, chosen;
    float bar; /* From 0 to 1, behind the text. */
} WuLine;
/* True if it was clicked. */
bool wu_pen_pair(WuPen *pen, WuLine line);

#endif
