/* The glTF reader's files. A fault is kept by the WuJsonFile, so these go straight through. */
#ifndef WU_MODEL_GLTF_READER_H
#define WU_MODEL_GLTF_READER_H

#include "../json.h"
#include "making.h"

/* In all the accessors that are used. */
#define WU_MAX_GLTF_NUMBERS 100000000

/* An accessor's elements, `width` numbers each, whatever they were stored as. Zeroed after a fault. */
typedef struct WuGltfArray {
    float *numbers;
    uint32_t count, width;
    bool finite; /* Any number that wasn't is 0 here. */
} WuGltfArray;

typedef struct WuGltfBytes {
    const uint8_t *data;
    size_t size;
} WuGltfBytes;

/* The arrays are by the file's own numbering, and are filled in as their items are first used. */
typedef struct WuGltf {
    WuModel *model;
    WuJson root;
    WuGltfBytes chunk; /* Of a .glb. */
    WuBytes *buffers;
    WuGltfArray *accessors;
    const WuTexture **images;
    uint32_t *nodes, *meshes, *skins; /* The model's index plus one. */
    size_t byte_count, number_count;
} WuGltf;

/* Where a material's images lie: which of the mesh's sets of coordinates, and how they are moved. */
typedef struct WuGltfMapping {
    uint32_t set;
    WuVec2 offset, scale;
    float turn;
} WuGltfMapping;

/* gltf_data.c */
/* Returns `done`. If that is false, the fault at `place` is the model's cause. */
bool wu_gltf_did(const WuGltf *gltf, WuJson place, bool done);
/* The item of a top list, such as "accessors", whose number is at `reference`. Its `index` is that number. */
WuJson wu_gltf_item(const WuGltf *gltf, const char *list, WuJson reference);
WuJson wu_gltf_extension(WuJson object, const char *name);
/* Its elements must be from `least` to `most` numbers wide. */
WuGltfArray wu_gltf_array(WuGltf *gltf, WuJson reference, uint32_t least, uint32_t most);
/* The same, where each number must be finite. */
WuGltfArray wu_gltf_finite_array(WuGltf *gltf, WuJson reference, uint32_t width);
const WuTexture *wu_gltf_image(WuGltf *gltf, WuJson reference);
/* Lists the files that it names among the model's, whether or not they are needed. */
void wu_gltf_name_files(WuGltf *gltf);

/* gltf_materials.c */
WuModelMaterial wu_gltf_material(WuGltf *gltf, WuJson reference, WuGltfMapping *mapping);
/* gltf_meshes.c: the model's index for it. */
uint32_t wu_gltf_mesh(WuGltf *gltf, WuJson reference);
/* gltf_clips.c */
void wu_gltf_read_clips(WuGltf *gltf);

#endif
