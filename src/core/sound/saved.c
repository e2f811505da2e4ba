/* Sound in the hash and in saves. Gains are left out: they follow from the player's volumes in each tick. */
#include "sound/state.h"

#include "asset/asset.h"
#include "kernel/saved.h"

typedef struct WuCarriedSounds {
    WuGroupState groups[WU_MAX_SOUND_GROUPS];
    uint32_t group_count;
} WuCarriedSounds;

const WuCarriedSounds *wu_sounds_carry(const WuWorld *world, WuSave *scratch) {
    WuCarriedSounds *carried = wu_save_allocate(scratch, 1, sizeof *carried);
    if (!carried) return NULL;
    memcpy(carried->groups, world->sounds->groups, sizeof carried->groups);
    carried->group_count = world->sounds->group_count;
    return carried;
}

static void code_groups(WuCoder *coder) {
    WuSounds *sounds = coder->world->sounds;
    wu_code_within(coder, "group count", sounds->group_count, 1, WU_MAX_SOUND_GROUPS);
    for (WuGroupState *group = sounds->groups; group < sounds->groups + sounds->group_count; group++) {
        wu_code_text(coder, "group", group->name);
        wu_code_within(coder, "group voices", group->voices, 1, WU_MAX_VOICES);
        wu_code(coder, "group pauses", group->pauses);
        wu_code_float(coder, "group cut", group->cut, 0, 1);
    }
}

/* A later build may have groups that the saved one lacked. */
static void add_new_groups(WuCoder *coder) {
    const WuCarriedSounds *carried = coder->carried->sounds;
    const WuSounds *sounds = coder->world->sounds;
    WuContext root = wu_root_context(coder->world);
    for (const WuGroupState *group = carried->groups; group < carried->groups + carried->group_count; group++) {
        uint32_t known = 0;
        while (known < sounds->group_count && strcmp(sounds->groups[known].name, group->name) != 0) known++;
        if (known == sounds->group_count) wu_sound_group(&root, group->name, group->voices, group->pauses);
    }
}

/* False if its sound has gone. */
static bool code_cue(WuCoder *coder, WuSoundCue *cue) {
    uint32_t groups = coder->world->sounds->group_count;
    bool found = wu_code_asset(coder, "asset", &cue->asset, WU_ASSET_SOUND);
    wu_code_within(coder, "asked group", cue->asked.group, -1, (int64_t)groups - 1);
    wu_code_float(coder, "asked decibels", cue->asked.decibels, -INFINITY, INFINITY);
    wu_code_finite(coder, "asked semitones", cue->asked.semitones);
    wu_code_float(coder, "asked variation", cue->asked.variation, -1, 1);
    wu_code_below(coder, "in group", cue->group, groups);
    wu_code(coder, "cap", cue->cap);
    wu_code(coder, "gap", cue->gap);
    wu_code(coder, "fade in", cue->fade_in);
    wu_code(coder, "fade out", cue->fade_out);
    wu_code(coder, "priority", cue->priority);
    wu_code_float(coder, "gain", cue->gain, 0, 100);
    wu_code_float(coder, "speed", cue->speed, 0.2f, 5);
    wu_code_float(coder, "range", cue->range, FLT_TRUE_MIN, FLT_MAX);
    wu_code_float(coder, "asked duck", cue->asked.duck, -INFINITY, INFINITY);
    wu_code_float(coder, "music cut", cue->music_cut, 0, 1);
    wu_code_float(coder, "loop start", cue->loop_start, 0, WU_LATEST_LOOP_POINT);
    wu_code_float(coder, "loop end", cue->loop_end, 0, WU_LATEST_LOOP_POINT);
    wu_code_within(coder, "role", cue->role, WU_PLAIN_SOUND, WU_LAYER);
    wu_code(coder, "piece", cue->piece);
    wu_code_handle(coder, "entity", cue->entity);
    wu_code_floats(coder, "position", cue->position, FLT_MAX);
    wu_code(coder, "placed", cue->placed);
    return found;
}

static void code_loops(WuCoder *coder) {
    WuSounds *sounds = coder->world->sounds;
    wu_code_count(coder, "loop count", &sounds->loops, WU_MOST_SAVED);
    for (uint32_t i = 0; i < sounds->loops.count; i++) {
        uint32_t node = wu_loading(coder) ? 0 : sounds->loops.items[i]->node;
        WuLoopState *loop = wu_code_node(coder, "node", &node, sounds->loop_class)
                                ? wu_code_cell(coder, node, sizeof *loop)
                                : NULL;
        if (!loop) return;
        sounds->loops.items[loop->place = i] = loop;
        loop->node = node;
        wu_code_float(coder, "loop level", loop->level, 0, 10);
        wu_code_handle(coder, "leader", loop->leader);
        wu_code(coder, "waiting", loop->waiting);
        wu_code(coder, "cross in", loop->cross_in);
        wu_code(coder, "resume age", loop->resume_age);
        if (!code_cue(coder, &loop->cue)) wu_node_lose(coder, node);
    }
    wu_code(coder, "next loop", sounds->next_loop);
    wu_code(coder, "last piece", sounds->last_piece);
    wu_code(coder, "music changed", sounds->music_changed);
}

