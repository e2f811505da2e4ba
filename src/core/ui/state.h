/* What the files of this folder share. */
#ifndef WU_UI_STATE_H
#define WU_UI_STATE_H

#include "base/map.h"
#include "kernel/actor.h"
#include "ui/arrange.h"
#include "ui/label.h"
#include <windup/form.h>
#include <windup/input.h>

/* A cell, from wu_open until its close hook has run. */
typedef struct WuOpenForm {
    const WuFormType *type;
    WuEntity self;
    WuScope owner; /* Its node in the scope that opened it. */
    WuAsset layout;
    char *starting_data; /* Until it has a row. */
    uint32_t request;    /* Rises with each opening and refocus. */
    uint32_t opened_at, focused_at;
    uint8_t group;
    bool opened, covered, paused;
    const char *repeating;   /* The direction whose press it took last. */
    WuWidgetPath left_field; /* Has the focus, but the player has stopped typing in it; or 0. */
    WuTree tree;
} WuOpenForm;

typedef struct WuFormGroup {
    const char *name;
    int depth;
} WuFormGroup;

typedef struct WuFloater {
    char text[WU_FLOATING_SIZE];
    uint64_t born; /* Game time. */
    float seconds, size;
    WuColor color;
    WuVec3 position;
    WuEntity form; /* Null unless a form made it. */
    bool on_widget;
    WuWidgetPath widget;
} WuFloater;

typedef struct WuStringsUse {
    WuAsset asset;
    uint32_t serial, node;
} WuStringsUse;

typedef enum WuHoldRole {
    WU_HOLD_UP,
    WU_HOLD_NOTHING, /* Down, but of no use until it has lifted. */
    WU_HOLD_POINTER,
    /* The rest hold the widget of `form` that has the finger's number. */
    WU_HOLD_UNDECIDED, /* A tap, unless it turns out to be a slide, a scroll or a carry. */
    WU_HOLD_SLIDER,
    WU_HOLD_LIST,
    WU_HOLD_ACTION,
    WU_HOLD_CARRY,
    WU_HOLD_DISABLED, /* Never a tap, but it may turn out to be a scroll. */
} WuHoldRole;

/* What a finger is doing. Points are as wu_pointer. */
typedef struct WuFingerHold {
    WuHoldRole role;
    WuEntity form;
    WuVec2 at, origin; /* The origin is where it came down, or a stick's centre. */
    uint8_t ticks;     /* That it has stayed still for, up to those of a long press. */
} WuFingerHold;

/* The field that has the keyboard. */
typedef struct WuTyping {
    WuEntity form; /* Null if there is none. */
    WuWidgetPath field;
    uint32_t session;
} WuTyping;

typedef struct WuForms {
    WU_ARRAY(WuOpenForm *) order; /* Bottom first. */
    uint32_t alive, requests;
    WuFormGroup groups[WU_MAX_FORM_GROUPS];
    uint8_t group_count, form_class, use_class, cancel_class, strings_class;
    WuMap stores; /* From a type to its store's index, plus one. */

    WuFingerHold holds[WU_MAX_FINGERS];
    WuTyping typing;

    WU_ARRAY(WuStringsUse) strings; /* Oldest first. */
    uint32_t strings_used;

    WuFloater *floaters; /* A ring of WU_MAX_FLOATING. */
    uint32_t floated;

    WU_ARRAY(WuUiItem) items;
    WU_ARRAY(char) item_texts;
    WU_ARRAY(WuTextMark) item_marks;
} WuForms;

/* Until its close hook has run. */
WuOpenForm *wu_form_find(const WuWorld *world, WuEntity self);
/* Runs one of a form's hooks, which may be NULL. */
void wu_form_call(WuWorld *world, WuEntity self, WuHook *hook);

static inline bool wu_form_is_open(const WuWorld *world, const WuOpenForm *form) {
    return form->opened && wu_actor_alive(world, form->self);
}

/* order.c */
extern const struct WuJobClass wu_restacking;
/* The group's number, or -1, reported. */
int wu_form_group_index(WuContext *cx, const char *name);
void wu_forms_sort(WuForms *forms);
/* Runs the cover, reveal, pause and resume hooks that the present order calls for. */
void wu_forms_restack(WuWorld *world);
/* Copies the handles of the forms that haven't been closed, top first, for a walk that runs hooks. */
uint32_t wu_forms_top_down(const WuWorld *world, WuEntity handles[WU_MAX_FORMS]);
/* The form that the keys and gamepad go to, or NULL. */
WuOpenForm *wu_form_with_keys(WuWorld *world, int player);
bool wu_form_has_keys(WuWorld *world, const WuOpenForm *form);
int wu_form_player(WuWorld *world, const WuOpenForm *form);

/* In all that follows, `cx` is the form's. */

