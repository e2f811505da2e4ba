/* Looks in the hash and in saves. A save numbers each prefab's clips as its content did, and lists their names.
 */
#include "animation/state.h"

#include "asset/asset.h"
#include "kernel/saved.h"

/* Far beyond any real count of a clip's rounds, and still exact to a small fraction of one. */
#define MOST_CYCLES 1e13

/* The present number of each of a prefab's clips, by the save's. NULL if it had none. */
typedef const uint8_t *ClipNumbers;

static ClipNumbers code_clip_names(WuCoder *coder, const WuPrefab *prefab) {
    uint32_t count = prefab && wu_saving(coder) ? prefab->clip_count : 0;
    count = count < WU_MAX_CLIPS ? count : WU_MAX_CLIPS;
    wu_code_within(coder, "clip count", count, 0, WU_MAX_CLIPS);
    uint8_t *numbers = count && wu_loading(coder) ? wu_code_allocate(coder, UINT8_MAX + 1, 1) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        const char *name =
            wu_code_string(coder, "clips", prefab && wu_saving(coder) ? prefab->clips[i].name : NULL);
        if (numbers) numbers[i + 1] = wu_clip_number(prefab, name);
    }
    return numbers;
}

/* Gives each prefab's ClipNumbers by its asset, while loading. */
static ClipNumbers *code_prefabs(WuCoder *coder) {
    WuWorld *world = coder->world;
    WuLooks *looks = world->looks;
    ClipNumbers *numbers =
        wu_loading(coder) ? wu_code_allocate(coder, wu_asset_count(world) + 1, sizeof *numbers) : NULL;
    for (uint32_t number = 1; !wu_hashing(coder) && number <= wu_coded_asset_count(coder); number++) {
        WuAsset asset = wu_coded_asset(coder, number);
        WuKnownPrefab unknown = {0}, *known = asset.index < looks->prefabs.count
                                                  ? &looks->prefabs.items[asset.index]
                                                  : &unknown;
        if (numbers && asset.index && wu_asset_type(world, asset) == WU_ASSET_PREFAB)
            known = wu_know_prefab(world, asset);
        if (!known) return wu_code_starve(coder), NULL;
        if (wu_code(coder, "kept by a burst", known->kept)) wu_code_hold(coder, asset);
        ClipNumbers clips = code_clip_names(coder, known->prefab);
        if (numbers) numbers[asset.index] = clips;
    }
    return numbers;
}

/* False if the prefab no longer has it. */
static bool code_clip(WuCoder *coder, const char *name, uint8_t *clip, ClipNumbers numbers) {
    uint8_t saved = wu_code(coder, name, *clip);
    if (wu_loading(coder)) *clip = numbers ? numbers[saved] : 0;
    return *clip || !saved;
}

static void code_look(WuCoder *coder, WuEntityLook *look, const ClipNumbers *numbers) {
    WuAsset asset = {look->asset};
    look->asset = wu_code_asset(coder, "asset", &asset, WU_ASSET_PREFAB) ? asset.index : 0;
    ClipNumbers clips = numbers && look->asset ? numbers[look->asset] : NULL;
    bool has_main = code_clip(coder, "main", &look->main, clips);
    code_clip(coder, "fading", &look->fading, clips);
    code_clip(coder, "layer", &look->layer, clips);
    wu_code(coder, "born", look->born);
    wu_code(coder, "flashed", look->flashed);
    wu_code(coder, "main start", look->main_start);
    wu_code(coder, "layer start", look->layer_start);
    wu_code(coder, "fade", look->fade);
    wu_code(coder, "fading phase", look->fading_phase);
    wu_code(coder, "layer end", look->layer_end);
    wu_code(coder, "layer fade", look->layer_fade);
    wu_code(coder, "layer joint", look->layer_joint);
    wu_code(coder, "flags", look->flags);
    const WuPrefab *prefab =
        numbers && wu_code_ok(coder) ? wu_known_prefab(coder->world->looks, look->asset) : NULL;
    if (prefab && !has_main) look->main = coder->world->looks->prefabs.items[look->asset].idle;
    if (prefab && look->layer_joint && look->layer_joint >= prefab->joint_count)
        look->layer = look->layer_joint = 0;
}

/* The cell that a record has, or a new zeroed one while loading. NULL after a load's failure. */
static void *cell_for(WuCoder *coder, void *cell, size_t size) {
    if (cell || !wu_code_ok(coder)) return cell;
    cell = wu_cell_take(coder->world->heap, size);
    if (!cell) wu_code_starve(coder);
    return cell;
}

