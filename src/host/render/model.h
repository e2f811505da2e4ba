/* glTF and FBX files, through assimp. */
#ifndef WU_RENDER_MODEL_H
#define WU_RENDER_MODEL_H

#include "prefab.h"

/* For wu_prefab_read. In a build without assimp it refuses every file, and says why. */
WuModelImporter wu_import_model;

#endif
