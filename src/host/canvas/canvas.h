/* Batched 2D drawing over the present GL framebuffer: the world's forms, and shapes and text for the host's own
 * overlays. Every call needs the GL context that the canvas was made in. Lengths are pixels from the top left.
 *
 *     wu_canvas_begin(canvas, width, height);
 *     wu_canvas_forms(canvas, world, blend);
 *     wu_canvas_text(canvas, (WuVec2){8, 8}, 16, white, "tick 300");
 *     draw_calls += wu_canvas_end(canvas);
 */
#ifndef WU_CANVAS_CANVAS_H
#define WU_CANVAS_CANVAS_H

#include "canvas/fonts.h"
#include <windup/log.h>

typedef struct WuCanvas WuCanvas;

/* An image's address is a PNG file under `assets`. The fonts must outlast it. NULL, with the problem, if a font
 * is missing or GL refuses.
 */
WuCanvas *wu_canvas_create(const char *assets, WuFonts *fonts, WuProblem *problem);
void wu_canvas_destroy(WuCanvas *canvas);
/* What is wrong with the first image that couldn't be read, or NULL. */
const char *wu_canvas_problem(const WuCanvas *canvas);

/* Sets the viewport and blending, and turns depth, culling and scissors off. */
void wu_canvas_begin(WuCanvas *canvas, int width, int height);
/* Draws what is left, and returns the number of draw calls since wu_canvas_begin. */
uint32_t wu_canvas_end(WuCanvas *canvas);

void wu_canvas_forms(WuCanvas *canvas, WuWorld *world, float blend);
/* One item, with its lengths multiplied by `scale`: rounded boxes, and text that wraps and shrinks to fit. */
void wu_canvas_item(WuCanvas *canvas, const WuUiItem *item, float scale);

/* With round ends. It may reach far outside the view. */
void wu_canvas_line(WuCanvas *canvas, WuVec2 from, WuVec2 to, float width, WuColor color);

/* One line of UTF-8 with its top left at `at`, about 1.25 * `size` high. Both return its width. */
float wu_canvas_text(WuCanvas *canvas, WuVec2 at, float size, WuColor color, const char *text);
float wu_canvas_text_width(WuCanvas *canvas, float size, const char *text);

#endif
