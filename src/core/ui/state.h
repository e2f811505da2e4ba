/* What the files of this folder share. */
#ifndef WU_UI_STATE_H
#define WU_UI_STATE_H

#include "base/map.h"
#include "kernel/actor.h"
#include "ui/label.h"
#include "ui/tree.h"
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
    const char *repeating; /* The direction whose press it took last. */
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
    WU_HOLD_UNDECIDED, /* A tap, unless it turns out to be one of the next two. */
    WU_HOLD_SLIDER,
    WU_HOLD_LIST,
    WU_HOLD_ACTION,
} WuHoldRole;

/* What a finger is doing. Points are as wu_pointer. */
typedef struct WuFingerHold {
    WuHoldRole role;
    WuEntity form;
    WuVec2 at, origin; /* The origin is where it came down, or a stick's centre. */
    uint32_t scroll;   /* A list's, when the drag began. */
} WuFingerHold;

typedef struct WuForms {
    WU_ARRAY(WuOpenForm *) order; /* Bottom first. */
    uint32_t alive, requests;
    WuFormGroup groups[WU_MAX_FORM_GROUPS];
    uint8_t group_count, form_class, use_class, cancel_class, strings_class;
    WuMap stores; /* From a type to its store's index, plus one. */

    WuFingerHold holds[WU_MAX_FINGERS];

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
WuOpenForm *wu_form_with_keys(const WuWorld *world);

/* focus.c, pointer.c and uses.c. `cx` is the form's. */
/* Neither it nor anything that it is in is hidden or disabled. */
bool wu_is_usable(const WuWidget *widget);
bool wu_can_focus(const WuWidget *widget);
/* Gives the focus to the control that should have it, if none that can has it now. */
void wu_form_mend_focus(WuOpenForm *form);
/* The player moved it. */
void wu_form_move_focus(WuContext *cx, WuOpenForm *form, WuWidget *widget);
void wu_forms_take_keys(WuWorld *world);
void wu_forms_take_pointer(WuWorld *world);
/* The topmost control, list that can scroll or, for a finger, stick that is within `margin` of a point. */
WuWidget *wu_target_at(WuWidget *widget, WuVec2 point, float margin, bool by_finger);
void wu_scroll_list(WuTree *tree, WuWidget *list, float line);
/* A press on a slider's words is not, or it would throw the slider to its minimum. */
bool wu_is_on_track(const WuWidget *slider, float x);
void wu_drag_slider(WuContext *cx, WuWidget *slider, float x);
void wu_uses_create(WuWorld *world);
/* Presses a button or flips a toggle. */
void wu_press_control(WuContext *cx, WuWidget *control);
void wu_move_slider(WuContext *cx, WuWidget *slider, float value);
void wu_form_take_cancel(WuContext *cx);
/* The form whose context this is. NULL, with an error if it is something else's. */
WuOpenForm *wu_form_of(WuContext *cx);
/* NULL, with a warning if the layout lacks it. */
WuWidget *wu_form_widget(WuContext *cx, WuOpenForm *form, const char *path);

/* fingers.c */
/* Whether a finger is the game's pointer in this tick. */
bool wu_finger_points(WuWorld *world);
/* The centres of its base and its knob. */
typedef struct WuStickPose {
    WuVec2 base, knob;
} WuStickPose;
WuStickPose wu_stick_pose(const WuForms *forms, const WuTree *tree, const WuWidget *stick);

/* draw.c and floating.c */
typedef struct WuUiPainter {
    WuContext *cx;
    const char *language;
    float blend;
    const WuOpenForm *form;
    const WuWidget *lit; /* The control that looks focused. */
} WuUiPainter;

/* Adds a copy of the item to the list. */
void wu_ui_add(WuWorld *world, const WuUiItem *item);
/* Makes their ring, unless it is there. False if memory runs out. */
bool wu_floaters_prepare(WuWorld *world);
/* Adds the texts that float over the world (a NULL form), or from that form's widgets. */
void wu_floating_draw(const WuUiPainter *painter);

#endif
