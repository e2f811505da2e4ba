/* The widgets of one open form: a tree made from its layout, with an index by id. */
#ifndef WU_UI_TREE_H
#define WU_UI_TREE_H

#include "base/hash.h"
#include "base/modules.h"
#include "ui/rect.h"
#include <windup/input.h>
#include <windup/widget.h>

/* A path as a 64-bit hash. A widget's id is that of its path with each item's serial in place of its number, so
 * it stays the same when the item moves. */
typedef uint64_t WuWidgetPath;

/* A key and its arguments in one cell, with their strings after them. */
typedef struct WuCaption {
    size_t size;
    const char *key;
    WuArgument arguments[];
} WuCaption;

/* What code or the player has changed, and so outlasts a reload of the layout. */
enum { WU_CHANGED_VALUE = 1, WU_CHANGED_COUNT = 2, WU_CHANGED_HIDDEN = 4, WU_CHANGED_DISABLED = 8 };

/* What walks look for. They pass by a widget that has never had any within it. */
enum {
    WU_TRAIT_TARGET = 1, /* Of the pointer or a finger. */
    WU_TRAIT_FOCUS = 2,
    WU_TRAIT_TOOLTIP = 4,
    WU_TRAIT_ACCEPTS = 8,
    WU_TRAIT_GLIDES = 16,
    WU_TRAIT_FOLLOWS = 32,
    WU_TRAIT_HAS_FOLLOWERS = 64,
    WU_TRAIT_SWITCHED = 128, /* Has actions that turn its pages. */
};

/* A place in a list is a line's number and a share of that line, so it holds when sizes change. This is past
 * every line. */
#define WU_LAST_LINE 1e9

typedef struct WuScroll {
    double line;
    double from; /* Where the picture was at `moved_at`. It takes `seconds` to catch up. */
    uint32_t moved_at;
    float seconds;
    /* While it is held: what to add to the pointer for its offset, or for its bar's start. */
    float grip, speed;
    uint8_t moves;
    bool by_bar;
} WuScroll;

/* Where a widget's centre is drawn, from its parent's anchor and leaving out scrolling. It counts only in the
 * tick that moved it. */
typedef struct WuGlide {
    WuUiPose now, before;
    uint32_t tick;
} WuGlide;

/* Which of a widget's extras are in use. Those that aren't hashed follow from the view and the language. */
enum {
    WU_SET_WIDTH = 1,
    WU_SET_HEIGHT = 2,
    WU_SET_POSITION = 4,
    WU_SET_POSE = 8,
    WU_SET_FOLLOW = 16,
    WU_SET_DRAG = 32,
    WU_SET_WORDS = 64,
    WU_SET_SCROLL = 128,
    WU_SET_GLIDE = 256,
    WU_SET_FIELD = 512,
    WU_SET_TYPEWRITER = 1024,
    WU_UNHASHED_EXTRAS = WU_SET_WORDS | WU_SET_SCROLL | WU_SET_GLIDE,
};

/* What few widgets have. */
typedef struct WuWidgetExtras {
    uint16_t set;
    WuVec2 size;
    WuUiPose pose, pose_before; /* The second is from before `posed_at`. */
    uint32_t posed_at;
    WuEntity followed;
    WuVec3 follow_offset;
    WuCaption *drag, *accepts, *tooltip, *options; /* NULL: the layout's. */
    WuScroll scroll;
    WuGlide glide;
    struct WuTextField *field;
    uint32_t typed_from,
        typed_out_before; /* The typewriter's ticks. It was finished if it began before that. */
} WuWidgetExtras;

/* A run of children along one axis. */
typedef struct WuSum {
    uint32_t shown, filling;
    float total, most, least;
    bool wraps; /* A height among them depends on a width. */
    bool fresh;
} WuSum;

/* Lines that follow one another, with the gaps between them. Those that are `filling` count as 0. */
typedef struct WuExtent {
    float length;
    uint32_t filling;
} WuExtent;

/* How a widget's lines lie along its list axis, from the start of its inner rectangle. */
typedef struct WuFlow {
    float room, start, share, gap;
    float offset, reach; /* How far it is scrolled, and can be. */
    uint32_t lines;
    float lead; /* Taken off every line's place. */
} WuFlow;

