/* DetourCrowd, on a navigation mesh that Recast builds from the arena, set as quick as will do the job:
 * separation at short range, and no velocity sampling or path optimisation. Each agent asks for a path once,
 * and then moves its corridor's end after the target, as the manual advises for a target that moves a little.
 */
#include "arena.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

namespace {

constexpr float cell_size = 0.2f, cell_height = 0.2f, agent_height = 2;
constexpr int walkable_height = 10, walkable_climb = 1, corners_a_polygon = 6;
constexpr int ticks_a_retarget = 15;

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

void require(bool succeeded) {
    if (succeeded) return;
    std::fputs("windup-bench: Recast or Detour failed\n", stderr);
    std::exit(1);
}

Owned<rcCompactHeightfield> walkable_ground(rcContext &context, const Arena &arena) {
    const float half = arena.half, low[] = {-half, -1, -half}, high[] = {half, 3, half};
    const float corners[] = {-half, 0, -half, -half, 0, half, half, 0, half, half, 0, -half};
    const int triangles[] = {0, 1, 2, 0, 2, 3};
    const unsigned char areas[] = {RC_WALKABLE_AREA, RC_WALKABLE_AREA};
    int width = 0, depth = 0;
    rcCalcGridSize(low, high, cell_size, &width, &depth);
    Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    Owned<rcCompactHeightfield> ground(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    require(rcCreateHeightfield(&context, *field, width, depth, low, high, cell_size, cell_height) &&
            rcRasterizeTriangles(&context, corners, 4, triangles, areas, 2, *field, walkable_climb) &&
            rcBuildCompactHeightfield(&context, walkable_height, walkable_climb, *field, *ground));
    for (const Box &box : arena.boxes) {
        const float box_low[] = {box.center.x - box.half.x, -1, box.center.y - box.half.y};
        const float box_high[] = {box.center.x + box.half.x, 3, box.center.y + box.half.y};
        rcMarkBoxArea(&context, box_low, box_high, RC_NULL_AREA, *ground);
    }
    require(rcErodeWalkableArea(&context, 2, *ground) && rcBuildDistanceField(&context, *ground) &&
            rcBuildRegions(&context, *ground, 0, 8 * 8, 20 * 20));
    return ground;
}

Owned<dtNavMesh> navigation_mesh(const Arena &arena) {
    rcContext context(false);
    Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    require(rcBuildContours(&context, *walkable_ground(context, arena), 1.3f, 60, *contours) &&
            rcBuildPolyMesh(&context, *contours, corners_a_polygon, *polygons));
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams parameters{};
    parameters.verts = polygons->verts;
    parameters.vertCount = polygons->nverts;
    parameters.polys = polygons->polys;
    parameters.polyAreas = polygons->areas;
    parameters.polyFlags = polygons->flags;
    parameters.polyCount = polygons->npolys;
    parameters.nvp = polygons->nvp;
    parameters.walkableHeight = agent_height;
    parameters.walkableRadius = AGENT_RADIUS;
    parameters.walkableClimb = walkable_climb * cell_height;
    rcVcopy(parameters.bmin, polygons->bmin);
    rcVcopy(parameters.bmax, polygons->bmax);
    parameters.cs = cell_size;
    parameters.ch = cell_height;
    parameters.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    Owned<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    require(dtCreateNavMeshData(&parameters, &data, &size) &&
            dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)));
    return mesh;
}

void add_agents(dtCrowd &crowd, const Arena &arena) {
    dtCrowdAgentParams parameters{};
    parameters.radius = AGENT_RADIUS;
    parameters.height = agent_height;
    parameters.maxAcceleration = 8;
    parameters.maxSpeed = AGENT_SPEED;
    /* The demo looks 12 radii away. Separation needs only this much, and is quicker for it. */
    parameters.collisionQueryRange = 3 * AGENT_RADIUS;

    parameters.separationWeight = 2;
    parameters.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_SEPARATION;
    for (uint32_t i = 0; i < arena.count; i++) {
        const float position[] = {arena.agents[i].x, 0, arena.agents[i].y};
        require(crowd.addAgent(position, &parameters) >= 0);
    }
}

void follow_target(dtCrowd &crowd, dtNavMeshQuery &query, int tick) {
    WuVec2 target = arena_target(static_cast<uint32_t>(tick));
    const float wanted[] = {target.x, 0, target.y};
    float point[3];
    dtPolyRef polygon = 0;
    query.findNearestPoly(wanted, crowd.getQueryExtents(), crowd.getFilter(0), &polygon, point);
    for (int i = tick % ticks_a_retarget; i < crowd.getAgentCount(); i += tick ? ticks_a_retarget : 1) {
        dtCrowdAgent *agent = crowd.getEditableAgent(i);
        if (tick == 0) {
            crowd.requestMoveTarget(i, polygon, point);
        } else if (agent->targetState == DT_CROWDAGENT_TARGET_VALID) {
            agent->corridor.moveTargetPosition(point, &query, crowd.getFilter(0));
            agent->targetRef = agent->corridor.getLastPoly();
            dtVcopy(agent->targetPos, agent->corridor.getTarget());
        }
    }
}

void chase(Trial *trial, bool piled) {
    Arena arena = arena_open(trial, piled);
    Owned<dtNavMesh> mesh = navigation_mesh(arena);
    Owned<dtNavMeshQuery> query(dtAllocNavMeshQuery(), dtFreeNavMeshQuery);
    Owned<dtCrowd> crowd(dtAllocCrowd(), dtFreeCrowd);
    require(dtStatusSucceed(query->init(mesh.get(), 2048)) &&
            crowd->init(static_cast<int>(trial->n), AGENT_RADIUS, mesh.get()));
    add_agents(*crowd, arena);
    for (int tick = 0; tick < ARENA_TICKS; tick++) {
        if (tick == FIRST_TIMED_TICK) bench_start(trial);
        follow_target(*crowd, *query, tick);
        crowd->update(ARENA_SECONDS, nullptr);
    }
    bench_stop(trial, ARENA_TICKS - FIRST_TIMED_TICK);
    for (uint32_t i = 0; i < arena.count; i++) {
        const float *position = crowd->getAgent(static_cast<int>(i))->npos;
        arena.agents[i] = {position[0], position[2]};
    }
    arena_close(trial, &arena, ARENA_TICKS);
}

} // namespace

void detour_crowd(Trial *trial) { chase(trial, false); }
void detour_pile(Trial *trial) { chase(trial, true); }
