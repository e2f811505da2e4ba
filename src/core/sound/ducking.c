/* Ducking: a group is turned down while a scope lasts, and the music while certain sounds play. The deepest of
 * them rules. */
#include "sound/state.h"

/* The share of the way that a tick goes: nine tenths down in 0.13 s, and back up in 0.6 s. */
#define DUCKING 0.25f
#define RECOVERING 0.06f

static void release_duck(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuSounds *sounds = world->sounds;
    WuDuck last = sounds->ducks.items[data.ids[0]] = sounds->ducks.items[--sounds->ducks.count];
    if (data.ids[0] < sounds->ducks.count) wu_node_at(world, last.node)->data.ids[0] = data.ids[0];
}

void wu_ducks_create(WuWorld *world) {
    static const WuNodeClass duck_class = {.name = "ducking", .release = release_duck, .listed = true};
    world->sounds->duck_class = wu_node_class(world, &duck_class);
}

bool wu_duck(WuContext *cx, const char *group, float decibels) {
    WuSounds *sounds = cx->world->sounds;
    if (!group || !(decibels <= 0))
        return wu_report(cx, WU_ERROR_ARGUMENT, "ducking needs a group, and decibels of 0 or below");
    int index = wu_sound_group_find(cx, group);
    if (index < 0 || !wu_array_reserve(cx->world->heap, &sounds->ducks, sounds->ducks.count + 1)) return false;
    uint32_t node = wu_node_add(cx, sounds->duck_class, (WuNodeData){.ids = {sounds->ducks.count}});
    if (node)
        sounds->ducks.items[sounds->ducks.count++] =
            (WuDuck){node, (uint32_t)index, 1 - wu_decibels_to_gain(decibels)};
    return node != 0;
}

static void approach(float *cut, float target) {
    *cut = fabsf(target - *cut) < 0.001f ? target : wu_lerp(*cut, target, target > *cut ? DUCKING : RECOVERING);
}

void wu_ducks_step(WuSounds *sounds) {
    float by_scopes[WU_MAX_SOUND_GROUPS] = {0}, by_sounds = 0;
    for (const WuDuck *duck = sounds->ducks.items; duck && duck < sounds->ducks.items + sounds->ducks.count;
         duck++)
        by_scopes[duck->group] = wu_max(by_scopes[duck->group], duck->cut);
    for (uint32_t i = 0; sounds->busy && i < WU_MAX_VOICES; i++)
        if (sounds->voices[i].begun) by_sounds = wu_max(by_sounds, sounds->voices[i].cue.music_cut);
    approach(&sounds->music_cut, by_sounds);
    sounds->ducked = sounds->music_cut > 0;
    for (uint32_t i = 0; i < sounds->group_count; i++) {
        approach(&sounds->groups[i].cut, by_scopes[i]);
        sounds->ducked |= sounds->groups[i].cut > 0;
    }
}

float wu_ducked_gain(const WuSounds *sounds, const WuSoundCue *cue) {
    bool gives_way = cue->group == WU_MUSIC_GROUP && cue->music_cut == 0;
    return 1 - wu_max(sounds->groups[cue->group].cut, gives_way ? sounds->music_cut : 0);
}
