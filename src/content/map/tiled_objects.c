/* The objects of an object layer. What one lacks comes from its template, and then from its tile. */
#include "tiled.h"

#include "../words.h"
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NULL after a fault. */
static const WuTiledTemplate *template_of(WuTiled *tiled, WuJson place) {
    const char *path = wu_map_path(tiled->file, place);
    for (uint32_t i = 0; i < tiled->templates.count; i++)
        if (tiled->templates.items[i]->file.path == path) return tiled->templates.items[i];
    WuTiledTemplate *template = path ? wu_map_allocate(tiled->file, place, 1, sizeof *template) : NULL;
    if (!template || !wu_map_has_memory(place, wu_list_add(&tiled->templates, template))) return NULL;
    WuJson root = wu_map_open(tiled->file, &template->file, path, place.file->problem),
           set = wu_json_member(root, "tileset");
    template->object = wu_json_required(root, "object");
    if (set.value) {
        template->first_gid = (uint32_t)wu_json_integer(wu_json_required(set, "firstgid"), 1, 1, INT32_MAX);
        template->set = wu_tiled_add_set(tiled, set, 0);
    }
    place.file->failed |= template->file.failed;
    return wu_json_ok(place) ? template : NULL;
}

typedef struct Reading {
    WuTiled *tiled;
    const WuMapLayer *layer;
    WuTiledObject source;
    const WuTiledSet *set;
    uint32_t id; /* Of its tile, with flips, or 0. */
    WuTiledFrame frame;
    WuMapObject object;
} Reading;

static void find_tile(Reading *reading, const WuTiledTemplate *template) {
    WuJson place = wu_tiled_member(reading->source, "gid");
    uint32_t gid = (uint32_t)wu_json_integer(place, 0, 0, UINT32_MAX), first_gid;
    if (!gid) return;
    if (template && place.file == &template->file) {
        first_gid = template->first_gid;
        reading->set = first_gid ? &reading->tiled->sets.items[template->set] : NULL;
    } else {
        reading->set = wu_tiled_set_of(reading->tiled, gid);
        first_gid = reading->set ? reading->set->first_gid : 0;
    }
    reading->id = wu_tiled_id(reading->set, first_gid, gid);
    if (!reading->id) wu_tiled_refuse_gid(place, reading->set, first_gid, gid, "the object");
}

static bool is_set(const Reading *reading, const char *name, bool fallback) {
    if (reading->source.base.value) fallback = wu_tiled_flag(reading->source.base, name, fallback);
    return wu_tiled_flag(reading->source.own, name, fallback);
}

/* `corner` is the top left of its box, in its own frame. */
static void place_box(Reading *reading, WuVec2 corner) {
    WuMapObject *object = &reading->object;
    WuTiledFrame frame = reading->frame;
    frame.origin =
        (WuVec2){frame.origin.x + reading->layer->offset.x, frame.origin.y + reading->layer->offset.y};
    object->foot = wu_tiled_point(&frame, (WuVec2){corner.x + object->size.x / 2, corner.y + object->size.y});
    object->middle =
        wu_tiled_point(&frame, (WuVec2){corner.x + object->size.x / 2, corner.y + object->size.y / 2});
}

static void add_tile_outline(Reading *reading, const WuStamp *stamp, const WuMapOutline *outline,
                             bool one_way) {
    WuMapFile *file = reading->tiled->file;
    WuTiledFrame frame = {
        {stamp->corner.x + reading->layer->offset.x, stamp->corner.y + reading->layer->offset.y},
        stamp->across,
        stamp->down};
    WuTiledShape shape = {wu_map_allocate(file, reading->source.own, outline->point_count, sizeof(WuVec2)),
                          outline->point_count,
                          .round = outline->round && reading->object.size.x == reading->object.size.y};
    for (uint32_t i = 0; shape.points && i < shape.count; i++)
        shape.points[i] = wu_tiled_point(&frame, outline->points[i]);
    if (shape.points) wu_tiled_add_outlines(file, reading->source.own, shape, one_way || outline->one_way);
}

