#include "body/bvh.h"

enum { MOST_IMBALANCE = 3 };

/* Half the surface, which is in proportion to the chance that a search meets the box. The added metre keeps
 * flat and thin boxes from all costing nothing. */
static float cost_of(WuBox box) {
    WuVec3 size = wu_add(wu_subtract(box.high, box.low), wu_vec3(1, 1, 1));
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static WuBox both(const WuBvhNode *a, const WuBvhNode *b) {
    return wu_box_joined(wu_bvh_box(a), wu_bvh_box(b));
}

static void fit(WuBvhNode *nodes, WuBvhNode *node) {
    WuBox box = both(&nodes[node->left], &nodes[node->right]);
    node->low = box.low;
    node->high = box.high;
}

static uint32_t levels_over(uint32_t a, uint32_t b) { return 1 + (a > b ? a : b); }
static uint32_t imbalance(uint32_t a, uint32_t b) { return a > b ? a - b : b - a; }

static void adopt(WuBvhNode *nodes, uint32_t index) {
    WuBvhNode *node = &nodes[index];
    fit(nodes, node);
    node->levels = levels_over(nodes[node->left].levels, nodes[node->right].levels);
    nodes[node->left].parent = nodes[node->right].parent = index;
}

/* Swaps a child with one of its sibling's children, where that makes the boxes smaller and keeps the balance,
 * or where the balance has been lost. */
static void rotate(WuBvhNode *nodes, uint32_t index) {
    uint32_t *children[] = {&nodes[index].left, &nodes[index].right};
    uint32_t *best_child = NULL, *best_nephew = NULL, best_sibling = 0;
    bool lost = imbalance(nodes[*children[0]].levels, nodes[*children[1]].levels) > MOST_IMBALANCE;
    float best = lost ? -INFINITY : 0;
    for (uint32_t side = 0; side < 2; side++) {
        WuBvhNode *child = &nodes[*children[side]], *sibling = &nodes[*children[1 - side]];
        uint32_t *nephews[] = {&sibling->left, &sibling->right};
        for (uint32_t i = 0; i < 2 && sibling->left; i++) {
            const WuBvhNode *rising = &nodes[*nephews[i]], *staying = &nodes[*nephews[1 - i]];
            bool balanced =
                imbalance(child->levels, staying->levels) <= MOST_IMBALANCE &&
                imbalance(rising->levels, levels_over(child->levels, staying->levels)) <= MOST_IMBALANCE;
            float gain = cost_of(wu_bvh_box(sibling)) - cost_of(both(child, staying));
            if (!balanced || gain <= best) continue;
            best = gain;
            best_child = children[side], best_nephew = nephews[i], best_sibling = *children[1 - side];
        }
    }
    if (!best_child) return;
    uint32_t sinking = *best_child;
    *best_child = *best_nephew;
    *best_nephew = sinking;
    adopt(nodes, best_sibling);
}

/* Puts `node` where `old` was under `parent`, and mends the way up to the root. */
static void replace(WuBvh *tree, uint32_t parent, uint32_t old, uint32_t node) {
    WuBvhNode *nodes = tree->nodes.items;
    nodes[node].parent = parent;
    if (!parent) tree->root = node;
    else if (nodes[parent].left == old) nodes[parent].left = node;
    else nodes[parent].right = node;
    for (; parent; parent = nodes[parent].parent) {
        rotate(nodes, parent);
        adopt(nodes, parent);
    }
}

static uint32_t take_node(WuBvh *tree) {
    uint32_t node = tree->first_free;
    if (!node) return ++tree->nodes.count;
    tree->first_free = tree->nodes.items[node].parent;
    return node;
}

static void give_node(WuBvh *tree, uint32_t node) {
    tree->nodes.items[node].parent = tree->first_free;
    tree->first_free = node;
}

bool wu_bvh_reserve(WuHeap *heap, WuBvh *tree, uint32_t leaves) {
    return wu_array_reserve(heap, &tree->nodes, 2 * leaves + 1);
}

/* What a search would pay for the leaf being in or beside a node, at the least. */
static float cost_under(const WuBvhNode *node, const WuBvhNode *leaf) {
    float joined = cost_of(both(node, leaf));
    return node->left ? joined - cost_of(wu_bvh_box(node)) + cost_of(wu_bvh_box(leaf)) : joined;
}

static float offset_from(const WuBvhNode *node, const WuBvhNode *leaf) {
    return wu_distance(wu_add(node->low, node->high), wu_add(leaf->low, leaf->high));
}

uint32_t wu_bvh_insert(WuBvh *tree, WuBox box, uint32_t item) {
    WuBvhNode *nodes = tree->nodes.items;
    uint32_t leaf = take_node(tree), sibling = tree->root;
    nodes[leaf] = (WuBvhNode){.low = box.low, .high = box.high, .right = item};
    if (!sibling) return tree->root = leaf;
    while (nodes[sibling].left) {
        const WuBvhNode *left = &nodes[nodes[sibling].left], *right = &nodes[nodes[sibling].right];
        float lean = cost_under(left, &nodes[leaf]) - cost_under(right, &nodes[leaf]);
        if (lean == 0) lean = offset_from(left, &nodes[leaf]) - offset_from(right, &nodes[leaf]);
        sibling = lean < 0 ? nodes[sibling].left : nodes[sibling].right;
    }
    uint32_t pair = take_node(tree), parent = nodes[sibling].parent;
    nodes[pair] = (WuBvhNode){.left = sibling, .right = leaf};
    adopt(nodes, pair);
    replace(tree, parent, sibling, pair);
    return leaf;
}

void wu_bvh_remove(WuBvh *tree, uint32_t leaf) {
    const WuBvhNode *nodes = tree->nodes.items;
    uint32_t pair = nodes[leaf].parent;
    if (pair) {
        replace(tree, nodes[pair].parent, pair,
                nodes[pair].left == leaf ? nodes[pair].right : nodes[pair].left);
        give_node(tree, pair);
    } else {
        tree->root = 0;
    }
    give_node(tree, leaf);
}

static float middle_along(const WuBvhNode *node, WuVec3 axis) {
    return wu_dot(wu_add(node->low, node->high), axis);
}

/* Hoare's selection: afterwards no leaf before `middle` is further along the axis than one after it. */
static void split(WuBvhNode *nodes, int32_t first, int32_t last, int32_t middle, WuVec3 axis) {
    for (uint32_t noise = 1; first < last;) {
        /* Meshes come in every kind of order, and no order is slow with pivots from all over. */
        noise = noise * 0x9E3779B1u + 1;
        float pivot =
            middle_along(&nodes[first + (int32_t)((noise >> 8) % (uint32_t)(last - first + 1))], axis);
        int32_t up = first, down = last;
        while (up <= down) {
            while (middle_along(&nodes[up], axis) < pivot) up++;
            while (middle_along(&nodes[down], axis) > pivot) down--;
            if (up > down) break;
            WuBvhNode kept = nodes[up];
            nodes[up++] = nodes[down];
            nodes[down--] = kept;
        }
        if (middle <= down) last = down;
        else if (middle >= up) first = up;
        else return;
    }
}

/* Parents come before their children, and `used` counts them. */
static uint32_t build_range(WuBvhNode *nodes, uint32_t first, uint32_t count, uint32_t *used) {
    if (count == 1) return first;
    WuBox middles = WU_NO_BOX;
    for (const WuBvhNode *leaf = nodes + first; leaf < nodes + first + count; leaf++)
        middles = wu_box_joined(middles, (WuBox){wu_add(leaf->low, leaf->high), wu_add(leaf->low, leaf->high)});
    WuVec3 size = wu_subtract(middles.high, middles.low);
    WuVec3 axis = size.x >= size.y && size.x >= size.z ? wu_vec3(1, 0, 0)
                  : size.z >= size.y                   ? wu_vec3(0, 0, 1)
                                                       : wu_vec3(0, 1, 0);
    split(nodes, (int32_t)first, (int32_t)(first + count - 1), (int32_t)(first + count / 2), axis);
    uint32_t index = ++*used;
    nodes[index].left = build_range(nodes, first, count / 2, used);
    nodes[index].right = build_range(nodes, first + count / 2, count - count / 2, used);
    fit(nodes, &nodes[index]);
    return index;
}

void wu_bvh_build(WuBvhNode *nodes, uint32_t leaves) {
    uint32_t used = 0;
    build_range(nodes, leaves, leaves, &used);
}

void wu_bvh_sum_up(WuBvhNode *nodes, uint32_t leaves) {
    for (WuBvhNode *node = nodes + leaves - 1; node > nodes; node--) {
        node->grade = wu_max(nodes[node->left].grade, nodes[node->right].grade);
        node->headroom = wu_min(nodes[node->left].headroom, nodes[node->right].headroom);
    }
}
