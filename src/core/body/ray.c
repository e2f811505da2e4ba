/* Rays. A ray is searched a piece at a time, so a near hit ends it early. */
#include "body/search.h"

#define ENDLESS (4 * WU_MAX_COORDINATE)
#define SHORTEST_PIECE 4.0f

/* A part of a ray, by distance from its start. It is empty if `near` is past `far`. */
typedef struct Span {
    float near, far;
} Span;

typedef struct Cast {
    const WuWorld *world;
    WuRay ray;  /* With a unit direction. Its length shrinks to the nearest hit. */
    Span piece; /* Bodies that are first touched outside this belong to another piece. */
    WuVec2 level;
    uint32_t ignored;
    WuHit hit;
    WuFound *found; /* NULL for the first body only. */
} Cast;

static const Span nothing = {INFINITY, -INFINITY};

static Span between(Span span, float from, float direction, float low, float high) {
    if (direction == 0) return from >= low && from <= high ? span : nothing;
    float a = (low - from) / direction, b = (high - from) / direction;
    return (Span){wu_max(span.near, wu_min(a, b)), wu_min(span.far, wu_max(a, b))};
}

static Span over_rectangle(Span span, WuVec2 from, WuVec2 direction, WuRectangle area) {
    span = between(span, from.x, direction.x, area.low.x, area.high.x);
    return between(span, from.y, direction.y, area.low.y, area.high.y);
}

static Span over_circle(Span span, WuVec2 from, WuVec2 direction, float radius) {
    float square = direction.x * direction.x + direction.y * direction.y;
    if (square < 1e-20f) return wu_level_length(from.x, from.y) <= radius ? span : nothing;
    float closest = -(from.x * direction.x + from.y * direction.y) / square;
    float x = from.x + direction.x * closest, z = from.y + direction.y * closest;
    float inside = radius * radius - (x * x + z * z);
    if (inside < 0) return nothing;
    float half = sqrtf(inside / square);
    return (Span){wu_max(span.near, closest - half), wu_min(span.far, closest + half)};
}

/* Where the ray enters an upright prism, or infinity. */
static float entry(const WuRay *ray, const WuOutline *outline, float widen, float bottom, float top) {
    Span span = between((Span){0, ray->length}, ray->from.y, ray->direction.y, bottom, top);
    WuVec2 from = wu_outline_local(outline, wu_level(ray->from));
    WuVec2 direction = wu_outline_inward(outline, wu_level(ray->direction)), half = outline->half;
    if (outline->radius > 0) span = over_circle(span, from, direction, outline->radius + widen);
    else
        span =
            over_rectangle(span, from, direction, wu_rectangle_around(half, (WuVec2){-half.x, -half.y}, widen));
    return span.near <= span.far ? span.near : INFINITY;
}

typedef struct Pieces {
    Span whole, piece;
    float length;
} Pieces;

/* Cuts the part of a ray that is over `bounds` into no more pieces than there are things to hit. */
static Pieces cut(const WuRay *ray, WuRectangle bounds, uint32_t things) {
    Span whole = over_rectangle((Span){0, ray->length}, wu_level(ray->from), wu_level(ray->direction), bounds);
    if (!(bounds.low.x <= bounds.high.x)) whole = nothing;
    float level = wu_max(wu_level_length(ray->direction.x, ray->direction.z), 1e-6f);
    return (Pieces){
        whole, {-1, -1}, wu_max(SHORTEST_PIECE / level, (whole.far - whole.near) / ((float)things / 8 + 1))};
}

static bool next_piece(const WuRay *ray, Pieces *pieces) {
    float near = pieces->piece.far < 0 ? pieces->whole.near : pieces->piece.far;
    pieces->piece = (Span){near, near + pieces->length};
    return near <= wu_min(pieces->whole.far, ray->length);
}

static WuRectangle under(const WuRay *ray, Span piece, float margin) {
    return wu_rectangle_around(wu_level(wu_along(ray->from, ray->direction, piece.near)),
                               wu_level(wu_along(ray->from, ray->direction, wu_min(piece.far, ray->length))),
                               margin);
}

static void hit_solid(Cast *cast, const WuObstacleRecord *solid, float widen) {
    if (!solid->node || wu_same(solid->owner, cast->ray.ignore)) return;
    float distance = entry(&cast->ray, &solid->outline, widen, solid->bottom, solid->top);
    if (distance == INFINITY || (cast->hit.solid && distance == cast->ray.length)) return;
    cast->ray.length = distance;
    cast->hit = (WuHit){.solid = true, .owner = solid->owner};
}

static void cast_at_solids(Cast *cast, float widen) {
    const WuSolids *solids = &cast->world->space->solids;
    for (uint32_t i = solids->indexed; i < solids->records.count; i++)
        hit_solid(cast, &solids->records.items[i], widen);
    if (!solids->indexed) return;
    Pieces pieces = cut(&cast->ray, wu_rectangle_widened(solids->bounds, widen), solids->indexed);
    while (next_piece(&cast->ray, &pieces)) {
        WuSolidWalk walk = wu_solids_walk(solids, under(&cast->ray, pieces.piece, widen + 0.03f));
        walk.next_unindexed = solids->records.count;
        while (wu_solids_next(solids, &walk)) hit_solid(cast, walk.solid, widen);
    }
}

