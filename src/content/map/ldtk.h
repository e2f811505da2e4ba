/* What the parts of the reader of LDtk's projects share. */
#ifndef WU_MAP_LDTK_H
#define WU_MAP_LDTK_H

#include "builder.h"

/* A tile set, or the values of an integer grid. LDtk's uids are unique in a project. */
typedef struct WuLdtkSet {
    int64_t uid;
    const WuSheet *sheet; /* NULL for a grid, and for LDtk's own icons. */
    const WuTileType *tiles;
    uint32_t first_id, tile_count;
} WuLdtkSet;

typedef struct WuLdtk {
    WuMapFile *file;
    WuJson definitions;
    WU_LIST(WuLdtkSet) sets;
    struct json_t *pictures; /* The ids of the parts of images that have been cut out, by where they are. */
    struct json_t *levels;   /* Has a member for the iid of each level that is being read. */
} WuLdtk;

static inline const char *wu_ldtk_text(WuJson object, const char *key) {
    return wu_json_text(wu_map_member(object, key), "", 256);
}

/* The definition in `defs.list` whose uid is at that place. */
WuJson wu_ldtk_definition(const WuLdtk *ldtk, const char *list, WuJson uid);

/* ldtk_sets.c. Each reads its set the first time, and gives one with no tiles after a fault. */
WuLdtkSet wu_ldtk_tile_set(WuLdtk *ldtk, WuJson uid);
WuLdtkSet wu_ldtk_grid_values(WuLdtk *ldtk, WuJson layer_definition);
/* The id of a tile for a rectangle of a tile set, or 0 if that has no image. */
uint32_t wu_ldtk_picture(WuLdtk *ldtk, WuJson rectangle);

/* ldtk_entities.c */
/* The fields of an entity or a level as a jansson object. Points are cells of `layer`, which may be NULL. */
struct json_t *wu_ldtk_fields(const WuLdtk *ldtk, WuJson owner, const WuMapLayer *layer);
void wu_ldtk_read_entities(WuLdtk *ldtk, WuJson place, const WuMapLayer *layer, const char *level);

#endif
