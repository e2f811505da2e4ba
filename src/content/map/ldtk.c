/* An LDtk project: one of its levels, or all those of a world in their places. LDtk stacks tiles in a cell, and
 * may shift them off the grid, so each is a stamp. The cells hold what the rules read: an integer grid's value,
 * or else the top tile. */
#include "ldtk.h"

#include "../words.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct Level {
    WuJson place;
    const char *name;
    WuVec2 corner, size;
    bool has_tiles;
} Level;

typedef struct Layer {
    WuJson place, definition;
    WuMapLayer made;
    uint32_t **chunks;
    float scale; /* Parallax may shrink it. */
} Layer;

static void read_values(WuLdtk *ldtk, const Layer *layer) {
    WuLdtkSet set = wu_ldtk_grid_values(ldtk, layer->definition);
    WuJson list = wu_json_required(layer->place, "intGridCsv");
    uint32_t columns = layer->made.columns, count = wu_json_item_count(list, UINT32_MAX);
    if (count != columns * layer->made.rows)
        wu_json_fail(list, "there are %u cells, but its size calls for %u", (unsigned)count,
                     (unsigned)(columns * layer->made.rows));
    for (WuJson cell = {0}; wu_json_next_item(list, &cell);) {
        uint32_t value = (uint32_t)wu_json_integer(cell, 0, 0, INT32_MAX), index = (uint32_t)cell.index;
        if (!value) continue;
        if (value >= set.tile_count || !set.tiles[value].name)
            wu_json_fail(cell, "the layer \"%s\" has no value %u", layer->made.name, (unsigned)value);
        else
            wu_map_put(ldtk->file, cell, &layer->made, layer->chunks, index % columns, index / columns,
                       set.first_id + value);
    }
}

/* The index of the cell that a tile belongs to, which LDtk notes last in "d" since a rule may have shifted it.
 */
static uint32_t cell_of(const Layer *layer, WuJson tile, WuVec2 at) {
    const WuMapLayer *made = &layer->made;
    WuJson notes = wu_map_member(tile, "d");
    uint32_t count = wu_json_item_count(notes, 16);
    int64_t noted = count ? wu_json_integer(wu_json_item(notes, count - 1), -1, INT32_MIN, INT32_MAX) : -1;
    if (noted >= 0 && noted < (int64_t)made->columns * made->rows) return (uint32_t)noted;
    return (uint32_t)wu_clamp(at.y / made->cell.y, 0, (float)made->rows - 1) * made->columns +
           (uint32_t)wu_clamp(at.x / made->cell.x, 0, (float)made->columns - 1);
}

static void read_tiles(WuLdtk *ldtk, const Layer *layer, const char *key, bool fills_cells) {
    WuJson uid = wu_map_member(layer->place, "__tilesetDefUid");
    WuLdtkSet set = uid.value ? wu_ldtk_tile_set(ldtk, uid) : (WuLdtkSet){0};
    for (WuJson tile = {0}; wu_json_next_item(wu_map_member(layer->place, key), &tile);) {
        WuJson named = wu_json_required(tile, "t");
        uint32_t number = (uint32_t)wu_json_integer(named, 0, 0, INT32_MAX);
        if (!set.sheet)
            wu_json_fail(tile, "the layer \"%s\" has tiles, but its tile set has no image file",
                         layer->made.name);
        if (!set.tiles || number >= set.tile_count || !set.tiles[number].name) {
            wu_json_fail(named, "the layer \"%s\" has the tile %u, which its tile set's image has not",
                         layer->made.name, (unsigned)number);
            return;
        }
        int64_t flips = wu_json_integer(wu_json_member(tile, "f"), 0, 0, 3);
        uint32_t id = (set.first_id + number) | (flips & 1 ? WU_FLIP_X : 0) | (flips & 2 ? WU_FLIP_Y : 0);
        WuVec2 at = wu_json_vec2(wu_json_required(tile, "px"), (WuVec2){0, 0}, -WU_MAX_MAP_REACH,
                                 WU_MAX_MAP_REACH),
               size = {set.tiles[number].size.x * layer->scale, set.tiles[number].size.y * layer->scale};
        at = (WuVec2){at.x * layer->scale, at.y * layer->scale};
        WuStamp stamp = wu_tile_stamp(id, size, (WuVec2){at.x, at.y + size.y});
        uint32_t cell = cell_of(layer, tile, at), columns = layer->made.columns;
        stamp.opacity = wu_json_float(wu_map_member(tile, "a"), 1, 0, 1);
        stamp.cell = cell + 1;
        wu_map_add_stamp(ldtk->file, tile, stamp);
        if (fills_cells)
            wu_map_put(ldtk->file, tile, &layer->made, layer->chunks, cell % columns, cell / columns, id);
    }
}

