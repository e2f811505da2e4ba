/* Scene files to data. Any thread may call these. */
#ifndef WU_CONTENT_SCENE_H
#define WU_CONTENT_SCENE_H

#include "catalog_files.h"
#include <windup/scene.h>

/* Scenes within scenes, and things within things. */
#define WU_MAX_SCENE_DEPTH 32
/* Values read for one scene, with each copy that "repeat" and nested scenes make counted again. */
#define WU_MAX_SCENE_VALUES 16000000

/* Reads the scene at `address`, whose file is `path`, with all the scenes that it holds. NULL, with the
 * problem, on failure. */
const WuSceneData *wu_scene_read(const WuShelves *shelves, const char *address, const char *path,
                                 WuProblem *problem);
void wu_scene_free(const WuSceneData *scene);
/* Each other file that it was read from; NULL past the last. */
const char *wu_scene_file(const WuSceneData *scene, uint32_t index);

/* The prefab of a glTF scene's scenery, for a `part` of "", or of the node with that name or number. */
const WuPrefab *wu_scene_read_model_part(const char *path, const char *part, WuModelImporter *importer,
                                         WuProblem *problem);

/* Rewrites the JSON file that places a thing, so that it has that position and yaw, which count as WuThing.pose
 * does. Its other copies move with it. */
bool wu_scene_move_thing(const WuShelves *shelves, const char *address, uint64_t key, WuPose pose,
                         WuPath *written, WuProblem *problem);

#endif
