/* What scopes set for the whole scene: lights, lighting, and who is kept in view. */
#include "animation/state.h"

#include <stdlib.h>

static int compare_serials(const void *a, const void *b) {
    const WuSceneSetting *first = a, *second = b;
    return (first->serial > second->serial) - (first->serial < second->serial);
}

static WuSceneSetting *setting_of(const WuLooks *looks, WuNodeData data) {
    WuSceneSetting key = {.serial = (uint64_t)data.ids[1] << 32 | data.ids[0]};
    return bsearch(&key, looks->settings.items, looks->settings.count, sizeof key, compare_serials);
}

static void release_setting(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuLooks *looks = world->looks;
    WuSceneSetting *setting = setting_of(looks, data), *last = &looks->settings.items[--looks->settings.count];
    memmove(setting, setting + 1, (size_t)(last - setting) * sizeof *setting);
}

const WuNodeClass wu_light_class = {.name = "light", .release = release_setting, .listed = true};
const WuNodeClass wu_lighting_class = {.name = "scene lighting", .release = release_setting, .listed = true};
const WuNodeClass wu_kept_in_view_class = {.name = "kept in view", .release = release_setting, .listed = true};

/* Its node, or 0. */
static uint32_t add_setting(WuContext *cx, WuSceneSetting setting) {
    WuLooks *looks = cx->world->looks;
    if (!wu_array_reserve(cx->world->heap, &looks->settings, looks->settings.count + 1)) return 0;
    setting.serial = ++looks->setting_count;
    WuNodeData data = {.ids = {(uint32_t)setting.serial, (uint32_t)(setting.serial >> 32)}};
    uint32_t node = wu_node_add(cx, looks->classes[setting.kind], data);
    setting.node = node;
    if (node) looks->settings.items[looks->settings.count++] = setting;
    return node;
}

static bool fill_in_light(WuContext *cx, const WuLight *light, WuLight *filled) {
    if (!light || !wu_is_finite_vector(wu_add(light->position, light->direction)) ||
        !wu_is_finite_color(light->color) || !isfinite(light->strength + light->range + light->cone) ||
        light->strength < 0 || light->range < 0)
        return wu_report(cx, WU_ERROR_ARGUMENT,
                         "a light's numbers must be finite, and its strength and range not negative");
    *filled = *light;
    if (light->color.r + light->color.g + light->color.b + light->color.a == 0)
        filled->color = wu_rgb(0xffeccc);
    if (light->strength == 0) filled->strength = 1;
    if (light->range == 0) filled->range = 10;
    filled->direction = wu_length(light->direction) > 0 ? wu_normalize(light->direction) : wu_vec3(0, -1, 0);
    return true;
}

WuLamp wu_add_light(WuContext *cx, const WuLight *light) {
    WuSceneSetting setting = {.kind = WU_CLASS_LIGHT};
    uint32_t node = fill_in_light(cx, light, &setting.light) ? add_setting(cx, setting) : 0;
    return WU_NODE_HANDLE(WuLamp, cx->world, node);
}

bool wu_set_light(WuContext *cx, WuLamp lamp, const WuLight *light) {
    const WuLooks *looks = cx->world->looks;
    const WuNode *node = wu_node_find(cx->world, lamp.index, lamp.generation, looks->classes[WU_CLASS_LIGHT]);
    return node && fill_in_light(cx, light, &setting_of(looks, node->data)->light);
}

bool wu_light_end(WuContext *cx, WuLamp lamp) {
    return wu_node_end_handle(cx->world, lamp.index, lamp.generation,
                              cx->world->looks->classes[WU_CLASS_LIGHT]);
}

uint32_t wu_light_list(const WuWorld *world, const WuView *view, WuLight *items, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->looks->settings.count; i++) {
        if (world->looks->settings.items[i].kind != WU_CLASS_LIGHT) continue;
        WuLight light = world->looks->settings.items[i].light;
        if (!wu_is_null(light.entity)) {
            if (!wu_is_live_entity(wu_actor_find(world, light.entity))) continue;
            WuPlacing placing = wu_space_placing(world, light.entity.index);
            WuMatrix transform = wu_placing_matrix(&placing, view);
            light.position = wu_matrix_point(&transform, light.position);
            light.direction = wu_normalize(wu_matrix_direction(&transform, light.direction));
        }
        if (count < capacity) items[count] = light;
        count++;
    }
    return count;
}

