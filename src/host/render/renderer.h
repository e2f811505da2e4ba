/* The renderer. Every call needs the GL 3.3 core or ES 3.0 context that it was created on to be current. */
#ifndef WU_RENDER_RENDERER_H
#define WU_RENDER_RENDERER_H

#include <windup/draw.h>
#include <windup/log.h>
#include <windup/sprite.h>

typedef struct WuRenderer WuRenderer;

typedef enum WuQuality {
    WU_QUALITY_AUTO,   /* Low on a software renderer, medium on a phone, else high. */
    WU_QUALITY_LOW,    /* A light map, a small shadow map, and impostors for a large crowd. */
    WU_QUALITY_MEDIUM, /* Softer shadows, and more triangles. */
    WU_QUALITY_HIGH,   /* Shadows from everything, and 4x multisampling. */
} WuQuality;

/* Of the last frame. */
typedef struct WuRenderStats {
    uint32_t draw_calls, triangles;
    uint32_t drawn, poses, particles;
    /* How many were drawn as impostors, and how many pictures were added to their cache. The counts above
     * leave out the painting of those. */
    uint32_t impostors, painted;
    size_t bytes; /* Of the prefabs' meshes and images that the GPU holds. */
} WuRenderStats;

/* NULL, with the problem, if the shaders don't build. */
WuRenderer *wu_renderer_create(WuProblem *problem);
void wu_renderer_destroy(WuRenderer *renderer);

void wu_renderer_set_quality(WuRenderer *renderer, WuQuality quality);
/* The driver's log of a shader that it refused, or NULL. `fatal` says that no plainer one could stand in, so
 * something is missing from the picture. */
const char *wu_renderer_refusal(const WuRenderer *renderer, bool *fatal);

/* Clears the current framebuffer and draws the world into it, `blend` of the way from the last tick to this
 * one. The framebuffer needs a depth buffer and no multisampling. It leaves the viewport at the whole size,
 * with depth testing, culling and blending off. A prefab whose `serial` is 0 must outlast the renderer. */
void wu_renderer_draw(WuRenderer *renderer, const WuWorld *world, float blend, int width, int height);
/* The same from another camera than the world's. */
void wu_renderer_draw_from(WuRenderer *renderer, const WuWorld *world, WuCamera camera, float blend, int width,
                           int height);
WuRenderStats wu_renderer_stats(const WuRenderer *renderer);

/* The same through a 2D camera, with more sprites to sort in among the world's. */
void wu_renderer_draw_flat(WuRenderer *renderer, const WuWorld *world, WuCamera camera, float blend,
                           const WuDrawnSprite *more, uint32_t more_count, int width, int height);
/* The same for sprites that are in no world. The framebuffer's alpha comes out right, and premultiplied. */
void wu_renderer_draw_sprites(WuRenderer *renderer, const WuPixelView *view, const WuDrawnSprite *sprites,
                              uint32_t count, WuColor background, int width, int height);
/* Draws over the frame, in the order given. Their places are the framebuffer's pixels. It leaves blending on.
 */
void wu_renderer_draw_over(WuRenderer *renderer, const WuDrawnSprite *sprites, uint32_t count, int width,
                           int height);

/* The same for things that are in no world, into part of the framebuffer. */
typedef struct WuScene {
    WuCamera camera;
    WuLighting lighting;
    const WuDrawable *drawables;
    const WuDrawnBeam *beams;
    const WuLight *lights;
    uint32_t drawable_count, beam_count, light_count;
    bool fixed_detail; /* Draws everything at `detail`. */
    WuDetail detail;
} WuScene;

typedef struct WuViewport {
    int x, y, width, height; /* From the bottom left. */
} WuViewport;
void wu_renderer_draw_scene(WuRenderer *renderer, const WuScene *scene, WuViewport viewport);

#endif
