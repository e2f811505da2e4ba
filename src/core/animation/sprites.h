/* Making lists of WuDrawnSprite, for this folder and those above. */
#ifndef WU_ANIMATION_SPRITES_H
#define WU_ANIMATION_SPRITES_H

#include "base/coder.h"
#include <windup/sprite.h>

/* What the game has set for one entity's sprite. By actor index. */
typedef struct WuSpriteStyle {
    uint32_t generation;
    int16_t layer;
    bool has_layer;
    uint8_t flips;
} WuSpriteStyle;
enum { WU_FLIPPED_SIDEWAYS = 1, WU_FLIPPED_UPSIDE_DOWN = 2 };

void wu_sprite_styles_state(WuCoder *coder);

/* It counts what doesn't fit. */
typedef struct WuSpriteList {
    const WuPixelView *view;
    WuDrawnSprite *items;
    uint32_t capacity, count;
} WuSpriteList;

/* Rounds down, as floorf does, but is never a call. For numbers that fit in 32 bits. */
WU_INLINE float wu_floor_of(float value) {
    float whole = (float)(int32_t)value;
    return whole - (whole > value ? 1.0f : 0.0f);
}

WU_INLINE float wu_on_grid(const WuPixelView *view, float place) {
    return fabsf(place * view->grid) < 1e9f ? wu_floor_of(place * view->grid + 0.5f) / view->grid : place;
}

/* At a scale that isn't whole, each edge is rounded as it is drawn. Rounding a place as well would open seams.
 */
WU_INLINE float wu_on_whole_grid(const WuPixelView *view, float place) {
    return view->scaling == WU_SCALE_ANY ? place : wu_on_grid(view, place);
}

WU_INLINE bool wu_view_meets(const WuPixelView *view, WuVec2 middle, float reach) {
    return fabsf(middle.x - view->center.x) <= view->size.x / 2 + reach + 1 &&
           fabsf(middle.y - view->center.y) <= view->size.y / 2 + reach + 1;
}

WU_INLINE void wu_sprite_list_add(WuSpriteList *list, const WuDrawnSprite *sprite) {
    if (list->count < list->capacity) list->items[list->count] = *sprite;
    list->count++;
}

/* The key that shows at a share of a clip. Most clips are even, so the first guess is nearly always right. */
WU_INLINE const WuFrameKey *wu_frame_key(const WuFrameClip *clip, float share) {
    uint32_t last = clip->key_count - 1, key = (uint32_t)(share * (float)clip->key_count);
    if (key > last) key = last;
    while (key && share < clip->keys[key - 1].end) key--;
    while (key < last && share >= clip->keys[key].end) key++;
    return &clip->keys[key];
}

/* A plain sprite of no size yet. */
WuDrawnSprite wu_sprite_paint(WuColor color, int layer, float depth);
/* Makes a sprite's colour that of a tint, as wu_tint takes it, and an opacity. */
void wu_sprite_dye(WuDrawnSprite *sprite, WuColor tint, float opacity);

/* Each adds copies of `paint`, in a shape. What is out of view is left out. */
void wu_sprite_list_box(WuSpriteList *list, WuDrawnSprite paint, WuVec2 corner, WuVec2 size);
void wu_sprite_list_line(WuSpriteList *list, WuDrawnSprite paint, WuVec2 from, WuVec2 to, float thickness);
/* A row of the view's grid at a time. `hole` is the inner radius. */
void wu_sprite_list_disc(WuSpriteList *list, WuDrawnSprite paint, WuVec2 middle, float radius, float hole);
/* Gives `sprite` a frame with its pivot at `at`, stretched (below 0: mirrored) and then turned anticlockwise.
 */
void wu_sprite_place(WuDrawnSprite *sprite, const WuPixelView *view, const WuSpriteFrame *frame, WuVec2 at,
                     WuVec2 stretch, float turn);

/* Where an entity's pivot is drawn, and its depth. False if it has gone. */
bool wu_sprite_pivot(const WuWorld *world, const WuPixelView *view, float blend, WuEntity entity, WuVec2 *pivot,
                     float *depth);

#endif
