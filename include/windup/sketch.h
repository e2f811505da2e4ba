/* The shapes of space as lines, for the inspector or for debug drawing of your own. Nothing here changes the
 * world. */
#ifndef WINDUP_SKETCH_H
#define WINDUP_SKETCH_H

#include <windup/math.h>

WU_EXTERN_C_BEGIN

/* What a line belongs to. Each is a bit. */
typedef enum WuSketchPart {
    WU_SKETCH_SOLID = 1, /* And the floor's edge. */
    WU_SKETCH_STEEP = 2, /* A triangle that is steeper than WU_WALKABLE_SLOPE. */
    WU_SKETCH_ONE_WAY = 4,
    WU_SKETCH_MOVING = 8, /* A solid that follows an entity. */
    WU_SKETCH_BODY = 16,
    WU_SKETCH_GHOST = 32,
    WU_SKETCH_ZONE = 64,
    WU_SKETCH_BUSY_ZONE = 128, /* Somebody is in it. */
    WU_SKETCH_COST = 256,      /* See ways.h for these two. */
    WU_SKETCH_LINK = 512,
} WuSketchPart;

typedef struct WuSketchLine {
    WuVec3 from, to;
    WuSketchPart part;
    WuEntity entity; /* Whose body it is, or who made the solid or the zone. */
} WuSketchLine;

typedef struct WuSketch {
    WuVec3 center;
    float reach;    /* What is further than this from `center`, across the floor, may be left out. */
    uint32_t parts; /* Any of WuSketchPart. 0 means all. */
    float blend;    /* For bodies: from the last tick (0) to this one (1). */
} WuSketch;

/* Fills in at most `capacity` lines, in no stated order, and returns how many. If that is `capacity`, there may
 * have been more. */
uint32_t wu_sketch_lines(const WuWorld *world, const WuSketch *sketch, WuSketchLine *lines, uint32_t capacity);

WU_EXTERN_C_END

#endif
