/* Seen from above, walkers find their way over tiles. The oracle is a flood over the cells. */
#include "level.h"

TestSuite(map_ways, .init = open_levels, .fini = close_levels);

enum { SIDE = 36 };
static char cells[SIDE * SIDE + 1];

/* Steps from a cell to each other, or -1. Between two that touch at a corner, nothing passes. */
static void flood(int from, int *steps) {
    int queue[SIDE * SIDE] = {from}, count = 1;
    for (int i = 0; i < SIDE * SIDE; i++) steps[i] = i == from ? 0 : -1;
    for (int done = 0; done < count; done++) {
        const int sides[] = {1, -1, SIDE, -SIDE};
        for (int i = 0; i < 4; i++) {
            int next = queue[done] + sides[i];
            if (cells[next] != '.' || steps[next] >= 0) continue;
            steps[next] = steps[queue[done]] + 1;
            queue[count++] = next;
        }
    }
}

static WuVec3 middle_of(int cell) { return wu_tile_in(root, level, "Ground", cell % SIDE, cell / SIDE).center; }

Test(map_ways, walkers_reach_just_what_a_flood_does) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        start_again();
        WuRandom dice = wu_random_seeded(seed);
        for (int i = 0; i < SIDE * SIDE; i++) {
            bool edge = i % SIDE % (SIDE - 1) == 0 || i / SIDE % (SIDE - 1) == 0;
            cells[i] = "#%."[edge || wu_random_below(&dice, 100) < 36 ? i % 2 : 2];
        }
        int start = SIDE * (SIDE + 1) / 2, steps[SIDE * SIDE], furthest = start;
        cells[start] = '.';
        play_level(false, cells, SIDE, .seams = seed % 2);
        flood(start, steps);
        WuEntity walker = body_at(middle_of(start).x, middle_of(start).z, 0.35f);
        for (int cell = 0; cell < SIDE * SIDE; cell += 7) {
            if (cells[cell] != '.') continue;
            float length = wu_path_length(root, .entity = walker, .to = middle_of(cell));
            cr_assert(steps[cell] < 0 ? length == INFINITY : length <= (float)steps[cell] * 1.05f + 0.01f,
                      "level %d, cell %d: %g against %d", (int)seed, cell, length, steps[cell]);
            if (steps[cell] > steps[furthest]) furthest = cell;
        }
        wu_seek(wu_as(root, walker), .point = middle_of(furthest), .speed = 6, .stop = 0.2f);
        step(15 * steps[furthest] + 30);
        cr_assert(wu_arrived(root, walker), "level %d", (int)seed);
    }
}

Test(map_ways, a_seeker_goes_round_shapes_and_through_a_wall_that_is_dug) {
    play_level(false,
               "##########"
               "#F...#..7#"
               "#..o.#/..#"
               "#....#%..#"
               "#\\...#...#"
               "##########",
               10);
    WuEntity walker = body_at(1.8f, 2.5f, 0.3f);
    wu_seek(wu_as(root, walker), .point = {7.5f, 0, 4.5f}, .speed = 4, .stop = 0.2f);
    step(120);
    cr_assert(wu_goal_unreachable(root, walker) && at(walker).x < 5);
    cr_assert(!wu_is_free(root, wu_vec3(3.5f, 0, 2.5f), 0.1f) &&
              wu_is_free(root, wu_vec3(3.05f, 0, 2.05f), 0.1f));
    wu_set_tile(root, wu_tile_in(root, level, "Ground", 5, 1), 0);
    for (int tick = 0; tick < 360; tick++) {
        step(1);
        WuVec3 here = at(walker);
        cr_assert(here.y == 0 && !(here.x > 6 && here.x < 7 && here.z < 4 && here.z - 2 > 7 - here.x));
    }
    cr_assert(wu_arrived(root, walker));
}
