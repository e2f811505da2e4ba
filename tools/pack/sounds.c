/* Any sound to Ogg Vorbis, frame for frame. */
#include "sound_file.h"
#include "state.h"
#include <sndfile.h>
#include <sys/stat.h>

/* From 0 to 1. About 110 kilobits a second for stereo at 44.1 kHz. */
#define QUALITY 0.3
enum { BLOCK_FRAMES = 4096 };

static bool write_frames(WuSoundFile *from, const WuSoundFormat *format, SNDFILE *ogg) {
    WuAudioFrame frames[BLOCK_FRAMES];
    float samples[2 * BLOCK_FRAMES];
    for (uint32_t first = 0; first < format->frames; first += BLOCK_FRAMES) {
        uint32_t count = format->frames - first < BLOCK_FRAMES ? format->frames - first : BLOCK_FRAMES;
        wu_sound_decode(from, first, frames, count);
        float *sample = samples;
        for (uint32_t i = 0; i < count; i++) {
            *sample++ = frames[i].left;
            if (format->channels > 1) *sample++ = frames[i].right;
        }
        if (sf_writef_float(ogg, samples, count) != count) return false;
    }
    return true;
}

static bool encode(WuSoundFile *from, const WuSoundFormat *format, const char *to) {
    SF_INFO info = {.samplerate = (int)format->rate,
                    .channels = format->channels > 1 ? 2 : 1,
                    .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    SNDFILE *ogg = sf_open(to, SFM_WRITE, &info);
    if (!ogg) return false;
    /* The library writes only the standard tags. */
    char marks[64];
    snprintf(marks, sizeof marks, "LOOPSTART=%u LOOPEND=%u", format->loop_start, format->loop_end);
    bool whole = sf_set_string(ogg, SF_STR_COMMENT, marks) == 0 &&
                 sf_command(ogg, SFC_SET_VBR_ENCODING_QUALITY, &(double){QUALITY}, sizeof(double)) &&
                 write_frames(from, format, ogg);
    return sf_close(ogg) == 0 && whole;
}

/* The simulation knows a sound's length, so it is in the hash and in saves. */
static bool lasts_as_long(const char *path, const WuSoundFormat *original) {
    WuSoundFormat format;
    WuSoundFile *file = wu_sound_open(path, &format, NULL);
    bool same = file && format.frames == original->frames;
    wu_sound_close(file);
    return same;
}

void pack_sound(Packer *packer, const File *file) {
    WuSoundFormat format;
    WuSoundFile *sound = wu_sound_open(file->path, &format, NULL);
    char path[3 * WU_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s.ogg", packer->draft, file->address);
    struct stat status;
    if (sound && format.is_vorbis) {
        copy_to_output(packer, file);
    } else {
        write_output(packer, KIND_SOUND, file->address, ".ogg", "", 0); /* This makes its folder. */
        if (sound && encode(sound, &format, path) && lasts_as_long(path, &format) && stat(path, &status) == 0)
            packer->bytes_written[KIND_SOUND] += (size_t)status.st_size;
        else fault(packer, "%s: can't be turned into Ogg Vorbis; save it at 44,100 or 48,000 Hz", file->path);
    }
    wu_sound_close(sound);
}
