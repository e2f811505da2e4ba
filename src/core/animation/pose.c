/* Clips to joint matrices. */
#include "animation/pose.h"

#include <string.h>

const WuClip *wu_prefab_clip(const WuPrefab *prefab, const char *name) {
    for (uint32_t i = 0; prefab && name && i < prefab->clip_count; i++)
        if (strcmp(prefab->clips[i].name, name) == 0) return &prefab->clips[i];
    return NULL;
}

/* Which copy of `joint` a name such as "arm.2" asks for, or 0. */
static uint32_t copy_number(const char *name, const char *joint) {
    size_t length = strlen(joint);
    if (strncmp(name, joint, length) != 0 || name[length] != '.') return 0;
    uint32_t number = 0;
    for (name += length + 1; *name >= '0' && *name <= '9' && number <= WU_MAX_JOINTS; name++)
        number = number * 10 + (uint32_t)(*name - '0');
    return *name ? 0 : number;
}

int wu_prefab_joint(const WuPrefab *prefab, const char *name) {
    if (!prefab || !name) return -1;
    for (uint32_t i = 1; i < prefab->joint_count; i++)
        if (strcmp(prefab->joints[i].name, name) == 0) return (int)i;
    for (uint32_t i = 1, seen = 0; i < prefab->joint_count; i++) {
        uint32_t wanted = copy_number(name, prefab->joints[i].name);
        if (wanted && ++seen == wanted) return (int)i;
    }
    return -1;
}

/* The keys on either side of a time, and the eased share of the second. */
typedef struct Span {
    const float *from, *to;
    float share;
} Span;

static uint32_t keys_up_to(const WuTrack *track, float time) {
    uint32_t low = 0, high = track->key_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (track->keys[middle].time <= time) low = middle + 1;
        else high = middle;
    }
    return low;
}

static Span span_at(const WuTrack *track, WuClipSample sample) {
    const WuClip *clip = sample.clip;
    float time = sample.time - track->delay;
    if (clip->loop) time -= floorf(time / clip->length) * clip->length;
    uint32_t passed = keys_up_to(track, time), last = track->key_count - 1;
    if (!clip->loop && (passed == 0 || passed > last)) {
        const float *held = track->keys[passed ? last : 0].value;
        return (Span){held, held, 0};
    }
    const WuKeyframe *from = &track->keys[passed ? passed - 1 : last];
    const WuKeyframe *to = &track->keys[passed > last ? 0 : passed];
    float start = from->time - (passed ? 0 : clip->length), end = to->time + (passed > last ? clip->length : 0);
    float share = end > start ? wu_ease(track->ease, (time - start) / (end - start)) : 0;
    return (Span){from->value, to->value, share};
}

static WuVec3 span_vector(Span span) {
    return wu_mix(wu_vec3(span.from[0], span.from[1], span.from[2]),
                  wu_vec3(span.to[0], span.to[1], span.to[2]), span.share);
}

static WuQuaternion span_rotation(Span span, WuChannel channel) {
    if (channel == WU_CHANNEL_ANGLES) return wu_quaternion_from_angles(span_vector(span));
    return wu_quaternion_mix((WuQuaternion){span.from[0], span.from[1], span.from[2], span.from[3]},
                             (WuQuaternion){span.to[0], span.to[1], span.to[2], span.to[3]}, span.share);
}

static bool is_within(const WuPrefab *prefab, uint32_t joint, uint32_t top) {
    while (top && joint > top) joint = prefab->joints[joint].parent;
    return !top || joint == top;
}

/* Moves each channel that the clip has keys for, at or below the joint `top`, by the sample's share. */
static void apply_clip(const WuPrefab *prefab, WuClipSample sample, uint32_t top, WuTransform *locals) {
    for (uint32_t i = 0; sample.clip && i < sample.clip->track_count; i++) {
        const WuTrack *track = &sample.clip->tracks[i];
        if (!track->key_count || track->joint >= prefab->joint_count || !is_within(prefab, track->joint, top))
            continue;
        WuTransform *local = &locals[track->joint];
        Span span = span_at(track, sample);
        if (track->channel == WU_CHANNEL_POSITION)
            local->position = wu_mix(local->position, span_vector(span), sample.share);
        else if (track->channel == WU_CHANNEL_SCALE)
            local->scale = wu_mix(local->scale, span_vector(span), sample.share);
        else
            local->rotation =
                wu_quaternion_mix(local->rotation, span_rotation(span, track->channel), sample.share);
    }
}

/* Does `inner`, then `outer`. */
static WuQuaternion turned_by(WuQuaternion outer, WuQuaternion inner) {
    WuVec3 a = {outer.x, outer.y, outer.z}, b = {inner.x, inner.y, inner.z};
    WuVec3 axis = wu_along(wu_along(wu_cross(a, b), a, inner.w), b, outer.w);
    return (WuQuaternion){axis.x, axis.y, axis.z, outer.w * inner.w - wu_dot(a, b)};
}

static float ratio(float value, float rest) { return rest != 0 ? value / rest : 1; }

