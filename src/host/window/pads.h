/* Gamepads, which may come and go at any time. Each keeps its number, and has it again when it is put back. */
#ifndef WU_WINDOW_PADS_H
#define WU_WINDOW_PADS_H

#include <SDL.h>
#include <windup/controls.h>
#include <windup/host.h>

typedef struct WuPad {
    SDL_GameController *open;
    /* These are kept when it is pulled out. */
    bool was_used;
    SDL_JoystickGUID model;
    char serial[64];
    float strengths[SDL_CONTROLLER_AXIS_MAX][2]; /* As the run was last told: negative, positive. */
    float rumble;
} WuPad;

/* Zeroed is closed. */
typedef struct WuPads {
    WuPad all[WU_MAX_PADS];
    bool started;
} WuPads;

/* Without gamepad support the game plays on with the keyboard. */
void wu_pads_open(WuPads *pads);
void wu_pads_close(WuPads *pads);
void wu_pads_handle(WuPads *pads, WuRun *run, const SDL_Event *event);
/* Once a frame, after the events, reads the sticks, which send far more of those than a tick can use, and
 * shakes the pads. */
void wu_pads_update(WuPads *pads, WuRun *run);

#endif
