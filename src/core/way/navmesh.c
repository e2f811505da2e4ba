/* The quadtree of tiles: making and dropping them, joining them up, and finding a place in them. */
#include "body/slide.h"
#include "way/freestanding.h"
#include "way/state.h"

/* Half the side of the root, which holds every coordinate. */
#define WORLD_REACH 131072.0f
#define SAME_HEIGHT 0.004f
#define SMALLEST_RADIUS 0.04f
/* A mesh that nothing has asked for in this many ticks gives its memory to the next new one. */
enum { TICKS_KEPT = 3600 };

static WuSquare quarter_of(WuSquare square, uint32_t quarter) {
    int32_t half = square.size / 2;
    return (WuSquare){square.x + (quarter & 1 ? half : 0), square.z + (quarter & 2 ? half : 0), half};
}

static WuSquare root_square(const WuNavMesh *mesh) {
    int32_t half = (int32_t)(WORLD_REACH / mesh->cell);
    return (WuSquare){-half, -half, 2 * half};
}

static WuNavTile *need_tile(WuNavMesh *mesh, WuNavTile **slot, WuSquare square) {
    if (*slot) return *slot;
    WuNavTile *tile = wu_pool_take(mesh->world, sizeof *tile);
    if (!tile) return NULL;
    tile->square = square;
    if (wu_tile_make(mesh, tile)) return *slot = tile;
    wu_pool_give(mesh->world, tile, sizeof *tile);
    return NULL;
}

static WuNavTile *need_quarter(WuNavMesh *mesh, WuNavTile *tile, uint32_t quarter) {
    return need_tile(mesh, &tile->quarters[quarter], quarter_of(tile->square, quarter));
}

/* The unsplit tile that has a cell. */
static WuNavTile *tile_at(WuNavMesh *mesh, int32_t x, int32_t z) {
    WuNavTile *tile = mesh->recent;
    if (tile && (uint32_t)(x - tile->square.x) < (uint32_t)tile->square.size &&
        (uint32_t)(z - tile->square.z) < (uint32_t)tile->square.size)
        return tile;
    tile = mesh->root ? mesh->root : need_tile(mesh, &mesh->root, root_square(mesh));
    if (!tile) return NULL;
    uint32_t column = (uint32_t)(x - tile->square.x), row = (uint32_t)(z - tile->square.z);
    if (column >= (uint32_t)tile->square.size || row >= (uint32_t)tile->square.size) return NULL;
    for (int bit = __builtin_ctz((uint32_t)tile->square.size); tile && tile->split;) {
        bit--;
        uint32_t quarter = (column >> bit & 1) | (row >> bit & 1) << 1;
        tile = tile->quarters[quarter] ? tile->quarters[quarter] : need_quarter(mesh, tile, quarter);
    }
    return mesh->recent = tile;
}

static void unjoin(WuNavMesh *mesh, WuNavTile *tile) {
    wu_pool_give(mesh->world, tile->portals, tile->portal_count * sizeof(WuPortal));
    tile->portals = NULL;
    tile->joined = false;
}

static void unjoin_within(WuNavMesh *mesh, WuNavTile *tile, WuRectangle area) {
    if (!tile || !wu_rectangles_meet(wu_square_area(mesh, tile->square), area)) return;
    unjoin(mesh, tile);
    for (uint32_t i = 0; tile->split && i < 4; i++) unjoin_within(mesh, tile->quarters[i], area);
}

static void free_tile(WuNavMesh *mesh, WuNavTile *tile) {
    if (!tile) return;
    for (uint32_t i = 0; i < 4; i++) free_tile(mesh, tile->quarters[i]);
    unjoin(mesh, tile);
    wu_pool_give(mesh->world, tile->patches,
                 tile->patch_count * sizeof(WuPatch) + tile->border_count * sizeof(WuBorder));
    wu_pool_give(mesh->world, tile, sizeof *tile);
}

/* A tile may have become plain, unless a part of it that is left shows that it hasn't. */
static bool stays_rough(const WuNavMesh *mesh, const WuNavTile *tile) {
    for (uint32_t i = 0; i < 4; i++)
        if (tile->quarters[i] && !tile->quarters[i]->plain) return true;
    WuPlain plain;
    return !wu_sample_plain(mesh, tile->square, &plain);
}

