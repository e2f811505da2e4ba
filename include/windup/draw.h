/* What to draw, as plain arrays, for Windup's renderer or your own. Nothing here changes the world or
 * allocates.
 *
 *     WuDrawable things[1024];
 *     uint32_t count = wu_draw_list(world, &(WuView){.blend = 1}, things, 1024);
 *
 * Each list fills at most `capacity` items and returns how many there are, which may be more. */
#ifndef WINDUP_DRAW_H
#define WINDUP_DRAW_H

#include <windup/asset.h>
#include <windup/camera.h>
#include <windup/prefab.h>

WU_EXTERN_C_BEGIN

typedef struct WuView {
    float blend; /* From the last tick (0) to this one (1). */
    /* With an aspect (width over height), what the camera can't see is left out. With 0, nothing is; nor by a
     * 2D camera, for which sprite.h has a list. */
    WuCamera camera;
    float aspect;
    float margin; /* Metres beyond the view that still count, for shadows. */
} WuView;

typedef struct WuDrawable {
    WuEntity entity; /* Null for a burst. */
    WuAsset asset;
    const WuPrefab *prefab; /* As the loader gave it: may be NULL. */
    WuPose pose, previous;
    /* From the prefab's space to the world's: between the two poses, stretched and pinned. */
    WuMatrix transform;
    WuAnimation animation;
    WuColor tint;
    float flash, opacity;
    float age;         /* Seconds of game time since it was shown. */
    uint32_t seed;     /* The same in every frame. */
    WuGround ground;   /* What its shadow falls on. Found only if its prefab has one. */
    WuPartSet toggled; /* What wu_hide_part and wu_show_part have changed, for wu_prefab_hidden_parts. */
    bool sideways, upside_down; /* As wu_flip_sprite. */
} WuDrawable;

/* How far from the camera a thing of ordinary size is still listed: this, or further through a lens narrower
 * than 45 degrees, or when the camera's target is far away. */
#define WU_USUAL_REACH 400.0f
float wu_camera_reach(WuCamera camera);

/* Shown entities that have an asset, in no stated order, and then bursts. */
uint32_t wu_draw_list(const WuWorld *world, const WuView *view, WuDrawable *items, uint32_t capacity);

/* A ramp, height field or mesh that has a colour. */
typedef struct WuDrawnSolid {
    WuMatrix transform;
    uint64_t shape; /* Solids with the same one have the same mesh, so keep that by this. */
    uint32_t vertex_count, index_count;
    WuVec3 low, high; /* The box round its mesh. */
    uint32_t index;   /* Windup's. */
} WuDrawnSolid;
/* All of them, in view or not. */
uint32_t wu_solid_list(const WuWorld *world, const WuView *view, WuDrawnSolid *items, uint32_t capacity);
/* Fills in the mesh of one that has been listed since the world last changed. */
void wu_solid_mesh(const WuWorld *world, const WuDrawnSolid *drawn, WuVertex *vertices, uint32_t *indices);

typedef struct WuDrawnBeam {
    WuBeam beam;    /* With its defaults filled in. */
    float progress; /* From 0, new, to 1, gone. */
    uint32_t seed;
} WuDrawnBeam;
uint32_t wu_beam_list(const WuWorld *world, const WuView *view, WuDrawnBeam *items, uint32_t capacity);

/* The lights made with wu_light, oldest first, in the world's space and with their defaults filled in. */
uint32_t wu_light_list(const WuWorld *world, const WuView *view, WuLight *items, uint32_t capacity);
/* `base` with each wu_light_scene mixed in, oldest first. */
WuLighting wu_scene_lighting(const WuWorld *world, const WuLighting *base);

typedef struct WuParticle {
    WuVec3 position, velocity;
    WuColor color;
    float size;
    float angle;
} WuParticle;
/* The living particles of one of a drawable's emitters, in the world's space. They are worked out from its age,
 * so they pause and rewind with the world. `joints` is from wu_prefab_pose; it may be NULL for joint 0. */
uint32_t wu_particle_list(const WuDrawable *drawable, const WuEmitter *emitter, const WuMatrix *joints,
                          WuParticle *items, uint32_t capacity);

WU_EXTERN_C_END

#endif
