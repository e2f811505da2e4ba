/* Levels to find ways in, both as Windup's solids and as the triangles that Recast takes. The tests use them
 * too. */
#ifndef BENCH_LEVEL_H
#define BENCH_LEVEL_H

#include <windup/body.h>
#include <windup/random.h>

WU_EXTERN_C_BEGIN

typedef struct Level {
    WuFloor floor;
    WuSolid *solids;
    uint32_t solid_count;
    WuVec3 *corners; /* Three for each triangle of the floor and the solids, facing out. */
    uint32_t corner_count;
    float *heights; /* Of its height field, if it has one. */
    bool flat;      /* All its ways are at y = 0. */
} Level;

/* Running out of memory ends the program. */
Level level_flat(float width, float depth);
/* A box, a cylinder or a ramp. */
void level_add(Level *level, WuSolid solid);
/* Covers the floor with a height field, a metre a cell. */
void level_add_hills(Level *level, float (*height_at)(WuVec2 point));

/* A building of three storeys, with stairs, ramps, holes, rooms and clutter. */
Level level_storeys(uint64_t seed);
/* Rocks and trees, most with open ground all round. With an odd seed they stand on hills. */
Level level_wood(uint64_t seed);
/* A maze of thin walls, one for each of `side` by `side` rooms. Every room can be reached. */
Level level_rooms(uint32_t side, float room, uint64_t seed);
/* A map in the Moving AI format, a metre a cell, or an OBJ mesh. False, with a message, if it can't be read. */
bool level_load(Level *level, const char *path);

void level_build(const Level *level, WuContext *cx);
/* A point on some triangle that faces up. */
WuVec3 level_somewhere(const Level *level, WuRandom *dice);
void level_free(Level *level);

WU_EXTERN_C_END

#endif