static void code_blend(WuCoder *coder, WuEntityLook *look, WuLookExtra *extra, ClipNumbers clips) {
    uint32_t count = extra->blend ? extra->blend->count : 0;
    if (!wu_code_within(coder, "blend count", count, 0, WU_MAX_BLEND_POINTS)) return;
    WuBlend *blend = extra->blend = cell_for(coder, extra->blend, sizeof *blend);
    if (!blend) return;
    bool whole = true;
    blend->count = count;
    for (uint32_t i = 0; i < count; i++) {
        wu_code_finite(coder, "blend points", blend->points[i].x);
        wu_code_finite(coder, "blend points y", blend->points[i].y);
        whole &= code_clip(coder, "blend clips", &blend->clips[i], clips) && blend->clips[i];
    }
    wu_code(coder, "blend planar", blend->planar);
    code_clip(coder, "blend cued", &blend->cued, clips);
    wu_code_finite(coder, "blend value", blend->value.x);
    wu_code_finite(coder, "blend value y", blend->value.y);
    wu_code_finite(coder, "blend target", blend->target.x);
    wu_code_finite(coder, "blend target y", blend->target.y);
    wu_code_float(coder, "blend rate", blend->rate, 0, INFINITY);
    if (!wu_loading(coder)) return;
    if (!whole || !wu_code_ok(coder)) {
        wu_blend_drop(coder->world, extra);
        return;
    }
    wu_blend_weigh(blend);
    look->main = blend->mixed[0];
    if (!blend->cued) blend->cued = look->main;
}

/* One whose clip or part has gone is left with no clip, and is dropped. */
static void code_layer(WuCoder *coder, const WuEntityLook *look, WuPlayedLayer *layer, ClipNumbers clips) {
    code_clip(coder, "added clip", &layer->clip, clips);
    wu_code(coder, "added start", layer->start);
    wu_code(coder, "added end", layer->end);
    wu_code(coder, "added fade", layer->fade);
    wu_code(coder, "added joint", layer->joint);
    wu_code(coder, "added held", layer->held);
    wu_code(coder, "added additive", layer->additive);
    wu_code_float(coder, "added weight", layer->weight, 0, 1);
    wu_code_handle(coder, "added node", layer->node);
    wu_code_double(coder, "added heard", layer->heard, -1, MOST_CYCLES);
    if (wu_loading(coder) && layer->clip && layer->joint &&
        layer->joint >= wu_known_prefab(coder->world->looks, look->asset)->joint_count)
        layer->clip = 0;
}

static void code_layers(WuCoder *coder, const WuEntityLook *look, WuLookExtra *extra, ClipNumbers clips) {
    uint32_t count = extra->layers ? extra->layers->count : 0, kept = 0;
    if (!wu_code_within(coder, "added count", count, 0, WU_MAX_ADDED_LAYERS)) return;
    WuAddedLayers *layers = extra->layers = cell_for(coder, extra->layers, sizeof *layers);
    if (!layers) return;
    for (uint32_t i = 0; i < count; i++) {
        code_layer(coder, look, &layers->items[kept], clips);
        kept += layers->items[kept].clip != 0;
    }
    layers->count = kept;
}

static void code_extra(WuCoder *coder, uint32_t index, const ClipNumbers *numbers) {
    WuLooks *looks = coder->world->looks;
    WuLookExtra *extra = &looks->extras.items[index];
    wu_code_handle(coder, "owner", extra->owner);
    WuEntityLook *look = wu_look_find(looks, extra->owner);
    if (!wu_code_require(coder, !look || !look->extra, "an entity is listed twice")) return;
    if (look) look->extra = index + 1;
    wu_code(coder, "then", extra->then);
    wu_code(coder, "own then", extra->own_then);
    wu_code_float(coder, "scale", extra->scale, 0, WU_MAX_CLIP_SPEED);
    wu_code(coder, "retimed", extra->retimed);
    wu_code(coder, "anchor", extra->anchor);
    wu_code_double(coder, "cycles", extra->cycles, 0, MOST_CYCLES);
    wu_code_float(coder, "speed", extra->speed, 0, WU_MAX_CLIP_SPEED);
    wu_code_double(coder, "main heard", extra->main_heard, 0, MOST_CYCLES);
    wu_code_double(coder, "layer heard", extra->layer_heard, -1, MOST_CYCLES);
    wu_code_floats(coder, "stretch", extra->stretch, FLT_MAX);
    wu_code_double(coder, "travelled", extra->travelled, 0, MOST_CYCLES);
    wu_code(coder, "within cues", extra->within_cues);
    /* One whose entity has gone is only waiting to be dropped. */
    if (!look) return;
    ClipNumbers clips = numbers && look->asset ? numbers[look->asset] : NULL;
    code_blend(coder, look, extra, clips);
    code_layers(coder, look, extra, clips);
}

