/* Where a run is drawn: a window and its GL context. A headless run's window is never seen. */
#ifndef WU_WINDOW_DISPLAY_H
#define WU_WINDOW_DISPLAY_H

#include "run/hooks.h"

extern const WuDisplayHooks wu_display_hooks;

/* The run closes it, by the hooks. */
WuDisplay *wu_display_open(WuRun *run, WuProblem *problem);

/* Follows the world's settings and pointer capture, draws a frame and shows it. */
void wu_display_show(WuDisplay *display, float blend);
/* How long the screen shows each frame. */
double wu_display_period(const WuDisplay *display);

#endif
