/* Where widgets are: their rectangles (arrange.c), how far they are scrolled (scroll.c), and how they are
 * turned, scaled and moved from there (pose.c). Rectangles are on the layout's own canvas, which is the root's.
 */
#ifndef WU_UI_ARRANGE_H
#define WU_UI_ARRANGE_H

#include "kernel/clock.h"
#include "ui/tree.h"
#include <windup/camera.h>

/* Rounding must not scroll a list that just fits. */
#define WU_SLACK 0.01f

/* arrange.c */
WuVec2 wu_canvas_size(WuContext *cx);
const WuLayout *wu_layout_variant(WuContext *cx, const WuLayout *layout);
/* Takes up another variant, if the view's shape or the device calls for it. */
void wu_tree_follow_view(WuContext *cx, WuTree *tree);
/* A widget's style, as the variant in use has it. */
const WuStyle *wu_widget_style(const WuTree *tree, const WuWidget *widget);

/* What it holds has changed: its text, its font or its items. */
void wu_widget_resized(WuWidget *widget);
/* The room that it takes in its parent has changed. */
void wu_widget_displaced(WuWidget *widget);
/* The children from `begin` to `end` have come, gone or moved. */
void wu_children_changed(WuWidget *parent, uint32_t begin, uint32_t end);
void wu_widget_scrolled(WuWidget *widget);

/* Places the root, which a walk from the top begins with. */
void wu_tree_arrange(WuContext *cx, WuTree *tree);
/* The child of a placed widget that is shown after so many others, placed. */
WuWidget *wu_place_child(WuContext *cx, WuTree *tree, const WuWidget *parent, uint32_t rank);
/* Places a widget and all that it is in. Its `rect`, `rank` and `flow` hold until anything is changed. */
void wu_widget_place(WuContext *cx, WuTree *tree, WuWidget *widget);

/* The rest are for a widget that is placed. */
/* From the layout's own canvas to the one that is drawn. */
static inline float wu_tree_scale(const WuTree *tree) { return tree->canvas.y / tree->root->rect.height; }
/* The room that tabs keep above their pages. */
static inline float wu_strip_room(const WuWidget *widget) {
    bool has_pages = widget->spec->type == WU_TABS && widget->child_count;
    return has_pages ? widget->placed->tab_height + widget->placed->gap : 0;
}
/* Where its children go. */
static inline WuRect wu_widget_inner(const WuWidget *widget) {
    WuRect rect = widget->rect;
    float strip = wu_min(wu_strip_room(widget), rect.height);
    rect.y += strip;
    rect.height -= strip;
    return wu_rect_inset(rect, widget->placed->padding.x, widget->placed->padding.y);
}
/* What is drawn and pointed at: all of it, but of tabs only their strip. */
static inline WuRect wu_widget_face(const WuWidget *widget) {
    WuRect face = widget->rect;
    if (wu_strip_room(widget) > 0) face.height = wu_min(face.height, widget->placed->tab_height);
    return face;
}
/* The part of a toggle, slider or chooser that shows its value. */
WuRect wu_widget_track(const WuWidget *widget);
static inline uint32_t wu_shown_count(const WuWidget *widget) {
    return widget->child_count ? widget->sums[1].shown : 0;
}
/* Its parent is placed, but it needn't be. */
uint32_t wu_rank_of(const WuWidget *child);
/* Children lie in lines that follow one another along the list axis. All of a widget's make one line unless it
 * is a stack, and each makes its own unless the stack is a grid. */
int wu_list_axis(const WuWidget *widget);
uint32_t wu_line_size(const WuWidget *widget);
WuSpan wu_line_span(const WuWidget *widget, uint32_t line);
/* The last line that starts no later than an offset, or else the first. */
uint32_t wu_line_at(const WuWidget *widget, float offset);
/* Of all the lines with their gaps. */
static inline float wu_lines_length(const WuWidget *widget) {
    return widget->content[wu_list_axis(widget)].length;
}
WuScrolling wu_scrolling_of(const WuWidget *widget);
static inline bool wu_scrolls(const WuWidget *widget) { return widget->flow.reach > 0; }
static inline bool wu_is_fan(const WuWidget *widget) {
    return widget->placed->fan.on && widget->placed->stack == WU_ROW && !widget->spec->follows;
}
/* The layout's `at`, or what code has set. */
static inline WuVec2 wu_widget_offset(const WuWidget *widget) {
    return wu_extras_if(widget, WU_SET_POSITION) ? widget->extras->pose.at : widget->placed->offset;
}
static inline float wu_stick_radius(const WuWidget *stick) {
    return wu_min(stick->rect.width, stick->rect.height) / 2;
}

