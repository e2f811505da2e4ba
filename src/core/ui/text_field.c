/* A field's text on the canvas: where each character is, what the pointer does there, and how it is drawn. */
#include "ui/text_field.h"

#include "ui/typeset.h"
#include <float.h>

#define CARET_WIDTH 0.07f /* As a share of the text's size. */
#define SELECTION_OPACITY 0.55f
#define PLACEHOLDER_OPACITY 0.45f
enum { BLINK_TICKS = 64, BLINK_SHOWN_TICKS = 38, DOUBLE_CLICK_TICKS = 24 };

WuTextField *wu_text_field(WuHeap *heap, WuWidget *widget) {
    WuWidgetExtras *extras = wu_widget_extras(heap, widget, 0);
    if (extras && !extras->field) extras->field = wu_cell_take(heap, sizeof *extras->field);
    if (extras && extras->field) extras->set |= WU_SET_FIELD;
    return extras ? extras->field : NULL;
}

static const WuTextField *field_of(const WuWidget *widget) {
    static const WuTextField unused;
    return widget->extras && widget->extras->field ? widget->extras->field : &unused;
}

const char *wu_text_in_field(const WuWidget *widget) { return field_of(widget)->editor.text; }

WuVec2 wu_text_field_size(WuContext *cx, const WuTree *tree, const WuWidget *widget) {
    WuLook look = wu_widget_style(tree, widget)->normal;
    wu_look_complete(&look);
    look.markup = look.wrap = false;
    WuArgument plain[] = {wu_word("text", wu_text_in_field(widget)), {0}};
    float width = wu_max(wu_label_size(cx, &look, "{text}", plain, INFINITY).x,
                         wu_label_size(cx, &look, widget->spec->placeholder, NULL, INFINITY).x);
    return (WuVec2){width + 2 * CARET_WIDTH * look.text_size, WU_LINE_SPACING * look.text_size};
}

/* A field's text, set from x = 0, and where that is on the canvas. */
typedef struct Line {
    WuTypeset set;
    WuUiItem item;
    WuRect inner;
    float start, scroll, caret_width;
} Line;

static float x_of(const Line *line, uint32_t place) {
    for (uint32_t i = 0; i < line->set.count; i++)
        if (line->set.glyphs[i].offset >= place) return line->start + line->set.glyphs[i].at.x;
    return line->start + line->set.extent.x;
}

/* The look is the normal one, so that a focused one can't move the letters from under the pointer. */
static void set_line(WuContext *cx, const WuTree *tree, const WuWidget *widget, Line *line) {
    const WuTextField *field = field_of(widget);
    WuLook look = wu_widget_style(tree, widget)->normal;
    wu_look_complete(&look);
    line->inner = wu_widget_inner(widget);
    float size = wu_min(look.text_size, line->inner.height);
    line->item =
        (WuUiItem){WU_UI_TEXT,
                   {0, 0, FLT_MAX, line->inner.height},
                   {.font = look.font, .text_size = size, .align = WU_ALIGN_LEFT, .kerning = look.kerning},
                   .text = field->editor.text};
    wu_typeset(cx->world->fonts, wu_shown_language(cx), &line->item, &line->set);
    line->caret_width = size * CARET_WIDTH;
    line->start = 0;
    float room = wu_max(0, line->inner.width - line->caret_width), spare = room - line->set.extent.x;
    float caret = x_of(line, field->editor.caret);
    line->scroll = wu_clamp(wu_clamp(field->scroll, caret - room, caret), 0, wu_max(0, -spare));
    float side = look.align == WU_ALIGN_LEFT ? 0 : look.align == WU_ALIGN_RIGHT ? 1 : 0.5f;
    line->start = line->inner.x + wu_max(0, spare) * side - line->scroll;
}

static WuRect span_of(const Line *line, uint32_t from, uint32_t to) {
    float a = x_of(line, from), b = x_of(line, to);
    float height = wu_min(line->inner.height, line->item.look.text_size * WU_LINE_SPACING);
    return (WuRect){wu_min(a, b), wu_rect_center(line->inner).y - height / 2, fabsf(b - a), height};
}

static uint32_t place_at(WuContext *cx, WuWidget *widget, float x) {
    Line line;
    wu_widget_place(cx, wu_tree_of(cx), widget);
    set_line(cx, wu_tree_of(cx), widget, &line);
    for (const WuGlyph *glyph = line.set.glyphs; glyph < line.set.glyphs + line.set.count; glyph++)
        if (!wu_character_is_attached(glyph->code) &&
            x < line.start + glyph->at.x + glyph->advance * line.set.size / 2)
            return glyph->offset;
    return (uint32_t)strlen(line.item.text);
}

void wu_text_field_touched(WuContext *cx, WuWidget *widget) {
    Line line;
    wu_widget_resized(widget);
    wu_widget_place(cx, wu_tree_of(cx), widget);
    set_line(cx, wu_tree_of(cx), widget, &line);
    widget->extras->field->scroll = line.scroll;
    widget->extras->field->touched_at = cx->world->clock->tick;
}