/* Beyond `area` and within `wider`, all that can have changed is which solids are freestanding. */
static void drop_within(WuNavMesh *mesh, WuNavTile **slot, WuRectangle area, WuRectangle wider) {
    WuNavTile *tile = *slot;
    if (!tile || !wu_rectangles_meet(wu_square_area(mesh, tile->square), wider)) return;
    for (uint32_t i = 0; tile->split && i < 4; i++) drop_within(mesh, &tile->quarters[i], area, wider);
    bool touched =
        !tile->split && (tile->leaves_out || wu_rectangles_meet(wu_square_area(mesh, tile->square), area) ||
                         wu_freestanding_near(mesh, tile->square));
    if (!tile->plain && !touched && stays_rough(mesh, tile)) return;
    *slot = mesh->recent = NULL;
    unjoin_within(mesh, mesh->root, wu_square_area(mesh, tile->square));
    free_tile(mesh, tile);
}

void wu_navmeshes_drop(WuWorld *world, WuRectangle area) {
    WuWays *ways = world->space->ways;
    ways->version++;
    for (uint32_t i = 0; i < ways->meshes.count; i++) {
        WuNavMesh *mesh = ways->meshes.items[i];
        WuRectangle near = wu_rectangle_widened(area, wu_sampling_reach(mesh));
        float further = WU_WIDEST_FREESTANDING + wu_freestanding_room(mesh, WU_WIDEST_FREESTANDING);
        drop_within(mesh, &mesh->root, near, wu_rectangle_widened(near, mesh->for_crowds ? further : 0));
    }
}

/* `slack` keeps a number that was meant to be round, such as 0.3f, from going up a notch. */
static float rounded_up(float value, float notch) {
    const float slack = 1e-3f;
    return ceilf(value / notch - slack) * notch;
}

static WuWalkerSize size_of(const WuBodyShape *shape) {
    const WuBody *body = &shape->body;
    float radius = wu_max(body->radius, SMALLEST_RADIUS);
    return (WuWalkerSize){rounded_up(radius, radius <= 1 ? 0.01f : 0.05f),
                          rounded_up(wu_max(body->height, 0.05f), 0.05f), wu_wary_step(body->step_height),
                          shape->grade};
}

static bool is_same_size(WuWalkerSize a, WuWalkerSize b) {
    return a.radius == b.radius && a.height == b.height && a.step == b.step && a.grade == b.grade;
}

const WuNavTile *wu_navmesh_twin_tile(const WuNavMesh *mesh, WuSquare square) {
    const WuWays *ways = mesh->world->space->ways;
    for (uint32_t i = 0; i < ways->meshes.count; i++) {
        const WuNavMesh *other = ways->meshes.items[i];
        if (other == mesh || !is_same_size(other->size, mesh->size)) continue;
        const WuNavTile *tile = other->root;
        while (tile && tile->split) {
            WuSquare last = quarter_of(tile->square, 3);
            tile = tile->quarters[(square.x >= last.x) + 2 * (square.z >= last.z)];
        }
        return tile && !tile->plain && !tile->leaves_out ? tile : NULL;
    }
    return NULL;
}

WuNavMesh *wu_navmesh_for(WuWorld *world, const WuBodyShape *shape, bool for_crowds) {
    WuWays *ways = world->space->ways;
    WuWalkerSize size = size_of(shape);
    WuNavMesh *mesh = NULL;
    for (uint32_t i = 0; i < ways->meshes.count; i++) {
        WuNavMesh *other = ways->meshes.items[i];
        if (is_same_size(other->size, size) && other->for_crowds == for_crowds) {
            other->used = world->clock->tick;
            return other;
        }
        if (world->clock->tick - other->used > TICKS_KEPT) mesh = other;
    }
    if (mesh) {
        free_tile(mesh, mesh->root);
        ways->version++;
    } else {
        if (!wu_pool_reserve(world, &ways->meshes, ways->meshes.count + 1)) return NULL;
        mesh = wu_pool_take(world, sizeof *mesh);
        if (!mesh) return NULL;
        ways->meshes.items[ways->meshes.count++] = mesh;
    }
    *mesh =
        (WuNavMesh){world, size, .cell = WU_MAX_RADIUS, .used = world->clock->tick, .for_crowds = for_crowds};
    /* Coarse cells lengthen short ways, so large bodies get finer ones for their size. */
    while (mesh->cell >= size.radius * (mesh->cell > 0.25f ? 0.62f : 0.999f)) mesh->cell /= 2;
    return mesh;
}

