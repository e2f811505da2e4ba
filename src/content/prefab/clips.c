/* Clips: keys, tracks and cues. */
#include "reader.h"

#include "../words.h"
#include "nodes.h"
#include <stdlib.h>
#include <string.h>

#define MOST_KEYS 10000
#define MOST_KEYS_IN_ALL 1000000
#define MOST_CUES 256

static const char *const eases[] = {"smooth", "linear", "in", "out", "back", "bounce", "step"};

typedef struct ClipReader {
    WuPrefabReader *reader;
    WuClip clip;
    WU_LIST(WuTrack) tracks;
} ClipReader;

/* The channel of a clip's opacity, which is no joint's. */
#define OPACITY WU_CHANNEL_ROTATION

/* Keys in the file are relative to the part's rest; a track's are absolute. */
static WuKeyframe read_key(const ClipReader *clip, WuJson place, const WuTrack *track, float time) {
    const WuTransform *rest = &clip->reader->builder->joints[track->joint].rest;
    WuVec3 value;
    switch (track->channel) {
    case WU_CHANNEL_POSITION: value = wu_add(rest->position, wu_read_vector(place, wu_vec3(0, 0, 0))); break;
    case WU_CHANNEL_ANGLES: value = wu_add(clip->reader->angles[track->joint], wu_read_angles(place)); break;
    case WU_CHANNEL_SCALE: value = wu_scaled(rest->scale, wu_read_size(place, 1, 0)); break;
    default: value = wu_vec3(wu_json_float(place, 1, 0, 1), 0, 0); break;
    }
    return (WuKeyframe){time, {value.x, value.y, value.z, 0}};
}

static float read_time_of_key(const WuClip *clip, WuJson key) {
    double time = -1;
    if (!wu_parse_number(key.key, '.', &time) || !(time >= 0 && (float)time <= clip->length))
        wu_json_fail(key, "a key's time is a number of seconds from 0 to the clip's length, %g",
                     (double)clip->length);
    return wu_json_ok(key) ? (float)time : 0;
}

static int by_time(const void *a, const void *b) {
    float one = ((const WuKeyframe *)a)->time, other = ((const WuKeyframe *)b)->time;
    return (one > other) - (one < other);
}

static void read_keys(const ClipReader *clip, WuJson place, WuTrack *track) {
    bool timed = wu_json_is_object(place);
    uint32_t count = timed ? wu_json_member_count(place, MOST_KEYS) : wu_json_item_count(place, MOST_KEYS);
    if (!count) wu_json_fail(place, "there are no keys");
    if (!timed && count == 3 && track->channel <= WU_CHANNEL_ANGLES &&
        wu_json_is_number(wu_json_item(place, 0)))
        wu_json_fail(place, "keys are a list of values; a fixed pose is [[x, y, z]]");
    if ((clip->reader->key_count += count) > MOST_KEYS_IN_ALL)
        wu_json_fail(place, "more than %d keys", MOST_KEYS_IN_ALL);
    WuKeyframe *keys = wu_builder_allocate(clip->reader->builder, count, sizeof *keys);
    if (!wu_read_had_memory(place, keys)) return;
    float step = clip->clip.length / (float)(clip->clip.loop || count < 2 ? count : count - 1);
    for (WuJson key = {0}; timed ? wu_json_next_member(place, &key) : wu_json_next_item(place, &key);
         track->key_count++)
        keys[track->key_count] = read_key(
            clip, key, track, timed ? read_time_of_key(&clip->clip, key) : step * (float)track->key_count);
    qsort(keys, track->key_count, sizeof *keys, by_time);
    track->keys = keys;
}

