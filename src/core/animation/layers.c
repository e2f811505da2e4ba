/* Layers. That of wu_play_layer is kept in the look, so that a whole horde can flinch with no extra record.
 * Those that wu_layer adds are in a cell of the extra one. Each has a node, whose end fades it out. */
#include "animation/state.h"

/* One that was still fading in goes back from the share that it had. */
static void fade_out(const WuWorld *world, const WuEntityLook *look, WuPlayedLayer *layer) {
    uint32_t played = (wu_own_moment(world, look) - layer->start) >> WU_MOMENT_SHIFT;
    uint32_t end = played + (played < layer->fade ? played : layer->fade);
    if (layer->held || end < layer->end) layer->end = end < UINT16_MAX ? (uint16_t)end : 0;
    layer->held = false;
    layer->heard = -1;
}

static void set_base_layer(const WuWorld *world, WuEntityLook *look, const WuPlayedLayer *layer) {
    look->layer = layer->clip;
    look->layer_joint = layer->joint;
    look->layer_start = layer->start;
    look->layer_fade = layer->fade;
    look->layer_end = layer->end;
    look->flags = (uint8_t)((look->flags & ~WU_LOOK_LAYER_HELD) | (layer->held ? WU_LOOK_LAYER_HELD : 0));
    if (look->extra) wu_extra_of(world->looks, look)->layer_heard = layer->heard;
}

static void release_base(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)data;
    WuEntityLook *look = wu_look_find(world->looks, owner);
    if (!look || !look->layer) return;
    WuPlayedLayer layer = wu_base_layer(look);
    fade_out(world, look, &layer);
    set_base_layer(world, look, &layer);
}

static const WuNode *node_of(const WuWorld *world, const WuPlayedLayer *layer) {
    return wu_node_find(world, layer->node.index, layer->node.generation,
                        world->looks->classes[WU_CLASS_ADDED_LAYER]);
}

static void release_added(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)data;
    const WuEntityLook *look = wu_look_find(world->looks, owner);
    WuAddedLayers *layers = look && look->extra ? wu_extra_of(world->looks, look)->layers : NULL;
    for (uint32_t i = 0; layers && i < layers->count; i++) {
        WuPlayedLayer *layer = &layers->items[i];
        if (wu_is_null(layer->node) || node_of(world, layer)) continue;
        fade_out(world, look, layer);
        layer->node = (WuScope){0};
    }
}

const WuNodeClass wu_layer_class = {.name = "animation layer", .release = release_base};
const WuNodeClass wu_added_layer_class = {.name = "added layer", .release = release_added};

/* With no clip if it can't be played, which has been reported. */
static WuPlayedLayer begin_layer(WuContext *cx, WuClipPlayer player, const WuLayer *layer) {
    if (!player.look || !wu_check_up_to(cx, "a fade", layer->fade, WU_MAX_FADE) ||
        !wu_check_up_to(cx, "a layer's weight", layer->weight, 1))
        return (WuPlayedLayer){0};
    uint8_t number = wu_find_clip(cx, player, layer->clip);
    int joint = number && layer->part ? wu_find_part(cx, player.look, layer->part) : 0;
    if (!number || joint < 0) return (WuPlayedLayer){0};
    const WuClip *clip = &player.prefab->clips[number - 1];
    uint32_t fade = wu_clock_ticks(layer->fade);
    return (WuPlayedLayer){.start = wu_own_moment(cx->world, player.look),
                           .end = (uint16_t)wu_min((float)(wu_clock_ticks(clip->length) + fade), UINT16_MAX),
                           .fade = (uint8_t)fade,
                           .clip = number,
                           .joint = (uint8_t)joint,
                           .held = clip->loop,
                           .additive = layer->additive,
                           .weight = layer->weight > 0 ? layer->weight : 1};
}

static uint32_t base_node(const WuWorld *world, WuEntity entity) {
    return wu_node_seek(world, wu_actor_find(world, entity)->first_node, world->looks->classes[WU_CLASS_LAYER]);
}

/* A hook that runs in the scope of a layer's cue can replace that layer, and so end its own scope. The new
 * layer then belongs to the scope that the old one did. */
static WuContext outside(const WuContext *cx, uint32_t node) {
    WuContext owner = *cx;
    const WuWorld *world = cx->world;
    if (!node || !cx->node || wu_node_at(world, cx->node)->generation != cx->node_generation) return owner;
    uint32_t at = cx->node;
    while (at != node && !wu_node_at(world, at)->top) at = wu_node_at(world, at)->parent;
    if (at == node) wu_node_context(cx->world, node, &owner);
    return owner;
}

bool wu_play_layer(WuContext *cx, const char *name, const char *part, float fade) {
    WuWorld *world = cx->world;
    WuClipPlayer player = wu_clip_player(cx, "wu_play_layer");
    WuPlayedLayer layer = begin_layer(cx, player, &(WuLayer){.clip = name, .part = part, .fade = fade});
    if (!layer.clip) return false;
    uint32_t replaced = base_node(world, cx->self);
    WuContext owner = outside(cx, replaced);
    if (replaced) wu_node_end(world, replaced);
    if (player.prefab->clips[layer.clip - 1].cue_count && !wu_extra_for(world, cx->self, player.look))
        return false;
    if (!wu_node_add(&owner, world->looks->classes[WU_CLASS_LAYER], (WuNodeData){0})) return false;
    set_base_layer(world, player.look, &layer);
    return true;
}

