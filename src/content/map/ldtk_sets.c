/* LDtk's tile sets, and the values of its integer grids. It has no shapes for tiles, so names say what is
 * solid. */
#include "ldtk.h"

#include "../words.h"
#include <jansson.h>
#include <stdio.h>

WuJson wu_ldtk_definition(const WuLdtk *ldtk, const char *list, WuJson uid) {
    int64_t wanted = wu_json_integer(uid, -1, 0, INT32_MAX);
    for (WuJson each = {0}; wu_json_next_item(wu_json_member(ldtk->definitions, list), &each);)
        if (wu_json_integer(wu_json_required(each, "uid"), 0, 0, INT32_MAX) == wanted) return each;
    wu_json_fail(uid, "the project's \"%s\" have none with the uid %d", list, (int)wanted);
    return (WuJson){.file = ldtk->definitions.file};
}

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && !wu_same_name(name, *names)) names++;
    return *names != NULL;
}

#define IS_ONE_OF(name, ...) is_one_of(name, (const char *const[]){__VA_ARGS__, NULL})

static void mark(WuTileType *tile, const char *name) {
    static const WuVec2 rising[] = {{0, 1}, {1, 0}, {1, 1}}, falling[] = {{0, 0}, {1, 1}, {0, 1}};
    static const WuMapOutline up = {rising, .point_count = 3}, down = {falling, .point_count = 3};
    tile->solid |= IS_ONE_OF(name, "solid", "solids", "wall", "walls");
    tile->one_way |= IS_ONE_OF(name, "one_way", "oneway");
    if (!IS_ONE_OF(name, "slope_up", "slope_down")) return;
    tile->outlines = wu_same_name(name, "slope_up") ? &up : &down;
    tile->outline_count = 1;
}

static const WuLdtkSet *find_set(const WuLdtk *ldtk, int64_t uid) {
    for (uint32_t i = 0; i < ldtk->sets.count; i++)
        if (ldtk->sets.items[i].uid == uid) return &ldtk->sets.items[i];
    return NULL;
}

static WuLdtkSet keep_set(WuLdtk *ldtk, WuJson place, WuLdtkSet set) {
    return wu_json_ok(place) && wu_map_has_memory(place, wu_list_add(&ldtk->sets, set)) ? set : (WuLdtkSet){0};
}

/* `all` has each tile's properties, by its number. */
static void add_property(WuJson id, const WuLdtkSet *set, json_t *all, const char *name, json_t *value) {
    int64_t number = wu_json_integer(id, 0, 0, INT32_MAX);
    char key[24];
    snprintf(key, sizeof key, "%d", (int)number);
    if (number < set->tile_count && !json_object_get(all, key)) json_object_set_new(all, key, json_object());
    if (number < set->tile_count)
        wu_map_has_memory(id, json_object_set(json_object_get(all, key), name, value) == 0);
}

static void read_tags(WuMapFile *file, WuJson place, const WuLdtkSet *set, WuTileType *tiles) {
    json_t *all = json_object();
    for (WuJson tag = {0}; wu_json_next_item(wu_map_member(place, "enumTags"), &tag);) {
        const char *name = wu_map_copy(file, tag, wu_ldtk_text(tag, "enumValueId"));
        for (WuJson id = {0}; wu_json_next_item(wu_map_member(tag, "tileIds"), &id);) {
            int64_t number = wu_json_integer(id, 0, 0, INT32_MAX);
            if (number >= set->tile_count || !tiles[number].name) continue;
            if (!*tiles[number].name) tiles[number].name = name;
            mark(&tiles[number], name);
            add_property(id, set, all, name, json_true());
        }
    }
    for (WuJson data = {0}; wu_json_next_item(wu_map_member(place, "customData"), &data);)
        add_property(wu_json_required(data, "tileId"), set, all, "data", wu_json_required(data, "data").value);
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        WuTileType *tile = &tiles[strtol(json_object_iter_key(at), NULL, 10)];
        tile->properties = wu_map_properties(file, place, json_object_iter_value(at), &tile->property_count);
    }
    json_decref(all);
}

/* LDtk counts a last column or row that the image only begins. */
static WuLdtkSet read_tile_set(WuMapFile *file, WuJson place, WuLdtkSet set) {
    int64_t side = wu_json_integer(wu_json_required(place, "tileGridSize"), 1, 1, 4096),
            step = side + wu_json_integer(wu_json_member(place, "spacing"), 0, 0, 4096),
            padding = wu_json_integer(wu_json_member(place, "padding"), 0, 0, 4096),
            columns = wu_json_integer(wu_json_required(place, "__cWid"), 1, 1, WU_MAX_MAP_SIDE),
            rows = wu_json_integer(wu_json_required(place, "__cHei"), 1, 1, WU_MAX_MAP_SIDE);
    set.tile_count = (uint32_t)(columns * rows);
    WuTileType *tiles =
        wu_map_add_set(file, place, wu_ldtk_text(place, "identifier"), set.tile_count, &set.first_id);
    for (uint32_t i = 0; tiles && i < set.tile_count; i++) {
        int64_t x = padding + i % columns * step, y = padding + i / columns * step;
        int64_t width = set.sheet->width - x, height = set.sheet->height - y;
        if (width < 1 || height < 1) continue;
        wu_map_cut_tile(place, &tiles[i], set.sheet,
                        (int64_t[]){x, y, width < side ? width : side, height < side ? height : side});
    }
    set.tiles = tiles;
    if (tiles) read_tags(file, place, &set, tiles);
    return set;
}

