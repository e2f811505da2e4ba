/* The camera, and what the pointer is over. It is part of the world, so picking replays like all else.
 *
 *     wu_follow(cx, .entity = player, .offset = {0, 10, 14}, .ease = 0.2f);
 *     wu_face(cx, player, wu_pointer_on_floor(cx));
 *
 * A screen point goes from (0, 0) at the top left to (1, 1) at the bottom right, as wu_pointer does. A value
 * that isn't finite is an error, and the call returns false or null. */
#ifndef WINDUP_CAMERA_H
#define WINDUP_CAMERA_H

#include <windup/query.h>

WU_EXTERN_C_BEGIN

/* How far from the camera the floor counts as seen, where the view takes in the horizon. */
#define WU_HORIZON 200.0f

/* It never rolls. One that looks straight down has -Z at the top of the screen. */
typedef struct WuCamera {
    WuVec3 position;
    WuVec3 target;
    float fov; /* From the top of the view to the bottom. 0 means 45 degrees. */
} WuCamera;

/* A world's camera starts at (0, 10, 14), looking at the origin. */
WuCamera wu_camera(WuContext *cx);
/* Drawn as motion from the last tick's camera, or as a cut. A rig takes over again in the movement phase. */
bool wu_set_camera(WuContext *cx, WuCamera camera);
bool wu_cut_camera(WuContext *cx, WuCamera camera);

/* A rig moves the camera at the end of each movement phase for as long as the scope lasts. The newest one
 * rules. When its entity has gone, or the last rig ends, the camera stays where it is. */
WU_HANDLE(WuRig);

typedef struct WuFollow {
    WuEntity entity;
    WuVec3 offset; /* From the point looked at to the camera. */
    float height;  /* Of that point above the entity. */
    float ease;    /* Seconds to close two thirds of the gap. 0 keeps up exactly. */
    float fov;
    bool glide; /* Eases in from where the camera is, in place of a cut. */
} WuFollow;
#define wu_follow(cx, ...) wu_add_follow(cx, &(WuFollow){__VA_ARGS__})
WuRig wu_add_follow(WuContext *cx, const WuFollow *follow);

/* Circles an entity, and comes closer where a solid or the ground would be in the way. */
typedef struct WuOrbit {
    WuEntity entity;
    float distance;
    float height;               /* Of the point looked at above the entity. */
    float yaw, pitch;           /* The way it looks at first. A pitch above 0 looks down. */
    float min_pitch, max_pitch; /* 0 for both means -20 to 80 degrees. */
    float ease;
    float fov;
} WuOrbit;
#define wu_orbit(cx, ...) wu_add_orbit(cx, &(WuOrbit){__VA_ARGS__})
WuRig wu_add_orbit(WuContext *cx, const WuOrbit *orbit);
/* Turns the view to the right and down by these angles, as wu_look gives them. False unless an orbit rules. */
bool wu_turn_camera(WuContext *cx, float right, float down);
/* True the first time only. */
bool wu_rig_end(WuContext *cx, WuRig rig);

/* Jolts the picture by up to `metres`, dying away over `seconds` of real time. The stronger of two shakes
 * stands. Only wu_camera_view sees it, so a setting that turns it off changes neither aim nor the hash. */
bool wu_shake(WuContext *cx, float metres, float seconds);
/* For a renderer: the camera with its shake, from the last tick's (`blend` 0) to this one's (1). */
WuCamera wu_camera_view(const WuWorld *world, float blend);

/* A stick (+x right, +y up the screen) as a direction across the floor, of the same length. */
WuVec3 wu_camera_relative(WuContext *cx, WuVec2 stick);

/* False if the point is behind the camera. */
bool wu_to_screen(WuContext *cx, WuVec3 point, WuVec2 *screen);
/* Whether any of a sphere may be in view. */
bool wu_on_screen(WuContext *cx, WuVec3 center, float radius);
/* The ground under a screen point: a ramp, a height field, a mesh or the plane. It looks through boxes and
 * cylinders, unless the floor is bottomless. Above the horizon, the ground WU_HORIZON away in that direction.
 */
WuVec3 wu_screen_on_floor(WuContext *cx, WuVec2 screen);
/* A point on the ground `margin` metres outside the view. As `turn` goes from 0 to 1 it goes once round, evenly
 * by length. It may be off the floor or in a solid: see wu_is_free. */
WuVec3 wu_off_screen(WuContext *cx, float turn, float margin);

/* The same sums for any camera. `aspect` is width over height. */
bool wu_camera_project(WuCamera camera, float aspect, WuVec3 point, WuVec2 *screen);
WuRay wu_camera_ray(WuCamera camera, float aspect, WuVec2 screen);

WuRay wu_pointer_ray(WuContext *cx);
WuVec3 wu_pointer_on_floor(WuContext *cx);
/* The first body on those layers (0: any) under the pointer. Null if a solid or the UI is in front. */
WuEntity wu_pointed_at(WuContext *cx, uint32_t layers);
/* Whether its body is the first thing under the pointer. */
bool wu_hovered(WuContext *cx, WuEntity entity);
/* True in the tick in which WU_CLICK comes up, if it was hovered both then and when the button went down. */
bool wu_clicked(WuContext *cx, WuEntity entity);

WU_EXTERN_C_END

#endif
