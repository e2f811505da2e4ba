/* A model file as plain data, whether it was glTF, FBX or packed. Prefabs and scenes are built from this. */
#ifndef WU_MODEL_MODEL_H
#define WU_MODEL_MODEL_H

#include "../file.h"
#include "../list.h"
#include <stdatomic.h>
#include <windup/prefab.h>

#define WU_MAX_MODEL_BYTES (256 * WU_MEGABYTE)
#define WU_MAX_MODEL_NODES 16384
#define WU_MAX_MODEL_DEPTH 200
#define WU_MAX_MODEL_BONES 256
#define WU_MAX_MODEL_SURFACES 65536
#define WU_MAX_MODEL_IMAGES 4096
#define WU_MAX_MODEL_TRIANGLES 8000000
#define WU_MAX_PREFAB_VERTICES 2000000
#define WU_MAX_PREFAB_KEYS 4000000
#define WU_MAX_CLIP_SECONDS 3600
#define WU_SHORTEST_MODEL_CLIP 0.001f
#define WU_MODEL_REACH 1e7f /* No vertex of a model is this far from its origin. */
#define WU_MODEL_LEVELS 20
#define WU_MODEL_NONE UINT32_MAX

typedef struct WuModelNode {
    const char *name;   /* "" if it has none. Several may share one. */
    const char *extras; /* A glTF node's `extras` as JSON text, for wu_json_open_text; else "". */
    uint32_t parent;    /* Parents come before their children. */
    uint32_t mesh, skin;
    WuTransform rest; /* Within its parent. */
    WuMatrix placing; /* From its space to the model's, at rest. */
} WuModelNode;

/* One version of a surface. Vertices are in the node's space, and a skinned one's joints count in its skin. */
typedef struct WuModelLevel {
    WuMesh mesh;
    float error; /* How far it strays from the first level. */
    bool rough;  /* Its image has become vertex colours, which will do only from afar. */
} WuModelLevel;

/* The triangles of a mesh that have one material. The first level is the file's own. */
typedef struct WuModelSurface {
    WuModelLevel levels[WU_MODEL_LEVELS];
    uint32_t level_count;
} WuModelSurface;

/* A run of the model's surfaces. Several nodes may show one mesh. */
typedef struct WuModelMesh {
    uint32_t first, count;
} WuModelMesh;

typedef struct WuModelBone {
    uint32_t node;
    WuMatrix unbind; /* From the mesh's space to the node's. */
} WuModelBone;

typedef struct WuModelSkin {
    const WuModelBone *bones;
    uint32_t bone_count;
} WuModelSkin;

/* What each texture of a model's meshes is the first member of. */
typedef struct WuModelImage {
    WuTexture texture;   /* The importer decodes it. */
    const char *name;    /* For messages. */
    const uint8_t *file; /* PNG or JPEG. */
    uint32_t size, index;
    bool translucent;
} WuModelImage;

/* A node, mesh or skin that isn't there is WU_MODEL_NONE. */
typedef struct WuModel {
    const char *path;
    const char *extras; /* Of its glTF scene. */
    WU_LIST(WuModelNode) nodes;
    WU_LIST(WuModelMesh) meshes;
    WU_LIST(WuModelSurface) surfaces;
    WU_LIST(WuModelSkin) skins;
    WU_LIST(WuModelImage *) images;
    WU_LIST(WuClip) clips;       /* A track's `joint` is a node. */
    WU_LIST(const char *) files; /* All that it was read from or names, its own first. */
    char left_out[400];          /* What it has that won't be drawn, as a list in words; or "". */

    WuProblem cause; /* While it is read: why a call failed. It names no file. */
    WU_LIST(char *) blocks;
    size_t vertex_count, index_count, key_count;
    atomic_uint holders;
} WuModel;

/* What reads model files. The host has one: wu_import_model in render/model.h. NULL, with the problem, on
 * failure. The caller holds the model. */
typedef WuModel *WuModelImporter(const char *path, WuProblem *problem);

/* A model lasts until all who hold it have let go, on any thread. A prefab holds those that it is made of. */
void wu_model_hold(WuModel *model);
void wu_model_release(WuModel *model);

#endif
