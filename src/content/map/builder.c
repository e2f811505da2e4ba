#include "builder.h"

#include "../digest.h"
#include "../image_file.h"
#include "../words.h"
#include <jansson.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windup/scene.h>

typedef struct WuMapBlock {
    struct WuMapBlock *next;
    alignas(max_align_t) char bytes[];
} WuMapBlock;

bool wu_map_has_memory(WuJson place, bool ok) { return ok || wu_json_fail(place, "out of memory"); }

static bool count_bytes(WuMapFile *file, WuJson place, uint64_t bytes) {
    file->bytes += bytes;
    if (file->bytes > WU_MAX_MAP_MEMORY)
        wu_json_fail(place, "the map would take more than %d MB of memory",
                     (int)(WU_MAX_MAP_MEMORY / WU_MEGABYTE));
    return wu_json_ok(place);
}

void *wu_map_allocate(WuMapFile *file, WuJson place, size_t count, size_t size) {
    WuMapBlock *block =
        count_bytes(file, place, (uint64_t)count * size) ? calloc(1, sizeof *block + count * size) : NULL;
    if (!block) return wu_map_has_memory(place, false), NULL;
    block->next = file->blocks;
    file->blocks = block;
    return block->bytes;
}

const char *wu_map_copy(WuMapFile *file, WuJson place, const char *text) {
    char *copy = *text ? wu_map_allocate(file, place, strlen(text) + 1, 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

const char *wu_map_print(WuMapFile *file, WuJson place, const char *format, ...) {
    char text[WU_PATH_SIZE + 256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return wu_map_copy(file, place, text);
}

WuJson wu_map_member(WuJson object, const char *key) {
    WuJson member = wu_json_member(object, key);
    if (json_is_null(member.value)) member.value = NULL;
    return member;
}

float wu_map_pixels(WuJson place, float fallback) {
    return wu_json_float(place, fallback, -WU_MAX_MAP_REACH, WU_MAX_MAP_REACH);
}

static void clear_pixels(WuSheet *sheet, int32_t color) {
    const uint8_t key[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
    uint8_t *pixels = (uint8_t *)sheet->pixels;
    for (size_t i = 0; i < (size_t)sheet->width * sheet->height; i++)
        if (memcmp(pixels + 4 * i, key, 4) == 0) memset(pixels + 4 * i, 0, 4);
    sheet->identity = wu_sheet_identity(sheet);
}

const WuSheet *wu_map_image(WuMapFile *file, WuJson place, int32_t clear_color) {
    const char *path = wu_map_path(file, place);
    if (!path) return NULL;
    for (uint32_t i = 0; i < file->images.count; i++)
        if (file->images.items[i].path == path && file->images.items[i].clear_color == clear_color)
            return file->images.items[i].sheet;
    WuSheet *sheet = wu_map_allocate(file, place, 1, sizeof *sheet);
    WuProblem problem;
    if (!sheet || !wu_map_has_memory(place, wu_list_room(&file->images, 1))) return NULL;
    if (!wu_sheet_read(path, sheet, &problem)) return wu_json_fail(place, "%s", problem.text), NULL;
    file->images.items[file->images.count++] = (WuMapImage){path, clear_color, sheet};
    if (clear_color >= 0) clear_pixels(sheet, clear_color);
    file->tiles.digest = wu_digest_add(file->tiles.digest, (uint64_t)sheet->width << 32 | sheet->height);
    file->pixel_count += (uint64_t)sheet->width * sheet->height;
    if (file->pixel_count <= WU_MAX_MAP_PIXELS) return sheet;
    return wu_json_fail(place, "a map's images may have %d pixels in all", WU_MAX_MAP_PIXELS), NULL;
}

static bool count_tiles(WuMapFile *file, WuJson place, uint32_t count) {
    file->tile_count += count;
    return file->tile_count <= WU_MAX_MAP_TILES ||
           wu_json_fail(place, "a map's tile sets may have %d tiles in all", WU_MAX_MAP_TILES);
}

/* A set's slot comes from its name, so ids hold when sets are added or reordered. */
WuTileType *wu_map_add_set(WuMapFile *file, WuJson place, const char *name, uint32_t count,
                           uint32_t *first_id) {
    if (file->sets.count > WU_MAX_TILE_SETS)
        wu_json_fail(place, "a map may have %d tile sets", WU_MAX_TILE_SETS);
    WuTileType *tiles =
        count_tiles(file, place, count) ? wu_map_allocate(file, place, count, sizeof *tiles) : NULL;
    uint32_t slot = (uint32_t)(wu_text_digest(name) % (WU_TILE_SLOTS - 1)) + 1;
    while (file->slots[slot]) slot = slot % (WU_TILE_SLOTS - 1) + 1;
    *first_id = slot * WU_MAX_MAP_TILES;
    WuTileSet set = {wu_map_copy(file, place, name), tiles, count, *first_id};
    if (!tiles || !wu_map_has_memory(place, wu_list_add(&file->sets, set))) return NULL;
    file->slots[slot] = (uint16_t)file->sets.count;
    file->tiles.sets = file->sets.items;
    return tiles;
}

bool wu_map_cut_tile(WuJson place, WuTileType *tile, const WuSheet *sheet, const int64_t rectangle[4]) {
    int64_t x = rectangle[0], y = rectangle[1], width = rectangle[2], height = rectangle[3];
    if (x < 0 || y < 0 || width < 1 || height < 1 || x + width > sheet->width || y + height > sheet->height)
        return wu_json_fail(
            place, "the %d by %d pixels at (%d, %d) are not within the image, which is %u by %u", (int)width,
            (int)height, (int)x, (int)y, (unsigned)sheet->width, (unsigned)sheet->height);
    tile->name = "";
    tile->sheet = sheet;
    tile->source = (WuSheetRect){(uint16_t)x, (uint16_t)y, (uint16_t)width, (uint16_t)height};
    tile->size = (WuVec2){(float)width, (float)height};
    return true;
}

uint32_t wu_map_add_loose_tile(WuMapFile *file, WuJson place, WuTileType tile) {
    tile.name = "";
    if (!wu_json_ok(place) || !count_tiles(file, place, 1) ||
        !wu_map_has_memory(place, wu_list_add(&file->loose_tiles, tile)))
        return 0;
    file->sets.items[0].tiles = file->loose_tiles.items;
    return file->sets.items[0].first_id + file->sets.items[0].tile_count++;
}

const WuMapProperty *wu_map_properties(WuMapFile *file, WuJson place, json_t *object, uint32_t *count) {
    *count = 0;
    WuMapProperty *list =
        json_object_size(object) ? wu_map_allocate(file, place, json_object_size(object), sizeof *list) : NULL;
    for (void *at = json_object_iter(object); list && at; at = json_object_iter_next(object, at)) {
        const json_t *value = json_object_iter_value(at), *written = json_object_get(value, "//text");
        const char *text = json_string_value(written ? written : value);
        double number = json_is_boolean(value) ? json_is_true(value) : json_number_value(value);
        if (text && !wu_parse_number(text, '.', &number)) number = (double)NAN;
        if (json_is_boolean(value)) text = json_is_true(value) ? "true" : "false";
        if (!text && !json_is_number(value)) continue;
        list[(*count)++] =
            (WuMapProperty){wu_map_copy(file, place, json_object_iter_key(at)),
                            text ? wu_map_copy(file, place, text) : wu_map_print(file, place, "%.9g", number),
                            fabs(number) < 3e38 ? (float)number : NAN};
    }
    return list;
}

uint32_t **wu_map_add_cells(WuMapFile *file, WuJson place, WuMapLayer *layer, int64_t columns, int64_t rows) {
    if (columns > WU_MAX_MAP_SIDE || rows > WU_MAX_MAP_SIDE)
        wu_json_fail(place, "it is %d by %d cells, and the limit is %d each way", (int)columns, (int)rows,
                     WU_MAX_MAP_SIDE);
    if (!wu_json_ok(place) || columns <= 0 || rows <= 0) return NULL;
    if ((float)columns * layer->cell.x > WU_MAX_MAP_REACH || (float)rows * layer->cell.y > WU_MAX_MAP_REACH)
        wu_json_fail(place, "it is more than %.0f pixels across", (double)WU_MAX_MAP_REACH);
    file->cell_count += (uint64_t)(columns * rows);
    if (file->cell_count > WU_MAX_MAP_CELLS)
        wu_json_fail(place, "a map's layers may have %d cells in all", WU_MAX_MAP_CELLS);
    uint32_t count = wu_chunks_along((uint32_t)columns) * wu_chunks_along((uint32_t)rows);
    uint32_t **chunks = wu_map_allocate(file, place, count, sizeof *chunks);
    if (!chunks) return NULL;
    layer->columns = (uint32_t)columns;
    layer->rows = (uint32_t)rows;
    layer->chunks = (const uint32_t *const *)chunks;
    layer->first_chunk = file->tiles.chunk_count;
    file->tiles.chunk_count += count;
    return chunks;
}

bool wu_map_put(WuMapFile *file, WuJson place, const WuMapLayer *layer, uint32_t **chunks, uint32_t x,
                uint32_t y, uint32_t id) {
    const uint32_t side = WU_TILE_CHUNK;
    uint32_t **chunk = &chunks[y / side * wu_chunks_along(layer->columns) + x / side];
    if (!*chunk) *chunk = wu_map_allocate(file, place, (size_t)side * side, sizeof **chunk);
    if (*chunk) (*chunk)[y % side * side + x % side] = id;
    return *chunk != NULL;
}

bool wu_map_add_stamp(WuMapFile *file, WuJson place, WuStamp stamp) {
    if (++file->stamp_count > WU_MAX_MAP_STAMPS)
        wu_json_fail(place, "a map may have %d tiles that are placed one by one", WU_MAX_MAP_STAMPS);
    return wu_json_ok(place) && wu_map_has_memory(place, wu_list_add(&file->stamps, stamp));
}

uint32_t wu_map_layer_key(const WuMapFile *file, const char *level, const char *name) {
    uint32_t key = (uint32_t)(wu_digest_add(wu_text_digest(level), wu_text_digest(name)) >> 32);
    for (uint32_t tried = key - 1; tried != key;) {
        tried = key;
        for (uint32_t i = 0; i < file->layers.count; i++) key += file->layers.items[i].key == key;
    }
    return key;
}

static void widen(WuPixelBox *box, WuPixelBox other, bool first) {
    *box = first ? other
                 : (WuPixelBox){{wu_min(box->low.x, other.low.x), wu_min(box->low.y, other.low.y)},
                                {wu_max(box->high.x, other.high.x), wu_max(box->high.y, other.high.y)}};
}

static void take_stamps(WuMapFile *file, WuJson place, WuMapLayer *layer) {
    const uint32_t count = file->stamps.count, run = WU_STAMP_RUN, group = run * run;
    WuStamp *stamps = wu_map_allocate(file, place, count, sizeof *stamps);
    WuPixelBox *runs = wu_map_allocate(file, place, count / run + 1, sizeof *runs),
               *groups = wu_map_allocate(file, place, count / group + 1, sizeof *groups);
    if (!stamps || !runs || !groups) return;
    for (uint32_t i = 0; i < count; i++) {
        stamps[i] = file->stamps.items[i];
        widen(&runs[i / run], wu_stamp_box(&stamps[i]), i % run == 0);
        widen(&groups[i / group], wu_stamp_box(&stamps[i]), i % group == 0);
    }
    layer->stamps = stamps, layer->runs = runs, layer->groups = groups;
    layer->stamp_count = count;
    file->stamps.count = 0;
}

bool wu_map_add_layer(WuMapFile *file, WuJson place, WuMapLayer layer) {
    if (file->layers.count == WU_MAX_MAP_LAYERS)
        wu_json_fail(place, "a map may have %d layers", WU_MAX_MAP_LAYERS);
    if (file->stamps.count) take_stamps(file, place, &layer);
    if (layer.parallax.x != 1 || layer.parallax.y != 1) layer.solidity = WU_LAYER_PASSABLE;
    return wu_json_ok(place) && wu_map_has_memory(place, wu_list_add(&file->layers, layer));
}

bool wu_map_add_object(WuMapFile *file, WuJson place, WuMapObject object) {
    enum { BYTES_A_PROPERTY = 256 };
    count_bytes(file, place, (uint64_t)json_object_size(object.properties) * BYTES_A_PROPERTY);
    if (file->objects.count == WU_MAX_SCENE_THINGS)
        wu_json_fail(place, "a map may have %d objects", WU_MAX_SCENE_THINGS);
    if (wu_json_ok(place) && wu_map_has_memory(place, object.properties && wu_list_add(&file->objects, object)))
        return true;
    json_decref(object.properties);
    return false;
}

void wu_map_begin(WuMapFile *file, WuJson root) {
    uint32_t first_id;
    file->tiles.slots = file->slots;
    wu_map_add_set(file, root, "(pictures)", 0, &first_id);
}

/* The layers are nearly in order already, and must keep theirs at a tie. */
static void sort_layers(WuMapLayer *layers, uint32_t count, WuMapLayer *sorted) {
    for (uint32_t done = 0, i; done < count;) {
        int16_t lowest = INT16_MAX;
        for (i = 0; i < count; i++)
            if (layers[i].order < lowest && (!done || layers[i].order > sorted[done - 1].order))
                lowest = layers[i].order;
        for (i = 0; i < count; i++)
            if (layers[i].order == lowest) sorted[done++] = layers[i];
    }
}

void wu_map_finish(WuMapFile *file, WuJson root) {
    WuTileMap *map = &file->tiles;
    WuMapLayer *sorted = wu_map_allocate(file, root, file->layers.count, sizeof *sorted);
    if (sorted) sort_layers(file->layers.items, file->layers.count, sorted);
    map->layers = sorted;
    map->layer_count = file->layers.count;
    map->set_count = file->sets.count;
    map->outlines = file->outlines.items;
    map->outline_count = file->outlines.count;
    map->digest |= 1;
    for (const WuTileSet *set = map->sets + 1; set < map->sets + map->set_count; set++)
        for (const WuTileType *tile = set->tiles; tile < set->tiles + set->tile_count; tile++)
            map->overhang = wu_max(map->overhang, wu_max(tile->size.x, tile->size.y) +
                                                      wu_max(fabsf(tile->offset.x), fabsf(tile->offset.y)));
}

void wu_map_free(WuMapFile *file) {
    for (uint32_t i = 0; i < file->objects.count; i++) json_decref(file->objects.items[i].properties);
    for (uint32_t i = 0; i < file->images.count; i++) wu_sheet_free(file->images.items[i].sheet);
    for (WuMapBlock *next; file->blocks; file->blocks = next) {
        next = file->blocks->next;
        free(file->blocks);
    }
    free(file->objects.items);
    free((void *)file->files.items);
    free(file->images.items);
    free(file->sets.items);
    free(file->layers.items);
    free(file->outlines.items);
    free(file->loose_tiles.items);
    free(file->stamps.items);
    *file = (WuMapFile){0};
}
