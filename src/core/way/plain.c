/* Squares that need no sampling, because all that is in them covers them. */
#include "way/plain.h"

#include "body/ground.h"
#include "way/freestanding.h"

/* A square with more is split, so that a change among them costs no more than to look at these. */
enum { MOST_FREESTANDING = 48 };

/* By the corners alone, so that what holds for a square holds for its parts, rounding and all. */
WuCover wu_cover_by_outline(const WuOutline *outline, WuRectangle area) {
    WuRectangle local = WU_NOWHERE;
    bool inside = true;
    for (uint32_t i = 0; i < 4; i++) {
        WuVec2 corner = {i & 1 ? area.high.x : area.low.x, i & 2 ? area.high.y : area.low.y};
        WuVec2 point = wu_outline_local(outline, corner);
        local = wu_rectangle_joined(local, (WuRectangle){point, point});
        inside = inside && wu_outline_distance(outline, corner) <= 0;
    }
    WuVec2 half = {outline->half.x + outline->radius, outline->half.y + outline->radius};
    if (!wu_rectangles_meet(local, (WuRectangle){{-half.x, -half.y}, half})) return WU_MISSES;
    if (outline->radius > 0 && wu_rectangle_distance(area, outline->center) > outline->radius) return WU_MISSES;
    return inside ? WU_COVERS : WU_CROSSES;
}

WuCover wu_cover_by_surface(const WuNavMesh *mesh, const WuSolidRecord *solid, WuRectangle area) {
    if (!wu_solid_touches(solid, area)) return WU_MISSES;
    if (!wu_solid_is_gentle(solid, area, mesh->size.grade)) return WU_CROSSES;
    /* There must be room under it everywhere or nowhere. */
    float height = mesh->size.height;
    bool apart = mesh->world->space->solids.floor.bottomless || wu_solid_cuts_plane(solid) ||
                 solid->bottom > height ||
                 (solid->bottom >= 0 && (solid->surface->heights || solid->top < height) && !solid->one_way);
    return apart ? WU_COVERS : WU_CROSSES;
}

/* Cuts a square's cells down to those on the floor. False if that leaves no rectangle. */
static bool clip_to_floor(const WuNavMesh *mesh, WuSquare square, WuRectangle area, WuPlain *plain) {
    const WuOutline *floor = &mesh->world->space->solids.floor.outline;
    float room = mesh->size.radius + wu_spare_room(mesh);
    int32_t origin[2] = {square.x, square.z};
    WuCover cover = floor->half.x >= WU_MAX_COORDINATE ? WU_COVERS : wu_cover_by_outline(floor, area);
    if (cover == WU_CROSSES &&
        (floor->sine != 0 || wu_min(floor->half.x, floor->half.y) < room + 2 * mesh->cell))
        return false;
    for (uint32_t axis = 0; axis < 2; axis++) {
        plain->low[axis] = 0;
        plain->high[axis] = cover == WU_MISSES ? 0 : square.size;
        if (cover != WU_CROSSES) continue;
        float middle = axis ? floor->center.y : floor->center.x,
              half = (axis ? floor->half.y : floor->half.x) - room;
        int32_t low = (int32_t)ceilf((middle - half) / mesh->cell - 0.5f) - origin[axis];
        int32_t high = (int32_t)floorf((middle + half) / mesh->cell + 0.5f) - origin[axis];
        if (low > 0) plain->low[axis] = low;
        if (high < square.size) plain->high[axis] = high;
    }
    return true;
}

/* The heights at which the body stands in one place, and in `slopes` whether each is on a surface. */
uint32_t wu_open_heights(const WuNavMesh *mesh, WuVec2 point, const WuSolidRecord *without, float *heights,
                         bool *slopes) {
    const WuSolids *solids = &mesh->world->space->solids;
    WuStorey storeys[WU_MAX_STOREYS];
    uint32_t count = 0, floors = wu_ground_column(solids, point, without, storeys, WU_MAX_STOREYS);
    for (uint32_t i = 0; i < floors; i++) {
        if (storeys[i].headroom < mesh->size.height - WU_HAIR) continue;
        if (count && storeys[i].height <= heights[count - 1] + mesh->size.step) count--;
        slopes[count] = storeys[i].solid && storeys[i].solid->surface;
        heights[count++] = storeys[i].height;
    }
    return count;
}

static bool find_plain_storeys(const WuNavMesh *mesh, WuSquare square, const WuSolidRecord *surface,
                               WuPlain *plain) {
    for (uint32_t corner = 0; corner < (surface ? 4 : 1); corner++) {
        WuVec2 point = {(float)(square.x + (corner & 1 ? plain->high : plain->low)[0]) * mesh->cell,
                        (float)(square.z + (corner & 2 ? plain->high : plain->low)[1]) * mesh->cell};
        float heights[WU_MAX_STOREYS];
        bool slopes[WU_MAX_STOREYS];
        uint32_t count = wu_open_heights(mesh, point, wu_freestanding_at(mesh, point, 0), heights, slopes);
        if (corner && count != plain->storeys) return false;
        plain->storeys = count;
        for (uint32_t i = 0; i < count; i++) {
            float y = heights[i];
            if (!corner)
                plain->storey[i] = (WuPlainStorey){surface && slopes[i] ? surface->bottom : y,
                                                   surface && slopes[i] ? surface->top : y,
                                                   1,
                                                   {{y, y}, {y, y}}};
            plain->storey[i].corners[corner & 1][corner >> 1] = y;
        }
    }
    return true;
}

bool wu_sample_plain(const WuNavMesh *mesh, WuSquare square, WuPlain *plain) {
    const WuSpace *space = mesh->world->space;
    WuRectangle area = wu_rectangle_widened(wu_square_area(mesh, square), wu_sampling_reach(mesh));
    plain->storeys = 0;
    if (!clip_to_floor(mesh, square, area, plain)) return false;
    if (plain->low[0] >= plain->high[0] || plain->low[1] >= plain->high[1]) return true;
    const WuSolidRecord *surface = NULL;
    uint32_t covering = 0, freestanding = 0;
    WuSolidWalk walk;
    for (wu_solids_walk(&space->solids, wu_column_over(area), &walk); wu_solids_next(&walk);) {
        WuCover cover = wu_cover_by_solid(mesh, walk.solid, area);
        if (cover == WU_MISSES) continue;
        if (wu_is_freestanding(mesh, walk.solid)) {
            if (++freestanding > MOST_FREESTANDING) return false;
            continue;
        }
        if (walk.solid->surface) surface = walk.solid;
        if (cover == WU_CROSSES || (covering++ && surface)) return false;
    }
    if (!find_plain_storeys(mesh, square, surface, plain)) return false;
    for (uint32_t i = 0; i < space->ways->costs.count; i++) {
        const WuCostRecord *cost = &space->ways->costs.items[i];
        WuCover cover = wu_cover_by_outline(&cost->outline, area);
        if (cover == WU_CROSSES) return false;
        for (WuPlainStorey *storey = plain->storey;
             cover == WU_COVERS && storey < plain->storey + plain->storeys; storey++) {
            if (wu_is_in_cost(mesh, cost, storey->bottom) && wu_is_in_cost(mesh, cost, storey->top))
                storey->cost = wu_max(storey->cost, cost->cost);
            else if (storey->bottom < storey->top) return false;
        }
    }
    return true;
}
