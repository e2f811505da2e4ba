#include "level.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CYLINDER_SIDES = 16, LONGEST_LINE = 4096 };

/* Lists double whenever their count is a power of two. */
static void *with_room(void *items, uint32_t count, size_t size) {
    if (count & (count - 1)) return items;
    void *grown = realloc(items, (count ? 2 * (size_t)count : 1) * size);
    if (grown) return grown;
    fputs("out of memory\n", stderr);
    exit(1);
}

static void add_corner(Level *level, WuVec3 corner) {
    level->corners = with_room(level->corners, level->corner_count, sizeof corner);
    level->corners[level->corner_count++] = corner;
}

static void add_triangle(Level *level, WuVec3 a, WuVec3 b, WuVec3 c) {
    add_corner(level, a);
    add_corner(level, b);
    add_corner(level, c);
}

static void keep_solid(Level *level, WuSolid solid) {
    level->solids = with_room(level->solids, level->solid_count, sizeof solid);
    level->solids[level->solid_count++] = solid;
}

Level level_flat(float width, float depth) {
    Level level = {.floor = {.width = width, .depth = depth}, .flat = true};
    float x = width / 2, z = depth / 2;
    add_triangle(&level, wu_vec3(-x, 0, -z), wu_vec3(-x, 0, z), wu_vec3(x, 0, z));
    add_triangle(&level, wu_vec3(-x, 0, -z), wu_vec3(x, 0, z), wu_vec3(x, 0, -z));
    return level;
}

void level_add(Level *level, WuSolid solid) {
    static const WuVec2 square[] = {{-0.5f, -0.5f}, {-0.5f, 0.5f}, {0.5f, 0.5f}, {0.5f, -0.5f}};
    keep_solid(level, solid);
    uint32_t sides = solid.radius > 0 ? CYLINDER_SIDES : 4;
    WuVec3 low[CYLINDER_SIDES], high[CYLINDER_SIDES];
    for (uint32_t i = 0; i < sides; i++) {
        WuVec3 local = solid.radius > 0
                           ? wu_times(wu_heading((float)i * (2 * WU_PI / CYLINDER_SIDES)), solid.radius * 1.02f)
                           : wu_vec3(square[i].x * solid.size.x, 0, square[i].y * solid.size.z);
        high[i] = low[i] = wu_add(solid.position, wu_rotate(local, solid.yaw));
        high[i].y += solid.ramp && local.z < 0 ? 0 : solid.size.y;
    }
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t next = (i + 1) % sides;
        add_triangle(level, low[i], low[next], high[next]);
        add_triangle(level, low[i], high[next], high[i]);
        if (!i || !next) continue;
        add_triangle(level, high[0], high[i], high[next]);
        if (solid.position.y > 0) add_triangle(level, low[0], low[next], low[i]);
    }
}

void level_add_hills(Level *level, float (*height_at)(WuVec2 point)) {
    uint32_t columns = (uint32_t)level->floor.width + 6, rows = (uint32_t)level->floor.depth + 6;
    WuVec2 low = {-(float)(columns - 1) / 2, -(float)(rows - 1) / 2};
    level->heights = with_room(NULL, 0, (size_t)columns * rows * sizeof(float));
    level->flat = false;
    level->corner_count = 0;
    for (uint32_t i = 0; i < columns * rows; i++) {
        uint32_t column = i % columns, row = i / columns;
        WuVec3 at = {low.x + (float)column, 0, low.y + (float)row};
        at.y = level->heights[i] = height_at((WuVec2){at.x, at.z});
        if (!column || !row) continue;
        WuVec3 west = {at.x - 1, level->heights[i - 1], at.z},
               north = {at.x, level->heights[i - columns], at.z - 1};
        add_triangle(level, wu_vec3(west.x, level->heights[i - columns - 1], north.z), west, north);
        add_triangle(level, north, west, at);
    }
    keep_solid(level, (WuSolid){.size = {-2 * low.x, 0, -2 * low.y},
                                .heights = level->heights,
                                .columns = columns,
                                .rows = rows});
}

/* The building is a grid of bays. */
enum { BAYS = 5, STOREYS = 3, STEPS = 18 };
#define BAY 8.0f
#define STOREY 3.0f
#define SLAB 0.2f

static float between(WuRandom *dice, float low, float high) { return wu_random_between(dice, low, high); }

/* Across a bay, from its edge to the next bay's floor. */
static void add_way_up(Level *level, WuRandom *dice, WuVec3 middle, float yaw) {
    float width = between(dice, 1.8f, 4), run = between(dice, 5.5f, 6.5f), aside = between(dice, -1.5f, 1.5f);
    WuVec3 top = wu_add(middle, wu_rotate(wu_vec3(aside, 0, BAY / 2), yaw));
    if (wu_random_below(dice, 2)) {
        level_add(level, (WuSolid){wu_along(top, wu_heading(yaw), -run / 2),
                                   {width, STOREY, run},
                                   .yaw = yaw,
                                   .ramp = true});
        return;
    }
    for (uint32_t i = 0; i < STEPS; i++)
        level_add(level, (WuSolid){wu_along(top, wu_heading(yaw), -run * ((float)i + 0.5f) / STEPS),
                                   {width, STOREY * (float)(STEPS - i) / STEPS, run / STEPS},
                                   .yaw = yaw});
}

