/* Hills, as a height field and as a mesh of the same triangles. */
#ifndef TESTS_SUPPORT_TERRAIN_H
#define TESTS_SUPPORT_TERRAIN_H

#include <windup/windup.h>

enum { TERRAIN_SIDE = 41, TERRAIN_POINTS = TERRAIN_SIDE * TERRAIN_SIDE };
#define TERRAIN_METRES 60.0f

typedef struct Terrain {
    float heights[TERRAIN_POINTS];
    WuVec3 vertices[TERRAIN_POINTS];
    uint32_t indices[6 * (TERRAIN_SIDE - 1) * (TERRAIN_SIDE - 1)];
} Terrain;

/* At a `height` of 2 it is nowhere steeper than 40 degrees. It dips as far below 0 as it rises. */
static inline void shape_terrain(Terrain *terrain, float height) {
    uint32_t *index = terrain->indices;
    for (uint32_t row = 0; row < TERRAIN_SIDE; row++) {
        for (uint32_t column = 0; column < TERRAIN_SIDE; column++) {
            uint32_t at = row * TERRAIN_SIDE + column, below = at + TERRAIN_SIDE;
            float cell = TERRAIN_METRES / (TERRAIN_SIDE - 1);
            float x = (float)column * cell - TERRAIN_METRES / 2, z = (float)row * cell - TERRAIN_METRES / 2;
            terrain->heights[at] =
                height * (0.7f * wu_sin(0.31f * x) * wu_cos(0.23f * z) + 0.3f * wu_sin(0.5f * z + 1));
            terrain->vertices[at] = wu_vec3(x, terrain->heights[at], z);
            if (row == TERRAIN_SIDE - 1 || column == TERRAIN_SIDE - 1) continue;
            const uint32_t two[] = {at, at + 1, below, below + 1, at + 1, below};
            for (int i = 0; i < 6; i++) *index++ = two[i];
        }
    }
}

static inline WuSolid terrain_solid(const Terrain *terrain, bool mesh) {
    if (mesh)
        return (WuSolid){.vertices = terrain->vertices,
                         .vertex_count = TERRAIN_POINTS,
                         .indices = terrain->indices,
                         .index_count = WU_COUNT(terrain->indices)};
    return (WuSolid){.size = {TERRAIN_METRES, 0, TERRAIN_METRES},
                     .heights = terrain->heights,
                     .columns = TERRAIN_SIDE,
                     .rows = TERRAIN_SIDE};
}

#endif
