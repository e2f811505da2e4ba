#include "ui/tree.h"

#include "kernel/clock.h"

#define ROOT_PATH 0xCBF29CE484222325u
enum { FIRST_BUCKETS = 16 };

static WuWidgetPath extend(WuWidgetPath path, const char *name) {
    const uint64_t prime = 0x100000001B3u;
    path = (path ^ '/') * prime;
    for (; *name; name++) path = (path ^ (unsigned char)*name) * prime;
    return path;
}

WuWidgetPath wu_path(const char *path) { return path[0] ? extend(ROOT_PATH, path) : ROOT_PATH; }

static WuWidget **bucket_of(const WuTree *tree, WuWidgetPath path) {
    return &tree->buckets[(path ^ path >> 32) & (tree->bucket_count - 1)];
}

WuWidget *wu_tree_find(const WuTree *tree, WuWidgetPath path) {
    WuWidget *widget = tree->buckets ? *bucket_of(tree, path) : NULL;
    while (widget && widget->path != path) widget = widget->next_in_bucket;
    return widget;
}

const WuStyle *wu_tree_style(const WuTree *tree, const char *name) {
    for (uint32_t i = 0; i < tree->layout->style_count; i++) {
        const WuStyle *style = &tree->layout->styles[i];
        if (style->name && strcmp(style->name, name) == 0) return style;
    }
    return NULL;
}

static void link_widget(WuTree *tree, WuWidget *widget) {
    WuWidget **bucket = bucket_of(tree, widget->path);
    widget->next_in_bucket = *bucket;
    *bucket = widget;
    widget->indexed = true;
}

static bool grow_index(WuHeap *heap, WuTree *tree) {
    WuTree old = *tree;
    uint32_t count = old.bucket_count ? old.bucket_count * 4 : FIRST_BUCKETS;
    WuWidget **buckets = wu_cell_take(heap, count * sizeof *buckets);
    if (!buckets) return false;
    tree->buckets = buckets;
    tree->bucket_count = count;
    for (uint32_t i = 0; i < old.bucket_count; i++) {
        for (WuWidget *widget = old.buckets[i], *next; widget; widget = next) {
            next = widget->next_in_bucket;
            link_widget(tree, widget);
        }
    }
    wu_cell_give(heap, old.buckets, old.bucket_count * sizeof *buckets);
    return true;
}

static bool is_target(const WuWidget *widget) {
    return wu_is_control(widget) || widget->spec->type == WU_LIST || widget->spec->type == WU_STICK;
}

static void free_caption(WuHeap *heap, WuCaption *caption) {
    if (caption) wu_cell_give(heap, caption, caption->size);
}

static void free_widget(WuHeap *heap, WuTree *tree, WuWidget *widget) {
    while (widget->child_count) free_widget(heap, tree, widget->children[--widget->child_count]);
    if (widget->indexed) {
        WuWidget **link = bucket_of(tree, widget->path);
        while (*link != widget) link = &(*link)->next_in_bucket;
        *link = widget->next_in_bucket;
    }
    if (tree->focus == widget) tree->focus = NULL;
    if (tree->hovered == widget) tree->hovered = NULL;
    if (tree->pressed == widget) tree->pressed = NULL;
    tree->widget_count--;
    tree->targets -= is_target(widget);
    free_caption(heap, widget->caption);
    free_caption(heap, widget->image);
    wu_cell_give(heap, widget->children, widget->child_capacity * sizeof(WuWidget *));
    wu_cell_give(heap, widget, sizeof *widget);
}

void wu_tree_free(WuHeap *heap, WuTree *tree) {
    if (tree->root) free_widget(heap, tree, tree->root);
    wu_cell_give(heap, tree->buckets, tree->bucket_count * sizeof(WuWidget *));
    *tree = (WuTree){0};
}

