/* Rays against solids. */
#include "body/cast.h"

/* A ray may start this far into a surface and get away, so that feet on the ground can see and be seen. */
#define SKIN 1e-3f

WuVec3 wu_prism_normal(const WuRay *ray, float distance, const WuOutline *outline, float bottom, float top) {
    if (distance == 0) return wu_times(ray->direction, -1);
    if (wu_span_between((WuSpan){0, INFINITY}, ray->from.y, ray->direction.y, bottom, top).near == distance)
        return wu_vec3(0, ray->direction.y < 0 ? 1 : -1, 0);
    WuVec2 normal = wu_outline_normal(outline, wu_level(wu_along(ray->from, ray->direction, distance)));
    return wu_vec3(normal.x, 0, normal.y);
}

/* A ray, ready to be tested against many boxes. */
typedef struct Beam {
    WuLanes from, inverse, slack;
} Beam;

static float inverse_of(float direction) { return fabsf(direction) > 1e-20f ? 1 / direction : 1e20f; }

static Beam beam_of(const WuRay *ray) {
    float slack = 2 * SKIN + (fabsf(ray->from.x) + fabsf(ray->from.y) + fabsf(ray->from.z)) * 1e-6f;
    return (Beam){{ray->from.x, ray->from.y, ray->from.z, 0},
                  {inverse_of(ray->direction.x), inverse_of(ray->direction.y), inverse_of(ray->direction.z), 0},
                  wu_lanes(slack)};
}

/* Where it enters a node, or infinity. */
WU_INLINE float node_entry(const Beam *beam, const WuBvhNode *node) {
    const WuMask three = {-1, -1, -1, 0};
    WuLanes low = wu_lanes_if(three, wu_lanes_load(node)),
            high = wu_lanes_if(three, wu_lanes_load((const char *)node + offsetof(WuBvhNode, high)));
    WuLanes a = (low - beam->from - beam->slack) * beam->inverse,
            b = (high - beam->from + beam->slack) * beam->inverse;
    WuLanes enters = wu_lanes_min(a, b), leaves = wu_lanes_max(a, b);
    float near = wu_max(wu_max(enters[0], enters[1]), wu_max(enters[2], 0)) * 0.99999f;
    return near <= wu_min(wu_min(leaves[0], leaves[1]), leaves[2]) ? near : INFINITY;
}

/* The next leaf that is entered within `length`. The nearer child comes first, so a hit soon rules out the
 * rest. */
WU_INLINE const WuBvhNode *next_on(WuBvhWalk *walk, const Beam *beam, float length) {
    for (const WuBvhNode *node; (node = wu_bvh_next(walk));) {
        for (float entry = node_entry(beam, node); entry <= length;) {
            if (!node->left) return node;
            float left = node_entry(beam, &walk->nodes[node->left]),
                  right = node_entry(beam, &walk->nodes[node->right]);
            if (wu_max(left, right) <= length)
                walk->stack[walk->waiting++] = left < right ? node->right : node->left;
            entry = wu_min(left, right);
            node = &walk->nodes[left < right ? node->left : node->right];
        }
    }
    return NULL;
}

/* No less than its length, and cheaper. */
static float bulk_of(WuVec3 v) { return fabsf(v.x) + fabsf(v.y) + fabsf(v.z); }

/* Shortens the ray to a triangle that it hits. Edges count a little outside themselves, to leave no crack. */
static bool hit_triangle(WuRay *ray, const WuTriangle *triangle, bool top_only, WuVec3 *normal) {
    WuVec3 corner = triangle->corners[0].point, start = wu_subtract(ray->from, corner);
    WuVec3 first = wu_subtract(triangle->corners[1].point, corner),
           second = wu_subtract(triangle->corners[2].point, corner);
    WuVec3 up = wu_cross(second, first);
    float approach = -wu_dot(ray->direction, up), above = wu_dot(start, up);
    if (approach == 0 || (top_only && approach < 0)) return false;
    float distance = above / approach, area = wu_dot(up, up);
    /* From on a sheet, a ray is taken to start on its upper side. */
    if (above * above <= SKIN * SKIN * area && triangle->grade < INFINITY)
        distance = approach > 0 ? wu_max(distance, 0) : -1;
    if (!(distance >= 0 && distance <= ray->length)) return false;
    WuVec3 spoke = wu_along(start, ray->direction, distance);
    float slack =
        1e-5f * area + 1e-6f * (distance + bulk_of(corner)) * bulk_of(up) * (bulk_of(first) + bulk_of(second));
    float u = wu_dot(wu_cross(second, spoke), up), v = wu_dot(wu_cross(spoke, first), up);
    if (u < -slack || v < -slack || u + v > area + slack) return false;
    ray->length = distance;
    *normal = wu_normalize(approach > 0 ? up : wu_times(up, -1));
    return true;
}

