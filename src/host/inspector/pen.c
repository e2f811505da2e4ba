#include "inspector/pen.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define TEXT_SIZE 14.5f
#define TITLE_SIZE 21.0f
#define MARGIN 6.0f
enum { LINES_A_NOTCH = 3 };

static WuColor color_of(WuInk ink) {
    static const uint32_t colors[] = {
        [WU_INK_TEXT] = 0xEEF1F8,  [WU_INK_DIM] = 0x98A2BC,    [WU_INK_ACCENT] = 0x7CC4FF,
        [WU_INK_LIVE] = 0x7BF1A8,  [WU_INK_WARM] = 0xFFCB6B,   [WU_INK_PANEL] = 0x131725,
        [WU_INK_WELL] = 0x222940,  [WU_INK_RAISED] = 0x323B59, [WU_INK_CHOSEN] = 0x2B5C94,
        [WU_INK_ALARM] = 0xFF7A85,
    };
    return wu_rgb(colors[ink]);
}

WuLabel wu_label(const char *format, ...) {
    WuLabel label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

static bool is_over(const WuPen *pen, WuRect rect) {
    WuVec2 at = {pen->pointer.x - rect.x, pen->pointer.y - rect.y};
    return at.x >= 0 && at.x < rect.width && at.y >= 0 && at.y < rect.height;
}

bool wu_pen_takes_click(WuPen *pen, WuRect rect) {
    if (!pen->clicked || !is_over(pen, rect)) return false;
    pen->clicked = false;
    return true;
}

static void draw_box(WuPen *pen, WuRect rect, WuLook look, float opacity) {
    look.zoom = 1;
    WuUiItem item = {WU_UI_BOX, rect, look, opacity, .text = "", .name = ""};
    if (pen->canvas && rect.width > 0) wu_canvas_item(pen->canvas, &item, pen->scale);
}

void wu_pen_box(WuPen *pen, WuRect rect, float radius, WuInk ink) {
    draw_box(pen, rect, (WuLook){{color_of(ink), color_of(ink)}, .radius = radius}, 1);
}

void wu_pen_ring(WuPen *pen, WuVec2 center, float radius, WuInk ink) {
    WuRect rect = {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
    draw_box(pen, rect, (WuLook){.radius = radius, .border = 2, .border_color = color_of(ink)}, 1);
}

void wu_pen_panel(WuPen *pen, WuRect rect) {
    WuColor fill = color_of(WU_INK_PANEL);
    draw_box(pen, rect, (WuLook){{fill, fill}, 10, 1, .border_color = color_of(WU_INK_RAISED)}, 1);
    pen->over_panel |= is_over(pen, rect);
}

static float width_of(WuPen *pen, float size, const char *text) {
    return pen->canvas ? wu_canvas_text_width(pen->canvas, size * pen->scale, text) / pen->scale : 0;
}

/* Cuts between two characters, and ends what it cut with dots. */
static WuLabel fit(WuPen *pen, float size, float room, const char *text) {
    WuLabel label = wu_label("%s", text);
    size_t length = strlen(label.text);
    for (float width; length && (width = width_of(pen, size, label.text)) > room;) {
        length = (size_t)((float)(length - 1) * wu_max(room, 0) / width);
        while (length && (text[length] & 0xC0) == 0x80) length--;
        label = wu_label("%.*s...", (int)length, text);
    }
    return label;
}

static void draw_text(WuPen *pen, WuRect rect, WuAlign align, WuInk ink, float size, const char *text) {
    if (!pen->canvas) return;
    WuLabel label = fit(pen, size, rect.width, text);
    float spare = align == WU_ALIGN_LEFT ? 0 : rect.width - width_of(pen, size, label.text);
    WuVec2 at = {rect.x + (align == WU_ALIGN_CENTER ? spare / 2 : spare),
                 rect.y + (rect.height - 1.25f * size) / 2};
    at = (WuVec2){roundf(at.x * pen->scale), roundf(at.y * pen->scale)};
    wu_canvas_text(pen->canvas, at, size * pen->scale, color_of(ink), label.text);
}

void wu_pen_text(WuPen *pen, WuRect rect, WuAlign align, WuInk ink, const char *text) {
    draw_text(pen, rect, align, ink, TEXT_SIZE, text);
}

void wu_pen_title(WuPen *pen, WuRect rect, const char *text) {
    draw_text(pen, rect, WU_ALIGN_LEFT, WU_INK_TEXT, TITLE_SIZE, text);
}

bool wu_pen_button(WuPen *pen, WuRect rect, const char *text, bool on) {
    wu_pen_box(pen, rect, 6, on ? WU_INK_CHOSEN : is_over(pen, rect) ? WU_INK_RAISED : WU_INK_WELL);
    wu_pen_text(pen, rect, WU_ALIGN_CENTER, WU_INK_TEXT, text);
    return wu_pen_takes_click(pen, rect);
}

static int lines_in_sight(const WuPen *pen) { return (int)(pen->list.height / WU_LINE_HEIGHT); }

void wu_pen_begin_list(WuPen *pen, WuRect rect, WuScroll *scroll) {
    pen->list = rect;
    pen->scroll = scroll;
    pen->line = 0;
}

void wu_pen_end_list(WuPen *pen) {
    WuScroll *scroll = pen->scroll;
    WuRect list = pen->list;
    int beyond = pen->line - lines_in_sight(pen);
    if (is_over(pen, list)) scroll->first -= pen->wheel * LINES_A_NOTCH;
    if (scroll->first > beyond) scroll->first = beyond;
    if (scroll->first < 0) scroll->first = 0;
    if (beyond <= 0) return;
    float length = wu_max(list.height * (float)lines_in_sight(pen) / (float)pen->line, 24);
    float top = list.y + (list.height - length) * (float)scroll->first / (float)beyond;
    wu_pen_box(pen, (WuRect){list.x + list.width + 2, top, 3, length}, 1.5f, WU_INK_DIM);
}

bool wu_pen_line(WuPen *pen, WuRect *line) {
    int place = pen->line++ - pen->scroll->first;
    *line = (WuRect){pen->list.x, pen->list.y + (float)place * WU_LINE_HEIGHT, pen->list.width, WU_LINE_HEIGHT};
    return place >= 0 && place < lines_in_sight(pen);
}

void wu_pen_heading(WuPen *pen, const char *text) {
    WuRect line;
    if (pen->line) pen->line++;
    if (!wu_pen_line(pen, &line)) return;
    float width = width_of(pen, TEXT_SIZE, text) + 2 * MARGIN;
    wu_pen_text(pen, (WuRect){line.x + MARGIN, line.y, line.width, line.height}, WU_ALIGN_LEFT, WU_INK_ACCENT,
                text);
    wu_pen_box(pen, (WuRect){line.x + width, line.y + 10, line.width - width - MARGIN, 1}, 0, WU_INK_RAISED);
}

bool wu_pen_pair(WuPen *pen, WuLine line) {
    WuRect rect;
    if (!wu_pen_line(pen, &rect)) return false;
    if (line.chosen || (line.clickable && is_over(pen, rect))) {
        wu_pen_box(pen, rect, 4, line.chosen ? WU_INK_CHOSEN : WU_INK_WELL);
    }
    wu_pen_box(pen, (WuRect){rect.x, rect.y + 2, rect.width * wu_min(line.bar, 1), rect.height - 4}, 3,
               WU_INK_RAISED);

    float indent = MARGIN + WU_INDENT * (float)line.depth;
    WuRect name = {rect.x + indent, rect.y, rect.width - indent - MARGIN, rect.height}, value = name;
    if (line.value && line.value[0]) {
        /* Each has half the line, and what the other leaves of its own. */
        name.width = wu_max(value.width / 2, value.width - width_of(pen, TEXT_SIZE, line.value) - MARGIN);
        float used = wu_min(name.width, width_of(pen, TEXT_SIZE, line.name)) + MARGIN - 0.5f;
        value = (WuRect){value.x + used, value.y, value.width - used, value.height};
        wu_pen_text(pen, value, WU_ALIGN_RIGHT, line.value_ink, line.value);
    }
    wu_pen_text(pen, name, WU_ALIGN_LEFT, line.ink, line.name);
    return line.clickable && wu_pen_takes_click(pen, rect);
}
