/* Which of SDL's video drivers is used. */
#ifndef WU_WINDOW_VIDEO_H
#define WU_WINDOW_VIDEO_H

#include <SDL.h>
#include <stdbool.h>

/* Starts SDL's video. False if it has nothing to show a window on, unless SDL_VIDEODRIVER asked for that. */
bool wu_video_start(void);
/* Before SDL's video starts: picks the driver that needs no display. An SDL that has none, as on Windows and in
 * 2.0.20, draws in a hidden window of its usual driver. */
void wu_video_prefer_unseen(SDL_HintPriority priority);

#endif
