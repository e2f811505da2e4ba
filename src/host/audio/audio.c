#include "audio/audio.h"

#include "audio/mixer.h"
#include <SDL.h>
#include <SDL_mixer.h>
#include <stdlib.h>
#include <windup/world.h>

enum { BUFFER_FRAMES = 1024 };

typedef struct Decoded {
    const WuSoundInfo *info; /* What the world had when this was decoded: a reload changes it. */
    Mix_Chunk *chunk;
} Decoded;

struct WuAudio {
    bool started, open;
    WuProblem trouble; /* For the log, which is known only from the first update. */
    SDL_atomic_t device_lost, device_added;
    Decoded *decoded; /* By asset index. */
    uint32_t decoded_count;
    SDL_mutex *lock; /* Over the mixer, which SDL's audio thread reads. */
    WuMixer mixer;
};

static void SDLCALL render(void *user, Uint8 *stream, int size) {
    WuAudio *audio = user;
    SDL_LockMutex(audio->lock);
    wu_mixer_render(&audio->mixer, (WuAudioFrame *)stream, (uint32_t)((size_t)size / sizeof(WuAudioFrame)));
    SDL_UnlockMutex(audio->lock);
}

/* SDL calls this from whichever thread noticed. */
static int SDLCALL watch_devices(void *user, SDL_Event *event) {
    WuAudio *audio = user;
    if (event->type == SDL_AUDIODEVICEREMOVED && !event->adevice.iscapture)
        SDL_AtomicSet(&audio->device_lost, 1);
    if (event->type == SDL_AUDIODEVICEADDED && !event->adevice.iscapture)
        SDL_AtomicSet(&audio->device_added, 1);
    return 0;
}

/* No change of format is allowed, so decoded sounds suit the next device as well. */
static void open_device(WuAudio *audio) {
    audio->open =
        audio->started && Mix_OpenAudioDevice(WU_MIX_RATE, AUDIO_F32SYS, 2, BUFFER_FRAMES, NULL, 0) == 0;
    if (audio->open) Mix_HookMusic(render, audio);
    else wu_problem(&audio->trouble, "no audio device, so there is no sound (%s)", SDL_GetError());
}

static void close_device(WuAudio *audio) {
    if (!audio->open) return;
    Mix_HookMusic(NULL, NULL);
    Mix_CloseAudio();
    audio->open = false;
    audio->mixer = (WuMixer){0};
}

WuAudio *wu_audio_open(void) {
    WuAudio *audio = calloc(1, sizeof *audio);
    if (audio) audio->lock = SDL_CreateMutex();
    if (!audio || !audio->lock) {
        free(audio);
        return NULL;
    }
    audio->started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (audio->started) SDL_AddEventWatch(watch_devices, audio);
    open_device(audio);
    return audio;
}

void wu_audio_close(WuAudio *audio) {
    if (!audio) return;
    close_device(audio);
    for (uint32_t i = 0; i < audio->decoded_count; i++) Mix_FreeChunk(audio->decoded[i].chunk);
    if (audio->started) {
        SDL_DelEventWatch(watch_devices, audio);
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    SDL_DestroyMutex(audio->lock);
    free(audio->decoded);
    free(audio);
}

static void follow_devices(WuAudio *audio) {
    bool lost = SDL_AtomicSet(&audio->device_lost, 0), added = SDL_AtomicSet(&audio->device_added, 0);
    if (lost) close_device(audio);
    if ((lost || added) && !audio->open) open_device(audio);
}

static WuSamples samples_of(const Mix_Chunk *chunk) {
    return chunk ? (WuSamples){(const WuAudioFrame *)chunk->abuf, chunk->alen / (uint32_t)sizeof(WuAudioFrame)}
                 : (WuSamples){0};
}

static void decode(WuAudio *audio, Decoded *decoded, const char *path) {
    Mix_Chunk *chunk = Mix_LoadWAV(path);
    if (!chunk) {
        wu_problem(&audio->trouble, "%s: can't be decoded: %s", path, Mix_GetError());
        return;
    }
    SDL_LockMutex(audio->lock);
    wu_mixer_forget(&audio->mixer, samples_of(decoded->chunk).frames);
    SDL_UnlockMutex(audio->lock);
    Mix_FreeChunk(decoded->chunk);
    decoded->chunk = chunk;
}

static bool make_room(WuAudio *audio, uint32_t count) {
    if (count <= audio->decoded_count) return true;
    Decoded *grown = realloc(audio->decoded, count * sizeof *grown);
    if (!grown) return false;
    audio->decoded = grown;
    while (audio->decoded_count < count) grown[audio->decoded_count++] = (Decoded){0};
    return true;
}

static void play(WuAudio *audio, const WuWorld *world) {
    WuVoice voices[WU_MAX_VOICES];
    WuSamples samples[WU_MAX_VOICES];
    uint32_t count = wu_voices(world, voices);
    for (uint32_t i = 0; i < count; i++) samples[i] = samples_of(audio->decoded[voices[i].asset.index].chunk);
    SDL_LockMutex(audio->lock);
    wu_mixer_follow(&audio->mixer, voices, samples, count);
    SDL_UnlockMutex(audio->lock);
}

static void tell_trouble(WuAudio *audio, WuWorld *world) {
    if (audio->trouble.text[0]) wu_warn_once(wu_root(world), "%s", audio->trouble.text);
    audio->trouble.text[0] = 0;
}

void wu_audio_update(WuAudio *audio, WuWorld *world, const WuCatalog *catalog) {
    if (!audio) return;
    follow_devices(audio);
    tell_trouble(audio, world);
    if (!audio->open || !make_room(audio, wu_asset_count(world) + 1)) return;
    /* Each sound is decoded as it arrives, which is under the loading screen for those in the sound table. */
    for (WuAsset asset = {1}; asset.index <= wu_asset_count(world); asset.index++) {
        const WuSoundInfo *info =
            wu_asset_type(world, asset) == WU_ASSET_SOUND ? wu_asset_data(world, asset).sound : NULL;
        Decoded *decoded = &audio->decoded[asset.index];
        const char *path = info && info != decoded->info ? wu_catalog_path(catalog, asset) : NULL;
        if (!path) continue;
        decoded->info = info;
        decode(audio, decoded, path);
        tell_trouble(audio, world);
    }
    play(audio, world);
}
