/* A level as Recast and Detour see it: the peer of the way-finding workloads, and the oracle of the tests. */
#ifndef BENCH_PEERS_RECAST_H
#define BENCH_PEERS_RECAST_H

#include "level.h"

WU_EXTERN_C_BEGIN

typedef struct RecastSettings {
    float cell, cell_height;
    float radius, height, step, slope_degrees;
} RecastSettings;

typedef struct RecastMesh RecastMesh;

/* A failure ends the program. */
RecastMesh *recast_build(const Level *level, RecastSettings settings);
/* Moves a point onto the mesh. False if that is more than half a metre away. */
bool recast_snap(RecastMesh *mesh, WuVec3 *point);
/* The length, seen from above, of Detour's straight path between two points on the mesh. INFINITY if it has
 * none. */
float recast_path_length(RecastMesh *mesh, WuVec3 from, WuVec3 to);
void recast_free(RecastMesh *mesh);

WU_EXTERN_C_END

#ifdef __cplusplus
#include <memory>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/Recast.h>

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

struct RecastMesh {
    Owned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
};

void recast_require(bool succeeded);
/* The ground between two corners on which the body can walk. */
Owned<rcCompactHeightfield> recast_ground(const Level *level, RecastSettings settings, const float low[3],
                                          const float high[3]);
/* The polygon within half a metre of a point, which is moved onto it, or 0. */
dtPolyRef recast_polygon(RecastMesh *mesh, WuVec3 *point);
/* A crowd that is set as quick as will do the job: separation at short range, and no velocity sampling or path
 * optimisation. */
Owned<dtCrowd> recast_crowd(RecastMesh *mesh, int agents, float radius);
void recast_add_agent(dtCrowd &crowd, WuVec3 position, float radius, float speed);
#endif

#endif
