#include "ui/tree.h"

#include "ui/text_field.h"

enum { FIRST_BUCKETS = 16 };

/* Cells are sized in powers of two. */
_Static_assert(sizeof(WuWidget) <= 256 && sizeof(WuWidgetExtras) <= 256,
               "a widget would take twice the memory");

static WuWidget **bucket_of(const WuTree *tree, WuWidgetPath path) {
    return &tree->buckets[(path ^ path >> 32) & (tree->bucket_count - 1)];
}

WuWidget *wu_tree_find(const WuTree *tree, WuWidgetPath id) {
    WuWidget *widget = tree->buckets ? *bucket_of(tree, id) : NULL;
    while (widget && widget->id != id) widget = widget->next_in_bucket;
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
    WuWidget **bucket = bucket_of(tree, widget->id);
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

void wu_widget_note_traits(WuWidget *widget) {
    const WuLayoutWidget *spec = widget->placed;
    const WuWidget *parent = widget->parent;
    bool glides =
        wu_extras_if(widget, WU_SET_GLIDE) || (parent && (parent->placed->glide > 0 || wu_is_fan(parent)));
    unsigned traits = wu_is_pickable(widget) ? WU_TRAIT_TARGET | WU_TRAIT_FOCUS : 0;
    if (spec->type == WU_STICK || wu_scrolling_of(widget) != WU_SCROLL_NONE) traits |= WU_TRAIT_TARGET;
    if (wu_tooltip_key(widget)) traits |= WU_TRAIT_TOOLTIP;
    if (wu_accepted_kinds(widget)) traits |= WU_TRAIT_ACCEPTS;
    if (glides) traits |= WU_TRAIT_GLIDES;
    if (wu_extras_if(widget, WU_SET_FOLLOW)) traits |= WU_TRAIT_FOLLOWS;
    if (spec->follows) traits |= WU_TRAIT_HAS_FOLLOWERS;
    if (spec->previous || spec->next) traits |= WU_TRAIT_SWITCHED;
    widget->traits |= (uint8_t)traits;
    for (WuWidget *above = widget->parent; above && traits & ~(unsigned)above->within; above = above->parent)
        above->within |= (uint8_t)traits;
}

WuWidgetExtras *wu_widget_extras(WuHeap *heap, WuWidget *widget, unsigned set) {
    if (!widget->extras) widget->extras = wu_cell_take(heap, sizeof *widget->extras);
    if (!widget->extras) return NULL;
    if (!(widget->extras->set & WU_SET_POSE)) widget->extras->pose.scale = 1;
    widget->extras->set |= (uint16_t)set;
    return widget->extras;
}

uint32_t wu_option_count(const WuWidget *widget) {
    const WuCaption *set = widget->extras ? widget->extras->options : NULL;
    uint32_t count = set ? 0 : widget->spec->option_count;
    while (set && set->arguments[count].name) count++;
    return count;
}

const char *wu_option_at(const WuWidget *widget, uint32_t index) {
    const WuCaption *set = widget->extras ? widget->extras->options : NULL;
    if (index >= wu_option_count(widget)) return NULL;
    return set ? set->arguments[index].text : widget->spec->options[index];
}

void wu_widget_put(WuWidget *widget, float value) {
    WuVec2 range = wu_widget_range(widget);
    if (wu_has_options(widget)) {
        range = (WuVec2){0, wu_max(0, (float)wu_option_count(widget) - 1)};
        value = floorf(value + 0.5f);
    }
    float before = widget->value;
    widget->value = widget->spec->type == WU_TOGGLE ? (float)(value != 0) : wu_clamp(value, range.x, range.y);
    if (widget->spec->type != WU_TABS || widget->value == before) return;
    for (uint32_t i = 0; i < widget->child_count; i++) wu_widget_displaced(widget->children[i]);
}

static void free_caption(WuHeap *heap, WuCaption *caption) {
    if (caption) wu_cell_give(heap, caption, caption->size);
}

static void free_extras(WuHeap *heap, WuWidgetExtras *extras) {
    if (!extras) return;
    WuCaption *const captions[] = {extras->drag, extras->accepts, extras->tooltip, extras->options};
    for (size_t i = 0; i < WU_COUNT(captions); i++) free_caption(heap, captions[i]);
    wu_cell_give(heap, extras->field, sizeof(WuTextField));
    wu_cell_give(heap, extras, sizeof *extras);
}

/* One cell holds a widget's children, and then their sums. */
static size_t children_size(uint32_t capacity) { return capacity * (sizeof(WuWidget *) + 2 * sizeof(WuSum)); }

static void free_widget(WuHeap *heap, WuTree *tree, WuWidget *widget) {
    while (widget->child_count) free_widget(heap, tree, widget->children[--widget->child_count]);
    if (widget->indexed) {
        WuWidget **link = bucket_of(tree, widget->id);
        while (*link != widget) link = &(*link)->next_in_bucket;
        *link = widget->next_in_bucket;
    }
    for (size_t i = 0; i < WU_ROLES; i++)
        if (tree->roles[i] == widget) tree->roles[i] = NULL;
    if (widget->finger) tree->held[widget->finger - 1] = NULL;
    tree->widget_count--;
    free_caption(heap, widget->caption);
    free_caption(heap, widget->image);
    free_extras(heap, widget->extras);
    wu_cell_give(heap, widget->children, children_size(widget->child_capacity));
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
                         .id = WU_ROOT_PATH,
                         .hidden = spec->hidden,
                         .disabled = spec->disabled,
                         .opacity = 1,
                         .zoom = 1,
                         .shown_at = cx->world->clock->tick};
    wu_widget_put(widget, spec->value);
    tree->widget_count++;
    return widget;
}

