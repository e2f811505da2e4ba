/* One solid comes and goes among N, in every tick: with 1,000 seekers, or with one path asked for past it. */
#include "ways.h"

#include <windup/windup.h>

#define ROOM 3.0f
/* The seekers and their goals are in a square of this many rooms a side, with the door in its middle. */
enum { BUSY_ROOMS = 32 };

WU_DECLARE_KIND(Errand, WU_NO_DATA);
WU_DEFINE_KIND(Errand, WU_NO_FIELDS);

static WuVec3 room_at(int32_t column, int32_t row) {
    return wu_vec3(((float)column + 0.5f) * ROOM, 0, ((float)row + 0.5f) * ROOM);
}

void doorway_open(Doorway *doorway, const Trial *trial) {
    int32_t side = (int32_t)sqrtf((float)trial->n) / 2 * 2, busy = side < BUSY_ROOMS ? side : BUSY_ROOMS;
    WuRandom dice = wu_random_seeded(trial->seed);
    doorway->level = level_rooms((uint32_t)side, ROOM, trial->seed);
    doorway->door = (WuSolid){.position = room_at(1, 1), .size = {1, 2, 1}};
    doorway->past = (Trip){room_at(0, 1), room_at(2, 1)};
    for (int32_t i = 0; i < SEEKERS; i++) {
        int32_t room = i % (busy * busy), goal = (int32_t)wu_random_below(&dice, (uint32_t)(busy * busy));
        Trip trip = {room_at(room % busy - busy / 2, room / busy - busy / 2),
                     room_at(goal % busy - busy / 2, goal / busy - busy / 2)};
        trip.from.x += 0.9f, trip.to.x += 0.9f;
        doorway->seekers[i] = trip;
    }
}

static void swing(Trial *trial, bool seekers) {
    static Doorway doorway;
    doorway_open(&doorway, trial);
    WuWorld *world = wu_world_create(NULL);
    WuContext *cx = wu_root(world);
    WuBody body = {WALKER_RADIUS, .height = WALKER_HEIGHT};
    level_build(&doorway.level, cx);
    for (uint32_t i = 0; seekers && i < SEEKERS; i++) {
        WuEntity seeker = wu_show(cx, Errand, {0}, .position = doorway.seekers[i].from);
        wu_set_body(cx, seeker, &body);
        wu_seek(wu_as(cx, seeker), .point = doorway.seekers[i].to, .speed = WALKER_SPEED, .stop = 0.5f);
    }
    WuObstacle door = {0};
    for (uint32_t tick = 0; tick < DOOR_TICKS; tick++) {
        if (tick == DOOR_WARM_TICKS) bench_start(trial);
        if (!wu_obstacle_end(cx, door)) door = wu_add_solid(cx, &doorway.door);
        if (seekers) wu_step(world, NULL);
        else
            trial->checksum += wu_reachable(cx, .from = doorway.past.from, .to = doorway.past.to, .body = body);
    }
    bench_stop(trial, DOOR_TICKS - DOOR_WARM_TICKS);
    wu_world_destroy(world);
    level_free(&doorway.level);
}

static void windup_door(Trial *trial) { swing(trial, true); }
static void windup_door_path(Trial *trial) { swing(trial, false); }

WORKLOAD(door, .order = 76, .name = "door", .unit = "ms a tick", .sizes = {10000}, .rounds = 2,
         .entrants = {{"windup", .run = windup_door},
                      {"detour", detour_door, .largest = 20000, .targets = {2}}});

WORKLOAD(door_path, .order = 77, .name = "door-path", .unit = "ms a tick", .sizes = {10000}, .rounds = 2,
         .entrants = {{"windup", .run = windup_door_path},
                      {"detour", detour_door_path, .largest = 20000, .targets = {2}}});
