/* A map from its placing to its end. */
#include "tile/state.h"

#include "asset/asset.h"
#include "scene/scene.h"
#include <stdio.h>
#include <windup/scope.h>

const WuTileMap *wu_tiles_of(const WuWorld *world, WuMapSource source) {
    const WuSceneData *data = wu_asset_data(world, source.scene).scene;
    const WuThing *thing = wu_scene_thing(data && source.side_view ? data->from_side : data, source.key);
    return thing ? thing->tiles : NULL;
}

bool wu_map_has_lost_changes(const WuWorld *world, const WuMapRecord *record, char *text, size_t size) {
    const WuTileMap *map = wu_placed_tiles(world, record);
    const WuTileChange *first = NULL;
    const char *cause = "";
    uint32_t lost = 0;
    for (uint32_t i = 0, at = 0; map && i < record->changes.all.count; i++) {
        const WuTileChange *change = &record->changes.all.items[i];
        if (at == map->layer_count || map->layers[at].key != change->layer)
            for (at = 0; at < map->layer_count && map->layers[at].key != change->layer;) at++;
        const WuMapLayer *layer = at < map->layer_count ? &map->layers[at] : NULL;
        bool inside = layer && (uint32_t)change->column - (uint32_t)layer->first_column < layer->columns &&
                      (uint32_t)change->row - (uint32_t)layer->first_row < layer->rows;
        if ((inside && (!change->id || wu_tile_type(map, change->id))) || lost++) continue;
        first = change;
        cause = inside  ? "its tile or tile set has gone or been renamed"
                : layer ? "it is outside the map"
                        : "its layer has gone or been renamed";
    }
    if (first)
        snprintf(text, size,
                 "%u changed tiles of \"%s\" have no place; the first is in column %d of row %d, and %s",
                 (unsigned)lost, wu_asset_address(world, record->source.scene), (int)first->column,
                 (int)first->row, cause);
    return first != NULL;
}

static void make_solids(WuWorld *world, WuMapRecord *record, const WuTileMap *map) {
    char text[256];
    WuContext root = wu_root_context(world);
    wu_map_make_solids(world, record, map);
    if (wu_map_has_lost_changes(world, record, text, sizeof text)) wu_warn_once(&root, "%s", text);
}

/* A world has few maps, and their order is kept. */
static void forget_if_unused(WuWorld *world, uint32_t index) {
    WuTiles *tiles = world->tiles;
    WuMapRecord *record = &tiles->maps.items[index];
    if (record->node || record->memory) return;
    wu_tile_changes_free(world->heap, &record->changes);
    for (tiles->maps.count--; index < tiles->maps.count; index++, record++) {
        *record = record[1];
        if (record->node) wu_node_at(world, record->node)->data.ids[0] = index;
        if (record->memory) wu_node_at(world, record->memory)->data.ids[0] = index;
    }
}

static void end_map(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuMapRecord *record = &world->tiles->maps.items[data.ids[0]];
    wu_map_make_solids(world, record, NULL);
    wu_asset_release(world, record->source.scene);
    record->node = 0;
    forget_if_unused(world, data.ids[0]);
}

static void end_memory(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    world->tiles->maps.items[data.ids[0]].memory = 0;
    forget_if_unused(world, data.ids[0]);
}

static void end_picture(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuTiles *tiles = world->tiles;
    WuPictureRecord *record = &tiles->pictures.items[data.ids[0]];
    WuAsset scene = record->source.scene;
    *record = tiles->pictures.items[--tiles->pictures.count];
    if (data.ids[0] < tiles->pictures.count) wu_node_at(world, record->node)->data.ids[0] = data.ids[0];
    wu_asset_release(world, scene);
}

static void place_picture(WuContext *cx, WuMapSource source) {
    WuTiles *tiles = cx->world->tiles;
    if (!wu_array_reserve(cx->world->heap, &tiles->pictures, tiles->pictures.count + 1)) return;
    uint32_t node = wu_node_add(cx, tiles->picture_class, (WuNodeData){.ids = {tiles->pictures.count}});
    if (!node) return;
    tiles->pictures.items[tiles->pictures.count++] = (WuPictureRecord){node, cx->self.index, source};
    wu_asset_acquire(cx->world, source.scene);
}

