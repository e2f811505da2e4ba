#include "track.h"

#include <math.h>
#include <sndfile.h>

/* The loudest tenth of a second is at -14 dB, unless a peak would then pass -2 dB. */
#define LOUDNESS 0.2
#define HIGHEST_PEAK 0.79
#define INAUDIBLE 0.001

enum { LINES = 8, LONGEST_LINE = 4096 };

/* A feedback delay network: each line feeds all the others, a little duller and quieter each time round. */
typedef struct Room {
    float lines[LINES][LONGEST_LINE];
    double dulled[LINES], kept[LINES];
    size_t frame;
} Room;

static const size_t delays[LINES] = {1087, 1361, 1663, 1987, 2341, 2713, 3121, 3571};

static void echo(Room *room, double sample, double ears[2]) {
    double sum = 0;
    ears[0] = ears[1] = 0;
    for (size_t i = 0; i < LINES; i++) {
        double heard = (double)room->lines[i][(room->frame - delays[i]) % LONGEST_LINE];
        room->dulled[i] += 0.55 * (heard * room->kept[i] - room->dulled[i]);
        sum += room->dulled[i];
        ears[i % 2] += i & 2 ? -heard : heard;
    }
    for (size_t i = 0; i < LINES; i++)
        room->lines[i][room->frame % LONGEST_LINE] = (float)(sample + room->dulled[i] - sum * 2 / LINES);
    room->frame++;
}

void track_reverberate(Track *track, double amount, double seconds) {
    Room room = {0};
    for (size_t i = 0; i < LINES; i++) room.kept[i] = pow(0.001, (double)delays[i] / RATE / seconds);
    double ears[2];
    /* A loop's end goes through the room first, so that its echoes are heard at the start. */
    for (size_t i = 0; track->loop && i < track->length; i++)
        echo(&room, (double)(track->ears[0][i] + track->ears[1][i]) / 4, ears);
    for (size_t i = 0; i < track->length; i++) {
        echo(&room, (double)(track->ears[0][i] + track->ears[1][i]) / 4, ears);
        for (int ear = 0; ear < 2; ear++)
            track->ears[ear][i] += (float)(amount * ears[track->stereo ? ear : 0]);
    }
}

static double level_at(const Track *track, size_t frame) {
    return (double)fmaxf(fabsf(track->ears[0][frame]), fabsf(track->ears[1][frame]));
}

static double mastering_gain(const Track *track) {
    size_t window = frames_in(0.1);
    double peak = 0, energy = 0, most_energy = 0;
    for (size_t i = 0; i < track->length; i++) {
        double entering = level_at(track, i), leaving = i >= window ? level_at(track, i - window) : 0;
        energy += entering * entering - leaving * leaving;
        most_energy = fmax(most_energy, energy);
        peak = fmax(peak, entering);
    }
    return fmin(LOUDNESS / sqrt(most_energy / (double)window), HIGHEST_PEAK / peak);
}

void track_master(Track *track, double decibels) {
    double gain = mastering_gain(track) * pow(10, decibels / 20);
    while (!track->loop && track->length && level_at(track, track->length - 1) * gain < INAUDIBLE)
        track->length--;
    for (size_t i = 0; i < track->length; i++) {
        double fade = track->loop ? 1 : fmin((double)(track->length - 1 - i) / (double)frames_in(0.01), 1);
        for (int ear = 0; ear < 2; ear++) track->ears[ear][i] *= (float)(gain * fade);
    }
}

bool track_write(const Track *track, const char *path, bool as_vorbis) {
    enum { BLOCK = 1024 };
    SF_INFO info = {.samplerate = RATE,
                    .channels = track->stereo ? 2 : 1,
                    .format = as_vorbis ? SF_FORMAT_OGG | SF_FORMAT_VORBIS : SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file) return false;
    if (as_vorbis) sf_command(file, SFC_SET_VBR_ENCODING_QUALITY, &(double){0.3}, sizeof(double));
    bool whole = true;
    for (size_t frame = 0; frame < track->length;) {
        float block[BLOCK];
        sf_count_t count = 0;
        for (; count < BLOCK && frame < track->length; frame++)
            for (int ear = 0; ear < info.channels; ear++) block[count++] = track->ears[ear][frame];
        whole &= sf_write_float(file, block, count) == count;
    }
    return sf_close(file) == 0 && whole;
}
