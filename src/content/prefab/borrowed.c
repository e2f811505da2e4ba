/* Clips that a prefab takes from a model: its own or another file's, trimmed and stretched. */
#include "reader.h"

#include <string.h>

/* What the track has at a time, as a key. A model's tracks are linear or stepped. */
static WuKeyframe key_at(const WuTrack *track, float time) {
    const WuKeyframe *from = track->keys, *last = track->keys + track->key_count - 1;
    while (from < last && from[1].time <= time) from++;
    WuKeyframe key = *from;
    key.time = time;
    if (from == last || time <= from->time || track->ease == WU_EASE_STEP) return key;
    const float *a = from->value, *b = from[1].value, share = (time - from->time) / (from[1].time - from->time);
    if (track->channel != WU_CHANNEL_ROTATION)
        return (WuKeyframe){
            time, {wu_lerp(a[0], b[0], share), wu_lerp(a[1], b[1], share), wu_lerp(a[2], b[2], share)}};
    WuQuaternion turn = wu_quaternion_mix((WuQuaternion){a[0], a[1], a[2], a[3]},
                                          (WuQuaternion){b[0], b[1], b[2], b[3]}, share);
    return (WuKeyframe){time, {turn.x, turn.y, turn.z, turn.w}};
}

/* Makes the track's keys from `start` to `end` last `length`. */
static bool retime(WuPrefabBuilder *builder, WuTrack *track, float start, float end, float length) {
    if (track->key_count < 2) return true;
    uint32_t count = 0;
    for (uint32_t k = 0; k < track->key_count; k++)
        count += track->keys[k].time > start && track->keys[k].time < end;
    WuKeyframe *keys = (builder->key_count += count + 2) <= WU_MAX_PREFAB_KEYS
                           ? wu_builder_allocate(builder, count + 2, sizeof *keys)
                           : NULL;
    if (!keys) return false;
    count = 0;
    keys[count++] = key_at(track, start);
    for (uint32_t k = 0; k < track->key_count; k++)
        if (track->keys[k].time > start && track->keys[k].time < end) keys[count++] = track->keys[k];
    keys[count++] = key_at(track, end);
    for (uint32_t k = 0; k < count; k++) keys[k].time = (keys[k].time - start) / (end - start) * length;
    track->keys = keys;
    track->key_count = count;
    return true;
}

static bool take_tracks(WuPrefabBuilder *builder, WuClip *clip, const WuClip *source, float start, float end) {
    WuTrack *tracks = wu_builder_allocate(builder, source->track_count, sizeof *tracks);
    if (!tracks) return false;
    bool whole = start == 0 && end == source->length && clip->length == end;
    for (uint32_t t = 0; t < source->track_count; t++) {
        tracks[t] = source->tracks[t];
        if (!whole && !retime(builder, &tracks[t], start, end, clip->length)) return false;
    }
    clip->tracks = tracks;
    clip->track_count = source->track_count;
    return true;
}

bool wu_clip_borrow(WuPrefabBuilder *builder, WuClip *clip, const WuClip *source) {
    return take_tracks(builder, clip, source, 0, source->length);
}

/* With no name, a file's only clip. */
static const WuClip *find_clip(WuJson place, const WuPrefab *clips) {
    WuJson from = wu_json_member(place, "from");
    const char *name = wu_json_text(from, NULL, SIZE_MAX), *names[WU_MAX_CLIPS];
    if (!clips->clip_count) return wu_json_fail(place, "there is no model with clips to take this from"), NULL;
    const WuClip *source = !name && clips->clip_count == 1 ? clips->clips : wu_prefab_clip(clips, name);
    if (source) return source;
    for (uint32_t i = 0; clips->clips && i < clips->clip_count; i++) names[i] = clips->clips[i].name;
    if (name) wu_read_unknown(from, "clip of the model", name, names, clips->clip_count);
    else wu_json_fail(place, "the file has %u clips, and \"from\" must name one", (unsigned)clips->clip_count);
    return NULL;
}

/* Another file's nodes are matched to the prefab's joints by name. */
static WuClip match_joints(WuPrefabReader *reader, WuJson file, const WuModel *other, const WuClip *source) {
    WuPrefabBuilder *builder = reader->builder;
    WuTrack *tracks = wu_builder_allocate(builder, source->track_count, sizeof *tracks);
    WuClip clip = {.length = source->length, .tracks = tracks};
    const char *lacking = NULL;
    if (!wu_read_had_memory(file, tracks) || !tracks) return clip;
    for (const WuTrack *track = source->tracks; track < source->tracks + source->track_count; track++) {
        const char *name = other->nodes.items[track->joint].name;
        uint32_t joint = 1;
        while (joint < builder->prefab.joint_count &&
               strncmp(builder->joints[joint].name, name, WU_PREFAB_NAME_SIZE - 1) != 0)
            joint++;
        if (name[0] && joint < builder->prefab.joint_count) {
            tracks[clip.track_count] = *track;
            tracks[clip.track_count++].joint = joint;
        } else if (!lacking) {
            lacking = name;
        }
    }
    if (lacking && !clip.track_count)
        wu_json_fail(file, "the clip moves only nodes that this prefab lacks, such as \"%.64s\"", lacking);
    else if (lacking)
        wu_builder_warn(builder, "the clips of %s move nodes that %s lacks, such as \"%.64s\"", other->path,
                        file.file->path, lacking);
    return clip;
}

bool wu_read_borrowed(WuPrefabReader *reader, WuJson place, const WuPrefab *own, WuClip *clip) {
    WuJson file = wu_json_member(place, "file"), trim = wu_json_member(place, "trim");
    if (!file.value && !wu_json_member(place, "from").value) {
        if (trim.value) wu_json_fail(trim, "only a clip \"from\" a model can be trimmed");
        return false;
    }
    const WuModel *other = wu_read_model_file(reader, file);
    const WuClip *found = find_clip(
        place, other ? &(WuPrefab){.clips = other->clips.items, .clip_count = other->clips.count} : own);
    if (!found || !wu_json_ok(place)) return false;
    WuClip source = other ? match_joints(reader, file, other, found) : *found;
    /* A length that was copied from a list may have been rounded up. */
    WuVec2 span = wu_json_vec2(trim, (WuVec2){0, source.length}, 0, WU_MAX_CLIP_SECONDS);
    if (span.y > source.length + 0.01f || wu_min(span.y, source.length) - span.x < WU_SHORTEST_MODEL_CLIP)
        wu_json_fail(trim, "this is a start and a later end, in seconds within the clip's %g",
                     (double)source.length);
    span.y = wu_min(span.y, source.length);
    clip->length = wu_json_float(wu_json_member(place, "length"), span.y - span.x, 0.001f, WU_MAX_CLIP_SECONDS);
    if (wu_json_ok(place) && !take_tracks(reader->builder, clip, &source, span.x, span.y))
        wu_json_fail(place, "too many keys, or out of memory");
    return true;
}
