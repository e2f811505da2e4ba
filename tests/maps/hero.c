/* A platformer's hero on seeded random maps, against oracles that know nothing of solids: the height of the
 * ground as a function, a twin in open air, and the tiles as a picture. */
#include "level.h"
#include "support/environment.h"

#include <stdio.h>

/* MAP_LEVELS=2000 runs them for longer, and MAP_FIRST starts at a level that failed. */
#define FIRST ((uint64_t)number_from_environment("MAP_FIRST", 1))
#define LEVELS ((uint64_t)number_from_environment("MAP_LEVELS", 24))
enum { COLUMNS = 120, ROWS = 40 };

TestSuite(hero, .init = open_levels, .fini = close_levels);

static char cells[COLUMNS * ROWS + 1];
static WuRandom dice;
static float tile; /* Its side in metres. */

static float roll(float low, float high) { return wu_random_between(&dice, low, high); }
static bool one_in(uint32_t count) { return wu_random_below(&dice, count) == 0; }

/* Rows count from the bottom here, as heights do. */
static char *cell_at(int column, int row) { return &cells[(ROWS - 1 - row) * COLUMNS + column]; }

/* For a failure's message: the hero, and the cells round it. */
static const char *scene_of(WuEntity hero) {
    static char text[512];
    WuBody body = wu_body_of(root, hero);
    int length =
        snprintf(text, sizeof text, "\nradius %g, height %g, tiles of %g m", body.radius, body.height, tile);
    int column = (int)wu_clamp(at(hero).x / tile - 3, 0, COLUMNS - 7),
        row = (int)wu_clamp(at(hero).y / tile - 2, 0, ROWS - 6);
    for (int i = 5; i >= 0; i--)
        length += snprintf(text + length, sizeof text - (size_t)length, "\n|%.7s| from column %d, row %d",
                           cell_at(column, row + i), column, row + i);
    return text;
}

static void begin_level(uint64_t seed) {
    start_again();
    dice = wu_random_seeded(seed);
    tile = seed % 4 == 0 ? 0.5f : seed % 4 == 1 ? 2 : 1;
    memset(cells, ' ', COLUMNS * ROWS);
}

static void play_cells(uint64_t seed) {
    play_level(true, cells, COLUMNS, (int)(tile * 16), .seams = seed % 3 != 0);
    expect_no_errors();
}

static WuEntity hero_at(float x, float y, WuBody body) {
    WuEntity hero = thing_at(x, y, 0);
    wu_set_body(root, hero, &body);
    return hero;
}

static WuBody random_body(void) { return (WuBody){roll(0.15f, 0.7f), roll(0.6f, 1.9f), .firm = true}; }

/* In either of the ways that a game may move it. */
static void run(WuEntity hero, float speed, bool by_order) {
    if (by_order) wu_strafe(wu_as(root, hero), wu_vec3(speed, 0, 0));
    else wu_set_velocity(root, hero, wu_vec3(speed, wu_velocity(root, hero).y, 0));
}

/* The top of what a cell holds, at a share of the way across it, as a share of its height. */
static float top_of(char cell, float x) {
    switch (cell) {
    case ' ': return 0;
    case '_': return 0.5f;
    case '/': return x;
    case '\\': return 1 - x;
    case 'a': return x / 2;
    case 'b': return 0.5f + x / 2;
    case 'c': return 1 - x / 2;
    case 'd': return 0.5f - x / 2;
    case 'n': return wu_min(wu_min(x, 1 - x), 0.375f);
    default: return 1;
    }
}

static void raise_hills(void) {
    static const char *const stretches[] = {" ", " ", "/", "/", "\\", "\\", "ab", "cd", "a_d", "n", "ad"};
    for (int column = 0, height = 12; column < COLUMNS;) {
        const char *stretch = stretches[wu_random_below(&dice, WU_COUNT(stretches))];
        bool rises = strpbrk(stretch, "/b") != NULL, falls = strpbrk(stretch, "\\c") != NULL;
        if (column < 4 || column > COLUMNS - 8 || (rises && height > 24) || (falls && height < 3))
            stretch = " ", rises = falls = false;
        height -= falls;
        for (; *stretch; stretch++, column++) {
            *cell_at(column, height) = *stretch;
            for (int row = 0; row < height; row++) *cell_at(column, row) = one_in(2) ? '#' : '%';
            if (*stretch == ' ' && one_in(4)) *cell_at(column, height - 1) = '=';
        }
        height += rises;
    }
}

