/* Cues, and the scopes that those with a length open. Such a scope is a node under the entity if it is the main
 * clip's, and otherwise under its layer's node, so that it ends with the layer. */
#include "animation/state.h"

#include "kernel/saved.h"
#include <stdio.h>

WU_DEFINE_EVENT(WuCue, WU_FIELDS(WuCue, name, scope));

/* A cell: the node's data. */
typedef struct OpenCue {
    double until; /* In rounds of its clip. */
    char name[WU_PREFAB_NAME_SIZE];
} OpenCue;

static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_cell_give(world->heap, data.cell, sizeof(OpenCue));
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    (void)world;
    snprintf(text, size, "%s", ((const OpenCue *)data.cell)->name);
}

static void open_cue_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    OpenCue *open = wu_code_cell(coder, node, sizeof *open);
    if (!open) return;
    wu_code_double(coder, "until", open->until, 0, DBL_MAX);
    wu_code_text(coder, "name", open->name);
}

const WuNodeClass wu_cue_class = {
    .name = "cue", .release = release, .describe = describe, .state = open_cue_state, .scope = true};

/* A clip that is sending its cues. */
typedef struct Sender {
    WuLookExtra *extra;
    const WuClip *clip;
    uint32_t node; /* Of a layer, or 0. */
} Sender;

static void send_cue(WuWorld *world, Sender sender, const WuClipCue *cue, double at) {
    WuContext cx = wu_actor_context(world, sender.extra->owner.index), owner = cx;
    WuCue event = {0};
    strncpy(event.name, cue->name, sizeof event.name - 1);
    if (sender.node) {
        owner = wu_context_within(&cx, sender.node);
        owner.state = wu_node_at(world, sender.node)->state;
    }
    uint32_t node =
        cue->length > 0 ? wu_node_add_cell(&owner, world->looks->classes[WU_CLASS_CUE], sizeof(OpenCue)) : 0;
    if (node) {
        OpenCue *open = wu_node_at(world, node)->data.cell;
        open->until = at + (double)cue->length / sender.clip->length;
        memcpy(open->name, event.name, sizeof open->name);
        event.scope = WU_NODE_HANDLE(WuScope, world, node);
        sender.extra->within_cues = true;
    }
    wu_send_from(&cx, cx.self, WuCue, &event);
}

static double rounds_at(const WuClip *clip, const WuClipCue *cue, uint64_t round) {
    return (double)round + (double)cue->time / clip->length;
}

static double with_slack(const WuClip *clip, double cycles) { return cycles + WU_CLIP_SLACK / clip->length; }

/* Sends each cue from `*heard` to `end`, and at most one round of them. */
static bool send_cues(WuWorld *world, Sender sender, double *heard, double end) {
    const WuClip *clip = sender.clip;
    double start = clip->loop && end - 1 > *heard ? end - 1 : *heard;
    for (uint64_t round = (uint64_t)start; (double)round <= end && (clip->loop || !round); round++) {
        for (uint32_t i = 0; i < clip->cue_count; i++) {
            double at = rounds_at(clip, &clip->cues[i], round);
            if (at >= start && at < end) send_cue(world, sender, &clip->cues[i], at);
        }
    }
    if (end > *heard) *heard = end;
    return clip->cue_count && (clip->loop || end <= 1);
}

/* How many cues of that name the clip has before `cycles`, within one round. */
static uint32_t count_before(const WuClip *clip, const char *name, uint64_t round, double cycles) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < clip->cue_count; i++)
        count += rounds_at(clip, &clip->cues[i], round) < cycles && strcmp(clip->cues[i].name, name) == 0;
    return count;
}

/* Whether one clip is between the same two footsteps as the other, for each cue that they have as often. */
static bool agree(const WuClip *one, const WuClip *other, double cycles) {
    uint64_t round = (uint64_t)cycles;
    for (const WuClipCue *cue = one->cues; cue < one->cues + one->cue_count; cue++) {
        if (count_before(one, cue->name, 0, INFINITY) == count_before(other, cue->name, 0, INFINITY) &&
            count_before(one, cue->name, round, cycles) != count_before(other, cue->name, round, cycles))
            return false;
    }
    return true;
}

/* A blend's clips have their footsteps at slightly different times. If the lead changed between one's step and
 * the other's, that step would be doubled or lost. So the old leader goes on sending until the two agree, which
 * at the start of a round they always do. */
