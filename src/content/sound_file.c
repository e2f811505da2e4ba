/* Only the length is read here, so that a headless run needs no decoder. The host's mixer decodes. */
#include "sound_file.h"

#include "file.h"
#include <stdlib.h>
#include <string.h>

static uint32_t word_at(const char *at) {
    const unsigned char *bytes = (const unsigned char *)at;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* A format also states this, but SDL ignores that, and it is SDL's reading that must be within the limit. */
static double byte_rate(const char *format) {
    uint32_t channels = word_at(format) >> 16, rate = word_at(format + 4), bits = word_at(format + 12) >> 16;
    return (double)channels * rate * bits / 8;
}

/* Each gives NULL, or what is wrong. */
static const char *measure_wav(const WuBytes *file, double *seconds) {
    enum { FIRST_CHUNK = 12, HEADING = 8, FORMAT_SIZE = 16 };
    double bytes_a_second = 0;
    for (size_t at = FIRST_CHUNK; at + HEADING <= file->size;) {
        const char *chunk = file->data + at;
        size_t size = word_at(chunk + 4);
        at += HEADING;
        if (size > file->size - at) break;
        if (memcmp(chunk, "fmt ", 4) == 0 && size >= FORMAT_SIZE && bytes_a_second == 0)
            bytes_a_second = byte_rate(chunk + HEADING);
        if (memcmp(chunk, "data", 4) == 0) {
            if (bytes_a_second == 0) return "has no format before its samples";
            *seconds = (double)size / bytes_a_second;
            return NULL;
        }
        at += size + size % 2;
    }
    return "is cut short";
}

static const char *measure_ogg(const WuBytes *file, double *seconds) {
    enum {
        FLAGS = 5,
        POSITION = 6,
        SEGMENT_COUNT = 26,
        HEADING = 27,
        LAST_PAGE = 4,
        FIRST_PACKET = 28,
        RATE = 12
    };
    if (file->size < FIRST_PACKET + RATE + 4) return "is cut short";
    uint32_t rate = word_at(file->data + FIRST_PACKET + RATE);
    if (memcmp(file->data + FIRST_PACKET, "\1vorbis", 7) != 0 || !rate) return "is Ogg, but not Vorbis";
    for (size_t at = 0; at + HEADING <= file->size && memcmp(file->data + at, "OggS", 4) == 0;) {
        const char *page = file->data + at;
        size_t segments = (unsigned char)page[SEGMENT_COUNT];
        at += HEADING + segments;
        for (size_t i = 0; i < segments && at <= file->size; i++) at += (unsigned char)page[HEADING + i];
        if (at <= file->size && page[FLAGS] & LAST_PAGE) {
            *seconds = (word_at(page + POSITION) + word_at(page + POSITION + 4) * 0x1p32) / rate;
            return NULL;
        }
    }
    return "is cut short";
}

static const char *measure(const WuBytes *file, double *seconds) {
    if (file->size >= 12 && memcmp(file->data, "RIFF", 4) == 0 && memcmp(file->data + 8, "WAVE", 4) == 0)
        return measure_wav(file, seconds);
    if (file->size >= 4 && memcmp(file->data, "OggS", 4) == 0) return measure_ogg(file, seconds);
    return "is neither WAV nor Ogg Vorbis";
}

WuSoundInfo *wu_sound_read(const char *path, WuProblem *problem) {
    WuBytes file;
    if (!wu_file_read(path, WU_MAX_SOUND_BYTES, &file, problem)) return NULL;
    double seconds = 0;
    const char *cause = measure(&file, &seconds);
    wu_bytes_free(&file);
    if (!cause && seconds > WU_MAX_SOUND_SECONDS) {
        wu_problem(problem, "%s: lasts %.0f seconds, and the limit is %d", path, seconds, WU_MAX_SOUND_SECONDS);
        return NULL;
    }
    WuSoundInfo *sound = cause ? NULL : malloc(sizeof *sound);
    if (sound) sound->seconds = (float)seconds;
    else wu_problem(problem, "%s: %s", path, cause ? cause : "out of memory");
    return sound;
}

void wu_sound_free(WuSoundInfo *sound) { free(sound); }
