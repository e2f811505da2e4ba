/* Freestanding solids: trees, rocks and crates with open ground all round. One cuts off no way and lengthens
 * none by much, so a crowd's mesh leaves it out, and each seeker steps round it when it comes to it. A crowd
 * that covers a whole wood then needs no more tiles than on a bare field. */
#ifndef WU_WAY_FREESTANDING_H
#define WU_WAY_FREESTANDING_H

#include "way/navmesh.h"

/* From corner to corner, in metres. */
#define WU_WIDEST_FREESTANDING 8.0f

/* The open ground that a solid of some width needs on each side. The part that grows with the width keeps a
 * way round one from leading into the next. */
static inline float wu_freestanding_room(const WuNavMesh *mesh, float width) {
    return width / 2 + 2.2f * mesh->size.radius + 3 * mesh->cell;
}

/* Whether this mesh leaves the solid out. */
bool wu_is_freestanding(const WuNavMesh *mesh, const WuSolidRecord *solid);
/* The one that is no further than `within` from a point, or NULL. */
const WuSolidRecord *wu_freestanding_at(const WuNavMesh *mesh, WuVec2 point, float within);

/* Whether one is near enough to a square to have a part in its samples. */
bool wu_freestanding_near(const WuNavMesh *mesh, WuSquare square);

typedef struct WuDetour {
    const WuSolidRecord *solid; /* NULL if none is in the way. */
    WuVec2 point;               /* To walk at, to get round it. */
} WuDetour;

/* Round the first one that is on the line between two points, within `ahead` metres of its start. */
WuDetour wu_freestanding_detour(const WuNavMesh *mesh, WuVec2 from, WuVec2 to, float ahead);

#endif
