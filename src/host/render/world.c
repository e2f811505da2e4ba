/* A world to a scene. */
#include "state.h"

/* Metres beyond the view from which a toy's shadow still falls into it. */
#define SHADOW_MARGIN 0.75f
#define FRAMES_BETWEEN_SWEEPS 128

static void list_drawables(WuRenderer *renderer, const WuWorld *world, const WuView *view) {
    renderer->drawables.count = 0;
    uint32_t count = wu_draw_list(world, view, renderer->drawables.items, renderer->drawables.capacity);
    if (count > renderer->drawables.capacity) {
        if (!wu_list_room(&renderer->drawables, count)) count = renderer->drawables.capacity;
        wu_draw_list(world, view, renderer->drawables.items, count);
    }
    renderer->drawables.count = count;
}

static void list_lights(WuRenderer *renderer, const WuWorld *world, const WuView *view) {
    renderer->lights.count = 0;
    uint32_t count = wu_light_list(world, view, NULL, 0);
    if (wu_list_room(&renderer->lights, count))
        renderer->lights.count = wu_light_list(world, view, renderer->lights.items, count);
}

static const WuLighting *lighting_in_view(const WuRenderer *renderer) {
    for (uint32_t i = 0; i < renderer->drawables.count; i++) {
        const WuPrefab *prefab = renderer->drawables.items[i].prefab;
        if (prefab && prefab->lighting) return prefab->lighting;
    }
    /* Looking away from the room, or the moment between two rooms, must not turn night into day. */
    return &renderer->prefab_lighting;
}

/* Daylight's haze is for an ordinary view, and mustn't hide what a long lens or a distant camera is aimed at.
 * A fog that the game has set stays where it is. */
static WuLighting seen_by(WuCamera camera, WuLighting lighting) {
    if (lighting.fog_start != wu_daylight.fog_start || lighting.fog_end != wu_daylight.fog_end) return lighting;
    float further = wu_max(wu_camera_reach(camera) / WU_USUAL_REACH,
                           wu_distance(camera.position, camera.target) / lighting.fog_start);
    lighting.fog_start *= further;
    lighting.fog_end *= further;
    return lighting;
}

void wu_renderer_draw(WuRenderer *renderer, const WuWorld *world, float blend, int width, int height) {
    wu_renderer_draw_from(renderer, world, wu_camera_view(world, blend), blend, width, height);
}

void wu_renderer_draw_from(WuRenderer *renderer, const WuWorld *world, WuCamera camera, float blend, int width,
                           int height) {
    if (width <= 0 || height <= 0) return;
    if (camera.flat.plane) {
        wu_renderer_draw_flat(renderer, world, camera, blend, NULL, 0, width, height);
        return;
    }
    wu_flat_begin_frame(renderer);
    WuView view = {blend, camera, (float)width / (float)height, SHADOW_MARGIN};
    WuDrawnBeam beams[WU_MAX_BEAMS];
    list_drawables(renderer, world, &view);
    list_lights(renderer, world, &view);
    renderer->prefab_lighting = *lighting_in_view(renderer);
    WuLighting lighting = seen_by(camera, renderer->prefab_lighting);
    wu_solids_draw(renderer, world, &view);
    WuScene scene = {.camera = view.camera,
                     .lighting = wu_scene_lighting(world, &lighting),
                     .drawables = renderer->drawables.items,
                     .drawable_count = renderer->drawables.count,
                     .beams = beams,
                     .beam_count = wu_beam_list(world, &view, beams, WU_MAX_BEAMS),
                     .lights = renderer->lights.items,
                     .light_count = renderer->lights.count};
    wu_renderer_draw_scene(renderer, &scene, (WuViewport){0, 0, width, height});
    if (renderer->unswept || renderer->frame % FRAMES_BETWEEN_SWEEPS == 0) wu_gpu_sweep(renderer, world);
}
