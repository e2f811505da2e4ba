/* --watch: when the program's file is rebuilt, the new build takes over the running game. */
#ifndef WU_RUN_WATCH_H
#define WU_RUN_WATCH_H

#include "run/run.h"

/* In the folder that one build hands to the next. */
#define WU_HANDED_WORLD "/world.json"

/* NULL, with the problem, if the program's file can't be found. */
WuWatch *wu_watch_open(WuProblem *problem);
/* `watch` may be NULL. */
void wu_watch_close(WuWatch *watch);
/* Once a frame, with or without --watch. True while a new build is being tried, when the world must stand
 * still. If that build passes, this never returns. */
bool wu_watch_holds(WuRun *run);
/* In the new build, once it has the world. */
void wu_watch_clean_up(const char *folder);

#endif
