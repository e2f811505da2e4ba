/* Sound. The world decides what is heard and how loud, and a mixer follows; nothing comes back from it.
 *
 *     wu_use_table(cx, WuSoundRow, "tables/sounds");           optional: each sound's group, level and limits
 *     wu_play_sound(cx, "sounds/level_up");
 *     wu_play_sound(cx, "sounds/squeak", .entity = cx->self);
 *     wu_play_sound_at(cx, place, "sounds/pop", .decibels = -6);
 *     wu_loop_sound(cx, "sounds/engine", .entity = cx->self);   until the scope ends
 *     wu_play_music(cx, "music/battle");                        the same, in place of other music
 *
 * Sounds, fades and gaps run in real time, whatever the time scale and through a pause. */
#ifndef WINDUP_SOUND_H
#define WINDUP_SOUND_H

#include <windup/table.h>

WU_EXTERN_C_BEGIN

/* Of all groups together. */
#define WU_MAX_VOICES 64
#define WU_MAX_SOUND_GROUPS 16
#define WU_SOUND_GROUP_SIZE 24
/* This many decibels, or fewer, is silence. */
#define WU_SILENCE (-80.0f)

/* The groups that every world has: 32 voices, with loops silent during a pause; and 4 voices. */
#define WU_EFFECTS "effects"
#define WU_MUSIC "music"

typedef struct WuSoundGroup {
    const char *name;
    uint32_t voices;
    bool pauses; /* Its loops are silent while game time stands still. */
} WuSoundGroup;

/* Adds a group for the life of the world, or changes one. False past a limit above. */
#define wu_sound_group(cx, ...) wu_define_sound_group(cx, &(WuSoundGroup){.name = __VA_ARGS__})
bool wu_define_sound_group(WuContext *cx, const WuSoundGroup *group);

/* A group's volume, from WU_SILENCE to 0 dB, is the setting "volume.GROUP", and its mute is "mute.GROUP". A
 * NULL group means all sound, whose settings are "volume" and "mute". An unknown group is an error. */
float wu_volume(WuContext *cx, const char *group);
bool wu_set_volume(WuContext *cx, const char *group, float decibels);
bool wu_muted(WuContext *cx, const char *group);
bool wu_set_muted(WuContext *cx, const char *group, bool muted);

/* The same volume for a slider from 0 to 1, spaced as the ear hears it: a half is half as loud, or -10 dB. */
float wu_loudness(WuContext *cx, const char *group);
bool wu_set_loudness(WuContext *cx, const char *group, float share);

/* Turns a group down by `decibels`, 0 or below, for as long as the scope lasts. Of several, the lowest rules.
 */
bool wu_duck(WuContext *cx, const char *group, float decibels);

/* How a sound always plays. A table of these also loads its sounds ahead of use. Every column but `id` may be
 * left out, and a sound with no row gets the defaults. */
WU_DECLARE_ROW(WuSoundRow, {
    char id[WU_ADDRESS_SIZE];        /* The sound's address. */
    char group[WU_SOUND_GROUP_SIZE]; /* effects */
    float decibels;                  /* 0 */
    int priority;                    /* 0. In a full group, a sound takes the voice of one no higher. */
    int cap;                         /* 4 at once; one more replaces the oldest. */
    float gap;                       /* 0.03 seconds, within which it doesn't start again. */
    float variation;                 /* 0 semitones either way, different each time. */
    float range;                     /* 12 metres from the camera's target at full level, then quieter. */
    float duck;                      /* 0 decibels, or below, that the music goes down by while it plays. */
    float loop_start, loop_end;      /* Seconds. 0 leaves each as the file has it. */
});

WU_HANDLE(WuSoundLoop);

typedef struct WuSound {
    const char *address;
    const char *group; /* In place of its row's. */
    float decibels;    /* Added to its row's. */
    float semitones;   /* Up or down, by 24 at most. */
    float fade_in;
    float fade_out;  /* Of a loop, from when it ends. */
    WuEntity entity; /* It comes from this entity, and stays where that was last. */
    WuVec3 position; /* Or from here, if `placed`. With neither it comes from everywhere. */
    bool placed;
    float duck;       /* Added to its row's. */
    WuSoundLoop with; /* Makes a loop a layer of that one: in step with it, and heard only while it is. */
} WuSound;

/* Plays a sound once, to its end, whatever becomes of the scope. False only for bad arguments (an error): the
 * game isn't told whether a voice was free. A missing file is logged as any asset is. */
#define wu_play_sound(cx, ...) wu_start_sound(cx, &(WuSound){.address = __VA_ARGS__})
#define wu_play_sound_at(cx, place, ...) \
    wu_start_sound(cx, &(WuSound){.position = (place), .placed = true, .address = __VA_ARGS__})
bool wu_start_sound(WuContext *cx, const WuSound *sound);

/* Repeats a sound for as long as the scope lasts. With no voice free, it waits for one. */
#define wu_loop_sound(cx, ...) wu_start_loop(cx, &(WuSound){.address = __VA_ARGS__})
WuSoundLoop wu_start_loop(WuContext *cx, const WuSound *sound);
/* A loop in the group WU_MUSIC, of which only the newest is heard. Pieces cross-fade, over the new one's
 * `fade_in`, or else over a second. When its scope ends, the one before it goes on from where it was. A piece
 * that is already playing just goes on. */
#define wu_play_music(cx, ...) wu_start_music(cx, &(WuSound){.address = __VA_ARGS__})
WuSoundLoop wu_start_music(WuContext *cx, const WuSound *sound);
/* Takes a loop to `decibels` from the level that it began with. False if it has ended. */
bool wu_fade_loop(WuContext *cx, WuSoundLoop loop, float decibels, float seconds);
/* Ends it before its scope does. True the first time only. */
bool wu_loop_end(WuContext *cx, WuSoundLoop loop);

/* For a mixer: what should be sounding after this step. Start each id that is new, follow its gains, and stop
 * one that is no longer listed. */
typedef struct WuVoice {
    uint32_t id;
    WuAsset asset;
    uint32_t age;      /* In ticks: 0 after the step in which it began. */
    float left, right; /* Amplitudes, with every volume, fade and distance counted in. */
    float speed;       /* 1 is as recorded. */
    bool loop;
    float loop_start, loop_end; /* As in its row. */
    uint32_t piece; /* If not 0, voices with the same one are layers: keep them at the same place. */
} WuVoice;
/* Fills `voices` and returns how many. */
uint32_t wu_voices(const WuWorld *world, WuVoice voices[WU_MAX_VOICES]);

/* A sound, as a loader gives it. Answered with NULL, a sound counts as one second long. */
typedef struct WuSoundInfo {
    float seconds;
} WuSoundInfo;

WU_EXTERN_C_END

#endif
