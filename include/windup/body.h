/* Bodies, and the floor and solids that they stand on and slide along.
 *
 *     wu_floor(cx, .width = 50, .depth = 50, .yaw = WU_DEGREES(45));
 *     wu_solid(cx, .position = {4, 0, 2}, .size = {3, 1, 2});
 *     wu_body(cx, cx->self, .radius = 0.5f, .height = 1.2f, .layers = ENEMIES);
 *
 * A size that is negative, NaN or past a limit is an error, and the call returns false or null. */
#ifndef WINDUP_BODY_H
#define WINDUP_BODY_H

#include <windup/pose.h>

WU_EXTERN_C_BEGIN

#define WU_MAX_RADIUS 256.0f
/* The widest floor, in metres. */
#define WU_MAX_FLOOR 8192.0f
/* Every body may differ from all the others. */
#define WU_MAX_BODY_SHAPES WU_MAX_ENTITIES
/* In one height field, and in one mesh. */
#define WU_MAX_HEIGHTS 16777216
#define WU_MAX_TRIANGLES 4000000
/* What a body has unless it says otherwise. */
#define WU_STEP_HEIGHT 0.25f
#define WU_WALKABLE_SLOPE WU_DEGREES(45)

/* An upright cylinder that stands on the entity's position. The entity's scale doesn't change it. */
typedef struct WuBody {
    float radius;
    float height;      /* 0 means twice the radius. */
    uint32_t layers;   /* Bits of the game's choosing, which queries select by. 0 means 1. */
    bool ghost;        /* Queries find it, but it touches nothing and doesn't fall: a gem, a bullet. */
    bool firm;         /* Other bodies don't push it. */
    float step_height; /* It walks up a ledge no higher, and stays on the ground down one. 0 means
                          WU_STEP_HEIGHT. */
    float max_slope;   /* It can't walk up anything steeper, and slides off it. 0 means WU_WALKABLE_SLOPE; 85
                          degrees   at most. */
    bool weightless;   /* It doesn't fall, but solids still stop it: a bat, or a hero on a ladder. */
} WuBody;

/* Gives an entity a body, in place of any that it had, until it is hidden. If that would be inside a solid or
 * off the floor, the entity moves to the nearest free spot. The body of an attached entity is a ghost. */
#define wu_body(cx, entity, ...) wu_set_body(cx, entity, &(WuBody){__VA_ARGS__})
bool wu_set_body(WuContext *cx, WuEntity entity, const WuBody *body);
/* It stops where it is, blocks nothing and leaves queries at once: a corpse. False if it had no body. */
bool wu_remove_body(WuContext *cx, WuEntity entity);
/* With a radius of 0 if it has none. */
WuBody wu_body_of(WuContext *cx, WuEntity entity);

/* Whether it rests on the floor or a solid. This is contact, so it is false at the top of a jump. */
bool wu_grounded(WuContext *cx, WuEntity entity);
/* Whether a solid or the floor's edge stops it from going that way from where it is: a wall for a level
 * direction, the ceiling for up, the ground for down. A slope or a step that it can walk up stops nothing. */
bool wu_blocked(WuContext *cx, WuEntity entity, WuVec3 direction);
/* Sends a grounded body upwards at `speed`. False if it isn't grounded. */
bool wu_jump(WuContext *cx, WuEntity entity, float speed);
/* Lets a body fall through the one-way solid that it stands on. False if it stands on none. */
bool wu_drop_through(WuContext *cx, WuEntity entity);
/* Knock-back: adds a level velocity that dies away, so that the body slides about a tenth of a second's worth
 * (1 m for 10 m/s). False if it has no body, or is frozen. */
bool wu_push(WuContext *cx, WuEntity entity, WuVec3 velocity);

WU_HANDLE(WuObstacle);

/* The plane y = 0, its edge, and gravity. Without a floor the plane has no edge, and gravity is 9.81. */
typedef struct WuFloor {
    WuVec3 center;
    float width, depth; /* Along X and Z before `yaw`. Bodies stay inside. 0 for both: no edge. */
    float yaw;
    float gravity;   /* 0 means 9.81. */
    bool bottomless; /* There is no plane, and only solids hold bodies up: for basements and pits. */
    /* A platformer's world, in the XY plane. It is bottomless, bodies never move along Z, and tile maps stand
     * upright. `width` alone gives it a left and a right edge. */
    bool side_view;
} WuFloor;

/* Lasts as long as the scope. It hides an older floor meanwhile. */
#define wu_floor(cx, ...) wu_add_floor(cx, &(WuFloor){__VA_ARGS__})
WuObstacle wu_add_floor(WuContext *cx, const WuFloor *floor);

/* Something that bodies stand on, slide along and pass under. It is a box, unless it has a `radius`, is a
 * `ramp`, or has `heights` or `vertices`. The lists are copied. */
typedef struct WuSolid {
    WuVec3 position; /* The middle of its underside. Heights and vertices are measured from here. */
    WuVec3 size;     /* Before `yaw`. A cylinder reads only its height, `y`. A mesh has none. */
    float radius;    /* Above 0 for an upright cylinder. */
    float yaw;
    bool ramp; /* Its top rises from nothing to `size.y`, in the direction that `yaw` faces. */

    /* A height field: `rows` rows, from -Z to +Z, of `columns` heights, from -X to +X. They are spread over
     * `size.x` by `size.z`, and multiplied by `size.y` unless that is 0. It is solid under its top, and where
     * it dips below y = 0 it takes the place of the plane. A height that is NaN is an error. */
    const float *heights;
    uint32_t columns, rows;

    /* A mesh: three indices for each triangle, or without indices three vertices. Both sides of a triangle are
     * solid, so the winding doesn't matter. A triangle with a NaN in it is left out, with a warning. */
    const WuVec3 *vertices;
    uint32_t vertex_count;
    const uint32_t *indices;
    uint32_t index_count;

    bool one_way; /* Only its top is there, and only from above: bodies jump up through it, and land on it. */
    /* It moves and turns with this entity, in each movement phase, and carries what stands on it. `position`
     * and `yaw` are then relative to the entity. It stays where it is once the entity has gone. */
    WuEntity follows;
    const char *name; /* For messages about it. */
    WuColor color;    /* A ramp, a height field or a mesh is drawn in it, unless its alpha is 0. */
} WuSolid;

/* Lasts as long as the scope. A ray that hits it names `cx->self`. */
#define wu_solid(cx, ...) wu_add_solid(cx, &(WuSolid){__VA_ARGS__})
WuObstacle wu_add_solid(WuContext *cx, const WuSolid *solid);
/* Ends a solid or a floor before its scope does. True the first time only. */
bool wu_obstacle_end(WuContext *cx, WuObstacle obstacle);

typedef struct WuGround {
    bool found;   /* False over a pit. */
    WuVec3 point; /* Straight above or below the point that was asked about, or that point if none was found. */
    WuVec3 normal;  /* A unit vector that points out of the ground. */
    WuEntity owner; /* Whose hook made the solid. Null for the plane. */
} WuGround;

/* The ground under a point: the top of a solid, or the plane. From inside a solid, or from under all the
 * ground, it is the first top above. */
WuGround wu_ground_at(WuContext *cx, WuVec3 point);

/* Whether a body of that radius could be there: within the floor's edge, in no solid, and not over a pit. Other
 * bodies don't count. */
bool wu_is_free(WuContext *cx, WuVec3 position, float radius);
/* `position` if it is free, else the nearest place that is; `position` again if there is none. */
WuVec3 wu_free_spot(WuContext *cx, WuVec3 position, float radius);

WU_EXTERN_C_END

#endif
