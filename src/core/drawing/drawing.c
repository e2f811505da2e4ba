/* The draw hook's list. It is no part of the world, and each shape is placed on the screen as it is added. */
#include <windup/drawing.h>

#include "animation/sprites.h"
#include "asset/asset.h"
#include "base/blocks.h"
#include "body/view.h"
#include "kernel/actor.h"
#include <stdarg.h>
#include <stdio.h>
#include <windup/text.h>

/* Nearer than this to a 3D camera's plane, a segment is cut off. */
#define NEAREST 0.05f
#define LINE_SPACING 1.25f
/* Far outside any window, and small enough to square. */
#define FURTHEST 1e8f

#define GROWING(T) \
    struct { \
        T *items; \
        uint32_t count, capacity; \
    }

typedef enum Space { ON_CANVAS, IN_LAYER, NOWHERE } Space;

struct WuDrawing {
    WuAllocator allocator;
    WuContext root;
    WuCamera camera;
    WuPixelView view;   /* Of a 2D camera. */
    WuPixelView screen; /* The window, as if it were one. */
    float blend, unit;  /* The window's pixels to one of the canvas. */

    /* A place is `origin` plus `scale` times the caller's: on the window, or in a layer on the view's plane. */
    Space space;
    WuVec2 origin;
    float scale, depth;
    int layer;
    WuAlign align;

    GROWING(WuDrawnSprite) sprites;
    GROWING(WuDrawnShape) shapes;
    GROWING(char) texts;
};

WuDrawing *wu_drawing_create(WuAllocator allocator) {
    allocator = wu_allocator_or_default(allocator);
    WuDrawing *drawing = allocator.resize(allocator.user, NULL, 0, sizeof *drawing);
    if (drawing) *drawing = (WuDrawing){.allocator = allocator, .space = NOWHERE};
    return drawing;
}

static void release(WuAllocator allocator, void *memory, size_t size) {
    if (memory) allocator.resize(allocator.user, memory, size, 0);
}

void wu_drawing_destroy(WuDrawing *drawing) {
    if (!drawing) return;
    release(drawing->allocator, drawing->sprites.items, drawing->sprites.capacity * sizeof(WuDrawnSprite));
    release(drawing->allocator, drawing->shapes.items, drawing->shapes.capacity * sizeof(WuDrawnShape));
    release(drawing->allocator, drawing->texts.items, drawing->texts.capacity);
    release(drawing->allocator, drawing, sizeof *drawing);
}

void wu_drawing_begin(WuDrawing *drawing, WuWorld *world, WuCamera camera, float blend, float width,
                      float height) {
    camera.flat.window_height = height;
    drawing->root = wu_root_context(world);
    drawing->camera = camera;
    drawing->view = wu_pixel_view(camera, width, height);
    drawing->screen =
        (WuPixelView){.scale = 1, .grid = 1, .size = {width, height}, .center = {width / 2, height / 2}};
    drawing->blend = wu_clamp(blend, 0, 1);
    drawing->unit = wu_min(width / WU_CANVAS_WIDTH, height / WU_CANVAS_HEIGHT);
    drawing->align = WU_ALIGN_LEFT;
    drawing->sprites.count = drawing->shapes.count = drawing->texts.count = 0;
    wu_draw_from_corner(drawing);
}

WuDrawingList wu_drawing_list(const WuDrawing *drawing) {
    return (WuDrawingList){drawing->sprites.items, drawing->shapes.items, drawing->texts.items,
                           drawing->sprites.count, drawing->shapes.count};
}

WuVec2 wu_drawing_size(const WuDrawing *drawing) {
    return (WuVec2){drawing->screen.size.x / drawing->unit, drawing->screen.size.y / drawing->unit};
}

float wu_drawing_blend(const WuDrawing *drawing) { return drawing->blend; }

