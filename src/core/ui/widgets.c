/* Reading and setting widgets by path. */
#include "ui/text_field.h"

WuOpenForm *wu_form_of(WuContext *cx) {
    WuOpenForm *form = wu_form_find(cx->world, cx->self);
    if (!form && wu_actor_find(cx->world, cx->self))
        wu_report(cx, WU_ERROR_CONTEXT, "widgets are reached from a form's own hooks, or through wu_as_form");
    return form;
}

WuWidget *wu_form_widget(WuContext *cx, WuOpenForm *form, const char *path) {
    if (!form) return NULL;
    if (!path) {
        wu_report(cx, WU_ERROR_ARGUMENT, "a widget's path can't be NULL");
        return NULL;
    }
    WuWidget *widget = wu_tree_seek(&form->tree, path);
    if (widget || strcmp(path, WU_NO_WIDGET) == 0) return widget;
    char hint[2 * WU_WIDGET_PATH_SIZE] = "";
    if (form->tree.root) wu_path_hint(&form->tree, path, hint, sizeof hint);
    const char *layout = wu_asset_address(cx->world, form->layout);
    if (form->tree.root) wu_warn_once(cx, "the layout \"%s\" has no widget \"%s\"%s", layout, path, hint);
    else if (!cx->type) wu_warn_once(cx, "\"%s\" can't be reached until its form has opened", path);
    return NULL;
}

bool wu_takes_number(WuContext *cx, const WuWidget *widget, const char *path, float number) {
    return widget &&
           (isfinite(number) || wu_report(cx, WU_ERROR_ARGUMENT, "\"%s\" was given %g", path, number));
}

bool wu_wrong_widget(WuContext *cx, const char *path, const char *wanted) {
    wu_warn_once(cx, "the widget \"%s\" isn't %s", path, wanted);
    return false;
}

bool wu_set_text_with(WuContext *cx, const char *path, const char *key, const WuArgument *arguments) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!widget) return false;
    if (widget->spec->type == WU_TEXT_FIELD)
        return wu_wrong_widget(cx, path, "a label: a field takes wu_set_field_text");
    if (!key) key = "";
    if (wu_caption_equals(widget->caption, key, arguments)) return true;
    if (!wu_caption_set(cx->world->heap, &widget->caption, key, arguments)) return false;
    wu_widget_resized(widget);
    wu_label_check(cx, widget);
    return !(widget->spec->typewriter > 0) || wu_typewriter_begin(cx, widget);
}

bool wu_set_plain_text(WuContext *cx, const char *path, const char *text) {
    return wu_set_text(cx, path, "{plain text}", wu_word("plain text", text));
}

bool wu_set_image(WuContext *cx, const char *path, const char *image) {
    WuWidget *widget = wu_find_widget(cx, path);
    return widget && wu_caption_set(cx->world->heap, &widget->image, image ? image : "", NULL);
}

bool wu_set_value(WuContext *cx, const char *path, float value) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!wu_takes_number(cx, widget, path, value)) return false;
    wu_widget_put(widget, value);
    widget->changed |= WU_CHANGED_VALUE;
    return true;
}

static WuWidgetExtras *extras_of(WuContext *cx, WuWidget *widget, unsigned set) {
    return widget ? wu_widget_extras(cx->world->heap, widget, set) : NULL;
}

static bool set_words(WuContext *cx, WuWidget *widget, WuCaption **caption, const char *words,
                      const WuArgument *arguments) {
    if (!wu_caption_set(cx->world->heap, caption, words ? words : "", arguments)) return false;
    wu_widget_note_traits(widget);
    return true;
}

bool wu_set_tooltip_with(WuContext *cx, const char *path, const char *key, const WuArgument *arguments) {
    WuWidget *widget = wu_find_widget(cx, path);
    return extras_of(cx, widget, WU_SET_WORDS) &&
           set_words(cx, widget, &widget->extras->tooltip, key, arguments);
}

bool wu_set_drag(WuContext *cx, const char *path, const char *kind) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (widget && !widget->parent) return wu_wrong_widget(cx, path, "one that can move: it is the whole form");
    if (widget && kind && (strlen(kind) >= WU_DRAG_KIND_SIZE || strpbrk(kind, " ,")))
        return wu_report(cx, WU_ERROR_ARGUMENT,
                         "a kind of thing to drag is one word of %d bytes at most, unlike \"%.40s\"",
                         WU_DRAG_KIND_SIZE - 1, kind);
    return extras_of(cx, widget, WU_SET_DRAG) && set_words(cx, widget, &widget->extras->drag, kind, NULL);
}

bool wu_set_accepts(WuContext *cx, const char *path, const char *kinds) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (widget && !widget->parent) return wu_wrong_widget(cx, path, "a target: it is the whole form");
    if (widget && kinds && strchr(kinds, ','))
        return wu_report(cx, WU_ERROR_ARGUMENT, "put only spaces between the kinds in \"%.40s\"", kinds);
    return extras_of(cx, widget, WU_SET_DRAG) && set_words(cx, widget, &widget->extras->accepts, kinds, NULL);
}

