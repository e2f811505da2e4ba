/* What finding plain squares has in common with sampling the others. */
#ifndef WU_WAY_PLAIN_H
#define WU_WAY_PLAIN_H

#include "way/state.h"

#define WU_HAIR 1e-3f

/* Two neighbouring samples with this much to spare have no corner between them that would stop the body. */
static inline float wu_spare_room(const WuNavMesh *mesh) {
    return mesh->cell * mesh->cell / (8 * mesh->size.radius) + 2 * WU_HAIR;
}

static inline WuBox wu_column_over(WuRectangle area) {
    return wu_box_over(area, -4 * WU_MAX_COORDINATE, 4 * WU_MAX_COORDINATE);
}

static inline bool wu_is_in_cost(const WuNavMesh *mesh, const WuCostRecord *cost, float y) {
    return y >= cost->bottom - mesh->size.step && y <= cost->top + mesh->size.step;
}

typedef enum WuCover { WU_MISSES, WU_CROSSES, WU_COVERS } WuCover;

WuCover wu_cover_by_outline(const WuOutline *outline, WuRectangle area);
WuCover wu_cover_by_surface(const WuNavMesh *mesh, const WuSolidRecord *solid, WuRectangle area);

static inline WuCover wu_cover_by_solid(const WuNavMesh *mesh, const WuSolidRecord *solid, WuRectangle area) {
    return solid->surface ? wu_cover_by_surface(mesh, solid, area) : wu_cover_by_outline(&solid->outline, area);
}

uint32_t wu_open_heights(const WuNavMesh *mesh, WuVec2 point, const WuSolidRecord *without, float *heights,
                         bool *slopes);

#endif