/* Where the ray enters a height field by a side or from below, or starts inside it. */
static float filling_entry(const WuRay *ray, const WuSolidRecord *solid) {
    float distance = wu_prism_entry(ray, &solid->outline, solid->bottom, solid->top);
    if (distance == INFINITY) return INFINITY;
    WuVec3 local = wu_solid_local(solid, wu_along(ray->from, ray->direction, distance));
    WuMask triangles;
    return local.y < wu_heights_at(solid->surface, wu_lanes(local.x), wu_lanes(local.z), &triangles)[0] - SKIN
               ? distance
               : INFINITY;
}

/* A box round the part of a ray that is within another. */
static WuBox part_within(const WuRay *ray, WuBox box, float slack) {
    WuSpan span = wu_span_between((WuSpan){0, ray->length}, ray->from.y, ray->direction.y, box.low.y - slack,
                                  box.high.y + slack);
    span = wu_span_over(span, wu_level(ray->from), wu_level(ray->direction),
                        wu_rectangle_widened(wu_box_footprint(box), slack));
    if (span.near > span.far) return box;
    WuRectangle area =
        wu_rectangle_around(wu_level(wu_along(ray->from, ray->direction, span.near)),
                            wu_level(wu_along(ray->from, ray->direction, span.far)), slack + 1e-6f * span.far);
    return wu_box_over(area, box.low.y, box.high.y);
}

static WuSolidHit hit_surface(const WuRay *ray, const WuSolidRecord *solid) {
    const WuSurface *surface = solid->surface;
    WuSolidHit hit = {
        solid, surface->heights && !solid->one_way ? filling_entry(ray, solid) : INFINITY, {0, 0, 0}};
    if (hit.distance < INFINITY) {
        hit.normal = wu_prism_normal(ray, hit.distance, &solid->outline, solid->bottom, solid->top);
        return hit;
    }
    WuVec2 level = wu_outline_inward(&solid->outline, wu_level(ray->direction));
    WuRay local = {
        wu_solid_local(solid, ray->from), {level.x, ray->direction.y, level.y}, .length = ray->length};
    Beam beam = beam_of(&local);
    WuBvhWalk walk;
    wu_bvh_begin(&walk, surface->nodes, 1);
    for (const WuBvhNode *leaf; (leaf = next_on(&walk, &beam, local.length));) {
        WuTriangleWalk triangles;
        WuBox box = surface->heights ? part_within(&local, wu_bvh_box(leaf), beam.slack[0]) : wu_bvh_box(leaf);
        for (wu_triangles_walk_leaf(surface, leaf, box, &triangles); wu_triangles_next(&triangles);)
            if (hit_triangle(&local, triangles.triangle, solid->one_way || surface->heights, &hit.normal))
                hit.distance = local.length;
    }
    level = wu_outline_outward(&solid->outline, wu_level(hit.normal));
    hit.normal = wu_vec3(level.x, hit.normal.y, level.y);
    return hit;
}

static WuSolidHit hit_prism(const WuRay *ray, const WuSolidRecord *solid) {
    WuSolidHit hit = {solid, INFINITY, {0, 0, 0}};
    if (!solid->one_way) hit.distance = wu_prism_entry(ray, &solid->outline, solid->bottom, solid->top);
    else if (ray->direction.y < 0) hit.distance = wu_prism_entry(ray, &solid->outline, solid->top, solid->top);
    return hit;
}

WuSolidHit wu_solids_cast(const WuSolids *solids, const WuRay *whole, bool surfaces_only) {
    WuRay ray = *whole;
    WuSolidHit first = {.distance = ray.length};
    Beam beam = beam_of(&ray);
    WuBvhWalk walk;
    wu_bvh_begin(&walk, solids->tree.nodes.items, solids->tree.root);
    for (const WuBvhNode *leaf; (leaf = next_on(&walk, &beam, ray.length));) {
        const WuSolidRecord *solid = &solids->records.items[leaf->right];
        if (wu_same(solid->owner, ray.ignore) ||
            (!wu_is_null(ray.ignore) && wu_same(solid->follows, ray.ignore)) ||
            (surfaces_only && !solid->surface))
            continue;
        WuSolidHit hit = solid->surface ? hit_surface(&ray, solid) : hit_prism(&ray, solid);
        if (hit.distance > ray.length ||
            (first.solid && hit.distance == ray.length && first.solid->node < solid->node))
            continue;
        first = hit;
        ray.length = hit.distance;
    }
    if (first.solid && !first.solid->surface)
        first.normal = wu_prism_normal(whole, first.distance, &first.solid->outline, first.solid->bottom,
                                       first.solid->top);
    return first;
}
