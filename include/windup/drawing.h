/* Drawing by hand: rectangles, circles, lines, sprites and text, listed afresh for each frame.
 *
 *     static void draw(WuContext *cx, WuDrawing *drawing) {
 *         wu_draw_circle(drawing, 640, 360, 50, wu_rgb(0xe63946));
 *         wu_draw_format(drawing, 20, 20, 32, wu_rgb(0xffffff), "Tick %u", wu_tick(cx));
 *     }
 *     static const WuApp app = {.name = "hello", .draw = draw};
 *
 * Places are on the forms' canvas, which is 1280 by 720 in any window of 16:9, with (0, 0) at the top left.
 * What is drawn later lies on top, and all of it lies over the world and under the forms. A number that isn't
 * finite is an error, and draws nothing. */
#ifndef WINDUP_DRAWING_H
#define WINDUP_DRAWING_H

#include <windup/layout.h>
#include <windup/log.h>
#include <windup/sprite.h>

WU_EXTERN_C_BEGIN

/* In one frame. Any more are an error, and are left out. */
#define WU_MAX_DRAWN_SHAPES 1000000

typedef struct WuDrawing WuDrawing;

/* The canvas's width and height. */
WuVec2 wu_drawing_size(const WuDrawing *drawing);
/* How far this frame is from the last tick (0) to the present one (1). */
float wu_drawing_blend(const WuDrawing *drawing);

/* Covers the whole window, the world included. */
void wu_draw_background(WuDrawing *drawing, WuColor color);
void wu_draw_rectangle(WuDrawing *drawing, float x, float y, float width, float height, WuColor color);
void wu_draw_circle(WuDrawing *drawing, float x, float y, float radius, WuColor color);
/* An outline lies inside its shape. */
void wu_draw_rectangle_outline(WuDrawing *drawing, float x, float y, float width, float height, float thickness,
                               WuColor color);
void wu_draw_circle_outline(WuDrawing *drawing, float x, float y, float radius, float thickness, WuColor color);
void wu_draw_line(WuDrawing *drawing, float x, float y, float to_x, float to_y, float thickness, WuColor color);

/* UTF-8, shown as it is, with its top at `y`. A line break starts a new line, 1.25 times `size` lower. */
void wu_draw_text(WuDrawing *drawing, float x, float y, float size, WuColor color, const char *text);
/* The same for what printf would write, up to WU_TEXT_SIZE bytes. */
void wu_draw_format(WuDrawing *drawing, float x, float y, float size, WuColor color, const char *format, ...)
    WU_PRINTF(6);
/* Which part of each line is at `x`, for the texts that follow. At first it is the left. */
void wu_align_drawn_text(WuDrawing *drawing, WuAlign align);

typedef struct WuSpriteDrawing {
    float x, y;       /* Of its pivot. */
    const char *clip; /* NULL: the frame of that number. */
    float time;       /* Seconds into the clip, such as the game's time. */
    uint32_t frame;
    float scale; /* 0 means 1. */
    float turn;  /* Anticlockwise. */
    bool sideways, upside_down;
    WuColor tint; /* As wu_tint. */
    float fade;   /* From 0, solid, to 1, not seen. */
} WuSpriteDrawing;
/* A sprite prefab that the world has loaded, as by wu_preload. Any other address is an error.
 *
 *     wu_draw_sprite(drawing, "hero", 100, 200, .clip = "run", .time = seconds, .scale = 4);
 */
#define wu_draw_sprite(drawing, address, ...) \
    wu_add_drawn_sprite(drawing, address, &(WuSpriteDrawing){.x = __VA_ARGS__})
void wu_add_drawn_sprite(WuDrawing *drawing, const char *address, const WuSpriteDrawing *sprite);

/* The places that follow count from an entity or a point of the world: for a health bar, or a range. Under a 2D
 * camera they are pixels of the art, and shapes are sorted into that layer of sprites, with text on top. Under
 * a 3D one they stay the canvas's, on top. Nothing is drawn from an entity that has gone or a point behind the
 * camera. */
void wu_draw_from_entity(WuDrawing *drawing, WuEntity entity, int layer);
void wu_draw_from_point(WuDrawing *drawing, WuVec3 point, int layer);
/* Back to the canvas. */
void wu_draw_from_corner(WuDrawing *drawing);
/* A line between two points of the world, on top, with its thickness on the canvas. One of no length is a dot.
 */
void wu_draw_segment(WuDrawing *drawing, WuVec3 from, WuVec3 to, float thickness, WuColor color);

/* The rest is for a renderer of your own. */

/* NULL if memory runs out. */
WuDrawing *wu_drawing_create(WuAllocator allocator);
void wu_drawing_destroy(WuDrawing *drawing);
/* Empties it, for a frame in a window of that many pixels. */
void wu_drawing_begin(WuDrawing *drawing, WuWorld *world, WuCamera camera, float blend, float width,
                      float height);

typedef enum WuDrawnForm { WU_DRAWN_SPRITE, WU_DRAWN_CIRCLE, WU_DRAWN_LINE, WU_DRAWN_TEXT } WuDrawnForm;

/* In the window's pixels. A rectangle is a sprite with no sheet. */
typedef struct WuDrawnShape {
    WuDrawnForm form;
    WuDrawnSprite sprite; /* The rest is for the other forms. */
    WuVec2 at, to;
    float size;      /* A circle's radius, or a text's size. */
    float thickness; /* Of a line, which has round ends, or of a circle's outline; 0 fills a circle. */
    WuColor color;
    WuAlign align;
    uint32_t text; /* Where its one line starts in `texts`. */
} WuDrawnShape;

/* Good until the next call on the drawing. */
typedef struct WuDrawingList {
    const WuDrawnSprite *sprites; /* To be sorted in with wu_sprite_list's, after them at a tie. */
    const WuDrawnShape *shapes;   /* Back to front, over the world. */
    const char *texts;
    uint32_t sprite_count, shape_count;
} WuDrawingList;
WuDrawingList wu_drawing_list(const WuDrawing *drawing);

WU_EXTERN_C_END

#endif
