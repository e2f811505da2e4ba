/* A prefab's "solid": by its box or its mesh, or else as the prefabs that it holds are. */
#include "reader.h"

#include <string.h>

typedef enum Shape { BOX, MESH } Shape;

/* Every part of those names, and all below them. */
static void read_left_out(WuPrefabReader *reader, WuJson names, bool *left_out) {
    const WuPrefab *prefab = &reader->builder->prefab;
    wu_json_item_count(names, WU_MAX_JOINTS);
    for (WuJson item = {0}; wu_json_next_item(names, &item);) {
        const char *name = wu_json_text(item, "", WU_PREFAB_NAME_SIZE);
        uint32_t first = wu_read_joint(reader, item, name);
        for (uint32_t i = 1; i < prefab->joint_count; i++)
            left_out[i] |= i == first || strcmp(prefab->joints[i].name, name) == 0;
    }
    for (uint32_t i = 1; i < prefab->joint_count; i++) left_out[i] |= left_out[prefab->joints[i].parent];
}

static void read_own(WuPrefabReader *reader, WuJson place) {
    static const char *const shapes[] = {"box", "mesh"};
    const WuPrefab *prefab = &reader->builder->prefab;
    bool has_settings = wu_json_is_object(place), left_out[WU_MAX_JOINTS] = {false};
    if (has_settings) wu_json_keys(place, "by", "without", "one_way", "note");
    if (has_settings) read_left_out(reader, wu_json_member(place, "without"), left_out);
    Shape shape = (Shape)wu_json_choice(has_settings ? wu_json_required(place, "by") : place, BOX, shapes);
    uint32_t count = wu_prefab_mesh(prefab, left_out, NULL).vertex_count;
    if (!count) wu_json_fail(place, "there is no shape to be solid by");
    if (count / 3 > WU_MAX_TRIANGLES)
        wu_json_fail(place, "a solid mesh has %d triangles at most", WU_MAX_TRIANGLES);
    WuVec3 *corners = shape == MESH && wu_json_ok(place)
                          ? wu_builder_allocate(reader->builder, count, sizeof *corners)
                          : NULL;
    WuSolid solid = shape == MESH ? wu_prefab_mesh(prefab, left_out, corners) : wu_prefab_box(prefab, left_out);
    solid.one_way = has_settings && wu_json_bool(wu_json_member(place, "one_way"), false);
    wu_read_had_memory(place, (corners || shape == BOX) && wu_list_add(&reader->solids, solid));
}

void wu_read_solids(WuPrefabReader *reader, WuJson root) {
    WuJson place = wu_json_member(root, "solid");
    if (wu_json_present(place)) reader->solids.count = 0;
    if (wu_json_is_bool(place) && wu_json_bool(place, false))
        wu_json_fail(place, "say how: \"box\" or \"mesh\"");
    if (wu_json_present(place) && !wu_json_is_bool(place)) read_own(reader, place);
    if (!reader->solids.count || !wu_json_ok(root)) return;
    WuSolid *solids = wu_builder_allocate(reader->builder, reader->solids.count, sizeof *solids);
    if (!wu_read_had_memory(root, solids) || !solids) return;
    reader->builder->prefab.solids =
        memcpy(solids, reader->solids.items, reader->solids.count * sizeof *solids);
    reader->builder->prefab.solid_count = reader->solids.count;
}
