/* Wherever Recast and Detour find a way with room to spare, a seeker arrives, by a way at most 10% longer.
 *
 * WAYS_SEED and WAYS_LEVELS choose the random levels, and WAYS_TRIPS the trips in each. WAYS_FILE names a map
 * or an OBJ mesh to try instead. */
#include "peers/recast.h"
#include "support/space.h"

#include <stdio.h>
#include <stdlib.h>

TestSuite(oracle, .init = open_world, .fini = close_world);

enum { SPEED = 4, CROWD = 40, TRIPS = 48 };
#define STOP 0.2f

typedef struct Tally {
    int trips, climbs;
    double ours, theirs, worst;
} Tally;

static int setting(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? atoi(text) : otherwise;
}

/* How far it walks, seen from above, or INFINITY if it hasn't arrived in half as long again as `length` takes.
 * Orders that wait for a body count towards a crowd, so with those one seeker goes by a crowd's search. */
static float walk(WuBody body, WuVec3 from, WuVec3 to, float length, bool as_a_crowd, WuVec3 *stuck) {
    WuEntity seekers[CROWD];
    int count = as_a_crowd ? CROWD : 1;
    for (int i = 0; i < count; i++) {
        seekers[i] = thing_at(from.x, from.y, from.z);
        wu_seek(wu_as(root, seekers[i]), .point = to, .speed = SPEED, .stop = STOP);
    }
    wu_set_body(root, seekers[0], &body);
    float walked = 0;
    for (int tick = 0; !wu_arrived(root, seekers[0]) && (float)tick < (1.5f * length / SPEED + 2) * 60;
         tick++) {
        WuVec3 before = at(seekers[0]);
        step(1);
        walked += wu_length(wu_flat(wu_subtract(at(seekers[0]), before)));
    }
    WuVec3 end = at(seekers[0]);
    if (!wu_arrived(root, seekers[0]) || fabsf(end.y - to.y) > 1) {
        *stuck = end;
        walked = INFINITY;
    }
    for (int i = 0; i < count; i++) wu_hide(root, seekers[i]);
    return walked;
}

/* Recast's heights are only near the ground, and it takes a box for a shell with a floor inside. */
static bool find_spot(const Level *level, RecastMesh *mesh, WuRandom *dice, WuVec3 *spot) {
    WuVec3 picked = *spot = level_somewhere(level, dice);
    if (!recast_snap(mesh, spot) || wu_length(wu_flat(wu_subtract(*spot, picked))) > 0.01f) return false;
    bool near = fabsf(spot->y - picked.y) < 0.2f;
    *spot = wu_ground_at(root, wu_add(picked, wu_vec3(0, 0.02f, 0))).point;
    return near && fabsf(spot->y - picked.y) < 0.05f;
}

/* Takes the level's trips from number `first` on. */
static void compare(const Level *level, uint64_t seed, int first, int trips, Tally *tally) {
    WuRandom dice = wu_random_seeded(seed);
    WuBody body = {.radius = wu_random_between(&dice, 0.2f, level->flat ? 0.3f : 0.6f)};
    body.height = wu_random_between(&dice, 1, 1.9f);
    body.step_height = wu_random_between(&dice, 0.3f, 0.5f);
    /* Recast's cells and its simplified outlines can each take a cell off the radius. */
    RecastMesh *mesh = recast_build(level, (RecastSettings){0.1f, 0.04f, body.radius + 0.15f,
                                                            body.height + 0.3f, body.step_height - 0.08f, 40});
    WuScope scope = wu_scope_open(root);
    level_build(level, wu_in(root, scope));
    for (int tries = 0, done = 0; done < trips && tries < 200 * trips; tries++) {
        WuVec3 from, to;
        if (!find_spot(level, mesh, &dice, &from) || !find_spot(level, mesh, &dice, &to)) continue;
        float theirs = recast_path_length(mesh, from, to);
        if (isinf(theirs) || theirs < 2) continue;
        bool as_a_crowd = done++ % 2;
        if (done <= first) continue;
        WuPath path = wu_path(root, .from = from, .to = to, .body = body, .stop = STOP);
        WuVec3 end = to;
        float ours = walk(body, from, to, theirs, as_a_crowd, &end);
        cr_expect(path.reaches && ours <= 1.1f * theirs,
                  "seed %d, trip %d, body %.3f %.3f %.3f, from %.2f %.2f %.2f to %.2f %.2f %.2f: Detour %.1f "
                  "m, path %.1f m (reaches %d), walked %.1f m to %.2f %.2f %.2f",
                  (int)seed, done - 1, body.radius, body.height, body.step_height, from.x, from.y, from.z, to.x,
                  to.y, to.z, theirs, path.length, path.reaches, ours, end.x, end.y, end.z);
        tally->trips++;
        tally->climbs += fabsf(from.y - to.y) > 2;
        tally->ours += ours, tally->theirs += theirs;
        tally->worst = fmax(tally->worst, ours / theirs);
    }
    wu_scope_end(root, scope);
    recast_free(mesh);
}

static Tally compare_levels(Level (*make)(uint64_t seed), const char *file) {
    int first = setting("WAYS_SEED", 1), levels = setting("WAYS_LEVELS", 6);
    int trips = setting("WAYS_TRIPS", TRIPS);
    Tally tally = {0};
    for (int seed = first; seed < first + levels; seed++) {
        Level level;
        if (file) cr_assert(level_load(&level, file));
        else level = make((uint64_t)seed);
        compare(&level, (uint64_t)seed, 0, trips, &tally);
        level_free(&level);
    }
    printf("%d trips, %d of them between storeys: %.1f%% of Detour's length in all, and %.1f%% at worst\n",
           tally.trips, tally.climbs, 100 * tally.ours / tally.theirs, 100 * tally.worst);
    cr_assert_geq(tally.trips, levels * trips);
    expect_no_errors();
    return tally;
}

Test(oracle, a_seeker_arrives_wherever_detour_finds_a_way) {
    const char *file = getenv("WAYS_FILE");
    Tally tally = compare_levels(level_storeys, file);
    cr_assert(file || tally.climbs > tally.trips / 5);
}

Test(oracle, so_it_does_in_a_wood) { compare_levels(level_wood, NULL); }

Test(oracle, so_it_does_on_trips_of_a_rare_kind) {
    static const struct {
        int seed, trip;
    } rare[] = {
        {136, 10},  {277, 262}, /* The best way into a patch is not the first to get there. */
        {147, 105}, {281, 307}, /* A slight bend goes round a ramp, or a box that is barely a step high. */
        {151, 125}, {186, 3},   /* It stands between the ends of a portal. */
        {167, 6},               /* Its rim rides up the side of a ramp. */
        {260, 164},             /* The goal is on the line between two patches of a stair. */
    };
    Tally tally = {0};
    for (size_t i = 0; i < WU_COUNT(rare); i++) {
        Level level = level_storeys((uint64_t)rare[i].seed);
        compare(&level, (uint64_t)rare[i].seed, rare[i].trip, rare[i].trip + 1, &tally);
        level_free(&level);
    }
    cr_assert_eq(tally.trips, WU_COUNT(rare));
}
