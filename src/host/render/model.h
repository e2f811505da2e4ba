/* glTF and FBX files, and the packed models that a shipped game has in their place. */
#ifndef WU_RENDER_MODEL_H
#define WU_RENDER_MODEL_H

#include "prefab.h"

#define WU_MAX_TEXTURE_SIDE 8192
#define WU_MAX_MODEL_TEXELS (128 << 20)

/* Reads the file, decodes its images and makes its levels of detail. */
WuModelImporter wu_import_model;

/* Its two steps that need a library which a build may lack. Each sets the model's `cause` if it fails. */
bool wu_assimp_read(WuModel *model);
bool wu_model_make_levels(WuModel *model);

#endif
