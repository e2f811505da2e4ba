#include "kernel/saved.h"
#include "asset/asset.h"
#include "tile/state.h"

/* A map whose asset has gone ends once the world is whole. */
static void code_source(WuCoder *coder, WuMapSource *source, uint32_t node) {
    wu_code(coder, "side view", source->side_view);
    if (wu_code_asset(coder, "scene", &source->scene, WU_ASSET_SCENE)) wu_code_hold(coder, source->scene);
    else if (wu_code_ok(coder)) wu_node_lose(coder, node);
}

static void code_changes(WuCoder *coder, WuTileChanges *changes) {
    if (wu_hashing(coder)) {
        wu_hash_integer(&coder->hasher, changes->digest);
        return;
    }
    uint32_t count = changes->all.count;
    wu_code_within(coder, "changes", count, 0, WU_MAX_MAP_CELLS);
    /* So that a damaged count can't go on for long with nothing to read. */
    if (count && !wu_code_require(coder, wu_code_part(coder, coder->section, "tile", WU_PART_INTEGERS),
                                  "the changed tiles are missing"))
        return;
    for (uint32_t i = 0; i < count && wu_code_ok(coder); i++) {
        WuTileChange change = wu_loading(coder) ? (WuTileChange){0} : changes->all.items[i];
        wu_code(coder, "layer", change.layer);
        wu_code(coder, "column", change.column);
        wu_code(coder, "row", change.row);
        wu_code(coder, "tile", change.id);
        if (wu_loading(coder) && wu_code_ok(coder) && !wu_tile_change_put(coder->world->heap, changes, change))
            wu_code_starve(coder);
    }
}

/* False if it has no such node. */
static bool code_node_of(WuCoder *coder, const char *has, const char *name, uint32_t *node, uint8_t class_index,
                         uint32_t index) {
    bool there = *node != 0;
    if (!wu_code(coder, has, there) || !wu_code_node(coder, name, node, class_index)) return false;
    if (wu_loading(coder)) wu_node_at(coder->world, *node)->data.ids[0] = index;
    return true;
}

static void code_map(WuCoder *coder, uint32_t index) {
    WuWorld *world = coder->world;
    WuTiles *tiles = world->tiles;
    WuMapRecord *record = &tiles->maps.items[index];
    bool placed = code_node_of(coder, "placed", "node", &record->node, tiles->map_class, index);
    bool kept = code_node_of(coder, "remembered", "memory", &record->memory, tiles->memory_class, index);
    if (!wu_code_require(coder, placed || kept, "a map is neither placed nor remembered")) return;
    wu_code(coder, "key", record->source.key);
    code_changes(coder, &record->changes);
    if (!placed) return;
    code_source(coder, &record->source, record->node);
    wu_code_floats(coder, "origin", record->origin, WU_MAX_COORDINATE);
    if (!wu_loading(coder) || !wu_code_ok(coder)) return;
    record->entity = wu_actor_at(world, wu_node_actor(world, record->node));
    wu_map_make_solids(world, record, wu_placed_tiles(world, record));
    char text[256];
    if (wu_map_has_lost_changes(world, record, text, sizeof text)) wu_code_pass_over(coder, "%s", text);
}

static void code_picture(WuCoder *coder, uint32_t index) {
    WuPictureRecord *record = &coder->world->tiles->pictures.items[index];
    if (!wu_code_node(coder, "node", &record->node, coder->world->tiles->picture_class)) return;
    wu_code(coder, "key", record->source.key);
    code_source(coder, &record->source, record->node);
    if (!wu_loading(coder)) return;
    wu_node_at(coder->world, record->node)->data.ids[0] = index;
    record->actor = wu_node_actor(coder->world, record->node);
}

void wu_tiles_state(WuCoder *coder) {
    WuTiles *tiles = coder->world->tiles;
    wu_code_enter(coder, "maps");
    wu_code_count(coder, "count", &tiles->maps, coder->world->nodes->slots.count);
    for (uint32_t i = 0; i < tiles->maps.count && wu_code_ok(coder); i++) code_map(coder, i);
    wu_code_leave(coder);
    wu_code_enter(coder, "pictures");
    wu_code_count(coder, "count", &tiles->pictures, coder->world->nodes->slots.count);
    for (uint32_t i = 0; i < tiles->pictures.count && wu_code_ok(coder); i++) code_picture(coder, i);
    wu_code_leave(coder);
}
