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

#define WU_MAX_RADIUS 8.0f
/* The widest floor, in metres. */
#define WU_MAX_FLOOR 8192.0f
/* How many different WuBody values a world can have in use at once. */
#define WU_MAX_BODY_SHAPES 4096
/* A body walks up a ledge that is no higher than this, and stays on the ground down one. */
#define WU_STEP_HEIGHT 0.25f

/* An upright cylinder that stands on the entity's position. The entity's scale doesn't change it. */
typedef struct WuBody {
    float radius;
    float height;    /* 0 means twice the radius. */
    uint32_t layers; /* Bits of the game's choosing, which queries select by. 0 means 1. */
    bool ghost;      /* Queries find it, but it touches nothing and doesn't fall: a gem, a bullet. */
    bool firm;       /* Other bodies don't push it. */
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
/* Sends a grounded body upwards at `speed`. False if it isn't grounded. */
bool wu_jump(WuContext *cx, WuEntity entity, float speed);
/* Knock-back: adds a level velocity that dies away, so that the body slides about a tenth of a second's worth
 * (1 m for 10 m/s). False if it has no body, or is frozen. */
bool wu_push(WuContext *cx, WuEntity entity, WuVec3 velocity);

WU_HANDLE(WuObstacle);

/* The ground is the plane y = 0. Without a floor it has no edge, and gravity is 9.81. */
typedef struct WuFloor {
    WuVec3 center;
    float width, depth; /* Along X and Z before `yaw`. Bodies stay inside. 0 for both: no edge. */
    float yaw;
    float gravity; /* 0 means 9.81. */
} WuFloor;

/* Lasts as long as the scope. It hides an older floor meanwhile. */
#define wu_floor(cx, ...) wu_add_floor(cx, &(WuFloor){__VA_ARGS__})
WuObstacle wu_add_floor(WuContext *cx, const WuFloor *floor);

/* A box or an upright cylinder that never moves. Bodies can stand on it and pass under it. */
typedef struct WuSolid {
    WuVec3 position; /* The middle of its underside, in the world. */
    WuVec3 size;     /* Of a box, before `yaw`. A cylinder reads only its height, `y`. */
    float radius;    /* Above 0 for a cylinder. */
    float yaw;
} WuSolid;

/* Lasts as long as the scope. A ray that hits it names `cx->self`. */
#define wu_solid(cx, ...) wu_add_solid(cx, &(WuSolid){__VA_ARGS__})
WuObstacle wu_add_solid(WuContext *cx, const WuSolid *solid);
/* Ends a solid or a floor before its scope does. True the first time only. */
bool wu_obstacle_end(WuContext *cx, WuObstacle obstacle);

/* Whether a body of that radius could stand there: on the floor, and in no solid. Other bodies don't count. */
bool wu_is_free(WuContext *cx, WuVec3 position, float radius);
/* `position` if it is free, else the nearest place that is; `position` again if there is none. */
WuVec3 wu_free_spot(WuContext *cx, WuVec3 position, float radius);

WU_EXTERN_C_END

#endif
