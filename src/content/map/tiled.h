/* What the parts of the reader of Tiled's maps share. */
#ifndef WU_MAP_TILED_H
#define WU_MAP_TILED_H

#include "builder.h"

typedef struct WuTiledSet {
    const char *path;   /* NULL if it is inside the map. */
    uint32_t first_gid; /* 0 if only a template uses it. */
    uint32_t first_id;
    const char *name;
    const WuTileType *tiles;
    uint32_t tile_count;
    struct json_t *properties; /* Of its tiles, by their numbers. */
    WuVec2 alignment; /* The point of a tile object that its place gives, as shares from its top left. */
    WuVec2 offset;
    bool keeps_shape;
} WuTiledSet;

typedef struct WuTiledTemplate {
    WuJsonFile file;
    WuJson object;
    uint32_t set, first_gid; /* An index, if the second isn't 0. */
} WuTiledTemplate;

typedef struct WuTiled {
    WuMapFile *file;
    WuVec2 cell;
    bool infinite;
    uint64_t cells_read;
    WU_LIST(WuTiledSet) sets;
    WU_LIST(WuTiledTemplate *) templates;
} WuTiled;

/* tiled_sets.c */
/* The index of the set that an entry of a map or a template gives. */
uint32_t wu_tiled_add_set(WuTiled *tiled, WuJson entry, uint32_t first_gid);
/* The set that a map's gid belongs to, and the id with flips that it stands for there. NULL and 0 for none. */
const WuTiledSet *wu_tiled_set_of(const WuTiled *tiled, uint32_t gid);
uint32_t wu_tiled_id(const WuTiledSet *set, uint32_t first_gid, uint32_t gid);
/* Says why a gid has no tile. `which` names the cell or object. Always false. */
bool wu_tiled_refuse_gid(WuJson place, const WuTiledSet *set, uint32_t first_gid, uint32_t gid,
                         const char *which);
/* Where a tile is drawn when it has to fill a box whose bottom left is the origin. */
void wu_tiled_fit(const WuTiledSet *set, const WuTileType *tile, WuVec2 box, WuVec2 *size, WuVec2 *offset);
/* As WuMapImage has it. */
int32_t wu_tiled_clear_color(WuJson owner);

/* tiled_cells.c: fills in a tile layer, whose `first_column` and `first_row` are set. */
void wu_tiled_read_cells(WuTiled *tiled, WuJson place, const WuMapLayer *layer, uint32_t **chunks);

/* tiled_shapes.c */
/* An object, and the template's that gives what it lacks. */
typedef struct WuTiledObject {
    WuJson own, base;
} WuTiledObject;

/* From an object's own pixels to its layer's or its tile's. */
typedef struct WuTiledFrame {
    WuVec2 origin, x_axis, y_axis;
} WuTiledFrame;

typedef struct WuTiledShape {
    WuVec2 *points; /* In the layer's pixels. None for a point. */
    uint32_t count;
    bool open, round, drawn; /* A polyline; a circle; a polygon or a polyline. */
} WuTiledShape;

WuJson wu_tiled_member(WuTiledObject object, const char *key);
WuTiledFrame wu_tiled_frame(WuTiledObject object);
WuVec2 wu_tiled_direction(const WuTiledFrame *frame, WuVec2 own);
WuVec2 wu_tiled_point(const WuTiledFrame *frame, WuVec2 own);
WuTiledShape wu_tiled_shape(WuMapFile *file, WuTiledObject object, WuVec2 offset);
/* Adds a shape to the map's outlines. A polyline becomes a thin one for each stretch. */
void wu_tiled_add_outlines(WuMapFile *file, WuJson place, WuTiledShape shape, bool one_way);
/* Adds the custom properties of `owner` to a jansson object, as WuMapObject has them. */
void wu_tiled_add_properties(WuJson owner, struct json_t *properties);
/* The value of one, or an absent place. */
WuJson wu_tiled_property(WuJson owner, const char *name);
/* A bool property, or one that is the text "true" or "false". */
bool wu_tiled_flag(WuJson owner, const char *name, bool fallback);
/* "#AARRGGBB" or "#RRGGBB". */
WuColor wu_tiled_color(WuJson place, WuColor fallback);
const char *wu_tiled_class(WuJson owner);

/* tiled_objects.c: reads an object layer's objects, and adds their stamps. True if one of them has a class. */
bool wu_tiled_read_objects(WuTiled *tiled, WuJson place, WuMapLayer *layer);

#endif
