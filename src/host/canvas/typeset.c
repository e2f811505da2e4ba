/* Text to lines of glyphs that fit a rectangle. Lengths are shares of the text's size until they are drawn. */
#include "canvas/state.h"
#include "words.h"
#include <windup/text.h>

#define LINE_HEIGHT 1.2f
/* From the middle of a line down to its baseline. */
#define BASELINE 0.36f
#define SHRINK_STEP 0.95f
#define SMALLEST_SIZE 2.0f
enum { REPLACEMENT = 0xFFFD };

typedef struct Run {
    WuGlyph glyphs[WU_TEXT_SIZE];
    int count;
} Run;

typedef struct Line {
    int begin, end, next;
    float width;
} Line;

static uint32_t next_code(const char **text) {
    uint32_t code;
    size_t length = wu_utf8_decode(*text, &code);
    *text += length ? length : 1;
    return length ? code : REPLACEMENT;
}

static void read_run(WuFonts *fonts, WuFont font, const char *text, Run *run) {
    for (run->count = 0; *text && run->count < WU_TEXT_SIZE;) {
        uint32_t code = next_code(&text);
        if (code == '\n') run->glyphs[run->count++] = (WuGlyph){.code = code};
        else if (code >= ' ' || code == '\t')
            run->glyphs[run->count++] = wu_fonts_glyph(fonts, font, code == '\t' ? ' ' : code);
    }
}

/* Breaks at the last space that fits, or with none between two characters. */
static Line line_from(const Run *run, int begin, float room) {
    Line line = {begin, begin, begin, 0}, at_space = {0};
    for (; line.end < run->count; line.next = ++line.end) {
        WuGlyph glyph = run->glyphs[line.end];
        if (glyph.code == '\n' || glyph.code == ' ')
            at_space = (Line){begin, line.end, line.end + 1, line.width};
        if (glyph.code == '\n') return at_space;
        if (line.width + glyph.advance > room && line.end > begin) return at_space.next ? at_space : line;
        line.width += glyph.advance;
    }
    return line;
}

static WuVec2 extent_of(const Run *run, float room) {
    WuVec2 extent = {0, 1 - LINE_HEIGHT};
    for (Line line = {0}; line.next < run->count; extent.y += LINE_HEIGHT) {
        line = line_from(run, line.next, room);
        extent.x = wu_max(extent.x, line.width);
    }
    return extent;
}

/* The narrowest room that takes no more lines, so that a last word isn't left alone. */
static float balanced_room(const Run *run, float room) {
    WuVec2 extent = extent_of(run, room);
    for (int tries = 0; tries < 8 && extent.y > LINE_HEIGHT; tries++) {
        WuVec2 narrower = extent_of(run, extent.x - 0.01f);
        if (narrower.y > extent.y) break;
        extent = narrower;
    }
    return extent.x + 0.001f;
}

typedef struct Setting {
    const Run *run;
    WuRect rect;
    WuAlign align;
    float size, room;
} Setting;

static void fit(Setting *setting, bool wrap) {
    WuRect rect = setting->rect;
    while (wrap && setting->size > SMALLEST_SIZE &&
           extent_of(setting->run, rect.width / setting->size).y * setting->size > rect.height)
        setting->size *= SHRINK_STEP;
    setting->room = wrap ? rect.width / setting->size : INFINITY;
    if (wrap && setting->align == WU_ALIGN_CENTER) setting->room = balanced_room(setting->run, setting->room);
    WuVec2 extent = extent_of(setting->run, setting->room);
    if (extent.x * setting->size > rect.width) setting->size = rect.width / extent.x;
    setting->size = wu_min(setting->size, rect.height / extent.y);
}

static void draw_line(WuCanvas *canvas, const Run *run, Line line, WuVec2 pen, float size, float fatten,
                      WuColor color) {
    pen.y = roundf(pen.y); /* Level strokes are sharper when every glyph sits on a pixel's edge. */
    for (int i = line.begin; i < line.end; pen.x += run->glyphs[i++].advance * size)
        if (run->glyphs[i].code > ' ')
            wu_fonts_draw(canvas->fonts, &canvas->atlas, run->glyphs[i], pen, size, fatten, color);
}

static void draw_lines(WuCanvas *canvas, const Setting *setting, float drop, float fatten, WuColor color) {
    if (color.a <= 0) return;
    const Run *run = setting->run;
    WuRect rect = setting->rect;
    float side = setting->align == WU_ALIGN_LEFT ? 0 : setting->align == WU_ALIGN_RIGHT ? 1 : 0.5f;
    float y = rect.y + drop + (rect.height - (extent_of(run, setting->room).y - 1) * setting->size) / 2;
    for (Line line = {0}; line.next < run->count; y += LINE_HEIGHT * setting->size) {
        line = line_from(run, line.next, setting->room);
        WuVec2 pen = {rect.x + (rect.width - line.width * setting->size) * side, y + BASELINE * setting->size};
        draw_line(canvas, run, line, pen, setting->size, fatten, color);
    }
}

void wu_draw_text(WuCanvas *canvas, WuRect rect, const WuLook *look, float scale, const char *text) {
    Run run;
    read_run(canvas->fonts, look->font == WU_FONT_TITLE ? WU_FONT_TITLE : WU_FONT_BODY, text, &run);
    Setting setting = {&run, rect, look->align, look->text_size * scale, 0};
    if (!run.count || !(setting.size > 0 && isfinite(setting.size))) return;
    fit(&setting, look->wrap);
    if (setting.size < SMALLEST_SIZE) return;
    scale = setting.size / look->text_size;
    /* A pass for each layer, or one letter's outline would lie over its neighbour. */
    float outline = look->outline_color.a > 0 ? look->outline * scale : 0;
    draw_lines(canvas, &setting, look->drop * scale, outline, look->shadow_color);
    if (outline > 0) draw_lines(canvas, &setting, 0, outline, look->outline_color);
    draw_lines(canvas, &setting, 0, 0, look->ink);
}

float wu_canvas_text(WuCanvas *canvas, WuVec2 at, float size, WuColor color, const char *text) {
    Run run;
    read_run(canvas->fonts, WU_FONT_BODY, text, &run);
    Line line = line_from(&run, 0, INFINITY);
    wu_batch_style(canvas->atlas.batch, 1, 0, at);
    if (color.a > 0)
        draw_line(canvas, &run, line, (WuVec2){at.x, at.y + (LINE_HEIGHT / 2 + BASELINE) * size}, size, 0,
                  color);
    return line.width * size;
}

float wu_canvas_text_width(WuCanvas *canvas, float size, const char *text) {
    return wu_canvas_text(canvas, (WuVec2){0, 0}, size, (WuColor){0}, text);
}