bool wu_set_options(WuContext *cx, const char *path, const char *const *keys, int count) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!widget) return false;
    if (!wu_has_options(widget)) return wu_wrong_widget(cx, path, "a chooser or tabs");
    if (count < 0 || count > WU_MAX_OPTIONS || (count && !keys))
        return wu_report(cx, WU_ERROR_ARGUMENT, "\"%s\" takes a list of 0 to %d options", path, WU_MAX_OPTIONS);
    WuArgument options[WU_MAX_OPTIONS + 1] = {{0}};
    for (int i = 0; i < count; i++) options[i] = wu_phrase("option", keys[i]);
    if (!extras_of(cx, widget, WU_SET_WORDS) || !set_words(cx, widget, &widget->extras->options, NULL, options))
        return false;
    wu_widget_put(widget, widget->value);
    return true;
}

bool wu_set_visible(WuContext *cx, const char *path, bool visible) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!widget) return false;
    widget->changed |= WU_CHANGED_HIDDEN;
    if (widget->hidden != visible) return true;
    widget->hidden = !visible;
    widget->shown_at = cx->world->clock->tick;
    wu_widget_displaced(widget);
    return true;
}

bool wu_set_enabled(WuContext *cx, const char *path, bool enabled) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!widget) return false;
    widget->disabled = !enabled;
    widget->changed |= WU_CHANGED_DISABLED;
    return true;
}

bool wu_set_opacity(WuContext *cx, const char *path, float opacity) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!wu_takes_number(cx, widget, path, opacity)) return false;
    widget->opacity = wu_clamp(opacity, 0, 1);
    return true;
}

bool wu_set_zoom(WuContext *cx, const char *path, float zoom) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!wu_takes_number(cx, widget, path, zoom)) return false;
    widget->zoom = wu_max(zoom, 0);
    return true;
}

bool wu_set_style(WuContext *cx, const char *path, const char *style) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!widget) return false;
    const WuStyle *found = style ? wu_tree_style(wu_tree_of(cx), style) : &widget->spec->style;
    if (!found) {
        wu_warn_once(cx, "the layout has no style \"%s\" for \"%s\"", style, path);
        return false;
    }
    if (widget->style != found) wu_widget_resized(widget);
    widget->style = found;
    return true;
}

bool wu_set_focus(WuContext *cx, const char *path) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!widget) return false;
    if (!wu_is_pickable(widget)) return wu_wrong_widget(cx, path, "a control, nor \"focusable\"");
    if (!wu_can_focus(widget)) return false;
    wu_tree_of(cx)->focus = widget;
    if (widget->spec->type == WU_TEXT_FIELD) wu_typing_begin(cx, widget);
    wu_tree_scroll_to(cx, wu_tree_of(cx), widget);
    return true;
}

float wu_widget_value(WuContext *cx, const char *path) {
    const WuWidget *widget = wu_find_widget(cx, path);
    return !widget ? 0 : widget->spec->type == WU_LIST ? (float)widget->child_count : widget->value;
}

/* Its rectangle on the form's own canvas. False if it doesn't show. */
static bool find_bounds(WuContext *cx, const char *path, WuRect *bounds) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!widget) return false;
    WuUiWalk walk = wu_input_walk(cx, wu_tree_of(cx));
    for (const WuWidget *above = widget; above; above = above->parent)
        if (wu_is_hidden(above)) return false;
    WuUiMap map;
    if (!wu_widget_map(&walk, widget, &map)) return false;
    *bounds = wu_map_bounds(&map, widget->rect);
    return wu_is_scrolled_in(widget);
}

bool wu_widget_visible(WuContext *cx, const char *path) { return find_bounds(cx, path, &(WuRect){0}); }

bool wu_widget_focused(WuContext *cx, const char *path) {
    const WuWidget *widget = wu_find_widget(cx, path);
    return widget && widget == wu_tree_of(cx)->focus && wu_can_focus(widget);
}

float wu_widget_opacity(WuContext *cx, const char *path) {
    const WuWidget *widget = wu_find_widget(cx, path);
    return widget ? widget->opacity : 0;
}

WuRect wu_widget_rect(WuContext *cx, const char *path) {
    WuRect rect;
    if (!find_bounds(cx, path, &rect)) return (WuRect){0};
    WuRect canvas = wu_tree_of(cx)->root->rect;
    return (WuRect){rect.x / canvas.width, rect.y / canvas.height, rect.width / canvas.width,
                    rect.height / canvas.height};
}

const char *wu_widget_text(WuContext *cx, const char *path, char *text, size_t size) {
    const WuWidget *widget = wu_find_widget(cx, path);
    if (widget && widget->spec->type == WU_TEXT_FIELD)
        wu_format(cx, text, size, "{text}", wu_word("text", wu_text_in_field(widget)));
    else wu_format_source(cx, text, size, widget ? wu_label_source(wu_tree_of(cx), widget) : (WuTextSource){0});
    return text;
}
