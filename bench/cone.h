/* The cone workload's points and its question, which every entrant shares. */
#ifndef BENCH_CONE_H
#define BENCH_CONE_H

#include "bench.h"
#include <windup/math.h>

WU_EXTERN_C_BEGIN

#define CONE_RANGE 5.0f
#define CONE_ANGLE WU_DEGREES(45)
#define CONE_SECONDS (1.0f / 60)
/* Each point asks every tenth tick, and turns back every 128th, which keeps the density. */
enum { CONE_ASKS_EVERY = 10, CONE_TURNS_EVERY = 128 };

typedef struct ConePoint {
    WuVec2 position, velocity;
} ConePoint;

static inline uint32_t cone_ticks(const Trial *trial) { return bench_ticks(trial->n, 2000000, 40); }
static inline float cone_side(const Trial *trial) { return sqrtf((float)trial->n / 0.5f); }
/* For free(). */
ConePoint *cone_points(const Trial *trial);
void cone_move(ConePoint *points, uint32_t count, uint32_t tick);

typedef struct ConeSearch {
    WuVec2 center, axis, edge;
    uint32_t asker;
    uint32_t nearest; /* UINT32_MAX for none. */
    float distance;
} ConeSearch;

/* `edge` is the sine and cosine of CONE_ANGLE. */
static inline ConeSearch cone_search(const ConePoint *points, uint32_t asker, WuVec2 edge) {
    WuVec2 way = points[asker].velocity;
    float speed = sqrtf(way.x * way.x + way.y * way.y);
    ConeSearch search = {
        points[asker].position, {way.x / speed, way.y / speed}, edge, asker, UINT32_MAX, CONE_RANGE};
    return search;
}

/* Rounds as Windup does, so that the checksums agree to the last borderline point. */
static inline void cone_consider(ConeSearch *search, WuVec2 position, uint32_t index) {
    float x = position.x - search->center.x, z = position.y - search->center.y;
    float along = x * search->axis.x + z * search->axis.y,
          aside = fabsf(x * search->axis.y - z * search->axis.x);
    if (aside * search->edge.y - along * search->edge.x > 0 || index == search->asker) return;
    float distance = sqrtf(x * x + z * z);
    if (distance > search->distance || (distance == search->distance && index > search->nearest)) return;
    search->distance = distance;
    search->nearest = index;
}

#ifdef BENCH_HAS_NANOFLANN
void nanoflann_cone(Trial *trial);
#else
#define nanoflann_cone NULL
#endif

WU_EXTERN_C_END

#endif
