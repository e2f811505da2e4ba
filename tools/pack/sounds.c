/* WAV to Ogg Vorbis, frame for frame. */
#include "sound_file.h"
#include "state.h"
#include <sndfile.h>
#include <sys/stat.h>

/* From 0 to 1. About 110 kilobits a second for stereo at 44.1 kHz. */
#define QUALITY 0.3
enum { BLOCK_FRAMES = 4096, MOST_CHANNELS = 2 };

static bool encode(const char *from, const char *to) {
    SF_INFO format = {0};
    SNDFILE *wav = sf_open(from, SFM_READ, &format), *ogg = NULL;
    format.format = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    if (wav && format.channels <= MOST_CHANNELS) ogg = sf_open(to, SFM_WRITE, &format);
    bool whole = ogg && sf_command(ogg, SFC_SET_VBR_ENCODING_QUALITY, &(double){QUALITY}, sizeof(double));
    float block[BLOCK_FRAMES * MOST_CHANNELS];
    for (sf_count_t count; whole && (count = sf_readf_float(wav, block, BLOCK_FRAMES)) > 0;)
        whole = sf_writef_float(ogg, block, count) == count;
    if (ogg) whole &= sf_close(ogg) == 0;
    if (wav) sf_close(wav);
    return whole;
}

/* The simulation knows a sound's length, so it is in the hash and in saves. */
static bool last_as_long(const char *one, const char *other) {
    WuSoundInfo *first = wu_sound_read(one, NULL), *second = wu_sound_read(other, NULL);
    bool same = first && second && first->seconds == second->seconds;
    wu_sound_free(first);
    wu_sound_free(second);
    return same;
}

static size_t size_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

void pack_sound(Packer *packer, const File *file) {
    if (has_ending(file->name, ".wav")) {
        char path[3 * WU_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s.ogg", packer->draft, file->address);
        write_output(packer, KIND_SOUND, file->address, ".ogg", "", 0); /* This makes its folder. */
        /* A click is smaller than Vorbis's heading. */
        if (encode(file->path, path) && last_as_long(file->path, path) && size_of(path) < size_of(file->path)) {
            packer->bytes_written[KIND_SOUND] += size_of(path);
            return;
        }
        remove(path);
    }
    copy_to_output(packer, file);
}
