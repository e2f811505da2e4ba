/* Clocks to clips: how far on each one is, and the cues that it has passed. */
#include "animation/state.h"

WU_DEFINE_EVENT(WuCue, WU_FIELDS(WuCue, name));

static const WuClip *clip_of(const WuWorld *world, const WuEntityLook *look, uint8_t number) {
    return number ? &wu_known_prefab(world->looks, look->asset)->clips[number - 1] : NULL;
}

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

/* On the entity's own clock, `lag` seconds of game time ago. */
static double seconds_since(const WuWorld *world, const WuEntityLook *look, uint32_t start, float lag) {
    const WuLookExtra *extra = wu_extra_of(world->looks, look);
    double seconds = (double)(wu_own_moment(world, look) - start) / WU_MOMENTS_PER_SECOND;
    seconds -= extra ? lag * extra->scale : lag;
    return seconds > 0 ? seconds : 0;
}

/* The point at or below a blend's value, and the share of the one after. */
static uint32_t blend_point(const WuBlend *blend, float *share) {
    uint32_t point = 0;
    while (point + 2 < blend->count && blend->points[point + 1] <= blend->value) point++;
    float gap = blend->count > 1 ? blend->points[point + 1] - blend->points[point] : 0;
    *share = gap > 0 ? wu_clamp((blend->value - blend->points[point]) / gap, 0, 1) : 0;
    return point;
}

void wu_blend_choose_main(WuEntityLook *look, const WuBlend *blend) {
    float share;
    uint32_t point = blend_point(blend, &share);
    look->main = blend->clips[point + (share > 0.5f)];
}

/* The lesser clip of a blend, with no time yet. */
static WuClipSample blended_clip(const WuWorld *world, const WuEntityLook *look) {
    const WuLookExtra *extra = wu_extra_of(world->looks, look);
    if (!extra || extra->blend.count < 2) return (WuClipSample){0};
    float share;
    uint32_t point = blend_point(&extra->blend, &share);
    return (WuClipSample){clip_of(world, look, extra->blend.clips[point + (share <= 0.5f)]), 0,
                          wu_min(share, 1 - share)};
}

double wu_main_cycles(const WuWorld *world, const WuEntityLook *look, uint32_t seed, float lag) {
    const WuClip *clip = clip_of(world, look, look->main);
    const WuLookExtra *extra = wu_extra_of(world->looks, look);
    if (!clip) return 0;
    if (!extra || !extra->retimed) {
        double phase = clip->loop && !clip->in_step ? (seed & 0xffff) / 65536.0 : 0;
        return phase + seconds_since(world, look, look->main_start, lag) / clip->length;
    }
    WuClipSample other = blended_clip(world, look);
    double pace = 1.0 / clip->length;
    if (other.clip) pace += (1.0 / other.clip->length - pace) * other.share;
    /* The anchor may be newer than the moment that is drawn. */
    double seconds = seconds_since(world, look, extra->anchor, 0) - lag * extra->scale;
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

static WuClipSample fading_sample(const WuWorld *world, const WuEntityLook *look, float lag) {
    double seconds = seconds_since(world, look, look->main_start, lag),
           fade = (double)look->fade / WU_MOMENTS_PER_SECOND;
    if (seconds >= fade) return (WuClipSample){0};
    const WuClip *clip = clip_of(world, look, look->fading);
    double cycles = (double)look->fading_phase / UINT16_MAX + (clip ? seconds / clip->length : 0);
    return (WuClipSample){clip, time_within(clip, cycles), wu_smoothstep(1 - (float)(seconds / fade))};
}

static WuClipSample layer_sample(const WuWorld *world, const WuEntityLook *look, float lag) {
    double seconds = seconds_since(world, look, look->layer_start, lag);
    float ticks = (float)(seconds * WU_TICKS_PER_SECOND);
    float left = look->flags & WU_LOOK_LAYER_HELD ? INFINITY : (float)look->layer_end - ticks;
    if (!look->layer || left <= 0) return (WuClipSample){0};
    const WuClip *clip = clip_of(world, look, look->layer);
    float share = look->layer_fade ? wu_min(wu_min(ticks, left) / (float)look->layer_fade, 1) : 1;
    return (WuClipSample){clip, time_within(clip, seconds / clip->length), wu_smoothstep(share)};
}

WuAnimation wu_look_animation(const WuWorld *world, WuEntity entity, const WuEntityLook *look, float lag) {
    double cycles = wu_main_cycles(world, look, wu_look_seed(entity), lag);
    WuAnimation animation = {.main = {.clip = clip_of(world, look, look->main), .share = 1},
                             .blend = blended_clip(world, look),
                             .fading = fading_sample(world, look, lag),
                             .layer = layer_sample(world, look, lag),
                             .layer_joint = look->layer_joint};
    animation.main.time = time_within(animation.main.clip, cycles);
    animation.blend.time = time_within(animation.blend.clip, cycles);
    return animation;
}

/* Sends each cue from `*heard` to `cycles`, and at most one round of them. False if none is left to come. */
static bool send_cues(WuWorld *world, WuEntity entity, const WuClip *clip, double *heard, double cycles) {
    if (!clip) return false;
    double end = cycles + WU_CLIP_SLACK / clip->length,
           start = clip->loop && end - 1 > *heard ? end - 1 : *heard;
    WuContext cx = wu_actor_context(world, entity.index);
    for (uint64_t round = (uint64_t)start; (double)round <= end && (clip->loop || !round); round++) {
        for (uint32_t i = 0; i < clip->cue_count; i++) {
            const WuClipCue *cue = &clip->cues[i];
            double at = (double)round + (double)cue->time / clip->length;
            if (at < start || at >= end) continue;
            WuCue event = {0};
            strncpy(event.name, cue->name, sizeof event.name - 1);
            wu_send_from(&cx, entity, WuCue, &event);
        }
    }
    if (end > *heard) *heard = end;
    return clip->cue_count && (clip->loop || end <= 1);
}

static void move_blend(WuWorld *world, WuEntityLook *look, WuLookExtra *extra) {
    WuBlend *blend = &extra->blend;
    if (!blend->count || blend->value == blend->target) return;
    wu_retime(world, look, extra);
    float step = blend->rate * world->clock->dt * extra->scale;
    blend->value = wu_clamp(blend->target, blend->value - step, blend->value + step);
    wu_blend_choose_main(look, blend);
}

bool wu_playback_step(WuWorld *world, WuEntityLook *look, WuLookExtra *extra) {
    if (world->clock->paused || extra->scale == 0) return true;
    move_blend(world, look, extra);
    double cycles = wu_main_cycles(world, look, wu_look_seed(extra->owner), 0);
    bool cued = send_cues(world, extra->owner, clip_of(world, look, look->main), &extra->main_heard, cycles);
    const WuClip *layer = extra->layer_heard >= 0 ? clip_of(world, look, look->layer) : NULL;
    if (layer) cycles = seconds_since(world, look, look->layer_start, 0) / layer->length;
    cued |= send_cues(world, extra->owner, layer, &extra->layer_heard, cycles);
    return cued || extra->retimed || extra->scale != 1;
}
