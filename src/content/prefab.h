/* Prefab files to data. Any thread may call these. */
#ifndef WU_CONTENT_PREFAB_H
#define WU_CONTENT_PREFAB_H

#include <windup/log.h>
#include <windup/prefab.h>

/* What reads glTF and FBX files. The host has one: wu_import_model in render/model.h. */
struct WuModelImport;
typedef bool WuModelImporter(struct WuModelImport *import, WuProblem *problem);

/* A .json file is a prefab, and any other is a model that stands for one. `importer` may be NULL, and a model
 * is then refused. NULL, with the problem, on failure. */
const WuPrefab *wu_prefab_read(const char *path, WuModelImporter *importer, WuProblem *problem);
/* Reads a file that takes the place of the prefab file `original`. A model gets the original's height, and its
 * names for clips and parts, so that a game plays the same with it. */
const WuPrefab *wu_prefab_read_as(const char *path, const char *original, WuModelImporter *importer,
                                  WuProblem *problem);
void wu_prefab_free(const WuPrefab *prefab);

#endif
