/* Level rays of 20 m among N standing bodies at 0.25 a square metre, with a box for every hundred. */
#include "bench.h"

#include <windup/windup.h>

enum { RAYS = 100000, BODIES_A_BOX = 100 };

WU_DECLARE_KIND(Skittle, WU_NO_DATA);
WU_DEFINE_KIND(Skittle, WU_NO_FIELDS);

static WuVec3 somewhere(WuRandom *dice, float side, float y) {
    float x = wu_random_between(dice, 0, side);
    return wu_vec3(x, y, wu_random_between(dice, 0, side));
}

static void windup_rays(Trial *trial) {
    WuWorld *world = wu_world_create(NULL);
    WuContext *cx = wu_root(world);
    WuRandom dice = wu_random_seeded(trial->seed);
    float side = sqrtf((float)trial->n / 0.25f);
    for (uint32_t i = 0; i < trial->n / BODIES_A_BOX; i++)
        wu_solid(cx, .position = somewhere(&dice, side, 0), .size = {2, 2, 5}, .yaw = (float)i);
    for (uint32_t i = 0; i < trial->n; i++)
        wu_body(cx, wu_show(cx, Skittle, {0}, .position = somewhere(&dice, side, 0)), .radius = 0.4f);
    wu_step(world, NULL);
    bench_start(trial);
    for (uint32_t i = 0; i < RAYS; i++) {
        WuHit hit = wu_ray(cx, .from = somewhere(&dice, side, 0.5f), .direction = wu_heading((float)(i % 710)),
                           .length = 20);
        trial->checksum += hit.entity.index + hit.solid;
    }
    bench_stop(trial, RAYS);
    wu_world_destroy(world);
}

WORKLOAD(rays, .order = 80, .name = "rays", .unit = "ns a ray", .sizes = {1000, 100000},
         .entrants = {{"windup", .run = windup_rays}});