static float hill_at(float x) {
    int column = (int)(x / tile), row = ROWS - 1;
    while (*cell_at(column, row) == ' ') row--;
    return ((float)row + top_of(*cell_at(column, row), x / tile - (float)column)) * tile;
}

Test(hero, runs_over_hills_at_its_full_speed_with_its_feet_on_them) {
    for (uint64_t seed = FIRST; seed <= LEVELS; seed++) {
        begin_level(seed);
        raise_hills();
        play_cells(seed);
        for (int trip = 0; trip < 4; trip++) {
            bool jumps = trip >= 2, by_order = one_in(2);
            float speed = (trip % 2 ? -1.0f : 1.0f) * (one_in(4) ? roll(20, 50) : roll(4, 14)) * sqrtf(tile);
            float x = (float)(trip % 2 ? COLUMNS - 2 : 2) * tile;
            WuEntity hero = hero_at(x, hill_at(x), random_body());
            for (; x >= 2 * tile && x <= (COLUMNS - 2) * tile; x = at(hero).x) {
                if (jumps && one_in(15)) wu_jump(root, hero, roll(2, 18));
                run(hero, speed, by_order);
                step(1);
                WuVec3 now = at(hero);
                float above = now.y - hill_at(now.x);
                if (fabsf(now.x - x - speed / 60) < 2e-3f && now.z == 0 && above > -3e-3f &&
                    (jumps || (above < 3e-3f && wu_grounded(root, hero))))
                    continue;
                cr_assert_fail(
                    "level %d, trip %d: at %g m/s it went from %g to %g, and is %g above the ground%s",
                    (int)seed, trip, speed, x, now.x, above, scene_of(hero));
            }
            wu_hide(root, hero);
        }
    }
}

Test(hero, slides_along_walls_and_ceilings_as_if_they_were_not_there) {
    for (uint64_t seed = FIRST; seed <= LEVELS; seed++) {
        begin_level(seed);
        for (int i = 0; i < COLUMNS * ROWS; i++)
            if (i % COLUMNS == 0 || i % COLUMNS == COLUMNS - 1 || i < COLUMNS) cells[i] = one_in(2) ? '#' : '%';
        play_cells(seed);
        WuBody body = random_body();
        bool by_order = one_in(2), right = one_in(2);
        float push = roll(0.5f, 25), height = roll(6, 12) * tile, jump = roll(5, 20) * sqrtf(tile);
        float wall = right ? (COLUMNS - 1) * tile - body.radius : tile + body.radius;
        WuEntity hero = hero_at(wall, height, body), twin = hero_at(COLUMNS * tile / 2, height, body);
        wu_set_velocity(root, hero, wu_vec3(0, jump, 0));
        wu_set_velocity(root, twin, wu_vec3(0, jump, 0));
        while (at(twin).y > 2 * tile) {
            run(hero, right ? push : -push, by_order);
            step(1);
            cr_assert(at(hero).y == at(twin).y && fabsf(at(hero).x - wall) < 2e-3f, "level %d, at %g",
                      (int)seed, at(twin).y);
        }
        wu_remove_body(root, hero);
        float under = (ROWS - 1) * tile - body.height;
        wu_teleport(root, twin, wu_vec3(3 * tile, under, 0));
        while (at(twin).x < 50 * tile) {
            float x = at(twin).x;
            wu_set_velocity(root, twin, wu_vec3(0, jump, 0));
            run(twin, push + 5, by_order);
            step(1);
            cr_assert(fabsf(at(twin).x - x - (push + 5) / 60) < 2e-3f && fabsf(at(twin).y - under) < 2e-3f,
                      "level %d, at %g", (int)seed, x);
        }
    }
}

/* How deep a point is in a tile, up or down, or 0. */
static float depth_at(float x, float y) {
    int column = (int)floorf(x / tile), row = (int)floorf(y / tile);
    cr_assert(column >= 0 && column < COLUMNS && row >= 0 && row < ROWS, "it has left the cave, at (%g, %g)", x,
              y);
    char cell = *cell_at(column, row);
    float across = x / tile - (float)column, up = y / tile - (float)row;
    if (cell == '=') return 0;
    if (cell == 'F' || cell == '7') return wu_max(up - (cell == 'F' ? across : 1 - across), 0) * tile;
    return wu_max(top_of(cell, across) - up, 0) * tile;
}