static bool make_room_for_child(WuContext *cx, WuWidget *parent) {
    int depth = 0;
    for (const WuWidget *above = parent; above; above = above->parent) depth++;
    if (depth > WU_MAX_WIDGET_DEPTH)
        return wu_report(cx, WU_ERROR_LIMIT, "widgets nest %d deep at most", WU_MAX_WIDGET_DEPTH);
    if (parent->child_count < parent->child_capacity) return true;

    uint32_t capacity = parent->child_capacity ? parent->child_capacity * 2 : 4;
    WuWidget **children = wu_cell_take(cx->world->heap, children_size(capacity));
    if (!children) return false;
    if (parent->child_count) memcpy(children, parent->children, parent->child_count * sizeof(WuWidget *));
    wu_cell_give(cx->world->heap, parent->children, children_size(parent->child_capacity));
    parent->children = children;
    parent->sums = (WuSum *)(children + capacity);
    parent->child_capacity = capacity;
    return true;
}

static bool add_children(WuContext *cx, WuTree *tree, WuWidget *parent, const WuLayoutWidget *first);

static bool add_child(WuContext *cx, WuTree *tree, WuWidget *parent, const WuLayoutWidget *spec,
                      uint32_t serial) {
    WuWidget *widget = make_room_for_child(cx, parent) ? new_widget(cx, tree, spec) : NULL;
    if (!widget) return false;
    widget->parent = parent;
    widget->index = parent->child_count;
    widget->serial = serial;
    widget->id = parent->spec->type == WU_LIST ? wu_path_with_number(parent->id, serial)
                 : spec->name                  ? wu_path_with_name(parent->id, spec->name)
                                               : parent->id;
    if (!wu_tree_find(tree, widget->id)) link_widget(tree, widget);
    parent->children[parent->child_count++] = widget;
    wu_widget_displaced(widget);
    wu_widget_note_traits(widget);
    if (spec->type == WU_LIST) return wu_tree_resize_list(cx, tree, widget, spec->count);
    return add_children(cx, tree, widget, spec + 1);
}

static bool add_children(WuContext *cx, WuTree *tree, WuWidget *parent, const WuLayoutWidget *first) {
    uint32_t count = parent->parent ? parent->spec->descendants : tree->layout->widget_count;
    for (uint32_t i = 0; i < count; i += 1 + first[i].descendants) {
        if (first[i].descendants >= count - i)
            return wu_report(cx, WU_ERROR_DEFINITION, "a widget has more descendants than its parent");
        if (!add_child(cx, tree, parent, &first[i], 0)) return false;
    }
    return true;
}

WuWidget *wu_tree_add_item(WuContext *cx, WuTree *tree, WuWidget *list, uint32_t serial) {
    const WuLayoutWidget *pattern = list->spec + 1;
    if (!list->spec->descendants || pattern->descendants >= list->spec->descendants) {
        wu_report(cx, WU_ERROR_DEFINITION, "a list needs one child, as the pattern for its items");
        return NULL;
    }
    uint32_t index = list->child_count;
    if (add_child(cx, tree, list, pattern, serial)) return list->children[index];
    if (list->child_count > index) wu_tree_remove_item(cx->world->heap, tree, list, index);
    return NULL;
}

