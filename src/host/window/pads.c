#include "window/pads.h"

#include "run/control_names.h"
#include "run/run.h"

/* A worn stick rests this far from its centre, and falls this short of its rim. */
#define DEAD_ZONE 0.2f
#define LIVE_ZONE 0.95f
/* Each frame renews a rumble, so it stops by itself if the game hangs. */
enum { RUMBLE_MILLISECONDS = 200 };

void wu_pads_open(WuPads *pads) {
    /* SDL announces those that are plugged in already as it does new ones. */
    *pads = (WuPads){.started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0};
}

void wu_pads_close(WuPads *pads) {
    for (size_t i = 0; i < WU_MAX_PADS; i++) {
        if (pads->all[i].open) SDL_GameControllerClose(pads->all[i].open);
    }
    if (pads->started) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    *pads = (WuPads){0};
}

static WuPad *find(WuPads *pads, SDL_JoystickID id) {
    for (WuPad *pad = pads->all; pad < pads->all + WU_MAX_PADS; pad++)
        if (pad->open && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad->open)) == id) return pad;
    return NULL;
}

/* Its own old place is best, then one never used, then any that is empty. */
static int fit(const WuPad *place, const WuPad *pad) {
    if (place->open) return 0;
    if (!place->was_used) return 2;
    return memcmp(&place->model, &pad->model, sizeof pad->model) == 0 && strcmp(place->serial, pad->serial) == 0
               ? 3
               : 1;
}

static void plug_in(WuPads *pads, WuRun *run, int device) {
    if (find(pads, SDL_JoystickGetDeviceInstanceID(device))) return;
    WuPad pad = {SDL_GameControllerOpen(device), true, .model = SDL_JoystickGetDeviceGUID(device)},
          *best = pads->all;
    if (!pad.open) return;
    const char *serial = SDL_GameControllerGetSerial(pad.open);
    SDL_strlcpy(pad.serial, serial ? serial : "", sizeof pad.serial);
    for (WuPad *place = pads->all; place < pads->all + WU_MAX_PADS; place++)
        if (fit(place, &pad) > fit(best, &pad)) best = place;
    if (best->open) {
        SDL_GameControllerClose(pad.open);
        return;
    }
    *best = pad;
    wu_controls_plug(run->hands.controls, (uint32_t)(best - pads->all), true);
}

static void unplug(WuPads *pads, WuRun *run, SDL_JoystickID id) {
    WuPad *pad = find(pads, id);
    if (!pad) return;
    SDL_GameControllerClose(pad->open);
    pad->open = NULL;
    wu_controls_plug(run->hands.controls, (uint32_t)(pad - pads->all), false);
}

static void press(WuPads *pads, WuRun *run, const SDL_ControllerButtonEvent *event) {
    WuPad *pad = find(pads, event->which);
    const char *name = wu_pad_button_name(event->button);
    /* SDL lets go of the buttons of a pad that has been pulled out, but the player didn't. */
    if (!name || !pad || !SDL_GameControllerGetAttached(pad->open)) return;
    wu_hands_set(run, (uint32_t)(pad - pads->all), name, event->state == SDL_PRESSED ? 1 : 0);
}

void wu_pads_handle(WuPads *pads, WuRun *run, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: plug_in(pads, run, event->cdevice.which); break;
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

static void read_sticks(WuPad *pad, uint32_t number, WuRun *run) {
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
        float value = read_axis(pad->open, axis);
        for (int positive = 0; positive < 2; positive++) {
            const char *name = wu_pad_axis_name(axis, positive);
            float strength = wu_max(positive ? value : -value, 0);
            if (name && strength != pad->strengths[axis][positive]) wu_hands_set(run, number, name, strength);
            pad->strengths[axis][positive] = strength;
        }
    }
}

/* Of the pads that are nobody's, only the one in use shakes. */
static void shake(WuPad *pad, uint32_t number, WuRun *run) {
    int player = wu_controls_pad_player(run->hands.controls, number);
    WuContext *root = wu_root(run->world);
    bool in_use = player || (!wu_player_count(root) && wu_last_device(root) == WU_GAMEPAD &&
                             wu_controls_player_pad(run->hands.controls, WU_ANYONE) == (int)number);
    float strength = in_use && !run->paused ? wu_rumble_strength(run->world, player) : 0;
    Uint16 speed = (Uint16)(strength * UINT16_MAX);
    if (strength > 0 || pad->rumble > 0) SDL_GameControllerRumble(pad->open, speed, speed, RUMBLE_MILLISECONDS);
    pad->rumble = strength;
}

void wu_pads_update(WuPads *pads, WuRun *run) {
    for (uint32_t number = 0; number < WU_MAX_PADS; number++) {
        if (!pads->all[number].open) continue;
        read_sticks(&pads->all[number], number, run);
        shake(&pads->all[number], number, run);
    }
}
