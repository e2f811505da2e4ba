#include "way/freestanding.h"

#include "way/plain.h"

enum { SIDES = 8 };

static float width_of(const WuOutline *outline) {
    return 2 * (wu_level_length(outline->half.x, outline->half.y) + outline->radius);
}

static bool may_be_freestanding(const WuSolidRecord *solid) {
    return !solid->surface && !solid->one_way && wu_is_null(solid->follows) &&
           width_of(&solid->outline) <= WU_WIDEST_FREESTANDING;
}

static bool has_marks(const WuWays *ways, WuRectangle area) {
    for (uint32_t i = 0; i < ways->costs.count; i++)
        if (wu_cover_by_outline(&ways->costs.items[i].outline, area) == WU_CROSSES) return true;
    for (uint32_t i = 0; i < ways->links.count; i++) {
        const WuWayLink *link = &ways->links.items[i].link;
        if (wu_rectangle_distance(area, wu_level(link->from)) == 0 ||
            wu_rectangle_distance(area, wu_level(link->to)) == 0)
            return true;
    }
    return false;
}

bool wu_is_freestanding(const WuNavMesh *mesh, const WuSolidRecord *solid) {
    const WuSolids *solids = &mesh->world->space->solids;
    if (!mesh->for_crowds || !may_be_freestanding(solid) || solids->floor.side_view) return false;
    float width = width_of(&solid->outline), grade = 0;
    WuRectangle area = wu_rectangle_widened(wu_box_footprint(solid->bounds), wu_freestanding_room(mesh, width));
    WuSolidWalk walk;
    for (wu_solids_walk(solids, wu_column_over(area), &walk); wu_solids_next(&walk);) {
        WuCover cover = walk.solid == solid ? WU_MISSES : wu_cover_by_solid(mesh, walk.solid, area);
        if (cover == WU_CROSSES) return false;
        if (cover == WU_COVERS && walk.solid->surface)
            grade = wu_max(grade, wu_min(walk.solid->surface->steepest, mesh->size.grade));
    }
    float heights[WU_MAX_STOREYS];
    bool slopes[WU_MAX_STOREYS];
    /* The floor's edge is no next solid to be led into. */
    WuRectangle ring = wu_rectangle_widened(area, -0.45f * width);
    if (wu_cover_by_outline(&solids->floor.outline, ring) != WU_COVERS ||
        has_marks(mesh->world->space->ways, area) ||
        wu_open_heights(mesh, solid->outline.center, solid, heights, slopes) != 1)
        return false;
    /* It must be a wall from every side, with no way onto it or under it. */
    float doubt = grade * (width / 2 + mesh->size.radius) + 0.05f;
    return solid->top > heights[0] + doubt + mesh->size.step &&
           solid->bottom < heights[0] - doubt + mesh->size.height;
}

const WuSolidRecord *wu_freestanding_at(const WuNavMesh *mesh, WuVec2 point, float within) {
    const WuSolidRecord *found = NULL;
    WuSolidWalk walk;
    wu_solids_walk(&mesh->world->space->solids, wu_column_over(wu_rectangle_around(point, point, within)),
                   &walk);
    /* Two are further apart than a body is wide, so there is one at most. */
    while (mesh->for_crowds && !found && wu_solids_next(&walk))
        if (!walk.solid->surface && wu_outline_distance(&walk.solid->outline, point) <= within &&
            wu_is_freestanding(mesh, walk.solid))
            found = walk.solid;
    return found;
}

bool wu_freestanding_near(const WuNavMesh *mesh, WuSquare square) {
    WuRectangle area = wu_rectangle_widened(wu_square_area(mesh, square), wu_sampling_reach(mesh));
    WuSolidWalk walk;
    wu_solids_walk(&mesh->world->space->solids, wu_column_over(area), &walk);
    while (mesh->for_crowds && wu_solids_next(&walk))
        if (wu_is_freestanding(mesh, walk.solid)) return true;
    return false;
}

/* The way round a solid is an octagon, in the solid's frame. Side i goes from corner i to the next. */
typedef struct Ring {
    WuVec2 corners[SIDES];
    float slack; /* A point that is this far inside a side still counts as outside it. */
} Ring;

