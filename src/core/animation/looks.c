/* Each entity's record, from its showing to its end. */
#include "animation/state.h"

#include "asset/asset.h"

_Static_assert(sizeof(WuEntityLook) == 40, "every entity pays for this");

uint8_t wu_clip_number(const WuPrefab *prefab, const char *name) {
    const WuClip *clip = wu_prefab_clip(prefab, name);
    return clip && clip - prefab->clips < WU_MAX_CLIPS ? (uint8_t)(clip - prefab->clips + 1) : 0;
}

static bool is_large(const WuPrefab *prefab) {
    return !(prefab->radius > 0 && prefab->radius <= WU_LARGE_RADIUS);
}

bool wu_extra_is_large(const WuLooks *looks, const WuLookExtra *extra) {
    const WuEntityLook *look = wu_look_find(looks, extra->owner);
    const WuPrefab *prefab = look ? wu_known_prefab(looks, look->asset) : NULL;
    float stretch = wu_max(extra->stretch.x, wu_max(extra->stretch.y, extra->stretch.z));
    return prefab && (is_large(prefab) || prefab->radius * stretch > WU_LARGE_RADIUS);
}

static bool prepare(WuWorld *world, WuEntity entity, WuEntityLook *look, const WuPrefab *prefab) {
    if (prefab && is_large(prefab) && !wu_extra_for(world, entity, look)) return false;
    return wu_follow_main(world, entity, look);
}

/* The main clip carries on under its name. What was mixed into it ends. */
static void replace_prefab(WuWorld *world, WuAsset asset, const WuPrefab *old) {
    WuLooks *looks = world->looks;
    const WuKnownPrefab *known = &looks->prefabs.items[asset.index];
    for (uint32_t i = 0; i < looks->looks.count; i++) {
        WuEntityLook *look = &looks->looks.items[i];
        if (look->asset != asset.index) continue;
        look->main = look->main ? wu_clip_number(known->prefab, old->clips[look->main - 1].name) : 0;
        if (!look->main) look->main = known->idle;
        look->fade = look->fading = look->layer = 0;
        WuLookExtra *extra = wu_extra_of(looks, look);
        if (extra) {
            wu_blend_drop(world, extra);
            wu_layers_drop(world, extra);
            wu_end_cues(world, look, extra, WU_CUES_ALL);
        }
        prepare(world, (WuEntity){i, look->generation}, look, known->prefab);
    }
}

WuKnownPrefab *wu_know_prefab(WuWorld *world, WuAsset asset) {
    WuLooks *looks = world->looks;
    if (!wu_array_reserve(world->heap, &looks->prefabs, asset.index + 64)) return NULL;
    if (looks->prefabs.count <= asset.index) looks->prefabs.count = asset.index + 1;
    WuKnownPrefab *known = &looks->prefabs.items[asset.index];
    const WuPrefab *old = known->prefab, *prefab = wu_asset_data(world, asset).prefab;
    if (!prefab || prefab == old) return known;
    known->prefab = prefab;
    known->idle = wu_clip_number(prefab, wu_prefab_clip(prefab, "idle") ? "idle" : "Idle");
    for (uint32_t i = 0; i < prefab->clip_count; i++) looks->travels |= wu_clip_travels(&prefab->clips[i]);
    if (old) replace_prefab(world, asset, old);
    return known;
}

static void asset_arrived(WuWorld *world, WuAsset asset) {
    if (wu_asset_type(world, asset) == WU_ASSET_PREFAB) wu_know_prefab(world, asset);
}

/* Its loader may free it now, and give its address to another. */
static void asset_discarded(WuWorld *world, WuAsset asset) {
    if (asset.index < world->looks->prefabs.count) world->looks->prefabs.items[asset.index].prefab = NULL;
}

bool wu_looks_create(WuWorld *world) {
    static const WuNodeClass *const classes[WU_LOOK_CLASSES] = {
        &wu_layer_class,       &wu_animation_scale_class,
        &wu_tint_class,        &wu_opacity_class,
        &wu_pin_class,         &wu_light_class,
        &wu_lighting_class,    &wu_kept_in_view_class,
        &wu_added_layer_class, &wu_cue_class,
        &wu_hidden_part_class};
    WuLooks *looks = world->looks = wu_heap_allocate(world->heap, sizeof *looks, WU_BLOCK_STATE);
    if (!looks) return false;
    for (size_t i = 0; i < WU_LOOK_CLASSES; i++) looks->classes[i] = wu_node_class(world, classes[i]);
    wu_assets_watch(world, asset_arrived);
    wu_assets_watch_discards(world, asset_discarded);
    return true;
}

WuEntityLook *wu_look_for(WuWorld *world, WuEntity entity) {
    WuLooks *looks = world->looks;
    if (!wu_array_reserve(world->heap, &looks->looks, world->actors->slots.capacity)) return NULL;
    if (looks->looks.count <= entity.index) looks->looks.count = entity.index + 1;
    WuEntityLook *look = &looks->looks.items[entity.index];
    if (look->generation != entity.generation) *look = (WuEntityLook){.generation = entity.generation};
    return look;
}