typedef struct WuWidget {
    const WuLayoutWidget *spec;
    const WuLayoutWidget *placed; /* `spec` as the variant in use has it. */
    const WuStyle *style;
    struct WuWidget *parent, **children;
    uint32_t child_count, child_capacity;
    struct WuWidget *next_in_bucket;
    WuWidgetPath id;  /* Of its nearest named ancestor, if it has no name. */
    uint32_t index;   /* Among its parent's children. */
    uint32_t serial;  /* Of a list's item. */
    uint32_t serials; /* That a list has given out. */
    bool indexed, hidden, disabled;
    bool loaded; /* A load has matched it, or a widget in it. */
    uint8_t changed;
    uint8_t finger;             /* That holds it, from 1; or 0. */
    uint8_t traits, within;     /* Its own, and its descendants'. Neither is ever taken away. */
    WuCaption *caption, *image; /* NULL: the layout's. */
    WuWidgetExtras *extras;     /* May be NULL. */
    float value, opacity, zoom;
    uint32_t shown_at;

    /* Worked out by arrange.c from the above, when it is asked for. */
    uint8_t fresh;
    bool wraps;
    WuSum *sums; /* For each axis, a binary tree whose leaves are the children. */
    float wanted[2], wrapped_for;
    WuExtent content[2];
    WuExtent before; /* Of the first in a grid's line: the lines before it, without their gaps. */
    WuFlow flow;
    uint32_t rank; /* Among its parent's children that aren't hidden. */
    WuRect rect;   /* Before it or anything that it is in is turned or scaled. */
} WuWidget;

typedef enum WuCarrier { WU_CARRIED_BY_KEYS, WU_CARRIED_BY_MOUSE, WU_CARRIED_BY_FINGER } WuCarrier;

/* The hash has the first ones. The rest follow from the view and the language. */
enum { WU_HASHED_ROLES = 6, WU_ROLES = 9 };

/* Zeroed is a form with no widgets. */
typedef struct WuTree {
    const WuLayout *layout;
    const WuLayout *variant; /* Of the layout, for the view and the device. It follows from them. */
    WuWidget *root;
    WuWidget **buckets;
    uint32_t bucket_count, widget_count;
    /* Each becomes NULL when its widget goes. */
    union {
        struct {
            WuWidget *focus, *hovered, *pressed;
            WuWidget *carried, *drop_target;
            WuWidget *vacated; /* The list whose item had the focus when it was removed. */
            WuWidget *landing; /* Was carried, and is still gliding. */
            WuWidget *lifted;  /* Out of a fan. */
            WuWidget *tipped;
        };
        WuWidget *roles[WU_ROLES];
    };
    WuWidget *held[WU_MAX_FINGERS];
    uint32_t vacated_index, vacated_part; /* That item's number, and which of the layout's widgets had it. */
    uint32_t tipped_at;
    WuCarrier carrier;
    bool scrolling; /* What is pressed is being scrolled. */
    /* On its own canvas: where the pointer went down, where it holds what is carried or let go of it, and from
     * there to that thing's centre. */
    WuVec2 pressed_at, carried_at, carried_by;
    WuVec2 canvas;        /* That is drawn. */
    bool measured;        /* False: every size is to be worked out again. */
    uint64_t measured_in; /* wu_text_epoch. */
    uint64_t visits;      /* How many times a widget has been measured or placed, for tests. */
} WuTree;

/* tree.c */
/* False, reported, past a limit or if memory runs out; the tree is then zeroed. */
bool wu_tree_build(WuContext *cx, WuTree *tree, const WuLayout *layout);
/* Builds it again from a new layout, keeping what was set on the widgets whose paths remain. */
void wu_tree_rebuild(WuContext *cx, WuTree *tree, const WuLayout *layout);
void wu_tree_free(WuHeap *heap, WuTree *tree);
bool wu_tree_resize_list(WuContext *cx, WuTree *tree, WuWidget *list, uint32_t count);
/* A new last item, or NULL, reported. */
WuWidget *wu_tree_add_item(WuContext *cx, WuTree *tree, WuWidget *list, uint32_t serial);
void wu_tree_remove_item(WuHeap *heap, WuTree *tree, WuWidget *list, uint32_t index);
void wu_list_move(WuWidget *list, uint32_t from, uint32_t to);
void wu_list_swap(WuWidget *list, uint32_t a, uint32_t b);
/* Gives a widget what was set on `old`, whose captions and extras it takes over. A list whose count was set is
 * left empty, for the caller to fill. `style_name` may be NULL. */
