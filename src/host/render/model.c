#include "model.h"

#include "prefab/builder.h"

bool wu_import_model(WuModelImport *import, WuProblem *problem) {
    return wu_problem(problem, "%s: this build reads no model files, because it was made without assimp",
                      import->path);
}
