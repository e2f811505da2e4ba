/* Rays. A ray is searched a piece at a time, so a near hit ends it early. */
#include "body/cast.h"
#include "body/search.h"

#define ENDLESS (4 * WU_MAX_COORDINATE)
#define SHORTEST_PIECE 4.0f
/* In a crowd a ray soon meets a body, which leaves less of it to try on solids. But behind a wall, a longer
 * ray than this could be tried on any number of bodies for nothing. */
#define LONGEST_FOR_BODIES_FIRST 32.0f

typedef struct Cast {
    const WuWorld *world;
    WuRay ray;    /* With a unit direction. Its length shrinks to the nearest hit. */
    WuSpan piece; /* Bodies that are first touched outside this belong to another piece. */
    WuVec2 level;
    uint32_t ignored;
    WuHit hit;
    uint32_t body;  /* The nearest that it has hit, if that is before any solid. */
    WuFound *found; /* NULL for the first body only. */
} Cast;

typedef struct Pieces {
    WuSpan whole, piece;
    float length;
} Pieces;

/* Cuts the part of a ray that is over `bounds` into no more pieces than there are things to hit. */
static Pieces cut(const WuRay *ray, WuRectangle bounds, uint32_t things) {
    WuSpan whole =
        wu_span_over((WuSpan){0, ray->length}, wu_level(ray->from), wu_level(ray->direction), bounds);
    if (!(bounds.low.x <= bounds.high.x)) whole = WU_NO_SPAN;
    float level = wu_max(wu_level_length(ray->direction.x, ray->direction.z), 1e-6f);
    return (Pieces){
        whole, {-1, -1}, wu_max(SHORTEST_PIECE / level, (whole.far - whole.near) / ((float)things / 8 + 1))};
}

static bool next_piece(const WuRay *ray, Pieces *pieces) {
    float near = pieces->piece.far < 0 ? pieces->whole.near : pieces->piece.far;
    pieces->piece = (WuSpan){near, near + pieces->length};
    return near <= wu_min(pieces->whole.far, ray->length);
}

static WuRectangle under(const WuRay *ray, WuSpan piece, float margin) {
    return wu_rectangle_around(wu_level(wu_along(ray->from, ray->direction, piece.near)),
                               wu_level(wu_along(ray->from, ray->direction, wu_min(piece.far, ray->length))),
                               margin);
}

static inline WuMask sieve(const void *search, WuLanes x, WuLanes z, float slack) {
    const Cast *cast = search;
    return wu_lanes_abs((x - cast->ray.from.x) * cast->level.y - (z - cast->ray.from.z) * cast->level.x) <=
           slack;
}

typedef struct Prism {
    WuOutline outline;
    float bottom, top;
} Prism;

WU_INLINE Prism prism_of(const Cast *cast, const WuBody *body, WuVec3 position) {
    float widen = cast->ray.radius;
    return (Prism){{wu_level(position), .radius = body->radius + widen, .cosine = 1},
                   position.y - widen,
                   position.y + body->height + widen};
}

static void hit_body(Cast *cast, uint32_t index) {
    const WuSpace *space = cast->world->space;
    const WuBody *body = wu_place_body(space, &space->places.items[index]);
    if (index == cast->ignored || (cast->ray.layers && !(body->layers & cast->ray.layers))) return;
    WuVec3 position = wu_place_position(cast->world, index);
    Prism prism = prism_of(cast, body, position);
    float distance = wu_prism_entry(&cast->ray, &prism.outline, prism.bottom, prism.top);
    if (!(distance >= cast->piece.near && distance < cast->piece.far)) return;
    bool tied = distance == cast->ray.length;
    if (tied && (cast->hit.solid || (cast->body && cast->body < index))) return;
    if (cast->found) {
        wu_found_add(cast->found, index, position, distance);
    } else {
        cast->ray.length = distance;
        cast->hit.solid = false;
        cast->body = index;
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
        cast->piece = (WuSpan){0, INFINITY};
        if (grid->loose.count) wu_search_loose(space, tier, under(&cast->ray, cast->piece, margin), look, cast);
        Pieces pieces =
            cut(&cast->ray, wu_rectangle_widened(grid->bounds, margin + wu_grid_slack(grid)), grid->members);
        while (next_piece(&cast->ray, &pieces)) {
            cast->piece = pieces.piece;
            wu_search_entries(cast->world, tier, under(&cast->ray, pieces.piece, 0), margin, sieve, look, cast);
        }
    }
}

static void cast_at_solids(Cast *cast) {
    WuSolidHit first = wu_solids_cast(&cast->world->space->solids, &cast->ray, false);
    if (!first.solid) return;
    cast->ray.length = first.distance;
    cast->hit = (WuHit){.solid = true, .owner = first.solid->owner, .normal = first.normal};
    cast->body = 0;
}

static WuHit hit_on_body(const Cast *cast) {
    const WuSpace *space = cast->world->space;
    Prism prism = prism_of(cast, wu_place_body(space, &space->places.items[cast->body]),
                           wu_place_position(cast->world, cast->body));
    return (WuHit){.entity = wu_actor_at(cast->world, cast->body),
                   .normal =
                       wu_prism_normal(&cast->ray, cast->ray.length, &prism.outline, prism.bottom, prism.top)};
}

static void tell_observer(const WuWorld *world, WuVec3 from, WuVec3 to, bool hit) {
    if (WU_UNLIKELY(world->observer.ray != NULL))
        world->observer.ray(world->observer.user, &(WuRayTrace){from, to, hit});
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
    bool bodies_first = !found && cast.ray.length <= LONGEST_FOR_BODIES_FIRST;
    if (!bodies_first) cast_at_solids(&cast);
    if (!ray->solids_only) cast_at_bodies(&cast);
    if (bodies_first) cast_at_solids(&cast);
    if (cast.body) cast.hit = hit_on_body(&cast);
    cast.hit.distance = cast.ray.length;
    cast.hit.point = wu_along(ray->from, cast.ray.direction, cast.ray.length);
    tell_observer(cx->world, ray->from, cast.hit.point, cast.hit.solid || cast.hit.entity.index);
    return cast.hit;
}

WuHit wu_cast_ray(WuContext *cx, const WuRay *ray) { return cast_ray(cx, ray, NULL); }

WuFound wu_find_along(WuContext *cx, const WuRay *ray) {
    WuFound found = wu_found_begin(cx->world);
    cast_ray(cx, ray, &found);
    return wu_found_end(found);
}

float wu_solids_clear_share(const WuWorld *world, WuVec3 from, WuVec3 to, WuEntity ignore) {
    float length = wu_distance(from, to);
    if (length < 1e-6f) return 1;
    WuRay ray = {from, wu_times(wu_subtract(to, from), 1 / length), length, .ignore = ignore};
    WuSolidHit hit = wu_solids_cast(&world->space->solids, &ray, false);
    /* A line that ends on the ground isn't hidden by it. */
    bool grazed =
        hit.solid && hit.solid->surface && (length - hit.distance) * -wu_dot(hit.normal, ray.direction) < 2e-3f;
    return grazed ? 1 : hit.distance / length;
}

bool wu_in_sight(WuContext *cx, WuVec3 from, WuVec3 to) {
    if (!wu_point_in_range(from) || !wu_point_in_range(to)) return wu_space_refuse(cx, "a line of sight");
    float share = wu_solids_clear_share(cx->world, from, to, (WuEntity){0});
    tell_observer(cx->world, from, wu_mix(from, to, share), share < 1);
    return share == 1;
}
