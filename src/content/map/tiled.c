/* A Tiled map and its layers. A group is no layer of ours: it hands its settings down to those in it. */
#include "tiled.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* No cell is further than this from cell 0. */
enum { FURTHEST_CELL = 1000000 };

typedef struct Extent {
    int64_t left, top, right, bottom;
} Extent;

typedef struct Walk {
    WuTiled tiled;
    Extent extent;
    int32_t order; /* Of the next layer. */
    bool numbered; /* A layer has had a number of its own, or is the first with an entity, and so is 0. */
} Walk;

/* Every tile layer of an infinite map spans the chunks of them all, so that any can be built on in play. */
static void measure(WuJson parent, Extent *extent) {
    for (WuJson layer = {0}; wu_json_next_item(wu_json_member(parent, "layers"), &layer);) {
        measure(layer, extent);
        for (WuJson chunk = {0}; wu_json_next_item(wu_json_member(layer, "chunks"), &chunk);) {
            int64_t x = wu_json_integer(wu_json_required(chunk, "x"), 0, -FURTHEST_CELL, FURTHEST_CELL),
                    y = wu_json_integer(wu_json_required(chunk, "y"), 0, -FURTHEST_CELL, FURTHEST_CELL),
                    right = x + wu_json_integer(wu_json_required(chunk, "width"), 0, 0, WU_MAX_MAP_SIDE),
                    bottom = y + wu_json_integer(wu_json_required(chunk, "height"), 0, 0, WU_MAX_MAP_SIDE);
            if (extent->left == extent->right) *extent = (Extent){x, y, right, bottom};
            *extent = (Extent){x < extent->left ? x : extent->left, y < extent->top ? y : extent->top,
                               right > extent->right ? right : extent->right,
                               bottom > extent->bottom ? bottom : extent->bottom};
        }
    }
}

static WuMapLayer within_group(WuMapFile *file, WuJson place, WuMapLayer layer) {
    static const char *const modes[] = {"normal"};
    wu_json_choice(wu_json_member(place, "mode"), 0, modes);
    layer.name = wu_map_copy(file, place, wu_json_text(wu_json_member(place, "name"), "", 256));
    layer.key = wu_map_layer_key(file, "", layer.name);
    layer.hidden |= !wu_json_bool(wu_json_member(place, "visible"), true);
    WuColor tint = wu_tiled_color(wu_json_member(place, "tintcolor"), WU_WHITE_TINT);
    float opacity = wu_json_float(wu_json_member(place, "opacity"), 1, 0, 1);
    layer.tint = (WuColor){layer.tint.r * tint.r, layer.tint.g * tint.g, layer.tint.b * tint.b,
                           layer.tint.a * tint.a * opacity};
    layer.offset.x += wu_map_pixels(wu_json_member(place, "offsetx"), 0);
    layer.offset.y += wu_map_pixels(wu_json_member(place, "offsety"), 0);
    layer.parallax.x =
        wu_clamp(layer.parallax.x * wu_json_float(wu_json_member(place, "parallaxx"), 1, -100, 100), -100, 100);
    layer.parallax.y =
        wu_clamp(layer.parallax.y * wu_json_float(wu_json_member(place, "parallaxy"), 1, -100, 100), -100, 100);
    if (wu_json_present(wu_tiled_property(place, "solid")))
        layer.solidity = wu_tiled_flag(place, "solid", false) ? WU_LAYER_SOLID : WU_LAYER_PASSABLE;
    if (wu_tiled_flag(place, "one_way", false)) layer.solidity = WU_LAYER_ONE_WAY;
    if (layer.parallax.x != 1 || layer.parallax.y != 1) layer.solidity = WU_LAYER_PASSABLE;
    return layer;
}

static void read_tile_layer(Walk *walk, WuJson place, WuMapLayer *layer) {
    Extent extent = walk->extent;
    if (!walk->tiled.infinite)
        extent = (Extent){0, 0, wu_json_integer(wu_json_required(place, "width"), 0, 0, INT32_MAX),
                          wu_json_integer(wu_json_required(place, "height"), 0, 0, INT32_MAX)};
    layer->first_column = (int32_t)extent.left;
    layer->first_row = (int32_t)extent.top;
    uint32_t **chunks = wu_map_add_cells(walk->tiled.file, place, layer, extent.right - extent.left,
                                         extent.bottom - extent.top);
    if (chunks) wu_tiled_read_cells(&walk->tiled, place, layer, chunks);
}

static void read_image_layer(WuMapFile *file, WuJson place, WuMapLayer *layer) {
    WuJson image = wu_json_member(place, "image");
    const WuSheet *sheet =
        *wu_json_text(image, "", SIZE_MAX) ? wu_map_image(file, image, wu_tiled_clear_color(place)) : NULL;
    WuTileType tile = {0};
    if (!sheet || !wu_map_cut_tile(place, &tile, sheet, (int64_t[]){0, 0, sheet->width, sheet->height})) return;
    wu_map_add_stamp(
        file, place,
        wu_tile_stamp(wu_map_add_loose_tile(file, place, tile), tile.size, (WuVec2){0, tile.size.y}));
    layer->repeat_x = wu_json_bool(wu_json_member(place, "repeatx"), false);
    layer->repeat_y = wu_json_bool(wu_json_member(place, "repeaty"), false);
}