/* Returns the items, moved or not, and raises `capacity` if it could. */
static void *grown(WuDrawing *drawing, void *items, uint32_t *capacity, uint32_t wanted, size_t stride) {
    uint32_t most = stride > 1 ? WU_MAX_DRAWN_SHAPES : 64 * WU_MAX_DRAWN_SHAPES;
    if (wanted > most) {
        wu_report(&drawing->root, WU_ERROR_LIMIT, "a frame can draw %d shapes at most", WU_MAX_DRAWN_SHAPES);
        return items;
    }
    wanted = wanted < most / 2 ? 2 * wanted : most;
    void *moved =
        drawing->allocator.resize(drawing->allocator.user, items, *capacity * stride, wanted * stride);
    if (moved) *capacity = wanted;
    else wu_report(&drawing->root, WU_ERROR_MEMORY, "out of memory for drawing");
    return moved ? moved : items;
}

#define HAS_ROOM(drawing, list, more) \
    ((list).count + (more) <= (list).capacity || \
     ((list).items = \
          grown(drawing, (list).items, &(list).capacity, (list).count + (more), sizeof *(list).items), \
      (list).count + (more) <= (list).capacity))

/* `sum` is that of all of a call's numbers, without their signs. */
static bool can_draw(WuDrawing *drawing, float sum, WuColor color) {
    if (drawing->space == NOWHERE) return false;
    return (sum <= FURTHEST && isfinite(color.r + color.g + color.b + color.a)) ||
           wu_report(&drawing->root, WU_ERROR_ARGUMENT,
                     "a shape to draw has a number that is NaN or out of range");
}

static WuVec2 placed(const WuDrawing *drawing, float x, float y) {
    return (WuVec2){drawing->origin.x + x * drawing->scale, drawing->origin.y + y * drawing->scale};
}

static void add_shape(WuDrawing *drawing, WuDrawnShape shape) {
    if (HAS_ROOM(drawing, drawing->shapes, 1)) drawing->shapes.items[drawing->shapes.count++] = shape;
}

/* Room for so many more in the layers. Hand it to end_sprites. */
static WuSpriteList begin_sprites(WuDrawing *drawing, uint32_t most) {
    if (!HAS_ROOM(drawing, drawing->sprites, most)) return (WuSpriteList){&drawing->view, NULL, 0, 0};
    return (WuSpriteList){&drawing->view, drawing->sprites.items + drawing->sprites.count, most, 0};
}

static void end_sprites(WuDrawing *drawing, WuSpriteList list) {
    drawing->sprites.count += list.count < list.capacity ? list.count : list.capacity;
}

static void add_sprite(WuDrawing *drawing, WuDrawnSprite sprite) {
    if (drawing->space != IN_LAYER) add_shape(drawing, (WuDrawnShape){WU_DRAWN_SPRITE, .sprite = sprite});
    else if (HAS_ROOM(drawing, drawing->sprites, 1)) drawing->sprites.items[drawing->sprites.count++] = sprite;
}

static const WuPixelView *present_view(const WuDrawing *drawing) {
    return drawing->space == IN_LAYER ? &drawing->view : &drawing->screen;
}

static WuDrawnSprite paint_of(const WuDrawing *drawing, WuColor color) {
    return wu_sprite_paint(color, drawing->layer, drawing->depth);
}

void wu_draw_background(WuDrawing *drawing, WuColor color) {
    WuDrawnSprite sprite = paint_of(drawing, color);
    sprite.across.x = drawing->screen.size.x;
    sprite.down.y = drawing->screen.size.y;
    add_shape(drawing, (WuDrawnShape){WU_DRAWN_SPRITE, .sprite = sprite});
}

void wu_draw_rectangle(WuDrawing *drawing, float x, float y, float width, float height, WuColor color) {
    if (!can_draw(drawing, fabsf(x) + fabsf(y) + fabsf(width) + fabsf(height), color)) return;
    WuDrawnSprite box;
    WuSpriteList list = {present_view(drawing), &box, 1, 0};
    wu_sprite_list_box(&list, paint_of(drawing, color), placed(drawing, x, y),
                       (WuVec2){width * drawing->scale, height * drawing->scale});
    if (list.count) add_sprite(drawing, box);
}

