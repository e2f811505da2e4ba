/* Quads to GL. One shader draws boxes, arcs, glyphs and images from one texture, so a frame is a few calls. */
#ifndef WU_CANVAS_BATCH_H
#define WU_CANVAS_BATCH_H

#include <windup/layout.h>
#include <windup/log.h>

#define WU_ATLAS_SIZE 2048

typedef struct WuBatch2d WuBatch2d;

/* The shader knows these numbers. */
typedef enum WuQuadKind {
    WU_QUAD_BOX,
    WU_QUAD_GLYPH,
    WU_QUAD_IMAGE,
    WU_QUAD_SHORT_ARC,
    WU_QUAD_LONG_ARC,
    WU_QUAD_FLAT, /* Just its fill, by a shader that a software renderer runs several times faster. */
} WuQuadKind;

/* In pixels. */
typedef struct WuQuad {
    WuQuadKind kind;
    WuRect area;   /* What is drawn. */
    WuRect shape;  /* The box or disc, which the fill's gradient spans. */
    WuRect texels; /* Of the atlas. For an arc, x and y are the sine and cosine of its end. */
    WuGradient fill;
    WuColor edge;
    float radius;   /* Of a glyph: how far it is fattened. */
    float border;   /* Of a glyph: the distance that its texels span. */
    float softness; /* The width of the edge. 0 means a pixel. */
} WuQuad;

WuBatch2d *wu_batch_create(WuProblem *problem);
void wu_batch_destroy(WuBatch2d *batch);
void wu_batch_begin(WuBatch2d *batch, int width, int height);
/* Draws what is waiting, and returns the number of draw calls since wu_batch_begin. */
uint32_t wu_batch_flush(WuBatch2d *batch);
/* For the quads that follow. */
void wu_batch_style(WuBatch2d *batch, float opacity, float turn, WuVec2 about);
/* Nothing outside this is drawn, unless it is zeroed. A change costs a draw call. */
void wu_batch_clip(WuBatch2d *batch, WuRect clip);
/* Whether an area is worth the two more draw calls that a WU_QUAD_FLAT may cost. */
bool wu_batch_is_large(const WuBatch2d *batch, WuRect area);
void wu_batch_add(WuBatch2d *batch, const WuQuad *quad);
/* Writes premultiplied RGBA into the atlas. */
void wu_batch_upload(WuBatch2d *batch, int x, int y, int width, int height, const uint8_t *pixels);

static inline WuRect wu_rect_grown(WuRect rect, float by) {
    return (WuRect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

#endif