static bool add_portal(WuNavMesh *mesh, const WuPortalEnd ends[2], uint32_t side, WuPatch *beyond) {
    bool high_is_left = side == WU_EAST || side == WU_NORTH;
    WuPortal portal = {ends[high_is_left], ends[!high_is_left], beyond, 0, (uint8_t)side, true, true};
    return WU_POOL_PUSH(mesh->world, &mesh->world->space->ways->new_portals, portal);
}

/* A portal is what two borders have in common. Where they end together, a wall that either saw counts. */
static bool add_overlap(WuNavMesh *mesh, const WuBorder *own, const WuBorder *other, WuPatch *beyond) {
    bool other_low = other->from > own->from || (other->from == own->from && other->ends[0].wall);
    bool other_high = other->to < own->to || (other->to == own->to && other->ends[1].wall);
    WuPortalEnd ends[2] = {(other_low ? other : own)->ends[0], (other_high ? other : own)->ends[1]};
    return add_portal(mesh, ends, own->side, beyond);
}

static bool join_outer_border(WuNavMesh *mesh, const WuNavTile *tile, const WuBorder *own) {
    uint32_t across = own->side % 2, along = !across;
    int32_t cell[2] = {tile->square.x, tile->square.z}, edge = root_square(mesh).size / 2;
    cell[across] += own->side < WU_WEST ? tile->square.size : -1;
    if (cell[across] < -edge || cell[across] >= edge) return true;
    for (cell[along] = own->from; cell[along] < own->to;) {
        WuNavTile *next = tile_at(mesh, cell[0], cell[1]);
        if (!next) return false;
        for (const WuBorder *other = next->borders;
             next->border_count && other < next->borders + next->border_count; other++)
            if (other->outer && other->side == (own->side ^ 2) && other->bottom <= own->top + SAME_HEIGHT &&
                own->bottom <= other->top + SAME_HEIGHT && other->from < own->to && own->from < other->to &&
                !add_overlap(mesh, own, other, &next->patches[other->patch]))
                return false;
        cell[along] = (along ? next->square.z : next->square.x) + next->square.size;
    }
    return true;
}

/* The patch at a link's end, and the spot on it. */
static WuPatch *link_end(WuNavMesh *mesh, WuVec3 point, WuPortalEnd *end) {
    float reach = mesh->size.radius + WU_LINK_REACH;
    WuPatch *patch = wu_navmesh_nearest(mesh, (WuClosest){point, .square = reach * reach});
    if (!patch) return NULL;
    *end = (WuPortalEnd){wu_patch_well_inside(mesh, patch, point), true};
    return patch;
}

static bool join_links(WuNavMesh *mesh, WuNavTile *tile, const WuPatch *patch) {
    WuWays *ways = mesh->world->space->ways;
    WuRectangle near = wu_rectangle_widened(patch->area, mesh->size.radius + WU_LINK_REACH);
    for (uint32_t i = 0; i < ways->links.count; i++) {
        const WuWayLink *link = &ways->links.items[i].link;
        WuVec3 ends[2] = {link->from, link->to};
        for (uint32_t end = 0; end < 2; end++) {
            if (!wu_rectangles_meet(near, (WuRectangle){wu_level(ends[end]), wu_level(ends[end])})) continue;
            tile->has_links = true;
            WuPortal portal = {
                .link = i + 1, .outward = !end || !link->one_way, .inward = end || !link->one_way};
            if (link_end(mesh, ends[end], &portal.left) != patch) continue;
            portal.beyond = link_end(mesh, ends[!end], &portal.right);
            if (portal.beyond && !WU_POOL_PUSH(mesh->world, &ways->new_portals, portal)) return false;
        }
    }
    return true;
}

