/* Reading and setting widgets by path. */
#include "ui/state.h"

static size_t append(char *path, size_t length, const char *text) {
    while (*text && length < WU_WIDGET_PATH_SIZE - 1) path[length++] = *text++;
    path[length] = 0;
    return length;
}

const char *wu_item_path(const char *list, int index, const char *inner, char *storage) {
    char digits[12] = {0}, *number = &digits[sizeof digits - 1];
    for (unsigned rest = (unsigned)index; !*number || rest; rest /= 10) *--number = (char)('0' + rest % 10);
    size_t length = append(storage, 0, list ? list : "");
    length = append(storage, append(storage, length, length ? "/" : ""), number);
    if (inner && inner[0]) append(storage, append(storage, length, "/"), inner);
    return storage;
}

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
    WuWidget *widget = wu_tree_find(&form->tree, wu_path(path));
    if (widget) return widget;
    const char *layout = wu_asset_address(cx->world, form->layout);
    if (form->tree.root) wu_warn_once(cx, "the layout \"%s\" has no widget \"%s\"", layout, path);
    else if (!cx->type) wu_warn_once(cx, "\"%s\" can't be reached until its form has opened", path);
    return NULL;
}

static WuWidget *find(WuContext *cx, const char *path) { return wu_form_widget(cx, wu_form_of(cx), path); }

/* For a widget that was found. */
static WuTree *tree_of(WuContext *cx) { return &wu_form_find(cx->world, cx->self)->tree; }

/* Whether the widget exists and the number can be given to it. */
static bool accepts(WuContext *cx, const WuWidget *widget, const char *path, float number) {
    return widget &&
           (isfinite(number) || wu_report(cx, WU_ERROR_ARGUMENT, "\"%s\" was given %g", path, number));
}

static bool wrong_type(WuContext *cx, const char *path, const char *wanted) {
    wu_warn_once(cx, "the widget \"%s\" isn't %s", path, wanted);
    return false;
}

bool wu_set_text_with(WuContext *cx, const char *path, const char *key, const WuArgument *arguments) {
    WuWidget *widget = find(cx, path);
    return widget && wu_caption_set(cx->world->heap, &widget->caption, key ? key : "", arguments);
}

bool wu_set_plain_text(WuContext *cx, const char *path, const char *text) {
    return wu_set_text(cx, path, "{plain text}", wu_word("plain text", text));
}

bool wu_set_image(WuContext *cx, const char *path, const char *image) {
    WuWidget *widget = find(cx, path);
    return widget && wu_caption_set(cx->world->heap, &widget->image, image ? image : "", NULL);
}

bool wu_set_value(WuContext *cx, const char *path, float value) {
    WuWidget *widget = find(cx, path);
    if (!accepts(cx, widget, path, value)) return false;
    wu_widget_put(widget, value);
    widget->changed |= WU_CHANGED_VALUE;
    return true;
}

bool wu_set_count(WuContext *cx, const char *path, int count) {
    WuWidget *widget = find(cx, path);
    if (!widget) return false;
    if (widget->spec->type != WU_LIST) return wrong_type(cx, path, "a list");
    if (count < 0) return wu_report(cx, WU_ERROR_ARGUMENT, "the list \"%s\" can't have %d items", path, count);
    widget->changed |= WU_CHANGED_COUNT;
    return wu_tree_resize_list(cx, tree_of(cx), widget, (uint32_t)count);
}

bool wu_set_visible(WuContext *cx, const char *path, bool visible) {
    WuWidget *widget = find(cx, path);
    if (!widget) return false;
    widget->changed |= WU_CHANGED_HIDDEN;
    if (widget->hidden != visible) return true;
    widget->hidden = !visible;
    widget->shown_at = cx->world->clock->tick;
    wu_tree_disarrange(tree_of(cx));
    return true;
}

bool wu_set_enabled(WuContext *cx, const char *path, bool enabled) {
    WuWidget *widget = find(cx, path);
    if (!widget) return false;
    widget->disabled = !enabled;
    widget->changed |= WU_CHANGED_DISABLED;
    return true;
}

bool wu_set_opacity(WuContext *cx, const char *path, float opacity) {
    WuWidget *widget = find(cx, path);
    if (!accepts(cx, widget, path, opacity)) return false;
    widget->opacity = wu_clamp(opacity, 0, 1);
    return true;
}

bool wu_set_zoom(WuContext *cx, const char *path, float zoom) {
    WuWidget *widget = find(cx, path);
    if (!accepts(cx, widget, path, zoom)) return false;
    widget->zoom = wu_max(zoom, 0);
    return true;
}

bool wu_set_style(WuContext *cx, const char *path, const char *style) {
    WuWidget *widget = find(cx, path);
    if (!widget) return false;
    const WuStyle *found = style ? wu_tree_style(tree_of(cx), style) : &widget->spec->style;
    if (found) widget->style = found;
    else wu_warn_once(cx, "the layout has no style \"%s\" for \"%s\"", style, path);
    return found != NULL;
}

bool wu_set_focus(WuContext *cx, const char *path) {
    WuWidget *widget = find(cx, path);
    if (!widget) return false;
    if (!wu_is_control(widget)) return wrong_type(cx, path, "a button, toggle or slider");
    if (!wu_can_focus(widget)) return false;
    tree_of(cx)->focus = widget;
    wu_tree_scroll_to(cx, tree_of(cx), widget);
    return true;
}

float wu_widget_value(WuContext *cx, const char *path) {
    const WuWidget *widget = find(cx, path);
    return !widget ? 0 : widget->spec->type == WU_LIST ? (float)widget->child_count : widget->value;
}

static const WuWidget *find_visible(WuContext *cx, const char *path) {
    const WuWidget *widget = find(cx, path);
    if (widget) wu_tree_arrange(cx, tree_of(cx));
    for (const WuWidget *above = widget; above; above = above->parent)
        if (wu_is_hidden(above) || above->clipped) return NULL;
    return widget;
}

bool wu_widget_visible(WuContext *cx, const char *path) { return find_visible(cx, path) != NULL; }

bool wu_widget_focused(WuContext *cx, const char *path) {
    const WuWidget *widget = find(cx, path);
    return widget && widget == tree_of(cx)->focus && wu_can_focus(widget);
}

float wu_widget_opacity(WuContext *cx, const char *path) {
    const WuWidget *widget = find(cx, path);
    return widget ? widget->opacity : 0;
}

WuRect wu_widget_rect(WuContext *cx, const char *path) {
    const WuWidget *widget = find_visible(cx, path);
    if (!widget) return (WuRect){0};
    WuRect rect = widget->rect, canvas = tree_of(cx)->root->rect;
    return (WuRect){rect.x / canvas.width, rect.y / canvas.height, rect.width / canvas.width,
                    rect.height / canvas.height};
}

const char *wu_widget_text(WuContext *cx, const char *path, char *text, size_t size) {
    const WuWidget *widget = find(cx, path);
    wu_format_text(cx, text, size, widget ? wu_widget_key(widget) : NULL,
                   widget && widget->caption ? widget->caption->arguments : NULL);
    return text;
}
