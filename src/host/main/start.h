/* Where a run is put together with the inspector and the display. */
#ifndef WU_MAIN_START_H
#define WU_MAIN_START_H

#include "run/run.h"

/* Takes the options over, whether it succeeds or not. */
WuRun *wu_run_create(WuOptions *options, const WuRunDefinition *definition, WuSetUp set_up, WuProblem *problem);

#endif
