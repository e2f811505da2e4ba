/* A stranger's model in the place of a prefab: it answers to the prefab's names for clips and parts. */
#include "reader.h"

#include <ctype.h>
#include <string.h>

/* A name's first word, and the words to look for in the model's names, the best first. A clip that is not here
 * and has no namesake moves nothing, which is right for a layer such as a flinch. */
static const char *const synonyms[][8] = {
    {"idle", "stand", "static"},
    {"walk", "move", "run", "sprint", "idle"},
    {"run", "sprint", "walk", "move", "idle"},
    {"jump", "fall", "idle"},
    {"attack", "slash", "melee", "punch", "kick", "idle"},
    {"die", "death", "dead", "fall", "idle"},
    {"talk", "wave", "yes", "idle"},
    {"cheer", "dance", "wave", "idle"},
    {"torso", "chest", "spine", "body"},
    {"chest", "torso", "spine", "body"},
    {"hand", "palm", "arm"},
};

/* Whether `word` is in `name`, in any case, from the start of one of its words. */
static bool has_word(const char *name, const char *word, size_t length) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        bool starts =
            at == (const unsigned char *)name || !isalpha(at[-1]) || (isupper(*at) && islower(at[-1]));
        size_t same = 0;
        while (same < length && tolower(at[same]) == tolower((unsigned char)word[same])) same++;
        if (starts && same == length) return true;
    }
    return false;
}

/* Lower is better, and UINT32_MAX is no likeness. Of equal words the shorter name wins: "Walk", not "WalkJump".
 */
static uint32_t unlikeness(const char *wanted, const char *name) {
    size_t stem = strlen(wanted), length = strlen(name);
    if (has_word(name, wanted, stem)) return (uint32_t)length;
    while (stem > 1 && isdigit((unsigned char)wanted[stem - 1])) stem--;
    if (has_word(name, wanted, stem)) return (uint32_t)(WU_PREFAB_NAME_SIZE + length);
    for (size_t row = 0; row < WU_COUNT(synonyms); row++) {
        if (strlen(synonyms[row][0]) != stem || strncmp(synonyms[row][0], wanted, stem) != 0) continue;
        for (size_t i = 1; synonyms[row][i]; i++)
            if (has_word(name, synonyms[row][i], strlen(synonyms[row][i])))
                return (uint32_t)((i + 1) * WU_PREFAB_NAME_SIZE + length);
    }
    return UINT32_MAX;
}

static const WuClip *likest_clip(const WuClip *clips, uint32_t count, const char *wanted) {
    const WuClip *best = NULL;
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t score = unlikeness(wanted, clips[i].name);
        if (score < least) best = &clips[i];
        if (score < least) least = score;
    }
    return best;
}

static bool take_track(WuPrefabBuilder *builder, const WuTrack *role, WuTrack *track) {
    WuKeyframe *keys = wu_builder_allocate(builder, role->key_count, sizeof *keys);
    *track = *role;
    track->keys = keys;
    for (uint32_t i = 0; keys && i < role->key_count; i++) keys[i] = role->keys[i];
    return keys != NULL;
}

/* A loop keeps the model's own pace, unless the game depends on it by its cues or root motion. */
static bool take_clip(WuPrefabBuilder *builder, const WuClip *role, const WuClip *source, WuClip *clip) {
    WuClipCue *cues = wu_builder_allocate(builder, role->cue_count, sizeof *cues);
    bool timed = !role->loop || role->cue_count || role->travel.key_count || role->turn.key_count;
    *clip = (WuClip){.name = wu_builder_name(builder, role->name),
                     .length = source && !timed ? source->length : role->length,
                     .loop = role->loop,
                     .in_step = role->in_step,
                     .cues = cues,
                     .cue_count = role->cue_count};
    for (uint32_t i = 0; cues && i < role->cue_count; i++) {
        cues[i] =
            (WuClipCue){wu_builder_name(builder, role->cues[i].name), role->cues[i].time, role->cues[i].length};
        if (!cues[i].name) return false;
    }
    return cues && clip->name && take_track(builder, &role->travel, &clip->travel) &&
           take_track(builder, &role->turn, &clip->turn) && (!source || wu_clip_borrow(builder, clip, source));
}

static bool take_clips(WuPrefabBuilder *builder, const WuPrefab *original) {
    uint32_t imported = builder->clips.count;
    if (!wu_list_room(&builder->clips, original->clip_count + 1)) return false;
    WuClip *clips = builder->clips.items;
    for (uint32_t i = 0; i < original->clip_count; i++)
        if (!take_clip(builder, &original->clips[i], likest_clip(clips, imported, original->clips[i].name),
                       &clips[imported + i]))
            return false;
    builder->clips.count = original->clip_count;
    memmove(clips, clips + imported, original->clip_count * sizeof *clips);
    return true;
}

/* 0 if none is like it. Of a left and a right, the one on the original's side. */
static uint32_t likest_joint(const WuPrefabBuilder *builder, uint32_t count, const WuPrefab *original,
                             const char *wanted, WuVec3 place) {
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t score = unlikeness(wanted, builder->joints[i].name), rank = score / WU_PREFAB_NAME_SIZE;
        float cost = (float)rank * 1000 + wu_distance(builder->at_rest[i].origin, place);
        if (score == UINT32_MAX || cost >= least || wu_prefab_joint(original, builder->joints[i].name) > 0)
            continue;
        best = i;
        least = cost;
    }
    return best;
}

/* A part that the model has nothing like stays where the original had it. */
static bool take_joints(WuPrefabBuilder *builder, const WuPrefab *original) {
    uint32_t imported = builder->first_skin;
    for (const WuJoint *role = original->joints + 1; role < original->joints + original->joint_count; role++) {
        if (wu_prefab_joint(&builder->prefab, role->name) > 0) continue;
        WuJoint joint = {wu_builder_name(builder, role->name),
                         0,
                         wu_matrix_inverse(&role->unbind),
                         builder->joints[0].rest,
                         wu_identity,
                         false};
        if (!joint.name) return false;
        uint32_t likest = likest_joint(builder, imported, original, role->name, joint.frame.origin);
        if (likest) builder->joints[likest].name = joint.name;
        else wu_builder_add_joint(builder, joint);
    }
    return true;
}

bool wu_model_stand_in(WuPrefabBuilder *builder, const WuPrefab *original) {
    return take_clips(builder, original) && take_joints(builder, original);
}