static void hand_over(WuWorld *world, const WuEntityLook *look, WuLookExtra *extra, double end) {
    const WuClip *old = wu_clip_of(world, look, extra->blend->cued);
    if (old->cue_count && !agree(old, wu_clip_of(world, look, look->main), extra->main_heard)) {
        double next_round = (double)((uint64_t)extra->main_heard + 1);
        if (end <= next_round) return;
        send_cues(world, (Sender){extra, old, 0}, &extra->main_heard, next_round);
    }
    extra->blend->cued = look->main;
}

bool wu_send_main_cues(WuWorld *world, const WuEntityLook *look, WuLookExtra *extra) {
    const WuClip *clip = wu_clip_of(world, look, look->main);
    if (!clip) return false;
    double end = with_slack(clip, wu_main_cycles(world, look, wu_look_seed(extra->owner), 0));
    if (extra->blend && extra->blend->cued != look->main) {
        hand_over(world, look, extra, end);
        clip = wu_clip_of(world, look, extra->blend->cued);
    }
    return send_cues(world, (Sender){extra, clip, 0}, &extra->main_heard, end);
}

static double layer_cycles(const WuWorld *world, const WuEntityLook *look, const WuPlayedLayer *layer) {
    const WuClip *clip = wu_clip_of(world, look, layer->clip);
    return with_slack(clip, wu_own_seconds(world, look, layer->start, 0) / clip->length);
}

bool wu_send_layer_cues(WuWorld *world, const WuEntityLook *look, WuLookExtra *extra, WuPlayedLayer *layer) {
    return send_cues(world, (Sender){extra, wu_clip_of(world, look, layer->clip), layer->node.index},
                     &layer->heard, layer_cycles(world, look, layer));
}

/* How far the clip that opened a scope has played. INFINITY if a load has left it with none. */
static double cycles_for(const WuWorld *world, const WuEntityLook *look, const WuLookExtra *extra,
                         uint32_t node) {
    const WuClip *clip = wu_clip_of(world, look, look->main);
    if (wu_node_at(world, node)->top)
        return clip ? with_slack(clip, wu_main_cycles(world, look, wu_look_seed(extra->owner), 0)) : INFINITY;
    WuPlayedLayer base = wu_base_layer(look);
    const WuPlayedLayer *layer = wu_node_parent_class(world, node) == &wu_layer_class
                                     ? &base
                                     : wu_layer_of_node(extra, wu_node_at(world, node)->parent);
    return layer && layer->clip ? layer_cycles(world, look, layer) : INFINITY;
}

static bool is_ending(const WuWorld *world, const WuEntityLook *look, const WuLookExtra *extra, uint32_t node,
                      WuCuesEnding which) {
    if (which != WU_CUES_PLAYED) return which == WU_CUES_ALL || wu_node_at(world, node)->top;
    double left =
        ((const OpenCue *)wu_node_at(world, node)->data.cell)->until - cycles_for(world, look, extra, node);
    /* None lasts two rounds, unless its clip has changed since it was saved. */
    return left <= 0 || left > 2;
}

static uint32_t first_open(const WuWorld *world, WuEntity entity) {
    const WuActor *slot = wu_actor_find(world, entity);
    return slot ? wu_node_seek(world, slot->first_node, world->looks->classes[WU_CLASS_CUE]) : 0;
}

static uint32_t next_open(const WuWorld *world, uint32_t node) {
    return wu_node_seek(world, wu_node_following(world, node), world->looks->classes[WU_CLASS_CUE]);
}

void wu_end_cues(WuWorld *world, const WuEntityLook *look, WuLookExtra *extra, WuCuesEnding which) {
    if (!extra->within_cues) return;
    for (uint32_t node = first_open(world, extra->owner); node;) {
        bool ending = is_ending(world, look, extra, node, which);
        if (ending) wu_node_end(world, node);
        /* An end may take other nodes with it, so the walk starts again. */
        node = ending ? first_open(world, extra->owner) : next_open(world, node);
    }
    extra->within_cues = first_open(world, extra->owner) != 0;
}

bool wu_within_cue(WuContext *cx, const char *name) {
    const WuWorld *world = cx->world;
    const WuEntityLook *look = wu_look_find(world->looks, cx->self);
    if (!name || !look || !look->extra || !wu_extra_of(world->looks, look)->within_cues) return false;
    uint32_t node = first_open(world, cx->self);
    while (node && strcmp(((const OpenCue *)wu_node_at(world, node)->data.cell)->name, name) != 0)
        node = next_open(world, node);
    return node != 0;
}