/* An integer grid with no rules is drawn in its colours only in a level that has no art yet. */
static void read_cells(WuLdtk *ldtk, const Level *level, Layer *layer, bool values) {
    layer->chunks =
        wu_map_add_cells(ldtk->file, layer->place, &layer->made,
                         wu_json_integer(wu_json_required(layer->place, "__cWid"), 0, 0, INT32_MAX),
                         wu_json_integer(wu_json_required(layer->place, "__cHei"), 0, 0, INT32_MAX));
    if (!layer->chunks) return;
    if (values) read_values(ldtk, layer);
    read_tiles(ldtk, layer, "autoLayerTiles", !values);
    read_tiles(ldtk, layer, "gridTiles", !values);
    layer->made.stamped = !values || level->has_tiles;
    layer->made.hidden |= values && level->has_tiles && !wu_map_member(layer->place, "__tilesetDefUid").value;
}

static void read_layer(WuLdtk *ldtk, const Level *level, WuJson place, int32_t order) {
    enum { VALUES, ENTITIES, TILES, AUTOMATIC };
    static const char *const types[] = {"IntGrid", "Entities", "Tiles", "AutoLayer"};
    WuMapFile *file = ldtk->file;
    Layer layer = {place, wu_ldtk_definition(ldtk, "layers", wu_json_required(place, "layerDefUid")),
                   .scale = 1};
    if (!wu_json_ok(place)) return;
    WuVec2 lag = {wu_json_float(wu_map_member(layer.definition, "parallaxFactorX"), 0, -100, 100),
                  wu_json_float(wu_map_member(layer.definition, "parallaxFactorY"), 0, -100, 100)};
    bool shrinks = wu_json_bool(wu_map_member(layer.definition, "parallaxScaling"), true);
    if (shrinks) layer.scale = wu_max(1 - lag.x, 0.01f);
    float side = (float)wu_json_integer(wu_json_required(place, "__gridSize"), 1, 1, 4096) * layer.scale;
    const char *name = wu_map_copy(file, place, wu_ldtk_text(place, "__identifier"));
    int type = wu_json_choice(wu_json_required(place, "__type"), ENTITIES, types);
    layer.made =
        (WuMapLayer){name,
                     wu_map_layer_key(file, level->name, name),
                     (int16_t)order,
                     .hidden = !wu_json_bool(wu_map_member(place, "visible"), true),
                     .scenery = type == ENTITIES,
                     .tint = {1, 1, 1, wu_json_float(wu_map_member(place, "__opacity"), 1, 0, 1)},
                     .offset = {level->corner.x + wu_map_pixels(wu_map_member(place, "__pxTotalOffsetX"), 0),
                                level->corner.y + wu_map_pixels(wu_map_member(place, "__pxTotalOffsetY"), 0)},
                     .parallax = {1 - lag.x, 1 - lag.y},
                     .parallax_origin = {level->corner.x + (shrinks ? 0 : level->size.x / 2),
                                         level->corner.y + (shrinks ? 0 : level->size.y / 2)},
                     .cell = {side, side}};
    if (type == ENTITIES) wu_ldtk_read_entities(ldtk, place, &layer.made, level->name);
    else read_cells(ldtk, level, &layer, type == VALUES);
    wu_map_add_layer(file, place, layer.made);
}

static void add_loose_stamp(WuMapFile *file, WuJson place, WuTileType tile, WuVec2 corner, WuVec2 size) {
    wu_map_add_stamp(
        file, place,
        wu_tile_stamp(wu_map_add_loose_tile(file, place, tile), size, (WuVec2){corner.x, corner.y + size.y}));
}

static void repeat_image(WuMapFile *file, WuJson place, const WuSheet *sheet, WuVec2 size) {
    for (int64_t y = 0; y < (int64_t)size.y && wu_json_ok(place); y += sheet->height) {
        for (int64_t x = 0; x < (int64_t)size.x && wu_json_ok(place); x += sheet->width) {
            WuTileType tile = {0};
            wu_map_cut_tile(place, &tile, sheet,
                            (int64_t[]){0, 0, (int64_t)wu_min((float)sheet->width, size.x - (float)x),
                                        (int64_t)wu_min((float)sheet->height, size.y - (float)y)});
            add_loose_stamp(file, place, tile, (WuVec2){(float)x, (float)y}, tile.size);
        }
    }
}