/* A layer's properties are for its objects that have no class of their own. */
static WuLayerSolidity solidity_of(const Reading *reading) {
    return *reading->object.kind && !reading->object.kind_of_tile ? WU_LAYER_BY_TILE : reading->layer->solidity;
}

static bool is_one_way(const Reading *reading, bool by_tile) {
    return is_set(reading, "one_way", by_tile || solidity_of(reading) == WU_LAYER_ONE_WAY);
}

static bool is_solid(const Reading *reading, bool by_tile) {
    WuLayerSolidity solidity = solidity_of(reading);
    return solidity != WU_LAYER_PASSABLE &&
           is_set(reading, "solid", by_tile || solidity != WU_LAYER_BY_TILE || is_one_way(reading, false));
}

static void read_tile_object(Reading *reading) {
    static const WuVec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    WuMapFile *file = reading->tiled->file;
    WuMapObject *object = &reading->object;
    const WuTileType *tile = wu_tile_type(&file->tiles, reading->id);
    if (object->size.x <= 0 || object->size.y <= 0) object->size = tile->size;
    WuVec2 corner = {-reading->set->alignment.x * object->size.x, -reading->set->alignment.y * object->size.y},
           size, offset;
    place_box(reading, corner);
    object->stands = true;
    object->flipped = reading->id & WU_FLIP_X;
    wu_tiled_fit(reading->set, tile, object->size, &size, &offset);
    WuStamp stamp =
        wu_tile_stamp(reading->id, size, (WuVec2){corner.x + offset.x, corner.y + object->size.y + offset.y});
    stamp.corner = wu_tiled_point(&reading->frame, stamp.corner);
    stamp.across = wu_tiled_direction(&reading->frame, stamp.across);
    stamp.down = wu_tiled_direction(&reading->frame, stamp.down);
    stamp.opacity = wu_json_float(wu_tiled_member(reading->source, "opacity"), 1, 0, 1);
    if (wu_json_bool(wu_tiled_member(reading->source, "visible"), true) &&
        wu_map_add_stamp(file, reading->source.own, stamp))
        object->stamp = file->stamps.count;
    if (!is_solid(reading, tile->solid || tile->one_way || tile->outline_count)) return;
    bool one_way = is_one_way(reading, tile->one_way);
    if (!tile->outline_count)
        add_tile_outline(reading, &stamp, &(WuMapOutline){corners, .point_count = 4}, one_way);
    for (uint32_t i = 0; i < tile->outline_count; i++)
        add_tile_outline(reading, &stamp, &tile->outlines[i], one_way);
}

static void read_shape_object(Reading *reading) {
    WuMapFile *file = reading->tiled->file;
    WuMapObject *object = &reading->object;
    WuTiledShape shape = wu_tiled_shape(file, reading->source, reading->layer->offset);
    place_box(reading, (WuVec2){0, 0});
    if (shape.drawn) {
        object->path = shape.points;
        object->path_count = shape.count;
        object->foot = object->middle = shape.points[0];
    }
    WuJson text = wu_json_member(wu_tiled_member(reading->source, "text"), "text");
    if (text.value) object->text = wu_map_copy(file, text, wu_json_text(text, "", SIZE_MAX));
    if (is_solid(reading, false))
        wu_tiled_add_outlines(file, reading->source.own, shape, is_one_way(reading, false));
}

