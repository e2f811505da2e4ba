/* Turns the whole mix down, smoothly and just in time, where it would clip. */
#ifndef WU_HOST_AUDIO_LIMITER_H
#define WU_HOST_AUDIO_LIMITER_H

#include "sound_file.h"

/* -1 dB, which leaves room for the device's resampling. A quieter mix passes unchanged. */
#define WU_LIMITER_CEILING 0.89f
/* The sound is delayed by this many frames: 2 ms. */
#define WU_LIMITER_DELAY 96

/* Zeroed is ready. A cut is 1 minus a gain. */
typedef struct WuLimiter {
    WuAudioFrame delayed[WU_LIMITER_DELAY];
    float cuts[WU_LIMITER_DELAY];
    double cut_sum;
    float held_cut;
    uint32_t hold, place;
} WuLimiter;

void wu_limit(WuLimiter *limiter, WuAudioFrame *frames, uint32_t count);

#endif
