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
    wu_assets_watch(world, follow_table);
    return true;
}

/* False once the voice is over. */
static bool advance(const WuWorld *world, WuVoiceState *voice) {
    voice->heard.age++;
    if (!voice->begun) {
        WuAssetStatus status = wu_asset_status(world, voice->cue.asset);
        if (status != WU_ASSET_READY)
            return voice->loop || (status == WU_ASSET_LOADING && voice->heard.age < LONGEST_WAIT);
        voice->begun = true;
        voice->heard.age = 0;
    }
    WuFade *fade = &voice->fade;
    if (fade->ticks_left) fade->level = wu_lerp(fade->level, fade->target, 1 / (float)fade->ticks_left--);
    if (!fade->ticks_left) fade->level = fade->target;
    if (voice->heard.loop) return voice->loop || fade->ticks_left;
    const WuSoundInfo *info = wu_asset_data(world, voice->cue.asset).sound;
    return voice->heard.age < wu_clock_ticks((info ? info->seconds : 1) / voice->cue.speed) + MIXER_LAG;
}

static void set_gains(WuContext *cx, WuVoiceState *voice) {
    WuSoundCue *cue = &voice->cue;
    const WuGroupState *group = &cx->world->sounds->groups[cue->group];
    bool held = voice->heard.loop && group->pauses && cx->world->clock->paused;
    float gain = held ? 0 : group->gain * cue->gain * voice->fade.level * voice->fade.level;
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
    wu_loops_retry(sounds);
    if (!sounds->busy) return;
    WuContext cx = wu_root_context(world);
    wu_sound_groups_follow_settings(&cx);
    for (WuVoiceState *voice = sounds->voices; voice < sounds->voices + WU_MAX_VOICES; voice++) {
        if (!voice->heard.id) continue;
        if (advance(world, voice)) set_gains(&cx, voice);
        else wu_voice_free(sounds, voice);
    }
}

uint32_t wu_voices(const WuWorld *world, WuVoice voices[WU_MAX_VOICES]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < WU_MAX_VOICES; i++)
        if (world->sounds->voices[i].begun) voices[count++] = world->sounds->voices[i].heard;
    return count;
}
