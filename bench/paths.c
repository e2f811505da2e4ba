/* Paths between random pairs of points: in a maze of N rooms, in a building of three storeys, or in --level. */
#include "peers/recast.h"
#include "ways.h"

#include <stdlib.h>
#include <windup/windup.h>

static const WuBody walker = {WALKER_RADIUS, WALKER_HEIGHT, .step_height = WALKER_STEP};

typedef struct Course {
    Level level;
    WuWorld *world;
    RecastMesh *mesh;
    Trip trips[TRIPS];
} Course;

static float our_length(const Course *course, Trip trip) {
    WuPath path =
        wu_path(wu_root(course->world), .from = trip.from, .to = trip.to, .body = walker, .stop = 0.1f);
    float length = 0;
    for (uint32_t i = 1; i < path.count; i++)
        length += wu_length(wu_flat(wu_subtract(path.points[i].position, path.points[i - 1].position)));
    return path.reaches ? length : INFINITY;
}

#ifdef BENCH_HAS_DETOUR
static float their_length(const Course *course, Trip trip) {
    return recast_path_length(course->mesh, trip.from, trip.to);
}
#endif

static bool is_fair(const Course *course, Trip trip) {
    WuContext *cx = wu_root(course->world);
    if (!wu_is_free(cx, trip.from, 2 * WALKER_RADIUS) || !wu_is_free(cx, trip.to, 2 * WALKER_RADIUS))
        return false;
#ifdef BENCH_HAS_DETOUR
    if (isinf(their_length(course, trip))) return false;
#endif
    return !isinf(our_length(course, trip));
}

/* Both have their meshes made before they are timed, and get only pairs between which both find a way. */
static void run(Trial *trial, bool storeys, float (*length_of)(const Course *, Trip)) {
    static Course course;
    if (!trial->level)
        course.level = storeys ? level_storeys(trial->seed)
                               : level_rooms((uint32_t)sqrtf((float)trial->n), 3, trial->seed);
    else if (!level_load(&course.level, trial->level)) exit(1);
    course.world = wu_world_create(NULL);
    level_build(&course.level, wu_root(course.world));
#ifdef BENCH_HAS_DETOUR
    course.mesh = recast_build(&course.level, (RecastSettings){WALKER_RADIUS / 2, 0.1f, WALKER_RADIUS,
                                                               WALKER_HEIGHT, WALKER_STEP, 45});
#endif
    WuRandom dice = wu_random_seeded(trial->seed);
    for (Trip *trip = course.trips; trip < course.trips + TRIPS; trip += is_fair(&course, *trip)) {
        trip->from = level_somewhere(&course.level, &dice);
        trip->to = level_somewhere(&course.level, &dice);
    }
    double length = 0;
    bench_start(trial);
    for (uint32_t i = 0; i < TRIPS; i++) length += length_of(&course, course.trips[i]);
    bench_stop(trial, TRIPS);
    bench_figure(trial, "length", length / TRIPS, "m");
#ifdef BENCH_HAS_DETOUR
    recast_free(course.mesh);
#endif
    wu_world_destroy(course.world);
    level_free(&course.level);
}

static void windup_maze(Trial *trial) { run(trial, false, our_length); }
static void windup_storeys(Trial *trial) { run(trial, true, our_length); }
#ifdef BENCH_HAS_DETOUR
static void detour_maze(Trial *trial) { run(trial, false, their_length); }
static void detour_storeys(Trial *trial) { run(trial, true, their_length); }
#else
#define detour_maze NULL
#define detour_storeys NULL
#endif

WORKLOAD(paths, .order = 74, .name = "paths", .unit = "us a path", .sizes = {100, 2500}, .rounds = 2,
         .checksums_differ = true,
         .entrants = {{"windup", .run = windup_maze},
                      {"detour", detour_maze, .largest = 10000, .targets = {2, 2}}});

WORKLOAD(storeys, .order = 75, .name = "paths-storeys", .unit = "us a path", .sizes = {3}, .rounds = 2,
         .checksums_differ = true,
         .entrants = {{"windup", .run = windup_storeys}, {"detour", detour_storeys, .targets = {2}}});