static WuWidget *new_widget(WuContext *cx, WuTree *tree, const WuLayoutWidget *spec) {
    WuHeap *heap = cx->world->heap;
    if (tree->widget_count > WU_MAX_WIDGETS) { /* The root doesn't count. */
        wu_report(cx, WU_ERROR_LIMIT, "a form holds %d widgets at most", WU_MAX_WIDGETS);
        return NULL;
    }
    if (tree->widget_count == tree->bucket_count && !grow_index(heap, tree)) return NULL;
    WuWidget *widget = wu_cell_take(heap, sizeof *widget);
    if (!widget) return NULL;
    *widget = (WuWidget){.spec = spec,
                         .placed = tree->root ? tree->variant->widgets + (spec - tree->layout->widgets) : spec,
                         .style = &spec->style,
                         .path = ROOT_PATH,
                         .item = -1,
                         .hidden = spec->hidden,
                         .disabled = spec->disabled,
                         .opacity = 1,
                         .zoom = 1,
                         .shown_at = cx->world->clock->tick};
    wu_widget_put(widget, spec->value);
    tree->widget_count++;
    tree->targets += is_target(widget);
    return widget;
}

static bool make_room_for_child(WuContext *cx, WuWidget *parent) {
    int depth = 0;
    for (const WuWidget *above = parent; above; above = above->parent) depth++;
    if (depth > WU_MAX_WIDGET_DEPTH)
        return wu_report(cx, WU_ERROR_LIMIT, "widgets nest %d deep at most", WU_MAX_WIDGET_DEPTH);
    if (parent->child_count < parent->child_capacity) return true;

    size_t old_size = parent->child_capacity * sizeof(WuWidget *);
    uint32_t capacity = parent->child_capacity ? parent->child_capacity * 2 : 4;
    WuWidget **children = wu_cell_take(cx->world->heap, capacity * sizeof *children);
    if (!children) return false;
    if (old_size) memcpy(children, parent->children, old_size);
    wu_cell_give(cx->world->heap, parent->children, old_size);
    parent->children = children;
    parent->child_capacity = capacity;
    return true;
}

static bool add_children(WuContext *cx, WuTree *tree, WuWidget *parent, const WuLayoutWidget *first);

static bool add_child(WuContext *cx, WuTree *tree, WuWidget *parent, const WuLayoutWidget *spec) {
    WuWidget *widget = make_room_for_child(cx, parent) ? new_widget(cx, tree, spec) : NULL;
    if (!widget) return false;
    bool is_item = parent->spec->type == WU_LIST;
    widget->parent = parent;
    widget->item = is_item ? (int)parent->child_count : parent->item;
    const char *name = is_item ? wu_item("", widget->item, NULL) : spec->name;
    widget->path = name ? extend(parent->path, name) : parent->path;
    if (!wu_tree_find(tree, widget->path)) link_widget(tree, widget);
    parent->children[parent->child_count++] = widget;
    if (spec->type == WU_LIST) return wu_tree_resize_list(cx, tree, widget, spec->count);
    return add_children(cx, tree, widget, spec + 1);
}

static bool add_children(WuContext *cx, WuTree *tree, WuWidget *parent, const WuLayoutWidget *first) {
    uint32_t count = parent->parent ? parent->spec->descendants : tree->layout->widget_count;
    for (uint32_t i = 0; i < count; i += 1 + first[i].descendants) {
        if (first[i].descendants >= count - i)
            return wu_report(cx, WU_ERROR_DEFINITION, "a widget has more descendants than its parent");
        if (!add_child(cx, tree, parent, &first[i])) return false;
    }
    return true;
}

bool wu_tree_resize_list(WuContext *cx, WuTree *tree, WuWidget *list, uint32_t count) {
    const WuLayoutWidget *pattern = list->spec + 1;
    if (count && (!list->spec->descendants || pattern->descendants >= list->spec->descendants))
        return wu_report(cx, WU_ERROR_DEFINITION, "a list needs one child, as the pattern for its items");
    uint32_t before = list->child_count;
    bool grown = true;
    while (grown && list->child_count < count) grown = add_child(cx, tree, list, pattern);
    while (list->child_count > (grown ? count : before))
        free_widget(cx->world->heap, tree, list->children[--list->child_count]);
    if (list->child_count != before) wu_tree_disarrange(tree);
    return grown;
}