static void code_entities(WuCoder *coder, const ClipNumbers *numbers) {
    WuWorld *world = coder->world;
    WuLooks *looks = world->looks;
    for (uint32_t i = 1; i < world->actors->slots.count && wu_code_ok(coder); i++) {
        const WuActor *slot = &world->actors->slots.items[i];
        if (!(slot->flags & WU_ACTOR_ENTITY)) continue;
        WuEntityLook *look = wu_look_find(looks, wu_actor_at(world, i));
        bool has_look = look != NULL;
        if (!wu_code(coder, "has a look", has_look)) continue;
        if (!look) look = wu_look_for(world, wu_actor_at(world, i));
        if (look) code_look(coder, look, numbers);
        if (look)
            (void)wu_code_require(coder, !look->asset || slot->flags & WU_ACTOR_POSED,
                                  "what is drawn has no pose");
        else wu_code_starve(coder);
    }
    wu_code_enter(coder, "extras");
    wu_code_count(coder, "count", &looks->extras, WU_MOST_SAVED);
    for (uint32_t i = 0; i < looks->extras.count && wu_code_ok(coder); i++) code_extra(coder, i, numbers);
    wu_code_leave(coder);
}

static void code_setting(WuCoder *coder, WuSceneSetting *setting) {
    const WuLooks *looks = coder->world->looks;
    uint64_t least = setting > looks->settings.items ? setting[-1].serial + 1 : 1;
    wu_code_within(coder, "serial", setting->serial, (int64_t)least, (int64_t)looks->setting_count);
    wu_code_within(coder, "sort", setting->kind, WU_CLASS_LIGHT, WU_CLASS_KEPT_IN_VIEW);
    if (!wu_code_node(coder, "node", &setting->node, looks->classes[setting->kind])) return;
    wu_node_at(coder->world, setting->node)->data =
        (WuNodeData){.ids = {(uint32_t)setting->serial, (uint32_t)(setting->serial >> 32)}};
    if (setting->kind == WU_CLASS_KEPT_IN_VIEW) {
        wu_code_handle(coder, "kept in view", setting->kept);
    } else if (setting->kind == WU_CLASS_LIGHTING) {
        wu_code_floats(coder, "lighting", setting->lighting, FLT_MAX);
        wu_code_float(coder, "share", setting->share, 0, 1);
    } else {
        wu_code_floats(coder, "position", setting->light.position, FLT_MAX);
        wu_code_handle(coder, "entity", setting->light.entity);
        wu_code_floats(coder, "color", setting->light.color, FLT_MAX);
        wu_code_float(coder, "strength", setting->light.strength, 0, FLT_MAX);
        wu_code_float(coder, "range", setting->light.range, 0, FLT_MAX);
        wu_code_floats(coder, "direction", setting->light.direction, FLT_MAX);
        wu_code_finite(coder, "cone", setting->light.cone);
    }
}

static void code_effects(WuCoder *coder) {
    WuLooks *looks = coder->world->looks;
    wu_code(coder, "burst count", looks->burst_count);
    for (uint32_t i = 0; i < looks->burst_count && i < WU_MAX_BURSTS; i++) {
        WuPlayedBurst *played = &looks->bursts[i];
        wu_code(coder, "burst start", played->start);
        wu_code_asset(coder, "burst asset", &played->asset, WU_ASSET_PREFAB);
        wu_code_floats(coder, "burst", played->burst, FLT_MAX);
    }
    wu_code(coder, "beam count", looks->beam_count);
    for (uint32_t i = 0; i < looks->beam_count && i < WU_MAX_BEAMS; i++) {
        wu_code(coder, "beam start", looks->beams[i].start);
        wu_code_floats(coder, "beam", looks->beams[i].beam, FLT_MAX);
    }
}

void wu_looks_state(WuCoder *coder) {
    WuLooks *looks = coder->world->looks;
    code_entities(coder, code_prefabs(coder));
    wu_code(coder, "style serial", looks->serial);
    wu_code_enter(coder, "sprites");
    wu_sprite_styles_state(coder);
    wu_code_leave(coder);
    wu_code_enter(coder, "scene");
    wu_code_within(coder, "ever made", looks->setting_count, 0, INT64_MAX / 2);
    wu_code_count(coder, "count", &looks->settings, WU_MOST_SAVED);
    for (uint32_t i = 0; i < looks->settings.count && wu_code_ok(coder); i++)
        code_setting(coder, &looks->settings.items[i]);
    wu_code_leave(coder);
    /* No game can read these back, so they are saved but not hashed. */
    if (wu_hashing(coder)) return;
    wu_code_enter(coder, "effects");
    code_effects(coder);
    wu_code_leave(coder);
}
