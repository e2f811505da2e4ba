/* Sums voices into stereo floats, through a limiter. The caller does the locking. */
#ifndef WU_HOST_AUDIO_MIXER_H
#define WU_HOST_AUDIO_MIXER_H

#include "audio/limiter.h"
#include <windup/sound.h>

#define WU_MIX_RATE 48000

typedef struct WuSamples {
    const WuAudioFrame *frames;
    uint32_t count;
} WuSamples;

typedef struct WuMixChannel {
    WuVoice voice;     /* Its gains are the targets. Its id is 0 once it is no longer listed. */
    WuSamples samples; /* The channel is free while there are none. */
    double position;
    WuAudioFrame gain;
    uint32_t ramp; /* Frames until the gain is on target. */
} WuMixChannel;

/* Zeroed is silent. */
typedef struct WuMixer {
    WuMixChannel channels[2 * WU_MAX_VOICES]; /* A voice that was replaced needs one to fade out in. */
    WuLimiter limiter;
} WuMixer;

/* Starts, follows and stops channels to match the list. `samples` has an entry, maybe empty, for each voice. */
void wu_mixer_follow(WuMixer *mixer, const WuVoice *voices, const WuSamples *samples, uint32_t count);
/* Before those frames are freed. */
void wu_mixer_forget(WuMixer *mixer, const WuAudioFrame *frames);
void wu_mixer_render(WuMixer *mixer, WuAudioFrame *out, uint32_t count);

#endif