WuEntityLook *wu_look_of_self(WuContext *cx, const char *call) {
    const WuActor *slot = wu_actor_alive(cx->world, cx->self);
    if (slot && !(slot->flags & WU_ACTOR_ENTITY))
        wu_report(cx, WU_ERROR_CONTEXT, "%s is for an entity: pass wu_as(cx, entity)", call);
    return wu_is_live_entity(slot) ? wu_look_for(cx->world, cx->self) : NULL;
}

WuLookExtra *wu_extra_for(WuWorld *world, WuEntity entity, WuEntityLook *look) {
    WuLooks *looks = world->looks;
    if (look->extra) return wu_extra_of(looks, look);
    /* Ahead of need, so that the first wave of frozen enemies late in a round allocates nothing. */
    if (!wu_array_reserve(world->heap, &looks->extras, 256 + looks->looks.count / 32)) return NULL;
    WuLookExtra *extra = wu_array_push(world->heap, &looks->extras);
    if (!extra) return NULL;
    uint32_t now = wu_moment(world);
    *extra = (WuLookExtra){
        .owner = entity, .then = now, .own_then = now, .scale = 1, .speed = 1, .stretch = {1, 1, 1}};
    look->extra = looks->extras.count;
    /* Clips that played without it have sent all their cues. */
    extra->travelled = wu_main_cycles(world, look, wu_look_seed(entity), 0);
    extra->main_heard = extra->travelled + 1;
    extra->layer_heard = -1;
    return extra;
}

bool wu_looks_add(WuWorld *world, WuEntity entity, WuAsset asset) {
    const WuKnownPrefab *known = wu_know_prefab(world, asset);
    WuEntityLook *look = known ? wu_look_for(world, entity) : NULL;
    if (!look) return false;
    look->asset = asset.index;
    look->born = wu_moment(world);
    look->main = known->idle;
    look->main_start = wu_own_moment(world, look);
    if (prepare(world, entity, look, known->prefab)) return true;
    wu_looks_remove(world, entity);
    return false;
}

/* Its extra record goes at the next step. */
void wu_looks_remove(WuWorld *world, WuEntity entity) {
    WuEntityLook *look = wu_look_find(world->looks, entity);
    if (look) *look = (WuEntityLook){0};
}

static bool is_needed(WuWorld *world, WuLookExtra *extra) {
    WuEntityLook *look = wu_look_find(world->looks, extra->owner);
    if (!look || !wu_actor_find(world, extra->owner)) return false;
    bool stretched = extra->stretch.x != 1 || extra->stretch.y != 1 || extra->stretch.z != 1;
    return wu_playback_step(world, look, extra) || stretched || wu_extra_is_large(world->looks, extra);
}

static void drop_extra(WuWorld *world, WuLookExtra *extra) {
    WuLooks *looks = world->looks;
    WuEntityLook *look = wu_look_find(looks, extra->owner);
    if (look) {
        /* Back on the world's clock, less the time that its own has lost. */
        uint32_t lost = wu_moment(world) - wu_own_moment(world, look);
        look->main_start += lost;
        look->layer_start += lost;
        look->extra = 0;
    }
    wu_blend_drop(world, extra);
    wu_layers_drop(world, extra);
    *extra = looks->extras.items[--looks->extras.count];
    WuEntityLook *moved = wu_look_find(looks, extra->owner);
    if (moved && moved != look) moved->extra = (uint32_t)(extra - looks->extras.items) + 1;
}

void wu_looks_step(WuWorld *world) {
    WuLooks *looks = world->looks;
    for (uint32_t i = 0; i < looks->extras.count;) {
        if (is_needed(world, &looks->extras.items[i])) i++;
        else drop_extra(world, &looks->extras.items[i]);
    }
}

void wu_looks_shift_time(WuWorld *world, uint64_t before) {
    WuLooks *looks = world->looks;
    uint32_t moments = wu_moment(world) - wu_moment_at(before);
    for (uint32_t i = 0; i < looks->looks.count; i++) {
        WuEntityLook *look = &looks->looks.items[i];
        look->born += moments;
        look->flashed += moments;
        if (look->extra) {
            wu_extra_of(looks, look)->then += moments; /* So its own clock doesn't jump. */
        } else {
            look->main_start += moments;
            look->layer_start += moments;
        }
    }
    uint64_t shift = world->clock->game_time - before;
    for (uint32_t i = 0; i < WU_MAX_BURSTS; i++) looks->bursts[i].start += shift;
    for (uint32_t i = 0; i < WU_MAX_BEAMS; i++) looks->beams[i].start += shift;
}

uint32_t wu_scope_look_node(const WuContext *cx, WuLookClass kind) {
    const WuWorld *world = cx->world;
    const WuActor *slot = wu_actor_find(world, cx->self);
    if (!slot || (cx->node && wu_node_at(world, cx->node)->generation != cx->node_generation)) return 0;
    uint32_t index = cx->node ? wu_node_at(world, cx->node)->first_child : slot->first_node;
    for (; index; index = wu_node_at(world, index)->next) {
        const WuNode *node = wu_node_at(world, index);
        if (node->class_index == world->looks->classes[kind] && node->state == cx->state) break;
    }
    return index;
}

bool wu_set_scope_node(WuContext *cx, WuLookClass kind, WuNodeData data) {
    uint32_t node = wu_scope_look_node(cx, kind);
    if (node) wu_node_at(cx->world, node)->data = data;
    return node || wu_node_add(cx, cx->world->looks->classes[kind], data);
}
