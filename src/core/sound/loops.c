/* Loops, which belong to scopes. Any number may exist; those that have a voice are heard. */
#include "sound/state.h"

#include <stdio.h>

enum { LOOKS_A_TICK = 16 };

static void release_loop(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuSounds *sounds = world->sounds;
    WuLoopState *loop = data.cell;
    WuVoiceState *voice = loop->voice;
    sounds->music_changed |= loop->cue.piece != 0;
    if (loop->cue.role == WU_MUSIC_LEADER || (loop->cue.role == WU_LAYER && !loop->cue.fade_out)) {
        wu_music_leave(sounds, loop, loop->cue.fade_out);
    } else if (voice && voice->begun && loop->cue.fade_out) {
        voice->loop = NULL;
        voice->fade = (WuFade){voice->fade.level, 0, loop->cue.fade_out};
    } else if (voice) {
        wu_voice_free(sounds, voice);
    }
    WuLoopState *last = sounds->loops.items[--sounds->loops.count];
    sounds->loops.items[last->place = loop->place] = last;
    wu_cell_give(world->heap, loop, sizeof *loop);
}

static void describe_loop(WuWorld *world, WuNodeData data, char *text, size_t size) {
    const WuLoopState *loop = data.cell;
    snprintf(text, size, "%s%s", wu_asset_address(world, loop->cue.asset), loop->voice ? "" : " (no voice)");
}

void wu_loops_create(WuWorld *world) {
    static const WuNodeClass loop_class = {
        .name = "sound loop", .release = release_loop, .describe = describe_loop, .listed = true};
    world->sounds->loop_class = wu_node_class(world, &loop_class);
}

WuLoopState *wu_loop_find(const WuWorld *world, WuSoundLoop loop) {
    const WuNode *node = wu_node_find(world, loop.index, loop.generation, world->sounds->loop_class);
    return node ? node->data.cell : NULL;
}

static WuLoopState *add_loop(WuContext *cx, const WuSound *sound, const char *group) {
    WuWorld *world = cx->world;
    WuSounds *sounds = world->sounds;
    WuSound grouped = *sound;
    if (!grouped.group) grouped.group = group;
    WuAsset asset = wu_sound_keep(cx, sound->address);
    WuSoundCue cue;
    bool ready = asset.index && wu_cue_make(cx, &grouped, asset, &cue) &&
                 wu_array_reserve(world->heap, &sounds->loops, sounds->loops.count + 1);
    uint32_t node = ready ? wu_node_add_cell(cx, sounds->loop_class, sizeof(WuLoopState)) : 0;
    if (!node) return NULL;
    WuLoopState *loop = wu_node_at(world, node)->data.cell;
    *loop = (WuLoopState){.cue = cue, .level = 1, .place = sounds->loops.count, .node = node};
    return sounds->loops.items[sounds->loops.count++] = loop;
}

static WuSoundLoop handle_of(const WuWorld *world, const WuLoopState *loop) {
    return loop ? WU_NODE_HANDLE(WuSoundLoop, world, loop->node) : (WuSoundLoop){0};
}

/* It gets its voice at the end of the step, when it is known which music is the newest. */
static void enlist(WuSounds *sounds, WuLoopState *loop, WuSoundRole role, uint32_t piece) {
    loop->cue.role = role;
    loop->cue.piece = piece;
    loop->waiting = sounds->music_changed = true;
}

static WuLoopState *add_layer(WuContext *cx, const WuSound *sound) {
    WuSounds *sounds = cx->world->sounds;
    WuLoopState *leader = wu_loop_find(cx->world, sound->with);
    if (leader && leader->cue.role == WU_LAYER) leader = wu_loop_find(cx->world, leader->leader);
    WuLoopState *layer = leader ? add_loop(cx, sound, sounds->groups[leader->cue.group].name) : NULL;
    if (!layer) return NULL;
    if (!leader->cue.piece) leader->cue.piece = ++sounds->last_piece;
    if (leader->voice) leader->voice->cue.piece = leader->cue.piece;
    layer->leader = handle_of(cx->world, leader);
    enlist(sounds, layer, WU_LAYER, leader->cue.piece);
    return layer;
}

WuSoundLoop wu_start_loop(WuContext *cx, const WuSound *sound) {
    if (!wu_sound_check(cx, sound) || !sound) return (WuSoundLoop){0};
    if (!wu_is_null(sound->with)) return handle_of(cx->world, add_layer(cx, sound));
    WuLoopState *loop = add_loop(cx, sound, NULL);
    if (loop) wu_voice_claim(cx->world->sounds, &loop->cue, loop);
    return handle_of(cx->world, loop);
}

WuSoundLoop wu_start_music(WuContext *cx, const WuSound *sound) {
    if (!sound || !wu_is_null(sound->with)) return wu_start_loop(cx, sound);
    WuLoopState *loop = wu_sound_check(cx, sound) ? add_loop(cx, sound, WU_MUSIC) : NULL;
    if (!loop) return (WuSoundLoop){0};
    loop->cross_in = loop->cue.fade_in;
    loop->cue.fade_in = 0;
    enlist(cx->world->sounds, loop, WU_MUSIC_LEADER, ++cx->world->sounds->last_piece);
    return handle_of(cx->world, loop);
}

bool wu_fade_loop(WuContext *cx, WuSoundLoop loop, float decibels, float seconds) {
    if (isnan(decibels) || isnan(seconds))
        return wu_report(cx, WU_ERROR_ARGUMENT, "a fade can't be to or over NaN");
    WuLoopState *state = wu_loop_find(cx->world, loop);
    if (!state) return false;
    state->level = sqrtf(wu_decibels_to_gain(wu_min(decibels, WU_MOST_DECIBELS)));
    uint32_t ticks = wu_clock_ticks(seconds);
    if (state->voice) state->voice->fade = (WuFade){state->voice->fade.level, state->level, ticks ? ticks : 1};
    return true;
}

bool wu_loop_end(WuContext *cx, WuSoundLoop loop) {
    return wu_node_end_handle(cx->world, loop.index, loop.generation, cx->world->sounds->loop_class);
}

void wu_loops_read_rows(WuContext *cx) {
    WuSounds *sounds = cx->world->sounds;
    for (uint32_t i = 0; i < sounds->loops.count; i++) {
        WuLoopState *loop = sounds->loops.items[i];
        WuVoiceState *voice = loop->voice;
        if (voice) loop->cue = voice->cue; /* It knows where the entity was last. */
        if (!wu_cue_read_row(cx, &loop->cue) || !voice) continue;
        if (loop->cue.group == voice->cue.group) {
            voice->cue = loop->cue;
            voice->heard.speed = loop->cue.speed;
        } else {
            wu_voice_free(sounds, voice);
            wu_voice_claim(sounds, &loop->cue, loop);
        }
    }
}

void wu_loops_retry(WuSounds *sounds) {
    for (uint32_t looks = 0; looks < LOOKS_A_TICK && looks < sounds->loops.count; looks++) {
        sounds->next_loop = (sounds->next_loop + 1) % sounds->loops.count;
        WuLoopState *loop = sounds->loops.items[sounds->next_loop];
        if (!loop->voice && !loop->waiting) wu_voice_claim(sounds, &loop->cue, loop);
    }
}
