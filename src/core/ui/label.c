#include "ui/label.h"

#include "base/text.h"
#include "ui/brush.h"
#include "ui/typeset.h"

WuVec2 wu_label_size(WuContext *cx, const WuLook *look, const char *key, const WuArgument *arguments,
                     float room) {
    WuMarkedText marked;
    wu_format_marked(cx, wu_chosen_language(cx), (WuTextSource){key, arguments, .markup = look->markup},
                     &marked);
    WuUiItem item = {WU_UI_TEXT, .look = *look, .text = marked.text, .marks = marked.marks,
                     .mark_count = marked.mark_count};
    item.look.zoom = 1;
    if (look->text_size <= 0) item.look.text_size = WU_DEFAULT_TEXT_SIZE;
    return wu_text_extent(cx->world->fonts, wu_shown_language(cx), &item, room);
}

WuTextSource wu_label_source(const WuTree *tree, const WuWidget *widget) {
    const WuStyle *style =
        widget->style == &widget->spec->style ? &widget->spec->style : wu_widget_style(tree, widget);
    return (WuTextSource){wu_widget_key(widget), widget->caption ? widget->caption->arguments : NULL,
                          .markup = style->normal.markup};
}

static void check(WuContext *cx, WuTextSource source, const char *name) {
    if (!source.markup) return;
    const WuOpenForm *form = wu_form_find(cx->world, cx->self);
    source.layout = form->tree.layout;
    source.address = form->layout;
    source.widget = name;
    WuMarkedText marked;
    wu_format_marked(cx, wu_chosen_language(cx), source, &marked);
}

void wu_label_check(WuContext *cx, const WuWidget *widget) {
    check(cx, wu_label_source(wu_tree_of(cx), widget), widget->spec->name);
}

void wu_labels_check(WuContext *cx, const WuLayout *layout) {
    for (uint32_t i = 0; layout && i < layout->widget_count; i++) {
        const WuLayoutWidget *spec = &layout->widgets[i];
        check(cx, (WuTextSource){.key = spec->text, .markup = spec->style.normal.markup}, spec->name);
    }
}

/* The scratch arrays may yet move, so the item is pointed at its text and marks only at the end. */
void wu_label_draw(const WuBrush *brush, WuRect rect, const char *key, const WuArgument *arguments) {
    const WuUiPainter *painter = brush->painter;
    WuHeap *heap = painter->cx->world->heap;
    WuForms *forms = painter->cx->world->forms;
    WuMarkedText marked;
    wu_format_marked(painter->cx, painter->language,
                     (WuTextSource){key, arguments, brush->look.markup, painter->walk.tree->layout,
                                    painter->form->layout, brush->widget->spec->name},
                     &marked);
    uint32_t size = (uint32_t)strlen(marked.text) + 1, index = forms->items.count;
    if (size == 1 && !marked.mark_count) return;
    if (brush->widget->spec->typewriter > 0 && key == wu_widget_key(brush->widget))
        wu_typewriter_mark(painter->cx, painter->walk.tree, brush->widget, painter->blend, &marked);
    if (!wu_scratch_reserve(heap, &forms->item_texts, forms->item_texts.count + size) ||
        !wu_scratch_reserve(heap, &forms->item_marks, forms->item_marks.count + marked.mark_count))
        return;
    WuLook look = brush->look;
    if (wu_look_has_box(&look)) look.shadow_color.a = 0;
    wu_brush_add(brush, WU_UI_TEXT, rect, &look, NULL, 0);
    if (forms->items.count == index) return;
    forms->items.items[index].mark_count = marked.mark_count;
    memcpy(forms->item_texts.items + forms->item_texts.count, marked.text, size);
    forms->item_texts.count += size;
    for (uint32_t i = 0; i < marked.mark_count; i++)
        forms->item_marks.items[forms->item_marks.count++] = marked.marks[i];
}

static bool is_ascii(const char *text) {
    while (*text && !(*text & 0x80)) text++;
    return !*text;
}

/* Once in a run: a game that lacks a script's font would otherwise fill its log. */
static void warn_of_missing(WuContext *cx, const WuUiItem *item) {
    WuWorld *world = cx->world;
    if (!world->fonts || world->told_of_missing_character || item->shape != WU_UI_TEXT || is_ascii(item->text))
        return;
    uint32_t code = wu_text_first_missing(world->fonts, wu_shown_language(cx), item);
    if (!code) return;
    world->told_of_missing_character = true;
    wu_log(cx, WU_WARNING,
           "no font has U+%04X, in \"%.*s\", so it and any other such character is drawn as a box. Add a font "
           "that has "
           "it as fonts/fallback3.ttf, or give windup_assets FONTS ja or zh",
           (unsigned)code, (int)wu_utf8_fitting(item->text, strlen(item->text), 60), item->text);
}

void wu_labels_finish(WuContext *cx) {
    WuForms *forms = cx->world->forms;
    size_t text = 0, mark = 0;
    for (uint32_t i = 0; i < forms->items.count; i++) {
        WuUiItem *item = &forms->items.items[i];
        if (!item->text) {
            item->text = forms->item_texts.items + text;
            text += strlen(item->text) + 1;
        }
        if (item->mark_count) item->marks = forms->item_marks.items + mark;
        mark += item->mark_count;
        warn_of_missing(cx, item);
    }
}