static void read_identity(Reading *reading) {
    WuMapFile *file = reading->tiled->file;
    WuMapObject *object = &reading->object;
    WuJson own = reading->source.own, base = reading->source.base;
    const char *kind = wu_tiled_class(own),
               *mark = own.file->converted ? json_string_value(json_object_get(own.value, "//")) : NULL;
    if (!*kind && base.value) kind = wu_tiled_class(base);
    object->kind_of_tile = !*kind && reading->id;
    object->kind =
        object->kind_of_tile ? wu_tile_type(&file->tiles, reading->id)->name : wu_map_copy(file, own, kind);
    object->name = wu_map_copy(file, own, wu_json_text(wu_tiled_member(reading->source, "name"), "", 256));
    /* Maps of Tiled before 0.11, and some made by programs, have no ids. */
    int64_t id = wu_json_integer(wu_json_member(own, "id"), 0, 0, INT32_MAX);
    object->id = wu_map_print(file, own, "#%d", id ? (int)id : -(int)file->objects.count);
    object->where = wu_map_print(file, own, "%s%s%.*s: object %d%s%s%s", own.file->path, mark ? ":" : "",
                                 mark ? (int)strcspn(mark, ":") : 0, mark ? mark : "", (int)id,
                                 *object->name ? " \"" : "", object->name, *object->name ? "\"" : "");
    char number[16];
    snprintf(number, sizeof number, "%u", (unsigned)(reading->id % WU_MAX_MAP_TILES));
    json_t *inherited = reading->id ? json_object_get(reading->set->properties, number) : NULL;
    object->properties = inherited ? json_copy(inherited) : json_object();
    if (base.value) wu_tiled_add_properties(base, object->properties);
    wu_tiled_add_properties(own, object->properties);
}

/* True if it has a class. */
static bool read_object(WuTiled *tiled, WuJson place, const WuMapLayer *layer) {
    WuJson named = wu_json_member(place, "template");
    const WuTiledTemplate *template = named.value ? template_of(tiled, named) : NULL;
    Reading reading = {tiled, layer, {.own = place}, .object.layer_key = layer->key};
    if (template) reading.source.base = template->object;
    find_tile(&reading, template);
    read_identity(&reading);
    reading.frame = wu_tiled_frame(reading.source);
    reading.object.degrees = wu_map_pixels(wu_tiled_member(reading.source, "rotation"), 0);
    reading.object.size = (WuVec2){wu_map_pixels(wu_tiled_member(reading.source, "width"), 0),
                                   wu_map_pixels(wu_tiled_member(reading.source, "height"), 0)};
    reading.object.first_outline = tiled->file->outlines.count;
    if (reading.id) read_tile_object(&reading);
    else read_shape_object(&reading);
    reading.object.outline_count = tiled->file->outlines.count - reading.object.first_outline;
    if (template) place.file->failed |= template->file.failed;
    return wu_map_add_object(tiled->file, place, reading.object) && *reading.object.kind;
}

typedef struct Turn {
    double y;
    uint32_t index;
} Turn;

static int compare_turns(const void *first, const void *second) {
    const Turn *a = first, *b = second;
    if (a->y != b->y) return a->y < b->y ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* They are read in the order that they are drawn in. */
bool wu_tiled_read_objects(WuTiled *tiled, WuJson place, WuMapLayer *layer) {
    static const char *const orders[] = {"index", "topdown"};
    layer->by_depth = wu_json_choice(wu_json_member(place, "draworder"), 1, orders);
    WuJson list = wu_json_member(place, "objects");
    uint32_t count = wu_json_item_count(list, WU_MAX_JSON_ITEMS);
    Turn *turns = calloc(count + 1, sizeof *turns);
    if (!turns) return wu_map_has_memory(place, false);
    for (uint32_t i = 0; i < count; i++)
        turns[i] = (Turn){
            layer->by_depth ? wu_json_number(wu_json_member(wu_json_item(list, i), "y"), 0, -1e300, 1e300) : 0,
            i};
    qsort(turns, count, sizeof *turns, compare_turns);
    bool classes = false;
    for (uint32_t i = 0; i < count && wu_json_ok(place); i++)
        classes |= read_object(tiled, wu_json_item(list, turns[i].index), layer);
    free(turns);
    return classes;
}
