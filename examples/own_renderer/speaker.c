/* A mixer of our own. As an entity's address names a sprite here, a sound's names a few notes. */
#include "paint.h"

#include <string.h>

enum { RATE = 48000, TICK_FRAMES = RATE / WU_TICKS_PER_SECOND };

typedef struct Blip {
    const char *address;
    float seconds; /* Of each note. */
    float level;
    float hertz[4];
} Blip;

static const Blip blips[] = {
    {"shot", 0.03f, 0.05f, {700, 520}},           {"pop", 0.05f, 0.12f, {988, 1319}},
    {"build", 0.07f, 0.16f, {392, 523, 659}},     {"munch", 0.07f, 0.3f, {180, 140, 170, 110}},
    {"wave", 0.12f, 0.16f, {330, 330, 440, 440}},
};

static float sample_of(const Blip *blip, float seconds) {
    float notes = seconds / blip->seconds, within = notes - floorf(notes);
    if ((size_t)notes >= WU_COUNT(blip->hertz)) return 0;
    float swell = wu_min(within * 20, 1) * (1 - within);
    return blip->level * swell * wu_sin(2 * WU_PI * blip->hertz[(int)notes] * seconds);
}

SDL_AudioDeviceID open_speaker(void) {
    SDL_AudioSpec format = {.freq = RATE, .format = AUDIO_F32SYS, .channels = 2, .samples = 1024};
    SDL_AudioDeviceID speaker =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0) : 0;
    SDL_PauseAudioDevice(speaker, 0);
    return speaker;
}

void sound_world(SDL_AudioDeviceID speaker, const WuWorld *world) {
    float frames[TICK_FRAMES][2] = {{0}};
    /* A few ticks of silence ahead keep the device fed through a slow frame. Many more would be heard as lag.
     */
    if (!speaker || SDL_GetQueuedAudioSize(speaker) > 8 * sizeof frames) return;
    for (int ticks = SDL_GetQueuedAudioSize(speaker) ? 0 : 3; ticks; ticks--)
        SDL_QueueAudio(speaker, frames, sizeof frames);
    WuVoice voices[WU_MAX_VOICES];
    for (const WuVoice *voice = voices, *end = voices + wu_voices(world, voices); voice < end; voice++) {
        for (const Blip *blip = blips; blip < blips + WU_COUNT(blips); blip++) {
            if (strcmp(blip->address, wu_asset_address(world, voice->asset)) != 0) continue;
            for (uint32_t i = 0; i < TICK_FRAMES; i++) {
                float sample = sample_of(blip, (float)(voice->age * TICK_FRAMES + i) / RATE * voice->speed);
                frames[i][0] += sample * voice->left;
                frames[i][1] += sample * voice->right;
            }
        }
    }
    SDL_QueueAudio(speaker, frames, sizeof frames);
}
