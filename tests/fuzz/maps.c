#include "targets.h"

#include "content/map/file.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <windup/windup.h>

/* The kinds that the seeds place. */
WU_DECLARE_DATA(Armour, {
    bool shiny;
    float weight;
});
WU_DEFINE_DATA(Armour, WU_FIELDS(Armour, shiny, weight));
WU_DECLARE_KIND(Sentry, {
    int health, route_count;
    WuColor tint;
    WuEntity watches;
    WuVec3 route[4];
    WuVec2 size;
    Armour armour;
    char mood[8], greeting[32], home[32];
});
WU_DEFINE_KIND(Sentry, WU_FIELDS(Sentry, health, route_count, tint, watches, route, size,
                                 WU_STRUCT(armour, Armour), mood, greeting, home));
WU_DECLARE_KIND(Ducat, { int worth; });
WU_DEFINE_KIND(Ducat, WU_FIELDS(Ducat, worth));
WU_DECLARE_KIND(Lift, { WuVec3 path[3]; });
WU_DEFINE_KIND(Lift, WU_FIELDS(Lift, path));

static void ignore(void *user, const WuLogLine *line) {}

static void link_companions(const char *folder) {
    static const char *const names[] = {"stones.png", "stones.tsx", "stones.tsj",
                                        "coin.tx",    "coin.tj",    "castle"};
    for (size_t i = 0; i < WU_COUNT(names); i++) {
        char from[WU_PATH_SIZE], to[WU_PATH_SIZE];
        snprintf(from, sizeof from, "%s/%s", folder, names[i]);
        snprintf(to, sizeof to, SOURCE_DIR "/tests/maps/fixtures/%s", names[i]);
        if (!wu_file_exists(from) && symlink(to, from) != 0) abort();
    }
}

static void play(WuCatalog *catalog, const char *address, WuPlane plane) {
    WuWorld *world =
        wu_world_create(&(WuWorldDefinition){.logger.write = ignore, .loader = wu_catalog_loader(catalog)});
    WuContext *cx = wu_root(world);
    wu_floor(cx, .side_view = plane == WU_SIDE_VIEW);
    WuScope scene = wu_load_scene(cx, address);
    wu_settle(world);
    WuEntity walker = wu_show(cx, Ducat, {0}, .position = {1, 1, 0});
    wu_body(cx, walker, .radius = 0.4f);
    wu_set_velocity(cx, walker, wu_vec3(30, 0, 30));
    for (int tick = 0; tick < 6; tick++) {
        wu_step(world, NULL);
        WuTile tile = wu_tile_at(cx, NULL, wu_position(cx, walker));
        wu_set_tile(cx, tile, tile.id ? tile.id | WU_FLIP_DIAGONAL : wu_tile_numbered(cx, scene, "stones", 0));
    }
    WuDrawnSprite items[256];
    wu_tile_list(world, &(WuPixelView){plane, WU_SCALE_PIXELS, 1, 1, {-20, -90}, .size = {200, 180}}, 1, items,
                 WU_COUNT(items));
    wu_world_destroy(world);
}

bool use_map(const char *folder, const char *path, WuProblem *problem) {
    link_companions(folder);
    WuMapFile file;
    bool read = wu_map_read(&file, path, "", problem), small = file.cell_count < 100000;
    wu_map_free(&file);
    if (!read || !small) return read;
    char address[WU_ADDRESS_SIZE];
    snprintf(address, sizeof address, "%.*s", (int)strcspn(wu_path_name(path), "."), wu_path_name(path));
    WuCatalog *catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = folder}, problem);
    play(catalog, address, WU_SIDE_VIEW);
    play(catalog, address, WU_TOP_VIEW);
    wu_catalog_close(catalog);
    return true;
}
