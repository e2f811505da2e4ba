/* Blended quads from one small atlas, which is painted here. */
#include "state.h"

#include <stdlib.h>

#define TILE 64

static float inside(float depth) { return wu_clamp(depth * TILE / 3, 0, 1); }

static float star_depth(float x, float y) {
    float angle = fabsf(remainderf(atan2f(x, y), 2 * WU_PI / 5)), radius = sqrtf(x * x + y * y);
    return 0.43f - radius * (0.88f * sinf(angle) + 0.47f * cosf(angle));
}

/* How much of a point a tile covers; x and y run from -1 to 1. */
static float coverage(uint32_t tile, float x, float y) {
    float radius = sqrtf(x * x + y * y);
    switch (tile) {
    case WU_PARTICLE_SOFT: return wu_smoothstep(1.15f * (0.97f - radius));
    case WU_PARTICLE_BALL: return inside(0.93f - radius);
    case WU_PARTICLE_STAR: return inside(star_depth(x, y));
    case WU_PARTICLE_SQUARE: return inside(0.8f - fabsf(x)) * inside(0.55f - fabsf(y));
    case WU_PARTICLE_RING: return inside(0.11f - fabsf(radius - 0.82f));
    case WU_PARTICLE_SPARK: return wu_smoothstep(2 * (0.95f - fabsf(x) - y * y));
    case WU_TILE_SHADOW: return wu_smoothstep(1.35f * (0.97f - radius));
    default: return wu_smoothstep(0.97f - fabsf(x));
    }
}

static void paint_atlas(uint8_t pixels[TILE][WU_TILE_COUNT * TILE][4]) {
    for (uint32_t row = 0; row < TILE; row++) {
        for (uint32_t column = 0; column < WU_TILE_COUNT * TILE; column++) {
            float x = ((float)(column % TILE) + 0.5f) * 2 / TILE - 1, y = ((float)row + 0.5f) * 2 / TILE - 1;
            uint32_t tile = column / TILE;
            float alpha = coverage(tile, x, y), shade = 1;
            if (tile == WU_PARTICLE_BALL)
                shade = 1 - 0.17f * ((x + 0.3f) * (x + 0.3f) + (y - 0.4f) * (y - 0.4f));
            uint8_t *pixel = pixels[row][column];
            pixel[0] = pixel[1] = pixel[2] = wu_share_byte(shade * alpha);
            pixel[3] = wu_share_byte(alpha);
        }
    }
}

void wu_sprites_create(WuRenderer *renderer) {
    uint8_t pixels[TILE][WU_TILE_COUNT * TILE][4];
    paint_atlas(pixels);
    renderer->sprite_atlas =
        wu_gpu_texture(&(WuTexture){&pixels[0][0][0], WU_TILE_COUNT * TILE, TILE}, GL_CLAMP_TO_EDGE);
    glGenVertexArrays(1, &renderer->sprite_array);
    glGenBuffers(2, renderer->sprite_buffers);
    glBindVertexArray(renderer->sprite_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->sprite_buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->sprite_buffers[1]);
    wu_gpu_attribute(0, 3, GL_FLOAT, sizeof(WuSpriteVertex), offsetof(WuSpriteVertex, position));
    wu_gpu_attribute(2, 2, GL_FLOAT, sizeof(WuSpriteVertex), offsetof(WuSpriteVertex, uv));
    wu_gpu_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(WuSpriteVertex), offsetof(WuSpriteVertex, color));
    glBindVertexArray(0);
}

void wu_sprite_add(WuRenderer *renderer, uint32_t tile, WuVec3 centre, WuVec3 across, WuVec3 along,
                   WuColor color) {
    if (!wu_list_room(&renderer->sprites, 4)) return;
    WuSpriteVertex vertex = {.color = {wu_share_byte(color.r), wu_share_byte(color.g), wu_share_byte(color.b),
                                       wu_share_byte(color.a)}};
    for (uint32_t corner = 0; corner < 4; corner++) {
        float x = (float)(corner & 1), y = (float)(corner >> 1);
        vertex.position = wu_along(wu_along(centre, across, x * 2 - 1), along, y * 2 - 1);
        vertex.uv = (WuVec2){((float)tile + x) / WU_TILE_COUNT, y};
        renderer->sprites.items[renderer->sprites.count++] = vertex;
    }
}

static bool index_sprites(WuRenderer *renderer, uint32_t count) {
    if (count <= renderer->indexed_sprites) return true;
    count *= 2;
    uint32_t *indices = malloc(count * sizeof(uint32_t[6]));
    if (!indices) return false;
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    for (uint32_t i = 0; i < count * 6; i++) indices[i] = i / 6 * 4 + corners[i % 6];
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(uint32_t[6])), indices, GL_STATIC_DRAW);
    free(indices);
    renderer->indexed_sprites = count;
    return true;
}

void wu_sprites_flush(WuRenderer *renderer) {
    uint32_t count = renderer->sprites.count / 4;
    renderer->sprites.count = 0;
    glBindVertexArray(renderer->sprite_array);
    if (!count || !index_sprites(renderer, count) || !wu_shader_use(renderer, WU_SHADE_SPRITES)) return;
    glBindTexture(GL_TEXTURE_2D, renderer->sprite_atlas);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->sprite_buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(WuSpriteVertex[4])), renderer->sprites.items,
                 GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE);
    glDrawElements(GL_TRIANGLES, (GLsizei)count * 6, GL_UNSIGNED_INT, NULL);
    glEnable(GL_CULL_FACE);
    renderer->stats.draw_calls++;
    renderer->stats.triangles += count * 2;
}