/* The next layer is to be number `order`, and those before it that aren't fixed yet lead up to that. */
static void fix_orders(Walk *walk, int32_t order) {
    WuMapFile *file = walk->tiled.file;
    for (uint32_t i = 0; !walk->numbered && i < file->layers.count; i++)
        file->layers.items[i].order = (int16_t)(order - (int32_t)(file->layers.count - i));
    walk->numbered = true;
    walk->order = order;
}

static void read_layers(Walk *walk, WuJson parent, const WuMapLayer *group) {
    enum { TILES, OBJECTS, IMAGE, GROUP };
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    WuMapFile *file = walk->tiled.file;
    for (WuJson place = {0}; wu_json_next_item(wu_json_member(parent, "layers"), &place);) {
        WuMapLayer layer = within_group(file, place, *group);
        int type = wu_json_choice(wu_json_required(place, "type"), GROUP, types);
        WuJson order = wu_tiled_property(place, "layer");
        if (order.value) fix_orders(walk, (int32_t)wu_json_integer(order, 0, -1000, 1000));
        if (type == GROUP) {
            read_layers(walk, place, &layer);
            continue;
        }
        layer.scenery = type == OBJECTS;
        if (type == TILES) read_tile_layer(walk, place, &layer);
        else if (type == IMAGE) read_image_layer(file, place, &layer);
        else if (wu_tiled_read_objects(&walk->tiled, place, &layer) && !walk->numbered) fix_orders(walk, 0);
        layer.order = (int16_t)walk->order++;
        wu_map_add_layer(file, place, layer);
    }
}

static void check_sort(WuJson root) {
    const char *type = wu_json_text(wu_json_member(root, "type"), "map", 256);
    if (strcmp(type, "map") != 0) wu_json_fail(root, "this is a %s, and not a map", type);
    WuJson place = wu_json_required(root, "orientation");
    const char *orientation = wu_json_text(place, "orthogonal", 256);
    if (strcmp(orientation, "orthogonal") != 0)
        wu_json_fail(place, "the map is %s, and only orthogonal maps can be loaded", orientation);
}

static void read_map(Walk *walk, WuJson root) {
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up"};
    WuTiled *tiled = &walk->tiled;
    WuTileMap *map = &tiled->file->tiles;
    check_sort(root);
    tiled->cell = (WuVec2){(float)wu_json_integer(wu_json_required(root, "tilewidth"), 1, 1, 4096),
                           (float)wu_json_integer(wu_json_required(root, "tileheight"), 1, 1, 4096)};
    tiled->infinite = wu_json_bool(wu_json_member(root, "infinite"), false);
    Extent size = {0, 0, wu_json_integer(wu_json_required(root, "width"), 0, 0, WU_MAX_MAP_SIDE),
                   wu_json_integer(wu_json_required(root, "height"), 0, 0, WU_MAX_MAP_SIDE)};
    if (tiled->infinite) measure(root, &walk->extent);
    if (walk->extent.left == walk->extent.right) walk->extent = size;
    map->ground = (float)size.bottom * tiled->cell.y;
    map->bounds =
        (WuPixelBox){{(float)walk->extent.left * tiled->cell.x, (float)walk->extent.top * tiled->cell.y},
                     {(float)walk->extent.right * tiled->cell.x, (float)walk->extent.bottom * tiled->cell.y}};
    if (wu_max(wu_max(-map->bounds.low.x, -map->bounds.low.y), wu_max(map->bounds.high.x, map->bounds.high.y)) >
        WU_MAX_MAP_REACH)
        wu_json_fail(root, "it reaches more than %.0f pixels from its origin", (double)WU_MAX_MAP_REACH);
    map->background = wu_tiled_color(wu_json_member(root, "backgroundcolor"), (WuColor){0});
    json_t *properties = json_object();
    wu_tiled_add_properties(root, properties);
    map->properties = wu_map_properties(tiled->file, root, properties, &map->property_count);
    json_decref(properties);

    for (WuJson set = {0}; wu_json_next_item(wu_json_member(root, "tilesets"), &set);)
        wu_tiled_add_set(tiled, set,
                         (uint32_t)wu_json_integer(wu_json_required(set, "firstgid"), 1, 1, INT32_MAX));
    int order = wu_json_choice(wu_json_member(root, "renderorder"), 0, orders);
    WuMapLayer top = {.tint = WU_WHITE_TINT,
                      .parallax = {1, 1},
                      .parallax_origin = {wu_map_pixels(wu_json_member(root, "parallaxoriginx"), 0),
                                          wu_map_pixels(wu_json_member(root, "parallaxoriginy"), 0)},
                      .cell = tiled->cell,
                      .leftwards = order & 1,
                      .upwards = order & 2};
    read_layers(walk, root, &top);
    fix_orders(walk, 0);
}

void wu_read_tiled(WuMapFile *file, WuJson root) {
    Walk walk = {.tiled.file = file};
    read_map(&walk, root);
    for (uint32_t i = 0; i < walk.tiled.sets.count; i++) json_decref(walk.tiled.sets.items[i].properties);
    for (uint32_t i = 0; i < walk.tiled.templates.count; i++)
        wu_json_close(&walk.tiled.templates.items[i]->file);
    free(walk.tiled.sets.items);
    free((void *)walk.tiled.templates.items);
}