static void code_ducks(WuCoder *coder) {
    WuSounds *sounds = coder->world->sounds;
    wu_code_count(coder, "duck count", &sounds->ducks, WU_MOST_SAVED);
    for (uint32_t i = 0; i < sounds->ducks.count; i++) {
        WuDuck *duck = &sounds->ducks.items[i];
        if (!wu_code_node(coder, "duck node", &duck->node, sounds->duck_class)) return;
        wu_node_at(coder->world, duck->node)->data.ids[0] = i;
        wu_code_below(coder, "duck group", duck->group, sounds->group_count);
        wu_code_float(coder, "duck cut", duck->cut, 0, 1);
    }
    wu_code_float(coder, "cut by sounds", sounds->music_cut, 0, 1);
    if (wu_loading(coder)) sounds->ducked = true;
}

static void code_voice(WuCoder *coder, WuVoiceState *voice) {
    WuSounds *sounds = coder->world->sounds;
    if (!wu_code(coder, "id", voice->heard.id)) return;
    uint32_t loop = voice->loop ? voice->loop->place + 1 : 0;
    wu_code_within(coder, "of loop", loop, 0, sounds->loops.count);
    wu_code(coder, "age", voice->heard.age);
    wu_code(coder, "loops", voice->heard.loop);
    wu_code(coder, "begun", voice->begun);
    wu_code_float(coder, "level", voice->fade.level, -1, 10);
    wu_code_float(coder, "target", voice->fade.target, 0, 10);
    wu_code(coder, "fade left", voice->fade.ticks_left);
    if (wu_loading(coder)) voice->cross = (WuFade){1, 1, 0};
    wu_code_float(coder, "cross level", voice->cross.level, -1, 2);
    wu_code_float(coder, "cross target", voice->cross.target, 0, 1);
    wu_code(coder, "cross left", voice->cross.ticks_left);
    bool found = code_cue(coder, &voice->cue);
    if (!wu_loading(coder) ||
        !wu_code_require(coder, !loop || !sounds->loops.items[loop - 1]->voice, "a loop has two voices"))
        return;
    voice->heard.asset = voice->cue.asset;
    voice->heard.speed = voice->cue.speed;
    voice->loop = loop ? sounds->loops.items[loop - 1] : NULL;
    if (loop) voice->loop->voice = voice;
    sounds->busy++;
    if (!found) wu_voice_free(sounds, voice);
}

static void code_history(WuCoder *coder, uint32_t number) {
    WuSounds *sounds = coder->world->sounds;
    WuHasher outer = wu_code_item(coder);
    WuAsset asset = wu_coded_asset(coder, number);
    bool has_one = !wu_loading(coder) && asset.index < sounds->histories.capacity;
    WuSoundHistory history = has_one ? sounds->histories.items[asset.index] : (WuSoundHistory){0};
    if (wu_code(coder, "kept", history.kept)) {
        wu_code(coder, "next tick", history.next_tick);
        wu_code_below(coder, "last voice", history.voice, WU_MAX_VOICES);
    }
    wu_code_item_end(coder, outer, history.kept);
    if (!wu_loading(coder) || !history.kept || !asset.index) return;
    if (wu_array_reserve(coder->world->heap, &sounds->histories, asset.index + 1))
        sounds->histories.items[asset.index] = history;
    else wu_code_starve(coder);
    wu_code_hold(coder, asset);
}

void wu_sounds_state(WuCoder *coder) {
    WuSounds *sounds = coder->world->sounds;
    code_groups(coder);
    wu_code(coder, "last id", sounds->last_id);
    wu_code(coder, "dice", sounds->dice.state);
    code_loops(coder);
    code_ducks(coder);
    for (uint32_t i = 0; i < WU_MAX_VOICES && wu_code_ok(coder); i++) code_voice(coder, &sounds->voices[i]);
    for (uint32_t number = 1; number <= wu_coded_asset_count(coder); number++) code_history(coder, number);
    if (wu_loading(coder) && wu_code_ok(coder) && coder->transfer->other_build) add_new_groups(coder);
}
