/* Text that types itself out. All that is kept is when it began. How long it takes is worked out from the text
 * in the fallback language, so that a game which waits for it is the same in every language, and the text that
 * is shown keeps pace with that. */
#include "ui/state.h"
#include "ui/typeset.h"

/* In the time of so many characters. */
enum { SHORT_REST = 3, LONG_REST = 8 };

static uint32_t rest_after(uint32_t code, char next) {
    if (!next || (code < 0x80 && next != ' ' && next != '\n')) return 0;
    for (const uint_least32_t *mark = U".!?…。！？"; *mark; mark++)
        if (*mark == code) return LONG_REST;
    for (const uint_least32_t *mark = U",;:、，"; *mark; mark++)
        if (*mark == code) return SHORT_REST;
    return 0;
}

/* Goes through as many characters as fit in `most`, and gives the time that they take. */
static float type_out(const char **text, float most) {
    float time = 0;
    while (**text && time + 1 <= most) {
        uint32_t code = wu_character_take(text);
        time += (float)(1 + rest_after(code, **text));
    }
    return time;
}

static float time_of(const char *text) { return type_out(&text, INFINITY); }

/* From 0 to 1. */
static float progress_of(WuContext *cx, const WuTree *tree, const WuWidget *widget, float blend) {
    const WuWidgetExtras *extras = wu_extras_if(widget, WU_SET_TYPEWRITER);
    uint32_t start = extras ? extras->typed_from : 0;
    for (const WuWidget *above = widget; above; above = above->parent)
        if (above->shown_at > start) start = above->shown_at;
    if (!(widget->spec->typewriter > 0) || (extras && extras->typed_out_before > start)) return 1;
    WuMarkedText marked;
    wu_format_marked(cx, "", wu_label_source(tree, widget), &marked);
    float typed = wu_max(0, (float)(cx->world->clock->tick - start) - 1 + blend) * widget->spec->typewriter;
    float whole = time_of(marked.text) * WU_TICKS_PER_SECOND;
    return typed < whole ? typed / whole : 1;
}

void wu_typewriter_mark(WuContext *cx, const WuTree *tree, const WuWidget *widget, float blend,
                        WuMarkedText *marked) {
    float progress = progress_of(cx, tree, widget, blend);
    if (progress >= 1) return;
    const char *rest = marked->text;
    type_out(&rest, progress * time_of(marked->text) + 0.001f);
    uint32_t offset = (uint32_t)(rest - marked->text), place = marked->mark_count++;
    for (; place && marked->marks[place - 1].offset >= offset; place--)
        marked->marks[place] = marked->marks[place - 1];
    marked->marks[place] = (WuTextMark){WU_MARK_UNTYPED, .offset = offset};
}

bool wu_typewriter_begin(WuContext *cx, WuWidget *widget) {
    WuWidgetExtras *extras = wu_widget_extras(cx->world->heap, widget, WU_SET_TYPEWRITER);
    if (!extras) return false;
    extras->typed_from = cx->world->clock->tick;
    extras->typed_out_before = 0;
    return true;
}

static WuWidget *find(WuContext *cx, const char *path) {
    WuWidget *widget = wu_find_widget(cx, path);
    return !widget || widget->spec->typewriter > 0 || wu_wrong_widget(cx, path, "one with a \"typewriter\"")
               ? widget
               : NULL;
}

bool wu_typewriter_running(WuContext *cx, const char *path) {
    const WuWidget *widget = find(cx, path);
    return widget && progress_of(cx, wu_tree_of(cx), widget, 1) < 1;
}

bool wu_typewriter_finish(WuContext *cx, const char *path) {
    WuWidget *widget = wu_typewriter_running(cx, path) ? find(cx, path) : NULL;
    WuWidgetExtras *extras = widget ? wu_widget_extras(cx->world->heap, widget, WU_SET_TYPEWRITER) : NULL;
    if (extras) extras->typed_out_before = cx->world->clock->tick + 1;
    return extras != NULL;
}

bool wu_typewriter_restart(WuContext *cx, const char *path) {
    WuWidget *widget = find(cx, path);
    return widget && wu_typewriter_begin(cx, widget);
}
