/* Where a run is drawn: a window and its GL context. A headless run's window is never seen. */
#ifndef WU_WINDOW_DISPLAY_H
#define WU_WINDOW_DISPLAY_H

#include <windup/host.h>

typedef struct WuDisplay WuDisplay;

/* Starts SDL's video. False if it has nothing to show a window on, unless SDL_VIDEODRIVER asked for that. */
bool wu_display_exists(void);
/* Stops all of SDL. */
void wu_display_quit(void);

WuDisplay *wu_display_open(WuRun *run, WuProblem *problem);
/* `display` may be NULL. */
void wu_display_close(WuDisplay *display);

/* Follows the world's settings and pointer capture, draws a frame and shows it. */
void wu_display_show(WuDisplay *display, float blend);
/* How long the screen shows each frame. */
double wu_display_period(const WuDisplay *display);
bool wu_display_screenshot(WuDisplay *display, const char *path, WuProblem *problem);
/* What is wrong with an image that was to be drawn, or NULL. */
const char *wu_display_problem(const WuDisplay *display);

#endif
