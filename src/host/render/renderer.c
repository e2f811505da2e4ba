/* The renderer's life, and its quality. */
#include "impostors.h"

#include "platform/page.h"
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

/* By the name of what draws: software, or a phone's chip behind a screen of many pixels. */
static WuQuality fitting_quality(void) {
    static const struct {
        const char *name;
        WuQuality quality;
    } known[] = {
        {"llvmpipe", WU_QUALITY_LOW}, {"softpipe", WU_QUALITY_LOW},     {"SwiftShader", WU_QUALITY_LOW},
        {"Software", WU_QUALITY_LOW}, {"Basic Render", WU_QUALITY_LOW}, {"Adreno", WU_QUALITY_MEDIUM},
        {"Mali", WU_QUALITY_MEDIUM},  {"PowerVR", WU_QUALITY_MEDIUM},   {"Apple GPU", WU_QUALITY_MEDIUM}};
    char unmasked[256];
    const char *name =
        wu_page_renderer(unmasked, sizeof unmasked) ? unmasked : (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; name && i < WU_COUNT(known); i++)
        if (strstr(name, known[i].name)) return known[i].quality;
    return WU_QUALITY_HIGH;
}

void wu_renderer_set_quality(WuRenderer *renderer, WuQuality quality) {
    if (quality < WU_QUALITY_LOW || quality > WU_QUALITY_HIGH) quality = fitting_quality();
    renderer->quality = quality;
    renderer->budget = &budgets[quality];
}

WuRenderStats wu_renderer_stats(const WuRenderer *renderer) {
    WuRenderStats stats = renderer->stats;
    stats.bytes = renderer->bytes;
    return stats;
}

const char *wu_renderer_refusal(const WuRenderer *renderer, bool *fatal) {
    *fatal = renderer->lacks_shader;
    return renderer->refusal.text[0] ? renderer->refusal.text : NULL;
}

WuRenderer *wu_renderer_create(WuProblem *problem) {
    if (!wu_gl_load(problem)) return NULL;
    WuRenderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        wu_problem(problem, "out of memory");
        return NULL;
    }
    wu_renderer_set_quality(renderer, WU_QUALITY_AUTO);
    renderer->prefab_lighting = wu_daylight;
    glGenBuffers(1, &renderer->uniform_buffer);
    glGenBuffers(1, &renderer->instance_buffer);
    glGenTextures(1, &renderer->pose_texture);
    wu_sprites_create(renderer);
    if (wu_shader_use(renderer, WU_SHADE_SPRITES) && wu_shader_use(renderer, WU_SHADE_INTO_SHADOW_MAP))
        return renderer;
    wu_problem(problem, "%s", renderer->refusal.text);
    wu_renderer_destroy(renderer);
    return NULL;
}

void wu_renderer_destroy(WuRenderer *renderer) {
    if (!renderer) return;
    for (uint32_t i = 0; i < renderer->prefabs.count; i++)
        wu_gpu_prefab_free(renderer, &renderer->prefabs.items[i]);
    for (uint32_t i = 0; i < WU_SHADER_VARIANTS; i++)
        if (renderer->programs[i]) glDeleteProgram(renderer->programs[i]);
    glDeleteBuffers(2, (GLuint[]){renderer->uniform_buffer, renderer->instance_buffer});
    glDeleteBuffers(2, renderer->sprite_buffers);
    glDeleteTextures(2, (GLuint[]){renderer->pose_texture, renderer->sprite_atlas});
    glDeleteVertexArrays(1, &renderer->sprite_array);
    wu_targets_free(renderer);
    wu_solids_free(renderer);
    wu_flat_free(renderer);
    wu_impostors_free(renderer->impostors);
    free(renderer->prefabs.items);
    free(renderer->images.items);
    free(renderer->blended.items);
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
