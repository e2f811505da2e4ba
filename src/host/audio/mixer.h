/* Sums voices into stereo floats, through a limiter. The caller does the locking. */
#ifndef WU_HOST_AUDIO_MIXER_H
#define WU_HOST_AUDIO_MIXER_H

#include "audio/limiter.h"

#define WU_MIX_RATE 48000

/* A frame between two of a file's is a weighted sum of the TAPS nearest, with weights for each of PHASES
 * places. */
enum { WU_MIX_TAPS = 8, WU_MIX_PHASES = 512 };

/* All of a short sound's frames, which stay the caller's; or a long one's file, which a channel takes over. */
typedef struct WuSource {
    WuSoundFormat format; /* There is nothing to play while it has no frames. */
    const WuAudioFrame *frames;
    WuSoundFile *stream;
} WuSource;

typedef struct WuMixChannel {
    WuVoice voice;   /* Its gains are the targets. Its id is 0 once it is no longer listed. */
    WuSource source; /* The channel is free while this is empty. */
    double played;   /* How far into the sound it is, in the mix's frames, counting each round of a loop. */
    WuAudioFrame around[WU_MIX_TAPS]; /* The file's frames on either side of that place, once `primed`. */
    bool primed;
    WuAudioFrame gain;
    uint32_t ramp; /* Frames until the gain is on target. */
} WuMixChannel;

/* Zeroed is silent. */
typedef struct WuMixer {
    WuMixChannel channels[2 * WU_MAX_VOICES]; /* A voice that was replaced needs one to fade out in. */
    WuLimiter limiter;
    float weights[WU_MIX_PHASES][WU_MIX_TAPS];
} WuMixer;

/* Whether a channel has this voice already, so that it needs no source. */
bool wu_mixer_plays(const WuMixer *mixer, const WuVoice *voice);
/* Starts, follows and stops channels to match the list. `sources` has an entry, maybe empty, for each voice. */
void wu_mixer_follow(WuMixer *mixer, const WuVoice *voices, const WuSource *sources, uint32_t count);
/* Stops at once all that play an asset, or with index 0 any. */
void wu_mixer_forget(WuMixer *mixer, WuAsset asset);
void wu_mixer_render(WuMixer *mixer, WuAudioFrame *out, uint32_t count);

#endif
