/* Sound files, decoded a piece at a time. Ogg Vorbis is read everywhere. WAV, MP3, FLAC and the like are read
 * where a game is developed, and the packer turns them into Ogg Vorbis. Any thread may call these. */
#ifndef WU_CONTENT_SOUND_FILE_H
#define WU_CONTENT_SOUND_FILE_H

#include <windup/log.h>
#include <windup/sound.h>

#define WU_MAX_SOUND_BYTES ((size_t)128 << 20)
#define WU_MAX_SOUND_SECONDS 3600
#define WU_MAX_SOUND_RATE 200000

/* In the order in which the catalog looks for them. */
#define WU_SOUND_ENDINGS ".wav", ".ogg", ".mp3", ".flac"

typedef struct WuAudioFrame {
    float left, right;
} WuAudioFrame;

typedef struct WuSoundFormat {
    uint32_t rate, channels, frames;
    uint32_t loop_start,
        loop_end; /* In frames, the end not included. The whole, unless the file marks a part. */
    bool is_vorbis;
} WuSoundFormat;

typedef struct WuSoundFile WuSoundFile;

/* NULL, with the file and cause, if it is missing, cut short or of another format. */
WuSoundFile *wu_sound_open(const char *path, WuSoundFormat *format, WuProblem *problem);
/* Frames in stereo, with silence for any that the file lacks. It is quickest from where the last call ended. */
void wu_sound_decode(WuSoundFile *file, uint32_t first, WuAudioFrame *frames, uint32_t count);
void wu_sound_close(WuSoundFile *file);

/* What the simulation needs to know. It refuses what wu_sound_open refuses. */
WuSoundInfo *wu_sound_read(const char *path, WuProblem *problem);
void wu_sound_free(WuSoundInfo *sound);

#endif
