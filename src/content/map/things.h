/* A tile map as a scene. */
#ifndef WU_MAP_THINGS_H
#define WU_MAP_THINGS_H

#include "../scene/source.h"

WuSceneSource wu_read_map_scene;

#endif
