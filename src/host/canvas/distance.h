/* A glyph's coverage as a signed distance field, which stays sharp at any size and gives outlines for free. */
#ifndef WU_CANVAS_DISTANCE_H
#define WU_CANVAS_DISTANCE_H

#include <stdint.h>

typedef struct WuCoverage {
    const uint8_t *pixels;
    int width, height, pitch;
} WuCoverage;

/* RGBA pixels to free, `spread` larger on each side. Alpha is a half on the edge and falls to 0 at `spread`
 * outside it. NULL if memory runs out. */
uint8_t *wu_distance_field(WuCoverage coverage, int spread);

#endif
