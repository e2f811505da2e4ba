/* Input: named actions and the pointer, as one tick sees them.
 *
 *     static const WuAction actions[] = {
 *         {"fire", "MouseLeft", "PadRightTrigger"},
 *         WU_MOVE_ACTIONS,
 *     };
 *
 *     if (wu_pressed(cx, "fire")) shoot(cx);
 *     WuVec2 move = wu_stick(cx, "move");
 *
 * A press or a release is seen by exactly one tick, and never both by the same one. Asking about an action that
 * isn't defined is an error, and gives false or 0. */
#ifndef WINDUP_INPUT_H
#define WINDUP_INPUT_H

#include <windup/event.h>

WU_EXTERN_C_BEGIN

/* With the built-in ones. */
#define WU_MAX_ACTIONS 64
/* The longest name of an action or a control, with its NUL. */
#define WU_NAME_SIZE 32

/* That are down at once. */
#define WU_MAX_FINGERS 8
/* See player.h. */
#define WU_MAX_PLAYERS 8

/* Built into every world. They can't be rebound, so the menus always work. */
#define WU_CLICK "click"         /* MouseLeft */
#define WU_UI_ACCEPT "ui_accept" /* Return, Keypad Enter, Space; PadA */
#define WU_UI_CANCEL "ui_cancel" /* Escape; PadB */
#define WU_UI_UP "ui_up"         /* Up, W; PadUp, PadLeftStickUp. And so on. */
#define WU_UI_DOWN "ui_down"
#define WU_UI_LEFT "ui_left"
#define WU_UI_RIGHT "ui_right"
#define WU_UI_NEXT "ui_next"               /* Tab */
#define WU_UI_SCROLL_UP "ui_scroll_up"     /* WheelUp: one press a notch */
#define WU_UI_SCROLL_DOWN "ui_scroll_down" /* WheelDown */

/* Bindings are lists of controls, with a comma and a space between them.
 *   keys: SDL's scancode names ("W", "Left Shift"), MouseLeft, MouseMiddle, MouseRight, WheelUp, WheelDown
 *   pad:  PadA, PadB, PadX, PadY, PadStart, PadBack, PadUp, PadDown, PadLeft, PadRight, PadLeftShoulder,
 *         PadLeftTrigger, PadLeftStick (its click), PadLeftStickUp, -Down, -Left, -Right; the same for Right */
typedef struct WuAction {
    const char *name;
    const char *keys;
    const char *pad;
} WuAction;

/* Four rows of a table of actions: the stick "move", on WASD, the arrows and the left stick. */
/* clang-format off */
#define WU_MOVE_ACTIONS \
    {"move_up", "W, Up", "PadLeftStickUp"}, {"move_down", "S, Down", "PadLeftStickDown"}, \
    {"move_left", "A, Left", "PadLeftStickLeft"}, {"move_right", "D, Right", "PadLeftStickRight"}
/* clang-format on */

typedef enum WuDevice { WU_KEYBOARD, WU_MOUSE, WU_GAMEPAD, WU_TOUCHSCREEN } WuDevice;

/* Adds to the world's actions, for its life; the table must last as long. The host does this for WuApp.actions.
 * False, with none added, for a repeated or overlong name or past WU_MAX_ACTIONS. */
bool wu_define_actions(WuContext *cx, const WuAction *actions, uint32_t count);

/* Whether it went down in this tick, is down, or came up in this tick. */
bool wu_pressed(WuContext *cx, const char *action);
bool wu_held(WuContext *cx, const char *action);
bool wu_released(WuContext *cx, const char *action);
/* As wu_pressed, and again at a keyboard's pace while it is held. */
bool wu_repeated(WuContext *cx, const char *action);
/* A pause's beginning and lost focus cancel what is held: it stops being held, with no release. True from then
 * until the end of the next tick that isn't paused. What stays down all through a pause is held again after it,
 * with no press. */
bool wu_cancelled(WuContext *cx, const char *action);
/* As wu_pressed, but the press then belongs to `cx->self`: nobody else sees it, its hold or its release, nor
 * those of other actions that the same control pressed. A pause doesn't cancel it. */
bool wu_take_press(WuContext *cx, const char *action);

/* How far it is pushed, from 0 to 1. These three follow the device, so a pause doesn't cancel them. */
float wu_strength(WuContext *cx, const char *action);
/* From -1 to 1. */
float wu_axis(WuContext *cx, const char *negative, const char *positive);
/* The actions NAME_left, NAME_right, NAME_down and NAME_up as a vector no longer than 1: +x right, +y up. */
WuVec2 wu_stick(WuContext *cx, const char *name);

/* From (0, 0) at the top left of the view to (1, 1) at the bottom right, whatever its size and scale. */
WuVec2 wu_pointer(WuContext *cx);
bool wu_pointer_moved(WuContext *cx);
/* Whether an interactive widget or a modal form is under it, or on a touch screen no finger is pointing. Known
 * from the forms phase on. */
bool wu_pointer_over_ui(WuContext *cx);
/* The view's width over its height: 16/9 until the input says otherwise. */
float wu_aspect(WuContext *cx);
/* What the player touched last, for prompts and for aiming. */
WuDevice wu_last_device(WuContext *cx);

