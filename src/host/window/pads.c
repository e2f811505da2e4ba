#include "window/pads.h"

#include "run/control_names.h"
#include "run/run.h"

/* A worn stick rests this far from its centre, and falls this short of its rim. */
#define DEAD_ZONE 0.2f
#define LIVE_ZONE 0.95f

void wu_pads_open(WuPads *pads) {
    /* SDL announces those that are plugged in already as it does new ones. */
    *pads = (WuPads){.in_use = -1, .started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0};
}

void wu_pads_close(WuPads *pads) {
    for (size_t i = 0; i < WU_MAX_PADS; i++) {
        if (pads->open[i]) SDL_GameControllerClose(pads->open[i]);
    }
    if (pads->started) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    *pads = (WuPads){0};
}

static SDL_JoystickID id_of(SDL_GameController *pad) {
    return pad ? SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad)) : -1;
}

/* For an id of -1, a free place. */
static SDL_GameController **find(WuPads *pads, SDL_JoystickID id) {
    for (size_t i = 0; i < WU_MAX_PADS; i++) {
        if (id_of(pads->open[i]) == id) return &pads->open[i];
    }
    return NULL;
}

static void plug_in(WuPads *pads, int device) {
    SDL_GameController **place = find(pads, -1);
    if (place && !find(pads, SDL_JoystickGetDeviceInstanceID(device))) *place = SDL_GameControllerOpen(device);
}

static void unplug(WuPads *pads, WuRun *run, SDL_JoystickID id) {
    SDL_GameController **place = find(pads, id);
    if (!place) return;
    SDL_GameControllerClose(*place);
    *place = NULL;
    if (id == pads->in_use && wu_last_device(wu_root(run->world)) == WU_GAMEPAD) wu_run_lose_focus(run);
    else if (id == pads->in_use) {
        for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++) {
            if (wu_pad_button_name(button)) wu_hands_set(run, wu_pad_button_name(button), 0);
        }
    }
}

static void press(WuPads *pads, WuRun *run, const SDL_ControllerButtonEvent *event) {
    SDL_GameController **place = find(pads, event->which);
    const char *name = wu_pad_button_name(event->button);
    /* SDL lets go of the buttons of a pad that has been pulled out, but the player didn't. */
    if (!name || !place || !SDL_GameControllerGetAttached(*place)) return;
    pads->in_use = event->which;
    wu_hands_set(run, name, event->state == SDL_PRESSED ? 1 : 0);
}

void wu_pads_handle(WuPads *pads, WuRun *run, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: plug_in(pads, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(pads, run, event->cdevice.which); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: press(pads, run, &event->cbutton); break;
    default: break;
    }
}

static float raw_axis(SDL_GameController *pad, int axis) {
    return (float)SDL_GameControllerGetAxis(pad, (SDL_GameControllerAxis)axis) / SDL_JOYSTICK_AXIS_MAX;
}

/* The dead zone is round, so that a stick pushed nearly along one axis keeps its direction. */
static float read_axis(SDL_GameController *pad, int axis) {
    float along = raw_axis(pad, axis);
    float across = axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT ? raw_axis(pad, axis ^ 1) : 0;
    float length = sqrtf(along * along + across * across);
    return length <= DEAD_ZONE ? 0 : along / length * wu_min((length - DEAD_ZONE) / (LIVE_ZONE - DEAD_ZONE), 1);
}

void wu_pads_read_sticks(WuPads *pads, WuRun *run) {
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
        float furthest = 0;
        for (size_t i = 0; i < WU_MAX_PADS; i++) {
            float value = pads->open[i] ? read_axis(pads->open[i], axis) : 0;
            if (fabsf(value) <= fabsf(furthest)) continue;
            furthest = value;
            pads->in_use = id_of(pads->open[i]);
        }
        for (int positive = 0; positive < 2; positive++) {
            const char *name = wu_pad_axis_name(axis, positive);
            float strength = wu_max(positive ? furthest : -furthest, 0);
            if (name && strength != pads->strengths[axis][positive]) wu_hands_set(run, name, strength);
            pads->strengths[axis][positive] = strength;
        }
    }
}
