/* Clocks to clips: how far on each one is. */
#include "animation/state.h"

_Static_assert(sizeof((WuAnimation){0}.more) == (1 + WU_MAX_ADDED_LAYERS) * sizeof(WuMixedClip),
               "an animation has room for a blend's third clip and every added layer");

uint32_t wu_look_seed(WuEntity entity) {
    WuHasher hasher = {0};
    wu_hash_entity(&hasher, entity);
    return (uint32_t)(hasher.state >> 32);
}

uint32_t wu_own_moment(const WuWorld *world, const WuEntityLook *look) {
    const WuLookExtra *extra = wu_extra_of(world->looks, look);
    if (!extra) return wu_moment(world);
    return extra->own_then + (uint32_t)(uint64_t)((double)(wu_moment(world) - extra->then) * extra->scale);
}

double wu_own_seconds(const WuWorld *world, const WuEntityLook *look, uint32_t start, float lag) {
    const WuLookExtra *extra = wu_extra_of(world->looks, look);
    double seconds = (double)(wu_own_moment(world, look) - start) / WU_MOMENTS_PER_SECOND;
    seconds -= extra ? lag * extra->scale : lag;
    return seconds > 0 ? seconds : 0;
}

/* Rounds a second, of the clips in step. */
static double blend_pace(const WuWorld *world, const WuEntityLook *look, const WuBlend *blend) {
    double first = 1.0 / wu_clip_of(world, look, look->main)->length, pace = first;
    for (int i = 1; blend && i < 3 && blend->mixed[i]; i++)
        pace += (1.0 / wu_clip_of(world, look, blend->mixed[i])->length - first) * blend->shares[i];
    return pace;
}

double wu_main_cycles(const WuWorld *world, const WuEntityLook *look, uint32_t seed, float lag) {
    const WuClip *clip = wu_clip_of(world, look, look->main);
    const WuLookExtra *extra = wu_extra_of(world->looks, look);
    if (!clip) return 0;
    if (!extra || !extra->retimed) {
        double phase = clip->loop && !clip->in_step ? (seed & 0xffff) / 65536.0 : 0;
        return phase + wu_own_seconds(world, look, look->main_start, lag) / clip->length;
    }
    double pace = blend_pace(world, look, extra->blend);
    /* The anchor may be newer than the moment that is drawn. */
    double seconds = wu_own_seconds(world, look, extra->anchor, 0) - lag * extra->scale;
    double cycles = extra->cycles + seconds * pace * extra->speed;
    return cycles > 0 ? cycles : 0;
}

void wu_retime(WuWorld *world, WuEntityLook *look, WuLookExtra *extra) {
    extra->cycles = wu_main_cycles(world, look, wu_look_seed(extra->owner), 0);
    extra->anchor = wu_own_moment(world, look);
    extra->retimed = true;
}

static float time_within(const WuClip *clip, double cycles) {
    if (!clip) return 0;
    if (clip->loop) cycles -= (double)(uint64_t)cycles;
    return wu_min((float)cycles, 1) * clip->length;
}

float wu_fading_share(const WuWorld *world, const WuEntityLook *look, float lag) {
    double seconds = wu_own_seconds(world, look, look->main_start, lag),
           fade = (double)look->fade / WU_MOMENTS_PER_SECOND;
    return seconds < fade ? wu_smoothstep(1 - (float)(seconds / fade)) : 0;
}

double wu_fading_cycles(const WuWorld *world, const WuEntityLook *look, float lag) {
    const WuClip *clip = wu_clip_of(world, look, look->fading);
    return (double)look->fading_phase / UINT16_MAX +
           (clip ? wu_own_seconds(world, look, look->main_start, lag) / clip->length : 0);
}

static WuClipSample fading_sample(const WuWorld *world, const WuEntityLook *look, float lag) {
    float share = wu_fading_share(world, look, lag);
    if (!(share > 0)) return (WuClipSample){0};
    const WuClip *clip = wu_clip_of(world, look, look->fading);
    return (WuClipSample){clip, time_within(clip, wu_fading_cycles(world, look, lag)), share};
}

