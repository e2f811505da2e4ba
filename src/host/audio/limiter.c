/* The cut that a peak needs is held for as long as the peak is in the delay line, and the cut applied is the
 * mean over that line. So the gain glides down, and has arrived when the peak comes out. */
#include "audio/limiter.h"

#include <windup/math.h>

/* The gain recovers by this factor a frame: about 20 dB a second. */
#define RELEASE 1.00005f

/* A file of floats may hold anything, and one NaN would stay in the sum for ever. */
static float tame(float sample) { return isnan(sample) ? 0 : wu_clamp(sample, -1000, 1000); }

static void follow_peak(WuLimiter *limiter, WuAudioFrame frame) {
    float peak = wu_max(fabsf(frame.left), fabsf(frame.right));
    float needed = peak > WU_LIMITER_CEILING ? 1 - WU_LIMITER_CEILING / peak : 0;
    if (needed >= limiter->held_cut) {
        limiter->held_cut = needed;
        limiter->hold = WU_LIMITER_DELAY;
    } else if (limiter->hold) {
        limiter->hold--;
    } else {
        limiter->held_cut = wu_max(1 - (1 - limiter->held_cut) * RELEASE, needed);
    }
}

void wu_limit(WuLimiter *limiter, WuAudioFrame *frames, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        WuAudioFrame fresh = {tame(frames[i].left), tame(frames[i].right)},
                     old = limiter->delayed[limiter->place];
        float gain = 1 - (float)(limiter->cut_sum / WU_LIMITER_DELAY);
        frames[i] = (WuAudioFrame){old.left * gain, old.right * gain};

        follow_peak(limiter, fresh);
        limiter->cut_sum += (double)limiter->held_cut - (double)limiter->cuts[limiter->place];
        limiter->cuts[limiter->place] = limiter->held_cut;
        limiter->delayed[limiter->place] = fresh;
        limiter->place = (limiter->place + 1) % WU_LIMITER_DELAY;
    }
}
