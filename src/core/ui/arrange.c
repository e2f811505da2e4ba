/* From anchors, sizes and stacks to rectangles on the canvas.
 *
 * A rectangle is worked out when it is asked for, from its parent's, so a long list costs only the items that
 * are looked at. For that, each parent keeps the sums of its children's sizes in a binary tree for each axis: a
 * change makes one branch stale, and the room that all before a child take is a few nodes added up. Widths
 * never depend on heights, and the height of wrapped text depends on its width, so x always comes first.
 *
 * Drawing arranges too, so nothing here may change what it works from, and no result may depend on what was
 * asked before. */
#include "ui/arrange.h"

#include "ui/text_field.h"

/* A widget's `fresh`. The first two are shifted by the axis. */
enum { WANTED = 1, CONTENT = 4, FLOW = 16 };

static bool is_stack(const WuWidget *widget) {
    return (widget->placed->stack != WU_NO_STACK || widget->spec->type == WU_LIST) && !widget->spec->follows;
}
static bool is_grid(const WuWidget *widget) {
    return widget->placed->per_line && is_stack(widget) && !wu_is_fan(widget);
}

int wu_list_axis(const WuWidget *widget) { return (widget->placed->stack != WU_ROW) ^ is_grid(widget); }
uint32_t wu_line_size(const WuWidget *widget) {
    if (!is_stack(widget)) return WU_MAX_WIDGETS;
    return widget->placed->per_line && !wu_is_fan(widget) ? widget->placed->per_line : 1;
}

WuScrolling wu_scrolling_of(const WuWidget *widget) {
    WuScrolling scrolling = widget->placed->scrolling;
    if (widget->spec->follows || wu_is_fan(widget)) return WU_SCROLL_NONE;
    if (scrolling == WU_SCROLL_BY_TYPE) return widget->spec->type == WU_LIST ? WU_SCROLL_LINES : WU_SCROLL_NONE;
    return scrolling == WU_SCROLL_LINES && !is_stack(widget) ? WU_SCROLL_FREE : scrolling;
}

static bool is_sized(const WuWidget *widget, int axis) {
    return wu_extras_if(widget, axis ? WU_SET_HEIGHT : WU_SET_WIDTH);
}
static bool fills(const WuWidget *widget, int axis) {
    return wu_along_axis(widget->placed->size, axis) == WU_FILL && !is_sized(widget, axis);
}
static bool fits(const WuWidget *widget, int axis) {
    return wu_along_axis(widget->placed->size, axis) < 0 && !is_sized(widget, axis);
}

static WuVec2 canvas_holding(WuVec2 least, float aspect) {
    if (!(least.x > 0 && least.y > 0)) least = (WuVec2){WU_CANVAS_WIDTH, WU_CANVAS_HEIGHT};
    return (WuVec2){wu_max(least.x, least.y * aspect), wu_max(least.y, least.x / aspect)};
}

WuVec2 wu_canvas_size(WuContext *cx) { return canvas_holding((WuVec2){0, 0}, wu_aspect(cx)); }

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
        wu_widget_note_traits(child);
        take_variant(tree, child);
    }
}

void wu_tree_follow_view(WuContext *cx, WuTree *tree) {
    const WuLayout *variant = tree->root ? wu_layout_variant(cx, tree->layout) : tree->variant;
    if (variant == tree->variant) return;
    tree->variant = variant;
    take_variant(tree, tree->root);
    tree->measured = false;
}

const WuStyle *wu_widget_style(const WuTree *tree, const WuWidget *widget) {
    if (widget->style == &widget->spec->style) return &widget->placed->style;
    return tree->variant->styles + (widget->style - tree->layout->styles);
}

WuRect wu_widget_track(const WuWidget *widget) {
    WuRect track = wu_widget_inner(widget);
    float width = widget->placed->type == WU_TOGGLE ? wu_min(track.width, track.height * 1.9f)
                  : wu_widget_key(widget)           ? track.width * 0.58f
                                                    : track.width;
    return wu_rect_with_span(track, 0, (WuSpan){wu_rect_end(track, 0) - width, width});
}

/* Nodes are numbered from 1, and node n is above 2n and 2n + 1. The children follow the last. */
static WuSum *nodes_of(const WuWidget *parent, int axis) {
    return parent->sums + (axis ? parent->child_capacity : 0);
}