WuPlayedLayer wu_base_layer(const WuEntityLook *look) {
    return (WuPlayedLayer){look->layer_start, look->layer_end,   look->layer_fade,
                           look->layer,       look->layer_joint, .held = look->flags & WU_LOOK_LAYER_HELD,
                           .weight = 1};
}

WuClipSample wu_layer_sample(const WuWorld *world, const WuEntityLook *look, const WuPlayedLayer *layer,
                             float lag) {
    double seconds = wu_own_seconds(world, look, layer->start, lag);
    float ticks = (float)(seconds * WU_TICKS_PER_SECOND);
    float left = layer->held ? INFINITY : (float)layer->end - ticks;
    if (left <= 0) return (WuClipSample){0};
    const WuClip *clip = wu_clip_of(world, look, layer->clip);
    float share = layer->fade ? wu_min(wu_min(ticks, left) / (float)layer->fade, 1) : 1;
    return (WuClipSample){clip, time_within(clip, seconds / clip->length),
                          wu_smoothstep(share) * layer->weight};
}

static void add_more(WuAnimation *animation, uint8_t clip, WuClipSample sample, uint8_t joint,
                     WuMixing mixing) {
    uint8_t share = wu_share_byte(sample.share);
    if (share)
        animation->more[animation->more_count++] =
            (WuMixedClip){sample.time, (uint8_t)(clip - 1), joint, share, (uint8_t)mixing};
}

/* Each clip is mixed into those before it, so its share is of them and itself. */
static void add_blend(const WuWorld *world, const WuEntityLook *look, const WuBlend *blend, double cycles,
                      WuAnimation *animation) {
    const WuClip *second = wu_clip_of(world, look, blend->mixed[1]),
                 *third = wu_clip_of(world, look, blend->mixed[2]);
    animation->blend =
        (WuClipSample){second, time_within(second, cycles), blend->shares[1] / (1 - blend->shares[2])};
    add_more(animation, blend->mixed[2], (WuClipSample){third, time_within(third, cycles), blend->shares[2]}, 0,
             WU_MIX_BLEND);
}

WuAnimation wu_look_animation(const WuWorld *world, WuEntity entity, const WuEntityLook *look, float lag) {
    double cycles = wu_main_cycles(world, look, wu_look_seed(entity), lag);
    const WuClip *clip = wu_clip_of(world, look, look->main);
    WuAnimation animation = {.main = {clip, time_within(clip, cycles), 1},
                             .fading = fading_sample(world, look, lag),
                             .layer_joint = look->layer_joint};
    if (look->layer) {
        WuPlayedLayer base = wu_base_layer(look);
        animation.layer = wu_layer_sample(world, look, &base, lag);
    }
    const WuLookExtra *extra = wu_extra_of(world->looks, look);
    if (!extra) return animation;
    if (extra->blend) add_blend(world, look, extra->blend, cycles, &animation);
    for (uint32_t i = 0; extra->layers && i < extra->layers->count; i++) {
        const WuPlayedLayer *layer = &extra->layers->items[i];
        add_more(&animation, layer->clip, wu_layer_sample(world, look, layer, lag), layer->joint,
                 layer->additive ? WU_MIX_ADDITIVE : WU_MIX_LAYER);
    }
    return animation;
}

bool wu_playback_step(WuWorld *world, WuEntityLook *look, WuLookExtra *extra) {
    if (world->clock->paused || extra->scale == 0) return true;
    if (extra->blend) wu_blend_step(world, look, extra);
    wu_end_cues(world, look, extra, WU_CUES_PLAYED);
    bool cued = wu_send_main_cues(world, look, extra);
    bool layered = wu_layers_step(world, look, extra);
    return cued || layered || extra->within_cues || extra->retimed || extra->scale != 1 ||
           wu_has_root_motion(world, look, extra);
}
