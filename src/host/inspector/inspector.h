/* The inspector (F1): panels over the game that show the world, and controls for its time. It only reads the
 * world. A run in a window has one from the start, so that its logs reach back; a headless run gets one at F1.
 */
#ifndef WU_INSPECTOR_INSPECTOR_H
#define WU_INSPECTOR_INSPECTOR_H

#include "canvas/canvas.h"
#include <windup/host.h>

typedef struct WuInspector WuInspector;

/* NULL if memory runs out. The next two take NULL. */
WuInspector *wu_inspector_create(void);
void wu_inspector_destroy(WuInspector *inspector);
bool wu_inspector_is_open(const WuInspector *inspector);

/* From the world's observer. `step` is the timeline's. */
void wu_inspector_trace(WuInspector *inspector, const WuTrace *trace, uint32_t step);
void wu_inspector_phase(WuInspector *inspector, WuPhase phase);
/* The world has gone back to that step. */
void wu_inspector_forget_after(WuInspector *inspector, uint32_t step);

/* True if the press was the inspector's, and so is not the game's. */
bool wu_inspector_press(WuRun *run, const char *control);
void wu_inspector_release(WuRun *run, const char *control);
void wu_inspector_pointer_moved(WuRun *run);
/* Opens it, paused. */
void wu_inspector_stop_here(WuRun *run);
void wu_inspector_draw(WuRun *run, WuCanvas *canvas, WuVec2 pixels);

#endif
