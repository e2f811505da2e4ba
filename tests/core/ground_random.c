/* Random levels of every kind of solid, against oracles: the same level built another way, and the careful
 * step. */
#include "support/environment.h"
#include "support/space.h"
#include "support/terrain.h"

/* GROUND_LEVELS=250 runs them for longer. */
#define LEVELS ((uint64_t)number_from_environment("GROUND_LEVELS", 6))
enum { SOLIDS = 70, BODIES = 80, TICKS = 400 };

typedef struct Level {
    WuWorld *world;
    WuContext *cx;
    WuEntity bodies[BODIES], mover;
    WuObstacle door;
} Level;

static Terrain terrain;

static float roll(WuRandom *dice, float low, float high) { return wu_random_between(dice, low, high); }

static void add_random_solid(Level *level, uint64_t seed) {
    WuRandom dice = wu_random_seeded(seed);
    WuSolid solid = {{roll(&dice, -26, 26), roll(&dice, -2, 3), roll(&dice, -26, 26)},
                     {roll(&dice, 0.1f, 7), roll(&dice, 0.05f, 3), roll(&dice, 0.1f, 7)},
                     .yaw = roll(&dice, 0, 6),
                     .one_way = seed % 11 == 0};
    WuVec3 corners[6];
    for (int i = 0; i < 6; i++)
        corners[i] = wu_vec3(roll(&dice, -3, 3), roll(&dice, -1, 1), roll(&dice, -3, 3));
    corners[3] = corners[0], corners[4] = corners[1];
    if (seed % 4 == 1) solid.radius = solid.size.x / 3;
    if (seed % 4 == 2) solid.ramp = true;
    if (seed % 4 == 3) solid.vertices = corners, solid.vertex_count = 6, solid.size = wu_vec3(0, 0, 0);
    if (seed % SOLIDS == 4) solid.follows = level->mover;
    cr_assert_not(wu_is_null(wu_add_solid(level->cx, &solid)));
}

/* With `churn`, the solids come in another order, among others that go again. */
static Level build(uint64_t seed, bool churn) {
    Level level = {wu_world_create(NULL)};
    level.cx = wu_root(level.world);
    level.mover = wu_show(level.cx, Thing, {0}, .scale = 1);
    wu_floor(level.cx, .width = 58, .depth = 58, .bottomless = seed % 2);
    shape_terrain(&terrain, seed % 3 ? 2 : 5);
    WuSolid hills = terrain_solid(&terrain, seed % 4 < 2);
    if (seed % 6) wu_add_solid(level.cx, &hills);
    WuObstacle passing[SOLIDS];
    for (int i = 0; i < SOLIDS; i += 1 + (int)(seed % 2) * 2) {
        passing[i] = churn ? wu_solid(level.cx, .position = {(float)i, 0, (float)-i}, .size = {9, 9, 9})
                           : (WuObstacle){0};
        add_random_solid(&level, seed * SOLIDS + (uint64_t)(churn ? SOLIDS - 1 - i : i));
    }
    for (int i = 0; i < SOLIDS; i += 1 + (int)(seed % 2) * 2) wu_obstacle_end(level.cx, passing[i]);
    WuRandom dice = wu_random_seeded(seed);
    for (int i = 0; i < BODIES; i++) {
        level.bodies[i] =
            wu_show(level.cx, Thing, {0}, .position = {roll(&dice, -25, 25), 7, roll(&dice, -25, 25)});
        wu_body(level.cx, level.bodies[i], .radius = roll(&dice, 0.1f, 1), .height = roll(&dice, 0.5f, 2),
                .step_height = i % 3 ? 0 : roll(&dice, 0.02f, 0.8f),
                .max_slope = i % 4 ? 0 : roll(&dice, 0.3f, 1.3f));
    }
    return level;
}

static void play(Level *level, int tick, bool carefully) {
    WuContext *cx = level->cx;
    wu_set_velocity(cx, level->mover, wu_times(wu_heading((float)tick / 40), 4));
    if (tick % 25 == 0) {
        wu_obstacle_end(cx, level->door);
        level->door = wu_solid(
            cx, .position = wu_along(wu_position(cx, level->bodies[tick / 25]), wu_heading((float)tick), 2),
            .size = {1, 2, 1});
    }
    for (int i = 0; i < BODIES; i++) {
        WuEntity body = level->bodies[i];
        if ((tick + i) % 70 == 0)
            wu_steer(wu_as(cx, body), wu_times(wu_heading((float)(tick * i)), (float)(i % 9 ? 5 : 40)));
        if ((tick + 3 * i) % 190 == 0) wu_jump(cx, body, 6);
        /* Moving a body, even to where it is, makes it take its next step with care. */
        if (carefully) wu_set_position(cx, body, wu_position(cx, body));
    }
    wu_step(level->world, NULL);
}