/* Hides and traps the pointer for as long as the scope lasts, except while any scope frees it (a menu). */
bool wu_capture_pointer(WuContext *cx);
bool wu_free_pointer(WuContext *cx);
bool wu_pointer_captured(WuContext *cx);
/* How far the captured pointer moved in this tick, in thousands of mouse counts: +x right, +y down. */
WuVec2 wu_look(WuContext *cx);

/* An action's present list of controls: `pad` for WU_GAMEPAD, else `keys`. Good until a setting changes. A
 * changed list is the setting "keys.ACTION" or "pad.ACTION", and one player's is "keys.2.ACTION". */
const char *wu_binding(WuContext *cx, const char *action, WuDevice device);
/* Makes the next control that is pressed on that device the action's binding, unless the scope ends first.
 * Another action that had the control gets this one's old control. No action sees that press. Escape gives up,
 * as do PadStart and a touch, and WuRebound follows either way. False for a built-in action, and while another
 * player's is waiting. */
bool wu_rebind(WuContext *cx, const char *action, WuDevice device);
/* The action that is waiting for a control, or NULL. */
const char *wu_rebinding(WuContext *cx);
void wu_reset_bindings(WuContext *cx);

/* `control` is "" if the player gave up. */
WU_DECLARE_EVENT(WuRebound, {
    char action[WU_NAME_SIZE];
    char control[WU_NAME_SIZE];
    int player; /* Who asked, or 0. */
});
/* For each of the game's actions that is cancelled, so that a listener can act on it during the pause. */
WU_DECLARE_EVENT(WuActionCancelled, {
    char action[WU_NAME_SIZE];
    int player; /* Who held it, or 0 if that device is nobody's. */
});
/* The window lost focus, or the gamepad in use was unplugged. */
WU_DECLARE_SIGNAL(WuFocusLost);

/* A finger keeps its place among a WuInput's from the tick in which it comes down to that in which it lifts.
 * One that is zeroed in place of lifting is cancelled. */
typedef struct WuFinger {
    WuVec2 at; /* As wu_pointer. */
    bool down;
} WuFinger;

/* Of the text that one tick can bring, with its NUL. */
#define WU_TYPED_SIZE 128

typedef enum WuEditType {
    WU_EDIT_NOTHING,
    WU_EDIT_TYPE,    /* The text replaces what is being composed, or else the selection. */
    WU_EDIT_COMPOSE, /* The same, but an input method is still at work on it. With no text, it has given up. */
    WU_EDIT_SELECT,  /* Nothing but the range. */
    WU_EDIT_LEFT,
    WU_EDIT_RIGHT,
    WU_EDIT_HOME,
    WU_EDIT_END,
    WU_EDIT_BACKSPACE,
    WU_EDIT_DELETE,
} WuEditType;

/* What the player does to the text field that has the keyboard. Numbers count characters. */
typedef struct WuEdit {
    uint8_t type;          /* A WuEditType. */
    bool extends, by_word; /* Shift and Ctrl are down. */
    bool has_range;        /* From `anchor` to `caret` is selected first. */
    uint8_t anchor, caret;
    uint8_t back; /* How far the caret is from the end of what is being composed. */
} WuEdit;

typedef enum WuKeys { WU_ALL_KEYS, WU_LEFT_KEYS, WU_RIGHT_KEYS } WuKeys;

/* One player's part of a WuInput, whose members of the same names mean the same. */
typedef struct WuPlayerInput {
    uint8_t actions[WU_MAX_ACTIONS];
    WuVec2 pointer, look;
    uint8_t device;
    uint8_t keys;   /* A WuKeys: their share of the keyboard, for prompts. */
    bool joins;     /* Asks to be this player. */
    bool unplugged; /* They have no device at present. */
} WuPlayerInput;

/* What wu_step is given: how things stand, from which the world works out what changed. controls.h makes one
 * from device events. A zeroed one, like NULL, holds nothing. */
typedef struct WuInput {
    uint8_t actions[WU_MAX_ACTIONS]; /* Strengths to 255, in the order defined. From 128 is down. */
    WuVec2 pointer;
    WuVec2 look;
    float aspect;   /* 0: as before. */
    uint8_t device; /* A WuDevice. */
    bool focus_lost;
    char control[WU_NAME_SIZE]; /* What was pressed in answer to wu_rebind. */
    WuFinger fingers[WU_MAX_FINGERS];
    float height; /* Of the view in the screen's own pixels, for picking through a 2D camera. 0: as before. */
    WuEdit edit;
    char typed[WU_TYPED_SIZE]; /* The edit's text, in UTF-8. */
    /* Player 1 is first. `actions` above is then for the devices that are nobody's. */
    WuPlayerInput players[WU_MAX_PLAYERS];
} WuInput;

/* Sets an action in `input` to a strength from 0 to 1, or a stick's four. False if there is no such action. */
bool wu_input_set(WuWorld *world, WuInput *input, const char *action, float strength);
bool wu_input_set_stick(WuWorld *world, WuInput *input, const char *name, WuVec2 stick);
/* For prompts. The host sets them, and again when they change. They are no part of snapshots. */
void wu_set_control_labels(WuWorld *world, WuControlLabels labels);
/* The world's actions, built-in ones first; NULL past the last. */
const WuAction *wu_action_at(const WuWorld *world, uint32_t index);

WU_EXTERN_C_END

#endif
