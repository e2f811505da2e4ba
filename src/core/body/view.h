/* What the draw list reads from space. Nothing here changes the world. */
#ifndef WU_BODY_VIEW_H
#define WU_BODY_VIEW_H

#include <windup/math.h>

/* An entity's place in the world now, and at the end of the last tick. Yaws may be a whole turn apart. */
typedef struct WuPlacing {
    WuPose pose, previous;
} WuPlacing;

/* By actor index, for any entity that hasn't been destroyed. */
WuPlacing wu_space_placing(const WuWorld *world, uint32_t index);

/* The actor index of its parent, or 0. */
uint32_t wu_space_parent(const WuWorld *world, uint32_t index);
/* The greatest scale that any pose has had, and 1 at least. */
float wu_space_largest_scale(const WuWorld *world);

/* Visits, in no stated order, the actor index of each posed entity that isn't hidden and whose position is
 * within a rectangle of the ground (x and z, which may be infinite). Bodies come from the grid, so those that
 * are far away cost nothing. */
typedef void WuPlacingVisitor(void *user, uint32_t index, const WuPlacing *placing);
void wu_space_visit(const WuWorld *world, WuVec2 low, WuVec2 high, WuPlacingVisitor *visitor, void *user);

#endif