void wu_widget_inherit(WuContext *cx, WuTree *tree, WuWidget *widget, WuWidget *old, const char *style_name);
WuWidget *wu_tree_find(const WuTree *tree, WuWidgetPath id);
const WuStyle *wu_tree_style(const WuTree *tree, const char *name);
/* Its extras, with those bits set. NULL if memory runs out. */
WuWidgetExtras *wu_widget_extras(WuHeap *heap, WuWidget *widget, unsigned set);
/* After anything that may give it a trait. */
void wu_widget_note_traits(WuWidget *widget);
/* Sets its value to the nearest that it can have. */
void wu_widget_put(WuWidget *widget, float value);
uint32_t wu_option_count(const WuWidget *widget);
/* A key, or NULL. */
const char *wu_option_at(const WuWidget *widget, uint32_t index);
/* Replaces `*caption` with a copy of a key and its arguments, which may be NULL. */
bool wu_caption_set(WuHeap *heap, WuCaption **caption, const char *key, const WuArgument *arguments);
/* `caption` may be NULL. */
bool wu_caption_equals(const WuCaption *caption, const char *key, const WuArgument *arguments);

/* paths.c */
#define WU_ROOT_PATH 0xCBF29CE484222325u
WuWidgetPath wu_path(const char *path);
WuWidgetPath wu_path_with_name(WuWidgetPath path, const char *name);
WuWidgetPath wu_path_with_number(WuWidgetPath path, uint32_t number);
WuWidget *wu_tree_seek(const WuTree *tree, const char *path);
/* With its items' present numbers. */
WuWidgetPath wu_widget_path(const WuWidget *widget);
void wu_widget_spell_path(const WuWidget *widget, char path[WU_WIDGET_PATH_SIZE]);
/* The number of the list item that it is in, or -1. */
int wu_widget_item(const WuWidget *widget);
/* For a path that the tree lacks: what was probably meant, as the end of a sentence, or "". */
void wu_path_hint(const WuTree *tree, const char *path, char *hint, size_t size);

/* Its extras, if any of those bits is set. */
static inline WuWidgetExtras *wu_extras_if(const WuWidget *widget, unsigned set) {
    return widget->extras && widget->extras->set & set ? widget->extras : NULL;
}

static inline bool wu_tree_has(const WuTree *tree, unsigned trait) {
    return tree->root && tree->root->within & trait;
}

static inline bool wu_is_hidden(const WuWidget *widget) {
    const WuWidget *parent = widget->parent;
    return widget->hidden || widget->placed->absent ||
           (parent && parent->spec->type == WU_TABS && (float)widget->index != parent->value);
}

static inline bool wu_is_within(const WuWidget *inner, const WuWidget *outer) {
    while (inner && inner != outer) inner = inner->parent;
    return inner != NULL;
}

static inline bool wu_has_options(const WuWidget *widget) {
    return widget->spec->type == WU_CHOOSER || widget->spec->type == WU_TABS;
}

static inline bool wu_is_control(const WuWidget *widget) {
    WuWidgetType type = widget->spec->type;
    return type == WU_BUTTON || type == WU_TOGGLE || type == WU_SLIDER || type == WU_TEXT_FIELD ||
           wu_has_options(widget);
}

static inline const char *wu_widget_key(const WuWidget *widget) {
    return widget->caption ? widget->caption->key : widget->placed->text;
}

/* What code has set, or else the layout. NULL if that is empty. */
static inline const char *wu_words_or(const WuCaption *set, const char *given) {
    const char *words = set ? set->key : given;
    return words && words[0] ? words : NULL;
}

static inline const char *wu_drag_kind(const WuWidget *widget) {
    return wu_words_or(widget->extras ? widget->extras->drag : NULL, widget->spec->drag);
}

static inline const char *wu_accepted_kinds(const WuWidget *widget) {
    return wu_words_or(widget->extras ? widget->extras->accepts : NULL, widget->spec->accepts);
}

static inline const char *wu_tooltip_key(const WuWidget *widget) {
    return wu_words_or(widget->extras ? widget->extras->tooltip : NULL, widget->placed->tooltip);
}

/* Whether the player can point at it and focus it. */
static inline bool wu_is_pickable(const WuWidget *widget) {
    return wu_is_control(widget) || widget->spec->focusable || wu_drag_kind(widget);
}

/* Its minimum and maximum, as x and y. */
static inline WuVec2 wu_widget_range(const WuWidget *widget) {
    const WuLayoutWidget *spec = widget->spec;
    return spec->maximum > spec->minimum ? (WuVec2){spec->minimum, spec->maximum} : (WuVec2){0, 1};
}

#endif
