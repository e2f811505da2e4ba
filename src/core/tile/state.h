/* What a world keeps of its tile maps. A map's cells stay in its scene's asset, and the world has only those
 * that have changed, so the hash, snapshots and saves cost what was changed. Solids are made from the two. */
#ifndef WU_TILE_STATE_H
#define WU_TILE_STATE_H

#include "base/map.h"
#include "body/state.h"
#include "tile/changes.h"
#include "tile/pieces.h"
#include "tile/tiles.h"
#include <windup/map_data.h>

/* Names a map in a scene's asset, whose data may be replaced at any time between steps. */
typedef struct WuMapSource {
    WuAsset scene;
    uint64_t key;
    bool side_view;
} WuMapSource;

/* It lasts while it has either node. */
typedef struct WuMapRecord {
    uint32_t node;   /* Under its entity, while it is placed. */
    uint32_t memory; /* Under the scope that remembers its scene. */
    WuMapSource source;
    WuTileChanges changes;
    WuEntity entity;
    WuVec3 origin;

    /* The rest follows from that, and from the map whose digest this is. */
    uint64_t digest;
    WU_ARRAY(uint32_t) lists; /* Of parts: one for each chunk, and last one for the map's own outlines. */
    uint32_t solid_count;
    WuPieces pieces;
    WuMap first_pieces; /* From a tile's id, with its flips, to the index of its first piece, plus one. */
} WuMapRecord;

typedef struct WuPictureRecord {
    uint32_t node;
    uint32_t actor;
    WuMapSource source;
} WuPictureRecord;

typedef struct WuTiles {
    WU_ARRAY(WuMapRecord) maps; /* Oldest first. */
    WU_ARRAY(WuPictureRecord) pictures;
    uint8_t map_class, memory_class, picture_class;
} WuTiles;

/* NULL unless its asset is ready and has it. */
const WuTileMap *wu_tiles_of(const WuWorld *world, WuMapSource source);
static inline const WuTileMap *wu_placed_tiles(const WuWorld *world, const WuMapRecord *record) {
    return record->node ? wu_tiles_of(world, record->source) : NULL;
}

/* A cell, counted from its layer's first. */
typedef struct WuCellPlace {
    uint32_t x, y;
} WuCellPlace;

static inline uint32_t wu_chunk_of(const WuMapLayer *layer, WuCellPlace at) {
    return at.y / WU_TILE_CHUNK * wu_chunks_along(layer->columns) + at.x / WU_TILE_CHUNK;
}

static inline const WuTileChange *wu_change_at(const WuTileChanges *changes, const WuMapLayer *layer,
                                               WuCellPlace at) {
    if (!changes->all.count) return NULL;
    return wu_tile_change_find(changes, (WuTileChange){layer->key, layer->first_column + (int32_t)at.x,
                                                       layer->first_row + (int32_t)at.y, 0});
}

/* As the file has it, and as it is now. */
static inline uint32_t wu_filed_tile(const WuMapLayer *layer, WuCellPlace at) {
    const uint32_t *chunk = layer->chunks[wu_chunk_of(layer, at)];
    return chunk ? chunk[at.y % WU_TILE_CHUNK * WU_TILE_CHUNK + at.x % WU_TILE_CHUNK] : 0;
}

static inline uint32_t wu_present_tile(const WuTileChanges *changes, const WuMapLayer *layer, WuCellPlace at) {
    const WuTileChange *change = wu_change_at(changes, layer, at);
    return change ? change->id : wu_filed_tile(layer, at);
}

/* The bottom left of a cell, in the map's pixels. */
static inline WuVec2 wu_cell_foot(const WuMapLayer *layer, WuCellPlace at) {
    return (WuVec2){layer->offset.x + (float)(layer->first_column + (int32_t)at.x) * layer->cell.x,
                    layer->offset.y + (float)(layer->first_row + (int32_t)at.y + 1) * layer->cell.y};
}

static inline WuVec3 wu_map_point(const WuMapRecord *record, const WuTileMap *map, WuVec2 pixel) {
    WuVec3 offset =
        record->source.side_view ? wu_vec3(pixel.x, map->ground - pixel.y, 0) : wu_vec3(pixel.x, 0, pixel.y);
    return wu_along(record->origin, offset, WU_PIXELS(1));
}

static inline bool wu_tile_is_solid(const WuMapLayer *layer, const WuTileType *type) {
    return type && layer->solidity != WU_LAYER_PASSABLE &&
           (layer->solidity != WU_LAYER_BY_TILE || type->solid || type->one_way || type->outline_count);
}

/* maps.c: whether some changed cells have no place in the map as it is now. If so, `text` says so. */
bool wu_map_has_lost_changes(const WuWorld *world, const WuMapRecord *record, char *text, size_t size);

/* solids.c */
/* Makes all of a placed map's solids afresh. With no map, it only ends them. */
void wu_map_make_solids(WuWorld *world, WuMapRecord *record, const WuTileMap *map);
void wu_chunk_make_solids(WuWorld *world, WuMapRecord *record, const WuTileMap *map, const WuMapLayer *layer,
                          uint32_t chunk);

#endif
