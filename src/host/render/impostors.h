/* Impostors: small pictures that stand in for the members of a crowd too large for a software renderer.
 *
 * A picture is of one prefab, at one moment of one clip, from one side. It is painted in white light the first
 * time that it is wanted and then kept, and the scene's light, tint and flash are applied as it is drawn. */
#ifndef WU_RENDER_IMPOSTORS_H
#define WU_RENDER_IMPOSTORS_H

#include "state.h"

/* Pictures are in the layers of a texture array, one above another. */
#define WU_IMPOSTOR_PIXELS 64
#define WU_IMPOSTORS_A_LAYER 16
#define WU_IMPOSTOR_COUNT 4096

typedef struct WuImpostorKey {
    const WuPrefab *prefab;
    const WuClip *clip;
    uint32_t moment, side, pitch, serial;
    uint64_t parts; /* As wu_parts_digest. */
} WuImpostorKey;

typedef struct WuImpostor {
    WuImpostorKey key;
    uint32_t last_frame;
    /* What the picture covers, in metres from the prefab's origin: to the right, up, and towards the camera. */
    WuVec2 low, high;
    float depth;
    WuDrawBatch subject; /* In the frame in which it is painted. */
} WuImpostor;

typedef struct WuImpostors {
    WuImpostor pictures[WU_IMPOSTOR_COUNT];
    uint32_t fresh[WU_IMPOSTOR_COUNT], fresh_count; /* To be painted in this frame. */
    GLuint texture, framebuffer, depth;
} WuImpostors;

/* The square that each is drawn on. */
extern const WuPrefab wu_impostor_card;

/* False if they can't be had. */
bool wu_impostors_begin(WuRenderer *renderer);
/* NULL if a picture won't do for it, or this frame has painted its share. */
const WuImpostor *wu_impostor_for(WuRenderer *renderer, const WuPlanned *item, const WuDrawable *drawable);
/* Where its card goes. */
WuMatrix wu_impostor_placing(const WuRenderer *renderer, const WuImpostor *impostor,
                             const WuDrawable *drawable);
/* After the plan's instances have been uploaded. */
void wu_impostors_paint(WuRenderer *renderer);
void wu_impostors_free(WuImpostors *impostors);

#endif
