/* Where each glyph and image lies in the batch's texture. When it is full it starts again, empty. */
#ifndef WU_CANVAS_ATLAS_H
#define WU_CANVAS_ATLAS_H

#include "canvas/batch.h"

#define WU_ATLAS_SLOTS 8192

typedef struct WuSprite {
    uint64_t key; /* Not 0. */
    WuRect texels;
    WuVec2 bearing; /* Of a glyph: from the pen to its top left, in texels. */
} WuSprite;

typedef struct WuAtlas {
    WuBatch2d *batch;
    int x, y, shelf_height;
    uint32_t count;
    WuSprite sprites[WU_ATLAS_SLOTS];
} WuAtlas;

/* Good until the next is added. NULL if it isn't there. */
WuSprite *wu_atlas_find(WuAtlas *atlas, uint64_t key);
/* Copies premultiplied RGBA pixels, which may be none and are no more than the atlas holds. */
WuSprite *wu_atlas_add(WuAtlas *atlas, uint64_t key, int width, int height, const uint8_t *pixels);

#endif
