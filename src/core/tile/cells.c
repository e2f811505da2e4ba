/* Reading and changing tiles in play. */
#include "tile/state.h"

#include "base/text.h"
#include <windup/scene.h>

static const WuTile nothing = {.name = "", .set = ""};

/* A map that is placed, and its data; or two NULLs. */
typedef struct Placed {
    WuMapRecord *record;
    const WuTileMap *map;
} Placed;

/* The next map of a scene after `last`, which is zeroed at first. */
static Placed next_in_scene(WuContext *cx, WuScope scene, Placed last) {
    const WuTiles *tiles = cx->world->tiles;
    for (uint32_t i = last.record ? (uint32_t)(last.record - tiles->maps.items) + 1 : 0; i < tiles->maps.count;
         i++) {
        WuMapRecord *record = &tiles->maps.items[i];
        const WuTileMap *map = wu_placed_tiles(cx->world, record);
        WuScope own = map ? wu_scene_of(cx, record->entity) : (WuScope){0};
        if (map && own.index == scene.index && own.generation == scene.generation) return (Placed){record, map};
    }
    return (Placed){0};
}

#define EACH_MAP_OF(placed, cx, scene) \
    for (Placed placed = {0}; \
         ((placed) = next_in_scene(cx, scene, placed)).map;) /* NOLINT(bugprone-macro-parentheses) */

static Placed map_of(const WuWorld *world, WuEntity entity) {
    for (uint32_t i = 0; i < world->tiles->maps.count; i++) {
        WuMapRecord *record = &world->tiles->maps.items[i];
        if (record->node && wu_same(record->entity, entity))
            return (Placed){record, wu_placed_tiles(world, record)};
    }
    return (Placed){0};
}

/* False if the layer has no such cell. */
static bool find_cell(const WuMapLayer *layer, int64_t column, int64_t row, WuCellPlace *at) {
    int64_t x = column - layer->first_column, y = row - layer->first_row;
    *at = (WuCellPlace){(uint32_t)x, (uint32_t)y};
    return x >= 0 && y >= 0 && x < layer->columns && y < layer->rows;
}

static WuTile read_cell(Placed placed, const WuMapLayer *layer, WuCellPlace at) {
    WuVec2 foot = wu_cell_foot(layer, at);
    WuTile tile = nothing;
    tile.found = true;
    tile.column = layer->first_column + (int32_t)at.x;
    tile.row = layer->first_row + (int32_t)at.y;
    tile.center = wu_map_point(placed.record, placed.map,
                               (WuVec2){foot.x + layer->cell.x / 2, foot.y - layer->cell.y / 2});
    tile.map = placed.record->entity;
    tile.layer = layer->key;
    uint32_t id = wu_present_tile(&placed.record->changes, layer, at);
    const WuTileType *type = wu_tile_type(placed.map, id);
    if (!type) return tile;
    tile.id = id & ~WU_ANY_FLIP;
    tile.flips = id & WU_ANY_FLIP;
    tile.name = type->name;
    tile.set = placed.map->sets[placed.map->slots[tile.id / WU_MAX_MAP_TILES] - 1].name;
    tile.number = id % WU_MAX_MAP_TILES;
    tile.solid = wu_tile_is_solid(layer, type);
    tile.one_way = tile.solid && (type->one_way || layer->solidity == WU_LAYER_ONE_WAY ||
                                  (type->outline_count && type->outlines[0].one_way));
    return tile;
}

/* Names the layers of one of the maps that were searched. */
static WuTile refuse_layer(WuContext *cx, Placed placed, const char *name) {
    char names[200];
    WuTextBuilder text = wu_text_builder(names, sizeof names);
    for (uint32_t i = 0, listed = 0; i < placed.map->layer_count && listed < 12; i++)
        if (placed.map->layers[i].columns)
            wu_text_add(&text, "%s\"%s\"", listed++ ? ", " : "", placed.map->layers[i].name);
    wu_report(cx, WU_ERROR_ARGUMENT, "there is no layer of tiles \"%s\"; \"%s\" has %s", name ? name : "",
              wu_asset_address(cx->world, placed.record->source.scene), *names ? names : "none");
    return nothing;
}