void wu_children_changed(WuWidget *parent, uint32_t begin, uint32_t end) {
    for (int axis = 0; axis < 2; axis++) {
        WuSum *nodes = nodes_of(parent, axis);
        for (uint32_t i = begin; i < end; i++)
            for (uint32_t node = (parent->child_capacity + i) / 2; node && nodes[node].fresh; node /= 2)
                nodes[node].fresh = false;
    }
    parent->fresh &= WANTED | WANTED << 1;
    /* Only in a row or a grid does one child's width depend on another's. */
    if (parent->placed->stack == WU_ROW || is_grid(parent)) parent->wrapped_for = -1;
    wu_widget_resized(parent);
}

void wu_widget_displaced(WuWidget *widget) {
    widget->fresh &= (uint8_t) ~(WANTED | WANTED << 1);
    if (widget->parent) wu_children_changed(widget->parent, widget->index, widget->index + 1);
}

void wu_widget_resized(WuWidget *widget) {
    if (fits(widget, 0) || fits(widget, 1)) wu_widget_displaced(widget);
}

void wu_widget_scrolled(WuWidget *widget) { widget->fresh &= (uint8_t)~FLOW; }

static void forget_sizes(WuWidget *widget) {
    widget->fresh = 0;
    for (uint32_t node = 0; node < 2 * widget->child_capacity; node++) widget->sums[node].fresh = false;
    for (uint32_t i = 0; i < widget->child_count; i++) forget_sizes(widget->children[i]);
}

/* NULL past the last child, and for one that is hidden. */
static WuWidget *leaf_at(const WuWidget *parent, uint32_t node) {
    uint32_t index = node - parent->child_capacity;
    return index < parent->child_count && !wu_is_hidden(parent->children[index]) ? parent->children[index]
                                                                                 : NULL;
}

static void forget_wrapped(WuWidget *parent, uint32_t node) {
    if (node >= parent->child_capacity) {
        WuWidget *child = leaf_at(parent, node);
        if (child && child->wraps) child->fresh &= (uint8_t) ~(WANTED << 1);
        return;
    }
    WuSum *sum = &nodes_of(parent, 1)[node];
    if (sum->fresh && !sum->wraps) return;
    sum->fresh = false;
    forget_wrapped(parent, 2 * node);
    forget_wrapped(parent, 2 * node + 1);
}

static WuSum sum_at(const WuWidget *parent, int axis, uint32_t node) {
    if (node < parent->child_capacity) return nodes_of(parent, axis)[node];
    const WuWidget *child = leaf_at(parent, node);
    if (!child) return (WuSum){.fresh = true};
    float wanted = child->wanted[axis];
    return (WuSum){1, fills(child, axis), wanted, wanted, wanted, axis && child->wraps, true};
}

static WuSum joined(WuSum a, WuSum b) {
    if (!a.shown || !b.shown) return a.shown ? a : b;
    return (WuSum){a.shown + b.shown,
                   a.filling + b.filling,
                   a.total + b.total,
                   wu_max(a.most, b.most),
                   wu_min(a.least, b.least),
                   a.wraps || b.wraps,
                   true};
}

static WuSum sum_between(const WuWidget *parent, int axis, uint32_t begin, uint32_t end) {
    WuSum sum = {0};
    for (begin += parent->child_capacity, end += parent->child_capacity; begin < end; begin /= 2, end /= 2) {
        if (begin & 1) sum = joined(sum, sum_at(parent, axis, begin++));
        if (end & 1) sum = joined(sum, sum_at(parent, axis, --end));
    }
    return sum;
}

static uint32_t index_of_rank(const WuWidget *parent, uint32_t rank) {
    if (rank >= wu_shown_count(parent)) return parent->child_count;
    if (wu_shown_count(parent) == parent->child_count) return rank;
    /* Down the tree, as far as a node under which none is hidden. */
    uint32_t node = 1, width = parent->child_capacity;
    for (uint32_t shown = wu_shown_count(parent); shown < width; width /= 2) {
        node *= 2;
        uint32_t first = sum_at(parent, 0, node).shown;
        if (rank >= first) rank -= first, shown -= first, node++;
        else shown = first;
    }
    return node * width - parent->child_capacity + rank;
}

uint32_t wu_rank_of(const WuWidget *child) {
    const WuWidget *parent = child->parent;
    return wu_shown_count(parent) == parent->child_count ? child->index
                                                         : sum_between(parent, 0, 0, child->index).shown;
}

