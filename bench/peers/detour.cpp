/* DetourCrowd, on a navigation mesh that Recast builds from the arena. Each agent asks for a path once, and
 * then moves its corridor's end after the target, as the manual advises for a target that moves a little. */
#include "arena.h"
#include "recast.h"

#include <recastnavigation/DetourCommon.h>

namespace {

constexpr int ticks_a_retarget = 15;

void follow_target(const Arena &arena, dtCrowd &crowd, dtNavMeshQuery &query, int tick) {
    WuVec3 target = arena_ground(&arena, arena_target(static_cast<uint32_t>(tick)));
    const float *wanted = &target.x;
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

void chase(Trial *trial, ArenaSort sort) {
    Arena arena = arena_open(trial, sort);
    Level level = arena_level(&arena);
    Owned<RecastMesh> mesh(recast_build(&level, {0.2f, 0.2f, AGENT_RADIUS, 2, level.flat ? 0.2f : 0.4f, 45}),
                           recast_free);
    Owned<dtCrowd> crowd = recast_crowd(mesh.get(), static_cast<int>(trial->n), AGENT_RADIUS);
    for (uint32_t i = 0; i < arena.count; i++)
        recast_add_agent(*crowd, arena_ground(&arena, arena.agents[i]), AGENT_RADIUS, AGENT_SPEED);
    level_free(&level);
    for (int tick = 0; tick < ARENA_TICKS; tick++) {
        if (tick == FIRST_TIMED_TICK) bench_start(trial);
        follow_target(arena, *crowd, *mesh->query, tick);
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

void detour_crowd(Trial *trial) { chase(trial, SCATTERED); }
void detour_pile(Trial *trial) { chase(trial, PILED); }
void detour_hills(Trial *trial) { chase(trial, ON_HILLS); }
