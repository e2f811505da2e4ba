/* Bounding volume hierarchies. The solids are in one that changes, and each surface has a fixed one over its
 * triangles. The shape of the first depends on its history, so no result may depend on the order of a walk. */
#ifndef WU_BODY_BVH_H
#define WU_BODY_BVH_H

#include "base/heap.h"
#include "body/box.h"
#include "body/lanes.h"

typedef struct WuBvhNode {
    WuVec3 low;
    uint32_t left; /* 0 in a leaf. */
    WuVec3 high;
    uint32_t right; /* In a leaf, its item. */
    union {
        struct { /* In a tree that changes. */
            uint32_t parent, levels;
        };
        struct { /* In a fixed tree: the worst of all that is in the node. */
            float grade, headroom;
        };
        uint32_t layers; /* In a fixed tree of bodies: those of all that are in the node. */
    };
} WuBvhNode;

typedef struct WuBvh {
    WU_ARRAY(WuBvhNode) nodes; /* Node 0 is never used. */
    uint32_t root, first_free;
} WuBvh;

/* Makes room for this many leaves, after which insertions can't fail. False if memory runs out. */
bool wu_bvh_reserve(WuHeap *heap, WuBvh *tree, uint32_t leaves);
/* Returns the new leaf. */
uint32_t wu_bvh_insert(WuBvh *tree, WuBox box, uint32_t item);
void wu_bvh_remove(WuBvh *tree, uint32_t leaf);

/* Makes a fixed tree in an array of 2 * `leaves` nodes, whose second half holds the leaves. Its root is node 1.
 */
void wu_bvh_build(WuBvhNode *nodes, uint32_t leaves);
/* Passes the leaves' grades and headroom up a fixed tree. */
void wu_bvh_sum_up(WuBvhNode *nodes, uint32_t leaves);

/* Siblings differ by at most three levels, which keeps a tree of 2^32 leaves under 70. */
#define WU_BVH_MOST_LEVELS 72

typedef struct WuBvhWalk {
    const WuBvhNode *nodes;
    uint32_t waiting;
    uint32_t stack[WU_BVH_MOST_LEVELS];
} WuBvhWalk;

WU_INLINE void wu_bvh_begin(WuBvhWalk *walk, const WuBvhNode *nodes, uint32_t root) {
    walk->nodes = nodes;
    walk->stack[0] = root;
    walk->waiting = root != 0;
}

/* NULL at the end. The walk goes into a node only if it is then opened. */
WU_INLINE const WuBvhNode *wu_bvh_next(WuBvhWalk *walk) {
    return walk->waiting ? &walk->nodes[walk->stack[--walk->waiting]] : NULL;
}

WU_INLINE void wu_bvh_open(WuBvhWalk *walk, const WuBvhNode *node) {
    walk->stack[walk->waiting++] = node->right;
    walk->stack[walk->waiting++] = node->left;
}

static inline WuBox wu_bvh_box(const WuBvhNode *node) { return (WuBox){node->low, node->high}; }

/* A box as two vectors, to test nodes against. */
typedef struct WuBoxLanes {
    WuLanes low, high;
} WuBoxLanes;

WU_INLINE WuBoxLanes wu_box_lanes(WuBox box) {
    return (WuBoxLanes){{box.low.x, box.low.y, box.low.z, 0}, {box.high.x, box.high.y, box.high.z, 0}};
}

WU_INLINE bool wu_bvh_meets(const WuBvhNode *node, WuBoxLanes box) {
    WuLanes low = wu_lanes_load(node), high = wu_lanes_load((const char *)node + offsetof(WuBvhNode, high));
    return (wu_mask_bits((low <= box.high) & (box.low <= high)) & 7) == 7;
}

/* The next leaf that meets a box, or NULL. */
WU_INLINE const WuBvhNode *wu_bvh_next_in(WuBvhWalk *walk, WuBoxLanes box) {
    for (const WuBvhNode *node; (node = wu_bvh_next(walk));) {
        if (!wu_bvh_meets(node, box)) continue;
        if (!node->left) return node;
        wu_bvh_open(walk, node);
    }
    return NULL;
}

#endif