/* Whether all the children are alike, as a list's mostly are. Their sums are then products. */
static bool is_even(const WuSum *all) {
    return all->most == all->least && (!all->filling || all->filling == all->shown);
}

WU_INLINE WuSum sum_of_ranks(const WuWidget *parent, int axis, uint32_t begin, uint32_t end) {
    const WuSum *all = &nodes_of(parent, axis)[1];
    if (!is_even(all))
        return sum_between(parent, axis, index_of_rank(parent, begin), index_of_rank(parent, end));
    uint32_t count = (end < all->shown ? end : all->shown) - begin;
    return (WuSum){count, all->filling ? count : 0, all->most * (float)count, .most = all->most};
}

static float gaps(float gap, uint32_t count) { return count ? gap * (float)(count - 1) : 0; }
static float natural_gap(const WuWidget *stack) {
    return stack->placed->gap - (wu_is_fan(stack) ? stack->placed->fan.overlap : 0);
}
static uint32_t line_count(const WuWidget *parent) {
    return wu_shown_count(parent) ? (wu_shown_count(parent) - 1) / wu_line_size(parent) + 1 : 0;
}
static WuSum line_sum(const WuWidget *parent, int axis, uint32_t line) {
    return sum_of_ranks(parent, axis, line * wu_line_size(parent), (line + 1) * wu_line_size(parent));
}

/* A grid's lines side by side. Those with no thickness of their own are filling. */
static WuExtent grid_thickness(const WuWidget *grid, int axis) {
    const WuSum *all = &nodes_of(grid, axis)[1];
    uint32_t lines = line_count(grid);
    WuExtent extent = {0};
    if (is_even(all)) extent = (WuExtent){all->most * (float)lines, all->most > 0 ? 0 : lines};
    for (uint32_t line = 0; line < lines && !is_even(all); line++) {
        grid->children[index_of_rank(grid, line * wu_line_size(grid))]->before = extent;
        float thickness = line_sum(grid, axis, line).most;
        extent.length += thickness;
        extent.filling += thickness == 0;
    }
    extent.length += gaps(grid->placed->gap, lines);
    return extent;
}

static float longest_line(const WuWidget *grid, int axis) {
    float longest = 0;
    for (uint32_t line = 0; line < line_count(grid) && !(line && is_even(&nodes_of(grid, axis)[1])); line++) {
        WuSum sum = line_sum(grid, axis, line);
        longest = wu_max(longest, sum.total + gaps(grid->placed->gap, sum.shown));
    }
    return longest;
}

static WuExtent extent_of(const WuWidget *parent, int axis) {
    const WuSum *all = &nodes_of(parent, axis)[1];
    bool is_list_axis = axis == wu_list_axis(parent);
    if (is_grid(parent))
        return is_list_axis ? grid_thickness(parent, axis) : (WuExtent){longest_line(parent, axis), 0};
    if (!is_stack(parent) || !is_list_axis) return (WuExtent){all->most, 0};
    return (WuExtent){wu_max(all->most, all->total + gaps(natural_gap(parent), all->shown)), all->filling};
}

/* What is left over goes to those that fill, or else before and after them all. */
static WuFlow spread(const WuWidget *stack, float room, WuExtent taken) {
    float spare = wu_max(0, room - taken.length);
    WuFlow flow = {.room = room, .gap = stack->placed->gap};
    if (taken.filling) flow.share = spare / (float)taken.filling;
    else flow.start = spare * (stack->placed->justify + 1) / 2;
    return flow;
}

static void work_out_flow(WuWidget *widget, int axis) {
    float room = wu_rect_length(wu_widget_inner(widget), axis);
    if (widget->fresh & FLOW && widget->flow.room == room) return;
    widget->fresh |= FLOW;
    widget->flow = spread(widget, room, widget->content[axis]);
    widget->flow.lines = line_count(widget);
    if (wu_is_fan(widget) && widget->flow.lines > 1) {
        const WuSum *all = &nodes_of(widget, 0)[1];
        float squeezed = (wu_max(room, all->most) - all->total) / (float)(all->shown - 1);
        widget->flow.gap = wu_min(natural_gap(widget), squeezed);
    }
    wu_flow_scroll(widget);
}

