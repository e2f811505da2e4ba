/* Detour's tile cache with the door as a temporary obstacle. Its layers are kept uncompressed, which is
 * quickest. The seekers are a DetourCrowd with the settings of the crowd workloads. */
#include "recast.h"
#include "ways.h"

#include <algorithm>
#include <cstring>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>
#include <vector>

namespace {

constexpr RecastSettings settings = {WALKER_RADIUS / 2, 0.2f, WALKER_RADIUS, WALKER_HEIGHT, 0.2f, 45};
constexpr int tile_cells = 48, border_cells = 5;
constexpr float tile_side = tile_cells * settings.cell;

struct Copier : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override { return size; }
    dtStatus compress(const unsigned char *from, const int size, unsigned char *to, const int room,
                      int *made) override {
        return decompress(from, size, to, room, made);
    }
    dtStatus decompress(const unsigned char *from, const int size, unsigned char *to, const int room,
                        int *made) override {
        std::memcpy(to, from, static_cast<size_t>(*made = std::min(size, room)));
        return DT_SUCCESS;
    }
};

struct Walkable : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams *parameters, unsigned char * /*areas*/, unsigned short *flags) override {
        std::fill_n(flags, parameters->polyCount, 1);
    }
};

struct Stack : dtTileCacheAlloc {
    std::vector<unsigned char> bytes = std::vector<unsigned char>(1 << 20);
    size_t used = 0;
    void reset() override { used = 0; }
    void free(void * /*memory*/) override {}
    void *alloc(const size_t size) override {
        size_t at = used;
        used += (size + 15) / 16 * 16;
        return used <= bytes.size() ? &bytes[at] : nullptr;
    }
};

void add_tile(dtTileCache &cache, dtNavMesh &mesh, const Level &level, int column, int row) {
    const float *origin = cache.getParams()->orig, border = border_cells * settings.cell;
    const float x = origin[0] + static_cast<float>(column) * tile_side,
                z = origin[2] + static_cast<float>(row) * tile_side;
    const float low[] = {x - border, -1, z - border},
                high[] = {x + tile_side + border, 4, z + tile_side + border};
    Level near = level_flat(level.floor.width, level.floor.depth);
    for (const WuSolid *box = level.solids; box < level.solids + level.solid_count; box++)
        if (fabsf(box->position.x - x - tile_side / 2) < tile_side &&
            fabsf(box->position.z - z - tile_side / 2) < tile_side)
            level_add(&near, *box);
    rcContext context(false);
    Owned<rcHeightfieldLayerSet> layers(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
    recast_require(rcBuildHeightfieldLayers(&context, *recast_ground(&near, settings, low, high), border_cells,
                                            9, *layers));
    level_free(&near);
    for (int i = 0; i < layers->nlayers; i++) {
        const rcHeightfieldLayer &layer = layers->layers[i];
        auto byte = [](int value) { return static_cast<unsigned char>(value); };
        dtTileCacheLayerHeader header = {DT_TILECACHE_MAGIC,
                                         DT_TILECACHE_VERSION,
                                         column,
                                         row,
                                         i,
                                         {},
                                         {},
                                         static_cast<unsigned short>(layer.hmin),
                                         static_cast<unsigned short>(layer.hmax),
                                         byte(layer.width),
                                         byte(layer.height),
                                         byte(layer.minx),
                                         byte(layer.maxx),
                                         byte(layer.miny),
                                         byte(layer.maxy)};
        rcVcopy(header.bmin, layer.bmin);
        rcVcopy(header.bmax, layer.bmax);
        unsigned char *data = nullptr;
        int size = 0;
        recast_require(dtStatusSucceed(dtBuildTileCacheLayer(cache.getCompressor(), &header, layer.heights,
                                                             layer.areas, layer.cons, &data, &size)) &&
                       dtStatusSucceed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)));
    }
    recast_require(dtStatusSucceed(cache.buildNavMeshTilesAt(column, row, &mesh)));
}

void fill(dtTileCache &cache, RecastMesh &mesh, const Level &level) {
    static Copier copier;
    static Walkable walkable;
    static Stack stack;
    constexpr int most_tiles = 1 << 13;
    const float low = -level.floor.width / 2;
    const dtTileCacheParams cached = {{low, -1, low},
                                      settings.cell,
                                      settings.cell_height,
                                      tile_cells,
                                      tile_cells,
                                      settings.height,
                                      settings.radius,
                                      settings.step,
                                      1.3f,
                                      most_tiles,
                                      8};
    const dtNavMeshParams meshed = {{low, -1, low}, tile_side, tile_side, most_tiles, 1 << 9};
    recast_require(dtStatusSucceed(cache.init(&cached, &stack, &copier, &walkable)) &&
                   dtStatusSucceed(mesh.mesh->init(&meshed)) &&
                   dtStatusSucceed(mesh.query->init(mesh.mesh.get(), 2048)));
    const int tiles = static_cast<int>(level.floor.width / tile_side) + 1;
    for (int i = 0; i < tiles * tiles; i++) add_tile(cache, *mesh.mesh, level, i % tiles, i / tiles);
}

void swing(Trial *trial, bool seekers) {
    static Doorway doorway;
    doorway_open(&doorway, trial);
    RecastMesh mesh;
    Owned<dtTileCache> cache(dtAllocTileCache(), dtFreeTileCache);
    fill(*cache, mesh, doorway.level);
    Owned<dtCrowd> crowd = recast_crowd(&mesh, SEEKERS, WALKER_RADIUS);
    for (int i = 0; seekers && i < SEEKERS; i++) {
        WuVec3 goal = doorway.seekers[i].to;
        dtPolyRef polygon = recast_polygon(&mesh, &goal);
        recast_add_agent(*crowd, doorway.seekers[i].from, WALKER_RADIUS, WALKER_SPEED);
        crowd->requestMoveTarget(i, polygon, &goal.x);
    }
    const WuVec3 middle = doorway.door.position;
    const float reach = doorway.door.size.x / 2 + WALKER_RADIUS;
    const float low[] = {middle.x - reach, -1, middle.z - reach},
                high[] = {middle.x + reach, 2, middle.z + reach};
    dtObstacleRef door = 0;
    for (int tick = 0; tick < DOOR_TICKS; tick++) {
        if (tick == DOOR_WARM_TICKS) bench_start(trial);
        recast_require(
            dtStatusSucceed(tick % 2 ? cache->removeObstacle(door) : cache->addBoxObstacle(low, high, &door)));
        for (bool done = false; !done;)
            recast_require(dtStatusSucceed(cache->update(0, mesh.mesh.get(), &done)));
        if (seekers) crowd->update(1.0f / 60, nullptr);
        else trial->checksum += recast_path_length(&mesh, doorway.past.from, doorway.past.to) < INFINITY;
    }
    bench_stop(trial, DOOR_TICKS - DOOR_WARM_TICKS);
    level_free(&doorway.level);
}

} // namespace

void detour_door(Trial *trial) { swing(trial, true); }
void detour_door_path(Trial *trial) { swing(trial, false); }
