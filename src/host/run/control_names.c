#include "run/control_names.h"

#include <SDL.h>

static const char *const mouse[] = {
    [SDL_BUTTON_LEFT] = "MouseLeft",
    [SDL_BUTTON_MIDDLE] = "MouseMiddle",
    [SDL_BUTTON_RIGHT] = "MouseRight",
    [SDL_BUTTON_X1] = "MouseBack",
    [SDL_BUTTON_X2] = "MouseForward",
    "WheelUp",
    "WheelDown",
};

static const char *const pad_buttons[] = {
    [SDL_CONTROLLER_BUTTON_A] = "PadA",
    [SDL_CONTROLLER_BUTTON_B] = "PadB",
    [SDL_CONTROLLER_BUTTON_X] = "PadX",
    [SDL_CONTROLLER_BUTTON_Y] = "PadY",
    [SDL_CONTROLLER_BUTTON_BACK] = "PadBack",
    [SDL_CONTROLLER_BUTTON_START] = "PadStart",
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = "PadLeftStick",
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = "PadRightStick",
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "PadLeftShoulder",
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "PadRightShoulder",
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = "PadUp",
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = "PadDown",
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = "PadLeft",
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = "PadRight",
};

/* Each axis's negative way, then its positive. */
static const char *const pad_axes[] = {
    [2 * SDL_CONTROLLER_AXIS_LEFTX] = "PadLeftStickLeft",   "PadLeftStickRight",
    [2 * SDL_CONTROLLER_AXIS_LEFTY] = "PadLeftStickUp",     "PadLeftStickDown",
    [2 * SDL_CONTROLLER_AXIS_RIGHTX] = "PadRightStickLeft", "PadRightStickRight",
    [2 * SDL_CONTROLLER_AXIS_RIGHTY] = "PadRightStickUp",   "PadRightStickDown",
    [2 * SDL_CONTROLLER_AXIS_TRIGGERLEFT] = NULL,           "PadLeftTrigger",
    [2 * SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = NULL,          "PadRightTrigger",
};

#define NAME_IN(names, index) ((size_t)(index) < WU_COUNT(names) ? (names)[index] : NULL)

const char *wu_key_name(int scancode) {
    const char *name = SDL_GetScancodeName((SDL_Scancode)scancode);
    return *name ? name : NULL;
}

const char *wu_mouse_button_name(int button) { return button <= SDL_BUTTON_X2 ? NAME_IN(mouse, button) : NULL; }
const char *wu_pad_button_name(int button) { return NAME_IN(pad_buttons, button); }
const char *wu_pad_axis_name(int axis, bool positive) { return NAME_IN(pad_axes, 2 * axis + positive); }

enum { PLACES = 4 * SDL_NUM_SCANCODES };

/* Every name, with gaps, as `place` goes up to PLACES. */
static const char *name_at(int place) {
    int index = place % SDL_NUM_SCANCODES;
    switch (place / SDL_NUM_SCANCODES) {
    case 0: return wu_key_name(index);
    case 1: return NAME_IN(mouse, index);
    case 2: return NAME_IN(pad_buttons, index);
    default: return NAME_IN(pad_axes, index);
    }
}

const char *wu_control_find(const char *name, WuProblem *cause) {
    for (int place = 0; place < PLACES; place++) {
        if (name_at(place) && SDL_strcasecmp(name_at(place), name) == 0) return name_at(place);
    }
    const char *nearest = "";
    uint32_t least = UINT32_MAX;
    for (int place = 0; cause && place < PLACES; place++) {
        const char *known = name_at(place);
        if (!known) continue;
        /* "Esc" means Escape, though "E" is fewer letters away. */
        bool begins_it = SDL_strncasecmp(known, name, SDL_strlen(name)) == 0;
        uint32_t distance = begins_it ? 1 : wu_name_distance(known, name);
        if (distance >= least) continue;
        least = distance;
        nearest = known;
    }
    wu_problem(cause, "no key or button is named \"%.40s\"; the nearest is \"%s\"", name, nearest);
    return NULL;
}

static bool check_list(const char *list, WuProblem *cause) {
    while (list && *list) {
        const char *end = SDL_strstr(list + 1, ", ");
        char name[2 * WU_NAME_SIZE];
        SDL_snprintf(name, sizeof name, "%.*s", end ? (int)(end - list) : (int)sizeof name, list);
        if (!wu_control_find(name, cause)) return false;
        list = end ? end + 2 : NULL;
    }
    return true;
}

bool wu_check_bindings(const WuAction *action, WuProblem *cause) {
    return (check_list(action->keys, cause) && check_list(action->pad, cause)) ||
           wu_problem(cause, "the action \"%s\": %s", action->name, cause->text);
}