void wu_draw_rectangle_outline(WuDrawing *drawing, float x, float y, float width, float height, float thickness,
                               WuColor color) {
    if (!can_draw(drawing, fabsf(thickness), color)) return;
    /* A whole number of pixels, so that the four sides are alike. */
    float pixel = 1 / (drawing->scale * present_view(drawing)->grid);
    thickness = wu_max(floorf(thickness / pixel + 0.5f), 1) * pixel;
    if (2 * thickness >= wu_min(width, height)) {
        wu_draw_rectangle(drawing, x, y, width, height, color);
        return;
    }
    wu_draw_rectangle(drawing, x, y, width, thickness, color);
    wu_draw_rectangle(drawing, x, y + height - thickness, width, thickness, color);
    wu_draw_rectangle(drawing, x, y + thickness, thickness, height - 2 * thickness, color);
    wu_draw_rectangle(drawing, x + width - thickness, y + thickness, thickness, height - 2 * thickness, color);
}

static void add_circle(WuDrawing *drawing, float x, float y, float radius, float thickness, WuColor color) {
    if (!can_draw(drawing, fabsf(x) + fabsf(y) + fabsf(radius) + fabsf(thickness), color) || radius <= 0)
        return;
    WuVec2 at = placed(drawing, x, y);
    if (drawing->space == ON_CANVAS) {
        add_shape(drawing, (WuDrawnShape){WU_DRAWN_CIRCLE, .at = at, .size = radius * drawing->scale,
                                          .thickness = thickness * drawing->scale, .color = color});
        return;
    }
    float rows = wu_min(2 * radius, drawing->view.size.y + 2) * drawing->view.grid + 2;
    WuSpriteList list = begin_sprites(drawing, 2 * (uint32_t)rows);
    float hole = thickness > 0 ? wu_max(radius - wu_max(thickness, 1 / drawing->view.grid), 0) : 0;
    wu_sprite_list_disc(&list, paint_of(drawing, color), at, radius, hole);
    end_sprites(drawing, list);
}

void wu_draw_circle(WuDrawing *drawing, float x, float y, float radius, WuColor color) {
    add_circle(drawing, x, y, radius, 0, color);
}

void wu_draw_circle_outline(WuDrawing *drawing, float x, float y, float radius, float thickness,
                            WuColor color) {
    add_circle(drawing, x, y, radius, thickness <= 0 ? 1 : thickness, color);
}

void wu_draw_line(WuDrawing *drawing, float x, float y, float to_x, float to_y, float thickness,
                  WuColor color) {
    if (!can_draw(drawing, fabsf(x) + fabsf(y) + fabsf(to_x) + fabsf(to_y) + fabsf(thickness), color)) return;
    WuVec2 from = placed(drawing, x, y), to = placed(drawing, to_x, to_y);
    if (drawing->space == ON_CANVAS) {
        add_shape(drawing, (WuDrawnShape){WU_DRAWN_LINE, .at = from, .to = to,
                                          .thickness = wu_max(thickness * drawing->scale, 1), .color = color});
        return;
    }
    WuSpriteList list = begin_sprites(drawing, 1);
    wu_sprite_list_line(&list, paint_of(drawing, color), from, to, thickness);
    end_sprites(drawing, list);
}

void wu_align_drawn_text(WuDrawing *drawing, WuAlign align) { drawing->align = align; }

