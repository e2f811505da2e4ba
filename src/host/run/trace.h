/* --trace: one line of JSON for each thing that happens. */
#ifndef WU_RUN_TRACE_H
#define WU_RUN_TRACE_H

#include <jansson.h>
#include <stdio.h>
#include <windup/inspect.h>

void wu_trace_write(FILE *file, WuWorld *world, const WuTrace *trace);

/* JSON has no NaN or infinity, so those are null; a whole number has no fraction. */
json_t *wu_json_of_number(double number);

#endif
