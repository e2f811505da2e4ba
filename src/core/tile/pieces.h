/* From a flat outline to the shapes that solids have. */
#ifndef WU_TILE_PIECES_H
#define WU_TILE_PIECES_H

#include "body/surface.h"
#include <windup/map_data.h>

/* From the side, solids reach this many metres each way along Z. From above, they are this high, and begin a
 * little under the floor so that a ray along it meets them. */
#define WU_TILE_DEPTH 8.0f
#define WU_TILE_HEIGHT 4.0f
#define WU_TILE_SUNK 0.25f

/* One solid: all of its box, unless it is round or has a surface. That is in the frame of the solid, whose
 * position is the middle of the box's underside. */
typedef struct WuPiece {
    WuPixelBox box;
    WuSurface *surface;
    bool one_way, round;
    bool end; /* This is no piece, but ends a tile's. */
} WuPiece;

typedef WU_ARRAY(WuPiece) WuPieces;

/* Adds the pieces of an outline, whose points are laid out on `stamp` as shares of it. False if memory runs
 * out. */
bool wu_pieces_add(WuHeap *heap, WuPieces *pieces, const WuMapOutline *outline, const WuStamp *stamp,
                   bool side_view);
void wu_pieces_free(WuHeap *heap, WuPieces *pieces);

#endif
