/* glTF 2.0, as text or in a .glb. */
#ifndef WU_MODEL_GLTF_H
#define WU_MODEL_GLTF_H

#include "model.h"

typedef enum WuGltfResult {
    WU_GLTF_READ,
    WU_GLTF_REFUSED,
    WU_GLTF_DRACO, /* Refused only because its meshes are compressed with Draco. The model is untouched. */
} WuGltfResult;

/* Fills in a new model from the file at its path. Its images are left to decode. */
WuGltfResult wu_gltf_read(WuModel *model, WuProblem *problem);

#endif
