/* Where entities are, and how they move by themselves.
 *
 * Reading gives the pose in the world. Setting gives an attached entity a pose relative to its parent. A pose
 * can be read from wu_show until the hide hook returns; after that it reads as the origin. A setter returns
 * false if the entity has gone, or (an error) for a value that isn't finite or is beyond WU_MAX_COORDINATE. */
#ifndef WINDUP_POSE_H
#define WINDUP_POSE_H

#include <windup/math.h>

WU_EXTERN_C_BEGIN

/* Metres from the origin along any axis, and metres a second. Whatever flies further stops there. */
#define WU_MAX_COORDINATE 100000.0f

WuPose wu_pose(WuContext *cx, WuEntity entity);
WuVec3 wu_position(WuContext *cx, WuEntity entity);
float wu_yaw(WuContext *cx, WuEntity entity);
/* The level unit vector that it faces. */
WuVec3 wu_forward(WuContext *cx, WuEntity entity);
/* The unit vector along which its nose points, with its pitch. */
WuVec3 wu_pointing(WuContext *cx, WuEntity entity);
/* As it was set: relative to the parent, if there is one. */
WuPose wu_local_pose(WuContext *cx, WuEntity entity);
/* From centre to centre across the floor. INFINITY if either has gone, so that it is in no range. */
float wu_distance_between(WuContext *cx, WuEntity a, WuEntity b);

/* These are drawn as motion from the last tick's pose. Nothing blocks them. */
bool wu_set_position(WuContext *cx, WuEntity entity, WuVec3 position);
bool wu_set_yaw(WuContext *cx, WuEntity entity, float yaw);
bool wu_set_scale(WuContext *cx, WuEntity entity, float scale);
/* Turns it towards a point in the world. A point straight above or below changes nothing. */
bool wu_face(WuContext *cx, WuEntity entity, WuVec3 point);
/* Pitch and roll turn what is drawn, and what is attached. Bodies, solids and zones stay upright. */
bool wu_set_tilt(WuContext *cx, WuEntity entity, float pitch, float roll);
/* Sets its yaw and pitch so that its nose, +Z, points along a direction in the world. Zero changes nothing. */
bool wu_point_along(WuContext *cx, WuEntity entity, WuVec3 direction);
/* While on, its nose keeps pointing the way that wu_set_velocity or wu_lob takes it: an arrow, a fish. */
bool wu_face_velocity(WuContext *cx, WuEntity entity, bool on);
/* Is drawn there at once, and stops. A body that would be inside something goes to the nearest free spot. */
bool wu_teleport(WuContext *cx, WuEntity entity, WuVec3 position);

/* Moves it in each movement phase until the velocity is set again: a bullet, a sinking corpse. Solids and the
 * floor stop it only if it has a body that isn't a ghost. */
bool wu_set_velocity(WuContext *cx, WuEntity entity, WuVec3 velocity);
/* Throws an entity so that it reaches `target` after `seconds`, on an arc that rises `height` above the
 * straight line. It stops there. An error if it has a body that isn't a ghost. */
bool wu_lob(WuContext *cx, WuEntity entity, WuVec3 target, float seconds, float height);
/* Metres a second, from its own velocity, its orders and gravity. */
WuVec3 wu_velocity(WuContext *cx, WuEntity entity);
/* The length of that across the floor: what a walk cycle should follow. */
float wu_speed(WuContext *cx, WuEntity entity);

WU_EXTERN_C_END

#endif
