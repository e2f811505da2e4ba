/* WuDrawnSprites to GL, in the order given. */
#ifndef WU_RENDER_QUADS_H
#define WU_RENDER_QUADS_H

#include "renderer.h"
#include "sheets.h"

typedef struct WuQuads WuQuads;

/* NULL, with the problem, if its shaders don't build. */
WuQuads *wu_quads_create(WuProblem *problem);
void wu_quads_destroy(WuQuads *quads);
void wu_quads_begin_frame(WuQuads *quads);

/* Where a run of sprites goes: a place times `scale`, less `origin`, is a pixel of the bound framebuffer, from
 * its top left. */
typedef struct WuQuadTarget {
    int width, height;
    float scale;
    WuVec2 origin;
    bool filtered;
    WuRenderStats *stats;
    float depth; /* From -1 to 1, for the depth test. */
} WuQuadTarget;

/* The viewport and blending are the caller's. The low half of each of `order`, unless that is NULL, is the
 * index of the next to draw. */
void wu_quads_draw(WuQuads *quads, const WuQuadTarget *target, const WuDrawnSprite *sprites,
                   const uint64_t *order, uint32_t count);
/* Draws a framebuffer's texture, whose rows go upwards, with its top left at the origin. */
void wu_quads_copy(WuQuads *quads, const WuQuadTarget *target, GLuint texture, int width, int height);

#endif
