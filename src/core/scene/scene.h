/* Scenes, for the folders above. */
#ifndef WU_SCENE_SCENE_H
#define WU_SCENE_SCENE_H

#include "base/coder.h"
#include <windup/scene.h>

bool wu_scenes_create(WuWorld *world);
/* In every tick, paused or not: moves fades on, and notices a file that differs from what was placed. */
void wu_scenes_step(WuWorld *world);
/* Once the entities have been through the coder. */
void wu_scenes_state(WuCoder *coder);

typedef struct WuTilesToPlace {
    const struct WuTileMap *tiles;
    WuAsset scene;
    uint64_t key; /* Of the thing that holds them. */
    bool from_side;
    WuScope memory; /* Outlasts the visit, and ends when the scene is forgotten. Null if it isn't remembered. */
} WuTilesToPlace;
/* Given the context of the thing's entity, before any show hook of the scene. It runs no hook. */
typedef void WuTiler(WuContext *cx, const WuTilesToPlace *tiles);
/* From a module's create function. */
void wu_scenes_set_tiler(WuWorld *world, WuTiler *tiler);

#endif
