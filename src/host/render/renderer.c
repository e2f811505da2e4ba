/* The renderer's life, and its quality. */
#include "impostors.h"

#include <stdlib.h>
#include <string.h>

static const WuBudget budgets[] = {
    [WU_QUALITY_LOW] = {.triangles = 120000,
                        .particles = 2500,
                        .particle_screens = 1,
                        .near_pixels = 280,
                        .shadow_size = 512,
                        .shadow_detail = WU_FAR,
                        .last_caster = WU_MIDDLE,
                        .light_map = true,
                        .impostors = true},
    [WU_QUALITY_MEDIUM] = {.triangles = 1200000,
                           .particles = 10000,
                           .particle_screens = 6,
                           .near_pixels = 140,
                           .shadow_size = 2048,
                           .shadow_detail = WU_MIDDLE,
                           .last_caster = WU_FAR},
    [WU_QUALITY_HIGH] = {.triangles = 4000000,
                         .particles = 40000,
                         .particle_screens = 20,
                         .near_pixels = 140,
                         .shadow_size = 2048,
                         .shadow_detail = WU_NEAR,
                         .last_caster = WU_CROWD,
                         .samples = 4},
};

static bool is_software(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    const char *name = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; name && i < WU_COUNT(names); i++)
        if (strstr(name, names[i])) return true;
    return false;
}

void wu_renderer_set_quality(WuRenderer *renderer, WuQuality quality) {
    if (quality < WU_QUALITY_LOW || quality > WU_QUALITY_HIGH)
        quality = is_software() ? WU_QUALITY_LOW : WU_QUALITY_HIGH;
    renderer->quality = quality;
    renderer->budget = &budgets[quality];
}

WuRenderStats wu_renderer_stats(const WuRenderer *renderer) { return renderer->stats; }

WuRenderer *wu_renderer_create(WuProblem *problem) {
    WuRenderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        wu_problem(problem, "out of memory");
        return NULL;
    }
    wu_renderer_set_quality(renderer, WU_QUALITY_AUTO);
    glGenBuffers(1, &renderer->uniform_buffer);
    glGenBuffers(1, &renderer->instance_buffer);
    glGenTextures(1, &renderer->pose_texture);
    wu_sprites_create(renderer);
    if (wu_shader_use(renderer, WU_SHADE_SPRITES, problem) &&
        wu_shader_use(renderer, WU_SHADE_INTO_SHADOW_MAP, problem))
        return renderer;
    wu_renderer_destroy(renderer);
    return NULL;
}

void wu_renderer_destroy(WuRenderer *renderer) {
    if (!renderer) return;
    for (uint32_t i = 0; i < renderer->prefabs.count; i++) wu_gpu_prefab_free(&renderer->prefabs.items[i]);
    for (uint32_t i = 0; i < WU_SHADER_VARIANTS; i++) glDeleteProgram(renderer->programs[i]);
    glDeleteBuffers(2, (GLuint[]){renderer->uniform_buffer, renderer->instance_buffer});
    glDeleteBuffers(2, renderer->sprite_buffers);
    glDeleteTextures(2, (GLuint[]){renderer->pose_texture, renderer->sprite_atlas});
    glDeleteVertexArrays(1, &renderer->sprite_array);
    wu_targets_free(renderer);
    wu_impostors_free(renderer->impostors);
    free(renderer->prefabs.items);
    free(renderer->planned.items);
    free(renderer->emitting.items);
    free(renderer->instances.items);
    free(renderer->batches.items);
    free(renderer->joints.items);
    free(renderer->sprites.items);
    free(renderer->drawables.items);
    free(renderer->lights.items);
    free(renderer);
}