/* focus.c and pointer.c */
bool wu_can_focus(const WuWidget *widget);
/* Gives the focus to the control that should have it, if none that can has it now. */
void wu_form_mend_focus(WuContext *cx, WuOpenForm *form);
/* The player moved it. */
void wu_form_move_focus(WuContext *cx, WuOpenForm *form, WuWidget *widget);
void wu_forms_take_keys(WuWorld *world);
void wu_forms_take_pointer(WuWorld *world);

/* uses.c. An `x` lies as the widget's `rect` does. */
void wu_uses_create(WuWorld *world);
/* Presses a button, flips a toggle, or goes on to the next option. */
void wu_press_control(WuContext *cx, WuWidget *control);
/* The same by the pointer or a finger, which choose an option by where they are. */
void wu_click_control(WuContext *cx, WuWidget *control, float x);
/* Left (-1) or right (1). False if the widget has no use for that. */
bool wu_step_control(WuContext *cx, WuWidget *control, int way);
/* A press on a slider's words is not, or it would throw the slider to its minimum. */
bool wu_is_on_track(const WuWidget *slider, float x);
void wu_drag_slider(WuContext *cx, WuWidget *slider, float x);
void wu_tell_of_use(WuContext *cx, WuWidget *control);
bool wu_form_can_cancel(WuContext *cx);
void wu_form_take_cancel(WuContext *cx);

/* widgets.c, moves.c and lists.c */
/* The path that names nothing, and gives no warning. */
#define WU_NO_WIDGET "/"
/* The form whose context this is. NULL, with an error if it is something else's. */
WuOpenForm *wu_form_of(WuContext *cx);
/* NULL, with a warning if the layout lacks it. */
WuWidget *wu_form_widget(WuContext *cx, WuOpenForm *form, const char *path);
static inline WuWidget *wu_find_widget(WuContext *cx, const char *path) {
    return wu_form_widget(cx, wu_form_of(cx), path);
}
/* For a widget that was found. */
static inline WuTree *wu_tree_of(WuContext *cx) { return &wu_form_find(cx->world, cx->self)->tree; }
/* Whether the widget exists and the number is finite, which is an error otherwise. */
bool wu_takes_number(WuContext *cx, const WuWidget *widget, const char *path, float number);
/* Warns that it isn't what a call wants, and returns false. */
bool wu_wrong_widget(WuContext *cx, const char *path, const char *wanted);
bool wu_widget_follow(WuContext *cx, WuWidget *widget, WuEntity entity, WuVec3 offset);
void wu_sweep_followers(WuWorld *world, WuTree *tree, WuWidget *widget);

/* carry.c, glide.c and tooltip.c. Points are on the form's own canvas. */
/* The widget itself or the nearest that it is in, if that is usable. */
WuWidget *wu_draggable_around(WuWidget *widget);
void wu_pick_up(WuContext *cx, WuTree *tree, WuWidget *widget, WuCarrier carrier, WuVec2 held_at);
void wu_carry_to(WuContext *cx, WuOpenForm *form, WuVec2 point);
void wu_carry_over(WuContext *cx, WuOpenForm *form, WuWidget *target);
void wu_drop(WuContext *cx, WuTree *tree, bool cancelled);
/* Cancels a carry that can't go on. */
void wu_form_mend_carry(WuContext *cx, WuOpenForm *form);
void wu_glide_begin(WuContext *cx, WuTree *tree, WuWidget *widget, WuVec2 from);
void wu_form_glide(WuContext *cx, WuOpenForm *form);
/* The player is looking at a widget, which may be NULL. Its tooltip, or that of one it is in, shows soon. */
void wu_tooltip_point(WuContext *cx, WuTree *tree, WuWidget *widget);
bool wu_tooltip_shows(WuContext *cx, const WuTree *tree);

/* fingers.c */
/* Whether a finger is the game's pointer in this tick. */
bool wu_finger_points(WuWorld *world);
/* The centres of its base and its knob. */
typedef struct WuStickPose {
    WuVec2 base, knob;
} WuStickPose;
/* `map` leads from the stick to the canvas that is drawn. */
WuStickPose wu_stick_pose(const WuForms *forms, const WuTree *tree, const WuWidget *stick, const WuUiMap *map);

/* draw.c and floating.c */
typedef struct WuUiPainter {
    WuContext *cx;
    const char *language;
    float blend;
    const WuOpenForm *form;
    WuUiWalk walk;
    const WuWidget *lit; /* The control that looks focused. */
    const WuWidget *typed_in;
} WuUiPainter;

/* Adds a copy of the item to the list. */
void wu_ui_add(WuWorld *world, const WuUiItem *item);
/* Makes their ring, unless it is there. False if memory runs out. */
bool wu_floaters_prepare(WuWorld *world);
/* Adds the texts that float over the world (a NULL form), or from that form's widgets. */
void wu_floating_draw(const WuUiPainter *painter);

#endif
