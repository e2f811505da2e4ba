/* A message from the host across the bottom of the window: a broken file, a profile that was set aside. */
#ifndef WU_WINDOW_NOTICE_H
#define WU_WINDOW_NOTICE_H

#include "canvas/canvas.h"

/* `text` may be NULL. */
void wu_notice_draw(WuCanvas *canvas, WuVec2 pixels, const char *text, bool is_error);

#endif
