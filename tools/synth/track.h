/* A sound being made: its samples, its room and its file. */
#ifndef SYNTH_TRACK_H
#define SYNTH_TRACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RATE 48000
#define TURN 6.283185307179586

typedef struct Track {
    float *ears[2];
    size_t length;
    bool loop; /* What runs past the end comes in at the start, so a loop has no seam. */
    bool stereo;
    uint32_t dice;
} Track;

/* `pan` is from -1 (left) to 1. */
static inline void track_add(Track *track, size_t frame, double sample, double pan) {
    if (frame >= track->length && !track->loop) return;
    if (frame >= track->length) frame %= track->length;
    track->ears[0][frame] += (float)(sample * (1 - pan));
    track->ears[1][frame] += (float)(sample * (1 + pan));
}

/* From -1 to 1, and the same in every build. */
static inline double track_random(Track *track) {
    track->dice = track->dice * 1664525u + 1013904223u;
    return track->dice / 2147483648.0 - 1;
}

static inline size_t frames_in(double seconds) { return (size_t)(seconds * RATE + 0.5); }

/* Adds the echoes of a room, which die away over `seconds`. */
void track_reverberate(Track *track, double amount, double seconds);
/* Brings it to the loudness that all the sounds share, and then changes that by `decibels`. A one-shot
 * is also cut where it has died away. */
void track_master(Track *track, double decibels);
bool track_write(const Track *track, const char *path, bool as_vorbis);

#endif