static void furnish(Level *level, WuRandom *dice, WuVec3 middle) {
    for (uint32_t side = 0; side < 2; side++) {
        if (wu_random_below(dice, 2)) continue;
        /* A wall along one edge, with a door that may be too narrow. */
        float yaw = (float)side * WU_PI / 2, door = between(dice, 0.5f, 2.5f), at = between(dice, -2, 2);
        float ends[2][2] = {{-BAY / 2, at - door / 2}, {at + door / 2, BAY / 2}},
              thick = between(dice, 0.05f, 0.5f);
        for (uint32_t i = 0; i < 2; i++)
            level_add(level,
                      (WuSolid){wu_add(middle, wu_rotate(wu_vec3((ends[i][0] + ends[i][1]) / 2, 0, 3.7f), yaw)),
                                {ends[i][1] - ends[i][0], STOREY - SLAB, thick},
                                .yaw = yaw});
    }
    for (uint32_t count = wu_random_below(dice, 4); count; count--) {
        WuSolid thing = {.position = middle};
        thing.position.x += between(dice, -3, 3);
        thing.position.z += between(dice, -3, 3);
        thing.size.x = between(dice, 0.2f, 4);
        thing.size.y = between(dice, 0.1f, 2);
        thing.size.z = between(dice, 0.2f, 1.5f);
        thing.yaw = between(dice, 0, WU_PI);
        uint32_t sort = wu_random_below(dice, 6);
        if (sort == 0) thing.radius = thing.size.z;
        if (sort == 1) thing.position.y += between(dice, 1, 2.2f), thing.size.y = 0.3f;
        level_add(level, thing);
    }
}

Level level_storeys(uint64_t seed) {
    WuRandom dice = wu_random_seeded(seed);
    Level level = level_flat(BAYS * BAY + 8, BAYS * BAY + 8);
    level.flat = false;
    bool floored[STOREYS + 1][BAYS + 2][BAYS + 2] = {0};
    for (uint32_t i = 0; i < STOREYS * BAYS * BAYS; i++) {
        uint32_t storey = i / (BAYS * BAYS);
        floored[storey][i / BAYS % BAYS + 1][i % BAYS + 1] = !storey || wu_random_below(&dice, 4);
    }
    for (uint32_t i = 0; i < STOREYS * BAYS * BAYS; i++) {
        uint32_t storey = i / (BAYS * BAYS), row = i / BAYS % BAYS + 1, column = i % BAYS + 1;
        if (!floored[storey][row][column]) continue;
        WuVec3 middle = {((float)column - (BAYS + 1) / 2.0f) * BAY, (float)storey * STOREY,
                         ((float)row - (BAYS + 1) / 2.0f) * BAY};
        if (storey)
            level_add(&level,
                      (WuSolid){.position = {middle.x, middle.y - SLAB, middle.z}, .size = {BAY, SLAB, BAY}});
        uint32_t turn = wu_random_below(&dice, 4);
        bool leads_up =
            floored[storey + 1][row + (turn == 0) - (turn == 2)][column + (turn == 1) - (turn == 3)];
        if (leads_up && !floored[storey + 1][row][column])
            add_way_up(&level, &dice, middle, (float)turn * WU_PI / 2);
        else furnish(&level, &dice, middle);
    }
    return level;
}

static float gentle_hills(WuVec2 point) { return 1 + wu_sin(point.x / 9) * wu_cos(point.y / 7); }

Level level_wood(uint64_t seed) {
    enum { TRIES = 400, WALLS = 3 };
    const float side = 56;
    WuRandom dice = wu_random_seeded(seed);
    Level level = level_flat(side, side);
    level.flat = false;
    if (seed % 2) {
        level_add_hills(&level, gentle_hills);
        /* Recast knows of no edge but that of the hills. */
        level.floor.width = level.floor.depth = level.solids[0].size.x;
    }
    uint32_t first = level.solid_count;
    float widest = between(&dice, 1, 8), gap = between(&dice, 1.5f, 3) + widest / 2;
    for (uint32_t i = 0; i < TRIES; i++) {
        WuSolid thing = {.size.y = 4};
        thing.position.x = between(&dice, -side / 2, side / 2);
        thing.position.z = between(&dice, -side / 2, side / 2);
        thing.size.x = i < WALLS ? 14 : widest * between(&dice, 0.3f, 1);
        thing.size.z = between(&dice, 0.1f, 2);
        thing.yaw = between(&dice, 0, WU_PI);
        if (i >= WALLS && !wu_random_below(&dice, 3)) thing.radius = thing.size.x / 2;
        bool apart = true;
        for (uint32_t j = first; j < level.solid_count; j++)
            apart = apart && wu_distance(level.solids[j].position, thing.position) >
                                 (level.solids[j].size.x + thing.size.x) / 2 + gap;
        if (apart) level_add(&level, thing);
    }
    return level;
}

