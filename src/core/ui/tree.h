/* The widgets of one open form: a tree made from its layout, with an index by path. */
#ifndef WU_UI_TREE_H
#define WU_UI_TREE_H

#include "base/hash.h"
#include "base/modules.h"
#include <windup/widget.h>

/* A path as a 64-bit hash, which is all that the index, use hooks and reloading need of it. */
typedef uint64_t WuWidgetPath;

/* A key and its arguments in one cell, with their strings after them. */
typedef struct WuCaption {
    size_t size;
    const char *key;
    WuArgument arguments[];
} WuCaption;

/* What code or the player has changed, and so outlasts a reload of the layout. */
enum { WU_CHANGED_VALUE = 1, WU_CHANGED_COUNT = 2, WU_CHANGED_HIDDEN = 4, WU_CHANGED_DISABLED = 8 };

typedef struct WuWidget {
    const WuLayoutWidget *spec;
    const WuStyle *style;
    struct WuWidget *parent, **children;
    uint32_t child_count, child_capacity;
    struct WuWidget *next_in_bucket;
    WuWidgetPath path; /* Of its nearest named ancestor, if it has no name. */
    int item;
    bool indexed, hidden, disabled;
    uint8_t changed;
    uint8_t finger;             /* That holds it, from 1; or 0. */
    WuCaption *caption, *image; /* NULL: the layout's. */
    float value, opacity, zoom;
    uint32_t shown_at;
    uint32_t scroll; /* The first line that a list shows. */

    /* Worked out by wu_tree_arrange from the above. */
    const WuLayoutWidget *placed; /* `spec` as the variant in use has it. */
    bool clipped;                 /* A list's item that is scrolled out. */
    uint32_t last_scroll;
    float wanted[2];
    WuRect rect;
} WuWidget;

/* Zeroed is a form with no widgets. */
typedef struct WuTree {
    const WuLayout *layout;
    const WuLayout *variant; /* Of the layout, for the view and the device. It follows from them. */
    WuWidget *root;
    WuWidget **buckets;
    uint32_t bucket_count, widget_count;
    uint32_t targets; /* Controls, lists and sticks: with none, input passes the tree by. */
    WuWidget *focus, *hovered, *pressed;
    WuVec2 arranged_for; /* The canvas. Zeroed when the rectangles are out of date. */
} WuTree;

WuWidgetPath wu_path(const char *path);

/* False, reported, past a limit or if memory runs out; the tree is then zeroed. */
bool wu_tree_build(WuContext *cx, WuTree *tree, const WuLayout *layout);
/* Builds it again from a new layout, keeping what was set on the widgets whose paths remain. */
void wu_tree_rebuild(WuContext *cx, WuTree *tree, const WuLayout *layout);
void wu_tree_free(WuHeap *heap, WuTree *tree);
bool wu_tree_resize_list(WuContext *cx, WuTree *tree, WuWidget *list, uint32_t count);
/* Gives a widget what was set on `old`, whose captions it takes over. `style_name` may be NULL. */
void wu_widget_inherit(WuContext *cx, WuTree *tree, WuWidget *widget, WuWidget *old, const char *style_name);
WuWidget *wu_tree_find(const WuTree *tree, WuWidgetPath path);
const WuStyle *wu_tree_style(const WuTree *tree, const char *name);

/* Replaces `*caption` with a copy of a key and its arguments, which may be NULL. */
bool wu_caption_set(WuHeap *heap, WuCaption **caption, const char *key, const WuArgument *arguments);

const WuLayout *wu_layout_variant(WuContext *cx, const WuLayout *layout);
/* Takes up another variant, if the view's shape or the device calls for it. */
void wu_tree_follow_view(WuContext *cx, WuTree *tree);
/* A widget's style, as the variant in use has it. */
const WuStyle *wu_widget_style(const WuTree *tree, const WuWidget *widget);
/* Brings every rectangle up to date for the view's present shape. They are on the layout's own canvas, which
 * is the root's rectangle. */
void wu_tree_arrange(WuContext *cx, WuTree *tree);
WuVec2 wu_canvas_size(WuContext *cx);
/* From the layout's own canvas to the one that is drawn. */
float wu_tree_scale(const WuTree *tree);
/* Inside its padding. */
WuRect wu_widget_inner(const WuWidget *widget);
/* The part of a toggle or slider that its knob moves in. */
WuRect wu_widget_track(const WuWidget *widget);
/* The axis that a list scrolls along (0 is x), and how many of its items make a line. */
int wu_list_axis(const WuWidget *list);
uint32_t wu_list_line(const WuWidget *list);
/* Scrolls the lists that a widget is in until it shows. */
void wu_tree_scroll_to(WuContext *cx, WuTree *tree, WuWidget *widget);

static inline void wu_tree_disarrange(WuTree *tree) { tree->arranged_for = (WuVec2){0, 0}; }

static inline float wu_rect_start(WuRect rect, int axis) { return axis ? rect.y : rect.x; }
static inline float wu_rect_length(WuRect rect, int axis) { return axis ? rect.height : rect.width; }
static inline float wu_rect_end(WuRect rect, int axis) {
    return wu_rect_start(rect, axis) + wu_rect_length(rect, axis);
}
static inline WuVec2 wu_rect_center(WuRect rect) {
    return (WuVec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}
static inline WuRect wu_rect_inset(WuRect rect, float x, float y) {
    x = wu_min(x, rect.width / 2), y = wu_min(y, rect.height / 2);
    return (WuRect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

static inline bool wu_rect_holds(WuRect rect, WuVec2 point, float margin) {
    return point.x >= rect.x - margin && point.x < rect.x + rect.width + margin && point.y >= rect.y - margin &&
           point.y < rect.y + rect.height + margin;
}

static inline bool wu_is_hidden(const WuWidget *widget) { return widget->hidden || widget->placed->absent; }
static inline float wu_stick_radius(const WuWidget *stick) {
    return wu_min(stick->rect.width, stick->rect.height) / 2;
}

static inline bool wu_is_control(const WuWidget *widget) {
    WuWidgetType type = widget->spec->type;
    return type == WU_BUTTON || type == WU_TOGGLE || type == WU_SLIDER;
}

static inline const char *wu_widget_key(const WuWidget *widget) {
    return widget->caption ? widget->caption->key : widget->placed->text;
}

/* Its minimum and maximum, as x and y. */
static inline WuVec2 wu_widget_range(const WuWidget *widget) {
    const WuLayoutWidget *spec = widget->spec;
    return spec->maximum > spec->minimum ? (WuVec2){spec->minimum, spec->maximum} : (WuVec2){0, 1};
}

static inline void wu_widget_put(WuWidget *widget, float value) {
    WuVec2 range = wu_widget_range(widget);
    widget->value = widget->spec->type == WU_TOGGLE ? (float)(value != 0) : wu_clamp(value, range.x, range.y);
}

#endif