static void place_image(WuMapFile *file, WuJson place, const WuSheet *sheet) {
    float crop[4] = {0, 0, (float)sheet->width, (float)sheet->height};
    wu_json_floats(wu_map_member(place, "cropRect"), crop, 4, 0, UINT16_MAX);
    WuVec2 scale = wu_json_vec2(wu_map_member(place, "scale"), (WuVec2){1, 1}, 0, 4096);
    WuTileType tile = {0};
    if (wu_map_cut_tile(place, &tile, sheet,
                        (int64_t[]){(int64_t)crop[0], (int64_t)crop[1], (int64_t)crop[2], (int64_t)crop[3]}))
        add_loose_stamp(file, place, tile,
                        wu_json_vec2(wu_map_member(place, "topLeftPx"), (WuVec2){0, 0}, -WU_MAX_MAP_REACH,
                                     WU_MAX_MAP_REACH),
                        (WuVec2){crop[2] * scale.x, crop[3] * scale.y});
}

/* `listed` is the level as the project has it, which paths are relative to. */
static void read_background(WuMapFile *file, const Level *level, WuJson listed) {
    add_loose_stamp(file, listed,
                    (WuTileType){.color = wu_json_color(wu_map_member(listed, "__bgColor"), (WuColor){0})},
                    (WuVec2){0, 0}, level->size);
    WuJson image = wu_map_member(listed, "bgRelPath");
    const WuSheet *sheet = image.value ? wu_map_image(file, image, -1) : NULL;
    if (sheet && strcmp(wu_ldtk_text(listed, "bgPos"), "Repeat") == 0)
        repeat_image(file, listed, sheet, level->size);
    else if (sheet) place_image(file, wu_map_member(listed, "__bgPos"), sheet);
    wu_map_add_layer(file, listed,
                     (WuMapLayer){"", wu_map_layer_key(file, level->name, ""), 1 - WU_MAX_SPRITE_LAYER,
                                  .scenery = true, .tint = WU_WHITE_TINT, .offset = level->corner,
                                  .parallax = {1, 1}});
}

/* LDtk lists layers from the front. Sprites are on the hindmost layer of entities. */
static void read_layers(WuLdtk *ldtk, Level *level) {
    WuJson list = wu_json_required(level->place, "layerInstances");
    int32_t count = (int32_t)wu_json_item_count(list, WU_MAX_MAP_LAYERS), sprites = -1;
    for (WuJson layer = {0}; wu_json_next_item(list, &layer);) {
        if (strcmp(wu_ldtk_text(layer, "__type"), "Entities") == 0) sprites = (int32_t)layer.index;
        level->has_tiles |= wu_json_item_count(wu_map_member(layer, "autoLayerTiles"), UINT32_MAX) ||
                            wu_json_item_count(wu_map_member(layer, "gridTiles"), UINT32_MAX);
    }
    for (int32_t i = count; i-- && wu_json_ok(list);) {
        read_layer(ldtk, level, wu_json_item(list, (size_t)i), sprites - i);
        list.file->failed |= ldtk->definitions.file->failed;
    }
}

static WuVec2 size_of(WuJson level) {
    return (WuVec2){wu_json_float(wu_json_required(level, "pxWid"), 0, 0, WU_MAX_MAP_REACH),
                    wu_json_float(wu_json_required(level, "pxHei"), 0, 0, WU_MAX_MAP_REACH)};
}

static void read_level(WuLdtk *ldtk, WuJson listed, WuVec2 corner, bool first) {
    WuMapFile *file = ldtk->file;
    Level level = {listed, wu_ldtk_text(listed, "identifier"), corner, size_of(listed), false};
    WuPixelBox *bounds = &file->tiles.bounds;
    if (first) *bounds = (WuPixelBox){corner, corner};
    *bounds = (WuPixelBox){
        {wu_min(bounds->low.x, corner.x), wu_min(bounds->low.y, corner.y)},
        {wu_max(bounds->high.x, corner.x + level.size.x), wu_max(bounds->high.y, corner.y + level.size.y)}};
    if (first) {
        json_t *fields = wu_ldtk_fields(ldtk, listed, NULL);
        file->tiles.properties = wu_map_properties(file, listed, fields, &file->tiles.property_count);
        json_decref(fields);
    }
    read_background(file, &level, listed);
    WuJson apart = wu_map_member(listed, "externalRelPath");
    const char *path =
        apart.value && !wu_map_member(listed, "layerInstances").value ? wu_map_path(file, apart) : NULL;
    WuJsonFile json;
    if (path) level.place = wu_map_open(file, &json, path, listed.file->problem);
    read_layers(ldtk, &level);
    if (path) wu_map_close(&json, listed);
}

