/* A model's nodes, meshes and clips, put into a prefab. */
#ifndef WU_PREFAB_NODES_H
#define WU_PREFAB_NODES_H

#include "builder.h"

/* What a prefab asks of a node. */
enum {
    WU_NODE_NAMED = 1, /* It must be a joint. */
    WU_NODE_HIDDEN = 2,
    WU_NODE_MOVED = 4, /* By the prefab's own clips, through an unnamed joint above it: see wu_builder_pivot. */
    WU_NODE_LEFT_OUT = 8,
};

/* How large the prefab will make the model, which its levels of detail go by: a height, or failing that a
 * scale. */
typedef struct WuModelSize {
    float height, scale;
} WuModelSize;

/* Adds the node `top` and those below it in that node's own space, or all for WU_MODEL_NONE, and measures the
 * prefab. `marks` has a byte for each node. False, with a cause that names no file, on failure. */
bool wu_builder_add_nodes(WuPrefabBuilder *builder, const WuModel *model, uint32_t top, const uint8_t *marks,
                          WuModelSize size, WuProblem *cause);
/* Once the model is placed: the joint above a moved node, put at the node with the prefab's own axes and in
 * metres. A clip moves it as it would any part, whatever the file's units and whatever else moves the node. */
uint32_t wu_builder_pivot(WuPrefabBuilder *builder, uint32_t joint);

#endif
