/* From anchors, sizes and stacks to rectangles on the canvas. No font is asked, so every machine agrees on what
 * a click hits. Drawing arranges too, so nothing here may change what it works from. */
#include "ui/tree.h"

#include <windup/input.h>

/* Rounding must not scroll a list that just fits. */
#define SLACK 0.01f

static float along(WuVec2 v, int axis) { return axis ? v.y : v.x; }

static void set_span(WuRect *rect, int axis, float start, float length) {
    *(axis ? &rect->y : &rect->x) = start;
    *(axis ? &rect->height : &rect->width) = length;
}

static bool fills(const WuWidget *widget, int axis) { return along(widget->placed->size, axis) == WU_FILL; }
static bool is_stack(const WuLayoutWidget *spec) { return spec->stack != WU_NO_STACK || spec->type == WU_LIST; }
static int stack_axis(const WuLayoutWidget *spec) { return spec->stack != WU_ROW; }

int wu_list_axis(const WuWidget *list) { return stack_axis(list->placed) ^ (list->placed->per_line != 0); }
uint32_t wu_list_line(const WuWidget *list) { return list->placed->per_line ? list->placed->per_line : 1; }

static WuVec2 canvas_holding(WuVec2 least, float aspect) {
    if (!(least.x > 0 && least.y > 0)) least = (WuVec2){WU_CANVAS_WIDTH, WU_CANVAS_HEIGHT};
    return (WuVec2){wu_max(least.x, least.y * aspect), wu_max(least.y, least.x / aspect)};
}

WuVec2 wu_canvas_size(WuContext *cx) { return canvas_holding((WuVec2){0, 0}, wu_aspect(cx)); }
float wu_tree_scale(const WuTree *tree) { return tree->arranged_for.y / tree->root->rect.height; }

const WuLayout *wu_layout_variant(WuContext *cx, const WuLayout *layout) {
    int view =
        (wu_last_device(cx) == WU_TOUCHSCREEN ? WU_FOR_TOUCH : 0) | (wu_aspect(cx) < 1 ? WU_FOR_UPRIGHT : 0);
    const WuLayout *variant = layout->variants[view];
    bool matches =
        variant && variant->widget_count == layout->widget_count && variant->style_count == layout->style_count;
    return matches ? variant : layout;
}

static void take_variant(const WuTree *tree, WuWidget *parent) {
    for (uint32_t i = 0; i < parent->child_count; i++) {
        WuWidget *child = parent->children[i];
        child->placed = tree->variant->widgets + (child->spec - tree->layout->widgets);
        take_variant(tree, child);
    }
}

void wu_tree_follow_view(WuContext *cx, WuTree *tree) {
    const WuLayout *variant = tree->root ? wu_layout_variant(cx, tree->layout) : tree->variant;
    if (variant == tree->variant) return;
    tree->variant = variant;
    take_variant(tree, tree->root);
    wu_tree_disarrange(tree);
}

const WuStyle *wu_widget_style(const WuTree *tree, const WuWidget *widget) {
    if (widget->style == &widget->spec->style) return &widget->placed->style;
    return tree->variant->styles + (widget->style - tree->layout->styles);
}

WuRect wu_widget_inner(const WuWidget *widget) {
    return wu_rect_inset(widget->rect, widget->placed->padding.x, widget->placed->padding.y);
}

WuRect wu_widget_track(const WuWidget *widget) {
    WuRect track = wu_widget_inner(widget);
    float width = widget->placed->type == WU_TOGGLE ? wu_min(track.width, track.height * 1.9f)
                  : wu_widget_key(widget)           ? track.width * 0.58f
                                                    : track.width;
    set_span(&track, 0, wu_rect_end(track, 0) - width, width);
    return track;
}

/* One row or column of a stack: the children from `begin` to `end`, of which `count` aren't hidden. */
typedef struct Line {
    uint32_t begin, end, count, filling;
    float length, thickness;
} Line;

