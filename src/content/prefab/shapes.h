/* Shapes to triangles, in the shape's own space and centred on its origin. */
#ifndef WU_PREFAB_SHAPES_H
#define WU_PREFAB_SHAPES_H

#include <windup/matrix.h>

#define WU_MAX_SHAPE_SIDES 64

typedef enum WuShapeKind {
    WU_SHAPE_SPHERE,
    WU_SHAPE_DOME,
    WU_SHAPE_BOX,
    WU_SHAPE_CAPSULE,
    WU_SHAPE_CYLINDER,
    WU_SHAPE_CONE,
    WU_SHAPE_TORUS,
    WU_SHAPE_DISC,
    WU_SHAPE_PLANE,
    WU_SHAPE_WEDGE,
    WU_SHAPE_STAR,
    WU_SHAPE_NONE,
} WuShapeKind;

typedef enum WuShapeFade { WU_FADE_OUT, WU_FADE_IN, WU_FADE_NONE } WuShapeFade;

/* As docs/prefabs.md has it, with defaults filled in. */
typedef struct WuShape {
    WuShapeKind kind;
    WuVec3 size;
    float taper, round, hole;
    float arc;      /* Radians. */
    uint32_t sides; /* Of a prism, or a star's points. 0 is round. */
    WuShapeFade fade;
} WuShape;

typedef struct WuShapePoint {
    WuVec3 position, normal;
    float opacity;
} WuShapePoint;

/* Large enough for any shape. */
#define WU_MAX_SHAPE_POINTS 4608
typedef struct WuShapeMesh {
    WuShapePoint points[WU_MAX_SHAPE_POINTS];
    uint32_t indices[WU_MAX_SHAPE_POINTS * 6];
    uint32_t point_count, index_count;
} WuShapeMesh;

/* `tolerance` is how far, in the shape's units, a facet may stray from the true surface. */
void wu_shape_build(const WuShape *shape, float tolerance, WuShapeMesh *mesh);

#endif
