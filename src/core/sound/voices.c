/* Who gets a voice: caps, priority and the gap between starts. */
#include "sound/state.h"

#include <windup/camera.h>

/* This many times its range away, a sound is 34 dB down, and would only take a voice from a nearer one. */
#define OUT_OF_EARSHOT 7

void wu_voice_free(WuSounds *sounds, WuVoiceState *voice) {
    if (voice->loop) voice->loop->voice = NULL;
    *voice = (WuVoiceState){0};
    sounds->busy--;
}

/* The lower priority gives way first, then a one-shot before a loop, then the older. */
static bool yields_before(const WuVoiceState *a, const WuVoiceState *b) {
    if (a->cue.priority != b->cue.priority) return a->cue.priority < b->cue.priority;
    if (!a->loop != !b->loop) return !a->loop;
    return a->heard.id < b->heard.id;
}

/* Two loops of one priority would otherwise take a voice from each other for ever. */
static bool may_take(const WuVoiceState *voice, const WuSoundCue *cue) {
    return voice->loop ? voice->cue.priority < cue->priority : voice->cue.priority <= cue->priority;
}

static WuVoiceState *choose(WuSounds *sounds, const WuSoundCue *cue) {
    WuVoiceState *vacant = NULL, *in_group = NULL, *alike = NULL;
    uint32_t group_count = 0, alike_count = 0;
    for (WuVoiceState *voice = sounds->voices; voice < sounds->voices + WU_MAX_VOICES; voice++) {
        if (!voice->heard.id && !vacant) vacant = voice;
        /* A layer is part of its leader, so it counts against no group or cap. */
        if (!voice->heard.id || voice->cue.group != cue->group || voice->cue.role == WU_LAYER ||
            cue->role == WU_LAYER)
            continue;
        group_count++;
        if (!in_group || yields_before(voice, in_group)) in_group = voice;
        if (voice->cue.asset.index != cue->asset.index) continue;
        alike_count++;
        if (!alike || yields_before(voice, alike)) alike = voice;
    }
    WuVoiceState *taken = alike_count >= cue->cap                            ? alike
                          : group_count >= sounds->groups[cue->group].voices ? in_group
                                                                             : NULL;
    if (!taken) return vacant;
    return may_take(taken, cue) ? taken : NULL;
}

WuVoiceState *wu_voice_claim(WuSounds *sounds, const WuSoundCue *cue, WuLoopState *loop) {
    WuVoiceState *voice = choose(sounds, cue);
    if (!voice) return NULL;
    if (voice->heard.id) wu_voice_free(sounds, voice);
    sounds->busy++;
    if (++sounds->last_id == 0) sounds->last_id = 1;
    float level = loop ? loop->level : 1;
    uint32_t cross_in = loop ? loop->cross_in : 0;
    *voice = (WuVoiceState){
        .heard = {.id = sounds->last_id, .asset = cue->asset, .speed = cue->speed, .loop = loop != NULL},
        .cue = *cue,
        .fade = {cue->fade_in ? 0 : level, level, cue->fade_in},
        .cross = {cross_in ? 0 : 1, 1, cross_in},
        .loop = loop,
    };
    if (loop) loop->voice = voice;
    return voice;
}

static float distance_to(WuContext *cx, const WuSoundCue *cue) {
    return cue->placed ? wu_distance(cue->position, wu_camera(cx).target) : 0;
}

/* Of many requests in one tick, the one that is heard should be the nearest and not the first. */
static void prefer_nearer(WuContext *cx, const WuSound *sound, WuAsset asset, WuVoiceState *voice) {
    if (voice->begun || voice->heard.loop || voice->cue.asset.index != asset.index || !voice->cue.placed)
        return;
    WuSoundCue other = {.entity = sound->entity, .position = sound->position, .placed = sound->placed};
    wu_cue_follow(cx, &other);
    if (distance_to(cx, &other) >= distance_to(cx, &voice->cue)) return;
    voice->cue.entity = other.entity;
    voice->cue.position = other.position;
    voice->cue.placed = other.placed;
}

bool wu_start_sound(WuContext *cx, const WuSound *sound) {
    WuSounds *sounds = cx->world->sounds;
    WuAsset asset = wu_sound_check(cx, sound) ? wu_sound_keep(cx, sound->address) : (WuAsset){0};
    if (!asset.index) return false;
    if (cx->world->actors->restoring) return true; /* It was heard when this state was first entered. */
    WuSoundHistory *history = &sounds->histories.items[asset.index];
    uint32_t tick = cx->world->clock->tick;
    if (tick < history->next_tick) {
        prefer_nearer(cx, sound, asset, &sounds->voices[history->voice]);
        return true;
    }
    WuSoundCue cue;
    if (!wu_cue_make(cx, sound, asset, &cue)) return false;
    if (distance_to(cx, &cue) > OUT_OF_EARSHOT * cue.range) return true;
    const WuVoiceState *voice = wu_voice_claim(sounds, &cue, NULL);
    if (!voice) return true;
    history->next_tick = tick + cue.gap;
    history->voice = (uint32_t)(voice - sounds->voices);
    return true;
}
