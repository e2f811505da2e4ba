/* The passes of a frame, in their order. */
#include "impostors.h"

typedef enum Pass { SHADOW_MAP, LIGHT_MAP, SOLIDS, TRANSLUCENT, FADED_DEPTH, FADED } Pass;

static void draw_range(WuRenderer *renderer, const WuDrawBatch *batch, const WuGpuMesh *mesh, WuShading shading,
                       uint32_t first, uint32_t end) {
    /* Lit vertices can't be painted by an image afterwards. */
    if (shading == WU_SHADE_VERTICES && mesh->texture) shading = WU_SHADE_FEW_PIXELS;
    uint32_t features = shading <= WU_SHADE_FROM_LIGHT_MAP ? mesh->shader : mesh->shader % WU_SHADER_TEXTURED;
    if (first < end && wu_shader_use(renderer, features | shading))
        wu_gpu_mesh_draw(renderer, mesh, batch, first, end);
}

static void draw_mesh(WuRenderer *renderer, Pass pass, const WuDrawBatch *batch, const WuGpuMesh *mesh) {
    WuShading lit = renderer->budget->light_map ? WU_SHADE_VERTICES : WU_SHADE_PIXELS;
    if (renderer->prefabs.items[batch->prefab].prefab == &wu_impostor_card) lit = WU_SHADE_IMPOSTORS;
    uint32_t end = mesh->starts[WU_TRIANGLE_SHAPES];
    uint32_t slivers = renderer->budget->light_map ? mesh->starts[WU_SLIVER] : end;
    uint32_t broad = renderer->budget->light_map ? mesh->starts[WU_BROAD] : end;
    switch (pass) {
    case SHADOW_MAP: draw_range(renderer, batch, mesh, WU_SHADE_INTO_SHADOW_MAP, 0, end); break;
    case LIGHT_MAP: draw_range(renderer, batch, mesh, WU_SHADE_INTO_LIGHT_MAP, slivers, end); break;
    case SOLIDS:
        draw_range(renderer, batch, mesh, lit, 0, slivers);
        draw_range(renderer, batch, mesh, WU_SHADE_FEW_PIXELS, slivers, broad);
        draw_range(renderer, batch, mesh, WU_SHADE_FROM_LIGHT_MAP, broad, end);
        break;
    case FADED_DEPTH: draw_range(renderer, batch, mesh, WU_SHADE_DEPTH, 0, end); break;
    default: draw_range(renderer, batch, mesh, lit, 0, end); break;
    }
}

static bool takes_part(const WuDrawBatch *batch, Pass pass) {
    return pass == SHADOW_MAP ? batch->casts : pass == TRANSLUCENT || batch->faded == (pass >= FADED_DEPTH);
}

static void draw_pass(WuRenderer *renderer, Pass pass) {
    for (uint32_t i = 0, count = renderer->batches.count; i < count; i++) {
        /* What is blended goes from large to small: a glow on the floor, then the ice round a toy. */
        const WuDrawBatch *batch = &renderer->batches.items[pass == TRANSLUCENT ? count - 1 - i : i];
        if (!takes_part(batch, pass)) continue;
        WuDetail detail = batch->detail;
        if (pass == SHADOW_MAP && detail < renderer->budget->shadow_detail)
            detail = renderer->budget->shadow_detail;
        for (const WuGpuMesh *mesh = wu_gpu_level(&renderer->prefabs.items[batch->prefab], detail);
             mesh && mesh->vertex_array; mesh++)
            if (mesh->translucent == (pass == TRANSLUCENT)) draw_mesh(renderer, pass, batch, mesh);
        /* A software renderer then fills these triangles on its threads while this one places the next. */
        if (renderer->budget->light_map && pass == SOLIDS && batch->count > 100) glFlush();
    }
}

