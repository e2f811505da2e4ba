/* Tiled's tile sets: one image cut into cells, or a collection of images. */
#include "tiled.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

/* The flips, and one more that only hexagonal maps have. */
#define GID_FLAGS 0xF0000000u
/* Shapes are drawn by hand. A corner that is this near to a whole pixel was meant to be on it. */
#define SLIP 0.34f

int32_t wu_tiled_clear_color(WuJson owner) {
    WuColor color = wu_tiled_color(wu_json_member(owner, "transparentcolor"), (WuColor){-1, 0, 0, 0});
    if (color.r < 0) return -1;
    return (int32_t)(color.r * 255 + 0.5f) << 16 | (int32_t)(color.g * 255 + 0.5f) << 8 |
           (int32_t)(color.b * 255 + 0.5f);
}

void wu_tiled_fit(const WuTiledSet *set, const WuTileType *tile, WuVec2 box, WuVec2 *size, WuVec2 *offset) {
    WuVec2 own = {tile->source.width, tile->source.height}, scale = {box.x / own.x, box.y / own.y};
    if (set->keeps_shape) scale.x = scale.y = wu_min(scale.x, scale.y);
    *size = set->keeps_shape ? (WuVec2){own.x * scale.x, own.y * scale.y} : box;
    *offset = (WuVec2){set->offset.x * scale.x + (box.x - size->x) / 2,
                       set->offset.y * scale.y - (box.y - size->y) / 2};
}

static float tidied(float pixels) {
    float whole = floorf(pixels + 0.5f);
    return fabsf(pixels - whole) < SLIP ? whole : pixels;
}

/* They are gathered at the end of the map's own list, and then moved out of it. */
static void read_outlines(WuMapFile *file, WuJson place, WuTileType *tile) {
    uint32_t first = file->outlines.count;
    for (WuJson object = {0}; wu_json_next_item(wu_json_member(place, "objects"), &object);) {
        WuTiledShape shape = wu_tiled_shape(file, (WuTiledObject){.own = object}, (WuVec2){0, 0});
        for (uint32_t i = 0; !shape.round && i < shape.count; i++)
            shape.points[i] = (WuVec2){tidied(shape.points[i].x), tidied(shape.points[i].y)};
        if (wu_tiled_flag(object, "solid", true))
            wu_tiled_add_outlines(file, object, shape, wu_tiled_flag(object, "one_way", false));
    }
    uint32_t count = file->outlines.count - first;
    WuMapOutline *outlines = count ? wu_map_allocate(file, place, count, sizeof *outlines) : NULL;
    for (uint32_t i = 0; outlines && i < count; i++) {
        outlines[i] = file->outlines.items[first + i];
        WuVec2 *points = (WuVec2 *)outlines[i].points;
        for (uint32_t j = 0; j < outlines[i].point_count; j++)
            points[j] = (WuVec2){points[j].x / tile->size.x, points[j].y / tile->size.y};
    }
    file->outlines.count = first;
    tile->outlines = outlines;
    tile->outline_count = outlines ? count : 0;
}

static void read_frames(WuMapFile *file, WuJson list, const WuTiledSet *set, WuTileType *tile) {
    uint32_t count = wu_json_item_count(list, WU_MAX_TILE_FRAMES), end = 0;
    WuTileFrame *frames = count ? wu_map_allocate(file, list, count, sizeof *frames) : NULL;
    for (uint32_t i = 0; frames && i < count; i++) {
        WuJson frame = wu_json_item(list, i), id = wu_json_required(frame, "tileid");
        end += (uint32_t)wu_json_integer(wu_json_required(frame, "duration"), 0, 0, 1000000);
        frames[i] = (WuTileFrame){(uint32_t)wu_json_integer(id, 0, 0, INT32_MAX), end};
        if (frames[i].number >= set->tile_count || !set->tiles[frames[i].number].name)
            wu_json_fail(id, "the tile set has no tile %u", (unsigned)frames[i].number);
    }
    tile->frames = frames;
    tile->frame_count = frames ? count : 0;
}

static uint32_t number_of(WuJson tile) {
    return (uint32_t)wu_json_integer(wu_json_required(tile, "id"), 0, 0, WU_MAX_MAP_TILES - 1);
}

