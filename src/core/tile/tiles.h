/* Tile maps, as the world sees them. */
#ifndef WU_TILE_TILES_H
#define WU_TILE_TILES_H

#include "base/coder.h"

/* After the scenes. */
bool wu_tiles_create(WuWorld *world);
/* After the bodies and before the ways, since it makes solids. */
void wu_tiles_state(WuCoder *coder);

#endif
