/* The renderer and the mixer. Lengths are in pixels of a fixed canvas, which SDL scales to the window. */
#ifndef PAINT_H
#define PAINT_H

#include <SDL.h>
#include <windup/windup.h>

enum { CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720 };

/* paint.c: everything on screen is a rounded box. A radius too large for it makes a pill or a circle. */
typedef struct Box {
    WuVec2 center, size;
    float radius, angle;
} Box;
void paint_box(SDL_Renderer *renderer, Box box, WuColor color);
void paint_line(SDL_Renderer *renderer, WuVec2 from, WuVec2 to, float width, WuColor color);

/* font.c: capitals and digits, drawn as lines. */
void paint_text(SDL_Renderer *renderer, const char *text, WuRect rect, const WuLook *look, float opacity);

/* draw.c: the world, from the last tick (`blend` 0) to this one (1). */
void draw_world(SDL_Renderer *renderer, WuWorld *world, float blend);

/* speaker.c: 0 if there is no device; and a tick of sound, after each step. */
SDL_AudioDeviceID open_speaker(void);
void sound_world(SDL_AudioDeviceID speaker, const WuWorld *world);

#endif