static void dig_cave(void) {
    static const char filling[] = "####%%%%===//\\\\abcd_nF7";
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        bool shell = i % COLUMNS == 0 || i % COLUMNS == COLUMNS - 1 || i < COLUMNS || i >= COLUMNS * (ROWS - 1);
        if (shell) cells[i] = '#';
        else if (one_in(tile < 1 ? 30 : 9) || (cells[i - 1] != ' ' && one_in(2)))
            cells[i] = filling[wu_random_below(&dice, sizeof filling - 1)];
    }
}

/* Along its axis, from its feet now up to its head, or to where its feet were if that is higher. */
static void expect_clear_way(uint64_t seed, WuEntity hero, WuVec3 before, bool dropped) {
    WuVec3 now = at(hero);
    float top = wu_max(now.y + wu_body_of(root, hero).height, before.y);
    for (int i = 0; now.y + 0.03f * (float)(i + 1) < top - 0.01f; i++) {
        float y = now.y + 0.03f * (float)(i + 1);
        if (depth_at(now.x - 2e-3f, y) > 0.01f && depth_at(now.x + 2e-3f, y) > 0.01f)
            cr_assert_fail("level %d: from (%g, %g) to (%g, %g) is through a tile at %g%s", (int)seed, before.x,
                           before.y, now.x, now.y, y, scene_of(hero));
    }
    for (int row = (int)(now.y / tile); !dropped && (float)(row + 1) * tile <= before.y; row++)
        if ((float)(row + 1) * tile > now.y + 0.02f && *cell_at((int)(now.x / tile), row) == '=' &&
            *cell_at((int)(before.x / tile), row) == '=')
            cr_assert_fail("level %d: from (%g, %g) to (%g, %g) is through a plank%s", (int)seed, before.x,
                           before.y, now.x, now.y, scene_of(hero));
}

Test(hero, is_never_in_a_tile_and_never_passes_through_one) {
    enum { HEROES = 12, TICKS = 400 };
    for (uint64_t seed = FIRST; seed <= LEVELS; seed++) {
        begin_level(seed);
        dig_cave();
        play_cells(seed);
        WuEntity heroes[HEROES];
        float speeds[HEROES] = {0};
        for (int i = 0; i < HEROES; i++) {
            WuBody body = random_body();
            WuVec3 spot;
            do spot = wu_vec3(roll(4, COLUMNS - 4) * tile, roll(4, ROWS - 8) * tile, 0);
            while (!wu_is_free(root, spot, 1));
            heroes[i] = hero_at(spot.x, spot.y, body);
        }
        for (int tick = 0; tick < TICKS; tick++) {
            WuVec3 before[HEROES];
            bool dropped[HEROES];
            for (int i = 0; i < HEROES; i++) {
                before[i] = at(heroes[i]);
                if (one_in(25)) speeds[i] = roll(-14, 14);
                if (one_in(12)) wu_jump(root, heroes[i], roll(5, 30));
                if (one_in(60)) wu_set_velocity(root, heroes[i], wu_vec3(0, roll(-600, 200), 0));
                dropped[i] = one_in(40) && wu_drop_through(root, heroes[i]);
                run(heroes[i], speeds[i], true);
            }
            step(1);
            for (int i = 0; i < HEROES; i++) {
                WuVec3 now = at(heroes[i]);
                if (fabsf(now.x - before[i].x) > 2.5f * fabsf(speeds[i]) / 60 + 0.05f || now.z != 0)
                    cr_assert_fail("level %d: it was thrown from (%g, %g) to (%g, %g)%s", (int)seed,
                                   before[i].x, before[i].y, now.x, now.y, scene_of(heroes[i]));
                expect_clear_way(seed, heroes[i], before[i], dropped[i]);
            }
        }
    }
}

