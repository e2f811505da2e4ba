/* The inspector and the display stand on a run, so a run knows them only by these. */
#ifndef WU_RUN_HOOKS_H
#define WU_RUN_HOOKS_H

#include <windup/host.h>

typedef struct WuInspector WuInspector;
typedef struct WuDisplay WuDisplay;

typedef struct WuInspectorHooks {
    /* NULL if memory runs out. The next two take NULL. */
    WuInspector *(*create)(void);
    void (*destroy)(WuInspector *inspector);
    bool (*is_open)(const WuInspector *inspector);

    /* From the world's observer. `step` is the timeline's. */
    void (*trace)(WuInspector *inspector, const WuTrace *trace, uint32_t step);
    void (*phase)(WuInspector *inspector, WuPhase phase);
    void (*ray)(WuInspector *inspector, const WuRayTrace *ray, uint32_t step);
    void (*log)(WuInspector *inspector, const WuLogLine *line);
    /* The world has gone back to that step. */
    void (*forget_after)(WuInspector *inspector, uint32_t step);

    /* True if the press was the inspector's, and so is not the game's. */
    bool (*press)(WuRun *run, const char *control);
    void (*release)(WuRun *run, const char *control);
    void (*pointer_moved)(WuRun *run);
    /* Opens it, paused. */
    void (*stop_here)(WuRun *run);
} WuInspectorHooks;

typedef struct WuDisplayHooks {
    /* Opens the run's display first, if it has none. */
    bool (*screenshot)(WuRun *run, const char *path, WuProblem *problem);
    /* What couldn't be drawn, or NULL. */
    const char *(*problem)(const WuDisplay *display);
    /* Takes NULL. */
    void (*close)(WuDisplay *display);
} WuDisplayHooks;

typedef struct WuRunHooks {
    const WuInspectorHooks *inspector;
    const WuDisplayHooks *display;
} WuRunHooks;

#endif