/* A room has a wall to its east or to its south, never both, so there is always a way on. */
Level level_rooms(uint32_t side, float room, uint64_t seed) {
    WuRandom dice = wu_random_seeded(seed);
    float half = (float)side * room / 2;
    Level level = level_flat(2 * half + 2 * room, 2 * half + 2 * room);
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i % side, row = i / side;
        WuVec3 middle = {((float)column + 0.5f) * room - half, 0, ((float)row + 0.5f) * room - half};
        if (wu_random_below(&dice, 2))
            level_add(&level,
                      (WuSolid){.position = {middle.x + room / 2, 0, middle.z}, .size = {0.2f, 2, room}});
        else
            level_add(&level,
                      (WuSolid){.position = {middle.x, 0, middle.z + room / 2}, .size = {room, 2, 0.2f}});
    }
    return level;
}

/* Each run of walls in a row is one box. */
static bool read_map(Level *level, FILE *file) {
    char line[LONGEST_LINE];
    unsigned long width = 0, depth = 0;
    while (fgets(line, sizeof line, file) && strncmp(line, "map", 3) != 0) {
        if (strncmp(line, "height", 6) == 0) depth = strtoul(line + 6, NULL, 10);
        if (strncmp(line, "width", 5) == 0) width = strtoul(line + 5, NULL, 10);
    }
    if (!width || !depth || width + 3 > sizeof line) return false;
    *level = level_flat((float)width, (float)depth);
    for (unsigned long row = 0; row < depth; row++) {
        if (!fgets(line, sizeof line, file) || strlen(line) < width) return false;
        line[width] = 0;
        for (size_t at = strspn(line, "."), run; line[at]; at += run + strspn(line + at + run, ".")) {
            run = strcspn(line + at, ".");
            level_add(level, (WuSolid){.position = {(float)at + ((float)run - (float)width) / 2, 0,
                                                    (float)row + (1 - (float)depth) / 2},
                                       .size = {(float)run, 2, 1}});
        }
    }
    return true;
}

static bool read_mesh(Level *level, FILE *file) {
    char line[LONGEST_LINE], *rest;
    Level points = {0};
    bool good = true;
    while (good && fgets(line, sizeof line, file)) {
        if (strncmp(line, "v ", 2) == 0) {
            WuVec3 point = {.x = strtof(line + 2, &rest)};
            point.y = strtof(rest, &rest);
            point.z = strtof(rest, &rest);
            add_corner(&points, point);
        }
        WuVec3 first = {0}, last = {0};
        uint32_t count = 0;
        for (char *word = strncmp(line, "f ", 2) == 0 ? strtok(line + 2, " \r\n") : NULL; word;
             word = strtok(NULL, " \r\n")) {
            unsigned long number = strtoul(word, NULL, 10);
            good = number && number <= points.corner_count;
            if (!good) break;
            if (count++ >= 2) add_triangle(level, first, last, points.corners[number - 1]);
            last = points.corners[number - 1];
            if (count == 1) first = last;
        }
    }
    level_free(&points);
    level->floor.bottomless = true;
    keep_solid(level, (WuSolid){.vertices = level->corners, .vertex_count = level->corner_count});
    return good && level->corner_count;
}

bool level_load(Level *level, const char *path) {
    *level = (Level){0};
    FILE *file = fopen(path, "r");
    const char *ending = strrchr(path, '.');
    bool good =
        file && (ending && strcmp(ending, ".map") == 0 ? read_map(level, file) : read_mesh(level, file));
    if (file) fclose(file);
    if (good) return true;
    fprintf(stderr, "%s: %s\n", path, file ? "it is no Moving AI map or OBJ mesh" : "it can't be opened");
    level_free(level);
    return false;
}

void level_build(const Level *level, WuContext *cx) {
    wu_add_floor(cx, &level->floor);
    for (uint32_t i = 0; i < level->solid_count; i++) wu_add_solid(cx, &level->solids[i]);
}

/* Twice the area that a triangle covers, seen from above, if it faces up. */
static float cover_of(const WuVec3 *corners) {
    return wu_max(wu_cross(wu_subtract(corners[1], corners[0]), wu_subtract(corners[2], corners[0])).y, 0);
}

WuVec3 level_somewhere(const Level *level, WuRandom *dice) {
    uint32_t count = level->flat ? 6 : level->corner_count, first = 0;
    float total = 0;
    for (uint32_t i = 0; i < count; i += 3) total += cover_of(level->corners + i);
    float left = between(dice, 0, total);
    for (; first + 3 < count && left > cover_of(level->corners + first); first += 3)
        left -= cover_of(level->corners + first);
    const WuVec3 *corners = level->corners + first;
    float out = sqrtf(between(dice, 0, 1));
    return wu_mix(corners[0], wu_mix(corners[1], corners[2], between(dice, 0, 1)), out);
}

void level_free(Level *level) {
    free(level->solids);
    free(level->corners);
    free(level->heights);
    *level = (Level){0};
}
