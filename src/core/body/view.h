/* What the draw list reads from space. Nothing here changes the world. */
#ifndef WU_BODY_VIEW_H
#define WU_BODY_VIEW_H

#include <windup/body.h>

/* An entity's place in the world now, and at the end of the last tick. Yaws may be a whole turn apart. */
typedef struct WuPlacing {
    WuPose pose, previous;
} WuPlacing;

/* Where the axes of a pose point, as unit vectors. */
typedef struct WuAxes {
    WuVec3 x, y, z;
} WuAxes;

static inline bool wu_pose_is_tilted(WuPose pose) { return pose.pitch != 0 || pose.roll != 0; }
WuAxes wu_pose_axes(WuPose pose);
/* With the yaw, pitch and roll that give those axes. */
WuPose wu_pose_turned_to(WuPose pose, WuAxes axes);

static inline WuVec3 wu_axes_outward(const WuAxes *axes, WuVec3 v) {
    return wu_along(wu_along(wu_times(axes->x, v.x), axes->y, v.y), axes->z, v.z);
}

/* By actor index, for any entity that hasn't been destroyed. */
WuPlacing wu_space_placing(const WuWorld *world, uint32_t index);

/* The actor index of its parent, or 0. */
uint32_t wu_space_parent(const WuWorld *world, uint32_t index);
/* The greatest scale that any pose has had, and 1 at least. */
float wu_space_largest_scale(const WuWorld *world);

/* No higher than the lowest ground, nor than 0. */
float wu_space_lowest(const WuWorld *world);
/* As wu_ground_at. */
WuGround wu_space_ground(const WuWorld *world, WuVec3 point);
/* The same, but never far above the point. */
WuGround wu_space_ground_for_shadow(const WuWorld *world, WuVec3 feet);

/* Visits, in no stated order, the actor index of each posed entity that isn't hidden and whose position is
 * within a rectangle of the ground (x and z, which may be infinite). Bodies come from the grid, so those that
 * are far away cost nothing. */
typedef void WuPlacingVisitor(void *user, uint32_t index, const WuPlacing *placing);
void wu_space_visit(const WuWorld *world, WuVec2 low, WuVec2 high, WuPlacingVisitor *visitor, void *user);

#endif
