/* The nearest body, when cells are a poor way to find it: each soldier of one army asks for the nearest of
 * another, and a circle that reaches the enemy holds all his own side. A tree that knows the layers under each
 * node goes straight there. It is made only when the searches since the last build have cost as much as it
 * will. */
#include "body/search.h"

/* Bodies that a search may look at for free, and what the tree costs for each member, in the same unit. */
enum { USUAL_WORK = 32, WORK_OF_A_LEAF = 16 };

void wu_far_consider(const WuWorld *world, uint32_t tier, uint32_t looked_at) {
    const WuSpace *space = world->space;
    WuGrid *grid = &world->space->grids[tier];
    uint32_t leaves = grid->entries.count;
    if (looked_at <= USUAL_WORK || grid->far.count) return;
    grid->far_work += looked_at - USUAL_WORK;
    if (!leaves || grid->far_work < WORK_OF_A_LEAF * leaves ||
        !wu_array_reserve(world->heap, &grid->far, 2 * leaves))
        return;
    WuBvhNode *nodes = grid->far.items;
    for (uint32_t i = 0; i < leaves; i++) {
        const WuEntry *entry = &grid->entries.items[i];
        WuVec3 point = {entry->x, 0, entry->z};
        nodes[leaves + i] =
            (WuBvhNode){.low = point,
                        .high = point,
                        .right = entry->index,
                        .layers = wu_place_body(space, &space->places.items[entry->index])->layers};
    }
    wu_bvh_build(nodes, leaves);
    for (WuBvhNode *node = nodes + leaves - 1; node > nodes; node--)
        node->layers = nodes[node->left].layers | nodes[node->right].layers;
    grid->far.count = 2 * leaves;
}

WU_INLINE float distance_to(const WuBvhNode *node, WuVec2 center, uint32_t layers) {
    return node->layers & layers ? wu_rectangle_distance(wu_box_footprint(wu_bvh_box(node)), center) : INFINITY;
}

void wu_far_search(const WuWorld *world, uint32_t tier, WuVec2 center, uint32_t layers, const float *reach,
                   WuInspection *look, void *search) {
    const WuGrid *grid = &world->space->grids[tier];
    uint32_t filed = (uint32_t)WU_PLACE_IN << tier, filed_or_loose = filed | (uint32_t)WU_PLACE_LOOSE << tier;
    float slack = wu_grid_slack(grid);
    WuBvhWalk walk;
    wu_bvh_begin(&walk, grid->far.items, 1);
    for (const WuBvhNode *node; (node = wu_bvh_next(&walk));) {
        float distance = distance_to(node, center, layers);
        /* The nearer child first, so that the reach soon shrinks. */
        while (distance <= *reach + slack && node->left) {
            float left = distance_to(&walk.nodes[node->left], center, layers),
                  right = distance_to(&walk.nodes[node->right], center, layers);
            if (wu_max(left, right) <= *reach + slack)
                walk.stack[walk.waiting++] = left < right ? node->right : node->left;
            distance = wu_min(left, right);
            node = &walk.nodes[left < right ? node->left : node->right];
        }
        uint32_t indices[1 + WU_LANES] = {node->right};
        if (distance <= *reach + slack &&
            (world->space->places.items[node->right].flags & filed_or_loose) == filed)
            look(search, indices, 1);
    }
}
