/* Prefab files to data. Any thread may call these. */
#ifndef WU_CONTENT_PREFAB_H
#define WU_CONTENT_PREFAB_H

#include "model/model.h"
#include <windup/log.h>
#include <windup/prefab.h>

/* A prefab whose `shadow` is this wide is a room or a piece of one. It casts, but has no contact shadow. */
#define WU_ROOM_SHADOW 8.0f
/* What is wider than this at its foot, and is no character, is a wall, a floor or the like. */
#define WU_WIDEST_PROP 1.9f

/* A .json file is a prefab, and any other is a model that stands for one. `importer` may be NULL, and a model
 * is then refused. NULL, with the problem, on failure. */
const WuPrefab *wu_prefab_read(const char *path, WuModelImporter *importer, WuProblem *problem);
/* Reads a file that takes the place of the prefab file `original`. A model gets the original's height, and its
 * names for clips and parts, so that a game plays the same with it. */
const WuPrefab *wu_prefab_read_as(const char *path, const char *original, WuModelImporter *importer,
                                  WuProblem *problem);
/* A prefab of the node `top` and all below it, in that node's own space, or of the whole model for
 * WU_MODEL_NONE. `left_out` is NULL, or says of each node whether to drop it and all below it. */
const WuPrefab *wu_prefab_from_model(WuModel *model, uint32_t top, const bool *left_out, WuProblem *problem);
void wu_prefab_free(const WuPrefab *prefab);

/* The other files that it was made from: models, their buffers and images. NULL past the last. */
const char *wu_prefab_file(const WuPrefab *prefab, uint32_t index);
/* What its files have that won't be drawn, a sentence each. NULL past the last. */
const char *wu_prefab_warning(const WuPrefab *prefab, uint32_t index);

#endif
