/* The inspector (F1): panels over the game that show the world, and controls for its time. It only reads the
 * world. A run in a window has one from the start, so that its logs reach back; a headless run gets one at F1.
 */
#ifndef WU_INSPECTOR_INSPECTOR_H
#define WU_INSPECTOR_INSPECTOR_H

#include "canvas/canvas.h"
#include "run/hooks.h"
#include <windup/drawing.h>

extern const WuInspectorHooks wu_inspector_hooks;

/* `inspector` may be NULL. */
bool wu_inspector_is_open(const WuInspector *inspector);
bool wu_inspector_is_flying(const WuInspector *inspector);
/* What to draw the scene from: the free camera, or else the game's. */
WuCamera wu_inspector_camera(WuRun *run, float blend);
/* Its lines in the scene, and then its panels. */
void wu_inspector_sketch(WuRun *run, WuDrawing *drawing, float blend);
void wu_inspector_draw(WuRun *run, WuCanvas *canvas, WuVec2 pixels);

#endif
