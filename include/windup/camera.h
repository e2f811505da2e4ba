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

/* A pixel of a sprite or a tile is a sixteenth of a metre. WU_PIXELS turns pixels into metres. */
#define WU_PIXELS_PER_METRE 16.0f
#define WU_PIXELS(pixels) ((pixels) / WU_PIXELS_PER_METRE)

typedef enum WuPlane {
    WU_NO_PLANE,  /* A 3D camera. */
    WU_SIDE_VIEW, /* +X is right and +Y is up. */
    WU_TOP_VIEW, /* +X is right and +Z is down the screen. What is above the floor is drawn that much higher. */
} WuPlane;

/* How the pixels of the art become the window's. */
typedef enum WuScaling {
    WU_SCALE_PIXELS, /* By a whole number, with all that moves or turns kept on the art's own grid. */
    WU_SCALE_WHOLE,  /* By a whole number, but things move by the window's pixels. */
    WU_SCALE_ANY,    /* By just what fits, and filtered: for painted art, or a zoom that glides. */
} WuScaling;

/* What a 2D camera has beyond its target. wu_camera_2d fills it in. */
typedef struct WuFlatLens {
    WuPlane plane;
    WuScaling scaling;
    WuVec2 size; /* The pixels of art that are always in view at a zoom of 1. */
    float zoom;
    WuVec3 low, high; /* The bounds. */
    WuColor background;
    float window_height; /* In its own pixels. Whole-number scaling depends on it. */
} WuFlatLens;

/* Another framing, for a window that is taller than it is wide. It changes the picture and what the pointer is
 * over, and leaves the hash alone. With a `fov` of 0 there is none. */
typedef struct WuUpright {
    WuVec3 offset; /* From the point looked at to the camera. */
    float fov;
    WuVec3 shift; /* Of that point. */
} WuUpright;

/* It never rolls. One that looks straight down has -Z at the top of the screen. */
typedef struct WuCamera {
    WuVec3 position;
    WuVec3 target;
    float fov; /* From the top of the view to the bottom. 0 means 45 degrees. */
    WuFlatLens
        flat; /* Zeroed for a 3D camera. A 2D one has `target` in the middle, and ignores the other two. */
    WuUpright upright;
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
    /* Above 0, it follows the group (see wu_join_group) in place of `entity`, and backs away along `offset` to
     * keep this many metres in view round each member. */
    float group_margin;
    WuUpright upright;
} WuFollow;
#define wu_follow(cx, ...) wu_add_follow(cx, &(WuFollow){__VA_ARGS__})
WuRig wu_add_follow(WuContext *cx, const WuFollow *follow);
/* Makes an entity one of those that a rig with a `group_margin` keeps in view, for as long as both it and the
 * scope last. The rig frames them for a window of WU_GROUP_ASPECT, and a narrower one gets a wider field of
 * view. */
#define WU_GROUP_ASPECT (4.0f / 3)
bool wu_join_group(WuContext *cx, WuEntity entity);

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

/* A 2D camera, which draws sprites and tiles. It is a rig too. */
#define WU_MAX_ZOOM 64.0f
#define WU_MAX_VIEW_PIXELS 16384.0f
typedef struct WuCamera2d {
    WuPlane view; /* 0: from the side if the floor has `side_view`, else from above. */
    /* The pixels of art that are always in view; a window of another shape or size shows more. 0 for both means
     * 320 by 180, and 0 for one lets the other decide. */
    float width, height;
    WuScaling scaling;
    float zoom; /* From 1 / WU_MAX_ZOOM to WU_MAX_ZOOM. 0 means 1. */
    WuColor background;
    /* Two corners of what may be seen. Along an axis where they are equal there is no bound, and where the view
     * is the larger it is centred on them. */
    WuVec3 low, high;

    WuEntity follows;
    WuVec3 offset;    /* From that entity to the middle of the view; with none, from the origin. */
    WuVec2 dead_zone; /* The width and height in metres within which it moves while the camera stays. */
    float ease;       /* As in WuFollow. */
    bool glide;
    float group_margin; /* As in WuFollow. It zooms out from `zoom`. */
} WuCamera2d;
#define wu_camera_2d(cx, ...) wu_add_camera_2d(cx, &(WuCamera2d){__VA_ARGS__})
WuRig wu_add_camera_2d(WuContext *cx, const WuCamera2d *camera);
/* Each of these three is drawn as motion, and is false unless the camera is 2D. Above 1, things are larger. */
bool wu_zoom_camera(WuContext *cx, float zoom);
/* Changes the rig's `offset`: to look ahead of what it follows, or with nothing followed to scroll to a point.
 */