static Ring ring_of(const WuNavMesh *mesh, const WuOutline *outline) {
    const float tangent = 0.41421356f; /* Of a sixteenth of a turn. */
    /* With a cell to spare, since a body that brushes a solid has to look at it in every tick. */
    float out = outline->radius + mesh->size.radius + mesh->cell;
    WuVec2 a = {outline->half.x + out, outline->half.y + tangent * out};
    WuVec2 b = {outline->half.x + tangent * out, outline->half.y + out};
    return (Ring){{{a.x, -a.y}, a, b, {-b.x, b.y}, {-a.x, a.y}, {-a.x, -a.y}, {-b.x, -b.y}, {b.x, -b.y}},
                  0.75f * mesh->cell};
}

/* A bit for each side that faces a point. The one that it is furthest beyond always does. */
static uint32_t sides_facing(const Ring *ring, WuVec2 point, uint32_t *furthest) {
    const float half = 0.70710678f;
    const WuVec2 normals[SIDES] = {{1, 0},  {half, half},   {0, 1},  {-half, half},
                                   {-1, 0}, {-half, -half}, {0, -1}, {half, -half}};
    uint32_t sides = 0;
    float most = -INFINITY;
    for (uint32_t i = 0; i < SIDES; i++) {
        float beyond =
            (point.x - ring->corners[i].x) * normals[i].x + (point.y - ring->corners[i].y) * normals[i].y;
        sides |= (uint32_t)(beyond > -ring->slack) << i;
        if (beyond > most) most = beyond, *furthest = i;
    }
    return sides | 1u << *furthest;
}

static float between(WuVec2 a, WuVec2 b) { return wu_level_length(a.x - b.x, a.y - b.y); }

/* The first corner of the shorter way round. False if no side is between the two points. */
static bool go_round(const Ring *ring, WuVec2 from, WuVec2 to, WuVec2 *first) {
    uint32_t start = 0, end = 0, near = sides_facing(ring, from, &start), far = sides_facing(ring, to, &end);
    float least = INFINITY;
    for (uint32_t back = 0; back < 2 && !(near & far); back++) {
        uint32_t onward = back ? SIDES - 1 : 1, side = start;
        while (near >> side & 1) side = (side + onward) % SIDES;
        WuVec2 corner = ring->corners[(side + back) % SIDES], at = corner;
        float length = between(from, corner);
        for (; !(far >> side & 1); side = (side + onward) % SIDES) {
            WuVec2 next = ring->corners[(side + !back) % SIDES];
            length += between(at, next);
            at = next;
        }
        length += between(at, to);
        if (length < least) least = length, *first = corner;
    }
    return least < INFINITY;
}

WuDetour wu_freestanding_detour(const WuNavMesh *mesh, WuVec2 from, WuVec2 to, float ahead) {
    float length = between(from, to) + 1e-9f, nearest = INFINITY;
    WuVec2 way = {(to.x - from.x) / length, (to.y - from.y) / length};
    WuVec2 end = {from.x + way.x * wu_min(length, ahead), from.y + way.y * wu_min(length, ahead)};
    float room = mesh->size.radius + mesh->cell / 2;
    WuDetour detour = {0};
    WuSolidWalk walk;
    wu_solids_walk(&mesh->world->space->solids, wu_column_over(wu_rectangle_around(from, end, room)), &walk);
    while (wu_solids_next(&walk)) {
        const WuOutline *outline = &walk.solid->outline;
        WuVec2 start = wu_outline_local(outline, from), along = wu_outline_inward(outline, way), corner = start;
        float reach = fabsf(along.y) * outline->half.x + fabsf(along.x) * outline->half.y + outline->radius;
        if (fabsf(start.x * along.y - start.y * along.x) >= reach + room || !may_be_freestanding(walk.solid))
            continue;
        float distance = wu_outline_distance(outline, from);
        Ring ring = ring_of(mesh, outline);
        if (distance > nearest ||
            (detour.solid && distance == nearest && walk.solid->node > detour.solid->node) ||
            !go_round(&ring, start, wu_outline_local(outline, to), &corner) ||
            !wu_is_freestanding(mesh, walk.solid))
            continue;
        corner = wu_outline_outward(outline, corner);
        detour = (WuDetour){walk.solid, {outline->center.x + corner.x, outline->center.y + corner.y}};
        nearest = distance;
    }
    return detour;
}
