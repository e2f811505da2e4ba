/* Making a mesh: its tree, which triangles share an edge, and how much room there is above each. */
#include "body/surface.h"

/* In a fan or a heap, every triangle is near every other. One that has more than this many round it is left
 * with open edges and no headroom, which only makes bodies take more care there. */
enum { MOST_COMPARED = 256 };

WuSurface *wu_mesh_begin(WuHeap *heap, uint32_t triangles) {
    WuSurface *mesh =
        wu_heap_allocate(heap, sizeof *mesh + (size_t)triangles * (sizeof(WuTriangle) + 2 * sizeof(WuBvhNode)),
                         WU_BLOCK_CONSTANT);
    if (!mesh) return NULL;
    *mesh = (WuSurface){.triangles = (WuTriangle *)(mesh + 1), .count = triangles};
    mesh->nodes = (WuBvhNode *)(mesh->triangles + triangles);
    return mesh;
}

static bool same_point(WuVec3 a, WuVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/* Corners are in one order as seen from above, so a triangle that goes on from an edge has it backwards. One
 * that folds back over it doesn't. */
static void join(const WuSurface *mesh, WuTriangle *triangle, uint32_t other_index) {
    const WuTriangle *other = &mesh->triangles[other_index];
    for (uint32_t edge = 0; edge < 3; edge++) {
        WuCorner *corner = &triangle->corners[edge];
        if (corner->neighbour && mesh->triangles[corner->neighbour - 1].grade <= other->grade) continue;
        for (uint32_t i = 0; i < 3; i++)
            if (same_point(corner->point, other->corners[(i + 1) % 3].point) &&
                same_point(triangle->corners[(edge + 1) % 3].point, other->corners[i].point))
                corner->neighbour = other_index + 1;
    }
}

/* Whether, seen from above, an edge of one has all of the other outside it or on it. */
static bool is_parted_by(const WuTriangle *triangle, const WuTriangle *other) {
    for (uint32_t edge = 0; edge < 3; edge++) {
        WuVec3 from = triangle->corners[edge].point, to = triangle->corners[(edge + 1) % 3].point;
        float inside = 0;
        for (uint32_t i = 0; i < 3; i++)
            inside = wu_max(inside, wu_edge_side(from, to, wu_level(other->corners[i].point)));
        if (inside <= 1e-4f * wu_distance(from, to)) return true;
    }
    return false;
}

static void compare_with_others(const WuSurface *mesh, const WuBvhNode *leaf) {
    WuTriangle *triangle = &mesh->triangles[leaf->right];
    WuBoxLanes above =
        wu_box_lanes(wu_box_over(wu_box_footprint(wu_bvh_box(leaf)), leaf->low.y - 0.01f, INFINITY));
    WuBvhWalk walk;
    wu_bvh_begin(&walk, mesh->nodes, 1);
    uint32_t compared = 0;
    for (const WuBvhNode *node; compared < MOST_COMPARED && (node = wu_bvh_next_in(&walk, above)); compared++) {
        const WuTriangle *other = &mesh->triangles[node->right];
        if (node == leaf || other->grade == INFINITY) continue;
        join(mesh, triangle, node->right);
        if (!is_parted_by(triangle, other) && !is_parted_by(other, triangle))
            triangle->headroom = wu_min(triangle->headroom, wu_max(node->low.y - leaf->high.y, 0));
    }
    if (compared == MOST_COMPARED) triangle->headroom = 0;
}

void wu_mesh_finish(WuSurface *mesh) {
    WuBvhNode *leaves = mesh->nodes + mesh->count;
    for (uint32_t i = 0; i < mesh->count; i++) {
        WuBox box = wu_triangle_box(&mesh->triangles[i]);
        leaves[i] = (WuBvhNode){.low = box.low, .high = box.high, .right = i};
    }
    wu_bvh_build(mesh->nodes, mesh->count);
    for (WuBvhNode *leaf = leaves; leaf < leaves + mesh->count; leaf++) {
        const WuTriangle *triangle = &mesh->triangles[leaf->right];
        if (triangle->grade < INFINITY) compare_with_others(mesh, leaf);
        mesh->steepest = wu_max(mesh->steepest, triangle->grade);
        leaf->headroom = triangle->headroom;
        leaf->grade = triangle->grade;
        for (uint32_t edge = 0; edge < 3; edge++) {
            uint32_t neighbour = triangle->corners[edge].neighbour;
            leaf->grade = wu_max(leaf->grade, neighbour ? mesh->triangles[neighbour - 1].grade : INFINITY);
        }
    }
    wu_bvh_sum_up(mesh->nodes, mesh->count);
}