void wu_text_field_press(WuContext *cx, WuWidget *widget, float x) {
    WuTextField *field = wu_text_field(cx->world->heap, widget);
    if (!field) return;
    uint32_t place = place_at(cx, widget, x), tick = cx->world->clock->tick;
    wu_typing_begin(cx, widget);
    bool is_again = place == field->clicked_place && tick - field->clicked_at <= DOUBLE_CLICK_TICKS;
    field->clicks = (uint8_t)(is_again ? field->clicks % 3 + 1 : 1);
    field->clicked_at = tick;
    field->clicked_place = place;
    if (field->clicks == 1) wu_editor_select(&field->editor, place, place);
    else if (field->clicks == 2) wu_editor_select_word(&field->editor, place);
    else wu_editor_select(&field->editor, 0, (uint32_t)strlen(field->editor.text));
    wu_text_field_touched(cx, widget);
}

void wu_text_field_drag(WuContext *cx, WuWidget *widget, float x) {
    WuTextField *field = wu_text_field(cx->world->heap, widget);
    /* Typing under a button that is still held ends the drag, or each letter would replace the last. */
    if (!field || field->clicks != 1) return;
    wu_editor_select(&field->editor, field->editor.anchor, place_at(cx, widget, x));
    wu_text_field_touched(cx, widget);
}

WuRect wu_text_field_caret(WuContext *cx, const WuTree *tree, const WuWidget *widget) {
    const WuEditor *editor = &field_of(widget)->editor;
    Line line;
    set_line(cx, tree, widget, &line);
    WuRect span = span_of(&line, editor->composing ? editor->composed_from : editor->caret, editor->caret);
    span.width += line.caret_width;
    return wu_rect_kept_within(span, line.inner);
}

static void draw_box(const WuBrush *brush, WuRect rect, WuColor color, float opacity) {
    color.a *= opacity;
    wu_brush_box(brush, rect, (WuGradient){color, color}, 0);
}

void wu_text_field_draw(const WuBrush *brush) {
    WuContext *cx = brush->painter->cx;
    const WuWidget *widget = brush->widget;
    const WuTextField *field = field_of(widget);
    const WuEditor *editor = &field->editor;
    bool is_typing = widget == brush->painter->typed_in;
    Line line;
    set_line(cx, brush->painter->walk.tree, widget, &line);
    WuBrush inside = *brush;
    inside.look.markup = inside.look.wrap = false;
    if (!editor->text[0]) {
        inside.frame.opacity *= PLACEHOLDER_OPACITY;
        wu_label_draw(&inside, line.inner, widget->spec->placeholder, NULL);
        inside.frame.opacity = brush->frame.opacity;
    }
    if (line.set.extent.x + line.caret_width > line.inner.width)
        wu_brush_clip(&inside, (WuRect){line.inner.x, widget->rect.y, line.inner.width, widget->rect.height});
    if (is_typing)
        draw_box(&inside, span_of(&line, editor->anchor, editor->caret), brush->look.accent.top,
                 SELECTION_OPACITY);

    inside.look.font = line.item.look.font;
    inside.look.text_size = line.item.look.text_size;
    inside.look.align = WU_ALIGN_LEFT;
    WuArgument plain[] = {wu_word("text", editor->text), {0}};
    wu_label_draw(&inside, (WuRect){line.start, line.inner.y, line.set.extent.x, line.inner.height}, "{text}",
                  plain);
    if (!is_typing) return;

    WuRect underline = span_of(&line, editor->composed_from, editor->composed_to);
    underline =
        (WuRect){underline.x, wu_rect_end(underline, 1) - line.caret_width, underline.width, line.caret_width};
    draw_box(&inside, underline, brush->look.ink, 1);
    WuRect caret = span_of(&line, editor->caret, editor->caret);
    caret.width = line.caret_width;
    bool blinks_on = (cx->world->clock->tick - field->touched_at) % BLINK_TICKS < BLINK_SHOWN_TICKS;
    if (blinks_on && editor->anchor == editor->caret) draw_box(&inside, caret, brush->look.ink, 1);
}

void wu_text_field_state(WuCoder *coder, WuWidgetExtras *extras) {
    if (wu_loading(coder)) extras->field = wu_cell_take(coder->world->heap, sizeof *extras->field);
    WuTextField *field = extras->field;
    if (!field) {
        wu_code_starve(coder);
        return;
    }
    wu_editor_state(coder, &field->editor);
    wu_code(coder, "touched at", field->touched_at);
    wu_code(coder, "clicked at", field->clicked_at);
    wu_code(coder, "clicked place", field->clicked_place);
    wu_code(coder, "clicks", field->clicks);
    if (!wu_hashing(coder)) wu_code_finite(coder, "field scroll", field->scroll);
}
