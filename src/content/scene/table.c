/* A table of props as a scene: a row for each, with its place and the box or cylinder that it fills. */
#include "../table.h"
#include "reader.h"
#include <jansson.h>
#include <stdio.h>

WU_DECLARE_ROW(WuPropRow, {
    char id[WU_ADDRESS_SIZE];
    char asset[WU_ADDRESS_SIZE];
    float x, z, width, depth, radius, height, angle;
});
WU_DEFINE_ROW(WuPropRow, WU_FIELDS(WuPropRow, id, asset, x, z, width, depth, radius, height, angle),
              WU_COLUMNS({"x, z, angle", WU_BETWEEN(-WU_MAX_COORDINATE, WU_MAX_COORDINATE)},
                         {"width, depth, radius, height", WU_BETWEEN(0, WU_MAX_COORDINATE)}));

/* The table's angles turn from +X towards +Z. */
static json_t *thing_of(const WuPropRow *prop) {
    json_t *solid =
        prop->height == 0 ? json_false()
        : prop->radius > 0
            ? json_pack("{s:f,s:f}", "radius", (double)prop->radius, "height", (double)prop->height)
            : json_pack("{s:[fff]}", "size", (double)prop->width, (double)prop->height, (double)prop->depth);
    return json_pack("{s:s,s:s*,s:[fff],s:f,s:o,s:b}", "id", prop->id, "asset",
                     *prop->asset ? prop->asset : NULL, "at", (double)prop->x, 0.0, (double)prop->z, "turn",
                     -(double)prop->angle, "solid", solid, "see_through", *prop->asset != 0);
}

bool wu_read_table_scene(WuSceneReader *reader, const char *path, const char *part, WuProblem *problem) {
    if (*part) return wu_problem(problem, "%s: a table has no part \"%s\"", path, part);
    WuTable *table = wu_table_read(path, WU_TYPE(WuPropRow), problem);
    bool read = table != NULL;
    for (uint32_t i = 0; read && i < table->count; i++) {
        const WuPropRow *prop = (const WuPropRow *)table->rows + i;
        char where[WU_PATH_SIZE];
        snprintf(where, sizeof where, "%s: row \"%s\"", path, prop->id);
        read = wu_scene_add_thing(reader, thing_of(prop), where);
    }
    if (table) wu_table_free(table);
    return read;
}
