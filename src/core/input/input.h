/* Input, for the world and the folders above. They read actions through the public calls, and a form takes one
 * with wu_take_press in its own context. */
#ifndef WU_INPUT_INPUT_H
#define WU_INPUT_INPUT_H

#include "base/coder.h"
#include <windup/player.h>
#include <windup/settings.h>

/* A drag can leave the view, but nothing that follows should have to cope with infinities. */
#define WU_FURTHEST_POINTER 1000.0f

bool wu_input_create(WuWorld *world);
/* The first phase of a tick, after the clock has advanced. `input` may be NULL. */
void wu_input_begin_tick(WuWorld *world, const WuInput *input);
void wu_input_state(WuCoder *coder);
void wu_settings_state(WuCoder *coder);
/* For putting another world in this one's place. The copy is NULL if memory runs out. The second leaves keys as
 * they are now, with no press or release invented, and the third the settings. */
const struct WuCarriedInput *wu_input_carry(const WuWorld *world, WuSave *scratch);
void wu_input_keep_devices(WuWorld *world, const struct WuCarriedInput *carried);
bool wu_settings_keep(WuWorld *world, const struct WuCarriedInput *carried);
/* After a load: fires WuSettingChanged for each that differs from the save's, which its forms may still show.
 */
void wu_settings_tell_changes(WuWorld *world, const struct WuCarriedInput *carried);

/* False if the last tick had no input and left nothing held. Another with none can then skip the input phase.
 */
bool wu_input_was_given(const WuWorld *world);
/* What a NULL input stands for. */
WuInput wu_input_at_rest(const WuWorld *world);
/* Whether a point is finite, and not absurdly far from the view. */
bool wu_input_is_sane(WuVec2 point);

/* These add to an input before its tick begins. An unknown action is reported. */
void wu_input_press(WuContext *cx, WuInput *input, const char *action);
void wu_input_push_stick(WuContext *cx, WuInput *input, const char *name, WuVec2 stick);
/* Presses each action that is bound to a key or a mouse button. */
void wu_input_press_control(const WuWorld *world, WuInput *input, const char *control);
/* False if wu_rebind isn't waiting. */
bool wu_input_give_up_rebinding(const WuWorld *world, WuInput *input);

/* Whether a text field has the keyboard. As it takes that, what is held is cancelled. */
void wu_input_set_typing(WuWorld *world, bool typing);
/* The same for a load, which cancels nothing. */
void wu_input_restore_typing(WuWorld *world, bool typing);
/* Whether WU_CLICK went down in this tick, whoever has taken it. */
bool wu_input_was_clicked(const WuWorld *world);
/* This tick's edit, once. */
WuEdit wu_input_take_edit(WuWorld *world, const char **typed);

/* Whether one state of an actor is, or lies within, another. States are as in a WuContext. */
typedef bool WuStateNesting(WuWorld *world, WuEntity actor, uint8_t outer, uint8_t inner);
void wu_input_nest_states(WuWorld *world, WuStateNesting *contains);
/* Gives a new actor to the player whom a context means. False if memory runs out. */
bool wu_pass_player_on(WuContext *from, WuEntity actor);
/* False for a player with a pad, or with the right half of the keyboard. */
bool wu_input_has_pointer(WuContext *cx);
/* The first control of NAME followed by `suffix` on the device that the player is using, or "". False, and no
 * error, if there is no such action. */
bool wu_input_first_control(WuContext *cx, const char *name, const char *suffix, char control[WU_NAME_SIZE]);
/* Changes whenever a prompt may. */
uint64_t wu_prompt_epoch(const WuWorld *world);

/* A menu has sprung up: those of its players who were busy playing must press deliberately. */
void wu_input_guard_menu(WuContext *cx);
/* Whether a finger that comes down now was meant for the game. */
bool wu_input_is_wary(const WuWorld *world);

/* What wu_pointer_over_ui says, until it is set again. */
void wu_input_set_over_ui(WuWorld *world, bool over_ui);
/* False, in a nanosecond, if no action is down, came up or was cancelled, and the pointer is where it was. */
bool wu_input_active(const WuWorld *world);

/* In the screen's own pixels. It is saved, but not hashed: only a game that picks or projects can tell. */
#define WU_USUAL_WINDOW_HEIGHT 720.0f
#define WU_TALLEST_WINDOW 65536.0f
float wu_input_window_height(const WuWorld *world);
float wu_input_aspect(const WuWorld *world);

#endif
