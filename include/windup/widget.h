/* A form's widgets, by path: the names of a widget and of its named ancestors, such as "options/music". A
 * list's items are numbered from 0: "cards/2/name".
 *
 * These calls work in a form's own hooks, listeners and tasks, or through wu_as_form. A path that the layout
 * lacks gives one warning and false or 0, and harms nothing. Setting a value from code notifies nobody. */
#ifndef WINDUP_WIDGET_H
#define WINDUP_WIDGET_H

#include <windup/layout.h>
#include <windup/text.h>

WU_EXTERN_C_BEGIN

/* The longest path that wu_item makes, with its NUL. */
#define WU_WIDGET_PATH_SIZE 128

/* The path of a list's item, or with `inner` of a widget in it. Good until the end of the enclosing block. */
#define wu_item(list, index, inner) wu_item_path(list, index, inner, (char[WU_WIDGET_PATH_SIZE]){0})
const char *wu_item_path(const char *list, int index, const char *inner, char *storage);

/* A key and its arguments (text.h), which are copied. The text follows a change of language by itself. */
#define wu_set_text(cx, path, ...) wu_set_text_with(cx, path, WU_TEXT(__VA_ARGS__))
bool wu_set_text_with(WuContext *cx, const char *path, const char *key, const WuArgument *arguments);
/* Text to be shown exactly as given. */
bool wu_set_plain_text(WuContext *cx, const char *path, const char *text);
/* An address such as "icons/sheep". */
bool wu_set_image(WuContext *cx, const char *path, const char *image);
/* Of a bar or slider, kept within its range (0 to 1 unless the layout says otherwise); 0 or 1 for a toggle; an
 * option's number for a chooser or tabs. */
bool wu_set_value(WuContext *cx, const char *path, float value);
/* The keys that a chooser or tabs offer, which are copied. At most WU_MAX_OPTIONS. */
bool wu_set_options(WuContext *cx, const char *path, const char *const *keys, int count);
/* As wu_set_text. A NULL key takes the tooltip away. */
#define wu_set_tooltip(cx, path, ...) wu_set_tooltip_with(cx, path, WU_TEXT(__VA_ARGS__))
bool wu_set_tooltip_with(WuContext *cx, const char *path, const char *key, const WuArgument *arguments);
/* How many items a list has. Those that are added start fresh. */
bool wu_set_count(WuContext *cx, const char *path, int count);
/* A hidden widget takes no room in a row or column. These four reach its children too. */
bool wu_set_visible(WuContext *cx, const char *path, bool visible);
bool wu_set_enabled(WuContext *cx, const char *path, bool enabled);
bool wu_set_opacity(WuContext *cx, const char *path, float opacity);
/* Draws it larger or smaller about its centre. Its hit rectangle stays. */
bool wu_set_zoom(WuContext *cx, const char *path, float zoom);
/* Gives it one of the layout's named styles, or with NULL its own again. */
bool wu_set_style(WuContext *cx, const char *path, const char *style);
/* Moves the form's focus to a control, or to a widget that is `focusable` or can be dragged. */
bool wu_set_focus(WuContext *cx, const char *path);

/* Of a list: how many items it has. */
float wu_widget_value(WuContext *cx, const char *path);
/* Whether it and all its ancestors are visible, and it isn't scrolled out of a list. */
bool wu_widget_visible(WuContext *cx, const char *path);
bool wu_widget_focused(WuContext *cx, const char *path);
float wu_widget_opacity(WuContext *cx, const char *path);
/* Where it is, from (0, 0) to (1, 1) of the view as wu_pointer is. Zeroed if it isn't visible. If it is
 * turned, the upright rectangle round it. */
WuRect wu_widget_rect(WuContext *cx, const char *path);
/* Writes its text as the player reads it, cut to fit, and returns `text`. */
const char *wu_widget_text(WuContext *cx, const char *path, char *text, size_t size);

/* These change a list in the middle. The other items keep all that was set on them, and their numbers change.
 * A new item starts fresh. An index that the list lacks is an error. */
bool wu_insert_item(WuContext *cx, const char *list, int index);
bool wu_remove_item(WuContext *cx, const char *list, int index);
bool wu_move_item(WuContext *cx, const char *list, int from, int to);

/* Scrolls all that a widget is in until it shows. Like every scroll it takes effect at once, and the picture
 * follows smoothly. */
bool wu_scroll_to(WuContext *cx, const char *path);
/* From 0, the start, to 1, the end. One that has nothing to scroll reads as 0. */
bool wu_set_scroll(WuContext *cx, const char *list, float share);
float wu_widget_scroll(WuContext *cx, const char *list);

/* These move a widget with its children, and the pointer meets it where it then is. Lengths are the layout's.
 *
 * Its position takes the place of the layout's `at`: +x right and +y down from its anchor. */
bool wu_set_widget_position(WuContext *cx, const char *path, WuVec2 position);
/* Its neighbours make room. A length below 0 is the layout's own again. */
bool wu_set_widget_size(WuContext *cx, const char *path, WuVec2 size);
/* Both are about its centre, and leave its neighbours where they are. The turn is clockwise, in radians. */
bool wu_set_widget_scale(WuContext *cx, const char *path, float scale);
bool wu_set_widget_turn(WuContext *cx, const char *path, float turn);
WuVec2 wu_widget_position(WuContext *cx, const char *path);
WuVec2 wu_widget_size(WuContext *cx, const char *path);
float wu_widget_scale(WuContext *cx, const char *path);
float wu_widget_turn(WuContext *cx, const char *path);
/* The position that would put its centre on another's. */
WuVec2 wu_widget_position_over(WuContext *cx, const char *path, const char *other);
/* Draws it gliding to its place from another widget's centre, or with NULL from where the player last let go of
 * something in this form. */