static void read_details(WuMapFile *file, WuJson place, WuTiledSet *set, WuTileType *tile) {
    tile->name = wu_map_copy(file, place, wu_tiled_class(place));
    tile->solid = wu_tiled_flag(place, "solid", false);
    tile->one_way = wu_tiled_flag(place, "one_way", false);
    if (wu_tiled_flag(place, "solid", true) || tile->one_way)
        read_outlines(file, wu_json_member(place, "objectgroup"), tile);
    read_frames(file, wu_json_member(place, "animation"), set, tile);
    char key[16];
    snprintf(key, sizeof key, "%u", (unsigned)number_of(place));
    json_t *properties = json_object();
    if (!wu_map_has_memory(place, json_object_set_new(set->properties, key, properties) == 0)) return;
    wu_tiled_add_properties(place, properties);
    tile->properties = wu_map_properties(file, place, properties, &tile->property_count);
}

/* As Tiled does, this goes by the image as it is now, whatever size the file remembers. */
static WuTileType *cut_sheet(WuMapFile *file, WuJson place, WuTiledSet *set) {
    const WuSheet *sheet = wu_map_image(file, wu_json_member(place, "image"), wu_tiled_clear_color(place));
    int64_t width = wu_json_integer(wu_json_required(place, "tilewidth"), 1, 1, UINT16_MAX),
            height = wu_json_integer(wu_json_required(place, "tileheight"), 1, 1, UINT16_MAX),
            margin = wu_json_integer(wu_json_member(place, "margin"), 0, 0, UINT16_MAX),
            spacing = wu_json_integer(wu_json_member(place, "spacing"), 0, 0, UINT16_MAX);
    if (!sheet) return NULL;
    int64_t columns = (sheet->width - margin + spacing) / (width + spacing),
            rows = (sheet->height - margin + spacing) / (height + spacing);
    if (columns < 1 || rows < 1)
        return wu_json_fail(place, "its image of %u by %u pixels is smaller than one tile",
                            (unsigned)sheet->width, (unsigned)sheet->height),
               NULL;
    set->tile_count = (uint32_t)(columns * rows);
    WuTileType *tiles = wu_map_add_set(file, place, set->name, set->tile_count, &set->first_id);
    for (uint32_t i = 0; tiles && i < set->tile_count; i++)
        wu_map_cut_tile(place, &tiles[i], sheet,
                        (int64_t[]){margin + i % columns * (width + spacing),
                                    margin + i / columns * (height + spacing), width, height});
    return tiles;
}

static WuTileType *collect_images(WuMapFile *file, WuJson place, WuTiledSet *set) {
    WuJson list = wu_json_member(place, "tiles");
    for (WuJson each = {0}; wu_json_next_item(list, &each);)
        if (number_of(each) >= set->tile_count) set->tile_count = number_of(each) + 1;
    WuTileType *tiles = wu_map_add_set(file, place, set->name, set->tile_count, &set->first_id);
    for (WuJson each = {0}; tiles && wu_json_next_item(list, &each);) {
        WuJson image = wu_json_member(each, "image");
        const WuSheet *sheet = image.value ? wu_map_image(file, image, -1) : NULL;
        if (!sheet) continue;
        const int64_t part[] = {wu_json_integer(wu_json_member(each, "x"), 0, 0, UINT16_MAX),
                                wu_json_integer(wu_json_member(each, "y"), 0, 0, UINT16_MAX),
                                wu_json_integer(wu_json_member(each, "width"), sheet->width, 1, UINT16_MAX),
                                wu_json_integer(wu_json_member(each, "height"), sheet->height, 1, UINT16_MAX)};
        wu_map_cut_tile(each, &tiles[number_of(each)], sheet, part);
    }
    return tiles;
}