static bool is_finite_lighting(const WuLighting *lighting) {
    return wu_is_finite_color(lighting->sky) && wu_is_finite_color(lighting->ground) &&
           wu_is_finite_color(lighting->sun) && wu_is_finite_color(lighting->rim) &&
           wu_is_finite_color(lighting->background) && wu_is_finite_vector(lighting->sun_direction) &&
           isfinite(lighting->fog_start + lighting->fog_end + lighting->shadow + lighting->vignette);
}

bool wu_light_scene(WuContext *cx, const WuLighting *lighting, float share) {
    if (!lighting || !is_finite_lighting(lighting) || !isfinite(share))
        return wu_report(cx, WU_ERROR_ARGUMENT, "wu_light_scene needs a lighting, and finite numbers");
    uint32_t node = wu_scope_look_node(cx, WU_CLASS_LIGHTING);
    if (!node) node = add_setting(cx, (WuSceneSetting){.kind = WU_CLASS_LIGHTING});
    if (!node) return false;
    WuSceneSetting *setting = setting_of(cx->world->looks, wu_node_at(cx->world, node)->data);
    setting->lighting = *lighting;
    setting->share = wu_clamp(share, 0, 1);
    return true;
}

static WuLighting mixed_lighting(const WuLighting *a, const WuLighting *b, float share) {
    return (WuLighting){.sky = wu_color_mix(a->sky, b->sky, share),
                        .ground = wu_color_mix(a->ground, b->ground, share),
                        .sun = wu_color_mix(a->sun, b->sun, share),
                        .sun_direction = wu_mix(a->sun_direction, b->sun_direction, share),
                        .rim = wu_color_mix(a->rim, b->rim, share),
                        .background = wu_color_mix(a->background, b->background, share),
                        .fog_start = wu_lerp(a->fog_start, b->fog_start, share),
                        /* Fog that one of them lacks draws back, where a plain mix would close it in. */
                        .fog_end = a->fog_end > 0 && b->fog_end > 0 ? wu_lerp(a->fog_end, b->fog_end, share)
                                   : a->fog_end > 0                 ? a->fog_end / wu_max(1 - share, 1e-4f)
                                                                    : b->fog_end / wu_max(share, 1e-4f),
                        .shadow = wu_lerp(a->shadow, b->shadow, share),
                        .vignette = wu_lerp(a->vignette, b->vignette, share)};
}

WuLighting wu_scene_lighting(const WuWorld *world, const WuLighting *base) {
    WuLighting lighting = base ? *base : wu_daylight;
    for (uint32_t i = 0; i < world->looks->settings.count; i++) {
        const WuSceneSetting *setting = &world->looks->settings.items[i];
        if (setting->kind == WU_CLASS_LIGHTING)
            lighting = mixed_lighting(&lighting, &setting->lighting, setting->share);
    }
    return lighting;
}

bool wu_keep_in_view(WuContext *cx, WuEntity entity) {
    if (!wu_is_live_entity(wu_actor_find(cx->world, entity))) return false;
    uint32_t replaced = wu_scope_look_node(cx, WU_CLASS_KEPT_IN_VIEW);
    if (replaced) wu_node_end(cx->world, replaced);
    return add_setting(cx, (WuSceneSetting){.kind = WU_CLASS_KEPT_IN_VIEW, .kept = entity}) != 0;
}

WuEntity wu_kept_in_view(const WuWorld *world) {
    for (uint32_t i = world->looks->settings.count; i-- > 0;) {
        const WuSceneSetting *setting = &world->looks->settings.items[i];
        if (setting->kind == WU_CLASS_KEPT_IN_VIEW && wu_actor_alive(world, setting->kept))
            return setting->kept;
    }
    return (WuEntity){0};
}
