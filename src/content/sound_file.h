/* What the simulation needs to know of a WAV or Ogg Vorbis file. Any thread may call these. */
#ifndef WU_CONTENT_SOUND_FILE_H
#define WU_CONTENT_SOUND_FILE_H

#include <windup/log.h>
#include <windup/sound.h>

#define WU_MAX_SOUND_BYTES ((size_t)128 << 20)
#define WU_MAX_SOUND_SECONDS 600

/* NULL, with the file and cause, if it is missing, cut short or of another format. */
WuSoundInfo *wu_sound_read(const char *path, WuProblem *problem);
void wu_sound_free(WuSoundInfo *sound);

#endif
