/* Root motion that is taken from a joint. The joint's way is sampled into the clip's `travel` and `turn`, and
 * the opposite goes on joint 0, so that the pose stays over the entity while the entity makes the way. */
#include "reader.h"

#define SAMPLES_A_SECOND 60
#define MOST_SAMPLES 4096

enum { TRAVEL, TURN, UNDO_TRAVEL, UNDO_TURN, TRACK_COUNT };

static WuMatrix joint_at(const WuPrefab *prefab, const WuClip *clip, uint32_t joint, float time) {
    WuMatrix joints[WU_MAX_JOINTS];
    /* A loop's very end is its start again. */
    float last = clip->loop ? clip->length * 0.999999f : clip->length;
    wu_prefab_pose(prefab, &(WuAnimation){.main = {clip, wu_min(time, last), 1}}, joints);
    return joints[joint];
}

/* How far about Y `now` has turned from `first`, whichever way the joint's own axes point. */
static float yaw_between(const WuMatrix *first, const WuMatrix *now) {
    WuMatrix undo = wu_matrix_inverse(first), change = wu_matrix_multiply(now, &undo);
    return wu_atan2(change.z.x - change.x.z, change.x.x + change.z.z);
}

static WuKeyframe key_of(float time, WuVec3 value) { return (WuKeyframe){time, {value.x, value.y, value.z}}; }

bool wu_take_root_motion(WuPrefabBuilder *builder, WuClip *clip, uint32_t joint, bool turns) {
    uint32_t count = 1 + (uint32_t)wu_clamp(ceilf(clip->length * SAMPLES_A_SECOND - 0.01f), 1, MOST_SAMPLES);
    if ((builder->key_count += TRACK_COUNT * count) > WU_MAX_PREFAB_KEYS) return false;
    WuTrack made[TRACK_COUNT], *tracks = wu_builder_allocate(builder, clip->track_count + 2, sizeof *tracks);
    WuKeyframe *keys[TRACK_COUNT];
    for (int i = 0; i < TRACK_COUNT; i++) {
        keys[i] = wu_builder_allocate(builder, count, sizeof **keys);
        if (!keys[i] || !tracks) return false;
        made[i] = (WuTrack){keys[i], count, .ease = WU_EASE_LINEAR,
                            .channel = i == TURN || i == UNDO_TURN ? WU_CHANNEL_ANGLES : WU_CHANNEL_POSITION};
    }

    WuMatrix first = joint_at(&builder->prefab, clip, joint, 0);
    float yaw = 0;
    for (uint32_t i = 0; i < count; i++) {
        float time = clip->length * ((float)i / (float)(count - 1));
        WuMatrix now = joint_at(&builder->prefab, clip, joint, time);
        if (turns) yaw += wu_wrap_angle(yaw_between(&first, &now) - yaw);
        WuVec3 way = wu_flat(wu_subtract(now.origin, wu_rotate(first.origin, yaw)));
        keys[TRAVEL][i] = key_of(time, way);
        keys[TURN][i] = key_of(time, wu_vec3(0, yaw, 0));
        keys[UNDO_TRAVEL][i] = key_of(time, wu_rotate(wu_times(way, -1), -yaw));
        keys[UNDO_TURN][i] = key_of(time, wu_vec3(0, -yaw, 0));
    }

    for (uint32_t i = 0; i < clip->track_count; i++) tracks[i] = clip->tracks[i];
    clip->tracks = tracks;
    clip->travel = made[TRAVEL];
    tracks[clip->track_count++] = made[UNDO_TRAVEL];
    if (!turns) return true;
    clip->turn = made[TURN];
    tracks[clip->track_count++] = made[UNDO_TURN];
    return true;
}
