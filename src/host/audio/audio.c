#include "audio/audio.h"

#include "audio/decode.h"
#include "platform/page.h"
#include "platform/threads.h"
#include <SDL.h>
#include <stdlib.h>
#include <windup/world.h>

/* A page mixes on the thread that draws, so a slow frame must not empty the buffer. */
enum { BUFFER_FRAMES = WU_IN_PAGE ? 2048 : 1024 };

typedef struct Decoded {
    const WuSoundInfo *info; /* What the world had when this was decoded: a reload changes it. */
    WuSamples samples;
} Decoded;

struct WuAudio {
    bool started;
    SDL_AudioDeviceID device; /* 0 for none. */
    WuProblem trouble;        /* For the log, which is known only from the first update. */
    SDL_atomic_t device_lost, device_added;
    Decoded *decoded; /* By asset index. */
    uint32_t decoded_count;
    WuLock lock; /* Over the mixer, which SDL's audio thread reads. */
    WuMixer mixer;
};

static void SDLCALL render(void *user, Uint8 *stream, int size) {
    WuAudio *audio = user;
    wu_lock(&audio->lock);
    wu_mixer_render(&audio->mixer, (WuAudioFrame *)stream, (uint32_t)((size_t)size / sizeof(WuAudioFrame)));
    wu_unlock(&audio->lock);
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
    SDL_AudioSpec format = {WU_MIX_RATE,        AUDIO_F32SYS,     2, .samples = BUFFER_FRAMES,
                            .callback = render, .userdata = audio};
    audio->device = audio->started ? SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0) : 0;
    if (audio->device) SDL_PauseAudioDevice(audio->device, 0);
    else wu_problem(&audio->trouble, "no audio device, so there is no sound (%s)", SDL_GetError());
}

static void close_device(WuAudio *audio) {
    if (!audio->device) return;
    SDL_CloseAudioDevice(audio->device);
    audio->device = 0;
    audio->mixer = (WuMixer){0};
}

WuAudio *wu_audio_open(void) {
    WuAudio *audio = calloc(1, sizeof *audio);
    if (!audio) return NULL;
    audio->lock = (WuLock)WU_LOCK_INIT;
    audio->started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (audio->started) SDL_AddEventWatch(watch_devices, audio);
    open_device(audio);
    return audio;
}

void wu_audio_close(WuAudio *audio) {
    if (!audio) return;
    close_device(audio);
    for (uint32_t i = 0; i < audio->decoded_count; i++) wu_samples_free(audio->decoded[i].samples);
    if (audio->started) {
        SDL_DelEventWatch(watch_devices, audio);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    free(audio->decoded);
    free(audio);
}

static void follow_devices(WuAudio *audio) {
    bool lost = SDL_AtomicSet(&audio->device_lost, 0), added = SDL_AtomicSet(&audio->device_added, 0);
    if (lost) close_device(audio);
    if ((lost || added) && !audio->device) open_device(audio);
}

static void decode(WuAudio *audio, Decoded *decoded, const char *path) {
    WuSamples samples;
    if (!wu_sound_decode(path, &samples, &audio->trouble)) return;
    wu_lock(&audio->lock);
    wu_mixer_forget(&audio->mixer, decoded->samples.frames);
    wu_unlock(&audio->lock);
    wu_samples_free(decoded->samples);
    decoded->samples = samples;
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
    for (uint32_t i = 0; i < count; i++) samples[i] = audio->decoded[voices[i].asset.index].samples;
    wu_lock(&audio->lock);
    wu_mixer_follow(&audio->mixer, voices, samples, count);
    wu_unlock(&audio->lock);
}

static void tell_trouble(WuAudio *audio, WuWorld *world) {
    if (audio->trouble.text[0]) wu_warn_once(wu_root(world), "%s", audio->trouble.text);
    audio->trouble.text[0] = 0;
}

void wu_audio_update(WuAudio *audio, WuWorld *world, const WuCatalog *catalog) {
    if (!audio) return;
    follow_devices(audio);
    tell_trouble(audio, world);
    if (!audio->device || !make_room(audio, wu_asset_count(world) + 1)) return;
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
