/* A prefab while it is being put together, from JSON or from a model. */
#ifndef WU_PREFAB_BUILDER_H
#define WU_PREFAB_BUILDER_H

#include "../file.h"
#include "../list.h"
#include "../model/model.h"
#include <windup/prefab.h>

/* In a mesh's `levels` there is a bit for each level of detail, and then one for each level of the spare
 * meshes. A number above those keeps it apart from others that are like it. */
#define WU_LEVEL_BITS (2 * WU_DETAIL_COUNT)

typedef struct WuMeshBuilder {
    WuMesh style;    /* Its texture, pattern and flags. */
    uint32_t levels; /* Those that draw it. */
    WU_LIST(WuVertex) vertices;
    WU_LIST(uint32_t) indices;
} WuMeshBuilder;

/* Vertices are in the prefab's space, with every joint at rest. A joint that rests at no size is taken as
 * whole. */
typedef struct WuPrefabBuilder {
    WuPrefab prefab;
    WuJoint joints[WU_MAX_JOINTS];
    WuMatrix at_rest[WU_MAX_JOINTS]; /* From each joint's space to the prefab's. */
    WU_LIST(WuClip) clips;
    WU_LIST(WuEmitter) emitters;
    WU_LIST(WuLight) lights;
    WU_LIST(WuMeshBuilder) meshes;
    WU_LIST(char *) blocks;
    WU_LIST(WuModel *) models; /* It holds them, since its textures and keys are theirs. */
    WU_LIST(const char *) files;
    WU_LIST(const char *) warnings;
    uint32_t first_skin; /* From this joint on, a model's nodes hold only skins, which their bones move. */
    size_t vertex_count, key_count;
} WuPrefabBuilder;

/* Calls that return a pointer give NULL if memory runs out. wu_prefab_free(&builder->prefab) frees a builder.
 */
WuPrefabBuilder *wu_builder_create(void);
/* Zeroed memory, and a copy of a name cut to the longest allowed, that last as long as the prefab. */
void *wu_builder_allocate(WuPrefabBuilder *builder, size_t count, size_t size);
const char *wu_builder_name(WuPrefabBuilder *builder, const char *name);
/* For wu_prefab_file and wu_prefab_warning. Each text is listed once. */
bool wu_builder_note_file(WuPrefabBuilder *builder, const char *path);
void wu_builder_warn(WuPrefabBuilder *builder, const char *format, ...) WU_PRINTF(2);
/* The model at a path, which is read only once for a prefab. NULL, with the problem, on failure. */
const WuModel *wu_builder_model(WuPrefabBuilder *builder, const char *path, WuModelImporter *importer,
                                WuProblem *problem);
/* The bit in `levels` for what a joint holds: a spare one if the joint is hidden. */
uint32_t wu_builder_level(const WuPrefabBuilder *builder, uint32_t joint, WuDetail detail);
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
