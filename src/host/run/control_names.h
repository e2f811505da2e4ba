/* The names of keys, buttons and stick directions, as bindings and scripts spell them. */
#ifndef WU_RUN_CONTROL_NAMES_H
#define WU_RUN_CONTROL_NAMES_H

#include <windup/input.h>
#include <windup/log.h>

/* By SDL's numbers; NULL for one that has no name. */
const char *wu_key_name(int scancode);
const char *wu_mouse_button_name(int button);
const char *wu_pad_button_name(int button);
const char *wu_pad_axis_name(int axis, bool positive);

/* The proper spelling of a name in any case. NULL, with the nearest name as the cause, if there is none. */
const char *wu_control_find(const char *name, WuProblem *cause);
/* False, with the cause, if the action is bound to a control that doesn't exist. */
bool wu_check_bindings(const WuAction *action, WuProblem *cause);

#endif
