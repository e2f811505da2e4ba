#include "audio/decode.h"

#include "file.h"
#include "sound_file.h"
#include <SDL.h>
#include <limits.h>
#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

/* Samples as a file has them. `bytes` is from SDL_malloc. */
typedef struct Raw {
    SDL_AudioSpec format;
    Uint8 *bytes;
    Uint32 size;
} Raw;

/* Each of these leaves the cause of a failure with SDL. */
static bool read_wav(const WuBytes *file, Raw *raw) {
    return SDL_LoadWAV_RW(SDL_RWFromConstMem(file->data, (int)file->size), 1, &raw->format, &raw->bytes,
                          &raw->size);
}

static bool read_ogg(const WuBytes *file, Raw *raw) {
    int error = 0;
    stb_vorbis *ogg = stb_vorbis_open_memory((const unsigned char *)file->data, (int)file->size, &error, NULL);
    if (!ogg) return SDL_SetError("its Vorbis data is damaged (error %d)", error) == 0;
    /* Asked for two channels, the decoder mixes any number into them. */
    raw->format = (SDL_AudioSpec){.freq = (int)stb_vorbis_get_info(ogg).sample_rate, AUDIO_S16SYS, 2};
    uint64_t size = (uint64_t)stb_vorbis_stream_length_in_samples(ogg) * 2 * sizeof(short);
    raw->bytes = size <= INT_MAX ? SDL_malloc((size_t)size) : NULL;
    if (raw->bytes) {
        int frames =
            stb_vorbis_get_samples_short_interleaved(ogg, 2, (short *)raw->bytes, (int)(size / sizeof(short)));
        raw->size = (Uint32)frames * 2 * sizeof(short);
    }
    stb_vorbis_close(ogg);
    return raw->bytes || SDL_OutOfMemory() == 0;
}

static bool convert(Raw *raw) {
    SDL_AudioCVT plan;
    if (SDL_BuildAudioCVT(&plan, raw->format.format, raw->format.channels, raw->format.freq, AUDIO_F32SYS, 2,
                          WU_MIX_RATE) < 0)
        return false;
    /* SDL converts in place, and needs room for the largest step on the way. */
    uint64_t room = (uint64_t)raw->size * (uint64_t)plan.len_mult + 1;
    plan.buf = room <= INT_MAX ? SDL_realloc(raw->bytes, (size_t)room) : NULL;
    if (!plan.buf) return SDL_OutOfMemory() == 0;
    raw->bytes = plan.buf;
    plan.len = (int)raw->size;
    if (SDL_ConvertAudio(&plan) != 0) return false;
    raw->size = (Uint32)plan.len_cvt;
    Uint8 *fitted = SDL_realloc(raw->bytes, raw->size + 1);
    if (fitted) raw->bytes = fitted;
    return true;
}

bool wu_sound_decode(const char *path, WuSamples *samples, WuProblem *problem) {
    WuBytes file;
    if (!wu_file_read(path, WU_MAX_SOUND_BYTES, &file, problem)) return false;
    Raw raw = {0};
    bool read = SDL_strncmp(file.data, "OggS", 4) == 0 ? read_ogg(&file, &raw) : read_wav(&file, &raw);
    wu_bytes_free(&file);
    if (read && convert(&raw)) {
        *samples = (WuSamples){(const WuAudioFrame *)raw.bytes, raw.size / (uint32_t)sizeof(WuAudioFrame)};
        return true;
    }
    SDL_free(raw.bytes);
    return wu_problem(problem, "%s: can't be decoded: %s", path, SDL_GetError());
}

void wu_samples_free(WuSamples samples) { SDL_free((WuAudioFrame *)samples.frames); }
