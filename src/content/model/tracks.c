/* A model's clips, with their keys put so that playing them gives what the file means. */
#include "making.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windup/animation.h>

/* Files turn evenly from key to key, and we mix along a chord, which is right only at its middle. So a turn is
 * halved until it is at most 23 degrees, where the two part by a sixtieth of a degree. */
#define WIDEST_TURN_COSINE 0.98f
#define MOST_HALVINGS 3

typedef WU_LIST(WuKeyframe) Keys;

/* Neither format says whether a clip loops, so they all do until a prefab says otherwise. */
WuClip *wu_model_add_clip(WuModel *model, const char *name, float length, uint32_t tracks) {
    /* Exporters write "Armature|Walk" for what the artist named "Walk". */
    const char *bar = strrchr(name, '|');
    name = bar && bar[1] ? bar + 1 : name[0] ? name : "idle";
    if (model->clips.count == WU_MAX_CLIPS) {
        wu_problem(&model->cause, "it has more than %d clips", WU_MAX_CLIPS);
        return NULL;
    }
    char numbered[WU_PREFAB_NAME_SIZE * 2];
    WuPrefab others = {.clips = model->clips.items, .clip_count = model->clips.count};
    const char *own = name;
    for (unsigned copy = 2; wu_prefab_clip(&others, own); copy++, own = numbered)
        (void)snprintf(numbered, sizeof numbered, "%.100s.%u", name, copy);
    WuClip clip = {.name = wu_model_text(model, own),
                   .length = wu_max(length, WU_SHORTEST_MODEL_CLIP),
                   .loop = true,
                   .tracks = wu_model_allocate(model, tracks, sizeof(WuTrack))};
    return wu_model_had_memory(model, clip.name && clip.tracks && wu_list_add(&model->clips, clip))
               ? &model->clips.items[model->clips.count - 1]
               : NULL;
}

static WuQuaternion rotation_of(WuKeyframe key) {
    return (WuQuaternion){key.value[0], key.value[1], key.value[2], key.value[3]};
}

static WuKeyframe rotation_key(float time, WuQuaternion rotation) {
    return (WuKeyframe){time, {rotation.x, rotation.y, rotation.z, rotation.w}};
}

static bool add_turn(Keys *keys, WuKeyframe to, int halvings) {
    WuKeyframe from = keys->items[keys->count - 1];
    float cosine = 0;
    for (int i = 0; i < 4; i++) cosine += from.value[i] * to.value[i];
    if (fabsf(cosine) >= WIDEST_TURN_COSINE || halvings == MOST_HALVINGS) return wu_list_add(keys, to);
    WuKeyframe middle =
        rotation_key((from.time + to.time) / 2, wu_quaternion_mix(rotation_of(from), rotation_of(to), 0.5f));
    return add_turn(keys, middle, halvings + 1) && add_turn(keys, to, halvings + 1);
}

static bool is_constant(const WuTrack *track) {
    for (uint32_t k = 1; k < track->key_count; k++)
        for (int i = 0; i < 4; i++)
            if (track->keys[k].value[i] != track->keys[0].value[i]) return false;
    return true;
}

/* A track holds its value before its first key and after its last, where a loop of ours would move on. */
static bool gather_keys(Keys *keys, const WuTrack *track, float length) {
    uint32_t count = is_constant(track) ? 1 : track->key_count;
    bool turns = track->channel == WU_CHANNEL_ROTATION, had = true;
    WuKeyframe key = {0};
    for (uint32_t i = 0; had && i < count; i++) {
        key = track->keys[i];
        if (turns) key = rotation_key(key.time, wu_quaternion_mix(rotation_of(key), rotation_of(key), 0));
        WuKeyframe first = key;
        first.time = 0;
        if (!i && count > 1 && key.time > 0) had = wu_list_add(keys, first);
        had = had &&
              (i && turns && track->ease == WU_EASE_LINEAR ? add_turn(keys, key, 0) : wu_list_add(keys, key));
    }
    bool ends_early = count > 1 && key.time < length;
    key.time = length;
    return had && (!ends_early || wu_list_add(keys, key));
}

bool wu_model_add_track(WuModel *model, WuClip *clip, WuTrack track) {
    if (!track.key_count) return true;
    /* The file's keys are counted, since reading them takes time even if they are all alike. */
    if ((model->key_count += track.key_count) > WU_MAX_PREFAB_KEYS)
        return wu_problem(&model->cause, "its clips have more than %d keys", WU_MAX_PREFAB_KEYS);
    Keys keys = {0};
    bool had = wu_model_had_memory(model, gather_keys(&keys, &track, clip->length));
    if (keys.count > track.key_count + 2) model->key_count += keys.count - track.key_count - 2;
    track.keys = had ? wu_model_copy(model, keys.items, keys.count, sizeof *keys.items) : NULL;
    track.key_count = keys.count;
    free(keys.items);
    if (track.keys) ((WuTrack *)clip->tracks)[clip->track_count++] = track;
    return track.keys != NULL;
}