static void read_tracks_of_joint(ClipReader *clip, WuJson part, uint32_t joint, uint32_t copy) {
    static const char *const channels[] = {
        [WU_CHANNEL_POSITION] = "move", [WU_CHANNEL_ANGLES] = "turn", [WU_CHANNEL_SCALE] = "scale"};
    WuPrefabBuilder *builder = clip->reader->builder;
    if (joint < clip->reader->first_part_joint && joint >= builder->first_skin) {
        if (!copy) wu_json_fail(part, "this is a skin, and only its bones move it");
        return;
    }
    if (joint && joint < clip->reader->first_part_joint) joint = wu_builder_pivot(builder, joint);
    for (WuChannel channel = 0; channel < WU_COUNT(channels); channel++) {
        if (!channels[channel] || !wu_json_present(wu_json_member(part, channels[channel]))) continue;
        WuTrack track = {
            .joint = joint,
            .channel = channel,
            .ease = (WuEase)wu_json_choice(wu_json_member(part, "ease"), WU_EASE_SMOOTH, wu_ease_names),
            .delay = wu_json_float(wu_json_member(part, "lag"), 0, -1, 1) * (float)copy * clip->clip.length};
        read_keys(clip, wu_json_member(part, channels[channel]), &track);
        wu_read_had_memory(part, wu_list_add(&clip->tracks, track));
    }
}

static void read_tracks(ClipReader *clip, WuJson parts) {
    const WuPrefab *prefab = &clip->reader->builder->prefab;
    for (WuJson part = {0}; wu_json_next_member(parts, &part);) {
        wu_json_keys(part, "move", "turn", "scale", "ease", "lag", "note");
        uint32_t first = wu_read_joint(clip->reader, part, wu_read_name(clip->reader, part, part.key));
        for (uint32_t joint = first, copy = 0; joint < prefab->joint_count && wu_json_ok(part); joint++)
            if (joint == first || strcmp(prefab->joints[joint].name, part.key) == 0)
                read_tracks_of_joint(clip, part, joint, copy++);
    }
    WuTrack *tracks =
        wu_builder_allocate(clip->reader->builder, clip->clip.track_count + clip->tracks.count, sizeof *tracks);
    if (!wu_read_had_memory(parts, tracks)) return;
    for (uint32_t i = 0; i < clip->clip.track_count; i++) tracks[i] = clip->clip.tracks[i];
    for (uint32_t i = 0; i < clip->tracks.count; i++) tracks[clip->clip.track_count++] = clip->tracks.items[i];
    clip->clip.tracks = tracks;
}

/* A time, or an object with a time and a length. Only a loop's cue can last past the clip's end. */
static WuClipCue read_cue(const WuClip *clip, const char *name, WuJson place) {
    if (!wu_json_is_object(place)) return (WuClipCue){name, wu_json_float(place, 0, 0, clip->length), 0};
    wu_json_keys(place, "at", "length", "note");
    WuJson length = wu_json_required(place, "length");
    WuClipCue cue = {name, wu_json_float(wu_json_required(place, "at"), 0, 0, clip->length),
                     wu_json_float(length, 0, 0.001f, clip->length)};
    if (!clip->loop && cue.time + cue.length > clip->length * 1.0001f)
        wu_json_fail(length, "the cue would end at %g s, after its clip, which is %g s long",
                     (double)(cue.time + cue.length), (double)clip->length);
    return cue;
}

/* In order of time, and cues of one time in the file's order. */
static void add_cue(WuClip *clip, WuClipCue *cues, const char *name, WuJson place) {
    WuClipCue cue = read_cue(clip, name, place);
    if (clip->cue_count == MOST_CUES) wu_json_fail(place, "more than %d cues", MOST_CUES);
    if (!wu_json_ok(place)) return;
    if (clip->loop && cue.time == clip->length) cue.time = 0;
    uint32_t i = clip->cue_count++;
    for (; i && cues[i - 1].time > cue.time; i--) cues[i] = cues[i - 1];
    cues[i] = cue;
}

void wu_read_cues(WuPrefabReader *reader, WuJson place, WuClip *clip) {
    if (!wu_json_present(place)) return;
    WuClipCue *cues = wu_builder_allocate(reader->builder, MOST_CUES, sizeof *cues);
    if (!wu_read_had_memory(place, cues)) return;
    clip->cues = cues;
    for (WuJson cue = {0}; wu_json_next_member(place, &cue);) {
        const char *name = wu_read_name(reader, cue, cue.key);
        if (!wu_json_is_list(cue)) add_cue(clip, cues, name, cue);
        for (WuJson time = {0}; wu_json_is_list(cue) && wu_json_next_item(cue, &time);)
            add_cue(clip, cues, name, time);
    }
}