bool wu_tile_join(WuNavMesh *mesh, WuNavTile *tile) {
    WuWays *ways = mesh->world->space->ways;
    /* A link's far end is in a tile that may have been dropped without a word to this one. */
    if (tile->joined && (!tile->has_links || tile->joined_version == ways->version)) return true;
    unjoin(mesh, tile);
    tile->has_links = false;
    ways->new_portals.count = 0;
    for (uint32_t index = 0, next = 0; index < tile->patch_count; index++) {
        uint32_t first = ways->new_portals.count;
        for (; next < tile->border_count && tile->borders[next].patch == index; next++) {
            const WuBorder *border = &tile->borders[next];
            if (!(border->outer ? join_outer_border(mesh, tile, border)
                                : add_portal(mesh, border->ends, border->side, &tile->patches[border->beyond])))
                return false;
        }
        if (!join_links(mesh, tile, &tile->patches[index])) return false;
        tile->patches[index].portal_count = ways->new_portals.count - first;
    }
    tile->portal_count = ways->new_portals.count;
    tile->portals = wu_pool_take(mesh->world, tile->portal_count * sizeof(WuPortal));
    if (!tile->portals) return false;
    for (uint32_t i = 0; i < tile->portal_count; i++) tile->portals[i] = ways->new_portals.items[i];
    for (uint32_t index = 0, first = 0; index < tile->patch_count; first += tile->patches[index++].portal_count)
        tile->patches[index].portals = tile->portals + first;
    tile->joined_version = ways->version;
    return tile->joined = true;
}

static bool comes_before(const WuPatch *a, const WuPatch *b) {
    if (a->area.low.x != b->area.low.x) return a->area.low.x < b->area.low.x;
    return a->area.low.y != b->area.low.y ? a->area.low.y < b->area.low.y : a->bottom < b->bottom;
}

void wu_closest_offer(WuClosest *nearest, WuPatch *patch) {
    WuVec3 gap = wu_subtract(wu_patch_nearest(patch, nearest->point), nearest->point);
    float square = wu_dot(gap, gap);
    if (square > nearest->square) return;
    if (square == nearest->square && nearest->patch && !comes_before(patch, nearest->patch)) return;
    if (nearest->unseen_by && wu_search_has_seen(nearest->unseen_by, patch)) return;
    nearest->square = square;
    nearest->patch = patch;
}

static float square_to(const WuNavMesh *mesh, WuSquare square, WuVec3 point) {
    WuRectangle area = wu_square_area(mesh, square);
    float x = wu_clamp(point.x, area.low.x, area.high.x) - point.x;
    float z = wu_clamp(point.z, area.low.y, area.high.y) - point.z;
    return x * x + z * z;
}

static void offer_within(WuNavMesh *mesh, WuNavTile **slot, WuSquare square, WuClosest *nearest) {
    WuNavTile *tile =
        square_to(mesh, square, nearest->point) <= nearest->square ? need_tile(mesh, slot, square) : NULL;
    if (!tile) return;
    for (uint32_t i = 0; i < tile->patch_count; i++) wu_closest_offer(nearest, &tile->patches[i]);
    if (!tile->split) return;
    WuVec2 middle = wu_square_area(mesh, quarter_of(square, 0)).high;
    uint32_t own = (uint32_t)(nearest->point.x >= middle.x) | (uint32_t)(nearest->point.z >= middle.y) << 1;
    for (uint32_t i = 0; i < 4; i++)
        offer_within(mesh, &tile->quarters[own ^ i], quarter_of(square, own ^ i), nearest);
}

static int32_t cell_of(const WuNavMesh *mesh, float coordinate) {
    float cells = coordinate / mesh->cell;
    return (int32_t)cells - (cells < (float)(int32_t)cells);
}