/* Platforms sweep through the hills, so they carry, shove and squeeze. */
Test(hero, is_never_pressed_into_the_ground_by_platforms) {
    enum { COUNT = 10, TICKS = 300 };
    for (uint64_t seed = FIRST; seed <= LEVELS; seed++) {
        begin_level(seed);
        raise_hills();
        for (char *plank = strchr(cells, '='); plank; plank = strchr(plank, '=')) *plank = '#';
        play_cells(seed);
        WuEntity heroes[COUNT], platforms[COUNT];
        for (int i = 0; i < COUNT; i++) {
            float x = roll(45, COLUMNS - 45) * tile;
            platforms[i] = thing_at(x, hill_at(x) + roll(0, 3), 0);
            wu_solid(root, .size = {roll(1, 5), roll(0.2f, 2), 1}, .follows = platforms[i],
                     .one_way = one_in(3));
            heroes[i] = hero_at(x, hill_at(x) + roll(0, 6), random_body());
        }
        for (int tick = 0; tick < TICKS; tick++) {
            for (int i = 0; i < COUNT; i++) {
                if (tick % 30 == 0) wu_set_velocity(root, platforms[i], wu_vec3(roll(-3, 3), roll(-5, 5), 0));
                if (one_in(30)) run(heroes[i], roll(-4, 4), true);
                if (one_in(40)) wu_jump(root, heroes[i], roll(5, 18));
            }
            step(1);
            for (int i = 0; i < COUNT; i++) {
                WuVec3 now = at(heroes[i]);
                if (now.y < hill_at(now.x) - 0.01f || now.z != 0)
                    cr_assert_fail("level %d, tick %d: it is at (%g, %g)%s", (int)seed, tick, now.x, now.y,
                                   scene_of(heroes[i]));
            }
        }
    }
}

static const WuBody usual = {0.35f, .height = 0.9f};

Test(hero, jumps_up_through_planks_and_drops_down_one_at_a_time) {
    play_level(true,
               "     "
               " === "
               " === "
               "     "
               "#####",
               5);
    WuEntity hero = hero_at(2, 1, usual);
    wu_jump(root, hero, 19);
    step(60);
    for (int floor = 4; floor >= 3; floor--) {
        expect_point(at(hero), 2, (float)floor, 0, 1e-3f);
        cr_assert(wu_drop_through(root, hero));
        step(30);
    }
    expect_point(at(hero), 2, 1, 0, 1e-3f);
    cr_assert_not(wu_drop_through(root, hero));
}

Test(hero, rides_a_platform_and_walks_off_it_onto_tiles) {
    play_level(true,
               "            "
               "        ####"
               "            "
               "            "
               "            ",
               12);
    WuEntity raft = thing_at(1.5f, 0.5f, 0);
    wu_solid(root, .size = {3, 0.5f, 1}, .follows = raft, .one_way = true);
    WuEntity hero = hero_at(1.5f, 1, usual);
    const WuVec3 legs[] = {{2, 6, 0}, {3, -9, 0}, {0, 6, 0}};
    for (size_t i = 0; i < WU_COUNT(legs); i++) {
        wu_set_velocity(root, raft, legs[i]);
        for (int tick = 0; tick < 60; tick++) {
            step(1);
            cr_assert(wu_grounded(root, hero));
            expect_point(at(hero), at(raft).x, at(raft).y + 0.5f, 0, 2e-3f);
        }
    }
    wu_set_velocity(root, raft, wu_vec3(0, 0, 0));
    run(hero, 6, true);
    step(40);
    expect_point(at(hero), 10.5f, 4, 0, 0.01f);
}

Test(hero, walks_on_shapes_that_objects_draw) {
    play_level(true, "                    ", 20,
               .more = "<objectgroup name=\"Land\"><properties><property name=\"solid\" type=\"bool\" "
                       "value=\"true\"/></properties>\n"
                       " <object x=\"0\" y=\"16\"><polyline points=\"0,0 32,0 36,-3 40,-7 44,-10 80,-16 "
                       "160,0\"/></object>\n"
                       " <object x=\"160\" y=\"16\"><polygon points=\"0,0 4,-4 8,-7 12,-10 48,-16 160,0 90,40 "
                       "20,30\"/></object>\n"
                       "</objectgroup>");
    WuEntity hero = hero_at(1, 0, (WuBody){0.6f, .height = 1.5f});
    run(hero, 6, true);
    for (int tick = 1; tick <= 180; tick++) {
        step(1);
        cr_assert(wu_grounded(root, hero) && fabsf(at(hero).x - 1 - (float)tick / 10) < 0.01f, "at %g",
                  at(hero).x);
        if (tick == 40 || tick == 120) expect_near(at(hero).y, 1, 0.01f);
    }
}