/* The record of an earlier visit, or the count if there is none. */
static uint32_t find_remembered(const WuWorld *world, const WuTilesToPlace *wanted) {
    const WuTiles *tiles = world->tiles;
    for (uint32_t i = 0; i < tiles->maps.count; i++) {
        const WuMapRecord *record = &tiles->maps.items[i];
        const WuNode *memory = record->node ? NULL : wu_node_at(world, record->memory);
        if (memory && !memory->top && memory->parent == wanted->memory.index &&
            record->source.key == wanted->key)
            return i;
    }
    return tiles->maps.count;
}

static void place(WuContext *cx, const WuTilesToPlace *wanted) {
    WuWorld *world = cx->world;
    WuTiles *tiles = world->tiles;
    WuMapSource source = {wanted->scene, wanted->key, wanted->from_side};
    if (wanted->tiles->picture) {
        place_picture(cx, source);
        return;
    }
    WuPose pose = wu_pose(cx, cx->self);
    if (pose.yaw != 0 || wu_pose_is_tilted(pose) || pose.scale != 1)
        wu_report(cx, WU_ERROR_ARGUMENT, "\"%s\" turns or scales a tile map, which can only be moved",
                  wu_asset_address(world, source.scene));
    if (!source.side_view && wu_camera(cx).flat.plane == WU_SIDE_VIEW)
        wu_warn_once(cx,
                     "the camera looks from the side, but the map \"%s\" lies on the floor: call wu_floor with "
                     "`side_view` before it loads",
                     wu_asset_address(world, source.scene));
    WuNodeData index = {.ids = {find_remembered(world, wanted)}};
    if (!wu_array_reserve(world->heap, &tiles->maps, index.ids[0] + 1)) return;
    uint32_t node = wu_node_add(cx, tiles->map_class, index);
    if (!node) return;
    WuMapRecord *record = &tiles->maps.items[index.ids[0]];
    if (index.ids[0] == tiles->maps.count) {
        tiles->maps.count++;
        *record = (WuMapRecord){.memory = wu_node_add(wu_in(cx, wanted->memory), tiles->memory_class, index)};
    }
    record->node = node;
    record->source = source;
    record->entity = cx->self;
    record->origin = pose.position;
    wu_asset_acquire(world, source.scene);
    make_solids(world, record, wanted->tiles);
}

/* After a live edit. The scene has moved its things by now. */
static void refresh(WuWorld *world, WuAsset asset) {
    for (uint32_t i = 0; i < world->tiles->maps.count; i++) {
        WuMapRecord *record = &world->tiles->maps.items[i];
        const WuTileMap *map =
            record->source.scene.index == asset.index ? wu_placed_tiles(world, record) : NULL;
        if (!map) continue;
        WuVec3 origin = wu_space_placing(world, record->entity.index).pose.position;
        if (map->digest == record->digest && wu_distance(origin, record->origin) == 0) continue;
        record->origin = origin;
        make_solids(world, record, map);
    }
}

bool wu_tiles_create(WuWorld *world) {
    static const WuNodeClass map = {.name = "tile map", .release = end_map, .listed = true};
    static const WuNodeClass memory = {.name = "changed tiles", .release = end_memory, .listed = true};
    static const WuNodeClass picture = {.name = "tile", .release = end_picture, .listed = true};
    WuTiles *tiles = world->tiles = wu_heap_allocate(world->heap, sizeof *tiles, WU_BLOCK_STATE);
    if (!tiles) return false;
    tiles->map_class = wu_node_class(world, &map);
    tiles->memory_class = wu_node_class(world, &memory);
    tiles->picture_class = wu_node_class(world, &picture);
    wu_scenes_set_tiler(world, place);
    wu_assets_watch(world, refresh);
    return true;
}
