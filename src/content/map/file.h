/* A tile map's file, read whole: its tiles, and its objects as the editor has them. things.c makes a scene of
 * that. Any thread may read one. */
#ifndef WU_MAP_FILE_H
#define WU_MAP_FILE_H

#include "../json.h"
#include "../list.h"
#include <windup/map_data.h>

#define WU_MAX_MAP_BYTES (64 * WU_MEGABYTE)
/* In one XML file, not counting a layer's cells. */
#define WU_MAX_XML_ELEMENTS 1000000
/* Tile objects and LDtk's tiles, in one map. */
#define WU_MAX_MAP_STAMPS 2000000
#define WU_MAX_TILE_FRAMES 4096
/* Of all its images together. */
#define WU_MAX_MAP_PIXELS 268435456
/* Once read, images aside. A template or a tile gives its shapes and properties to each of its objects. */
#define WU_MAX_MAP_MEMORY (1024 * WU_MEGABYTE)
/* No place or size is greater, in pixels. */
#define WU_MAX_MAP_REACH 1000000.0f

/* Places are the map's pixels. */
typedef struct WuMapObject {
    const char *where; /* Begins a message about it. */
    const char *id, *name, *kind;
    bool kind_of_tile; /* It has no class of its own, so its tile's need not be a kind. */
    /* By name. A file is {"//file": path, "//text": as written}, and a place is {"//point": [x, y]}. */
    struct json_t *properties;
    WuVec2 foot, middle, size;
    float degrees; /* Clockwise. */
    bool flipped;
    bool stands; /* From above too its entity is at its foot, as a picture's is. */
    const WuVec2 *path;
    uint32_t path_count;
    const char *text;
    uint32_t layer_key, stamp;             /* Its stamp in that layer, plus one, or 0. */
    uint32_t first_outline, outline_count; /* Those of the map's that it gave. */
} WuMapObject;

typedef struct WuMapImage {
    const char *path;
    int32_t clear_color; /* As 0xRRGGBB, or -1. */
    WuSheet *sheet;
} WuMapImage;

typedef struct WuMapFile {
    WuTileMap tiles;
    bool has_levels; /* It is LDtk's, and a layer's offset includes its level's. */
    WU_LIST(WuMapObject) objects;
    WU_LIST(const char *) files; /* The others that it was read from, or that were missing. */

    /* The rest is the builder's. */
    struct WuMapBlock *blocks;
    WU_LIST(WuMapImage) images;
    WU_LIST(WuTileSet) sets;
    WU_LIST(WuMapLayer) layers;
    WU_LIST(WuMapOutline) outlines;
    WU_LIST(WuTileType) loose_tiles; /* Whole images, parts of them and plain colours, which no set has. */
    WU_LIST(WuStamp) stamps;         /* Of the layer that is being read. */
    uint16_t slots[WU_TILE_SLOTS];
    uint64_t cell_count, tile_count, stamp_count, pixel_count, bytes;
} WuMapFile;

/* As a `part`: all that the file has, whether or not that could be loaded together. No level has this name. */
#define WU_EVERY_LEVEL "*"

/* `part` names one level or world of an LDtk project, or is "". Free the file whether or not this worked. */
bool wu_map_read(WuMapFile *file, const char *path, const char *part, WuProblem *problem);
void wu_map_free(WuMapFile *file);
/* By its extension, and for ".json" by what it holds. */
bool wu_is_map_file(const char *path);

#endif