WuSpan wu_line_span(const WuWidget *widget, uint32_t line) {
    const WuFlow *flow = &widget->flow;
    int axis = wu_list_axis(widget);
    if (!is_stack(widget)) return (WuSpan){0, flow->room + flow->reach};
    WuSum own = line_sum(widget, axis, line);
    WuExtent before;
    bool is_filling = is_grid(widget) ? own.most == 0 : own.filling;
    if (is_even(&nodes_of(widget, axis)[1])) {
        before = (WuExtent){own.most * (float)line, is_filling ? line : 0};
    } else if (is_grid(widget)) {
        before = widget->children[index_of_rank(widget, line * wu_line_size(widget))]->before;
    } else {
        WuSum sum = sum_of_ranks(widget, axis, 0, line);
        before = (WuExtent){sum.total, sum.filling};
    }
    return (WuSpan){flow->start + before.length + flow->share * (float)before.filling + flow->gap * (float)line,
                    is_filling ? flow->share : own.most};
}

uint32_t wu_line_at(const WuWidget *widget, float offset) {
    uint32_t low = 0, high = widget->flow.lines;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (wu_line_span(widget, middle).start <= offset) low = middle;
        else high = middle;
    }
    return low;
}

/* A child's part of its line in a grid. The cells of a short last line are as wide as the rest. */
static WuSpan cell_span(const WuWidget *child, int axis, float room) {
    const WuWidget *grid = child->parent;
    uint32_t size = wu_line_size(grid), line = child->rank / size;
    WuSum all = line_sum(grid, axis, line), before = sum_of_ranks(grid, axis, line * size, child->rank);
    uint32_t missing = all.filling == all.shown ? size - all.shown : 0;
    WuFlow flow =
        spread(grid, room,
               (WuExtent){all.total + gaps(grid->placed->gap, all.shown + missing), all.filling + missing});
    return (WuSpan){flow.start + before.total + flow.share * (float)before.filling +
                        flow.gap * (float)before.shown,
                    fills(child, axis) ? flow.share : child->wanted[axis]};
}

/* `inner` is its parent's. */
WU_INLINE void place_span(WuWidget *child, int axis, WuSpan inner) {
    const WuWidget *parent = child->parent;
    WuSpan room = {0, inner.length};
    if (axis == wu_list_axis(parent) && !wu_is_hidden(child)) {
        room = wu_line_span(parent, child->rank / wu_line_size(parent));
        room.start -= parent->flow.offset + parent->flow.lead;
    } else if (is_grid(parent) && !wu_is_hidden(child)) {
        room = cell_span(child, axis, inner.length);
    }
    float length = fills(child, axis) ? room.length : child->wanted[axis];
    float start = inner.start + room.start +
                  (room.length - length) * (wu_along_axis(child->placed->anchor, axis) + 1) / 2;
    child->rect = wu_rect_with_span(child->rect, axis,
                                    (WuSpan){start + wu_along_axis(wu_widget_offset(child), axis), length});
}

static void measure(WuContext *cx, WuTree *tree, WuWidget *widget, int axis);

static void refresh_sums(WuContext *cx, WuTree *tree, const WuWidget *parent, int axis, uint32_t node) {
    if (node >= parent->child_capacity) {
        WuWidget *child = leaf_at(parent, node);
        if (child) measure(cx, tree, child, axis);
        return;
    }
    WuSum *sum = &nodes_of(parent, axis)[node];
    if (sum->fresh) return;
    refresh_sums(cx, tree, parent, axis, 2 * node);
    refresh_sums(cx, tree, parent, axis, 2 * node + 1);
    *sum = joined(sum_at(parent, axis, 2 * node), sum_at(parent, axis, 2 * node + 1));
}

static void refresh_content(WuContext *cx, WuTree *tree, WuWidget *widget, int axis) {
    if (widget->fresh & CONTENT << axis) return;
    refresh_sums(cx, tree, widget, axis, 1);
    widget->content[axis] = extent_of(widget, axis);
    widget->fresh |= (uint8_t)(CONTENT << axis);
    if (axis == wu_list_axis(widget)) wu_widget_scrolled(widget);
}

/* For a widget with children, whose width is known. */
static void measure_children(WuContext *cx, WuTree *tree, WuWidget *widget) {
    refresh_content(cx, tree, widget, 0);
    if (wu_list_axis(widget) == 0) work_out_flow(widget, 0);
    if (widget->wrapped_for != widget->rect.width) {
        widget->wrapped_for = widget->rect.width;
        forget_wrapped(widget, 1);
        if (!nodes_of(widget, 1)[1].fresh) widget->fresh &= (uint8_t) ~(CONTENT << 1);
    }
    refresh_content(cx, tree, widget, 1);
}

