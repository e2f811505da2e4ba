/* Questions about the ground that concern no body. Nothing here changes the world. */
#ifndef WU_BODY_GROUND_H
#define WU_BODY_GROUND_H

#include "body/solids.h"

/* Something to stand on, above or below a point. */
typedef struct WuStorey {
    float height;
    float headroom; /* Up to the next solid, or INFINITY. */
    float grade;
    WuVec2 gradient;
    const WuSolidRecord *solid; /* NULL for the plane. */
} WuStorey;

/* Fills in the storeys at a point of the ground, lowest first, and returns how many: `most` at the most. Tops
 * that are inside other solids don't count, nor does what is under the plane. The floor's edge isn't
 * considered, nor is `without`, which may be NULL. */
uint32_t wu_ground_column(const WuSolids *solids, WuVec2 point, const WuSolidRecord *without, WuStorey *storeys,
                          uint32_t most);
/* Whether the plane y = 0 is there. */
bool wu_ground_has_plane(const WuSolids *solids, WuVec2 point);
/* The highest storey that is no higher than a point, or else the lowest. False if there is none. */
bool wu_ground_storey(const WuSolids *solids, WuVec3 point, WuStorey *storey);

/* Whether a surface covers an area with one sheet that is nowhere steeper than `grade`. It errs towards false.
 */
bool wu_solid_is_gentle(const WuSolidRecord *solid, WuRectangle area, float grade);
/* Whether any of a surface is above or below an area. It errs towards true. */
bool wu_solid_touches(const WuSolidRecord *solid, WuRectangle area);

#endif
