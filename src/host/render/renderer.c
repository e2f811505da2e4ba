/* The renderer's life, and the passes of a frame in their order. */
#include "state.h"

#include <stdlib.h>
#include <string.h>

static const WuBudget budgets[] = {
    [WU_QUALITY_LOW] = {.triangles = 170000,
                        .particles = 2500,
                        .particle_screens = 1.2f,
                        .shadow_size = 1024,
                        .shadow_detail = WU_FAR,
                        .last_caster = WU_MIDDLE},
    [WU_QUALITY_MEDIUM] = {.triangles = 1200000,
                           .particles = 10000,
                           .particle_screens = 6,
                           .shadow_size = 2048,
                           .shadow_detail = WU_MIDDLE,
                           .last_caster = WU_FAR,
                           .soft_shadows = true},
    [WU_QUALITY_HIGH] = {.triangles = 4000000,
                         .particles = 40000,
                         .particle_screens = 20,
                         .shadow_size = 2048,
                         .shadow_detail = WU_NEAR,
                         .last_caster = WU_CROWD,
                         .soft_shadows = true,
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

WuQuality wu_renderer_quality(const WuRenderer *renderer) { return renderer->quality; }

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
    if (wu_shader_use(renderer, WU_SHADER_SPRITE, problem) &&
        wu_shader_use(renderer, WU_SHADER_POSED | WU_SHADER_PER_PIXEL, problem))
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

typedef enum Pass { SHADOWS, SOLIDS, FADED_DEPTH, FADED, TRANSLUCENT } Pass;

static uint32_t shader_in(const WuRenderer *renderer, Pass pass, const WuBatch *batch, const WuGpuMesh *mesh) {
    if (pass == SHADOWS) return WU_SHADER_DEPTH | (mesh->shader & (WU_SHADER_POSED | WU_SHADER_SKINNED));
    /* Translucent things are mostly glows, which cover many pixels and gain nothing from being lit in each. */
    uint32_t shader = mesh->shader | (batch->plain || mesh->translucent ? 0 : WU_SHADER_PER_PIXEL);
    return shader & WU_SHADER_PER_PIXEL && renderer->budget->soft_shadows ? shader | WU_SHADER_SOFT_SHADOWS
                                                                          : shader;
}

static void draw_batch(WuRenderer *renderer, Pass pass, const WuBatch *batch) {
    WuGpuPrefab *prefab = &renderer->prefabs.items[batch->prefab];
    WuDetail detail = batch->detail;
    if (pass == SHADOWS && (batch->plain || !(prefab->prefab->shadow > 0))) return;
    if (pass == SHADOWS && detail < renderer->budget->shadow_detail) detail = renderer->budget->shadow_detail;
    if (pass != SHADOWS && pass != TRANSLUCENT && batch->faded != (pass != SOLIDS)) return;
    for (const WuGpuMesh *mesh = wu_gpu_level(prefab, detail); mesh && mesh->vertex_array; mesh++)
        if (mesh->translucent == (pass == TRANSLUCENT) &&
            wu_shader_use(renderer, shader_in(renderer, pass, batch, mesh), NULL))
            wu_gpu_mesh_draw(renderer, mesh, batch);
}

static void draw_pass(WuRenderer *renderer, Pass pass) {
    /* What is blended goes from large to small: a glow on the floor, then the ice round a toy. */
    for (uint32_t i = 0, count = renderer->batches.count; i < count; i++)
        draw_batch(renderer, pass, &renderer->batches.items[pass == TRANSLUCENT ? count - 1 - i : i]);
}

static void draw_shadow_map(WuRenderer *renderer) {
    glActiveTexture(GL_TEXTURE0 + WU_UNIT_SHADOW);
    glBindTexture(GL_TEXTURE_2D, 0);
    if (wu_bind_shadow_map(renderer)) {
        glClear(GL_DEPTH_BUFFER_BIT);
        /* The far sides cast the shadows, so a lit side never shadows itself. */
        glCullFace(GL_FRONT);
        glActiveTexture(GL_TEXTURE0 + WU_UNIT_IMAGE);
        draw_pass(renderer, SHADOWS);
        glActiveTexture(GL_TEXTURE0 + WU_UNIT_SHADOW);
    }
    glCullFace(GL_BACK);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map.depth);
    glActiveTexture(GL_TEXTURE0 + WU_UNIT_IMAGE);
}

static void draw_picture(WuRenderer *renderer, const WuScene *scene, WuViewport viewport) {
    WuColor background = scene->lighting.background;
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glScissor(viewport.x, viewport.y, viewport.width, viewport.height);
    glEnable(GL_SCISSOR_TEST);
    glClearColor(background.r, background.g, background.b, background.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    draw_pass(renderer, SOLIDS);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    wu_draw_contact_shadows(renderer, scene);
    draw_pass(renderer, TRANSLUCENT);
    wu_draw_effects(renderer, scene);

    /* Its depth goes first, so that a faded thing shows its outside and not the shapes within. */
    glDepthMask(GL_TRUE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_pass(renderer, FADED_DEPTH);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    draw_pass(renderer, FADED);
}

void wu_renderer_draw_scene(WuRenderer *renderer, const WuScene *scene, WuViewport viewport) {
    if (viewport.width <= 0 || viewport.height <= 0) return;
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    renderer->stats = (WuRenderStats){0};
    renderer->frame++;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);

    WuViewport whole = {0, 0, viewport.width, viewport.height};
    bool multisampled = renderer->budget->samples && wu_bind_multisampled(renderer, whole.width, whole.height);
    wu_frame_begin(renderer, scene, multisampled ? whole : viewport);
    wu_plan_frame(renderer, scene);
    draw_shadow_map(renderer);
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled ? renderer->multisampled.name : (GLuint)target);
    draw_picture(renderer, scene, multisampled ? whole : viewport);
    if (multisampled) wu_resolve_multisampled(renderer, (GLuint)target, viewport);

    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)target);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glBindVertexArray(0);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
}
