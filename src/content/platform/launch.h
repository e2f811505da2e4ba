/* How a program is driven, and how a player with no terminal learns that it failed. */
#ifndef WU_PLATFORM_LAUNCH_H
#define WU_PLATFORM_LAUNCH_H

#include <stdbool.h>

typedef struct WuFrames {
    bool (*frame)(void *user); /* False after the last. */
    int (*finish)(void *user); /* Gives the exit status. */
    void *user;
} WuFrames;

/* Runs the frames and finishes. In a browser this never returns: the page calls each frame, and the callers'
 * locals stay as they are. */
int wu_frames_run(WuFrames frames);

/* A Windows game has no console of its own. This joins the one that it was started from. If there is none and a
 * player is watching, stderr goes to log.txt in the user's folder, and a crash says so in a message box. Other
 * systems need none of this. */
void wu_messages_open(const char *program, const char *title, bool watched);
/* Where stderr goes to that log, shows the cause and the log's path, and waits for the player. */
void wu_messages_show_failure(const char *cause);

#endif
