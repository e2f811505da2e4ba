/* What the files of this folder share. */
#ifndef WU_SOUND_STATE_H
#define WU_SOUND_STATE_H

#include "kernel/node.h"
#include "sound/sound.h"
#include <windup/sound.h>

/* The most that a row, a request or a fade may raise a sound. */
#define WU_MOST_DECIBELS 24

typedef struct WuGroupState {
    char name[WU_SOUND_GROUP_SIZE];
    uint32_t voices;
    bool pauses;
    float gain; /* From the settings. */
} WuGroupState;

/* A request and its row, worked out. */
typedef struct WuSoundCue {
    /* What the row is combined with, kept because a loop may outlast its row. */
    struct {
        int group; /* -1 for the row's. */
        float decibels, semitones;
        float variation; /* From -1 to 1: its share of the row's. */
    } asked;
    WuAsset asset;
    uint32_t group, cap;
    uint32_t gap, fade_in, fade_out; /* In ticks. */
    int priority;
    float gain, speed, range;
    WuEntity entity;
    WuVec3 position;
    bool placed;
} WuSoundCue;

/* The gain of a fade is its level squared, which sounds even where a straight line would seem to drop late. */
typedef struct WuFade {
    float level, target;
    uint32_t ticks_left;
} WuFade;

typedef struct WuVoiceState {
    WuVoice heard; /* Free while its id is 0. */
    WuSoundCue cue;
    WuFade fade;
    bool begun;               /* Until its asset is ready, `heard.age` counts the wait. */
    struct WuLoopState *loop; /* NULL for a one-shot, and for a loop that has ended and is fading out. */
} WuVoiceState;

typedef struct WuLoopState {
    WuSoundCue cue;
    float level;
    uint32_t place; /* In WuSounds.loops. */
    uint32_t node;
    WuVoiceState *voice;
} WuLoopState;

typedef struct WuSoundHistory {
    bool kept;
    uint32_t next_tick; /* The end of its gap. */
    uint32_t voice;     /* The last one that it took. */
} WuSoundHistory;

typedef struct WuSounds {
    WuGroupState groups[WU_MAX_SOUND_GROUPS];
    uint32_t group_count;
    uint32_t revision; /* Of the settings that the gains are from. */
    bool gains_known;

    WuVoiceState voices[WU_MAX_VOICES];
    uint32_t busy; /* Voices with an id. */
    uint32_t last_id;
    WuRandom dice; /* Not the world's, so that editing a sound changes no game. */

    WU_ARRAY(WuSoundHistory) histories; /* By asset index. */
    WU_ARRAY(WuLoopState *) loops;
    uint32_t next_loop; /* Where the search for loops without a voice goes on. */
    uint8_t loop_class;
} WuSounds;

float wu_decibels_to_gain(float decibels);
void wu_sound_groups_create(WuSounds *sounds);
/* The group's index, or -1, which has then been reported. */
int wu_sound_group_find(WuContext *cx, const char *name);
void wu_sound_groups_follow_settings(WuContext *cx);

/* Keeps a sound loaded for the life of the world. Index 0, reported, on failure. */
WuAsset wu_sound_keep(WuContext *cx, const char *address);
/* False, reported, for bad arguments. */
bool wu_sound_check(WuContext *cx, const WuSound *sound);
bool wu_cue_make(WuContext *cx, const WuSound *sound, WuAsset asset, WuSoundCue *cue);
/* Works it out again from the row that there is now. False, reported, with no change, for an unknown group. */
bool wu_cue_read_row(WuContext *cx, WuSoundCue *cue);
/* Moves a cue to where its entity is. */
void wu_cue_follow(WuContext *cx, WuSoundCue *cue);

/* Gives a cue a voice, if one is free or may be taken. `loop` is NULL for a one-shot. */
WuVoiceState *wu_voice_claim(WuSounds *sounds, const WuSoundCue *cue, WuLoopState *loop);
void wu_voice_free(WuSounds *sounds, WuVoiceState *voice);

void wu_loops_create(WuWorld *world);
/* A table has arrived or changed. Music often starts before its row is there. */
void wu_loops_read_rows(WuContext *cx);
/* Lets a few of the loops that have no voice try for one. */
void wu_loops_retry(WuSounds *sounds);

#endif
