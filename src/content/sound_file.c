#include "sound_file.h"

#include "file.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>
#ifdef WU_HAS_SNDFILE
#include <sndfile.h>
#endif

enum { BLOCK_SAMPLES = 2048, RUN_UP_FRAMES = 16384 };

struct WuSoundFile {
    WuBytes bytes; /* Kept only for `vorbis`. */
    stb_vorbis *vorbis;
#ifdef WU_HAS_SNDFILE
    SNDFILE *other;
#endif
    uint32_t channels, frames, next;
};

/* As the file states them, before they are checked. */
typedef struct Stated {
    int64_t rate, channels, frames, loop_start, loop_end;
} Stated;

static uint32_t word_at(const char *at) {
    const unsigned char *bytes = (const unsigned char *)at;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Both decoders would play what is left of a file that has lost its end, and say nothing. A program that writes
 * a WAV to a pipe can't know its size, and gives about the largest that there is. */
static bool wav_is_whole(const WuBytes *file) {
    enum { FIRST_CHUNK = 12, HEADING = 8, UNKNOWN_SIZE = 0x7FFF0000 };
    for (size_t at = FIRST_CHUNK; at + HEADING <= file->size;) {
        size_t size = word_at(file->data + at + 4), left = file->size - at - HEADING;
        if (memcmp(file->data + at, "data", 4) == 0) return size <= left || size >= UNKNOWN_SIZE;
        if (size > left) break;
        at += HEADING + size + size % 2;
    }
    return false;
}

static bool ogg_is_whole(const WuBytes *file) {
    enum { FLAGS = 5, SEGMENT_COUNT = 26, HEADING = 27, LAST_PAGE = 4 };
    for (size_t at = 0; at + HEADING <= file->size && memcmp(file->data + at, "OggS", 4) == 0;) {
        const char *page = file->data + at;
        size_t segments = (unsigned char)page[SEGMENT_COUNT];
        at += HEADING + segments;
        for (size_t i = 0; i < segments && at <= file->size; i++) at += (unsigned char)page[HEADING + i];
        if (at <= file->size && page[FLAGS] & LAST_PAGE) return true;
    }
    return false;
}

static bool is_whole(const WuBytes *file) {
    if (strncmp(file->data, "RIFF", 4) == 0) return wav_is_whole(file);
    return strncmp(file->data, "OggS", 4) != 0 || ogg_is_whole(file);
}

/* Frames, or a time such as 4.5 or 1:02.5, as RPG Maker and SDL_mixer have it. */
static int64_t frames_in(const char *text, int64_t rate) {
    double seconds = 0, part = 0, digit_worth = 0;
    bool is_time = false;
    for (; isdigit((unsigned char)*text) || *text == ':' || *text == '.'; text++) {
        is_time |= !isdigit((unsigned char)*text);
        if (*text == ':') seconds = (seconds + part) * 60, part = 0;
        else if (*text == '.') digit_worth = 1;
        else if (digit_worth > 0) part += (*text - '0') * (digit_worth /= 10);
        else part = part * 10 + (*text - '0');
    }
    return llround(fmin((seconds + part) * (is_time ? (double)rate : 1), UINT32_MAX));
}

/* A tag's name is in any case, with or without a mark after LOOP. The packer puts its tags inside a comment. */
static int64_t find_tag(const stb_vorbis_comment *comments, const char *name, int64_t rate) {
    for (int i = 0; i < comments->comment_list_length; i++) {
        char plain[64] = "", *end = plain;
        for (const char *at = comments->comment_list[i]; *at && end < plain + sizeof plain - 1; at++)
            if (*at != '_' && *at != '-') *end++ = (char)toupper((unsigned char)*at);
        const char *tag = strstr(plain, name);
        if (tag) return frames_in(tag + strlen(name), rate);
    }
    return 0;
}

static bool open_vorbis(WuSoundFile *file, Stated *stated) {
    file->vorbis =
        stb_vorbis_open_memory((const unsigned char *)file->bytes.data, (int)file->bytes.size, &(int){0}, NULL);
    if (!file->vorbis) return false;
    stb_vorbis_info info = stb_vorbis_get_info(file->vorbis);
    stb_vorbis_comment comments = stb_vorbis_get_comment(file->vorbis);
    int64_t rate = info.sample_rate, start = find_tag(&comments, "LOOPSTART=", rate),
            length = find_tag(&comments, "LOOPLENGTH=", rate);
    *stated = (Stated){rate, info.channels, stb_vorbis_stream_length_in_samples(file->vorbis), start,
                       length ? start + length : find_tag(&comments, "LOOPEND=", rate)};
    return true;
}

/* Asked for two channels, this decoder mixes any number into them. */
static uint32_t decode_vorbis(WuSoundFile *file, uint32_t first, WuAudioFrame *frames, uint32_t count) {
    short block[BLOCK_SAMPLES];
    if (first != file->next && !stb_vorbis_seek(file->vorbis, first)) return 0;
    int wanted = count < BLOCK_SAMPLES / 2 ? (int)count * 2 : BLOCK_SAMPLES;
    int got = stb_vorbis_get_samples_short_interleaved(file->vorbis, 2, block, wanted);
    for (int i = 0; i < got; i++)
        frames[i] = (WuAudioFrame){(float)block[2 * i] / 32768, (float)block[2 * i + 1] / 32768};
    return (uint32_t)got;
}

#ifdef WU_HAS_SNDFILE
#define FORMATS "WAV, Ogg Vorbis, MP3 or FLAC"

static bool open_other(WuSoundFile *file, const char *path, Stated *stated) {
    SF_INFO info = {0};
    SF_INSTRUMENT marks = {0};
    file->other = sf_open(path, SFM_READ, &info);
    if (!file->other) return false;
    sf_command(file->other, SFC_GET_INSTRUMENT, &marks, sizeof marks);
    *stated = (Stated){info.samplerate, info.channels, info.frames, marks.loops[0].start, marks.loops[0].end};
    return true;
}

/* The first two channels are left and right. Any others go to both, at half their level. */
static uint32_t decode_other(WuSoundFile *file, uint32_t first, WuAudioFrame *frames, uint32_t count) {
    float block[BLOCK_SAMPLES];
    uint32_t most = BLOCK_SAMPLES / file->channels;
    if (first != file->next) {
        /* An MP3's frame borrows bits from up to ten before it, so a seek needs a run-up to be exact. */
        uint32_t run_up = first < RUN_UP_FRAMES ? first : RUN_UP_FRAMES;
        if (sf_seek(file->other, first - run_up, SEEK_SET) < 0) return 0;
        for (uint32_t step; run_up; run_up -= step)
            sf_readf_float(file->other, block, step = run_up < most ? run_up : most);
    }
    sf_count_t got = sf_readf_float(file->other, block, count < most ? count : most);
    for (sf_count_t i = 0; i < got; i++) {
        const float *samples = block + i * file->channels;
        float both = 0;
        for (uint32_t channel = 2; channel < file->channels; channel++) both += samples[channel] / 2;
        frames[i] = (WuAudioFrame){samples[0] + both, samples[file->channels > 1] + both};
    }
    return (uint32_t)got;
}

static void close_other(WuSoundFile *file) {
    if (file->other) sf_close(file->other);
}
#else
#define FORMATS "Ogg Vorbis, which is all that a shipped game plays"
#define open_other(file, path, stated) false
#define decode_other(file, first, frames, count) 0
#define close_other(file) (void)0
#endif

static bool open_decoder(WuSoundFile *file, const char *path, Stated *stated, WuProblem *problem) {
    if (!wu_file_read(path, WU_MAX_SOUND_BYTES, &file->bytes, problem)) return false;
    if (!is_whole(&file->bytes)) return wu_problem(problem, "%s: is cut short", path);
    if (open_vorbis(file, stated)) return true;
    wu_bytes_free(&file->bytes);
    return open_other(file, path, stated) || wu_problem(problem, "%s: is damaged, or is not " FORMATS, path);
}

static bool check(const char *path, Stated stated, WuProblem *problem) {
    if (stated.rate < 1 || stated.rate > WU_MAX_SOUND_RATE)
        return wu_problem(problem, "%s: its sample rate is not from 1 to %d", path, WU_MAX_SOUND_RATE);
    double seconds = (double)stated.frames / (double)stated.rate;
    return seconds <= WU_MAX_SOUND_SECONDS || wu_problem(problem, "%s: lasts %.0f seconds, and the limit is %d",
                                                         path, seconds, WU_MAX_SOUND_SECONDS);
}

WuSoundFile *wu_sound_open(const char *path, WuSoundFormat *format, WuProblem *problem) {
    WuSoundFile *file = calloc(1, sizeof *file);
    Stated stated = {0};
    if (!file) wu_problem(problem, "%s: out of memory", path);
    if (!file || !open_decoder(file, path, &stated, problem) || !check(path, stated, problem)) {
        wu_sound_close(file);
        return NULL;
    }
    /* A file that was trimmed in an editor often keeps marks that lie beyond its end. */
    if (!stated.loop_end || stated.loop_end > stated.frames) stated.loop_end = stated.frames;
    if (stated.loop_start >= stated.loop_end) stated.loop_start = 0, stated.loop_end = stated.frames;
    file->channels = (uint32_t)stated.channels;
    file->frames = (uint32_t)stated.frames;
    *format = (WuSoundFormat){
        (uint32_t)stated.rate,     file->channels,      file->frames, (uint32_t)stated.loop_start,
        (uint32_t)stated.loop_end, file->vorbis != NULL};
    return file;
}

void wu_sound_decode(WuSoundFile *file, uint32_t first, WuAudioFrame *frames, uint32_t count) {
    while (count && first < file->frames) {
        uint32_t got =
            file->vorbis ? decode_vorbis(file, first, frames, count) : decode_other(file, first, frames, count);
        file->next = got ? first + got : UINT32_MAX;
        if (!got) break;
        first += got, frames += got, count -= got;
    }
    memset(frames, 0, count * sizeof *frames);
}

void wu_sound_close(WuSoundFile *file) {
    if (!file) return;
    stb_vorbis_close(file->vorbis);
    close_other(file);
    wu_bytes_free(&file->bytes);
    free(file);
}

WuSoundInfo *wu_sound_read(const char *path, WuProblem *problem) {
    WuSoundFormat format;
    WuSoundFile *file = wu_sound_open(path, &format, problem);
    if (!file) return NULL;
    wu_sound_close(file);
    WuSoundInfo *sound = malloc(sizeof *sound);
    if (sound) sound->seconds = (float)((double)format.frames / format.rate);
    else wu_problem(problem, "%s: out of memory", path);
    return sound;
}

void wu_sound_free(WuSoundInfo *sound) { free(sound); }
