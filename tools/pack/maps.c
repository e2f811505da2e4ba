/* A tile map is shipped as it is, with the files that it names. Its kinds are known to the game alone. */
#include "map/file.h"
#include "state.h"
#include "words.h"
#include <jansson.h>

/* A property may be an address, or words to be shown. */
static void gather_value(Packer *packer, json_t *value, Kinds kinds, const char *where) {
    if (json_is_string(value) && json_string_length(value))
        add_mention(packer, json_string_value(value), kinds, "%s", where);
    for (size_t i = 0; i < json_array_size(value); i++)
        gather_value(packer, json_array_get(value, i), NO_KIND, where);
    const char *path = json_string_value(json_object_get(value, "//file"));
    const File *named = path ? file_at(packer, path) : NULL;
    if (named) add_mention(packer, named->address, NO_KIND, "%s", where);
    else if (path && kinds)
        fault(packer, "%s: its asset %s is missing, or is outside the assets folder", where, path);
    for (void *at = json_object_iter(value); at && !path; at = json_object_iter_next(value, at))
        gather_value(packer, json_object_iter_value(at),
                     wu_same_name(json_object_iter_key(at), "asset") ? PREFAB_KINDS : NO_KIND, where);
}

static void gather_properties(Packer *packer, const WuMapProperty *properties, uint32_t count,
                              const char *where) {
    for (uint32_t i = 0; i < count; i++) add_mention(packer, properties[i].text, NO_KIND, "%s", where);
}

bool check_map(Packer *packer, const File *file, WuProblem *problem) {
    WuMapFile map;
    bool whole = wu_map_read(&map, file->path, WU_EVERY_LEVEL, problem);
    for (uint32_t i = 0; whole && i < map.files.count; i++) {
        const File *needed = file_at(packer, map.files.items[i]);
        if (!needed || needed->kind == KIND_LEFT_OUT)
            whole = wu_problem(problem, "%s needs %s, which would not be shipped: put it in the assets folder",
                               file->path, map.files.items[i]);
    }
    for (uint32_t i = 0; whole && i < map.objects.count; i++) {
        const WuMapObject *object = &map.objects.items[i];
        gather_value(packer, object->properties, NO_KIND, object->where);
        if (object->text) add_characters(packer, object->text);
    }
    gather_properties(packer, map.tiles.properties, map.tiles.property_count, file->path);
    for (uint32_t set = 0; whole && set < map.tiles.set_count; set++)
        for (uint32_t i = 0; i < map.tiles.sets[set].tile_count; i++)
            gather_properties(packer, map.tiles.sets[set].tiles[i].properties,
                              map.tiles.sets[set].tiles[i].property_count, file->path);
    wu_map_free(&map);
    return whole;
}
