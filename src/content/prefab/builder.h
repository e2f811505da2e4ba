/* A prefab while it is being put together, by the JSON reader or a model importer. */
#ifndef WU_PREFAB_BUILDER_H
#define WU_PREFAB_BUILDER_H

#include "../file.h"
#include "../list.h"
#include <windup/prefab.h>

#define WU_MAX_PREFAB_VERTICES 2000000
#define WU_MAX_PREFAB_KEYS 4000000
#define WU_MAX_CLIP_SECONDS 3600
#define WU_SHORTEST_MODEL_CLIP 0.001f
#define WU_MODEL_REACH 1e7f /* No vertex of a model is this far from its origin. */
#define WU_EVERY_LEVEL ((1u << WU_DETAIL_COUNT) - 1)

typedef struct WuMeshBuilder {
    WuMesh style;    /* Its texture, pattern and flags. */
    uint32_t levels; /* A bit for each level of detail that draws it. */
    WU_LIST(WuVertex) vertices;
    WU_LIST(uint32_t) indices;
} WuMeshBuilder;

/* Vertices are in the prefab's space, with every joint at rest. */
typedef struct WuPrefabBuilder {
    WuPrefab prefab;
    WuJoint joints[WU_MAX_JOINTS];
    WuMatrix at_rest[WU_MAX_JOINTS]; /* From each joint's space to the prefab's. */
    WU_LIST(WuClip) clips;
    WU_LIST(WuEmitter) emitters;
    WU_LIST(WuLight) lights;
    WU_LIST(WuMeshBuilder) meshes;
    WU_LIST(char *) blocks;
    size_t vertex_count, key_count;
} WuPrefabBuilder;

/* What an importer is given. It adds the model's nodes below joint 0, its meshes and its clips. */
typedef struct WuModelImport {
    const char *path;
    WuPrefabBuilder *builder;
    bool keeps_files; /* Of its images, for the packer. */
    size_t texels;    /* In its images so far. */
} WuModelImport;

/* The path of a file that another names, which counts from that one's folder. */
bool wu_path_beside(char path[WU_PATH_SIZE], const char *file, const char *name, WuProblem *problem);

/* Calls that return a pointer give NULL if memory runs out. wu_prefab_free(&builder->prefab) frees a builder.
 */
WuPrefabBuilder *wu_builder_create(void);
/* Zeroed memory, and a copy of a name cut to the longest allowed, that last as long as the prefab. */
void *wu_builder_allocate(WuPrefabBuilder *builder, size_t count, size_t size);
const char *wu_builder_name(WuPrefabBuilder *builder, const char *name);
/* Fills in `unbind`. The new joint's index, or 0 if there are too many. */
uint32_t wu_builder_add_joint(WuPrefabBuilder *builder, WuJoint joint);
/* The mesh of that style in those levels, with room for so many more vertices and indices. */
WuMeshBuilder *wu_builder_mesh(WuPrefabBuilder *builder, WuMesh style, uint32_t levels, uint32_t vertices,
                               uint32_t indices);
/* Adds triangles whose vertices are about to be added. `mirrored` turns them over. */
void wu_mesh_add_triangles(WuMeshBuilder *mesh, const uint32_t *indices, uint32_t count, bool mirrored);
/* The matrix that turns normals as `matrix` turns surfaces. */
WuMatrix wu_normal_matrix(const WuMatrix *matrix);
void wu_color_bytes(WuColor color, uint8_t *bytes, size_t count);

/* Sets the prefab's box from the vertices so far. */
void wu_builder_measure(WuPrefabBuilder *builder);
/* Moves all that has been added. */
void wu_builder_transform(WuPrefabBuilder *builder, const WuMatrix *transform);
/* Makes `prefab` whole. A `shadow` below 0 is measured. False if memory runs out. */
bool wu_builder_finish(WuPrefabBuilder *builder, float shadow);

#endif
