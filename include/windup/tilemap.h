/* The tiles of maps from Tiled and LDtk. A map is a scene, so wu_load_scene loads it; these calls read and
 * change its tiles in play.
 *
 *     WuTile tile = wu_tile_at(cx, "Ground", wu_add(head, wu_vec3(0, 0.1f, 0)));
 *     if (strcmp(tile.name, "brick") == 0) wu_set_tile(cx, tile, 0);
 *
 * A change is drawn, stops bodies and turns seekers at once. It is in the hash, snapshots and saves, and lasts
 * as long as the scene, or as long as that is remembered. */
#ifndef WINDUP_TILEMAP_H
#define WINDUP_TILEMAP_H

#include <windup/sprite.h>

WU_EXTERN_C_BEGIN

/* Added to a tile's id, as in Tiled. The diagonal flip, which swaps x and y, comes first. */
#define WU_FLIP_X 0x80000000u
#define WU_FLIP_Y 0x40000000u
#define WU_FLIP_DIAGONAL 0x20000000u
#define WU_ANY_FLIP 0xE0000000u

/* A cell of a layer, and what is in it. Its texts are never NULL, and are good until the hook returns. */
typedef struct WuTile {
    bool found; /* False outside the layer. */
    /* 0 for an empty cell. It comes from `set` and `number`, so it holds in other maps and later versions. */
    uint32_t id;
    uint32_t flips;
    const char *name; /* Its class in Tiled. In LDtk, its value's name or its first tag. */
    const char *set;  /* The name of its tile set, or of its integer grid. */
    uint32_t number;  /* Its id in that set, or its value in that grid. */
    bool solid;       /* Whether any of it stops bodies. */
    bool one_way;

    int32_t column, row; /* From the top left, as in the editor. */
    WuVec3 center;
    WuEntity map; /* The entity that holds the tiles, and that a ray names as their `owner`. */
    uint32_t layer;
} WuTile;

/* The cell at a point in the layer of that name, in any map that is loaded. With a NULL name, the front one
 * that holds a tile, of the layers without parallax. A name that no loaded map has is an error. */
WuTile wu_tile_at(WuContext *cx, const char *layer, WuVec3 point);
/* The same by column and row. Nothing is found until the scene is ready. */
WuTile wu_tile_in(WuContext *cx, WuScope scene, const char *layer, int32_t column, int32_t row);

/* The id of the first tile with that name; and that of a tile set's tile. 0, and an error, if there is none. */
uint32_t wu_tile_named(WuContext *cx, WuScope scene, const char *name);
uint32_t wu_tile_numbered(WuContext *cx, WuScope scene, const char *set, uint32_t number);

/* Puts a tile, with any flips, or 0 for none, in the cell that `cell` was read from. False if that wasn't found
 * or has gone; and an error if the map has no such tile. */
bool wu_set_tile(WuContext *cx, WuTile cell, uint32_t id);
/* The same for a rectangle, row by row from its top left, which is much quicker than a call for each. What lies
 * outside the layer is left out. */
bool wu_set_tiles(WuContext *cx, WuTile corner, uint32_t columns, uint32_t rows, const uint32_t *ids);

/* A custom property of a tile. A bool reads as 0 or 1. LDtk's tags are bools, and its custom data is "data". */
float wu_tile_number(WuContext *cx, WuTile tile, const char *property, float fallback);
const char *wu_tile_text(WuContext *cx, WuTile tile, const char *property, const char *fallback);

typedef struct WuMapInfo {
    bool found;       /* False until the scene is ready, and for one with no map. */
    WuVec3 low, high; /* Its corners, as wu_bound_camera takes them. */
    WuVec2 cell;      /* The size of a cell in metres. */
    int32_t first_column, first_row;
    uint32_t columns, rows;
    WuColor background;
} WuMapInfo;
/* Of the first map in a scene. */
WuMapInfo wu_map_info(WuContext *cx, WuScope scene);
/* A custom property of that map, or a field of its first LDtk level. */
float wu_map_number(WuContext *cx, WuScope scene, const char *property, float fallback);
const char *wu_map_text(WuContext *cx, WuScope scene, const char *property, const char *fallback);

/* For renderers: the tiles in view, as wu_sprite_list gives sprites. At a tie they go behind those. */
uint32_t wu_tile_list(const WuWorld *world, const WuPixelView *view, float blend, WuDrawnSprite *items,
                      uint32_t capacity);

WU_EXTERN_C_END

#endif
