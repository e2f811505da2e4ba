#include "studio.h"

#include <SDL.h>

WuCatalog *catalog;
WuAudio *audio;

static WuAudioFrame tape[30 * WU_MIX_RATE];
static size_t captured, due;
static SDL_sem *mixed, *wanted;
static bool closing;
static SDL_atomic_t capturing;

void open_studio(const char *folder, const char *device) {
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", device, 1);
    SDL_setenv("SDL_DISKAUDIODELAY", "1", 1);
    SDL_LogSetAllPriority(SDL_NUM_LOG_PRIORITIES);
    catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = folder, .extra_folder = BUILT_DIR}, NULL);
    cr_assert_not_null(catalog);
    open_world_with((WuWorldDefinition){.loader = wu_catalog_loader(catalog)});
    audio = wu_audio_open();
    cr_assert_not_null(audio);
}

void close_studio(void) {
    closing = true;
    if (wanted) SDL_SemPost(wanted);
    wu_audio_close(audio);
    SDL_Quit();
    close_world();
    wu_catalog_close(catalog);
    close_scratch();
}

void play(int ticks) {
    for (int i = 0; i < ticks; i++) {
        step(1);
        wu_audio_update(audio, world, catalog);
    }
}

static SDL_AudioCallback fill;

/* The audio thread waits here until the test wants the next buffer. */
static void fill_and_capture(void *user, Uint8 *stream, int size) {
    fill(user, stream, size);
    if (closing || !SDL_AtomicGet(&capturing)) return;
    memcpy(tape + captured, stream, (size_t)size);
    captured += (size_t)size / sizeof *tape;
    SDL_SemPost(mixed);
    SDL_SemWait(wanted);
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(SDL_OpenAudioDevice) __real_SDL_OpenAudioDevice;
SDL_AudioDeviceID __wrap_SDL_OpenAudioDevice(const char *name, int input, const SDL_AudioSpec *asked,
                                             SDL_AudioSpec *given, int changes) {
    SDL_AudioSpec format = *asked;
    fill = asked->callback;
    format.callback = fill_and_capture;
    return __real_SDL_OpenAudioDevice(name, input, &format, given, changes);
}
/* NOLINTEND(bugprone-reserved-identifier) */

Take record(int ticks) {
    if (!mixed) {
        mixed = SDL_CreateSemaphore(0);
        wanted = SDL_CreateSemaphore(0);
        SDL_AtomicSet(&capturing, 1);
        SDL_SemWait(mixed);
        due = captured;
    }
    size_t start = captured;
    for (int i = 0; i < ticks; i++) {
        play(1);
        due += WU_MIX_RATE / WU_TICKS_PER_SECOND;
        while (captured < due) {
            SDL_SemPost(wanted);
            SDL_SemWait(mixed);
        }
    }
    return (Take){tape + start, captured - start};
}

float peak_of(Take take) {
    float peak = 0;
    for (size_t i = 0; i < take.count; i++)
        peak = fmaxf(peak, fmaxf(fabsf(take.frames[i].left), fabsf(take.frames[i].right)));
    return peak;
}

float decibels_of(Take take) {
    double energy = 0;
    for (size_t i = 0; i < take.count; i++) energy += take.frames[i].left * take.frames[i].left;
    return (float)(10 * log10(energy / (double)take.count));
}

float hertz_of(Take take) {
    int crossings = 0;
    for (size_t i = 1; i < take.count; i++)
        crossings += take.frames[i - 1].left < 0 && take.frames[i].left >= 0;
    return (float)crossings * WU_MIX_RATE / (float)take.count;
}

float steepest_of(Take take) {
    float steepest = 0;
    for (size_t i = 1; i < take.count; i++)
        steepest = fmaxf(steepest, fabsf(take.frames[i].left - take.frames[i - 1].left));
    return steepest;
}

void put_tone(const char *name, int rate, float seconds, float hertz, float amplitude) {
    SDL_RWops *file = SDL_RWFromFile(in_scratch(name), "wb");
    uint32_t count = (uint32_t)(seconds * (float)rate);
    const uint32_t heading[] = {SDL_FOURCC('R', 'I', 'F', 'F'),
                                36 + 2 * count,
                                SDL_FOURCC('W', 'A', 'V', 'E'),
                                SDL_FOURCC('f', 'm', 't', ' '),
                                16,
                                1 << 16 | 1,
                                rate,
                                2 * rate,
                                16 << 16 | 2,
                                SDL_FOURCC('d', 'a', 't', 'a'),
                                2 * count};
    for (size_t i = 0; i < WU_COUNT(heading); i++) SDL_WriteLE32(file, heading[i]);
    for (uint32_t i = 0; i < count; i++)
        SDL_WriteLE16(file, (Uint16)lrint(32768.0 * amplitude * sin(2 * M_PI * hertz * i / rate)));
    SDL_RWclose(file);
}