static void remove_added(WuWorld *world, WuAddedLayers *layers, WuPlayedLayer *layer) {
    WuScope node = layer->node;
    memmove(layer, layer + 1, (size_t)(&layers->items[--layers->count] - layer) * sizeof *layer);
    wu_node_end_handle(world, node.index, node.generation, world->looks->classes[WU_CLASS_ADDED_LAYER]);
}

static WuPlayedLayer *find_in_scope(const WuContext *cx, WuAddedLayers *layers, const WuPlayedLayer *wanted) {
    for (WuPlayedLayer *layer = layers->items; layer < layers->items + layers->count; layer++) {
        const WuNode *node = node_of(cx->world, layer);
        if (node && node->state == cx->state && (node->top ? 0 : node->parent) == cx->node &&
            layer->clip == wanted->clip && layer->joint == wanted->joint)
            return layer;
    }
    return NULL;
}

static WuPlayedLayer *least_needed(const WuWorld *world, const WuEntityLook *look, WuAddedLayers *layers) {
    for (WuPlayedLayer *layer = layers->items; layer < layers->items + layers->count; layer++) {
        double ticks = wu_own_seconds(world, look, layer->start, 0) * WU_TICKS_PER_SECOND;
        if (!layer->held && ticks >= layer->end - layer->fade) return layer;
    }
    return layers->items;
}

bool wu_add_layer(WuContext *cx, const WuLayer *wanted) {
    WuWorld *world = cx->world;
    WuClipPlayer player = wu_clip_player(cx, "wu_layer");
    WuPlayedLayer layer = begin_layer(cx, player, wanted ? wanted : &(WuLayer){0});
    WuLookExtra *extra = layer.clip ? wu_extra_for(world, cx->self, player.look) : NULL;
    if (extra && !extra->layers) extra->layers = wu_cell_take(world->heap, sizeof *extra->layers);
    WuAddedLayers *layers = extra ? extra->layers : NULL;
    if (!layers) return false;

    WuPlayedLayer *replaced = find_in_scope(cx, layers, &layer);
    if (replaced && replaced->held) {
        replaced->weight = layer.weight;
        replaced->additive = layer.additive;
        return true;
    }
    if (!replaced && layers->count == WU_MAX_ADDED_LAYERS) replaced = least_needed(world, player.look, layers);
    WuContext owner = outside(cx, replaced && node_of(world, replaced) ? replaced->node.index : 0);
    if (replaced) remove_added(world, layers, replaced);
    uint32_t node = wu_node_add(&owner, world->looks->classes[WU_CLASS_ADDED_LAYER], (WuNodeData){0});
    if (!node) return false;
    layer.node = WU_NODE_HANDLE(WuScope, world, node);
    layers->items[layers->count++] = layer;
    return true;
}

WuPlayedLayer *wu_layer_of_node(const WuLookExtra *extra, uint32_t node) {
    for (uint32_t i = 0; extra->layers && i < extra->layers->count; i++)
        if (extra->layers->items[i].node.index == node) return &extra->layers->items[i];
    return NULL;
}

void wu_layers_drop(WuWorld *world, WuLookExtra *extra) {
    WuAddedLayers *layers = extra->layers;
    if (!layers) return;
    while (layers->count) remove_added(world, layers, layers->items);
    wu_cell_give(world->heap, layers, sizeof *layers);
    extra->layers = NULL;
}

static bool step_base(WuWorld *world, const WuEntityLook *look, WuLookExtra *extra) {
    WuPlayedLayer base = wu_base_layer(look);
    base.heard = extra->layer_heard;
    if (wu_clip_of(world, look, base.clip)->cue_count) base.node.index = base_node(world, extra->owner);
    bool cued = wu_send_layer_cues(world, look, extra, &base);
    extra->layer_heard = base.heard;
    return cued;
}

bool wu_layers_step(WuWorld *world, WuEntityLook *look, WuLookExtra *extra) {
    bool cued = look->layer && extra->layer_heard >= 0 && step_base(world, look, extra);
    WuAddedLayers *layers = extra->layers;
    for (uint32_t i = 0; layers && i < layers->count;) {
        WuPlayedLayer *layer = &layers->items[i];
        if (node_of(world, layer) && layer->heard >= 0) wu_send_layer_cues(world, look, extra, layer);
        /* It is still drawn between the last tick and this one, and its last cue's scope is owed a tick. */
        if (wu_layer_sample(world, look, layer, 1.5f * world->clock->dt).clip) i++;
        else remove_added(world, layers, layer);
    }
    if (layers && !layers->count) wu_layers_drop(world, extra);
    return cued || extra->layers;
}