bool wu_glide_from(WuContext *cx, const char *path, const char *other);

/* Keeps its anchor over a point `offset` metres from an entity. It doesn't show while that is out of view, nor
 * once the entity has gone. A null entity puts it back. */
bool wu_set_widget_follow(WuContext *cx, const char *path, WuEntity entity, WuVec3 offset);
/* For a list with `follow`: the path of the item that stands over an entity, or with `inner` of a widget in it.
 * The first call makes the item, which ends with the entity. For an entity that has gone, a path that every
 * call quietly ignores. Good until the end of the enclosing block. */
#define wu_item_for(cx, list, entity, inner) \
    wu_item_path_for(cx, list, entity, inner, (char[WU_WIDGET_PATH_SIZE]){0})
const char *wu_item_path_for(WuContext *cx, const char *list, WuEntity entity, const char *inner,
                             char *storage);

/* The longest kind of thing to drag, with its NUL. */
#define WU_DRAG_KIND_SIZE 32

/* In place of the layout's `drag`: the kind of thing that the player can carry it as, or NULL for none. */
bool wu_set_drag(WuContext *cx, const char *path, const char *kind);
/* In place of the layout's `accepts`: the kinds that can be dropped on it, between spaces, or NULL for none. */
bool wu_set_accepts(WuContext *cx, const char *path, const char *kinds);

/* These two are sent to the form. `from` and `to` are paths, and each item is as a WuUse's. */
WU_DECLARE_EVENT(WuPickedUp, {
    char from[WU_WIDGET_PATH_SIZE], kind[WU_DRAG_KIND_SIZE];
    int item;
});
/* What was carried glides back to its place, so to refuse it, do nothing. */
WU_DECLARE_EVENT(WuDropped, {
    char from[WU_WIDGET_PATH_SIZE], kind[WU_DRAG_KIND_SIZE];
    int item;
    char to[WU_WIDGET_PATH_SIZE]; /* "" if it wasn't over a widget that accepts it. */
    int to_item;
    bool cancelled; /* The player gave up, or was interrupted. */
    WuVec2 at;      /* As wu_pointer. */
});

/* For a listener that has accepted a drop and keeps the carried widget, such as a slot that it has emptied:
 * that is back in its place at once, and the target gets the focus if it can take it. */
bool wu_take_drop(WuContext *cx, const WuDropped *drop);

/* The player pressed a button, flipped a toggle, moved a slider or chose an option. */
typedef struct WuUse {
    const char *name; /* Of that widget, or "". */
    int item;         /* The number of the list item that it is in, or -1. */
    float value;
} WuUse;
typedef void WuUseHook(WuContext *cx, const WuUse *use);

/* Calls `hook` for each use of that widget or of one inside it ("" is the whole form), while the scope lasts.
 * Hooks run before the forms' updates, the innermost widget's first. */
bool wu_on_use(WuContext *cx, const char *path, WuUseHook *hook);
#define wu_on_use(cx, path, hook) wu_on_use(cx, path, WU_NAMED(hook, WuUseHook, WU_NAME_OF_LISTENER, "WuUse"))
/* The same for a hook that would only fire an event, which is copied now. */
#define wu_fire_on_use(cx, path, T, ...) wu_fire_event_on_use(cx, path, WU_INFO(T), &(T)__VA_ARGS__)
#define wu_signal_on_use(cx, path, T) wu_fire_on_use(cx, path, T, {0})
bool wu_fire_event_on_use(WuContext *cx, const char *path, const WuEventType *type, const void *event);
/* Takes WU_UI_CANCEL for `hook` while the scope lasts and the form has the keys. Only the newest hook runs.
 * Without one, the game sees it. */
bool wu_on_cancel(WuContext *cx, WuHook *hook);
#define wu_on_cancel(cx, hook) wu_on_cancel(cx, WU_NAMED_HOOK(hook))

/* Fired for every form, for menu sounds. A change is of a control's value. A drop on nothing is a cancel. */
typedef enum WuTouch {
    WU_TOUCH_FOCUS,
    WU_TOUCH_PRESS,
    WU_TOUCH_CHANGE,
    WU_TOUCH_CANCEL,
    WU_TOUCH_PICK_UP,
    WU_TOUCH_DROP
} WuTouch;
WU_DECLARE_EVENT(WuWidgetTouched, { WuTouch touch; });

/* Floating texts at once. One more replaces the oldest. */
#define WU_MAX_FLOATING 128
/* The longest one, with its NUL. */
#define WU_FLOATING_SIZE 32

typedef struct WuFloating {
    const char *text; /* A key, whose {number} is `number`. NULL: the number alone. */
    double number;
    WuVec3 position;
    const char *widget; /* In a form: starts from this widget's centre in place of `position`. */
    WuColor color;      /* Zeroed: white. */
    float size;         /* On the canvas. 0 means 26. */
    float seconds;      /* Of game time. 0 means 0.8. */
} WuFloating;

/* A number or a word that rises and fades. It owns nothing, draws no random number and outlives an entity that
 * made it, but goes at once with a form that did. */
#define wu_float_text(cx, ...) wu_add_floating(cx, &(WuFloating){__VA_ARGS__})
bool wu_add_floating(WuContext *cx, const WuFloating *floating);

WU_EXTERN_C_END

#endif
