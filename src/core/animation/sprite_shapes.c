/* Frames, boxes, lines and discs as WuDrawnSprites. */
#include "animation/sprites.h"

WuDrawnSprite wu_sprite_paint(WuColor color, int layer, float depth) {
    return (WuDrawnSprite){.color = {wu_share_byte(color.r), wu_share_byte(color.g), wu_share_byte(color.b),
                                     wu_share_byte(color.a)},
                           .depth = depth,
                           .layer = (int16_t)layer};
}

void wu_sprite_dye(WuDrawnSprite *sprite, WuColor tint, float opacity) {
    WuColor color = wu_color_mix(wu_rgb(0xffffff), tint, wu_clamp(tint.a, 0, 1));
    color.a = opacity;
    memcpy(sprite->color, wu_sprite_paint(color, 0, 0).color, sizeof sprite->color);
}

void wu_sprite_list_box(WuSpriteList *list, WuDrawnSprite paint, WuVec2 corner, WuVec2 size) {
    const WuPixelView *view = list->view;
    WuVec2 low = {wu_max(corner.x, view->corner.x - 1), wu_max(corner.y, view->corner.y - 1)},
           high = {wu_min(corner.x + size.x, view->corner.x + view->size.x + 1),
                   wu_min(corner.y + size.y, view->corner.y + view->size.y + 1)};
    if (!(low.x < high.x && low.y < high.y)) return;
    paint.corner = low;
    paint.across = (WuVec2){high.x - low.x, 0};
    paint.down = (WuVec2){0, high.y - low.y};
    wu_sprite_list_add(list, &paint);
}

void wu_sprite_list_line(WuSpriteList *list, WuDrawnSprite paint, WuVec2 from, WuVec2 to, float thickness) {
    WuVec2 run = {to.x - from.x, to.y - from.y};
    float length = sqrtf(run.x * run.x + run.y * run.y);
    thickness = wu_max(thickness, 1 / list->view->grid);
    WuVec2 middle = {from.x + run.x / 2, from.y + run.y / 2};
    if (!(length > 0) || !wu_view_meets(list->view, middle, length / 2 + thickness)) return;
    paint.across = run;
    paint.down = (WuVec2){-run.y / length * thickness, run.x / length * thickness};
    paint.corner = (WuVec2){from.x - paint.down.x / 2, from.y - paint.down.y / 2};
    wu_sprite_list_add(list, &paint);
}

static float half_chord(float radius, float away) { return sqrtf(wu_max(radius * radius - away * away, 0)); }

void wu_sprite_list_disc(WuSpriteList *list, WuDrawnSprite paint, WuVec2 middle, float radius, float hole) {
    const WuPixelView *view = list->view;
    if (!wu_view_meets(view, middle, radius)) return;
    float step = 1 / view->grid, top = wu_on_grid(view, wu_max(middle.y - radius, view->corner.y)),
          bottom = wu_min(middle.y + radius, view->corner.y + view->size.y + step);
    uint32_t rows = (uint32_t)wu_max((bottom - top) * view->grid + 0.5f, 0);
    for (uint32_t row = 0; row < rows; row++) {
        float y = top + (float)row * step, away = y + step / 2 - middle.y;
        float outer = wu_on_grid(view, half_chord(radius, away)),
              inner = wu_on_grid(view, half_chord(hole, away));
        if (inner > 0)
            wu_sprite_list_box(list, paint, (WuVec2){middle.x - outer, y}, (WuVec2){outer - inner, step});
        float left = inner > 0 ? inner : -outer;
        wu_sprite_list_box(list, paint, (WuVec2){middle.x + left, y}, (WuVec2){outer - left, step});
    }
}

void wu_sprite_place(WuDrawnSprite *sprite, const WuPixelView *view, const WuSpriteFrame *frame, WuVec2 at,
                     WuVec2 stretch, float turn) {
    WuVec2 offset = {frame->offset.x * stretch.x, frame->offset.y * stretch.y},
           size = {(float)frame->source.width * stretch.x, (float)frame->source.height * stretch.y};
    sprite->source = frame->source;
    if (turn == 0) {
        sprite->corner =
            (WuVec2){at.x + wu_on_whole_grid(view, offset.x), at.y + wu_on_whole_grid(view, offset.y)};
        sprite->across = (WuVec2){size.x, 0};
        sprite->down = (WuVec2){0, size.y};
        return;
    }
    /* A quarter turn comes out exact, so that it keeps every pixel. */
    float sine = wu_sin(turn), cosine = wu_cos(turn);
    if (fabsf(sine) < 1e-4f || fabsf(cosine) < 1e-4f)
        sine = wu_floor_of(sine + 0.5f), cosine = wu_floor_of(cosine + 0.5f);
    sprite->corner =
        (WuVec2){at.x + offset.x * cosine + offset.y * sine, at.y - offset.x * sine + offset.y * cosine};
    sprite->across = (WuVec2){size.x * cosine, -size.x * sine};
    sprite->down = (WuVec2){size.y * sine, size.y * cosine};
}
