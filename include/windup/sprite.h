/* Sprites: prefabs that are pictures, and whose clips are frames. They are shown, played, tinted and faded as
 * any prefab is, and a 2D camera draws them.
 *
 *     WuEntity hero = wu_show(cx, Hero, {0}, .asset = "hero", .position = {2, 1, 0});
 *     wu_camera_2d(cx, .view = WU_SIDE_VIEW, .follows = hero);
 *     wu_flip_sprite(wu_as(cx, hero), true, false);
 *
 * The first three calls act on `cx->self`, even while it loads; pass wu_as for another entity. What they set
 * lasts until it is set again, and changes only the picture. The rest is for loaders and renderers. */
#ifndef WINDUP_SPRITE_H
#define WINDUP_SPRITE_H

#include <windup/draw.h>

WU_EXTERN_C_BEGIN

/* Layers go from minus this to this. A higher one is in front; within one, the greater z is. */
#define WU_MAX_SPRITE_LAYER 10000

/* Mirrors it about its pivot: left for right, top for bottom, or both. */
bool wu_flip_sprite(WuContext *cx, bool sideways, bool upside_down);
/* Turns it anticlockwise about its pivot. This is its pose's roll, so it is drawn as motion. */
bool wu_turn_sprite(WuContext *cx, float radians);
/* In place of its prefab's layer. */
bool wu_set_sprite_layer(WuContext *cx, int layer);

/* A picture that sprites or tiles are cut from. */
typedef struct WuSheet {
    const uint8_t *pixels; /* RGBA, not premultiplied, top row first. */
    uint32_t width, height;
    uint64_t identity; /* Not 0, and equal only for equal pictures, so keep your texture by this. */
} WuSheet;

/* A part of a sheet, in pixels from its top left. */
typedef struct WuSheetRect {
    uint16_t x, y, width, height;
} WuSheetRect;

typedef struct WuSpriteFrame {
    WuSheetRect source;
    WuVec2 offset; /* From the pivot to its top left corner, in pixels with y down. */
} WuSpriteFrame;

typedef struct WuFrameKey {
    uint32_t frame;
    float end; /* The share of the clip at which the next one takes over. */
} WuFrameKey;

typedef struct WuFrameClip {
    const WuFrameKey *keys;
    uint32_t key_count; /* 1 or more. */
    bool even;          /* All last equally long, which is quicker. */
} WuFrameClip;

/* The way that a sprite's picture looks, if it is to follow its entity's heading. */
typedef enum WuFacing { WU_FACES_NOWHERE, WU_FACES_RIGHT, WU_FACES_LEFT, WU_FACES_UP, WU_FACES_DOWN } WuFacing;

/* What a WuPrefab has in place of meshes. As docs/sprites.md has it. */
typedef struct WuSpriteArt {
    WuSheet sheet;
    const char *path; /* Of the sheet's file. */
    const WuSpriteFrame *frames;
    uint32_t frame_count;     /* 1 or more. */
    const WuFrameClip *clips; /* One for each of the prefab's. */
    float scale;
    float reach; /* From the pivot to the furthest corner of any frame, in pixels, before `scale`. */
    int layer;
    WuVec2 parallax;
    WuFacing faces;
    bool rotates; /* It turns to its heading, in place of being mirrored. */
    bool repeat_x, repeat_y, additive;
} WuSpriteArt;

/* The frame that a sprite prefab shows. One with no clip playing shows its first. */
const WuSpriteFrame *wu_sprite_frame(const WuPrefab *prefab, const WuAnimation *animation);

/* One parallelogram of a 2D picture. Places are pixels of the view's plane: see WuPixelView. */
typedef struct WuDrawnSprite {
    const WuSheet *sheet; /* NULL: plain colour. */
    WuSheetRect source;
    WuVec2 corner;       /* Where the source's top left goes. */
    WuVec2 across, down; /* From there to its top right, and to its bottom left. */
    uint8_t color[4];    /* Multiplies it: sRGB and opacity, as shares of 255. */
    float depth;
    int16_t layer;
    uint8_t flash; /* How far it has turned white, of 255. */
    bool additive;
} WuDrawnSprite;

/* For a 3D renderer: a drawable's sprite with its pivot at a place on the screen, where each of its pixels is
 * `scale` across. `right` is the camera's. Its layer and depth are 0. */
WuDrawnSprite wu_sprite_card(const WuDrawable *drawable, WuVec2 pivot, float scale, WuVec3 right);

/* The sprites, particles and beams in view, `blend` of the way from the last tick to this one. Draw them by
 * layer, then by depth, and at a tie in this order. It fills at most `capacity` items and returns how many
 * there are, which may be more. */
uint32_t wu_sprite_list(const WuWorld *world, const WuPixelView *view, float blend, WuDrawnSprite *items,
                        uint32_t capacity);

WU_EXTERN_C_END

#endif