void wu_draw_text(WuDrawing *drawing, float x, float y, float size, WuColor color, const char *text) {
    if (!text || !can_draw(drawing, fabsf(x) + fabsf(y) + fabsf(size), color) || size <= 0) return;
    WuDrawnShape line = {WU_DRAWN_TEXT, .at = placed(drawing, x, y), .size = size * drawing->scale,
                         .color = color, .align = drawing->align};
    if (drawing->space == IN_LAYER) {
        const WuPixelView *view = &drawing->view;
        line.at =
            (WuVec2){(line.at.x - view->corner.x) * view->scale, (line.at.y - view->corner.y) * view->scale};
        line.size *= view->scale;
    }
    for (size_t length; *text; text += length + (text[length] == '\n'), line.at.y += LINE_SPACING * line.size) {
        length = strcspn(text, "\n");
        uint32_t kept = length < WU_TEXT_SIZE ? (uint32_t)length : WU_TEXT_SIZE - 1;
        if (!kept || line.at.y > drawing->screen.size.y || !HAS_ROOM(drawing, drawing->texts, kept + 1))
            continue;
        line.text = drawing->texts.count;
        memcpy(drawing->texts.items + line.text, text, kept);
        drawing->texts.items[line.text + kept] = 0;
        drawing->texts.count += kept + 1;
        add_shape(drawing, line);
    }
}

