/* What way-finding learns from the ground. Only sample.c, plain.c and freestanding.c look at solids. */
#ifndef WU_WAY_SAMPLE_H
#define WU_WAY_SAMPLE_H

#include "way/navmesh.h"

/* Storeys above one point. Higher ones have no ways. */
#define WU_MAX_STOREYS 64
/* A tile is sampled with this many more cells all round, so that it finds the same as its neighbour does about
 * the cells on either side of their edge. */
#define WU_APRON 3
#define WU_SAMPLED_SIDE (WU_TILE_CELLS + 2 * WU_APRON)

/* Where a body can stand in one cell, on one storey. */
typedef struct WuSample {
    WuVec3 at; /* Over the cell's middle, unless `tight`. */
    float cost;
    float firm;              /* The ground under its middle half, which on stairs is lower than the body is. */
    uint32_t next[WU_SIDES]; /* The sample that it can walk to on each side, or 0. */
    uint32_t patch;
    bool taken;   /* Into a sheet, to be cut into patches. */
    bool tight;   /* It is in a gap that is narrower than the cells can show, wherever the body fits. */
    bool lifted;  /* Its rim holds it above the ground under its middle. */
    bool open;    /* It is where a solid has been left out. */
    bool shunned; /* No way leads over it. */
    bool needed;  /* Ways go round a notch by it. */
} WuSample;

static inline void wu_sample_cut_off(WuSample *samples, WuSample *sample) {
    for (uint32_t side = 0; side < WU_SIDES; side++) {
        samples[sample->next[side]].next[side ^ 2] = 0;
        sample->next[side] = 0;
    }
}

typedef struct WuSampling {
    WU_ARRAY(WuSample) samples; /* Sample 0 is nothing. */
    uint32_t storeys;
    uint32_t firsts[WU_SAMPLED_SIDE * WU_SAMPLED_SIDE + 1]; /* Each cell's lowest sample, by rows. */
} WuSampling;

typedef struct WuPlainStorey {
    float bottom, top, cost;
    float corners[2][2]; /* Heights, by x and z. */
} WuPlainStorey;

/* A square that needs no sampling: each of its storeys can be walked all over, up to the floor's edge. */
typedef struct WuPlain {
    int32_t low[2], high[2]; /* The cells that are on the floor, in x and z. */
    uint32_t storeys;
    WuPlainStorey storey[WU_MAX_STOREYS];
} WuPlain;

/* How far from a tile a solid can be and still have a part in it. */
static inline float wu_sampling_reach(const WuNavMesh *mesh) {
    return mesh->size.radius + (WU_APRON + 3) * mesh->cell + 0.6f;
}

/* If a square is plain, so is every part of it. */
bool wu_sample_plain(const WuNavMesh *mesh, WuSquare square, WuPlain *plain);
bool wu_sample_tile(const WuNavMesh *mesh, WuSquare square, WuSampling *sampling);
/* Pushes a body out of what it overlaps. False if it can't stand near there. */
bool wu_sample_fit(const WuNavMesh *mesh, WuVec3 *position);
/* The height of the ground under the middle half of a body, or -INFINITY. */
float wu_sample_firm_ground(const WuNavMesh *mesh, WuVec3 position);
/* Moves a body along whatever is in its way. False if it leaves the ground. */
bool wu_sample_slides(const WuNavMesh *mesh, WuVec3 *position, WuVec2 by);
/* Whether a body that stands at one point gets to another nearby by walking straight at it. */
bool wu_sample_walks(const WuNavMesh *mesh, WuVec3 from, WuVec3 to, bool to_the_height);

/* A goal in the air is also met on the ground under it, and one inside a solid on top of that. */
typedef struct WuGoalHeights {
    float low, high;
    float ground; /* Where ways lead. */
} WuGoalHeights;

WuGoalHeights wu_goal_heights(const WuWorld *world, WuVec3 point);

#endif
