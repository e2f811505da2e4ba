/* What a 2D camera sees: tiles and sprites, sorted, and enlarged to the window. Nothing is lit, so an opaque
 * pixel of the art reaches the screen as it is. */
#include "quads.h"
#include "state.h"

#include <stdlib.h>
#include <string.h>
#include <windup/tilemap.h>

typedef struct WuFlat {
    WuQuads *quads;
    WU_LIST(WuDrawnSprite) sprites;
    WU_LIST(uint64_t) order, scratch; /* A key to sort by, above an index of the sprites. */
    WuFramebuffer picture;            /* At the art's own size. */
} WuFlat;

/* Made at its first use, which a 3D game never comes to. NULL if that failed. */
static WuFlat *flat_of(WuRenderer *renderer) {
    if (!renderer->flat && (renderer->flat = calloc(1, sizeof *renderer->flat))) {
        renderer->flat->quads = wu_quads_create(&renderer->refusal);
        renderer->lacks_shader |= !renderer->flat->quads;
    }
    return renderer->flat && renderer->flat->quads ? renderer->flat : NULL;
}

void wu_flat_begin_frame(WuRenderer *renderer) {
    if (renderer->flat && renderer->flat->quads) wu_quads_begin_frame(renderer->flat->quads);
}

void wu_flat_free(WuRenderer *renderer) {
    WuFlat *flat = renderer->flat;
    free(renderer->cards.items);
    if (!flat) return;
    wu_quads_destroy(flat->quads);
    glDeleteFramebuffers(1, &flat->picture.name);
    glDeleteTextures(1, &flat->picture.color);
    free(flat->sprites.items);
    free(flat->order.items);
    free(flat->scratch.items);
    free(flat);
}

/* A stable radix sort by the high half, which passes over each byte in which no two keys differ. Returns
 * whichever of the two arrays holds the result. */
static uint64_t *sorted(uint64_t *keys, uint64_t *spare, uint32_t count) {
    uint64_t differing = 0;
    for (uint32_t i = 0; i < count; i++) differing |= keys[i] ^ keys[0];
    for (int shift = 32; shift < 64; shift += 8) {
        if (!(differing >> shift & 255)) continue;
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++) starts[(keys[i] >> shift & 255) + 1]++;
        for (uint32_t i = 1; i < 256; i++) starts[i] += starts[i - 1];
        for (uint32_t i = 0; i < count; i++) spare[starts[keys[i] >> shift & 255]++] = keys[i];
        uint64_t *emptied = keys;
        keys = spare;
        spare = emptied;
    }
    return keys;
}

/* Bits that sort as the number does. Adding zero makes -0 into 0. */
static uint64_t depth_key(float depth) {
    uint32_t bits;
    depth += 0.0f;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

/* NULL if they are in order already, or memory runs out. */
static const uint64_t *back_to_front(WuFlat *flat, const WuDrawnSprite *sprites, uint32_t count) {
    uint32_t ordered = 1;
    while (ordered < count && (sprites[ordered - 1].layer != sprites[ordered].layer
                                   ? sprites[ordered - 1].layer < sprites[ordered].layer
                                   : sprites[ordered - 1].depth <= sprites[ordered].depth))
        ordered++;
    if (ordered >= count || !wu_list_room(&flat->order, count) || !wu_list_room(&flat->scratch, count))
        return NULL;
    uint64_t *keys = flat->order.items;
    bool layered = false;
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = depth_key(sprites[i].depth) << 32 | i;
        layered |= sprites[i].layer != sprites[0].layer;
    }
    keys = sorted(keys, flat->scratch.items, count);
    if (!layered) return keys;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (uint64_t)(sprites[(uint32_t)keys[i]].layer - INT16_MIN) << 32 | (uint32_t)keys[i];
    return sorted(keys, keys == flat->order.items ? flat->scratch.items : flat->order.items, count);
}

WuQuads *wu_flat_sort(WuRenderer *renderer, const WuDrawnSprite *sprites, uint32_t count,
                      const uint64_t **order) {
    WuFlat *flat = flat_of(renderer);
    *order = flat ? back_to_front(flat, sprites, count) : NULL;
    return flat ? flat->quads : NULL;
}