void wu_draw_format(WuDrawing *drawing, float x, float y, float size, WuColor color, const char *format, ...) {
    char text[WU_TEXT_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    if (format) vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    wu_draw_text(drawing, x, y, size, color, text);
}

/* NULL while it loads, and after its failure has been reported. */
static const WuPrefab *loaded_sprite(WuDrawing *drawing, const char *address) {
    const WuWorld *world = drawing->root.world;
    WuAsset asset = wu_asset_find(world, WU_ASSET_PREFAB, address);
    const WuPrefab *prefab = wu_asset_data(world, asset).prefab;
    if (wu_asset_status(world, asset) == WU_ASSET_UNLOADED)
        wu_report(
            &drawing->root, WU_ERROR_ASSET,
            "\"%.95s\" is drawn but not loaded: call wu_preload(cx, WU_ASSET_PREFAB, ...) first, as in setup",
            address ? address : "");
    else if (prefab && !prefab->sprite)
        wu_report(&drawing->root, WU_ERROR_TYPE, "\"%s\" is no sprite", address);
    return prefab && prefab->sprite ? prefab : NULL;
}

static const WuSpriteFrame *frame_to_draw(WuDrawing *drawing, const char *address, const WuPrefab *prefab,
                                          const WuSpriteDrawing *sprite) {
    const WuClip *clip = wu_prefab_clip(prefab, sprite->clip);
    if (clip) {
        float time = wu_max(sprite->time, 0);
        return wu_sprite_frame(
            prefab, &(WuAnimation){.main = {clip, clip->loop ? fmodf(time, clip->length) : time, 1}});
    }
    if (!sprite->clip && sprite->frame < prefab->sprite->frame_count)
        return &prefab->sprite->frames[sprite->frame];
    if (sprite->clip)
        wu_report(&drawing->root, WU_ERROR_NAME, "%s has no clip \"%.63s\"", address, sprite->clip);
    else
        wu_report(&drawing->root, WU_ERROR_ARGUMENT, "%s has frames 0 to %u", address,
                  (unsigned)prefab->sprite->frame_count - 1);
    return NULL;
}

void wu_add_drawn_sprite(WuDrawing *drawing, const char *address, const WuSpriteDrawing *sprite) {
    const WuPrefab *prefab = sprite ? loaded_sprite(drawing, address) : NULL;
    if (!prefab || !can_draw(drawing,
                             fabsf(sprite->x) + fabsf(sprite->y) + fabsf(sprite->time) + fabsf(sprite->scale) +
                                 fabsf(sprite->turn) + fabsf(sprite->fade),
                             sprite->tint))
        return;
    const WuSpriteArt *art = prefab->sprite;
    const WuSpriteFrame *frame = frame_to_draw(drawing, address, prefab, sprite);
    const WuPixelView *view = present_view(drawing);
    float scale = (sprite->scale != 0 ? sprite->scale : 1) * art->scale * drawing->scale;
    WuVec2 at = placed(drawing, sprite->x, sprite->y);
    if (!frame || !wu_view_meets(view, at, art->reach * fabsf(scale))) return;
    WuDrawnSprite drawn = {.sheet = &art->sheet,
                           .depth = drawing->depth,
                           .layer = (int16_t)drawing->layer,
                           .additive = art->additive};
    wu_sprite_dye(&drawn, sprite->tint, 1 - sprite->fade);
    wu_sprite_place(&drawn, view, frame, (WuVec2){wu_on_grid(view, at.x), wu_on_grid(view, at.y)},
                    (WuVec2){sprite->sideways ? -scale : scale, sprite->upside_down ? -scale : scale},
                    sprite->turn);
    add_sprite(drawing, drawn);
}

void wu_draw_from_corner(WuDrawing *drawing) {
    drawing->space = drawing->unit > 0 ? ON_CANVAS : NOWHERE;
    drawing->origin = (WuVec2){0, 0};
    drawing->scale = drawing->unit;
}

/* In the window's pixels. */
static bool project(const WuDrawing *drawing, WuVec3 point, WuVec2 *at) {
    WuVec2 size = drawing->screen.size;
    if (!wu_camera_project(drawing->camera, size.x / size.y, point, at)) return false;
    *at = (WuVec2){at->x * size.x, at->y * size.y};
    return fabsf(at->x) + fabsf(at->y) < FURTHEST;
}

void wu_draw_from_point(WuDrawing *drawing, WuVec3 point, int layer) {
    wu_draw_from_corner(drawing);
    const WuPixelView *view = &drawing->view;
    if (!can_draw(drawing, wu_length(point), (WuColor){0}) || !project(drawing, point, &drawing->origin)) {
        drawing->space = NOWHERE;
    } else if (view->plane) {
        WuVec2 pixel = wu_plane_pixel(view->plane, point);
        drawing->space = IN_LAYER;
        drawing->origin = (WuVec2){wu_on_grid(view, pixel.x), wu_on_grid(view, pixel.y)};
        drawing->scale = 1;
        drawing->depth = point.z;
        drawing->layer = (int)wu_clamp((float)layer, -WU_MAX_SPRITE_LAYER, WU_MAX_SPRITE_LAYER);
    }
}

void wu_draw_from_entity(WuDrawing *drawing, WuEntity entity, int layer) {
    const WuWorld *world = drawing->root.world;
    drawing->space = NOWHERE;
    if (!wu_actor_alive(world, entity)) return;
    WuPlacing placing = wu_space_placing(world, entity.index);
    wu_draw_from_point(drawing, wu_mix(placing.previous.position, placing.pose.position, drawing->blend),
                       layer);
    if (drawing->space == IN_LAYER)
        wu_sprite_pivot(world, &drawing->view, drawing->blend, entity, &drawing->origin, &drawing->depth);
}

/* Metres past where a segment is cut off. */
static float clearance(const WuCamera *camera, WuVec3 point) {
    WuVec3 ahead = wu_normalize(wu_subtract(camera->target, camera->position));
    return camera->flat.plane ? 1 : wu_dot(wu_subtract(point, camera->position), ahead) - NEAREST;
}

void wu_draw_segment(WuDrawing *drawing, WuVec3 from, WuVec3 to, float thickness, WuColor color) {
    float near = clearance(&drawing->camera, from), far = clearance(&drawing->camera, to);
    if (near < 0 && far < 0) return;
    WuVec3 cut = near < 0 || far < 0 ? wu_mix(from, to, near / (near - far)) : from;
    WuDrawnShape line = {WU_DRAWN_LINE, .thickness = wu_clamp(thickness * drawing->unit, 1, FURTHEST),
                         .color = color};
    if (project(drawing, near < 0 ? cut : from, &line.at) && project(drawing, far < 0 ? cut : to, &line.to))
        add_shape(drawing, line);
}
