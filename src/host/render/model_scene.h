/* A model while it is converted from assimp's scene. */
#ifndef WU_RENDER_MODEL_SCENE_H
#define WU_RENDER_MODEL_SCENE_H

#include "model_image.h"
#include "prefab.h"
#include <assimp/scene.h>

#define WU_MAX_MODEL_NODES 4096

typedef struct WuModelNode {
    const struct aiNode *node;
    uint32_t joint;
    bool own; /* Otherwise `joint` is the nearest above it. */
    WuMatrix at_rest;
} WuModelNode;

typedef struct WuModelImage {
    struct aiString name;
    WuModelTexture *decoded;
} WuModelImage;

typedef struct WuModelScene {
    WuModelImport *import;
    const struct aiScene *scene;
    WuPrefabBuilder *builder;
    WU_LIST(WuModelNode) nodes;
    WU_LIST(WuModelImage) images;
    WuProblem cause; /* Set by each call that returns false. */
} WuModelScene;

typedef struct WuModelMaterial {
    WuColor color; /* Linear. */
    float glow, gloss;
    const WuTexture *texture;
    struct aiUVTransform mapping;
    uint32_t uv_channel;
    bool translucent, cut_out, two_sided;
} WuModelMaterial;

WuModelImporter wu_import_scene;

static inline WuVec3 wu_model_vector(struct aiVector3D v) { return wu_vec3(v.x, v.y, v.z); }
WuMatrix wu_model_matrix(const struct aiMatrix4x4 *m);
/* NULL if none has that name. */
const WuModelNode *wu_model_node(const WuModelScene *model, const struct aiString *name);
bool wu_model_add_meshes(WuModelScene *model);
bool wu_model_material(WuModelScene *model, uint32_t index, WuModelMaterial *material);

#endif
