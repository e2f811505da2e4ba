/* From a request and its row in the sound table to what a voice plays. */
#include "sound/state.h"

#include "asset/asset.h"
#include "asset/table.h"
#include <windup/pose.h>

#define DEFAULT_CAP 4
#define DEFAULT_GAP 0.03
#define DEFAULT_RANGE 12
#define MOST_SEMITONES 24
#define TEXT_OF(number) TEXT_NOW(number)
#define TEXT_NOW(number) #number

static WuRowFault check_loop(const WuSoundRow *row) {
    bool is_reversed = row->loop_end > 0 && row->loop_end <= row->loop_start;
    return is_reversed ? (WuRowFault){"loop_end", "this must come after loop_start"} : (WuRowFault){0};
}

WU_DEFINE_ROW(WuSoundRow, WU_CHECK(WuSoundRow, check_loop),
              WU_FIELDS(WuSoundRow, id, group, decibels, priority, cap, gap, variation, range, duck, loop_start,
                        loop_end),
              WU_COLUMNS({"group", .fallback = WU_EFFECTS},
                         {"decibels, priority, variation, duck, loop_start, loop_end", .fallback = "0"},
                         {"duck", WU_BETWEEN(WU_SILENCE, 0)},
                         {"loop_start, loop_end", WU_BETWEEN(0, WU_LATEST_LOOP_POINT)},
                         {"decibels", WU_BETWEEN(WU_SILENCE, WU_MOST_DECIBELS)},
                         {"cap", WU_BETWEEN(1, WU_MAX_VOICES), .fallback = TEXT_OF(DEFAULT_CAP)},
                         {"gap", WU_AT_LEAST(0), .fallback = TEXT_OF(DEFAULT_GAP)},
                         {"variation", WU_BETWEEN(0, 12)},
                         {"range", WU_ABOVE(0), .fallback = TEXT_OF(DEFAULT_RANGE)}));

static const WuSoundRow default_row = {
    .group = WU_EFFECTS, .cap = DEFAULT_CAP, .gap = (float)DEFAULT_GAP, .range = DEFAULT_RANGE};

WuAsset wu_sound_keep(WuContext *cx, const char *address) {
    WuSounds *sounds = cx->world->sounds;
    WuAsset asset = wu_asset_intern(cx, WU_ASSET_SOUND, address, NULL);
    if (!asset.index || !wu_array_reserve(cx->world->heap, &sounds->histories, asset.index + 1))
        return (WuAsset){0};
    if (!sounds->histories.items[asset.index].kept) {
        sounds->histories.items[asset.index].kept = true;
        wu_asset_acquire(cx->world, asset);
    }
    return asset;
}

bool wu_sound_check(WuContext *cx, const WuSound *sound) {
    if (!sound) return wu_report(cx, WU_ERROR_ARGUMENT, "there is no sound to play");
    if (sound->duck > 0) return wu_report(cx, WU_ERROR_ARGUMENT, "`duck` is in decibels, of 0 or below");
    float numbers =
        sound->semitones + sound->fade_in + sound->fade_out + wu_dot(sound->position, sound->position);
    return (isfinite(numbers) && !isnan(sound->decibels) && !isnan(sound->duck)) ||
           wu_report(cx, WU_ERROR_ARGUMENT, "a sound's level, pitch, fades and position must be finite");
}

void wu_cue_follow(WuContext *cx, WuSoundCue *cue) {
    const WuActor *slot = wu_actor_find(cx->world, cue->entity);
    if (!slot || !(slot->flags & WU_ACTOR_ENTITY)) return;
    cue->position = wu_position(cx, cue->entity);
    cue->placed = true;
}

bool wu_cue_read_row(WuContext *cx, WuSoundCue *cue) {
    const float nepers_a_semitone = 0.0577622650f;
    const WuSoundRow *row =
        wu_peek_row(cx->world, WU_INFO(WuSoundRow), wu_asset_address(cx->world, cue->asset));
    if (!row) row = &default_row;
    int group = cue->asked.group >= 0 ? cue->asked.group : wu_sound_group_find(cx, row->group);
    if (group < 0) return false;
    float semitones = cue->asked.semitones + row->variation * cue->asked.variation;
    cue->group = (uint32_t)group;
    cue->cap = (uint32_t)row->cap;
    cue->gap = wu_clock_ticks(row->gap);
    cue->priority = row->priority;
    cue->gain = wu_decibels_to_gain(wu_min(row->decibels + cue->asked.decibels, WU_MOST_DECIBELS));
    cue->speed = wu_exp(wu_clamp(semitones, -MOST_SEMITONES, MOST_SEMITONES) * nepers_a_semitone);
    cue->range = row->range;
    cue->music_cut = 1 - wu_decibels_to_gain(wu_min(row->duck + cue->asked.duck, 0));
    cue->loop_start = row->loop_start;
    cue->loop_end = row->loop_end;
    return true;
}

bool wu_cue_make(WuContext *cx, const WuSound *sound, WuAsset asset, WuSoundCue *cue) {
    int group = sound->group ? wu_sound_group_find(cx, sound->group) : -1;
    if (sound->group && group < 0) return false;
    *cue = (WuSoundCue){
        .asked = {group, sound->decibels, sound->semitones, sound->duck,
                  wu_random_between(&cx->world->sounds->dice, -1, 1)},
        .asset = asset,
        .fade_in = wu_clock_ticks(sound->fade_in),
        .fade_out = wu_clock_ticks(sound->fade_out),
        .entity = sound->entity,
        .position = sound->position,
        .placed = sound->placed,
    };
    wu_cue_follow(cx, cue);
    return wu_cue_read_row(cx, cue);
}
