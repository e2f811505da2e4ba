/* A packed model: a WuModel, number for number and with its levels of detail, so that a shipped game needs
 * neither assimp nor meshoptimizer and plays the same. windup-pack writes NAME.glb.packed in place of NAME.glb.
 *
 * After the mark and the version come its images, nodes, meshes, surfaces, skins and clips, as packed.c lists
 * them. Numbers and arrays lie as they do in the memory of a little-endian machine. */
#ifndef WU_MODEL_PACKED_H
#define WU_MODEL_PACKED_H

#include "model.h"
#include <stdio.h>

#define WU_PACKED_MARK "WUMODEL\n"
#define WU_PACKED_VERSION 2
#define WU_PACKED_ENDING ".packed"

/* Fills in a new model from the file at its path. Its images are left to decode. */
bool wu_packed_read(WuModel *model, WuProblem *problem);
bool wu_packed_write(WuModel *model, FILE *out);

#endif