static void read_set(const WuTiled *tiled, WuJson place, WuTiledSet *set) {
    static const char *const alignments[] = {"topleft", "top",        "topright", "left",        "center",
                                             "right",   "bottomleft", "bottom",   "bottomright", "unspecified"};
    static const char *const sizes[] = {"tile", "grid"}, *const fills[] = {"stretch", "preserve-aspect-fit"};
    WuMapFile *file = tiled->file;
    int alignment = wu_json_choice(wu_json_member(place, "objectalignment"), 6, alignments);
    int column = alignment % 3, row = alignment == 9 ? 2 : alignment / 3;
    set->alignment = (WuVec2){(float)column / 2, (float)row / 2};
    set->name = wu_map_copy(file, place, wu_json_text(wu_json_member(place, "name"), "", 256));
    WuJson offset = wu_json_member(place, "tileoffset");
    set->offset = (WuVec2){wu_json_float(wu_json_member(offset, "x"), 0, -4096, 4096),
                           wu_json_float(wu_json_member(offset, "y"), 0, -4096, 4096)};
    set->keeps_shape = wu_json_choice(wu_json_member(place, "fillmode"), 0, fills);
    bool to_grid = wu_json_choice(wu_json_member(place, "tilerendersize"), 0, sizes);
    if (wu_json_is_object(wu_json_member(place, "tiles")))
        wu_json_fail(place, "it was saved by a Tiled before 1.2: open it and save it again");
    WuTileType *tiles =
        wu_json_member(place, "image").value ? cut_sheet(file, place, set) : collect_images(file, place, set);
    set->tiles = tiles;
    if (!tiles) return;
    /* Tiled keeps the details of tiles that a smaller image no longer has. */
    for (WuJson each = {0}; wu_json_next_item(wu_json_member(place, "tiles"), &each);)
        if (number_of(each) < set->tile_count && tiles[number_of(each)].name)
            read_details(file, each, set, &tiles[number_of(each)]);
    for (WuTileType *tile = tiles; tile < tiles + set->tile_count; tile++)
        if (tile->name) wu_tiled_fit(set, tile, to_grid ? tiled->cell : tile->size, &tile->size, &tile->offset);
}

uint32_t wu_tiled_add_set(WuTiled *tiled, WuJson entry, uint32_t first_gid) {
    WuJson source = wu_json_member(entry, "source");
    WuTiledSet set = {source.value ? wu_map_path(tiled->file, source) : NULL, first_gid, .name = ""};
    for (uint32_t i = 0; !first_gid && set.path && i < tiled->sets.count; i++)
        if (tiled->sets.items[i].path == set.path) return i;
    if (!wu_json_ok(entry) || !wu_map_has_memory(entry, wu_list_room(&tiled->sets, 1))) return 0;
    set.properties = json_object();
    if (set.path) {
        WuJsonFile json;
        WuJson root = wu_map_open(tiled->file, &json, set.path, entry.file->problem);
        if (strcmp(wu_json_text(wu_json_member(root, "type"), "tileset", 256), "tileset") != 0)
            wu_json_fail(root, "this is no tile set");
        read_set(tiled, root, &set);
        wu_map_close(&json, entry);
    } else {
        read_set(tiled, entry, &set);
    }
    tiled->sets.items[tiled->sets.count] = set;
    return tiled->sets.count++;
}

const WuTiledSet *wu_tiled_set_of(const WuTiled *tiled, uint32_t gid) {
    const WuTiledSet *found = NULL;
    for (uint32_t i = 0; i < tiled->sets.count; i++) {
        const WuTiledSet *set = &tiled->sets.items[i];
        if (set->first_gid <= (gid & ~GID_FLAGS) && set->first_gid > (found ? found->first_gid : 0))
            found = set;
    }
    return found;
}

uint32_t wu_tiled_id(const WuTiledSet *set, uint32_t first_gid, uint32_t gid) {
    uint32_t number = (gid & ~GID_FLAGS) - first_gid;
    return set && set->tiles && number < set->tile_count && set->tiles[number].name
               ? (set->first_id + number) | (gid & WU_ANY_FLIP)
               : 0;
}

bool wu_tiled_refuse_gid(WuJson place, const WuTiledSet *set, uint32_t first_gid, uint32_t gid,
                         const char *which) {
    unsigned plain = gid & ~GID_FLAGS;
    if (!set) return wu_json_fail(place, "%s has the tile %u, which is in no tile set", which, plain);
    return wu_json_fail(place, "%s has the tile %u, which would be tile %u of the set \"%s\", but that %s %u",
                        which, plain, plain - first_gid, set->name,
                        plain - first_gid < set->tile_count ? "has no tile" : "has only",
                        plain - first_gid < set->tile_count ? plain - first_gid : set->tile_count);
}
