/* A whole WAV or Ogg Vorbis file, as the frames that the mixer plays. */
#ifndef WU_HOST_AUDIO_DECODE_H
#define WU_HOST_AUDIO_DECODE_H

#include "audio/mixer.h"
#include <windup/log.h>

/* False, with the file and the cause, if it can't be read or decoded. */
bool wu_sound_decode(const char *path, WuSamples *samples, WuProblem *problem);
void wu_samples_free(WuSamples samples);

#endif