static float text_length(WuContext *cx, const WuTree *tree, WuWidget *widget, int axis) {
    if (widget->spec->type == WU_TEXT_FIELD) return wu_along_axis(wu_text_field_size(cx, tree, widget), axis);
    const char *key = wu_widget_key(widget);
    if (!key) return 0;
    const WuLook *look = &wu_widget_style(tree, widget)->normal;
    if (axis) widget->wraps = look->wrap;
    float room = axis ? wu_widget_inner(widget).width : INFINITY;
    return wu_along_axis(
        wu_label_size(cx, look, key, widget->caption ? widget->caption->arguments : NULL, room), axis);
}

static float fitted_length(WuContext *cx, WuTree *tree, WuWidget *widget, int axis) {
    if (axis) {
        widget->rank = wu_rank_of(widget);
        place_span(widget, 0, wu_rect_span(wu_widget_inner(widget->parent), 0));
    }
    if (!widget->child_count) return text_length(cx, tree, widget, axis);
    if (!axis) {
        refresh_content(cx, tree, widget, 0);
        return widget->content[0].length;
    }
    measure_children(cx, tree, widget);
    widget->wraps = nodes_of(widget, 1)[1].wraps;
    return widget->content[1].length + wu_strip_room(widget);
}

static void measure(WuContext *cx, WuTree *tree, WuWidget *widget, int axis) {
    if (widget->fresh & WANTED << axis) return;
    tree->visits++;
    const WuLayoutWidget *spec = widget->placed;
    float length = wu_along_axis(is_sized(widget, axis) ? widget->extras->size : spec->size, axis);
    if (axis) widget->wraps = false;
    if (fits(widget, axis)) {
        length = fitted_length(cx, tree, widget, axis) + 2 * wu_along_axis(spec->padding, axis);
        if (wu_along_axis(spec->max_size, axis) > 0)
            length = wu_min(length, wu_along_axis(spec->max_size, axis));
        length = wu_max(length, wu_along_axis(spec->min_size, axis));
    }
    widget->wanted[axis] = length;
    widget->fresh |= (uint8_t)(WANTED << axis);
}

static void get_ready_for_children(WuContext *cx, WuTree *tree, WuWidget *widget) {
    if (!widget->child_count) {
        widget->flow = (WuFlow){0};
        return;
    }
    measure_children(cx, tree, widget);
    if (wu_list_axis(widget) == 1) work_out_flow(widget, 1);
}

void wu_tree_arrange(WuContext *cx, WuTree *tree) {
    wu_tree_follow_view(cx, tree);
    if (!tree->root) return;
    uint64_t epoch = wu_text_epoch(cx);
    if (!tree->measured || tree->measured_in != epoch) forget_sizes(tree->root);
    tree->measured = true;
    tree->measured_in = epoch;
    tree->canvas = wu_canvas_size(cx);
    WuVec2 own = canvas_holding(tree->variant->canvas, wu_aspect(cx));
    tree->root->rect = (WuRect){0, 0, own.x, own.y};
    get_ready_for_children(cx, tree, tree->root);
}

static void place(WuContext *cx, WuTree *tree, WuWidget *widget, uint32_t rank) {
    tree->visits++;
    widget->rank = rank;
    WuRect inner = wu_widget_inner(widget->parent);
    place_span(widget, 0, wu_rect_span(inner, 0));
    place_span(widget, 1, wu_rect_span(inner, 1));
    get_ready_for_children(cx, tree, widget);
}

WuWidget *wu_place_child(WuContext *cx, WuTree *tree, const WuWidget *parent, uint32_t rank) {
    WuWidget *child = parent->children[index_of_rank(parent, rank)];
    place(cx, tree, child, rank);
    return child;
}

void wu_widget_place(WuContext *cx, WuTree *tree, WuWidget *widget) {
    if (!widget->parent) {
        wu_tree_arrange(cx, tree);
        return;
    }
    wu_widget_place(cx, tree, widget->parent);
    /* No sum has a hidden one, so it may not have been measured for its parent's present width. */
    if (wu_is_hidden(widget)) widget->fresh &= (uint8_t) ~(WANTED << 1);
    measure(cx, tree, widget, 0);
    measure(cx, tree, widget, 1);
    place(cx, tree, widget, wu_rank_of(widget));
}