/* scroll.c */
/* Fills in a flow's reach and offset, given the rest. */
void wu_flow_scroll(WuWidget *widget);
/* The offset that is drawn, which lags behind the flow's. */
float wu_drawn_offset(WuContext *cx, const WuWidget *list, float blend);
/* The offsets between which its children show. */
WuSpan wu_scroll_window(const WuWidget *list, float offset);
/* One that only touches the window doesn't show, unless it has no length. */
static inline bool wu_span_shows(WuSpan span, WuSpan window) {
    float least = span.length > 2 * WU_SLACK ? WU_SLACK : -WU_SLACK;
    return wu_min(wu_span_end(span), wu_span_end(window)) - wu_max(span.start, window.start) > least;
}
/* From 0 to 1. */
float wu_scroll_share(const WuWidget *list, float offset);
WuRect wu_scroll_thumb(const WuWidget *list, float offset);
/* Whether it is placed within the windows of all that it is in. */
bool wu_is_scrolled_in(const WuWidget *widget);
/* These place what they need. The first is false if it was at that end already. */
bool wu_scroll_by_steps(WuContext *cx, WuTree *tree, WuWidget *list, int steps);
/* Gives how many lines make a page, or 0 if it has nothing to scroll. */
uint32_t wu_scroll_by_page(WuContext *cx, WuTree *tree, WuWidget *list, int way);
void wu_scroll_to_share(WuContext *cx, WuTree *tree, WuWidget *list, float share);
void wu_tree_scroll_to(WuContext *cx, WuTree *tree, WuWidget *widget);
/* Before items come (a `change` above 0) or go at an index, so that those in view stay in view. */
void wu_scroll_keep_place(WuContext *cx, WuTree *tree, WuWidget *list, uint32_t index, int change);
/* A drag by the pointer or a finger, at points on the canvas. `wu_scroll_hold` is for every tick of it. */
void wu_scroll_grab(WuContext *cx, WuTree *tree, WuWidget *list, WuVec2 point, bool by_finger);
void wu_scroll_hold(WuContext *cx, WuTree *tree, WuWidget *list, WuVec2 point);
void wu_scroll_let_go(WuContext *cx, WuTree *tree, WuWidget *list);
/* Whether it is running on after a flick, so that a press is meant to stop it. */
bool wu_is_coasting(WuContext *cx, const WuWidget *list);

/* pose.c */
/* One pass over a tree, for drawing or for input. Input meets a widget where it is going, not where it has
 * glided or scrolled to so far. */
typedef struct WuUiWalk {
    WuContext *cx;
    WuTree *tree;
    bool drawing;
    float blend;
    WuRect canvas; /* That the walk's maps lead to: the drawn one, or for input the layout's own. */
    WuCamera camera;
} WuUiWalk;

/* These place the root. */
WuUiWalk wu_input_walk(WuContext *cx, WuTree *tree);
WuUiWalk wu_drawing_walk(WuContext *cx, WuTree *tree, float blend);

/* The ranks from `begin` to before `end`. */
typedef struct WuRanks {
    uint32_t begin, end;
} WuRanks;

/* A stack that doesn't scroll shows all its children, wherever code has moved them, unless it has more lines
 * than this. */
enum { WU_FEW_LINES = 64 };
/* The children that may show, at an offset. `map` is the widget's own, and `seen` is on the walk's canvas. */
WuRanks wu_ranks_in_view(const WuWidget *widget, float offset, const WuUiMap *map, WuRect seen);
/* How far a fan moves a child from its rectangle. */
WuUiPose wu_fan_pose(const WuWidget *child, bool lifted);
/* What a glide's `at` is while a widget is at its rectangle. */
WuVec2 wu_glide_home(const WuWidget *widget);
/* Turns the parent's map into the widget's own. False if it follows something that isn't in view. */
bool wu_map_enter(const WuUiWalk *walk, const WuWidget *widget, WuUiMap *map);
/* The same from the root, for input. It places the widget. */
bool wu_widget_map(const WuUiWalk *walk, WuWidget *widget, WuUiMap *map);
/* A point on the canvas, as it lies to the widget's `rect`; and the upright rectangle round it on the canvas.
 * Both place it. */
WuVec2 wu_widget_point(WuContext *cx, WuTree *tree, WuWidget *widget, WuVec2 point);
WuRect wu_widget_bounds(WuContext *cx, WuTree *tree, WuWidget *widget);

typedef enum WuSought { WU_SOUGHT_BY_POINTER, WU_SOUGHT_BY_FINGER, WU_SOUGHT_TOOLTIP, WU_SOUGHT_DROP } WuSought;
/* The topmost widget of that sort within `margin` of a point on the canvas, or NULL. */
WuWidget *wu_widget_at(WuContext *cx, WuTree *tree, WuVec2 point, float margin, WuSought sought);
/* Neither it nor anything that it is in is hidden or disabled. */
bool wu_is_usable(const WuWidget *widget);
/* Whether one can be dropped on the other, if that is usable. */
bool wu_accepts(const WuWidget *target, const WuWidget *carried);

/* Of real time, as it is drawn. */
static inline float wu_drawn_age(WuContext *cx, uint32_t tick, float blend) {
    return wu_max(0, (float)(cx->world->clock->tick - tick) - 1 + blend) * WU_TICK_SECONDS;
}

#endif