static void note_level(WuLdtk *ldtk, WuJson level) {
    wu_map_has_memory(level, json_object_set_new(ldtk->levels, wu_ldtk_text(level, "iid"), json_true()) == 0);
}

static void read_world(WuLdtk *ldtk, WuJson world) {
    WuJson list = wu_json_required(world, "levels");
    const char *layout = wu_ldtk_text(world, "worldLayout");
    bool across = strcmp(layout, "LinearHorizontal") == 0, down = strcmp(layout, "LinearVertical") == 0;
    WuJson depth = wu_map_member(wu_json_item(list, 0), "worldDepth");
    for (WuJson level = {0}; wu_json_next_item(list, &level);) {
        note_level(ldtk, level);
        if (wu_map_pixels(wu_map_member(level, "worldDepth"), 0) != wu_map_pixels(depth, 0))
            wu_json_fail(level,
                         "its levels lie at several depths, so load one at a time: add \"#%s\" to the address",
                         wu_ldtk_text(level, "identifier"));
    }
    WuVec2 next = {0, 0};
    for (WuJson level = {0}; wu_json_next_item(list, &level);) {
        if (!across && !down)
            next = (WuVec2){wu_map_pixels(wu_map_member(level, "worldX"), 0),
                            wu_map_pixels(wu_map_member(level, "worldY"), 0)};
        read_level(ldtk, level, next, level.index == 0);
        next = (WuVec2){next.x + (across ? size_of(level).x : 0), next.y + (down ? size_of(level).y : 0)};
    }
}

typedef struct Search {
    const char *part;
    WuJson found;
    bool world;
    const char *names[64];
    size_t name_count;
} Search;

static void search_list(Search *search, WuJson list, bool worlds) {
    for (WuJson each = {0}; wu_json_next_item(list, &each);) {
        const char *name = wu_ldtk_text(each, "identifier");
        if (!search->found.value && strcmp(name, search->part) == 0)
            search->found = each, search->world = worlds;
        if (search->name_count < WU_COUNT(search->names)) search->names[search->name_count++] = name;
        if (worlds) search_list(search, wu_map_member(each, "levels"), false);
    }
}

static void read_project(WuLdtk *ldtk, WuJson root, const char *part) {
    WuTileMap *map = &ldtk->file->tiles;
    WuJson worlds = wu_map_member(root, "worlds");
    uint32_t world_count = wu_json_item_count(worlds, UINT32_MAX);
    if (strncmp(wu_json_text(wu_json_required(root, "jsonVersion"), "", 256), "0.", 2) == 0)
        wu_json_fail(root, "it was saved by an LDtk before 1.0: open it and save it again");
    if (strcmp(part, WU_EVERY_LEVEL) == 0) {
        for (uint32_t i = 0; i < world_count || !i; i++)
            for (WuJson level = {0}; wu_json_next_item(
                     wu_json_required(world_count ? wu_json_item(worlds, i) : root, "levels"), &level);)
                read_level(ldtk, level, (WuVec2){0, 0}, true);
        return;
    }
    Search search = {.part = part};
    search_list(&search, wu_map_member(root, "levels"), false);
    search_list(&search, worlds, true);
    if (!*part && world_count > 1)
        wu_json_fail(worlds, "there are several worlds, so name one: add \"#%s\" to the address",
                     wu_ldtk_text(wu_json_item(worlds, 0), "identifier"));
    if (*part && !search.found.value)
        wu_json_fail(root, "there is no level \"%s\"; %s", part,
                     wu_hint(part, search.names, search.name_count).text);
    if (!wu_json_ok(root)) return;
    if (*part && !search.world) {
        note_level(ldtk, search.found);
        read_level(ldtk, search.found, (WuVec2){0, 0}, true);
        map->ground = map->bounds.high.y;
        map->background = wu_json_color(wu_map_member(search.found, "__bgColor"), (WuColor){0});
    } else {
        read_world(ldtk, *part ? search.found : world_count ? wu_json_item(worlds, 0) : root);
        map->background = wu_json_color(wu_map_member(root, "bgColor"), (WuColor){0});
    }
}

void wu_read_ldtk(WuMapFile *file, WuJson root, const char *part) {
    WuLdtk ldtk = {file, wu_json_required(root, "defs"), .pictures = json_object(), .levels = json_object()};
    file->has_levels = true;
    read_project(&ldtk, root, part);
    json_decref(ldtk.pictures);
    json_decref(ldtk.levels);
    free(ldtk.sets.items);
}
