#include "track.h"

#include <math.h>
#include <stdio.h>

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

void track_master(Track *track) {
    double gain = mastering_gain(track);
    while (!track->loop && track->length && level_at(track, track->length - 1) * gain < INAUDIBLE)
        track->length--;
    for (size_t i = 0; i < track->length; i++) {
        double fade = track->loop ? 1 : fmin((double)(track->length - 1 - i) / (double)frames_in(0.01), 1);
        for (int ear = 0; ear < 2; ear++) track->ears[ear][i] *= (float)(gain * fade);
    }
}

static void put(FILE *file, uint32_t value, int bytes) {
    for (int i = 0; i < bytes; i++) putc((int)(value >> 8 * i & 0xFF), file);
}

bool track_write(const Track *track, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    uint32_t channels = track->stereo ? 2 : 1, size = (uint32_t)track->length * channels * 2;
    fputs("RIFF", file);
    put(file, 36 + size, 4);
    fputs("WAVEfmt ", file);
    put(file, 16, 4);
    put(file, 1, 2); /* PCM */
    put(file, channels, 2);
    put(file, RATE, 4);
    put(file, RATE * channels * 2, 4);
    put(file, channels * 2, 2);
    put(file, 16, 2);
    fputs("data", file);
    put(file, size, 4);
    for (size_t i = 0; i < track->length; i++)
        for (uint32_t ear = 0; ear < channels; ear++)
            put(file, (uint32_t)lrintf(track->ears[ear][i] * INT16_MAX), 2);
    bool failed = ferror(file);
    return fclose(file) == 0 && !failed;
}