static bool bind_picture(WuFramebuffer *picture, int width, int height) {
    if (!picture->name) glGenFramebuffers(1, &picture->name);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->name);
    if (picture->width == width && picture->height == height) return true;
    glDeleteTextures(1, &picture->color);
    picture->color = wu_flat_texture(width, height, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture->color, 0);
    bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    picture->width = complete ? width : 0;
    picture->height = height;
    return complete;
}

static void begin_blending(int width, int height) {
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void wu_renderer_draw_sprites(WuRenderer *renderer, const WuPixelView *view, const WuDrawnSprite *sprites,
                              uint32_t count, WuColor background, int width, int height) {
    renderer->stats = (WuRenderStats){0};
    WuFlat *flat = flat_of(renderer);
    if (!flat || width <= 0 || height <= 0) return;
    wu_quads_begin_frame(flat->quads);
    GLint window = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &window);
    glActiveTexture(GL_TEXTURE0);
    WuQuadTarget target = {width, height, view->scale, .filtered = view->scaling == WU_SCALE_ANY,
                           .stats = &renderer->stats};
    WuQuadTarget small = {(int)ceilf(view->size.x), (int)ceilf(view->size.y), 1, view->corner,
                          .stats = target.stats};
    bool enlarged = view->scaling == WU_SCALE_PIXELS && view->scale > 1 &&
                    bind_picture(&flat->picture, small.width, small.height);
    if (!enlarged) {
        glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)window);
        target.origin = (WuVec2){roundf(view->corner.x * view->scale), roundf(view->corner.y * view->scale)};
    }
    begin_blending(enlarged ? small.width : width, enlarged ? small.height : height);
    glClearColor(background.r * background.a, background.g * background.a, background.b * background.a,
                 background.a);
    glClear(GL_COLOR_BUFFER_BIT);
    wu_quads_draw(flat->quads, enlarged ? &small : &target, sprites, back_to_front(flat, sprites, count),
                  count);
    glDisable(GL_BLEND);
    if (!enlarged) return;
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)window);
    glViewport(0, 0, width, height);
    wu_quads_copy(flat->quads, &target, flat->picture.color, small.width, small.height);
}

void wu_renderer_draw_over(WuRenderer *renderer, const WuDrawnSprite *sprites, uint32_t count, int width,
                           int height) {
    WuFlat *flat = flat_of(renderer);
    if (!flat) return;
    bool pictured = false;
    for (uint32_t i = 0; i < count; i++) pictured |= sprites[i].sheet != NULL;
    begin_blending(width, height);
    wu_quads_draw(flat->quads,
                  &(WuQuadTarget){width, height, 1, .filtered = pictured, .stats = &renderer->stats}, sprites,
                  NULL, count);
}

typedef uint32_t Lister(const WuWorld *world, const WuPixelView *view, float blend, WuDrawnSprite *items,
                        uint32_t capacity);

static void add_list(WuFlat *flat, Lister *list, const WuWorld *world, const WuPixelView *view, float blend) {
    if (!wu_list_room(&flat->sprites, 1)) return;
    uint32_t room = flat->sprites.capacity - flat->sprites.count;
    uint32_t count = list(world, view, blend, flat->sprites.items + flat->sprites.count, room);
    if (count > room && wu_list_room(&flat->sprites, count))
        list(world, view, blend, flat->sprites.items + flat->sprites.count, room = count);
    flat->sprites.count += count < room ? count : room;
}

void wu_renderer_draw_flat(WuRenderer *renderer, const WuWorld *world, WuCamera camera, float blend,
                           const WuDrawnSprite *more, uint32_t more_count, int width, int height) {
    WuFlat *flat = flat_of(renderer);
    WuPixelView view = wu_pixel_view(camera, (float)width, (float)height);
    if (!flat || !view.plane) return;
    flat->sprites.count = 0;
    add_list(flat, wu_tile_list, world, &view, blend);
    add_list(flat, wu_sprite_list, world, &view, blend);
    for (uint32_t i = 0; i < more_count && wu_list_add(&flat->sprites, more[i]);) i++;
    wu_renderer_draw_sprites(renderer, &view, flat->sprites.items, flat->sprites.count, camera.flat.background,
                             width, height);
}
