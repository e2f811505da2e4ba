/* A run in real time: SDL's events in, as many turns as are due, and a frame out. */
#ifndef WU_WINDOW_WINDOW_H
#define WU_WINDOW_WINDOW_H

#include "window/labels.h"
#include "window/typing.h"

/* However long a frame took, the next holds this many turns at most. The rest of the time is dropped. */
#define WU_MAX_CATCH_UP 8

typedef struct WuWindow {
    WuRun *run;
    WuPads pads;
    WuLabels labels;
    WuTypist typist;
    SDL_Event waiting; /* For the next frame, unless its type is 0. */
    double owed;       /* Turns that are due: under one after each frame. */
    double since_reload, last_start;
    bool closed;
} WuWindow;

/* wu_window_close must follow even if this fails. */
bool wu_window_open(WuWindow *window, WuRun *run, WuProblem *problem);
void wu_window_close(WuWindow *window);

/* One frame, `seconds` after the last. False once the run is over or the window has been closed. */
bool wu_window_frame(WuWindow *window, double seconds);
/* The same by the clock, with a rest after it if it was quick. */
bool wu_window_timed_frame(WuWindow *window);

/* Hands SDL's waiting events to the run. */
void wu_window_take_events(WuWindow *window);

#endif