static bool has_layer(const WuTileMap *map, const char *name) {
    for (const WuMapLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        if (layer->columns && strcmp(layer->name, name) == 0) return true;
    return false;
}

/* The front cell at a point that holds a tile, or else the front one. */
static WuTile tile_at(Placed placed, const char *name, WuVec3 point) {
    WuVec3 offset = wu_times(wu_subtract(point, placed.record->origin), WU_PIXELS_PER_METRE);
    WuVec2 pixel = {offset.x, placed.record->source.side_view ? placed.map->ground - offset.y : offset.z};
    WuTile front = nothing;
    for (uint32_t i = placed.map->layer_count; i-- && !front.id;) {
        const WuMapLayer *layer = &placed.map->layers[i];
        WuCellPlace at;
        if (!layer->columns ||
            !find_cell(layer, (int64_t)floorf((pixel.x - layer->offset.x) / layer->cell.x),
                       (int64_t)floorf((pixel.y - layer->offset.y) / layer->cell.y), &at) ||
            (name ? strcmp(layer->name, name) != 0 : layer->parallax.x != 1 || layer->parallax.y != 1))
            continue;
        WuTile tile = read_cell(placed, layer, at);
        if (tile.id || !front.found) front = tile;
    }
    return front;
}

WuTile wu_tile_at(WuContext *cx, const char *layer, WuVec3 point) {
    if (!wu_point_in_range(point)) return wu_space_refuse(cx, "a point to find a tile at"), nothing;
    const WuTiles *tiles = cx->world->tiles;
    WuTile front = nothing;
    Placed searched = {0};
    bool known = !layer;
    for (uint32_t i = tiles->maps.count; i-- && !front.id;) {
        Placed placed = {&tiles->maps.items[i], wu_placed_tiles(cx->world, &tiles->maps.items[i])};
        if (!placed.map) continue;
        WuTile tile = tile_at(placed, layer, point);
        if (tile.id || !front.found) front = tile;
        known = known || tile.found || has_layer(placed.map, layer);
        searched = placed;
    }
    return known || !searched.map ? front : refuse_layer(cx, searched, layer);
}

WuTile wu_tile_in(WuContext *cx, WuScope scene, const char *layer, int32_t column, int32_t row) {
    Placed searched = {0};
    EACH_MAP_OF(placed, cx, scene) {
        for (uint32_t i = 0; layer && i < placed.map->layer_count; i++) {
            const WuMapLayer *each = &placed.map->layers[i];
            WuCellPlace at;
            if (each->columns && strcmp(each->name, layer) == 0)
                return find_cell(each, column, row, &at) ? read_cell(placed, each, at) : nothing;
        }
        searched = placed;
    }
    return searched.map ? refuse_layer(cx, searched, layer) : nothing;
}

static void keep_nearer(const char **nearest, const char *name, const char *wanted) {
    if (name && *name && (!*nearest || wu_name_distance(name, wanted) < wu_name_distance(*nearest, wanted)))
        *nearest = name;
}

static uint32_t refuse_name(WuContext *cx, WuScope scene, const char *what, const char *name,
                            const char *nearest) {
    wu_report(cx, WU_ERROR_ARGUMENT, "the scene \"%s\" has no %s named \"%s\"%s%s%s",
              wu_scene_address(cx, scene), what, name, nearest ? "; the nearest is \"" : "",
              nearest ? nearest : "", nearest ? "\"" : "");
    return 0;
}

uint32_t wu_tile_named(WuContext *cx, WuScope scene, const char *name) {
    const char *nearest = NULL;
    if (!name) name = "";
    for (int failed = 0; failed < 2; failed++) {
        EACH_MAP_OF(placed, cx, scene) {
            for (const WuTileSet *set = placed.map->sets; set < placed.map->sets + placed.map->set_count;
                 set++) {
                for (uint32_t i = 0; i < set->tile_count; i++) {
                    if (failed) keep_nearer(&nearest, set->tiles[i].name, name);
                    else if (*name && set->tiles[i].name && strcmp(set->tiles[i].name, name) == 0)
                        return set->first_id + i;
                }
            }
        }
    }
    return refuse_name(cx, scene, "tile", name, nearest);
}

uint32_t wu_tile_numbered(WuContext *cx, WuScope scene, const char *set, uint32_t number) {
    const WuTileSet *named = NULL;
    const char *nearest = NULL;
    if (!set) set = "";
    EACH_MAP_OF(placed, cx, scene) {
        for (const WuTileSet *each = placed.map->sets; each < placed.map->sets + placed.map->set_count;
             each++) {
            if (strcmp(each->name, set) != 0) continue;
            if (number < each->tile_count && each->tiles[number].name) return each->first_id + number;
            named = each;
        }
    }
    if (named)
        return wu_report(cx, WU_ERROR_ARGUMENT, "the tile set \"%s\" has no tile %u; its numbers are below %u",
                         set, (unsigned)number, (unsigned)named->tile_count);
    EACH_MAP_OF(placed, cx, scene) {
        for (uint32_t i = 0; i < placed.map->set_count; i++)
            if (placed.map->sets[i].tile_count) keep_nearer(&nearest, placed.map->sets[i].name, set);
    }
    return refuse_name(cx, scene, "tile set", set, nearest);
}

/* The cells that a call sets, cut to the layer. */
typedef struct Patch {
    const WuMapLayer *layer;
    WuCellPlace first, past;
    const uint32_t *ids;
    uint32_t pitch;
} Patch;

static uint32_t least(uint64_t a, uint32_t b) { return a < b ? (uint32_t)a : b; }

static bool is_plain_block(const WuTileType *type) { return !type->outline_count && !type->one_way; }

/* Changing only a tile's looks leaves its solids, and so the ways round them, alone. */
static bool differ_as_solids(const WuTileMap *map, const WuMapLayer *layer, uint32_t a, uint32_t b) {
    const WuTileType *first = wu_tile_type(map, a), *second = wu_tile_type(map, b);
    bool solid = wu_tile_is_solid(layer, first);
    if (solid != wu_tile_is_solid(layer, second)) return true;
    return solid && a != b && !(is_plain_block(first) && is_plain_block(second));
}

/* Sets the part of a patch from `first` to the end of its chunk. False if memory runs out. */
static bool set_in_chunk(WuWorld *world, Placed placed, const Patch *patch, WuCellPlace first) {
    const WuMapLayer *layer = patch->layer;
    WuCellPlace past = {least((first.x | (WU_TILE_CHUNK - 1)) + 1, patch->past.x),
                        least((first.y | (WU_TILE_CHUNK - 1)) + 1, patch->past.y)};
    bool reshaped = false, ok = true;
    for (WuCellPlace at = first; ok && at.y < past.y; at.y++) {
        for (at.x = first.x; ok && at.x < past.x; at.x++) {
            uint32_t id = patch->ids[(size_t)(at.y - patch->first.y) * patch->pitch + (at.x - patch->first.x)];
            uint32_t old = wu_present_tile(&placed.record->changes, layer, at);
            if (id == old && (id || !layer->stamped)) continue;
            reshaped |= differ_as_solids(placed.map, layer, id, old);
            ok = wu_tile_change_put(world->heap, &placed.record->changes,
                                    (WuTileChange){layer->key, layer->first_column + (int32_t)at.x,
                                                   layer->first_row + (int32_t)at.y, id});
        }
    }
    if (reshaped) wu_chunk_make_solids(world, placed.record, placed.map, layer, wu_chunk_of(layer, first));
    return ok;
}

bool wu_set_tiles(WuContext *cx, WuTile corner, uint32_t columns, uint32_t rows, const uint32_t *ids) {
    Placed placed = map_of(cx->world, corner.map);
    Patch patch = {.ids = ids, .pitch = columns};
    for (uint32_t i = 0; placed.map && i < placed.map->layer_count && !patch.layer; i++)
        if (placed.map->layers[i].key == corner.layer) patch.layer = &placed.map->layers[i];
    if (!patch.layer || !find_cell(patch.layer, corner.column, corner.row, &patch.first)) return false;
    if (!ids) return wu_report(cx, WU_ERROR_ARGUMENT, "wu_set_tiles needs a list of ids");
    for (size_t i = 0; i < (size_t)columns * rows; i++)
        if (ids[i] && !wu_tile_type(placed.map, ids[i]))
            return wu_report(cx, WU_ERROR_ARGUMENT,
                             "the map \"%s\" has no tile with the id %u: ids come from wu_tile_named, "
                             "wu_tile_numbered and WuTile.id",
                             wu_asset_address(cx->world, placed.record->source.scene),
                             (unsigned)(ids[i] & ~WU_ANY_FLIP));
    patch.past = (WuCellPlace){least((uint64_t)patch.first.x + columns, patch.layer->columns),
                               least((uint64_t)patch.first.y + rows, patch.layer->rows)};
    for (WuCellPlace at = patch.first; at.y < patch.past.y; at.y = (at.y | (WU_TILE_CHUNK - 1)) + 1)
        for (at.x = patch.first.x; at.x < patch.past.x; at.x = (at.x | (WU_TILE_CHUNK - 1)) + 1)
            if (!set_in_chunk(cx->world, placed, &patch, at)) return false;
    return true;
}

bool wu_set_tile(WuContext *cx, WuTile cell, uint32_t id) { return wu_set_tiles(cx, cell, 1, 1, &id); }

static const WuMapProperty *find_property(const WuMapProperty *properties, uint32_t count, const char *name) {
    for (uint32_t i = 0; name && i < count; i++)
        if (strcmp(properties[i].name, name) == 0) return &properties[i];
    return NULL;
}

static const WuMapProperty *tile_property(const WuContext *cx, const WuTile *tile, const char *name) {
    const WuTileMap *map = map_of(cx->world, tile->map).map;
    const WuTileType *type = map ? wu_tile_type(map, tile->id) : NULL;
    return type ? find_property(type->properties, type->property_count, name) : NULL;
}

static const WuMapProperty *map_property(WuContext *cx, WuScope scene, const char *name) {
    const WuTileMap *map = next_in_scene(cx, scene, (Placed){0}).map;
    return map ? find_property(map->properties, map->property_count, name) : NULL;
}

static float number_of(const WuMapProperty *property, float fallback) {
    return property && !isnan(property->number) ? property->number : fallback;
}

static const char *text_of(const WuMapProperty *property, const char *fallback) {
    return property ? property->text : fallback;
}

float wu_tile_number(WuContext *cx, WuTile tile, const char *property, float fallback) {
    return number_of(tile_property(cx, &tile, property), fallback);
}

const char *wu_tile_text(WuContext *cx, WuTile tile, const char *property, const char *fallback) {
    return text_of(tile_property(cx, &tile, property), fallback);
}

float wu_map_number(WuContext *cx, WuScope scene, const char *property, float fallback) {
    return number_of(map_property(cx, scene, property), fallback);
}

const char *wu_map_text(WuContext *cx, WuScope scene, const char *property, const char *fallback) {
    return text_of(map_property(cx, scene, property), fallback);
}

WuMapInfo wu_map_info(WuContext *cx, WuScope scene) {
    Placed placed = next_in_scene(cx, scene, (Placed){0});
    if (!placed.map) return (WuMapInfo){0};
    WuVec3 a = wu_map_point(placed.record, placed.map, placed.map->bounds.low),
           b = wu_map_point(placed.record, placed.map, placed.map->bounds.high);
    WuBox box = wu_box_joined((WuBox){a, a}, (WuBox){b, b});
    WuMapInfo info = {true, box.low, box.high, .background = placed.map->background};
    for (uint32_t i = 0; i < placed.map->layer_count && !info.columns; i++) {
        const WuMapLayer *layer = &placed.map->layers[i];
        info.cell = (WuVec2){WU_PIXELS(layer->cell.x), WU_PIXELS(layer->cell.y)};
        info.first_column = layer->first_column, info.first_row = layer->first_row;
        info.columns = layer->columns, info.rows = layer->rows;
    }
    return info;
}
