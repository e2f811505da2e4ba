/* The passes of a frame, in their order. */
#include "impostors.h"

typedef enum Pass { SHADOW_MAP, LIGHT_MAP, SOLIDS, TRANSLUCENT, FADED_DEPTH, FADED } Pass;

static uint32_t features_for(const WuDrawBatch *batch, const WuGpuMesh *mesh, WuShading shading) {
    uint32_t features = mesh->shader;
    if (batch->parted)
        features |= WU_SHADER_POSED | WU_SHADER_PARTED | (mesh->source->skinned ? WU_SHADER_SKINNED : 0u);
    if (shading <= WU_SHADE_FROM_LIGHT_MAP) return features;
    /* With no colour to find, all that matters of an image is its holes. */
    return features % WU_SHADER_TEXTURED |
           ((features & WU_SHADER_CUT_OUT) == WU_SHADER_CUT_OUT ? WU_SHADER_CUT_OUT : 0u);
}

static void draw_range(WuRenderer *renderer, const WuDrawBatch *batch, WuGpuMesh *mesh, WuShading shading,
                       uint32_t first, uint32_t end) {
    const WuMesh *source = mesh->source;
    /* Lit vertices can't be painted by an image afterwards, nor know which of their sides is seen. */
    if (shading == WU_SHADE_VERTICES && (mesh->texture || mesh->emission || source->two_sided))
        shading = WU_SHADE_FEW_PIXELS;
    uint32_t shader = features_for(batch, mesh, shading) | shading;
    if (first == end || (mesh->spare && !batch->parted) || !wu_shader_use(renderer, shader)) return;
    if (source->cut_out) wu_shader_cut_at(renderer, shader, source->cutoff > 0 ? source->cutoff : 0.5f);
    bool both_sides = source->two_sided || (shading == WU_SHADE_INTO_SHADOW_MAP && mesh->is_floor);
    if (both_sides) glDisable(GL_CULL_FACE);
    wu_gpu_mesh_draw(renderer, mesh, batch, first, end);
    if (both_sides) glEnable(GL_CULL_FACE);
}

static void draw_mesh(WuRenderer *renderer, Pass pass, const WuDrawBatch *batch, WuGpuMesh *mesh) {
    WuShading lit = renderer->budget->light_map ? WU_SHADE_VERTICES : WU_SHADE_PIXELS;
    if (renderer->prefabs.items[batch->prefab].prefab == &wu_impostor_card) lit = WU_SHADE_IMPOSTORS;
    uint32_t end = mesh->starts[WU_TRIANGLE_SHAPES];
    uint32_t slivers = renderer->budget->light_map ? mesh->starts[WU_SLIVER] : end;
    uint32_t broad = renderer->budget->light_map ? mesh->starts[WU_BROAD] : end;
    switch (pass) {
    case SHADOW_MAP: draw_range(renderer, batch, mesh, WU_SHADE_INTO_SHADOW_MAP, 0, end); break;
    case LIGHT_MAP:
        /* A model's broad faces lie among small ones, which would leave holes in the light round them. */
        draw_range(renderer, batch, mesh, WU_SHADE_INTO_LIGHT_MAP,
                   broad < end && (mesh->texture || mesh->is_floor) ? 0 : slivers, end);
        break;
    case SOLIDS:
        draw_range(renderer, batch, mesh, lit, 0, slivers);
        draw_range(renderer, batch, mesh, WU_SHADE_FEW_PIXELS, slivers, broad);
        draw_range(renderer, batch, mesh, WU_SHADE_FROM_LIGHT_MAP, broad, end);
        break;
    case FADED_DEPTH: draw_range(renderer, batch, mesh, WU_SHADE_DEPTH, 0, end); break;
    default: draw_range(renderer, batch, mesh, lit, 0, end); break;
    }
}

static void draw_solid_meshes(WuRenderer *renderer, Pass pass, const WuDrawBatch *batch) {
    WuDetail detail = batch->detail;
    if (pass == SHADOW_MAP && detail < renderer->budget->shadow_detail)
        detail = renderer->budget->shadow_detail;
    for (WuGpuMesh *mesh = wu_gpu_level(renderer, batch->prefab, detail); mesh && mesh->vertex_array; mesh++)
        if (!mesh->translucent) draw_mesh(renderer, pass, batch, mesh);
}

static void draw_pass(WuRenderer *renderer, Pass pass) {
    for (uint32_t i = 0; i < renderer->batches.count; i++) {
        const WuDrawBatch *batch = &renderer->batches.items[i];
        if (pass == SHADOW_MAP ? !batch->casts : batch->faded) continue;
        draw_solid_meshes(renderer, pass, batch);
        /* A software renderer then fills these triangles on its threads while this one places the next. */
        if (renderer->budget->light_map && pass == SOLIDS && batch->count > 100) glFlush();
    }
}

void wu_draw_portrait(WuRenderer *renderer, const WuDrawBatch *batch) {
    for (WuGpuMesh *mesh = wu_gpu_level(renderer, batch->prefab, batch->detail); mesh && mesh->vertex_array;
         mesh++)
        draw_range(renderer, batch, mesh, WU_SHADE_VERTICES, 0, mesh->starts[WU_TRIANGLE_SHAPES]);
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
    wu_bind_texture(WU_UNIT_SHADOW, renderer->shadow_map.depth);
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
    wu_bind_texture(WU_UNIT_LIGHT, renderer->light_map.color);
}

/* Its depth goes first, so that a faded thing shows its outside and not the shapes within. */
static void draw_faded(WuRenderer *renderer, const WuDrawBatch *batch) {
    glDepthMask(GL_TRUE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_solid_meshes(renderer, FADED_DEPTH, batch);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_FALSE);
    draw_solid_meshes(renderer, FADED, batch);
}

/* Particles and beams go last, or before the first faded thing, whose depth would hide those behind it. */
static void draw_blended(WuRenderer *renderer, const WuScene *scene) {
    const WuBlended *items = renderer->blended.items;
    bool effects_drawn = false;
    for (uint32_t first = 0, end = 0; first < renderer->blended.count; first = end) {
        const WuBlended *item = &items[first];
        while (end < renderer->blended.count && items[end].batch == item->batch &&
               items[end].mesh == item->mesh && items[end].side == item->side)
            end++;
        WuDrawBatch run = renderer->batches.items[item->batch];
        run.first = item->instance;
        run.count = end - first;
        run.side = item->side;
        if (!item->mesh && !effects_drawn) wu_draw_effects(renderer, scene);
        effects_drawn |= !item->mesh;
        if (item->mesh) draw_mesh(renderer, TRANSLUCENT, &run, item->mesh);
        else draw_faded(renderer, &run);
    }
    if (!effects_drawn) wu_draw_effects(renderer, scene);
}

static void draw_picture(WuRenderer *renderer, const WuScene *scene, WuViewport viewport) {
    draw_pass(renderer, SOLIDS);
    set_blending(true);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (!renderer->budget->light_map) wu_draw_contact_shadows(renderer, scene);
    wu_draw_cards(renderer, scene, viewport);
    draw_blended(renderer, scene);
    glDepthMask(GL_TRUE);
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
    draw_picture(renderer, scene, viewport);
    if (multisampled) wu_resolve_multisampled(renderer, (GLuint)target, viewport);

    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)target);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glBindVertexArray(0);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
}
