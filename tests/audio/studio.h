/* A world played through SDL's disk driver, with the audio thread held in step so that the capture is exact. */
#ifndef TESTS_AUDIO_STUDIO_H
#define TESTS_AUDIO_STUDIO_H

#include "audio/audio.h"
#include "audio/mixer.h"
#include "support/scratch.h"
#include "support/world.h"

#define TOYBOX_ASSETS SOURCE_DIR "/games/toybox/assets"

extern WuCatalog *catalog;
extern WuAudio *audio;

/* Opens a world on a folder of assets and the game's sounds, and an audio device that writes to `device`. */
void open_studio(const char *folder, const char *device);
void close_studio(void);
/* Steps the world and updates the audio. */
void play(int ticks);

typedef struct Take {
    const WuAudioFrame *frames;
    size_t count;
} Take;

/* The same, and gives what was mixed meanwhile. Load every sound before the first take: from then on SDL's
 * audio lock is held. */
Take record(int ticks);
float peak_of(Take take);
float decibels_of(Take take);
float hertz_of(Take take);
/* The largest jump from one frame to the next: a click, if it stands out. */
float steepest_of(Take take);
/* Writes a mono 16-bit sine into the scratch folder. */
void put_tone(const char *name, int rate, float seconds, float hertz, float amplitude);

#endif