static Line line_from(const WuWidget *stack, uint32_t begin) {
    const WuLayoutWidget *spec = stack->placed;
    int axis = stack_axis(spec);
    Line line = {.begin = begin, .end = begin};
    while (line.end < stack->child_count && (!spec->per_line || line.count < spec->per_line)) {
        const WuWidget *child = stack->children[line.end++];
        if (wu_is_hidden(child)) continue;
        line.length += child->wanted[axis] + (line.count++ ? spec->gap : 0);
        line.thickness = wu_max(line.thickness, child->wanted[!axis]);
        line.filling += fills(child, axis);
    }
    return line;
}

/* All the lines side by side. Those with no thickness of their own are `filling`. */
static Line all_lines(const WuWidget *stack) {
    Line all = {0};
    for (Line line = line_from(stack, 0); line.count; line = line_from(stack, line.end)) {
        all.length = wu_max(all.length, line.length);
        all.thickness += line.thickness + (all.count++ ? stack->placed->gap : 0);
        all.filling += line.thickness == 0;
    }
    return all;
}

static float content_length(const WuWidget *widget, int axis) {
    if (is_stack(widget->placed)) {
        Line all = all_lines(widget);
        return axis == stack_axis(widget->placed) ? all.length : all.thickness;
    }
    float longest = 0;
    for (uint32_t i = 0; i < widget->child_count; i++)
        if (!wu_is_hidden(widget->children[i])) longest = wu_max(longest, widget->children[i]->wanted[axis]);
    return longest;
}

static void measure(WuWidget *widget) {
    if (wu_is_hidden(widget)) return;
    for (uint32_t i = 0; i < widget->child_count; i++) measure(widget->children[i]);
    for (int axis = 0; axis < 2; axis++) {
        float size = along(widget->placed->size, axis);
        widget->wanted[axis] =
            size >= 0 ? size : content_length(widget, axis) + 2 * along(widget->placed->padding, axis);
    }
}

static void anchor_within(WuWidget *widget, int axis, float start, float room) {
    float length = fills(widget, axis) ? room : widget->wanted[axis];
    start += (room - length) * (along(widget->placed->anchor, axis) + 1) / 2;
    set_span(&widget->rect, axis, start + along(widget->placed->offset, axis), length);
}

/* What is left over goes to those that fill, or else before and after them all. */
typedef struct Spread {
    float start, share;
} Spread;

static Spread spread(const WuWidget *stack, int axis, float taken, uint32_t filling) {
    WuRect inner = wu_widget_inner(stack);
    float spare = wu_max(0, wu_rect_length(inner, axis) - taken);
    if (filling) return (Spread){wu_rect_start(inner, axis), spare / (float)filling};
    return (Spread){wu_rect_start(inner, axis) + spare * (stack->placed->justify + 1) / 2, 0};
}

static void place_line(WuWidget *stack, Line line, float across, float thickness) {
    int axis = stack_axis(stack->placed);
    /* In a grid, the cells of a short last line are as wide as the rest. */
    uint32_t missing =
        stack->placed->per_line && line.filling == line.count ? stack->placed->per_line - line.count : 0;
    Spread at = spread(stack, axis, line.length + stack->placed->gap * (float)missing, line.filling + missing);
    for (uint32_t i = line.begin; i < line.end; i++) {
        WuWidget *child = stack->children[i];
        if (wu_is_hidden(child)) continue;
        float length = fills(child, axis) ? at.share : child->wanted[axis];
        anchor_within(child, axis, at.start, length);
        anchor_within(child, !axis, across, thickness);
        at.start += length + stack->placed->gap;
    }
}

static void place_stack(WuWidget *stack) {
    int across = !stack_axis(stack->placed);
    if (!stack->placed->per_line) {
        WuRect inner = wu_widget_inner(stack);
        place_line(stack, line_from(stack, 0), wu_rect_start(inner, across), wu_rect_length(inner, across));
        return;
    }
    Line all = all_lines(stack);
    Spread at = spread(stack, across, all.thickness, all.filling);
    for (Line line = line_from(stack, 0); line.count; line = line_from(stack, line.end)) {
        float thickness = line.thickness > 0 ? line.thickness : at.share;
        place_line(stack, line, at.start, thickness);
        at.start += thickness + stack->placed->gap;
    }
}