static inline WuMask sieve(const void *search, WuLanes x, WuLanes z, float slack) {
    const Cast *cast = search;
    return wu_lanes_abs((x - cast->ray.from.x) * cast->level.y - (z - cast->ray.from.z) * cast->level.x) <=
           slack;
}

static void hit_body(Cast *cast, uint32_t index) {
    const WuSpace *space = cast->world->space;
    const WuBody *body = wu_place_body(space, &space->places.items[index]);
    if (index == cast->ignored || (cast->ray.layers && !(body->layers & cast->ray.layers))) return;
    WuVec3 position = wu_place_position(cast->world, index);
    WuOutline outline = {wu_level(position), .radius = body->radius, .cosine = 1};
    float widen = cast->ray.radius;
    float distance = entry(&cast->ray, &outline, widen, position.y - widen, position.y + body->height + widen);
    if (!(distance >= cast->piece.near && distance < cast->piece.far)) return;
    bool tied = distance == cast->ray.length;
    if (tied && (cast->hit.solid || (cast->hit.entity.index && cast->hit.entity.index < index))) return;
    if (cast->found) {
        wu_found_add(cast->found, index, position, distance);
    } else {
        cast->ray.length = distance;
        cast->hit = (WuHit){.entity = wu_actor_at(cast->world, index)};
    }
}

static void look(void *search, const uint32_t *indices, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) hit_body(search, indices[i]);
}

static void cast_at_bodies(Cast *cast) {
    cast->ignored = wu_search_ignored(cast->world, cast->ray.ignore);
    WuSpace *space = cast->world->space;
    cast->level = wu_level(wu_normalize(wu_flat(cast->ray.direction)));
    for (uint32_t tier = 0; tier < WU_TIER_BARE; tier++) {
        if (!space->grids[tier].members) continue;
        const WuGrid *grid = wu_grid_ready(cast->world, &space->grids[tier], tier);
        float margin = grid->largest_radius + cast->ray.radius;
        cast->piece = (Span){0, INFINITY};
        wu_search_loose(space, tier, look, cast);
        Pieces pieces =
            cut(&cast->ray, wu_rectangle_widened(grid->bounds, margin + wu_grid_slack(grid)), grid->members);
        while (next_piece(&cast->ray, &pieces)) {
            cast->piece = pieces.piece;
            wu_search_entries(cast->world, tier, under(&cast->ray, pieces.piece, 0), margin, sieve, look, cast);
        }
    }
}

static WuHit cast_ray(WuContext *cx, const WuRay *ray, WuFound *found) {
    float scale = ray ? wu_length(ray->direction) : 0;
    if (!(scale > 1e-18f && scale < INFINITY) || !wu_point_in_range(ray->from) || !(ray->length >= 0) ||
        !wu_is_size(ray->radius)) {
        wu_report(cx, WU_ERROR_ARGUMENT, "a ray needs a start, a direction, and a length and radius from 0 up");
        return (WuHit){0};
    }
    Cast cast = {cx->world, *ray, .found = found};
    cast.ray.direction = wu_times(ray->direction, 1 / scale);
    cast.ray.length = ray->length > 0 ? wu_min(ray->length, ENDLESS) : ENDLESS;
    cast_at_solids(&cast, 0);
    if (!ray->solids_only) cast_at_bodies(&cast);
    cast.hit.distance = cast.ray.length;
    cast.hit.point = wu_along(ray->from, cast.ray.direction, cast.ray.length);
    return cast.hit;
}

WuHit wu_cast_ray(WuContext *cx, const WuRay *ray) { return cast_ray(cx, ray, NULL); }

WuFound wu_find_along(WuContext *cx, const WuRay *ray) {
    WuFound found = wu_found_begin(cx->world);
    cast_ray(cx, ray, &found);
    return wu_found_end(found);
}

float wu_solids_clear_share(const WuWorld *world, WuVec3 from, WuVec3 to, float widen, WuEntity ignore) {
    float length = wu_distance(from, to);
    if (length < 1e-6f) return 1;
    WuRay ray = {from, wu_times(wu_subtract(to, from), 1 / length), length, .ignore = ignore};
    Cast cast = {world, ray, .found = NULL};
    cast_at_solids(&cast, widen);
    return cast.ray.length / length;
}

bool wu_in_sight(WuContext *cx, WuVec3 from, WuVec3 to) {
    if (!wu_point_in_range(from) || !wu_point_in_range(to)) return wu_space_refuse(cx, "a line of sight");
    return wu_solids_clear_share(cx->world, from, to, 0, (WuEntity){0}) == 1;
}
