/* The camera, its rigs and its shake. */
#ifndef WU_CAMERA_LENS_H
#define WU_CAMERA_LENS_H

#include "base/coder.h"
#include <windup/camera.h>

#define WU_STEEPEST_VIEW WU_DEGREES(89)
#define WU_NARROWEST_VIEW WU_DEGREES(0.1f)

typedef struct WuRigRecord {
    uint32_t node;
    bool orbits;
    WuOrbit orbit; /* A follow has only its entity, height, ease and fov here. */
    WuVec3 offset;
} WuRigRecord;

typedef struct WuLens {
    WuCamera camera, before;
    WU_ARRAY(WuRigRecord) rigs;
    uint8_t rig_class;
    uint32_t shake_began;
    float shake_metres, shake_ticks;
    WuEntity pressed_on;
} WuLens;

void wu_lens_create(WuWorld *world);
void wu_camera_state(WuCoder *coder);
void wu_rigs_step(WuWorld *world);
/* After the forms phase, paused or not: notes what a click went down on. */
void wu_space_read_pointer(WuWorld *world);

/* The camera's unit vectors. */
typedef struct WuCameraFrame {
    WuVec3 forward, right, up;
    float slope; /* The tangent of half the field of view. */
} WuCameraFrame;

WuCameraFrame wu_camera_frame(WuCamera camera);

#endif