void wu_draw_portrait(WuRenderer *renderer, const WuDrawBatch *batch) {
    for (const WuGpuMesh *mesh = wu_gpu_level(&renderer->prefabs.items[batch->prefab], batch->detail);
         mesh && mesh->vertex_array; mesh++)
        draw_range(renderer, batch, mesh, WU_SHADE_VERTICES, 0, mesh->starts[WU_TRIANGLE_SHAPES]);
}

static void bind_texture(GLenum unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0 + WU_UNIT_IMAGE);
}

static void set_blending(bool on) {
    if (on) glEnable(GL_BLEND);
    else glDisable(GL_BLEND);
    glDepthMask(!on);
}

static void draw_shadow_map(WuRenderer *renderer) {
    if (wu_bind_shadow_map(renderer)) {
        glClear(GL_DEPTH_BUFFER_BIT);
        /* The far sides cast the shadows, so a lit side never shadows itself. */
        glCullFace(GL_FRONT);
        draw_pass(renderer, SHADOW_MAP);
        glCullFace(GL_BACK);
    }
    bind_texture(WU_UNIT_SHADOW, renderer->shadow_map.depth);
}

/* Its alpha is the haze, which contact shadows leave alone. */
static void draw_light_map(WuRenderer *renderer, const WuScene *scene, WuViewport viewport) {
    if (wu_bind_light_map(renderer, viewport.width, viewport.height)) {
        /* The edges of surfaces against the sky take some of this, so it is like the light on them. */
        WuColor light = wu_color_mix(scene->lighting.sky, scene->lighting.sun, 0.5f);
        glClearColor(light.r * 0.6f, light.g * 0.6f, light.b * 0.6f, 0.4f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        draw_pass(renderer, LIGHT_MAP);
        set_blending(true);
        glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        wu_draw_contact_shadows(renderer, scene);
        set_blending(false);
    }
    bind_texture(WU_UNIT_LIGHT, renderer->light_map.color);
}

static void draw_picture(WuRenderer *renderer, const WuScene *scene) {
    draw_pass(renderer, SOLIDS);
    set_blending(true);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (!renderer->budget->light_map) wu_draw_contact_shadows(renderer, scene);
    draw_pass(renderer, TRANSLUCENT);
    wu_draw_effects(renderer, scene);

    /* Its depth goes first, so that a faded thing shows its outside and not the shapes within. */
    glDepthMask(GL_TRUE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_pass(renderer, FADED_DEPTH);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    draw_pass(renderer, FADED);
}

void wu_clear_viewport(WuViewport viewport, WuColor background) {
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glScissor(viewport.x, viewport.y, viewport.width, viewport.height);
    glEnable(GL_SCISSOR_TEST);
    glClearColor(background.r, background.g, background.b, background.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

void wu_renderer_draw_scene(WuRenderer *renderer, const WuScene *scene, WuViewport viewport) {
    if (viewport.width <= 0 || viewport.height <= 0) return;
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    renderer->stats = (WuRenderStats){0};
    renderer->frame++;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_SCISSOR_TEST);
    glDepthFunc(GL_LEQUAL);
    set_blending(false);

    WuViewport whole = {0, 0, viewport.width, viewport.height};
    bool multisampled = renderer->budget->samples && wu_bind_multisampled(renderer, whole.width, whole.height);
    wu_frame_begin(renderer, scene, multisampled ? whole : viewport);
    wu_plan_frame(renderer, scene);
    wu_impostors_paint(renderer);
    wu_frame_upload(renderer, &renderer->uniforms);
    draw_shadow_map(renderer);
    if (renderer->budget->light_map) draw_light_map(renderer, scene, viewport);
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled ? renderer->multisampled.name : (GLuint)target);
    wu_clear_viewport(multisampled ? whole : viewport, scene->lighting.background);
    draw_picture(renderer, scene);
    if (multisampled) wu_resolve_multisampled(renderer, (GLuint)target, viewport);

    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)target);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glBindVertexArray(0);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
}
