/* The command line: the host's flags and the program's own, read by one set of rules. */
#ifndef WU_RUN_OPTIONS_H
#define WU_RUN_OPTIONS_H

#include <stdio.h>
#include <windup/host.h>

#define WU_MIN_VIEW 16
#define WU_MAX_VIEW 8192

typedef enum WuHostFlag {
    WU_FLAG_HEADLESS,
    WU_FLAG_TICKS,
    WU_FLAG_SKIP,
    WU_FLAG_SEED,
    WU_FLAG_THREADS,
    WU_FLAG_SIZE,
    WU_FLAG_LANG,
    WU_FLAG_AUTOPLAY,
    WU_FLAG_SCRIPT,
    WU_FLAG_SCREENSHOT,
    WU_FLAG_TRACE,
    WU_FLAG_REPORT,
    WU_FLAG_RECORD,
    WU_FLAG_REPLAY,
    WU_FLAG_SAVE,
    WU_FLAG_LOAD,
    WU_FLAG_WATCH,
    WU_FLAG_PLAYERS,
    WU_FLAG_RESIMULATE,
    WU_FLAG_ASSET_DELAY,
    WU_FLAG_ASSETS,
    WU_FLAG_PROFILE,
    WU_FLAG_HELP,
    /* These two are for --watch, and name the folder that the old build has put the world in. */
    WU_FLAG_TRIAL,
    WU_FLAG_TAKE_OVER,
    WU_HOST_FLAGS,
} WuHostFlag;

struct WuOptions {
    const WuApp *app;
    /* Copies, or NULL where not given: the host's flags by WuHostFlag, and then the program's. */
    char *values[WU_HOST_FLAGS + WU_MAX_FLAGS];
};

/* False, with the problem, if the program has no name or its flags are defined wrongly. */
bool wu_app_check(const WuApp *app, WuProblem *problem);
/* `arguments` ends in NULL. Free the options whether this succeeds or not. */
bool wu_options_read(WuOptions *options, const char *const *arguments, WuProblem *problem);
void wu_options_free(WuOptions *options);
void wu_options_usage(const WuApp *app, FILE *stream);

/* Flags by their place in `values`; NULL past the last. */
const WuFlag *wu_flag_at(const WuApp *app, uint32_t index);
bool wu_options_set(WuOptions *options, uint32_t index, const char *value, WuProblem *problem);
int64_t wu_options_number(const WuOptions *options, uint32_t index, int64_t fallback);
/* --size, or 1280x720. */
void wu_options_size(const WuOptions *options, int *width, int *height);

#endif