/* Its keys are spread from the clip's start to its end, even in a loop. */
static void read_root_track(const ClipReader *clip, WuJson motion, const char *key, WuTrack *track) {
    WuJson place = wu_json_member(motion, key);
    if (!wu_json_present(place)) return;
    ClipReader once = {.reader = clip->reader, .clip.length = clip->clip.length};
    track->ease = (WuEase)wu_json_choice(wu_json_member(motion, "ease"), WU_EASE_LINEAR, eases);
    read_keys(&once, place, track);
    for (uint32_t i = 0; i < track->key_count; i++) {
        const float *value = track->keys[i].value;
        if (track->channel == WU_CHANNEL_POSITION ? value[1] != 0 : value[0] != 0 || value[2] != 0)
            wu_json_fail(place, "root motion moves along X and Z, and turns about Y; a part can do the rest");
    }
}

static void read_root_motion(ClipReader *clip, WuJson motion) {
    WuJson part = wu_json_is_object(motion) ? wu_json_member(motion, "part") : motion;
    if (!wu_json_present(motion)) return;
    clip->clip.turn.channel = WU_CHANNEL_ANGLES;
    if (!wu_json_present(part)) {
        wu_json_keys(motion, "move", "turn", "ease", "part", "note");
        read_root_track(clip, motion, "move", &clip->clip.travel);
        read_root_track(clip, motion, "turn", &clip->clip.turn);
        return;
    }
    bool turns = wu_json_is_object(motion) && wu_json_keys(motion, "part", "turns", "note") &&
                 wu_json_bool(wu_json_member(motion, "turns"), false);
    uint32_t joint = wu_read_joint(clip->reader, part, wu_json_text(part, "", WU_PREFAB_NAME_SIZE));
    if (wu_json_ok(part) && !wu_take_root_motion(clip->reader->builder, &clip->clip, joint, turns))
        wu_json_fail(motion, "too many keys, or out of memory");
}

static WuClip read_clip(WuPrefabReader *reader, WuJson place, const WuPrefab *model) {
    wu_json_keys(place, "length", "loop", "in_step", "parts", "opacity", "cues", "root_motion", "from", "file",
                 "trim", "note");
    ClipReader clip = {.reader = reader,
                       .clip = {.name = wu_read_name(reader, place, place.key),
                                .loop = wu_json_bool(wu_json_member(place, "loop"), false),
                                .in_step = wu_json_bool(wu_json_member(place, "in_step"), false),
                                .opacity = {.channel = OPACITY, .ease = WU_EASE_LINEAR}}};
    if (!wu_read_borrowed(reader, place, model, &clip.clip))
        clip.clip.length = wu_json_float(wu_json_required(place, "length"), 1, 0.001f, WU_MAX_CLIP_SECONDS);
    read_tracks(&clip, wu_json_member(place, "parts"));
    WuJson opacity = wu_json_member(place, "opacity");
    if (wu_json_present(opacity)) read_keys(&clip, opacity, &clip.clip.opacity);
    wu_read_cues(reader, wu_json_member(place, "cues"), &clip.clip);
    read_root_motion(&clip, wu_json_member(place, "root_motion"));
    free(clip.tracks.items);
    return clip.clip;
}

/* The file's clips take the place of the model's, unless it has none. */
void wu_read_clips(WuPrefabReader *reader, WuJson clips) {
    WuPrefabBuilder *builder = reader->builder;
    uint32_t imported = builder->clips.count, count = wu_json_member_count(clips, WU_MAX_CLIPS);
    if (!count || !wu_read_had_memory(clips, wu_list_room(&builder->clips, count))) return;
    WuPrefab model = {.clips = builder->clips.items, .clip_count = imported};
    for (WuJson clip = {0}; wu_json_next_member(clips, &clip);)
        builder->clips.items[builder->clips.count++] = read_clip(reader, clip, &model);
    builder->clips.count -= imported;
    memmove(builder->clips.items, builder->clips.items + imported, builder->clips.count * sizeof(WuClip));
}
