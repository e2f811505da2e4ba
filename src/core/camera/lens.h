/* The camera, its rigs and its shake. */
#ifndef WU_CAMERA_LENS_H
#define WU_CAMERA_LENS_H

#include "base/coder.h"
#include "input/input.h"
#include <windup/camera.h>

#define WU_USUAL_FOV WU_DEGREES(45)
#define WU_STEEPEST_VIEW WU_DEGREES(89)
#define WU_NARROWEST_VIEW WU_DEGREES(0.1f)

typedef struct WuRigRecord {
    uint32_t node;
    bool orbits;
    WuOrbit orbit; /* A follow has only its entity, height, ease and fov here. */
    WuVec3 offset;
    WuFlatLens flat; /* Zeroed unless it is a 2D camera's, which is otherwise a follow. */
    WuVec2 dead_zone;
    float group_margin;
    WuUpright upright;
} WuRigRecord;

typedef struct WuGroupMember {
    uint32_t node;
    WuEntity entity;
} WuGroupMember;

typedef struct WuLens {
    WuCamera camera, before;
    WU_ARRAY(WuRigRecord) rigs;
    WU_ARRAY(WuGroupMember) group;
    uint8_t rig_class, member_class;
    uint32_t shake_began;
    float shake_metres, shake_ticks;
    WuEntity pressed_on;
} WuLens;

void wu_lens_create(WuWorld *world);
void wu_camera_state(WuCoder *coder);
void wu_rigs_step(WuWorld *world);
/* Puts the camera at once where its rig is taking it. */
void wu_rigs_cut(WuWorld *world);
/* After the forms phase, paused or not: notes what a click went down on. */
void wu_space_read_pointer(WuWorld *world);

/* The camera's unit vectors. */
typedef struct WuCameraFrame {
    WuVec3 forward, right, up;
    float slope; /* The tangent of half the field of view. */
} WuCameraFrame;

WuCameraFrame wu_camera_frame(WuCamera camera);
/* The world's camera as a window of that shape has it. */
WuCamera wu_camera_in_shape(const WuWorld *world, float aspect);

/* NULL if there is none. */
WuRigRecord *wu_ruling_rig(WuLens *lens);
/* Reports a rig that isn't `good`. */
WuRig wu_rig_add(WuContext *cx, WuRigRecord rig, bool good, bool glide);

/* group.c */
void wu_group_create(WuWorld *world);
/* The middle of the members, and the way from there to the box's corner. False if there are none. */
bool wu_group_bounds(const WuWorld *world, WuVec3 *middle, WuVec3 *half);
/* Moves the camera back until it sees every member, whose `height` it looks at. */
void wu_group_back_away(const WuWorld *world, WuCamera *camera, float height, float margin);
/* The zoom at which such a box fits, or the lens's own if that is less. */
float wu_group_zoom(WuFlatLens lens, WuVec3 half, float margin);
/* The field of view that shows as much across in this window. */
float wu_group_fov(float fov, float aspect);

/* flat.c */
static inline bool wu_is_view_size(float pixels) {
    return pixels == 0 || (pixels >= 1 && pixels <= WU_MAX_VIEW_PIXELS);
}
/* Fills in its defaults. False, and an error, if something is out of range. */
bool wu_flat_lens_complete(WuContext *cx, WuFlatLens *lens);
/* Looks at the nearest point to `target` that the bounds allow in any window. */
WuCamera wu_flat_camera(WuFlatLens lens, WuVec3 target);
/* Closes `share` of the gap to the dead zone's edge, or to its middle. */
void wu_flat_rig_apply(WuWorld *world, const WuRigRecord *rig, float share, bool centred);
WuPixelView wu_flat_view(WuCamera camera, float aspect);
WuVec2 wu_flat_project(const WuPixelView *view, WuVec3 point);
WuVec3 wu_flat_point(const WuPixelView *view, WuVec2 screen);
WuRay wu_flat_ray(const WuPixelView *view, WuVec2 screen);
WuEntity wu_flat_pick(const WuWorld *world, const WuPixelView *view, WuVec2 screen, uint32_t layers);

#endif