bool wu_pan_camera(WuContext *cx, WuVec3 offset);
bool wu_bound_camera(WuContext *cx, WuVec3 low, WuVec3 high);

/* True the first time only. */
bool wu_rig_end(WuContext *cx, WuRig rig);

/* Jolts the picture by up to `metres`, dying away over `seconds` of real time. The stronger of two shakes
 * stands. Only wu_camera_view sees it, so a setting that turns it off changes neither aim nor the hash. */
bool wu_shake(WuContext *cx, float metres, float seconds);
/* For a renderer: the camera with its shake, from the last tick's (`blend` 0) to this one's (1). */
WuCamera wu_camera_view(const WuWorld *world, float blend);

/* A stick (+x right, +y up the screen) as a direction across the floor, of the same length. In a side view it
 * is one in the XY plane. */
WuVec3 wu_camera_relative(WuContext *cx, WuVec2 stick);

/* False if the point is behind the camera. */
bool wu_to_screen(WuContext *cx, WuVec3 point, WuVec2 *screen);
/* Whether any of a sphere may be in view. */
bool wu_on_screen(WuContext *cx, WuVec3 center, float radius);
/* The ground under a screen point: a ramp, a height field, a mesh or the plane. It looks through boxes and
 * cylinders, unless the floor is bottomless. Above the horizon, the ground WU_HORIZON away in that direction.
 * Through a 2D camera it is the point of the plane: z = 0 from the side, and y = 0 from above. */
WuVec3 wu_screen_on_floor(WuContext *cx, WuVec2 screen);
/* A point on the ground `margin` metres outside the view. As `turn` goes from 0 to 1 it goes once round, evenly
 * by length. It may be off the floor or in a solid: see wu_is_free. */
WuVec3 wu_off_screen(WuContext *cx, float turn, float margin);
/* The same for a window of that shape (width over height), whatever the real one's. Rules that must go the same
 * way on every screen use this one. */
WuVec3 wu_off_view(WuContext *cx, float aspect, float turn, float margin);

/* The same sums for any camera. `aspect` is width over height. */
bool wu_camera_project(WuCamera camera, float aspect, WuVec3 point, WuVec2 *screen);
WuRay wu_camera_ray(WuCamera camera, float aspect, WuVec2 screen);

/* What a 2D camera shows in a window. Places are pixels of the art on its plane, with x to the right, y down
 * and the world's origin at (0, 0). */
typedef struct WuPixelView {
    WuPlane plane;
    WuScaling scaling;
    float scale;         /* The window's pixels to one of these. */
    float grid;          /* What is drawn lies on a grid of this many steps a pixel: 1, or `scale`. */
    WuVec2 corner, size; /* The top left, which is on that grid, and how much is in view. */
    WuVec2 center;       /* Within the bounds, and not rounded. */
} WuPixelView;
/* `width` and `height` are the window's, in its own pixels. Zeroed for a 3D camera. */
WuPixelView wu_pixel_view(WuCamera camera, float width, float height);
/* A point of the world on the plane. */
static inline WuVec2 wu_plane_pixel(WuPlane plane, WuVec3 point) {
    WuVec2 pixel = {point.x * WU_PIXELS_PER_METRE,
                    (plane == WU_TOP_VIEW ? point.z - point.y : -point.y) * WU_PIXELS_PER_METRE};
    return pixel;
}
/* What to add to the places of a layer that scrolls `factor` times as fast as the world, and that is where it
 * belongs when the view's centre is at `origin`. It keeps the layer on the view's grid. */
WuVec2 wu_parallax_shift(const WuPixelView *view, WuVec2 factor, WuVec2 origin);

WuRay wu_pointer_ray(WuContext *cx);
WuVec3 wu_pointer_on_floor(WuContext *cx);
/* The first body on those layers (0: any) under the pointer. Null if a solid or the UI is in front. Through a
 * 2D camera no solid is in front, and the first is the one with the greatest z. */
WuEntity wu_pointed_at(WuContext *cx, uint32_t layers);
/* Whether its body is the first thing under the pointer. */
bool wu_hovered(WuContext *cx, WuEntity entity);
/* True in the tick in which WU_CLICK comes up, if it was hovered both then and when the button went down. */
bool wu_clicked(WuContext *cx, WuEntity entity);

WU_EXTERN_C_END

#endif
