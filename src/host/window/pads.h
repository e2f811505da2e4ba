/* Gamepads, which may come and go at any time. All of them steer; the one pushed furthest counts. */
#ifndef WU_WINDOW_PADS_H
#define WU_WINDOW_PADS_H

#include <SDL.h>
#include <windup/host.h>

#define WU_MAX_PADS 8

/* Zeroed is closed. */
typedef struct WuPads {
    SDL_GameController *open[WU_MAX_PADS];
    SDL_JoystickID in_use;
    float strengths[SDL_CONTROLLER_AXIS_MAX][2]; /* As the run was last told: negative, positive. */
    bool started;
} WuPads;

/* Without gamepad support the game plays on with the keyboard. */
void wu_pads_open(WuPads *pads);
void wu_pads_close(WuPads *pads);
void wu_pads_handle(WuPads *pads, WuRun *run, const SDL_Event *event);
/* Once a frame, after the events: sticks send far more of those than a tick can use. */
void wu_pads_read_sticks(WuPads *pads, WuRun *run);

#endif