bool wu_tree_build(WuContext *cx, WuTree *tree, const WuLayout *layout) {
    static const WuLayoutWidget whole_canvas = {.type = WU_PANEL};
    *tree = (WuTree){.layout = layout};
    if (!layout) return true;
    tree->variant = wu_layout_variant(cx, layout);
    tree->root = new_widget(cx, tree, &whole_canvas);
    if (tree->root) link_widget(tree, tree->root);
    if (tree->root && add_children(cx, tree, tree->root, layout->widgets)) return true;
    wu_tree_free(cx->world->heap, tree);
    return false;
}

void wu_widget_inherit(WuContext *cx, WuTree *tree, WuWidget *widget, WuWidget *old, const char *style_name) {
    widget->changed = old->changed;
    if (old->changed & WU_CHANGED_VALUE) wu_widget_put(widget, old->value);
    if (old->changed & WU_CHANGED_HIDDEN) widget->hidden = old->hidden;
    if (old->changed & WU_CHANGED_DISABLED) widget->disabled = old->disabled;
    if (old->changed & WU_CHANGED_COUNT && widget->spec->type == WU_LIST)
        wu_tree_resize_list(cx, tree, widget, old->child_count);
    const WuStyle *style = style_name ? wu_tree_style(tree, style_name) : NULL;
    if (style) widget->style = style;
    widget->opacity = old->opacity;
    widget->zoom = old->zoom;
    widget->scroll = old->scroll;
    widget->caption = old->caption;
    widget->image = old->image;
    old->caption = old->image = NULL;
}

static void inherit_all(WuContext *cx, WuTree *tree, WuWidget *widget, const WuTree *old_tree) {
    WuWidget *old = widget->indexed ? wu_tree_find(old_tree, widget->path) : NULL;
    if (old && old->spec->type == widget->spec->type)
        wu_widget_inherit(cx, tree, widget, old, old->style == &old->spec->style ? NULL : old->style->name);
    if (old && old == old_tree->focus) tree->focus = widget;
    for (uint32_t i = 0; i < widget->child_count; i++) inherit_all(cx, tree, widget->children[i], old_tree);
}

void wu_tree_rebuild(WuContext *cx, WuTree *tree, const WuLayout *layout) {
    WuTree fresh;
    if (!wu_tree_build(cx, &fresh, layout)) return;
    if (fresh.root) inherit_all(cx, &fresh, fresh.root, tree);
    wu_tree_free(cx->world->heap, tree);
    *tree = fresh;
}

/* With its NUL. What is past the longest text could never be shown. */
static size_t stored_size(const char *text) {
    size_t length = 0;
    while (text && length < WU_TEXT_SIZE && text[length]) length++;
    return text ? length + 1 : 0;
}

static const char *store_text(char **end, const char *text) {
    size_t size = stored_size(text);
    if (!size) return NULL;
    const char *copy = memcpy(*end, text, size - 1);
    *end += size;
    return copy;
}

bool wu_caption_set(WuHeap *heap, WuCaption **caption, const char *key, const WuArgument *arguments) {
    size_t count = 0, size = sizeof(WuCaption) + sizeof(WuArgument) + stored_size(key);
    for (; arguments && arguments[count].name; count++)
        size += sizeof(WuArgument) + stored_size(arguments[count].name) + stored_size(arguments[count].text);
    WuCaption *copy = wu_cell_take(heap, size);
    if (!copy) return false;
    char *end = (char *)&copy->arguments[count + 1];
    copy->size = size;
    copy->key = store_text(&end, key);
    for (size_t i = 0; i < count; i++) {
        copy->arguments[i] = arguments[i];
        copy->arguments[i].name = store_text(&end, arguments[i].name);
        copy->arguments[i].text = store_text(&end, arguments[i].text);
    }
    free_caption(heap, *caption);
    *caption = copy;
    return true;
}