/* Adds the sample's share of how far it is from the rest pose, at or below the joint `top`. */
static void add_clip(const WuPrefab *prefab, WuClipSample sample, uint32_t top, WuTransform *locals) {
    WuTransform alone[WU_MAX_JOINTS];
    for (uint32_t i = 0; i < prefab->joint_count; i++) alone[i] = prefab->joints[i].rest;
    apply_clip(prefab, sample, top, alone);
    for (uint32_t i = top; i < prefab->joint_count; i++) {
        const WuTransform *rest = &prefab->joints[i].rest;
        WuQuaternion undo = {-rest->rotation.x, -rest->rotation.y, -rest->rotation.z, rest->rotation.w};
        WuVec3 scale = {ratio(alone[i].scale.x, rest->scale.x), ratio(alone[i].scale.y, rest->scale.y),
                        ratio(alone[i].scale.z, rest->scale.z)};
        locals[i].position = wu_add(locals[i].position, wu_subtract(alone[i].position, rest->position));
        locals[i].rotation = turned_by(turned_by(alone[i].rotation, undo), locals[i].rotation);
        locals[i].scale = wu_scaled(locals[i].scale, scale);
    }
}

static void sample_whole(const WuPrefab *prefab, WuClipSample sample, WuTransform *locals) {
    for (uint32_t i = 0; i < prefab->joint_count; i++) locals[i] = prefab->joints[i].rest;
    sample.share = 1;
    apply_clip(prefab, sample, 0, locals);
}

static void mix_whole(const WuPrefab *prefab, WuClipSample sample, WuTransform *locals) {
    if (!(sample.share > 0)) return;
    WuTransform others[WU_MAX_JOINTS];
    sample_whole(prefab, sample, others);
    for (uint32_t i = 0; i < prefab->joint_count; i++) {
        locals[i].position = wu_mix(locals[i].position, others[i].position, sample.share);
        locals[i].rotation = wu_quaternion_mix(locals[i].rotation, others[i].rotation, sample.share);
        locals[i].scale = wu_mix(locals[i].scale, others[i].scale, sample.share);
    }
}

static void mix_more(const WuPrefab *prefab, const WuAnimation *animation, bool layers, WuTransform *locals) {
    for (uint32_t i = 0; i < animation->more_count && i < WU_COUNT(animation->more); i++) {
        const WuMixedClip *more = &animation->more[i];
        if (more->clip >= prefab->clip_count || (more->mixing != WU_MIX_BLEND) != layers) continue;
        WuClipSample sample = {&prefab->clips[more->clip], more->time, (float)more->share / 255};
        if (more->mixing == WU_MIX_BLEND) mix_whole(prefab, sample, locals);
        else if (more->mixing == WU_MIX_LAYER) apply_clip(prefab, sample, more->joint, locals);
        else add_clip(prefab, sample, more->joint, locals);
    }
}

void wu_prefab_pose(const WuPrefab *prefab, const WuAnimation *animation, WuMatrix *joints) {
    if (prefab->joint_count > WU_MAX_JOINTS) return;
    WuTransform locals[WU_MAX_JOINTS];
    sample_whole(prefab, animation->main, locals);
    mix_whole(prefab, animation->blend, locals);
    mix_more(prefab, animation, false, locals);
    mix_whole(prefab, animation->fading, locals);
    if (animation->layer.share > 0) apply_clip(prefab, animation->layer, animation->layer_joint, locals);
    mix_more(prefab, animation, true, locals);
    for (uint32_t i = 0; i < prefab->joint_count; i++) {
        WuMatrix local = wu_matrix_from_transform(&locals[i]);
        local = wu_matrix_multiply(&prefab->joints[i].frame, &local);
        joints[i] = i ? wu_matrix_multiply(&joints[prefab->joints[i].parent], &local) : local;
    }
}

float wu_clip_opacity(WuClipSample sample) {
    if (!sample.clip || !sample.clip->opacity.key_count) return 1;
    return wu_clamp(span_vector(span_at(&sample.clip->opacity, sample)).x, 0, 1);
}

WuVec3 wu_track_value(const WuTrack *track, float time) {
    static const WuClip held = {.length = 1};
    return track->key_count ? span_vector(span_at(track, (WuClipSample){&held, time, 1})) : wu_vec3(0, 0, 0);
}

WuMatrix wu_joint_socket(const WuPrefab *prefab, const WuAnimation *animation, uint32_t joint) {
    if (joint >= prefab->joint_count || prefab->joint_count > WU_MAX_JOINTS) return wu_identity;
    WuMatrix joints[WU_MAX_JOINTS];
    wu_prefab_pose(prefab, animation, joints);
    const WuMatrix *unbind = &prefab->joints[joint].unbind;
    float scale = wu_matrix_scale(unbind), mirror = wu_matrix_determinant(unbind) < 0 ? -scale : scale;
    return (WuMatrix){wu_times(joints[joint].x, mirror), wu_times(joints[joint].y, scale),
                      wu_times(joints[joint].z, scale), joints[joint].origin};
}
