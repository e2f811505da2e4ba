/* From devices to a tick's input. Tell it what the devices do, at any frame rate, and take one WuInput for each
 * step. It follows the world's bindings, and is no part of the world or its snapshots. The host has one; you
 * need this only with a window of your own. */
#ifndef WINDUP_CONTROLS_H
#define WINDUP_CONTROLS_H

#include <windup/input.h>

WU_EXTERN_C_BEGIN

/* Changes that wait for a tick, and controls that are down at once. Past either, the oldest change is applied
 * unseen, and the newest control is ignored. */
#define WU_MAX_CONTROL_CHANGES 128
#define WU_MAX_CONTROLS_DOWN 96
#define WU_MAX_PADS 16

typedef struct WuControls WuControls;

/* NULL if memory runs out. Destroy it before or after the world. */
WuControls *wu_controls_create(WuWorld *world, WuAllocator allocator);
void wu_controls_destroy(WuControls *controls);

/* A control (see WuAction) is now at `strength`: 0 or 1 for a key, anything between for a stick or trigger. A
 * notch of the wheel is a 1 and then a 0. */
void wu_controls_set(WuControls *controls, const char *control, float strength);
/* The same for one of several pads, numbered from 0. wu_controls_set means pad 0. */
void wu_controls_set_pad(WuControls *controls, uint32_t pad, const char *control, float strength);
/* A pad has been pulled out, which lets go of its controls, or put back. Give it the number that it had, and it
 * returns to its player. */
void wu_controls_plug(WuControls *controls, uint32_t pad, bool plugged_in);
/* The player whose pad it is, or 0; and the pad that a player, or for 0 anyone, has used last, or -1. */
int wu_controls_pad_player(const WuControls *controls, uint32_t pad);
int wu_controls_player_pad(const WuControls *controls, int player);
/* The view's size, in whatever unit wu_controls_pointer is given. */
void wu_controls_resize(WuControls *controls, float width, float height);
/* How many of the screen's own pixels that unit is: 1 at first, and more on a dense display. */
void wu_controls_density(WuControls *controls, float pixels);
/* The one conversion from the window to wu_pointer, which forms and picking both use. */
void wu_controls_pointer(WuControls *controls, float x, float y);
/* Relative motion in mouse counts, which becomes wu_look while the pointer is captured. */
void wu_controls_look(WuControls *controls, float x, float y);
/* A finger comes down or moves, in wu_controls_pointer's units, and lifts. `finger` is any number that no other
 * finger has meanwhile. Past WU_MAX_FINGERS a further one is ignored. Lifting one that isn't down only makes
 * the touch screen the last device, which is how to start a game on a phone. */
void wu_controls_touch(WuControls *controls, int64_t finger, float x, float y);
void wu_controls_lift(WuControls *controls, int64_t finger);
/* For the text field that has the keyboard (typing.h): UTF-8 that was typed or pasted, and any other edit,
 * whose `text` may be NULL. A long text takes a few ticks. Meanwhile no key works the game's actions, and each
 * wu_controls_set of Left, Right, Home, End, Backspace or Delete edits, so pass their repeats on. */
void wu_controls_type(WuControls *controls, const char *text);
void wu_controls_edit(WuControls *controls, WuEdit edit, const char *text);
/* Whether any change has yet to reach a step. */
bool wu_controls_waiting(const WuControls *controls);
/* Lets go of every control and finger, which cancels what is held and fires WuFocusLost. */
void wu_controls_lose_focus(WuControls *controls);

/* The input for the next step. Changes are used in order, and one that would undo another waits for the step
 * after, so the shortest tap is a press and then a release, at the place where it was made. */
WuInput wu_controls_next(WuControls *controls);

WU_EXTERN_C_END

#endif
