#include "model.h"

#include "model_packed.h"
#include "prefab/builder.h"
#include <string.h>

#ifdef WU_HAS_ASSIMP
#include "model_scene.h"
#endif

bool wu_import_model(WuModelImport *import, WuProblem *problem) {
    const char *dot = strrchr(import->path, '.');
    if (dot && strcmp(dot, WU_PACKED_ENDING) == 0) return wu_import_packed_model(import, problem);
    /* A packed prefab still names the file that its model was made from. */
    char packed[WU_PATH_SIZE];
    if (!wu_file_exists(import->path) && wu_path_join(packed, import->path, WU_PACKED_ENDING, NULL) &&
        wu_file_exists(packed))
        return wu_import_packed_model(&(WuModelImport){.path = packed, .builder = import->builder}, problem);
#ifdef WU_HAS_ASSIMP
    return wu_import_scene(import, problem);
#else
    return wu_problem(problem, "%s: this build reads only packed models, because it was made without assimp",
                      import->path);
#endif
}
