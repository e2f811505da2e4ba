/* Which loops are heard: of all music only the newest, and a layer only with its leader. The others wait
 * without a voice. */
#include "sound/state.h"

enum { USUAL_CROSS_FADE = WU_TICKS_PER_SECOND };

static uint32_t or_usual(uint32_t ticks) { return ticks ? ticks : USUAL_CROSS_FADE; }

static void cross(WuVoiceState *voice, float target, uint32_t ticks) {
    voice->cross = (WuFade){voice->cross.level, target, ticks};
}

void wu_music_leave(WuSounds *sounds, WuLoopState *loop, uint32_t ticks) {
    WuVoiceState *voice = loop->voice;
    if (voice && !voice->begun) wu_voice_free(sounds, voice);
    if (!loop->voice) return;
    loop->resume_age = voice->heard.age;
    loop->voice = NULL;
    voice->loop = NULL;
    cross(voice, 0, or_usual(ticks));
}

static bool is_leaving_music(const WuVoiceState *voice) {
    return voice->begun && !voice->loop && voice->cue.role == WU_MUSIC_LEADER;
}

/* The same piece may still be fading out, as when two screens in a row ask for it. Then it just goes on. */
static void enter(WuSounds *sounds, WuLoopState *loop) {
    bool after_music = loop->resume_age > 0;
    for (WuVoiceState *voice = sounds->voices; voice < sounds->voices + WU_MAX_VOICES; voice++) {
        if (!is_leaving_music(voice)) continue;
        after_music = true;
        if (loop->cross_in) cross(voice, 0, loop->cross_in);
        if (loop->voice || voice->cue.asset.index != loop->cue.asset.index) continue;
        loop->voice = voice;
        voice->loop = loop;
        voice->cue = loop->cue;
        voice->heard.speed = loop->cue.speed;
        voice->fade = (WuFade){voice->fade.level, loop->level, or_usual(loop->cross_in)};
        cross(voice, 1, or_usual(loop->cross_in));
    }
    if (after_music) loop->cross_in = or_usual(loop->cross_in);
    if (!loop->voice) wu_voice_claim(sounds, &loop->cue, loop);
}

static WuLoopState *newest_music(const WuSounds *sounds) {
    WuLoopState *newest = NULL;
    for (uint32_t i = 0; i < sounds->loops.count; i++) {
        WuLoopState *loop = sounds->loops.items[i];
        if (loop->cue.role == WU_MUSIC_LEADER && (!newest || loop->cue.piece > newest->cue.piece))
            newest = loop;
    }
    return newest;
}

static void follow_leader(WuWorld *world, WuLoopState *layer, uint32_t ticks) {
    const WuLoopState *leader = wu_loop_find(world, layer->leader);
    bool was_waiting = layer->waiting;
    layer->waiting = !leader || leader->waiting;
    if (layer->waiting) {
        wu_music_leave(world->sounds, layer, ticks ? ticks : layer->cue.fade_out);
    } else if (was_waiting) {
        layer->cross_in = leader->cross_in;
        layer->resume_age = 0;
        wu_voice_claim(world->sounds, &layer->cue, layer);
    }
}

void wu_music_choose(WuWorld *world) {
    WuSounds *sounds = world->sounds;
    sounds->music_changed = false;
    WuLoopState *newest = newest_music(sounds);
    uint32_t ticks = newest && newest->waiting ? newest->cross_in : 0;
    for (uint32_t i = 0; i < sounds->loops.count; i++) {
        WuLoopState *loop = sounds->loops.items[i];
        if (loop->cue.role != WU_MUSIC_LEADER || loop == newest) continue;
        loop->waiting = true;
        wu_music_leave(sounds, loop, loop->cue.fade_out);
    }
    if (newest && newest->waiting) {
        newest->waiting = false;
        enter(sounds, newest);
    }
    for (uint32_t i = 0; i < sounds->loops.count; i++)
        if (sounds->loops.items[i]->cue.role == WU_LAYER) follow_leader(world, sounds->loops.items[i], ticks);
}