void wu_list_swap(WuWidget *list, uint32_t a, uint32_t b) {
    WuWidget *first = list->children[a], *second = list->children[b];
    list->children[first->index = b] = first;
    list->children[second->index = a] = second;
    wu_children_changed(list, a, a + 1);
    wu_children_changed(list, b, b + 1);
}

void wu_list_move(WuWidget *list, uint32_t from, uint32_t to) {
    WuWidget **items = list->children, *moved = items[from];
    for (uint32_t i = from; i < to; i++) (items[i] = items[i + 1])->index = i;
    for (uint32_t i = from; i > to; i--) (items[i] = items[i - 1])->index = i;
    items[moved->index = to] = moved;
    wu_children_changed(list, from < to ? from : to, (from < to ? to : from) + 1);
}

void wu_tree_remove_item(WuHeap *heap, WuTree *tree, WuWidget *list, uint32_t index) {
    WuWidget *item = list->children[index];
    const WuWidget *focus = tree->focus;
    bool had_focus = wu_is_within(focus ? focus : tree->vacated, item);
    if (had_focus && focus) tree->vacated_part = (uint32_t)(focus->spec - tree->layout->widgets);
    wu_list_move(list, index, list->child_count - 1);
    list->child_count--;
    free_widget(heap, tree, item);
    if (!had_focus) return;
    tree->vacated = list;
    tree->vacated_index = index;
}

bool wu_tree_resize_list(WuContext *cx, WuTree *tree, WuWidget *list, uint32_t count) {
    uint32_t before = list->child_count;
    bool grown = true;
    while (grown && list->child_count < count) grown = wu_tree_add_item(cx, tree, list, list->serials++);
    while (list->child_count > (grown ? count : before))
        wu_tree_remove_item(cx->world->heap, tree, list, list->child_count - 1);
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
    widget->caption = old->caption;
    widget->image = old->image;
    widget->extras = old->extras;
    old->caption = old->image = NULL;
    old->extras = NULL;
    wu_widget_put(widget, old->changed & WU_CHANGED_VALUE ? old->value : widget->spec->value);
    if (old->changed & WU_CHANGED_HIDDEN) widget->hidden = old->hidden;
    if (old->changed & WU_CHANGED_DISABLED) widget->disabled = old->disabled;
    if (old->changed & WU_CHANGED_COUNT && widget->spec->type == WU_LIST) {
        wu_tree_resize_list(cx, tree, widget, 0);
        widget->serials = old->serials;
    }
    const WuStyle *style = style_name ? wu_tree_style(tree, style_name) : NULL;
    if (style) widget->style = style;
    widget->opacity = old->opacity;
    widget->zoom = old->zoom;
    wu_widget_note_traits(widget);
    tree->measured = false;
}

static void inherit_all(WuContext *cx, WuTree *tree, WuWidget *widget, const WuTree *old_tree) {
    WuWidget *old = widget->indexed ? wu_tree_find(old_tree, widget->id) : NULL;
    if (old && old->spec->type == widget->spec->type) {
        wu_widget_inherit(cx, tree, widget, old, old->style == &old->spec->style ? NULL : old->style->name);
        bool refill = old->changed & WU_CHANGED_COUNT && widget->spec->type == WU_LIST;
        for (uint32_t i = 0; refill && i < old->child_count; i++)
            refill = wu_tree_add_item(cx, tree, widget, old->children[i]->serial);
    }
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

static bool is_same_text(const char *stored, const char *given) {
    return stored && given ? strncmp(stored, given, WU_TEXT_SIZE) == 0 : stored == given;
}

bool wu_caption_equals(const WuCaption *caption, const char *key, const WuArgument *arguments) {
    if (!caption || !is_same_text(caption->key, key)) return false;
    const WuArgument *old = caption->arguments;
    for (; old->name && arguments && arguments->name; old++, arguments++) {
        bool same_number = old->number == arguments->number || (isnan(old->number) && isnan(arguments->number));
        if (old->type != arguments->type || !same_number || !is_same_text(old->name, arguments->name) ||
            !is_same_text(old->text, arguments->text))
            return false;
    }
    return !old->name && !(arguments && arguments->name);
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
