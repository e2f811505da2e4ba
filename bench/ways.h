/* What the entrants of the way-finding workloads share. */
#ifndef BENCH_WAYS_H
#define BENCH_WAYS_H

#include "bench.h"
#include "level.h"

WU_EXTERN_C_BEGIN

#define WALKER_RADIUS 0.3f
#define WALKER_HEIGHT 1.8f
#define WALKER_STEP 0.4f
#define WALKER_SPEED 3.5f
enum { TRIPS = 500, SEEKERS = 1000, DOOR_WARM_TICKS = 60, DOOR_TICKS = 300 };

typedef struct Trip {
    WuVec3 from, to;
} Trip;

/* One solid that comes and goes among the walls of a maze, and seekers round it with a goal each. */
typedef struct Doorway {
    Level level;
    WuSolid door;
    Trip past; /* From one side of it to the other. */
    Trip seekers[SEEKERS];
} Doorway;

void doorway_open(Doorway *doorway, const Trial *trial);

#ifdef BENCH_HAS_DETOUR
void detour_door(Trial *trial);
void detour_door_path(Trial *trial);
#else
#define detour_door NULL
#define detour_door_path NULL
#endif

WU_EXTERN_C_END

#endif
