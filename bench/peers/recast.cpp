#include "recast.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <vector>

namespace {

constexpr int corners_a_polygon = 6, most_polygons = 8192, most_nodes = 65535;

int cells_up(float length, float cell) { return static_cast<int>(std::ceil(length / cell - 1e-3f)); }

} // namespace

dtPolyRef recast_polygon(RecastMesh *mesh, WuVec3 *point) {
    const float extents[] = {0.5f, 0.5f, 0.5f}, wanted[] = {point->x, point->y, point->z};
    dtPolyRef polygon = 0;
    mesh->query->findNearestPoly(wanted, extents, &mesh->filter, &polygon, &point->x);
    return polygon;
}

void recast_require(bool succeeded) {
    if (succeeded) return;
    std::fputs("Recast or Detour failed\n", stderr);
    std::exit(1);
}

Owned<rcCompactHeightfield> recast_ground(const Level *level, RecastSettings settings, const float low[3],
                                          const float high[3]) {
    rcContext context(false);
    int width = 0, depth = 0, headroom = cells_up(settings.height, settings.cell_height);
    int climb = -cells_up(-settings.step, settings.cell_height);
    rcCalcGridSize(low, high, settings.cell, &width, &depth);
    Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    Owned<rcCompactHeightfield> ground(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    recast_require(
        rcCreateHeightfield(&context, *field, width, depth, low, high, settings.cell, settings.cell_height));
    const float least_rise = wu_cos(WU_DEGREES(settings.slope_degrees));
    for (const WuVec3 *at = level->corners; at < level->corners + (level->flat ? 6 : level->corner_count);
         at += 3) {
        WuVec3 normal = wu_normalize(wu_cross(wu_subtract(at[1], at[0]), wu_subtract(at[2], at[0])));
        recast_require(rcRasterizeTriangle(&context, &at[0].x, &at[1].x, &at[2].x,
                                           normal.y > least_rise ? RC_WALKABLE_AREA : RC_NULL_AREA, *field,
                                           climb));
    }
    rcFilterWalkableLowHeightSpans(&context, headroom, *field);
    recast_require(rcBuildCompactHeightfield(&context, headroom, climb, *field, *ground));
    /* Of a flat level only the floor was given, and the boxes are marked on it, which spares Recast their tops.
     */
    for (const WuSolid *box = level->solids; level->flat && box < level->solids + level->solid_count; box++) {
        const float from[] = {box->position.x - box->size.x / 2, -1, box->position.z - box->size.z / 2};
        const float to[] = {box->position.x + box->size.x / 2, box->size.y + 1,
                            box->position.z + box->size.z / 2};
        rcMarkBoxArea(&context, from, to, RC_NULL_AREA, *ground);
    }
    recast_require(rcErodeWalkableArea(&context, cells_up(settings.radius, settings.cell), *ground));
    return ground;
}

RecastMesh *recast_build(const Level *level, RecastSettings settings) {
    rcContext context(false);
    float low[3], high[3];
    rcCalcBounds(&level->corners->x, static_cast<int>(level->corner_count), low, high);
    low[1] -= 1, high[1] += 1;
    Owned<rcCompactHeightfield> ground = recast_ground(level, settings, low, high);
    Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    recast_require(rcBuildDistanceField(&context, *ground) &&
                   rcBuildRegions(&context, *ground, 0, 8 * 8, 20 * 20) &&
                   rcBuildContours(&context, *ground, 1.3f, cells_up(12, settings.cell), *contours) &&
                   rcBuildPolyMesh(&context, *contours, corners_a_polygon, *polygons) &&
                   (level->flat || rcBuildPolyMeshDetail(&context, *polygons, *ground, 1.5f, 0.2f, *detail)));
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams parameters{};
    parameters.verts = polygons->verts;
    parameters.vertCount = polygons->nverts;
    parameters.polys = polygons->polys;
    parameters.polyAreas = polygons->areas;
    parameters.polyFlags = polygons->flags;
    parameters.polyCount = polygons->npolys;
    parameters.nvp = polygons->nvp;
    parameters.detailMeshes = detail->meshes;
    parameters.detailVerts = detail->verts;
    parameters.detailVertsCount = detail->nverts;
    parameters.detailTris = detail->tris;
    parameters.detailTriCount = detail->ntris;
    parameters.walkableHeight = settings.height;
    parameters.walkableRadius = settings.radius;
    parameters.walkableClimb = settings.step;
    rcVcopy(parameters.bmin, polygons->bmin);
    rcVcopy(parameters.bmax, polygons->bmax);
    parameters.cs = settings.cell;
    parameters.ch = settings.cell_height;
    parameters.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    auto *mesh = new RecastMesh;
    recast_require(dtCreateNavMeshData(&parameters, &data, &size) &&
                   dtStatusSucceed(mesh->mesh->init(data, size, DT_TILE_FREE_DATA)) &&
                   dtStatusSucceed(mesh->query->init(mesh->mesh.get(), most_nodes)));
    return mesh;
}

bool recast_snap(RecastMesh *mesh, WuVec3 *point) {
    WuVec3 wanted = *point;
    return recast_polygon(mesh, point) && wu_distance(wanted, *point) <= 0.5f;
}

float recast_path_length(RecastMesh *mesh, WuVec3 from, WuVec3 to) {
    static dtPolyRef polygons[most_polygons];
    static WuVec3 corners[most_polygons];
    dtPolyRef first = recast_polygon(mesh, &from), last = recast_polygon(mesh, &to);
    int count = 0, corner_count = 0;
    mesh->query->findPath(first, last, &from.x, &to.x, &mesh->filter, polygons, &count, most_polygons);
    if (!count || polygons[count - 1] != last) return INFINITY;
    mesh->query->findStraightPath(&from.x, &to.x, polygons, count, &corners->x, nullptr, nullptr, &corner_count,
                                  most_polygons);
    float length = 0;
    for (int i = 1; i < corner_count; i++)
        length += wu_length(wu_flat(wu_subtract(corners[i], corners[i - 1])));
    return length;
}

void recast_free(RecastMesh *mesh) { delete mesh; }

Owned<dtCrowd> recast_crowd(RecastMesh *mesh, int agents, float radius) {
    Owned<dtCrowd> crowd(dtAllocCrowd(), dtFreeCrowd);
    recast_require(crowd->init(agents, radius, mesh->mesh.get()));
    return crowd;
}

void recast_add_agent(dtCrowd &crowd, WuVec3 position, float radius, float speed) {
    dtCrowdAgentParams parameters{};
    parameters.radius = radius;
    parameters.height = 2;
    parameters.maxAcceleration = 8;
    parameters.maxSpeed = speed;
    /* The demo looks 12 radii away. Separation needs only this much, and is quicker for it. */
    parameters.collisionQueryRange = 3 * radius;
    parameters.separationWeight = 2;
    parameters.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_SEPARATION;
    int agent = crowd.addAgent(&position.x, &parameters);
    recast_require(agent >= 0 && crowd.getAgent(agent)->state == DT_CROWDAGENT_STATE_WALKING);
}