static void expect_the_same(bool churn, bool carefully) {
    for (uint64_t seed = 1; seed <= LEVELS; seed++) {
        Level plain = build(seed, false), other = build(seed, churn);
        for (int tick = 0; tick < TICKS; tick++) {
            play(&plain, tick, false);
            play(&other, tick, carefully);
            for (int i = 0; i < BODIES; i++) {
                WuVec3 a = wu_position(plain.cx, plain.bodies[i]), b = wu_position(other.cx, other.bodies[i]);
                if (a.x == b.x && a.y == b.y && a.z == b.z) continue;
                cr_assert_fail("level %d, tick %d, body %d: (%.9g, %.9g, %.9g) and (%.9g, %.9g, %.9g)",
                               (int)seed, tick, i, a.x, a.y, a.z, b.x, b.y, b.z);
            }
        }
        wu_world_destroy(plain.world);
        wu_world_destroy(other.world);
    }
}

Test(ground_random, the_quick_step_is_the_careful_one_to_the_bit) { expect_the_same(false, true); }
Test(ground_random, the_history_of_the_solids_changes_nothing) { expect_the_same(true, false); }

/* The moving solid may pin one against another, which then moves to a free spot at once. */
Test(ground_random, bodies_stay_above_the_hills_and_are_not_thrown_about) {
    for (uint64_t seed = 1; seed <= LEVELS; seed++) {
        Level level = build(seed, false), bare = {wu_world_create(NULL)};
        WuSolid hills = terrain_solid(&terrain, false);
        wu_add_solid(wu_root(bare.world), &hills);
        int jolts = 0;
        for (int tick = 0; tick < TICKS && seed % 6; tick++) {
            WuVec3 before[BODIES];
            for (int i = 0; i < BODIES; i++) before[i] = wu_position(level.cx, level.bodies[i]);
            play(&level, tick, false);
            for (int i = 0; i < BODIES; i++) {
                WuVec3 now = wu_position(level.cx, level.bodies[i]);
                if (now.y < wu_ground_at(wu_root(bare.world), now).point.y - 2e-3f)
                    cr_assert_fail("level %d, tick %d: body %d is under the hills", (int)seed, tick, i);
                bool jolted = i % 9 && tick % 25 && wu_length(wu_flat(wu_subtract(now, before[i]))) > 0.5f;
                jolts += jolted;
            }
        }
        cr_assert_leq(jolts, 2, "level %d", (int)seed);
        wu_world_destroy(level.world);
        wu_world_destroy(bare.world);
    }
}

static void work_backwards(void *user, WuWork *work, void *job, uint32_t count) {
    while (count--) work(job, count, count + 1);
}

static uint64_t hash_of_a_crowd_on_hills(bool mesh, WuParallel parallel) {
    WuWorld *hilly = wu_world_create(&(WuWorldDefinition){.parallel = parallel});
    WuContext *cx = wu_root(hilly);
    shape_terrain(&terrain, 3);
    WuSolid hills = terrain_solid(&terrain, mesh);
    wu_floor(cx, .width = 58, .depth = 58, .bottomless = true);
    wu_add_solid(cx, &hills);
    for (int i = 0; i < 2500; i++) {
        WuVec3 point = {(float)(i % 50) - 25, 9, floorf((float)i / 50) - 25};
        WuEntity body = wu_show(cx, Thing, {0}, .position = wu_ground_at(cx, point).point);
        wu_body(cx, body, .radius = 0.3f);
        wu_steer(wu_as(cx, body), wu_times(wu_heading((float)(i % 7)), 3));
    }
    for (int tick = 0; tick < 30; tick++) wu_step(hilly, NULL);
    uint64_t hash = wu_world_hash(hilly);
    wu_world_destroy(hilly);
    return hash;
}

Test(ground_random, a_crowd_on_hills_is_the_same_in_whatever_order_threads_take_it) {
    for (int mesh = 0; mesh < 2; mesh++)
        cr_assert_eq(hash_of_a_crowd_on_hills(mesh, (WuParallel){0}),
                     hash_of_a_crowd_on_hills(mesh, (WuParallel){work_backwards}));
}