/* The answer, if it is nearer than the edge of the point's own tile, as it nearly always is. */
static WuPatch *nearest_in_tile(WuNavMesh *mesh, WuClosest nearest) {
    WuVec3 point = nearest.point;
    WuNavTile *tile =
        wu_point_in_range(point) ? tile_at(mesh, cell_of(mesh, point.x), cell_of(mesh, point.z)) : NULL;
    if (!tile) return NULL;
    WuRectangle area = wu_square_area(mesh, tile->square);
    float inside = wu_min(wu_min(point.x - area.low.x, area.high.x - point.x),
                          wu_min(point.z - area.low.y, area.high.y - point.z));
    nearest.square = wu_min(nearest.square, inside * inside);
    for (uint32_t i = 0; i < tile->patch_count; i++) wu_closest_offer(&nearest, &tile->patches[i]);
    return nearest.square < inside * inside ? nearest.patch : NULL;
}

/* In widening circles, so that no tile is made that is much further off than the answer. */
WuPatch *wu_navmesh_nearest(WuNavMesh *mesh, WuClosest nearest) {
    WuPatch *patch = nearest_in_tile(mesh, nearest);
    if (patch) return patch;
    float most = wu_min(nearest.square, 16 * WORLD_REACH * WORLD_REACH), reach = 8 * mesh->cell;
    do {
        nearest.square = wu_min(reach * reach, most);
        offer_within(mesh, &mesh->root, root_square(mesh), &nearest);
        reach *= 2;
    } while (!nearest.patch && nearest.square < most);
    return nearest.patch;
}

WuPatch *wu_navmesh_locate(WuNavMesh *mesh, WuVec3 point) {
    WuNavTile *tile = tile_at(mesh, cell_of(mesh, point.x), cell_of(mesh, point.z));
    if (!tile) return NULL;
    float slack = mesh->size.height / 20;
    for (uint32_t i = 0; i < tile->patch_count; i++) {
        WuPatch *patch = &tile->patches[i];
        if ((point.x >= patch->area.low.x) & (point.x < patch->area.high.x) & (point.z >= patch->area.low.y) &
            (point.z < patch->area.high.y) & (point.y >= patch->bottom - slack) &
            (point.y <= patch->top + slack))
            return patch;
    }
    return wu_navmesh_nearest(mesh, (WuClosest){point, .square = INFINITY});
}

/* The portal by which a line leaves a patch, if it has one there. */
static const WuPortal *portal_on_line(const WuPatch *patch, WuVec3 from, WuVec3 to, float slack) {
    bool onward[WU_SIDES] = {to.x > patch->area.high.x, to.z > patch->area.high.y, to.x < patch->area.low.x,
                             to.z < patch->area.low.y};
    const WuPortal *best = NULL;
    float least = slack;
    for (const WuPortal *portal = patch->portals; portal < patch->portals + patch->portal_count; portal++) {
        if (portal->link || !onward[portal->side]) continue;
        float miss = wu_max(-wu_leftness(from, to, portal->left.at), wu_leftness(from, to, portal->right.at));
        if (miss > least) continue;
        least = miss;
        best = portal;
    }
    return best;
}

bool wu_navmesh_is_straight(WuNavMesh *mesh, WuPatch *patch, WuVec3 from, WuVec3 to, bool grazing) {
    float slack = mesh->cell / 2,
          across = (grazing ? mesh->cell : mesh->cell / 32) * wu_level_distance(from, to);
    from = wu_patch_nearest(patch, from);
    for (;;) {
        WuVec3 gap = wu_subtract(wu_patch_nearest(patch, to), to);
        /* On stairs a body is higher than the ground under it, but another storey is further off still. */
        float within = gap.x == 0 && gap.z == 0 ? mesh->size.height / 2 : mesh->size.height / 10 + slack;
        if (fabsf(gap.x) <= slack && fabsf(gap.z) <= slack && fabsf(gap.y) <= within) return true;
        const WuPortal *portal =
            wu_tile_is_ready(mesh, patch->tile) ? portal_on_line(patch, from, to, across) : NULL;
        if (!portal || portal->beyond->cost != patch->cost) return false;
        patch = portal->beyond;
    }
}
