/* glTF and FBX files, through assimp, and the packed models that a shipped game has in their place. */
#ifndef WU_RENDER_MODEL_H
#define WU_RENDER_MODEL_H

#include "prefab.h"

/* For wu_prefab_read. In a build without assimp it refuses all but packed models, and says why. */
WuModelImporter wu_import_model;

#endif
