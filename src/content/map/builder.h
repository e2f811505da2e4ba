/* What the readers of Tiled's and LDtk's files share. Each call that takes a place reports a fault there, and
 * then gives NULL, 0 or false. */
#ifndef WU_MAP_BUILDER_H
#define WU_MAP_BUILDER_H

#include "file.h"

#define WU_WHITE_TINT ((WuColor){1, 1, 1, 1})

void wu_read_tiled(WuMapFile *file, WuJson root);
void wu_read_ldtk(WuMapFile *file, WuJson root, const char *part);

/* xml.c: one of Tiled's XML files, as the tree that its JSON would have. Close it as any JSON file. */
WuJson wu_xml_open(WuJsonFile *json, const char *path, WuProblem *problem);

/* file.c */
/* The path of the file that the text at `place` names, which is noted among the map's files. */
const char *wu_map_path(WuMapFile *file, WuJson place);
/* The same for any text, and without noting it. */
bool wu_map_resolve(WuJson place, const char *text, char path[WU_PATH_SIZE]);
/* Opens that file in either form. The second passes a fault in it on to `place`. */
WuJson wu_map_open(WuMapFile *file, WuJsonFile *json, const char *path, WuProblem *problem);
bool wu_map_close(WuJsonFile *json, WuJson place);

/* builder.c */
/* Zeroed memory, and texts, that last as long as the file. A text is "" after a fault. */
void *wu_map_allocate(WuMapFile *file, WuJson place, size_t count, size_t size);
const char *wu_map_print(WuMapFile *file, WuJson place, const char *format, ...) WU_PRINTF(3);
const char *wu_map_copy(WuMapFile *file, WuJson place, const char *text);
/* The fault if `ok` is false. */
bool wu_map_has_memory(WuJson place, bool ok);
/* As wu_json_member, but null is absent too. */
WuJson wu_map_member(WuJson object, const char *key);
float wu_map_pixels(WuJson place, float fallback);

/* Each image is read once. `clear_color` is as in WuMapImage. */
const WuSheet *wu_map_image(WuMapFile *file, WuJson place, int32_t clear_color);
/* A set with room for that many tiles, all skipped so far. `first_id` is that of its tile 0. */
WuTileType *wu_map_add_set(WuMapFile *file, WuJson place, const char *name, uint32_t count, uint32_t *first_id);
/* Makes a tile of a part of a sheet, at its own size. */
bool wu_map_cut_tile(WuJson place, WuTileType *tile, const WuSheet *sheet, const int64_t rectangle[4]);
/* The id of a tile that belongs to no set. */
uint32_t wu_map_add_loose_tile(WuMapFile *file, WuJson place, WuTileType tile);
/* A flat list of the members of a jansson object, as WuMapObject has them. */
const WuMapProperty *wu_map_properties(WuMapFile *file, WuJson place, struct json_t *object, uint32_t *count);

/* Gives a layer its cells, all empty, and returns the chunks for wu_map_put. */
uint32_t **wu_map_add_cells(WuMapFile *file, WuJson place, WuMapLayer *layer, int64_t columns, int64_t rows);
/* `x` and `y` count from the layer's first cell. */
bool wu_map_put(WuMapFile *file, WuJson place, const WuMapLayer *layer, uint32_t **chunks, uint32_t x,
                uint32_t y, uint32_t id);
bool wu_map_add_stamp(WuMapFile *file, WuJson place, WuStamp stamp);
/* The key for a layer of that name. Layers with one name differ by their order. */
uint32_t wu_map_layer_key(const WuMapFile *file, const char *level, const char *name);
/* Ends a layer, which takes the stamps that were added since the last. */
bool wu_map_add_layer(WuMapFile *file, WuJson place, WuMapLayer layer);
/* Takes over the object's properties. */
bool wu_map_add_object(WuMapFile *file, WuJson place, WuMapObject object);
void wu_map_begin(WuMapFile *file, WuJson root);
void wu_map_finish(WuMapFile *file, WuJson root);

#endif
