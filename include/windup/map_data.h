/* A tile map as a loader gives it, in a scene's WuThing. Games don't need this.
 *
 * Places are in pixels, with x to the right and y down, as editors have them. No text is NULL. */
#ifndef WINDUP_MAP_DATA_H
#define WINDUP_MAP_DATA_H

#include <windup/tilemap.h>

WU_EXTERN_C_BEGIN

/* Cells along each side of a layer, and in all the layers of a map together. */
#define WU_MAX_MAP_SIDE 16384
#define WU_MAX_MAP_CELLS 67108864
#define WU_MAX_MAP_LAYERS 8192
#define WU_MAX_TILE_SETS 1000
/* In all of a map's sets together. A tile's number is below this too. */
#define WU_MAX_MAP_TILES 262144
#define WU_MAX_OUTLINE_POINTS 1024
/* That one map makes, once tiles that are side by side have been joined. */
#define WU_MAX_MAP_SOLIDS 1000000

/* A tile's id is its set's slot, from 1, times WU_MAX_MAP_TILES, plus its number. */
#define WU_TILE_SLOTS 2048
/* Cells are kept in square chunks of this side. */
#define WU_TILE_CHUNK 16
/* This many stamps in a row share a box, and so do this many of those boxes. */
#define WU_STAMP_RUN 32

typedef struct WuMapProperty {
    const char *name, *text;
    float number; /* NaN if it is none. */
} WuMapProperty;

/* A closed shape that stops bodies. */
typedef struct WuMapOutline {
    const WuVec2 *points;
    uint32_t point_count;
    bool one_way;
    bool round;  /* The points lie on a circle. */
    bool entity; /* Its object is an entity, which has the solid. */
} WuMapOutline;

typedef struct WuTileFrame {
    uint32_t number; /* Of a tile in the same set. */
    uint32_t end;    /* In milliseconds from the first frame's start. */
} WuTileFrame;

typedef struct WuTileType {
    const char *name; /* NULL, unlike other texts, for a number that the set skips. */
    const WuSheet *sheet;
    WuSheetRect source;
    WuColor color;       /* It is drawn in this if it has no sheet. */
    WuVec2 size, offset; /* As drawn; and from the bottom left of its cell to its own. */
    bool solid, one_way; /* Either makes its whole cell a solid, if it has no outlines. */
    uint32_t outline_count, frame_count, property_count;
    const WuMapOutline *outlines; /* In shares of its size, from its top left. */
    const WuTileFrame *frames;
    const WuMapProperty *properties;
} WuTileType;

typedef struct WuTileSet {
    const char *name;
    const WuTileType *tiles; /* By number. */
    uint32_t tile_count;
    uint32_t first_id;
} WuTileSet;

/* A tile at a place of its own: a tile object, an image layer's image, or one of LDtk's tiles. */
typedef struct WuStamp {
    uint32_t tile;               /* With no flips, which are in the next three. */
    WuVec2 corner, across, down; /* As in WuDrawnSprite, from the layer's offset. */
    float opacity;
    uint32_t
        cell;    /* If not 0, it is drawn only until this cell changes: row times columns plus column plus 1. */
    bool entity; /* Its object is an entity, which draws it. */
} WuStamp;

typedef struct WuPixelBox {
    WuVec2 low, high;
} WuPixelBox;

typedef enum WuLayerSolidity {
    WU_LAYER_BY_TILE,
    WU_LAYER_SOLID, /* Each tile is, with its outlines or else its whole cell. */
    WU_LAYER_ONE_WAY,
    WU_LAYER_PASSABLE,
} WuLayerSolidity;

typedef struct WuMapLayer {
    const char *name;
    uint32_t key;  /* Differs from layer to layer, and stays the same when the file is edited. */
    int16_t order; /* As a sprite's layer. */
    bool hidden;
    bool scenery; /* It holds objects or a background, and is no layer of tiles. */
    WuColor tint;
    WuVec2 offset;
    WuVec2 parallax, parallax_origin;

    /* Its cells, of which it may have none. Column 0 and row 0 begin at `offset`. */
    WuVec2 cell;
    int32_t first_column, first_row;
    uint32_t columns, rows;
    const uint32_t *const *chunks; /* Row by row, as the ids in each are. NULL for an empty one. */
    uint32_t first_chunk;          /* How many chunks the layers before it have. */
    WuLayerSolidity solidity;
    bool leftwards, upwards; /* The order in which they are drawn. */
    bool stamped;            /* Stamps draw the cells that haven't changed. */

    const WuStamp *stamps;
    uint32_t stamp_count;
    const WuPixelBox *runs, *groups; /* Round each WU_STAMP_RUN stamps, and each WU_STAMP_RUN runs. */
    bool repeat_x, repeat_y;         /* Its one stamp repeats for ever. */
    bool by_depth;                   /* From above, its stamps are sorted among sprites by their feet. */
} WuMapLayer;

typedef struct WuTileMap {
    uint64_t digest; /* Changes when its solids may have. */
    const WuTileSet *sets;
    const uint16_t *slots;    /* WU_TILE_SLOTS of them: the index of each one's set plus one, or 0. */
    const WuMapLayer *layers; /* From back to front. */
    const WuMapOutline *outlines;
    const WuMapProperty *properties;
    uint32_t set_count, layer_count, outline_count, property_count;
    uint32_t chunk_count;
    WuPixelBox bounds;
    float overhang; /* No tile reaches further than this from the bottom left of its cell. */
    float ground;   /* From the side, this y is at the height of the map's entity. */
    WuColor background;
    /* If not NULL, this is only the picture of an entity, which is one stamp of the first layer. */
    const WuStamp *picture;
    WuVec2 anchor; /* Where that entity stands in it. */
} WuTileMap;

static inline uint32_t wu_chunks_along(uint32_t cells) { return (cells + WU_TILE_CHUNK - 1) / WU_TILE_CHUNK; }

/* NULL if the map has no tile of that id. */
static inline const WuTileType *wu_tile_type(const WuTileMap *map, uint32_t id) {
    uint32_t set = map->slots[(id & ~WU_ANY_FLIP) / WU_MAX_MAP_TILES], number = id % WU_MAX_MAP_TILES;
    if (!set || number >= map->sets[set - 1].tile_count) return NULL;
    return map->sets[set - 1].tiles[number].name ? &map->sets[set - 1].tiles[number] : NULL;
}

/* Where a tile is drawn, from the bottom left of its cell, when it is `size` large. */
WuStamp wu_tile_stamp(uint32_t id, WuVec2 size, WuVec2 offset);
WuPixelBox wu_stamp_box(const WuStamp *stamp);

/* As wu_tile_list, for a map that is in no world: at time 0, and with no parallax. With `scenery` it has its
 * objects and backgrounds. */
uint32_t wu_map_list(const WuTileMap *map, const WuPixelView *view, bool scenery, WuDrawnSprite *items,
                     uint32_t capacity);

WU_EXTERN_C_END

#endif
