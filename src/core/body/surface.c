/* Walks through the triangles of either kind of surface. */
#include "body/surface.h"

void wu_triangles_walk(const WuSurface *surface, WuBox box, WuTriangleWalk *walk) {
    walk->surface = surface;
    walk->box = box;
    walk->grade = walk->headroom = -1;
    walk->at_border = false;
    walk->row = walk->bottom = 0;
    wu_bvh_begin(&walk->tree, surface->nodes, 1);
}

void wu_triangles_walk_leaf(const WuSurface *surface, const WuBvhNode *leaf, WuBox box, WuTriangleWalk *walk) {
    wu_triangles_walk(surface, box, walk);
    wu_bvh_begin(&walk->tree, surface->nodes, (uint32_t)(leaf - surface->nodes));
}

/* The cell of a patch that is nearest to a distance from the field's low side. */
static uint32_t cell_at(float distance, float density, uint32_t first, uint32_t heights) {
    uint32_t past = first + WU_PATCH < heights - 1 ? first + WU_PATCH : heights - 1;
    return (uint32_t)wu_clamp(distance * density, (float)first, (float)past - 1);
}

static void enter_patch(WuTriangleWalk *walk, uint32_t first_cell) {
    const WuSurface *field = walk->surface;
    uint32_t column = first_cell % field->columns, row = first_cell / field->columns;
    walk->left = 2 * cell_at(walk->box.low.x + field->half.x, field->density.x, column, field->columns);
    walk->right = 2 * cell_at(walk->box.high.x + field->half.x, field->density.x, column, field->columns) + 2;
    walk->row = cell_at(walk->box.low.z + field->half.y, field->density.y, row, field->rows);
    walk->bottom = cell_at(walk->box.high.z + field->half.y, field->density.y, row, field->rows) + 1;
    walk->next = walk->left;
}

WU_INLINE bool is_plain(const WuTriangleWalk *walk, const WuBvhNode *node) {
    if (node->grade > walk->grade || node->headroom <= walk->headroom) return false;
    if (!walk->at_border) return true;
    const WuSurface *field = walk->surface;
    return wu_max(-node->low.x, node->high.x) < field->half.x - field->cell.x / 2 &&
           wu_max(-node->low.z, node->high.z) < field->half.y - field->cell.y / 2;
}

static const WuBvhNode *next_leaf(WuTriangleWalk *walk) {
    WuBoxLanes box = wu_box_lanes(walk->box);
    for (const WuBvhNode *node; (node = wu_bvh_next(&walk->tree));) {
        if (!wu_bvh_meets(node, box) || is_plain(walk, node)) continue;
        if (!node->left) return node;
        wu_bvh_open(&walk->tree, node);
    }
    return NULL;
}

bool wu_triangles_next(WuTriangleWalk *walk) {
    const WuSurface *surface = walk->surface;
    while (walk->row >= walk->bottom) {
        const WuBvhNode *leaf = next_leaf(walk);
        if (!leaf) return false;
        if (surface->heights) {
            enter_patch(walk, leaf->right);
            continue;
        }
        walk->index = leaf->right;
        walk->triangle = &surface->triangles[walk->index];
        return true;
    }
    walk->index = 2 * walk->row * surface->columns + walk->next;
    walk->made = wu_heights_triangle(surface, walk->index);
    walk->triangle = &walk->made;
    if (++walk->next >= walk->right) walk->next = walk->left, walk->row++;
    return true;
}

/* Both triangles of a cell start at their right angle, so edge 0 runs along x, 1 is the diagonal and 2 runs
 * along z. The triangles across them are all of the other kind. */
static uint32_t field_neighbour(const WuSurface *field, uint32_t index, uint32_t edge) {
    uint32_t column = index / 2 % field->columns, row = index / 2 / field->columns, step = index & 1 ? 1 : -1u;
    if (edge == 0) row += step;
    if (edge == 2) column += step;
    if (column >= field->columns - 1 || row >= field->rows - 1) return 0;
    return 2 * (row * field->columns + column) + (~index & 1) + 1;
}

float wu_triangles_beyond(const WuTriangleWalk *walk, uint32_t edge) {
    const WuSurface *surface = walk->surface;
    uint32_t neighbour = surface->heights ? field_neighbour(surface, walk->index, edge)
                                          : walk->triangle->corners[edge].neighbour;
    if (!neighbour) return INFINITY;
    return surface->heights ? wu_heights_triangle(surface, neighbour - 1).grade
                            : surface->triangles[neighbour - 1].grade;
}

void wu_crossings_walk(const WuSurface *surface, WuVec2 point, float bottom, float top, WuCrossingWalk *walk) {
    walk->point = point;
    wu_triangles_walk(surface, wu_box_over((WuRectangle){point, point}, bottom, top), &walk->triangles);
}

bool wu_crossings_next(WuCrossingWalk *walk) {
    const WuSurface *surface = walk->triangles.surface;
    WuVec2 point = walk->point;
    if (surface->heights) {
        if (!wu_bvh_next(&walk->triangles.tree) || fabsf(point.x) > surface->half.x ||
            fabsf(point.y) > surface->half.y)
            return false;
        WuMask index;
        float height = wu_heights_at(surface, wu_lanes(point.x), wu_lanes(point.y), &index)[0];
        WuTriangle triangle = wu_heights_triangle(surface, (uint32_t)index[0]);
        walk->at = (WuCrossing){height, triangle.grade, triangle.gradient, (uint32_t)index[0]};
        return true;
    }
    while (wu_triangles_next(&walk->triangles)) {
        const WuTriangle *triangle = walk->triangles.triangle;
        walk->at = (WuCrossing){0, triangle->grade, triangle->gradient, walk->triangles.index};
        if (wu_triangle_height(triangle, point, &walk->at.height)) return true;
    }
    return false;
}
