/* The stage, drawn into a small picture with no window. */
#ifndef TESTS_LOOKS_SCREEN_H
#define TESTS_LOOKS_SCREEN_H

#include "render/renderer.h"
#include "stage.h"

enum { SIZE = 96 };
extern WuRenderer *renderer;

void open_screen(bool es);
void close_screen(void);
/* Draws the world, and gives the colour where that point is. */
WuColor seen_at(float x, float y, float z);
static inline bool is_red(WuColor color) { return color.r > color.g + 0.3f; }

#endif
