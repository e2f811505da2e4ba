/* What the files of this folder share. */
#ifndef WU_SOUND_STATE_H
#define WU_SOUND_STATE_H

#include "kernel/node.h"
#include "sound/sound.h"
#include <windup/sound.h>

/* The most that a row, a request or a fade may raise a sound. */
#define WU_MOST_DECIBELS 24
/* In seconds: later than any file lasts. */
#define WU_LATEST_LOOP_POINT 86400

typedef struct WuGroupState {
    char name[WU_SOUND_GROUP_SIZE];
    uint32_t voices;
    bool pauses;
    float gain; /* From the settings. */
    float cut;  /* The share of its level that wu_duck takes at present. */
} WuGroupState;

enum { WU_MUSIC_GROUP = 1 };

/* These numbers are in saves. */
typedef enum WuSoundRole { WU_PLAIN_SOUND, WU_MUSIC_LEADER, WU_LAYER } WuSoundRole;

/* A request and its row, worked out. */
typedef struct WuSoundCue {
    /* What the row is combined with, kept because a loop may outlast its row. */
    struct {
        int group; /* -1 for the row's. */
        float decibels, semitones, duck;
        float variation; /* From -1 to 1: its share of the row's. */
    } asked;
    WuAsset asset;
    uint32_t group, cap;
    uint32_t gap, fade_in, fade_out; /* In ticks. */
    int priority;
    float gain, speed, range;
    float music_cut; /* The share of the music's level that it takes. */
    float loop_start, loop_end;
    WuSoundRole role;
    uint32_t piece; /* As WuVoice.piece. Of two pieces of music, the newer has the higher. */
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
    WuFade cross; /* Between pieces of music. Its gain is a sine, so that two together keep their power. */
    bool begun;   /* Until its asset is ready, `heard.age` counts the wait. */
    struct WuLoopState *loop; /* NULL for a one-shot, and for a loop that has ended and is fading out. */
} WuVoiceState;

typedef struct WuLoopState {
    WuSoundCue cue;
    float level;
    uint32_t place; /* In WuSounds.loops. */
    uint32_t node;
    WuVoiceState *voice;
    /* For music and layers. */
    WuSoundLoop leader;
    bool waiting; /* It isn't to be heard at present. */
    uint32_t cross_in, resume_age;
} WuLoopState;

typedef struct WuDuck {
    uint32_t node, group;
    float cut;
} WuDuck;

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
    uint32_t last_piece;
    bool music_changed; /* Since the last step. */

    WU_ARRAY(WuDuck) ducks;
    float music_cut; /* By sounds, at present. */
    bool ducked;     /* Some cut may be above 0. */
    uint8_t loop_class, duck_class;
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
/* NULL if it has ended. */
WuLoopState *wu_loop_find(const WuWorld *world, WuSoundLoop loop);
/* A table has arrived or changed. Music often starts before its row is there. */
void wu_loops_read_rows(WuContext *cx);
/* Lets a few of the loops that have no voice try for one. */
void wu_loops_retry(WuSounds *sounds);

/* Acts on the music and layers that have begun or ended. */
void wu_music_choose(WuWorld *world);
/* Lets a loop's voice fade out without it, over `ticks`, or if that is 0 over a second. */
void wu_music_leave(WuSounds *sounds, WuLoopState *loop, uint32_t ticks);

void wu_ducks_create(WuWorld *world);
void wu_ducks_step(WuSounds *sounds);
float wu_ducked_gain(const WuSounds *sounds, const WuSoundCue *cue);

#endif
