/* A whole run in a file, for --save, --load and --watch: the world, the bot, and how far the run has come. */
#ifndef WU_RUN_WHOLE_H
#define WU_RUN_WHOLE_H

#include "run/run.h"

/* False, with the problem, if no file was written. What a save can't hold is logged as an error of the world.
 */
bool wu_whole_save(WuRun *run, const char *path, WuProblem *problem);
/* Into a run that has been set up and has taken no step. `name` stands for the file in the problem. */
bool wu_whole_load(WuRun *run, const char *name, const char *text, WuProblem *problem);

#endif
