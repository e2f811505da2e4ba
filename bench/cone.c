/* N moving points; each tick a tenth of them ask for the nearest other within 5 m and 45 degrees. */
#include "cone.h"

#include <stdlib.h>
#include <string.h>
#include <windup/windup.h>

ConePoint *cone_points(const Trial *trial) {
    ConePoint *points = bench_allocate(trial->n, sizeof *points);
    WuRandom dice = wu_random_seeded(trial->seed);
    for (uint32_t i = 0; i < trial->n; i++) {
        points[i].position.x = wu_random_between(&dice, 0, cone_side(trial));
        points[i].position.y = wu_random_between(&dice, 0, cone_side(trial));
        WuVec3 heading = wu_heading(wu_random_between(&dice, -WU_PI, WU_PI));
        float speed = wu_random_between(&dice, 1, 3.5f);
        points[i].velocity = (WuVec2){heading.x * speed, heading.z * speed};
    }
    return points;
}

void cone_move(ConePoint *points, uint32_t count, uint32_t tick) {
    for (uint32_t i = tick % CONE_TURNS_EVERY; i < count; i += CONE_TURNS_EVERY)
        points[i].velocity = (WuVec2){-points[i].velocity.x, -points[i].velocity.y};
    for (uint32_t i = 0; i < count; i++) {
        points[i].position.x += points[i].velocity.x * CONE_SECONDS;
        points[i].position.y += points[i].velocity.y * CONE_SECONDS;
    }
}

WU_DECLARE_KIND(Drifter, WU_NO_DATA);
WU_DEFINE_KIND(Drifter, WU_NO_FIELDS);

static void windup_cone(Trial *trial) {
    WuWorld *world = wu_world_create(NULL);
    WuContext *cx = wu_root(world);
    ConePoint *points = cone_points(trial);
    WuEntity *drifters = bench_allocate(trial->n, sizeof *drifters);
    for (uint32_t i = 0; i < trial->n; i++) {
        drifters[i] = wu_show(cx, Drifter, {0}, .position = {points[i].position.x, 0, points[i].position.y});
        wu_body(cx, drifters[i], .radius = 0.1f, .ghost = true);
        wu_set_velocity(cx, drifters[i], wu_vec3(points[i].velocity.x, 0, points[i].velocity.y));
    }
    wu_settle(world);
    uint32_t ticks = cone_ticks(trial);
    bench_start(trial);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (uint32_t i = tick % CONE_TURNS_EVERY; i < trial->n; i += CONE_TURNS_EVERY)
            wu_set_velocity(cx, drifters[i], wu_times(wu_velocity(cx, drifters[i]), -1));
        wu_step(world, NULL);
        for (uint32_t i = tick % CONE_ASKS_EVERY; i < trial->n; i += CONE_ASKS_EVERY) {
            WuEntity nearest = wu_nearest(cx, .center = wu_position(cx, drifters[i]), .radius = CONE_RANGE,
                                          .direction = wu_velocity(cx, drifters[i]), .angle = CONE_ANGLE,
                                          .ignore = drifters[i]);
            if (!wu_is_null(nearest)) trial->checksum += nearest.index - drifters[0].index + 1;
        }
    }
    bench_stop(trial, ticks);
    free(drifters);
    free(points);
    wu_world_destroy(world);
}

enum { BORDER = 3, MOST_PASSED = 256 };

/* Cells as wide as the range, with a border for the points that stray. */
typedef struct Grid {
    uint32_t side;
    uint32_t *starts, *indices;
    WuVec2 *positions;
    uint32_t passed[MOST_PASSED];
} Grid;

static uint32_t cell_of(const Grid *grid, WuVec2 at) {
    return (uint32_t)(at.y * (1 / CONE_RANGE) + BORDER) * grid->side +
           (uint32_t)(at.x * (1 / CONE_RANGE) + BORDER);
}

static void sort_points(Grid *grid, const ConePoint *points, uint32_t count) {
    uint32_t cells = grid->side * grid->side;
    memset(grid->starts, 0, (cells + 2) * sizeof *grid->starts);
    for (uint32_t i = 0; i < count; i++) grid->starts[cell_of(grid, points[i].position) + 2]++;
    for (uint32_t cell = 2; cell < cells + 2; cell++) grid->starts[cell] += grid->starts[cell - 1];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = grid->starts[cell_of(grid, points[i].position) + 1]++;
        grid->positions[slot] = points[i].position;
        grid->indices[slot] = i;
    }
}

/* Sieves with no branch on the points, and then looks closely at the few that are left. */
static void search_row(Grid *grid, ConeSearch *search, uint32_t cell) {
    uint32_t *passed = grid->passed, count = 0;
    float reach = search->distance * search->distance * 1.001f;
    for (uint32_t slot = grid->starts[cell - 1]; slot < grid->starts[cell + 2] && count < MOST_PASSED; slot++) {
        float x = grid->positions[slot].x - search->center.x, z = grid->positions[slot].y - search->center.y;
        float square = x * x + z * z, along = x * search->axis.x + z * search->axis.y;
        passed[count] = slot;
        count += (uint32_t)(square <= reach) & (uint32_t)(along * fabsf(along) >= 0.499f * square);
    }
    for (uint32_t i = 0; i < count; i++)
        cone_consider(search, grid->positions[passed[i]], grid->indices[passed[i]]);
}

static void bare_cone(Trial *trial) {
    ConePoint *points = cone_points(trial);
    Grid grid = {.side = (uint32_t)(cone_side(trial) / CONE_RANGE) + 2 * BORDER + 1};
    grid.starts = bench_allocate(grid.side * grid.side + 2, sizeof *grid.starts);
    grid.indices = bench_allocate(trial->n, sizeof *grid.indices);
    grid.positions = bench_allocate(trial->n, sizeof *grid.positions);
    WuVec2 edge = {wu_sin(CONE_ANGLE), wu_cos(CONE_ANGLE)};
    uint32_t ticks = cone_ticks(trial);
    bench_start(trial);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        cone_move(points, trial->n, tick);
        sort_points(&grid, points, trial->n);
        for (uint32_t i = tick % CONE_ASKS_EVERY; i < trial->n; i += CONE_ASKS_EVERY) {
            ConeSearch search = cone_search(points, i, edge);
            uint32_t cell = cell_of(&grid, search.center);
            search_row(&grid, &search, cell);
            search_row(&grid, &search, cell - grid.side);
            search_row(&grid, &search, cell + grid.side);
            trial->checksum += search.nearest + 1;
        }
    }
    bench_stop(trial, ticks);
    free(grid.starts);
    free(grid.indices);
    free(grid.positions);
    free(points);
}

WORKLOAD(cone, .order = 60, .name = "cone", .unit = "ms a tick", .sizes = {1000, 100000}, .rounds = 3,
         .entrants = {{"windup", .run = windup_cone},
                      {"bare", .run = bare_cone},
                      {"nanoflann", nanoflann_cone, .targets = {5, 5}}});
