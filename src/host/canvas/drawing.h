/* A WuDrawing's shapes onto the screen. */
#ifndef WU_CANVAS_DRAWING_H
#define WU_CANVAS_DRAWING_H

#include "canvas/canvas.h"
#include "render/renderer.h"
#include <windup/drawing.h>

/* Between wu_canvas_begin and wu_canvas_end. The renderer draws its sprites, and the canvas the rest. */
void wu_canvas_drawing(WuCanvas *canvas, WuRenderer *renderer, const WuDrawing *drawing);

#endif
