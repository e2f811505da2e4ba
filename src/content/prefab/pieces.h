/* Placed and painted shapes, and their meshes at each level of detail. */
#ifndef WU_PREFAB_PIECES_H
#define WU_PREFAB_PIECES_H

#include "builder.h"
#include "shapes.h"
#include <windup/log.h>

typedef struct WuMaterial {
    WuColor color; /* Its alpha is the opacity. */
    float glow, gloss;
    bool additive;
    WuPattern pattern;
    WuColor second_color;
    WuVec2 repeat; /* Metres. */
    char axes[3];  /* Such as "xz"; empty for the two longest. */
} WuMaterial;

typedef struct WuPiece {
    WuShape shape;
    WuMaterial material;
    WuMatrix placing; /* From the shape's space to the prefab's. */
    uint32_t joint;
    WuDetail detail; /* The coarsest that draws it, or WU_DETAIL_COUNT to go by its size. */
} WuPiece;

/* How far a surface may stray at a level of detail, in a prefab whose longest side is `size`. */
float wu_level_tolerance(WuDetail detail, float size);
/* False, with a cause that names no file, if there are too many vertices or memory runs out. */
bool wu_pieces_build(WuPrefabBuilder *builder, const WuPiece *pieces, uint32_t count, WuProblem *cause);

#endif
