#include "audio/audio.h"

#include "audio/mixer.h"
#include "platform/page.h"
#include "platform/threads.h"
#include <SDL.h>
#include <stdlib.h>
#include <windup/world.h>

/* A page mixes on the thread that draws, so a slow frame must not empty the buffer. */
enum { BUFFER_FRAMES = WU_IN_PAGE ? 2048 : 1024 };

/* A sound with more frames is decoded as it plays. This many are 2 MB, and last about five seconds. */
enum { MOST_KEPT_FRAMES = 1 << 18 };

typedef struct Decoded {
    const WuSoundInfo *info; /* What the world had when this was decoded: a reload changes it. */
    WuSoundFormat format;    /* Zeroed if the file can't be played. */
    WuAudioFrame *frames;    /* NULL if it is streamed. */
} Decoded;

struct WuAudio {
    bool started;
    SDL_AudioDeviceID device; /* 0 for none. */
    WuProblem trouble;        /* For the log, which is known only from the first update. */
    SDL_atomic_t device_added;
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
    wu_mixer_forget(&audio->mixer, (WuAsset){0});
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
    for (uint32_t i = 0; i < audio->decoded_count; i++) free(audio->decoded[i].frames);
    if (audio->started) {
        SDL_DelEventWatch(watch_devices, audio);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    free(audio->decoded);
    free(audio);
}

static void follow_devices(WuAudio *audio) {
    bool lost = audio->device && SDL_GetAudioDeviceStatus(audio->device) == SDL_AUDIO_STOPPED;
    bool added = SDL_AtomicSet(&audio->device_added, 0);
    if (lost) close_device(audio);
    if ((lost || added) && !audio->device) open_device(audio);
}

static void decode(WuAudio *audio, WuAsset asset, const char *path) {
    WuSoundFormat format;
    WuSoundFile *file = wu_sound_open(path, &format, &audio->trouble);
    if (!file) return;
    WuAudioFrame *frames = format.frames <= MOST_KEPT_FRAMES ? calloc(format.frames + 1, sizeof *frames) : NULL;
    if (frames) wu_sound_decode(file, 0, frames, format.frames);
    wu_sound_close(file);
    wu_lock(&audio->lock);
    wu_mixer_forget(&audio->mixer, asset);
    wu_unlock(&audio->lock);
    Decoded *decoded = &audio->decoded[asset.index];
    free(decoded->frames);
    decoded->frames = frames;
    decoded->format = format;
}

static WuSource open_source(WuAudio *audio, const WuCatalog *catalog, WuAsset asset) {
    Decoded *decoded = &audio->decoded[asset.index];
    if (decoded->frames) return (WuSource){decoded->format, decoded->frames, NULL};
    const char *path = decoded->format.frames ? wu_catalog_path(catalog, asset) : NULL;
    WuSoundFile *stream = path ? wu_sound_open(path, &decoded->format, &audio->trouble) : NULL;
    if (stream && decoded->format.frames) return (WuSource){decoded->format, NULL, stream};
    wu_sound_close(stream);
    decoded->format = (WuSoundFormat){0};
    return (WuSource){0};
}

static bool make_room(WuAudio *audio, uint32_t count) {
    if (count <= audio->decoded_count) return true;
    Decoded *grown = realloc(audio->decoded, count * sizeof *grown);
    if (!grown) return false;
    audio->decoded = grown;
    while (audio->decoded_count < count) grown[audio->decoded_count++] = (Decoded){0};
    return true;
}

/* Files are opened outside the lock, which the device may be waiting for. */
static void play(WuAudio *audio, const WuWorld *world, const WuCatalog *catalog) {
    WuVoice voices[WU_MAX_VOICES];
    WuSource sources[WU_MAX_VOICES];
    bool playing[WU_MAX_VOICES];
    uint32_t count = wu_voices(world, voices);
    wu_lock(&audio->lock);
    for (uint32_t i = 0; i < count; i++) playing[i] = wu_mixer_plays(&audio->mixer, &voices[i]);
    wu_unlock(&audio->lock);
    for (uint32_t i = 0; i < count; i++)
        sources[i] = playing[i] ? (WuSource){0} : open_source(audio, catalog, voices[i].asset);
    wu_lock(&audio->lock);
    wu_mixer_follow(&audio->mixer, voices, sources, count);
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
    /* A short sound is decoded as it arrives, which is under the loading screen for those in the sound table.
     */
    for (WuAsset asset = {1}; asset.index <= wu_asset_count(world); asset.index++) {
        const WuSoundInfo *info =
            wu_asset_type(world, asset) == WU_ASSET_SOUND ? wu_asset_data(world, asset).sound : NULL;
        Decoded *decoded = &audio->decoded[asset.index];
        const char *path = info && info != decoded->info ? wu_catalog_path(catalog, asset) : NULL;
        if (!path) continue;
        decoded->info = info;
        decode(audio, asset, path);
        tell_trouble(audio, world);
    }
    play(audio, world, catalog);
}
