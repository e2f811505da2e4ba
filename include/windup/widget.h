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
/* Of a bar or slider, kept within its range (0 to 1 unless the layout says otherwise), or 0 or 1 for a toggle.
 */
bool wu_set_value(WuContext *cx, const char *path, float value);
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
/* Moves the form's focus to a button, toggle or slider. */
bool wu_set_focus(WuContext *cx, const char *path);

/* Of a list: how many items it has. */
float wu_widget_value(WuContext *cx, const char *path);
/* Whether it and all its ancestors are visible, and it isn't scrolled out of a list. */
bool wu_widget_visible(WuContext *cx, const char *path);
bool wu_widget_focused(WuContext *cx, const char *path);
float wu_widget_opacity(WuContext *cx, const char *path);
/* Where it is, from (0, 0) to (1, 1) of the view as wu_pointer is. Zeroed if it isn't visible. */
WuRect wu_widget_rect(WuContext *cx, const char *path);
/* Writes its text as the player reads it, cut to fit, and returns `text`. */
const char *wu_widget_text(WuContext *cx, const char *path, char *text, size_t size);

/* The player pressed a button, flipped a toggle or moved a slider. */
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

/* Fired for every form, for menu sounds. A change is a toggle's or a slider's. */
typedef enum WuTouch { WU_TOUCH_FOCUS, WU_TOUCH_PRESS, WU_TOUCH_CHANGE, WU_TOUCH_CANCEL } WuTouch;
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