WuLdtkSet wu_ldtk_tile_set(WuLdtk *ldtk, WuJson uid) {
    WuLdtkSet set = {.uid = wu_json_integer(uid, -1, 0, INT32_MAX)};
    if (find_set(ldtk, set.uid)) return *find_set(ldtk, set.uid);
    WuJson place = wu_ldtk_definition(ldtk, "tilesets", uid), image = wu_map_member(place, "relPath");
    if (!wu_json_ok(uid)) return (WuLdtkSet){0};
    set.sheet = image.value ? wu_map_image(ldtk->file, image, -1) : NULL;
    return keep_set(ldtk, place, set.sheet ? read_tile_set(ldtk->file, place, set) : set);
}

/* False if its tile set has no image. */
static bool cut_rectangle(WuLdtk *ldtk, WuJson place, WuTileType *tile) {
    static const char *const keys[] = {"x", "y", "w", "h"};
    int64_t rectangle[4];
    for (int i = 0; i < 4; i++)
        rectangle[i] = wu_json_integer(wu_json_required(place, keys[i]), 0, 0, UINT16_MAX);
    const WuSheet *sheet = wu_ldtk_tile_set(ldtk, wu_json_required(place, "tilesetUid")).sheet;
    return sheet && wu_map_cut_tile(place, tile, sheet, rectangle);
}

uint32_t wu_ldtk_picture(WuLdtk *ldtk, WuJson rectangle) {
    WuTileType tile = {0};
    if (!cut_rectangle(ldtk, rectangle, &tile)) return 0;
    char key[80];
    snprintf(key, sizeof key, "%d %d %d %d %d",
             (int)wu_json_integer(wu_json_member(rectangle, "tilesetUid"), 0, 0, INT32_MAX), tile.source.x,
             tile.source.y, tile.source.width, tile.source.height);
    uint32_t id = (uint32_t)json_integer_value(json_object_get(ldtk->pictures, key));
    if (id) return id;
    id = wu_map_add_loose_tile(ldtk->file, rectangle, tile);
    wu_map_has_memory(rectangle, json_object_set_new(ldtk->pictures, key, json_integer(id)) == 0);
    return id;
}

static const char *group_of(WuJson layer, WuJson value) {
    int64_t uid = wu_json_integer(wu_map_member(value, "groupUid"), 0, 0, INT32_MAX);
    for (WuJson group = {0}; wu_json_next_item(wu_map_member(layer, "intGridValuesGroups"), &group);)
        if (wu_json_integer(wu_json_member(group, "uid"), 0, 0, INT32_MAX) == uid)
            return wu_ldtk_text(group, "identifier");
    return "";
}

static uint32_t number_of(WuJson value) {
    return (uint32_t)wu_json_integer(wu_json_required(value, "value"), 1, 1, WU_MAX_MAP_TILES - 1);
}

WuLdtkSet wu_ldtk_grid_values(WuLdtk *ldtk, WuJson layer_definition) {
    WuJson place = layer_definition, list = wu_map_member(place, "intGridValues");
    WuLdtkSet set = {.uid = -2 - wu_json_integer(wu_json_member(place, "uid"), 0, 0, INT32_MAX)};
    if (find_set(ldtk, set.uid)) return *find_set(ldtk, set.uid);
    for (WuJson value = {0}; wu_json_next_item(list, &value);)
        if (number_of(value) >= set.tile_count) set.tile_count = number_of(value) + 1;
    const char *layer = wu_ldtk_text(place, "identifier");
    float side = (float)wu_json_integer(wu_json_required(place, "gridSize"), 1, 1, 4096);
    WuTileType *tiles = wu_map_add_set(ldtk->file, place, layer, set.tile_count, &set.first_id);
    for (WuJson value = {0}; tiles && wu_json_next_item(list, &value);) {
        WuTileType *tile = &tiles[number_of(value)];
        WuJson icon = wu_map_member(value, "tile");
        if (icon.value) cut_rectangle(ldtk, icon, tile);
        tile->name = wu_map_copy(ldtk->file, value, wu_ldtk_text(value, "identifier"));
        tile->color = wu_json_color(wu_map_member(value, "color"), WU_WHITE_TINT);
        tile->size = (WuVec2){side, side};
        tile->solid =
            !*tile->name && IS_ONE_OF(layer, "collision", "collisions", "solid", "solids", "wall", "walls");
        mark(tile, group_of(place, value));
        mark(tile, tile->name);
    }
    set.tiles = tiles;
    return keep_set(ldtk, place, set);
}
