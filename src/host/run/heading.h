/* What a recording starts with: the program and build that made it, and the flags and seed of its run. */
#ifndef WU_RUN_HEADING_H
#define WU_RUN_HEADING_H

#include "run/options.h"
#include "run/timeline.h"

typedef struct WuHeading {
    uint64_t seed;
    bool background;
    bool other_build; /* Of a recording that has been read. */
} WuHeading;

void wu_heading_write(WuTimeline *timeline, const WuOptions *options, WuHeading heading);
/* Puts the recording's flags into `options`. False, with the reason, if it is from another program, or the
 * command line asks for a different run. */
bool wu_heading_read(WuTimeline *timeline, WuOptions *options, WuHeading *heading, WuProblem *problem);
/* False, with the reason, if any file that the recorded run read is different now. */
bool wu_heading_check_content(const WuTimeline *timeline, WuProblem *problem);

#endif
