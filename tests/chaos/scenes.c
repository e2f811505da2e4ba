/* Scenes for the chaos, which needs no files: a loader answers for them, and passes all else on. */
#include "chaos.h"
#include <string.h>
#include <windup/map_data.h>

static WuLoader others;

#define AT(x, z) .pose = {{x, 0, z}, .scale = 1}, .stretch = {1, 1, 1}
#define KNOWN(number, text) .key = (number), .digest = (number), .name = (text), .known = true, .moves = true

static const WuSolid wall = {.size = {2, 1, 1}};
static const WuZoneShape gate = {.size = {3, 2, 3}, .tells = WU_TELL_ALL};

static const WuVec2 corners[] = {{0, 1}, {1, 0}, {1, 1}};
static const WuMapOutline slope = {corners, 3};
static const WuTileType tiles[] = {{"brick", .size = {16, 16}, .solid = true},
                                   {"plank", .size = {16, 16}, .one_way = true},
                                   {"slope", .size = {16, 16}, .outline_count = 1, .outlines = &slope}};
static const WuTileSet set = {"set", tiles, WU_COUNT(tiles), WU_MAX_MAP_TILES};
static const uint16_t slots[WU_TILE_SLOTS] = {[1] = 1};
static const uint32_t chunk[WU_TILE_CHUNK * WU_TILE_CHUNK] = {
    [8] = WU_MAX_MAP_TILES, [9] = WU_MAX_MAP_TILES + 2};
static const uint32_t *const chunks[] = {NULL, NULL, chunk, NULL};
static const WuMapLayer layer = {
    "a",           1,          .parallax = {1, 1}, .cell = {16, 16}, .first_column = -10, .first_row = -14,
    .columns = 20, .rows = 28, .chunks = chunks};
static const WuTileMap map = {1, &set, slots, &layer, .set_count = 1, .layer_count = 1, .chunk_count = 4};
static const WuTileMap picture = {
    .sets = &set, .slots = slots, .layers = &layer, .picture = &(const WuStamp){WU_MAX_MAP_TILES}};

static const WuThing hall[] = {
    {KNOWN(1, "a"), .kind = WU_INFO(Imp), .asset = "characters/hero", AT(1, 2),
     .body = &(const WuBody){.radius = 0.4f}},
    {KNOWN(2, "b"), .kind = WU_INFO(Mote), AT(0, 1), .parent = 1, .light = &(const WuLight){.range = 3}},
    {KNOWN(3, "c"), .kind = WU_INFO(Imp), .state = "hop", AT(-3, 0), .zone = &gate, .tiles = &picture},
    {.key = 4, .name = "", .kind = WU_INFO(Mote), AT(4, 4), .solid_count = 1, .solids = &wall},
    {.key = 5, .name = "", .kind = WU_INFO(Mote), AT(0, 0), .tiles = &map},
};
static const WuThing cellar[] = {
    {KNOWN(1, "a"), .kind = WU_INFO(Imp), AT(5, 5), .forgets = true},
    {KNOWN(2, "b"), .kind = WU_INFO(Mote), .asset = "enemies/zombunny", AT(0, -4), .solidity = WU_SOLID_BY_BOX},
    {KNOWN(3, "c"), .kind = WU_INFO(Mote), .asset = "nothing/there", AT(2, 0)},
    {.key = 4, .name = "", .kind = WU_INFO(Mote), AT(0, 0), .tiles = &map},
};
static const uint32_t in_order[] = {0, 1, 2, 3, 4};
static const char *const prefabs[] = {"characters/hero", "enemies/zombunny", "nothing/there"};
static const WuSceneData scenes[2] = {
    {1, hall, in_order, in_order, prefabs, WU_COUNT(hall), 3, 1, .lighting = &wu_night,
     .from_side = &scenes[0]},
    {3, cellar, in_order, in_order, prefabs + 1, WU_COUNT(cellar), 3, 2,
     .floor = &(const WuFloor){.gravity = 5}, .from_side = &scenes[1]},
};

static void request(void *user, WuWorld *world, const WuAssetRequest *asked) {
    if (asked->type != WU_ASSET_SCENE && others.request) others.request(others.user, world, asked);
    else if (asked->type != WU_ASSET_SCENE) wu_asset_loaded(world, asked->asset, (WuAssetData){0});
    else if (strcmp(asked->address, "nowhere") == 0) wu_asset_failed(world, asked->asset, NULL);
    else wu_asset_loaded(world, asked->asset, (WuAssetData){.scene = &scenes[asked->address[0] == 'c']});
}

WuLoader chaos_loader(WuLoader inner) {
    others = inner;
    return (WuLoader){.request = request};
}
