/* Each tick: which voices begin and end, and how loud each is in either ear. */
#include "sound/state.h"

#include "asset/asset.h"
#include "asset/table.h"
#include <windup/camera.h>

enum {
    /* A one-shot whose file takes longer than this would come too late to mean anything. */
    LONGEST_WAIT = WU_TICKS_PER_SECOND / 4,
    /* The mixer runs a little behind, so a voice is listed for this long after its end. */
    MIXER_LAG = 3,
};
/* How much quieter the far ear gets. All of it is tiring on headphones. */
#define WIDEST_PAN 0.7f

static void follow_table(WuWorld *world, WuAsset asset) {
    if (wu_asset_type(world, asset) != WU_ASSET_TABLE) return;
    WuContext cx = wu_root_context(world);
    WuRowSpan rows;
    wu_table_rows(world, WU_TYPE(WuSoundRow), &rows);
    for (uint32_t i = 0; i < rows.count; i++) wu_sound_keep(&cx, wu_row_at(&cx, WuSoundRow, i)->id);
    wu_loops_read_rows(&cx);
}

bool wu_sounds_create(WuWorld *world) {
    world->sounds = wu_heap_allocate(world->heap, sizeof *world->sounds, WU_BLOCK_STATE);
    if (!world->sounds) return false;
    world->sounds->dice = wu_random_seeded(1);
    wu_sound_groups_create(world->sounds);
    wu_loops_create(world);
    wu_ducks_create(world);
    wu_assets_watch(world, follow_table);
    return true;
}

#define EACH_VOICE(voice, sounds) \
    for (WuVoiceState *voice = (sounds)->voices; voice < (sounds)->voices + WU_MAX_VOICES; voice++)

/* Layers that are asked for together begin together. */
static bool awaits_a_layer(const WuWorld *world, const WuVoiceState *voice) {
    EACH_VOICE(other, world->sounds) {
        if (other->cue.piece == voice->cue.piece &&
            wu_asset_status(world, other->cue.asset) == WU_ASSET_LOADING)
            return true;
    }
    return false;
}

static void advance_fade(WuFade *fade) {
    if (fade->ticks_left) fade->level = wu_lerp(fade->level, fade->target, 1 / (float)fade->ticks_left--);
    if (!fade->ticks_left) fade->level = fade->target;
}

/* False once the voice is over. */
static bool advance(const WuWorld *world, WuVoiceState *voice) {
    voice->heard.age++;
    if (!voice->begun) {
        WuAssetStatus status = wu_asset_status(world, voice->cue.asset);
        if (status != WU_ASSET_READY || (voice->cue.piece && awaits_a_layer(world, voice)))
            return voice->loop || (status == WU_ASSET_LOADING && voice->heard.age < LONGEST_WAIT);
        voice->begun = true;
        voice->heard.age = voice->loop ? voice->loop->resume_age : 0;
    }
    advance_fade(&voice->fade);
    advance_fade(&voice->cross);
    if (voice->heard.loop)
        return voice->loop || (voice->cross.target == 0 ? voice->cross.ticks_left : voice->fade.ticks_left);
    const WuSoundInfo *info = wu_asset_data(world, voice->cue.asset).sound;
    return voice->heard.age < wu_clock_ticks((info ? info->seconds : 1) / voice->cue.speed) + MIXER_LAG;
}

static void keep_in_step(WuSounds *sounds, WuVoiceState *layer) {
    EACH_VOICE(leader, sounds) {
        if (!leader->begun || leader->cue.piece != layer->cue.piece || leader->cue.role == WU_LAYER) continue;
        layer->heard.age = leader->heard.age;
        layer->heard.speed = layer->cue.speed = leader->cue.speed;
    }
}

static void set_gains(WuContext *cx, WuVoiceState *voice) {
    WuSoundCue *cue = &voice->cue;
    const WuGroupState *group = &cx->world->sounds->groups[cue->group];
    bool held = voice->heard.loop && group->pauses && cx->world->clock->paused;
    float gain = held ? 0 : group->gain * cue->gain * voice->fade.level * voice->fade.level;
    gain *= wu_ducked_gain(cx->world->sounds, cue) *
            (voice->cross.level < 1 ? wu_sin(voice->cross.level * (WU_PI / 2)) : 1);
    float pan = 0;
    wu_cue_follow(cx, cue);
    if (cue->placed) {
        WuVec3 offset = wu_subtract(cue->position, wu_camera(cx).target);
        float reach = wu_max(wu_length(offset), cue->range);
        gain *= (cue->range / reach) * (cue->range / reach);
        pan = WIDEST_PAN * wu_dot(offset, wu_camera_relative(cx, (WuVec2){1, 0})) / reach;
    }
    voice->heard.left = gain * wu_min(1 - pan, 1);
    voice->heard.right = gain * wu_min(1 + pan, 1);
}

void wu_sounds_step(WuWorld *world) {
    WuSounds *sounds = world->sounds;
    if (sounds->music_changed) wu_music_choose(world);
    wu_loops_retry(sounds);
    if (!sounds->busy && !sounds->ducks.count && !sounds->ducked) return;
    WuContext cx = wu_root_context(world);
    wu_sound_groups_follow_settings(&cx);
    EACH_VOICE(voice, sounds) {
        if (voice->heard.id && !advance(world, voice)) wu_voice_free(sounds, voice);
    }
    wu_ducks_step(sounds);
    EACH_VOICE(voice, sounds) {
        if (voice->begun && voice->cue.role == WU_LAYER) keep_in_step(sounds, voice);
        if (voice->heard.id) set_gains(&cx, voice);
    }
}

uint32_t wu_voices(const WuWorld *world, WuVoice voices[WU_MAX_VOICES]) {
    uint32_t count = 0;
    EACH_VOICE(voice, world->sounds) {
        if (!voice->begun) continue;
        WuVoice *heard = &voices[count++];
        *heard = voice->heard;
        heard->loop_start = voice->cue.loop_start;
        heard->loop_end = voice->cue.loop_end;
        heard->piece = voice->cue.piece;
    }
    return count;
}
