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

static bool fills(const WuWidget *widget, int axis) { return along(widget->spec->size, axis) == WU_FILL; }
static bool is_stack(const WuLayoutWidget *spec) { return spec->stack != WU_NO_STACK || spec->type == WU_LIST; }
static int stack_axis(const WuLayoutWidget *spec) { return spec->stack != WU_ROW; }

int wu_list_axis(const WuWidget *list) { return stack_axis(list->spec) ^ (list->spec->per_line != 0); }
uint32_t wu_list_line(const WuWidget *list) { return list->spec->per_line ? list->spec->per_line : 1; }

WuVec2 wu_canvas_size(WuContext *cx) {
    float aspect = wu_aspect(cx);
    return (WuVec2){wu_max(WU_CANVAS_WIDTH, WU_CANVAS_HEIGHT * aspect),
                    wu_max(WU_CANVAS_HEIGHT, WU_CANVAS_WIDTH / aspect)};
}

WuRect wu_widget_inner(const WuWidget *widget) {
    return wu_rect_inset(widget->rect, widget->spec->padding.x, widget->spec->padding.y);
}

WuRect wu_widget_track(const WuWidget *widget) {
    WuRect track = wu_widget_inner(widget);
    float width = widget->spec->type == WU_TOGGLE ? wu_min(track.width, track.height * 1.9f)
                  : wu_widget_key(widget)         ? track.width * 0.58f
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
    const WuLayoutWidget *spec = stack->spec;
    int axis = stack_axis(spec);
    Line line = {.begin = begin, .end = begin};
    while (line.end < stack->child_count && (!spec->per_line || line.count < spec->per_line)) {
        const WuWidget *child = stack->children[line.end++];
        if (child->hidden) continue;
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
        all.thickness += line.thickness + (all.count++ ? stack->spec->gap : 0);
        all.filling += line.thickness == 0;
    }
    return all;
}

static float content_length(const WuWidget *widget, int axis) {
    if (is_stack(widget->spec)) {
        Line all = all_lines(widget);
        return axis == stack_axis(widget->spec) ? all.length : all.thickness;
    }
    float longest = 0;
    for (uint32_t i = 0; i < widget->child_count; i++)
        if (!widget->children[i]->hidden) longest = wu_max(longest, widget->children[i]->wanted[axis]);
    return longest;
}

static void measure(WuWidget *widget) {
    if (widget->hidden) return;
    for (uint32_t i = 0; i < widget->child_count; i++) measure(widget->children[i]);
    for (int axis = 0; axis < 2; axis++) {
        float size = along(widget->spec->size, axis);
        widget->wanted[axis] =
            size >= 0 ? size : content_length(widget, axis) + 2 * along(widget->spec->padding, axis);
    }
}

static void anchor_within(WuWidget *widget, int axis, float start, float room) {
    float length = fills(widget, axis) ? room : widget->wanted[axis];
    start += (room - length) * (along(widget->spec->anchor, axis) + 1) / 2;
    set_span(&widget->rect, axis, start + along(widget->spec->offset, axis), length);
}

/* What is left over goes to those that fill, or else before and after them all. */
typedef struct Spread {
    float start, share;
} Spread;

static Spread spread(const WuWidget *stack, int axis, float taken, uint32_t filling) {
    WuRect inner = wu_widget_inner(stack);
    float spare = wu_max(0, wu_rect_length(inner, axis) - taken);
    if (filling) return (Spread){wu_rect_start(inner, axis), spare / (float)filling};
    return (Spread){wu_rect_start(inner, axis) + spare * (stack->spec->justify + 1) / 2, 0};
}

static void place_line(WuWidget *stack, Line line, float across, float thickness) {
    int axis = stack_axis(stack->spec);
    /* In a grid, the cells of a short last line are as wide as the rest. */
    uint32_t missing =
        stack->spec->per_line && line.filling == line.count ? stack->spec->per_line - line.count : 0;
    Spread at = spread(stack, axis, line.length + stack->spec->gap * (float)missing, line.filling + missing);
    for (uint32_t i = line.begin; i < line.end; i++) {
        WuWidget *child = stack->children[i];
        if (child->hidden) continue;
        float length = fills(child, axis) ? at.share : child->wanted[axis];
        anchor_within(child, axis, at.start, length);
        anchor_within(child, !axis, across, thickness);
        at.start += length + stack->spec->gap;
    }
}

static void place_stack(WuWidget *stack) {
    int across = !stack_axis(stack->spec);
    if (!stack->spec->per_line) {
        WuRect inner = wu_widget_inner(stack);
        place_line(stack, line_from(stack, 0), wu_rect_start(inner, across), wu_rect_length(inner, across));
        return;
    }
    Line all = all_lines(stack);
    Spread at = spread(stack, across, all.thickness, all.filling);
    for (Line line = line_from(stack, 0); line.count; line = line_from(stack, line.end)) {
        float thickness = line.thickness > 0 ? line.thickness : at.share;
        place_line(stack, line, at.start, thickness);
        at.start += thickness + stack->spec->gap;
    }
}

/* Finds how far the list can scroll, and returns how far its items must move back. */
static float scroll_distance(WuWidget *list) {
    int axis = wu_list_axis(list);
    WuRect inner = wu_widget_inner(list);
    float end = wu_rect_start(inner, axis);
    for (uint32_t i = 0; i < list->child_count; i++)
        if (!list->children[i]->hidden) end = wu_max(end, wu_rect_end(list->children[i]->rect, axis));
    list->last_scroll = 0;
    if (end <= wu_rect_end(inner, axis) + SLACK) return 0;

    float distance = 0;
    for (uint32_t i = 0, shown = 0; i < list->child_count; i++) {
        if (list->children[i]->hidden || shown++ % wu_list_line(list)) continue;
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
    if (widget->hidden || (!widget->child_count && widget->spec->type != WU_LIST)) return;
    if (is_stack(widget->spec)) {
        place_stack(widget);
    } else {
        WuRect inner = wu_widget_inner(widget);
        for (uint32_t i = 0; i < widget->child_count; i++) {
            anchor_within(widget->children[i], 0, inner.x, inner.width);
            anchor_within(widget->children[i], 1, inner.y, inner.height);
        }
    }
    if (widget->spec->type == WU_LIST) scroll(widget);
    for (uint32_t i = 0; i < widget->child_count; i++) place_children(widget->children[i]);
}

void wu_tree_arrange(WuContext *cx, WuTree *tree) {
    WuVec2 canvas = wu_canvas_size(cx);
    if (!tree->root || (canvas.x == tree->arranged_for.x && canvas.y == tree->arranged_for.y)) return;
    tree->arranged_for = canvas;
    tree->root->rect = (WuRect){0, 0, canvas.x, canvas.y};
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
        before += !list->children[i]->hidden && wu_rect_start(list->children[i]->rect, axis) < start - SLACK;
    return (before + wu_list_line(list) - 1) / wu_list_line(list);
}

void wu_tree_scroll_to(WuContext *cx, WuTree *tree, WuWidget *widget) {
    for (; widget->parent; widget = widget->parent) {
        if (widget->parent->spec->type != WU_LIST) continue;
        wu_tree_arrange(cx, tree);
        if (!widget->clipped) continue;
        widget->parent->scroll = scroll_showing(widget->parent, widget);
        wu_tree_disarrange(tree);
    }
}
