/* Input scripts, for --script: lines of "TICK VERB ARGUMENTS". docs/host.md gives the format. */
#ifndef WU_CONTENT_SCRIPT_H
#define WU_CONTENT_SCRIPT_H

#include <windup/input.h>
#include <windup/log.h>

#define WU_MAX_SCRIPT_BYTES ((size_t)16 << 20)

typedef enum WuVerb {
    WU_DO_DOWN,
    WU_DO_UP,
    WU_DO_TAP,
    WU_DO_PLUG,
    WU_DO_UNPLUG,
    WU_DO_POINT,
    WU_DO_POINTER,
    WU_DO_LOOK,
    WU_DO_TOUCH,
    WU_DO_LIFT,
    WU_DO_TYPE,
    WU_DO_COMPOSE
} WuVerb;

typedef struct WuScriptLine {
    uint32_t tick, number;
    WuVerb verb;
    const char *control;
    const char *text;
    uint32_t finger;
    uint32_t pad; /* From 0. */
    WuVec2 at;
} WuScriptLine;

/* By tick, and then as written. Zeroed is empty. */
typedef struct WuScript {
    WuScriptLine *lines;
    size_t count;
    char *file; /* That the lines' texts lie in. */
} WuScript;

/* The lasting, proper spelling of a control's name; or NULL, with the cause. */
typedef const char *WuControlFinder(const char *name, WuProblem *cause);

/* False, with the file, line and cause. */
bool wu_script_read(const char *path, WuControlFinder *find_control, WuScript *script, WuProblem *problem);
void wu_script_free(WuScript *script);

#endif
