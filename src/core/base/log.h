/* Where log lines go. It is outside snapshots: a rewind doesn't make an error unsaid. */
#ifndef WU_BASE_LOG_H
#define WU_BASE_LOG_H

#include <windup/log.h>

typedef struct WuLog {
    WuLogger logger;
    const uint32_t *tick; /* NULL until there is a clock. */
    uint32_t errors;
    uint32_t said[1024]; /* Hashes of the lines that are logged only once. */
} WuLog;

/* Fills in the tick, and counts the line if it is an error. */
void wu_log_write(WuLog *log, WuLogLine line, bool once);

#endif