/* Finds how far the list can scroll, and returns how far its items must move back. */
static float scroll_distance(WuWidget *list) {
    int axis = wu_list_axis(list);
    WuRect inner = wu_widget_inner(list);
    float end = wu_rect_start(inner, axis);
    for (uint32_t i = 0; i < list->child_count; i++)
        if (!wu_is_hidden(list->children[i])) end = wu_max(end, wu_rect_end(list->children[i]->rect, axis));
    list->last_scroll = 0;
    if (end <= wu_rect_end(inner, axis) + SLACK) return 0;

    float distance = 0;
    for (uint32_t i = 0, shown = 0; i < list->child_count; i++) {
        if (wu_is_hidden(list->children[i]) || shown++ % wu_list_line(list)) continue;
        float start = wu_rect_start(list->children[i]->rect, axis);
        list->last_scroll = (shown - 1) / wu_list_line(list);
        if (list->last_scroll <= list->scroll) distance = start - wu_rect_start(inner, axis);
        if (end - start <= wu_rect_length(inner, axis) + SLACK) break;
    }
    return distance;
}

static void scroll(WuWidget *list) {
    int axis = wu_list_axis(list);
    WuRect inner = wu_widget_inner(list);
    float distance = scroll_distance(list), top = wu_rect_start(inner, axis);
    for (uint32_t i = 0; i < list->child_count; i++) {
        WuWidget *item = list->children[i];
        float start = wu_rect_start(item->rect, axis) - distance, length = wu_rect_length(item->rect, axis);
        set_span(&item->rect, axis, start, length);
        /* The first line shows even if it is too long. */
        bool past_end = start > top + SLACK && start + length > wu_rect_end(inner, axis) + SLACK;
        item->clipped = list->last_scroll && (start < top - SLACK || past_end);
    }
}

static void place_children(WuWidget *widget) {
    if (wu_is_hidden(widget) || (!widget->child_count && widget->placed->type != WU_LIST)) return;
    if (is_stack(widget->placed)) {
        place_stack(widget);
    } else {
        WuRect inner = wu_widget_inner(widget);
        for (uint32_t i = 0; i < widget->child_count; i++) {
            anchor_within(widget->children[i], 0, inner.x, inner.width);
            anchor_within(widget->children[i], 1, inner.y, inner.height);
        }
    }
    if (widget->placed->type == WU_LIST) scroll(widget);
    for (uint32_t i = 0; i < widget->child_count; i++) place_children(widget->children[i]);
}

void wu_tree_arrange(WuContext *cx, WuTree *tree) {
    WuVec2 canvas = wu_canvas_size(cx);
    wu_tree_follow_view(cx, tree);
    if (!tree->root || (canvas.x == tree->arranged_for.x && canvas.y == tree->arranged_for.y)) return;
    tree->arranged_for = canvas;
    WuVec2 own = canvas_holding(tree->variant->canvas, wu_aspect(cx));
    tree->root->rect = (WuRect){0, 0, own.x, own.y};
    measure(tree->root);
    place_children(tree->root);
}

/* The first line for a list to show so that an item is its first, or as near its last as can be. */
static uint32_t scroll_showing(const WuWidget *list, const WuWidget *item) {
    int axis = wu_list_axis(list);
    WuRect inner = wu_widget_inner(list);
    float start = wu_rect_start(item->rect, axis);
    if (start > wu_rect_start(inner, axis))
        start = wu_min(start, wu_rect_end(item->rect, axis) - wu_rect_length(inner, axis));
    uint32_t before = 0;
    for (uint32_t i = 0; list->children[i] != item; i++)
        before +=
            !wu_is_hidden(list->children[i]) && wu_rect_start(list->children[i]->rect, axis) < start - SLACK;
    return (before + wu_list_line(list) - 1) / wu_list_line(list);
}

void wu_tree_scroll_to(WuContext *cx, WuTree *tree, WuWidget *widget) {
    for (; widget->parent; widget = widget->parent) {
        if (widget->parent->placed->type != WU_LIST) continue;
        wu_tree_arrange(cx, tree);
        if (!widget->clipped) continue;
        widget->parent->scroll = scroll_showing(widget->parent, widget);
        wu_tree_disarrange(tree);
    }
}
