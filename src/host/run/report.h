/* --report, the program's figures, and the line that a headless run prints. */
#ifndef WU_RUN_REPORT_H
#define WU_RUN_REPORT_H

#include "list.h"
#include "platform/process.h"
#include "render/renderer.h"
#include <stdio.h>
#include <windup/host.h>

/* Durations in milliseconds, kept only if there is to be a report. Zeroed is empty. */
typedef WU_LIST(float) WuTimings;

typedef struct WuReport {
    FILE *file;
    WuTimings ticks, frames, resimulations;
    WuRenderStats drawn; /* In the last frame or screenshot. */
} WuReport;

void wu_report_time(WuReport *report, WuTimings *timings, double milliseconds);

void wu_report_write(WuReport *report, const WuApp *app, WuWorld *world, uint64_t seed);
void wu_report_free(WuReport *report);

/* NaN if the program has no such figure. */
double wu_figure_now(const WuApp *app, WuWorld *world, const char *name);
void wu_print_result(FILE *stream, const WuApp *app, WuWorld *world);

#endif
